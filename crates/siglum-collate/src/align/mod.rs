//! Progressive alignment: the witnesses are laid into a table one at a time, the most typical
//! first, and then each is taken out and laid in again.

mod anchors;
mod path;
mod profile;

use itertools::Itertools;
use siglum_core::progress::Stage;

use self::anchors::{NONE, inner, longest_chain, phrases};
use self::profile::{Profile, Row};
use crate::forms::Forms;

const ROUNDS: usize = 3;
/// An anchor has so many agreeing words on either side. The others may yet move.
const MARGIN: usize = 2;
/// A witness of so many words that has anchors at a smaller share of them is another work.
const LONG: usize = 500;
const FEWEST_ANCHORS: f64 = 0.02;
/// So is any of which a smaller share agrees with the table.
const LEAST_AGREEMENT: f64 = 0.3;
/// References are used if so many anchors have the same on both sides. Pages' numbers do not.
const SAME_REFERENCES: f64 = 0.8;

/// For each witness the column of each word, and how many columns there are.
pub(crate) type Aligned = (Vec<Vec<u32>>, usize);

/// If it `is_strict`, it fails with a witness that is another work. `references` has a number for
/// each word, or none for a witness without them.
pub(crate) fn align(
    forms: &Forms,
    references: &[Vec<u32>],
    is_strict: bool,
) -> Result<Aligned, usize> {
    let content = |witness: usize| (&forms.rows[witness], &references[witness]);
    let sorted = Vec::from_iter((0..forms.rows.len()).sorted_by_key(|&witness| content(witness)));
    let groups = Vec::from_iter(sorted.chunk_by(|&a, &b| content(a) == content(b)));
    let row = |group: &&[usize]| Row {
        forms: &forms.rows[group[0]],
        references: &references[group[0]],
        columns: Vec::new(),
    };
    let mut rows = Vec::from_iter(groups.iter().map(row));
    let (phrases, count) = phrases(&Vec::from_iter(rows.iter().map(|row| row.forms)), &forms.keys);
    let (mut profile, mut homes, mut longest) = (Profile::new(forms), vec![NONE; count], 0);
    let order = most_typical_first(&phrases, count, &groups);
    let stage = Stage::new("collating", rows.len() * (1 + ROUNDS));
    for &at in &order {
        let (row, shared) = (&mut rows[at], longest.min(phrases[at].len()));
        let home = |(word, &phrase): (usize, &u32)| {
            Some([word, *profile.places.get(*homes.get(phrase as usize)? as usize)? as usize])
        };
        let mut chain =
            longest_chain(&Vec::from_iter(phrases[at].iter().enumerate().filter_map(home)));
        let unique = phrases[at].iter().filter(|&&phrase| phrase != NONE).count().min(shared);
        if is_strict && unique >= LONG && (chain.len() as f64) < FEWEST_ANCHORS * unique as f64 {
            return Err(groups[at][0]);
        }
        let is_astray = |&[word, place]: &[usize; 2]| {
            let theirs = profile.at(place).reference;
            row.references.get(word).is_some_and(|&own| own != theirs && theirs != NONE)
        };
        match chain.iter().filter(|pair| is_astray(pair)).count() as f64 {
            astray if astray > (1.0 - SAME_REFERENCES) * chain.len() as f64 => row.references = &[],
            _ => chain.retain(|pair| !is_astray(pair)),
        }
        let anchors = inner(&chain, MARGIN - 1, |a, b| adjoin(&profile, a, b));
        stage.step(|| profile.add(row, &anchors));
        let agrees = |(&form, &column): (&u32, &u32)| {
            let column = &profile.columns[column as usize];
            let same = column
                .readings
                .iter()
                .filter(|(other, _)| forms.keys[*other as usize] == forms.keys[form as usize]);
            same.map(|(_, count)| count).sum::<u32>() > 1
        };
        if is_strict
            && (row.forms.iter().zip(&row.columns).filter(|&it| agrees(it)).count() as f64)
                < LEAST_AGREEMENT * shared as f64
        {
            return Err(groups[at][0]);
        }
        for (&phrase, &column) in phrases[at].iter().zip(&row.columns) {
            homes
                .get_mut(phrase as usize)
                .filter(|home| **home == NONE)
                .into_iter()
                .for_each(|home| *home = column);
        }
        longest = longest.max(row.forms.len());
    }
    for &at in std::iter::repeat_n(&order, if rows.len() > 2 { ROUNDS } else { 0 }).flatten() {
        stage.step(|| lay_again(&mut profile, &mut rows[at]));
    }
    let mut columns = vec![Vec::new(); forms.rows.len()];
    for (group, row) in groups.iter().zip(&rows) {
        for &witness in *group {
            columns[witness] =
                row.columns.iter().map(|&column| profile.places[column as usize]).collect();
        }
    }
    Ok((columns, profile.order.len()))
}

/// Whether only columns that few witnesses fill lie between two places.
fn adjoin(profile: &Profile<'_>, first: usize, last: usize) -> bool {
    (first + 1..last).all(|place| 4 * profile.at(place).filled <= profile.at(first).filled)
}

fn lay_again(profile: &mut Profile<'_>, row: &mut Row<'_>) {
    profile.remove(row);
    let settled = |(word, (&form, &column)): (usize, (&u32, &u32))| {
        profile
            .agrees(&profile.columns[column as usize], form)
            .then(|| [word, profile.places[column as usize] as usize])
    };
    let settled =
        Vec::from_iter(row.forms.iter().zip(&row.columns).enumerate().filter_map(settled));
    let anchors = inner(&settled, MARGIN, |a, b| adjoin(profile, a, b));
    profile.add(row, &anchors);
}

/// By how many of the other witnesses' phrases each has.
fn most_typical_first(phrases: &[Vec<u32>], count: usize, groups: &[&[usize]]) -> Vec<usize> {
    let own = |at: usize| {
        phrases[at].iter().filter(|&&phrase| phrase != NONE).map(|&phrase| phrase as usize)
    };
    let mut holders = vec![0; count];
    for (at, group) in groups.iter().enumerate() {
        own(at).for_each(|phrase| holders[phrase] += group.len());
    }
    let shared = |at: usize| own(at).map(|phrase| holders[phrase] - 1).sum::<usize>();
    (0..phrases.len())
        .sorted_by_cached_key(|&at| std::cmp::Reverse((shared(at), phrases[at].len())))
        .collect()
}
