//! The stored texts compared with each other.
//!
//! If they do not all fit in memory, each is weighed once and waits in a temporary file, as do their
//! postings and then their seeds. Those are followed up in tiles: some sources against some targets.

use std::collections::BTreeMap;

use rayon::prelude::*;
use siglum_core::progress::{Stage, checkpoint};
use siglum_core::{Result, memory};

use super::catalogue::Catalogue;
use super::frequencies::Frequencies;
use super::scratch::Scratch;
use super::text::StoredText;
use crate::index::segment::Entry;
use crate::outcome::Findings;
use crate::source::{Follower, InMemory, Pair, Partners, Scope, Source};
use crate::words::document::Document;
use crate::words::fingerprint::{Posting, Rarity, fingerprint};
use crate::words::join::{Seed, join};
use crate::words::prepare::{Words, prepare};
use crate::words::weigh::weigh;
use crate::{Dropped, Role};

/// The memory that a word takes in a direct search, while it is weighed or joined or its seeds are at
/// hand, and as a source in a tile.
const BYTES_DIRECTLY: u64 = 48;
const BYTES_AT_WORK: usize = 300;
const BYTES_AS_SOURCE: usize = 40;

struct Tiles<'a> {
    catalogue: &'a Catalogue<'a>,
    /// The number of the first text in each run of sources, and in each run of targets.
    firsts: [Vec<u32>; 2],
    /// By number.
    documents: Scratch<u32, Document>,
    /// By their runs of sources and of targets.
    seeds: Scratch<[usize; 2], Seed>,
}

impl Catalogue<'_> {
    pub(super) fn among_themselves(&self, follower: &impl Follower) -> Result<Findings> {
        let Self { index, settings, .. } = *self;
        let whole = index.words() * BYTES_DIRECTLY;
        let fits = whole <= index.memory as u64 && memory::require(whole, "", "").is_ok();
        if fits && index.words() <= u32::MAX.into() {
            let all = self.restored(&Vec::from_iter(self.reader.entries()))?;
            let (texts, library) =
                all.into_iter().partition(|text| index.searches(text.layout.identity.number));
            return InMemory { texts, library, scope: &Scope::All, settings }.places(follower);
        }
        let firsts = [BYTES_AS_SOURCE, BYTES_AT_WORK]
            .map(|bytes| self.batches(index.memory / bytes).map(|run| run[0].number).collect());
        let tiles =
            Tiles { catalogue: self, firsts, documents: Scratch::new()?, seeds: Scratch::new()? };
        let dropped = tiles.join(&tiles.weigh()?)?;
        Ok(tiles.follow(follower)?.without(dropped))
    }

    fn restored(&self, entries: &[Entry<'_>]) -> Result<Vec<Words>> {
        let restore = |entry: &Entry<'_>| {
            checkpoint();
            let text = entry.restore(&self.index.rules);
            let mut words = prepare(&text, entry.number, Role::Both, self.settings)?;
            self.ignored.inspect(|ignored| _ = ignored.remove_from(&mut words));
            words.layout.identity = self.identity(entry);
            Ok(words)
        };
        let restored = entries.par_iter().map(restore).collect();
        self.reader.intact().and(restored)
    }
}

