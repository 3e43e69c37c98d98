use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use siglum::Warning;
use siglum::text::{Inspection, inspect};

use crate::context::Context;
use crate::output::Present;
use crate::sheet::{Sheet, row};

/// Show what was read from each file, and what looks wrong
#[derive(Debug, Args)]
#[command(after_help = "Example:
  siglum inspect novels/ --metadata novels.csv")]
pub(crate) struct Inspect {
    /// Files or folders of texts
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
}

impl Inspect {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let corpus = context.corpus(&self.inputs)?;
        let inspection = inspect(&corpus)?;
        context
            .present(&inspection, &context.provenance(&context.read_settings(), &[&corpus], &[])?)
    }
}

impl Present for Inspection {
    fn summary(&self) -> String {
        self.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        let texts = self.texts.iter().map(|text| {
            row![
                &text.id,
                text.label.as_ref(),
                text.words,
                text.units,
                text.script.as_ref(),
                &text.opening
            ]
        });
        let hidden = self.hidden_files.iter().map(|path| row![path]);
        vec![
            Sheet::new(["id", "label", "words", "units", "script", "opening"], texts),
            Sheet::new(["file"], hidden).titled("Hidden and system files, passed over"),
        ]
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
