//! JSON records as passim reads them: `id`, `text`, and optionally `series`, `locs` and others.

use std::collections::{BTreeMap, HashMap};

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};
use siglum_core::{Diagnostic, Result};

use super::labels::tidy;
use super::locations::{self, plain};
use super::names::{extension, is_spark_part};
use super::{Contents, File, parts};
use crate::Text;
use crate::refusals;
use crate::remarks::Trouble;

const LAYOUT: &str = "each line must be one object with \"id\" and \"text\"";

pub(super) fn parse(file: &File<'_>, content: &str) -> Result<Contents> {
    let mut records = Vec::new();
    let mut stream = Deserializer::from_str(content).into_iter::<Value>();
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = content.len() - content[stream.byte_offset()..].trim_start().len();
        line += memchr::memchr_iter(b'\n', &content.as_bytes()[counted..start]).count();
        counted = start;
        match stream.next() {
            Some(Ok(Value::Array(values))) => records.extend(values.into_iter().map(|v| (line, v))),
            Some(Ok(value)) => records.push((line, value)),
            Some(Err(error)) => {
                let mended = with_nulls(content);
                if mended != content {
                    return parse(file, &mended);
                }
                return Err(file.malformed(line, format!("broken JSON ({error})")).mend(LAYOUT));
            }
            None => break,
        }
    }
    let is_part = is_spark_part(file.path);
    let Some(&(line, _)) = records.first() else {
        let nothing = is_part.then_some(Contents::Texts(Vec::new()));
        return nothing.ok_or_else(|| refusals::no_texts(file.path.display()));
    };
    let is_sefarias = |record: &Value| {
        let has = |key: &&str| record.get(key).is_some();
        !record["text"].is_string() && ["versionTitle", "sectionNames", "heTitle"].iter().any(has)
    };
    if records.iter().take(1).any(|(_, record)| is_sefarias(record)) {
        return Err(refusals::not_text(
            file.path,
            "Sefaria's JSON",
            "CSV with the columns ref and text",
        ));
    }
    let objects = records.iter().filter_map(|(_, record)| record.as_object());
    if !objects.flatten().any(|(key, _)| key.eq_ignore_ascii_case("text")) {
        let error = file.malformed(line, "the JSON is valid, but has no \"text\"").mend(LAYOUT);
        // Programs of every kind keep their own files as .json.
        if extension(file.path) == "json" && !is_part {
            return file.no_text("JSON of another layout", error);
        }
        return Err(error);
    }
    texts(file, records, is_part).map(Contents::Texts)
}

/// Python writes a missing or infinite number as a bare word, which JSON does not have.
fn with_nulls(json: &str) -> String {
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while !rest.is_empty() {
        let (bare, quoted) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        let words = ["NaN", "-Infinity", "Infinity"];
        mended += &words.iter().fold(bare.to_owned(), |bare, word| bare.replace(word, "null"));
        let mut string = Deserializer::from_str(quoted).into_iter::<IgnoredAny>();
        let is_whole = matches!(string.next(), Some(Ok(_)));
        let end = if is_whole { string.byte_offset() } else { quoted.len() };
        mended += &quoted[..end];
        rest = &quoted[end..];
    }
    mended
}

fn texts(file: &File<'_>, records: Vec<(usize, Value)>, is_part: bool) -> Result<Vec<Text>> {
    let (mut texts, mut first_null, mut first_lines) = (Vec::new(), None, HashMap::new());
    for (line, mut value) in records {
        // Spark writes a null by leaving its field out.
        if let Some(fields) = value.as_object_mut().filter(|_| is_part) {
            fields.entry("text").or_insert(Value::Null);
        }
        let Some(text) = record(value).map_err(|error| error.in_file(file.path).at_line(line))?
        else {
            first_null.get_or_insert(line);
            continue;
        };
        if let Some(first) = first_lines.insert(text.id().to_owned(), line) {
            let problem = format!("the id {:?} is also on line {first}", text.id());
            return Err(file.malformed(line, problem).mend("rename one"));
        }
        texts.extend(parts::by_reference(text, file.settings));
    }
    match (texts.first_mut(), first_null) {
        (Some(text), Some(line)) => text.remarks.note(Trouble::NullText, format!("line {line}")),
        (None, Some(line)) if !is_part => {
            return Err(file
                .malformed(line, "every \"text\" is null")
                .mend("give the records their text"));
        }
        _ => {}
    }
    Ok(texts)
}

impl Text {
    /// The text of one of passim's records, or what is wrong with it. It serves Siglum's own crates.
    #[doc(hidden)]
    pub fn from_record(value: Value) -> Result<Self> {
        record(value)?
            .ok_or_else(|| Diagnostic::data("the record's \"text\" is null").mend("give it one"))
    }
}

/// None for a null text, which passim also passes over.
fn record(value: Value) -> Result<Option<Text>> {
    let Value::Object(given) = value else {
        return Err(Diagnostic::data("the JSON is valid, but no object").mend(LAYOUT));
    };
    let mut fields = BTreeMap::new();
    for (key, value) in given {
        let known = ["id", "text", "locs", "label", "series"];
        let known = known.into_iter().find(|name| key.eq_ignore_ascii_case(name));
        fields.entry(known.map_or(key, str::to_owned)).or_insert(value);
    }
    let content = match fields.remove("text") {
        Some(Value::String(content)) => content,
        Some(Value::Null) => return Ok(None),
        _ => return Err(Diagnostic::data("the record has no \"text\" string").mend("add one")),
    };
    fields.retain(|_, value| !value.is_null());
    let id = fields.get("id").map(plain).ok_or_else(|| {
        Diagnostic::data("the record has no \"id\"")
            .mend("add one, or move the file away if it is not a text")
    })?;
    let mut text = Text::new(id, content);
    if let Some(locs) = fields.remove("locs") {
        locations::apply(&mut text, locs)?;
    }
    for (field, value) in &fields {
        text = match field.as_str() {
            "id" => text,
            "label" => text.with_label(tidy(&plain(value))),
            "series" => text.with_metadata(field, tidy(&plain(value))),
            _ => text.with_metadata(field, plain(value)),
        };
    }
    fields.retain(|_, value| !value.is_string());
    text.outline.typed_fields = fields;
    Ok(Some(text))
}
