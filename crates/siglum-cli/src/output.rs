//! Prints a result in the chosen format.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::Serialize;
use siglum::report::Provenance;
use siglum::text::{InputFile, WarningKind};
use siglum::{Corpus, Warning};

use crate::context::{Context, Format};
use crate::sheet::{Sheet, printable};

const WARNINGS_PRINTED: usize = 20;

/// A result that can be printed. Its JSON is an object, which holds its warnings.
pub(crate) trait Present: Serialize {
    /// The finding in a sentence.
    fn summary(&self) -> String;
    /// The tables for people. The first is also the CSV.
    fn sheets(&self) -> Vec<Sheet>;
    fn warnings(&self) -> &[Warning];
}

impl Context {
    /// The record of a run on `corpora` and any `other` files.
    pub(crate) fn provenance(
        &self,
        settings: &impl Serialize,
        corpora: &[&Corpus],
        other: &[&std::path::Path],
    ) -> Result<Provenance> {
        let mut inputs: Vec<InputFile> = Vec::new();
        for corpus in corpora {
            let files = corpus.files()?;
            let earlier: HashSet<&str> = inputs.iter().map(|file| file.blake3.as_str()).collect();
            let again = files.iter().filter(|file| earlier.contains(file.blake3.as_str()));
            let paths = again.map(|file| file.path.clone()).collect();
            let trouble =
                "the same file is on both sides of the comparison, so it is bound to match";
            self.warn(Warning::naming(WarningKind::Duplicate, paths, trouble).as_slice());
            inputs.extend(files);
        }
        for path in other {
            inputs.push(InputFile::read(path)?);
        }
        Ok(Provenance::new(settings, self.seed, inputs))
    }

    /// Prints the warnings to standard error, and the result where and how the user asked.
    pub(crate) fn present(&self, result: &impl Present, provenance: &Provenance) -> Result<()> {
        #[derive(Serialize)]
        struct Document<'a, T> {
            #[serde(flatten)]
            result: &'a T,
            provenance: &'a Provenance,
        }

        self.warn(result.warnings());
        self.write(|out| match self.format() {
            Format::Json => {
                serde_json::to_writer(&mut *out, &Document { result, provenance })?;
                writeln!(out)
            }
            Format::Csv => result.sheets().first().map_or(Ok(()), |sheet| sheet.write_csv(out)),
            Format::Table => {
                writeln!(out, "{}", printable(&result.summary()))?;
                result.sheets().iter().try_for_each(|sheet| sheet.write_table(out))
            }
        })
    }

    /// Sends what `print` writes to standard output, or whole to the `--output` file.
    pub(crate) fn write(&self, print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if let Some(path) = &self.output {
            let mut contents = Vec::new();
            print(&mut contents)?;
            return Ok(siglum::store::write(path, contents)?);
        }
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        print(&mut out)?;
        Ok(out.flush()?)
    }

    pub(crate) fn warn(&self, warnings: &[Warning]) {
        if self.quiet {
            return;
        }
        let more = warnings.len().saturating_sub(WARNINGS_PRINTED);
        let printed =
            warnings.iter().take(WARNINGS_PRINTED).map(|warning| printable(&warning.message));
        for message in
            printed.chain((more > 0).then(|| format!("{more} more are in --format json")))
        {
            // A closed standard error must not cost the user the result.
            let _ = writeln!(io::stderr(), "warning: {message}");
        }
    }
}
