//! Fitting a model's weights to a hypothesis.

mod search;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_core::progress::announce;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_text::Text;
use smart_default::SmartDefault;

use crate::decoding::reading::Row;
use crate::decoding::reading::Step;
use crate::evaluate::links::score;
use crate::ngrams::{Chain, candidates, discount};
use crate::similarity::space::{ROW_BYTES, Space};
use crate::texts::{Catalogue, Texts, catalogue};
use crate::{Evaluation, Feature, Hypothesis, Method, Model, Weights, lee};

/// Lee's model is trained on a full table of similarities; one of this size takes 160 MB.
const MOST_PAIRS: u64 = 20_000_000;
/// Fewer derived or underived units than this say little about the weights.
const FEW_UNITS: usize = 20;

/// How to [`train`].
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TrainSettings {
    /// The method whose weights are fitted.
    pub method: Method,
    /// The features that are switched on; all by default.
    #[default(Feature::ALL.to_vec())]
    pub features: Vec<Feature>,
    /// The seed of the search.
    pub seed: u64,
}

/// A trained model, and how far its hypothesis determines it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Training {
    /// The model at the centre of those that fit best.
    pub model: Model,
    /// How well it fits the hypothesis that it was trained on.
    pub fit: Evaluation,
    /// How well the method's built-in weights fit, with the same features.
    pub untrained: Evaluation,
    /// A sample of the models that fit as well. They may disagree on other text.
    pub tied: Vec<Model>,
    /// What bears on how far to trust the model.
    pub warnings: Vec<Diagnostic>,
}

impl Training {
    /// The finding in one sentence.
    pub fn summary(&self) -> String {
        let Self { fit, untrained, .. } = self;
        format!(
            "The model fits the hypothesis with F_source {:.3} and F_align {:.3} (untrained: {:.3} and {:.3}).",
            fit.source.f, fit.align.f, untrained.source.f, untrained.align.f
        )
    }
}

/// Searches for the weights with the best F_source + F_align on the hypothesis's range.
///
/// Many weights usually tie. The one returned is their centre, or the tied point nearest to it.
///
/// # Errors
/// If the texts cannot be aligned or are not those that the hypothesis was read with, or if they
/// make over 20 million pairs of units for [`Method::Lee`].
///
/// ```
/// use siglum_reuse::{Hypothesis, TrainSettings, train};
/// use siglum_text::Text;
///
/// let sources = [Text::new("diary", "The river rose above the bridge. We fled to the hills.")];
/// let target = Text::new("history", "Nobody knew. The river was rising. They fled uphill.");
/// let table = "target,source\n2-3,1-2";
/// let hypothesis = Hypothesis::parse("mine.csv", table, &sources, &target, &Default::default())?;
/// let training = train(&sources, &target, &hypothesis, &TrainSettings::default())?;
/// assert_eq!(training.fit.align.f, 1.0);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn train(
    sources: &[Text],
    target: &Text,
    hypothesis: &Hypothesis,
    settings: &TrainSettings,
) -> Result<Training> {
    let texts = Texts::new(sources, target)?;
    let same = |known: &Catalogue, given: Catalogue| known.references == given.references;
    if !hypothesis.complete
        || !same(&hypothesis.sources, catalogue(&texts.sources))
        || !same(&hypothesis.target, catalogue([&texts.target]))
    {
        return Err(hypothesis
            .error("it was not read with these texts")
            .mend("read it again with them"));
    }
    let (method, rows) = (settings.method, hypothesis.rows.clone());
    if method == Method::Lee {
        lee::allow_sources(sources.len())?;
        texts.columns.allow(rows.len(), MOST_PAIRS, "training Lee's model")?;
    }
    // Each thread decodes by itself.
    let (threads, columns) = (rayon::current_num_threads() as u64, &texts.columns);
    let decoding = match method {
        Method::Ngrams => threads * rows.len() as u64 * ROW_BYTES,
        Method::Lee => {
            8 * (rows.len() * columns.len()) as u64 + threads * lee::memory(rows.len(), columns)
        }
    };
    Space::require_room(&texts, method, rows.len(), decoding, "training on these texts")?;
    announce("training");
    let space = &Space::new(&texts, method);
    // No weight changes the similarities, so they are computed once.
    let decode: Box<dyn Fn(Weights) -> Vec<Step> + Sync> = match method {
        Method::Ngrams => {
            let origins = candidates(space, rows.clone());
            Box::new(move |weights| {
                let chain = Chain::new(columns, weights);
                discount(space, rows.start, &chain, &mut origins.clone(), chain.decode(&origins))
            })
        }
        Method::Lee => {
            let mut table = vec![Row::default(); rows.len()];
            table.par_iter_mut().zip(rows).for_each(|(cells, row)| space.fill(row, cells));
            Box::new(move |weights| {
                lee::decode(table.len(), columns, weights, |row, cells| {
                    cells.single.clone_from(&table[row].single);
                    cells.pair.clone_from(&table[row].pair);
                })
            })
        }
    };
    let fit = |weights: Weights| {
        let steps = decode(weights);
        let pairs =
            steps.iter().flat_map(|step| step.origin.columns().map(|column| (step.row, column)));
        score(&pairs.collect::<Vec<_>>(), hypothesis)
    };

    let built_in = Model::built_in(method).keeping(&settings.features).weights();
    let (centre, tied) = search::best_weights(method, built_in, settings.seed, |weights| {
        let Evaluation { source, align, .. } = fit(weights);
        source.f + align.f
    });
    let tied = tied.into_iter().map(|weights| Model::built_in(method).with_weights(weights));
    let warnings = [texts.lemma_warning(method == Method::Lee), imbalance(hypothesis)];
    let mut model = Model::built_in(method).with_weights(centre)?;
    model.word_rules = (**target.word_rules()).clone();
    Ok(Training {
        model,
        fit: fit(centre),
        untrained: fit(built_in),
        tied: tied.collect::<Result<_, _>>()?,
        warnings: warnings.into_iter().flatten().chain(hypothesis.warnings.clone()).collect(),
    })
}

fn imbalance(hypothesis: &Hypothesis) -> Option<Diagnostic> {
    let derived = hypothesis.origins.iter().flatten().count();
    let underived = hypothesis.origins.len() - derived;
    let problem = format!(
        "it has {derived} derived and {underived} underived units, and with fewer than \
         {FEW_UNITS} of either the weights may not hold on other text"
    );
    (derived.min(underived) < FEW_UNITS).then(|| hypothesis.error(&problem).as_kind(Kind::Labels))
}
