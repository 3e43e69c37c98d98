//! Every tuned constant of the model of evidence, with its reason.
//!
//! A saved model stores those that its scores need, so any of these may change.

// The description of a text.

/// The terms used unless the caller says how many. Results hardly change from 2,000 to 4,000.
pub(crate) const TERMS: usize = 2500;
/// Each text is also counted in so many parts: what changes within a text is not the author.
pub(crate) const PARTS: usize = 8;
/// A term weighs `(rank + RANK_OFFSET) ^ -RANK_POWER`: the rarer, the more it follows the subject.
pub(crate) const RANK_OFFSET: f64 = 10.0;
pub(crate) const RANK_POWER: f64 = 0.3;
/// Few terms are more evenly spread than chance, and an estimate below this is noise.
pub(crate) const LEAST_BURSTINESS: f64 = 0.7;
/// A few texts say little of a term's spread, and this many more are supposed, which differ as the
/// parts of one text do.
pub(crate) const SUPPOSED_TEXTS: f64 = 30.0;
/// No term counts for more than so many times a text's usual one, so that a name cannot decide.
pub(crate) const CLIP: f64 = 3.0;
/// With this many terms, a text's mean z-score shows its length and not its author, and is taken out.
pub(crate) const FEWEST_TERMS_TO_LEVEL: usize = 100;
/// The directions of drift that are damped.
pub(crate) const DRIFT_DIRECTIONS: usize = 24;
/// More texts than this add cost and no precision, so only so many are studied, evenly spaced.
pub(crate) const MOST_TEXTS: usize = 256;

// The direction of an author.

/// The penalty of the ridge regression, as a share of a known sample's squared length.
pub(crate) const RIDGE: f64 = 4.0;
/// More authors than this are fitted and tested in several panels.
pub(crate) const MOST_RIVALS: usize = 64;
/// Samples are pooled until the pools times all the words are about so many, which bounds the time.
pub(crate) const POOLED_WORDS: f64 = 1e8;
/// Runs of letters and the terms have equal shares in the likeness of texts of so many words.
pub(crate) const LETTERS_WORTH: f64 = 450.0;
/// The runs of no more words than this are counted, and none if most known texts are longer.
pub(crate) const SHORT_TEXT: usize = 2000;

// Genres and editions.

/// How far the commonest words of two works by one author usually are apart, and those of two genres
/// at least.
pub(crate) const WORK_GAP: f64 = 0.1;
pub(crate) const GENRE_GAP: f64 = 0.4;
/// A convention touches at least this share of the words. Stray marks touch fewer, and so do Latin's u and v.
pub(crate) const CONVENTION: f64 = 0.02;
/// A convention is broken if this share of an author's words lack it. Two forms are spellings if they
/// meet in a text less than this share as often as two words would.
pub(crate) const TELLING_SHARE: f64 = 0.1;

// How alike the texts of one author are, and of two.

/// The author's share of a text of `n` words has the odds `STRENGTH * n ^ LENGTH_POWER`. The power
/// is below 1 since a subject lasts for many words. Both fit novels from 500 words to whole.
pub(crate) const STRENGTH: f64 = 0.0008;
pub(crate) const LENGTH_POWER: f64 = 0.6;
/// One author's works differ beyond chance as the parts of one do, times this strength's odds.
pub(crate) const WORK_STRENGTH: f64 = 0.006;
/// How far the logarithm of the strength varies from corpus to corpus.
pub(crate) const STRENGTH_SPREAD: f64 = 0.6;
/// A spread measured on a few authors is blended with the usual one, as if so many more had shown that.
pub(crate) const SUPPOSED_AUTHORS: f64 = 4.0;

// Verdicts.

/// The odds, before a text is read, that no known author wrote it. The known ones share the rest
/// equally, however much each wrote.
pub const SOMEONE_ELSE: f64 = 0.32;
/// A text of fewer words gets no verdict.
pub(crate) const FEWEST_WORDS: usize = 50;
/// Nor does one that the terms cover less than this share as well as they cover any known author.
pub(crate) const LEAST_COVERAGE: f64 = 1.0 / 3.0;
/// With fewer known authors than this, a stranger's text easily sticks to one, and `verify` warns.
pub(crate) const FEW_AUTHORS: usize = 6;
/// `verify` accepts at this likelihood ratio, and rejects below its inverse.
pub(crate) const DECISIVE_RATIO: f64 = 10.0;

// Clustering.

/// Beyond so many words more add little, and nor do punctuation and pairs.
pub(crate) const LONG_TEXT: usize = 20_000;
/// The share of a text's evidence that another text of its cluster repeats.
pub(crate) const REDUNDANCY: f64 = 0.4;
/// Where genres mix, their texts are as alike as one author's usually are. So an author's odds are
/// taken to be at least this much for each unit of variation beyond `PLAIN_VARIATION`.
pub(crate) const ODDS_BY_VARIATION: f64 = 0.15;
pub(crate) const PLAIN_VARIATION: f64 = 2.0;
/// Two texts speak for one author above this share of one author's likeness. It is over a half, since
/// authors of one period and genre are alike too.
pub(crate) const JOINING_LIKENESS: f64 = 0.65;
/// Where `k` is given, a unit of likeness weighs so much against the log prior of the clusters'
/// sizes. Without that prior, a prolific author is cut up.
pub(crate) const LIKENESS_WEIGHT: f64 = 32.0;
/// Texts could all be by one author if their commonest words vary less than so many times what one
/// author's would, and beyond chance by less than twice as much. Subjects then group
/// them as strongly as authors do.
pub(crate) const COMMONEST_WORDS: usize = 20;
pub(crate) const ONE_AUTHORS_VARIATION: f64 = 1.8;
/// How much an author's rate for such a word varies from work to work, as a share of the rate.
pub(crate) const BETWEEN_WORKS: f64 = 0.1;
/// Such texts are split only at a gap of `GAP + GAP_ALLOWANCE / texts` standard deviations. A search
/// finds one of 3 to 4 in any author's texts, and a wider one among few texts.
pub(crate) const GAP: f64 = 5.0;
pub(crate) const GAP_ALLOWANCE: f64 = 15.0;
/// Splits are sought on so many words, the less bursty half of the commonest. Close authors differ
/// much in a few of them, so each word's variance between authors is one of these times that within.
pub(crate) const STEADY_WORDS: usize = 100;
pub(crate) const EFFECTS: [f64; 4] = [0.01, 0.1, 0.5, 2.5];
/// The most clusters tried, and the fewest texts that give a cluster a spread.
pub(crate) const MOST_CLOSE_AUTHORS: usize = 5;
pub(crate) const FEWEST_MEMBERS: usize = 3;
/// The random starts of a search.
pub(crate) const STARTS: usize = 32;

// Changes of style.

/// The words in a window. Shorter ones place a change better, and show less of the drift in them.
pub(crate) const CHANGE_WINDOW: usize = 400;
/// A stretch is at least so many windows long, so that one odd page is no change.
pub(crate) const FEWEST_WINDOWS: usize = 2;
/// The contrast that about one novel in twenty reaches somewhere.
pub(crate) const CHANGE_CONTRAST: f64 = 0.42;
/// Keeps a trifle from deciding in a text that repeats itself.
pub(crate) const LEAST_NOISE: f64 = 0.1;
