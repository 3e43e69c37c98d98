//! A made-up text and its translation in another script.

use std::ops::Range;

use siglum_core::Kind;
use siglum_reuse::{
    Basis, Dictionary, EditKind, Translation, TranslationSettings, align_translation,
    align_translation_by,
};
use siglum_text::Text;

use crate::common::{aligned, on_threads, pairs, sentences, text, translated};

fn run(source: &Text, target: &Text) -> Translation {
    align_translation(source, target, &TranslationSettings::default()).unwrap()
}

fn groups(found: &Translation) -> Vec<(Range<usize>, Range<usize>)> {
    found
        .groups
        .iter()
        .map(|group| (group.source_units.clone(), group.target_units.clone()))
        .collect()
}

fn rendered(seeds: Range<u64>) -> Vec<String> {
    translated(&sentences(seeds))
}

#[test]
fn joined_divided_and_missing_sentences_are_found_on_any_number_of_threads() {
    let source =
        text("source", &[sentences(0..80), vec![sentences(80..83).join(" ")], sentences(83..400)]);
    // It has a preface, joins two sentences, and lacks 150.
    let target = text(
        "target",
        &[
            rendered(900..1000),
            rendered(0..40),
            vec![rendered(40..42).join(" ")],
            rendered(42..150),
            rendered(300..400),
        ],
    );
    let one_to_one =
        |source: Range<usize>, first: usize| source.zip(first..).map(|(a, b)| (a..a + 1, b..b + 1));
    let expected = one_to_one(0..40, 100)
        .chain([(40..42, 140..141)])
        .chain(one_to_one(42..80, 141))
        .chain([(80..81, 179..182)])
        .chain(one_to_one(81..148, 182))
        .chain(one_to_one(298..398, 249));
    let found = on_threads(1, || run(&source, &target));
    assert_eq!(groups(&found), Vec::from_iter(expected));
    assert_eq!((found.alignment.blocks.len(), found.alignment.links.len()), (2, 250));
    assert!(
        found
            .alignment
            .links
            .iter()
            .all(|link| link.basis == Basis::Translation && link.confidence > 0.5)
    );
    assert_eq!(on_threads(3, || run(&source, &target)), found);
}

#[test]
fn a_text_that_repeats_itself_is_aligned_whole() {
    let source = text("source", &vec![sentences(0..200); 4]);
    let found = run(&source, &text("target", &vec![rendered(0..200); 4]));
    assert_eq!(pairs(&found.alignment), Vec::from_iter((0..800).zip(0..)));
}

#[test]
fn a_short_extract_is_placed_in_a_long_text() {
    let found =
        run(&text("source", &[sentences(0..1500)]), &text("target", &[rendered(1100..1200)]));
    assert_eq!(pairs(&found.alignment), Vec::from_iter((0..100).zip(1100..)));
}

#[test]
fn the_lexicon_and_the_marked_words_are_right() {
    let (source, target) =
        (text("source", &[sentences(0..200)]), text("target", &[rendered(0..200)]));
    let found = run(&source, &target);
    assert!(found.lexicon.len() > 150 && found.lexicon[0].count > 50);
    let right = found
        .lexicon
        .iter()
        .filter(|it| translated(std::slice::from_ref(&it.source))[0] == it.target)
        .count();
    assert!(right * 100 >= found.lexicon.len() * 98, "{right} of {}", found.lexicon.len());
    let edits = Vec::from_iter(found.alignment.links.iter().flat_map(|link| &link.words));
    let is_right = |edit: &&&siglum_reuse::Edit| {
        let word = source.content()[edit.source.clone().unwrap()].to_owned();
        edit.kind == EditKind::Translated
            && translated(&[word])[0] == target.content()[edit.target.clone().unwrap()]
    };
    assert!(edits.len() > 1500 && edits.iter().filter(is_right).count() * 100 >= edits.len() * 97);
}

