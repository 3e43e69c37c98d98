//! How the model of evidence does on its own known texts.

use super::law::{Law, Trial};
use crate::calibration::{Calibration, Judged};
use crate::numeric::best_by;
use crate::ratio_test::Ratios;

/// So many likenesses show how an author's own texts lie, and as many how other authors' do.
const SHOWN: usize = 40;

pub(super) fn self_test(
    law: &Law,
    authors: &[String],
    present: &[Trial],
    absent: &[Trial],
) -> Calibration {
    // The ratio at which an author becomes as probable as someone else.
    let even = authors.len() as f64 * law.someone_else;
    let (mut met, mut lying) = (Ratios::default(), vec![[Vec::new(), Vec::new()]; authors.len()]);
    let mut judge = |(author, reading): &Trial| {
        let (ratios, own) = (law.log10_ratios(reading), reading.place_of(*author));
        for place in own.map_or(0..ratios.len(), |own| own..own + 1) {
            met.add(ratios[place], own.is_some());
            lying[reading.lineup[place].0][usize::from(own.is_none())]
                .push(law.relative(reading, place));
        }
        let nearest = best_by(0..ratios.len(), |&place| ratios[place]).unwrap_or(0);
        let odds = ratios.mapv(|ratio| 10_f64.powf(ratio));
        let is_named = 2.0 * odds[nearest] > odds.sum() + even;
        Judged { author: *author, nearest: reading.lineup[nearest].0, is_named }
    };
    let [present, absent] =
        [present, absent].map(|side| Vec::from_iter(side.iter().map(&mut judge)));
    let threshold = (!present.is_empty() || !absent.is_empty()).then(|| even.log10());
    let mut calibration = Calibration::new(authors, threshold, &present, &absent);
    for (test, lying) in calibration.by_author.iter_mut().zip(lying) {
        [test.own_likeness, test.others_likeness] = lying.map(thinned);
    }
    Calibration { ratios: met.test(), ..calibration }
}

/// Some of the `values` in order, at even steps from the least to the greatest.
fn thinned(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    let kept = values.len().min(SHOWN);
    let step = |place: usize| values[place * (values.len() - 1) / (kept - 1).max(1)];
    (0..kept).map(|place| (step(place) * 1e3).round() / 1e3).collect()
}
