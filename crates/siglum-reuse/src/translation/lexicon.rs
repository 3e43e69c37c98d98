//! Which terms answer to which, learnt from the groups that have been found.
//!
//! Each term of a group chooses among those of the other side, and a pair counts as far as each chooses
//! the other. Whenever a group is judged, its own counts are taken out first, so that no mistake can
//! confirm itself.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use super::group::Candidate;
use super::hints::Hints;
use super::side::Side;
use super::tuning::{DIAGONAL, LEAST_UNEXPLAINED, PASSES, UNSEEN};

/// In a longer group, a term chooses among so many at about its own place.
const WINDOW: usize = 64;
/// Added to a text's terms, so that in a short one a term is still rare.
const UNSEEN_TERMS: f32 = 500.0;
/// A term keeps so many partners, of at least this share.
const PARTNERS: usize = 8;
const LEAST_SHARE: f32 = 0.01;

pub(super) struct Lexicon {
    pairs: Vec<Pair>,
    /// For each side and term, the groups that have it, and the worth of its hints.
    seen: [Vec<f32>; 2],
    /// For each side and term, its likeliest pairs.
    partners: [Vec<Vec<u32>>; 2],
    lessons: Vec<Lesson>,
    /// For each side and unit, its lesson.
    lesson_of: [Vec<Option<usize>>; 2],
}

#[derive(Clone, Copy)]
struct Pair {
    terms: [u32; 2],
    hint: f32,
    count: f32,
}

/// A group that is learnt from.
struct Lesson {
    weight: f32,
    terms: [Vec<u32>; 2],
    cells: Vec<Cell>,
}

/// Two terms of a lesson, by their places in it.
#[derive(Clone, Copy)]
struct Cell {
    places: [u32; 2],
    pair: u32,
    nearness: f32,
    /// How surely they answer to each other here.
    share: f32,
}

/// What one term of a unit leads one to expect of the other side.
pub(super) struct Expectation {
    /// The chance that nothing there answers to it.
    pub(super) unexplained: f32,
    /// Its part of the list of partners.
    pub(super) partners: Range<usize>,
}

/// What each term of a unit expects, and the partners: each a term with the chance that it is the one.
pub(super) type Expectations = (Vec<Expectation>, Vec<(u32, f32)>);

