//! Scores `search`, with its defaults, against published gold lists.
//!
//! ```text
//! cargo run --release --example search_quality pan FOLDER
//! cargo run --release --example search_quality passages|quotations SOURCE TARGET GOLD
//! ```
//!
//! FOLDER is PAN's text alignment corpus. SOURCE and TARGET are tables of units, and GOLD is a
//! table of their references, with the columns `source` and `target`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use quick_xml::events::Event;
use siglum::formats::read_pan_pairs;
use siglum::reuse::{CitedSpan, SpanPair, evaluate_spans};
use siglum::search::{Match, Preset, Span, search_between, search_pairs};
use siglum::text::Table;
use siglum::{Corpus, ReadSettings, Text};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type References<'a> = (&'a str, &'a str);

/// The pairs of units that a reader of quotations is taken to look through.
const BUDGET: usize = 1000;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [mode, folder] if mode == "pan" => pan(Path::new(folder)),
        [preset, source, target, gold] => units(preset.parse()?, source, target, gold),
        _ => Err("give `pan FOLDER`, or `passages` or `quotations` with SOURCE TARGET GOLD".into()),
    }
}

fn load(path: impl AsRef<Path>) -> Result<Vec<Text>> {
    Ok(Corpus::open([path], &ReadSettings::default())?.load()?)
}

fn units(preset: Preset, source: &str, target: &str, gold: &str) -> Result<()> {
    let found = search_between(&load(source)?, &load(target)?, &preset.into())?;
    let table = Table::read(gold, &["source", "target"], &ReadSettings::default())?;
    let gold: BTreeSet<References<'_>> =
        table.rows().map(|row| (row.get("source"), row.get("target"))).collect();
    let mut read = BTreeSet::new();
    for pair in found.matches.iter().flat_map(references) {
        if preset == Preset::Passages || read.len() < BUDGET {
            read.insert(pair);
        }
    }
    let recall = read.intersection(&gold).count() as f64 / gold.len() as f64;
    println!("{}", found.summary());
    if preset == Preset::Quotations {
        println!("recall {recall:.3} of {} pairs, in the first {}", gold.len(), read.len());
        return Ok(());
    }
    let reported: BTreeSet<&str> = read.iter().map(|pair| pair.1).collect();
    let right: BTreeSet<&str> = read.intersection(&gold).map(|pair| pair.1).collect();
    let precision = right.len() as f64 / reported.len().max(1) as f64;
    println!(
        "recall {recall:.3} of {} pairs, precision {precision:.3} of {} target units",
        gold.len(),
        reported.len()
    );
    Ok(())
}

fn references(found: &Match) -> impl Iterator<Item = References<'_>> {
    let with_targets = |source| found.target.refs.iter().map(move |target| (source, &**target));
    found.source.refs.iter().map(String::as_str).flat_map(with_targets)
}

fn pan(folder: &Path) -> Result<()> {
    let (mut texts, targets) = (load(folder.join("src"))?, load(folder.join("susp"))?);
    let pairs = read_pan_pairs(folder.join("pairs"), &texts, &targets, &ReadSettings::default())?;
    let found = search_pairs(&texts, &targets, &pairs, &Preset::Passages.into())?;
    texts.extend(targets);
    let mut by_pair: HashMap<String, Vec<SpanPair>> = HashMap::new();
    for Match { source, target, .. } in found.in_code_points(&texts)?.matches {
        let cite = |span: &Span| CitedSpan::new(&span.id, span.range());
        let name = format!("{}-{}.xml", target.id, source.id);
        by_pair.entry(name).or_default().push(SpanPair::new(cite(&source), cite(&target)));
    }
    // For each kind of obfuscation, and for all: what was found, and the gold.
    let mut kinds: BTreeMap<String, [Vec<SpanPair>; 2]> = BTreeMap::new();
    for kind in std::fs::read_dir(folder)? {
        let kind = kind?;
        let name = kind.file_name().to_string_lossy().into_owned();
        if !name.starts_with('0') {
            continue;
        }
        for file in std::fs::read_dir(kind.path())? {
            let file = file?;
            if file.path().extension().is_some_and(|extension| extension == "xml") {
                let found =
                    by_pair.remove(&*file.file_name().to_string_lossy()).unwrap_or_default();
                let gold = cases(&file.path())?;
                for name in [&name, "all"] {
                    let [all_found, all_gold] = kinds.entry(name.to_owned()).or_default();
                    all_found.extend_from_slice(&found);
                    all_gold.extend_from_slice(&gold);
                }
            }
        }
    }
    println!("{:28} cases  found  precision  recall  granularity  plagdet", "kind");
    for (name, [found, gold]) in kinds {
        let scores = evaluate_spans(&found, &gold)?;
        println!(
            "{name:28} {:5} {:6} {:10.3} {:7.3} {:12.3} {:8.3}",
            scores.gold,
            scores.found,
            scores.precision,
            scores.recall,
            scores.granularity,
            scores.plagdet
        );
    }
    Ok(())
}

/// The cases of reuse in one of PAN's gold files.
fn cases(path: &Path) -> Result<Vec<SpanPair>> {
    let xml = std::fs::read_to_string(path)?;
    let mut reader = quick_xml::Reader::from_str(&xml);
    let (mut cases, mut target) = (Vec::new(), String::new());
    loop {
        let element = match reader.read_event()? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(cases),
            _ => continue,
        };
        let get = |name: &str| -> Result<String> {
            let value =
                element.try_get_attribute(name)?.map(|found| found.value).unwrap_or_default();
            Ok(String::from_utf8_lossy(&value).into_owned())
        };
        let span = |file: &str, side: &str| -> Result<CitedSpan> {
            let start: usize = get(&format!("{side}_offset"))?.parse()?;
            let length: usize = get(&format!("{side}_length"))?.parse()?;
            Ok(CitedSpan::new(file.trim_end_matches(".txt"), start..start + length))
        };
        if element.name().as_ref() == b"document" {
            target = get("reference")?;
        } else if get("name")? == "plagiarism" {
            cases.push(SpanPair::new(
                span(&get("source_reference")?, "source")?,
                span(&target, "this")?,
            ));
        }
    }
}
