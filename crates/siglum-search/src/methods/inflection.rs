//! Which words are forms of one another, learnt from the words themselves.
//!
//! Two endings alternate if many stems take both, as `-us` and `-um` or `-ed` and `-ing` do. Words
//! are the likelier akin the longer their stem and the commoner their alternation. Beginnings are
//! the endings of the words written backwards.

use foldhash::{HashMap, HashSet};
use siglum_core::progress::checkpoint;

use crate::words::hash::mix;
use crate::words::list::{Way, WordList, inflects};

/// The shortest stem, and the longest ending and beginning, in letters.
const SHORTEST_STEM: usize = 2;
const LONGEST_AFFIX: [usize; 2] = [6, 3];
/// Endings are learnt from stems of this length, since shorter ones agree by chance.
const SURE_STEM: usize = 4;
/// Two endings that were never seen to alternate count as seen once, halved this often by each letter.
const UNSEEN_LETTER: f32 = 0.7;
/// Alternations are measured against the commonest of so few letters, plus some stems, since a few
/// lines cannot reveal it.
const SHORT_AFFIX: usize = 2;
const UNSEEN_STEMS: f32 = 8.0;
/// The odds, in bits, that two words are forms of one: a start, for endings and for beginnings,
/// plus one for each letter of the stem, less one for each halving of how often they alternate.
const ODDS: [f32; 2] = [0.5, -3.0];
/// Less likely kin could add nothing to a match.
pub(super) const LEAST_KINSHIP: f32 = 0.03;
/// Alternations are learnt from so many of the commonest words, each with so many of the next in
/// the alphabet. That bounds the work in any corpus.
const MOST_TEACHERS: usize = 50_000;
const MOST_FELLOWS: usize = 100;
/// A stem of more words than this says nothing.
const MOST_WITH_STEM: usize = 5000;

pub(super) struct Inflection {
    /// By [`Way`]: the number of stems that take two endings, by the sum of their hashes.
    alternations: [HashMap<u64, u32>; 2],
    commonest: f32,
}

/// A word, ready to be parted from others.
struct Endings {
    letters: usize,
    /// The hash of each ending, from the empty one to the longest.
    hashes: [u64; LONGEST_AFFIX[0] + 1],
}

impl Endings {
    fn of(word: &str) -> Self {
        let mut hashes = [1; _];
        for (length, letter) in (1..hashes.len()).zip(word.chars().rev()) {
            hashes[length] = mix(hashes[length - 1], letter.into());
        }
        Self { letters: word.chars().count(), hashes }
    }

    /// The key of two words' endings after a common `stem`, unless one is too long or there are none.
    #[inline]
    fn alternation(&self, other: &Self, stem: usize, way: Way) -> Option<u64> {
        let [a, b] = [self.letters - stem, other.letters - stem];
        (1..=LONGEST_AFFIX[way as usize])
            .contains(&a.max(b))
            .then(|| self.hashes[a].wrapping_add(other.hashes[b]))
    }
}

fn common_stem(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()
}

/// The alternations of short endings, and of those that are `wanted`, by their hashes.
fn alternations(teachers: &[String], wanted: &HashSet<u64>, way: Way) -> [HashMap<u64, u32>; 2] {
    // With its first bytes beside it, a word is seldom fetched to be sorted.
    let first_bytes =
        |word: &str| std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0));
    let words = teachers.iter().map(|word| way.turned(word));
    let mut words =
        Vec::from_iter(words.map(|word| (u64::from_be_bytes(first_bytes(&word)), word)));
    words.sort_unstable();
    let endings = words.iter().map(|(_, word)| Endings::of(word));
    let endings =
        Vec::from_iter(endings.map(|word| (word.hashes.map(|hash| wanted.contains(&hash)), word)));
    // In the alphabet, two words share as much as the least that any neighbours between them do.
    let with_next =
        Vec::from_iter(words.windows(2).map(|pair| common_stem(&pair[0].1, &pair[1].1)));
    let [mut short, mut of_wanted] = <[HashMap<_, _>; 2]>::default();
    for (at, (are_wanted, word)) in endings.iter().enumerate() {
        if at % 1024 == 0 {
            checkpoint();
        }
        let shortest = SURE_STEM.max(word.letters.saturating_sub(LONGEST_AFFIX[way as usize]));
        let mut stem = usize::MAX;
        for ((others_wanted, other), &shared) in
            endings[at + 1..].iter().zip(&with_next[at..]).take(MOST_FELLOWS)
        {
            stem = stem.min(shared);
            if stem < shortest {
                break;
            }
            let Some(key) = word.alternation(other, stem, way) else { continue };
            let [a, b] = [word.letters - stem, other.letters - stem];
            if a.max(b) <= SHORT_AFFIX {
                *short.entry(key).or_default() += 1;
            }
            if are_wanted[a] || others_wanted[b] {
                *of_wanted.entry(key).or_default() += 1;
            }
        }
    }
    [short, of_wanted]
}