impl Lexicon {
    pub(super) fn learn(sides: &[Side<'_>; 2], hints: &Hints, groups: &[Candidate]) -> Self {
        let mut pairs =
            Vec::from_iter(hints.iter().map(|&(terms, hint)| Pair { terms, hint, count: hint }));
        // A table for each source term stays in the cache, as one for all pairs would not.
        let mut numbers = vec![HashMap::<u32, u32>::default(); sides[0].terms.len()];
        for (&([source, target], _), number) in hints.iter().zip(0..) {
            numbers[source as usize].insert(target, number);
        }
        let mut seen = sides.each_ref().map(|side| vec![UNSEEN; side.terms.len()]);
        let mut lesson_of = sides.each_ref().map(|side| vec![None; side.len()]);
        for (side, Pair { terms, hint, .. }) in itertools::iproduct!(0..2, &pairs) {
            seen[side][terms[side] as usize] += hint;
        }
        let lesson = |(number, Candidate { units, weight }): (usize, &Candidate)| {
            checkpoint();
            let terms = [0, 1].map(|side| {
                lesson_of[side][units[side].clone()].fill(Some(number));
                let terms = match &sides[side].held[units[side].clone()] {
                    [one] => one.clone(),
                    several => several.iter().flatten().copied().unique().collect(),
                };
                terms.iter().for_each(|&term| seen[side][term as usize] += weight);
                terms
            });
            let mut cells = Vec::new();
            for (places, nearness) in near_places(terms.each_ref().map(Vec::len)) {
                let terms = [0, 1].map(|side| terms[side][places[side] as usize]);
                // A term of one unit alone could teach only that unit.
                let recurs = (0..2).all(|side| sides[side].places[terms[side] as usize].len() > 1);
                let numbers = &mut numbers[terms[0] as usize];
                let pair = match recurs {
                    true => Some(*numbers.entry(terms[1]).or_insert_with(|| {
                        pairs.push(Pair { terms, hint: 0.0, count: 0.0 });
                        pairs.len() as u32 - 1
                    })),
                    false => numbers.get(&terms[1]).copied(),
                };
                cells.extend(pair.map(|pair| Cell { places, pair, nearness, share: 0.0 }));
            }
            Lesson { weight: *weight, terms, cells }
        };
        let lessons = groups.iter().enumerate().map(lesson).collect();
        let partners = sides.each_ref().map(|side| vec![Vec::new(); side.terms.len()]);
        let mut lexicon = Self { pairs, seen, partners, lessons, lesson_of };
        lexicon.count(|lesson, cell| {
            cell.nearness / lesson.terms.iter().map(Vec::len).max().unwrap_or(1) as f32
        });
        (0..PASSES).for_each(|_| lexicon.choose_again(sides));
        lexicon.keep_partners();
        lexicon
    }

    fn count(&mut self, first_share: impl Fn(&Lesson, &Cell) -> f32) {
        for lesson in &mut self.lessons {
            for at in 0..lesson.cells.len() {
                lesson.cells[at].share = first_share(lesson, &lesson.cells[at]);
                self.pairs[lesson.cells[at].pair as usize].count +=
                    lesson.weight * lesson.cells[at].share;
            }
        }
    }

    fn choose_again(&mut self, sides: &[Side<'_>; 2]) {
        let mut counts = Vec::from_iter(self.pairs.iter().map(|pair| pair.hint));
        for Lesson { weight, terms, cells } in &mut self.lessons {
            checkpoint();
            // The odds of a pair against chance are its count times these two.
            let scales = [0, 1].map(|side| {
                Vec::from_iter(
                    terms[side]
                        .iter()
                        .map(|&term| (self.seen[side][term as usize] - *weight).recip()),
                )
            });
            let mut sums = [0, 1].map(|side| {
                let unpaired = terms[1 - side].len() as f32
                    / (sides[1 - side].size(0..sides[1 - side].len()) + UNSEEN_TERMS);
                vec![unpaired; terms[side].len()]
            });
            for cell in cells.iter_mut() {
                let [from, to] = cell.places.map(|place| place as usize);
                let elsewhere =
                    (self.pairs[cell.pair as usize].count - *weight * cell.share).max(0.0);
                cell.share = elsewhere * cell.nearness * scales[0][from] * scales[1][to];
                sums[0][from] += cell.share;
                sums[1][to] += cell.share;
            }
            cells.retain_mut(|cell| {
                let [from, to] = cell.places.map(|place| place as usize);
                cell.share /= (sums[0][from] * sums[1][to]).sqrt();
                let matters = cell.share > LEAST_SHARE / 10.0;
                counts[cell.pair as usize] += if matters { *weight * cell.share } else { 0.0 };
                matters
            });
        }
        self.pairs.iter_mut().zip(counts).for_each(|(pair, count)| pair.count = count);
    }

    fn keep_partners(&mut self) {
        for side in 0..2 {
            for (number, Pair { terms, count, .. }) in (0..).zip(&self.pairs) {
                if *count > LEAST_SHARE * self.seen[side][terms[side] as usize] {
                    self.partners[side][terms[side] as usize].push(number);
                }
            }
            for partners in &mut self.partners[side] {
                partners.sort_by(|&a, &b| {
                    self.pairs[b as usize].count.total_cmp(&self.pairs[a as usize].count)
                });
                partners.truncate(PARTNERS);
            }
        }
        self.lessons
            .par_iter_mut()
            .for_each(|lesson| lesson.cells.sort_unstable_by_key(|cell| cell.pair));
    }

    /// What the terms of a unit of one `side` expect, from every group but its own.
    pub(super) fn expectations(
        &self,
        sides: &[Side<'_>; 2],
        side: usize,
        unit: usize,
    ) -> Expectations {
        let lesson = self.lesson_of[side][unit].map(|lesson| &self.lessons[lesson]);
        let (weight, cells) =
            lesson.map_or((0.0, &[][..]), |lesson| (lesson.weight, &lesson.cells));
        let (mut expectations, mut partners) = (Vec::new(), Vec::new());
        for &term in &sides[side].held[unit] {
            let (start, seen) = (partners.len(), self.seen[side][term as usize] - weight);
            let chances = self.partners[side][term as usize].iter().map(|&number| {
                let own = cells
                    .binary_search_by_key(&number, |cell| cell.pair)
                    .map_or(0.0, |at| cells[at].share);
                let pair = self.pairs[number as usize];
                (pair.terms[1 - side], (pair.count - weight * own) / seen)
            });
            partners.extend(chances.filter(|&(_, chance)| chance > LEAST_SHARE));
            let sum: f32 = partners[start..].iter().map(|&(_, chance)| chance).sum();
            let scale = (1.0 - LEAST_UNEXPLAINED) / sum.max(1.0);
            partners[start..].iter_mut().for_each(|(_, chance)| *chance *= scale);
            if sum > 0.0 {
                expectations.push(Expectation {
                    unexplained: 1.0 - sum * scale,
                    partners: start..partners.len(),
                });
            }
        }
        (expectations, partners)
    }

    /// The terms that answer to each other in one of the groups that were learnt from.
    pub(super) fn pairs_in(&self, group: usize) -> impl Iterator<Item = [u32; 2]> {
        let sure = self.lessons[group].cells.iter().filter(|cell| cell.share > 0.5);
        sure.map(|cell| self.pairs[cell.pair as usize].terms)
    }
}

/// The pairs of places in two lists of these `lengths` that may answer to each other, with a weight
/// that is about 1 on average, and more where they lie abreast.
fn near_places(lengths: [usize; 2]) -> impl Iterator<Item = ([u32; 2], f32)> {
    let [rows, columns] = lengths;
    (0..rows).flat_map(move |row| {
        let abreast = (row as f32 + 0.5) / rows as f32;
        let start = ((abreast * columns as f32) as usize)
            .saturating_sub(WINDOW / 2)
            .min(columns.saturating_sub(WINDOW));
        (start..columns.min(start + WINDOW)).map(move |column| {
            let apart = (abreast - (column as f32 + 0.5) / columns as f32).abs();
            (
                [row as u32, column as u32],
                (1.0 + DIAGONAL / 4.0).powi(2) / (1.0 + DIAGONAL * apart).powi(2),
            )
        })
    })
}
