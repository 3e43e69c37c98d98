//! A document to the phrases under which it is indexed.

use serde::{Deserialize, Serialize};

use super::hash::mix;
use super::weigh::{BIT, Document};
use crate::{Role, SearchSettings};

/// The most words in a phrase, however common they are.
const LONGEST_PHRASE: usize = 8;
/// The words after a phrase that can tell its occurrences apart.
pub(super) const CONTEXT: usize = 6;

/// One occurrence of a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posting {
    pub(super) hash: u64,
    /// A byte of each following word's key.
    pub(super) following: [u8; CONTEXT],
    /// A byte of the preceding word's key.
    pub(super) preceding: u8,
    pub(super) role: Role,
    pub(super) series: u64,
    pub(super) text: u32,
    pub(super) position: u32,
}

impl Posting {
    /// The phrase's fingerprint. Postings with equal hashes must reach the same [`join`](super::join).
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

/// For each word of `document`, the shortest phrase that starts there and is rare enough to be
/// looked up among `indexed_words` words. That number must be the same for all documents that are
/// joined: the sum of their [`Document::words`].
///
/// Phrases grow with the index, so that the chance meetings of each stay about constant.
pub fn fingerprint(
    document: &Document,
    indexed_words: u64,
    settings: &SearchSettings,
) -> Vec<Posting> {
    let needed = BIT * (indexed_words.max(1).ilog2() as i32 + 2);
    let words = &document.words;
    // The ends of a text are marked by 0, which no word has.
    let mark = |at: usize| words.get(at).map_or(0, |word| (word.key % 255) as u8 + 1);
    let mut postings = Vec::with_capacity(words.len());
    for start in 0..words.len() {
        let (mut hash, mut rarity) = (settings.seed, 0);
        for (end, word) in (start + 1..).zip(&words[start..]) {
            hash = mix(hash, word.key.into());
            rarity += i32::from(word.rarity);
            if rarity >= needed || end - start == LONGEST_PHRASE {
                postings.push(Posting {
                    hash,
                    following: std::array::from_fn(|ahead| mark(end + ahead)),
                    preceding: mark(start.wrapping_sub(1)),
                    role: document.role,
                    series: document.series,
                    text: document.number,
                    position: start as u32,
                });
                break;
            }
        }
    }
    postings
}
