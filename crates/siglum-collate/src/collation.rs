//! The table of the witnesses' words, from which everything else follows.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_core::wording::counted_as;
use siglum_core::{Diagnostic, Result, memory, require};
use siglum_text::{Interner, Text, WordRules};
use smart_default::SmartDefault;

use crate::align::align;
use crate::forms::Forms;
use crate::readings::{Tally, readings};
use crate::witness::Witness;

const MOST_WITNESSES: usize = 1000;
const MOST_WORDS: usize = 50_000_000;
const MOST_CELLS: usize = 1 << 28;
/// What a word takes while it is aligned, and a cell afterwards.
const BYTES_A_WORD: u64 = 48;
const BYTES_A_CELL: u64 = 8;
/// A witness that starts late or breaks off needs only this share of a lacuna's length.
const AT_AN_END: usize = 4;

/// A cell's reading, if it has none.
pub(crate) const ABSENT: u16 = u16::MAX - 1;
pub(crate) const LACUNA: u16 = u16::MAX;
const NO_WORD: u32 = u32::MAX;

/// How a table is made.
#[derive(Clone, Debug, SmartDefault, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CollateSettings {
    /// A witness that lacks so many words in a row has a lacuna, and one that lacks fewer omits them.
    #[default(30)]
    pub lacuna: usize,
}

/// Witnesses, aligned word by word.
#[derive(Clone, Debug, PartialEq)]
pub struct Collation {
    /// In the order of their sigla.
    pub(crate) witnesses: Vec<Witness>,
    /// For each witness and column, the place of its word, and that word's reading.
    words: Vec<Vec<u32>>,
    pub(crate) readings: Vec<Vec<u16>>,
    /// For each witness, the form of each word, as a place in `written`.
    pub(crate) forms: Vec<Vec<u32>>,
    pub(crate) keys: Vec<u32>,
    pub(crate) written: Vec<String>,
    /// For each column, whether most of the witnesses that survive there have a word.
    pub(crate) is_main: Vec<bool>,
    /// What bears on how far to trust it.
    pub warnings: Vec<Diagnostic>,
}

/// What one witness has at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell<'a> {
    /// A word.
    Word(Word<'a>),
    /// Nothing, though it has the text around.
    Absent,
    /// Nothing, because it has lost this part of the text. That says nothing of its descent.
    Lacuna,
}

/// A word in its column.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word<'a> {
    /// As it is written.
    pub text: &'a str,
    /// With its punctuation.
    pub pointed: &'a str,
    /// Its bytes in the witness's content.
    pub span: Range<usize>,
    /// The column's readings count from 0 for the commonest. Spellings of one word are one reading.
    pub reading: usize,
    /// A number that it shares with the words that differ from it at most in case and accents.
    pub form: usize,
}

/// How often two witnesses agree where the tradition varies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// The variations at which both can be read.
    pub compared: usize,
    /// Those at which they agree.
    pub agreed: usize,
}

/// Aligns the `texts` word by word. None is a base, and neither their ids nor their order matter.
///
/// # Errors
/// If there are fewer than 2 or over 1,000, if one has no words or is another work, or if they have
/// over 50 million words in all.
pub fn collate(texts: &[Text], settings: &CollateSettings) -> Result<Collation> {
    let rules = texts.first().map(|text| (**text.word_rules()).clone()).unwrap_or_default();
    check_count(texts.len())?;
    Collation::aligning(texts.par_iter().map(Witness::of).collect(), &rules, settings)
}

