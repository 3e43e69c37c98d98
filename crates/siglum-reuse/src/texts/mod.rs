//! The texts of one alignment, cut into units.
//!
//! The sources' units are laid end to end and numbered as *columns*; the target's are *rows*.

mod columns;
mod references;

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use siglum_core::{Diagnostic, Kind, Result, job, message};
use siglum_text::{Text, Unit, words};

pub(crate) use self::columns::Columns;
pub(crate) use self::references::Catalogue;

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

impl<'a> Divided<'a> {
    fn new(text: &'a Text) -> Result<Self> {
        let units = text.units_or_sentences();
        if units.is_empty() || words(text.body_text()).next().is_none() {
            return Err(Diagnostic::data(format!("the text {:?} has no words", text.id()))
                .mend("check the file or leave it out")
                .about([text.id()]));
        }
        if let Some(unit) = units.iter().find(|unit| unit.span.len() > LONGEST_UNIT) {
            let (id, reference, bytes) = (text.id(), &unit.reference, unit.span.len());
            let problem = format!(
                "unit {reference:?} of {id:?} has {bytes} bytes, over the limit of {LONGEST_UNIT} \
                 for one unit"
            );
            let hint = "divide it, or give the text as plain prose";
            return Err(Diagnostic::data(problem).mend(hint).about([id]));
        }
        Ok(Self { text, units })
    }

    fn has_lemmas(&self) -> bool {
        self.units.iter().any(|unit| unit.lemmas.is_some())
    }
}

/// The references of `texts`.
pub(crate) fn catalogue<'a>(texts: impl IntoIterator<Item = &'a Divided<'a>>) -> Catalogue {
    let references = |text: &Divided<'_>| {
        (text.text.id().to_owned(), text.units.iter().map(|unit| unit.reference.clone()).collect())
    };
    Catalogue::new(texts.into_iter().map(references).collect())
}

impl<'a> Texts<'a> {
    pub(crate) fn new(sources: &'a [Text], target: &'a Text) -> Result<Self> {
        if sources.is_empty() {
            return Err(Diagnostic::data("no source text").mend("give at least one"));
        }
        let bytes: usize = sources.iter().chain([target]).map(|text| text.body().len()).sum();
        if bytes > MOST_BYTES {
            let problem = format!(
                "the texts have {bytes} bytes, over the limit of {MOST_BYTES} for one alignment"
            );
            let hint =
                message!("find the likely sources with {}, and align with those", job("search"));
            return Err(Diagnostic::data(problem).mend(hint));
        }
        if let Some(twin) = sources.iter().map(Text::id).duplicates().next() {
            let problem = format!("two sources have the id {twin:?}");
            return Err(Diagnostic::data(problem).mend("rename one").about([twin]));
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

    /// The wording of every column, and then of these `rows`.
    pub(crate) fn wording(&self, rows: Range<usize>) -> Vec<&'a str> {
        let sources = self.sources.iter().map(|source| (source.text, &source.units[..]));
        let texts = sources.chain([(self.target.text, &self.target.units[rows])]);
        texts
            .flat_map(|(text, units)| units.iter().map(|unit| &text.content()[unit.span.clone()]))
            .collect()
    }

    /// The rows that `range` cites, or all.
    pub(crate) fn rows(&self, range: Option<&str>) -> Result<Range<usize>> {
        range.map_or(Ok(0..self.target.units.len()), |it| catalogue([&self.target]).stretch(it))
    }

    /// Lemmas can be compared only with lemmas.
    pub(crate) fn have_lemmas(&self) -> bool {
        self.all().all(Divided::has_lemmas)
    }

    pub(crate) fn lemma_warning(&self, lemmas_expected: bool) -> Option<Diagnostic> {
        let trouble = match (self.all().any(Divided::has_lemmas), lemmas_expected) {
            (true, _) => "lemmas were not used, because these texts have none",
            (false, true) => "Lee's model compares lemmas, and may miss links in texts with none",
            (false, false) => return None,
        };
        let bare = self.all().filter(|text| !text.has_lemmas());
        Diagnostic::new(Kind::Features, trouble)
            .naming(bare.map(|bare| bare.text.id().to_owned()).collect())
    }
}
