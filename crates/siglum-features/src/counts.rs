use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use siglum_core::progress::checkpoint;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_text::{Corpus, Interner, Text, WordRules};

use crate::budget::Budget;
use crate::counter::{Counter, Row};
use crate::feature::named;
use crate::marks::MARKS;
use crate::parts::Parts;
use crate::sampling::{MOST_SAMPLES_OF_A_TEXT, divide};
use crate::stream::Stream;
use crate::{CountSettings, Feature, Parsing, Sample, Sampling, Several};

/// What a sample takes besides its counts, while it is gathered.
const SAMPLE_BYTES: usize = 700;

/// How often every term occurs in each sample of a corpus. A [`Vocabulary`](crate::Vocabulary)
/// turns it into a matrix.
#[derive(Clone, Debug)]
pub struct Counts {
    pub(crate) feature: Feature,
    /// Ids depend on which thread met a term first, so they never leave the crate.
    pub(crate) terms: Interner,
    pub(crate) rows: Vec<Row>,
    /// Each sample's parts, if they were asked for.
    pub(crate) parts: Vec<Parts>,
    samples: Vec<Sample>,
    rules: Arc<WordRules>,
    warnings: Vec<Diagnostic>,
}

impl Counts {
    /// The samples, in the corpus's order. They are the rows of every matrix made from the counts.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The terms of the sample at `row` with their counts, in no set order; none past the last row.
    pub fn terms(&self, row: usize) -> impl Iterator<Item = (&str, usize)> {
        let counted = self.rows.get(row).into_iter().flatten();
        counted.map(|&(term, count)| (self.terms.get(term), count as usize))
    }

    /// The marks of punctuation in the sample at `row`, if the feature is style.
    #[doc(hidden)]
    pub fn marks(&self, row: usize) -> usize {
        let counted =
            self.rows.get(row).filter(|_| self.feature == Feature::Style).into_iter().flatten();
        counted
            .filter(|&&(term, _)| (term as usize) < MARKS.len())
            .map(|&(_, count)| count as usize)
            .sum()
    }

    /// How the texts were divided into words.
    pub fn word_rules(&self) -> &Arc<WordRules> {
        &self.rules
    }

    /// The corpus's warnings, and those of sampling.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Counts every term in one parallel pass, holding one text a thread.
///
/// # Errors
/// If a file cannot be read, a text is empty or lacks the lemmas asked for, or a setting is zero.
///
/// ```
/// use siglum_features::{CountSettings, Sampling, count};
/// use siglum_text::{Corpus, Text};
///
/// let mut settings = CountSettings::default();
/// settings.sampling = Sampling::Consecutive { words: 2 };
/// let counts = count(&Corpus::from_texts([Text::new("a", "one two three four five")])?, &settings)?;
/// assert_eq!(counts.samples().iter().map(|sample| &sample.id).collect::<Vec<_>>(), ["a_1", "a_2"]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn count(corpus: &Corpus, settings: &CountSettings) -> Result<Counts> {
    count_in_parts(corpus, settings, 0)
}

/// The number of samples that [`count`] would give, in a fraction of its time and memory.
#[doc(hidden)]
pub fn number_of_samples(corpus: &Corpus, settings: &CountSettings) -> Result<usize> {
    settings.validate()?;
    let feature = Some(settings.feature().kinds()[0]).filter(|feature| feature.is_annotation());
    let words = CountSettings { feature, ..CountSettings::default() };
    let samples =
        |text: &Text| Ok(settings.sampling.number(Stream::new(&words)?.read(text, false)?));
    corpus
        .map(samples)?
        .into_iter()
        .try_fold(0_usize, |sum, samples: Result<_>| Ok(sum.saturating_add(samples?)))
}

