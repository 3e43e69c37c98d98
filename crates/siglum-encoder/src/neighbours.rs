//! How far a similarity stands out from chance, whatever its scale.
//!
//! Some units are like many others, so each is measured against its own nearest neighbours. Past the first
//! few, which may be true parallels, their similarities fall with the logarithm of their rank. That line
//! tells how seldom chance gives any higher value.

use std::ops::Range;

use rayon::prelude::*;
use siglum_core::progress::{Stage, checkpoint};
use siglum_core::{Diagnostic, Result};

use crate::Comparison;

const MOST_UNITS: usize = 300_000;
const NEIGHBOURS: usize = 32;
const PARALLELS: usize = 3;
/// The size of one table of similarities.
const ROWS: usize = 480;
const COLUMNS: usize = 512;
/// The line that is guessed for texts too short to give one, and how many neighbours the guess is worth.
const GUESSED_FLOOR: f32 = 0.2;
const GUESSED_SLOPE: f32 = 0.07;
const GUESS: f32 = 1.0;
/// The surprise from which the line is straight. Short texts do not reach it, and there it is steeper.
const TAIL: f64 = 2.5;
/// A stock phrase has its like in any text, so a unit gives no more surprise than this for each byte of letters.
const MOST_A_BYTE: f32 = 0.45;

/// Refuses to compare more `units` by meaning than can be done in hours.
///
/// # Errors
/// If they are too many.
pub fn allow_units(units: usize) -> Result<()> {
    if units <= MOST_UNITS {
        return Ok(());
    }
    let problem = format!(
        "the texts have {units} units to compare by meaning, over the limit of {MOST_UNITS}"
    );
    Err(Diagnostic::data(problem).mend("give fewer texts at a time"))
}

/// The nearest neighbours that the units of two sides have on the other. It serves Siglum's own crates.
pub struct Neighbours<'a> {
    comparison: &'a dyn Comparison,
    sides: [Side; 2],
    ceilings: Vec<f32>,
}

struct Side {
    first: usize,
    units: Vec<Nearest>,
    slope: f32,
}

#[derive(Clone, Default)]
struct Nearest {
    /// The best first.
    best: Vec<(f32, u32)>,
    /// How many units it was compared with.
    among: usize,
}

impl<'a> Neighbours<'a> {
    /// Compares the `units` of two `sides`, each of which is some runs of them that follow each other.
    /// Given a side, one of its units and a run of the other side, `allowed` gives what it may meet of that run.
    ///
    /// # Errors
    /// If a similarity is not finite.
    pub fn find(
        comparison: &'a dyn Comparison,
        units: &[&str],
        sides: [&[Range<usize>]; 2],
        allowed: impl Fn(usize, usize, usize) -> Range<usize> + Sync,
    ) -> Result<Self> {
        let spans = sides.map(|runs| {
            runs.first().zip(runs.last()).map_or(0..0, |(first, last)| first.start..last.end)
        });
        let stage =
            Stage::new("comparing", spans.iter().map(|span| span.len().div_ceil(ROWS)).sum());
        let side = |side: usize| {
            let of_rows = |top: usize| {
                let rows = top..spans[side].end.min(top + ROWS);
                stage.step(|| {
                    nearest(
                        comparison,
                        rows,
                        spans[1 - side].clone(),
                        sides[1 - side],
                        |unit, run| allowed(side, unit, run),
                    )
                })
            };
            let units: Vec<Vec<Nearest>> = spans[side]
                .clone()
                .into_par_iter()
                .step_by(ROWS)
                .map(of_rows)
                .collect::<Result<_>>()?;
            Ok::<_, Diagnostic>(Side::new(spans[side].start, units.concat()))
        };
        let letters = |unit: &&str| {
            unit.chars()
                .filter(|letter| letter.is_alphanumeric())
                .map(char::len_utf8)
                .sum::<usize>()
        };
        let ceilings = units.iter().map(|unit| MOST_A_BYTE * letters(unit) as f32).collect();
        Ok(Self { comparison, sides: [side(0)?, side(1)?], ceilings })
    }

    /// The units of the other side that are most like a `unit` of this `side`, the best first.
    pub fn of(&self, side: usize, unit: usize) -> impl Iterator<Item = usize> {
        self.sides[side].of(unit).best.iter().map(|&(_, other)| other as usize)
    }

    /// The logarithm of how many pairs were compared, which is the surprise that chance gives once.
    pub fn trials(&self) -> f32 {
        (self.sides[1].units.iter().map(|unit| unit.among).sum::<usize>().max(1) as f32).ln()
    }

    /// Minus the natural logarithm of the chance that two unrelated units are as alike as this `pair`,
    /// which has one of each side.
    pub fn surprise(&self, pair: [usize; 2]) -> f32 {
        self.surprise_at(self.comparison.between(pair[0], pair[1]), pair)
    }

    /// The same, were their similarity this.
    pub fn surprise_at(&self, similarity: f32, pair: [usize; 2]) -> f32 {
        let (mut sum, mut weights) = (GUESS * (similarity - GUESSED_FLOOR) / GUESSED_SLOPE, GUESS);
        for (side, unit) in self.sides.iter().zip(pair) {
            for (rarity, value) in side.of(unit).chance() {
                (sum, weights) = (sum + rarity + (similarity - value) / side.slope, weights + 1.0);
            }
        }
        (sum / weights).min(self.ceilings[pair[0]]).min(self.ceilings[pair[1]])
    }
}

