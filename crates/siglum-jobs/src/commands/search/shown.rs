//! The tables of a search.

use serde::Serialize;
use siglum_core::Result;
use siglum_report::Report;
use siglum_search::{Match, Network, Search, Span, Step};
use siglum_text::{CharOffsets, Text};

use super::counted::{Whole, counted_path};
use super::network;
use crate::finding::{Context, Json, Present, as_its_result};
use crate::table::{and, in_context, row};
use crate::{Cell, Table};

/// The rows of each table for people, and the characters of each passage in them.
const ROWS_SHOWN: usize = 20;
const OPENING: usize = 48;
const SPAN_FIELDS: [&str; 5] = ["id", "start", "end", "refs", "text"];

#[derive(Serialize)]
pub(super) struct Searched {
    #[serde(flatten)]
    pub(super) found: Search,
    /// The same in code points, with no paths.
    #[serde(skip)]
    pub(super) counted: Search,
    /// Fields of the metadata.
    #[serde(skip)]
    pub(super) columns: Vec<String>,
    #[serde(skip)]
    pub(super) allusions: bool,
    #[serde(skip)]
    pub(super) by_meaning: bool,
    #[serde(skip)]
    pub(super) network: Option<Network>,
    /// Whether that has the main table.
    #[serde(skip)]
    pub(super) is_grouped: bool,
}

impl Present for Searched {
    as_its_result!(found);

    fn tables<'a>(&'a self, Context { texts, .. }: &'a Context) -> Vec<Table<'a>> {
        let mut tables =
            vec![self.matches(texts), self.clusters(texts), self.pieces(texts), self.path(texts)];
        let place = if self.is_grouped { 0 } else { tables.len() };
        tables.splice(place..place, self.network.iter().flat_map(network::tables));
        tables
    }

    fn overview<'a>(&'a self, Context { texts, .. }: &'a Context) -> Vec<Table<'a>> {
        if let Some(network) = self.network.as_ref().filter(|_| self.is_grouped) {
            return network::tables(network).into();
        }
        let mut best = if self.has_contexts() && !self.allusions {
            self.in_context()
        } else {
            self.best(texts)
        };
        if self.found.matches.len() > ROWS_SHOWN {
            best = best.titled(format!("The best {ROWS_SHOWN}; the CSV has all, in full"));
        }
        // The largest clusters of allusions are of common words.
        let clusters = self.found.clusters.iter().zip(&self.counted.clusters).take(ROWS_SHOWN);
        let widespread = clusters.take_while(|(bytes, _)| {
            bytes.passages.len() > 2 && !self.allusions && !self.has_contexts()
        });
        let widespread = widespread.enumerate().map(|(number, (bytes, cluster))| {
            let places = &cluster.passages;
            row![number, places.len(), self.place(&places[0]), opening(&bytes.passages[0], texts)]
        });
        let widespread =
            Table::new("clusters", ["cluster", "places", "first place", "opening"], widespread);
        vec![best, widespread.titled("The most widespread passages")]
    }

    fn in_code_points<'a>(&'a self, context: &'a Context) -> Option<Json<'a>> {
        let mut whole = Whole::new(&self.found, &self.counted, &context.texts);
        whole.network = self.network.as_ref();
        Some(Box::new(whole))
    }

    fn report(&self, context: &Context) -> Result<Report> {
        match &self.network {
            Some(network) => Report::grouped_search(&self.found, &context.texts, network),
            None => Report::search(&self.found, &context.texts),
        }
    }
}

impl Searched {
    /// Each match in bytes and in code points.
    fn both(&self) -> impl Iterator<Item = (&Match, &Match)> {
        self.found.matches.iter().zip(&self.counted.matches)
    }

    /// Whether every match is of a typed phrase.
    fn has_contexts(&self) -> bool {
        self.found.matches.iter().all(|found| found.context.is_some())
            && !self.found.matches.is_empty()
    }

