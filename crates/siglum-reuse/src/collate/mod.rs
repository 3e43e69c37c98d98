//! Two passages word by word.

mod blocks;
mod common;
mod marks;

use std::ops::Range;

use foldhash::HashMap;
use serde::Serialize;
use siglum_core::progress::checkpoint;
use siglum_text::{Folding, Interner, WordRules};

pub use blocks::{SynopsisRow, synopsis};
use common::{best_pairs, common_words};
use marks::{are_breathed_otherwise, spelling};

/// A lone word further than this from its old place is there by chance, not moved.
const FURTHEST_LONE_MOVE: usize = 25;
/// A rewritten stretch with more pairs of words than this is dropped and added, not changed.
const LARGEST_CHANGE: usize = 400;

/// What became of one word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// What happened to it.
    pub kind: EditKind,
    /// Its bytes in the source, unless it was added.
    pub source: Option<Range<usize>>,
    /// Its bytes in the target, unless it was dropped.
    pub target: Option<Range<usize>>,
    /// Whether a word that was kept or moved differs in more than case and its place in the
    /// sentence, as `your's` and `yours` do.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub respelt: bool,
}

impl Edit {
    /// The edit between a word of the `source` and its counterpart in the `target`, each given as a text
    /// and the word's bytes in it.
    #[doc(hidden)]
    pub fn between(
        kind: EditKind,
        source: (&str, Range<usize>),
        target: (&str, Range<usize>),
    ) -> Self {
        let [a, b] =
            [&source, &target].map(|(text, word)| text.get(word.clone()).unwrap_or_default());
        let (kind, respelt) = match kind != EditKind::Changed && !a.eq_ignore_ascii_case(b) {
            true if are_breathed_otherwise(a, b) => (EditKind::Changed, false),
            true => (kind, spelling(a) != spelling(b)),
            false => (kind, false),
        };
        Self { kind, source: Some(source.1), target: Some(target.1), respelt }
    }
}

/// The sorts of [`Edit`]. Words are the same if they are under [`Folding::Loose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EditKind {
    /// The same word in the same order.
    Kept,
    /// Another word or form in its place.
    Changed,
    /// Only in the target.
    Added,
    /// Only in the source.
    Dropped,
    /// The same word in another place.
    Moved,
    /// A word of a translation, and the one that it renders.
    Translated,
}

/// Aligns two passages word by word, with words as these `rules` have them.
///
/// Every word of each is in exactly one edit. The edits follow the target's order, with each
/// dropped word where it stood. Up to about 1,000 words a side, as many words as possible are
/// kept; longer passages are first cut at phrases that they share, which keeps the time close to
/// linear.
///
/// ```
/// use siglum_reuse::{EditKind::*, collate};
///
/// let edits = collate("Master, it is good here", "It is very good there, master", &Default::default());
/// let kinds: Vec<_> = edits.iter().map(|edit| edit.kind).collect();
/// assert_eq!(kinds, [Kept, Kept, Added, Kept, Changed, Moved]);
/// assert_eq!(edits[5].source, Some(0..6));
/// ```
pub fn collate(source: &str, target: &str, rules: &WordRules) -> Vec<Edit> {
    let spans = [source, target].map(|text| Vec::from_iter(rules.unbroken_words(text)));
    collate_words([source, target], &spans, rules)
}

/// The same for these words of a source and a target.
fn collate_words(texts: [&str; 2], spans: &[Vec<Range<usize>>; 2], rules: &WordRules) -> Vec<Edit> {
    checkpoint();
    let mut forms = Interner::default();
    let mut folded = String::new();
    let [source, target] = [0, 1].map(|side| {
        Vec::from_iter(spans[side].iter().map(|span| {
            folded.clear();
            rules.fold(&texts[side][span.clone()], Folding::Loose, &mut folded);
            forms.intern(&folded)
        }))
    });

    let (taken, of_target) = (vec![false; source.len()], vec![None; target.len()]);
    let mut partners = Partners { source: &source, target: &target, taken, of_target };
    let mut kept = common_words(&source, &target);
    kept.iter().for_each(|&(from, to)| partners.join(from, to, EditKind::Kept));
    partners.find_moves();
    kept.push((source.len(), target.len()));
    let mut gap = (0, 0);
    for (from, to) in kept {
        partners.find_changes(gap.0..from, gap.1..to, &forms);
        gap = (from + 1, to + 1);
    }
    partners.edits(texts, spans)
}

/// Which source word each target word answers to.
struct Partners<'a> {
    source: &'a [u32],
    target: &'a [u32],
    taken: Vec<bool>,
    of_target: Vec<Option<(usize, EditKind)>>,
}

