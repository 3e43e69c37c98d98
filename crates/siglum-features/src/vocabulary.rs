use std::collections::{BTreeMap, HashMap, HashSet};

use ndarray::{Array2, Array3};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Kind, Result, memory, message, require, setting};
use siglum_text::{Folding, Text};
use smart_default::SmartDefault;

use crate::counter::Counter;
use crate::feature::named;
use crate::rules::spelt;
use crate::{CountSettings, Counts, Feature, FeatureMatrix};

const STYLO_DEFAULT_TERMS: usize = 100;
/// 4 GiB of numbers.
const MOST_CELLS: usize = 1 << 29;

/// What makes a term frequent. Ties go by the order of code points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ranking {
    /// Its count over the whole corpus, as in stylo, so that long texts weigh more.
    #[default]
    Pooled,
    /// Its mean relative frequency, so that every text weighs the same.
    MeanFrequency,
}

/// Which terms become columns. Stop words and culling apply first, then the ranks.
#[derive(Clone, Debug, SmartDefault, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VocabularySettings {
    /// How many terms to keep. By default 100, or all of `word_list`.
    pub most_frequent: Option<usize>,
    /// The rank of the first term kept, from 1.
    #[default(1)]
    pub start_rank: usize,
    /// The percentage of samples in which a term must occur.
    pub culling: f64,
    /// Terms to leave out.
    pub stop_words: Vec<String>,
    /// Terms to use, in this order, in place of the ranking.
    pub word_list: Option<Vec<String>>,
    /// How terms are ranked.
    pub ranking: Ranking,
}

impl VocabularySettings {
    /// Checks everything that needs no texts.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        require(self.most_frequent != Some(0), "most_frequent", 0, "at least 1")?;
        require(self.start_rank > 0, "start_rank", 0, "at least 1")?;
        let is_percentage = (0.0..=100.0).contains(&self.culling);
        require(is_percentage, "culling", self.culling, "a percentage from 0 to 100")
    }
}

/// The terms that are a matrix's columns. Fitted on some texts, it applies to any.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    feature: Feature,
    terms: Vec<String>,
    /// Other spellings, each with the term that it counts as.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    spellings: BTreeMap<String, String>,
    #[serde(skip)]
    warnings: Vec<Diagnostic>,
}

impl Vocabulary {
    /// Chooses terms from every sample.
    ///
    /// # Errors
    /// If a setting is out of range, or no term is left.
    pub fn fit(counts: &Counts, settings: &VocabularySettings) -> Result<Self> {
        Self::fit_rows(counts, &Vec::from_iter(0..counts.rows.len()), settings)
    }

