//! Aaronson's Table 1, on 18 passages by three novelists, and his Figure 1.
//!
//! `cargo run --release --example novels -- [--download-novels] [FIGURE.svg]`

mod aaronson_table;

use std::process::ExitCode;

use aaronson_table::{Fallible, exit_code, measure_all, print};
use siglum::datasets::{
    AARONSON_TABLE_1, AARONSON_TABLE_2, DatasetSettings, aaronson_federalist, aaronson_passages,
    download_novels,
};
use siglum::report::BarChart;

fn main() -> ExitCode {
    exit_code(run())
}

fn run() -> Fallible<()> {
    let datasets = DatasetSettings::default();
    let mut figure = "aaronson-figure-1.svg".to_owned();
    for argument in std::env::args().skip(1) {
        if argument == "--download-novels" {
            eprintln!("Downloading the novels from {}", datasets.gutenberg);
            download_novels(&datasets)?;
        } else if argument.ends_with(".svg") {
            figure = argument;
        } else {
            return Err("usage: novels [--download-novels] [FIGURE.svg]".into());
        }
    }

    let passages = measure_all(aaronson_passages(&datasets)?)?;
    let title = "Aaronson (2001), Table 1: 6 passages each by Twain, Hawthorne and Melville";
    let novels = print(title, &passages, 3, &AARONSON_TABLE_1)?;

    let papers = measure_all(aaronson_federalist(&datasets)?)?;
    let federalist = print("\nTable 2, which Figure 1 also needs", &papers, 2, &AARONSON_TABLE_2)?;

    let shown: Vec<usize> =
        (0..novels.len()).filter(|&row| AARONSON_TABLE_1[row].in_figure).collect();
    let names = shown.iter().map(|&row| AARONSON_TABLE_1[row].name);
    let mut chart = BarChart::new("Accuracy of clusters", names);
    for (corpus, computed) in [("19th-century novels", novels), ("Federalist", federalist)] {
        let accuracies = shown.iter().map(|&row| computed[row].accuracy.unwrap_or(f64::NAN));
        chart = chart.series(corpus, accuracies);
    }
    siglum::store::write(&figure, chart.svg())?;
    println!("\nFigure 1, from Siglum's accuracies, is in {figure}.");
    Ok(())
}
