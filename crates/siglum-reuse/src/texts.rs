//! The texts of one alignment, cut into units.
//!
//! The sources' units are laid end to end and numbered as *columns*; the target's are *rows*.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;
use siglum_text::{Text, Unit, Warning, WarningKind, words};

use crate::ReuseError;
use crate::references::Catalogue;

const LONGEST_UNIT: usize = 1 << 20;
/// Fifty Bibles, which take under 4 GB.
const MOST_BYTES: usize = 1 << 28;

/// A text with its units.
pub(crate) struct Divided<'a> {
    pub(crate) text: &'a Text,
    pub(crate) units: Cow<'a, [Unit]>,
}

pub(crate) struct Texts<'a> {
    pub(crate) sources: Vec<Divided<'a>>,
    pub(crate) target: Divided<'a>,
    pub(crate) columns: Columns,
}

/// Which columns belong to which source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    /// Each source's first column, then the total.
    starts: Vec<usize>,
}

impl<'a> Divided<'a> {
    fn new(text: &'a Text) -> Result<Self, ReuseError> {
        let units = text.units_or_sentences();
        if units.is_empty() || words(text.body_text()).next().is_none() {
            return Err(ReuseError::EmptyText(text.id().to_owned()));
        }
        if let Some(unit) = units.iter().find(|unit| unit.span.len() > LONGEST_UNIT) {
            return Err(ReuseError::UnitTooLong {
                text: text.id().to_owned(),
                reference: unit.reference.clone(),
                bytes: unit.span.len(),
                limit: LONGEST_UNIT,
            });
        }
        Ok(Self { text, units })
    }

    pub(crate) fn wording(&self, unit: &Unit) -> &'a str {
        &self.text.content()[unit.span.clone()]
    }

    fn has_lemmas(&self) -> bool {
        self.units.iter().any(|unit| unit.lemmas.is_some())
    }
}

impl<'a> Texts<'a> {
    pub(crate) fn new(sources: &'a [Text], target: &'a Text) -> Result<Self, ReuseError> {
        if sources.is_empty() {
            return Err(ReuseError::NoSources);
        }
        let bytes = sources.iter().chain([target]).map(|text| text.body().len()).sum();
        if bytes > MOST_BYTES {
            return Err(ReuseError::TooMuchText { bytes, limit: MOST_BYTES });
        }
        let mut ids = HashSet::default();
        if let Some(twin) = sources.iter().find(|source| !ids.insert(source.id())) {
            return Err(ReuseError::DuplicateSource(twin.id().to_owned()));
        }
        let (sources, target) = rayon::join(
            || sources.par_iter().map(Divided::new).collect::<Vec<_>>(),
            || Divided::new(target),
        );
        let sources = sources.into_iter().collect::<Result<Vec<_>, _>>()?;
        let columns = Columns::new(sources.iter().map(|source| source.units.len()));
        Ok(Self { sources, target: target?, columns })
    }

    /// The sources, then the target.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Divided<'a>> {
        self.sources.iter().chain([&self.target])
    }

    /// The rows that `range` cites, or all.
    pub(crate) fn rows(&self, range: Option<&str>) -> Result<Range<usize>, ReuseError> {
        match range {
            Some(range) => Catalogue::of([&self.target]).stretch(range),
            None => Ok(0..self.target.units.len()),
        }
    }

    /// Lemmas can be compared only with lemmas.
    pub(crate) fn have_lemmas(&self) -> bool {
        self.all().all(Divided::has_lemmas)
    }

    pub(crate) fn lemma_warning(&self, lemmas_expected: bool) -> Option<Warning> {
        let trouble = match (self.all().any(Divided::has_lemmas), lemmas_expected) {
            (true, _) => "lemmas were not used, because these texts have none",
            (false, true) => "Lee's model compares lemmas, and may miss links in texts with none",
            (false, false) => return None,
        };
        let bare = self.all().filter(|text| !text.has_lemmas());
        Warning::naming(
            WarningKind::Features,
            bare.map(|bare| bare.text.id().to_owned()).collect(),
            trouble,
        )
    }
}

impl Columns {
    pub(crate) fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut starts = vec![0];
        lengths.into_iter().for_each(|length| starts.push(starts[starts.len() - 1] + length));
        Self { starts }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    /// The source that `column` belongs to.
    pub(crate) fn source(&self, column: usize) -> usize {
        self.starts.partition_point(|&start| start <= column) - 1
    }

    /// The columns of a source.
    pub(crate) fn of(&self, source: usize) -> Range<usize> {
        self.starts[source]..self.starts[source + 1]
    }

    /// The columns of the source that `column` belongs to.
    pub(crate) fn around(&self, column: usize) -> Range<usize> {
        self.of(self.source(column))
    }

    /// The columns of each source.
    pub(crate) fn each(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.starts.windows(2).map(|pair| pair[0]..pair[1])
    }

    /// Refuses a `job` that would compare more than `limit` pairs of units.
    pub(crate) fn allow(
        &self,
        rows: usize,
        limit: u64,
        job: &'static str,
    ) -> Result<(), ReuseError> {
        let pairs = (rows as u64).saturating_mul(self.len() as u64);
        if pairs > limit { Err(ReuseError::TooManyPairs { job, pairs, limit }) } else { Ok(()) }
    }
}
