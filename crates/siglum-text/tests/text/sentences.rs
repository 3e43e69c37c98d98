use proptest::prelude::*;
use siglum_text::{Text, sentences, words};

use crate::seeded;

fn split(text: &str) -> Vec<String> {
    let unwrapped = |sentence: &str| sentence.split_whitespace().collect::<Vec<_>>().join(" ");
    sentences(text).into_iter().map(|span| unwrapped(&text[span])).collect()
}

#[test]
fn abbreviations_and_quotations_do_not_end_a_sentence() {
    assert_eq!(
        split(
            "Dr. J. Watson paid 3.50, i.e. too much (see p. 4). “Stop!” he cried. “Why?” So did I. Then"
        ),
        [
            "Dr. J. Watson paid 3.50, i.e. too much (see p. 4).",
            "“Stop!” he cried.",
            "“Why?”",
            "So did I.",
            "Then"
        ]
    );
}

#[test]
fn an_items_number_is_not_a_sentence() {
    assert_eq!(
        split("It passed Congress. 2. The next power. 3."),
        ["It passed Congress.", "2. The next power.", "3."]
    );
}

#[test]
fn layout_makes_no_difference() {
    let wrapped = "THE UNION\n\nIt has been\nremarked that the\npeople of\nAmerica are\nto decide. They\nwill.\n\nSo be it.";
    let expected = [
        "THE UNION",
        "It has been remarked that the people of America are to decide.",
        "They will.",
        "So be it.",
    ];
    for line_end in ["\n", "\r\n", "\r", "\r\r\n", "\n\n", "\r\n\r\n"] {
        assert_eq!(split(&wrapped.replace('\n', line_end)), expected, "{line_end:?}");
    }
}

#[test]
fn other_scripts_have_their_own_stops() {
    assert_eq!(split("τίς εἶ; ἐγώ εἰμι. καὶ ἦλθεν").len(), 3);
    assert_eq!(
        split("子曰：「學而時習之。」不亦說乎？有朋"),
        ["子曰：「學而時習之。」", "不亦說乎？", "有朋"]
    );
    assert_eq!(
        split("« Viens ! » Il partit. »Ja.« Er ging."),
        ["« Viens ! »", "Il partit.", "»Ja.«", "Er ging."]
    );
    assert_eq!(split("राम गया। सीता आई।").len(), 2);
}

#[test]
fn an_edition_without_capitals_still_has_sentences() {
    assert_eq!(
        split("gallia est omnis divisa. quarum unam incolunt. hi omnes differunt.").len(),
        3
    );
}

#[test]
fn unpunctuated_prose_still_has_units() {
    assert_eq!(Text::new("t", "word ".repeat(300)).units_or_sentences().len(), 10);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn sentences_hold_every_word_once(text in "([A-Za-zα字]{1,4}|[ .!?;,»”。\n\r]){0,60}") {
        let spans = sentences(&text);
        let counts: Vec<usize> = spans.iter().map(|span| words(&text[span.clone()]).count()).collect();
        prop_assert!(!counts.contains(&0));
        prop_assert_eq!(counts.iter().sum::<usize>(), words(&text).count());
        prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
}
