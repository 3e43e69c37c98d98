//! A result together with the reader's decisions on it.

use std::any::Any;

use serde::{Serialize, Serializer};
use siglum_core::wording::counted;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_report::Report;
use siglum_reuse::{Choice, Decision, Fit, Parallel};
use siglum_text::Text;

use crate::finding::{Context, Json, Present};
use crate::table::{and, row};
use crate::{Cell, Table};

/// The tables that have a row for each link or match.
const DECIDED: [&str; 2] = ["links", "matches"];

pub(crate) struct Decided {
    inner: Box<dyn Present>,
    decisions: Vec<Decision>,
    /// The decision of each link or match.
    of_found: Vec<Option<usize>>,
}

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    result: Json<'a>,
    decisions: &'a [Decision],
}

impl Decided {
    pub(crate) fn new(
        mut inner: Box<dyn Present>,
        mut decisions: Vec<Decision>,
        texts: &[Text],
        found: &[Parallel],
    ) -> Self {
        Decision::place(&mut decisions, texts, found);
        let mut of_found = vec![None; found.len()];
        for (number, decision) in decisions.iter().enumerate() {
            decision.places.iter().for_each(|&place| of_found[place] = Some(number));
        }
        let unfit = decisions.iter().filter(|decision| decision.places.is_empty()).count();
        if unfit > 0 {
            let problem = format!(
                "nothing in this result answers to {} of {}",
                unfit,
                counted(decisions.len(), "decision")
            );
            let hint = "keep your table, since the CSV lacks them; the JSON and a table that the report saves have them";
            inner.warnings_mut().push(Diagnostic::new(Kind::Skipped, problem).mend(hint));
        }
        Self { inner, decisions, of_found }
    }

    fn marked<'a>(&'a self, table: Table<'a>) -> Table<'a> {
        if !DECIDED.contains(&table.name()) {
            return table;
        }
        let cells = self.of_found.iter().map(|decision| {
            let decision = decision.map(|number| &self.decisions[number]);
            row![
                decision.and_then(|it| it.choice).map(|choice| choice.to_string()),
                decision.map(|it| &it.note)
            ]
        });
        table.beside(["decision", "note"], cells)
    }

    /// As the report saves them, with how each fits.
    fn table(&self, is_listed: fn(&&Decision) -> bool) -> Table<'_> {
        let rows = self.decisions.iter().filter(is_listed).map(|it| {
            let [source, target] = [&it.source, &it.target];
            let cited = row![
                it.choice.map(|choice| choice.to_string()),
                &it.note,
                &source.id,
                &source.refs,
                &target.id,
                &target.refs,
                it.fit.to_string()
            ];
            let offsets = [source.start, source.end, target.start, target.end].map(Cell::from);
            and(and(cited, [&source.text, &target.text]), offsets)
        });
        Table::new(
            "decisions",
            ["decision", "note", "source_id", "source", "target_id", "target", "fit"],
            rows,
        )
        .and_columns([
            "source_text",
            "target_text",
            "source_start",
            "source_end",
            "target_start",
            "target_end",
        ])
    }
}

impl Serialize for Decided {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inner: &dyn erased_serde::Serialize = &*self.inner;
        Whole { result: Box::new(inner), decisions: &self.decisions }.serialize(serializer)
    }
}

impl Present for Decided {
    fn result(&self) -> &dyn Any {
        self.inner.result()
    }

    fn warnings(&self) -> &[Diagnostic] {
        self.inner.warnings()
    }

    fn warnings_mut(&mut self) -> &mut Vec<Diagnostic> {
        self.inner.warnings_mut()
    }

    fn summary(&self) -> String {
        let placed = || self.of_found.iter().flatten().map(|&number| &self.decisions[number]);
        let [kept, rejected] = [Choice::Keep, Choice::Reject]
            .map(|choice| placed().filter(|it| it.choice == Some(choice)).count());
        format!("{} You have kept {kept} and rejected {rejected}.", self.inner.summary())
    }

    fn tables<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        let tables = self.inner.tables(context).into_iter().map(|table| self.marked(table));
        tables.chain([self.table(|_| true)]).collect()
    }

    fn overview<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        let changed = self.table(|decision| decision.fit != Fit::Same).with_last(6, false);
        let tables = self.inner.overview(context).into_iter().map(|table| self.marked(table));
        tables
            .chain([changed.titled("Decisions whose passages have changed or are not found")])
            .collect()
    }

    fn in_code_points<'a>(&'a self, context: &'a Context) -> Option<Json<'a>> {
        Some(Box::new(Whole {
            result: self.inner.in_code_points(context)?,
            decisions: &self.decisions,
        }))
    }

    fn report(&self, context: &Context) -> Result<Report> {
        Ok(self.inner.report(context)?.with_decisions(&self.decisions))
    }
}