impl Inflection {
    /// It can then tell the kin of the `sought` words only.
    pub(super) fn learn<'a>(
        list: &dyn WordList,
        sought: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let teachers = list.commonest(MOST_TEACHERS);
        let wanted = Way::BOTH.map(|way| {
            sought.clone().flat_map(|word| Endings::of(&way.turned(word)).hashes).collect()
        });
        let learn = |way: Way| alternations(&teachers, &wanted[way as usize], way);
        let ([short, forwards], [turned, backwards]) =
            rayon::join(|| learn(Way::Forwards), || learn(Way::Backwards));
        let commonest = short.into_values().chain(turned.into_values()).max();
        Self {
            commonest: commonest.map_or(0.0, |count| count as f32),
            alternations: [forwards, backwards],
        }
    }

    /// The other words that may be forms of `word`, each with the chance that it is. They come in no
    /// order, and one may come twice.
    pub(super) fn kin(&self, word: &str, list: &dyn WordList) -> Vec<(String, f32)> {
        let mut kin = Vec::new();
        for way in Way::BOTH.into_iter().filter(|_| inflects(word)) {
            let word = way.turned(word);
            let endings = Endings::of(&word);
            let mut judge = |other: &str| {
                let chance = self.kinship(way, (&word, &endings), other);
                kin.extend(chance.map(|chance| (way.turned(other), chance)));
            };
            let shortest =
                endings.letters.saturating_sub(LONGEST_AFFIX[way as usize]).max(SHORTEST_STEM);
            let ends = word.char_indices().map(|(at, letter)| at + letter.len_utf8());
            ends.skip(shortest - 1)
                .any(|end| list.beginning(way, &word[..end], MOST_WITH_STEM, &mut judge));
        }
        kin
    }

    fn kinship(&self, way: Way, (word, endings): (&str, &Endings), other: &str) -> Option<f32> {
        let stem = Some(common_stem(word, other)).filter(|&stem| stem >= SHORTEST_STEM)?;
        let others = Endings::of(other);
        let seen = self.alternations[way as usize].get(&endings.alternation(&others, stem, way)?);
        // The two words are no evidence for themselves.
        let seen = seen.map_or(0, |count| count - u32::from(stem >= SURE_STEM));
        let letters = endings.letters + others.letters - 2 * stem;
        let share = (seen as f32 + (-UNSEEN_LETTER * letters as f32).exp2())
            / (self.commonest + UNSEEN_STEMS);
        let odds = ODDS[way as usize] + stem as f32 + share.log2();
        Some(1.0 / (1.0 + (-odds).exp2())).filter(|&chance| chance >= LEAST_KINSHIP)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::words::list::Sorted;
    use crate::words::testing::config;

    #[test]
    fn endings_that_alternate_elsewhere_make_closer_kin() {
        let stems = ["talo", "kirja", "koulu", "metsa", "ranta", "laiva", "katu"];
        let mut words = Vec::from_iter(
            stems.iter().flat_map(|stem| [format!("{stem}ssa"), format!("{stem}lle")]),
        );
        words.extend(["puussa", "puulle", "puuhka"].map(String::from));
        let list = Sorted::new(words.iter().map(|word| (word.as_str(), 1)));
        let kin = Inflection::learn(&list, ["puussa"].into_iter()).kin("puussa", &list);
        let chance = |word: &str| kin.iter().find(|(other, _)| other == word).unwrap().1;
        assert!(chance("puulle") > 0.8 && chance("puuhka") < 0.3, "{kin:?}");
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn the_alphabet_finds_what_all_pairs_would(words in prop::collection::btree_set("[aβγ]{1,9}", 1..40)) {
            let list = Sorted::new(words.iter().map(|word| (word.as_str(), 1)));
            let inflection = Inflection::learn(&list, words.iter().map(String::as_str));
            for way in Way::BOTH {
                let plain = words.iter().map(|word| way.turned(word)).tuple_combinations().filter_map(|(a, b)| {
                    let stem = Some(common_stem(&a, &b)).filter(|&stem| stem >= SURE_STEM)?;
                    Endings::of(&a).alternation(&Endings::of(&b), stem, way)
                });
                let learnt = inflection.alternations[way as usize].iter().map(|(&key, &count)| (key, count as usize));
                prop_assert_eq!(plain.counts(), learnt.collect());
            }
            for word in &words {
                let mut plain = Vec::new();
                for (way, other) in Way::BOTH.into_iter().cartesian_product(&words) {
                    let word = way.turned(word);
                    let chance = inflection.kinship(way, (&word, &Endings::of(&word)), &way.turned(other));
                    plain.extend(chance.map(|chance| (other.clone(), chance)));
                }
                let mut fast = Inflection::learn(&list, [word.as_str()].into_iter()).kin(word, &list);
                for kin in [&mut plain, &mut fast] {
                    kin.sort_by(|a: &(String, f32), b| a.partial_cmp(b).unwrap());
                }
                prop_assert_eq!(fast, plain);
            }
        }
    }
}
