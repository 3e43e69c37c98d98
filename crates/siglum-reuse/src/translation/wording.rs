//! What the lexicon says for a group: whether each term finds what it expects on the other side.

use std::ops::Range;

use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use super::band::Band;
use super::group::LARGEST;
use super::lexicon::Expectations;
use super::side::Side;

/// So many ratios are multiplied for each logarithm, which is too few to overflow.
const FACTORS: usize = 24;

/// For each side and unit: the first unit that it may meet, and its evidence for each last unit and
/// number of units there.
pub(super) struct Wording([Vec<(usize, Vec<[f32; LARGEST]>)>; 2]);

impl Wording {
    pub(super) fn new(
        sides: &[Side<'_>; 2],
        expected: &[Vec<Expectations>; 2],
        band: &Band,
    ) -> Self {
        Self([0, 1].map(|side| {
            let units = band.opposite(side).into_par_iter().zip(&expected[side]);
            units
                .map(|(others, expected)| {
                    (others.start, evidence(expected, &sides[1 - side], others))
                })
                .collect()
        }))
    }

    /// Summed over both sides.
    #[inline]
    pub(super) fn score(&self, end: [usize; 2], shape: [usize; 2]) -> f32 {
        let of_side = |side: usize| {
            let units = self.0[side][end[side] - shape[side]..end[side]].iter();
            units
                .map(|(first, evidence)| evidence[end[1 - side] - 1 - first][shape[1 - side] - 1])
                .sum::<f32>()
        };
        of_side(0) + of_side(1)
    }
}

/// The same for one group, whose units have what they `expect` by side and number.
pub(super) fn of_group(
    sides: &[Side<'_>; 2],
    units: &[Range<usize>; 2],
    expect: impl Fn(usize, usize) -> Expectations,
) -> f32 {
    let of_side = |side: usize| {
        let (others, more) = (&units[1 - side], units[1 - side].len() - 1);
        units[side]
            .clone()
            .map(|unit| evidence(&expect(side, unit), &sides[1 - side], others.clone())[more][more])
            .sum::<f32>()
    };
    of_side(0) + of_side(1)
}

fn evidence(
    (terms, partners): &Expectations,
    other: &Side<'_>,
    units: Range<usize>,
) -> Vec<[f32; LARGEST]> {
    checkpoint();
    let shares = Vec::from_iter(units.clone().map(|last| -> [f32; LARGEST] {
        std::array::from_fn(|more| other.size(last.saturating_sub(more)..last + 1).recip())
    }));
    let mut evidence = vec![[0.0; LARGEST]; units.len()];
    // What each unit offers one term, after some that offer nothing.
    let mut offers = vec![0.0; LARGEST - 1 + units.len()];
    for terms in terms.chunks(FACTORS) {
        let mut ratios = vec![[1.0; LARGEST]; units.len()];
        for term in terms {
            offers.fill(0.0);
            for &(partner, chance) in &partners[term.partners.clone()] {
                let (places, offer) =
                    (&other.places[partner as usize], chance * other.rarity(partner));
                let later =
                    &places[places.partition_point(|&place| (place as usize) < units.start)..];
                for &place in later.iter().take_while(|&&place| (place as usize) < units.end) {
                    offers[LARGEST - 1 + place as usize - units.start] += offer;
                }
            }
            for ((ratios, shares), offers) in
                ratios.iter_mut().zip(&shares).zip(offers.windows(LARGEST))
            {
                let mut offered = 0.0;
                for more in 0..LARGEST {
                    offered += offers[LARGEST - 1 - more];
                    ratios[more] *= f64::from(term.unexplained + offered * shares[more]);
                }
            }
        }
        let logarithms = ratios.as_flattened().iter().map(|ratio| ratio.ln() as f32);
        evidence.as_flattened_mut().iter_mut().zip(logarithms).for_each(|(sum, more)| *sum += more);
    }
    evidence
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use siglum_text::Text;

    use super::*;
    use crate::testing::seeded;
    use crate::texts::Texts;
    use crate::translation::lexicon::Expectation;

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn each_term_is_weighed_against_each_group(units in prop::collection::vec("[a-f]( [a-f]){0,4}", 8), wanted in prop::collection::vec(0..6_u32, 0..60), first in 0..4_usize) {
            let text = [Text::from_units("t", units.iter().enumerate().map(|(at, unit)| (at.to_string(), unit))).unwrap()];
            let other = Side::new(&Texts::new(&text, &text[0]).unwrap().target, 0..8);
            let partners = Vec::from_iter(wanted.iter().map(|term| (term % other.terms.len() as u32, 0.6)));
            let terms = Vec::from_iter((0..wanted.len()).map(|at| Expectation { unexplained: 0.4, partners: at..at + 1 }));
            let found = evidence(&(terms, partners.clone()), &other, first..8);
            for (last, more) in itertools::iproduct!(first..8, 0..LARGEST).filter(|(last, more)| first + more <= *last) {
                let group = last - more..last + 1;
                let ratio = |&(term, chance): &(u32, f32)| {
                    let times = other.held[group.clone()].iter().filter(|held| held.contains(&term)).count();
                    (0.4 + times as f32 * chance * other.rarity(term) / other.size(group.clone())).ln()
                };
                prop_assert!((found[last - first][more] - partners.iter().map(ratio).sum::<f32>()).abs() < 1e-3);
            }
        }
    }
}
