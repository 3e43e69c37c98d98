//! Verification with no other author known, as of just two texts.
//!
//! Nothing then shows what is usual for the language and genre. The only measure left is how far the
//! commonest words differ between the two sides, against how far they vary within each.

use std::f64::consts::LN_10;

use ndarray::{Array1, Array2, ArrayView2, Axis};
use siglum_core::{Diagnostic, Kind, Result, message, setting};
use siglum_features::{Counts, Feature, Sampling, Vocabulary, check_word_rules};
use siglum_text::Corpus;

use super::ratios::{bounds, support};
use crate::constants::{FEWEST_WORDS, STEADY_WORDS, WORK_STRENGTH};
use crate::doubts::{Doubt, Needs};
use crate::evidence::Tuning;
use crate::known::by_content;
use crate::numeric::leading;
use crate::style::{self, Tally, odds_at};
use crate::wording::find_group;
use crate::{
    Subject, Verdict, Verification, VerificationMethod, VerificationSettings, VerifiedCandidate,
    VerifiedText,
};

/// The one name that the `known` texts go by: their label or, if there is one text, its id.
pub(super) fn only_author(known: &Counts) -> Option<&String> {
    let (first, samples) = (known.samples().first()?, known.samples());
    let is_one = samples.iter().all(|sample| sample.label == first.label);
    let is_lone = samples.iter().all(|sample| sample.text == first.text);
    first.label.as_ref().or(is_lone.then_some(&first.text)).filter(|_| is_one)
}

/// The questioned texts, each beside all the known ones.
pub(crate) struct Pairing {
    asked: Counts,
    vocabulary: Vocabulary,
    doubts: Vec<Doubt>,
    pub(crate) contrasts: Vec<f64>,
}

/// Some words' rates in a body of text.
struct Side {
    rates: Array1<f64>,
    /// The squares of each part's departures from them, times its length.
    squares: Array1<f64>,
    length: f64,
    parts: f64,
}

impl Side {
    /// `counts` has a row for each part of these `lengths`.
    fn new(counts: ArrayView2<'_, f64>, lengths: &Array1<f64>) -> Self {
        let (length, each) = (lengths.sum(), lengths.view().insert_axis(Axis(1)));
        let rates = counts.sum_axis(Axis(0)) / length;
        let squares = ((&counts / &each - &rates).pow2() * each).sum_axis(Axis(0));
        Self { rates, squares, length, parts: lengths.len() as f64 }
    }

    /// The geometric mean of one more than each word's squared t, allowing for what two works by one author
    /// show at this length.
    fn contrast(&self, other: &Self) -> f64 {
        let unsure = self.length.recip() + other.length.recip();
        let words = leading((&self.rates + &other.rates).view(), STEADY_WORDS);
        let logs = words.iter().map(|&word| {
            let (one, another) = (self.rates[word], other.rates[word]);
            let by_chance =
                (one * self.length + another * other.length) / (self.length + other.length);
            let within =
                (self.squares[word] + other.squares[word]) / (self.parts + other.parts - 2.0);
            ((one - another).powi(2) / (within.max(by_chance) * unsure).max(f64::MIN_POSITIVE))
                .ln_1p()
        });
        (logs.sum::<f64>() / words.len() as f64).exp()
            / (1.0 + odds_at(WORK_STRENGTH, 2.0 / unsure)).sqrt()
    }
}

