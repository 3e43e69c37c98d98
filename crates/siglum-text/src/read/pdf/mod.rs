//! The text layer of a PDF: glyphs, then lines, then their order and what is not running text.

mod clusters;
mod glyphs;
mod lines;
mod notes;
mod order;
mod streams;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use siglum_core::progress::checkpoint;
use siglum_core::{Diagnostic, Result};

use super::draft::Draft;
use super::guard::guarded;
use super::pages::{self, Page, Scale, mark_furniture};
use super::{Contents, File};
use crate::refusals;
use crate::remarks::Trouble;

const OCR: &str = "run OCR on it, with a program such as OCRmyPDF or Tesseract";

pub(super) fn parse(file: &File<'_>, bytes: Vec<u8>) -> Result<Contents> {
    streams::check(file.path, &bytes)?;
    let (mut pages, layouts) = guarded(file.path, "PDF", || read(file, bytes))?;
    let scale = Scale::of(&pages);
    mark_furniture(&mut pages, scale);
    notes::mark(&mut pages, &layouts, scale);

    let letters = || pages.iter().flat_map(|page| &page.lines).flat_map(|line| line.text.chars());
    if letters().filter(|&letter| letter == glyphs::UNKNOWN).count() * 5 > letters().count() {
        let problem = "this PDF's fonts do not say which letters they show";
        return Err(Diagnostic::data(problem).in_file(file.path).mend(OCR));
    }
    let has_text = |page: &Page| page.lines.iter().any(|line| line.aside.is_none());
    let is_scan = |&at: &usize| layouts[at].is_picture && !has_text(&pages[at]);
    let scans = Vec::from_iter((0..pages.len()).filter(is_scan));
    if 2 * scans.len() > pages.len() || pages.iter().all(|page| page.lines.is_empty()) {
        let problem = "this PDF has no text layer, as its pages are scanned or drawn";
        return Err(Diagnostic::data(problem).in_file(file.path).mend(OCR));
    }
    let mut draft = Draft::new(file.settings);
    if let Some(first) = scans.first() {
        draft
            .remarks
            .note(Trouble::ScannedPages, format!("{}, from page {}", scans.len(), first + 1));
    }
    Ok(pages::finish(pages, draft, file.text()))
}

fn read(file: &File<'_>, bytes: Vec<u8>) -> Result<(Vec<Page>, Vec<notes::Layout>)> {
    let damaged = |cause: &str| refusals::damaged(file.path, "PDF", cause);
    let pdf = Pdf::new(bytes).map_err(|cause| match cause {
        LoadPdfError::Decryption(_) => refusals::encrypted(file.path, "PDF"),
        LoadPdfError::Invalid => damaged("its pages cannot be found"),
    })?;
    if pdf.pages().is_empty() {
        return Err(damaged("it has no pages"));
    }
    let cache = InterpreterCache::new();
    let page = |(page, number)| {
        checkpoint();
        let drawn = streams::is_whole(page).then(|| glyphs::draw(page, &cache)).flatten();
        let drawn = drawn.ok_or_else(|| damaged(&format!("page {number} cannot be read")))?;
        let pieces = order::arrange(lines::pieces(&drawn));
        let (lines, marks) = pieces.into_iter().map(|piece| (piece.line, piece.marks)).unzip();
        let layout = notes::Layout { marks, rules: drawn.rules, is_picture: drawn.is_picture };
        Ok((Page { lines, ..Page::default() }, layout))
    };
    pdf.pages().iter().zip(1..).map(page).collect()
}
