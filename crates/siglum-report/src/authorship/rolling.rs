//! Authors' scores along one text.

use std::ops::Range;

use maud::html;
use siglum_authorship::{Rolling, Window};
use siglum_core::Result;
use siglum_text::Text;

use super::coloured::{Tinted, coloured, seam, swatch, wording};
use super::{decimal, percent};
use crate::Report;
use crate::charts::{Lane, Stretch, draw_lanes};
use crate::draw::{Anchor, Axis, Frame, INK, Marker};
use crate::page::{or_blank, row};

/// So many authors get a line, and more if more are ever the nearest.
const LINES: usize = 4;
const MARKERS_ON_A_LINE: usize = 24;

impl Report {
    /// The strip and the sections of a rolling attribution, then the `text` in the colours of its authors.
    ///
    /// # Errors
    /// If it is not the text that was attributed.
    pub fn rolling(found: &Rolling, text: &Text) -> Result<Self> {
        let mut report = Self::new("rolling attribution", found.summary(), &found.warnings);
        let caption = format!(
            "Above, the leading authors' scores in a window of {} words as it moves along the text. Below, the nearest \
             author at each place, and where there is no verdict.",
            found.window
        );
        report.figure("rolling", &caption, chart(found));
        let is_evidence = found.windows.iter().any(|window| window.probabilities.is_some());
        report.explain_scores(is_evidence, &found.calibration, found.prior.as_ref());
        report.heading("Sections");
        let rows = found.sections.iter().map(|section| {
            let [words, opening] = place(&section.words, &section.refs, &section.opening);
            row![words, section.nearest, percent(section.named), opening]
        });
        report.table(["#Words", "Nearest author", "#Windows that name them", "Opening"], rows);
        report.add_seams(
            found.sections.iter().map(|section| (&section.words, section.nearest.clone())),
        );
        report.add_calibration(&found.calibration);

        let colour = |author: &str| Marker::of(author, &found.authors).colour();
        let (mut stretches, mut start, mut sections) = (Vec::new(), text.body().start, 0);
        for (at, window) in found.windows.iter().enumerate() {
            let end = found
                .windows
                .get(at + 1)
                .map_or(text.body().end, |next| border(text, window, next).max(start));
            let author =
                found.authors.iter().position(|author| *author == window.nearest).unwrap_or(0);
            let probability =
                window.probabilities.as_ref().and_then(|all| all.get(author)).copied();
            let verdict = window.author.as_deref().unwrap_or("no verdict");
            let opens = at == 0 || found.windows[at - 1].nearest != window.nearest;
            let is_new = opens || found.windows[at - 1].author != window.author;
            sections += usize::from(opens);
            let sure =
                or_blank(probability.map(|share| format!(", probability {}", percent(share))));
            stretches.push(Tinted {
                wording: wording(&found.id, text, start..end)?,
                colour: window.author.as_deref().map(colour),
                strength: probability.map_or(0.7, |share| share.powi(3)),
                is_against: false,
                anchor: opens.then(|| seam(sections - 1)),
                name: is_new.then(|| verdict.to_owned()),
                tooltip: format!(
                    "nearest {}: score {}{sure}",
                    window.nearest,
                    decimal(score(window, author))
                ),
            });
            start = end;
        }
        let named = found
            .authors
            .iter()
            .filter(|&author| found.windows.iter().any(|one| one.author.as_ref() == Some(author)));
        let key = Vec::from_iter(named.map(|author| swatch(author, colour(author), false)));
        let meaning = format!(
            "Each stretch has the verdict on the {} words around it, so a border is only that exact. The deeper the tint, the surer.",
            found.window
        );
        report.heading("The text");
        report.add(coloured(&key, &meaning, &stretches));
        Ok(report)
    }

    /// Links to where each of the `sections`, which have their words and a name, starts in the text.
    pub(super) fn add_seams<'a>(
        &mut self,
        sections: impl Iterator<Item = (&'a Range<usize>, String)>,
    ) {
        self.add(html! { p.note {
            "Read the text from word "
            @for (at, (words, name)) in sections.enumerate() {
                @if at > 0 { ", " } a href={ "#" (seam(at)) } { (words.start + 1) " (" bdi { (name) } ")" }
            }
            "."
        } });
    }
}

/// The stretch of the section with this position, on which a click leads to its start in the text.
pub(super) fn leading_to_seam(words: &Range<usize>, section: usize) -> Stretch {
    let link = Some((format!("Read from word {}", words.start + 1), seam(section)));
    Stretch { from: words.start as f64, to: words.end as f64, link }
}

