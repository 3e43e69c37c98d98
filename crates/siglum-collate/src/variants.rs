//! Where a witness differs from a base, and in what way.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use crate::Collation;
use crate::collation::{ABSENT, LACUNA};

/// Words that change places have at most so many between them.
const NEAR: usize = 6;
/// A passage of so many words that stands anywhere else was moved there.
const PASSAGE: usize = 4;

/// How a witness differs at one place.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum VariantKind {
    /// It has other words.
    Substitution,
    /// It lacks words, though it has the text around them.
    Omission,
    /// It has more words.
    Addition,
    /// It has the same words in another order, or at another place.
    Transposition,
    /// It joins or splits words, and has the same letters.
    Division,
    /// It spells the same words otherwise.
    Spelling,
    /// It has lost this part of the text.
    Lacuna,
}

/// One witness's difference from a base.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// The witness's place in the table.
    pub witness: usize,
    /// The columns in which it differs.
    pub columns: Range<usize>,
    /// How it differs.
    pub kind: VariantKind,
    /// For a passage that was moved far, the columns of its other place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_place: Option<Range<usize>>,
}

/// The reading and the form in each column.
pub(crate) type Base = Vec<(u16, Option<u32>)>;

impl Collation {
    /// Every witness's differences from what most witnesses read, in the text's order.
    pub fn variants(&self) -> Vec<Variant> {
        self.variants_from(&self.majority())
    }

    pub(crate) fn majority(&self) -> Base {
        let commonest = |column: usize| {
            let having =
                (0..self.witnesses.len()).filter(|&witness| self.readings[witness][column] == 0);
            let forms =
                having.filter_map(|witness| self.form(column, witness)).sorted().dedup_with_count();
            let form = forms.max_by_key(|&(count, _)| count).filter(|_| self.is_main[column]);
            form.map_or((ABSENT, None), |(_, form)| (0, Some(form)))
        };
        (0..self.len()).into_par_iter().map(commonest).collect()
    }

    pub(crate) fn variants_from(&self, base: &Base) -> Vec<Variant> {
        let each = (0..self.witnesses.len())
            .into_par_iter()
            .flat_map_iter(|witness| Sides { table: self, base, witness }.variants());
        let mut found = Vec::from_par_iter(each);
        found.sort_by_key(|variant| (variant.columns.start, variant.columns.end));
        found
    }
}

struct Sides<'a> {
    table: &'a Collation,
    base: &'a Base,
    witness: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    Same,
    Respelt,
    Other,
    Lost,
}

impl Sides<'_> {
    /// None where neither has a word.
    fn likeness(&self, column: usize) -> Option<Likeness> {
        let (own, (base, form)) = (self.table.readings[self.witness][column], self.base[column]);
        Some(match (own, base) {
            (ABSENT | LACUNA, ABSENT | LACUNA) => return None,
            (LACUNA, _) => Likeness::Lost,
            _ if own != base => Likeness::Other,
            _ if self.table.form(column, self.witness) != form => Likeness::Respelt,
            _ => Likeness::Same,
        })
    }

    /// The forms of the base and of the witness.
    fn forms(&self, columns: &Range<usize>) -> [Vec<u32>; 2] {
        let base = columns.clone().filter_map(|column| self.base[column].1).collect();
        [base, columns.clone().filter_map(|column| self.table.form(column, self.witness)).collect()]
    }

    fn keys(&self, columns: &Range<usize>) -> [Vec<u32>; 2] {
        self.forms(columns)
            .map(|forms| forms.iter().map(|&form| self.table.keys[form as usize]).collect())
    }

    fn is_reordered(&self, columns: &Range<usize>) -> bool {
        let [base, own] = self.keys(columns);
        base != own && base.iter().sorted().eq(own.iter().sorted())
    }

    fn kind(&self, columns: &Range<usize>) -> VariantKind {
        let [base, own] = self.forms(columns);
        let letters = |forms: &[u32]| {
            String::from_iter(forms.iter().map(|&form| self.table.written[form as usize].as_str()))
        };
        match () {
            () if own.is_empty() => VariantKind::Omission,
            () if base.is_empty() => VariantKind::Addition,
            () if letters(&base) == letters(&own) => VariantKind::Division,
            () if self.is_reordered(columns) => VariantKind::Transposition,
            () => VariantKind::Substitution,
        }
    }

    fn variants(&self) -> Vec<Variant> {
        let columns = Vec::from_iter(
            (0..self.table.len()).filter_map(|column| Some((column, self.likeness(column)?))),
        );
        let mut found: Vec<Variant> = Vec::new();
        for run in columns.chunk_by(|a, b| a.1 == b.1 && a.1 != Likeness::Respelt) {
            let columns = run[0].0..run[run.len() - 1].0 + 1;
            let kind = match run[0].1 {
                Likeness::Same => continue,
                Likeness::Respelt => VariantKind::Spelling,
                Likeness::Lost => VariantKind::Lacuna,
                Likeness::Other => self.kind(&columns),
            };
            let recent = found.iter().rposition(|last| last.kind != VariantKind::Spelling);
            let changes_places = |&last: &usize| {
                let between = found[last].columns.end..columns.start;
                found[last].kind < VariantKind::Transposition
                    && between.filter(|&column| self.base[column].1.is_some()).nth(NEAR).is_none()
                    && self.is_reordered(&(found[last].columns.start..columns.end))
            };
            match recent.filter(|_| kind < VariantKind::Transposition).filter(changes_places) {
                Some(last) => {
                    found.truncate(last + 1);
                    (found[last].columns.end, found[last].kind) =
                        (columns.end, VariantKind::Transposition);
                }
                None => {
                    found.push(Variant { witness: self.witness, columns, kind, other_place: None })
                }
            }
        }
        self.link_moved(&mut found);
        found
    }

    /// Pairs a passage that the witness lacks with one that it adds, if most of their words are the same.
    fn link_moved(&self, variants: &mut [Variant]) {
        let lacks = |kind| matches!(kind, VariantKind::Omission | VariantKind::Lacuna);
        let side = |it: &Variant| {
            Some(usize::from(!lacks(it.kind)))
                .filter(|_| lacks(it.kind) || it.kind == VariantKind::Addition)
        };
        let passage = |(at, variant): (usize, &Variant)| {
            let keys = std::mem::take(&mut self.keys(&variant.columns)[side(variant)?]);
            (keys.len() >= PASSAGE).then_some((at, keys))
        };
        let (lacking, added): (Vec<_>, Vec<_>) = variants
            .iter()
            .enumerate()
            .filter_map(passage)
            .partition(|(at, _)| lacks(variants[*at].kind));
        let homes = HashMap::from_iter(
            lacking
                .iter()
                .enumerate()
                .flat_map(|(home, (_, keys))| keys.windows(2).map(move |pair| (pair, home))),
        );
        for (at, keys) in &added {
            let votes =
                keys.windows(2).filter_map(|pair| homes.get(pair)).sorted().dedup_with_count();
            let Some((votes, (home, lacked))) =
                votes.max().map(|(votes, &home)| (votes, &lacking[home]))
            else {
                continue;
            };
            if 2 * votes >= keys.len().max(lacked.len()) && variants[*home].other_place.is_none() {
                for (own, other) in [(*at, *home), (*home, *at)] {
                    variants[own].other_place = Some(variants[other].columns.clone());
                    variants[own].kind = VariantKind::Transposition;
                }
            }
        }
    }
}
