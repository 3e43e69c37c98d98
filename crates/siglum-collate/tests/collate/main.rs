//! Collation, its files and its stemma, through the public API.

mod formats;
mod stemma;
mod table;

use rand::Rng;
use siglum_collate::{Collation, collate};
use siglum_core::random::stream;
use siglum_text::Text;

fn texts(witnesses: &[(&str, &str)]) -> Vec<Text> {
    witnesses.iter().map(|&(siglum, text)| Text::new(siglum, text)).collect()
}

fn collated(witnesses: &[(&str, &str)]) -> Collation {
    collate(&texts(witnesses), &Default::default()).unwrap()
}

/// Each place's cells between bars.
fn rows(table: &Collation) -> Vec<String> {
    (0..table.len()).map(|column| table.row(column).join("|")).collect()
}

/// Made-up words, few of which recur.
fn prose(words: usize, seed: u64) -> Vec<String> {
    let mut random = stream(seed, 0);
    let mut letter = |letters: &[u8]| char::from(letters[random.random_range(0..letters.len())]);
    (0..words)
        .map(|_| (0..3).flat_map(|_| [letter(b"bdfglmnprs"), letter(b"aeiu")]).collect())
        .collect()
}

/// With so many `slips`, each of which puts another word or none.
fn copied(exemplar: &[String], slips: usize, seed: u64) -> Vec<String> {
    let (mut copy, mut random) = (exemplar.to_vec(), stream(seed, 1));
    for (nth, word) in prose(slips, seed + 1000).into_iter().enumerate() {
        copy[random.random_range(0..exemplar.len())] =
            if nth % 4 == 0 { String::new() } else { word };
    }
    copy
}