impl Pairing {
    pub(crate) fn new(
        known: &Counts,
        questioned: &Corpus,
        settings: &VerificationSettings,
    ) -> Result<Self> {
        let (mut counting, mut terms, rows) =
            (settings.counting.clone(), settings.terms.clone(), by_content(known));
        counting.sampling = Sampling::Whole;
        let asked = style::count(questioned, &counting)?;
        check_word_rules(asked.word_rules(), known.word_rules())?;
        // Punctuation may be an editor's, and one edition cannot show whether it is.
        if counting.feature() != Feature::Style {
            terms.most_frequent.get_or_insert(2 * STEADY_WORDS);
        }
        let words = style::words_only(&style::choose_terms(known, &rows, &terms)?).1;
        let vocabulary = words.only(&Vec::from_iter(0..words.terms().len().min(2 * STEADY_WORDS)));
        let side = |counts: &Counts, rows: &[usize]| -> Result<Side> {
            let parts = vocabulary.part_counts(counts, rows)?;
            let (each, words) = (parts.dim().1, vocabulary.terms().len());
            let length =
                |part: usize| counts.samples()[rows[part / each]].total as f64 / each as f64;
            let lengths = Array1::from_shape_fn(rows.len() * each, length);
            let counts = Array2::from_shape_fn((lengths.len(), words), |(part, word)| {
                parts[[part / each, part % each, word]]
            });
            Ok(Side::new(counts.view(), &lengths))
        };
        let own = side(known, &rows)?;
        let contrasts =
            (0..asked.samples().len()).map(|row| Ok(own.contrast(&side(&asked, &[row])?)));
        let contrasts = contrasts.collect::<Result<_>>()?;
        let profile = (own.rates * 100.0).insert_axis(Axis(0));
        let doubts = Needs::TODAY.doubts(
            &vocabulary,
            profile.view(),
            &Tally::new(&vocabulary, &asked)?,
            &[],
        );
        Ok(Self { asked, vocabulary, doubts, contrasts })
    }
}

/// Gives a weak ratio and never a verdict, since a genre moves these words more than an author does.
pub(super) fn verify(
    author: &str,
    known: &Counts,
    questioned: &Corpus,
    settings: &VerificationSettings,
) -> Result<Verification> {
    settings.candidate.as_ref().map(|name| find_group(&[author.to_owned()], name)).transpose()?;
    let Pairing { asked, vocabulary, doubts, contrasts } =
        Pairing::new(known, questioned, settings)?;
    let (tuning, [reject, accept]) = (Tuning::default(), bounds(0.0));
    // A few words never differ by much, whoever wrote them.
    let is_tiny =
        known.samples().iter().map(|sample| sample.words.len()).sum::<usize>() < FEWEST_WORDS;
    let judge = |(text, (contrast, doubt)): (Subject, (f64, &Doubt))| {
        let ratio = if is_tiny || doubt.bars_verdict() {
            0.0
        } else {
            tuning.log_ratio_alone(contrast) / LN_10
        };
        let candidate = VerifiedCandidate {
            author: author.to_owned(),
            score: (1.0 + 10_f64.powf(-ratio) / settings.prior_odds).recip(),
            verdict: Verdict::Undecided,
            log10_ratio: Some(ratio),
            log10_range: None,
            support: Some(support(ratio)),
        };
        VerifiedText {
            text,
            candidates: vec![candidate],
            place: None,
            terms: Vec::new(),
            sentences: Vec::new(),
            wording: Vec::new(),
            advice: Some("texts by other authors of the same period and genre would help".into()),
        }
    };
    let texts = Subject::all(asked.samples()).into_iter().zip(contrasts.into_iter().zip(&doubts));
    let problem = "with no other author known, a difference of author cannot be told from one of genre or \
                   subject, so there is no verdict";
    let mut warnings = [known.warnings(), asked.warnings()].concat();
    warnings.push(
        Diagnostic::new(Kind::Labels, problem)
            .mend(message!("give other authors as {}", setting("known"))),
    );
    warnings.extend(Needs::TODAY.warnings(asked.samples(), &doubts));
    Ok(Verification {
        method: VerificationMethod::Evidence,
        accept,
        reject,
        prior_odds: Some(settings.prior_odds),
        texts: texts.map(judge).collect(),
        terms_used: vocabulary.terms().len().min(STEADY_WORDS),
        calibration: None,
        warnings,
    })
}
