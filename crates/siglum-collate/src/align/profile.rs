//! The table as it grows: columns in order, into which one witness at a time is laid.

use std::ops::Range;

use itertools::Itertools;

use super::anchors::{NONE, longest_chain};
use super::path::{Block, Column, Step};
use crate::forms::Forms;

/// A block of more words times columns is cut first.
const LARGEST_BLOCK: usize = 1 << 22;

/// A witness, or several that agree in every word.
pub(super) struct Row<'a> {
    pub(super) forms: &'a [u32],
    /// Each word's reference; none if its references are not the other witnesses'.
    pub(super) references: &'a [u32],
    /// The column of each word, once it is in the table.
    pub(super) columns: Vec<u32>,
}

pub(super) struct Profile<'a> {
    forms: &'a Forms,
    /// A column keeps its number when others come before it.
    pub(super) columns: Vec<Column>,
    pub(super) order: Vec<u32>,
    /// The place of each column in the order.
    pub(super) places: Vec<u32>,
}

impl<'a> Profile<'a> {
    pub(super) fn new(forms: &'a Forms) -> Self {
        Self { forms, columns: Vec::new(), order: Vec::new(), places: Vec::new() }
    }

    pub(super) fn at(&self, place: usize) -> &Column {
        &self.columns[self.order[place] as usize]
    }

    /// Whether most words of a column are spellings of `form`.
    pub(super) fn agrees(&self, column: &Column, form: u32) -> bool {
        let key = |form: u32| self.forms.keys[form as usize];
        let same = column.readings.iter().filter(|&&(other, _)| key(other) == key(form));
        2 * same.map(|(_, count)| count).sum::<u32>() > column.filled
    }

    /// Lays a `row` in, with each of its `anchors`' words at that place.
    pub(super) fn add(&mut self, row: &mut Row<'_>, anchors: &[[usize; 2]]) {
        let (mut steps, mut from) = (Vec::with_capacity(self.order.len()), [0, 0]);
        for &[word, place] in anchors {
            self.search(row, from[0]..word, from[1]..place, &mut steps);
            steps.push(Step::Join);
            from = [word + 1, place + 1];
        }
        self.search(row, from[0]..row.forms.len(), from[1]..self.order.len(), &mut steps);

        let mut older = std::mem::take(&mut self.order).into_iter();
        row.columns.clear();
        for step in steps {
            let number =
                older.by_ref().take(usize::from(step != Step::Insert)).next().unwrap_or_else(
                    || {
                        self.columns.push(Column { reference: NONE, ..Column::default() });
                        self.columns.len() as u32 - 1
                    },
                );
            self.order.push(number);
            if step != Step::Skip {
                let (column, word) = (&mut self.columns[number as usize], row.columns.len());
                match column.readings.iter_mut().find(|(form, _)| *form == row.forms[word]) {
                    Some((_, count)) => *count += 1,
                    None => column.readings.push((row.forms[word], 1)),
                }
                column.filled += 1;
                column.reference = row
                    .references
                    .get(word)
                    .copied()
                    .filter(|_| column.reference == NONE)
                    .unwrap_or(column.reference);
                row.columns.push(number);
            }
        }
        self.renumber();
    }

    pub(super) fn remove(&mut self, row: &Row<'_>) {
        for (&form, &column) in row.forms.iter().zip(&row.columns) {
            let column = &mut self.columns[column as usize];
            column.readings.retain_mut(|(own, count)| {
                *count -= u32::from(*own == form);
                *count > 0
            });
            column.filled -= 1;
        }
        self.order.retain(|&column| self.columns[column as usize].filled > 0);
        self.renumber();
    }

    fn renumber(&mut self) {
        self.places.resize(self.columns.len(), NONE);
        self.order
            .iter()
            .zip(0..)
            .for_each(|(&column, place)| self.places[column as usize] = place);
    }

    fn search(
        &self,
        row: &Row<'_>,
        words: Range<usize>,
        places: Range<usize>,
        steps: &mut Vec<Step>,
    ) {
        if words.is_empty() || places.is_empty() {
            steps.extend(words.map(|_| Step::Insert).chain(places.map(|_| Step::Skip)));
        } else if words.len().saturating_mul(places.len()) > LARGEST_BLOCK
            && words.len().min(places.len()) > 1
        {
            let [word, place] = self.middle(row, &words, &places);
            self.search(row, words.start..word, places.start..place, steps);
            self.search(row, word..words.end, place..places.end, steps);
        } else {
            let around = places.start.saturating_sub(1)..self.order.len().min(places.end + 1);
            let block = Block {
                forms: self.forms,
                depth: around.map(|place| self.at(place).filled).max().unwrap_or(1) as f32,
                edges: [words.start == 0, words.end == row.forms.len()],
                words: words
                    .map(|word| {
                        (row.forms[word], row.references.get(word).copied().unwrap_or(NONE))
                    })
                    .collect(),
                columns: places.map(|place| self.at(place)).collect(),
            };
            steps.extend(block.path());
        }
    }

    /// Where to cut a block: at a reference or a word that each side has once, or else in half.
    fn middle(&self, row: &Row<'_>, words: &Range<usize>, places: &Range<usize>) -> [usize; 2] {
        let key = |form: u32| self.forms.keys[form as usize];
        let by_reference = !row.references.is_empty();
        let of_word =
            |word: usize| if by_reference { row.references[word] } else { key(row.forms[word]) };
        let of_place = |place: usize| {
            if by_reference { self.at(place).reference } else { key(self.at(place).readings[0].0) }
        };
        let once = |places: Range<usize>, mark: &dyn Fn(usize) -> u32| {
            let starts = places.dedup_by(|&a, &b| mark(a) == mark(b)).map(|at| (mark(at), at));
            starts
                .into_grouping_map()
                .fold(None, |seen, _, at| Some(seen.map_or(at, |_| usize::MAX)))
        };
        let theirs = once(places.clone(), &of_place);
        let pairs = once(words.clone(), &of_word)
            .into_iter()
            .filter_map(|(mark, word)| Some([word?, (*theirs.get(&mark)?)?]));
        let pairs = pairs
            .filter(|pair| !pair.contains(&usize::MAX) && *pair != [words.start, places.start]);
        let chain = longest_chain(&Vec::from_iter(pairs.sorted()));
        let half = [words.start.midpoint(words.end), places.start.midpoint(places.end)];
        chain.get(chain.len() / 2).copied().unwrap_or(half)
    }
}
