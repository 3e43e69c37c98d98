//! passim's `locs` as units.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use siglum_core::{Diagnostic, Result};

use crate::{CharOffsets, Text, Unit};

#[derive(Serialize, Deserialize)]
struct Location {
    loc: Value,
    start: usize,
    length: usize,
    /// One for each word, between spaces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lemmas: Option<String>,
}

/// A value without the quotes of a string.
pub(super) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn apply(text: &mut Text, locs: Value) -> Result<()> {
    let locations: Vec<Location> = serde_json::from_value(locs).map_err(|error| {
        Diagnostic::data(format!("\"locs\" must list objects with loc, start and length ({error})"))
    })?;
    let offsets = CharOffsets::new(text.content());
    let place = |&Location { ref loc, start, length, .. }| {
        let reference = plain(loc);
        match (offsets.byte(start), offsets.byte(start.saturating_add(length))) {
            (Some(start), Some(end)) => Ok((reference, start..end)),
            _ => Err(Diagnostic::data(format!("the loc {reference:?} passes the end of the text"))
                .mend("mend its start and length")),
        }
    };
    let given = locations.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    let mut sorted = given.clone();
    sorted.sort_by_key(|(_, span)| span.start);
    if sorted.windows(2).all(|pair| pair[0].1.end <= pair[1].1.start) {
        let unit = |((reference, span), location): (_, Location)| {
            let lemmas =
                location.lemmas.map(|all| all.split_whitespace().map(str::to_owned).collect());
            Unit { lemmas, ..Unit::new(reference, span) }
        };
        text.units = given.into_iter().zip(locations).map(unit).collect();
        text.units.sort_by_key(|unit| unit.span.start);
    } else {
        sorted.sort_by_key(|(_, span)| (span.start, Reverse(span.end)));
        (text.units, text.outline.locations) = (innermost(&sorted, text.content()), given);
    }
    Ok(())
}

impl Text {
    /// The record from which [`Text::from_record`] makes a text that is searched as this one is.
    /// It serves Siglum's own crates.
    #[doc(hidden)]
    pub fn to_record(&self) -> Value {
        let (mut record, offsets) = (self.record(), CharOffsets::new(self.content()));
        let place = |byte| offsets.at(byte);
        let location = |reference: &str, span: &Range<usize>, lemmas: Option<String>| {
            let (start, end) = (place(span.start), place(span.end));
            Location { loc: reference.into(), start, length: end - start, lemmas }
        };
        let of_unit = |unit: &Unit| {
            location(&unit.reference, &unit.span, unit.lemmas.as_ref().map(|all| all.join(" ")))
        };
        let locations: Vec<_> = match &self.outline.locations[..] {
            [] => self.units().iter().map(of_unit).collect(),
            given => {
                given.iter().map(|(reference, span)| location(reference, span, None)).collect()
            }
        };
        if !locations.is_empty() {
            record.insert("locs".to_owned(), serde_json::json!(locations));
        }
        // Otherwise its id would give it one.
        if self.id().contains('_') {
            record.entry("label").or_insert("".into());
        }
        // Spaces stand for Project Gutenberg's header, so that offsets still index the file.
        let text = " ".repeat(place(self.body().start)) + self.body_text();
        record.insert("text".to_owned(), text.into());
        record.into()
    }
}

/// Gives each stretch of text to the location that opened last.
fn innermost(sorted: &[(String, Range<usize>)], content: &str) -> Vec<Unit> {
    let (mut units, mut open, mut done) = (Vec::new(), Vec::<&(String, Range<usize>)>::new(), 0);
    for next in sorted.iter().map(Some).chain([None]) {
        let until = next.map_or(content.len(), |(_, span)| span.start);
        while let Some((reference, span)) = open.last() {
            let end = span.end.min(until).max(done);
            if !content[done..end].trim().is_empty() {
                units.push(Unit::new(reference.clone(), done..end));
            }
            done = end;
            if span.end > until {
                break;
            }
            open.pop();
        }
        done = until;
        open.extend(next);
    }
    units
}
