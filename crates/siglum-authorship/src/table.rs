//! The table of frequencies from which stylo's methods start.

use siglum_distance::check_rows;
use siglum_features::{CountSettings, FeatureMatrix, Frequencies, VocabularySettings, count};
use siglum_text::{Corpus, Warning};

use crate::Subject;
use crate::error::Result;
use crate::subject::unequal_lengths;

pub(crate) struct Table {
    pub(crate) texts: Vec<Subject>,
    pub(crate) matrix: FeatureMatrix,
    pub(crate) warnings: Vec<Warning>,
}

impl Table {
    pub(crate) fn count(
        corpus: &Corpus,
        counting: &CountSettings,
        terms: &VocabularySettings,
    ) -> Result<Self> {
        let counts = count(corpus, counting)?;
        check_rows(counts.samples().len())?;
        let Frequencies { table: matrix, mut warnings, .. } =
            Frequencies::from_counts(&counts, terms)?;
        warnings.extend(unequal_lengths(counts.samples()));
        Ok(Self { texts: counts.samples().iter().map(Subject::of).collect(), matrix, warnings })
    }

    pub(crate) fn select(table: &FeatureMatrix, terms: &VocabularySettings) -> Result<Self> {
        check_rows(table.rows().len())?;
        let Frequencies { table: matrix, warnings, .. } = Frequencies::from_table(table, terms)?;
        Ok(Self {
            texts: table.rows().iter().map(|id| Subject::named(id)).collect(),
            matrix,
            warnings,
        })
    }
}
