//! The frame of the passages side by side: the key and the tools that stay in view, and the rows.

use std::collections::HashMap;

use maud::{Markup, html};
use siglum_text::Text;

use super::anchor;
use super::desk::{self, Item};
use crate::Report;

/// The browser lays out only the batches that are in view.
const BATCH: usize = 40;
pub(super) const BY_MEANING: &str = ", rests on meaning";
/// Of rows with more bytes than this, only so many can be read without the script.
const LARGEST_UNPACKED: usize = 3_000_000;
const UNPACKED_ROWS: usize = 200;
const MOST_ROWS: usize = 50_000;
const MOST_BYTES: usize = 40_000_000;

/// How many rows of these sizes a browser can show. The report says so if that is not all.
pub(super) fn fit(report: &mut Report, sizes: impl ExactSizeIterator<Item = usize>) -> usize {
    let (all, mut bytes) = (sizes.len(), 0);
    let within = |size: &usize| {
        bytes += size;
        bytes <= MOST_BYTES
    };
    let shown = sizes.take(MOST_ROWS).take_while(within).count();
    if shown < all {
        report.note(&format!(
            "This page shows the first {shown} of {all} pairs. The JSON and CSV output hold them all."
        ));
    }
    shown
}

/// A row's strength, from 0 to 1, with any further figures and the way back to the plot.
pub(super) fn figures(row: usize, name: &str, strength: f64, detail: &str) -> Markup {
    html! {
        span.cite.figures {
            (name) " " (format!("{strength:.2}"))
            span.gauge style=(format!("--part:{:.0}%", strength * 100.0)) {}
            (detail) " " a href={ "#" (anchor(row)) } tabindex="-1" title="A link to this row" { "§" }
        }
    }
}

/// The rows of a page, with what the script needs to work in them.
pub(super) struct Synopsis<'a> {
    /// The headings.
    pub(super) columns: &'a [&'a str],
    pub(super) is_translation: bool,
    /// Any further controls.
    pub(super) tools: Markup,
    pub(super) rows: Vec<Markup>,
    pub(super) items: Vec<Item>,
    /// Each with its name.
    pub(super) texts: Vec<(&'a Text, &'a str)>,
}

impl Synopsis<'_> {
    pub(super) fn add_to(self, report: &mut Report) {
        let Self { columns, rows, items, .. } = &self;
        let is_small = rows.iter().map(|row| row.0.len()).sum::<usize>() <= LARGEST_UNPACKED;
        let unpacked = if is_small { rows.len() } else { rows.len().min(UNPACKED_ROWS) };
        let mut packed =
            Vec::from_iter(rows.iter().map(|row| row.0.as_str()).enumerate().skip(unpacked));
        // Rows that quote the same lines pack far better side by side.
        let targets = HashMap::<_, _>::from_iter(
            items.iter().map(|item| (item.row, (item.parallel[1].0, item.parallel[1].1.start))),
        );
        packed.sort_by_key(|(row, _)| targets.get(row));
        report.heading("Synopsis");
        report.has_script = true;
        report.add(html! {
            section.synopsis.three[columns.len() == 3] {
                (self.help())
                div.stays {
                    (self.controls())
                    output #filtered {}
                    output #status aria-live="polite" {}
                    (self.key())
                    div.columns { @for column in *columns { bdi { (column) } } }
                }
                div #pairs {
                    @for batch in rows[..unpacked].chunks(BATCH) { div.batch { @for row in batch { (row) } } }
                }
                @if unpacked < rows.len() {
                    p #more .note { "The page holds " (rows.len() - unpacked) " more rows, which its script unpacks. If they do not appear, open it in a browser that runs scripts." }
                }
                (desk::packed(&self.texts, items, packed))
            }
        });
    }

    fn help(&self) -> Markup {
        html! {
            p #help .note hidden {
                "Keys: " kbd { "j" } " next, " kbd { "k" } " previous, " kbd { "y" } " keep, " kbd { "x" } " reject, "
                kbd { "n" } " note, " kbd { "o" } " lines around, " kbd { "/" } " go to a reference. "
                "This browser remembers your decisions. Save them as a table to keep them safe, and to give them to the next run."
            }
        }
    }

    fn controls(&self) -> Markup {
        let [source, target] = if self.columns.contains(&"Other text") {
            ["text", "other text"]
        } else {
            ["source", "target"]
        };
        html! {
            div #tools hidden {
                label { "Go to " input #go type="search" size="12" placeholder="a reference" enterkeyhint="go"; }
                button #unfold type="button" aria-expanded="false" { "Filter and save" }
                label { "Lines " input #range type="search" size="11" placeholder="1.100-200"; }
                label { "of the " select #side { option value="1" { (target) } option value="0" { (source) } } }
                (self.tools)
                label { "Decision " select #which {
                    option value="" { "any" } option value="open" { "none yet" } option value="keep" { "kept" }
                    option value="reject" { "rejected" } option value="noted" { "with a note" }
                } }
                button #reset type="button" { "Show all" }
                button #save type="button" { "Save decisions" }
                label { button #export type="button" { "Export the kept" } " as " select #style {
                    option value="html" { "a document" } option value="tex" { "LaTeX" } option value="txt" { "plain text" }
                } }
                output #tally {}
            }
        }
    }

    fn key(&self) -> Markup {
        html! {
            p.key {
                @if self.is_translation {
                    b { "A marked word" } " has a known partner, which lights up when you point at it."
                } @else {
                    b { "shared" } " " b.respelt { "shared, but spelt otherwise" } " " i { "moved" } " "
                    u { "another word or form" } " on one side only"
                }
            }
        }
    }
}
