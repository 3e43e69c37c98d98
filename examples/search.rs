//! Prints the passages that a corpus shares: `cargo run --release --example search FOLDER`.

use siglum::search::{SearchSettings, search};
use siglum::{Corpus, ReadSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let texts = Corpus::open(std::env::args().skip(1), &ReadSettings::default())?.load()?;
    let found = search(&texts, &SearchSettings::default())?;
    println!("{}", found.summary());
    for best in found.matches.iter().take(5) {
        let passage = &texts[best.target.text].content()[best.target.range()];
        println!(
            "\n{} and {}, {:.0} bits:\n{passage:.300}",
            best.source.id, best.target.id, best.score
        );
    }
    found.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(())
}
