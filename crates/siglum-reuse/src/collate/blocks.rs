//! The blocks of an alignment as rows, in which each unit stands once and each word has one reading.
//!
//! Two authors seldom end their verses at the same word. So a row is as many units as its links, and
//! the phrases that cross their borders, hold together, and it is collated as one passage.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use rayon::prelude::*;
use siglum_text::{Folding, Text, Unit, WordRules};

use super::{Edit, EditKind, collate_words};
use crate::{Alignment, Link};

/// So many words in a row, of which one at most has a partner yet, are a phrase that crosses a border.
const PHRASE: usize = 3;
/// It is looked for so many rows away: past a unit that was added and one that was dropped.
const REACH: usize = 3;
/// A longer gap in the source is a leap, and not units that were dropped.
const MOST_DROPPED: usize = 30;

/// Units of a block that stand side by side. It serves Siglum's own crates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SynopsisRow {
    /// Its place in [`Alignment::blocks`].
    pub block: usize,
    /// The positions of its units in the source, in order, and in the target. A row of added or
    /// dropped units has none on one side.
    pub units: [Vec<usize>; 2],
    /// The places in [`Alignment::links`] of those that it has.
    pub links: Vec<usize>,
    /// Whether its source units are passed over here, and stand in another block or nowhere.
    pub is_leap: bool,
    /// Its words, if it has links.
    pub edits: Vec<Edit>,
}

