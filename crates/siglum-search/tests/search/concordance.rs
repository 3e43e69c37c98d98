//! Every place of a query, in texts and in an index.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use siglum_core::Kind;
use siglum_search::{Concordance, ConcordanceSettings, HitOrder, IndexWriter, concordance};
use siglum_text::{Text, WordRules};

use crate::common::assert_refused;

fn ask(query: &str, texts: &[Text]) -> Concordance {
    concordance(query, texts, &Default::default()).unwrap()
}

fn found(query: &str, wording: &str) -> Vec<String> {
    ask(query, &[Text::new("", wording)]).hits.into_iter().map(|hit| hit.context.found).collect()
}

#[test]
fn words_are_folded_and_run_across_punctuation_and_lines() {
    let text =
        Text::from_units("Cat", [("1", "Āh, vōs, Patres,"), ("2", "conscripti, quid agitis?")]);
    let text = text.unwrap().with_label("Cicero").with_metadata("title", "In Catilinam");
    let found = ask("“UOS patres: conscripti”", std::slice::from_ref(&text));
    let hit = &found.hits[0];
    assert_eq!((hit.start, hit.end, &hit.refs), (4, 27, &vec!["1".to_owned(), "2".to_owned()]));
    assert_eq!(&text.content()[hit.bytes.clone()], hit.context.found);
    assert_eq!((&*hit.context.left, &*hit.context.right), ("Āh, ", ", quid agitis"));
    assert_eq!(
        (hit.author.as_deref(), &*found.texts[0].name),
        (Some("Cicero"), "Cicero, In Catilinam")
    );
}

#[test]
fn wildcards_stand_for_letters_of_one_word_in_any_script() {
    let latin = "amicus inimicus amica amor naufragus fiat lux, fiat luminaria";
    assert_eq!(found("amic*", latin), ["amicus", "amica"]);
    assert_eq!(found("*mic?s|*fragus", latin), ["amicus", "inimicus", "naufragus"]);
    assert_eq!(found("amic_", latin), ["amica"]);
    assert_eq!(found("fiat * fiat lu*", latin), ["fiat lux, fiat luminaria"]);
    assert_eq!(found("ΛΌΓ*Σ", "λόγος λόγον λόγοις"), ["λόγος", "λόγοις"]);
    assert_eq!(found("學*時", "學而時習之"), ["學而時"]);
    assert_eq!(
        found("ประ*", "ประเทศไทย"),
        ["ประเทศไทย"].map(|all| { all[siglum_text::words(all).next().unwrap()].to_owned() })
    );
}

#[test]
fn a_last_question_mark_is_punctuation_and_says_so() {
    let found = ask("quid est veritas?", &[Text::new("", "Quid est veritas? Et exivit")]);
    assert_eq!((found.total, found.warnings[0].kind()), (1, Kind::Setting));
}

#[test]
fn near_takes_either_side_and_never_one_word_twice() {
    let line = "arma a b virum c d e f arma virum";
    assert_eq!(found("arma NEAR/3 virum", line), ["arma a b virum", "arma virum"]);
    assert_eq!(found("virum NEAR/2 arma", line), ["arma virum"]);
    assert_eq!(found("arma NEAR/7 arma", line), [""; 0]);
    assert_eq!(found("arma NEAR/8 arma", line), ["arma a b virum c d e f arma"]);
    assert_eq!(found("virum NEAR/2 b|c NEAR/2 c", line), ["b virum c"]);
}

#[test]
fn lemmas_are_found_and_texts_without_them_are_named() {
    let tagged =
        Text::from_lemmatised_units("a", [("1", "milites tulerunt dona", "miles fero donum")]);
    let texts = [tagged.unwrap(), Text::new("b", "fero dona")];
    let found = ask("lemma:FERO lemma:don*", &texts);
    assert_eq!((found.total, &*found.hits[0].context.found), (1, "tulerunt dona"));
    assert_eq!(found.warnings[0].texts(), ["b"]);
    assert_refused(concordance("lemma:fero", &texts[1..], &Default::default()), "~word");
}

#[test]
fn inflections_are_learnt_from_the_texts() {
    let stems = ["domin", "popul", "campan", "lupin", "amic"];
    let words =
        stems.iter().flat_map(|stem| ["us", "orum", "i"].map(|ending| format!("{stem}{ending} ")));
    let wording = String::from_iter(words) + "ambulat";
    assert_eq!(found("~amicus", &wording), ["amicus", "amicorum", "amici"]);
}

#[test]
fn the_whole_list_is_sorted_before_it_is_cut_and_the_total_stays() {
    let texts = [("b", "z x b. a x a", "1900"), ("a", "m x z", "1950")]
        .map(|(id, words, date)| Text::new(id, words).with_metadata("date", date));
    for (sort, first) in [
        (HitOrder::Text, "m "),
        (HitOrder::Date, "z "),
        (HitOrder::Left, "a "),
        (HitOrder::Right, "a "),
    ] {
        let mut settings = ConcordanceSettings::default();
        (settings.sort, settings.max_hits, settings.context) = (sort, 1, 1);
        let found = concordance("x", &texts, &settings).unwrap();
        assert_eq!(
            (found.total, found.hits.len(), &*found.hits[0].context.left),
            (3, 1, first),
            "{sort}"
        );
        assert!(found.summary().ends_with("Only the first is listed."));
        assert!(found.warnings[0].to_string().contains("`max_hits=3` lists them all"));
    }
}

