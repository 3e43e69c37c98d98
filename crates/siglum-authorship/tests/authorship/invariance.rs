//! No result depends on the names or order of files, and little on how words are divided among them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use siglum_authorship::{
    AttributionSettings, Classifier, VerificationMethod, VerificationSettings, attribute, cluster,
    cross_validate, rolling, verify,
};
use siglum_text::Text;

use crate::writers::{corpus, prose};

const TEXTS: u64 = 14;
const AUTHORS: u64 = 4;

/// Texts so short that a small change would show, in some `order` and under names that follow it.
/// The authors' names are turned by the first text.
fn known(order: &[u64]) -> (Vec<Text>, BTreeMap<String, u64>) {
    let name = |author: u64| format!("N{}", (author + order[0]) % AUTHORS);
    let text = |(place, &work): (usize, &u64)| {
        let author = work % 7 % AUTHORS;
        Text::new(format!("{}_{place}", name(author)), prose(author, work, 200))
            .with_metadata("own", work.to_string())
    };
    (
        order.iter().enumerate().map(text).collect(),
        (0..AUTHORS).map(|author| (name(author), author)).collect(),
    )
}

/// Every figure of every command, by what it is about.
fn figures(order: &[u64]) -> BTreeMap<String, f64> {
    let ((known, author), mut figures) = (known(order), BTreeMap::new());
    let (known, text) = (corpus(known), Text::new("q", prose(1, 50, 200)));
    let questioned = corpus([text.clone()]);
    for classifier in [Classifier::Evidence, Classifier::Linear] {
        let mut settings = AttributionSettings::default();
        settings.classifier = classifier;
        let found = attribute(&known, &questioned, &settings).unwrap();
        figures.insert(format!("{classifier} threshold"), found.calibration.threshold.unwrap());
        figures.extend(
            found.texts[0]
                .candidates
                .iter()
                .map(|one| (format!("{classifier} {}", author[&one.author]), one.score)),
        );
    }
    for method in [VerificationMethod::Evidence, VerificationMethod::Imposters] {
        let mut settings = VerificationSettings::default();
        settings.method = method;
        let found = verify(&known, &questioned, &settings).unwrap();
        figures.extend(
            found.texts[0]
                .candidates
                .iter()
                .map(|one| (format!("verify {method} {}", author[&one.author]), one.score)),
        );
    }
    let rolled = rolling(&known, &text, &Default::default()).unwrap();
    figures.extend(
        rolled
            .authors
            .iter()
            .zip(&rolled.windows[0].scores)
            .map(|(name, &score)| (format!("rolling {}", author[name]), score)),
    );
    for held in cross_validate(&known, &Default::default()).unwrap().texts {
        let own = &held.text.metadata["own"];
        figures.insert(format!("held out {own} as {}", author[&held.nearest]), held.fold as f64);
    }
    let mut clusters = BTreeMap::<_, BTreeSet<_>>::new();
    for placed in cluster(&known, &Default::default()).unwrap().texts {
        clusters.entry(placed.cluster).or_default().insert(placed.text.metadata["own"].clone());
    }
    figures.extend(clusters.values().map(|members| (format!("cluster {members:?}"), 0.0)));
    figures
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn names_and_order_change_nothing(order in Just(Vec::from_iter(0..TEXTS)).prop_shuffle()) {
        let (found, plain) = (figures(&order), figures(&Vec::from_iter(0..TEXTS)));
        prop_assert!(found.keys().eq(plain.keys()));
        for (about, figure) in found {
            prop_assert!((figure - plain[&about]).abs() < 1e-6, "{}", about);
        }
    }

    #[test]
    fn dividing_an_authors_words_among_files_changes_little(files in 2..=6_usize, asked in 0..3_u64) {
        let works = Vec::from_iter((0..6).map(|work| prose(1, work, 600)));
        let ratio = |files: usize, feature| {
            let own = works.chunks(works.len().div_ceil(files)).enumerate();
            let own = own.map(|(file, works)| Text::new(format!("A1_{file}"), works.concat()));
            let others = (2..12).flat_map(|author| (0..3).map(move |work| Text::new(format!("A{author}_{work}"), prose(author, work, 600))));
            let mut settings = VerificationSettings::default();
            (settings.candidate, settings.counting.feature) = (Some("A1".into()), feature);
            let questioned = corpus([Text::new("q", prose(if asked == 0 { 77 } else { 1 }, 50 + asked, 600))]);
            verify(&corpus(own.chain(others)), &questioned, &settings).unwrap().texts[0].candidates[0].log10_ratio.unwrap()
        };
        let [divided, whole] = [files, 1].map(|files| ratio(files, Some(siglum_features::Feature::Words)));
        prop_assert!((divided - whole).abs() < 0.2 * whole.abs(), "{} and {}", divided, whole);
        // Only the opening of a long file gives runs of letters, so it proves less, but on the same side.
        for ratio in [files, 1].map(|files| ratio(files, None)) {
            prop_assert!(if asked == 0 { ratio < -1.0 } else { ratio > 0.5 }, "{}", ratio);
        }
    }
}
