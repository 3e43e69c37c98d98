//! Its matches are those of a direct search.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use siglum_core::Kind;
use siglum_search::{Index, IndexWriter, Preset, Search, SearchSettings, Searcher, Synonyms};
use siglum_text::Text;

use super::{add, ask, library};
use crate::common::{VOYAGE, amid, prose};

/// All of a result but the numbers of its texts, with the wording of every step.
fn plain((found, texts): &(Search, Vec<Text>)) -> Value {
    fn unnumber(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.remove("text");
                fields.values_mut().for_each(unnumber);
            }
            Value::Array(items) => items.iter_mut().for_each(unnumber),
            _ => {}
        }
    }
    let counted = found.in_code_points(texts).unwrap();
    let quotations = found.matches.iter().map(|one| {
        let [source, target] = [&one.source, &one.target].map(|span| texts[span.text].content());
        let steps = one.path.iter().map(|step| &source[step.source.clone()]);
        (&source[one.source.range()], &target[one.target.range()], Vec::from_iter(steps))
    });
    let matched = found.matches.iter().flat_map(|one| [one.source.text, one.target.text]);
    let compared = found.compared;
    let mut plain = json!({
        "matches": counted.matches,
        "clusters": counted.clusters,
        "texts": Vec::from_iter(matched.map(|text| &counted.texts[text])),
        "quotations": Vec::from_iter(quotations),
        "dropped": found.dropped,
        "compared": [compared.pairs, compared.same_series, compared.candidates],
        "summary": found.summary(),
    });
    unnumber(&mut plain);
    plain
}

/// Lines from a small stock, some of them changed, so that texts share much.
fn text() -> impl Strategy<Value = Text> {
    let line = (0..9_usize, 0..4_usize).prop_map(|(line, change)| {
        let line = VOYAGE.get(line).map_or_else(|| prose(1, line as u64), |&line| line.to_owned());
        match change {
            0 => line.replace("the ", "“thé” "),
            1 => line.replace("ed ", "ing ").replace(" and", " und so und so"),
            _ => line,
        }
    });
    (prop::collection::vec(line, 0..7), 0..3_u8, 0..5_u8, 0..4_u8).prop_map(
        |(lines, kind, series, date)| {
            let lemmas = |line: &String| match kind {
                0 => Vec::from_iter(
                    siglum_text::words(line)
                        .map(|word| line[word].trim_end_matches("ing").trim_end_matches("ed")),
                )
                .join(" "),
                _ => String::new(),
            };
            let units =
                lines.iter().enumerate().map(|(at, line)| (at.to_string(), line, lemmas(line)));
            let text = if kind == 2 {
                Text::new("", lines.join(" "))
            } else {
                Text::from_lemmatised_units("", units).unwrap()
            };
            let text =
                if series < 2 { text.with_metadata("series", series.to_string()) } else { text };
            if date < 3 { text.with_metadata("date", format!("180{date}")) } else { text }
        },
    )
}

fn named(texts: Vec<Text>, name: &str) -> Vec<Text> {
    let rename = |(at, text): (usize, Text)| {
        let id = format!("{name}{at}");
        let units = text.units().iter().map(|unit| {
            let lemmas = unit.lemmas.as_ref().map(|lemmas| lemmas.join(" ")).unwrap_or_default();
            (&unit.reference, &text.content()[unit.span.clone()], lemmas)
        });
        let new = match text.units() {
            [] => Text::new(id, text.content()),
            _ => Text::from_lemmatised_units(id, units).unwrap(),
        };
        text.all_metadata().iter().fold(new, |new, (field, value)| new.with_metadata(field, value))
    };
    texts.into_iter().enumerate().map(rename).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_index_finds_what_a_direct_search_does(
        (stored, targets) in (prop::collection::vec(text(), 2..9), prop::collection::vec(text(), 0..3)),
        preset in prop::sample::select(vec![Preset::Passages, Preset::Quotations, Preset::Allusions]),
        (max_repeats, step, within, is_limited, ignores) in (2..7_usize, 1..5_usize, any::<bool>(), any::<bool>(), any::<bool>()),
        memories in [prop::sample::select(vec![1, 30_000, 1 << 30]), prop::sample::select(vec![1, 60_000, 1 << 30])],
    ) {
        let (mut stored, targets) = (named(stored, "stored"), named(targets, "target"));
        let folder = tempfile::tempdir().unwrap();
        add(folder.path(), &[Text::new("gone", VOYAGE.join(" "))]);
        for some in stored.rchunks(step) {
            let mut writer = IndexWriter::open(folder.path()).unwrap().with_memory(memories[0]);
            writer.add(some).unwrap();
            writer.commit().unwrap();
        }
        let mut writer = IndexWriter::open(folder.path()).unwrap();
        writer.remove(&["gone"]).unwrap();
        let mut index = writer.commit().unwrap().with_memory(memories[1]);

        let mut settings = SearchSettings::from(preset);
        (settings.max_repeats, settings.max_matches, settings.within) = (max_repeats, 50 * step, within && targets.is_empty());
        let ignored = Vec::from_iter(ignores.then(|| Text::new("", &VOYAGE[1][20..])));
        let searcher = Searcher::new(&settings).ignoring(&ignored);
        let mut library = Vec::new();
        // A direct search counts a text once if its library has the same wording.
        if is_limited && stored[1..].iter().chain(&targets).all(|text| text.content() != stored[0].content()) {
            index = index.only(&["id != stored0"]).unwrap();
            library.push(stored.remove(0));
        }
        let direct = searcher.with_library(&library);
        let (found, direct) = match targets.is_empty() {
            true => (searcher.within_index(&index), direct.all(&stored)),
            false => (searcher.against_index(&index, targets.clone()), direct.between(&stored, &targets)),
        };
        prop_assert_eq!(plain(&found.unwrap()), plain(&(direct.unwrap(), [stored, targets].concat())));
    }
}

