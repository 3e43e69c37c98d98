//! The witnesses' words as numbers, which depend on neither their names nor their order.

use itertools::Itertools;
use siglum_text::{Interner, WordRules};

use crate::witness::Witness;

/// What scribes of Latin and Greek exchange without meaning another word. Other languages' habits
/// are learnt from the witnesses.
#[rustfmt::skip]
const HABITS: [(&str, &str); 22] = [
    ("ae", "e"), ("oe", "e"), ("y", "i"), ("ph", "f"), ("th", "t"), ("ch", "c"), ("k", "c"),
    ("mpn", "mn"), ("tia", "cia"), ("tie", "cie"), ("tii", "cii"), ("tio", "cio"), ("tiu", "ciu"),
    ("w", "u"), ("αι", "ε"), ("ει", "ι"), ("οι", "ι"), ("ου", "ȣ"), ("η", "ι"), ("υ", "ι"), ("ω", "ο"),
    ("ȣ", "ου"),
];
const STEM: usize = 3;
const LONGEST: usize = u64::BITS as usize;

pub(crate) struct Forms {
    /// In the order of their letters.
    pub(crate) written: Vec<String>,
    /// For each form, a number that its other spellings share.
    pub(crate) keys: Vec<u32>,
    /// For each form, a byte for each of its key's first letters.
    letters: Vec<Vec<u8>>,
    /// For each witness, the form of each word.
    pub(crate) rows: Vec<Vec<u32>>,
}

impl Forms {
    pub(crate) fn of(witnesses: &[Witness], rules: &WordRules) -> Self {
        let (mut spelt, mut folded, mut form) =
            (Interner::default(), Interner::default(), String::new());
        let mut of_spelling = Vec::new();
        let mut number = |witness: &Witness, word: usize| {
            let spelling =
                witness.given.is_empty().then(|| spelt.intern(witness.word(word)) as usize);
            if let Some(&known) = spelling.and_then(|spelling| of_spelling.get(spelling)) {
                return known;
            }
            witness.fold(word, rules, &mut form);
            let number = folded.intern(&form);
            of_spelling.extend(spelling.map(|_| number));
            number
        };
        let row = |witness: &Witness| {
            (0..witness.words.len()).map(|word| number(witness, word)).collect()
        };
        let mut rows: Vec<Vec<u32>> = witnesses.iter().map(row).collect();

        let order =
            Vec::from_iter((0..folded.len() as u32).sorted_by_key(|&form| folded.get(form)));
        let mut ranks = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&form, rank)| ranks[form as usize] = rank);
        rows.iter_mut().flatten().for_each(|form| *form = ranks[*form as usize]);
        let written = Vec::from_iter(order.iter().map(|&form| folded.get(form).to_owned()));
        let (skeletons, mut keys) =
            (Vec::from_iter(written.iter().map(|it| skeleton(it))), Interner::default());
        let bytes = |key: &String| key.chars().take(LONGEST).map(|letter| letter as u8).collect();
        let letters = skeletons.iter().map(bytes).collect();
        Self {
            keys: skeletons.iter().map(|key| keys.intern(key)).collect(),
            letters,
            written,
            rows,
        }
    }

    /// A form, made ready to be compared with many.
    pub(crate) fn pattern(&self, form: u32) -> Pattern<'_> {
        let mut places = [0; 256];
        for (at, &letter) in self.letters[form as usize].iter().enumerate() {
            places[usize::from(letter)] |= 1 << at;
        }
        Pattern { forms: self, form: form as usize, places }
    }
}

fn skeleton(form: &str) -> String {
    if form.contains(char::is_numeric) {
        return form.to_owned();
    }
    let respell = |key: String, (old, new): &(&str, &str)| {
        if key.contains(old) { key.replace(old, new) } else { key }
    };
    HABITS.iter().fold(form.to_owned(), respell).chars().dedup().collect()
}

pub(crate) struct Pattern<'a> {
    forms: &'a Forms,
    form: usize,
    /// For each byte, a bit at each of its places.
    places: [u64; 256],
}

impl Pattern<'_> {
    /// From 0 to 1, how far the two begin alike. Endings change more often than stems.
    pub(crate) fn opening(&self, other: u32) -> f32 {
        let [own, other] = [self.form, other as usize].map(|form| &self.forms.letters[form]);
        let same = own.iter().zip(other).take(STEM).take_while(|(a, b)| a == b).count();
        same as f32 / own.len().min(other.len()).clamp(2, STEM) as f32
    }

    /// 1 for a spelling of the same word, and otherwise the share of letters that both have in order.
    pub(crate) fn likeness(&self, other: u32) -> f32 {
        let (own, letters) =
            (self.forms.letters[self.form].len(), &self.forms.letters[other as usize]);
        if self.forms.keys[self.form] == self.forms.keys[other as usize] {
            return 1.0;
        } else if own == 1 && letters.len() == 1 {
            return 0.0;
        }
        // Hyyrö's longest common subsequence, with a bit for each letter.
        let unmatched = letters.iter().fold(u64::MAX, |bits, &letter| {
            let matched = bits & self.places[usize::from(letter)];
            bits.wrapping_add(matched) | (bits - matched)
        });
        (2.0 * unmatched.count_zeros() as f32 / (own + letters.len()).max(1) as f32).min(0.99)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use siglum_text::Text;

    use super::*;

    fn plain_common(a: &[u8], b: &[u8]) -> usize {
        let mut row = vec![0; b.len() + 1];
        for letter in a {
            let above = row.clone();
            for at in 1..=b.len() {
                row[at] = (above[at - 1] + usize::from(*letter == b[at - 1]))
                    .max(above[at])
                    .max(row[at - 1]);
            }
        }
        row[b.len()]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn likeness_equals_its_plain_twin(text in "x[abcd]{1,90} z[abcd]{1,90}") {
            let forms = Forms::of(&[Witness::of(&Text::new("", text))], &WordRules::default());
            let [a, b] = [0, 1].map(|form| &forms.letters[form]);
            let plain = 2.0 * plain_common(a, b) as f32 / (a.len() + b.len()) as f32;
            prop_assert_eq!(forms.pattern(0).likeness(1), plain.min(0.99));
        }
    }
}
