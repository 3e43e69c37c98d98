//! Cells that a spreadsheet will not run.

/// `text`, behind an apostrophe if a spreadsheet would take it for a formula.
///
/// ```
/// assert_eq!(siglum_formats::spreadsheet_text("=1+1"), "'=1+1");
/// assert_eq!(siglum_formats::spreadsheet_text("Emma"), "Emma");
/// ```
pub fn spreadsheet_text(text: &str) -> String {
    if is_formula(text) { format!("'{text}") } else { text.to_owned() }
}

pub(crate) fn is_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// A name as a cell of the CSV that Gephi imports.
#[cfg(any(feature = "search", feature = "stylo"))]
pub(crate) fn gephi_cell(name: &str) -> String {
    let name = spreadsheet_text(&name.replace(char::is_control, " "));
    // Importers guess the separator, so a semicolon is quoted too.
    if name.contains([',', ';', '"']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}
