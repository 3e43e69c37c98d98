//! Who draws on whom, as a graph and a table.

use std::cmp::Reverse;

use maud::html;
use siglum_core::wording::counted;
use siglum_search::{Borrowing, Network};

use crate::Report;
use crate::charts::{Arc, arcs};
use crate::page::{row, table};

const MOST_DRAWN: usize = 24;
const MOST_ARCS: usize = 80;
const MOST_ROWS: usize = 500;

pub(super) fn percentage(share: f64) -> String {
    if share > 0.0 && share < 0.0005 {
        "under 0.1%".to_owned()
    } else {
        format!("{:.1}%", 100.0 * share)
    }
}

pub(super) fn add(report: &mut Report, network: &Network) {
    let Network { parties, borrowings, field, .. } = network;
    let name = |party: usize| parties.get(party).map_or("", |party| &party.name);
    let sign = |it: &Borrowing| if it.directed { "→" } else { "↔" };
    let between = || borrowings.iter().filter(|it| it.source != it.target);
    // The heaviest, as far as their parties fit.
    let (mut drawn, mut shown) = (Vec::new(), Vec::new());
    for borrowing in between() {
        let new = [borrowing.source, borrowing.target].into_iter().filter(|it| !drawn.contains(it));
        let new = Vec::from_iter(new);
        if drawn.len() + new.len() <= MOST_DRAWN && shown.len() < MOST_ARCS {
            drawn.extend(new);
            shown.push(borrowing);
        }
    }
    drawn.sort_unstable();
    shown.sort_by_key(|it| Reverse(it.words));
    let arc = |it: &&Borrowing| {
        let [from, to] =
            [it.source, it.target].map(|party| drawn.partition_point(|&other| other < party));
        let tooltip = format!(
            "{} {} {}: {}",
            name(it.source),
            sign(it),
            name(it.target),
            counted(it.words, "word")
        );
        Arc { from, to, has_arrow: it.directed, weight: it.words as f64, tooltip }
    };
    let label = |&party: &usize| match parties.get(party).filter(|it| it.borrowed > 0) {
        Some(it) => format!("{} ({} borrowed)", it.name, percentage(it.borrowed_share)),
        None => name(party).to_owned(),
    };
    report.heading("Who draws on whom");
    if !shown.is_empty() {
        let svg = arcs(
            "Who draws on whom",
            &Vec::from_iter(drawn.iter().map(label)),
            &Vec::from_iter(shown.iter().map(arc)),
        );
        let (all, by) = (between().count(), if field == "id" { "text" } else { field });
        let cut = if shown.len() < all {
            format!(" It shows the heaviest {} of {all} links.", shown.len())
        } else {
            String::new()
        };
        let caption = format!(
            "The reuse by {by}, in order of time where that is known. An arrow leads from a source to what draws on it, \
             and a grey line joins two whose order is unknown. More shared words make a thicker line.{cut}"
        );
        report.figure("network", &caption, svg);
    }
    let rows = borrowings.iter().take(MOST_ROWS).map(|it| {
        row![name(it.source), sign(it), name(it.target), it.matches, it.words, percentage(it.share)]
    });
    let shares = parties.iter().take(MOST_ROWS).map(|it| {
        row![it.name, it.texts, it.words, it.shared, it.borrowed, percentage(it.borrowed_share)]
    });
    let first = |all: usize| {
        if all > MOST_ROWS { format!("; the first {MOST_ROWS} are listed") } else { String::new() }
    };
    report.add(html! {
        details {
            summary { (counted(borrowings.len(), "link")) " as a table" (first(borrowings.len())) }
            (table(["From", "", "To", "#Matches", "#Its words in them", "#Share"], rows))
        }
        @if field != "id" {
            details {
                summary { "The share that is borrowed, by " bdi { (field) } (first(parties.len())) }
                (table(["Name", "#Texts", "#Words", "#In a match", "#Borrowed", "#Share"], shares))
            }
        }
    });
}
