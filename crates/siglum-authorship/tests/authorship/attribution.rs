use serde_json::{Value, json};
use siglum_authorship::{
    AttributionModel, AttributionSettings, Classifier, CrossValidationSettings, RollingSettings,
    attribute, cross_validate, rolling,
};
use siglum_core::Kind;
use siglum_features::{Feature, Sampling};
use siglum_text::Text;

use crate::writers::{assert_finite, corpus, on_threads, prose, text, texts, warns};

const CLASSIFIERS: [Classifier; 4] =
    [Classifier::Evidence, Classifier::Linear, Classifier::Centroid, Classifier::Delta];
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn settings(classifier: Classifier) -> AttributionSettings {
    let mut settings = AttributionSettings::default();
    settings.classifier = classifier;
    settings
}

fn model(classifier: Classifier, works: &[u64]) -> AttributionModel {
    AttributionModel::fit(&corpus(texts(works)), &settings(classifier)).unwrap()
}

#[test]
fn present_authors_are_named_and_absent_ones_refused() {
    for classifier in CLASSIFIERS {
        let questioned = corpus([text(1, 50), text(4, 50), text(77, 0), text(78, 0)]);
        let found = model(classifier, &[3; 6]).attribute(&questioned).unwrap();
        let verdicts: Vec<_> = found.texts.iter().map(|text| text.author.as_deref()).collect();
        assert_eq!(verdicts, [Some("A1"), Some("A4"), None, None], "{classifier}");
        let ranked = &found.texts[0].candidates;
        assert!(ranked.len() == 6 && ranked.is_sorted_by(|a, b| a.score >= b.score));
        assert_eq!(ranked[0].margin, -ranked[1].margin);
    }
}

#[test]
fn two_known_authors_still_allow_none_of_these() {
    let found =
        model(Classifier::Linear, &[5, 5]).attribute(&corpus([text(0, 50), text(77, 0)])).unwrap();
    assert_eq!(
        [found.texts[0].author.as_deref(), found.texts[1].author.as_deref()],
        [Some("A0"), None]
    );
}

#[test]
fn no_verdict_depends_on_the_other_questioned_texts_or_on_threads() {
    for classifier in CLASSIFIERS {
        let alone = on_threads(1, || model(classifier, &[2; 3]).attribute(&corpus([text(1, 50)])));
        let crowd = corpus([text(1, 50), text(2, 50), text(77, 0)]);
        let among = on_threads(3, || model(classifier, &[2; 3]).attribute(&crowd));
        assert_eq!(alone.unwrap().texts[0], among.unwrap().texts[0]);
    }
}

#[test]
fn the_evidence_names_a_telling_word() {
    let with_habit = |author: u64, work: u64, word: &str| {
        Text::new(
            format!("A{author}_{work}"),
            prose(0, 10 * author + work, 3000).replace("w1 ", word),
        )
    };
    let known =
        || (0..4).flat_map(|work| [with_habit(0, work, "whilst "), with_habit(1, work, "while ")]);
    for classifier in [Classifier::Evidence, Classifier::Linear, Classifier::Centroid] {
        let found = attribute(
            &corpus(known()),
            &corpus([with_habit(0, 9, "whilst ")]),
            &settings(classifier),
        );
        let judged = &found.unwrap().texts[0];
        let term = judged.evidence.iter().find(|term| term.term == "whilst").unwrap();
        assert!(judged.nearest == "A0" && term.weight > 0.0 && term.in_runner_up == 0.0);
    }
}

#[test]
fn a_saved_model_gives_the_same_answers() {
    let folder = tempfile::tempdir().unwrap();
    let (path, questioned) = (folder.path().join("model.json"), corpus([text(1, 50)]));
    for classifier in CLASSIFIERS {
        let fitted = model(classifier, &[2, 2, 1]);
        fitted.save(&path).unwrap();
        let loaded = AttributionModel::load(&path).unwrap();
        assert_eq!(loaded.attribute(&questioned).unwrap(), fitted.attribute(&questioned).unwrap());
    }
}

#[test]
fn version_1_opens() {
    for classifier in ["linear", "delta"] {
        let model =
            AttributionModel::load(format!("{FIXTURES}/attribution-{classifier}-v1.json")).unwrap();
        let letter = corpus([Text::new("letter", "by a law it is on the whole whilst in")]);
        assert_eq!(model.attribute(&letter).unwrap().texts[0].nearest, "Bob");
    }
}

#[test]
fn an_older_model_counts_its_terms_as_they_are_folded_now() {
    let (fixture, folder) = (format!("{FIXTURES}/attribution-linear-v2.json"), tempfile::tempdir());
    let (path, letter) = (folder.as_ref().unwrap().path().join("m.json"), "the law of the land is");
    let persian = std::fs::read_to_string(&fixture).unwrap().replace("\"the\"", "\"یکی\"");
    std::fs::write(&path, persian).unwrap();
    let candidates = |path: &std::path::Path, letter: &str| {
        let model = AttributionModel::load(path).unwrap();
        model.attribute(&corpus([Text::new("letter", letter)])).unwrap().texts.remove(0).candidates
    };
    for typed in ["یکی", "يكي"] {
        assert_eq!(
            candidates(&path, &letter.replace("the", typed)),
            candidates(fixture.as_ref(), letter)
        );
    }
}

