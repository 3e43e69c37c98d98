//! A genre is not taken for an author.

use siglum_authorship::{Verdict, VerificationSettings, VerifiedText, cluster, verify};
use siglum_text::Text;

use crate::writers::{LENGTH, corpus, prose, prose_in};

fn work(genre: u64, author: u64, number: u64) -> Text {
    Text::new(format!("A{author}_{genre}-{number}"), prose_in(genre, author, number, LENGTH))
}

/// Three works by each author from 0 on, in these `genres`.
fn shelf(genres: &[u64]) -> Vec<Text> {
    let of_author = |(author, &genre)| (0..3).map(move |number| work(genre, author, number));
    (0..).zip(genres).flat_map(of_author).collect()
}

/// What is said of A0.
fn verified(known: &[Text], asked: Text) -> VerifiedText {
    let mut settings = VerificationSettings::default();
    settings.candidate = Some("A0".into());
    verify(&corpus(known.to_vec()), &corpus([asked]), &settings).unwrap().texts.remove(0)
}

fn is_limited(found: &VerifiedText, words: &str) -> bool {
    found.place.as_ref().unwrap().limits.iter().any(|limit| limit.contains(words))
}

#[test]
fn an_author_known_from_another_genre_is_not_rejected() {
    for known in [shelf(&[0, 0, 0, 0, 0, 1, 1, 1, 1, 1]), shelf(&[0; 10])] {
        for number in 50..54 {
            let found = verified(&known, work(1, 0, number));
            assert_ne!(found.candidates[0].verdict, Verdict::Rejected, "{:?}", found.candidates);
            assert!(is_limited(&found, "as another genre is"));
        }
    }
}

#[test]
fn the_only_known_writer_of_a_genre_is_not_given_all_of_it() {
    let known = shelf(&[0, 1, 1, 1, 1, 2, 2, 2, 2]);
    for stranger in 70..76 {
        let found = verified(&known, work(0, stranger, 0));
        assert_ne!(found.candidates[0].verdict, Verdict::Accepted, "{:?}", found.candidates);
    }
    let own = verified(&known, work(0, 0, 50));
    assert!(
        own.candidates[0].verdict == Verdict::Accepted
            && is_limited(&own, "every other known author")
    );
}

#[test]
fn one_work_that_is_alone_in_its_genre_proves_nothing() {
    let found = verified(&shelf(&[0, 1, 1, 1, 1, 2, 2, 2, 2])[2..], work(0, 0, 50));
    assert!(found.candidates[0].score > 0.5 && found.candidates[0].verdict == Verdict::Undecided);
}

#[test]
fn a_column_of_genres_tells_what_the_words_do_not() {
    let text = |author: u64, number: u64| {
        Text::new(format!("A{author}_{number}"), prose(author, number, LENGTH))
    };
    let known =
        Vec::from_iter((0..30).map(|place| text(place / 3, place).with_metadata("Genre", "Essay")));
    let [same, other] =
        ["essay", "play"].map(|genre| verified(&known, text(77, 0).with_metadata("genre", genre)));
    assert_eq!(same.candidates, verified(&known, text(77, 0)).candidates);
    assert!(
        other.candidates[0].score > same.candidates[0].score && is_limited(&other, "another genre")
    );
}

#[test]
fn a_text_is_placed_among_the_candidates_own() {
    let known = shelf(&[0; 8]);
    let [own, foreign] = [0, 77].map(|author| verified(&known, work(0, author, 50)).place.unwrap());
    assert!(
        (own.likeness - 1.0).abs() < 0.3 && foreign.likeness.abs() < 0.4,
        "{own:?} {foreign:?}"
    );
    assert!(own.summary.ends_with("more like A0 than any known text by another author."));
    assert!(foreign.summary.starts_with("It is less like A0 than any of the 3 known texts by A0"));
    assert!(is_limited(&verified(&known[2..], work(0, 0, 50)), "known from one work"));
}

#[test]
fn a_few_long_works_by_one_author_are_one_group() {
    // Each is written in stretches that differ, as a long work's books do.
    let long = |number: u64| {
        let books = (0..4).map(|book| prose_in(100 + 4 * number + book, 0, number, 5000));
        Text::new(format!("t{number}"), String::from_iter(books))
    };
    assert_eq!(cluster(&corpus((0..8).map(long)), &Default::default()).unwrap().k, 1);
}
