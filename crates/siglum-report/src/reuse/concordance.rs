//! The places of a word or phrase: how they are spread, and each in its context.

use std::cmp::Reverse;

use maud::html;
use siglum_core::wording::{cite, counted};
use siglum_search::{Concordance, GroupCount, Hit, TextCount};

use super::marked::direction;
use crate::draw::{Anchor, Area, Canvas, INK, LINE, MUTED, Marker};
use crate::page::{or_blank, row, table};
use crate::{BarChart, Report};

const MOST_CHARTED: usize = 30;
const MOST_ROWS: usize = 20_000;
const STRIP: f64 = 450.0;
const RATE: &str = "Places in 10,000 words";

impl Report {
    /// How the places are spread over texts, authors and time, and the list of them.
    pub fn concordance(found: &Concordance) -> Self {
        let mut report = Self::new("concordance", found.summary(), &found.warnings);
        if found.total == 0 {
            return report;
        }
        add_texts(&mut report, &found.texts);
        add_groups(&mut report, "author", &found.authors, false);
        add_groups(&mut report, "date", &found.dates, true);
        add_groups(&mut report, "group", &found.groups, false);
        if found.forms.len() > 1 {
            report.heading("By form");
            let rows = found.forms.iter().take(MOST_ROWS).map(|it| row![it.form, it.hits]);
            folded(&mut report, found.forms.len(), "form", table(["Form", "#Places"], rows));
        }
        add_places(&mut report, found);
        report
    }
}

fn folded(report: &mut Report, count: usize, noun: &str, table: maud::Markup) {
    report.add(html! {
        details {
            summary { (counted(count, noun)) " as a table" @if count > MOST_ROWS { "; the first " (MOST_ROWS) " are listed" } }
            (table)
        }
    });
}

fn add_texts(report: &mut Report, texts: &[TextCount]) {
    let mut texts = Vec::from_iter(texts);
    texts.sort_by_key(|text| Reverse(text.hits));
    let (mut canvas, height) = (Canvas::default(), LINE + 2.0);
    for (row, text) in texts.iter().take(MOST_CHARTED).enumerate() {
        let (top, step) = (row as f64 * (height + 4.0), STRIP / text.spread.len().max(1) as f64);
        let most = f64::from(text.spread.iter().copied().fold(1, u32::max));
        canvas.rectangle(Area::new((0.0, top), STRIP, height), "#f3f3f3", None);
        for (part, &hits) in text.spread.iter().enumerate().filter(|&(_, &hits)| hits > 0) {
            let bar = (height * f64::from(hits) / most).max(2.0);
            let area = Area::new((part as f64 * step, top + height - bar), step - 1.0, bar);
            canvas.annotated(&counted(hits, "place"), |canvas| {
                canvas.rectangle(area, Marker(Some(0)).colour(), None)
            });
        }
        canvas.text((-8.0, top + height / 2.0), Anchor::End, &text.name, INK);
        canvas.text(
            (STRIP + 8.0, top + height / 2.0),
            Anchor::Start,
            &text.hits.to_string(),
            MUTED,
        );
    }
    let which = if texts.len() > MOST_CHARTED {
        format!("The {MOST_CHARTED} texts with the most places, each")
    } else {
        "Each text".to_owned()
    };
    let caption = format!(
        "{which} from its beginning to its end, and then its number of places. The bars of each text have their own scale."
    );
    report.heading("By text");
    report.figure("spread", &caption, canvas.finish("Spread"));
    let rows = texts.iter().take(MOST_ROWS).map(|it| {
        row![it.name, or_blank(it.date.as_ref()), it.words, it.hits, format!("{:.2}", it.per_10000)]
    });
    folded(
        report,
        texts.len(),
        "text",
        table(["Text", "Date", "#Words", "#Places", "#In 10,000"], rows),
    );
}

/// A chart of periods has the empty ones too.
fn add_groups(report: &mut Report, kind: &str, groups: &[GroupCount], shows_empty: bool) {
    if groups.len() < 2 {
        return;
    }
    let name = |group: &GroupCount| group.name.clone().unwrap_or_else(|| "not known".to_owned());
    let all = Vec::from_iter(groups.iter().filter(|group| shows_empty || group.hits > 0));
    let charted = &all[..if shows_empty { all.len() } else { all.len().min(MOST_CHARTED) }];
    let chart = BarChart::new(
        RATE,
        charted.iter().map(|group| format!("{} ({})", name(group), group.hits)),
    )
    .series(RATE, charted.iter().map(|group| group.per_10000));
    let cut = if charted.len() < all.len() {
        format!(" It shows the {MOST_CHARTED} with the most places.")
    } else {
        String::new()
    };
    report.heading(&format!("By {kind}"));
    report.figure(
        &format!("by-{kind}"),
        &format!("How common it is, by {kind}, with the number of places in brackets.{cut}"),
        chart.svg(),
    );
    let rows = groups
        .iter()
        .take(MOST_ROWS)
        .map(|it| row![name(it), it.texts, it.words, it.hits, format!("{:.2}", it.per_10000)]);
    folded(
        report,
        groups.len(),
        kind,
        table(["Name", "#Texts", "#Words", "#Places", "#In 10,000"], rows),
    );
}

fn add_places(report: &mut Report, found: &Concordance) {
    let place = |hit: &Hit| {
        let text = found.texts.get(found.texts.partition_point(|text| text.id < hit.id));
        let name = text.map_or(&hit.id, |text| &text.name);
        if hit.refs.is_empty() {
            format!("{name}, characters {}–{}", hit.start, hit.end)
        } else {
            cite(name, &hit.refs)
        }
    };
    report.heading("The places");
    let listed = found.hits.len().min(MOST_ROWS);
    if listed < found.total {
        report.note(&format!(
            "This page lists the first {listed} of {} places. The counts above take in all.",
            found.total
        ));
    }
    report.add(html! {
        @for batch in found.hits[..listed].chunks(100) { div.batch { @for hit in batch {
            div.hit {
                bdi.cite { (place(hit)) }
                p dir=(direction(&hit.context.found)) { span { (hit.context.left) } span { b { (hit.context.found) } (hit.context.right) } }
            }
        } } }
    });
}
