//! A target, its sources and their seeds to matches.

mod abridge;
mod corroborate;
mod cover;
mod edges;
mod extend;
mod fragment;
mod grow;
mod link;
mod pair;
mod scoring;
mod screen;

use std::cmp::Reverse;

use foldhash::HashMap;

use self::extend::Extender;
use super::join::Seed;
use super::weigh::{BIT, Document};
use crate::{Dropped, Match, SearchSettings};

/// Shorter matches cost little, and do not count towards the cap on a passage's sources.
const LONG_MATCH: usize = 24;

/// Aligns `target` with each of `sources`, pair by pair. Sources and seeds may be in any order,
/// and seeds of other texts are ignored.
///
/// A target's sources come together so that, once a passage has matches in
/// [`max_repeats`](SearchSettings::max_repeats) of them, stray seeds need not be followed.
pub fn align(
    sources: &[&Document],
    target: &Document,
    seeds: &[Seed],
    settings: &SearchSettings,
) -> (Vec<Match>, Dropped) {
    let sources: HashMap<u32, &Document> =
        sources.iter().map(|&text| (text.number, text)).collect();
    let mut seeds: Vec<Seed> =
        seeds.iter().copied().filter(|seed| seed.target() == target.number).collect();
    seeds.sort_unstable();
    seeds.dedup();
    let mut pairs: Vec<&[Seed]> = seeds.chunk_by(|a, b| a.source() == b.source()).collect();
    pairs.sort_by_key(|seeds| Reverse(seeds.len()));

    let (mut matches, mut dropped, mut extender) =
        (Vec::new(), Dropped::default(), Extender::default());
    // For each word: how many sources hold it in a long match, and the last of them.
    let mut witnesses = vec![(0, None); target.words.len()];
    let mut open = Vec::new();
    for seeds in pairs {
        let Some(source) = sources.get(&seeds[0].source()) else { continue };
        let cap = if is_dense(seeds) { usize::MAX } else { settings.max_repeats };
        open.clear();
        open.extend(seeds.iter().filter(|seed| {
            let witnessed = witnesses.get(seed.target_word as usize);
            u64::from(seed.source_word) < source.words()
                && witnessed.is_some_and(|&(count, _)| count < cap)
        }));
        dropped.seeds += (seeds.len() - open.len()) as u64;
        for passage in pair::passages(source, target, &open, settings, &mut extender, &mut dropped)
        {
            if passage.target.len() >= LONG_MATCH {
                for (count, last) in
                    &mut witnesses[passage.target.start as usize..passage.target.end as usize]
                {
                    *count += usize::from(last.replace(source.number) != Some(source.number));
                }
            }
            matches.push(Match {
                score: passage.score as f64 / f64::from(BIT),
                similarity: passage.similarity(),
                cluster: 0,
                source: source.span(&passage.source),
                target: target.span(&passage.target),
            });
        }
    }
    (matches, dropped)
}

/// Whether the seeds of a pair lie so close that their number, which the join has capped, bounds
/// the work of aligning it.
fn is_dense(seeds: &[Seed]) -> bool {
    let extent = seeds[seeds.len() - 1].target_word - seeds[0].target_word;
    16 * seeds.len() >= 32 + extent as usize
}