struct Sides<'a> {
    texts: [&'a str; 2],
    rules: &'a WordRules,
    units: [&'a [Unit]; 2],
}

/// The rows of every block, in order. None if these are not the texts that were aligned. It serves
/// Siglum's own crates.
pub fn synopsis(found: &Alignment, sources: &[Text], target: &Text) -> Option<Vec<SynopsisRow>> {
    let source_units = Vec::from_iter(sources.iter().map(Text::units_or_sentences));
    let target_units = target.units_or_sentences();
    for link in &found.links {
        let source = source_units.get(link.source_index)?.get(link.source_unit)?;
        let target = target_units.get(link.target_unit)?;
        (source.span == link.source_span && target.span == link.target_span).then_some(())?;
    }
    let mut shown = HashSet::<_>::from_iter(
        found.links.iter().map(|link| (link.source_index, link.source_unit)),
    );
    let blocks = Vec::from_iter(found.blocks.iter().enumerate().map(|(number, block)| {
        let is_new = |unit| shown.insert((block.source_index, unit));
        (block.source_index, by_links(number, &found.links, block.links.clone(), is_new))
    }));
    let collated = blocks.into_par_iter().flat_map_iter(|(source, rows)| {
        if found.is_translation() {
            return with_own_words(rows, &found.links);
        }
        let texts = [&sources[source], target].map(Text::content);
        let units = [&*source_units[source], &target_units];
        Sides { texts, rules: target.word_rules(), units }.collate(rows)
    });
    Some(collated.collect())
}

/// A translation's words cannot be collated, but its links know which answer to which.
fn with_own_words(mut rows: Vec<SynopsisRow>, links: &[Link]) -> Vec<SynopsisRow> {
    for row in &mut rows {
        row.edits = row.links.iter().flat_map(|&at| links[at].words.clone()).collect();
    }
    rows
}

/// The rows that a block's links make. `is_new` says, once, that a source unit stands nowhere yet.
fn by_links(
    block: usize,
    links: &[Link],
    own: Range<usize>,
    mut is_new: impl FnMut(usize) -> bool,
) -> Vec<SynopsisRow> {
    let row = |source: Vec<usize>, target: Vec<usize>| SynopsisRow {
        block,
        units: [source, target],
        ..SynopsisRow::default()
    };
    let used = BTreeSet::from_iter(links[own.clone()].iter().map(|link| link.source_unit));
    let (mut rows, mut first_links) = (Vec::<SynopsisRow>::new(), HashMap::new());
    let mut next_target = links[own.start].target_unit;
    for at in own {
        let Link { source_unit, target_unit, .. } = links[at];
        let first_link = *first_links.entry(source_unit).or_insert(at);
        let is_first = first_link == at;
        let gap = used
            .range(..source_unit)
            .next_back()
            .filter(|_| is_first)
            .map_or(0..0, |before| before + 1..source_unit);
        let gap = Vec::from_iter(
            gap.clone().map(|unit| (unit, gap.len() <= MOST_DROPPED && is_new(unit))),
        );
        for run in gap.chunk_by(|a, b| !a.1 && !b.1) {
            let units = run.iter().map(|&(unit, _)| unit).collect();
            rows.push(SynopsisRow { is_leap: !run[0].1, ..row(units, Vec::new()) });
        }
        rows.extend((next_target..target_unit).map(|added| row(Vec::new(), vec![added])));
        let bound = first_link.min(if target_unit < next_target { at - 1 } else { at });
        let holds_it = |row: &SynopsisRow| row.links.first().is_some_and(|&first| first <= bound);
        let earliest = (bound < at).then(|| rows.iter().rposition(holds_it)).flatten();
        rows.push(SynopsisRow { links: vec![at], ..row(vec![source_unit], vec![target_unit]) });
        if let Some(earliest) = earliest {
            // A link that looks back must not swallow the units that were dropped on the way.
            let (dropped, others): (Vec<_>, Vec<_>) =
                rows.split_off(earliest).into_iter().partition(|row| row.units[1].is_empty());
            let joined = join(others);
            let (before, after): (Vec<_>, Vec<_>) =
                dropped.into_iter().partition(|row| row.units[0] < joined[0].units[0]);
            rows.extend(before.into_iter().chain(joined).chain(after));
        }
        next_target = target_unit + 1;
    }
    rows
}

/// One row, and after it any leaps that were among them.
fn join(rows: Vec<SynopsisRow>) -> Vec<SynopsisRow> {
    let (leaps, rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.is_leap);
    let joined = rows.into_iter().reduce(|mut all, row| {
        all.links.extend(row.links);
        for (units, more) in all.units.iter_mut().zip(row.units) {
            for unit in more {
                if let Err(at) = units.binary_search(&unit) {
                    units.insert(at, unit);
                }
            }
        }
        all
    });
    joined.into_iter().chain(leaps).collect()
}

impl Sides<'_> {
    fn collate(&self, mut rows: Vec<SynopsisRow>) -> Vec<SynopsisRow> {
        rows.par_iter_mut().for_each(|row| self.fill(row));
        let phrases =
            Vec::from_iter(rows.iter().map(|row| [0, 1].map(|side| self.free_phrases(row, side))));
        let crosses = |a: usize, b: usize| {
            (!rows[a].links.is_empty() || !rows[b].links.is_empty())
                && (0..2).any(|side| !phrases[a][side].is_disjoint(&phrases[b][1 - side]))
        };
        let last_bound =
            |a: usize| (a + 1..rows.len().min(a + 1 + REACH)).rfind(|&b| crosses(a, b));
        let bound = Vec::from_iter((0..rows.len()).map(|a| last_bound(a).unwrap_or(a)));
        let (mut joined, mut open, mut end) = (Vec::new(), Vec::new(), 0);
        for (at, row) in rows.into_iter().enumerate() {
            open.push(row);
            end = end.max(bound[at]);
            if at == end && open.len() > 1 {
                open = join(open);
                self.fill(&mut open[0]);
            }
            if at == end {
                joined.append(&mut open);
            }
        }
        joined
    }

    fn words(&self, row: &SynopsisRow, side: usize) -> Vec<Range<usize>> {
        let words = row.units[side].iter().filter(|_| !row.is_leap).flat_map(|&unit| {
            let span = self.units[side][unit].span.clone();
            let words = self.rules.unbroken_words(&self.texts[side][span.clone()]);
            words.map(move |word| span.start + word.start..span.start + word.end)
        });
        words.collect()
    }

    fn fill(&self, row: &mut SynopsisRow) {
        if !row.links.is_empty() {
            let words = [0, 1].map(|side| self.words(row, side));
            row.edits = collate_words(self.texts, &words, self.rules);
        }
    }

    fn free_phrases(&self, row: &SynopsisRow, side: usize) -> HashSet<String> {
        let same =
            row.edits.iter().filter(|edit| matches!(edit.kind, EditKind::Kept | EditKind::Moved));
        let taken = HashSet::<_>::from_iter(
            same.filter_map(|edit| [&edit.source, &edit.target][side].clone()),
        );
        let words = Vec::from_iter(self.words(row, side).into_iter().map(|word| {
            let is_taken = taken.contains(&word);
            (self.rules.form(&self.texts[side][word], Folding::Loose), is_taken)
        }));
        let free =
            words.windows(PHRASE).filter(|phrase| phrase.iter().filter(|word| word.1).count() <= 1);
        free.map(|phrase| phrase.iter().flat_map(|word| [&word.0, " "]).collect()).collect()
    }
}
