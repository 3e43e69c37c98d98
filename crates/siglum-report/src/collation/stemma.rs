//! The tree of copying, and the readings that speak for its branches.

use maud::html;
use siglum_collate::{Branch, Stemma};
use siglum_core::wording::counted;

use crate::Report;
use crate::draw::{Anchor, Canvas, INK, LINE, MUTED, width};
use crate::page::{row, table};

const ROW: f64 = LINE + 5.0;
/// The length of a branch, which has room for its support.
const STEP: f64 = 46.0;
const FIRM: f64 = 0.95;
const READINGS_SHOWN: usize = 50;

/// Each copy with its branch and depth, an ancestor before its descendants.
fn outline(stemma: &Stemma) -> Vec<(&str, Option<&Branch>, usize)> {
    let (mut found, mut waiting) =
        (Vec::new(), Vec::from_iter(stemma.edges.first().map(|it| (it.from.as_str(), None, 0))));
    while let Some((name, branch, depth)) = waiting.pop() {
        found.push((name, branch, depth));
        let copies = stemma.edges.iter().rev().filter(|edge| edge.from == name);
        waiting.extend(copies.map(|edge| (edge.to.as_str(), Some(edge), depth + 1)));
    }
    found
}

pub(super) fn witnesses_in_order(stemma: &Stemma) -> Vec<&str> {
    outline(stemma)
        .into_iter()
        .map(|(name, ..)| name)
        .filter(|name| !stemma.lost.iter().any(|it| it == name))
        .collect()
}

/// A row for each copy, so that no two names meet whatever their length.
pub(super) fn add_figure(report: &mut Report, stemma: &Stemma) {
    let (mut canvas, mut ancestors) = (Canvas::default(), Vec::new());
    for ((name, branch, depth), row) in outline(stemma).into_iter().zip(0_u32..) {
        let (x, y) = (depth as f64 * STEP, f64::from(row) * ROW);
        ancestors.truncate(depth);
        if let Some((branch, &(left, top))) = branch.zip(ancestors.last()) {
            let (stroke, thickness) =
                if branch.support >= FIRM { (INK, 1.6) } else { (MUTED, 0.7) };
            canvas.line(&[(left, top), (left, y)], MUTED, 0.7);
            let tooltip = format!(
                "{}, support {:.2}",
                counted(branch.readings.len(), "reading"),
                branch.support
            );
            canvas.annotated(&tooltip, |canvas| {
                canvas.line(&[(left, y), (x - 3.0, y)], stroke, thickness)
            });
            canvas.text(
                (x + width(name) + 10.0, y),
                Anchor::Start,
                &format!("{:.2}", branch.support),
                MUTED,
            );
        }
        let is_lost = stemma.lost.iter().any(|lost| lost == name);
        canvas.text((x, y), Anchor::Start, name, if is_lost { MUTED } else { INK });
        ancestors.push((x + 4.0, y + LINE / 2.0));
    }
    let direction = match &stemma.root {
        Some(_) => "Each copy hangs below the one from which it descends.",
        None => {
            "The tree has no root: it is drawn from its middle, and any copy or branch may be the oldest."
        }
    };
    let caption = format!(
        "{direction} Grey letters are lost copies. The figure beside a copy is the support for its branch, which is bold from {FIRM}."
    );
    report.figure("stemma", &caption, canvas.finish("The stemma"));
    if !stemma.mixed.is_empty() {
        report.note("These witnesses seem to mix two sources. The tree can show only the first.");
        let rows = stemma.mixed.iter().map(|it| {
            row![it.witness, it.sources[0], it.readings[0], it.sources[1], it.readings[1]]
        });
        report.table(
            ["Witness", "Follows a source near", "#Readings", "And one near", "#Readings"],
            rows,
        );
    }
}

impl Report {
    /// The tree, and the readings that speak for each branch.
    pub fn stemma(stemma: &Stemma) -> Self {
        let mut report = Self::new("stemma", stemma.summary(), &stemma.warnings);
        add_figure(&mut report, stemma);
        report.heading("The readings of each branch");
        report.note("The readings that arise nowhere else in the tree come first. A place is a row of the collation's table.");
        for edge in &stemma.edges {
            let mut readings = Vec::from_iter(&edge.readings);
            readings.sort_by_key(|it| !it.is_unique);
            let shown =
                |words: &String| if words.is_empty() { "—".to_owned() } else { words.clone() };
            let rows = readings.iter().take(READINGS_SHOWN).map(|it| {
                row![
                    it.columns.start + 1,
                    shown(&it.from),
                    shown(&it.to),
                    if it.is_unique { "" } else { "also elsewhere" }
                ]
            });
            let [from, to] = [&edge.from, &edge.to].map(|name| format!("On the side of {name}"));
            report.add(html! {
                details {
                    summary { bdi { (edge.from) } " – " bdi { (edge.to) } ": " (counted(readings.len(), "reading")) (format!(", support {:.2}", edge.support)) }
                    (table(["#Place", &from, &to, ""], rows))
                    @if readings.len() > READINGS_SHOWN { p.note { "These are the first " (READINGS_SHOWN) ". The JSON has them all." } }
                }
            });
        }
        report
    }
}
