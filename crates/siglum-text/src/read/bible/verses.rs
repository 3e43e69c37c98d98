//! The verse that is being read.

use crate::ReadSettings;
use crate::read::draft::{Aside, Draft};
use crate::read::parts::DIVISION;

/// Writes what stands in a verse, and sets the rest apart.
pub(super) struct Verses<'a> {
    /// Whether there is one book, whose divisions are then its chapters.
    pub(super) is_one_book: bool,
    pub(super) settings: &'a ReadSettings,
    pub(super) is_open: bool,
}

impl Verses<'_> {
    /// `reference` is as `Ruth.1.1`.
    pub(super) fn open(&mut self, reference: String, draft: &mut Draft<'_>) {
        let by_division = self.settings.splits_by(DIVISION);
        let part = if self.settings.splits_by("chapter") || (by_division && self.is_one_book) {
            reference.rsplit_once('.').map(|(chapter, _)| chapter)
        } else {
            reference.split('.').next().filter(|_| by_division || self.settings.splits_by("book"))
        };
        let part = part.map(str::to_owned);
        draft.cite(reference, part);
        self.is_open = true;
    }

    pub(super) fn write(&self, text: &str, draft: &mut Draft<'_>) {
        match self.is_open || draft.is_aside() {
            true => draft.write(text),
            false => draft.aside(Aside::Front, |draft| draft.write(text)),
        }
    }
}
