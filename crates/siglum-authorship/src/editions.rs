//! Punctuation, capitals and spelling are the editor's. They count only where the texts share them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use ndarray::{Array1, ArrayView1, Axis, Zip};
use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Kind, Result, message, setting};
use siglum_features::{Counts, Feature, Vocabulary, VocabularySettings};

use crate::constants::{CONVENTION, FEWEST_WORDS, LEAST_COVERAGE, TELLING_SHARE};
use crate::numeric::totals;
use crate::roster::Roster;
use crate::style::{Note, Sort, Source, Tally, choose_terms, columns, shortfall, words_only};

/// How the known texts are edited.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Conventions {
    /// The least and the most marks to a word in an author's texts.
    marks: [f64; 2],
    /// The one that the metadata gives.
    edition: Option<String>,
}

impl Conventions {
    /// Those of the samples in a `tally`, which have this `roster`.
    pub(crate) fn of(tally: &Tally, roster: &Roster) -> Self {
        let sums =
            |values: Array1<f64>| totals(values.insert_axis(Axis(1)).view(), &roster.author_of);
        let by_author = sums(tally.marks() * &tally.words) / sums(tally.words.clone());
        let marks =
            by_author.fold([f64::MAX, 0.0], |[least, most], &own| [least.min(own), own.max(most)]);
        let edition =
            tally.notes.iter().find_map(|note| note.edition.as_deref().map(str::to_owned));
        Self { marks, edition }
    }

    pub(crate) fn hold_for(&self, sample: &Note) -> bool {
        let ([least, most], editions) =
            (self.marks, self.edition.as_deref().zip(sample.edition.as_deref()));
        (LEAST_COVERAGE * least..=most.max(CONVENTION) / LEAST_COVERAGE).contains(&sample.marks)
            && editions.is_none_or(|(known, own)| known == own)
    }
}