/// Aligns a few passages that need not be one work: the bytes of each column's word in each. It serves
/// Siglum's own crates.
pub fn columns_of(
    passages: &[(&str, Vec<Range<usize>>)],
    rules: &WordRules,
) -> Vec<Vec<Option<Range<usize>>>> {
    let witness = |(content, words): &(&str, Vec<Range<usize>>)| {
        let mut witness = Witness::default();
        words.iter().for_each(|word| _ = witness.push(&content[word.clone()], rules, true));
        witness
    };
    let forms = Forms::of(&Vec::from_iter(passages.iter().map(witness)), rules);
    let (places, count) =
        align(&forms, &vec![Vec::new(); passages.len()], false).unwrap_or_default();
    let mut columns = vec![vec![None; passages.len()]; count];
    for (at, (places, (_, words))) in places.iter().zip(passages).enumerate() {
        places
            .iter()
            .zip(words)
            .for_each(|(&place, word)| columns[place as usize][at] = Some(word.clone()));
    }
    columns
}

pub(crate) fn check_count(witnesses: usize) -> Result<()> {
    let given = counted_as(witnesses, "witness", "witnesses");
    match witnesses {
        0..2 => Err(Diagnostic::data(format!(
            "a collation needs at least two witnesses, and has {given}"
        ))
        .mend("give a file for each, or a table with a column for each")),
        2..=MOST_WITNESSES => Ok(()),
        _ => {
            Err(Diagnostic::data(format!("there are {given}, over the limit of {MOST_WITNESSES}"))
                .mend("collate fewer at a time"))
        }
    }
}

fn check(witnesses: &[Witness], settings: &CollateSettings) -> Result<()> {
    require(settings.lacuna > 0, "lacuna", 0, "at least 1")?;
    check_count(witnesses.len())?;
    let refuse = |siglum: &String, problem: &str, hint: &str| {
        Err(Diagnostic::data(format!("the witness {siglum:?} {problem}"))
            .about([siglum])
            .mend(hint.to_owned()))
    };
    if let Some(twice) = witnesses.iter().map(|witness| &witness.siglum).duplicates().next() {
        return refuse(twice, "is given twice", "rename one");
    } else if let Some(empty) = witnesses.iter().find(|witness| witness.words.is_empty()) {
        return refuse(&empty.siglum, "has no words", "leave it out");
    } else if let Some(long) =
        witnesses.iter().find(|witness| witness.content.len() >= NO_WORD as usize)
    {
        return refuse(&long.siglum, "has over 4 GiB", "collate a part at a time");
    }
    let words: usize = witnesses.iter().map(|witness| witness.words.len()).sum();
    if words > MOST_WORDS {
        let problem =
            format!("the witnesses have {words} words in all, over the limit of {MOST_WORDS}");
        return Err(Diagnostic::data(problem).mend("collate a part at a time"));
    }
    memory::require(words as u64 * BYTES_A_WORD, "collating them", "collate a part at a time")
}

/// A number for each word's reference, in the order of their letters.
fn references(witnesses: &[Witness]) -> Vec<Vec<u32>> {
    let mut numbers = Interner::default();
    let all = witnesses.iter().flat_map(|witness| &witness.units).map(|(_, reference)| reference);
    all.unique().sorted().for_each(|reference| _ = numbers.intern(reference));
    let own = |witness: &Witness| {
        let units =
            Vec::from_iter(witness.units.iter().map(|(_, reference)| numbers.intern(reference)));
        let words = 0..if units.is_empty() { 0 } else { witness.words.len() };
        words.map(|word| units[witness.unit(word).unwrap_or(0)]).collect()
    };
    witnesses.iter().map(own).collect()
}

/// A witness with the column of each of its words, and the columns at which it has a lacuna.
pub(crate) type Placed = (Witness, Vec<u32>, Vec<usize>);

impl Collation {
    pub(crate) fn aligning(
        mut witnesses: Vec<Witness>,
        rules: &WordRules,
        settings: &CollateSettings,
    ) -> Result<Self> {
        check(&witnesses, settings)?;
        witnesses.sort_by(|a, b| a.siglum.cmp(&b.siglum));
        let forms = Forms::of(&witnesses, rules);
        let (places, count) = align(&forms, &references(&witnesses), true).map_err(|stranger| {
            let siglum = &witnesses[stranger].siglum;
            let problem = format!("the witness {siglum:?} shares too little with the others to be a copy of the same work");
            Diagnostic::data(problem).about([siglum]).mend("leave it out, or align the texts to see what they share")
        })?;
        let mut table = Self::filled(witnesses, forms, &places, count)?;
        table.find_lacunae(settings.lacuna);
        Ok(table)
    }

