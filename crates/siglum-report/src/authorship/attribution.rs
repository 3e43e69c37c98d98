//! Verdicts on questioned texts, and how far they can be trusted.

use siglum_authorship::{
    AttributedText, Attribution, Calibration, Classifier, Confusion, CrossValidation, Prior,
    support,
};
use siglum_core::wording::{how_much, listed};

use super::{decimal, percent};
use crate::charts::{MOST_RANKED, MOST_ROWS, Values, heat_map, rankings};
use crate::draw::Marker;
use crate::page::{or_blank, row};
use crate::{BarChart, Report};

pub(super) const MOST_EXPLAINED: usize = 3;

impl Report {
    /// The verdicts, the candidates with their margins, and the confusion matrix of an attribution.
    pub fn attribution(found: &Attribution) -> Self {
        let mut report = Self::new("attribution", found.summary(), &found.warnings);
        let calibration = &found.calibration;
        let rows = found.texts.iter().take(MOST_ROWS).map(|text| {
            let ranked = text.candidates.iter().map(|one| (one.author.as_str(), one.score));
            (
                &*text.text.id,
                ranked.take(MOST_RANKED).collect(),
                text.verdict(calibration).to_owned(),
            )
        });
        let threshold = calibration
            .threshold
            .filter(|_| found.prior.is_none())
            .map(|threshold| ("threshold", threshold));
        let authors = Vec::from_iter(calibration.confusion.authors.iter().map(String::as_str));
        report.figure(
            "candidates",
            "The leading candidates for each text. The line between the first two is the margin.",
            rankings("score", &Vec::from_iter(rows), &authors, threshold.as_slice()),
        );
        report.explain_scores(
            found.classifier == Classifier::Evidence,
            calibration,
            found.prior.as_ref(),
        );

        if !found.whole_texts.is_empty() {
            report.add_verdicts("Verdicts on the whole texts", &found.whole_texts, calibration);
        }
        report.add_verdicts("Verdicts", &found.texts, calibration);
        let placed = found
            .verdicts()
            .iter()
            .filter_map(|text| Some((&*text.text.id, &*text.nearest, text.place.as_ref()?)));
        report.add_places(&Vec::from_iter(placed), calibration);
        report.add_key(found.texts.iter().flat_map(|text| &text.evidence).map(|one| &one.term));
        if found.texts.len() <= MOST_EXPLAINED {
            (1..)
                .zip(&found.texts)
                .for_each(|(number, text)| report.add_evidence(number, text, &authors));
        }
        report.add_calibration(calibration);
        report
    }

    /// The confusion matrix and the mistakes of a cross-validation.
    pub fn cross_validation(found: &CrossValidation) -> Self {
        let mut report = Self::new("cross-validation", found.summary(), &found.warnings);
        report.add_confusion(&found.confusion);
        let wrong = found.texts.iter().filter(|text| !text.is_right());
        let rows = Vec::from_iter(
            wrong.map(|held| row![held.text.id, or_blank(held.text.label.as_ref()), held.nearest]),
        );
        if !rows.is_empty() {
            report.heading("Mistakes");
            report.table(["Text", "Author", "Taken for"], rows);
        }
        report
    }

    /// Says what a score is and what it must reach. It is a ratio if the classifier `is_evidence`.
    pub(super) fn explain_scores(
        &mut self,
        is_evidence: bool,
        calibration: &Calibration,
        prior: Option<&Prior>,
    ) {
        let score = if is_evidence {
            "A score of 1 means that the text is ten times likelier if this author wrote it than if a stranger did, 2 a \
             hundred times, and −1 ten times less likely. Under 1 the support is weak, under 2 moderate, under 3 \
             moderately strong, and under 4 strong."
        } else {
            "A score is how far an author stands above the text's losing candidates, in standard deviations."
        };
        let threshold = match (calibration.threshold, prior) {
            (None, _) => {
                "The known texts are too few to set a threshold, so no author is named.".to_owned()
            }
            (_, Some(prior)) => {
                format!(
                    "An author is named if they are more probable than all others together. {}",
                    beforehand(prior)
                )
            }
            (Some(threshold), _) => format!(
                "The nearest author is named only if their score reaches {}, the threshold that the known texts set{}.",
                decimal(threshold),
                if is_evidence {
                    ", and they are more probable than all others together"
                } else {
                    ""
                }
            ),
        };
        self.note(&format!("{score} {threshold}"));
    }

