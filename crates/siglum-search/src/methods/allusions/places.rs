//! The places of each term in some sources.

use crate::words::groups::Groups;
use crate::words::vocabulary::Sequence;

pub(super) struct Places<'a> {
    pub(super) sources: &'a [&'a Sequence],
    /// Where each starts if they are laid end to end, and then the end.
    starts: Vec<u32>,
    places: Groups,
}

impl<'a> Places<'a> {
    /// The `sources` must have fewer than 2³² words. Only the terms that are `wanted` get their places.
    pub(super) fn new(sources: &'a [&'a Sequence], wanted: &[bool]) -> Self {
        let mut starts = vec![0];
        for (at, source) in sources.iter().enumerate() {
            starts.push(starts[at] + source.terms.len() as u32);
        }
        let sequence = sources.iter().flat_map(|source| &source.terms).copied();
        let places = sequence.zip(0..).filter(|&(term, _)| wanted[term as usize]);
        Self { sources, starts, places: Groups::new(wanted.len(), places) }
    }

    /// Each source and word at which a term occurs.
    pub(super) fn places(&self, term: u32) -> impl Iterator<Item = (usize, usize)> {
        let mut text = 0;
        self.places.of(term).iter().map(move |&place| {
            if self.starts[text + 1] <= place {
                text += self.starts[text + 1..].partition_point(|&start| start <= place);
            }
            (text, (place - self.starts[text]) as usize)
        })
    }
}
