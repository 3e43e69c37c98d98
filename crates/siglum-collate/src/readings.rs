//! Which words of a column are one reading, differently spelt.
//!
//! A habit of spelling is a small difference that recurs in many words, and in a fair share of those
//! that give it the chance. An ending that changes only at the end of words is grammar.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::forms::Forms;

const FEWEST_WORDS: usize = 3;
const LEAST_SHARE: f64 = 0.08;
/// The most letters on one side of a difference.
const LONGEST_DIFFERENCE: usize = 2;
const MOST_DIFFERENCES: usize = 3;
/// Longer words, and a column's rarer forms, are only compared whole.
const LONGEST_WORD: usize = 32;
const MOST_FORMS: usize = 24;
/// Both forms are words of the text if each is what so many witnesses read at some place.
const UNANIMOUS: f64 = 0.9;

/// Each form of a column, with how many have it.
pub(crate) type Tally = Vec<(u32, usize)>;
/// Two ways to write some letters, in order.
type Habit = [String; 2];

/// Where two forms differ: the habits that would explain it, and whether it is at their end.
struct Difference {
    habits: Vec<Habit>,
    is_ending: bool,
}

/// For each column, the reading of each of its forms, numbered from the commonest.
pub(crate) fn readings(columns: &[Tally], forms: &Forms, witnesses: usize) -> Vec<Vec<u16>> {
    let mut differences = BTreeMap::new();
    for [a, b] in columns.iter().flat_map(pairs) {
        differences
            .entry([a, b])
            .or_insert_with(|| differ(&forms.written[a as usize], &forms.written[b as usize]));
    }
    let habits = habits(&differences, columns, forms);
    let is_settled = |column: &&Tally| {
        let filled: usize = column.iter().map(|(_, count)| count).sum();
        2 * filled > witnesses && column[0].1 > 1 && column[0].1 as f64 >= UNANIMOUS * filled as f64
    };
    let settled = HashSet::from_iter(columns.iter().filter(is_settled).map(|column| column[0].0));
    let is_spelling = |[a, b]: [u32; 2]| {
        let is_habit = |it: &Difference| it.habits.iter().any(|habit| habits.contains(habit));
        let is_learnt = differences[&[a, b]].as_ref().is_some_and(|all| all.iter().all(is_habit));
        (is_learnt || forms.keys[a as usize] == forms.keys[b as usize])
            && !(settled.contains(&a) && settled.contains(&b))
    };
    columns.iter().map(|column| group(column, is_spelling)).collect()
}

fn pairs(column: &Tally) -> impl Iterator<Item = [u32; 2]> {
    column.iter().take(MOST_FORMS).tuple_combinations().map(|(a, b)| [a.0.min(b.0), a.0.max(b.0)])
}

fn group(column: &Tally, is_spelling: impl Fn([u32; 2]) -> bool) -> Vec<u16> {
    let mut groups = Vec::from_iter(0..column.len());
    for (a, b) in (0..column.len().min(MOST_FORMS)).tuple_combinations() {
        let (first, last) = (groups[a].min(groups[b]), groups[a].max(groups[b]));
        if first != last
            && is_spelling([column[a].0.min(column[b].0), column[a].0.max(column[b].0)])
        {
            groups.iter_mut().filter(|group| **group == last).for_each(|group| *group = first);
        }
    }
    let mut sizes = vec![0; column.len()];
    groups.iter().zip(column).for_each(|(&group, (_, count))| sizes[group] += count);
    let mut ranks = vec![0; column.len()];
    let ranked = (0..column.len()).sorted_by_key(|&group| std::cmp::Reverse(sizes[group]));
    ranked.zip(0..).for_each(|(group, rank)| ranks[group] = rank);
    groups.into_iter().map(|group| ranks[group]).collect()
}

