//! The best way to lay some words against some columns, with affine gaps.

use siglum_core::progress::checkpoint;

use super::anchors::NONE;
use crate::forms::{Forms, Pattern};

// These were fitted to two traditions that editors had collated, and to two simulated ones.
/// The score of the same word, in any spelling.
const SAME: f32 = 2.0;
/// That of another, and what it gains by the cube of its likeness and by beginning alike.
const OTHER: f32 = -1.5;
const ALIKE: f32 = 2.25;
const BEGINS_ALIKE: f32 = 0.5;
/// The share of a column's score that its best word gives. The rest is the mean of all.
const BEST: f32 = 0.3;
/// What a gap costs, the share of that at the text's ends, and what each word in it costs.
const OPEN: f32 = 0.9;
const AT_AN_END: f32 = 0.35;
const GAP: f32 = 0.45;
/// Another word costs this more after a gap, since editors set it under the first that it replaces.
const LATE: f32 = 0.35;
/// What it costs to stand under another reference.
const ASTRAY: f32 = 1.0;

/// The words that the witnesses so far have at one place.
#[derive(Clone, Default)]
pub(super) struct Column {
    /// Each form, and how many have it.
    pub(super) readings: Vec<(u32, u32)>,
    pub(super) filled: u32,
    pub(super) reference: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// The next word goes into the next column.
    Join,
    /// It gets a new column.
    Insert,
    /// The next column is passed.
    Skip,
}

/// A stretch between two anchors.
pub(super) struct Block<'a> {
    pub(super) forms: &'a Forms,
    /// The form and the reference of each.
    pub(super) words: Vec<(u32, u32)>,
    pub(super) columns: Vec<&'a Column>,
    /// How many witnesses have this part of the text.
    pub(super) depth: f32,
    /// Whether it is the text's start, and its end. A witness may more easily lack either.
    pub(super) edges: [bool; 2],
}

impl Block<'_> {
    /// The score of a word in a column, and whether some witness has it there.
    fn fit(&self, word: &Pattern<'_>, reference: u32, column: &Column) -> (f32, bool) {
        let (mut sum, mut best) = (0.0, f32::MIN);
        for &(form, count) in &column.readings {
            let score = match word.likeness(form) {
                1.0 => SAME,
                likeness => OTHER + ALIKE * likeness.powi(3) + BEGINS_ALIKE * word.opening(form),
            };
            (sum, best) = (sum + score * count as f32, best.max(score));
        }
        let is_astray =
            reference != column.reference && reference != NONE && column.reference != NONE;
        (
            (1.0 - BEST) * sum / self.depth + BEST * best - if is_astray { ASTRAY } else { 0.0 },
            best == SAME,
        )
    }

    /// Passing a column that most witnesses lack opens no gap.
    pub(super) fn path(&self) -> Vec<Step> {
        const LEVEL: usize = 0;
        const INSERTING: usize = 1;
        const SKIPPING: usize = 2;
        let (height, width) = (self.words.len(), self.columns.len());
        // For each cell and state, the step that led there and the state before it.
        let mut trace = vec![[0_u8; 3]; (height + 1) * (width + 1)];
        let (mut above, mut row) = (vec![[f32::MIN; 3]; width + 1], vec![[f32::MIN; 3]; width + 1]);
        for i in 0..=height {
            checkpoint();
            let word =
                i.checked_sub(1).map(|i| (self.forms.pattern(self.words[i].0), self.words[i].1));
            let opening = |at: usize, last: usize| {
                if (at == 0 && self.edges[0]) || (at == last && self.edges[1]) {
                    OPEN * AT_AN_END
                } else {
                    OPEN
                }
            };
            for j in 0..=width {
                let (mut scores, ways) = ([f32::MIN; 3], &mut trace[i * (width + 1) + j]);
                scores[LEVEL] = if i + j == 0 { 0.0 } else { f32::MIN };
                let mut offer = |state: usize, step: Step, from: usize, score: f32| {
                    if score > scores[state] {
                        (scores[state], ways[state]) = (score, (step as u8) << 2 | from as u8);
                    }
                };
                if let Some(column) = j.checked_sub(1).map(|j| self.columns[j]) {
                    let (share, left) = (column.filled as f32 / self.depth, row[j - 1]);
                    for from in [SKIPPING, INSERTING, LEVEL] {
                        let opens = share > 0.5 && from != SKIPPING;
                        let cost = share * (GAP + if opens { opening(i, height) } else { 0.0 });
                        offer(
                            if opens { SKIPPING } else { from },
                            Step::Skip,
                            from,
                            left[from] - cost,
                        );
                    }
                    if let Some((pattern, reference)) = &word {
                        let (fit, agrees) = self.fit(pattern, *reference, column);
                        (0..3).for_each(|from| {
                            offer(
                                LEVEL,
                                Step::Join,
                                from,
                                above[j - 1][from] + fit
                                    - if agrees || from == LEVEL { 0.0 } else { LATE },
                            )
                        });
                    }
                }
                for from in [INSERTING, SKIPPING, LEVEL].into_iter().filter(|_| i > 0) {
                    let cost = GAP + if from == INSERTING { 0.0 } else { opening(j, width) };
                    offer(INSERTING, Step::Insert, from, above[j][from] - cost);
                }
                row[j] = scores;
            }
            std::mem::swap(&mut above, &mut row);
        }
        let mut state =
            (0..3).max_by(|&a, &b| above[width][a].total_cmp(&above[width][b])).unwrap_or(LEVEL);
        let (mut steps, mut i, mut j) = (Vec::new(), height, width);
        while i + j > 0 {
            let way = trace[i * (width + 1) + j][state];
            let step = [Step::Join, Step::Insert, Step::Skip][usize::from(way >> 2)];
            (i, j) = (i - usize::from(step != Step::Skip), j - usize::from(step != Step::Insert));
            state = usize::from(way & 3);
            steps.push(step);
        }
        steps.reverse();
        steps
    }
}
