//! TEI: the author's words, under the edition's references.

mod beta_code;
mod dates;
mod extract;
mod flow;
mod header;
mod language;
mod numbering;
mod omission;
mod scheme;
mod split;
mod survey;
mod verse_numbers;
mod vocabulary;
mod xpath;

use siglum_core::Result;

use super::labels::AUTHOR;
use super::lines::line_at;
use super::selection::Markup;
use super::xml::Element;
use super::{Contents, File};
use crate::remarks::Trouble;
use crate::{Text, words};
use extract::{Fault, extract};
use header::{Header, TRANSLATOR, header};
use omission::Omissions;
use vocabulary::markup_of;

pub(super) fn parse(file: &File<'_>, tree: &Element, content: &str) -> Result<Contents> {
    if tree.elements().next().is_none() {
        return Err(file
            .malformed(1, "the file holds no XML")
            .mend("save it again, or rename it to .txt"));
    }
    let mut documents = Vec::new();
    for root in tree.elements() {
        gather(root, &Header::default(), &mut documents);
    }
    documents.retain(|(document, _)| document.descendants().any(|inner| inner.name == "body"));
    if documents.is_empty() {
        let error =
            file.malformed(1, "the XML has no <body>").mend("give TEI, or export the text as .txt");
        return file.no_text("XML with no text, such as a catalogue", error);
    }
    let is_collection = documents.len() > 1 || tree.child("teiCorpus").is_some();
    let mut texts = Vec::new();
    for (number, (document, header)) in (1..).zip(documents) {
        let text = match document.attribute("xml:id") {
            _ if !is_collection => file.text(),
            Some(id) => Text::new(id, ""),
            None => file.text().renamed(format!("{}:{number}", file.id)),
        };
        let place =
            |(offset, error): Fault| error.in_file(file.path).at_line(line_at(content, offset));
        texts.extend(read(document, &header, text, file).map_err(place)?);
    }
    let has_words = |text: &Text| words(text.content()).next().is_some();
    if file.in_folder && !texts.iter().any(has_words) {
        return Ok(Contents::Wordless(texts));
    }
    Ok(Contents::Texts(texts))
}

/// Each document, with its header completed from those around it.
fn gather<'a>(element: &'a Element, outer: &Header, found: &mut Vec<(&'a Element, Header)>) {
    let header = header(element, outer);
    let is_document = |inner: &&Element| matches!(&*inner.name, "TEI" | "TEI.2" | "teiCorpus");
    let mut members = element.elements().filter(is_document).peekable();
    if members.peek().is_none() || element.child("text").is_some() {
        found.push((element, header.clone()));
    }
    members.for_each(|member| gather(member, &header, found));
}

fn bodies<'a>(element: &'a Element, found: &mut Vec<&'a Element>) {
    match element.name.as_str() {
        "body" => found.push(element),
        "teiHeader" | "front" | "back" => {}
        _ => element.elements().for_each(|inner| bodies(inner, found)),
    }
}

/// Whether a file's name starts with the document's number, as `ENG18872_Lyall` does.
fn is_shelf_mark(label: &str, document: &Element) -> bool {
    label.contains(|next: char| next.is_ascii_digit())
        && document.attribute("xml:id").is_some_and(|id| id.starts_with(label))
}

fn read(
    document: &Element,
    header: &Header,
    mut text: Text,
    file: &File<'_>,
) -> Result<Vec<Text>, Fault> {
    let (settings, is_translated) = (file.settings, language::is_translated(document, file.path));
    let mut roots: Vec<_> = document.elements().filter(|inner| inner.name == "text").collect();
    if roots.is_empty() {
        bodies(document, &mut roots);
    }
    let omissions = Omissions::new(&roots, settings);
    if !(settings.keep.is_empty() && settings.drop.is_empty()) {
        for element in roots.iter().flat_map(|root| root.descendants()) {
            markup_of(element, |markup| markup.record(settings, &mut text.remarks));
        }
    }
    let is_translation =
        is_translated || omissions.is_translation || header.contains_key(TRANSLATOR);
    text = header.iter().fold(text, |text, (&field, value)| text.with_metadata(field, value));
    let has_own_label = text.label().is_some_and(|label| !is_shelf_mark(label, document));
    if let Some(author) = text.metadata(AUTHOR).filter(|_| !has_own_label) {
        // A translator's words must not count as the author's.
        let label = match header.get(TRANSLATOR) {
            Some(translator) => format!("{author}, translated by {translator}"),
            None if is_translation => format!("{author}, translated"),
            None => author.to_owned(),
        };
        text = text.with_label(label);
    }
    if is_translation {
        match Markup::named("translation").record(settings, &mut text.remarks) {
            Some(false) => return Ok(vec![text]),
            None => text.remarks.note(Trouble::Translation, ""),
            Some(true) => {}
        }
    }
    extract(document, &roots, omissions, text, settings)
}