#[test]
fn rates_count_the_texts_that_have_no_place() {
    let text = |id: &str, words: &str, date: &str| Text::new(id, words).with_metadata("date", date);
    let texts = [
        text("Ann_1", "x y", "19 BC"),
        text("Ann_2", "y y", "c. 90"),
        text("Bob_1", "x x x y", ""),
    ];
    let found = ask("x", &texts);
    let rates = |groups: &[siglum_search::GroupCount]| {
        Vec::from_iter(
            groups
                .iter()
                .map(|it| format!("{} {}", it.name.as_deref().unwrap_or("?"), it.per_10000)),
        )
    };
    assert_eq!(rates(&found.authors), ["Bob 7500", "Ann 2500"]);
    assert_eq!(rates(&found.dates), ["20–16 BC 5000", "90–94 0", "? 7500"]);
    assert_eq!((found.texts.len(), found.texts[1].spread[25]), (2, 1));
}

#[test]
fn a_bad_query_is_refused_at_its_place() {
    for (query, place) in [
        ("ἀρχή NEAR", "character 6"),
        ("NEAR b", "character 1"),
        ("a NEAR/0 b", "character 3"),
        ("a b||c", "character 3"),
        ("a lemma:", "character 3"),
        ("a ~b*", "character 3"),
        ("a am[iy]cus", "character 5"),
        ("amic.*", "character 5"),
        ("pos:NOUN", "character 4"),
        (" — ", "no words"),
    ] {
        assert_refused(concordance(query, &[Text::new("", "a b")], &Default::default()), place);
    }
}

#[test]
fn the_texts_rules_for_words_apply_to_the_query() {
    let mut rules = WordRules::default();
    rules.keep_hyphens = true;
    let texts = [Text::new("", "well-known, well known, well-made").with_word_rules(rules)];
    assert_eq!(
        ["well-known", "well-*", "well known"].map(|query| ask(query, &texts).total),
        [1, 2, 1]
    );
}

const WORDS: [&str; 7] = ["amicus", "Amicusque", "amici", "et", "é", "uirum", "virum"];

fn text() -> impl Strategy<Value = Vec<&'static str>> {
    let rare = prop::sample::select(&WORDS[..]);
    prop::collection::vec(prop_oneof![1 => rare, 1 => Just("filler")], 0..70)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_query_gets_an_answer_or_an_error(query in r"([aβ學ก*?_|~ :.(-]|NEAR|/2|lemma:){0,8}") {
        let result = concordance(&query, &[Text::new("", "a β 學 ก")], &Default::default());
        prop_assert!(result.map_or_else(|error| error.hint().is_some(), |found| found.total <= 4));
    }

    #[test]
    fn a_phrase_has_the_places_that_reading_finds(words in text(), phrase in prop::collection::vec(prop::sample::select(&WORDS[..]), 1..3)) {
        let fold = |word: &&str| siglum_text::Folding::Loose.folded(word);
        let plain = words.windows(phrase.len()).filter(|some| some.iter().map(fold).eq(phrase.iter().map(fold)));
        prop_assert_eq!(ask(&phrase.join(" "), &[Text::new("", words.join(", "))]).total, plain.count());
    }

    #[test]
    fn an_index_gives_what_the_texts_do(
        texts in prop::collection::vec(text(), 2..5),
        query in prop::collection::vec(prop::sample::select(vec!["amicus", "et", "virum", "amic*", "*", "e|*um", "~amicus", "lemma:am", "NEAR/2 et"]), 0..3),
        first in prop::sample::select(vec!["amicus", "uirum", "*i", "*"]),
        sort in prop::sample::select(vec![HitOrder::Text, HitOrder::Date, HitOrder::Left, HitOrder::Right, HitOrder::Form]),
        (max_hits, context, memory) in (0..9_usize, 0..20_usize, prop::sample::select(vec![1, 1 << 30])),
    ) {
        let text = |(at, words): (usize, &Vec<&str>)| {
            let lemmas = |line: &[&str]| Vec::from_iter(line.iter().map(|word| &word[..2])).join(" ");
            let lines = words.chunks(5).enumerate().map(|(line, words)| {
                (line.to_string(), words.join(" "), if at == 0 { lemmas(words) } else { String::new() })
            });
            Text::from_lemmatised_units(format!("A{}_{at}", at % 2), lines).unwrap().with_metadata("date", (1900 - at).to_string())
        };
        let (texts, folder) = (Vec::from_iter(texts.iter().enumerate().map(text)), tempfile::tempdir().unwrap());
        let mut writer = IndexWriter::create(folder.path()).unwrap().with_memory(memory);
        writer.add(&Vec::from_iter(texts.iter().rev().cloned())).unwrap();
        let mut settings = ConcordanceSettings::default();
        (settings.sort, settings.max_hits, settings.context) = (sort, max_hits, context);
        let query = format!("{first} {}", query.join(" "));
        prop_assert_eq!(writer.commit().unwrap().concordance(&query, &settings), concordance(&query, &texts, &settings));
    }
}
