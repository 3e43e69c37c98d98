//! The running text of a TEI document's body, in referenced units.

use std::collections::HashSet;
use std::path::Path;

use super::UnitWriter;
use super::decode::line_at;
use super::xml::{self, Element, Node};
use crate::{Text, TextError};

/// The editor's words and the page's furniture, not the author's text.
const OMITTED: &[&str] =
    &["note", "del", "fw", "figDesc", "desc", "speaker", "surplus", "teiHeader", "front", "back"];
const PREFERRED_READINGS: &[&str] = &["corr", "reg", "expan", "lem"];
const BLOCKS: &[&str] = &[
    "l", "p", "ab", "s", "head", "item", "cell", "verse", "stage", "trailer", "closer", "opener",
    "salute", "signed", "dateline", "byline", "label",
];
const GROUPS: &[&str] = &["lg", "sp", "list", "table", "row", "epigraph", "argument", "body"];

pub(super) fn parse(path: &Path, id: String, content: &str) -> Result<Text, TextError> {
    let document = xml::parse(path, content)?;
    let mut found = Vec::new();
    bodies(&document, &mut found);
    if found.is_empty() {
        let problem = "the XML has no <body>; give TEI, or export the text as .txt";
        return Err(TextError::malformed(path, 1, problem));
    }
    let mut extractor = Extractor::default();
    for body in found {
        extractor.element(body).map_err(|(name, offset)| {
            let problem = format!(
                "the entity &{name}; is external, nested or undefined, and is not resolved; write its text in its place"
            );
            TextError::malformed(path, line_at(content, offset), problem)
        })?;
    }
    extractor.finish(id).map_err(|problem| TextError::malformed(path, 1, problem))
}

fn bodies<'a>(element: &'a Element, found: &mut Vec<&'a Element>) {
    for child in element.elements().filter(|child| !OMITTED.contains(&child.name.as_str())) {
        if child.name == "body" { found.push(child) } else { bodies(child, found) }
    }
}

/// An entity's name and offset.
type Unresolved<'a> = (&'a str, usize);

#[derive(Default)]
struct Extractor {
    /// Each unit's reference and text.
    units: Vec<(String, String)>,
    text: String,
    /// The reference that the markup gives the text now being gathered.
    reference: Option<String>,
    /// The numbers of the enclosing divisions.
    path: Vec<String>,
    /// The last number in this division. Editions often number only every fifth line.
    counter: u64,
    cited: bool,
    joining: bool,
}

impl Extractor {
    fn element<'a>(&mut self, element: &'a Element) -> Result<(), Unresolved<'a>> {
        let name = element.name.as_str();
        let number = element.attribute("n");
        match name {
            _ if OMITTED.contains(&name) => {}
            "choice" | "app" | "rdgGrp" => {
                let preferred =
                    |reading: &&Element| PREFERRED_READINGS.contains(&reading.name.as_str());
                let readings = || element.elements().filter(|reading| reading.name != "note");
                if let Some(reading) = readings().find(preferred).or(readings().next()) {
                    self.element(reading)?;
                }
            }
            "lb" | "pb" | "cb" if element.attribute("break") == Some("no") => {
                self.text.truncate(self.text.trim_end().trim_end_matches(['-', '¬']).len());
                self.joining = true;
            }
            "milestone"
                if number.is_some()
                    && matches!(element.attribute("unit"), Some("verse" | "section")) =>
            {
                self.close_unit();
                self.reference = self.reference_of(element);
            }
            "lb" | "pb" | "cb" | "gap" | "space" => self.push(" "),
            "w" if self.text.ends_with(char::is_alphanumeric)
                && element.attribute("part").is_none() =>
            {
                self.push(" ");
                self.children(element)?;
            }
            _ if BLOCKS.contains(&name) || (name == "seg" && number.is_some()) => {
                self.block(element)?
            }
            _ if GROUPS.contains(&name) || name.starts_with("div") => self.division(element)?,
            _ => self.children(element)?,
        }
        Ok(())
    }

    fn children<'a>(&mut self, element: &'a Element) -> Result<(), Unresolved<'a>> {
        for child in &element.children {
            match child {
                Node::Element(inner) => self.element(inner)?,
                Node::Text(text) => self.push(text),
                Node::Unresolved { name, offset } => return Err((name, *offset)),
            }
        }
        Ok(())
    }

    fn block<'a>(&mut self, element: &'a Element) -> Result<(), Unresolved<'a>> {
        self.close_unit();
        self.cited |= element.name == "l";
        // Headings and stage directions must not shift the count of lines.
        let counted = matches!(element.name.as_str(), "l" | "p" | "ab" | "s" | "item" | "verse");
        let by_name = (!counted).then(|| self.within_division(&element.name));
        self.reference = self.reference_of(element).or(by_name).or(self.reference.take());
        self.children(element)?;
        self.close_unit();
        self.reference = None;
        Ok(())
    }

    fn division<'a>(&mut self, element: &'a Element) -> Result<(), Unresolved<'a>> {
        self.close_unit();
        let whole_work = matches!(element.attribute("type"), Some("edition" | "translation"));
        let number =
            element.attribute("n").filter(|_| element.name.starts_with("div") && !whole_work);
        if let Some(number) = number {
            self.path.push(number.to_owned());
            (self.counter, self.cited) = (0, true);
        }
        self.children(element)?;
        self.close_unit();
        if number.is_some() {
            self.path.pop();
        }
        Ok(())
    }

    fn reference_of(&mut self, element: &Element) -> Option<String> {
        let reference = match element.attribute("n") {
            Some(number) => {
                self.counter = number.parse().unwrap_or(self.counter);
                self.within_division(number)
            }
            None => element.attribute("xml:id")?.to_owned(),
        };
        self.cited = true;
        Some(reference)
    }

    fn within_division(&self, number: &str) -> String {
        let prefix: String = self.path.iter().flat_map(|part| [part, "."]).collect();
        if number.starts_with(&prefix) { number.to_owned() } else { prefix + number }
    }

    /// Appends text, with each run of white space as one space.
    fn push(&mut self, text: &str) {
        for character in text.chars() {
            if !character.is_whitespace() {
                self.text.push(character);
                self.joining = false;
            } else if !(self.joining || self.text.is_empty() || self.text.ends_with(' ')) {
                self.text.push(' ');
            }
        }
    }

    fn close_unit(&mut self) {
        if self.text.is_empty() {
            return;
        }
        let reference = self.reference.take().unwrap_or_else(|| {
            self.counter = self.counter.saturating_add(1);
            self.within_division(&self.counter.to_string())
        });
        self.units.push((reference, std::mem::take(&mut self.text).trim_end().to_owned()));
    }

    fn finish(self, id: String) -> Result<Text, String> {
        if !self.cited {
            // Paragraphs that nobody numbered are plain prose, better cut into sentences.
            let paragraphs: Vec<String> = self.units.into_iter().map(|(_, text)| text).collect();
            return Ok(Text::new(id, paragraphs.join("\n")));
        }
        let mut writer = UnitWriter::default();
        let mut taken = HashSet::new();
        for (position, (reference, text)) in (1_usize..).zip(&self.units) {
            if taken.insert(reference) {
                writer.push(reference, text, "")?;
            } else {
                writer.push(&format!("{reference}#{position}"), text, "")?;
            }
        }
        Ok(writer.finish(id))
    }
}