/// The byte half way between the middles of two windows, or the end of the word there.
fn border(text: &Text, window: &Window, next: &Window) -> usize {
    let [own, next] = [window, next].map(|window| window.span.start.midpoint(window.span.end));
    let at = text.content().floor_char_boundary(own.midpoint(next));
    let mut near = text.content()[at..text.body().end.max(at)].char_indices().take(30);
    at + near.find(|(_, letter)| letter.is_whitespace()).map_or(0, |(offset, _)| offset)
}

/// The numbers of a section's words, and its first words after any references.
pub(super) fn place(
    words: &Range<usize>,
    refs: &Option<[String; 2]>,
    opening: &str,
) -> [String; 2] {
    let refs = or_blank(refs.as_ref().map(|[first, last]| format!("{first}–{last}: ")));
    [format!("{}–{}", words.start + 1, words.end), format!("{refs}{opening} …")]
}

fn score(window: &Window, author: usize) -> f64 {
    window.scores.get(author).copied().unwrap_or(0.0)
}

fn middle(window: &Window) -> f64 {
    window.words.start.midpoint(window.words.end) as f64
}

/// Every author who is ever the nearest, then those who come closest.
fn leading_authors(found: &Rolling) -> Vec<usize> {
    let wins = |author: usize| {
        found.sections.iter().any(|section| section.nearest == found.authors[author])
    };
    let best = |author: usize| {
        found.windows.iter().map(|window| score(window, author)).fold(f64::MIN, f64::max)
    };
    let mut authors = Vec::from_iter(0..found.authors.len());
    authors.sort_by(|&a, &b| wins(b).cmp(&wins(a)).then(best(b).total_cmp(&best(a))));
    authors.truncate(authors.iter().filter(|&&author| wins(author)).count().max(LINES));
    authors
}

fn chart(found: &Rolling) -> String {
    let authors = leading_authors(found);
    let threshold = found.calibration.threshold.filter(|_| found.prior.is_none());
    let scores = authors
        .iter()
        .flat_map(|&author| found.windows.iter().map(move |window| score(window, author)));
    let frame = Frame {
        x: Axis::new(&format!("{}, in words", found.id), 0.0, found.length as f64, 720.0),
        y: Axis::holding("score", scores.chain(threshold), 0.06, 260.0),
    };
    let mut canvas = frame.open_canvas();
    if let Some(threshold) = threshold {
        let end = frame.at((found.length as f64, threshold));
        canvas.dashed_line((0.0, end.1), end);
        canvas.text((end.0 + 6.0, end.1), Anchor::Start, "threshold", INK);
    }
    let names = authors.iter().map(|&author| found.authors[author].as_str());
    let entries = Vec::from_iter(names.map(|name| (name, Marker::of(name, &found.authors))));
    for (&author, &(_, marker)) in authors.iter().zip(&entries).rev() {
        let points: Vec<_> = found
            .windows
            .iter()
            .map(|window| frame.at((middle(window), score(window, author))))
            .collect();
        canvas.line(&points, marker.colour(), 1.5);
        let stride = points.len().div_ceil(MARKERS_ON_A_LINE).max(1);
        points.iter().step_by(stride).for_each(|&point| canvas.marker(point, marker));
    }

    let lane = |&(name, marker): &(_, Marker)| {
        let own = found.sections.iter().enumerate().filter(|(_, section)| section.nearest == name);
        Lane {
            name,
            marker,
            stretches: own.map(|(at, it)| leading_to_seam(&it.words, at)).collect(),
        }
    };
    let half = found.step as f64 / 2.0;
    let refusals =
        found.windows.chunk_by(|a, b| a.author == b.author).filter(|run| run[0].author.is_none());
    let refusals = refusals.map(|run| Stretch {
        from: middle(&run[0]) - half,
        to: middle(&run[run.len() - 1]) + half,
        link: None,
    });
    let refused = Lane { name: "no verdict", marker: Marker(None), stretches: refusals.collect() };
    let lanes: Vec<_> = entries
        .iter()
        .map(lane)
        .chain([refused])
        .filter(|lane| !lane.stretches.is_empty())
        .collect();
    draw_lanes(&mut canvas, frame.area().bottom + 12.0, &lanes, &frame.x);
    canvas.legend(entries);
    canvas.finish("Rolling attribution")
}