    /// A cell only if an encoder was used.
    fn basis(&self, found: &Match) -> Option<String> {
        self.by_meaning.then(|| found.basis.to_string())
    }

    fn place(&self, span: &Span) -> String {
        let name = &self.found.texts[span.text].name;
        match span.refs.is_empty() {
            true => format!("{name} {}–{}", span.start, span.end),
            false => span.brief_citation(name),
        }
    }

    /// Sides are called source and target only where that is known.
    fn best<'a>(&'a self, texts: &'a [Text]) -> Table<'a> {
        let shown = || self.both().take(ROWS_SHOWN);
        let is_known = |found: &Match| found.directed || found.context.is_some();
        let known = shown().filter(|(found, _)| is_known(found)).count();
        let [source, target] =
            if known > 0 { ["source", "target"] } else { ["text", "other text"] };
        let rows = shown().map(move |(bytes, found)| {
            let words =
                if self.allusions { words(bytes, texts) } else { opening(&bytes.target, texts) };
            let direction = if is_known(found) { "" } else { "unknown" };
            let cells = row![
                found.score as usize,
                found.similarity,
                self.place(&found.source),
                self.place(&found.target),
                words
            ];
            and(and(cells, self.basis(found)), [direction])
        });
        let last = if self.allusions { "words" } else { "opening" };
        Table::new("matches", ["score", "similarity", source, target, last], rows)
            .and_columns(self.by_meaning.then_some("basis").into_iter().chain(["direction"]))
            .with_last(1, 0 < known && known < shown().count())
    }

