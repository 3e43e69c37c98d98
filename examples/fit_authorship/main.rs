//! Fits the figures that turn a likeness into a likelihood ratio, and prints them as `tuning.json`:
//!
//! ```sh
//! cargo run --release --example fit_authorship TESSERAE FOLDER... [--unseen FOLDER...]
//! ```
//!
//! TESSERAE is the folder of Tesserae's Latin texts, whose genres `latin_genres.tsv` gives. That table is
//! model-labelled. Each FOLDER has three long texts or more for each author, named `Author_Title`. Those
//! after `--unseen` play no part in the fit. The cost of the ratios on each set goes to standard error.

mod cost;
mod trials;

use std::path::Path;

use siglum::authorship::fitting::Tuning;

use self::cost::{Set, descend};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (latin, folders) = arguments.split_first().ok_or("name Tesserae's folder, and others")?;
    let mut sides = folders.split(|folder| folder == "--unseen");
    let mut read = || -> Result<Vec<Set>> {
        let folders = sides.next().unwrap_or_default().iter();
        folders.map(|folder| Set::new(folder, trials::of_works(Path::new(folder))?)).collect()
    };
    let (mut seen, unseen) = (read()?, read()?);
    // Together the trials across genres weigh as much as all the others.
    let by_genre = trials::of_genres(Path::new(latin))?;
    let weight = seen.len().max(1) as f64 / by_genre.len() as f64;
    for (kind, trials) in by_genre {
        let mut set = Set::new(&format!("Latin, {kind}"), trials)?;
        set.weight = weight;
        seen.push(set);
    }

    let tuning = descend(Tuning::default(), &seen);
    eprintln!("texts\tfitted on\tCllr\tCllr with no other author");
    for (sets, is_seen) in [(&seen, "yes"), (&unseen, "no")] {
        for set in sets {
            eprintln!(
                "{}\t{is_seen}\t{:.2}\t{:.2}",
                set.name,
                set.cllr(&tuning),
                set.cllr_alone(&tuning)
            );
        }
    }
    println!("{}", serde_json::to_string_pretty(&tuning)?);
    Ok(())
}
