//! Made-up authors, whose habits are known.

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use siglum_core::{Diagnostic, Kind};
use siglum_text::{Corpus, Text};

const TERMS: usize = 150;
pub(crate) const LENGTH: usize = 3000;

/// Words by Zipf's law, with each rate bent far by the `author` and a little by the `work`.
pub(crate) fn prose(author: u64, work: u64, words: usize) -> String {
    bent(author, work, words, |_| 0.0)
}

/// The same in a `genre`, which bends each rate further than any author does.
pub(crate) fn prose_in(genre: u64, author: u64, work: u64, words: usize) -> String {
    let mut rules = ChaCha8Rng::seed_from_u64(u64::MAX - genre);
    bent(author, work, words, |_| rules.random_range(-1.2..1.2))
}

fn bent(author: u64, work: u64, words: usize, mut further: impl FnMut(usize) -> f64) -> String {
    let mut habits = ChaCha8Rng::seed_from_u64(author);
    let mut random = ChaCha8Rng::seed_from_u64(1000 * (author + 1) + work);
    let rate = |rank: usize| {
        let bend: f64 = habits.random_range(-0.7..0.7) + random.random_range(-0.12..0.12);
        (bend + further(rank)).exp() / (rank + 3) as f64
    };
    let rates = WeightedIndex::new(Vec::from_iter((0..TERMS).map(rate))).unwrap();
    rates.sample_iter(random).take(words).map(word).collect()
}

/// As in real languages, only the commonest words are short.
fn word(rank: usize) -> String {
    format!("{}{rank} ", if rank < 10 { "w" } else { "word" })
}

/// The text `A{author}_{work}`.
pub(crate) fn text(author: u64, work: u64) -> Text {
    Text::new(format!("A{author}_{work}"), prose(author, work, LENGTH))
}

/// So many works by each of the authors from 0 on.
pub(crate) fn texts(works: &[u64]) -> Vec<Text> {
    let of_author = |(author, &works)| (0..works).map(move |work| text(author, work));
    (0..).zip(works).flat_map(of_author).collect()
}

pub(crate) fn corpus(texts: impl IntoIterator<Item = Text>) -> Corpus {
    Corpus::from_texts(texts).unwrap()
}

pub(crate) fn says(warnings: &[Diagnostic], words: &str) -> bool {
    warnings.iter().any(|warning| warning.to_string().contains(words))
}

pub(crate) fn warns(warnings: &[Diagnostic], kind: Kind) -> bool {
    warnings.iter().any(|warning| warning.kind() == kind)
}

/// JSON writes NaN as null, so the debug form is searched.
pub(crate) fn assert_finite(result: &impl std::fmt::Debug) {
    let shown = format!("{result:?}");
    assert!(
        !shown.contains("NaN") && !shown.contains(" inf") && !shown.contains("-inf"),
        "{shown}"
    );
}

pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
