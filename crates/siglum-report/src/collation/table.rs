//! The witnesses one below the other, a line of places at a time.

use maud::{Markup, html};
use siglum_collate::{Cell, Collation, VariantKind};

use crate::Report;
use crate::reuse::direction;

/// A line has about so many letters, which fit a printed page.
const LETTERS: usize = 72;
const MOST_CELLS: usize = 400_000;

fn class(kind: VariantKind) -> Option<&'static str> {
    match kind {
        VariantKind::Spelling | VariantKind::Division => Some("spelt"),
        VariantKind::Transposition => Some("moved"),
        VariantKind::Lacuna => None,
        _ => Some("varies"),
    }
}

/// `order` has the witnesses from top to bottom.
pub(super) fn add(report: &mut Report, table: &Collation, order: &[usize]) {
    let (sigla, shown) = (table.sigla(), table.len().min(MOST_CELLS / order.len()));
    let mut classes = vec![vec![None; shown]; order.len()];
    for variant in table.variants() {
        let columns = variant.columns.start.min(shown)..variant.columns.end.min(shown);
        classes[variant.witness][columns].fill(class(variant.kind));
    }
    // Where a witness differs by having nothing, there is a word that it lacks.
    let is_usual = Vec::from_iter((0..shown).map(|column| table.is_usual(column)));
    let cell = |column: usize, witness: usize| match table.cell(column, witness) {
        Cell::Word(word) => html! { td class=[classes[witness][column]] { (word.pointed) } },
        Cell::Absent if is_usual[column] => html! { td class=[classes[witness][column]] { "–" } },
        Cell::Absent => html! { td {} },
        Cell::Lacuna => html! { td.lost {} },
    };
    let (mut lines, mut start) = (Vec::<Markup>::new(), 0);
    while start < shown {
        let mut letters = 0;
        let fits = |&column: &usize| {
            let longest = table
                .row(column)
                .into_iter()
                .filter(|it| !it.starts_with('#'))
                .map(|it| it.chars().count())
                .max();
            letters += 2 + longest.unwrap_or(0);
            letters <= LETTERS
        };
        let columns = start..start + (start..shown).take_while(fits).count().max(1);
        let opening =
            table.row(start).into_iter().find(|it| !it.starts_with('#') && !it.is_empty());
        lines.push(html! {
            div.scroll.line { table dir=(direction(opening.unwrap_or_default())) {
                caption { (start + 1) }
                @for &witness in order {
                    tr { th scope="row" { bdi { (sigla[witness]) } } @for column in columns.clone() { (cell(column, witness)) } }
                }
            } }
        });
        start = columns.end;
    }
    report.heading("Table");
    if shown < table.len() {
        report.note(&format!("This page shows the first {shown} of {} places. The JSON and CSV output hold them all.", table.len()));
    }
    report.add(html! {
        section.collation {
            p.key.stays {
                "Against what most witnesses read: " span.varies { "another word, added or omitted" } " " span.moved { "transposed" } " "
                span.spelt { "spelt or divided otherwise" } " " span.lost { "lacuna" } " "
                label { input #hide-spellings type="checkbox"; " Hide spellings" }
            }
            @for line in lines { (line) }
        }
    });
}
