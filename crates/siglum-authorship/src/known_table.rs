//! A user's own table of figures, in place of known texts.

use std::collections::HashMap;

use siglum_core::{Diagnostic, Kind, Result};
use siglum_distance::{check_rows, check_values};
use siglum_features::{CountSettings, FeatureMatrix, VocabularySettings};

use crate::Subject;
use crate::known::no_label;
use crate::numeric::columns_of;
use crate::roster::Roster;
use crate::style::Tally;
use crate::table::{Table, Tabulate, is_plain};

/// Each row is a work, and its author is what precedes the first `_` of its name.
pub(crate) struct KnownTable {
    pub(crate) texts: Vec<Subject>,
    pub(crate) terms: Vec<String>,
    pub(crate) tally: Tally,
    pub(crate) roster: Roster,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl KnownTable {
    pub(crate) fn new(
        table: &FeatureMatrix,
        counting: &CountSettings,
        terms: &VocabularySettings,
    ) -> Result<Self> {
        if !is_plain(counting) {
            return Err(Diagnostic::usage("a choice of features or samples is given")
                .mend("it must be left out for a table"));
        }
        let Table { texts, matrix, warnings } = table.tabulate(counting, terms)?;
        check_values(matrix.values())?;
        let label = |text: &Subject| text.label.clone().ok_or_else(|| no_label(&text.id));
        let labels = texts.iter().map(label).collect::<Result<Vec<_>>>()?;
        let values = matrix.values();
        let bits =
            |&row: &usize| Vec::from_iter(values.row(row).iter().map(|value| value.to_bits()));
        let mut order = Vec::from_iter(0..texts.len());
        order.sort_by_cached_key(bits);
        // Equal rows are one work, so that neither vouches for the other.
        let mut works = vec![0; texts.len()];
        for (work, rows) in order.chunk_by(|&a, &b| values.row(a) == values.row(b)).enumerate() {
            rows.iter().for_each(|&row| works[row] = work);
        }
        let (roster, tally) = (Roster::new(&labels, &works, order)?, Tally::of_table(values));
        Ok(Self { texts, terms: matrix.columns().to_vec(), tally, roster, warnings })
    }

    /// The rows of a `questioned` table in the known columns, and a warning of those that are known too.
    pub(crate) fn ask(
        &self,
        questioned: &FeatureMatrix,
    ) -> Result<(Vec<Subject>, Tally, Option<Diagnostic>)> {
        check_rows(questioned.rows().len())?;
        let loose = |name: &String| name.trim().to_lowercase();
        let names = questioned.columns();
        // Grammar rules and tags may differ in case alone, so the very name goes first.
        let exact: HashMap<&String, usize> = names.iter().zip(0..).collect();
        let alike: HashMap<String, usize> = names.iter().map(loose).zip(0..).collect();
        let column = |term: &String| {
            let found = exact.get(term).or_else(|| alike.get(&loose(term)));
            found.copied().ok_or_else(|| {
                Diagnostic::data(format!("the questioned table has no column {term:?}"))
                    .mend("give both tables the same columns")
            })
        };
        let columns = self.terms.iter().map(column).collect::<Result<Vec<_>>>()?;
        let values = columns_of(questioned.values(), &columns);
        check_values(values.view())?;
        let rows = questioned.rows().iter().zip(values.rows());
        let known =
            rows.filter(|(_, row)| self.tally.counts.rows().into_iter().any(|known| known == row));
        let trouble = "in the known table too, so the answer proves nothing";
        let copies = Diagnostic::new(Kind::Duplicate, trouble)
            .naming(known.map(|(id, _)| id.clone()).collect());
        Ok((Subject::of_rows(questioned), Tally::of_table(values.view()), copies))
    }
}
