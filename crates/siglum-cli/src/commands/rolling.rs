use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use siglum::Warning;
use siglum::authorship::{self, RollingSettings, rolling};
use siglum::report::Report;
use siglum::text::CharOffsets;

use crate::authorship_args::ClassifierArgs;
use crate::context::{Context, Format};
use crate::feature_args::positive;
use crate::output::Present;
use crate::report_args::ReportArgs;
use crate::sheet::{Cell, Sheet, row};

/// Attribute a window that moves along one text, to find where the hand changes
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  siglum rolling --known playwrights/ play.txt
  siglum rolling --known playwrights/ play.txt --window 2000 --step 100 --format csv")]
pub(crate) struct Rolling {
    /// The questioned text
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// A file or folder of texts whose authors are known; may be repeated
    #[arg(long, required = true, value_name = "INPUT")]
    known: Vec<PathBuf>,
    /// The words in a window [default: a fifth of the text, but from 1,000 to 5,000]
    #[arg(long, value_name = "N", value_parser = positive())]
    window: Option<usize>,
    /// The words from one window's start to the next one's [default: a tenth of the window]
    #[arg(long, value_name = "N", value_parser = positive())]
    step: Option<usize>,
    #[command(flatten)]
    classifier: ClassifierArgs,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Serialize)]
struct Output {
    /// With its spans in code points.
    #[serde(flatten)]
    found: authorship::Rolling,
    #[serde(skip)]
    every_window: bool,
}

impl Rolling {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut settings = RollingSettings::default();
        settings.attribution = self.classifier.settings(context)?;
        (settings.window, settings.step) = (self.window, self.step);
        let (known, questioned) = (context.corpus(&self.known)?, context.corpus([&self.input])?);
        let text = &questioned.load_one()?;
        let mut found = context.busy("attributing", || rolling(&known, text, &settings))?;
        let offsets = CharOffsets::new(text.content());
        let windows = found.windows.iter_mut().map(|window| &mut window.span);
        for span in windows.chain(found.sections.iter_mut().map(|section| &mut section.span)) {
            *span = offsets.at(span.start)..offsets.at(span.end);
        }
        let provenance = context.provenance(
            &settings,
            &[&known, &questioned],
            &self.classifier.terms.files(),
        )?;
        self.report.write(context, &provenance, || Ok(Report::rolling(&found)))?;
        context
            .present(&Output { found, every_window: context.format() == Format::Csv }, &provenance)
    }
}

impl Present for Output {
    fn summary(&self) -> String {
        self.found.summary()
    }

    fn sheets(&self) -> Vec<Sheet> {
        if self.every_window {
            let rows = self.found.windows.iter().map(|window| {
                let place = row![
                    window.words.start + 1,
                    window.words.end,
                    &window.nearest,
                    window.author.as_ref()
                ];
                place
                    .into_iter()
                    .chain(window.scores.iter().map(|&score| Cell::from(score)))
                    .collect()
            });
            let authors = self.found.authors.iter().map(String::as_str);
            return vec![Sheet::new(
                ["first_word", "last_word", "nearest", "verdict"].into_iter().chain(authors),
                rows,
            )];
        }
        let rows = self.found.sections.iter().map(|section| {
            let place =
                section.refs.as_ref().map_or(section.opening.clone(), |refs| refs.join(" to "));
            row![section.words.start + 1, section.words.end, &section.nearest, section.named, place]
        });
        vec![Sheet::new(["first_word", "last_word", "nearest", "share_named", "where"], rows)]
    }

    fn warnings(&self) -> &[Warning] {
        &self.found.warnings
    }
}