#[test]
fn every_older_model_is_saved_again_with_its_answers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.json");
    let letter = corpus([Text::new("letter", "by a law it is on the whole upon the ".repeat(20))]);
    let fixtures = Vec::from_iter(std::fs::read_dir(FIXTURES).unwrap());
    assert!(fixtures.len() >= 9);
    for fixture in fixtures {
        let older = AttributionModel::load(fixture.unwrap().path()).unwrap();
        older.save(&path).unwrap();
        let again = AttributionModel::load(&path).unwrap();
        assert_eq!(again.attribute(&letter).unwrap(), older.attribute(&letter).unwrap());
    }
}

#[test]
fn style_is_counted_unless_a_feature_or_the_terms_are_chosen() {
    let counted = |feature, most_frequent| {
        let mut settings = AttributionSettings::default();
        (settings.counting.feature, settings.terms.most_frequent) = (feature, most_frequent);
        let model = AttributionModel::fit(&corpus(texts(&[2, 2])), &settings).unwrap();
        (model.settings().counting.feature(), model.terms().iter().any(|term| term.contains(' ')))
    };
    assert_eq!(counted(None, None), (Feature::Style, true));
    assert_eq!(counted(Some(Feature::Words), None), (Feature::Words, false));
    assert_eq!(counted(None, Some(100)), (Feature::Words, false));
    assert_eq!(counted(Some(Feature::Style), Some(100)), (Feature::Style, true));
}

#[test]
fn damaged_and_newer_models_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.json");
    let cases = [
        ("linear", "/version", json!(4), "upgrade"),
        ("linear", "/scale/variance", json!(0.0), "damaged"),
        ("linear", "/calibration/confusion/authors", json!(["Ann"]), "damaged"),
        ("linear", "/scorer/vocabulary/terms", json!(["the"]), "damaged"),
        ("linear", "/scorer/rule/axes/space/deviations/0", json!(0.0), "damaged"),
        ("linear", "/scorer/rule/axes/centre", json!([]), "damaged"),
        ("evidence", "/scorer/rule/evidence/law/words", json!([1.0]), "damaged"),
        ("evidence", "/scorer/rule/evidence/law/strength", json!(0.0), "damaged"),
        ("evidence", "/scorer/rule/evidence/centre", json!([]), "damaged"),
        ("evidence", "/settings/classifier", json!("linear"), "damaged"),
        ("delta", "/scorer/rule/neighbours/authors/0", json!(9), "damaged"),
    ];
    for (classifier, place, value, expected) in cases {
        let version = if classifier == "evidence" { 2 } else { 1 };
        let saved =
            std::fs::read(format!("{FIXTURES}/attribution-{classifier}-v{version}.json")).unwrap();
        let mut model: Value = serde_json::from_slice(&saved).unwrap();
        *model.pointer_mut(place).unwrap() = value;
        std::fs::write(&path, model.to_string()).unwrap();
        let error = AttributionModel::load(&path).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("model.json"), "{place}: {error}");
    }
}

#[test]
fn an_author_with_one_sample_is_a_candidate_with_a_warning() {
    let found = model(Classifier::Linear, &[3, 3, 1]).attribute(&corpus([text(2, 50)])).unwrap();
    assert_eq!(found.texts[0].nearest, "A2");
    assert!(found.warnings.iter().any(|warning| warning.to_string().contains("single work")
        && warning.to_string().ends_with("A2")));
}

#[test]
fn too_few_known_texts_give_no_verdict() {
    let found = model(Classifier::Linear, &[1, 1]).attribute(&corpus([text(1, 50)])).unwrap();
    assert_eq!((found.calibration.threshold, &found.texts[0].author), (None, &None));
    assert!(warns(&found.warnings, Kind::Labels));
}

#[test]
fn known_texts_need_labels_and_two_authors() {
    let fit =
        |texts: Vec<Text>| AttributionModel::fit(&corpus(texts), &AttributionSettings::default());
    assert!(fit(texts(&[3])).unwrap_err().to_string().contains("every known text is by"));
    let unlabelled = vec![text(0, 0), text(1, 0), Text::new("stray", "a b")];
    assert_eq!(fit(unlabelled).unwrap_err().texts(), ["stray"]);
}

#[test]
fn degenerate_known_texts_give_finite_results() {
    for contents in [["a"; 5], ["a", "b", "c", "d", "e"], ["a b", "a b", "a", "a a", "b"]] {
        for classifier in CLASSIFIERS {
            let known = ["A_1", "A_2", "B_1", "B_2", "C_1"].into_iter().zip(contents);
            let known = corpus(known.map(|(id, words)| Text::new(id, words)));
            let questioned = corpus([Text::new("q", "a"), Text::new("r", "λόγος")]);
            let found = attribute(&known, &questioned, &settings(classifier)).unwrap();
            assert_finite(&found);
            assert_eq!(found.texts[1].author, None);
        }
    }
}

