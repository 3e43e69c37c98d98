use anyhow::Result;
use clap::Args;
use serde::Serialize;
use siglum::features::{self, CountSettings, VocabularySettings};
use siglum::formats::{frequency_table, word_list};
use siglum::ndarray::ArrayView2;
use siglum::{Warning, store};

use crate::context::{Context, Format};
use crate::destination::Destination;
use crate::feature_args::MatrixArgs;
use crate::matrix::matrix_sheet;
use crate::output::Present;
use crate::sheet::Sheet;

/// The terms that fit across a terminal.
const TERMS_SHOWN: usize = 10;

/// Count the most frequent words or n-grams, as percentages of each text
///
/// Keeps 100 terms unless told otherwise, or all those of a --table or --word-list.
#[derive(Debug, Args)]
#[command(after_help = "Example:
  siglum frequencies novels/ --most-frequent 5000 --stylo-table table_with_frequencies.txt")]
pub(crate) struct Frequencies {
    #[command(flatten)]
    matrix: MatrixArgs,
    /// Also write the frequencies as stylo's table_with_frequencies.txt
    #[arg(long, value_name = "FILE")]
    stylo_table: Option<Destination>,
    /// Also write the terms as stylo's wordlist.txt
    #[arg(long, value_name = "FILE")]
    stylo_word_list: Option<Destination>,
}

#[derive(Serialize)]
struct Settings {
    counting: CountSettings,
    terms: VocabularySettings,
}

#[derive(Serialize)]
struct Output<'a> {
    ids: &'a [String],
    terms: &'a [String],
    #[serde(serialize_with = "siglum::distance::serialize_rows")]
    frequencies: ArrayView2<'a, f64>,
    warnings: &'a [Warning],
    #[serde(skip)]
    summary: String,
    #[serde(skip)]
    shown: usize,
}

impl Frequencies {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let settings = Settings {
            counting: self.matrix.counting.settings(context),
            terms: self.matrix.terms.settings(context)?,
        };
        let (found, provenance) = self.matrix.study(
            context,
            &settings,
            |corpus, settings| features::frequencies(corpus, &settings.counting, &settings.terms),
            |table, settings| features::Frequencies::from_table(table, &settings.terms),
        )?;
        let terms = found.table.columns();
        if let Some(path) = &self.stylo_table {
            store::write(path, frequency_table(&found.table))?;
        }
        if let Some(path) = &self.stylo_word_list {
            store::write(path, word_list(terms))?;
        }
        let room = if context.format() == Format::Table { TERMS_SHOWN } else { usize::MAX };
        let output = Output {
            ids: found.table.rows(),
            terms,
            frequencies: found.table.values(),
            warnings: &found.warnings,
            summary: found.summary(),
            shown: terms.len().min(room),
        };
        context.present(&output, &provenance)
    }
}

impl Present for Output<'_> {
    fn summary(&self) -> String {
        self.summary.clone()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let sheet = matrix_sheet(self.ids, &self.terms[..self.shown], self.frequencies);
        if self.shown == self.terms.len() {
            return vec![sheet];
        }
        vec![sheet.titled(format!("The first {} terms; --format csv gives all", self.shown))]
    }

    fn warnings(&self) -> &[Warning] {
        self.warnings
    }
}
