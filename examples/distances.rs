//! stylo's default analysis, as a Newick tree: `cargo run --release --example distances FOLDER`.

use siglum::cluster::{Linkage, agglomerate};
use siglum::distance::{Distance, distances};
use siglum::{Corpus, ReadSettings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let corpus = Corpus::open(std::env::args().skip(1), &ReadSettings::default())?;
    let table =
        siglum::features::frequencies(&corpus, &Default::default(), &Default::default())?.table;
    let delta = distances(table.values(), Distance::Delta)?;
    let tree = agglomerate(delta.view(), Linkage::WardD)?;
    print!("{}", siglum::formats::newick(&tree, table.rows())?);
    Ok(())
}
