//! The figures that were chosen by trial. Evidence and costs are natural logarithms of odds.

// Terms

/// The letters of a word that stand for it, and those that make two words cognates.
pub(super) const STEM: usize = 5;
pub(super) const COGNATE: usize = 4;
/// How many sightings together a cognate is worth, and an entry of the dictionary.
pub(super) const COGNATE_WORTH: f32 = 1.5;
pub(super) const DICTIONARY_WORTH: f32 = 3.0;

// The lexicon

/// Sightings of each term with no partner, so that one coincidence proves little.
pub(super) const UNSEEN: f32 = 2.0;
/// How strongly a term prefers a partner at its own place in the group.
pub(super) const DIAGONAL: f32 = 5.0;
pub(super) const PASSES: usize = 3;
/// Even the surest term goes untranslated so often.
pub(super) const LEAST_UNEXPLAINED: f32 = 0.15;
/// The weight of each side's words, since the two sides say the same.
pub(super) const WORDS: f32 = 0.5;

// Groups and gaps

/// How many groups the guess at their shapes is worth.
pub(super) const SHAPE_PRIOR: f32 = 30.0;
/// The factor on all evidence for a group, whose parts are not independent.
pub(super) const SHARPNESS: f32 = 0.65;
/// The cost of a gap's first unit, and of each further one.
pub(super) const OPEN: f32 = -4.0;
pub(super) const EXTEND: f32 = -0.3;
/// A less probable group is left out rather than guessed.
pub(super) const LEAST: f32 = 0.15;
pub(super) const ROUNDS: usize = 5;
/// The power of its odds that gives a link's confidence.
pub(super) const TEMPER: f64 = 0.7;

// A similarity

/// The evidence for each standard deviation above unrelated units, from so many on.
pub(super) const MEANING: f32 = 2.0;
pub(super) const MEANING_FROM: f32 = 3.0;
/// A unit's weight in the sum of its group is this power of its length.
pub(super) const MEANING_WEIGHT: f32 = 0.4;
