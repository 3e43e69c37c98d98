//! What a scanner or a transcriber read on the pages of a book.

mod alto;
mod hocr;
mod page_xml;
mod regions;

use std::path::Path;

use siglum_core::Result;

use super::draft::Draft;
use super::pages::{self, Page, Scale, mark_furniture};
use super::signature::Scan;
use super::{Contents, File, names, xml};
use crate::remarks::Trouble;

/// The pages in one file.
pub(super) fn pages(path: &Path, kind: Scan, content: &str) -> Result<Vec<Page>> {
    let mut pages = match kind {
        Scan::Alto => alto::pages(&xml::parse(path, content)?),
        Scan::PageXml => page_xml::pages(&xml::parse(path, content)?),
        Scan::Hocr => hocr::pages(path, content)?,
    };
    for page in &mut pages {
        page.lines
            .iter_mut()
            .for_each(|line| line.text = Vec::from_iter(line.text.split_whitespace()).join(" "));
        page.lines.retain(|line| !line.text.is_empty());
    }
    // A program that reads one image at a time calls each the first.
    if let [page] = &mut pages[..] {
        page.image =
            page.image.filter(|&image| image > 1).or(names::last_number(path)).or(page.image);
    }
    Ok(pages)
}

pub(super) fn finish(file: &File<'_>, mut pages: Vec<Page>) -> Contents {
    let mut draft = Draft::new(file.settings);
    if file.in_folder && pages.len() == 1 && !file.settings.join_pages {
        draft.remarks.note(Trouble::LonePage, "");
    }
    let scale = Scale::of(&pages);
    mark_furniture(&mut pages, scale);
    pages::finish(pages, draft, file.text())
}
