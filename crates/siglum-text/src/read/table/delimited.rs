//! A table as text. Its header says which separator it has.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord};
use siglum_core::Result;

use super::records::{LINES_ABOVE_HEADER, Records, is_header};
use crate::refusals;

const SEPARATORS: [u8; 4] = *b"\t,;|";

fn reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

/// The rows from the header on; none if no line has the `required` columns.
pub(super) fn records(path: &Path, content: &str, required: &[&str]) -> Result<Records> {
    let mut start = 0;
    for (line, text) in (1..).zip(content.split_inclusive('\n').take(LINES_ABOVE_HEADER)) {
        let fits = |&separator: &u8| {
            let mut rows = reader(separator).from_reader(text.as_bytes()).into_records().flatten();
            rows.next().is_some_and(|cells| is_header(&cells, required))
        };
        if let Some(separator) = SEPARATORS.into_iter().find(fits) {
            let read = |quoting| read(&content[start..], line, separator, quoting);
            // Programs write tab-separated text without quoting, so there a quote may be only a quote.
            let read =
                read(true).or_else(|line| if separator == b'\t' { read(false) } else { Err(line) });
            return read.map_err(|line| {
                refusals::malformed(path, line, "a cell opens with \" but does not close with it")
                    .mend("put the whole cell in quotes and double the quotes inside it")
            });
        }
        start += text.len();
    }
    Ok(Vec::new())
}

/// Fails with the line of a row that is wrongly quoted.
fn read(body: &str, mut line: usize, separator: u8, quoting: bool) -> Result<Records, usize> {
    let mut reader = reader(separator).quoting(quoting).from_reader(body.as_bytes());
    let (mut rows, mut cells, mut counted) = (Vec::new(), StringRecord::new(), 0);
    // A string can give no error, since rows of any width are let through.
    while let Ok(true) = reader.read_record(&mut cells) {
        // The reader's position stands before any blank lines that it passed.
        let before = cells.position().map_or(counted, |position| position.byte() as usize);
        let start = body.len() - body[before..].trim_start_matches('\n').len();
        line += memchr::memchr_iter(b'\n', &body.as_bytes()[counted..start]).count();
        counted = start;
        if quoting && !is_written(&cells, &body[start..], separator) {
            return Err(line);
        }
        // A clone would keep room for the widest row so far.
        let mut own = StringRecord::with_capacity(cells.as_slice().len(), cells.len());
        own.extend(&cells);
        rows.push((line, own));
    }
    Ok(rows)
}

/// Whether `text` opens with these `cells` as CSV writes them. The library forgives a stray quote,
/// which then swallows the cells after it.
fn is_written(cells: &StringRecord, text: &str, separator: u8) -> bool {
    let rest = cells.iter().try_fold(text, |rest, cell| {
        let is_quoted = rest.starts_with('"');
        let is_doubtful = match is_quoted {
            true => cell.contains('\n') && cell.contains('\t'),
            false => cell.contains('"'),
        };
        let length = cell.len() + if is_quoted { cell.matches('"').count() + 2 } else { 0 };
        let (written, rest) = rest.split_at_checked(length)?;
        let is_closed = || {
            let inner = written[1..].trim_end_matches(' ').strip_suffix('"');
            inner.is_some_and(|inner| inner.replace("\"\"", "\"").trim_end() == cell.trim_end())
        };
        let is_sound = (!is_quoted || is_closed()) && !(is_doubtful && separator == b'\t');
        is_sound.then(|| rest.get(1..).unwrap_or_default())
    });
    rest.is_some()
}
