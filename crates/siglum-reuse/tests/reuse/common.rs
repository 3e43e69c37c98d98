use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use siglum_reuse::{AlignSettings, Alignment, Method, Model, align};
use siglum_text::Text;

/// One verse for each seed, of made-up words whose frequencies follow Zipf's law.
pub(crate) fn verses(seeds: Range<u64>) -> Vec<String> {
    let word = |random: &mut ChaCha8Rng| {
        let mut spelling = ChaCha8Rng::seed_from_u64(5000_f64.powf(random.random()) as u64);
        let length = spelling.random_range(2..8);
        (0..length).map(|_| char::from(spelling.random_range(b'a'..=b'u'))).collect::<String>()
    };
    let verse = |seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        (0..16).map(|_| word(&mut random)).collect::<Vec<_>>().join(" ")
    };
    seeds.map(verse).collect()
}

/// The verses with all but `kept` of each one's 16 words replaced.
pub(crate) fn reworded(seeds: Range<u64>, kept: usize) -> Vec<String> {
    let others = verses(seeds.start + 1_000_000..seeds.end + 1_000_000);
    let reword = |(verse, other): (String, String)| {
        verse.split(' ').take(kept).chain(other.split(' ').skip(kept)).collect::<Vec<_>>().join(" ")
    };
    verses(seeds).into_iter().zip(others).map(reword).collect()
}

/// A text whose units are numbered from 0.
pub(crate) fn text(id: &str, parts: &[Vec<String>]) -> Text {
    Text::from_units(id, (0..).map(|number: u32| number.to_string()).zip(parts.concat())).unwrap()
}

pub(crate) fn settings(method: Method) -> AlignSettings {
    let mut settings = AlignSettings::default();
    settings.model = Model::built_in(method);
    settings
}

pub(crate) fn aligned(source: &Text, target: &Text) -> Alignment {
    align(std::slice::from_ref(source), target, &AlignSettings::default()).unwrap()
}

/// The positions of each link's target and source.
pub(crate) fn pairs(alignment: &Alignment) -> Vec<(usize, usize)> {
    alignment.links.iter().map(|link| (link.target_unit, link.source_unit)).collect()
}

pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Sentences of many lengths, one for each seed.
pub(crate) fn sentences(seeds: Range<u64>) -> Vec<String> {
    let sentence = |seed: u64| {
        let length = ChaCha8Rng::seed_from_u64(seed).random_range(5..30);
        verses(2 * seed..2 * seed + 2)
            .join(" ")
            .split(' ')
            .take(length)
            .collect::<Vec<_>>()
            .join(" ")
    };
    seeds.map(sentence).collect()
}

/// Word for word in Armenian letters, which are given so that no word sounds as it did.
pub(crate) fn translated(sentences: &[String]) -> Vec<String> {
    let letter = |letter: char| {
        if letter == ' ' {
            letter
        } else {
            char::from_u32(0x561 + (letter as u32 * 7) % 37).unwrap()
        }
    };
    sentences.iter().map(|sentence| sentence.chars().map(letter).collect()).collect()
}
