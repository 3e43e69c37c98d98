//! Shows what Siglum reads from a folder: `cargo run --release --example inspect FOLDER`.

use siglum::{Corpus, ReadSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corpus = Corpus::open(std::env::args().skip(1), &ReadSettings::default())?;
    let found = siglum::text::inspect(&corpus)?;
    println!("{}", found.summary());
    found.warnings.iter().for_each(|warning| println!("warning: {warning}"));
    Ok(())
}
