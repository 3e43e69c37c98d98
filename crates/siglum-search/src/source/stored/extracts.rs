//! The stored texts that have a match, cut down to what is quoted of them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::intervals::{merged, merged_within};
use siglum_core::progress::checkpoint;
use siglum_text::{Abridgement, Text};

use super::catalogue::Catalogue;
use super::text::StoredLayout;
use crate::Match;
use crate::words::layout::Laid;

/// A match comes with the whole of its units, up to so many bytes, for a report to show.
const LONGEST_SETTING: usize = 1000;

/// Gives those texts in order of id, and their numbers in the index. The `matches` are made to count
/// in them, and in the targets after them. Each extract has a `margin` of so many more words.
pub(crate) fn quote(
    catalogue: Catalogue<'_>,
    matches: &mut [Match],
    margin: usize,
) -> Result<(Vec<Text>, Vec<u32>)> {
    let stored = catalogue.index.texts() as usize;
    let mut wanted = BTreeMap::<usize, Vec<Range<usize>>>::new();
    let spans = matches.iter().flat_map(|found| [&found.source, &found.target]);
    for span in spans.filter(|span| span.text < stored) {
        wanted.entry(span.text).or_default().push(span.range());
    }
    let abridge = |(number, spans)| (abridge(&catalogue, number as u32, spans, margin), number);
    let mut abridged: Vec<(Abridgement, usize)> = wanted.into_par_iter().map(abridge).collect();
    catalogue.reader.intact()?;
    abridged.sort_unstable_by(|a, b| a.0.text.id().cmp(b.0.text.id()));
    let places = HashMap::from_iter(abridged.iter().enumerate().map(|(at, text)| (text.1, at)));

    matches.par_iter_mut().for_each(|found| {
        found.relocate(|text, bytes| match places.get(&text) {
            Some(&place) => abridged[place].0.place_of(bytes),
            None => bytes,
        });
        for span in found.spans_mut() {
            let as_target = || span.text - stored + places.len();
            span.text = places.get(&span.text).copied().unwrap_or_else(as_target);
        }
    });
    let quoted = abridged.into_iter().map(|(abridgement, number)| {
        (abridgement.text.with_word_rules(Arc::clone(&catalogue.index.rules)), number as u32)
    });
    Ok(quoted.collect())
}

fn abridge(
    catalogue: &Catalogue<'_>,
    number: u32,
    spans: Vec<Range<usize>>,
    margin: usize,
) -> Abridgement {
    checkpoint();
    let layout = StoredLayout::new(catalogue, number);
    let entry = &layout.entry;
    let (mut units, mut rows) = (Vec::new(), Vec::new());
    for span in spans {
        let touched = layout.units(&span);
        let setting = touched.clone().map(|unit| layout.unit(unit));
        let setting = setting.fold(span.clone(), |a, b| a.start.min(b.start)..a.end.max(b.end));
        let bytes = if setting.len() <= LONGEST_SETTING { setting } else { span };
        let (Range { start, end }, margin) = (entry.rows_around(&bytes), margin as u32);
        let start = entry.mark(start.saturating_sub(margin)).0;
        rows.push((start..(entry.words.end + 1).min(end + margin), ()));
        units.push(touched);
    }
    let extracts = merged_within(rows, 0).into_iter().map(|(rows, ())| entry.extract(rows));
    let extracts = Vec::from_iter(extracts);
    let margins = extracts.iter().filter(|_| margin > 0);
    units.extend(
        margins.map(|extract| layout.units(&(extract.byte..extract.byte + extract.wording.len()))),
    );
    let (extracts, units) = (extracts.into_iter(), merged(units).into_iter().flatten());
    let units = units.map(|unit| (layout.reference(unit), layout.unit(unit)));
    entry.outline().abridge(extracts, units, entry.row.characters as usize)
}