/// As [`count`], and also counts each sample in so many `parts` of equal length, if any.
#[doc(hidden)]
pub fn count_in_parts(corpus: &Corpus, settings: &CountSettings, parts: usize) -> Result<Counts> {
    let feature = settings.feature().validate()?;
    settings.sampling.validate()?;
    let of = |feature| CountSettings { feature: Some(feature), ..settings.clone() };
    if let Feature::Several(several) = feature {
        let counted =
            feature.kinds().into_iter().map(|kind| count_in_parts(corpus, &of(kind), parts));
        return join(several, counted.collect::<Result<_>>()?);
    }
    let settings = &of(feature);
    let budget = Budget::default();
    // No lock is held while counting: a thread that waits for parses may start on another text.
    let (idle, made) = (Mutex::new(vec![(0, Counter::new(settings)?)]), AtomicUsize::new(1));
    let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let count_one = |text: &Text| {
        let taken = lock().pop();
        let (number, mut counter) = match taken {
            Some(taken) => taken,
            None => (made.fetch_add(1, Ordering::Relaxed), Counter::new(settings)?),
        };
        let counted = count_text(&mut counter, text, settings, parts, &budget);
        lock().push((number, counter));
        counted.map(|samples| (number, samples))
    };
    let counted = corpus.map(|text| (count_one(text), Arc::clone(text.word_rules())))?;
    let (counted, rules): (Vec<_>, _) = counted.into_iter().unzip();
    let rules = crate::rules::shared(rules)?;

    let (mut samples, mut rows, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    for result in counted {
        let (thread, of_text) = result?;
        for (sample, row, of_parts) in of_text {
            samples.push(sample);
            rows.push((thread, row));
            parts.push(of_parts);
        }
    }
    let mut counters = idle.into_inner().unwrap_or_else(PoisonError::into_inner);
    counters.sort_by_key(|&(number, _)| number);
    let parsing = counters.iter_mut().filter_map(|(_, counter)| counter.stream.parsing.take());
    let parsing = parsing.reduce(Parsing::merge);
    let (terms, rows) =
        merge(counters.into_iter().map(|(_, counter)| counter.stream.into_terms()), rows);

    let short = samples.iter().filter(|sample| sample.words.len() < settings.sampling.shortest());
    let short = short.map(|sample| sample.text.clone()).collect();
    let mut warnings = corpus.warnings()?;
    warnings.extend(
        Diagnostic::new(Kind::Short, "shorter than one sample, so kept whole").naming(short),
    );
    warnings.extend(parsing.iter().flat_map(Parsing::losses));
    Ok(Counts { feature, terms, rows, parts, samples, rules, warnings })
}

fn count_text(
    counter: &mut Counter,
    text: &Text,
    settings: &CountSettings,
    parts: usize,
    budget: &Budget,
) -> Result<Vec<(Sample, Row, Parts)>> {
    let (id, feature, sampling) = (text.id(), settings.feature(), settings.sampling);
    let length = counter.stream.read(text, sampling != Sampling::Whole)?;
    let samples = sampling.number(length);
    let whole = Sample::whole(text, length)?;
    if samples > MOST_SAMPLES_OF_A_TEXT {
        let problem = format!(
            "the text {id:?} would give {samples} samples, over the limit of {MOST_SAMPLES_OF_A_TEXT}"
        );
        return Err(Diagnostic::data(problem).mend("use fewer or a longer step").about([id]));
    }
    let mut sample = |index| {
        checkpoint();
        let runs = sampling.runs(length, index, settings.seed);
        let (row, parts) = match parts {
            0 => (counter.tally(&runs), Parts::default()),
            _ => counter.tally_parts(&divide(&runs, parts)),
        };
        if row.is_empty() {
            return Err(no_terms(id, feature));
        }
        let (words, body) = (runs[0].start..runs[runs.len() - 1].end, text.body());
        let sample = Sample {
            id: if sampling == Sampling::Whole {
                id.to_owned()
            } else {
                format!("{id}_{}", index + 1)
            },
            span: counter.stream.offset(words.start).unwrap_or(body.start)
                ..counter.stream.offset(words.end).unwrap_or(body.end),
            words,
            total: match feature {
                Feature::Style => runs.iter().map(Range::len).sum(),
                _ => row.iter().map(|&(_, count)| count as usize).sum(),
            },
            ..whole.clone()
        };
        Ok((sample, row, parts))
    };
    let first = sample(0)?;
    // Each term has its id, its count and a byte for each part. The first sample stands for the rest.
    let bytes = samples as u64 * (first.1.len() * (8 + parts) + SAMPLE_BYTES) as u64;
    budget.spend(bytes, || [Ok(first)].into_iter().chain((1..samples).map(sample)).collect())
}

fn no_terms(id: &str, feature: Feature) -> Diagnostic {
    match feature {
        Feature::Grammar => {
            Diagnostic::data(format!("no sentence in the text {id:?} could be parsed"))
                .mend("grammar rules need English sentences of up to 35 words")
        }
        _ => Diagnostic::data(format!(
            "the text {id:?}, or a sample of it, has none of the feature {feature}"
        ))
        .mend("use a smaller n or another feature, or remove it"),
    }
    .about([id])
}

/// Renumbers each thread's rows by the first thread's ids.
fn merge(
    mut by_thread: impl Iterator<Item = Interner>,
    rows: Vec<(usize, Row)>,
) -> (Interner, Vec<Row>) {
    let mut terms = by_thread.next().unwrap_or_default();
    let absorb = |own: Interner| -> Vec<u32> {
        // Looking up can be shared among threads, which leaves only the new terms to one.
        let known: Vec<_> =
            (0..own.len() as u32).into_par_iter().map(|id| terms.id(own.get(id))).collect();
        (0..)
            .zip(known)
            .map(|(id, known)| known.unwrap_or_else(|| terms.intern(own.get(id))))
            .collect()
    };
    let renumbered: Vec<Vec<u32>> = by_thread.map(absorb).collect();
    let renumber = |(thread, mut row): (usize, Row)| {
        if thread > 0 {
            row.iter_mut().for_each(|(term, _)| *term = renumbered[thread - 1][*term as usize]);
        }
        row
    };
    (terms, rows.into_par_iter().map(renumber).collect())
}

/// Sets the `counted` kinds side by side. A sample's length is that in the first.
fn join(several: Several, counted: Vec<Counts>) -> Result<Counts> {
    let mut kinds = counted.into_iter();
    let mut all = kinds.next().ok_or_else(|| Diagnostic::usage("no feature is named"))?;
    let rename = |counts: &Counts, to: &mut Interner| {
        (0..counts.terms.len() as u32)
            .for_each(|id| _ = to.intern(&named(counts.feature, counts.terms.get(id))));
    };
    let mut terms = Interner::default();
    rename(&all, &mut terms);
    for kind in kinds {
        if !kind.samples().iter().map(|own| &own.id).eq(all.samples().iter().map(|own| &own.id)) {
            let problem = format!(
                "{} and {} divide the texts into different samples",
                all.feature, kind.feature
            );
            return Err(Diagnostic::data(problem).mend("count whole texts"));
        }
        let offset = terms.len() as u32;
        rename(&kind, &mut terms);
        for (row, more) in all.rows.iter_mut().zip(kind.rows) {
            row.extend(more.into_iter().map(|(term, count)| (term + offset, count)));
        }
        all.parts.iter_mut().zip(kind.parts).for_each(|(parts, more)| parts.append(more));
        let new = kind.warnings.into_iter().filter(|warning| !all.warnings.contains(warning));
        all.warnings.extend(Vec::from_iter(new));
    }
    (all.feature, all.terms) = (Feature::Several(several), terms);
    Ok(all)
}
