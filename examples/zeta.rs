//! The words that an author prefers and avoids: `cargo run --release --example zeta FOLDER AUTHOR`.

use siglum::authorship::{ZetaSettings, zeta};
use siglum::{Corpus, ReadSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument =
        |place| std::env::args().nth(place).ok_or("name a folder of texts, then an author");
    let corpus = Corpus::open([argument(1)?], &ReadSettings::default())?;
    let found = zeta(&corpus, &argument(2)?, &ZetaSettings::default())?;
    for term in found.preferred.iter().take(10).chain(found.avoided.iter().take(10)) {
        println!("{:+.2}\t{}", term.zeta, term.term);
    }
    Ok(())
}
