//! E-books: the web pages of the spine, in its order.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use siglum_core::Result;

use super::archive::{Archive, damaged, resolve};
use crate::read::draft::{Aside, Draft};
use crate::read::html::Page;
use crate::read::labels::{AUTHOR, with_header};
use crate::read::xml::Element;
use crate::read::{Contents, File};
use crate::refusals;

const ENCRYPTION: &str = "META-INF/encryption.xml";
const MOST_CREATORS: usize = 64;

pub(super) fn parse(file: &File<'_>, archive: &mut Archive<'_>) -> Result<Contents> {
    let container = archive.xml("META-INF/container.xml")?;
    let root = container.descendants().find_map(|inner| inner.attribute("full-path"));
    let root = root.ok_or_else(|| damaged(file.path, "its container names no book"))?;
    let package = archive.xml(root)?;
    let entries = |list| package.child(list).into_iter().flat_map(Element::elements);
    let items =
        HashMap::from_iter(entries("manifest").filter_map(|it| Some((it.attribute("id")?, it))));
    let guide = HashMap::from_iter(entries("guide").filter_map(|entry| {
        // A place within a file says nothing of the rest of it.
        let link = entry.attribute("href").filter(|link| !link.contains('#'))?;
        Some((resolve(root, link), aside_of(entry.attribute("type")?)?))
    }));
    let locked = locked(archive)?;
    let mut draft = Draft::new(file.settings);
    for entry in entries("spine").unique_by(|entry| entry.attribute("idref")) {
        let item = entry.attribute("idref").and_then(|id| items.get(id));
        let item =
            item.ok_or_else(|| damaged(file.path, "its spine names a part that it lacks"))?;
        let name = resolve(root, item.attribute("href").unwrap_or_default());
        if locked.contains(&name) {
            return Err(refusals::encrypted(file.path, "e-book"));
        }
        if item.attribute("media-type").is_some_and(|kind| kind.starts_with("image/")) {
            continue;
        }
        let page = Page::parse(&archive.text(&name)?, file.settings);
        let is_contents =
            item.attribute("properties").is_some_and(|all| all.split(' ').contains(&"nav"));
        let aside = (is_contents.then_some(Aside::Contents))
            .or(guide.get(&name).copied())
            .or((entry.attribute("linear") == Some("no")).then_some(Aside::Front));
        draft.start_section();
        match aside {
            Some(aside) => draft.aside(aside, |draft| page.write_to(draft)),
            None => page.write_to(&mut draft),
        }
    }
    let stated = |name| entries("metadata").filter(move |entry| entry.name == name);
    let is_author = |creator: &&Element| {
        let id = creator.attribute("id").map(|id| format!("#{id}"));
        let refines = |meta: &&Element| {
            meta.attribute("property") == Some("role") && meta.attribute("refines") == id.as_deref()
        };
        let role = creator
            .local("role")
            .map(str::to_owned)
            .or_else(|| Some(stated("meta").find(refines)?.text(&[])));
        role.is_none_or(|role| role.trim() == "aut")
    };
    let authors =
        stated("creator").take(MOST_CREATORS).filter(is_author).map(|it| it.text(&[])).join("; ");
    let title = stated("title").next().map(|title| title.text(&[])).unwrap_or_default();
    Ok(draft.finish(with_header(file.text(), [(AUTHOR, authors), ("title", title)])))
}

fn aside_of(kind: &str) -> Option<Aside> {
    match kind {
        "toc" | "index" | "loi" | "lot" => Some(Aside::Contents),
        "cover" | "title-page" | "copyright-page" | "colophon" => Some(Aside::Front),
        "notes" => Some(Aside::Note),
        _ => None,
    }
}

/// The members that are encrypted. In a book that anyone may read, those are its fonts.
fn locked(archive: &mut Archive<'_>) -> Result<HashSet<String>> {
    let list = archive.has(ENCRYPTION).then(|| archive.xml(ENCRYPTION)).transpose()?;
    let links = list.iter().flat_map(Element::descendants).filter_map(|it| it.attribute("URI"));
    Ok(links.map(|link| resolve("", link)).collect())
}