/// The terms that were chosen from some samples.
pub(crate) struct Terms {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Terms {
    /// Those of a `source` as they are, with a warning if its texts have rival spellings.
    pub(crate) fn raw(source: Source<'_>, asked: &VocabularySettings) -> Result<Self> {
        let trouble = message!(
            "the texts differ in spelling, so the edition may decide and not the author (give {}, or texts \
             of one kind of edition)",
            setting("spellings")
        );
        let spellings =
            Diagnostic::new(Kind::Features, trouble).listing(&Spellings::survey(source)?.listed());
        let warnings =
            shortfall(source.vocabulary, asked).iter().cloned().chain(spellings).collect();
        Ok(Self { vocabulary: source.vocabulary.clone(), warnings })
    }
}

/// The most frequent terms of the samples at `rows`, less what their editions differ in. A list of words
/// is taken as it is.
///
/// `groups` has the author of each of the rows, or one group if they are unknown.
pub(crate) fn level(
    counts: &Counts,
    rows: &[usize],
    groups: &[usize],
    asked: &VocabularySettings,
) -> Result<Terms> {
    let vocabulary = &choose_terms(counts, rows, asked)?;
    let source = Source { counts, rows, vocabulary };
    if asked.word_list.is_some() {
        return Terms::raw(source, asked);
    }
    let mut warnings = shortfall(vocabulary, asked).to_vec();
    let spellings = Spellings::survey(source)?;
    let cause = match vocabulary.feature() {
        Feature::Style if spellings.are_two_systems => Some("the texts differ much in spelling"),
        Feature::Style => differ_in_pointing(source, groups)?,
        _ => None,
    };
    let words = words_only(vocabulary).1;
    let cause = cause.filter(|_| !words.terms().is_empty());
    let vocabulary = if cause.is_some() { &words } else { vocabulary };

    let mut joined = spellings.pairs.clone();
    if spellings.are_two_systems {
        // An old edition has many forms of a word, some rare and some beside the modern one.
        let first = vocabulary.terms().iter().rev().map(|term| (skeleton(term), term));
        let first = BTreeMap::from_iter(first);
        let forms: BTreeSet<&str> =
            rows.iter().flat_map(|&row| counts.terms(row)).map(|term| term.0).collect();
        let main = |form: &str| first.get(&skeleton(form)).filter(|&&main| main != form);
        joined = forms
            .into_iter()
            .filter_map(|form| Some((form.into(), (*main(form)?).clone())))
            .collect();
    }
    let warning = |problem: String| Diagnostic::new(Kind::Features, problem);
    let found = [
        cause.map(|cause| {
            warning(format!("{cause}, so only words are counted, and no punctuation"))
        }),
        warning("these are taken for two spellings of one word".into())
            .listing(&spellings.listed()),
    ];
    warnings.extend(found.into_iter().flatten());
    Ok(Terms { vocabulary: vocabulary.joining(joined), warnings })
}

/// Why the punctuation of a `source` is not to be trusted, if it is not.
fn differ_in_pointing(source: Source<'_>, groups: &[usize]) -> Result<Option<&'static str>> {
    let tally = source.tally(&[])?;
    if !tally.notes.iter().flat_map(|note| &note.edition).all_equal() {
        return Ok(Some("the metadata gives several editions"));
    }
    Ok(is_uneven(tally.marks().view(), &tally.words, groups)
        .then_some("some of the texts are hardly punctuated"))
}

/// Whether a good part of some group's `words` is in samples that all but lack what others have. `rates`
/// has each sample's share of it.
pub(crate) fn is_uneven(rates: ArrayView1<'_, f64>, words: &Array1<f64>, groups: &[usize]) -> bool {
    // The rate where it is used, however few use it.
    let usual = rates.pow2().dot(words) / rates.dot(words).max(f64::MIN_POSITIVE);
    // A short sample can have little of it by chance.
    let least = (LEAST_COVERAGE * usual - (usual / words).sqrt())
        .mapv(|least| least.max(TELLING_SHARE * usual));
    let bare =
        Zip::from(rates).and(&least).map_collect(|rate, least| f64::from(rate <= least)) * words;
    let [bare, all] = [&bare, words].map(|words| totals(words.view().insert_axis(Axis(1)), groups));
    let fewest = FEWEST_WORDS as f64 / TELLING_SHARE;
    usual >= CONVENTION
        && bare.iter().zip(&all).any(|(&bare, all)| bare >= fewest.max(TELLING_SHARE * all))
}

/// The words that some texts spell in one way and others in another.
#[derive(Default)]
struct Spellings {
    /// Each rarer form, and the commoner.
    pairs: BTreeMap<String, String>,
    /// Whether they make up so much of the texts that the editions must differ in everything.
    are_two_systems: bool,
}

impl Spellings {
    fn survey(source: Source<'_>) -> Result<Self> {
        /// One or two such pairs arise by chance, from names.
        const FEWEST_PAIRS: usize = 3;
        let terms = source.vocabulary.terms();
        let mut by_skeleton = BTreeMap::<_, Vec<usize>>::new();
        if matches!(source.vocabulary.feature(), Feature::Words | Feature::Style) {
            for column in columns(source.vocabulary, Sort::Word) {
                by_skeleton.entry(skeleton(&terms[column])).or_default().push(column);
            }
        }
        let mut forms =
            Vec::from_iter(by_skeleton.values().filter(|forms| forms.len() > 1).flatten().copied());
        forms.sort_unstable();
        let tally = source.tally(&forms)?;
        let (rates, lengths) = (tally.rates(), tally.lengths.pow2().sum());
        let rates_of = |column: usize| rates.column(forms.partition_point(|&form| form < column));
        // Two words meet in a text about as often as chance has it, and two spellings hardly ever.
        let are_rivals = |one: usize, other: usize| {
            let (one, other, texts) = (rates_of(one), rates_of(other), rates.nrows() as f64);
            let by_chance = one.sum() * other.sum() / texts.powi(2);
            TELLING_SHARE * by_chance * lengths >= 1.0
                && one.dot(&other) / texts < TELLING_SHARE * by_chance
        };
        let (mut pairs, mut affected) = (BTreeMap::new(), 0.0);
        for forms in by_skeleton.values() {
            for (place, &form) in forms.iter().enumerate() {
                if let Some(&main) = forms[..place].iter().find(|&&main| are_rivals(main, form)) {
                    pairs.insert(
                        terms[form].clone(),
                        pairs.get(&terms[main]).unwrap_or(&terms[main]).clone(),
                    );
                    affected +=
                        (rates_of(form).sum() + rates_of(main).sum()) / rates.nrows() as f64;
                }
            }
        }
        let found = Self { are_two_systems: affected >= CONVENTION, pairs };
        Ok(if found.pairs.len() < FEWEST_PAIRS { Self::default() } else { found })
    }

    fn listed(&self) -> Vec<String> {
        self.pairs.iter().map(|(form, main)| format!("{main}/{form}")).collect()
    }
}

/// A word without what old and new spellings in the Latin alphabet most often differ in.
fn skeleton(word: &str) -> String {
    let word = word.replace('ß', "ss").replace("th", "t").replace("ck", "k").replace("ae", "e");
    let level = |letter| match letter {
        'v' | 'w' => 'u',
        'j' | 'y' => 'i',
        'z' | 'ſ' => 's',
        'c' => 'k',
        other => other,
    };
    let mut letters = Vec::from_iter(word.chars().map(level));
    letters.dedup();
    String::from_iter(
        letters.strip_suffix(&['e']).filter(|rest| !rest.is_empty()).unwrap_or(&letters),
    )
}
