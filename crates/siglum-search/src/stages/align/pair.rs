//! One pair of texts and its seeds to passages.

use std::cmp::Reverse;

use super::cover::Cover;
use super::extend::Extender;
use super::fragment::Fragment;
use super::scoring::Texts;
use super::{abridge, corroborate, edges, link, screen};
use crate::stages::join::Seed;
use crate::stages::weigh::{BIT, Document};
use crate::{Dropped, Role, SearchSettings};

/// The most table cells for each seed and each word of a pair of texts.
const WORK_PER_SEED: u64 = 1000;
const WORK_PER_WORD: u64 = 200;
/// The most fragments over one word of the target, for each repeat that the settings allow.
const LAYERS_PER_REPEAT: usize = 4;
const LEAST_FRAGMENT: i64 = 10 * BIT as i64;
/// A passage so similar is verbatim.
const VERBATIM: f64 = 0.95;

/// The passages that grow from `seeds`, which must be in order.
pub(super) fn passages(
    source: &Document,
    target: &Document,
    seeds: &[Seed],
    settings: &SearchSettings,
    extender: &mut Extender,
    dropped: &mut Dropped,
) -> Vec<Fragment> {
    let least = (settings.min_score * f64::from(BIT)).ceil().min(i32::MAX.into()) as i64;
    let texts = Texts { source: &source.words, target: &target.words };
    let fragments = extend_seeds(texts, seeds, least, settings.max_repeats, extender, dropped);
    let words = |setting: usize| setting.min(1 << 30) as u32;
    let mut passages = link::link(fragments, words(settings.max_gap));
    if settings.max_omission > 0 && source.role == Role::Source {
        passages = abridge::join_abridgements(passages, words(settings.max_omission));
    }
    passages.retain_mut(|passage| {
        let is_copy = passage.similarity() >= VERBATIM
            && (passage.source.len(), passage.target.len())
                == (texts.source.len(), texts.target.len());
        if passage.score < least / 2 && !is_copy {
            return false;
        }
        passage.score += corroborate::corroboration(source, target, passage);
        let is_match = passage.score >= least || is_copy;
        dropped.near_misses += u64::from(!is_match);
        is_match
    });
    if !settings.keep_overshadowed {
        dropped.overshadowed += drop_overshadowed(&mut passages, least);
    }
    if settings.round_to_sentences {
        for passage in &mut passages {
            let similarity = passage.similarity();
            passage.source = edges::round(&passage.source, &source.breaks, similarity);
            passage.target = edges::round(&passage.target, &target.breaks, similarity);
        }
    }
    passages
}

/// Extends each promising seed that no earlier seed's fragment holds.
fn extend_seeds(
    texts: Texts<'_>,
    seeds: &[Seed],
    least: i64,
    max_repeats: usize,
    extender: &mut Extender,
    dropped: &mut Dropped,
) -> Vec<Fragment> {
    let words = (texts.source.len() + texts.target.len()) as u64;
    let budget = WORK_PER_SEED * seeds.len() as u64 + WORK_PER_WORD * words;
    // Two short texts have little to spend, and may be copies whatever their score.
    let screen = (least * 2 / 5).min(words as i64 * i64::from(BIT) / 2) as i32;
    extender.work = 0;
    let (mut found, mut open) = (Vec::new(), Vec::<Fragment>::new());
    for (at, seed) in seeds.iter().enumerate() {
        open.retain(|fragment| fragment.target.end > seed.target_word);
        let holds = |fragment: &Fragment| {
            fragment.source.contains(&seed.source_word)
                && fragment.target.contains(&seed.target_word)
        };
        if open.iter().any(holds) || !screen::is_promising(texts, seeds, at, screen) {
            continue;
        }
        if extender.work > budget || open.len() / LAYERS_PER_REPEAT >= max_repeats {
            dropped.seeds += 1;
            continue;
        }
        let fragment = extender.extend(texts, seed.source_word as usize, seed.target_word as usize);
        if fragment.score >= LEAST_FRAGMENT {
            open.push(fragment.clone());
            found.push(fragment);
        }
    }
    found
}

/// Removes each weak, loose passage that lies mostly within stronger ones, and counts them.
fn drop_overshadowed(passages: &mut Vec<Fragment>, least: i64) -> u64 {
    passages.sort_by_key(|passage| Reverse(passage.score));
    let (mut source, mut target) = (Cover::default(), Cover::default());
    let (mut kept, mut stronger) = (Vec::<Fragment>::new(), 0);
    for passage in passages.iter() {
        while let Some(rival) = kept.get(stronger)
            && 10 * rival.score >= 13 * passage.score
        {
            source.insert(&rival.source);
            target.insert(&rival.target);
            stronger += 1;
        }
        let covered = source.share(&passage.source).max(target.share(&passage.target));
        if covered < 0.5 || passage.score >= 2 * least || passage.similarity() >= VERBATIM {
            kept.push(passage.clone());
        }
    }
    (std::mem::replace(passages, kept).len() - passages.len()) as u64
}
