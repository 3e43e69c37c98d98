//! Aligning and learning in turn.

use rayon::prelude::*;
use siglum_core::progress::announce;
use siglum_encoder::Comparison;

use super::anchors::{self, Anchor};
use super::band::Band;
use super::group::{Candidate, SHAPES, heaviest_chain, sample};
use super::hints::Hints;
use super::lattice::probable_groups;
use super::lexicon::Lexicon;
use super::outline::Outline;
use super::sense::Sense;
use super::side::Side;
use super::tuning::{LEAST, ROUNDS, SHARPNESS, WORDS};
use super::wording::Wording;

/// A group that is less probable teaches the lexicon nothing.
const SURE: f32 = 0.4;
/// Of more groups than this, a part teaches the lexicon enough.
const LESSONS: usize = 1500;
/// No further round is needed if no more than this share of the groups has changed.
const SETTLED: f32 = 0.04;
/// The evidence of its words and meaning from which a group is an anchor in the next round.
const FIRM: f32 = 2.0;

/// What one round found.
#[derive(Default)]
pub(super) struct Reading {
    /// Every group that is at all probable.
    pub(super) probable: Vec<Candidate>,
    /// The groups that were chosen, in order.
    pub(super) chosen: Vec<Chosen>,
}

/// A group, and the evidence of its shape and lengths, of its words, and of its meaning.
pub(super) struct Chosen {
    pub(super) group: Candidate,
    pub(super) outline: f32,
    pub(super) wording: f32,
    pub(super) sense: f32,
}

impl Reading {
    pub(super) fn sure(&self) -> Vec<Candidate> {
        self.chosen
            .iter()
            .map(|chosen| chosen.group.clone())
            .filter(|group| group.weight > SURE)
            .collect()
    }

    fn score(&self) -> f32 {
        self.chosen.iter().map(|chosen| chosen.outline + chosen.wording + chosen.sense).sum()
    }
}

pub(super) fn read(
    sides: &[Side<'_>; 2],
    hints: &Hints,
    comparison: Option<&dyn Comparison>,
) -> Reading {
    announce("aligning");
    let lengths = sides.each_ref().map(Side::len);
    let mut sense = comparison.map(|comparison| Sense::new(sides, comparison));
    let by_sense = sense.as_ref().map(Sense::anchors).unwrap_or_default();
    let (mut outline, mut reading) = (Outline::new(sides), Reading::default());
    for round in 0..ROUNDS {
        let taught = reading.sure();
        let lexicon = Lexicon::learn(sides, hints, &sample(&taught, LESSONS.max(taught.len() / 3)));
        let expected = [0, 1].map(|side| {
            let units = (0..lengths[side]).into_par_iter();
            units.map(|unit| lexicon.expectations(sides, side, unit)).collect::<Vec<_>>()
        });
        let mut anchors = anchors::by_words(&expected[0], &sides[1]);
        anchors.extend(&by_sense);
        if round == 0 {
            anchors.extend(anchors::by_lengths(&outline, lengths));
        }
        let band = band(anchors, &reading, lengths);
        let wording = Wording::new(sides, &expected, &band);
        sense.iter_mut().for_each(|sense| sense.cover(&band));
        reading = decode(&band, &outline, &wording, sense.as_ref());
        // Where one text has the shorter sentences, only the wholes give the ratio of lengths.
        if round == 0 && lengths[0].abs_diff(lengths[1]) * 10 > lengths[0] {
            let other = Outline::new(sides).with_ratio_of_wholes();
            let rival = decode(&band, &other, &wording, sense.as_ref());
            if rival.score() > reading.score() {
                (outline, reading) = (other, rival);
            }
        }
        outline.fit(&reading.probable);
        let was_taught = |units: &[std::ops::Range<usize>; 2]| {
            taught
                .get(taught.partition_point(|group| group.units[0].start < units[0].start))
                .is_some_and(|group| group.units == *units)
        };
        let new = reading.chosen.iter().filter(|chosen| !was_taught(&chosen.group.units)).count();
        if new as f32 <= SETTLED * taught.len() as f32 {
            break;
        }
    }
    reading
}

/// Along those anchors, and groups of the `last` round, that keep one order and are more than chance.
fn band(anchors: Vec<Anchor>, last: &Reading, lengths: [usize; 2]) -> Band {
    let chance = (lengths[0].max(lengths[1]) as f32).ln();
    let found = anchors.into_iter().map(|(source, target, evidence)| Candidate {
        units: [source..source + 1, target..target + 1],
        weight: evidence - chance,
    });
    let kept = last.chosen.iter().map(|Chosen { group, wording, sense, .. }| Candidate {
        weight: (wording + sense) * group.weight - FIRM,
        ..group.clone()
    });
    let all = Vec::from_iter(found.chain(kept).filter(|anchor| anchor.weight > 0.0));
    let chain = Vec::from_iter(heaviest_chain(&all).into_iter().map(|at| all[at].clone()));
    Band::along(&chain, lengths)
}

/// Chooses the groups of which most can be expected to be right.
fn decode(
    band: &Band,
    outline: &Outline<'_>,
    wording: &Wording,
    sense: Option<&Sense<'_>>,
) -> Reading {
    let evidence = |end, number: usize| {
        let shape = SHAPES[number];
        [
            outline.score(end, number),
            WORDS * wording.score(end, shape),
            sense.map_or(0.0, |sense| sense.score(end, shape)),
        ]
    };
    let probable =
        probable_groups(band, |end, number| SHARPNESS * evidence(end, number).iter().sum::<f32>());
    let gains = Vec::from_iter(
        probable.iter().map(|group| Candidate { weight: group.weight - LEAST, ..group.clone() }),
    );
    let chosen = heaviest_chain(&gains).into_iter().map(|at| {
        let group = probable[at].clone();
        let (end, shape) = (
            group.units.each_ref().map(|units| units.end),
            group.units.each_ref().map(|units| units.len()),
        );
        let [outline, wording, sense] =
            evidence(end, SHAPES.iter().position(|&known| known == shape).unwrap_or_default());
        Chosen { group, outline, wording, sense }
    });
    Reading { chosen: chosen.collect(), probable }
}
