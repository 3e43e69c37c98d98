//! From a text's scores to its candidates, verdict and evidence, whichever classifier gave them.

use ndarray::{Array1, ArrayView1, ArrayView2};
use rayon::prelude::*;
use siglum_core::Result;

use super::scorer::{Rule, Scores};
use crate::doubts::Doubt;
use crate::numeric::leading;
use crate::prior::Beliefs;
use crate::style::Tally;
use crate::{AttributedText, Calibration, Candidate, Evidence, Subject};

const CANDIDATES_SHOWN: usize = 20;
const EVIDENCE_SHOWN: usize = 12;

pub(crate) struct Bench<'a> {
    pub(crate) rule: &'a Rule,
    pub(crate) calibration: &'a Calibration,
    pub(crate) terms: &'a [String],
    /// Each author's mean percentage of each term.
    pub(crate) profiles: ArrayView2<'a, f64>,
    /// Before a text is read. Given if the scores are likelihood ratios.
    pub(crate) beliefs: Option<Beliefs>,
}

/// How the authors stand for one text.
pub(crate) struct Standing {
    /// The leading authors, from the nearest down.
    pub(crate) order: Vec<usize>,
    pub(crate) ranking: Array1<f64>,
    pub(crate) scores: Array1<f64>,
    pub(crate) probabilities: Option<Array1<f64>>,
    pub(crate) someone_else: Option<f64>,
    pub(crate) verdict: Option<String>,
}

impl Bench<'_> {
    pub(crate) fn standing(&self, scores: ArrayView1<'_, f64>, doubt: Doubt) -> Standing {
        // So the nearest author is the most probable, whatever was believed beforehand.
        let weighed = self.beliefs.as_ref().map(|before| before.authors.log10() + scores);
        let ranking = weighed.unwrap_or_else(|| scores.to_owned());
        let order = leading(ranking.view(), CANDIDATES_SHOWN);
        let mut scores = scores.to_owned();
        if self.beliefs.is_some() && doubt.is_foreign {
            scores.fill(0.0);
        }
        let after = self.beliefs.as_ref().map(|before| before.after(scores.view()));
        let threshold = self.calibration.threshold.filter(|_| !doubt.bars_verdict());
        let is_named = threshold.is_some_and(|least| match &after {
            Some(after) => after.authors[order[0]] > 0.5,
            None => scores[order[0]] >= least,
        });
        let verdict = is_named.then(|| self.calibration.confusion.authors[order[0]].clone());
        let (probabilities, someone_else) = after.map(|it| (it.authors, it.someone_else)).unzip();
        Standing { order, ranking, scores, probabilities, someone_else, verdict }
    }

    /// Judges the `texts` that are the rows of `tally`, to which the rule gave these `scores`.
    pub(crate) fn judge(
        &self,
        texts: Vec<Subject>,
        Scores { values: scores, readings }: Scores,
        tally: &Tally,
        doubts: &[Doubt],
    ) -> Result<Vec<AttributedText>> {
        let rows = scores.rows().into_iter().zip(doubts);
        let standings = Vec::from_iter(rows.map(|(scores, &doubt)| self.standing(scores, doubt)));
        let pairs = Vec::from_iter(standings.iter().map(|found| [found.order[0], found.order[1]]));
        let (leanings, authors) =
            (self.rule.leanings(tally, &pairs)?, &self.calibration.confusion.authors);
        let judge = |(row, (text, standing)): (usize, (Subject, Standing))| {
            let ([first, second], scores) = (pairs[row], &standing.scores);
            let candidate = |&author: &usize| Candidate {
                author: authors[author].clone(),
                score: scores[author],
                margin: scores[author] - scores[if author == first { second } else { first }],
                probability: standing.probabilities.as_ref().map(|all| all[author]),
            };
            let pulls = leanings.row(row).abs();
            let (total, heaviest) =
                (pulls.sum(), leading(pulls.view(), EVIDENCE_SHOWN).into_iter());
            let evidence = |term: usize| Evidence {
                term: self.terms[term].clone(),
                weight: leanings[[row, term]] / total,
                in_text: tally.counts[[row, term]] / tally.lengths[row] * 100.0,
                in_nearest: self.profiles[[first, term]],
                in_runner_up: self.profiles[[second, term]],
            };
            AttributedText {
                text,
                nearest: authors[first].clone(),
                candidates: standing.order.iter().map(candidate).collect(),
                ranking: standing.ranking.into_raw_vec_and_offset().0,
                author: standing.verdict,
                someone_else: standing.someone_else,
                place: (self.rule.evidence().filter(|_| !doubts[row].is_foreign))
                    .map(|model| model.place(&readings[row], first, self.calibration)),
                evidence: heaviest.filter(|&term| pulls[term] > 0.0).map(evidence).collect(),
            }
        };
        Ok(texts.into_par_iter().zip(standings).enumerate().map(judge).collect())
    }
}
