//! Groups a folder of texts by author: `cargo run --release --example cluster FOLDER`.

use siglum::authorship::{ClusterSettings, cluster};
use siglum::{Corpus, ReadSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("name a folder of texts")?;
    let found =
        cluster(&Corpus::open([folder], &ReadSettings::default())?, &ClusterSettings::default())?;
    println!("{}", found.summary());
    for placed in &found.texts {
        println!("{}\t{}", placed.cluster, placed.text.id);
    }
    Ok(())
}
