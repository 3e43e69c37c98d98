//! OpenDocument text, packed or flat, with tracked changes accepted.

use foldhash::{HashMap, HashSet};
use siglum_core::Result;

use super::archive::Archive;
use crate::read::draft::{Aside, Draft};
use crate::read::xml::{Element, Node};
use crate::read::{Contents, File};
use crate::refusals;

const MANIFEST: &str = "META-INF/manifest.xml";
/// Elements whose text the page does not show, or that only number something.
#[rustfmt::skip]
const UNSEEN: &[&str] = &[
    "tracked-changes", "change-info", "forms", "binary-data", "object", "script", "note-citation",
    "note-ref", "number", "creator-initials", "date-string", "sender-initials",
];
#[rustfmt::skip]
const CONTENTS: &[&str] = &[
    "table-of-content", "alphabetical-index", "illustration-index", "table-index", "object-index",
    "user-index",
];

struct Walk<'a> {
    hidden_styles: HashSet<&'a str>,
    /// What each tracked change deleted, by its id. Each is read once.
    deletions: HashMap<&'a str, &'a Element>,
}

pub(super) fn parse(file: &File<'_>, archive: &mut Archive<'_>) -> Result<Contents> {
    if archive.has(MANIFEST)
        && archive.xml(MANIFEST)?.descendants().any(|it| it.name == "encryption-data")
    {
        return Err(refusals::encrypted(file.path, "document"));
    }
    let styles = archive.has("styles.xml").then(|| archive.xml("styles.xml")).transpose()?;
    read(file, &archive.xml("content.xml")?, styles.as_ref())
}

/// A flat file holds its own `styles`.
pub(in crate::read) fn read(
    file: &File<'_>,
    document: &Element,
    styles: Option<&Element>,
) -> Result<Contents> {
    let Some(body) = document.child("body").and_then(|body| body.child("text")) else {
        let kind = "an OpenDocument spreadsheet or presentation";
        return Err(refusals::not_text(file.path, kind, "XLSX, CSV or plain text"));
    };
    let sections = || [document].into_iter().chain(styles).flat_map(Element::elements);
    let hides = |style: &&Element| {
        style.child("text-properties").is_some_and(|it| it.local("display") == Some("none"))
    };
    let hidden = sections().flat_map(Element::elements).filter(hides);
    let changes = body.child("tracked-changes").into_iter().flat_map(Element::elements);
    let mut walk = Walk {
        hidden_styles: hidden.filter_map(|style| style.local("name")).collect(),
        deletions: changes.filter_map(|it| it.local("id").zip(it.child("deletion"))).collect(),
    };
    let mut draft = Draft::new(file.settings);
    walk.children(body, &mut draft, false);
    let pages = sections().filter(|it| it.name == "master-styles").flat_map(Element::elements);
    for page in pages {
        draft.aside(Aside::Furniture, |draft| walk.children(page, draft, false));
    }
    Ok(draft.finish(file.text()))
}

impl Walk<'_> {
    /// Only a paragraph's text is shown. The rest describes pictures and names commentators.
    fn children(&mut self, parent: &Element, draft: &mut Draft<'_>, in_paragraph: bool) {
        for child in &parent.children {
            match child {
                Node::Text(text) if in_paragraph => draft.write(text),
                Node::Element(inner) => self.element(inner, draft, in_paragraph),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: &Element, draft: &mut Draft<'_>, in_paragraph: bool) {
        let is_hidden =
            element.local("style-name").is_some_and(|it| self.hidden_styles.contains(it))
                || (element.name == "section" && element.local("display") == Some("none"));
        let is_paragraph = ["p", "h"].contains(&&*element.name);
        let (aside, shows_text) = match element.name.as_str() {
            _ if is_hidden => (Aside::Hidden, in_paragraph || is_paragraph),
            "hidden-text" => (Aside::Hidden, true),
            "ruby-text" => (Aside::Ruby, true),
            "note" => (Aside::Note, false),
            "annotation" => (Aside::Comment, false),
            "frame" | "custom-shape" | "rect" | "ellipse" | "line" | "g" => (Aside::Frame, false),
            name if CONTENTS.contains(&name) => (Aside::Contents, false),
            _ => return self.running(element, draft, in_paragraph),
        };
        draft.aside(aside, |draft| self.children(element, draft, shows_text));
    }

    fn running(&mut self, element: &Element, draft: &mut Draft<'_>, in_paragraph: bool) {
        match element.name.as_str() {
            "p" | "h" => {
                self.children(element, draft, true);
                let level =
                    || element.local("outline-level").and_then(|it| it.parse().ok()).unwrap_or(1);
                draft.end_paragraph((element.name == "h").then(level));
            }
            "s" | "tab" => draft.write(" "),
            "line-break" => draft.end_line(),
            "change" if !draft.is_aside() => {
                if let Some(deleted) =
                    element.local("change-id").and_then(|id| self.deletions.remove(id))
                {
                    draft.aside(Aside::Deleted, |draft| self.children(deleted, draft, false));
                }
            }
            name if UNSEEN.contains(&name) => {}
            _ => self.children(element, draft, in_paragraph),
        }
    }
}