    /// Chooses terms from the samples at `rows` alone, as a fold of cross-validation must.
    #[doc(hidden)]
    pub fn fit_rows(
        counts: &Counts,
        rows: &[usize],
        settings: &VocabularySettings,
    ) -> Result<Self> {
        settings.validate()?;
        if let Some(row) = rows.iter().find(|&&row| row >= counts.rows.len()) {
            return Err(Diagnostic::bad_setting("rows", row, "below the number of samples"));
        }
        let usage = usage(counts, rows, settings.ranking);
        let needed = settings.culling * rows.len() as f64;
        let survives = |&Usage { samples, .. }: &Usage| f64::from(samples) * 100.0 >= needed;
        let mut excluded: HashSet<String> =
            spelt(&settings.stop_words, counts.feature, counts.word_rules()).collect();
        let skipped = settings.start_rank - 1;

        let (terms, wanted): (Vec<String>, _) = if let Some(list) = &settings.word_list {
            let usage_of = |term: &str| {
                counts.terms.id(term).map_or(Usage::default(), |id| usage[id as usize])
            };
            let listed = spelt(list, counts.feature, counts.word_rules())
                .filter(|term| survives(&usage_of(term)) && excluded.insert(term.clone()));
            let wanted = settings.most_frequent;
            (listed.skip(skipped).take(wanted.unwrap_or(usize::MAX)).collect(), wanted)
        } else {
            let (wanted, kinds) =
                (settings.most_frequent.unwrap_or(STYLO_DEFAULT_TERMS), counts.feature.kinds());
            let depth = wanted.saturating_add(skipped).saturating_add(excluded.len());
            let top = |&kind: &Feature| {
                let prefix = (kinds.len() > 1).then(|| named(kind, ""));
                let is_own =
                    |id| prefix.as_ref().is_none_or(|own| counts.terms.get(id).starts_with(own));
                let candidates = (0..).zip(&usage);
                let candidates = candidates
                    .filter(|&(id, usage)| usage.samples > 0 && survives(usage) && is_own(id));
                let top = heaviest(
                    counts,
                    candidates.map(|(id, usage)| (usage.weight, id)).collect(),
                    depth,
                );
                top.filter(|&term| !excluded.contains(term)).skip(skipped).take(wanted)
            };
            (kinds.iter().flat_map(top).map(str::to_owned).collect(), Some(wanted))
        };
        if terms.is_empty() {
            return Err(no_term_left());
        }
        let absent =
            Vec::from_iter(terms.iter().filter(|term| counts.terms.id(term).is_none()).cloned());
        if absent.len() == terms.len() {
            let problem = format!("none of the {} listed terms occurs in the texts", terms.len());
            let hint = message!(
                "check the language of {}, and {}",
                setting("word_list"),
                setting("features")
            );
            return Err(Diagnostic::data(problem).mend(hint));
        }
        let warnings = [
            shortfall(wanted, terms.len()),
            Diagnostic::new(Kind::Features, "these listed terms occur in no text").listing(&absent),
        ];
        Ok(Self {
            feature: counts.feature,
            terms,
            spellings: BTreeMap::new(),
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    /// The terms in these `columns` alone.
    #[doc(hidden)]
    #[must_use]
    pub fn only(&self, columns: &[usize]) -> Self {
        Self {
            terms: columns.iter().map(|&column| self.terms[column].clone()).collect(),
            ..self.clone()
        }
    }

    /// Counts each of the `spellings` as the term that goes with it, and no longer by itself.
    #[doc(hidden)]
    #[must_use]
    pub fn joining(&self, spellings: BTreeMap<String, String>) -> Self {
        let terms = self.terms.iter().filter(|&term| !spellings.contains_key(term));
        Self { terms: terms.cloned().collect(), spellings, ..self.clone() }
    }

    /// Spells the terms as words are folded now, which a stored vocabulary may not.
    #[doc(hidden)]
    pub fn refold(&mut self) {
        let length = match self.feature {
            Feature::PartsOfSpeech(_) | Feature::Grammar | Feature::Several(_) => return,
            Feature::CharNgrams(length) => length,
            _ => usize::MAX,
        };
        let mut taken = HashSet::<String>::from_iter(self.terms.iter().cloned());
        for term in self.terms.iter_mut().filter(|term| !term.is_ascii()) {
            let words = Vec::from_iter(term.split(' ').map(|word| Folding::Case.folded(word)));
            let folded = String::from_iter(words.join(" ").chars().take(length));
            // Of two terms that have become one, only one can have the count.
            if taken.insert(folded.clone()) {
                *term = folded;
            }
        }
    }

    /// Every form that is counted, with its column.
    fn forms(&self) -> HashMap<&str, usize> {
        let mut forms: HashMap<_, _> = self.terms.iter().map(String::as_str).zip(0..).collect();
        for (spelling, term) in &self.spellings {
            forms.extend(forms.get(&**term).map(|&column| (&**spelling, column)));
        }
        forms
    }

    /// The kind of term.
    pub fn feature(&self) -> Feature {
        self.feature
    }

    /// The terms, by rank.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// What fitting warned of: fewer terms than were asked for, or listed ones that occur nowhere.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// How often each term occurs in each sample.
    ///
    /// # Errors
    /// If `counts` are of another feature, or the matrix would pass 2²⁹ cells or what memory holds.
    pub fn counts(&self, counts: &Counts) -> Result<FeatureMatrix> {
        self.matrix(counts, |count, _| count)
    }

    /// Each term's percentage of all the terms in each sample, as in stylo's table.
    ///
    /// # Errors
    /// As [`Vocabulary::counts`].
    pub fn frequencies(&self, counts: &Counts) -> Result<FeatureMatrix> {
        self.matrix(counts, |count, total| count * 100.0 / total)
    }

    /// The counts in the parts of the samples at `rows`, by sample, part and term. One more
    /// column, the last, holds all other terms together.
    #[doc(hidden)]
    pub fn part_counts(&self, counts: &Counts, rows: &[usize]) -> Result<Array3<f64>> {
        if let Some(row) =
            rows.iter().find(|&&row| counts.parts.get(row).is_none_or(|parts| parts.number == 0))
        {
            return Err(Diagnostic::bad_setting("rows", row, "a sample that was counted in parts"));
        }
        let parts = rows.first().map_or(0, |&row| counts.parts[row].number);
        let (column_of, others) =
            (self.columns_of_ids(counts, rows.len() * parts)?, self.terms.len());
        let mut values = Array3::zeros((rows.len(), parts, others + 1));
        let cells =
            values.as_slice_mut().unwrap_or_default().par_chunks_mut(parts.max(1) * (others + 1));
        cells.zip(rows).for_each(|(cells, &row)| {
            let columns = counts.rows[row]
                .iter()
                .map(|&(term, _)| others.min(column_of[term as usize] as usize));
            counts.parts[row].for_each(columns, |column, part, count| {
                cells[part * (others + 1) + column] += f64::from(count)
            });
        });
        Ok(values)
    }

    /// For each stretch of `text` from one of the ascending byte offsets `starts` to the next, the
    /// column and count of each of the terms that begin in it.
    #[doc(hidden)]
    pub fn counts_along(
        &self,
        text: &Text,
        starts: &[usize],
        settings: &CountSettings,
    ) -> Result<Vec<Vec<(usize, usize)>>> {
        let (forms, kinds, mut along) =
            (self.forms(), self.feature.kinds(), vec![Vec::new(); starts.len()]);
        for &kind in &kinds {
            let mut counter =
                Counter::new(&CountSettings { feature: Some(kind), ..settings.clone() })?;
            let length = counter.stream.read(text, true)?;
            let mut word = 0;
            let first_word = |&start: &usize| {
                while counter.stream.offset(word).is_some_and(|offset| offset < start) {
                    word += 1;
                }
                word
            };
            let edges = Vec::from_iter(starts.iter().map(first_word).chain([length]));
            let tally =
                |edges: &[usize]| counter.tally(std::slice::from_ref(&(edges[0]..edges[1])));
            let rows = Vec::from_iter(edges.windows(2).map(tally));
            let terms = counter.stream.into_terms();
            let column = |id| match terms.get(id) {
                term if kinds.len() > 1 => forms.get(&*named(kind, term)),
                term => forms.get(term),
            };
            let columns = Vec::from_iter((0..terms.len() as u32).map(column));
            let known = |(id, count): (u32, u32)| Some((*columns[id as usize]?, count as usize));
            along
                .iter_mut()
                .zip(rows)
                .for_each(|(found, row)| found.extend(row.into_iter().filter_map(known)));
        }
        Ok(along)
    }

    /// The column of each term id in `counts`, or `u32::MAX`, for a matrix of so many `rows`.
    fn columns_of_ids(&self, counts: &Counts, rows: usize) -> Result<Vec<u32>> {
        if counts.feature != self.feature {
            return Err(Diagnostic::bad_setting(
                "features",
                counts.feature,
                "the vocabulary's own",
            ));
        }
        let columns = self.terms.len();
        if rows.saturating_mul(columns) > MOST_CELLS {
            let problem = format!(
                "a table of {rows} rows by {columns} terms is over the limit of {MOST_CELLS} cells"
            );
            return Err(Diagnostic::data(problem).mend("ask for fewer terms"));
        }
        let work = format!("a table of {rows} rows by {columns} terms");
        memory::require((rows * columns) as u64 * 8, &work, "ask for fewer terms")?;
        let mut column_of = vec![u32::MAX; counts.terms.len()];
        for (form, column) in self.forms() {
            if let Some(id) = counts.terms.id(form) {
                column_of[id as usize] = column as u32;
            }
        }
        Ok(column_of)
    }

    fn matrix(
        &self,
        counts: &Counts,
        cell: impl Fn(f64, f64) -> f64 + Sync,
    ) -> Result<FeatureMatrix> {
        let (rows, columns) = (counts.rows.len(), self.terms.len());
        let column_of = self.columns_of_ids(counts, rows)?;
        let mut values = Array2::zeros((rows, columns));
        let cells = values.as_slice_mut().unwrap_or_default().par_chunks_mut(columns.max(1));
        cells.zip(&counts.rows).zip(counts.samples()).for_each(|((cells, row), sample)| {
            for &(term, count) in row {
                if let Some(value) = cells.get_mut(column_of[term as usize] as usize) {
                    *value += cell(f64::from(count), sample.total as f64);
                }
            }
        });
        let ids = counts.samples().iter().map(|sample| sample.id.clone()).collect();
        FeatureMatrix::new(ids, self.terms.clone(), values)
    }
}

pub(crate) fn shortfall(wanted: Option<usize>, found: usize) -> Option<Diagnostic> {
    let wanted = wanted.filter(|&wanted| found < wanted)?;
    let message = format!("{wanted} terms were asked for, but only {found} are available");
    Some(Diagnostic::new(Kind::Features, message))
}

pub(crate) fn no_term_left() -> Diagnostic {
    Diagnostic::data("no term is left to count")
        .mend("lower the culling or the start rank, or check the word list")
}

#[derive(Clone, Copy, Default)]
struct Usage {
    weight: f64,
    samples: u32,
}

fn usage(counts: &Counts, rows: &[usize], ranking: Ranking) -> Vec<Usage> {
    let mut usage = vec![Usage::default(); counts.terms.len()];
    for &row in rows {
        let scale = match ranking {
            Ranking::Pooled => 1.0,
            Ranking::MeanFrequency => 1.0 / counts.samples()[row].total as f64,
        };
        for &(term, count) in &counts.rows[row] {
            let usage = &mut usage[term as usize];
            usage.weight += f64::from(count) * scale;
            usage.samples += 1;
        }
    }
    usage
}

/// The first `depth` of the weighted term ids, as terms.
fn heaviest(
    counts: &Counts,
    mut candidates: Vec<(f64, u32)>,
    depth: usize,
) -> impl Iterator<Item = &str> {
    let by_rank = |a: &(f64, u32), b: &(f64, u32)| {
        b.0.total_cmp(&a.0).then_with(|| counts.terms.get(a.1).cmp(counts.terms.get(b.1)))
    };
    if depth < candidates.len() {
        candidates.select_nth_unstable_by(depth, by_rank);
        candidates.truncate(depth);
    }
    candidates.sort_unstable_by(by_rank);
    candidates.into_iter().map(|(_, id)| counts.terms.get(id))
}