    fn add_verdicts(&mut self, heading: &str, texts: &[AttributedText], calibration: &Calibration) {
        self.heading(heading);
        let columns = [
            "Text",
            "Verdict",
            "Nearest",
            "#Score",
            "#Margin",
            "Runner-up",
            "Words for the nearest",
            "Words against, for the runner-up",
        ];
        self.table(columns, texts.iter().map(|text| verdict_row(text, calibration)));
        let probabilities = Vec::from_iter(texts.iter().filter_map(|text| {
            let leading = text.candidates.iter().take(MOST_RANKED);
            let leading = leading
                .filter_map(|one| Some(format!("{} {}", one.author, percent(one.probability?))));
            Some([
                text.text.id.clone(),
                or_blank(text.candidates.first().map(|first| support(first.score))),
                Vec::from_iter(leading).join(", "),
                percent(text.someone_else?),
            ])
        }));
        if !probabilities.is_empty() {
            self.table(
                [
                    "Text",
                    "For the nearest, against a stranger",
                    "Probability of the leading candidates",
                    "#Of someone else",
                ],
                probabilities,
            );
        }
    }

    fn add_evidence(&mut self, number: usize, text: &AttributedText, authors: &[&str]) {
        let Some(runner_up) = text.candidates.get(1) else { return };
        let terms = || text.evidence.iter();
        let [nearest, second] =
            [&text.nearest, &runner_up.author].map(|name| Marker::of(name, authors));
        let chart = BarChart::new("percentage of the text", terms().map(|evidence| &evidence.term))
            .marked_series(&text.text.id, Marker(None), terms().map(|evidence| evidence.in_text))
            .marked_series(&text.nearest, nearest, terms().map(|evidence| evidence.in_nearest))
            .marked_series(
                &runner_up.author,
                second,
                terms().map(|evidence| evidence.in_runner_up),
            );
        let caption = format!(
            "The words that weighed most for {}, between its first two candidates.",
            text.text.id
        );
        self.figure(&format!("evidence-{number}"), &caption, chart.svg());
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
        if calibration.threshold.is_some() && !calibration.by_author.is_empty() {
            let share = |share: Option<f64>| or_blank(share.map(percent));
            let rows = calibration.by_author.iter().map(|test| {
                row![test.author, test.held_out, share(test.named), share(test.refused)]
            });
            self.table(["Author", "#Texts held out", "#Named", "#Refused when left out"], rows);
        }
        calibration.ratios.iter().for_each(|test| self.add_ratio_test(test));
        self.add_confusion(&calibration.confusion);
    }

    fn add_confusion(&mut self, Confusion { authors, counts, .. }: &Confusion) {
        let names: Vec<&str> = authors.iter().map(String::as_str).collect();
        let value = |row: usize, column: usize| {
            counts.get(row)?.get(column).filter(|&&count| count > 0).map(|&count| count as f64)
        };
        let caption = "Held-out texts by their true author (rows) and the nearest author (columns). What lies off the \
                       diagonal is a mistake.";
        self.figure("confusion", caption, heat_map(&names, value, Values::Counts));
    }
}

fn beforehand(prior: &Prior) -> String {
    let someone_else = prior.someone_else.map(|probability| match probability {
        0.0 => "that one of the known authors wrote it".to_owned(),
        _ => format!("that someone else has a probability of {probability}"),
    });
    let weights = prior.authors.iter().map(|(author, weight)| {
        format!("that {author} is {weight} times as likely as an author who is not named here")
    });
    let supposed = Vec::from_iter(someone_else.into_iter().chain(weights));
    format!("Before each text was read, it was supposed {}.", listed(&supposed))
}

fn verdict_row(text: &AttributedText, calibration: &Calibration) -> [String; 8] {
    let (first, second) = (text.candidates.first(), text.candidates.get(1));
    let words = |is_for: bool| {
        let side = text.evidence.iter().filter(|evidence| (evidence.weight > 0.0) == is_for);
        let words = side.take(6).map(|evidence| {
            let usual = evidence.in_nearest.midpoint(evidence.in_runner_up);
            format!("{} “{}”", how_much(evidence.in_text, usual), evidence.term)
        });
        Vec::from_iter(words).join(", ")
    };
    [
        text.text.id.clone(),
        text.verdict(calibration).to_owned(),
        text.nearest.clone(),
        or_blank(first.map(|candidate| decimal(candidate.score))),
        or_blank(first.map(|candidate| decimal(candidate.margin))),
        or_blank(second.map(|candidate| &candidate.author)),
        words(true),
        words(false),
    ]
}
