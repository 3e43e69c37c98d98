//! Very little to go by, and very much.

use siglum_authorship::{AttributionSettings, Verdict, attribute, cluster, verify};
use siglum_features::Feature;
use siglum_text::Text;

use crate::writers::{assert_finite, corpus, on_threads, prose, says, text, texts};

#[test]
fn two_texts_alone_give_a_weak_ratio_and_no_verdict() {
    let one = corpus([Text::new("one", prose(1, 0, 3000))]);
    let found = verify(&one, &corpus([text(1, 1), text(2, 1)]), &Default::default()).unwrap();
    assert_finite(&found);
    let [same, other] = [0, 1].map(|place| &found.texts[place].candidates[0]);
    assert!(
        (0.5..0.95).contains(&same.score) && (0.03..0.5).contains(&other.score),
        "{same:?} {other:?}"
    );
    assert_eq!(
        (&*same.author, same.verdict, other.verdict),
        ("one", Verdict::Undecided, Verdict::Undecided)
    );
    assert!(says(&found.warnings, "no other author"));

    let [few, many] = [10, 3000].map(|words| corpus([Text::new("one", prose(1, 0, words))]));
    for (known, asked) in [(&few, &many), (&many, &few)] {
        assert_eq!(
            verify(known, asked, &Default::default()).unwrap().texts[0].candidates[0].score,
            0.5
        );
    }
}

#[test]
fn short_texts_are_told_apart_by_the_letters_of_words_that_never_recur() {
    let note = |author: u64, work: u64| {
        let ending = ["ibus", "orum", "atio", "esco"][author as usize];
        let rare = (0..10).map(|word| format!("x{work}y{word}{ending} "));
        Text::new(format!("A{author}_{work}"), prose(0, work, 100) + &String::from_iter(rare))
    };
    let (known, asked) = (
        corpus((0..40).map(|work| note(work % 4, work))),
        corpus((60..80).map(|work| note(work % 4, work))),
    );
    let right = |feature| {
        let mut settings = AttributionSettings::default();
        settings.counting.feature = feature;
        let found = attribute(&known, &asked, &settings).unwrap().texts;
        found.iter().filter(|judged| judged.text.label.as_ref() == Some(&judged.nearest)).count()
    };
    let [with_letters, without] = [None, Some(Feature::Words)].map(right);
    assert!(with_letters == 20 && without < 12, "{with_letters} {without}");
}

#[test]
fn several_kinds_of_feature_count_at_once() {
    let mut settings = AttributionSettings::default();
    settings.counting.feature = Some("words + chars:3".parse().unwrap());
    settings.terms.most_frequent = Some(40);
    let found = attribute(&corpus(texts(&[3; 6])), &corpus([text(1, 50)]), &settings).unwrap();
    assert_eq!((found.terms_used, found.texts[0].author.as_deref()), (80, Some("A1")));
    for kind in ["words=", "chars:3="] {
        assert!(found.texts[0].evidence.iter().any(|shown| shown.term.starts_with(kind)), "{kind}");
    }
    let mut grouping = siglum_authorship::ClusterSettings::default();
    grouping.counting = settings.counting;
    assert_eq!(cluster(&corpus(texts(&[3; 6])), &grouping).unwrap().validity.unwrap().errors, 0);
    assert!(
        ["words+words", "words+", "words+style+pos+lemmas+grammar"]
            .iter()
            .all(|name| name.parse::<Feature>().is_err())
    );
}

#[test]
fn more_authors_than_one_panel_holds_are_all_learnt() {
    let page =
        |author: u64, work: u64| Text::new(format!("A{author}_{work}"), prose(author, work, 800));
    let known = Vec::from_iter((0..140).map(|place| page(place / 2, place % 2)));
    let asked = corpus((0..70).map(|author| page(author, 50)));
    let found = attribute(&corpus(known.clone()), &asked, &Default::default()).unwrap();
    let right = found
        .texts
        .iter()
        .filter(|judged| judged.text.label.as_ref() == Some(&judged.nearest))
        .count();
    assert!(right >= 66, "{right}");
    assert!(found.calibration.by_author.iter().all(|test| test.held_out == 2));
    let reversed = corpus(known.into_iter().rev());
    assert_eq!(
        on_threads(1, || attribute(&reversed, &asked, &Default::default())).unwrap().texts,
        found.texts
    );
}
