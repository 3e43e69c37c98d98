//! Verdicts on questioned texts, and how far they can be trusted.

use siglum_authorship::{
    AttributedText, Attribution, Calibration, Confusion, CrossValidation, Verification,
};

use super::{decimal, percent};
use crate::charts::{HeatMap, Rankings, Values};
use crate::{BarChart, Report};

/// Further texts appear only in the table.
const MOST_CHARTED: usize = 200;
const CANDIDATES_CHARTED: usize = 3;
const MOST_EXPLAINED: usize = 3;

impl Report {
    /// The verdicts, the candidates with their margins, and the confusion matrix of an attribution.
    pub fn attribution(found: &Attribution) -> Self {
        let mut report = Self::new("attribution", found.summary(), &found.warnings);
        let rankings = found.texts.iter().map(|text| {
            let ranked = text
                .candidates
                .iter()
                .map(|candidate| (candidate.author.as_str(), candidate.score));
            (text.text.id.as_str(), ranked.collect())
        });
        let threshold = found.calibration.threshold.map(|threshold| ("threshold", threshold));
        let caption = "The leading candidates for each text. The nearest is named only if their score reaches the \
                       threshold; the gap to the next is the margin.";
        report.figure(
            "candidates",
            caption,
            candidates("score", rankings, Vec::from_iter(threshold)),
        );

        report.heading("Verdicts");
        report.table(
            [
                "Text",
                "Verdict",
                "Nearest",
                "#Score",
                "#Margin",
                "Runner-up",
                "Words for the nearest",
            ],
            found.texts.iter().map(|text| verdict_row(text, &found.calibration)),
        );
        if found.texts.len() <= MOST_EXPLAINED {
            (1..).zip(&found.texts).for_each(|(number, text)| report.add_evidence(number, text));
        }
        report.add_calibration(&found.calibration);
        report
    }

    /// The confusion matrix and the mistakes of a cross-validation.
    pub fn cross_validation(found: &CrossValidation) -> Self {
        let mut report = Self::new("cross-validation", found.summary(), &found.warnings);
        report.add_confusion(&found.confusion);
        if found.texts.iter().any(|text| !text.is_right()) {
            report.heading("Mistakes");
            let wrong = found.texts.iter().filter(|text| !text.is_right());
            let rows = wrong.map(|text| {
                [
                    text.text.id.clone(),
                    text.text.label.clone().unwrap_or_default(),
                    text.nearest.clone(),
                ]
            });
            report.table(["Text", "Author", "Taken for"], rows);
        }
        report
    }

    /// The scores and verdicts of a verification.
    pub fn verification(found: &Verification) -> Self {
        let mut report = Self::new("verification", found.summary(), &found.warnings);
        let rankings = found.texts.iter().map(|text| {
            let ranked = text
                .candidates
                .iter()
                .map(|candidate| (candidate.author.as_str(), candidate.score));
            (text.text.id.as_str(), ranked.collect())
        });
        let rules = vec![("reject", found.reject), ("accept", found.accept)];
        let caption = "The share of trials in which a candidate was nearer to the text than every imposter. Between \
                       the two lines the case is undecided.";
        report.figure("candidates", caption, candidates("share of trials won", rankings, rules));
        report.heading("Verdicts");
        let rows = found.texts.iter().flat_map(|text| {
            text.candidates.iter().take(CANDIDATES_CHARTED).map(|candidate| {
                let verdict = format!("{:?}", candidate.verdict).to_lowercase();
                [text.text.id.clone(), candidate.author.clone(), decimal(candidate.score), verdict]
            })
        });
        report.table(["Text", "Candidate", "#Score", "Verdict"], rows);
        report
    }

    fn add_evidence(&mut self, number: usize, text: &AttributedText) {
        let Some(runner_up) = text.candidates.get(1) else { return };
        let terms = || text.evidence.iter();
        let chart = BarChart::new("percentage of the text", terms().map(|evidence| &evidence.term))
            .series(&text.text.id, terms().map(|evidence| evidence.in_text))
            .series(&text.nearest, terms().map(|evidence| evidence.in_nearest))
            .series(&runner_up.author, terms().map(|evidence| evidence.in_runner_up));
        let caption = format!(
            "The words that weighed most for {}, between its first two candidates.",
            text.text.id
        );
        self.figure(format!("evidence-{number}"), caption, chart.svg());
    }

    pub(super) fn add_calibration(&mut self, calibration: &Calibration) {
        self.heading("How the method does on the known texts");
        if let Some(named) = calibration.named {
            let refused = calibration.refused.map(|refused| {
                format!(
                    " With the author left out altogether, it was “none of these” for {}.",
                    percent(refused)
                )
            });
            self.note(&format!(
                "With each work held out in turn, the verdict was its author for {} of the texts.{}",
                percent(named),
                refused.unwrap_or_default()
            ));
        }
        self.add_confusion(&calibration.confusion);
    }

    fn add_confusion(&mut self, Confusion { authors, counts, .. }: &Confusion) {
        let names: Vec<&str> = authors.iter().map(String::as_str).collect();
        let value = |row: usize, column: usize| {
            counts.get(row)?.get(column).filter(|&&count| count > 0).map(|&count| count as f64)
        };
        let chart = HeatMap { rows: &names, columns: &names, value: &value, kind: Values::Counts };
        let caption = "Held-out texts by their true author (rows) and the nearest author (columns). What lies off the \
                       diagonal is a mistake.";
        self.figure("confusion", caption, chart.svg());
    }
}

fn verdict_row(text: &AttributedText, calibration: &Calibration) -> [String; 7] {
    let (first, second) = (text.candidates.first(), text.candidates.get(1));
    let words =
        text.evidence.iter().filter(|evidence| evidence.weight > 0.0).take(6).map(|evidence| {
            let direction =
                if evidence.in_nearest > evidence.in_runner_up { "" } else { "little " };
            format!("{direction}“{}”", evidence.term)
        });
    [
        text.text.id.clone(),
        text.author.clone().unwrap_or_else(|| calibration.abstention().to_owned()),
        text.nearest.clone(),
        first.map(|candidate| decimal(candidate.score)).unwrap_or_default(),
        first.map(|candidate| decimal(candidate.margin)).unwrap_or_default(),
        second.map(|candidate| candidate.author.clone()).unwrap_or_default(),
        Vec::from_iter(words).join(", "),
    ]
}

/// A row for each text, with a mark at each leading candidate's score.
fn candidates<'a>(
    title: &str,
    rankings: impl Iterator<Item = (&'a str, Vec<(&'a str, f64)>)>,
    rules: Vec<(&str, f64)>,
) -> String {
    let rows: Vec<_> = rankings
        .take(MOST_CHARTED)
        .map(|(text, mut ranked)| {
            ranked.truncate(CANDIDATES_CHARTED);
            (text, ranked)
        })
        .collect();
    Rankings { title, rows: &rows, rules: &rules }.svg()
}
