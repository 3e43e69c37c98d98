//! Word's documents (ECMA-376), with tracked changes accepted.

use foldhash::HashMap;
use siglum_core::{Diagnostic, Result};

use super::archive::{Archive, resolve};
use crate::read::draft::{Aside, Draft};
use crate::read::xml::Element;
use crate::read::{Contents, File};
use crate::refusals;

/// Styles are based on one another, at worst in a circle.
const LONGEST_CHAIN: usize = 16;
/// The outline level of text that is no heading.
const BODY_LEVEL: u8 = 9;

#[derive(Default)]
struct Walk<'a> {
    styles: HashMap<&'a str, &'a Element>,
    /// By the name of their element, and their id. Each is read once.
    notes: HashMap<String, &'a Element>,
    /// For each open field, whether its instruction is still being given.
    fields: Vec<bool>,
}

pub(super) fn parse(file: &File<'_>, archive: &mut Archive<'_>) -> Result<Contents> {
    let main = related(archive, "")?.into_iter().find(|(kind, _)| kind == "officeDocument");
    let main = main.map_or_else(|| "word/document.xml".to_owned(), |(_, name)| name);
    let document = archive.xml(&main)?;
    let Some(body) = document.child("body") else {
        let kind = "a presentation, or another Office file that is no document";
        return Err(refusals::not_text(file.path, kind, "plain text (.txt)"));
    };
    if body.descendants().any(|inner| inner.name == "altChunk") {
        let error = Diagnostic::data("another document is embedded in it, and is not opened");
        return Err(error.in_file(file.path).mend("open it in Word and save it again"));
    }
    let mut parts = Vec::new();
    for (kind, name) in related(archive, &main)? {
        let wanted = ["styles", "footnotes", "endnotes", "comments", "header", "footer"];
        if wanted.contains(&&*kind) && archive.has(&name) {
            parts.push(archive.xml(&name)?);
        }
    }
    let (mut walk, mut draft) = (Walk::default(), Draft::new(file.settings));
    for entry in parts.iter().flat_map(Element::elements) {
        walk.styles.extend(entry.local("styleId").map(|id| (id, entry)));
        walk.notes.extend(entry.local("id").map(|id| (format!("{} {id}", entry.name), entry)));
    }
    walk.children(body, &mut draft);
    for part in parts.iter().filter(|part| ["hdr", "ftr"].contains(&&*part.name)) {
        draft.aside(Aside::Furniture, |draft| walk.children(part, draft));
    }
    Ok(draft.finish(file.text()))
}

/// The kind and name of each member that the member `from` refers to.
fn related(archive: &mut Archive<'_>, from: &str) -> Result<Vec<(String, String)>> {
    let list = resolve(from, &format!("_rels/{}.rels", from.rsplit('/').next().unwrap_or(from)));
    if !archive.has(&list) {
        return Ok(Vec::new());
    }
    let relation = |relation: &Element| {
        let kind = relation.attribute("Type")?.rsplit('/').next()?;
        Some((kind.to_owned(), resolve(from, relation.attribute("Target")?)))
    };
    Ok(archive.xml(&list)?.elements().filter_map(relation).collect())
}

fn value<'e>(parent: &'e Element, name: &str) -> Option<&'e str> {
    parent.child(name)?.local("val")
}

impl<'a> Walk<'a> {
    fn children(&mut self, parent: &Element, draft: &mut Draft<'_>) {
        parent.elements().for_each(|child| self.element(child, draft));
    }

    fn element(&mut self, element: &Element, draft: &mut Draft<'_>) {
        let aside = match element.name.as_str() {
            "del" | "moveFrom" => Aside::Deleted,
            "rt" => Aside::Ruby,
            "oMath" => Aside::Formula,
            "txbxContent" => Aside::Frame,
            "sdt" if is_contents(element) => Aside::Contents,
            "r" if self.is_hidden(element) => Aside::Hidden,
            _ => return self.running(element, draft),
        };
        draft.aside(aside, |draft| self.children(element, draft));
    }

