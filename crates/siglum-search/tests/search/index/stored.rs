//! Indexes that a release has written.

use std::path::{Path, PathBuf};

use siglum_search::{Index, IndexWriter, Preset, SearchSettings, Searcher};
use siglum_text::{Corpus, Text};

use super::{add, ask, files};
use crate::common::VOYAGE;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Opening an earlier version changes it.
fn copy_of(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files(&fixture(name)) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn texts() -> Vec<Text> {
    Corpus::open([fixture("indexed-texts")], &Default::default()).unwrap().load().unwrap()
}

#[test]
fn version_1_gives_its_matches() {
    let copy = copy_of("index-v1");
    let index = Index::open(&copy).unwrap();
    index.check().unwrap();
    let (found, quoted) = ask(&index, Preset::Quotations).unwrap();
    let direct = siglum_search::search_between(&texts(), &quoted[2..], &Preset::Quotations.into());
    let scores = |found: &siglum_search::Search| {
        Vec::from_iter(found.matches.iter().map(|one| (one.source.id.clone(), one.score)))
    };
    assert_eq!((found.matches.len(), scores(&found)), (2, scores(&direct.unwrap())));
    assert_eq!((quoted[0].record()["page"].as_u64(), quoted[1].label()), (Some(3), Some("Müller")));

    let lemmatised = Text::from_lemmatised_units(
        "note",
        [("1", "λόγοι ἦσαν πρὸς τοὺς θεούς", "λόγος εἰμί πρός ὁ θεός")],
    );
    let settings = Preset::Quotations.into();
    let (found, _) =
        Searcher::new(&settings).against_index(&index, vec![lemmatised.unwrap()]).unwrap();
    assert_eq!(found.matches[0].source.refs, ["1.2"]);
}

/// Each match's score, and its places in code points.
fn answers(settings: &SearchSettings, target: Option<&str>) -> Vec<String> {
    let copy = copy_of("index-v1");
    let (index, searcher) = (Index::open(&copy).unwrap(), Searcher::new(settings));
    let found = match target {
        Some(target) => searcher.against_index(&index, vec![Text::new("v", target)]),
        None => searcher.within_index(&index),
    };
    let (found, texts) = found.unwrap();
    let answer = |one: &siglum_search::Match| {
        let [source, target] = [&one.source, &one.target]
            .map(|span| format!("{}{:?} {:?}", span.id, span.refs, span.range()));
        format!("{} {source} {target}", one.score)
    };
    found.in_code_points(&texts).unwrap().matches.iter().map(answer).collect()
}

/// The release that wrote the index gave these.
#[test]
fn version_1_gives_the_answers_that_it_gave() {
    let voyage = VOYAGE[..2].join(" ");
    assert_eq!(
        answers(&Preset::Passages.into(), Some(&voyage)),
        ["285.625 Courier[] 10..167 v[] 0..157", "172.5 Gazette[] 0..130 v[] 0..115"]
    );
    assert_eq!(
        answers(&Preset::Quotations.into(), Some(&voyage)),
        ["285.625 Courier[] 10..167 v[] 0..157", "173.25 Gazette[] 0..130 v[] 0..115"]
    );
    assert_eq!(
        answers(&Preset::Passages.into(), None),
        ["284.625 Gazette[] 0..130 Courier[] 10..125"]
    );
    assert_eq!(
        answers(&Preset::Quotations.into(), Some("λόγος ἦν πρὸς τὸν θεόν")),
        [r#"56.375 John["1.2"] 26..49 v[] 0..22"#]
    );
    // Their scores follow the model, which is no part of an index.
    let allusions = answers(&Preset::Allusions.into(), Some(&voyage));
    assert!(allusions[1].ends_with(" Courier[] 84..125 v[] 74..115"), "{allusions:?}");
    assert!(allusions[2].ends_with(" Gazette[] 88..130 v[] 74..115"), "{allusions:?}");
}

#[test]
fn version_1_lists_its_texts() {
    let copy = copy_of("index-v1");
    let listed = Index::open(&copy).unwrap().list().unwrap();
    let courier = serde_json::json!({"date": "1851-03-02", "page": "3", "series": "courier"});
    let expected = serde_json::json!([
        {"id": "Courier", "label": null, "words": 33, "units": 0, "metadata": courier},
        {"id": "Gazette", "label": "Müller", "words": 27, "units": 0, "metadata": {"date": "1851-02-11"}},
        {"id": "John", "label": null, "words": 12, "units": 2, "metadata": {}},
    ]);
    assert_eq!(serde_json::json!(listed), expected);
}

#[test]
fn version_1_holds_its_texts_whole_and_takes_more() {
    let folder = copy_of("index-v1");
    let mut writer = IndexWriter::open(folder.path()).unwrap();
    let addition = writer.add(&[texts(), vec![Text::new("new", "words")]].concat()).unwrap();
    assert_eq!(addition.unchanged, ["John", "Courier", "Gazette"]);
    assert_eq!(writer.commit().unwrap().texts(), 4);
}

#[test]
fn version_1_is_upgraded_once_and_answers_as_a_new_index_does() {
    let (old, new) = (copy_of("index-v1"), Index::open(fixture("index-v2")).unwrap());
    let ask =
        |index: &Index| index.concordance("lemma:λόγος|h*", &Default::default()).unwrap().hits;
    assert!(Index::open(&old).unwrap().warnings()[0].to_string().contains("upgraded"));
    let upgraded = Index::open(&old).unwrap();
    assert_eq!((upgraded.warnings(), upgraded.list()), (&[][..], new.list()));
    assert!(ask(&new).len() > 2 && ask(&upgraded) == ask(&new));
}

#[test]
fn version_1_answers_from_a_copy_if_it_cannot_be_changed() {
    let old = copy_of("index-v1");
    let _busy = IndexWriter::open(&old).unwrap();
    let index = Index::open(&old).unwrap();
    assert!(index.warnings()[0].to_string().contains("temporary copy"));
    assert_eq!(index.concordance("harbour", &Default::default()).unwrap().total, 2);
    assert!(files(old.path()) == files(&fixture("index-v1")));
}

/// Version 1 has the dates of two printed editions, as `date`.
#[test]
fn version_1_gives_no_direction_by_dates_that_may_be_editions() {
    let (old, settings) = (copy_of("editions-v1"), SearchSettings::default());
    let (found, texts) =
        Searcher::new(&settings).within_index(&Index::open(&old).unwrap()).unwrap();
    assert_eq!((found.matches[0].directed, texts[0].metadata("date")), (false, Some("1900")));
    assert!(found.warnings[0].to_string().contains("may be an edition's"));

    let editions =
        Corpus::open([fixture("editions")], &Default::default()).unwrap().load().unwrap();
    for old in [old, copy_of("editions-v1")] {
        let mut writer = IndexWriter::open(&old).unwrap();
        assert_eq!(writer.add(&editions).unwrap().replaced.len(), 2);
        assert_eq!(writer.commit().unwrap().list().unwrap()[0].metadata["edition_date"], "1900");
    }
}

/// A change to the words, their hashes or the layout fails here, and needs a new version.
#[test]
fn the_same_texts_give_the_same_bytes_everywhere() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &texts());
    assert!(files(folder.path()) == files(&fixture("index-v2")));
}

#[test]
fn a_newer_version_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("manifest.siglum"),
        r#"{"format": "siglum-index", "version": 3}"#,
    )
    .unwrap();
    assert!(Index::open(folder.path()).unwrap_err().to_string().ends_with("upgrade Siglum"));
}