#[test]
fn texts_that_are_no_translation_get_no_links_and_a_message() {
    for length in [40, 300] {
        let found = run(
            &text("source", &[sentences(0..length)]),
            &text("target", &[rendered(1000..1000 + length)]),
        );
        assert!(found.alignment.links.is_empty() && found.lexicon.is_empty());
        assert!(
            found.alignment.warnings[0].to_string().contains("does not seem to be a translation")
        );
    }
}

#[test]
fn a_dictionary_or_a_similarity_settles_what_lengths_cannot() {
    let german = [
        "Der Hund bellt laut",
        "Die Katze isst Fisch",
        "Ein Vogel singt dort",
        "Das Pferd zieht Holz",
    ];
    let greek = ["Ο σκύλος γαβγίζει πολύ", "Ένα πουλί τραγουδά εκεί", "Το άλογο τραβάει ξύλα"];
    let (source, target) = (
        text("de", &[german.map(String::from).to_vec()]),
        text("el", &[greek.map(String::from).to_vec()]),
    );
    let entries = [
        ("hund", "σκυλος"),
        ("bellt", "γαβγίζει"),
        ("Vogel", "πουλί"),
        ("singt", "τραγουδά"),
        ("dort", "εκεί"),
        ("Pferd", "άλογο"),
        ("Holz", "ξύλα"),
    ];
    let mut settings = TranslationSettings::default();
    settings.dictionary = Dictionary::from_iter(entries);
    let found = pairs(&align_translation(&source, &target, &settings).unwrap().alignment);
    assert!([(0, 0), (1, 2), (2, 3)].iter().all(|pair| found.contains(pair)), "{found:?}");
    settings.dictionary = entries.into_iter().map(|(source, target)| (target, source)).collect();
    assert_eq!(
        align_translation(&source, &target, &settings).unwrap().alignment.warnings[0].kind(),
        Kind::Setting
    );

    let sense = |unit: &str| {
        ["Hund", "σκύλος", "Vogel", "πουλί", "Pferd", "άλογο"]
            .iter()
            .position(|word| unit.contains(word))
            .map(|at| at / 2)
    };
    let similarity = |a: &str, b: &str| if sense(a) == sense(b) { 0.9 } else { 0.1 };
    let found =
        align_translation_by(&source, &target, &similarity, &TranslationSettings::default())
            .unwrap();
    assert_eq!(pairs(&found.alignment), [(0, 0), (1, 2), (2, 3)]);
    assert!(
        align_translation_by(&source, &target, &|_: &str, _: &str| f32::NAN, &settings).is_err()
    );
}

#[test]
fn a_range_and_odd_shapes_are_aligned_without_harm() {
    let (source, mut settings) =
        (text("source", &[sentences(0..150)]), TranslationSettings::default());
    settings.range = Some("50-119".to_owned());
    let found =
        align_translation(&source, &text("target", &[rendered(0..150)]), &settings).unwrap();
    assert_eq!(pairs(&found.alignment), Vec::from_iter((50..120).zip(50..)));
    let odd = [
        vec!["x".to_owned()],
        vec!["…".to_owned(), "x".to_owned(), "?".to_owned()],
        vec![rendered(0..300).join(" ")],
        vec!["x y".to_owned(); 200],
    ];
    let odd = Vec::from_iter(odd.map(|units| text("odd", &[units])).into_iter().chain([source]));
    for (source, target) in itertools::iproduct!(&odd, &odd) {
        assert!(
            run(source, target)
                .alignment
                .links
                .iter()
                .all(|link| (0.0..=1.0).contains(&link.confidence))
        );
    }
}

#[test]
fn plain_alignment_of_two_languages_says_what_to_use() {
    let source = text("source", &[sentences(0..30)]);
    let warning = aligned(&source, &text("target", &[rendered(0..30)])).warnings[0].to_string();
    assert!(
        ["different languages", "translation", "encoder"].iter().all(|part| warning.contains(part)),
        "{warning}"
    );
    assert!(
        !aligned(&source, &text("target", &[sentences(100..130)])).warnings[0]
            .to_string()
            .contains("different languages")
    );
}
