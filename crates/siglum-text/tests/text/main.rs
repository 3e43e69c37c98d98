//! Reading and tokenising, through the public API.

mod batches;
mod bibles;
mod collections;
mod containers;
mod damage;
mod documents;
mod editions;
mod files;
mod folders;
mod memory;
mod parts;
mod pdf;
mod references;
mod rows;
mod rules;
mod runs;
mod scans;
mod scripts;
mod sentences;
mod tables;
mod tei;
mod words;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use siglum_core::Result;
use siglum_text::{Corpus, Folding, Inspection, ReadSettings, Text};
use tempfile::TempDir;

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}

fn read_all(name: &str, contents: impl AsRef<[u8]>) -> Result<Vec<Text>> {
    let folder = folder(&[(name, contents.as_ref())]);
    Corpus::open([folder.path()], &ReadSettings::default())?.load()
}

fn open(folder: &TempDir, settings: Value) -> Corpus {
    Corpus::open([folder.path()], &serde_json::from_value(settings).unwrap()).unwrap()
}

fn read_with(name: &str, contents: impl AsRef<[u8]>, settings: Value) -> Vec<Text> {
    open(&folder(&[(name, contents.as_ref())]), settings).load().unwrap()
}

fn inspected(name: &str, contents: impl AsRef<[u8]>, settings: Value) -> Inspection {
    siglum_text::inspect(&open(&folder(&[(name, contents.as_ref())]), settings)).unwrap()
}

/// Every message but that of shortness, which all these texts get.
fn warnings(found: &Inspection) -> String {
    let messages = found.warnings.iter().map(|warning| warning.to_string());
    messages.filter(|message| !message.starts_with("very short")).collect::<Vec<_>>().join("\n")
}

fn ids(texts: &[Text]) -> Vec<&str> {
    texts.iter().map(Text::id).collect()
}

fn read(name: &str, contents: impl AsRef<[u8]>) -> Text {
    read_all(name, contents).unwrap().remove(0)
}

#[track_caller]
fn assert_refused(name: &str, contents: impl AsRef<[u8]>, mentions: &[&str]) {
    let message = read_all(name, contents).unwrap_err().to_string();
    assert!(
        message.contains(name) && mentions.iter().all(|part| message.contains(part)),
        "{message}"
    );
}

fn tokens(text: &str, folding: Folding) -> Vec<String> {
    siglum_text::words(text).map(|span| folding.folded(&text[span])).collect()
}

fn units(text: &Text) -> Vec<(&str, &str)> {
    text.units().iter().map(|unit| (&*unit.reference, &text.content()[unit.span.clone()])).collect()
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The words in lower case, between spaces.
fn wording(text: &Text) -> String {
    tokens(text.body_text(), Folding::Case).join(" ")
}

/// Each unit as `reference=text`, between bars.
fn cited_units(text: &Text) -> String {
    Vec::from_iter(units(text).iter().map(|(reference, text)| format!("{reference}={text}")))
        .join("|")
}
