//! What the fixtures of each version gave when it was released. No figure here may ever change: a
//! method that scores otherwise needs a new version of its format.

use siglum::Text;
use siglum::authorship::{Attribution, AttributionModel};
use siglum::features::{Marker, MarkerVocabulary, MeasureSettings, measure};
use siglum::reuse::{AlignSettings, Model, align};

use crate::corpora::{book, corpus, papers};

fn fixture(of_crate: &str, name: &str) -> String {
    format!("{}/../crates/siglum-{of_crate}/tests/fixtures/{name}.json", env!("CARGO_MANIFEST_DIR"))
}

fn is_pinned(found: &[f64], pinned: &[f64]) -> bool {
    let agree =
        |(found, pinned): (&f64, &f64)| (found - pinned).abs() <= 2e-6 * pinned.abs().max(1.0);
    found.len() == pinned.len() && found.iter().zip(pinned).all(agree)
}

fn attributed(name: &str, texts: Vec<Text>) -> Attribution {
    let model = AttributionModel::load(fixture("authorship", name)).unwrap();
    model.attribute(&corpus(texts)).unwrap()
}

#[test]
fn attribution_models_give_their_scores() {
    // The first text's best score, the sums of all scores and of the evidence, and the verdicts.
    for (name, pinned) in [
        ("attribution-linear-v1", [1.119412, 30.902311, 8.959836, 0.0]),
        ("attribution-delta-v1", [-18.649432, 589.445174, 7.3175, 0.0]),
        ("attribution-three-authors-v1", [1.928867, 61.652903, 7.042972, 15.0]),
        ("attribution-word-rules-v2", [2.083459, 66.169501, 7.429205, 15.0]),
        ("attribution-evidence-v2", [0.096765, 5.645759, 0.726779, 0.0]),
        ("attribution-samples-v1", [1.408336, 76.942676, 4.404953, 30.0]),
        ("attribution-levelled-v2", [-0.204627, 42.402892, 2.409074, 10.0]),
        ("attribution-linear-v2", [1.301557, 57.273465, 6.913686, 15.0]),
        ("attribution-delta-v2", [0.999597, 46.627117, 3.568661, 14.0]),
        ("attribution-evidence-v3", [0.069455, 3.791665, 0.479532, 0.0]),
    ] {
        let texts = attributed(name, papers(&["Disputed", "Joint"])).texts;
        let candidates = texts.iter().flat_map(|text| &text.candidates);
        let found = [
            texts[0].candidates[0].score,
            candidates.map(|candidate| candidate.score.abs()).sum(),
            texts.iter().flat_map(|text| &text.evidence).map(|term| term.weight).sum(),
            texts.iter().filter(|text| text.author.is_some()).count() as f64,
        ];
        assert!(is_pinned(&found, &pinned), "{name}: {found:?}");
    }
}

#[test]
fn an_attribution_model_judges_a_bare_text_as_it_did() {
    let bare =
        papers(&["Disputed"])[0].body_text().replace(|mark: char| mark.is_ascii_punctuation(), " ");
    let judged =
        attributed("attribution-evidence-v3", vec![Text::new("bare", bare)]).texts.remove(0);
    let found = Vec::from_iter(judged.candidates.iter().map(|candidate| candidate.score));
    assert!(is_pinned(&found, &[0.182988, -0.089091, -0.16433]), "{found:?}");
}

#[test]
fn an_attribution_model_doubts_the_texts_that_it_did() {
    let text = |id: &str, known: usize, foreign: usize| {
        Text::new(id, "the ".repeat(known) + &"mot ".repeat(foreign))
    };
    let texts = vec![
        text("foreign", 29, 71),
        text("native", 30, 70),
        text("short", 26, 0),
        text("long enough", 27, 0),
    ];
    let warnings = attributed("attribution-linear-v1", texts).warnings;
    let doubted = Vec::from_iter(warnings.iter().rev().take(2).map(|warning| warning.texts()));
    assert_eq!(doubted, [["foreign"], ["short"]]);
}

#[test]
fn alignment_models_give_their_links() {
    // The number of links, and the sums of their sources' positions, scores and confidences.
    let (mark, luke) = ([book("Mark")], book("Luke"));
    for (name, pinned) in [
        ("model-1", [510.0, 177157.0, 82.82, 438.144962]),
        ("model-2", [357.0, 116394.0, 64.095249, 312.305559]),
        ("model-3", [358.0, 116906.0, 63.146524, 312.024626]),
        ("ngrams-model-1", [359.0, 117384.0, 63.413273, 312.83931]),
    ] {
        let mut settings = AlignSettings::default();
        settings.model = Model::load(fixture("reuse", name)).unwrap();
        let links = align(&mark, &luke, &settings).unwrap().links;
        let found = [
            links.len() as f64,
            links.iter().map(|link| link.source_unit as f64).sum(),
            links.iter().map(|link| link.score.total()).sum(),
            links.iter().map(|link| link.confidence).sum(),
        ];
        assert!(is_pinned(&found, &pinned), "{name}: {found:?}");
    }
}

#[test]
fn a_marker_vocabulary_gives_its_figures() {
    use Marker::{Bigrams, Letters, Punctuation, SentenceDeviation, SentenceMean, Words};
    let mut settings = MeasureSettings::default();
    settings.markers = vec![Letters, Bigrams, Punctuation, Words, SentenceMean, SentenceDeviation];
    // Each column's sum over the texts.
    for (name, pinned) in [
        ("marker-vocabulary-v2", &[0.542123, 4.457877][..]),
        ("marker-vocabulary-v1", &[2.908547, 2.091453, 48.470935]),
        (
            "every-marker-v1",
            &[
                2.863722, 2.136278, 2.831093, 2.168907, 4.703769, 0.18552, 0.110711, 0.071429,
                4.113095, 0.815476, 92.241573,
            ],
        ),
    ] {
        let vocabulary = MarkerVocabulary::load(fixture("features", name)).unwrap();
        let texts = corpus(papers(&["Jay"])).with_word_rules(vocabulary.word_rules().clone());
        let measured = measure(&texts, &settings).unwrap();
        let sums =
            vocabulary.matrix(&measured).unwrap().values().sum_axis(siglum::ndarray::Axis(0));
        assert!(is_pinned(&sums.to_vec(), pinned), "{name}: {sums}");
    }
}
