//! A target beside its sources, block by block.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use maud::{Markup, html};
use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::wording::{cite, counted};
use siglum_reuse::{AlignSettings, Alignment, Basis, Edit, Link, SynopsisRow, align};
use siglum_text::{Text, Unit};

use super::desk::Item;
use super::marked::{Side, cuts};
use super::overview::{self, Spot};
use super::synopsis::Synopsis;
use super::{anchor, same_texts, synopsis, three_ways};
use crate::Report;
use crate::page::other_text;

const STRENGTH: &str = "confidence";
/// A row of more words is cut into lines of cells, so that its sides stay level.
const LONGEST_UNCUT: usize = 200;

struct Layout<'a> {
    found: &'a Alignment,
    /// The sources, and then the target.
    texts: Vec<&'a Text>,
    units: Vec<&'a [Unit]>,
}

impl Report {
    /// The dot plot, strip and synopsis of an alignment of `target` to `sources`. Two sources stand on
    /// either side of the target, and the one that a block does not follow shows its own parallel.
    ///
    /// # Errors
    /// If the texts are not those that were aligned.
    pub fn alignment(alignment: &Alignment, sources: &[Text], target: &Text) -> Result<Self> {
        Self::new("alignment", alignment.summary(), &alignment.warnings)
            .with_alignment(alignment, sources, target)
    }

    pub(super) fn with_alignment(
        self,
        alignment: &Alignment,
        sources: &[Text],
        target: &Text,
    ) -> Result<Self> {
        let texts = Vec::from_iter(sources.iter().chain([target]));
        same_texts(alignment.sources.iter().map(|source| &source.id), &texts[..sources.len()])?;
        same_texts([&alignment.target.id], &[target])?;
        let mut rows = siglum_reuse::synopsis(alignment, sources, target)
            .ok_or_else(|| other_text(target.id()))?;
        let mut report = self;
        if rows.is_empty() {
            return Ok(report);
        }
        let units = Vec::from_iter(texts.iter().map(|text| text.units_or_sentences()));
        let layout =
            Layout { found: alignment, texts, units: units.iter().map(AsRef::as_ref).collect() };
        let size = |row: &SynopsisRow| {
            (0..2).flat_map(|side| layout.spans(row, side)).map(|span| span.len()).sum()
        };
        rows.truncate(synopsis::fit(&mut report, rows.iter().map(size)));
        overview::add(
            &mut report,
            &layout.spots(&rows),
            &layout.texts[..sources.len()],
            &[target],
            ["Source", "Target"],
            STRENGTH,
        );
        report.add(layout.blocks(&rows));

        let (columns, asides) = match sources {
            [first, second] => {
                (vec![first.id(), target.id(), second.id()], layout.asides(&rows, sources))
            }
            [source] => (vec![source.id(), target.id()], Vec::new()),
            _ => (vec!["Source", target.id()], Vec::new()),
        };
        let links = rows
            .iter()
            .enumerate()
            .flat_map(|(row, own)| own.links.iter().map(move |&place| (row, place)));
        Synopsis {
            columns: &columns,
            is_translation: alignment.is_translation(),
            tools: html! {},
            rows: (0..rows.len())
                .into_par_iter()
                .map(|at| layout.row(&rows, at, asides.get(at)))
                .collect(),
            items: links
                .map(|(row, place)| Item {
                    parallel: alignment.links[place].parallel(sources.len()),
                    row,
                    place,
                })
                .collect(),
            texts: layout.texts.iter().map(|&text| (text, text.id())).collect(),
        }
        .add_to(&mut report);
        Ok(report)
    }
}

