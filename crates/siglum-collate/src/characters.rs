//! The table as variations, each of which divides the witnesses once. Spellings and lacunae divide none.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use crate::collation::{ABSENT, LACUNA};
use crate::{Agreement, Collation};

/// The state of a witness that cannot be read here.
pub(crate) const UNKNOWN: u8 = u8::MAX;
/// A column's rarer readings count as unknown.
const MOST_STATES: u16 = 16;

pub(crate) struct Character {
    pub(crate) columns: Range<usize>,
    /// One for each witness, from 0.
    pub(crate) states: Vec<u8>,
}

impl Collation {
    /// Other words, omissions and additions, in the text's order. One of several words counts once.
    pub(crate) fn characters(&self) -> Vec<Character> {
        let gaps = Vec::from_iter((0..self.witnesses.len()).map(|witness| self.omissions(witness)));
        let covers = |witness: usize, columns: &Range<usize>| {
            let own: &[Range<usize>] = &gaps[witness];
            own.get(own.partition_point(|gap| gap.end < columns.end))
                .is_some_and(|gap| gap.start <= columns.start)
        };
        let (mut found, mut last) = (Vec::<Character>::new(), [None::<usize>; 2]);
        let mut previous_main = 0;
        for column in 0..self.len() {
            let cells = || self.readings.iter().map(|readings| readings[column]).enumerate();
            let words = cells()
                .map(|(_, reading)| if reading < MOST_STATES { reading as u8 } else { UNKNOWN });
            let presence = cells().map(|(witness, reading)| match reading {
                LACUNA => UNKNOWN,
                ABSENT if covers(witness, &(column..column + 1)) => UNKNOWN,
                ABSENT => 0,
                _ => 1,
            });
            let kinds = [
                cells()
                    .any(|(_, reading)| (1..MOST_STATES).contains(&reading))
                    .then(|| words.collect_vec()),
                (!self.is_main[column])
                    .then(|| presence.collect_vec())
                    .filter(|it| it.contains(&0) && it.contains(&1)),
            ];
            for (states, last) in kinds.into_iter().zip(&mut last) {
                let Some(states) = states else { continue };
                match last
                    .map(|last| &mut found[last])
                    .filter(|it| it.columns.end > previous_main && it.states == states)
                {
                    Some(character) => character.columns.end = column + 1,
                    None => {
                        *last = Some(found.len());
                        found.push(Character { columns: column..column + 1, states });
                    }
                }
            }
            previous_main = if self.is_main[column] { column } else { previous_main };
        }
        let mut omitters = BTreeMap::<_, Vec<usize>>::new();
        for (witness, own) in gaps.iter().enumerate() {
            own.iter()
                .for_each(|gap| omitters.entry((gap.start, gap.end)).or_default().push(witness));
        }
        for ((start, end), omitters) in omitters {
            let is_lost = |witness: usize| {
                covers(witness, &(start..end))
                    || self.readings[witness][start] == LACUNA
                    || self.readings[witness][end - 1] == LACUNA
            };
            let mut states =
                Vec::from_iter((0..gaps.len()).map(|it| if is_lost(it) { UNKNOWN } else { 0 }));
            omitters.into_iter().for_each(|witness| states[witness] = 1);
            found.extend(states.contains(&0).then_some(Character { columns: start..end, states }));
        }
        found.sort_by_key(|character| character.columns.start);
        found
    }

    /// The runs of columns in which a witness lacks what most have.
    fn omissions(&self, witness: usize) -> Vec<Range<usize>> {
        let main = Vec::from_iter((0..self.len()).filter(|&column| self.is_main[column]));
        let lacks = |&column: &usize| self.readings[witness][column] == ABSENT;
        let runs = main.chunk_by(|a, b| lacks(a) == lacks(b)).filter(|run| lacks(&run[0]));
        runs.map(|run| run[0]..run[run.len() - 1] + 1).collect()
    }

    /// For each two witnesses, how often they agree at the real variations.
    pub fn agreement(&self) -> Vec<Vec<Agreement>> {
        let characters = self.characters();
        let states =
            |witness: usize| Vec::from_iter(characters.iter().map(|it| it.states[witness]));
        let rows = Vec::from_iter((0..self.witnesses.len()).map(states));
        let compare = |a: &Vec<u8>, b: &Vec<u8>| {
            let count = |test: fn(u8, u8) -> bool| {
                a.iter().zip(b).map(|(&a, &b)| usize::from(test(a, b))).sum()
            };
            Agreement {
                compared: count(|a, b| (a != UNKNOWN) & (b != UNKNOWN)),
                agreed: count(|a, b| (a == b) & (a != UNKNOWN)),
            }
        };
        rows.par_iter().map(|a| rows.iter().map(|b| compare(a, b)).collect()).collect()
    }

    /// The finding in a sentence.
    pub fn summary(&self) -> String {
        let (witnesses, places) =
            (self.witnesses.len(), siglum_core::wording::counted(self.len(), "place"));
        let variations = siglum_core::wording::counted(self.characters().len(), "variation");
        format!(
            "{witnesses} witnesses are aligned in {places}, and have {variations} besides those of spelling."
        )
    }
}
