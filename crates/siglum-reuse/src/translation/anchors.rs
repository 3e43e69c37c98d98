//! Pairs of units that stand out among all, however much is missing before them.

use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use super::lexicon::Expectations;
use super::outline::Outline;
use super::side::Side;

/// How many places are read for one unit, those of its rarest partners first.
const BUDGET: usize = 300;
/// How many stretches of the shorter text are looked for by their lengths alone, and their units.
const PROBES: usize = 12;
const PROBE: usize = 40;
/// What a probe pays for a group of three units, and the most that any group costs it.
const JOINING: f32 = -2.5;
/// What a place loses for each factor of e that it lies from its proportional one.
const ASTRAY: f32 = 0.25;

/// A source unit, a target unit, and the evidence that they answer to each other.
pub(super) type Anchor = (usize, usize, f32);

/// How far a `place` among the other text's units lies from that which is proportional to a `unit`.
pub(super) fn astray(unit: usize, place: usize, [own, other]: [usize; 2]) -> usize {
    place.abs_diff((unit as u64 * other as u64 / own.max(1) as u64) as usize)
}

/// The best of some `places` and their evidence. Where a text repeats itself several fit as well, and a
/// wrong choice would draw the band away. So the nearer one wins.
fn best_place(
    unit: usize,
    lengths: [usize; 2],
    places: impl Iterator<Item = (usize, f32)>,
) -> Option<(usize, f32)> {
    let (mut best, mut most) = (None, f32::MIN);
    for (place, evidence) in places {
        if evidence > most {
            let worth =
                evidence - ASTRAY * (astray(unit, place, lengths) as f32 / PROBE as f32).ln_1p();
            if worth > most {
                (best, most) = (Some((place, evidence)), worth);
            }
        }
    }
    best
}

/// For each source unit, the target unit that has most of what it expects.
pub(super) fn by_words(expected: &[Expectations], target: &Side<'_>) -> Vec<Anchor> {
    let best = |sums: &mut Vec<f32>, (unit, (_, partners)): (usize, &Expectations)| {
        checkpoint();
        let places = |term: u32| &target.places[term as usize];
        let mut partners = Vec::from_iter(partners.iter().filter(|&&(_, chance)| chance > 0.1));
        partners.sort_by_key(|&&(term, _)| places(term).len());
        let mut touched = Vec::new();
        for &(term, chance) in partners {
            if touched.len() + places(term).len() > BUDGET {
                break;
            }
            let worth = (chance * target.len() as f32 / places(term).len() as f32).ln_1p();
            places(term).iter().for_each(|&place| sums[place as usize] += worth);
            touched.extend(places(term));
        }
        let sums = touched
            .into_iter()
            .map(|place: u32| (place as usize, std::mem::take(&mut sums[place as usize])));
        best_place(unit, [expected.len(), target.len()], sums)
            .map(|(place, sum)| (unit, place, sum))
    };
    let units = expected.par_iter().enumerate().with_min_len(256);
    units.map_init(|| vec![0.0; target.len()], best).flatten().collect()
}

/// Where the lengths of a few stretches fit best. That is all there is to go by between scripts that
/// share no name or number, and one stretch that is right is enough to start the lexicon.
pub(super) fn by_lengths(outline: &Outline<'_>, lengths: [usize; 2]) -> Vec<Anchor> {
    let side = usize::from(lengths[1] < lengths[0]);
    let (own, other) = (lengths[side], lengths[1 - side]);
    let ordered = |own, other| if side == 0 { [own, other] } else { [other, own] };
    let probe = |start: usize| {
        // The best way to each border of the other text, in the last three rows.
        let mut rows = [vec![f32::MIN; other + 1], vec![0.0; other + 1], vec![f32::MIN; other + 1]];
        for row in start + 1..=start + PROBE {
            checkpoint();
            rows[2][0] = f32::MIN;
            for column in 1..=other {
                let way = |[down, across]: [usize; 2], cost: f32| {
                    let before = rows[2 - down][column.checked_sub(across)?];
                    Some(
                        before
                            + cost
                            + outline
                                .of_lengths(ordered(row, column), ordered(down, across))
                                .max(JOINING),
                    )
                };
                let ways = [way([1, 1], 0.0), way([2, 1], JOINING), way([1, 2], JOINING)];
                rows[2][column] = ways.into_iter().flatten().fold(f32::MIN, f32::max);
            }
            rows.rotate_left(1);
        }
        let ends = rows[1].iter().copied().enumerate().skip(1);
        let (column, score) = best_place(start + PROBE, [own, other], ends)?;
        let [source, target] = ordered(start + PROBE - 1, column - 1);
        Some((source, target, score))
    };
    let probes = PROBES.min(own / PROBE);
    (0..probes).into_par_iter().filter_map(|number| probe(number * own / probes)).collect()
}