impl Tiles<'_> {
    /// As many as there are runs of targets, so that each part fits as a run does.
    fn parts(&self) -> usize {
        self.firsts[1].len()
    }

    /// Keeps each text weighed, and gives the postings in parts by their hash.
    fn weigh(&self) -> Result<Scratch<usize, Posting>> {
        let (catalogue, postings) = (self.catalogue, Scratch::new()?);
        let Catalogue { index, settings, .. } = catalogue;
        let rarity = Rarity::new(index.words() - index.left_out.words, 0, settings);
        let stage = Stage::new("counting", self.parts());
        for run in catalogue.batches(index.memory / BYTES_AT_WORK) {
            let texts = stage.step(|| catalogue.restored(&run))?;
            let counts = Frequencies::new(catalogue, &texts).known;
            catalogue.reader.intact()?;
            let keep = |text: Words| {
                let document = weigh(text, &counts, None);
                let postings = fingerprint(&document, rarity, 0);
                self.documents.add(document.layout.identity.number, &[document]).map(|()| postings)
            };
            let mut parts = vec![Vec::new(); self.parts()];
            for posting in
                texts.into_par_iter().map(keep).collect::<Result<Vec<_>>>()?.into_iter().flatten()
            {
                parts[(posting.hash % self.parts() as u64) as usize].push(posting);
            }
            parts
                .into_par_iter()
                .enumerate()
                .try_for_each(|(part, own)| postings.add(part, &own))?;
        }
        Ok(postings)
    }

    fn join(&self, postings: &Scratch<usize, Posting>) -> Result<Dropped> {
        let (stage, mut dropped) = (Stage::new("joining", self.parts()), Dropped::default());
        for part in 0..self.parts() {
            let (seeds, more) = join(stage.step(|| postings.get(&part))?, self.catalogue.settings);
            dropped += more;
            let run_of = |side: usize, text: u32| {
                self.firsts[side].partition_point(|&first| first <= text) - 1
            };
            let of_targets = seeds.par_chunk_by(|a, b| {
                a.target == b.target || run_of(1, a.target) == run_of(1, b.target)
            });
            of_targets.try_for_each(|seeds| {
                let (targets, mut tiles) =
                    (run_of(1, seeds[0].target), BTreeMap::<usize, Vec<Seed>>::new());
                for pair in seeds.chunk_by(|a, b| a.source == b.source) {
                    tiles.entry(run_of(0, pair[0].source)).or_default().extend(pair);
                }
                tiles
                    .into_iter()
                    .try_for_each(|(sources, seeds)| self.seeds.add([sources, targets], &seeds))
            })?;
        }
        Ok(dropped)
    }

    fn document(&self, number: u32) -> Result<Document> {
        Ok(self.documents.get(&number)?.swap_remove(0))
    }

    /// Those of some runs of sources and one run of targets, in order and each once.
    fn seeds(&self, sources: std::ops::Range<usize>, targets: usize) -> Result<Vec<Seed>> {
        let mut seeds = Vec::new();
        for sources in sources {
            seeds.append(&mut self.seeds.get(&[sources, targets])?);
        }
        seeds.par_sort_unstable();
        seeds.dedup();
        Ok(seeds)
    }

    fn follow(&self, follower: &impl Follower) -> Result<Findings> {
        let (catalogue, runs) = (self.catalogue, self.firsts[0].len());
        let (stage, mut found) =
            (Stage::new("aligning", runs * self.parts()), BTreeMap::<u32, Findings>::new());
        for (run, entries) in
            catalogue.batches(catalogue.index.memory / BYTES_AS_SOURCE).enumerate()
        {
            let sources = entries.par_iter().map(|entry| self.document(entry.number));
            let sources = sources.collect::<Result<Vec<_>>>()?;
            for targets in 0..self.parts() {
                let follow = |seeds: &[Seed]| {
                    let target = self.document(seeds[0].target)?;
                    Ok((
                        seeds[0].target,
                        follower.follow(&target, Pair::all(seeds), (&sources[..], seeds))?,
                    ))
                };
                let seeds = stage.step(|| self.seeds(run..run + 1, targets))?;
                let of_targets = seeds.par_chunk_by(|a, b| a.target == b.target).map(follow);
                for (target, more) in of_targets.collect::<Result<Vec<_>>>()? {
                    let all = found.entry(target).or_default();
                    *all = std::mem::take(all).merge(more);
                }
            }
        }
        // Where the order of a target's sources matters, it is followed up again with all of them.
        let (frequencies, mut all) = (Frequencies::new(catalogue, &[]), Findings::default());
        for (targets, &first) in self.firsts[1].iter().enumerate().rev() {
            let mut again = BTreeMap::new();
            for (number, own) in found.split_off(&first) {
                let may_matter = runs > 1 && own.matches.len() >= catalogue.settings.max_repeats;
                match may_matter.then(|| self.document(number)).transpose()? {
                    Some(target) if !follower.needs_no_order(&target, &own.matches) => {
                        _ = again.insert(number, target)
                    }
                    _ => all = all.merge(own),
                }
            }
            let seeds = self.seeds(0..if again.is_empty() { 0 } else { runs }, targets)?;
            let follow = |seeds: &[Seed]| {
                Some(follower.follow(
                    again.get(&seeds[0].target)?,
                    Pair::all(seeds),
                    (&frequencies, seeds),
                ))
            };
            all = all.merge(Findings::gather(
                seeds.par_chunk_by(|a, b| a.target == b.target).filter_map(follow),
            )?);
        }
        Ok(all)
    }
}

/// The documents are in order of number.
impl<'a> Partners for (&'a [Document], &[Seed]) {
    type Text = &'a Document;

    fn text(&self, source: u32) -> &'a Document {
        &self.0[self.0.partition_point(|text| text.layout.identity.number < source)]
    }

    fn seeds(&mut self, pair: &Pair) -> Result<&[Seed]> {
        Ok(&self.1[pair.seeds.clone()])
    }
}

impl<'a> Partners for (&'a Frequencies<'a>, &[Seed]) {
    type Text = StoredText<'a>;

    fn text(&self, source: u32) -> StoredText<'a> {
        StoredText::new(self.0, source)
    }

    fn seeds(&mut self, pair: &Pair) -> Result<&[Seed]> {
        Ok(&self.1[pair.seeds.clone()])
    }
}
