//! The text of one witness, with the others' readings.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;
use siglum_core::Result;

use crate::collation::ABSENT;
use crate::{Collation, Variant, VariantKind};

/// A longer lemma is given by its first and last words.
const LONGEST_LEMMA: usize = 6;

/// A negative apparatus: a witness that an entry does not name agrees with the base, or has a lacuna.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Apparatus {
    /// The siglum of the witness whose text is printed.
    pub base: String,
    /// Its words, each with its punctuation and the space after it.
    #[serde(skip)]
    pub text: Vec<String>,
    /// In the text's order.
    pub entries: Vec<Entry>,
}

/// The readings for some words of the base.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The places of the words in the base, from 0. An addition is given at the word beside it.
    pub words: Range<usize>,
    /// The reference of the unit in which they start, if the base has units.
    pub reference: Option<String>,
    /// The words.
    pub lemma: String,
    /// What other witnesses have.
    pub readings: Vec<Reading>,
}

/// What some witnesses have in place of a lemma.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// How it differs.
    pub kind: VariantKind,
    /// Its words, in the commonest spelling. There are none for an omission or a lacuna.
    pub text: String,
    /// The editor's abbreviation that follows them, such as `om.`, if any.
    pub remark: Option<&'static str>,
    /// The sigla.
    pub witnesses: Vec<String>,
}

impl Apparatus {
    /// Against the witness `base`, or else the one that is nearest to what most witnesses read.
    /// Spellings and the division of words are left out, unless it is `with_spellings`.
    ///
    /// # Errors
    /// If `base` is no witness.
    pub fn new(table: &Collation, base: Option<&str>, with_spellings: bool) -> Result<Self> {
        let faults = |witness: usize| {
            table.readings[witness]
                .iter()
                .zip(&table.is_main)
                .filter(
                    |&(&reading, &is_main)| if is_main { reading != 0 } else { reading < ABSENT },
                )
                .count()
        };
        let typical =
            || table.by_content().into_iter().min_by_key(|&witness| faults(witness)).unwrap_or(0);
        let base = base.map_or_else(|| Ok(typical()), |base| table.witness(base, "base"))?;
        let (own, columns) = (&table.witnesses[base], 0..table.len());
        let places =
            Vec::from_iter(columns.clone().filter(|&column| table.word(column, base).is_some()));
        let against = columns
            .map(|column| (table.readings[base][column], table.form(column, base)))
            .collect();

        let mut entries = BTreeMap::<_, BTreeMap<_, Vec<Variant>>>::new();
        for variant in table.variants_from(&against) {
            if !with_spellings
                && matches!(variant.kind, VariantKind::Spelling | VariantKind::Division)
            {
                continue;
            }
            let [start, end] = [variant.columns.start, variant.columns.end]
                .map(|edge| places.partition_point(|&it| it < edge));
            let remark = match (variant.kind, start == end) {
                (VariantKind::Omission, _) => Some("om."),
                (VariantKind::Lacuna, _) => Some("lac."),
                (VariantKind::Addition, _) => Some(if start == 0 { "praem." } else { "add." }),
                (VariantKind::Transposition, true) => Some("huc transp."),
                (VariantKind::Transposition, false) => {
                    Some(if variant.other_place.is_some() { "alio transp." } else { "transp." })
                }
                _ => None,
            };
            let words = if start < end { (start, end) } else { (start.max(1) - 1, start.max(1)) };
            let word = |column| {
                let form = table.form(column, variant.witness)?;
                Some((
                    column,
                    if with_spellings {
                        form
                    } else {
                        table.readings[variant.witness][column].into()
                    },
                ))
            };
            let reading =
                (variant.kind, remark, Vec::from_iter(variant.columns.clone().filter_map(word)));
            entries.entry(words).or_default().entry(reading).or_default().push(variant);
        }
        let entry = |((start, end), readings): ((usize, usize), BTreeMap<_, _>)| {
            let reading = |((kind, remark, _), variants): ((_, _, _), Vec<Variant>)| {
                let wordings = variants
                    .iter()
                    .map(|it| table.wording(it.columns.clone(), it.witness))
                    .sorted();
                let text = wordings
                    .dedup_with_count()
                    .max_by_key(|(count, _)| *count)
                    .map(|(_, it)| it)
                    .unwrap_or_default();
                let witnesses = variants
                    .iter()
                    .map(|it| it.witness)
                    .sorted()
                    .map(|it| table.witnesses[it].siglum.clone());
                Reading { kind, text, remark, witnesses: witnesses.collect() }
            };
            let wording =
                |first: usize, last: usize| table.wording(places[first]..places[last] + 1, base);
            let lemma = match end - start {
                ..=LONGEST_LEMMA => wording(start, end - 1),
                _ => format!("{} … {}", wording(start, start + 1), wording(end - 2, end - 1)),
            };
            let reference = own.unit(start).map(|unit| own.units[unit].1.clone());
            Entry {
                words: start..end,
                reference,
                lemma,
                readings: readings.into_iter().map(reading).collect(),
            }
        };
        let text = (0..own.words.len()).map(|word| own.piece(word).to_owned()).collect();
        Ok(Self {
            base: own.siglum.clone(),
            text,
            entries: entries.into_iter().map(entry).collect(),
        })
    }
}

impl Entry {
    /// Where it stands: the base's reference, or else the number of its word.
    pub fn place(&self) -> String {
        self.reference.clone().unwrap_or_else(|| (self.words.start + 1).to_string())
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            [self.text.as_str()].into_iter().filter(|text| !text.is_empty()).chain(self.remark);
        write!(out, "{}", words.chain(self.witnesses.iter().map(String::as_str)).format(" "))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}] {}", self.lemma, self.readings.iter().format("; "))
    }
}

/// An entry on each line, after its place.
impl fmt::Display for Apparatus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line =
            |entry: &Entry| siglum_core::wording::printable(&format!("{} {entry}", entry.place()));
        self.entries.iter().try_for_each(|entry| writeln!(out, "{}", line(entry)))
    }
}
