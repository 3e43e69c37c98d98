//! Every tuned number of the search for allusions, with its reason. Scores are in bits.

// Which words are akin

/// A synonym is a weaker sign than the word itself.
pub(super) const SYNONYM: f32 = 0.5;
/// Words that look akin but have different lemmas are at most cognates.
pub(super) const OTHER_LEMMA: f32 = 0.25;

// What a shared word is worth

/// No word is rarer, since a rare word tends to recur wherever its subject does.
pub(super) const MOST_RARITY: f32 = 17.0;
/// A library counts as at most so many words. It then rules for short texts, but does not hide that
/// long ones are full of words which are rare elsewhere.
pub(super) const LIBRARY_WORDS: f32 = 200_000.0;
/// Taken off for each halving of the kinship.
pub(super) const DOUBT: f32 = 1.8;
/// The share that a word gains of what its very form is rarer than its kin.
pub(super) const SAME_FORM: f32 = 0.75;
/// For each letter up to a limit: of two equally rare words, the longer is the more marked.
pub(super) const LETTER: f32 = 0.2;
pub(super) const MOST_LETTERS: usize = 12;
/// For a word that opens, or ends, its line or sentence in both texts.
pub(super) const SAME_PLACE: f32 = 1.1;

// A match

/// Its rarest word has at least so many bits, and the others lie within so many words of it.
pub(super) const LEAST_RARITY: f32 = 9.0;
pub(super) const REACH: usize = 6;
/// Taken off each further word, which had several places in which to agree by chance.
pub(super) const FURTHER_WORD: f32 = 4.0;
/// And in each text: for each doubling of its distance, for punctuation between, and for the end of
/// a line or sentence.
pub(super) const DISTANCE: f32 = 0.65;
pub(super) const ACROSS_PUNCTUATION: f32 = 2.6;
pub(super) const ACROSS_BREAK: f32 = 1.5;
/// For a further word that keeps its distance and its side in both texts.
pub(super) const SAME_STEP: f32 = 0.7;
/// A word that would add less is left out, as a shared "and" would be.
pub(super) const LEAST_GAIN: f32 = 1.5;
/// A third word counts this share, as the second made it likely.
pub(super) const LATER_SHARE: f32 = 0.6;
/// Taken off for each doubling of the places in one source that have the first two words. A formula
/// points to none of them.
pub(super) const RIVALS: f32 = 1.0;
/// A word by itself likewise loses for each doubling of its family's places in the source, from a start.
pub(super) const LONE_RIVALS: f32 = 0.8;
pub(super) const LONE_WORD: f32 = 1.0;

// Its source

/// Chance gives weak matches, and this share of strong ones. A source with more is a favourite of
/// the target's, which makes each of its matches likelier.
pub(super) const WEAK: f32 = 16.0;
pub(super) const STRONG: f32 = 27.0;
pub(super) const STRONG_BY_CHANCE: f32 = 0.003;
/// The strong matches that damp the estimate, its weight, and its limit.
pub(super) const AFFINITY_DAMPING: f32 = 5.0;
pub(super) const AFFINITY: f32 = 2.5;
pub(super) const MOST_AFFINITY: f32 = 4.0;
