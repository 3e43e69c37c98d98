//! Evidence for a passage that its alignment does not hold.

use std::ops::Range;

use super::fragment::Fragment;
use crate::stages::weigh::{BIT, Document};

/// What it is worth that a passage starts, or ends, at a pause in both texts.
const PAUSE: i64 = 4 * BIT as i64;
/// A word is rare if it is worth more than this.
const RARE: u8 = 7 * BIT as u8;
/// The words before and after a passage that count as near it.
const AROUND: usize = 15;

/// Credit for ends that fall at a pause in both texts, and for rare words that both have in or
/// near the passage, in any order.
pub(super) fn corroboration(source: &Document, target: &Document, passage: &Fragment) -> i64 {
    let ends =
        [(passage.source.start, passage.target.start), (passage.source.end, passage.target.end)];
    let pauses =
        ends.iter().filter(|&&(a, b)| source.pauses[a as usize] && target.pauses[b as usize]);
    let in_source = rare_words(source, &passage.source);
    let excess: i64 = rare_words(target, &passage.target)
        .into_iter()
        .filter_map(|(key, excess)| {
            let at = in_source.binary_search_by_key(&key, |&(key, _)| key).ok()?;
            Some(i64::from(excess.min(in_source[at].1)))
        })
        .sum();
    pauses.count() as i64 * PAUSE + excess / 2
}

/// The keys of the rare words in and around `words`, in order, with the bits by which they are rare.
fn rare_words(document: &Document, words: &Range<u32>) -> Vec<(u32, u8)> {
    let (start, end) = (words.start as usize, words.end as usize);
    let near =
        &document.words[start.saturating_sub(AROUND)..document.words.len().min(end + AROUND)];
    let mut rare: Vec<_> = near
        .iter()
        .filter(|word| word.alone > RARE)
        .map(|word| (word.key, word.alone - RARE))
        .collect();
    rare.sort_unstable();
    rare.dedup_by_key(|&mut (key, _)| key);
    rare
}
