use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize, Serializer};
use siglum_collate::{Apparatus, Cell, Collation, Variant};
use siglum_core::Result;
use siglum_report::Report;
use siglum_text::CharOffsets;

use super::witnesses::collated;
use crate::finding::{Context, Present, as_its_result};
use crate::outputs::{WRITTEN, writes};
use crate::study::{Outcome, Study, Task};
use crate::table::row;
use crate::{Input, Table};

const ENTRIES_SHOWN: usize = 40;

/// Align the witnesses of one text word by word, and write their apparatus.
///
/// As CSV the result is a table with a column for each witness. Correct it in a spreadsheet and give
/// it back in place of the witnesses, and everything else follows from your table.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum collate witnesses/ --output table.csv --report collation.html
  siglum collate table.csv --base P --apparatus apparatus.txt --latex edition.tex")]
#[serde(default)]
#[non_exhaustive]
pub struct Collate {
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
    /// The witness against which the apparatus is written. By default the most typical one.
    #[arg(long, value_name = "SIGLUM")]
    pub base: Option<String>,
    /// Also puts spellings, and words that are joined or split, in the apparatus.
    #[arg(long)]
    pub with_spellings: bool,
    /// A file for the apparatus, as plain text.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub apparatus: Option<PathBuf>,
    /// A file for the base's text with its apparatus, for LaTeX's reledmac.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub latex: Option<PathBuf>,
    /// A file for TEI in parallel segmentation.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub tei: Option<PathBuf>,
    /// A file for the table as CollateX's JSON.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub collatex: Option<PathBuf>,
    /// A file for the variations as NEXUS.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub nexus: Option<PathBuf>,
    /// A file for the variant graph, as DOT.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub graph: Option<PathBuf>,
}

struct Collated {
    table: Collation,
    variants: Vec<Variant>,
    apparatus: Apparatus,
}

impl Task for Collate {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        let (table, record) = collated(study, &self.inputs, &self.table, self.lacuna)?;
        let apparatus = Apparatus::new(&table, self.base.as_deref(), self.with_spellings)?;
        study.outputs.export(&self.apparatus, || Ok(&apparatus))?;
        study.outputs.export(&self.latex, || Ok(apparatus.reledmac()))?;
        study.outputs.stream(&self.tei, |out| table.write_tei(out))?;
        study.outputs.stream(&self.collatex, |out| table.write_collatex(out))?;
        study.outputs.stream(&self.nexus, |out| table.write_nexus(out))?;
        study.outputs.stream(&self.graph, |out| table.write_graph(out))?;
        let record =
            record.with("/base", &apparatus.base).with("/with_spellings", self.with_spellings);
        Ok(Outcome::new(Collated { variants: table.variants(), table, apparatus }, record))
    }

    writes!(apparatus, latex, tei, collatex, nexus, graph);
}

/// The columns, which are made as they are written.
struct Columns<'a>(&'a Collation);

impl Serialize for Columns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Word<'a> {
            text: &'a str,
            start: usize,
            end: usize,
            reading: usize,
        }
        let table = self.0;
        let offsets = Vec::from_iter(
            (0..table.sigla().len()).map(|witness| CharOffsets::new(table.content(witness))),
        );
        let cells = |column: usize| {
            Vec::from_iter(offsets.iter().enumerate().map(|(witness, offsets)| {
                match table.cell(column, witness) {
                    Cell::Word(word) => {
                        let [start, end] =
                            [word.span.start, word.span.end].map(|byte| offsets.at(byte));
                        Some(Word { text: word.text, start, end, reading: word.reading })
                    }
                    _ => None,
                }
            }))
        };
        serializer.collect_seq((0..table.len()).map(cells))
    }
}

impl Serialize for Collated {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Collation", 5)?;
        fields.serialize_field("witnesses", &self.table.sigla())?;
        fields.serialize_field("columns", &Columns(&self.table))?;
        fields.serialize_field("variants", &self.variants)?;
        fields.serialize_field("apparatus", &self.apparatus)?;
        fields.serialize_field("warnings", &self.table.warnings)?;
        fields.end()
    }
}

impl Present for Collated {
    as_its_result!(table);

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let table = &self.table;
        let references = table.references(&self.apparatus.base);
        let header =
            references.is_some().then_some(Collation::REFERENCES).into_iter().chain(table.sigla());
        let mut references = references.into_iter().flatten();
        let places = (0..table.len()).map(move |column| {
            let words = table.row(column).into_iter().map(Into::into);
            references.next().map(Into::into).into_iter().chain(words).collect()
        });
        let sigla = table.sigla();
        let variants = self.variants.iter().map(move |it| {
            row![sigla[it.witness], <&str>::from(it.kind), it.columns.start, it.columns.end]
        });
        let readings = self.apparatus.entries.iter().flat_map(|entry| {
            entry.readings.iter().map(move |it| {
                row![
                    entry.place(),
                    &entry.lemma,
                    <&str>::from(it.kind),
                    &it.text,
                    it.witnesses.join(" ")
                ]
            })
        });
        // They are compared only if this table is read.
        let pairs = std::iter::once(table).flat_map(|table| {
            let all = table.agreement().into_iter().enumerate();
            let all = all.flat_map(|(a, row)| {
                row.into_iter().enumerate().skip(a + 1).map(move |(b, it)| (a, b, it))
            });
            let sigla = table.sigla();
            all.map(move |(a, b, it)| row![sigla[a], sigla[b], it.compared, it.agreed])
        });
        vec![
            Table::new("table", header, places),
            Table::new("apparatus", ["place", "lemma", "kind", "reading", "witnesses"], readings),
            Table::new("variants", ["witness", "kind", "start", "end"], variants),
            Table::new("agreement", ["witness", "other", "compared", "agreed"], pairs),
        ]
    }

    fn overview<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let Apparatus { base, entries, .. } = &self.apparatus;
        let rows =
            entries.iter().take(ENTRIES_SHOWN).map(|entry| row![entry.place(), entry.to_string()]);
        let title = match entries.len() {
            ..=ENTRIES_SHOWN => format!("The apparatus against {base}"),
            all => format!(
                "The first {ENTRIES_SHOWN} of {all} entries of the apparatus against {base}"
            ),
        };
        vec![Table::new("apparatus", ["place", "entry"], rows).titled(title)]
    }

    fn report(&self, _: &Context) -> Result<Report> {
        Ok(Report::collation(&self.table, &self.apparatus))
    }
}
