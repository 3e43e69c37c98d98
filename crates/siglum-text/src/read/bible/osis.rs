//! OSIS, whose verses are either elements or pairs of marks.

use siglum_core::Result;

use super::verses::Verses;
use crate::read::draft::{Aside, Draft};
use crate::read::xml::{Element, Node};
use crate::read::{Contents, File};

/// Elements that may stand inside a word. Any other divides words.
#[rustfmt::skip]
const INLINE: &[&str] = &[
    "hi", "seg", "w", "q", "divineName", "transChange", "name", "foreign", "abbr", "reference",
    "a", "inscription", "mentioned", "milestone", "index",
];

struct Walk<'a> {
    verses: Verses<'a>,
    chapter: &'a str,
}

pub(in crate::read) fn parse(file: &File<'_>, tree: &Element) -> Result<Contents> {
    let verses = tree.descendants().filter(|inner| inner.name == "verse");
    let mut books = verses.filter_map(|verse| verse.attribute("osisID")?.split('.').next());
    let Some(first) = books.next() else {
        let error = file.malformed(1, "this is OSIS without verses, which Siglum does not read");
        return file.no_text("OSIS without verses", error.mend("export it as plain text (.txt)"));
    };
    let is_one_book = books.all(|book| book == first);
    let verses = Verses { is_one_book, settings: file.settings, is_open: false };
    let mut draft = Draft::new(file.settings);
    Walk { verses, chapter: "" }.children(tree, &mut draft);
    Ok(draft.finish(file.text()))
}

/// Verses that a translation joins are cited as `Ruth.1.1-2`.
fn reference(ids: &str) -> String {
    let mut ids = ids.split_whitespace().map(|id| id.rsplit(':').next().unwrap_or(id));
    let (first, last) =
        (ids.next().unwrap_or_default(), ids.next_back().and_then(|id| id.rsplit('.').next()));
    last.map_or_else(|| first.to_owned(), |last| format!("{first}-{last}"))
}

fn aside_of(element: &Element) -> Option<Aside> {
    let (kind, is_canonical) =
        (element.attribute("type"), element.attribute("canonical") == Some("true"));
    match element.name.as_str() {
        "note" | "rdg" | "figure" => Some(Aside::Note),
        // The first of two readings is the text's.
        "seg" if kind == Some("x-variant") && element.attribute("subType") != Some("x-1") => {
            Some(Aside::Note)
        }
        "title" | "speaker" if !is_canonical => Some(Aside::Heading),
        "div" if matches!(kind, Some("introduction" | "colophon")) && !is_canonical => {
            Some(Aside::Front)
        }
        _ => None,
    }
}

impl<'a> Walk<'a> {
    fn children(&mut self, parent: &'a Element, draft: &mut Draft<'_>) {
        let mut after_word = false;
        for child in &parent.children {
            match child {
                // Strokes divide a Hebrew word into its morphemes.
                Node::Text(text) if parent.name == "w" => {
                    self.verses.write(&text.replace('/', ""), draft)
                }
                Node::Text(text) => self.verses.write(text, draft),
                Node::Element(inner) => match aside_of(inner) {
                    Some(aside) => draft.aside(aside, |draft| self.children(inner, draft)),
                    None => {
                        let is_apart = !INLINE.contains(&&*inner.name);
                        draft.write(if is_apart || (after_word && inner.name == "w") {
                            " "
                        } else {
                            ""
                        });
                        self.element(inner, draft);
                        draft.write(if is_apart { " " } else { "" });
                    }
                },
                Node::Unresolved { .. } => {}
            }
            after_word = matches!(child, Node::Element(inner) if inner.name == "w");
        }
    }

    fn element(&mut self, element: &'a Element, draft: &mut Draft<'_>) {
        let (id, starts) = (element.attribute("osisID"), element.attribute("sID"));
        match (element.name.as_str(), id.or(starts)) {
            ("header", _) => return,
            ("verse", _) if element.attribute("eID").is_some() => self.verses.is_open = false,
            ("verse", Some(ids)) => self.verses.open(reference(ids), draft),
            ("chapter", Some(id)) => (self.chapter, self.verses.is_open) = (id, false),
            ("title", _) if !self.verses.is_open => {
                self.verses.open(format!("{:.64}.title", self.chapter), draft);
            }
            _ => {}
        }
        self.children(element, draft);
        if element.name == "verse" && !element.children.is_empty() {
            self.verses.is_open = false;
        }
    }
}
