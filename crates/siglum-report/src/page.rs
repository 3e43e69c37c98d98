//! The frame of every report: the finding first, the record last.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};
use siglum_core::Diagnostic;

use crate::Provenance;
use crate::draw::{annotate, size_of_svg};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    "\"use strict\";(async () => {\n",
    include_str!("script/desk.js"),
    include_str!("script/references.js"),
    include_str!("script/decisions.js"),
    include_str!("script/exports.js"),
    include_str!("script/controls.js"),
    include_str!("script/filter.js"),
    include_str!("script/navigation.js"),
    "})();"
);
/// A taller, upright figure may run over a page's end, where it would otherwise shrink or leave a page empty.
const TALLEST_UNBROKEN: f64 = 640.0;
/// The most columns that stand side by side on a phone.
const NARROW_COLUMNS: usize = 3;

/// One figure of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// A short name that is safe as a file name, such as `dendrogram`.
    pub name: String,
    /// What it shows, and how to read it.
    pub caption: String,
    /// A complete SVG document.
    pub svg: String,
}

impl Figure {
    fn render(&self, number: usize) -> Markup {
        let (width, height) = size_of_svg(&self.svg);
        let is_tall = height > TALLEST_UNBROKEN && height > 1.1 * width;
        let size = format!("--width:{width}px;--shape:{width}/{height}");
        html! {
            figure.tall[is_tall] id=(self.name) style=(size) {
                div.scroll { (PreEscaped(&self.svg)) }
                figcaption { b { "Figure " (number) "." } " " (self.caption) }
            }
        }
    }
}

/// A result as a page that works offline, and as figures for print.
#[derive(Clone, Debug)]
pub struct Report {
    title: &'static str,
    finding: String,
    warnings: Vec<Diagnostic>,
    figures: Vec<Figure>,
    /// The markup before each figure, and then that after the last.
    before: Vec<String>,
    after: String,
    /// The name and the element of each entry of the contents.
    contents: Vec<(String, String)>,
    /// Whether it has passages among which the script finds its way.
    pub(crate) has_script: bool,
}

impl Report {
    pub(crate) fn new(title: &'static str, finding: String, warnings: &[Diagnostic]) -> Self {
        let (warnings, has_script) = (warnings.to_vec(), false);
        let (figures, before, after, contents) = Default::default();
        Self { title, finding, warnings, figures, before, after, contents, has_script }
    }

    pub(crate) fn heading(&mut self, heading: &str) {
        let id = format!("section-{}", self.contents.len() + 1);
        self.add(html! { h2 id=(id) { (heading) } });
        self.contents.push((heading.to_owned(), id));
    }

    pub(crate) fn note(&mut self, note: &str) {
        self.add(html! { p.note { (note) } });
    }

    pub(crate) fn add(&mut self, markup: Markup) {
        self.after += &markup.0;
    }

    pub(crate) fn figure(&mut self, name: &str, caption: &str, svg: String) {
        if self.contents.iter().all(|(_, id)| !id.starts_with("section")) {
            let entry = name[..1].to_uppercase() + &name[1..].replace('-', " ");
            self.contents.push((entry, name.to_owned()));
        }
        self.before.push(std::mem::take(&mut self.after));
        self.figures.push(Figure { name: name.to_owned(), caption: caption.to_owned(), svg });
    }

    pub(crate) fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        self.add(table(header, rows));
    }

    /// Writes into each figure's SVG what it shows, and the version and settings that made it.
    #[must_use]
    pub fn with_provenance(mut self, provenance: &Provenance) -> Self {
        let settings = provenance.without_inputs();
        for figure in &mut self.figures {
            annotate(&mut figure.svg, &figure.caption, &settings);
        }
        self
    }

    /// The figures, in the page's order.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// The page, which ends with `provenance`.
    pub fn html(&self, provenance: &Provenance) -> String {
        // Nothing is fetched, and no script runs but the page's own, whatever the texts hold.
        let script = BASE64_STANDARD.encode(Sha256::digest(SCRIPT));
        let policy =
            format!("default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script}'");
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    // By its opening, a report is told from a text and from the user's own page.
                    title { "Siglum: " @if let Some(subject) = provenance.subject() { (subject) " · " } (self.title) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    header #top data-kind=(self.title) { h1 { (self.finding) } }
                    @if !self.warnings.is_empty() {
                        ul.warnings { @for warning in &self.warnings { li { (warning) } } }
                    }
                    nav aria-label="Contents" {
                        a href="#top" { "↑ Top" }
                        @if self.has_script { a href="#go" { "Go to a reference" } }
                        @for (name, id) in &self.contents { a href={ "#" (id) } { (name) } }
                        a href="#record" { "How this was made" }
                    }
                    main {
                        @for (at, before) in self.before.iter().enumerate() { (PreEscaped(before)) (self.figures[at].render(at + 1)) }
                        (PreEscaped(&self.after))
                    }
                    footer #record { (provenance.render()) }
                    @if self.has_script { script { (PreEscaped(SCRIPT)) } }
                }
            }
        };
        page.0
    }
}

/// The error for a text that is not the one that a result was made from.
pub(crate) fn other_text(id: &str) -> Diagnostic {
    Diagnostic::data(format!("the text {id:?} is not the one in the result"))
        .mend("pass the same texts, in the same order")
}

/// The cells of a row, each as it prints.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { [$($cell.to_string()),*] };
}
pub(crate) use row;

/// A cell that is empty if there is no `value`.
pub(crate) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A table whose columns with a header that starts with `#` hold numbers.
pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Markup {
    let numeric = header.map(|name| name.starts_with('#'));
    let is_wide = N > NARROW_COLUMNS;
    let labels = header.map(|name| is_wide.then(|| name.trim_start_matches('#')));
    html! {
        div.scroll { table.wide[is_wide] {
            thead { tr { @for (name, numeric) in header.iter().zip(numeric) {
                th.number[numeric] { (name.trim_start_matches('#')) }
            } } }
            tbody { @for row in rows { tr { @for (at, cell) in row.iter().enumerate() {
                td data-column=[labels[at]] class=[numeric[at].then_some("number")] {
                    @if numeric[at] { (cell) } @else { bdi { (cell) } }
                }
            } } } }
        } }
    }
}