impl Partners<'_> {
    fn join(&mut self, from: usize, to: usize, kind: EditKind) {
        self.taken[from] = true;
        self.of_target[to] = Some((from, kind));
    }

    fn can_move(&self, from: usize, to: usize) -> bool {
        let free = self.taken.get(from) == Some(&false) && self.of_target.get(to) == Some(&None);
        free && self.source[from] == self.target[to]
    }

    /// Phrases may move any distance, lone words only a little.
    fn find_moves(&mut self) {
        let mut phrases: HashMap<&[u32], Vec<usize>> = HashMap::default();
        for (from, phrase) in self.source.windows(2).enumerate().rev() {
            if !self.taken[from] && !self.taken[from + 1] {
                phrases.entry(phrase).or_default().push(from);
            }
        }
        for (to, phrase) in self.target.windows(2).enumerate() {
            let free = self.of_target[to].is_none() && self.of_target[to + 1].is_none();
            let Some(places) = phrases.get_mut(phrase).filter(|_| free) else { continue };
            let mut places = std::iter::from_fn(|| places.pop());
            if let Some(from) = places.find(|&from| !self.taken[from] && !self.taken[from + 1]) {
                let length = (0..).take_while(|step| self.can_move(from + step, to + step)).count();
                (0..length).for_each(|step| self.join(from + step, to + step, EditKind::Moved));
            }
        }

        let mut expected = 0_usize;
        for to in 0..self.target.len() {
            if let Some((from, EditKind::Kept)) = self.of_target[to] {
                expected = from + 1;
            }
            let near = expected.saturating_sub(FURTHEST_LONE_MOVE)..expected + FURTHEST_LONE_MOVE;
            let places = near.filter(|&from| self.can_move(from, to));
            if let Some(from) = places.min_by_key(|from| from.abs_diff(expected)) {
                self.join(from, to, EditKind::Moved);
            }
        }
    }

    /// Pairs the words left between two kept ones, preferring those that are spelt alike.
    fn find_changes(&mut self, source: Range<usize>, target: Range<usize>, forms: &Interner) {
        let source: Vec<usize> = source.filter(|&from| !self.taken[from]).collect();
        let target: Vec<usize> = target.filter(|&to| self.of_target[to].is_none()).collect();
        if !(1..=LARGEST_CHANGE).contains(&(source.len().saturating_mul(target.len()))) {
            return;
        }
        let word = |ids: &[u32], at: usize| forms.get(ids[at]);
        let gain = |from: usize, to: usize| {
            1 + shared_ends(word(self.source, source[from]), word(self.target, target[to])).pow(2)
        };
        for (from, to) in best_pairs(source.len(), target.len(), gain) {
            let (from, to) = (source[from], target[to]);
            let same = self.source[from] == self.target[to];
            self.join(from, to, if same { EditKind::Kept } else { EditKind::Changed });
        }
    }

    fn edits(&self, texts: [&str; 2], [source, target]: &[Vec<Range<usize>>; 2]) -> Vec<Edit> {
        let alone = |kind, source, target| Edit { kind, source, target, respelt: false };
        let dropped = |words: Range<usize>| {
            let words = words.filter(|&from| !self.taken[from]);
            words.map(|from| alone(EditKind::Dropped, Some(source[from].clone()), None))
        };
        let mut edits = Vec::with_capacity(source.len().max(target.len()));
        let mut passed = 0;
        for (span, partner) in target.iter().zip(&self.of_target) {
            if let Some((from, EditKind::Kept | EditKind::Changed)) = *partner {
                edits.extend(dropped(passed..from));
                passed = from + 1;
            }
            let span = span.clone();
            edits.push(match *partner {
                Some((from, kind)) => {
                    Edit::between(kind, (texts[0], source[from].clone()), (texts[1], span))
                }
                None => alone(EditKind::Added, None, Some(span)),
            });
        }
        edits.extend(dropped(passed..source.len()));
        edits
    }
}

/// How many letters two words share at their starts and at their ends, up to eight each.
fn shared_ends(first: &str, second: &str) -> u32 {
    let start = first.chars().zip(second.chars()).take(8).take_while(|(a, b)| a == b);
    let end = first.chars().rev().zip(second.chars().rev()).take(8).take_while(|(a, b)| a == b);
    (start.count() + end.count()) as u32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use siglum_text::words;

    use super::*;

    fn count(edits: &[Edit], kind: EditKind) -> usize {
        edits.iter().filter(|edit| edit.kind == kind).count()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn every_word_is_in_one_edit(source in "[abcÁ ,]{0,90}", target in "[abcÁ ,]{0,90}") {
            let edits = collate(&source, &target, &WordRules::default());
            let mut from: Vec<_> = edits.iter().filter_map(|edit| edit.source.clone()).collect();
            from.sort_by_key(|span| span.start);
            let to: Vec<_> = edits.iter().filter_map(|edit| edit.target.clone()).collect();
            prop_assert_eq!(from, words(&source).collect::<Vec<_>>());
            prop_assert_eq!(to, words(&target).collect::<Vec<_>>());
            for edit in edits {
                if let (Some(from), Some(to)) = (edit.source, edit.target) {
                    let same = Folding::Loose.folded(&source[from]) == Folding::Loose.folded(&target[to]);
                    prop_assert_eq!(same, edit.kind != EditKind::Changed);
                }
            }
        }
    }

    #[test]
    fn a_changed_word_is_paired_with_its_other_form() {
        let (source, target) = ("and straightway departing thence he", "and departed he");
        let edits = collate(source, target, &WordRules::default());
        let changed = edits.iter().find(|edit| edit.kind == EditKind::Changed).unwrap();
        assert_eq!(&source[changed.source.clone().unwrap()], "departing");
        assert_eq!(count(&edits, EditKind::Dropped), 2);
    }

    #[test]
    fn a_long_passage_keeps_its_words_and_shows_a_moved_part() {
        let part = |words: Range<usize>| words.map(|word| format!("w{word} ")).collect::<String>();
        let target = part(0..20_000) + &part(21_000..50_000) + &part(20_000..21_000);
        let edits = collate(&part(0..50_000), &target, &WordRules::default());
        assert_eq!((count(&edits, EditKind::Kept), count(&edits, EditKind::Moved)), (49_000, 1000));
    }

    #[test]
    fn a_long_passage_of_one_repeated_line_is_mostly_kept() {
        let line = "all work and no play ".repeat(6000);
        let edits =
            collate(&format!("first {line} last"), &format!("{line} end"), &WordRules::default());
        assert!(count(&edits, EditKind::Kept) > 29_500);
    }
}
