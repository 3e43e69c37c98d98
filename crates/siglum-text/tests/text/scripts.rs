//! Two ways of typing one word are one word.

use proptest::prelude::*;
use siglum_text::{Folding, Lexicon, Text, WordRules, sentences};

use crate::{seeded, tokens};

#[test]
fn keyboards_case_marks_and_brackets_make_no_difference() {
    for (one, other) in [
        ("یکی کتاب ۱۲ خانۀ", "يكي كتاب ١٢ خانهٔ"),
        ("ὁ σοφὸς λόγος προσέχω", "ὁ ϲοφὸϲ λόγοϲ προςέχω"),
        ("οδος Ἰησοῦς Ἕλλην", "ΟΔΟΣ ᾿Ιησοῦς ῞Ελλην"),
        ("iki ışık ağrı", "İki Işık AĞRI"),
        ("Straße ẞ", "STRASSE ss"),
        ("ქართული", "ᲥᲐᲠᲗᲣᲚᲘ"),
        ("și țară", "şi ţară"),
        ("ինչու գալիս", "ինչո՞ւ գալի՛ս"),
        ("ἀλλ’ ἐπ’ παρ’ αὐτόν", "ἀλλ̓ ἐπ̓ παῤ αὐτόν"),
        ("βουλὴ ἐτίμησεν στρατηγόν", "βου[λὴ ἐτ]ί̣μησεν στρα⟨τ⟩ηγ[όν]"),
        ("Augustus habeo fecit", "Aug(ustus) (h)abeo f<e>⟦c⟧it"),
        ("רמב״ם װאס", "רמב\"ם וואס"),
        ("м'яч він сон", "м`яч вiн coн"),
        ("oʻzbek col·legi", "o‘zbek coŀlegi"),
        ("അവൻ", "അവന്\u{200D}"),
        ("ᠮᠣᠩ ferry 葛", "ᠮᠣ\u{180B}ᠩ fer\u{202A}ry 葛\u{E0100}"),
    ] {
        for folding in [Folding::Case, Folding::Loose] {
            assert_eq!(tokens(one, folding), tokens(other, folding), "{folding:?}");
        }
    }
}

#[test]
fn words_that_differ_stay_apart() {
    let all = "kṛta krta mạ ma εἷς εἰς ὅσ’ ὅς sık sik año ano على علي всё все þe the 學 学";
    let distinct = std::collections::BTreeSet::from_iter(tokens(all, Folding::Case));
    assert_eq!(distinct.len(), 20);
    let spaced =
        tokens("word[1] said[Footnote a)b one(two three) DIS·MANIBVS \"a\"b", Folding::Case)
            .join(" ");
    assert_eq!(spaced, "word 1 said footnote a b one two three dis manibvs a b");
}

fn for_reuse(content: &str) -> Vec<String> {
    let (mut lexicon, mut ids) = (Lexicon::new(Folding::Loose), Vec::new());
    lexicon.scan_text(&Text::new("", content), |id, _| ids.push(id));
    ids.into_iter().map(|id| lexicon.word(id).to_owned()).collect()
}

#[test]
fn reuse_also_folds_old_letters_variant_characters_and_broken_words() {
    for (one, other) in [
        ("the other wife", "þe oðer ƿife"),
        ("хлеб и мир", "хлѣбъ и міръ"),
        ("學而時習之說亞", "学而时习之説亜"),
        (
            "surveyor ferryman Anglo Saxon Ein und",
            "sur-\r\nveyor ferry¬ \n  man Anglo-\nSaxon Ein-\nund",
        ),
        ("a dash ends it", "a dash--\nends-\n\nit"),
    ] {
        assert_eq!(for_reuse(one), for_reuse(other));
    }
}

#[test]
fn sentences_end_in_every_script() {
    for text in [
        "ང་འགྲོ། ཁོ་སྡོད། །དེ་རིང་འདུག།",
        "ܐܙܠ ܓܒܪܐ܀ ܟܬܒ܀ ܫܡܥ܀",
        "ሰላም፡ነው።ደህና፧ አዎ።",
        "ᠮᠣᠩ᠃ ᠮᠣ᠃ ᠮᠣᠩ᠃",
        "նա եկավ: Ես գնացի։ Դու մնացիր։",
        "सः गच्छति । सा गच्छति ॥ १ ॥ ते गच्छन्ति ॥",
        "rāmo vanaṃ gacchati | sītā gacchati || 1 || te gacchanti ||",
        "သူ၊ ငါ။ သူ။ ငါ။",
        "Tea | coffee. And/or milk. Sugar too.",
    ] {
        assert_eq!(sentences(text).len(), 3, "{text}");
    }
}

#[test]
fn stored_spellings_are_folded_anew() {
    let rules: WordRules = serde_json::from_str(r#"{"spellings": {"daß": "das"}}"#).unwrap();
    assert_eq!(rules.form("Daß", Folding::Case), "das");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_lexicon_keeps_apart_what_differs_only_in_ascii(content in "([iIbBl][ıωĭ·@`\\[{(][iIbBl]\\)? ){40}") {
        let (mut lexicon, mut ids) = (Lexicon::new(Folding::Case), Vec::new());
        lexicon.scan(&content, |id, _| ids.push(id));
        prop_assert_eq!(Vec::from_iter(ids.into_iter().map(|id| lexicon.word(id))), tokens(&content, Folding::Case));
    }

    #[test]
    fn the_lexicon_equals_unbroken_words(content in "([abAר1λ᾿Α ]{1,3}|[-¬\u{AD}][ \u{A0}]?\r?\n|[\"'`()<>|\\[\\]\n\r-]){0,90}") {
        let (rules, mut lexicon, mut fast) = (WordRules::default(), Lexicon::new(Folding::Loose), Vec::new());
        lexicon.scan_text(&Text::new("", &*content), |id, span| fast.push((id, span)));
        let fast = Vec::from_iter(fast.into_iter().map(|(id, span)| (lexicon.word(id).to_owned(), span)));
        let plain = rules.unbroken_words(&content).map(|span| (Folding::Loose.folded(&content[span.clone()]), span));
        prop_assert_eq!(fast, Vec::from_iter(plain));
    }
}
