//! Who wrote a document, what it is called, and when.

use std::collections::BTreeMap;

use super::dates::dates;
use super::vocabulary::is;
use crate::read::labels::{AUTHOR, tidy};
use crate::read::xml::Element;

pub(super) const TRANSLATOR: &str = "translator";

/// Fields of metadata.
pub(super) type Header = BTreeMap<&'static str, String>;

/// The document's own header, with the people of the `outer` one where it names none.
pub(super) fn header(document: &Element, outer: &Header) -> Header {
    let mut fields = outer.clone();
    fields.retain(|field, _| [AUTHOR, TRANSLATOR].contains(field));
    let Some(header) = document.child("teiHeader") else { return fields };
    let titles = header.child("fileDesc").and_then(|file| file.child("titleStmt"));
    let stated = || titles.into_iter().flat_map(Element::elements);
    let people = |test: fn(&Element) -> bool| {
        stated().filter(|entry| test(entry)).filter_map(person).reduce(|a, b| a + "; " + &b)
    };
    let titles = stated().filter(|entry| entry.name == "title");
    let main = titles.clone().find(|title| title.attribute("type") == Some("main"));
    // TextGrid names the author only where it describes the book that was copied.
    let source =
        header.child("fileDesc").and_then(|file| file.child("sourceDesc")?.child("biblFull"));
    let of_source = source.and_then(|book| book.child("titleStmt")?.child("author"));
    let author = people(|entry| entry.name == "author" && !translates(entry));
    let author = author.or_else(|| of_source.filter(|entry| !translates(entry)).and_then(person));
    let [of_work, of_edition] = dates(document, header, author.is_some());
    let own = [
        (AUTHOR, author),
        (TRANSLATOR, people(|entry| is(entry, &["author", "editor"]) && translates(entry))),
        ("title", main.into_iter().chain(titles).find_map(wording)),
        ("date", of_work),
        ("edition_date", of_edition),
    ];
    fields.extend(own.into_iter().filter_map(|(field, value)| Some((field, value?))));
    fields
}

fn translates(entry: &Element) -> bool {
    entry
        .attribute("role")
        .is_some_and(|role| role.to_lowercase().starts_with("transl") || role == "trl")
}

fn wording(element: &Element) -> Option<String> {
    let text = tidy(&element.text(&["idno", "note", "affiliation", "email"]));
    (!text.is_empty()).then_some(text)
}

fn person(entry: &Element) -> Option<String> {
    let name = entry.child("persName").or_else(|| entry.child("name"));
    let name = name.filter(|_| !entry.has_own_text()).unwrap_or(entry);
    let parts = ["forename", "nameLink", "surname", "genName"].into_iter();
    let parts = parts.flat_map(|part| name.elements().filter(move |inner| inner.name == part));
    let parts: Vec<_> = parts.filter_map(wording).collect();
    if parts.is_empty() || name.has_own_text() { wording(name) } else { Some(parts.join(" ")) }
}
