//! Finds where the hand changes in a text: `cargo run --release --example rolling KNOWN FILE`.

use siglum::authorship::{RollingSettings, rolling};
use siglum::{Corpus, ReadSettings, Text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = |place| std::env::args().nth(place).ok_or("name the known texts, then one file");
    let known = Corpus::open([path(1)?], &ReadSettings::default())?;
    let text = Text::read(path(2)?, &ReadSettings::default())?;
    for section in rolling(&known, &text, &RollingSettings::default())?.sections {
        println!("words {:?}\t{}\t{}", section.words, section.nearest, section.opening);
    }
    Ok(())
}
