use proptest::prelude::*;
use siglum_text::{CharOffsets, Folding, Lexicon, words};
use unicode_normalization::UnicodeNormalization;

use crate::{seeded, tokens};

fn spaced(text: &str) -> String {
    tokens(text, Folding::Case).join(" ")
}

#[test]
fn the_shape_of_an_apostrophe_makes_no_difference() {
    assert_eq!(
        spaced("Don't don’t donʼt ‘quoted’ boys' 'tis"),
        "don't don't don't quoted boys tis"
    );
}

#[test]
fn accents_and_soft_hyphens_do_not_split_a_word() {
    assert_eq!(
        spaced("cafe\u{301}s ex\u{AD}ample no\u{A0}break ﬁne"),
        "cafés example no break fine"
    );
}

#[test]
fn every_script_gives_usable_tokens() {
    assert_eq!(spaced("Ο ΛΟΓΟΣ, ἦν"), "ο λογος ἦν");
    assert_eq!(spaced("Война и мир"), "война и мир");
    assert_eq!(spaced("Բարեւ աշխարհ"), "բարեւ աշխարհ");
    assert_eq!(spaced("धर्मक्षेत्रे कुरुक्षेत्रे।"), "धर्मक्षेत्रे कुरुक्षेत्रे");
    assert_eq!(spaced("學而時習之，不亦"), "學 而 時 習 之 不 亦");
    assert_eq!(spaced("แมวกินปลา"), "แมว กิน ปลา");
    assert_eq!(spaced("แม\u{AD}วกินปลา"), "แมว กิน ปลา");
    assert_eq!(tokens("אֶת־הָאוֹר׃", Folding::Loose), ["את", "האור"]);
    assert_eq!(tokens("كِتَابٌ، جمـيل", Folding::Loose), ["كتاب", "جميل"]);
}

#[test]
fn loose_folding_keeps_the_vowel_signs_of_indic_scripts() {
    assert_ne!(Folding::Loose.folded("किला"), Folding::Loose.folded("कल"));
    assert_eq!(Folding::Loose.folded("ᾠδῆς"), Folding::Loose.folded("ΩΔΗΣ"));
}

const TRICKY: &str = "([a-zA-Z0-9]{1,20}|[ ,.\n\r\0'’‘“«—-]|[ÄäßİΣσςἄᾳשָׁ字がแม้ว한ि\u{301}\u{345}\u{AD}\u{200D}]{1,9}|[a-c]{60,70}){0,120}";

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_lexicon_equals_words_and_folding(texts in prop::collection::vec(prop_oneof![TRICKY, "\\PC{0,200}", "([a-z] ){1000,1200}", "([a-c]{1,9} ){0,9}[字a]{600,2100}( b)?"], 1..4)) {
        for folding in [Folding::Case, Folding::Loose] {
            let mut lexicon = Lexicon::new(folding);
            for text in &texts {
                let mut scanned = Vec::new();
                lexicon.scan(text, |id, span| scanned.push((id, span)));
                let fast: Vec<_> = scanned.into_iter().map(|(id, span)| (lexicon.word(id).to_owned(), span)).collect();
                let plain: Vec<_> = words(text).map(|span| (folding.folded(&text[span.clone()]), span)).collect();
                prop_assert_eq!(fast, plain);
            }
        }
    }

    #[test]
    fn composed_and_decomposed_text_give_the_same_words(text in prop_oneof![TRICKY, "\\PC{0,60}"]) {
        let (composed, decomposed): (String, String) = (text.nfc().collect(), text.nfd().collect());
        for folding in [Folding::Case, Folding::Loose] {
            prop_assert_eq!(tokens(&composed, folding), tokens(&decomposed, folding));
        }
    }

    #[test]
    fn offsets_equal_counting_characters(text in "\\PC{0,400}") {
        let offsets = CharOffsets::new(&text);
        let starts: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        for (index, &byte) in starts.iter().enumerate() {
            prop_assert_eq!((offsets.at(byte), offsets.byte(index)), (index, Some(byte)));
        }
        prop_assert_eq!(offsets.byte(starts.len()), None);
    }
}

#[test]
fn the_lexicon_keeps_its_ids_as_it_grows() {
    let text: String = (0..20_000).map(|number| format!("w{number} ")).collect();
    let mut lexicon = Lexicon::new(Folding::Case);
    let mut ids = Vec::new();
    lexicon.scan(&text.repeat(2), |id, _| ids.push(id));
    assert!(ids.into_iter().eq((0..20_000).chain(0..20_000)));
}
