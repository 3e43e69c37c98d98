//! What it is worth, in eighths of a bit, that two words stand opposite each other.

use std::ops::RangeInclusive;

use super::fragment::Run;
use super::tuning::{
    CONTINUING, EDIT, LEAST_AGREEING, LONGEST_STOCK_PHRASE, OPENING, QUOTATION_EDIT, SAME_LETTER,
    SHORT_WORD, VARIANT,
};
use crate::words::document::{Document, Weighed};
use crate::words::layout::{BREAK, Laid};
use crate::words::prepare::Form;
use crate::words::weigh::IN_REFRAIN;
use crate::{Agreement, Preset, SearchSettings};

/// The two texts of an alignment, and its settings. `S` is a reference.
#[derive(Clone, Copy)]
pub(super) struct Texts<'a, S> {
    pub(super) source: S,
    pub(super) target: &'a Document,
    pub(super) settings: &'a SearchSettings,
    /// The words of each that may be aligned.
    pub(super) lengths: [usize; 2],
    /// Whether both have them.
    pub(super) has_lemmas: bool,
    pub(super) is_one_text: bool,
    /// The cost of a word added, dropped or replaced.
    pub(super) edit: i32,
}

/// The lower of a word's two worths. A refrain lowers it only if both texts have one: words that one
/// text alone repeats are quoted twice, and each quotation has the same evidence.
#[inline]
fn lesser(a: u8, b: u8) -> u8 {
    if a == IN_REFRAIN || b == IN_REFRAIN { a.max(b) } else { a.min(b) }
}

impl<'a, S: Weighed> Texts<'a, &'a S> {
    pub(super) fn new(source: &'a S, target: &'a Document, settings: &'a SearchSettings) -> Self {
        Self {
            source,
            target,
            settings,
            lengths: [source.layout().len(), target.layout.len()],
            has_lemmas: source.has_lemmas() && target.has_lemmas(),
            edit: if settings.preset == Preset::Passages { EDIT } else { QUOTATION_EDIT },
            is_one_text: source.layout().identity().number == target.layout.identity.number,
        }
    }

    /// Whether a unit opens among these words of either text.
    #[inline]
    pub(super) fn breaks_in(
        &self,
        source: RangeInclusive<usize>,
        target: RangeInclusive<usize>,
    ) -> bool {
        fn breaks(layout: &impl Laid, mut words: RangeInclusive<usize>) -> bool {
            layout.unit_count() > 0 && words.any(|word| layout.before(word) & BREAK != 0)
        }
        breaks(&self.target.layout, target) || breaks(self.source.layout(), source)
    }

    /// Whether one of these `flags` stands before each of the two words.
    pub(super) fn both_follow(&self, flags: u8, source: usize, target: usize) -> bool {
        self.target.layout.before(target) & flags != 0
            && self.source.layout().before(source) & flags != 0
    }

    /// Whether both words exist and have one stem or one lemma.
    #[inline]
    pub(super) fn same(&self, source: usize, target: usize) -> bool {
        source < self.lengths[0]
            && target < self.lengths[1]
            && (self.source.form(source).key == self.target.form(target).key
                || self.share_lemma(source, target))
    }

    #[inline]
    fn share_lemma(&self, source: usize, target: usize) -> bool {
        self.has_lemmas && self.source.lemma_key(source) == self.target.lemma_key(target)
    }

    pub(super) fn agreement(&self, source: usize, target: usize) -> Agreement {
        if self.source.form(source) == self.target.form(target) {
            Agreement::Same
        } else if self.share_lemma(source, target) {
            Agreement::Lemma
        } else {
            Agreement::Alike
        }
    }

    /// The score of aligning two words, which is above 0 if they are the [`same`](Self::same).
    #[inline(always)]
    pub(super) fn gain(&self, source: usize, target: usize) -> i32 {
        self.gain_of((source, self.source.form(source)), (target, self.target.form(target)))
    }

    /// The same for words whose forms are at hand. An index works out a weight when it is asked for,
    /// so none is asked for in vain.
    #[inline(always)]
    pub(super) fn gain_of(&self, (source, a): (usize, Form), (target, b): (usize, Form)) -> i32 {
        if a.key == b.key {
            return self.gain_of_same(source, target, u8::MAX);
        }
        if self.share_lemma(source, target) {
            // A lemma is commoner than its forms.
            let most = self.source.lemma_alone(source).min(self.target.lemma_alone(target));
            return self.gain_of_same(source, target, most);
        }
        let agreeing = a.spelling.agreement(b.spelling) as i32;
        let size = i32::from(a.spelling.size().max(b.spelling.size()));
        if agreeing + i32::from(size <= SHORT_WORD as i32) < LEAST_AGREEING as i32 {
            return -self.edit;
        }
        let by_letters = agreeing * SAME_LETTER - (size - agreeing).max(1) * EDIT - OPENING;
        (by_letters.min(self.alone(source, target) - OPENING) - VARIANT).max(-self.edit)
    }

    fn gain_of_same(&self, source: usize, target: usize, most: u8) -> i32 {
        let gain = if self.same(source.wrapping_sub(1), target.wrapping_sub(1)) {
            let in_phrase = lesser(self.source.in_phrase(source), self.target.in_phrase(target));
            i32::from(most.min(in_phrase)) - CONTINUING
        } else {
            self.alone(source, target).min(most.into()) - OPENING
        };
        gain.max(1)
    }

    #[inline]
    fn alone(&self, source: usize, target: usize) -> i32 {
        self.source.alone(source).min(self.target.alone(target)).into()
    }

    /// What each word of a run is worth. With each word past the length of a stock phrase, two count
    /// as the words of a copy, which lose nothing by being copied often.
    pub(super) fn worths(&self, run: Run) -> impl Iterator<Item = i32> {
        let length = run.length as usize;
        let first_copied = (2 * LONGEST_STOCK_PHRASE).saturating_sub(length);
        (0..length).map(move |nth| {
            let (source, target) = (run.source as usize + nth, run.target as usize + nth);
            let gain = self.gain(source, target);
            if nth < first_copied || self.source.form(source).key != self.target.form(target).key {
                return gain;
            }
            let in_copy = lesser(self.source.in_copy(source), self.target.in_copy(target));
            gain.max(i32::from(in_copy) - OPENING)
        })
    }
}
