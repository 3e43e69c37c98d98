//! The table that gives texts their labels and groups.

use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::{Format, id_of};
use crate::{ReadSettings, Table, Text, TextError};

const ID: &str = "id|file|filename|file name|name";
const LABEL: &str = "label|author";

#[derive(Clone, Debug)]
pub(crate) struct Metadata {
    entries: HashMap<String, Entry>,
    pub(crate) has_labels: bool,
}

#[derive(Clone, Debug)]
struct Entry {
    label: Option<String>,
    fields: Vec<(String, String)>,
}

fn composed(cell: &str) -> String {
    cell.nfc().collect()
}

impl Metadata {
    pub(crate) fn read(path: &Path, settings: &ReadSettings) -> Result<Self, TextError> {
        let table = Table::read(path, &[ID], settings)?;
        let mut entries = HashMap::new();
        for row in table.rows() {
            let name = row.get(ID);
            if name.is_empty() {
                return Err(row.error("the row has no id; give the text's file name"));
            }
            let file = Path::new(name);
            let names_a_file = file.extension().is_some() && Format::of(file).is_some();
            let id = if names_a_file { id_of(file) } else { composed(name) };
            let fields = table
                .columns()
                .iter()
                .enumerate()
                .filter(|&(index, _)| {
                    ![ID, "label"].iter().any(|own| table.position(own) == Some(index))
                })
                .map(|(index, column)| (column.clone(), composed(row.cell(index))))
                .filter(|(column, value)| !column.is_empty() && !value.is_empty());
            let label = table.has(LABEL).then(|| composed(row.get(LABEL)));
            if entries.insert(id, Entry { label, fields: fields.collect() }).is_some() {
                return Err(row.error(format!("{name:?} has a second row; keep one")));
            }
        }
        Ok(Self { entries, has_labels: table.has(LABEL) })
    }

    pub(crate) fn lists(&self, id: &str) -> bool {
        self.entries.contains_key(id)
    }

    pub(crate) fn apply(&self, mut text: Text) -> Text {
        let Some(entry) = self.entries.get(text.id()) else { return text };
        if let Some(label) = &entry.label {
            text = text.with_label(label);
        }
        entry.fields.iter().fold(text, |text, (field, value)| text.with_metadata(field, value))
    }
}
