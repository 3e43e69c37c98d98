//! Where texts in memory share phrases.

use std::collections::BTreeMap;

use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::Stage;

use super::phrases::Phrases;
use crate::outcome::Findings;
use crate::source::{Follower, Pair, Partners};
use crate::words::document::{APPROACHED, Document, Weighed};
use crate::words::fingerprint::{Posting, Rarity, fingerprint};
use crate::words::join::{Seed, join};
use crate::words::layout::Laid;
use crate::words::passes::passes;
use crate::{Role, SearchSettings};

pub(super) struct Corpus<'a> {
    documents: Vec<Document>,
    /// The place of each among those, by its number.
    places: Vec<u32>,
    settings: &'a SearchSettings,
}

impl<'a> Corpus<'a> {
    /// The `documents` are in order of number.
    pub(super) fn new(documents: Vec<Document>, settings: &'a SearchSettings) -> Self {
        let mut places = Vec::new();
        for (place, document) in (0..).zip(&documents) {
            places.resize(document.layout.identity.number as usize + 1, place);
        }
        Self { documents, places, settings }
    }

    fn document(&self, number: u32) -> &Document {
        &self.documents[self.places[number as usize] as usize]
    }

    pub(super) fn compare_all(&self, follower: &impl Follower) -> Result<Findings> {
        let passes = passes(self.documents.iter().map(|text| text.layout.len()).sum());
        let phrases = Phrases::new(&self.documents, passes, self.settings);
        let texts = self.documents.iter().map(|text| &text.layout.identity);
        let targets = Vec::from_iter(texts.filter(|text| text.role != Role::Source));
        let stage = Stage::new("aligning", targets.len());
        let follow = |target| stage.step(|| self.give(&phrases.seeds(target), follower));
        let found = Findings::gather(targets.into_par_iter().with_max_len(4).map(follow))?;
        Ok(found.without(phrases.dropped))
    }

    /// Each pair has an index of its own. A text is fingerprinted once for all its shorter partners
    /// that need the same phrases.
    pub(super) fn compare_listed(
        &self,
        pairs: &[(u32, u32)],
        follower: &impl Follower,
    ) -> Result<Findings> {
        let mut partners = BTreeMap::<_, Vec<&Document>>::new();
        for &(source, target) in pairs {
            let mut pair = [source, target].map(|number| self.document(number));
            pair.sort_by_key(|document| document.layout.len());
            let words = pair[0].layout.len() + pair[1].layout.len();
            let rarity = Rarity::new(words as u64, pair[1].foreignness, self.settings);
            partners.entry((pair[1].layout.identity.number, rarity)).or_default().push(pair[0]);
        }
        let stage = Stage::new("aligning", pairs.len());
        let compare = |((longer, rarity), shorter): ((u32, Rarity), Vec<&Document>)| {
            let longer = self.document(longer);
            let sorted_postings = |document| {
                let mut postings = fingerprint(document, rarity, self.settings.seed);
                postings.sort_unstable_by_key(|posting| posting.hash);
                postings
            };
            let index = sorted_postings(longer);
            let compare = |shorter| {
                let postings = shared(&index, &sorted_postings(shorter));
                let (mut seeds, dropped) = join(postings, self.settings);
                seeds.dedup();
                Ok(self.give(&seeds, follower)?.without(dropped))
            };
            Findings::gather(shorter.into_par_iter().map(|shorter| stage.step(|| compare(shorter))))
        };
        Findings::gather(partners.into_par_iter().map(compare))
    }

    /// The `seeds` are of one target, in order and each once.
    fn give(&self, seeds: &[Seed], follower: &impl Follower) -> Result<Findings> {
        let Some(first) = seeds.first() else { return Ok(Findings::default()) };
        follower.follow(self.document(first.target), Pair::all(seeds), (self, seeds))
    }
}

impl<'a> Partners for (&'a Corpus<'_>, &[Seed]) {
    type Text = &'a Document;

    fn text(&self, source: u32) -> &'a Document {
        self.0.document(source)
    }

    fn seeds(&mut self, pair: &Pair) -> Result<&[Seed]> {
        Ok(&self.1[pair.seeds.clone()])
    }

    fn approach(&self, pair: &Pair) {
        let (text, seeds) = (self.text(pair.source), &self.1[pair.seeds.clone()]);
        seeds.iter().take(APPROACHED).for_each(|seed| text.approach(seed.source_word as usize));
    }
}

/// The postings of the phrases that two lists, each in order of hash, both have.
fn shared(mut longer: &[Posting], shorter: &[Posting]) -> Vec<Posting> {
    let mut shared = Vec::new();
    for phrase in shorter.chunk_by(|a, b| a.hash == b.hash) {
        let hash = phrase[0].hash;
        longer = &longer[longer.partition_point(|posting| posting.hash < hash)..];
        let places = longer.iter().take_while(|posting| posting.hash == hash).count();
        if places > 0 {
            shared.extend(longer[..places].iter().chain(phrase));
        }
    }
    shared
}
