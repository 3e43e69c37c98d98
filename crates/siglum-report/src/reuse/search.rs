//! The matches of a search.

use std::collections::BTreeSet;

use maud::{Markup, html};
use rayon::prelude::*;
use siglum_core::Result;
use siglum_search::{Basis, Context, Match, Network, Search, Span};
use siglum_text::{CharOffsets, Text};

use super::desk::Item;
use super::marked::direction;
use super::overview::{self, Spot};
use super::parts::{Part, parts, worths};
use super::synopsis::Synopsis;
use super::{anchor, network, same_texts, synopsis};
use crate::Report;
use crate::page::other_text;

const STRENGTH: &str = "similarity";

/// A search, as far as it fits on a page.
pub(super) struct Shown<'a> {
    pub(super) search: &'a Search,
    pub(super) matches: &'a [Match],
    pub(super) texts: &'a [&'a Text],
    offsets: Vec<CharOffsets<'a>>,
    is_any_directed: bool,
}

impl Report {
    /// The dot plot, strip, lists and synopsis of a search of `texts`: the sources, then the targets.
    ///
    /// # Errors
    /// If the texts are not those that were searched.
    pub fn search<'a>(search: &Search, texts: impl IntoIterator<Item = &'a Text>) -> Result<Self> {
        Self::of_search(search, texts.into_iter().collect(), None)
    }

    /// The same, with the graph of this `network` in place of that between the texts.
    ///
    /// # Errors
    /// As [`Report::search`].
    pub fn grouped_search<'a>(
        search: &Search,
        texts: impl IntoIterator<Item = &'a Text>,
        network: &Network,
    ) -> Result<Self> {
        Self::of_search(search, texts.into_iter().collect(), Some(network))
    }

    fn of_search(search: &Search, texts: Vec<&Text>, grouped: Option<&Network>) -> Result<Self> {
        same_texts(search.texts.iter().map(|text| &text.id), &texts)?;
        let texts = &texts[..search.texts.len()];
        let matched = search.matches.iter().flat_map(|found| [&found.source, &found.target]);
        let is_foreign = |span: &&Span| {
            texts.get(span.text).and_then(|text| text.content().get(span.range())).is_none()
        };
        if let Some(span) =
            matched.chain(search.clusters.iter().flat_map(|one| &one.passages)).find(is_foreign)
        {
            return Err(other_text(&span.id));
        }
        let mut report = Self::new("search", search.summary(), &search.warnings);
        let offsets = texts.iter().map(|text| CharOffsets::of(text)).collect();
        let is_any_directed = search.matches.iter().any(|found| found.directed);
        let mut shown = Shown { search, matches: &search.matches, texts, offsets, is_any_directed };
        let size = |found| parts(found, shown.texts_of(found)).iter().map(Part::bytes).sum();
        shown.matches =
            &search.matches[..synopsis::fit(&mut report, search.matches.iter().map(size))];
        if !shown.matches.is_empty() {
            shown.add_overview(&mut report);
            let by_text = Network::new(search, texts.iter().copied(), "id", None)?;
            let has_graph =
                by_text.parties.len() > 2 && search.matches.iter().any(|it| it.context.is_none());
            grouped
                .or(has_graph.then_some(&by_text))
                .inspect(|graph| network::add(&mut report, graph));
            shown.add_texts(&mut report, &by_text);
            shown.add_passages(&mut report);
            let item = |(row, found): (usize, &Match)| Item {
                parallel: found.parallel(),
                row,
                place: row,
            };
            Synopsis {
                columns: &shown.sides(),
                is_translation: false,
                tools: shown.tools(),
                rows: (0..shown.matches.len()).into_par_iter().map(|at| shown.row(at)).collect(),
                items: shown.matches.iter().enumerate().map(item).collect(),
                texts: texts
                    .iter()
                    .zip(&search.texts)
                    .map(|(&text, searched)| (text, &*searched.name))
                    .collect(),
            }
            .add_to(&mut report);
        }
        Ok(report)
    }
}

impl<'a> Shown<'a> {
    fn texts_of(&self, found: &Match) -> [&'a Text; 2] {
        [found.source.text, found.target.text].map(|text| self.texts[text])
    }

    /// They are called source and target only if that is known of some match.
    pub(super) fn sides(&self) -> [&'static str; 2] {
        match self.is_any_directed {
            true => ["Source", "Target"],
            false => ["Text", "Other text"],
        }
    }

    pub(super) fn citation(&self, span: &Span) -> String {
        let name = &self.search.texts[span.text].name;
        if !span.refs.is_empty() {
            return span.brief_citation(name);
        }
        let [start, end] = [span.start, span.end].map(|byte| self.offsets[span.text].at(byte));
        format!("{name}, characters {start}–{end}")
    }

    /// Each axis has only the texts with a match on that side, which leaves more room for their names.
    fn add_overview(&self, report: &mut Report) {
        let on_axis = |side: fn(&Match) -> usize| {
            Vec::from_iter(BTreeSet::from_iter(self.matches.iter().map(side)))
        };
        let axes = [on_axis(|found| found.source.text), on_axis(|found| found.target.text)];
        let place = |side: usize, span: &Span| {
            (axes[side].partition_point(|&text| text < span.text), span.range())
        };
        let spots = self.matches.iter().enumerate().map(|(row, found)| Spot {
            source: place(0, &found.source),
            target: place(1, &found.target),
            strength: found.similarity,
            tooltip: format!(
                "{} {} {}",
                self.citation(&found.target),
                if found.directed { "←" } else { "↔" },
                self.citation(&found.source)
            ),
            row,
        });
        let [sources, targets] =
            axes.each_ref().map(|axis| Vec::from_iter(axis.iter().map(|&text| self.texts[text])));
        overview::add(report, &Vec::from_iter(spots), &sources, &targets, self.sides(), STRENGTH);
    }

    fn row(&self, at: usize) -> Markup {
        let (found, texts) = (&self.matches[at], self.texts_of(&self.matches[at]));
        let places =
            self.search.clusters.get(found.cluster).map_or(0, |cluster| cluster.passages.len());
        let spread = if places > 2 { format!(", in {places} places") } else { String::new() };
        let is_unknown = !found.directed && found.context.is_none() && self.is_any_directed;
        let spread = spread + if is_unknown { ", direction unknown" } else { "" };
        let spread = spread + if found.basis == Basis::Meaning { synopsis::BY_MEANING } else { "" };
        let data = format!("{:.2} {}", found.score, found.cluster);
        html! {
            div.pair id=(anchor(at)) data-match=(data) {
                @for (span, text) in [&found.source, &found.target].into_iter().zip(texts) {
                    span.cite dir=(direction(&text.content()[span.range()])) {
                        bdi { (self.citation(span)) @if span.refs.is_empty() { span.typed aria-hidden="true" { (span.id) } } }
                        @if let Some(date) = text.metadata("date") { " " bdi { "(" (date) ")" } }
                    }
                }
                (synopsis::figures(at, STRENGTH, found.similarity, &format!("score {:.0}{spread}", found.score)))
                @for part in parts(found, texts) { (part.side_by_side()) }
                @if let Some(Context { left, found, right, .. }) = found.context.as_deref() {
                    p.aside.worths dir=(direction(found)) { "… " (left) b { (found) } (right) " …" }
                }
                @if let Some(worths) = worths(found, texts) { p.cite.worths { (worths) } }
            }
        }
    }
}