impl Side {
    fn new(first: usize, units: Vec<Nearest>) -> Self {
        let (mut rise, mut run) = (f64::from(GUESS * GUESSED_SLOPE), f64::from(GUESS));
        for unit in &units {
            if let Some((least_rarity, least)) = unit.chance().last() {
                rise += f64::from(unit.chance().map(|(_, value)| value - least).sum::<f32>());
                run +=
                    f64::from(unit.chance().map(|(rarity, _)| rarity - least_rarity).sum::<f32>());
            }
        }
        let rarities =
            || units.iter().flat_map(Nearest::chance).map(|(rarity, _)| f64::from(rarity));
        let reach = rarities().sum::<f64>() / rarities().count().max(1) as f64;
        let slope = rise / run * (reach / TAIL).sqrt().clamp(0.5, 1.0);
        // A similarity that is mostly zero has no slope of its own.
        Self { first, units, slope: (slope as f32).max(GUESSED_SLOPE / 20.0) }
    }

    fn of(&self, unit: usize) -> &Nearest {
        &self.units[unit - self.first]
    }
}

impl Nearest {
    /// The neighbours that are taken for chance: the surprise of each one's rank, and its similarity. The
    /// lower half of all is left out, since the line holds only for the upper tail.
    fn chance(&self) -> impl Iterator<Item = (f32, f32)> {
        let ranked = self
            .best
            .iter()
            .zip(1..)
            .take(self.among / 2 + 1)
            .skip(PARALLELS.min(self.among / 8 + 1));
        ranked.map(|(&(value, _), rank)| ((self.among as f32 / rank as f32).ln(), value))
    }

    fn offer(&mut self, values: &[f32], first: usize) {
        self.among += values.len();
        let mut least = self.best.get(NEIGHBOURS - 1).map_or(f32::MIN, |last| last.0);
        for (&value, other) in values.iter().zip(first as u32..) {
            if value > least {
                self.best.truncate(NEIGHBOURS - 1);
                self.best
                    .insert(self.best.partition_point(|better| better.0 >= value), (value, other));
                least = self.best.get(NEIGHBOURS - 1).map_or(f32::MIN, |last| last.0);
            }
        }
    }
}

fn nearest(
    comparison: &dyn Comparison,
    rows: Range<usize>,
    columns: Range<usize>,
    runs: &[Range<usize>],
    allowed: impl Fn(usize, usize) -> Range<usize>,
) -> Result<Vec<Nearest>> {
    let mut nearest = vec![Nearest::default(); rows.len()];
    for left in columns.clone().step_by(COLUMNS) {
        checkpoint();
        let right = columns.end.min(left + COLUMNS);
        let table = comparison.table(rows.clone(), left..right);
        if table.len() != rows.len() * (right - left)
            || !table.iter().all(|value| value.is_finite())
        {
            return Err(Diagnostic::data(
                "the similarity gave no finite number for some pair of units",
            ));
        }
        let touched = runs.partition_point(|run| run.end <= left)
            ..runs.partition_point(|run| run.start < right);
        for ((row, nearest), values) in
            rows.clone().zip(&mut nearest).zip(table.chunks(right - left))
        {
            for met in touched.clone().map(|run| allowed(row, run)) {
                let [start, end] =
                    [met.start, met.end.max(met.start)].map(|column| column.clamp(left, right));
                nearest.offer(&values[start - left..end - left], start);
            }
        }
    }
    Ok(nearest)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Noise with an exponential tail.
    struct Noise(u8);

    impl Comparison for Noise {
        fn between(&self, first: usize, second: usize) -> f32 {
            let hash = blake3::hash(
                format!("{} {} {}", self.0, first.min(second), first.max(second)).as_bytes(),
            );
            let even = u16::from_le_bytes([hash.as_bytes()[0], hash.as_bytes()[1]]);
            0.6 - 0.02 * ((f32::from(even) + 1.0) / 65536.0).ln()
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

        #[test]
        fn neighbours_are_the_best_allowed_and_surprise_is_that_of_chance(seed: u8, border in 1..600_usize) {
            let (noise, unit) = (Noise(seed), "word ".repeat(20));
            let (sources, targets) = ([0..border, border..600], [600..660, 660..700]);
            let meets = |source_run: usize, target: usize| source_run == 0 || target >= 660;
            let allowed = |side: usize, unit: usize, run: usize| match side {
                0 if meets(usize::from(unit >= border), targets[run].start) => targets[run].clone(),
                1 if meets(run, unit) => sources[run].clone(),
                _ => 0..0,
            };
            let found = Neighbours::find(&noise, &[&*unit; 700], [&sources, &targets], allowed).unwrap();
            for target in 600..700 {
                let mut plain = Vec::from_iter((0..600).filter(|&source| meets(usize::from(source >= border), target)));
                plain.sort_by(|&a, &b| noise.between(b, target).total_cmp(&noise.between(a, target)));
                plain.truncate(NEIGHBOURS);
                prop_assert_eq!(Vec::from_iter(found.of(1, target)), plain);
            }
            prop_assert!((found.surprise_at(0.6 + 0.02 * 8.0, [0, 699]) - 8.0).abs() < 1.0);
        }
    }
}
