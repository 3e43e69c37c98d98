//! What speaks for a group whatever its words are: its shape and its lengths.

use super::group::{Candidate, LARGEST, SHAPES};
use super::side::Side;
use super::tuning::SHAPE_PRIOR;

/// How far the logarithms of two lengths differ before any is seen, squared, in a group of usual length.
const SPREAD: f32 = 0.05;
/// The same for unrelated units.
const VARIETY: f32 = 0.4;
/// How many groups each of those guesses is worth.
const GUESS: f32 = 8.0;
/// Lengths follow Student's distribution with so many degrees of freedom.
const TAIL: f32 = 5.0;

pub(super) struct Outline<'a> {
    sides: &'a [Side<'a>; 2],
    shapes: [f32; SHAPES.len()],
    /// For each side, last unit and number of units: the logarithm of their length, and how unusual that is.
    lengths: [Vec<[(f32, f32); LARGEST]>; 2],
    usual: [f32; 2],
    /// The logarithm of how much longer the target is.
    ratio: f32,
    spread: f32,
}

impl<'a> Outline<'a> {
    /// Until groups are known, a unit is taken to answer to a unit.
    pub(super) fn new(sides: &'a [Side<'a>; 2]) -> Self {
        let lengths = sides.each_ref().map(lengths);
        let usual = lengths
            .each_ref()
            .map(|all| all.iter().map(|lengths| lengths[0].0).sum::<f32>() / all.len() as f32);
        let shapes = Default::default();
        let mut outline =
            Self { sides, shapes, lengths, usual, ratio: usual[1] - usual[0], spread: SPREAD };
        outline.fit(&[]);
        outline
    }

    /// Takes the whole of one text to answer to the whole of the other.
    pub(super) fn with_ratio_of_wholes(mut self) -> Self {
        let [source, target] = self.sides.each_ref().map(|side| side.letters(0..side.len()).ln());
        self.ratio = target - source;
        self
    }

    /// Learns from `groups`, each weighted by its probability.
    pub(super) fn fit(&mut self, groups: &[Candidate]) {
        let guess = |[a, b]: [usize; 2]| SHAPE_PRIOR * 0.15_f32.powi((a + b) as i32 - 2);
        let mut shapes = SHAPES.map(guess);
        let (mut sum, mut squares, mut weights) = (0.0, GUESS * SPREAD, 0.0);
        for Candidate { units, weight } in groups {
            let (end, shape) = (
                units.each_ref().map(|units| units.end),
                units.each_ref().map(|units| units.len()),
            );
            SHAPES
                .iter()
                .zip(&mut shapes)
                .filter(|(known, _)| **known == shape)
                .for_each(|(_, count)| *count += weight);
            let (apart, looseness) = self.apart(end, shape);
            // So that the odd ones count less, as they do under heavy tails.
            let trust = weight * (TAIL + 1.0) / (TAIL + apart * apart / (self.spread * looseness));
            (sum, squares, weights) = (
                sum + trust * apart,
                squares + trust * apart * apart / looseness,
                weights + weight,
            );
        }
        self.ratio += sum / (weights + 1.0);
        self.spread = squares / (weights + GUESS);
        let all: f32 = shapes.iter().sum();
        self.shapes = shapes.map(|count| (count / all).ln());
    }

    /// By how much the two lengths differ from the usual ratio, and how much more a group so short may.
    #[inline]
    fn apart(&self, end: [usize; 2], shape: [usize; 2]) -> (f32, f32) {
        let [source, target] =
            [0, 1].map(|side| self.lengths[side][end[side] - 1][shape[side] - 1].0);
        let shortness = (self.usual[0] + self.usual[1] - source - target) / 2.0;
        // Nearly the exponential of 0.7 times that, and quicker.
        let looseness = (shortness * 0.35 + (1.0 + shortness * shortness * 0.1225).sqrt()).powi(2);
        (target - source - self.ratio, looseness)
    }

    /// How the two lengths agree, against chance.
    #[inline]
    pub(super) fn of_lengths(&self, end: [usize; 2], shape: [usize; 2]) -> f32 {
        let (apart, looseness) = self.apart(end, shape);
        let oddness: f32 =
            (0..2).map(|side| self.lengths[side][end[side] - 1][shape[side] - 1].1).sum();
        let spread = self.spread * looseness;
        oddness / 2.0
            - 0.5 * (spread * (1.0 + apart * apart / (TAIL * spread)).powi(TAIL as i32 + 1)).ln()
    }

    /// The evidence for a group of the shape with this `number` that has this `end`.
    #[inline]
    pub(super) fn score(&self, end: [usize; 2], number: usize) -> f32 {
        self.shapes[number] + self.of_lengths(end, SHAPES[number])
    }
}

fn lengths(side: &Side<'_>) -> Vec<[(f32, f32); LARGEST]> {
    let of = |last: usize| {
        std::array::from_fn(|more| (side.letters(last.saturating_sub(more)..last + 1).ln(), 0.0))
    };
    let mut lengths: Vec<[(f32, f32); LARGEST]> = (0..side.len()).map(of).collect();
    let count = side.len() as f32;
    for more in 0..LARGEST {
        let mean = lengths.iter().map(|all| all[more].0).sum::<f32>() / count;
        let squares: f32 = lengths.iter().map(|all| (all[more].0 - mean).powi(2)).sum();
        let variance = (squares + GUESS * VARIETY / (1 + more) as f32) / (count + GUESS);
        for (length, oddness) in lengths.iter_mut().map(|all| &mut all[more]) {
            *oddness = 0.5 * variance.ln()
                + (TAIL + 1.0) / 2.0 * ((*length - mean).powi(2) / (TAIL * variance)).ln_1p();
        }
    }
    lengths
}