    /// A table as someone has made it. Lacunae are looked for only if it marks none.
    pub(crate) fn given(
        mut placed: Vec<Placed>,
        count: usize,
        rules: &WordRules,
        settings: &CollateSettings,
    ) -> Result<Self> {
        placed.sort_by(|a, b| a.0.siglum.cmp(&b.0.siglum));
        let (witnesses, places, lacunae): (Vec<_>, Vec<_>, Vec<_>) =
            placed.into_iter().multiunzip();
        check(&witnesses, settings)?;
        let forms = Forms::of(&witnesses, rules);
        let mut table = Self::filled(witnesses, forms, &places, count)?;
        for (readings, lacunae) in table.readings.iter_mut().zip(&lacunae) {
            lacunae.iter().for_each(|&column| readings[column] = LACUNA);
        }
        table.find_lacunae(if lacunae.iter().all(Vec::is_empty) {
            settings.lacuna
        } else {
            usize::MAX
        });
        Ok(table)
    }

    fn filled(
        witnesses: Vec<Witness>,
        forms: Forms,
        places: &[Vec<u32>],
        count: usize,
    ) -> Result<Self> {
        let cells = count.saturating_mul(witnesses.len());
        if cells > MOST_CELLS {
            let problem =
                format!("the table would have {cells} cells, over the limit of {MOST_CELLS}");
            return Err(Diagnostic::data(problem).mend("collate a part at a time"));
        }
        memory::require(cells as u64 * BYTES_A_CELL, "the table", "collate a part at a time")?;
        let mut tallies = vec![Tally::new(); count];
        for (&place, &form) in places.iter().flatten().zip(forms.rows.iter().flatten()) {
            match tallies[place as usize].iter_mut().find(|(own, _)| *own == form) {
                Some((_, count)) => *count += 1,
                None => tallies[place as usize].push((form, 1)),
            }
        }
        tallies
            .iter_mut()
            .for_each(|tally| tally.sort_by_key(|&(form, count)| (Reverse(count), form)));
        let of_forms = readings(&tallies, &forms, witnesses.len());
        let row = |(places, own): (&Vec<u32>, &Vec<u32>)| {
            let (mut words, mut readings) = (vec![NO_WORD; count], vec![ABSENT; count]);
            for ((&place, form), word) in places.iter().zip(own).zip(0..) {
                let among = tallies[place as usize].iter().position(|(own, _)| own == form);
                (words[place as usize], readings[place as usize]) =
                    (word, of_forms[place as usize][among.unwrap_or(0)]);
            }
            (words, readings)
        };
        let (words, readings) = places.par_iter().zip(&forms.rows).map(row).unzip();
        let Forms { rows, keys, written, .. } = forms;
        Ok(Self {
            witnesses,
            words,
            readings,
            forms: rows,
            keys,
            written,
            is_main: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// A gap is measured in the words that most witnesses have, so another's addition makes none.
    fn find_lacunae(&mut self, shortest: usize) {
        // A witness that has not begun, or has ended, has no say in which those are.
        self.find_main(true);
        for readings in &mut self.readings {
            let (mut start, count) = (0, readings.len());
            for gap in readings.chunk_by_mut(|a, b| (*a == ABSENT) == (*b == ABSENT)) {
                let columns = start..start + gap.len();
                start = columns.end;
                let least = if columns.start == 0 || columns.end == count {
                    shortest.div_ceil(AT_AN_END)
                } else {
                    shortest
                };
                if gap[0] == ABSENT
                    && self.is_main[columns].iter().filter(|&&it| it).count() >= least
                {
                    gap.fill(LACUNA);
                }
            }
        }
        self.find_main(false);
    }

    fn find_main(&mut self, only_within: bool) {
        let mut leads = vec![0_i32; self.len()];
        for readings in &self.readings {
            let has_word = |reading: &u16| *reading < ABSENT;
            let own = readings.iter().position(has_word).unwrap_or(0)
                ..=readings.iter().rposition(has_word).unwrap_or(0);
            for (column, (lead, &reading)) in leads.iter_mut().zip(readings).enumerate() {
                let has_say = reading != LACUNA && (!only_within || own.contains(&column));
                *lead += i32::from(has_say) * if reading == ABSENT { -1 } else { 1 };
            }
        }
        self.is_main = leads.into_iter().map(|lead| lead >= 0).collect();
    }

    /// The witnesses' sigla, in the table's order, which is alphabetical.
    pub fn sigla(&self) -> Vec<&str> {
        self.witnesses.iter().map(|witness| witness.siglum.as_str()).collect()
    }

    /// The number of columns, each of which is one place in the text.
    #[allow(clippy::len_without_is_empty, reason = "a table always has words")]
    pub fn len(&self) -> usize {
        self.readings[0].len()
    }

    /// Whether at least half of the witnesses that survive at a column have a word there.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn is_usual(&self, column: usize) -> bool {
        self.is_main[column]
    }

    /// The string that a witness's spans index.
    ///
    /// # Panics
    /// If there is no such witness.
    pub fn content(&self, witness: usize) -> &str {
        &self.witnesses[witness].content
    }

    /// What a witness has in a column.
    ///
    /// # Panics
    /// If there is no such column or witness.
    pub fn cell(&self, column: usize, witness: usize) -> Cell<'_> {
        let (own, reading) = (&self.witnesses[witness], self.readings[witness][column]);
        match self.word(column, witness) {
            Some(word) => Cell::Word(Word {
                text: own.word(word),
                pointed: own.piece(word).trim(),
                span: own.span(word),
                reading: reading.into(),
                form: self.forms[witness][word] as usize,
            }),
            None if reading == LACUNA => Cell::Lacuna,
            None => Cell::Absent,
        }
    }

    pub(crate) fn word(&self, column: usize, witness: usize) -> Option<usize> {
        Some(self.words[witness][column]).filter(|&word| word != NO_WORD).map(|word| word as usize)
    }

    pub(crate) fn form(&self, column: usize, witness: usize) -> Option<u32> {
        self.word(column, witness).map(|word| self.forms[witness][word])
    }

    /// A witness's words in some columns, as they are written.
    pub(crate) fn wording(&self, columns: Range<usize>, witness: usize) -> String {
        let own = &self.witnesses[witness];
        let mut words = columns.filter_map(|column| self.word(column, witness)).peekable();
        let mut text = String::new();
        while let Some(word) = words.next() {
            text += &own.word(word).split_whitespace().join(" ");
            let is_apart =
                words.peek().is_some_and(|&next| own.span(word).end < own.span(next).start);
            text += if is_apart { " " } else { "" };
        }
        text
    }

    /// The place of a witness, by its siglum.
    pub(crate) fn witness(&self, siglum: &str, setting: &str) -> Result<usize> {
        let sigla = self.sigla();
        let similar = || {
            sigla
                .iter()
                .positions(|own| own.to_lowercase() == siglum.to_lowercase())
                .exactly_one()
                .ok()
        };
        sigla.iter().position(|own| *own == siglum).or_else(similar).ok_or_else(|| {
            let names = Vec::from_iter(sigla.iter().map(ToString::to_string));
            Diagnostic::bad_setting(
                setting,
                siglum,
                format!("one of {}", siglum_core::wording::first_few(&names)),
            )
        })
    }

    /// The witnesses in an order that their words alone decide, unless two are alike.
    pub(crate) fn by_content(&self) -> Vec<usize> {
        (0..self.witnesses.len())
            .sorted_by_key(|&witness| (&self.readings[witness], &self.forms[witness]))
            .collect()
    }
}
