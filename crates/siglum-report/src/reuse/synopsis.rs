//! The frame of the passages side by side: the key and the tools that stay in view, and the rows.

use maud::{Markup, html};

use super::anchor;
use crate::Report;

/// The browser lays out only the batches that are in view.
const BATCH: usize = 40;
pub(super) const BY_MEANING: &str = ", rests on meaning";
const MOST_ROWS: usize = 20_000;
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
            (detail) " " a href={ "#" (anchor(row)) } title="A link to this row" { "§" }
        }
    }
}

/// `columns` are the headings, and `tools` any further controls, which need the script.
pub(super) fn add(
    report: &mut Report,
    columns: &[&str],
    is_translation: bool,
    tools: &Markup,
    rows: &[Markup],
) {
    report.heading("Synopsis");
    report.has_script = true;
    report.add(html! {
        section.synopsis.three[columns.len() == 3] {
            div.stays {
                div #tools hidden {
                    label { "Go to " input #go type="search" size="14" placeholder="a reference" enterkeyhint="go"; }
                    (tools)
                    output #status aria-live="polite" {}
                }
                p.key {
                    @if is_translation {
                        b { "A marked word" } " has a known partner, which lights up when you point at it."
                    } @else {
                        b { "shared" } " " b.respelt { "shared, but spelt otherwise" } " " i { "moved" } " "
                        u { "another word or form" } " on one side only"
                    }
                }
                div.columns { @for column in columns { bdi { (column) } } }
            }
            div #pairs {
                @for batch in rows.chunks(BATCH) { div.batch { @for row in batch { (row) } } }
            }
        }
    });
}
