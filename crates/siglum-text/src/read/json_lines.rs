//! JSON Lines as passim reads it: `id`, `text`, and optionally `series`, `locs` and other fields.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::decode::with_plain_line_ends;
use crate::{CharOffsets, Text, TextError, Unit};

#[derive(Deserialize)]
struct Location {
    loc: Value,
    start: usize,
    length: usize,
}

pub(super) fn parse(path: &Path, content: &str) -> Result<Vec<Text>, TextError> {
    let mut texts = Vec::new();
    let mut first_lines = HashMap::new();
    for (number, line) in (1..).zip(with_plain_line_ends(content).lines()) {
        if line.trim().is_empty() {
            continue;
        }
        let text = record(line).map_err(|problem| TextError::malformed(path, number, problem))?;
        if let Some(first) = first_lines.insert(text.id().to_owned(), number) {
            let problem = format!("the id {:?} is also on line {first}; rename one", text.id());
            return Err(TextError::malformed(path, number, problem));
        }
        texts.push(text);
    }
    Ok(texts)
}

fn plain(value: Value) -> String {
    match value {
        Value::String(string) => string,
        other => other.to_string(),
    }
}

fn record(line: &str) -> Result<Text, String> {
    let mut fields: BTreeMap<String, Value> = serde_json::from_str(line).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line").next().unwrap_or_default();
        format!(
            "broken JSON at column {} ({cause}); each line must be one object with \"id\" and \"text\"",
            error.column()
        )
    })?;
    fields.retain(|_, value| !value.is_null());
    let mut take = |name: &str| {
        let key = fields.keys().find(|key| key.eq_ignore_ascii_case(name))?.clone();
        fields.remove(&key)
    };
    let id = take("id")
        .map(plain)
        .ok_or("the record has no \"id\"; add one, or move the file away if it is not a text")?;
    let Some(Value::String(content)) = take("text") else {
        return Err("the record has no \"text\" string; add one".to_owned());
    };
    let units = take("locs").map(|locs| units(&content, locs)).transpose()?;
    let mut text = Text::new(id, content).with_units(units.unwrap_or_default());
    if let Some(label) = take("label") {
        text = text.with_label(plain(label));
    }
    if let Some(series) = take("series") {
        text = text.with_metadata("series", plain(series));
    }
    Ok(fields
        .into_iter()
        .fold(text, |text, (field, value)| text.with_metadata(field, plain(value))))
}

fn units(content: &str, locs: Value) -> Result<Vec<Unit>, String> {
    let mut locations: Vec<Location> = serde_json::from_value(locs).map_err(|error| {
        format!("\"locs\" must list objects with loc, start and length ({error})")
    })?;
    locations.sort_by_key(|location| location.start);
    let offsets = CharOffsets::new(content);
    let mut free = 0;
    let unit = |Location { loc, start, length }| {
        let reference = plain(loc);
        match (offsets.byte(start), offsets.byte(start.saturating_add(length))) {
            (Some(start), Some(end)) if start >= free => {
                free = end;
                Ok(Unit { reference, span: start..end, lemmas: None })
            }
            _ => Err(format!(
                "the loc {reference:?} overlaps another or passes the end of the text; mend its start and length"
            )),
        }
    };
    locations.into_iter().map(unit).collect()
}
