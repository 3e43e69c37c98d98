//! The groups of a reading that are more than chance, as links.

use std::ops::Range;

use foldhash::HashMap;
use itertools::iproduct;

use super::equivalents::{self, WordPair, word_pairs};
use super::hints::Hints;
use super::lexicon::Lexicon;
use super::rounds::{Chosen, Reading};
use super::side::Side;
use super::trial::real_blocks;
use super::tuning::TEMPER;
use super::{Group, Translation};
use crate::align::result::summarise;
use crate::texts::Texts;
use crate::{Alignment, Basis, Edit, EditKind, Link, Score};

/// The target's side holds only these `rows`.
pub(super) fn translation(
    texts: &Texts<'_>,
    rows: Range<usize>,
    sides: &[Side<'_>; 2],
    hints: &Hints,
    reading: &Reading,
    with_words: bool,
) -> Translation {
    let blocks = real_blocks(sides, hints, reading).into_iter();
    let chosen = Vec::from_iter(blocks.enumerate().flat_map(|(number, (block, real))| {
        block.iter().map(move |chosen| (number, real, chosen))
    }));
    let lexicon = Lexicon::learn(
        sides,
        hints,
        &Vec::from_iter(chosen.iter().map(|(.., chosen)| chosen.group.clone())),
    );
    let mut linked = HashMap::<(usize, usize), f64>::default();
    for group in &reading.probable {
        for pair in iproduct!(group.units[0].clone(), group.units[1].clone()) {
            *linked.entry(pair).or_default() += f64::from(group.weight);
        }
    }
    let (mut links, mut groups, mut all_pairs) = (Vec::new(), Vec::new(), Vec::new());
    for (number, &(block, real, Chosen { group, outline, wording, sense })) in
        chosen.iter().enumerate()
    {
        let pairs = word_pairs(sides, &group.units, lexicon.pairs_in(number));
        let [source_units, own] = group.units.clone();
        for (row, column) in iproduct!(own.clone(), source_units.clone()) {
            let here =
                Vec::from_iter(pairs.iter().filter(|[from, to]| (from.0, to.0) == (column, row)));
            let words = sides[0].words[column].len() + sides[1].words[row].len();
            links.push(Link {
                block,
                basis: Basis::Translation,
                confidence: real * tempered(linked[&(column, row)]),
                similarity: 2.0 * here.len() as f64 / words.max(1) as f64,
                score: Score {
                    similarity: f64::from(wording + sense),
                    block: f64::from(*outline),
                    ..Score::default()
                },
                words: here.into_iter().filter(|_| with_words).map(edit).collect(),
                ..Link::between(texts, column, rows.start + row)
            });
        }
        let target_units = rows.start + own.start..rows.start + own.end;
        groups.push(Group {
            source_units,
            target_units,
            confidence: real * tempered(group.weight.into()),
        });
        all_pairs.extend(pairs);
    }
    let mut alignment = summarise(texts, rows.len(), links, true);
    name_unlinked(&mut alignment, texts);
    Translation {
        alignment,
        target_units: rows,
        groups,
        lexicon: equivalents::lexicon(sides, all_pairs.iter()),
    }
}

/// The model knows nothing of crossed or garbled sentences, and so is too sure.
fn tempered(probability: f64) -> f64 {
    let [yes, no] =
        [probability, 1.0 - probability].map(|share| share.clamp(0.0, 1.0).powf(TEMPER));
    yes / (yes + no)
}

fn edit([from, to]: &WordPair) -> Edit {
    Edit {
        kind: EditKind::Translated,
        source: Some(from.1.clone()),
        target: Some(to.1.clone()),
        respelt: false,
    }
}

/// Lists the units inside each block that have no partner.
fn name_unlinked(found: &mut Alignment, texts: &Texts<'_>) {
    for block in &mut found.blocks {
        let (mut column, mut row) =
            (found.links[block.links.start].source_unit, block.target_units.start);
        for link in &found.links[block.links.clone()] {
            block.dropped.extend(
                (column..link.source_unit)
                    .map(|unit| texts.sources[0].units[unit].reference.clone()),
            );
            block.added.extend(
                (row..link.target_unit).map(|unit| texts.target.units[unit].reference.clone()),
            );
            (column, row) = (column.max(link.source_unit + 1), link.target_unit + 1);
        }
    }
}
