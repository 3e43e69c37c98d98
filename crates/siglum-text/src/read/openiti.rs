//! OpenITI's mARkdown: a header, then text strewn with tags. A page's mark stands at its end.

use itertools::Itertools;

use super::labels::AUTHOR;
use super::passages::{Passage, as_prose, as_units};
use super::selection::Markup;
use super::{File, names, parts};
use crate::remarks::Remarks;
use crate::{ReadSettings, Text, words};

const MAGIC: &str = "######OpenITI#";
const HEADER_END: &str = "#META#Header#End#";
/// Sections that are not the author's, which last until the next section's mark.
const ADDED: [&str; 3] = ["editor", "paratext", "appendix"];
/// Lines that describe the text: its header, comments, and patterns for annotation.
const NOTES: [&str; 5] = ["#META#", "#COMMENT#", "#NewRec#", "#~:", "#$#"];

/// A raw file lacks the first line, but has a header's lines or a page's mark.
pub(super) fn is_marked(content: &str) -> bool {
    let head = content[..content.floor_char_boundary(8192)].trim_start();
    let is_page =
        |rest: &str| rest.split_once('P').is_some_and(|(volume, _)| volume.parse::<u16>().is_ok());
    let has = |mark: &str| memchr::memmem::find(head.as_bytes(), mark.as_bytes()).is_some();
    head.starts_with(MAGIC)
        || head.starts_with("#META#")
        || has(HEADER_END)
        || (has("PageV") && head.split("PageV").skip(1).any(is_page))
        || head.lines().take(2).filter(|line| verse(line).is_some()).count() == 2
}

/// The reference and the rest of a line such as `1|1|…`, which is a sura's verse.
fn verse(line: &str) -> Option<(String, &str)> {
    let (sura, verse, rest) = line.trim_start_matches(['#', ' ']).splitn(3, '|').collect_tuple()?;
    let [sura, verse] = [sura, verse].map(|number| number.trim().parse::<u16>().ok());
    Some((format!("{}.{}", sura?, verse?), rest))
}

#[derive(Default)]
struct Reader {
    passages: Vec<Passage>,
    remarks: Remarks,
    /// The first passage whose page is not yet known.
    page_start: usize,
    /// The page that was last closed, or that was opened by a mark at its head.
    last_page: Option<String>,
    opened_page: Option<String>,
    starts_passage: bool,
    /// Whether a verse has just closed, so that a figure is the editor's count.
    after_verse: bool,
    section_left_out: Option<&'static str>,
    divisions: usize,
    /// Whether it numbers its verses, which are then cited and not its pages.
    has_verses: bool,
}

pub(super) fn parse(file: &File<'_>, content: &str) -> Vec<Text> {
    let (header, body) = content.split_once(HEADER_END).unwrap_or(("", content));
    let mut reader = Reader::default();
    reader.remarks.leave_out("header", words(header).count());
    let mut left_out = None;
    for line in body.lines().map(str::trim).filter(|line| !line.starts_with(MAGIC)) {
        if let Some((reference, rest)) = verse(line) {
            reader.open_verse(reference);
            reader.line(rest, None);
            left_out = None;
            continue;
        } else if line.starts_with('#') {
            left_out = reader.open_paragraph(line, file.settings);
        } else if !line.starts_with("~~") && !line.is_empty() {
            left_out = reader.section_left_out;
        }
        reader.line(line, left_out);
    }
    let is_paged = reader.last_page.is_some() || reader.opened_page.is_some();
    reader.close_page(reader.opened_page.clone());
    if reader.divisions == 0 || !file.settings.splits_by(parts::DIVISION) {
        reader.passages.iter_mut().for_each(|passage| passage.part = None);
    }
    let mut text = described(file);
    *text.remarks = reader.remarks;
    let fill = if is_paged { as_units } else { as_prose };
    parts::by_passage(text, reader.passages, file.settings, fill)
}

/// A file is named `0255Jahiz.Hayawan.Edition-ara1`, after the author's death in the Islamic era.
fn described(file: &File<'_>) -> Text {
    let name = names::stem(file.path);
    let mut names = name.split('.');
    let died = name.get(..4).and_then(|year| year.parse::<u16>().ok());
    match (died, names.next(), names.next()) {
        (Some(died), Some(author), Some(title)) => (file.text().with_label(author))
            .with_metadata(AUTHOR, author)
            .with_metadata("title", title)
            .with_metadata("date", format!("d. {died} AH")),
        _ => file.text(),
    }
}

impl Reader {
    fn open_verse(&mut self, reference: String) {
        let sura = reference.split('.').next().and_then(|sura| sura.parse().ok());
        let opened = self.opened_page.replace(reference);
        self.close_page(opened);
        (self.has_verses, self.divisions) = (true, sura.unwrap_or_default());
    }

