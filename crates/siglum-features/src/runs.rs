//! Runs of two to four characters, which tell most of a very short text.
//!
//! A text is spelt out again from its words and marks, so its typography and encoding play no part.
//! Saved models count by this spelling and this hash, so others would be a new feature.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use siglum_core::Result;
use siglum_core::progress::checkpoint;
use siglum_text::{Corpus, Lexicon, Text};

use crate::Sample;
use crate::marks::{MARKS, read_gap};

/// A bit above every character.
const CAPITAL: u32 = 1 << 21;

/// How often each run occurs in a sample. A run is known only by its hash.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Runs {
    /// A hash, and its count in the low byte.
    packed: Vec<u32>,
    /// The words that were counted.
    pub words: usize,
    /// The share of the words that begin with a capital, if capitals were kept.
    pub capitals: Option<f64>,
}

thread_local! {
    /// Zero between samples.
    static TALLIES: RefCell<Vec<u8>> = RefCell::new(vec![0; Runs::HASHES]);
}

impl Runs {
    /// Every hash is below this.
    pub const HASHES: usize = 1 << 20;

    /// Counts the runs in the first `words` of each of the `samples` that were taken from `corpus`.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn count(
        corpus: &Corpus,
        samples: &[Sample],
        words: usize,
        is_cased: bool,
    ) -> Result<Vec<Self>> {
        let by_text = samples.chunk_by(|a, b| a.text == b.text).map(|own| (&*own[0].text, own));
        let by_text: HashMap<&str, &[Sample]> = by_text.collect();
        let counted = corpus.map(|text| {
            let mut lexicon = Lexicon::default();
            let own = by_text.get(text.id()).copied().unwrap_or_default();
            Vec::from_iter(own.iter().map(|sample| {
                checkpoint();
                let (mut spelt, capitals) = spell(text, sample.span.clone(), words, &mut lexicon);
                spelt.iter_mut().filter(|_| !is_cased).for_each(|character| *character &= !CAPITAL);
                Self {
                    packed: tally(&spelt),
                    words: sample.words.len().min(words),
                    capitals: is_cased.then_some(capitals),
                }
            }))
        })?;
        Ok(counted.into_iter().flatten().collect())
    }

    /// Each hash with its count, which stops at 255.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (usize, u8)> {
        self.packed.iter().map(|&packed| ((packed >> 8) as usize, packed as u8))
    }
}

/// The first `most` words of a `span`, each after a space and before its marks, in lower case but for an
/// initial capital; and the share of them that have one.
fn spell(text: &Text, span: Range<usize>, most: usize, lexicon: &mut Lexicon) -> (Vec<u32>, f64) {
    let (content, mut words) = (text.content(), Vec::new());
    if content.get(span.clone()).is_some() {
        lexicon.scan_part(text, span.clone(), |id, span| words.push((id, span)));
    }
    let (mut spelt, mut marks, mut capitals) = (Vec::new(), Vec::new(), 0);
    let ends = words.iter().skip(1).map(|(_, next)| next.start).chain([span.end]);
    for ((id, word), end) in words.iter().zip(ends).take(most) {
        let (first, is_capital) =
            (spelt.len() + 1, content[word.clone()].starts_with(char::is_uppercase));
        spelt.extend([' '].into_iter().chain(lexicon.word(*id).chars()).map(u32::from));
        if let Some(initial) = spelt.get_mut(first).filter(|_| is_capital) {
            (*initial, capitals) = (*initial | CAPITAL, capitals + 1);
        }
        read_gap(content.as_bytes().get(word.end..end).unwrap_or_default(), &mut marks);
        spelt.extend(marks.drain(..).flat_map(|mark| MARKS[mark as usize].chars()).map(u32::from));
    }
    (spelt, f64::from(capitals) / words.len().clamp(1, most) as f64)
}

/// Takes one more `character` into the state of a run.
fn extend(state: u64, character: u32) -> u64 {
    (state.rotate_left(23) ^ u64::from(character)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn hash(state: u64) -> u32 {
    (state >> (64 - Runs::HASHES.ilog2())) as u32
}

fn tally(spelt: &[u32]) -> Vec<u32> {
    let (mut touched, mut found) = (vec![0; 3 * spelt.len() + 1], 0);
    TALLIES.with_borrow_mut(|tallies| {
        for (start, &first) in spelt.iter().enumerate() {
            let mut state = extend(0, first);
            for &character in spelt[start + 1..].iter().take(3) {
                state = extend(state, character);
                let count = &mut tallies[hash(state) as usize];
                // Written always and kept only if new: a branch here would often be mispredicted.
                touched[found] = hash(state);
                found += usize::from(*count == 0);
                *count = count.saturating_add(1);
            }
        }
        let pack = |&hash: &u32| hash << 8 | u32::from(std::mem::take(&mut tallies[hash as usize]));
        touched[..found].iter().map(pack).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{CountSettings, count};

    fn runs(text: &str, words: usize) -> Runs {
        let corpus = Corpus::from_texts([Text::new("a", text)]).unwrap();
        let counts = count(&corpus, &CountSettings::default()).unwrap();
        Runs::count(&corpus, counts.samples(), words, true).unwrap().remove(0)
    }

    #[test]
    fn typography_and_layout_play_no_part_but_capitals_and_marks_do() {
        let plain = runs("Don't, said the \"café\" -- no", 9);
        assert_eq!(runs("Don’t,\r\n  said the “cafe\u{301}”—no", 9), plain);
        assert_eq!(runs("Don't, said the \"café\" -- no more", 5), plain);
        assert_eq!(plain.capitals, Some(0.2));
        assert_ne!(runs("don't, said the \"café\" -- no", 9).packed, plain.packed);
        assert_ne!(runs("Don't; said the \"café\" -- no", 9).packed, plain.packed);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_run_of_two_to_four_is_counted(spelt in prop::collection::vec(97..100_u32, 0..50)) {
            let mut plain = BTreeMap::new();
            for run in (2..=4).flat_map(|length| spelt.windows(length)) {
                *plain.entry(hash(run.iter().copied().fold(0, extend)) as usize).or_insert(0) += 1;
            }
            let found = Runs { packed: tally(&spelt), ..Runs::default() };
            prop_assert_eq!(BTreeMap::from_iter(found.iter()), plain);
        }
    }
}