#[test]
fn cross_validation_keeps_a_work_on_one_side() {
    let mut all = texts(&[3, 3, 1]);
    all.push(Text::new("A0_copy", text(0, 1).content()));
    all.extend([7, 8].map(|chapter| text(1, chapter).with_metadata("work", "serial")));
    let mut settings = CrossValidationSettings::default();
    settings.attribution.counting.sampling = Sampling::Consecutive { words: 1500 };
    let found = cross_validate(&corpus(all), &settings).unwrap();
    let fold = |id: &str| found.texts.iter().find(|held| held.text.id == id).map(|held| held.fold);
    for together in [["A0_0_1", "A0_0_2"], ["A0_1_1", "A0_copy_2"], ["A1_7_1", "A1_8_2"]] {
        assert_eq!(fold(together[0]).unwrap(), fold(together[1]).unwrap());
    }
    assert_eq!((found.folds, fold("A2_0_1")), (7, None));
    assert_eq!(found.confusion.counts, [[8, 0, 0], [0, 10, 0], [0, 0, 0]]);
}

/// All works have one style, so only a leak from a work's other samples, or from fitting on the
/// held-out ones, could beat chance.
#[test]
fn cross_validation_does_no_better_than_chance_on_false_labels() {
    let work = |work: u64| Text::new(format!("A{}_{work}", work % 2), prose(work + 100, 0, 1500));
    let mut settings = CrossValidationSettings::default();
    settings.attribution.counting.sampling = Sampling::Consecutive { words: 500 };
    assert!(cross_validate(&corpus((0..20).map(work)), &settings).unwrap().accuracy < 0.75);
}

#[test]
fn a_fold_is_judged_as_by_a_model_that_never_saw_it() {
    let faint = |place: u64| Text::new(format!("A{}_{place}", place % 3), prose(0, place, 300));
    let mut plan = CrossValidationSettings::default();
    plan.folds = 2;
    for classifier in CLASSIFIERS {
        plan.attribution.classifier = classifier;
        let found = cross_validate(&corpus((0..12).map(faint)), &plan).unwrap();
        let held: Vec<_> = found.texts.iter().filter(|held| held.fold == 1).collect();
        let (asked, known): (Vec<_>, Vec<_>) =
            (0..12).map(faint).partition(|text| held.iter().any(|held| held.text.id == text.id()));
        let plain = attribute(&corpus(known), &corpus(asked), &plan.attribution).unwrap();
        assert!(
            plain.texts.iter().map(|text| &text.nearest).eq(held.iter().map(|held| &held.nearest))
        );
    }
}

#[test]
fn cross_validation_needs_a_second_work() {
    let error = cross_validate(&corpus(texts(&[1, 1])), &CrossValidationSettings::default());
    assert!(error.unwrap_err().to_string().contains("two works"));
}

#[test]
fn rolling_finds_the_seams_of_a_spliced_text() {
    let spliced = Text::new("play", prose(0, 50, 4000) + &prose(2, 50, 3000) + &prose(0, 51, 3000));
    let mut settings = RollingSettings::default();
    settings.window = Some(1000);
    let found = rolling(&corpus(texts(&[3; 4])), &spliced, &settings).unwrap();
    assert_eq!(Vec::from_iter(found.sections.iter().map(|part| &part.nearest)), ["A0", "A2", "A0"]);
    for (section, seam) in found.sections.iter().zip([4000, 7000, 10_000]) {
        assert!(section.words.end.abs_diff(seam) <= 250 && section.named > 0.6, "{section:?}");
        assert_eq!(
            spliced.content()[section.span.clone()].split_whitespace().count(),
            section.words.len()
        );
    }
    assert_eq!(found.windows.len(), 91);
}

#[test]
fn a_text_shorter_than_the_window_is_one_window() {
    let short = Text::new("note", prose(1, 50, 600));
    let found = rolling(&corpus(texts(&[2, 2])), &short, &RollingSettings::default()).unwrap();
    assert_eq!(found.summary(), "note is nearest to A1 throughout.");
    assert!(found.windows.len() == 1 && warns(&found.warnings, Kind::Short));
}

#[test]
fn a_prolific_author_does_not_draw_the_texts_of_the_others() {
    let short = |author, work| Text::new(format!("A{author}_{work}"), prose(author, work, 700));
    let known = (0..20).map(|work| short(0, work)).chain((1..5).map(|author| short(author, 0)));
    let questioned = (0..5).flat_map(|author| (50..54).map(move |work| short(author, work)));
    let found =
        attribute(&corpus(known), &corpus(questioned), &AttributionSettings::default()).unwrap();
    let right =
        found.texts.iter().filter(|judged| judged.text.label.as_ref() == Some(&judged.nearest));
    assert!(right.count() >= 19);
}