    fn running(&mut self, element: &Element, draft: &mut Draft<'_>) {
        match element.name.as_str() {
            "p" => self.paragraph(element, draft),
            "t" | "delText" if self.fields.last() != Some(&true) => draft.write(&element.text(&[])),
            "tab" | "ptab" => draft.write(" "),
            "br" | "cr" => draft.end_line(),
            "noBreakHyphen" => draft.write("-"),
            "fldChar" => match (element.local("fldCharType"), self.fields.last_mut()) {
                (Some("begin"), _) => self.fields.push(true),
                (Some("separate"), Some(is_instruction)) => *is_instruction = false,
                _ => drop(self.fields.pop()),
            },
            "footnoteReference" | "endnoteReference" | "commentReference" => {
                self.note(element, draft)
            }
            // The rest of such a run is the note's mark.
            "r" if let Some(call) =
                element.elements().find(|it| it.local("customMarkFollows").is_some()) =>
            {
                self.note(call, draft);
            }
            // Each child says the same, for another version of Word.
            "AlternateContent" => {
                element.elements().take(1).for_each(|first| self.children(first, draft))
            }
            "pPr" | "rPr" | "trPr" | "sdtPr" | "sectPr" => {}
            _ => self.children(element, draft),
        }
    }

    fn note(&mut self, call: &Element, draft: &mut Draft<'_>) {
        let name = call.name.trim_end_matches("Reference");
        let kind = if name == "comment" { Aside::Comment } else { Aside::Note };
        let key = call.local("id").map(|id| format!("{name} {id}"));
        if let Some(note) =
            key.filter(|_| !draft.is_aside()).and_then(|key| self.notes.remove(&key))
        {
            draft.aside(kind, |draft| self.children(note, draft));
        }
    }

    fn paragraph(&mut self, paragraph: &Element, draft: &mut Draft<'_>) {
        let own = paragraph.child("pPr");
        let styles = Vec::from_iter(self.chain(own.and_then(|own| value(own, "pStyle"))));
        let names =
            Vec::from_iter(styles.iter().filter_map(|it| Some(value(it, "name")?.to_lowercase())));
        if names.first().is_some_and(|name| name.starts_with("toc ")) {
            return draft.aside(Aside::Contents, |draft| self.children(paragraph, draft));
        }
        self.children(paragraph, draft);
        let properties =
            own.into_iter().chain(styles.iter().filter_map(|style| style.child("pPr")));
        let stated = properties.filter_map(|it| value(it, "outlineLvl")?.parse::<u8>().ok());
        let named = names
            .iter()
            .filter_map(|it| it.strip_prefix("heading ")?.parse::<u8>().ok()?.checked_sub(1));
        let mark = own.and_then(|own| own.child("rPr"));
        // A large initial is a paragraph of its own.
        let initial = own.and_then(|own| own.child("framePr")?.local("dropCap"));
        let runs_on = mark
            .is_some_and(|mark| mark.child("del").or(mark.child("moveFrom")).is_some())
            || initial.is_some_and(|initial| initial != "none");
        if !runs_on {
            draft.end_paragraph(stated.chain(named).next().filter(|&level| level < BODY_LEVEL));
        }
    }

    /// A style, and those that it is based on.
    fn chain(&self, id: Option<&str>) -> impl Iterator<Item = &'a Element> {
        let style = |id: Option<&str>| self.styles.get(id?).copied();
        std::iter::successors(style(id), move |last| style(value(last, "basedOn")))
            .take(LONGEST_CHAIN)
    }

    fn is_hidden(&self, run: &Element) -> bool {
        let Some(own) = run.child("rPr") else { return false };
        let inherited = self.chain(value(own, "rStyle")).filter_map(|style| style.child("rPr"));
        let vanish = [own].into_iter().chain(inherited).find_map(|it| it.child("vanish"));
        vanish.is_some_and(|vanish| !matches!(vanish.local("val"), Some("0" | "false" | "off")))
    }
}

fn is_contents(control: &Element) -> bool {
    let gallery =
        control.child("sdtPr").and_then(|it| value(it.child("docPartObj")?, "docPartGallery"));
    gallery == Some("Table of Contents")
}
