//! Prints a consensus tree as Newick: `cargo run --release --example consensus FOLDER`.

use siglum::authorship::{ConsensusSettings, consensus};
use siglum::formats::newick;
use siglum::{Corpus, ReadSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("name a folder of texts")?;
    let corpus = Corpus::open([folder], &ReadSettings::default())?;
    let found = consensus(&corpus, &ConsensusSettings::default())?;
    let ids: Vec<_> = found.texts.iter().map(|text| &text.id).collect();
    println!("{}", newick(&found.tree, &ids)?);
    Ok(())
}
