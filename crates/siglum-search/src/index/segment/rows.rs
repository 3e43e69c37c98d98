//! The fields of a segment's tables, in the order in which they are stored.

use std::ops::Range;

use crate::words::prepare::Form;
use crate::words::spelling::Spelling;

/// One word in so many has a mark.
pub(crate) const STRIDE: u32 = 16;

macro_rules! rows {
    ($($(#[$about:meta])* $name:ident[$count:literal] { $($(#[$note:meta])* $field:ident,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name {
            $($(#[$note])* pub(crate) $field: u32,)*
        }

        impl From<[u32; $count]> for $name {
            #[inline(always)]
            fn from([$($field),*]: [u32; $count]) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$name> for [u32; $count] {
            fn from(row: $name) -> Self {
                [$(row.$field),*]
            }
        }
    )*};
}

rows! {
    TextRow[11] {
        /// The end of its rows among the words, and among the units.
        words_end,
        units_end,
        lot,
        has_series,
        series_low,
        series_high,
        has_lemmas,
        /// Its outline among the notes, as JSON.
        outline,
        outline_length,
        /// The length of its content.
        bytes,
        characters,
    }

    UnitRow[5] {
        start,
        end,
        /// Its reference among the notes, and after that any lemmas that were given, as JSON.
        reference,
        reference_length,
        lemmas_length,
    }

    /// A word as it is written, with its lemma. The first term is empty, and closes each text.
    TermRow[10] {
        key,
        spelling_low,
        spelling_high,
        /// Among the wordings: the word as written, then folded, then its lemma.
        wording,
        written_length,
        folded_length,
        /// One more than the length, or 0 in a text without lemmas.
        lemma_length,
        lemma_key,
        lemma_spelling_low,
        lemma_spelling_high,
    }

    /// What stands between two words.
    GapRow[5] {
        wording,
        length,
        /// The flags of [`crate::words::layout`].
        flags,
        /// The bytes that cling to the word before, and to the word after.
        closing,
        opening,
    }

    WordRow[4] {
        /// The gap before it.
        gap,
        term,
        /// Twice the count of its folded form in its text, plus 1 if it ends a refrain.
        tally,
        lemma_count,
    }

    /// A folded word or lemma.
    HeadwordRow[2] {
        /// The end of its rows among the members.
        members_end,
        /// How often it occurs as a word.
        count,
    }

    /// A term that has a headword as its folded form or as its lemma.
    MemberRow[3] {
        is_lemma,
        term,
        count,
    }
}

pub(super) fn halves(whole: u64) -> [u32; 2] {
    [whole as u32, (whole >> 32) as u32]
}

#[inline(always)]
fn whole(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// The `length` rows from `start`.
pub(super) fn stretch(start: u32, length: u32) -> Range<u32> {
    start..start.saturating_add(length)
}

impl TextRow {
    pub(crate) fn series(&self) -> Option<u64> {
        (self.has_series != 0).then(|| whole(self.series_low, self.series_high))
    }
}

impl TermRow {
    #[inline(always)]
    pub(crate) fn form(&self) -> Form {
        Form { key: self.key, spelling: Spelling(whole(self.spelling_low, self.spelling_high)) }
    }

    pub(crate) fn lemma(&self) -> Form {
        let spelling = Spelling(whole(self.lemma_spelling_low, self.lemma_spelling_high));
        Form { key: self.lemma_key, spelling }
    }
}

impl WordRow {
    pub(crate) fn count(&self) -> u32 {
        self.tally / 2
    }

    pub(crate) fn ends_refrain(&self) -> bool {
        self.tally % 2 == 1
    }
}
