//! An editor is not taken for an author.

use siglum_authorship::{
    Attribution, AttributionModel, AttributionSettings, Classifier, attribute, cluster,
};
use siglum_text::Text;

use crate::writers::{corpus, prose, says};

/// A text as an editor points it who sets a comma and a full stop after every so many words.
fn pointed(author: u64, work: u64, [comma, stop]: [usize; 2]) -> Text {
    let words = prose(author, work, 1500);
    let mark = |place: usize| {
        if place.is_multiple_of(stop) {
            "."
        } else if place.is_multiple_of(comma) {
            ","
        } else {
            ""
        }
    };
    let words =
        (1..).zip(words.split_whitespace()).map(|(place, word)| format!("{word}{} ", mark(place)));
    Text::new(format!("A{author}_{work}"), String::from_iter(words))
}

const FULLY: [usize; 2] = [5, 17];
const BARE: [usize; 2] = [usize::MAX; 2];

fn known(edited: impl Fn(u64, u64) -> Text) -> Vec<Text> {
    (0..18).map(|place| edited(place / 3, place)).collect()
}

fn all_are_named(found: &Attribution) -> bool {
    found.texts.iter().all(|judged| judged.author == judged.text.label)
}

#[test]
fn an_author_is_named_from_the_other_kind_of_edition() {
    let edition = |number: u64| [FULLY, BARE][number as usize % 2];
    let asked = corpus((0..6).map(|author| pointed(author, 50, edition(author + 1))));
    let known = corpus(known(|author, work| pointed(author, work, edition(author))));
    let found = attribute(&known, &asked, &Default::default()).unwrap();
    assert!(
        all_are_named(&found) && says(&found.warnings, "hardly punctuated"),
        "{:?}",
        found.texts
    );
}

#[test]
fn a_bare_text_is_judged_by_its_words_also_by_a_saved_model() {
    let model = AttributionModel::fit(
        &corpus(known(|author, work| pointed(author, work, FULLY))),
        &Default::default(),
    );
    let (folder, model) = (tempfile::tempdir().unwrap(), model.unwrap());
    model.save(folder.path().join("model.json")).unwrap();
    let asked = corpus([pointed(1, 50, BARE), pointed(2, 50, FULLY)]);
    let found = AttributionModel::load(folder.path().join("model.json"))
        .unwrap()
        .attribute(&asked)
        .unwrap();
    assert_eq!(found.texts, model.attribute(&asked).unwrap().texts);
    assert!(
        all_are_named(&found) && says(&found.warnings, "words alone: A1_50"),
        "{:?}",
        found.warnings
    );
    assert!(
        found.texts[0].evidence.iter().all(|shown| shown.term.chars().all(char::is_alphanumeric))
    );
}

#[test]
fn a_column_of_editions_sets_the_punctuation_aside() {
    let edited = |author: u64, work: u64, edition: usize| {
        pointed(author, work, [FULLY, [7, 9]][edition])
            .with_metadata("edition", edition.to_string())
    };
    let asked = corpus((0..6).map(|author| edited(author, 50, 1 - author as usize % 2)));
    let mixed = corpus(known(|author, work| edited(author, work, author as usize % 2)));
    let found = attribute(&mixed, &asked, &Default::default()).unwrap();
    assert!(all_are_named(&found) && says(&found.warnings, "several editions"));

    let uniform = corpus(known(|author, work| edited(author, work, 0)));
    let found = attribute(&uniform, &asked, &Default::default()).unwrap();
    assert!(all_are_named(&found) && says(&found.warnings, "words alone: A0_50, A2_50, A4_50"));
}

#[test]
fn texts_cluster_by_author_across_editions() {
    let texts =
        corpus(known(|author, work| pointed(author, work, [FULLY, BARE][work as usize % 2])));
    assert_eq!(cluster(&texts, &Default::default()).unwrap().validity.unwrap().errors, 0);
}

/// A text whose words of the first ranks are spelt so.
fn spelt(words: &[&str], text: Text) -> Text {
    let respell =
        |all: String, (rank, word): (usize, &&str)| all.replace(&format!("w{rank}"), word);
    Text::new(text.id(), words.iter().enumerate().fold(text.content().to_owned(), respell))
}

const OLD: [&str; 7] = ["haue", "vpon", "doe", "vs", "loue", "hee", "giue"];
const NEW: [&str; 7] = ["have", "upon", "do", "us", "love", "he", "give"];

#[test]
fn the_answer_does_not_flip_with_the_spelling() {
    let old = |author, work| spelt(&OLD, pointed(author, work, [7, 9]));
    let new = |author, work| spelt(&NEW, pointed(author, work, FULLY));
    let known = corpus((0..3).flat_map(|work| [old(0, work), new(1, work)]));
    let [in_old, in_new] = [&old as &dyn Fn(u64, u64) -> Text, &new].map(|edition| {
        attribute(&known, &corpus([edition(0, 50), edition(1, 50)]), &Default::default()).unwrap()
    });
    assert!(all_are_named(&in_old) && says(&in_old.warnings, "two spellings of one word"));
    assert_eq!(in_old.texts, in_new.texts);

    let mut as_stylo = AttributionSettings::default();
    as_stylo.classifier = Classifier::Delta;
    assert!(says(
        AttributionModel::fit(&known, &as_stylo).unwrap().warnings(),
        "the edition may decide"
    ));
}

#[test]
fn words_that_meet_in_a_text_are_not_spellings() {
    let words = ["on", "one", "her", "here", "to", "too"];
    let known = corpus(known(|author, work| spelt(&words, pointed(author, work, FULLY))));
    let model = AttributionModel::fit(&known, &Default::default()).unwrap();
    assert!(
        !says(model.warnings(), "spelling")
            && words.iter().all(|&word| model.terms().contains(&word.into()))
    );
}
