//! USFM, by way of its form in XML, which is USX.

use siglum_core::Result;

use super::verses::Verses;
use crate::read::draft::{Aside, Draft};
use crate::read::guard::guarded;
use crate::read::xml::{self, Element, Node};
use crate::read::{Contents, File};
use crate::refusals;

/// The parser keeps a record of each marker, and then writes it out.
const GROWTH: u64 = 8;

struct Walk<'a> {
    verses: Verses<'a>,
    book: &'a str,
    chapter: &'a str,
}

pub(in crate::read) fn parse_usfm(file: &File<'_>, content: &str) -> Result<Contents> {
    refusals::require_room(file.path, GROWTH * content.len() as u64)?;
    let write = || Ok(usfm3::parse(content, usfm3::Version::default()).to_usx());
    let tree = xml::parse(file.path, &guarded(file.path, "USFM", write)?);
    // A line of that XML is no line of the file.
    parse(
        file,
        &tree.map_err(|_| refusals::damaged(file.path, "USFM", "its markers are not closed"))?,
    )
}

pub(in crate::read) fn parse(file: &File<'_>, tree: &Element) -> Result<Contents> {
    if !tree.descendants().any(|inner| inner.name == "verse") {
        let error =
            file.malformed(1, "this part of a Bible has no verses").mend("mark each with \\v");
        return file.no_text("a Bible's front matter or glossary", error);
    }
    let is_one_book = tree.descendants().filter(|inner| inner.name == "book").count() < 2;
    let verses = Verses { is_one_book, settings: file.settings, is_open: false };
    let mut draft = Draft::new(file.settings);
    Walk { verses, book: "", chapter: "1" }.children(tree, &mut draft);
    Ok(draft.finish(file.text()))
}

/// What a paragraph's or a phrase's marker sets apart.
fn aside_of(element: &Element) -> Option<Aside> {
    let style = element.attribute("style").unwrap_or_default();
    match (element.name.as_str(), style.trim_end_matches(char::is_numeric)) {
        ("note" | "figure" | "sidebar", _) | ("char", "rq" | "xt" | "fm") => Some(Aside::Note),
        ("char", "va" | "vp" | "ca") | ("para", "h" | "cp") => Some(Aside::Furniture),
        (
            "para",
            "s" | "ms" | "mr" | "sr" | "r" | "sp" | "sd" | "mt" | "mte" | "cl" | "cd" | "qa",
        ) => Some(Aside::Heading),
        ("para", "toc" | "toca") => Some(Aside::Contents),
        ("para", "rem" | "sts" | "usfm" | "lit" | "restore") | ("periph", _) => Some(Aside::Front),
        // The markers of an introduction.
        ("para", style) if style.starts_with('i') => Some(Aside::Front),
        _ => None,
    }
}

impl<'a> Walk<'a> {
    fn children(&mut self, parent: &'a Element, draft: &mut Draft<'_>) {
        for child in &parent.children {
            match child {
                Node::Text(text) => self.verses.write(text, draft),
                Node::Element(inner) => match aside_of(inner) {
                    Some(aside) => draft.aside(aside, |draft| self.children(inner, draft)),
                    None => self.element(inner, draft),
                },
                Node::Unresolved { .. } => {}
            }
        }
    }

    fn element(&mut self, element: &'a Element, draft: &mut Draft<'_>) {
        match (element.name.as_str(), element.attribute("number")) {
            ("book", _) => {
                (self.book, self.chapter) = (element.attribute("code").unwrap_or_default(), "1");
                self.verses.is_open = false;
            }
            ("chapter", Some(number)) => (self.chapter, self.verses.is_open) = (number, false),
            ("verse", Some(number)) => self.open(number, draft),
            ("para" | "cell" | "optbreak", _) => {
                // A psalm's title is part of its text.
                if element.attribute("style") == Some("d") && !self.verses.is_open {
                    self.open("title", draft);
                }
                draft.write(" ");
                self.children(element, draft);
                draft.write(" ");
            }
            _ => self.children(element, draft),
        }
    }

    fn open(&mut self, verse: &str, draft: &mut Draft<'_>) {
        let levels = [self.book, self.chapter, verse].into_iter().filter(|level| !level.is_empty());
        self.verses
            .open(Vec::from_iter(levels.map(|level| format!("{level:.32}"))).join("."), draft);
    }
}