    fn in_context(&self) -> Table<'_> {
        let rows = self.counted.matches.iter().take(ROWS_SHOWN).map(|found| {
            let figures = row![found.score as usize, found.similarity, self.place(&found.source)];
            and(
                and(figures, found.context.as_deref().into_iter().flat_map(in_context)),
                self.basis(found),
            )
        });
        Table::new("matches", ["score", "similarity", "place", "left", "found", "right"], rows)
            .and_columns(self.by_meaning.then_some("basis"))
            .flush_right("left")
    }

    fn metadata(&self, text: &Text) -> Vec<Cell> {
        self.columns.iter().map(|name| text.field(name).into()).collect()
    }

    /// The names of those columns, none of which may repeat a span's.
    fn metadata_columns(&self) -> Vec<String> {
        let is_taken = |name: &str| SPAN_FIELDS.contains(&name) || name == "cluster";
        self.columns
            .iter()
            .map(|name| if is_taken(name) { format!("metadata_{name}") } else { name.clone() })
            .collect()
    }

    fn matches<'a>(&'a self, texts: &'a [Text]) -> Table<'a> {
        let rows = self.both().map(move |(bytes, found)| {
            let mut cells = row![found.score, found.similarity, found.cluster];
            for (span, excerpts) in [&found.source, &found.target].into_iter().zip(bytes.excerpts())
            {
                let excerpts =
                    excerpts.into_iter().map(|excerpt| &texts[span.text].content()[excerpt]);
                cells.extend(span_cells(span, &Vec::from_iter(excerpts).join(" […] ")));
            }
            cells.push(found.pieces.len().max(1).into());
            cells.extend(self.basis(found).map(Cell::from));
            cells.extend(self.allusions.then(|| words(bytes, texts).into()));
            let [source, target] = [&found.source, &found.target].map(|span| &texts[span.text]);
            let cells = and(and(cells, self.metadata(source)), self.metadata(target));
            let [left, _, right] = found.context.as_deref().map(in_context).unwrap_or_default();
            and(cells, row![usize::from(found.directed), left, right])
        });
        Table::new("matches", ["score", "similarity", "cluster"], rows)
            .and_columns(on_both_sides(&SPAN_FIELDS))
            .and_columns(
                ["pieces"]
                    .into_iter()
                    .chain(self.by_meaning.then_some("basis"))
                    .chain(self.allusions.then_some("words")),
            )
            .and_columns(on_both_sides(&self.metadata_columns()))
            .and_columns(["directed", "left", "right"])
            .with_last(2, self.found.matches.iter().any(|found| found.context.is_some()))
    }

    fn clusters<'a>(&'a self, texts: &'a [Text]) -> Table<'a> {
        let clusters = self.found.clusters.iter().zip(&self.counted.clusters).enumerate();
        let rows = clusters.flat_map(move |(number, (bytes, cluster))| {
            bytes.passages.iter().zip(&cluster.passages).map(move |(bytes, span)| {
                let place = and(row![number], span_cells(span, passage(bytes, texts)));
                and(place, self.metadata(&texts[span.text]))
            })
        });
        Table::new("clusters", ["cluster"], rows)
            .and_columns(SPAN_FIELDS)
            .and_columns(self.metadata_columns())
    }

    fn pieces<'a>(&'a self, texts: &'a [Text]) -> Table<'a> {
        let rows = self.both().enumerate().flat_map(move |(number, (bytes, found))| {
            bytes.pieces.iter().zip(&found.pieces).map(move |(bytes, piece)| {
                let source = span_cells(&piece.source, passage(&bytes.source, texts));
                let target = span_cells(&piece.target, passage(&bytes.target, texts));
                and(and(row![number], source), target)
            })
        });
        Table::new("pieces", ["match"], rows).and_columns(on_both_sides(&SPAN_FIELDS))
    }

    fn path<'a>(&'a self, texts: &'a [Text]) -> Table<'a> {
        let offsets = Vec::from_iter(texts.iter().map(CharOffsets::of));
        let rows = self.found.matches.iter().enumerate().flat_map(move |(number, bytes)| {
            bytes.path.iter().zip(counted_path(bytes, &offsets)).map(move |(in_bytes, step)| {
                let [from, to] = wording(bytes, in_bytes, texts);
                let Step { source, target, words, agreement, moved, bits, .. } = step;
                let figures = row![number, words, agreement.to_string(), usize::from(moved), bits];
                and(figures, row![source.start, source.end, from, target.start, target.end, to])
            })
        });
        Table::new("path", ["match", "words", "agreement", "moved", "bits"], rows)
            .and_columns(on_both_sides(&["start", "end", "text"]))
    }
}

fn on_both_sides(fields: &[impl AsRef<str>]) -> Vec<String> {
    let of_side = |side| fields.iter().map(move |field| format!("{side}_{}", field.as_ref()));
    ["source", "target"].into_iter().flat_map(of_side).collect()
}

fn span_cells(span: &Span, text: &str) -> Vec<Cell> {
    row![&span.id, span.start, span.end, span.cited_units(), text]
}

fn passage<'a>(bytes: &Span, texts: &'a [Text]) -> &'a str {
    &texts[bytes.text].content()[bytes.range()]
}

fn wording<'a>(bytes: &Match, step: &Step, texts: &'a [Text]) -> [&'a str; 2] {
    [(&bytes.source, &step.source), (&bytes.target, &step.target)]
        .map(|(span, words)| &texts[span.text].content()[words.clone()])
}

/// Which words answer to which, and what each is worth.
fn words(bytes: &Match, texts: &[Text]) -> String {
    let couple = |step: &Step| match wording(bytes, step, texts) {
        [source, target] if source == target => format!("{source} {:.1}", step.bits),
        [source, target] => format!("{source} → {target} {:.1}", step.bits),
    };
    Vec::from_iter(bytes.path.iter().map(couple)).join(", ")
}

fn opening(bytes: &Span, texts: &[Text]) -> String {
    let words = passage(bytes, texts).split_whitespace();
    let mut characters = words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let opening: String = characters.by_ref().take(OPENING).collect();
    if characters.next().is_some() { opening + "…" } else { opening }
}
