//! The tables of a translation.

use std::any::Any;
use std::ops::Range;

use siglum_core::wording::counted;
use siglum_core::{Diagnostic, Result};
use siglum_report::Report;
use siglum_reuse::Translation;
use siglum_text::runs;

use super::shown::{blocks_table, count_code_points};
use crate::Table;
use crate::finding::{Context, Json, Present};
use crate::table::row;

/// The words of the lexicon that are shown to people.
const WORDS_SHOWN: usize = 20;

impl Present for Translation {
    fn result(&self) -> &dyn Any {
        self
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.alignment.warnings
    }

    fn warnings_mut(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.alignment.warnings
    }

    fn summary(&self) -> String {
        self.summary()
    }

    fn tables<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        let mut tables = vec![groups_table(self, context, true), lexicon_table(self)];
        tables.extend(self.alignment.tables(context));
        tables
    }

    fn overview<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        let words = lexicon_table(self).take(WORDS_SHOWN);
        let title = format!(
            "The commonest of {} that answer to each other",
            counted(self.lexicon.len(), "pair")
        );
        let words = Table::new("lexicon", LEXICON, words).titled(title);
        vec![
            blocks_table(&self.alignment),
            groups_table(self, context, false).titled("Groups"),
            words,
        ]
    }

    fn in_code_points(&self, context: &Context) -> Option<Json<'_>> {
        let mut counted = self.clone();
        count_code_points(&mut counted.alignment, context);
        Some(Box::new(counted))
    }

    fn report(&self, context: &Context) -> Result<Report> {
        Report::translation(self, &context.texts[0], &context.texts[1])
    }
}

const LEXICON: [&str; 4] = ["source", "target", "count", "share"];

pub(super) fn lexicon_table(found: &Translation) -> Table<'_> {
    Table::new(
        "lexicon",
        LEXICON,
        found.lexicon.iter().map(|it| row![&it.source, &it.target, it.count, it.share]),
    )
}

/// Every unit of both texts in order, those with no partner too. Each of those has a row of its own if
/// the table is `with_wording`.
fn groups_table<'a>(
    found: &'a Translation,
    Context { texts, .. }: &'a Context,
    with_wording: bool,
) -> Table<'a> {
    let units = [0, 1].map(|side| texts[side].units_or_sentences());
    let ends = [units[0].len(), found.target_units.end];
    let groups = found.groups.iter().map(|group| {
        ([group.source_units.clone(), group.target_units.clone()], Some(group.confidence))
    });
    let (mut rows, mut next) = (Vec::new(), [0, found.target_units.start]);
    for (own, confidence) in groups.chain([(ends.map(|end| end..end), None)]) {
        for side in 0..2 {
            let (alone, step) =
                (next[side]..own[side].start, if with_wording { 1 } else { usize::MAX });
            let part = |start: usize| {
                [0, 1].map(|its| {
                    if its == side {
                        start..alone.end.min(start.saturating_add(step))
                    } else {
                        0..0
                    }
                })
            };
            rows.extend(alone.clone().step_by(step).map(|start| (part(start), None)));
            next[side] = own[side].end;
        }
        rows.extend(confidence.map(|_| (own, confidence)));
    }
    let cells = move |(own, confidence): ([Range<usize>; 2], Option<f64>)| {
        let own = [0, 1].map(|side| &units[side][own[side].clone()]);
        let [source, target] = own.map(|own| {
            runs::written(&Vec::from_iter(own.iter().map(|unit| unit.reference.clone())))
        });
        let [from, to] = [0, 1].map(|side| {
            Vec::from_iter(own[side].iter().map(|unit| &texts[side].content()[unit.span.clone()]))
                .join(" ")
        });
        row![source, target, confidence, from, to]
    };
    let columns = ["source_refs", "target_refs", "confidence", "source_text", "target_text"];
    Table::new("groups", columns, rows.into_iter().map(cells)).with_last(2, with_wording)
}
