use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};
use siglum_collate::stemma;
use siglum_core::Result;
use siglum_report::Report;

use super::witnesses::collated;
use crate::finding::{Context, Present, as_its_result};
use crate::outputs::{WRITTEN, writes};
use crate::study::{Outcome, Study, Task};
use crate::table::row;
use crate::{Input, Table};

/// Find which witnesses of a text were copied from which.
///
/// A surviving witness may be an ancestor, and lost copies are named by Greek letters. Readings do not
/// show which way they changed, so the tree has no root unless you name one.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum stemma witnesses/ --report stemma.html
  siglum stemma table.csv --root P --dot stemma.dot --svg figures/")]
#[serde(default)]
#[non_exhaustive]
pub struct Stemma {
    /// The witnesses, a text each. Or one file that holds them all: a table with a column for each,
    /// CollateX's JSON, or TEI with an apparatus.
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<Input>,
    /// Such a file, in place of `inputs`. A table is taken as it is, and not aligned again.
    #[arg(long, value_name = "TABLE")]
    pub table: Option<PathBuf>,
    /// A witness that lacks so many words in a row has a lacuna, and not an omission. 30 by default.
    #[arg(long, value_name = "WORDS")]
    pub lacuna: Option<usize>,
    /// The witness from which the others descend, or that is nearest to their origin.
    #[arg(long, value_name = "SIGLUM")]
    pub root: Option<String>,
    /// A file for the tree as DOT, for Graphviz and Stemmaweb.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub dot: Option<PathBuf>,
    /// A file for the tree, in Newick format.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub newick: Option<PathBuf>,
}

impl Task for Stemma {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        let (table, record) = collated(study, &self.inputs, &self.table, self.lacuna)?;
        let found = stemma(&table, self.root.as_deref())?;
        study.outputs.export(&self.dot, || Ok(found.dot()))?;
        study.outputs.export(&self.newick, || Ok(found.newick()))?;
        let record = record.with("/root", &found.root);
        Ok(Outcome::new(found, record))
    }

    writes!(dot, newick);
}

impl Present for siglum_collate::Stemma {
    as_its_result!();

    fn tables<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        let readings = self.edges.iter().flat_map(|edge| {
            edge.readings.iter().map(move |it| {
                row![
                    &edge.from,
                    &edge.to,
                    it.columns.start,
                    it.columns.end,
                    &it.from,
                    &it.to,
                    usize::from(it.is_unique)
                ]
            })
        });
        let mut tables = self.overview(context);
        tables.push(Table::new(
            "readings",
            ["from", "to", "start", "end", "from_reads", "to_reads", "unique"],
            readings,
        ));
        tables
    }

    fn overview<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let edges =
            self.edges.iter().map(|it| row![&it.from, &it.to, it.support, it.readings.len()]);
        let mixed = self.mixed.iter().map(|it| {
            row![&it.witness, &it.sources[0], it.readings[0], &it.sources[1], it.readings[1]]
        });
        vec![
            Table::new("edges", ["from", "to", "support", "readings"], edges),
            Table::new(
                "mixed",
                ["witness", "near", "readings", "also_near", "further_readings"],
                mixed,
            )
            .titled("Witnesses that seem to mix two sources"),
        ]
    }

    fn report(&self, _: &Context) -> Result<Report> {
        Ok(Report::stemma(self))
    }
}
