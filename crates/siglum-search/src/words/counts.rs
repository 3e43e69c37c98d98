//! The counts that words are weighed by, taken on one machine in little memory.

use foldhash::HashMap;
use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use super::hash::mix;
use super::passes::{Turns, passes};
use super::phrase_counts::PhraseCounts;
use super::prepare::Words;

/// The two occurrences that a match would explain are no evidence that something is common.
pub const EXPLAINED: u32 = 2;

/// The counts of the words, and of the phrases of two and three words, in some texts.
#[derive(Default)]
pub struct Counts {
    pub total: u64,
    pub words: HashMap<u32, u64>,
    /// The phrases that occur more often than a match would explain.
    pub phrases: PhraseCounts,
}

/// The key of a phrase of two words.
#[inline]
pub(crate) fn pair_key(first: u32, second: u32) -> u64 {
    mix(u64::from(first) << 32, second.into())
}

/// The key of a phrase of three words, from that of the first two.
#[inline]
pub(crate) fn triple_key(pair: u64, third: u32) -> u64 {
    mix(pair, third.into())
}

/// For each word, the keys of the two words and of the three words that end with it.
pub fn phrases(keys: impl Iterator<Item = u32>) -> impl Iterator<Item = [Option<u64>; 2]> {
    keys.scan((None, None), |(word, pair), key| {
        let phrases =
            [word.map(|word| pair_key(word, key)), pair.map(|pair| triple_key(pair, key))];
        (*word, *pair) = (Some(key), phrases[0]);
        Some(phrases)
    })
}

impl Counts {
    pub(crate) fn of(texts: &[&Words]) -> Self {
        Self::in_passes(texts, passes(texts.iter().map(|text| text.len()).sum()))
    }

    fn in_passes(texts: &[&Words], passes: usize) -> Self {
        let count_words = || {
            let mut words = HashMap::default();
            let tallies = texts.iter().flat_map(|text| [&text.forms, &text.lemmas]);
            for tally in tallies.flat_map(|tokens| &tokens.distinct) {
                *words.entry(tally.key).or_default() += u64::from(tally.count);
            }
            words
        };
        let count_phrases = || -> Vec<_> {
            let turns = texts.par_iter().map(|text| Turns::new(text.forms.keys(), passes));
            let turns: Vec<_> = turns.collect();
            let common = |pass| common(texts, &turns, pass);
            (0..passes).into_par_iter().with_max_len(1).map(common).collect()
        };
        let (words, parts) = rayon::join(count_words, count_phrases);
        let mut phrases = PhraseCounts::default();
        phrases.reserve(parts.iter().map(Vec::len).sum());
        parts.into_iter().for_each(|part| phrases.extend(part));
        Self { total: texts.iter().map(|text| text.len() as u64).sum(), words, phrases }
    }
}

/// The common phrases whose second word belongs to this pass.
fn common(texts: &[&Words], turns: &[Turns], pass: usize) -> Vec<(u64, u32)> {
    let words = turns.iter().map(|turns| turns.count(pass)).sum();
    let (mut pairs, mut triples) = (Vec::with_capacity(words), Vec::with_capacity(words));
    let mut places = Vec::new();
    for (text, turns) in texts.iter().zip(turns) {
        checkpoint();
        let (distinct, sequence) = (&text.forms.distinct, &text.forms.sequence);
        let key = |at: usize| distinct[sequence[at] as usize].key;
        turns.select(pass, &mut places);
        for at in places.iter().map(|&at| at as usize).filter(|&at| at > 0) {
            let pair = pair_key(key(at - 1), key(at));
            pairs.push(pair);
            if at + 1 < sequence.len() {
                triples.push(triple_key(pair, key(at + 1)));
            }
        }
    }
    let mut common = Vec::new();
    for mut keys in [pairs, triples] {
        keys.sort_unstable();
        let runs = keys.chunk_by(|a, b| a == b).filter(|run| run.len() > EXPLAINED as usize);
        common.extend(runs.map(|run| (run[0], run.len().try_into().unwrap_or(u32::MAX))));
    }
    common
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use siglum_text::Text;

    use super::*;
    use crate::Role;
    use crate::words::prepare::prepare;
    use crate::words::testing::{config, prose};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn counts_in_passes_are_those_of_a_table(texts in prop::collection::vec(prose(), 1..6)) {
            let prepare = |text| prepare(&Text::new("", text), 0, Role::Both, &Default::default());
            let texts: Vec<_> = texts.iter().map(|text| prepare(text).unwrap()).collect();
            let (mut words, mut plain) = (HashMap::default(), HashMap::<u64, u32>::default());
            for text in &texts {
                text.forms.keys().for_each(|key| *words.entry(key).or_default() += 1);
                phrases(text.forms.keys()).flatten().flatten().for_each(|key| *plain.entry(key).or_default() += 1);
            }
            let counts = Counts::in_passes(&Vec::from_iter(&texts), 3);
            let common = Vec::from_iter(plain.values().map(|&count| if count > 2 { count as f32 } else { 0.0 }));
            prop_assert_eq!((counts.words, counts.phrases.of_all(plain.into_keys().map(Some))), (words, common));
        }
    }
}
