//! What every reader is given, and what it gives back.

use std::path::Path;

use siglum_core::{Diagnostic, Message, Result};

use super::names;
use crate::{ReadSettings, Text, refusals};

/// A file to be read.
pub(crate) struct File<'a> {
    pub(crate) path: &'a Path,
    /// The id of its text.
    pub(crate) id: &'a str,
    /// Whether it was found in a folder, where not every file is meant as a text.
    pub(crate) in_folder: bool,
    pub(crate) settings: &'a ReadSettings,
}

pub(crate) enum Contents {
    Texts(Vec<Text>),
    /// A file in a folder that is evidently something else, with the error that says how to mend
    /// it if it was meant as a text.
    NoText {
        kind: &'static str,
        error: Option<Diagnostic>,
    },
    /// Texts that have no words left, in a folder.
    Wordless(Vec<Text>),
}

impl Contents {
    pub(super) fn map(self, change: impl Fn(Text) -> Text) -> Self {
        match self {
            Self::Texts(texts) => Self::Texts(texts.into_iter().map(change).collect()),
            other => other,
        }
    }
}

impl File<'_> {
    /// An empty text with the file's id, and the label that its name gives.
    pub(super) fn text(&self) -> Text {
        Text::new(names::stem(self.path), "").renamed(self.id.to_owned())
    }

    /// Passes over a file in a folder; one that was named by itself is an error.
    pub(super) fn no_text(&self, kind: &'static str, error: Diagnostic) -> Result<Contents> {
        if self.in_folder { Ok(Contents::NoText { kind, error: Some(error) }) } else { Err(error) }
    }

    pub(crate) fn malformed(&self, line: usize, problem: impl Into<Message>) -> Diagnostic {
        refusals::malformed(self.path, line, problem)
    }
}