#[test]
fn a_long_text_is_quoted_in_extracts_at_its_true_offsets() {
    let wording =
        format!("{} «Ἐν ἀρχῇ» {}", amid(VOYAGE[1], 1), prose(3000, 77)) + &amid(VOYAGE[4], 2);
    let (folder, stored) = (tempfile::tempdir().unwrap(), vec![Text::new("log", wording)]);
    let indexed = ask(&add(folder.path(), &stored), Preset::Quotations).unwrap();
    let (found, texts) = &indexed;
    assert_eq!(found.matches.len(), 2);
    assert!(texts[0].is_abridged() && texts[0].content().len() < 1000);
    let direct = siglum_search::search_between(&stored, &texts[1..], &Preset::Quotations.into());
    assert_eq!(plain(&indexed), plain(&(direct.unwrap(), [&stored, &texts[1..]].concat())));
}

#[test]
fn texts_with_no_match_are_counted_and_not_listed() {
    let folder = tempfile::tempdir().unwrap();
    let (index, settings) = (add(folder.path(), &library()), Preset::Quotations.into());
    let search =
        |words| Searcher::new(&settings).against_index(&index, vec![Text::new("note", words)]);
    let (found, _) = search(VOYAGE[2]).unwrap();
    assert_eq!(Vec::from_iter(found.texts.iter().map(|text| &text.id)), ["log2", "note"]);
    assert_eq!(found.summary(), "2 of 7 texts share 1 passage, in 1 match.");
    let (found, _) = search("quite other words").unwrap();
    let expected = format!("nothing matched in 6 pairs of texts ({} words", index.words() + 3);
    assert!(found.warnings[0].to_string().starts_with(&expected), "{:?}", found.warnings);
}

#[test]
fn synonyms_and_ignored_wording_apply() {
    let folder = tempfile::tempdir().unwrap();
    let (index, mut synonyms) = (add(folder.path(), &library()), Synonyms::default());
    synonyms.add("lantern", "lamp").unwrap();
    let (settings, target) = (Preset::Allusions.into(), vec![Text::new("note", "a lamp burning")]);
    let searcher = Searcher::new(&settings).with_synonyms(&synonyms);
    let (found, texts) = searcher.against_index(&index, target).unwrap();
    assert_eq!(&texts[0].content()[found.matches[0].source.range()], "lantern burning.");

    let (settings, ignored) =
        (Preset::Quotations.into(), [Text::new("set", VOYAGE[..5].join("\n"))]);
    let searcher = Searcher::new(&settings).ignoring(&ignored);
    let (found, _) =
        searcher.against_index(&index, vec![Text::new("all", VOYAGE.join(" "))]).unwrap();
    assert_eq!(Vec::from_iter(found.matches.iter().map(|one| &one.source.id)), ["log5"]);
}

#[test]
fn one_line_finds_its_allusions_as_if_all_were_read() {
    let stored = Vec::from_iter((0..6).map(|seed| Text::new(format!("t{seed}"), prose(400, seed))));
    let (folder, settings) = (tempfile::tempdir().unwrap(), Preset::Allusions.into());
    let mut writer = IndexWriter::create(folder.path()).unwrap().with_memory(1 << 20);
    writer.add(&stored).unwrap();
    let index = writer.commit().unwrap().only(&["id!=t5"]).unwrap();
    for seed in [0, 3, 4] {
        let line = vec![Text::new("line", prose(1, seed))];
        let direct = Searcher::new(&settings)
            .with_library(&stored[5..])
            .between(&stored[..5], &line)
            .unwrap();
        assert!(!direct.matches.is_empty());
        let found = Searcher::new(&settings).against_index(&index, line.clone()).unwrap();
        assert_eq!(plain(&found), plain(&(direct, [&stored[..5], &line].concat())));
    }
}

#[test]
fn a_target_that_is_in_the_index_is_pointed_out() {
    let (folder, texts) = (tempfile::tempdir().unwrap(), library());
    add(folder.path(), &texts);
    let (index, settings) = (Index::open(folder.path()).unwrap(), SearchSettings::default());
    let (found, _) = Searcher::new(&settings).against_index(&index, texts[..1].into()).unwrap();
    let warnings = Vec::from_iter(found.warnings.iter().map(|one| (one.kind(), one.texts())));
    assert_eq!(warnings, [(Kind::Duplicate, &["log0".to_owned()][..])]);
}
