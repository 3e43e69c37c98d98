//! The case for and against one author.

use std::collections::BTreeSet;

use maud::{Markup, html};
use siglum_authorship::{Verification, VerificationMethod, VerifiedText};

use super::attribution::MOST_EXPLAINED;
use super::coloured::{Tinted, coloured, swatch};
use super::decimal;
use crate::Report;
use crate::charts::{MOST_RANKED, MOST_ROWS, rankings};
use crate::draw::{MUTED, Marker};
use crate::page::{or_blank, row, table};

impl Report {
    /// The scores and verdicts of a verification.
    pub fn verification(found: &Verification) -> Self {
        let mut report = Self::new("verification", found.summary(), &found.warnings);
        let rows = Vec::from_iter(found.texts.iter().take(MOST_ROWS).map(|text| {
            let ranked = text.candidates.iter().map(|one| (one.author.as_str(), one.score));
            let verdict =
                text.candidates.first().map(|first| format!("{}: {}", first.author, first.verdict));
            (&*text.text.id, ranked.take(MOST_RANKED).collect(), or_blank(verdict))
        }));
        let known = found.calibration.iter().flat_map(|calibration| &calibration.confusion.authors);
        let tried = found.texts.iter().flat_map(|text| &text.candidates).map(|one| &one.author);
        let authors = Vec::from_iter(BTreeSet::from_iter(known.chain(tried).map(String::as_str)));
        let rules = [("reject", found.reject), ("accept", found.accept)];
        let chance = "The probability that a candidate wrote the text, if";
        let (title, meaning) = match found.prior_odds {
            None => (
                "share of trials won",
                "The share of trials in which a candidate was nearer to the text than every imposter.".to_owned(),
            ),
            Some(1.0) => ("probability at even odds", format!("{chance} a stranger was as likely beforehand.")),
            Some(odds) => ("probability", format!("{chance} the odds on them were {odds} to 1 beforehand.")),
        };
        let caption = format!("{meaning} Between the two lines the case is undecided.");
        report.figure("candidates", &caption, rankings(title, &rows, &authors, &rules));
        report.heading("Verdicts");
        let [reject, accept] = [found.reject, found.accept].map(decimal);
        let bounds = format!(
            "A score of {accept} accepts a candidate, and one under {reject} rejects them."
        );
        report.note(&match found.method {
            VerificationMethod::Imposters => bounds,
            _ => format!(
                "{bounds} If several are tried, one must outweigh the others as well. The likelihood ratio says how \
                 many times likelier the text is if they wrote it than if a stranger did. Its range allows for how \
                 little the known texts can tell."
            ),
        });
        let rows = found.texts.iter().flat_map(|text| {
            text.candidates.iter().take(MOST_RANKED).map(|candidate| {
                let mut verdict = candidate.verdict.to_string();
                verdict.extend(candidate.support.iter().map(|support| format!(": {support}")));
                if let Some([least, most]) = candidate.log10_range.map(|range| range.map(ratio)) {
                    verdict += &format!(" (likelihood ratio between {least} and {most})");
                }
                row![text.text.id, candidate.author, decimal(candidate.score), verdict]
            })
        });
        report.table(["Text", "Candidate", "#Score", "Verdict"], rows);
        for text in &found.texts {
            text.advice
                .iter()
                .for_each(|advice| report.note(&format!("For {}, {advice}.", text.text.id)));
        }
        let placed = found.texts.iter().filter_map(|text| {
            Some((&*text.text.id, &*text.candidates.first()?.author, text.place.as_ref()?))
        });
        found
            .calibration
            .iter()
            .for_each(|known| report.add_places(&Vec::from_iter(placed.clone()), known));
        if found.texts.iter().any(|text| !text.terms.is_empty()) {
            report.heading("For and against");
            for text in found.texts.iter().take(MOST_ROWS) {
                report.add_weights(text, &authors, found.texts.len() <= MOST_EXPLAINED);
            }
            report.add_key(found.texts.iter().flat_map(|text| &text.terms).map(|term| &term.term));
        }
        found.calibration.iter().for_each(|calibration| report.add_calibration(calibration));
        report
    }

    fn add_weights(&mut self, text: &VerifiedText, authors: &[&str], is_open: bool) {
        let Some(first) = text.candidates.first().filter(|_| !text.terms.is_empty()) else {
            return;
        };
        let terms = text.terms.iter().map(|term| {
            let [in_text, in_candidate, in_others] =
                [term.in_text, term.in_candidate, term.in_others].map(decimal);
            row![term.term, side(term.weight), in_text, in_candidate, in_others]
        });
        let terms = table(
            ["Term", "Speaks", "#% of the text", "#% of the candidate's", "#% of the others'"],
            terms,
        );
        let sentences =
            text.sentences.iter().map(|one| row![one.reference, side(one.weight), one.text]);
        self.add(html! {
            details open[is_open] {
                summary { bdi { (first.author) } " in " bdi { (text.text.id) } ": " (first.verdict) }
                (terms)
                @if !text.sentences.is_empty() { (table(["Sentence", "Speaks", "Text"], sentences)) }
                @if !text.wording.is_empty() { (by_sentence(text, &first.author, Marker::of(&first.author, authors))) }
            }
        });
    }
}

fn by_sentence(text: &VerifiedText, author: &str, marker: Marker) -> Markup {
    /// Weaker sentences are left plain.
    const FAINTEST: f64 = 0.2;
    let mut sizes = Vec::from_iter(text.wording.iter().map(|(_, weight)| weight.abs()));
    sizes.sort_by(f64::total_cmp);
    // One long sentence would otherwise leave all the others pale.
    let heavy = sizes[sizes.len() * 19 / 20].max(f64::MIN_POSITIVE);
    let stretches = text.wording.iter().map(|&(ref wording, weight)| {
        let strength = (weight.abs() / heavy).min(1.0);
        let colour =
            (strength >= FAINTEST).then_some(if weight > 0.0 { marker.colour() } else { MUTED });
        let tooltip = format!("{:.1}% of the pull, {}", 100.0 * weight.abs(), side(weight));
        Tinted {
            wording,
            colour,
            strength,
            is_against: colour.is_some() && weight < 0.0,
            name: None,
            anchor: None,
            tooltip,
        }
    });
    let favour = format!("for {author}");
    let meaning = "The deeper the tint, the more a sentence weighs within this text. Words that the text avoids also count, and cannot be shown.";
    coloured(
        &[swatch(&favour, marker.colour(), false), swatch("against", MUTED, true)],
        meaning,
        &Vec::from_iter(stretches),
    )
}

fn side(weight: f64) -> &'static str {
    if weight > 0.0 { "for" } else { "against" }
}

fn ratio(log10: f64) -> String {
    let odds = 10_f64.powf(log10.abs());
    format!("{}{odds:.*}", if log10 < 0.0 { "1/" } else { "" }, usize::from(odds < 10.0))
}
