//! Typed phrases, and quotations that are repeated or too weak to be listed.

use siglum_search::{
    Agreement, IndexWriter, Preset, Search, SearchSettings, Searcher, search_between,
};
use siglum_text::Text;

use crate::common::{VOYAGE, amid, prose};

fn settings() -> SearchSettings {
    let mut settings = SearchSettings::from(Preset::Quotations);
    settings.min_score = 10.0;
    settings
}

/// A direct search, once an index has given the same.
fn typed(phrase: &str, sources: &[Text], settings: &SearchSettings) -> Search {
    let (phrases, folder) = ([Text::new("phrase", phrase)], tempfile::tempdir().unwrap());
    let searcher = Searcher::new(settings).with_phrases(&phrases);
    let mut writer = IndexWriter::create(folder.path()).unwrap();
    writer.add(sources).unwrap();
    let (stored, _) = searcher.against_index(&writer.commit().unwrap(), Vec::new()).unwrap();
    let direct = searcher.between(sources, &[]).unwrap();
    let plain = |found: &Search| {
        Vec::from_iter(found.matches.iter().map(|it| (it.score, it.similarity, it.context.clone())))
    };
    assert_eq!((plain(&stored), stored.dropped), (plain(&direct), direct.dropped));
    direct
}

#[test]
fn every_exact_place_of_a_stock_phrase_comes_before_the_near_ones() {
    let speech = |seed| format!("{} in saecula saeculorum, amen. ", prose(1, seed));
    let sources = [
        Text::new("a", "per saecula saeculorum"),
        Text::new("b", String::from_iter((0..300).map(speech))),
    ];
    let found = typed("in saecula saeculorum", &sources, &settings());
    assert_eq!(found.matches.iter().filter(|it| it.similarity == 1.0).count(), 300);
    assert!(found.matches[..300].iter().all(|it| it.similarity == 1.0 && !it.directed));
    assert!(found.matches.is_sorted_by(|a, b| a.score >= b.score));
    assert!(found.matches[0].context.as_ref().unwrap().right.starts_with(" amen. Z"));

    let mut capped = settings();
    capped.max_matches = 7;
    let found = typed("in saecula saeculorum", &sources, &capped);
    assert_eq!(
        (found.matches.iter().filter(|it| it.similarity == 1.0).count(), found.dropped.matches),
        (7, 293)
    );
    assert_eq!(typed("amen", &sources, &settings()).matches.len(), 300);
}

#[test]
fn a_part_of_the_phrase_is_near_and_not_exact() {
    let found =
        typed("a cargo of salt and pepper", &[Text::new("log", amid(VOYAGE[0], 1))], &settings());
    assert_eq!((found.matches.len(), found.matches[0].similarity), (1, 5.0 / 6.0));
}

#[test]
fn a_phrase_may_be_typed_as_its_lemmas() {
    let units = [("1", "milites tulerunt optima dona Iovi", "miles fero bonus donum Iuppiter")];
    let sources = [Text::from_lemmatised_units("a", units).unwrap()];
    for settings in [settings(), Preset::Allusions.into()] {
        let found = &typed("fero bonus donum Iuppiter", &sources, &settings).matches[0];
        assert_eq!(found.context.as_ref().unwrap().found, "tulerunt optima dona Iovi");
        assert!(found.path.iter().all(|step| step.agreement == Agreement::Lemma));
    }
}

#[test]
fn a_quotation_is_found_each_time_that_it_is_repeated() {
    let (verse, other) =
        ("refused to light his stove that evening", "the chart showed forty fathoms");
    let sermon = amid(&format!("{verse}. {verse}, I say; {other}; {verse}."), 2);
    let (sources, targets) =
        ([Text::new("log", amid(&VOYAGE.join(" "), 1))], [Text::new("sermon", &sermon)]);
    let found = search_between(&sources, &targets, &Preset::Quotations.into()).unwrap();
    for (start, words) in sermon.match_indices(verse).chain(sermon.match_indices(other)) {
        let holds = |it: &siglum_search::Match| {
            it.target.start <= start && start + words.len() <= it.target.end
        };
        assert!(found.matches.iter().any(holds), "{words} at {start}");
    }
}

#[test]
fn the_default_counts_the_short_quotations_that_it_leaves_out() {
    let sermon = amid(VOYAGE[2], 2) + &amid("the mate ordered the topsails furled", 3);
    let (sources, targets) =
        ([Text::new("log", VOYAGE.join(&prose(9, 9)))], [Text::new("sermon", sermon)]);
    let mut settings = SearchSettings::default();
    let found = search_between(&sources, &targets, &settings).unwrap();
    let warning = found.warnings[0].to_string();
    assert_eq!((found.matches.len(), found.dropped.near_misses), (1, 1));
    assert!(warning.contains("`min_score=30` lists them, and `preset=quotations`"), "{warning}");
    settings.min_score = 30.0;
    assert_eq!(search_between(&sources, &targets, &settings).unwrap().matches.len(), 2);
}
