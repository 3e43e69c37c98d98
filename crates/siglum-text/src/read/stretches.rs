//! A file of JSON records in stretches, each of which can be read as a file of its own.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use siglum_core::{Diagnostic, Result};

use super::names::Format;
use super::unpack;
use super::unpack::LARGEST_FILE;
use crate::refusals;

/// Stretches of about so many `bytes`, or none if this is no file of records.
///
/// A stretch ends where one line closes a record and the next opens one. It starts with an empty
/// line for each that came before, so that a message names the right one.
pub(crate) fn stretches(
    path: &Path,
    bytes: usize,
) -> Result<Option<impl Iterator<Item = Result<Vec<u8>>>>> {
    if Format::of(path) != Some(Format::JsonLines) || !path.is_file() {
        return Ok(None);
    }
    let unreadable = move |cause| Diagnostic::unreadable(path, cause);
    let mut stream = File::open(path).and_then(unpack::stream).map_err(unreadable)?;
    let mut lines = 0;
    let mut next = move || {
        let (start, mut stretch) = (lines, vec![b'\n'; lines]);
        while let Some(&next) = stream.fill_buf().map_err(unreadable)?.first() {
            let length = stretch.len() - start;
            if length >= bytes && next == b'{' && stretch.trim_ascii_end().ends_with(b"}") {
                break;
            }
            let Some(room @ 1..) = LARGEST_FILE.checked_sub(length as u64) else {
                return Err(refusals::too_large(path, "holds", LARGEST_FILE));
            };
            stream.by_ref().take(room).read_until(b'\n', &mut stretch).map_err(unreadable)?;
            lines += 1;
        }
        Ok((stretch.len() > start).then_some(stretch))
    };
    Ok(Some(std::iter::from_fn(move || next().transpose())))
}
