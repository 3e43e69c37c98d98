//! A query and one text to its places.

use std::ops::Range;

use itertools::Itertools;

use super::query::{Part, Query};
use crate::source::{Leaf, Shelf};

/// Words of a text: those of a query's first part, and those from its first to its last part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) first: Range<usize>,
    pub(crate) whole: Range<usize>,
}

impl Query {
    /// Gives `visit`, from any thread, each text that has places, with those in order.
    pub(crate) fn places(&self, shelf: &impl Shelf, visit: impl Fn(&dyn Leaf, Vec<Place>) + Sync) {
        shelf.candidates(&self.slots, self.parts[0].slots.len(), |text, starts| {
            let places = starts.filter_map(|start| self.place_at(text, start));
            // A word near itself would be found from either end.
            let places = Vec::from_iter(places.dedup_by(|a, b| a.whole == b.whole));
            if !places.is_empty() {
                visit(text, places);
            }
        });
    }

    fn place_at(&self, text: &dyn Leaf, start: usize) -> Option<Place> {
        let first = self.parts[0].at(text, start)?;
        let near = |part: &Part| {
            let starts = (1..=part.distance).flat_map(|distance| {
                [
                    Some(first.end + distance - 1),
                    (first.start + 1).checked_sub(distance + part.slots.len()),
                ]
            });
            // The other parts cannot stand in the way of more.
            let most = 1 + (self.parts.len() - 2) * self.slots.len();
            Vec::from_iter(starts.flatten().filter_map(|start| part.at(text, start)).take(most))
        };
        let choices =
            self.parts[1..].iter().map(|part| Some(near(part)).filter(|all| !all.is_empty()));
        let mut taken = Vec::new();
        choose(&choices.collect::<Option<Vec<_>>>()?, &mut taken).then_some(())?;
        let whole =
            taken.into_iter().fold(first.clone(), |a, b| a.start.min(b.start)..a.end.max(b.end));
        Some(Place { first, whole })
    }
}

impl Part {
    fn at(&self, text: &dyn Leaf, start: usize) -> Option<Range<usize>> {
        let words = start..start + self.slots.len();
        let mut pairs = self.slots.clone().zip(words.clone());
        (words.end <= text.words() && pairs.all(|(slot, word)| text.fits(slot, word)))
            .then_some(words)
    }
}

/// Takes the first of each part's `choices` that lets all have words of their own.
fn choose(choices: &[Vec<Range<usize>>], taken: &mut Vec<Range<usize>>) -> bool {
    let Some((own, others)) = choices.split_first() else { return true };
    own.iter().any(|words| {
        if taken.iter().any(|other| other.start < words.end && words.start < other.end) {
            return false;
        }
        taken.push(words.clone());
        choose(others, taken) || taken.pop().is_none()
    })
}
