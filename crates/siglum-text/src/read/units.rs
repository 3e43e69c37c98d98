//! Texts made of referenced units: tables and Tesserae files.

use std::path::Path;

use super::decode::with_plain_line_ends;
use crate::{Interner, Table, Text, TextError, Unit, words};

const ID: &str = "id|ref|reference";
const TEXT: &str = "text";
const LEMMAS: &str = "lemmas|lemma|lemmata";

/// Joins units with one newline, and checks each.
#[derive(Default)]
pub(crate) struct UnitWriter {
    content: String,
    units: Vec<Unit>,
    references: Interner,
}

impl UnitWriter {
    /// Adds a unit, or says what is wrong with it.
    pub(crate) fn push(&mut self, reference: &str, text: &str, lemmas: &str) -> Result<(), String> {
        if reference.is_empty() {
            return Err("the unit has no id; give it one".to_owned());
        }
        if text.trim().is_empty() {
            return Err(format!("the unit {reference:?} is empty; give it text or remove it"));
        }
        if self.references.intern(reference) as usize != self.units.len() {
            return Err(format!("duplicate unit id {reference:?}; give each unit its own"));
        }
        let lemmas: Vec<String> = lemmas.split_whitespace().map(str::to_owned).collect();
        // Lemmatisers count words between spaces, or as Siglum does.
        if !lemmas.is_empty() && lemmas.len() != text.split_whitespace().count() {
            let words = words(text).count();
            if lemmas.len() != words {
                return Err(format!(
                    "the unit {reference:?} has {words} words and {} lemmas; give one lemma a word",
                    lemmas.len()
                ));
            }
        }
        if !self.units.is_empty() {
            self.content.push('\n');
        }
        self.units.push(Unit {
            reference: reference.to_owned(),
            span: self.content.len()..self.content.len() + text.len(),
            lemmas: Some(lemmas).filter(|lemmas| !lemmas.is_empty()),
        });
        self.content.push_str(text);
        Ok(())
    }

    pub(crate) fn finish(self, id: String) -> Text {
        Text::new(id, self.content).with_units(self.units)
    }
}

pub(super) fn from_table(path: &Path, id: String, content: &str) -> Result<Text, TextError> {
    let table = Table::parse(path, content, &[ID, TEXT])?;
    let columns = [ID, TEXT, LEMMAS].map(|column| table.position(column));
    let mut writer = UnitWriter::default();
    for row in table.rows() {
        let [reference, text, lemmas] =
            columns.map(|index| index.map_or("", |index| row.cell(index)));
        writer.push(reference, text, lemmas).map_err(|problem| row.error(problem))?;
    }
    Ok(writer.finish(id))
}

pub(super) fn from_tess(path: &Path, id: String, content: &str) -> Result<Text, TextError> {
    let content = with_plain_line_ends(content);
    let mut units: Vec<(usize, &str, String)> = Vec::new();
    for (number, line) in
        (1..).zip(content.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    {
        match (line.strip_prefix('<').and_then(|rest| rest.split_once('>')), units.last_mut()) {
            (Some((reference, text)), _) => {
                units.push((number, reference.trim(), text.trim().to_owned()))
            }
            // A line without a tag is a hard wrap.
            (None, Some((_, _, text))) => text.extend([" ", line]),
            (None, None) => {
                let problem = "the line has no reference; start it with one, as <verg. aen. 1.1>";
                return Err(TextError::malformed(path, number, problem));
            }
        }
    }
    let mut writer = UnitWriter::default();
    for (number, reference, text) in units {
        writer
            .push(reference, text.trim(), "")
            .map_err(|problem| TextError::malformed(path, number, problem))?;
    }
    Ok(writer.finish(id))
}