    /// The name under which the paragraph is left out, if it is.
    fn open_paragraph(&mut self, line: &str, settings: &ReadSettings) -> Option<&'static str> {
        (self.starts_passage, self.after_verse) = (true, false);
        if NOTES.iter().any(|mark| line.starts_with(mark)) {
            return Some("header");
        }
        let Some(mark) = line.strip_prefix("###").map(str::trim_start) else {
            return self.section_left_out;
        };
        let mut is_kept = |name| Markup::named(name).record(settings, &mut self.remarks);
        let added = ADDED.into_iter().find(|name| {
            mark.split('|').nth(1).is_some_and(|inner| inner.eq_ignore_ascii_case(name))
        });
        self.section_left_out = added.filter(|&name| is_kept(name) != Some(true));
        let is_heading = added.is_none() && mark.starts_with('|');
        let heading_dropped = is_heading && is_kept("head") == Some(false);
        self.divisions += usize::from(is_heading && !mark.starts_with("||"));
        self.section_left_out.or(heading_dropped.then_some("head"))
    }

    fn line(&mut self, line: &str, left_out: Option<&str>) {
        // What stands before a page's mark belongs to that page, even where the two touch.
        let line = without_images(line).replace("Page", " Page").replace("Folio", " Folio");
        for token in line.split_whitespace() {
            let (mut rest, mut touches) = (token, false);
            while !rest.is_empty() {
                // Tags are ASCII and texts seldom are, so a tag may touch a word.
                let is_ascii = rest.starts_with(|first: char| first.is_ascii());
                let end = rest.find(|next: char| next.is_ascii() != is_ascii).unwrap_or(rest.len());
                let piece = &rest[..end];
                rest = &rest[end..];
                let wording = if is_ascii { self.less_tags(piece) } else { piece.to_owned() };
                match left_out {
                    Some(name) => self.remarks.leave_out(name, words(&wording).count()),
                    None => self.write(&wording, touches && piece.starts_with(&wording)),
                }
                touches = !wording.is_empty() && piece.ends_with(&wording);
            }
        }
    }

    /// What is text in a run of ASCII.
    fn less_tags(&mut self, piece: &str) -> String {
        let piece = piece.trim_start_matches(['#', '~']);
        if piece.contains(['@', '$']) || piece.starts_with('|') {
            return String::new();
        }
        self.after_verse |= piece == "%";
        let mut kept = String::new();
        for run in piece.split_inclusive(|next: char| !next.is_ascii_alphanumeric()) {
            let word = run.trim_end_matches(|next: char| !next.is_ascii_alphanumeric());
            let is_count = self.after_verse && word.parse::<u32>().is_ok();
            if !(self.page_mark(word) || is_milestone(word) || is_count) {
                kept += word;
            }
            kept.extend(run[word.len()..].chars().filter(|mark| !"%~|#".contains(*mark)));
        }
        kept
    }

    fn write(&mut self, wording: &str, touches: bool) {
        if wording.is_empty() {
            return;
        }
        self.after_verse &= words(wording).next().is_none();
        match self.passages.last_mut() {
            Some(passage) if !self.starts_passage => {
                passage.text.extend([if touches { "" } else { " " }, wording]);
            }
            _ => {
                let part = Some(self.divisions.to_string());
                self.passages.push(Passage { text: wording.into(), part, ..Passage::default() });
                self.starts_passage = false;
            }
        }
    }

    /// Acts on a mark such as `PageV01P023`, and says whether `word` is one.
    fn page_mark(&mut self, word: &str) -> bool {
        let marks = ["PageV", "PageEndV", "PageBegV", "FolioV", "FolioEndV", "FolioBegV"];
        let numbers = marks.iter().find_map(|mark| word.strip_prefix(mark));
        let Some((volume, page)) = numbers.and_then(|numbers| numbers.split_once(['P', 'F']))
        else {
            return false;
        };
        let [volume, page] = [volume, page].map(|number| number.trim_start_matches('0'));
        // Page 0 stands in where the pages are unknown.
        if !page.is_empty() && !self.has_verses {
            // So does volume 0 where there is only one.
            let reference =
                Some(if volume.is_empty() { page.to_owned() } else { format!("{volume}.{page}") });
            if word.contains("Beg") {
                let opened = std::mem::replace(&mut self.opened_page, reference);
                self.close_page(opened);
            } else {
                self.close_page(reference);
                self.opened_page = None;
            }
        }
        true
    }

    fn close_page(&mut self, page: Option<String>) {
        let unknown =
            || self.last_page.as_ref().map_or("unpaged".into(), |last| format!("after {last}"));
        let reference = page.clone().unwrap_or_else(unknown);
        for passage in &mut self.passages[self.page_start..] {
            passage.reference.clone_from(&reference);
            (passage.origin, passage.is_made_up) = (self.page_start, page.is_none());
        }
        self.last_page = page.or(self.last_page.take());
        (self.page_start, self.starts_passage) = (self.passages.len(), true);
    }
}

/// The marks that cut every text into stretches of 300 words, such as `ms012` and `msA12`.
fn is_milestone(word: &str) -> bool {
    let number = word.strip_prefix("Milestone").or_else(|| word.strip_prefix("ms"));
    number.is_some_and(|number| {
        number.trim_start_matches(|letter: char| letter.is_ascii_uppercase()).parse::<u32>().is_ok()
    })
}

/// Less the links to page images, written `![description](address)`.
fn without_images(line: &str) -> String {
    let pieces = line.split("![").enumerate().map(|(place, piece)| {
        let link = piece.split_once("](").filter(|_| place > 0);
        link.and_then(|(_, link)| link.split_once(')')).map_or(piece, |(_, rest)| rest)
    });
    Vec::from_iter(pieces).join(" ")
}
