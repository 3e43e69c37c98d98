//! What is believed of two terms before any sentence is aligned: cognates, numbers and the dictionary.

use std::collections::BTreeMap;

use super::Dictionary;
use super::side::Side;
use super::tuning::{COGNATE_WORTH, DICTIONARY_WORTH};

/// A sound that so many pairs of terms share is no hint.
const MOST_ALIKE: usize = 400;

/// A source's term and a target's, and how many sightings together the hint is worth.
pub(super) type Hints = Vec<([u32; 2], f32)>;

/// The hints, and how many of the dictionary's entries have words of both texts.
pub(super) fn hints(sides: &[Side<'_>; 2], dictionary: &Dictionary) -> (Hints, usize) {
    let mut hints = BTreeMap::new();
    let mut add = |sources: &[u32], targets: &[u32], worth: f32| {
        let share = worth / sources.len().max(targets.len()) as f32;
        for (&source, &target) in itertools::iproduct!(sources, targets) {
            let [a, b] = [(0, source), (1, target)]
                .map(|(side, term)| sides[side].places[term as usize].len() as f32);
            // Of two that answer to each other, one is seldom far commoner.
            let share = share * (a.min(b) / a.max(b)).sqrt();
            hints
                .entry([source, target])
                .and_modify(|most: &mut f32| *most = most.max(share))
                .or_insert(share);
        }
    };
    let [source, target] = sides.each_ref().map(Side::by_sound);
    for (sound, sources) in &source {
        if let Some(targets) =
            target.get(sound).filter(|targets| sources.len() * targets.len() < MOST_ALIKE)
        {
            add(sources, targets, COGNATE_WORTH);
        }
    }
    let mut used = 0;
    for entry in &dictionary.0 {
        let [sources, targets] = [0, 1].map(|side| sides[side].terms_of(&entry[side]));
        used += usize::from(!sources.is_empty() && !targets.is_empty());
        add(&sources, &targets, DICTIONARY_WORTH);
    }
    (hints.into_iter().collect(), used)
}