fn habits(
    differences: &BTreeMap<[u32; 2], Option<Vec<Difference>>>,
    columns: &[Tally],
    forms: &Forms,
) -> HashSet<Habit> {
    let mut words = BTreeMap::<&Habit, BTreeSet<u32>>::new();
    for ([form, _], all) in differences {
        if let Some([Difference { habits, is_ending: false }]) = all.as_deref() {
            habits.iter().for_each(|habit| _ = words.entry(habit).or_default().insert(*form));
        }
    }
    words.retain(|_, words| words.len() >= FEWEST_WORDS);
    // How many of the text's words have each run of letters.
    let mut chances = HashMap::<&str, usize>::from_iter(
        words.keys().flat_map(|habit| habit.iter()).map(|run| (run.as_str(), 0)),
    );
    for form in columns.iter().filter_map(|column| column.first()).map(|(form, _)| form).unique() {
        let word = &forms.written[*form as usize];
        let edges = Vec::from_iter(
            word.char_indices().map(|(at, _)| at).chain([word.len()]).take(LONGEST_WORD),
        );
        let runs = (1..=LONGEST_DIFFERENCE + 1)
            .flat_map(|length| edges.iter().zip(edges.iter().skip(length)));
        runs.map(|(&start, &end)| &word[start..end])
            .unique()
            .for_each(|run| chances.get_mut(run).into_iter().for_each(|count| *count += 1));
    }
    let is_common = |(habit, words): &(&Habit, BTreeSet<u32>)| {
        words.len() as f64
            >= LEAST_SHARE * chances[&*habit[0]].min(chances[&*habit[1]]).max(1) as f64
            && words.len() as f64
                >= LEAST_SHARE / 8.0 * chances[&*habit[0]].max(chances[&*habit[1]]) as f64
    };
    words.into_iter().filter(is_common).map(|(habit, _)| habit.clone()).collect()
}

/// None if the words differ too much to be spellings of one.
fn differ(a: &str, b: &str) -> Option<Vec<Difference>> {
    let [a, b] = [a, b].map(|word| Vec::from_iter(word.chars()));
    if a.len().max(b.len()) > LONGEST_WORD || a.iter().chain(&b).any(|letter| letter.is_numeric()) {
        return None;
    }
    // How many letters the rests of the two words have in common.
    let mut common = [[0_u8; LONGEST_WORD + 1]; LONGEST_WORD + 1];
    for (i, j) in (0..a.len()).rev().cartesian_product((0..b.len()).rev()) {
        common[i][j] = if a[i] == b[j] {
            common[i + 1][j + 1] + 1
        } else {
            common[i + 1][j].max(common[i][j + 1])
        };
    }
    let (mut found, mut i, mut j) = (Vec::new(), 0, 0);
    while i < a.len() || j < b.len() {
        let start = [i, j];
        while a.get(i) != b.get(j) {
            let passes_a = j == b.len() || (i < a.len() && common[i + 1][j] >= common[i][j + 1]);
            (i, j) = (i + usize::from(passes_a), j + usize::from(!passes_a));
        }
        if (i - start[0]).max(j - start[1]) > LONGEST_DIFFERENCE {
            return None;
        } else if [i, j] != start {
            let habit = |(before, after): (usize, usize)| {
                let side = |word: &[char], start: usize, end: usize| {
                    word.get(start.checked_sub(before)?..end + after)
                        .map(String::from_iter)
                        .filter(|it| !it.is_empty())
                };
                let mut habit = [side(&a, start[0], i)?, side(&b, start[1], j)?];
                habit.sort();
                Some(habit)
            };
            let habits = [(0, 0), (1, 0), (0, 1)].into_iter().filter_map(habit).collect();
            found.push(Difference { habits, is_ending: i + 1 >= a.len() && j + 1 >= b.len() });
        }
        (i, j) = (a.len().min(i + 1), b.len().min(j + 1));
    }
    (found.len() <= MOST_DIFFERENCES && common[0][0] > 0).then_some(found)
}
