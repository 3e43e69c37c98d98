//! One line of a table of numbers, as R or a spreadsheet wrote it.
//!
//! This is not CSV: R separates cells by runs of spaces and escapes quotes with a backslash.

use std::borrow::Cow;

/// The cells of `line`, without the empty ones at its end.
pub(super) fn split(line: &str, separator: char) -> Vec<Cow<'_, str>> {
    let mut cells = Vec::new();
    let mut rest = line;
    while !rest.is_empty() {
        rest = rest.trim_start_matches(' ');
        let (cell, after) = quoted(rest, separator).unwrap_or_else(|| {
            let (cell, after) = rest.split_once(separator).unwrap_or((rest, ""));
            (Cow::Borrowed(cell), after)
        });
        cells.push(cell);
        rest = after;
    }
    while cells.last().is_some_and(|cell| cell.is_empty()) {
        cells.pop();
    }
    cells
}

/// A cell in quotes and what follows its separator, or nothing if the quote is only a character.
fn quoted(text: &str, separator: char) -> Option<(Cow<'_, str>, &str)> {
    let mut characters = text.strip_prefix('"')?.chars();
    let mut cell = String::new();
    loop {
        match (characters.next()?, characters.clone().next()) {
            ('"', Some('"')) => cell.extend(characters.next()),
            ('\\', Some('"' | '\\')) if separator == ' ' => cell.extend(characters.next()),
            ('"', _) => break,
            (other, _) => cell.push(other),
        }
    }
    let rest = characters.as_str();
    let after = match rest.trim_start_matches(' ') {
        "" => "",
        _ if separator == ' ' => rest.strip_prefix(' ')?,
        trimmed => trimmed.strip_prefix(separator)?,
    };
    Some((Cow::Owned(cell), after))
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim();
    let with_comma = || cell.replace(',', ".").parse().ok().filter(|_| !cell.ends_with(','));
    cell.parse().ok().or_else(with_comma).filter(|number: &f64| number.is_finite())
}
