//! How often words and phrases occur in an index and its targets together.

use std::cell::RefCell;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;
use siglum_core::progress::checkpoint;
use thread_local::ThreadLocal;

use super::catalogue::Catalogue;
use crate::Role;
use crate::index::reader::Reader;
use crate::words::counts::{Counts, EXPLAINED, pair_key, triple_key};
use crate::words::prepare::Words;

/// The memory that a remembered count takes at the most.
const BYTES_A_COUNT: usize = 56;

pub(super) struct Frequencies<'a> {
    pub(super) catalogue: &'a Catalogue<'a>,
    /// Those of every word and phrase of the targets. A phrase that a match would explain has 0.
    pub(super) known: Counts,
    memos: ThreadLocal<RefCell<Memo>>,
    most_in_memo: usize,
}

/// What a thread has looked up of other words and phrases, which only the index has.
#[derive(Default)]
struct Memo {
    counts: HashMap<u64, u64>,
    /// For two words, where in `rows` their rows in each segment start.
    pairs: HashMap<u64, usize>,
    rows: Vec<Range<u32>>,
}

/// A word's key, and those of the two words before it.
type Ending = (u32, Option<u32>, Option<u32>);

impl<'a> Frequencies<'a> {
    /// The `targets` add to the counts unless they are stored texts.
    pub(super) fn new(catalogue: &'a Catalogue<'a>, targets: &[Words]) -> Self {
        let Catalogue { index, reader, role, .. } = catalogue;
        let mut endings = Vec::<Ending>::new();
        for Words { forms, lemmas, .. } in targets {
            let mut before = (None, None);
            endings.extend(forms.keys().map(|key| {
                let (nearer, further) = before;
                before = (Some(key), nearer);
                (key, nearer, further)
            }));
            endings.extend(lemmas.keys().map(|key| (key, None, None)));
        }
        endings.par_sort_unstable();
        let weight = u64::from(*role != Role::Both);
        let of_keys =
            endings.par_chunk_by(|a, b| a.0 == b.0).map(|same| count(reader, same, weight));
        let of_keys: Vec<_> = of_keys.collect();
        let total =
            index.words() + weight * targets.iter().map(|text| text.len() as u64).sum::<u64>();
        let mut known = Counts { total, ..Counts::default() };
        known.phrases.reserve(of_keys.iter().map(|(_, phrases)| phrases.len()).sum());
        for ((key, count), phrases) in of_keys {
            known.words.insert(key, count);
            known.phrases.extend(phrases);
        }
        let most_in_memo = index.memory / 8 / BYTES_A_COUNT / rayon::current_num_threads();
        Self { catalogue, known, memos: ThreadLocal::new(), most_in_memo }
    }

    pub(super) fn word(&self, key: u32) -> u64 {
        self.known.words.get(&key).copied().unwrap_or_else(|| {
            let rows = self.catalogue.reader.segments().map(|one| one.find([key].into_iter()));
            self.remembered(key.into(), |_| rows.map(|rows| rows.len() as u64).sum())
        })
    }

    /// The count of the `last` two words, or of those after a `further` one.
    #[inline]
    pub(super) fn phrase(&self, further: Option<u32>, last: [u32; 2]) -> f32 {
        let pair = pair_key(last[0], last[1]);
        let hash = further.map_or(pair, |key| triple_key(pair_key(key, last[0]), last[1]));
        let reader = &self.catalogue.reader;
        let look_up = |Memo { pairs, rows, .. }: &mut Memo| {
            let start = *pairs.entry(pair).or_insert_with(|| {
                rows.extend(reader.segments().map(|one| one.find(last.into_iter().rev())));
                rows.len() - reader.files.len()
            });
            let found = reader.segments().zip(&rows[start..]).map(|(segment, rows)| {
                further.map_or(rows.len(), |key| segment.narrow(rows.clone(), 2, key).len()) as u64
            });
            found.sum()
        };
        let known = self.known.phrases.get(hash);
        known.unwrap_or_else(|| beyond_a_match(self.remembered(hash, look_up))) as f32
    }

    fn remembered(&self, hash: u64, look_up: impl FnOnce(&mut Memo) -> u64) -> u64 {
        let memo = &mut *self.memos.get_or_default().borrow_mut();
        if memo.counts.len() + memo.rows.len() >= self.most_in_memo {
            *memo = Memo::default();
        }
        memo.counts.get(&hash).copied().unwrap_or_else(|| {
            let count = look_up(memo);
            memo.counts.insert(hash, count);
            count
        })
    }
}

fn beyond_a_match(count: u64) -> u32 {
    if count > EXPLAINED.into() { count.try_into().unwrap_or(u32::MAX) } else { 0 }
}

/// The count of one key, and of the phrases that end with it. Each of the `endings`, which are in
/// order, adds this `weight`.
fn count(reader: &Reader<'_>, endings: &[Ending], weight: u64) -> ((u32, u64), Vec<(u64, u32)>) {
    checkpoint();
    let total = |places: &[Range<u32>], own: &[Ending]| {
        places.iter().map(|rows| rows.len() as u64).sum::<u64>() + weight * own.len() as u64
    };
    let narrowed = |places: &[Range<u32>], back, key| {
        let places = reader.segments().zip(places);
        Vec::from_iter(places.map(|(segment, rows)| segment.narrow(rows.clone(), back, key)))
    };
    let (last, mut phrases) = (endings[0].0, Vec::new());
    let of_word = Vec::from_iter(reader.segments().map(|one| one.find([last].into_iter())));
    for pair in endings.chunk_by(|a, b| a.1 == b.1) {
        let Some(nearer) = pair[0].1 else { continue };
        let of_pair = narrowed(&of_word, 1, nearer);
        let count = beyond_a_match(total(&of_pair, pair));
        phrases.push((pair_key(nearer, last), count));
        // Nothing asks for three words unless their last two are common.
        for triple in pair.chunk_by(|a, b| a.2 == b.2).take_while(|_| count > 0) {
            let Some(further) = triple[0].2 else { continue };
            let count = beyond_a_match(total(&narrowed(&of_pair, 2, further), triple));
            phrases.push((triple_key(pair_key(further, nearer), last), count));
        }
    }
    ((last, total(&of_word, endings)), phrases)
}
