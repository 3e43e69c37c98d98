//! Links scored against a hypothesis.

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::Serialize;
use siglum_core::{Diagnostic, Kind, Result, message, setting};

use crate::{CitedLink, Hypothesis};

/// Precision, recall and their harmonic mean. A share of nothing is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measure {
    /// How many of those found are right.
    pub right: usize,
    /// How many were found.
    pub found: usize,
    /// How many the hypothesis has.
    pub gold: usize,
    /// `right / found`.
    pub precision: f64,
    /// `right / gold`.
    pub recall: f64,
    /// `2 right / (found + gold)`.
    pub f: f64,
}

/// How well links fit a [`Hypothesis`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// Lee's F_source: target units, each right if it is derived at all.
    pub source: Measure,
    /// Lee's F_align: target units, each right if one of its sources lies in the cited passage.
    pub align: Measure,
    /// Pairs of units, for a hypothesis that lists pairs. A row of passages counts as every pair in it.
    pub pairs: Measure,
    /// The share of units on whose being derived both agree; `None` without the texts.
    pub agreement: Option<f64>,
    /// For each of [`Hypothesis::references`], whether it has a link.
    #[serde(skip)]
    pub linked: Vec<bool>,
    /// For each of them, whether the links and the hypothesis agree on its being derived.
    #[serde(skip)]
    agreed: Vec<bool>,
    /// What bears on how far to trust the figures.
    pub warnings: Vec<Diagnostic>,
}

impl Measure {
    fn new(right: usize, found: usize, gold: usize) -> Self {
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let (precision, recall) = (share(right, found), share(right, gold));
        Self { right, found, gold, precision, recall, f: share(2 * right, found + gold) }
    }
}

impl Evaluation {
    /// The finding in one sentence.
    pub fn summary(&self) -> String {
        format!(
            "The links find {} of the {} derived units and add {}; {} have the right source.",
            self.source.right,
            self.source.gold,
            self.source.found - self.source.right,
            self.align.right
        )
    }

    /// The counts for McNemar's test: the units on which only this evaluation agreed, and those on
    /// which only the other did. The two may differ in their links or in their hypothesis.
    ///
    /// # Errors
    /// If they are not of the same units of a text.
    pub fn discordant(&self, other: &Self) -> Result<(usize, usize)> {
        if self.agreement.and(other.agreement).is_none() || self.agreed.len() != other.agreed.len()
        {
            let hint = "read both with the same target and range";
            return Err(Diagnostic::data("the two hypotheses cover different units").mend(hint));
        }
        let count =
            |wanted| self.agreed.iter().zip(&other.agreed).filter(|&both| both == wanted).count();
        Ok((count((&true, &false)), count((&false, &true))))
    }
}

/// Scores `links` against a hypothesis. Links outside its range are left out.
///
/// # Errors
/// If a link cites a unit that the hypothesis's texts lack.
///
/// ```
/// use siglum_reuse::{CitedLink, Hypothesis, evaluate};
/// use siglum_text::Text;
///
/// let (source, target) = (Text::new("s", "One. Two. Three."), Text::new("t", "Un. Deux. Trois."));
/// let gold = Hypothesis::parse("gold", "target,source\n1-2,1-2", &[source], &target, &Default::default())?;
/// let evaluation = evaluate([CitedLink::new("1", "1", None), CitedLink::new("3", "2", None)], &gold)?;
/// assert_eq!((evaluation.source.f, evaluation.align.f), (1.0, 0.5));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn evaluate(
    links: impl IntoIterator<Item = impl Into<CitedLink>>,
    hypothesis: &Hypothesis,
) -> Result<Evaluation> {
    let Hypothesis { sources, target, rows, complete, .. } = hypothesis;
    // Without the texts, units that the hypothesis never cites are numbered after those it does.
    let mut uncited = HashMap::default();
    let mut number =
        |known: Option<usize>, after: usize, id: Option<String>, reference: String| match known {
            Some(unit) => Ok(unit),
            None if *complete => Err(Diagnostic::data(format!(
                "the result does not fit the texts: {reference:?} is not exactly one of their units"
            ))
            .mend("give the texts that it was made from")),
            None => {
                let next = after + uncited.len();
                Ok(*uncited.entry((after, id, reference)).or_insert(next))
            }
        };
    let mut pairs = BTreeSet::new();
    for link in links {
        let link: CitedLink = link.into();
        let column = hypothesis.column(&link);
        let column = number(column, sources.references.len(), link.source_id, link.source)?;
        let row = number(target.unit(&link.target, None), rows.end, None, link.target)?;
        if rows.contains(&row) || !complete {
            pairs.insert((row - rows.start, column));
        }
    }
    let mut evaluation = score(&pairs.into_iter().collect::<Vec<_>>(), hypothesis);
    evaluation.warnings.extend(hypothesis.warnings.clone());
    let is_passage = |reference: &String| reference.contains(['-', '–', ',', ';']);
    let unmatched = evaluation.source.right == 0 && evaluation.source.found > 0;
    if !complete
        && (unmatched || target.references.iter().chain(&sources.references).any(is_passage))
    {
        let hint = message!(
            "give {} and {} if it cites ranges or spells references differently",
            setting("source"),
            setting("target")
        );
        let warning = hypothesis.error("it was compared letter for letter");
        evaluation.warnings.push(warning.as_kind(Kind::Labels).mend(hint));
    }
    Ok(evaluation)
}

/// Scores distinct, sorted pairs of a row in the hypothesis's range and a column.
pub(crate) fn score(pairs: &[(usize, usize)], hypothesis: &Hypothesis) -> Evaluation {
    let origins = &hypothesis.origins;
    let mut linked = vec![false; origins.len()];
    let (mut found, mut derived, mut aligned, mut right_pairs) = (0, 0, 0, 0);
    for links in pairs.chunk_by(|a, b| a.0 == b.0) {
        found += 1;
        let Some(origin) = origins.get(links[0].0) else { continue };
        linked[links[0].0] = true;
        let Some(stretches) = origin else { continue };
        let right = links
            .iter()
            .filter(|(_, column)| stretches.iter().any(|cited| cited.contains(column)))
            .count();
        derived += 1;
        aligned += usize::from(right > 0);
        right_pairs += right;
    }
    let gold = origins.iter().flatten().count();
    let gold_pairs = origins.iter().flatten().flatten().map(|stretch| stretch.len()).sum();
    let agreed: Vec<bool> =
        linked.iter().zip(origins).map(|(&linked, origin)| linked == origin.is_some()).collect();
    let agreement = agreed.iter().filter(|&&agreed| agreed).count() as f64 / agreed.len() as f64;
    Evaluation {
        source: Measure::new(derived, found, gold),
        align: Measure::new(aligned, found, gold),
        pairs: Measure::new(right_pairs, pairs.len(), gold_pairs),
        agreement: hypothesis.complete.then_some(agreement),
        linked,
        agreed,
        warnings: Vec::new(),
    }
}
