//! Aaronson's Table 2: 31 Federalist papers, clustered by author under 13 sets of features.
//!
//! `cargo run --release --example federalist`

mod aaronson_table;

use std::process::ExitCode;

use aaronson_table::{Fallible, exit_code, measure_all, print};
use siglum::datasets::{AARONSON_TABLE_2, DatasetSettings, aaronson_federalist};

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Fallible<()> {
    eprintln!("Opening the Federalist, which is fetched the first time");
    let papers = measure_all(aaronson_federalist(&DatasetSettings::default())?)?;
    let title = "Aaronson (2001), Table 2: 10 Federalist papers by Hamilton and 21 by Madison";
    print(title, &papers, 2, &AARONSON_TABLE_2)?;
    println!("The paper's last accuracy is an erratum: its 12 errors give 0.226.");
    Ok(())
}