impl Layout<'_> {
    /// The place among the texts of a row's source, or target.
    fn text(&self, row: &SynopsisRow, side: usize) -> usize {
        [self.found.blocks[row.block].source_index, self.texts.len() - 1][side]
    }

    fn spans(&self, row: &SynopsisRow, side: usize) -> Vec<Range<usize>> {
        let units = row.units[side].iter().filter(|_| !row.is_leap);
        units.map(|&unit| self.units[self.text(row, side)][unit].span.clone()).collect()
    }

    fn side(&self, text: usize, edits: &[Edit], side: usize) -> Side<'_> {
        Side::new(self.texts[text], self.units[text], edits, side).citing_in_full()
    }

    fn citation(&self, text: usize, units: &[usize]) -> String {
        cite(
            self.texts[text].id(),
            &Vec::from_iter(units.iter().map(|&unit| &self.units[text][unit].reference)),
        )
    }

    /// One for each run of links that go on in both texts, since the marks of single units would hide
    /// each other.
    fn spots(&self, rows: &[SynopsisRow]) -> Vec<Spot> {
        let links = rows.iter().enumerate().flat_map(|(row, own)| {
            own.links.iter().map(move |&link| (row, &self.found.links[link]))
        });
        let goes_on = |(_, a): &(usize, &Link), (_, b): &(usize, &Link)| {
            a.block == b.block
                && (a.source_unit..=a.source_unit + 2).contains(&b.source_unit)
                && b.target_unit <= a.target_unit + 2
        };
        let spot = |run: &[(usize, &Link)]| {
            let ((row, first), (_, last)) = (run[0], run[run.len() - 1]);
            let to = cite(&self.found.target.id, &[&first.target, &last.target]);
            Spot {
                source: (first.source_index, first.source_span.start..last.source_span.end),
                target: (0, first.target_span.start..last.target_span.end),
                strength: run.iter().map(|(_, link)| link.confidence).sum::<f64>()
                    / run.len() as f64,
                tooltip: format!(
                    "{to} ← {}",
                    cite(&first.source_id, &[&first.source, &last.source])
                ),
                row,
            }
        };
        Vec::from_iter(links).chunk_by(goes_on).map(spot).collect()
    }

    fn heading(&self, block: usize) -> String {
        let block = &self.found.blocks[block];
        format!(
            "{}, from {}",
            cite(&self.found.target.id, &block.target),
            cite(&block.source_id, &block.source)
        )
    }

    fn blocks(&self, rows: &[SynopsisRow]) -> Markup {
        let opening = (0..rows.len()).filter(|&at| at == 0 || rows[at - 1].block != rows[at].block);
        html! {
            details open[self.found.blocks.len() <= 60] {
                summary { (counted(self.found.blocks.len(), "block")) }
                ul.index { @for at in opening { li { a href={ "#" (anchor(at)) } { (self.heading(rows[at].block)) } } } }
            }
        }
    }

    /// For each row, the units of the other source that its target units would be linked to, were that
    /// the only one. Those that stand elsewhere on the page are marked false, and are only cited.
    fn asides(&self, rows: &[SynopsisRow], sources: &[Text]) -> Vec<Vec<(usize, bool)>> {
        let mut settings = AlignSettings::default();
        settings.words = false;
        let alone = [0, 1].map(|source| {
            align(&sources[source..=source], self.texts[2], &settings)
                .map(|found| found.links)
                .unwrap_or_default()
        });
        let printed = rows.iter().filter(|row| !row.is_leap);
        let mut shown = HashSet::<_>::from_iter(
            printed.flat_map(|row| row.units[0].iter().map(|&unit| (self.text(row, 0), unit))),
        );
        let aside = |row: &SynopsisRow| {
            let other = 1 - self.text(row, 0);
            let links = row.units[1].iter().flat_map(|&target| {
                let first = alone[other].partition_point(|link| link.target_unit < target);
                alone[other][first..].iter().take_while(move |link| link.target_unit == target)
            });
            let units = BTreeSet::from_iter(links.map(|link| link.source_unit));
            units.into_iter().map(|unit| (unit, shown.insert((other, unit)))).collect()
        };
        rows.iter().map(aside).collect()
    }

    /// The edits of the row's own source, and of the other's `units`.
    fn three_ways(&self, row: &SynopsisRow, units: &[(usize, bool)]) -> [Vec<Edit>; 2] {
        let (own, other) = (self.text(row, 0), 1 - self.text(row, 0));
        let spans = units.iter().map(|&(unit, _)| self.units[other][unit].span.clone()).collect();
        three_ways::edits([
            (self.texts[own], self.spans(row, 0)),
            (self.texts[other], spans),
            (self.texts[2], self.spans(row, 1)),
        ])
    }

    fn aside(&self, row: &SynopsisRow, units: &[(usize, bool)], edits: &[Edit]) -> Markup {
        let other = 1 - self.text(row, 0);
        let side = self.side(other, edits, 0);
        let cell =
            |unit: usize| side.cell(std::slice::from_ref(&self.units[other][unit].span), true);
        html! {
            div.aside { @for &(unit, is_new) in units {
                @if is_new { (cell(unit)) } @else { p.cite { "See " bdi { (self.citation(other, &[unit])) } } }
            } }
        }
    }

    /// The source's and the target's cell, or several of each for a long row.
    fn cells(&self, row: &SynopsisRow, edits: [&[Edit]; 2]) -> Vec<[Markup; 2]> {
        let texts = [0, 1].map(|side| self.text(row, side));
        if row.is_leap {
            let citation = self.citation(texts[0], &row.units[0]);
            return vec![[
                html! { p.cite { bdi { (citation) } ": passed over here" } },
                html! { p {} },
            ]];
        }
        let sides = [0, 1].map(|side| self.side(texts[side], edits[side], side));
        let spans = [0, 1].map(|side| self.spans(row, side));
        let runs_on =
            row.units.iter().all(|units| units.windows(2).all(|two| two[0] + 1 == two[1]));
        if row.edits.len() <= LONGEST_UNCUT || self.found.is_translation() || !runs_on {
            return vec![[0, 1].map(|side| sides[side].cell(&spans[side], true))];
        }
        let passages = spans.map(|spans| spans[0].start..spans[spans.len() - 1].end);
        let cuts = cuts(self.texts[texts[1]], &passages, &row.edits);
        let cells = |cut: &[[usize; 2]]| {
            [0, 1].map(|side| {
                sides[side].cell(std::slice::from_ref(&(cut[0][side]..cut[1][side])), false)
            })
        };
        cuts.windows(2).map(cells).collect()
    }

    fn row(&self, rows: &[SynopsisRow], at: usize, aside: Option<&Vec<(usize, bool)>>) -> Markup {
        let row = &rows[at];
        // A word of the target is marked as shared if either source has it.
        let both = aside.filter(|units| !units.is_empty()).map(|units| self.three_ways(row, units));
        let of_target = both.as_ref().map(three_ways::closest);
        let [own, others] =
            both.as_ref().map_or([&row.edits[..], &[]], |[own, others]| [own, others]);
        let edits = [own, of_target.as_deref().unwrap_or(own)];
        let line = |(nth, cells): (usize, [Markup; 2])| {
            let mut cells = Vec::from(cells);
            cells.extend(
                aside.map(|units| self.aside(row, if nth == 0 { units } else { &[] }, others)),
            );
            if aside.is_some() && self.text(row, 0) == 1 {
                cells.reverse();
            }
            cells
        };
        let links = row.links.iter().map(|&link| &self.found.links[link]);
        let basis = if links.clone().any(|link| link.basis == Basis::Meaning) {
            synopsis::BY_MEANING
        } else {
            ""
        };
        let weakest = links.min_by(|a, b| a.confidence.total_cmp(&b.confidence));
        html! {
            @if at == 0 || rows[at - 1].block != row.block { h3 { (self.heading(row.block)) } }
            div.pair.unlinked[weakest.is_none()] id=(anchor(at)) {
                @for (nth, cells) in self.cells(row, edits).into_iter().enumerate().map(line).enumerate() {
                    @for cell in cells { (cell) }
                    @match weakest {
                        _ if nth > 0 || row.is_leap => span.figures {},
                        Some(link) => (synopsis::figures(at, STRENGTH, link.confidence, &match link.basis {
                            Basis::Translation => String::new(),
                            _ => format!("similarity {:.2}{basis}", link.similarity),
                        })),
                        None => span.cite.figures { @if row.units[0].is_empty() { "added" } @else { "dropped" } },
                    }
                }
            }
        }
    }
}
