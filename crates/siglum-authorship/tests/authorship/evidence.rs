//! Likelihood ratios and probabilities, and the texts that get none.

use siglum_authorship::{
    AttributionModel, AttributionSettings, RatioBand, RollingSettings, Verdict,
    VerificationSettings, VerifiedText, attribute, rolling, support, verify,
};
use siglum_core::{Diagnostic, Kind};
use siglum_features::Sampling;
use siglum_text::Text;

use crate::writers::{assert_finite, corpus, prose, says, text, texts, warns};

/// What is said of A1 for one text.
fn verified(known: Vec<Text>, questioned: Text) -> (VerifiedText, Vec<Diagnostic>) {
    let mut settings = VerificationSettings::default();
    settings.candidate = Some("A1".into());
    let mut found = verify(&corpus(known), &corpus([questioned]), &settings).unwrap();
    assert_finite(&found);
    (found.texts.remove(0), found.warnings)
}

fn ratio(known: Vec<Text>, questioned: Text) -> f64 {
    verified(known, questioned).0.candidates[0].log10_ratio.unwrap()
}

#[test]
fn the_author_is_supported_and_a_stranger_is_not() {
    for (author, verdict, support) in
        [(1, Verdict::Accepted, "support"), (77, Verdict::Rejected, "for another author")]
    {
        let found = verified(texts(&[3; 12]), text(author, 50)).0.candidates.remove(0);
        let (ratio, [least, most]) = (found.log10_ratio.unwrap(), found.log10_range.unwrap());
        assert_eq!(found.verdict, verdict);
        assert!(
            found.support.unwrap().ends_with(support)
                && least <= ratio
                && ratio <= most
                && least < most
        );
        assert!((found.score / (1.0 - found.score) / 10_f64.powf(ratio) - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_candidate_is_accepted_only_over_their_rivals() {
    let (known, questioned) = (corpus(texts(&[3; 12])), corpus([text(1, 50)]));
    let tried = |candidate: Option<&str>| {
        let mut settings = VerificationSettings::default();
        // At these odds anyone passes who is tried alone.
        (settings.candidate, settings.prior_odds) = (candidate.map(String::from), 1e9);
        verify(&known, &questioned, &settings).unwrap().texts.remove(0).candidates
    };
    let (alone, all) = (tried(Some("A2")).remove(0), tried(None));
    let among = all.iter().find(|one| one.author == "A2").unwrap();
    assert_eq!((alone.verdict, among.verdict), (Verdict::Accepted, Verdict::Undecided));
    assert_eq!(among.score, alone.score);
    let accepted = all.iter().filter(|one| one.verdict == Verdict::Accepted);
    assert_eq!(Vec::from_iter(accepted.map(|one| &one.author)), ["A1"]);
}

#[test]
fn ratios_are_worded_on_the_forensic_scale() {
    let degrees = [
        "weak",
        "moderate",
        "moderately strong",
        "strong",
        "very strong",
        "very strong",
        "extremely strong",
    ];
    for (tens, degree) in (0..).zip(degrees) {
        assert_eq!(support(f64::from(tens) + 0.5), format!("{degree} support"));
    }
    assert_eq!(support(-2.5), "moderately strong support for another author");
    assert_eq!(support(0.2), "no support either way");
}

#[test]
fn the_ratios_are_tested_on_the_known_texts() {
    let tested = |known| {
        let model = AttributionModel::fit(&corpus(known), &Default::default()).unwrap();
        model.calibration().ratios.clone()
    };
    let distinct = tested(texts(&[3; 8])).unwrap();
    assert!(distinct.cllr < 0.3 && distinct.misleading() == [0.0; 2], "{distinct:?}");
    for side in [|band: &RatioBand| band.own, |band: &RatioBand| band.strangers] {
        assert!((distinct.bands.iter().map(side).sum::<f64>() - 1.0).abs() < 1e-9);
    }
    let alike = |place: u64| Text::new(format!("A{}_{place}", place % 10), prose(0, place, 300));
    assert!((tested((0..40).map(alike).collect()).unwrap().cllr - 1.0).abs() < 0.15);
    assert_eq!(tested(texts(&[1; 8])), None);
}

#[test]
fn a_saved_model_verifies_as_its_texts_do() {
    let (known, questioned) = (corpus(texts(&[3, 3, 2, 1])), corpus([text(1, 50), text(77, 0)]));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.json");
    AttributionModel::fit(&known, &Default::default()).unwrap().save(&path).unwrap();
    let settings = VerificationSettings::default();
    let saved = AttributionModel::load(&path).unwrap().verify(&questioned, &settings).unwrap();
    let direct = verify(&known, &questioned, &settings).unwrap();
    assert_eq!((saved.texts, saved.calibration), (direct.texts, direct.calibration));
}

#[test]
fn a_longer_text_proves_more() {
    let of = |words| ratio(texts(&[3; 12]), Text::new("q", prose(1, 50, words)));
    assert!(of(60) < of(400) && of(400) < of(3000));
}

#[test]
fn where_the_authors_do_not_differ_the_ratio_stays_near_one() {
    let alike = |place: u64| Text::new(format!("A{}_{place}", place % 10), prose(0, place, 300));
    for work in 50..55 {
        let (found, _) =
            verified((0..40).map(alike).collect(), Text::new("q", prose(0, work, 300)));
        assert!(found.candidates[0].log10_ratio.unwrap().abs() < 0.5, "{found:?}");
        assert!(found.advice.unwrap().contains("a longer questioned text"));
    }
}

#[test]
fn the_word_and_sentence_that_carry_the_evidence_are_shown() {
    let habit = |text: Text| Text::new(text.id(), text.content().replace("w1 ", "whilst "));
    let known = texts(&[3; 8])
        .into_iter()
        .map(|text| if text.label() == Some("A1") { habit(text) } else { text });
    let sentences =
        (0..40).map(|work| format!("W0 {}. ", prose(1, 50 + work, 20).trim().replace("w1 ", "")));
    let content =
        String::from_iter(sentences) + "Whilst w0 whilst w2 whilst w3 " + &"whilst ".repeat(20);
    let (found, _) = verified(known.collect(), Text::new("q", content));
    assert!(
        found
            .terms
            .iter()
            .any(|term| term.term == "whilst" && term.weight > 0.0 && term.in_others == 0.0)
    );
    assert!(
        found.sentences[0].reference == "41" && found.sentences[0].text.starts_with("Whilst w0")
    );
}

#[test]
fn a_tiny_or_foreign_text_gets_no_verdict_from_any_command() {
    let known = || corpus(texts(&[3; 8]));
    for (content, warning) in
        [(prose(1, 50, 4), "under 50 words"), ("καὶ εἶπεν αὐτοῖς ".repeat(500), "another language")]
    {
        let asked = || Text::new("q", &content);
        let (tested, warnings) = verified(texts(&[3; 8]), asked());
        assert!(tested.candidates[0].verdict == Verdict::Undecided && says(&warnings, warning));
        let judged = attribute(&known(), &corpus([asked()]), &Default::default()).unwrap();
        assert_eq!(judged.texts[0].verdict(&judged.calibration), "no verdict");
        assert!(judged.summary().contains("no verdict") && says(&judged.warnings, warning));
        let rolled = rolling(&known(), &asked(), &RollingSettings::default()).unwrap();
        assert!(
            rolled.windows.iter().all(|window| window.author.is_none())
                && says(&rolled.warnings, warning)
        );
    }
}

#[test]
fn probabilities_add_up_with_someone_else() {
    let questioned = corpus([text(1, 50), text(77, 0)]);
    let found = attribute(&corpus(texts(&[3; 8])), &questioned, &Default::default()).unwrap();
    for judged in &found.texts {
        let known: f64 =
            judged.candidates.iter().map(|candidate| candidate.probability.unwrap()).sum();
        assert!((known + judged.someone_else.unwrap() - 1.0).abs() < 1e-9);
    }
    assert!(
        found.texts[0].candidates[0].probability.unwrap() > 0.9
            && found.texts[1].someone_else.unwrap() > 0.9,
        "{:?} {:?}",
        found.texts[0].candidates[0],
        found.texts[1].candidates
    );
    let rolled = rolling(&corpus(texts(&[3; 8])), &text(1, 50), &Default::default()).unwrap();
    for window in rolled.windows {
        assert!(
            (window.probabilities.unwrap().iter().sum::<f64>() + window.someone_else.unwrap()
                - 1.0)
                .abs()
                < 1e-9
        );
    }
}

#[test]
fn the_self_test_shows_an_author_who_is_not_recognised() {
    let mut known = texts(&[3, 3, 3, 3, 1]);
    known.extend([60, 61].map(|author| Text::new(format!("Two_{author}"), prose(author, 0, 3000))));
    let found = attribute(&corpus(known), &corpus([text(1, 50)]), &Default::default()).unwrap();
    let named =
        Vec::from_iter(found.calibration.by_author.iter().map(|test| (test.held_out, test.named)));
    assert_eq!(named[3..], [(3, Some(1.0)), (0, None), (2, Some(0.0))]);
    assert!(
        found.warnings.iter().any(|warning| warning.to_string().contains("not named")
            && warning.to_string().ends_with("Two"))
    );
}

#[test]
fn a_sampled_text_gets_one_verdict_on_all_its_words() {
    let mut settings = AttributionSettings::default();
    settings.counting.sampling = Sampling::Consecutive { words: 1000 };
    let questioned = corpus([Text::new("q", prose(1, 50, 2700))]);
    let found = attribute(&corpus(texts(&[3; 6])), &questioned, &settings).unwrap();
    let [whole] = found.verdicts() else { panic!("{:?}", found.whole_texts) };
    assert_eq!(
        (found.texts.len(), whole.text.length, whole.author.as_deref()),
        (2, Some(2700), Some("A1"))
    );
    assert!(found.summary() == "q is attributed to A1." && warns(&found.warnings, Kind::Skipped));
}

#[test]
fn one_file_an_author_is_enough_to_rank_them() {
    let file = |author| {
        Text::new(
            format!("A{author}_all"),
            String::from_iter((0..4).map(|work| prose(author, work, 1000))),
        )
    };
    let questioned = (0..2).flat_map(|author| (50..55).map(move |work| text(author, work)));
    let found =
        attribute(&corpus((0..2).map(file)), &corpus(questioned), &Default::default()).unwrap();
    assert!(found.texts.iter().all(|judged| judged.text.label.as_ref() == Some(&judged.nearest)));
}
