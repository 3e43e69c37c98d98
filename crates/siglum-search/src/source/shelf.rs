//! Texts as a method sees them that looks for certain words.

use std::ops::Range;

use siglum_core::Result;
use siglum_text::{Extract, Text};

use crate::words::layout::Laid;
use crate::words::list::WordList;
use crate::words::slot::Slot;

pub(crate) trait Shelf: Sync {
    /// The texts that are searched, in order of number.
    fn described(&self) -> Vec<Described>;

    fn word_list(&self) -> impl WordList;

    /// Gives `visit`, from any thread, each text that may have all the `slots`. With it come the words
    /// at which the first `run` of them may start, in order.
    fn candidates(
        &self,
        slots: &[Slot],
        run: usize,
        visit: impl Fn(&dyn Leaf, &mut dyn Iterator<Item = usize>) + Sync,
    );

    /// Lends a text's layout, and a way to extract at least some bytes of its content.
    fn with_text<T>(
        &self,
        number: u32,
        read: impl FnOnce(&dyn Laid, &dyn Fn(Range<usize>) -> Extract) -> T,
    ) -> T;

    /// Whether all that was read so far was sound.
    fn intact(&self) -> Result<()> {
        Ok(())
    }
}

pub(crate) struct Described {
    pub(crate) number: u32,
    /// With no content.
    pub(crate) text: Text,
    pub(crate) words: usize,
    pub(crate) has_lemmas: bool,
}

/// One text, read for some slots.
pub(crate) trait Leaf {
    fn number(&self) -> u32;
    fn words(&self) -> usize;
    fn fits(&self, slot: usize, word: usize) -> bool;
    /// Words of this text that have the same number are the same.
    fn term(&self, word: usize) -> u32;
    fn folded(&self, word: usize) -> String;
}
