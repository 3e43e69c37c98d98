//! The errors that several readers give.
#![cfg_attr(not(feature = "documents"), allow(dead_code))]

use std::path::Path;

use siglum_core::{Diagnostic, Message, Result, memory};

pub(crate) fn no_texts(place: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::data(format!("no texts in {place}"))
        .mend("give files such as .txt, .xml, .docx, .pdf, .csv or .jsonl, or a folder of them")
}

pub(crate) fn too_large(path: &Path, holds: &str, limit: u64) -> Diagnostic {
    let problem = format!("it {holds} more than the limit of {limit} bytes for one file");
    Diagnostic::data(problem).in_file(path).mend("split it")
}

/// Refuses a file unless its `bytes` and their decoded text can both be held.
pub(crate) fn require_room(path: &Path, bytes: u64) -> Result<()> {
    memory::require(2 * bytes, "reading it", "split it").map_err(|error| error.in_file(path))
}

pub(crate) fn not_text(path: &Path, kind: &str, readable: &str) -> Diagnostic {
    let problem = format!("this is {kind}, which Siglum does not read");
    Diagnostic::data(problem).in_file(path).mend(format!("export it as {readable}"))
}

pub(crate) fn malformed(path: &Path, line: usize, problem: impl Into<Message>) -> Diagnostic {
    Diagnostic::data(problem).in_file(path).at_line(line)
}

pub(crate) fn damaged(path: &Path, kind: &str, cause: impl std::fmt::Display) -> Diagnostic {
    let problem = format!("this is a damaged {kind} file ({cause})");
    Diagnostic::data(problem).in_file(path).mend("fetch or save it again")
}

pub(crate) fn encrypted(path: &Path, kind: &str) -> Diagnostic {
    let problem = format!("this {kind} is encrypted");
    Diagnostic::data(problem).in_file(path).mend("save a copy that opens without a password or key")
}

#[cfg(not(feature = "documents"))]
pub(crate) fn not_built(path: &Path, kind: &str, feature: &str) -> Diagnostic {
    let problem = format!("this is {kind}, which this build of Siglum does not read");
    Diagnostic::data(problem).in_file(path).mend(format!("build it with the feature {feature}"))
}
