//! The words that answer to each other: in each group, and over the whole text.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;
use siglum_text::{Folding, Lexicon};

use super::Equivalent;
use super::side::Side;

/// A word's unit and its bytes, in the source and in the target.
pub(super) type WordPair = [(usize, Range<usize>); 2];

/// The words of a group's `units` that have these pairs of `terms`, in the target's order. Where a term
/// recurs, its places are paired in order if both sides have as many, and else only the first.
pub(super) fn word_pairs(
    sides: &[Side<'_>; 2],
    units: &[Range<usize>; 2],
    terms: impl Iterator<Item = [u32; 2]>,
) -> Vec<WordPair> {
    let words = [0, 1].map(|side| {
        let of_unit = |unit: usize| {
            sides[side].words[unit].iter().map(move |(term, span)| (*term, (unit, span.clone())))
        };
        units[side].clone().flat_map(of_unit).into_group_map()
    });
    let mut pairs = Vec::new();
    for terms in terms {
        if let [Some(from), Some(to)] = [0, 1].map(|side| words[side].get(&terms[side])) {
            let count = if from.len() == to.len() { from.len() } else { 1 };
            pairs.extend(
                from.iter().zip(to).take(count).map(|(from, to)| [from.clone(), to.clone()]),
            );
        }
    }
    pairs.sort_unstable_by_key(|[from, to]| (to.1.start, from.1.start));
    let pairs = pairs.into_iter().unique_by(|pair| pair[0].1.start);
    pairs.unique_by(|pair| pair[1].1.start).collect()
}

pub(super) fn lexicon<'a>(
    sides: &[Side<'_>; 2],
    pairs: impl Iterator<Item = &'a WordPair>,
) -> Vec<Equivalent> {
    let written = |side: usize, span: &Range<usize>| &sides[side].text.content()[span.clone()];
    let (mut forms, mut spellings) = (Lexicon::new(Folding::Loose), HashMap::default());
    // Folding is slow outside ASCII, so each spelling is folded once.
    let mut form = |side, span| {
        *spellings.entry(written(side, span)).or_insert_with_key(|word| forms.intern(word))
    };
    let places = sides[0].words.iter().flatten().map(|(_, span)| form(0, span)).counts();
    let mut counts = HashMap::<[u32; 2], (usize, &WordPair)>::default();
    for pair in pairs {
        counts.entry([0, 1].map(|side| form(side, &pair[side].1))).or_insert((0, pair)).0 += 1;
    }
    let recurring = counts.into_iter().filter(|(_, (count, _))| *count > 1);
    let ordered =
        recurring.sorted_by_key(|(_, (count, first))| (Reverse(*count), first[0].1.start));
    let equivalent = |(forms, (count, first)): ([u32; 2], (usize, &WordPair))| {
        let [source, target] = [0, 1].map(|side| written(side, &first[side].1).to_owned());
        Equivalent { source, target, count, share: count as f64 / places[&forms[0]] as f64 }
    };
    ordered.map(equivalent).collect()
}
