//! A table with a text in each row, or with the units of one text.

use indexmap::IndexMap;
use itertools::Itertools;
use siglum_core::{Diagnostic, Result, choice, message};

use super::labels::tidy;
use super::table::{Sheet, no_header};
use super::{Contents, File, parts};
use crate::remarks::Trouble;
use crate::{Interner, Row, Table, Text};

const ID: &str = "id|ref|reference";
const DOCUMENT: &str = "doc_id|docid|doc id|doc.id|document_id";
const AUTHORS: &str = "author|authors";
const LABEL: &str = "label|author|authors";
const TEXT: &str = "text";
const LEMMAS: &str = "lemmas|lemma|lemmata";

/// The headers that a table may have. A title above it may well be the one word "Text".
fn headers(file: &File<'_>) -> impl Iterator<Item = &'static [&'static str]> {
    let all: [&[&str]; 4] = [&[ID, TEXT], &[DOCUMENT, TEXT], &[AUTHORS, TEXT], &[TEXT]];
    all.into_iter().take(if file.settings.rows.is_some() { 4 } else { 3 })
}

pub(super) fn from_text(file: &File<'_>, content: &str) -> Result<Contents> {
    for required in headers(file) {
        match Table::parse(file.path, content, required) {
            Err(error) if error == no_header(file.path, required) => {}
            table => return contents(file, texts(file, &table?, file.text())?),
        }
    }
    contents(file, Vec::new())
}

/// Each sheet that has texts. Where there are several, they go by their names.
pub(super) fn from_sheets(file: &File<'_>, sheets: Vec<Sheet>) -> Result<Contents> {
    let headed =
        |sheet: Sheet| Some((headers(file).find(|required| sheet.has_header(required))?, sheet));
    let sheets = Vec::from_iter(sheets.into_iter().filter_map(headed));
    let (mut all, is_alone) = (Vec::new(), sheets.len() == 1);
    for (required, Sheet { name, rows }) in sheets {
        let whole =
            if is_alone { file.text() } else { file.text().renamed(format!("{}:{name}", file.id)) };
        let read =
            Table::of_records(file.path, rows, required).and_then(|it| texts(file, &it, whole));
        all.extend(read.map_err(|error| error.within(format!("sheet {name:?}")))?);
    }
    contents(file, all)
}

fn contents(file: &File<'_>, texts: Vec<Text>) -> Result<Contents> {
    if !texts.is_empty() {
        return Ok(Contents::Texts(texts));
    }
    let hint = message!(
        "add one, separated by tabs, commas or semicolons; for a text a row, have the columns doc_id and text, or give {}",
        choice("rows", "texts")
    );
    file.no_text(
        "a table without the columns id and text",
        no_header(file.path, &[ID, TEXT]).mend(hint),
    )
}

/// R writes `NA` for a missing value.
fn value(cell: &str) -> Option<&str> {
    Some(cell).filter(|cell| !["", "NA"].contains(cell))
}

fn texts(file: &File<'_>, table: &Table, whole: Text) -> Result<Vec<Text>> {
    let authors = || table.rows().filter_map(|row| value(row.get(AUTHORS))).map(tidy);
    let are_texts = match file.settings.rows.as_deref() {
        Some(rows) => rows == "texts",
        None => table.has(DOCUMENT) || !table.has(ID) || !authors().all_equal(),
    };
    let texts = match are_texts {
        true => documents(table, &whole)?,
        false => vec![with_units(whole, table, table.rows())?],
    };
    Ok(texts.into_iter().flat_map(|text| parts::by_reference(text, file.settings)).collect())
}

/// Rows with no column of references are counted.
fn with_units<'a>(
    mut text: Text,
    table: &Table,
    rows: impl Iterator<Item = Row<'a>>,
) -> Result<Text> {
    let [id, wording, lemmas] = [ID, TEXT, LEMMAS].map(|column| table.position(column));
    let mut references = Interner::default();
    for (number, row) in (1_usize..).zip(rows) {
        let cell = |index: Option<usize>| index.map_or("", |index| row.cell(index));
        let count = id.is_none().then(|| number.to_string());
        let cells = [count.as_deref().unwrap_or(cell(id)), cell(wording), cell(lemmas)];
        text.push_checked(cells, &mut references).map_err(|error| row.place(error))?;
    }
    Ok(text)
}

/// Rows that share a `doc_id` are the units of one text.
fn documents(table: &Table, whole: &Text) -> Result<Vec<Text>> {
    let naming = [DOCUMENT, ID].into_iter().find(|column| table.has(column));
    let (mut groups, mut first_empty) = (IndexMap::<String, Vec<Row<'_>>>::new(), None);
    for (number, row) in (1_usize..).zip(table.rows()) {
        if value(row.get(TEXT)).is_none() {
            first_empty.get_or_insert(row);
            continue;
        }
        let id =
            naming.map_or_else(|| format!("{}:{number}", whole.id()), |it| row.get(it).to_owned());
        if id.is_empty() {
            return Err(row.error("the row has no id").mend("give it one"));
        }
        let group = groups.entry(id.clone()).or_default();
        let is_another =
            |first: &&Row<'_>| naming != Some(DOCUMENT) || first.get(LABEL) != row.get(LABEL);
        if let Some(first) = group.first().filter(is_another) {
            let problem = format!("the id {id:?} is also on line {}", first.line());
            return Err(row.error(problem).mend(message!(
                "rename one, or give {} if the rows are one text's",
                choice("rows", "units")
            )));
        }
        group.push(row);
    }
    let document = |(id, rows): (String, Vec<Row<'_>>)| {
        let text = if naming.is_some() { Text::new(id, "") } else { whole.renamed(id) };
        let text = described(text, table, &rows, naming);
        match rows[..] {
            [row] if row.get(LEMMAS).is_empty() => Ok(text.with_content(row.get(TEXT).to_owned())),
            _ => with_units(text, table, rows.into_iter()),
        }
    };
    let mut texts = groups.into_iter().map(document).collect::<Result<Vec<_>, Diagnostic>>()?;
    match (texts.first_mut(), first_empty) {
        (Some(text), Some(row)) => {
            text.remarks.note(Trouble::NullText, format!("line {}", row.line()))
        }
        (None, Some(row)) => {
            return Err(row.error("every row's text is empty").mend("fill the column text"));
        }
        _ => {}
    }
    Ok(texts)
}

/// Gives `text` the cells in which all its `rows` agree.
fn described(mut text: Text, table: &Table, rows: &[Row<'_>], naming: Option<&str>) -> Text {
    let own = [naming.unwrap_or(TEXT), TEXT, LEMMAS, "label"].map(|column| table.position(column));
    for (index, (column, cell)) in rows[0].cells().enumerate() {
        let is_shared = || rows.iter().all(|row| row.cell(index) == cell);
        if !own.contains(&Some(index)) && !column.is_empty() && value(cell).is_some() && is_shared()
        {
            text = text.with_metadata(column, tidy(cell));
        }
    }
    match table.has(LABEL) {
        true => text.with_label(value(rows[0].get(LABEL)).map(tidy).unwrap_or_default()),
        false => text,
    }
}
