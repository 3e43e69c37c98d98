//! The ways into a search's matches: by text, by passage, and the controls that sort and filter them.

use std::collections::{BTreeSet, HashMap};

use maud::{Markup, html};
use siglum_core::wording::counted;
use siglum_search::words::date::Date;
use siglum_search::{Network, Span};

use super::anchor;
use super::network::percentage;
use super::search::Shown;
use crate::Report;

/// So many texts are named as having no match, and so many passages are listed, each with so many places.
const MOST_NAMED: usize = 2000;
const MOST_PASSAGES: usize = 1000;
const MOST_PLACES: usize = 200;
const MOST_FIELDS: usize = 8;
const OPENING: usize = 100;
/// A longer list is folded.
const LONGEST_OPEN: usize = 40;

impl Shown<'_> {
    fn has_dates(&self) -> bool {
        self.texts.iter().filter_map(|text| Date::of(text)).nth(1).is_some()
    }

    /// The texts that have a match, in order of time, which is also the order that the script sorts by.
    pub(super) fn add_texts(&self, report: &mut Report, by_text: &Network) {
        let mut counts = vec![0; self.texts.len()];
        let mut best = vec![None; self.texts.len()];
        for (row, found) in self.search.matches.iter().enumerate() {
            for span in [&found.source, &found.target] {
                counts[span.text] += 1;
                best[span.text].get_or_insert(row);
            }
        }
        let (mut listed, others): (Vec<usize>, Vec<usize>) = (0..self.texts.len())
            .partition(|&text| best[text].is_some_and(|row| row < self.matches.len()));
        listed.sort_by_cached_key(|&text| {
            let date = Date::of(self.texts[text]);
            (date.is_none(), date)
        });
        let value = |text: usize, field: &str| self.texts[text].field(field);
        let fields = listed
            .iter()
            .flat_map(|&text| self.texts[text].all_metadata().keys().map(String::as_str));
        let fields = BTreeSet::from_iter(fields)
            .into_iter()
            .filter(|field| !["date", "label"].contains(field));
        let fields = ["date", "label"]
            .into_iter()
            .chain(fields)
            .filter(|field| listed.iter().any(|&text| value(text, field).is_some()));
        let fields = Vec::from_iter(fields.take(MOST_FIELDS));
        let parties = HashMap::<&str, _>::from_iter(by_text.parties.iter().map(|it| (&*it.id, it)));
        let shares = |text: usize| {
            let party = parties.get(self.texts[text].id());
            party
                .map_or([0.0; 2], |it| {
                    [it.shared as f64 / it.words.max(1) as f64, it.borrowed_share]
                })
                .map(percentage)
        };
        let unmatched = Vec::from_iter(others.into_iter().filter(|&text| best[text].is_none()));
        report.heading("By text");
        report.add(html! {
            details open[listed.len() <= LONGEST_OPEN] {
                summary { (counted(listed.len(), "text")) " with a match" @if self.has_dates() { ", in order of time" } }
                div.scroll { table.wide[!fields.is_empty()] #texts {
                    thead { tr { th { "Text" } th.number { "Matches" } th.number { "Words in a match" } th.number { "Borrowed" } @for field in &fields { th { bdi { (field) } } } } }
                    tbody { @for &text in &listed { tr data-text=(text) {
                        td { a href={ "#" (anchor(best[text].unwrap_or(0))) } data-only="text" data-number=(text) { bdi { (self.texts[text].id()) } } }
                        td.number data-column="Matches" { (counts[text]) }
                        @for (share, name) in shares(text).iter().zip(["In a match", "Borrowed"]) { td.number data-column=(name) { (share) } }
                        @for field in &fields { td data-column=(field) { bdi { (value(text, field).unwrap_or_default()) } } }
                    } } }
                } }
            }
            @if !unmatched.is_empty() {
                details open[unmatched.len() <= LONGEST_OPEN] {
                    summary { (counted(unmatched.len(), "text")) " with none" }
                    p.note {
                        @for (at, &text) in unmatched.iter().take(MOST_NAMED).enumerate() { @if at > 0 { ", " } bdi { (self.texts[text].id()) } }
                        @if unmatched.len() > MOST_NAMED { " and " (unmatched.len() - MOST_NAMED) " more" }
                    }
                }
            }
            @if self.search.compared.unlisted_texts > 0 {
                p.note { "The index has " (counted(self.search.compared.unlisted_texts, "further text")) " with no match." }
            }
        });
    }

    /// The passages that are in more places than one match has.
    pub(super) fn add_passages(&self, report: &mut Report) {
        let mut rows = HashMap::<(usize, usize), Vec<(usize, &Span)>>::new();
        for (row, found) in self.matches.iter().enumerate() {
            for span in [&found.source, &found.target] {
                rows.entry((found.cluster, span.text)).or_default().push((row, span));
            }
        }
        let row_of = |cluster: usize, place: &Span| {
            let overlaps =
                |(_, span): &&(usize, &Span)| span.start < place.end && place.start < span.end;
            rows.get(&(cluster, place.text))?.iter().find(overlaps).map(|&(row, _)| anchor(row))
        };
        let widespread = Vec::from_iter(
            self.search.clusters.iter().take_while(|cluster| cluster.passages.len() > 2),
        );
        if widespread.is_empty() {
            return;
        }
        report.heading("By passage");
        report.add(html! {
            details open[widespread.len() <= LONGEST_OPEN] {
                summary {
                    (counted(widespread.len(), "passage")) " in three places or more"
                    @if self.has_dates() { ", each in order of time" }
                    @if widespread.len() > MOST_PASSAGES { "; the first " (MOST_PASSAGES) " are listed" }
                }
                ol.passages { @for (number, cluster) in widespread.iter().take(MOST_PASSAGES).enumerate() { li {
                    @let first = cluster.passages.iter().find_map(|place| row_of(number, place));
                    a href=[first.map(|row| format!("#{row}"))] data-only="passage" data-number=(number) { bdi { (self.opening(&cluster.passages[0])) } }
                    p.cite {
                        (counted(cluster.passages.len(), "place")) ": "
                        @for (at, place) in cluster.passages.iter().take(MOST_PLACES).enumerate() {
                            @if at > 0 { " · " }
                            a href=[row_of(number, place).map(|row| format!("#{row}"))] { bdi { (self.citation(place)) } }
                            @if let Some(date) = self.texts[place.text].metadata("date") { " " bdi { "(" (date) ")" } }
                        }
                        @if cluster.passages.len() > MOST_PLACES { " · …" }
                    }
                } } }
            }
        });
    }

    fn opening(&self, span: &Span) -> String {
        let mut letters = self.texts[span.text].content()[span.range()].chars();
        let opening = String::from_iter(letters.by_ref().take(OPENING));
        if letters.next().is_some() { opening + "…" } else { opening }
    }

    /// The script fills the list of texts and fields from the table of texts.
    pub(super) fn tools(&self) -> Markup {
        let [source, target] = self.sides().map(str::to_lowercase);
        html! {
            label { "Order " select #order {
                option value="score" { "score" }
                option value="target" { (target) @if self.has_dates() { ", in time" } }
                option value="source" { (source) @if self.has_dates() { ", in time" } }
                option value="passage" { "passage" }
            } }
            label { "Score from " input #least type="number" min="0"; }
            label { "Where " select #field {} } label { "is " input #value type="search" size="10" list="values"; }
            datalist #values {}
        }
    }
}
