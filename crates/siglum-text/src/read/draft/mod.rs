//! The running text of a document, as its reader finds it.

mod aside;
mod chapters;

use std::mem::take;

pub(super) use self::aside::Aside;
use self::chapters::Paragraph;
use super::parts::{self, DIVISION};
use super::passages::{Passage, as_units};
use super::selection::Markup;
use super::{Contents, gutenberg};
use crate::remarks::{Remarks, Trouble};
use crate::{ReadSettings, Text, words};

pub(super) struct Draft<'a> {
    pub(super) settings: &'a ReadSettings,
    pub(super) remarks: Remarks,
    paragraphs: Vec<Paragraph>,
    /// The reference of each page or verse, and the part that it belongs to.
    places: Vec<(String, Option<String>)>,
    /// The paragraphs at which files start, which are the chapters if no headings are.
    sections: Vec<usize>,
    open: String,
    /// The notes that follow the open paragraph.
    waiting: Vec<String>,
    is_aside: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn new(settings: &'a ReadSettings) -> Self {
        let (remarks, paragraphs, places, sections, open, waiting) = Default::default();
        Self { settings, remarks, paragraphs, places, sections, open, waiting, is_aside: false }
    }

    pub(super) fn write(&mut self, text: &str) {
        for character in text.chars() {
            if !character.is_ascii_whitespace() {
                self.open.push(character);
            } else if !self.open.is_empty() && !self.open.ends_with([' ', '\n']) {
                self.open.push(' ');
            }
        }
    }

    pub(super) fn end_line(&mut self) {
        self.open.truncate(self.open.trim_end().len());
        self.open.push('\n');
    }

    /// Closes the paragraph, which may be a `heading` of some level.
    pub(super) fn end_paragraph(&mut self, heading: Option<u8>) {
        if self.is_aside {
            return self.write(" ");
        }
        let (own, place) = (take(&mut self.open), self.places.len());
        let asked =
            heading.and_then(|_| Markup::named("head").record(self.settings, &mut self.remarks));
        if !own.trim().is_empty() {
            // A heading that is dropped still opens its chapter.
            if asked == Some(false) {
                self.remarks.leave_out("head", words(&own).count());
            }
            self.paragraphs.push(Paragraph { text: own.trim().to_owned(), heading, place });
        }
        let notes = self.waiting.drain(..).map(|text| Paragraph { text, heading: None, place });
        self.paragraphs.extend(notes);
    }

    /// Sets apart what `write` writes. It is counted, unless the settings keep it.
    pub(super) fn aside(&mut self, kind: Aside, write: impl FnOnce(&mut Self)) {
        let outer = (take(&mut self.open), std::mem::replace(&mut self.is_aside, true));
        let waited = self.waiting.len();
        write(self);
        let inner = take(&mut self.open);
        (self.open, self.is_aside) = outer;
        let markup = kind.markup();
        if !markup.record(self.settings, &mut self.remarks).unwrap_or(kind == Aside::Frame) {
            let texts = self.waiting.drain(waited..).chain([inner]);
            self.remarks.leave_out(markup.name, texts.map(|text| words(&text).count()).sum());
        } else if kind == Aside::Hidden {
            self.write(&inner);
        } else if kind.is_inline() && !inner.is_empty() {
            self.write(&format!(" {inner} "));
        } else if !inner.trim().is_empty() {
            self.waiting.push(inner.trim().to_owned());
        }
    }

    pub(super) fn is_aside(&self) -> bool {
        self.is_aside
    }

    /// Starts a page or a verse. Its `part` counts if the text is split.
    pub(super) fn cite(&mut self, reference: String, part: Option<String>) {
        if !self.is_aside {
            self.end_paragraph(None);
            self.places.push((reference, part));
        }
    }

    pub(super) fn start_section(&mut self) {
        self.end_paragraph(None);
        self.sections.push(self.paragraphs.len());
    }

    /// Fills the empty `text`, or makes a text of each of its parts.
    pub(super) fn finish(mut self, mut text: Text) -> Contents {
        self.end_paragraph(None);
        let left_out: usize = self.remarks.left_out.values().sum();
        let read = self.paragraphs.iter().flat_map(|paragraph| words(&paragraph.text));
        if read.take(left_out).count() < left_out {
            self.remarks.note(Trouble::MostlyLeftOut, "");
        }
        text.remarks.absorb(take(&mut self.remarks));
        let chapters = self.chapters();
        if Markup::named("head").is_kept(self.settings) == Some(false) {
            let headings = self.paragraphs.iter_mut().filter(|it| it.heading.is_some());
            headings.for_each(|heading| heading.text.clear());
        }
        let settings = self.settings;
        let mut passages = match (self.places.is_empty(), chapters.is_empty()) {
            (true, true) => {
                let paragraphs = self.paragraphs.iter().map(|paragraph| paragraph.text.as_str());
                let content =
                    Vec::from_iter(paragraphs.filter(|text| !text.is_empty())).join("\n\n");
                return Contents::Texts(vec![gutenberg::fill(text, content)]);
            }
            (true, false) => self.by_chapter(chapters),
            (false, _) => self.by_place(),
        };
        passages.retain(|passage| !passage.text.is_empty());
        Contents::Texts(parts::by_passage(text, passages, settings, as_units))
    }

    fn chapters(&self) -> Vec<(usize, String)> {
        let mut found = chapters::find(&self.paragraphs);
        let mut sections = self.sections.clone();
        sections.dedup();
        sections.retain(|&start| start < self.paragraphs.len());
        if found.is_empty() && sections.len() > 1 {
            found.extend(sections.into_iter().zip((1_usize..).map(|number| number.to_string())));
        }
        found
    }

    /// A unit for each paragraph, counted within its chapter.
    fn by_chapter(self, chapters: Vec<(usize, String)>) -> Vec<Passage> {
        let is_split = self.settings.splits_by(DIVISION) || self.settings.splits_by("chapter");
        let (mut chapters, mut name, mut count) =
            (chapters.into_iter().peekable(), "0".to_owned(), 0);
        let passage = |(origin, paragraph): (usize, Paragraph)| {
            if let Some((_, next)) = chapters.next_if(|&(start, _)| start == origin) {
                (name, count) = (next, 0);
            }
            let reference = match paragraph.heading {
                Some(_) => format!("{name}.head"),
                None => {
                    count += 1;
                    format!("{name}.{count}")
                }
            };
            let (part, text) = (is_split.then(|| name.clone()), paragraph.text);
            Passage { reference, origin, is_made_up: true, part, text, tokens: Vec::new() }
        };
        self.paragraphs.into_iter().enumerate().map(passage).collect()
    }

    fn by_place(self) -> Vec<Passage> {
        let passage = |Paragraph { text, place, .. }| {
            let cited = place.checked_sub(1).map(|place| self.places[place].clone());
            let (reference, part) = cited.unwrap_or_else(|| ("front".to_owned(), None));
            Passage { reference, origin: place, part, text, ..Passage::default() }
        };
        self.paragraphs.into_iter().map(passage).collect()
    }
}
