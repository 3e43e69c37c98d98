//! One pair of texts and its seeds to passages.

use std::cmp::Reverse;

use super::cover::Cover;
use super::extend::Extender;
use super::fragment::Fragment;
use super::grow::{self, SEEDS_A_THREAD};
use super::scoring::Texts;
use super::tuning::{MOSTLY, OVERSHADOWING, STRONG, VERBATIM};
use super::{abridge, corroborate, edges, link};
use crate::words::document::Weighed;
use crate::words::join::Seed;
use crate::words::layout::Laid;
use crate::words::weigh::BIT;
use crate::{Dropped, Role};

/// The passages that grow from `seeds`, which must be in order. The least score only chooses among
/// them, so a match is the same at any threshold that it passes.
pub(super) fn passages(
    texts: Texts<'_, &impl Weighed>,
    seeds: &[Seed],
    extender: &mut Extender,
    dropped: &mut Dropped,
) -> Vec<Fragment> {
    let settings = texts.settings;
    let [least, near] = [settings.min_score, settings.least_near_miss()]
        .map(|bits| (bits * f64::from(BIT)).ceil().min(i32::MAX.into()) as i64);
    let shares = rayon::current_num_threads().min(seeds.len() / SEEDS_A_THREAD);
    let (fragments, capped) = grow::fragments(texts, seeds, shares, extender);
    dropped.seeds += capped;
    let words = |setting: usize| setting.min(1 << 30) as u32;
    let mut passages = link::link(fragments, words(settings.max_gap), texts.is_one_text);
    if settings.max_omission > 0 && texts.source.layout().identity().role == Role::Source {
        passages = abridge::join_abridgements(passages, words(settings.max_omission));
    }
    passages.retain_mut(|passage| {
        let is_copy = passage.similarity() >= VERBATIM
            && (passage.source.len(), passage.target.len()) == (texts.lengths[0], texts.lengths[1]);
        // The setting can at most double a score.
        if 2 * passage.score >= least || is_copy {
            passage.score += corroborate::corroboration(texts, passage).min(passage.score);
        }
        let is_match = passage.score >= least || is_copy;
        dropped.near_misses += u64::from(!is_match && passage.score >= near);
        is_match
    });
    if !settings.keep_overshadowed {
        dropped.overshadowed += drop_overshadowed(&mut passages);
    }
    if settings.round_to_sentences {
        for passage in &mut passages {
            let similarity = passage.similarity();
            let earlier = edges::round(&passage.source, texts.source.layout(), similarity);
            let later = edges::round(&passage.target, &texts.target.layout, similarity);
            if !texts.is_one_text || earlier.end <= later.start {
                (passage.source, passage.target) = (earlier, later);
            }
        }
    }
    passages
}

/// Removes each weak, loose passage that lies mostly within stronger ones, and counts them.
fn drop_overshadowed(passages: &mut Vec<Fragment>) -> u64 {
    passages.sort_by_key(|passage| Reverse(passage.score));
    let (mut source, mut target) = (Cover::default(), Cover::default());
    let (mut kept, mut stronger) = (Vec::<Fragment>::new(), 0);
    for passage in passages.iter() {
        while let Some(rival) = kept.get(stronger)
            && rival.score as f64 >= OVERSHADOWING * passage.score as f64
        {
            source.insert(&rival.source);
            target.insert(&rival.target);
            stronger += 1;
        }
        let covered = source.share(&passage.source).max(target.share(&passage.target));
        if covered < MOSTLY || passage.score >= STRONG || passage.similarity() >= VERBATIM {
            kept.push(passage.clone());
        }
    }
    (std::mem::replace(passages, kept).len() - passages.len()) as u64
}
