//! Places at which a witness surely meets the table, so that only what lies between is searched.

use foldhash::HashMap;

pub(super) const NONE: u32 = u32::MAX;
const PHRASE: usize = 3;

/// For each word of each row, a number for the phrase around it. A phrase that any row has twice has none.
pub(super) fn phrases(rows: &[&[u32]], keys: &[u32]) -> (Vec<Vec<u32>>, usize) {
    let (mut numbers, mut last_row, mut is_repeated) = (HashMap::default(), Vec::new(), Vec::new());
    let numbered = |(row, forms): (usize, &&[u32])| {
        let mut own = vec![NONE; forms.len()];
        for (phrase, number) in forms.array_windows::<PHRASE>().zip(own.iter_mut().skip(PHRASE / 2))
        {
            let next = numbers.len() as u32;
            *number = *numbers.entry(phrase.map(|form| keys[form as usize])).or_insert(next);
            if *number == next {
                last_row.push(row);
                is_repeated.push(false);
            } else if std::mem::replace(&mut last_row[*number as usize], row) == row {
                is_repeated[*number as usize] = true;
            }
        }
        own
    };
    let mut all = Vec::from_iter(rows.iter().enumerate().map(numbered));
    let repeated =
        all.iter_mut().flatten().filter(|number| is_repeated.get(**number as usize) == Some(&true));
    repeated.for_each(|number| *number = NONE);
    (all, is_repeated.len())
}

/// The most of these pairs, which rise in their first place, that also rise in their second.
pub(super) fn longest_chain(pairs: &[[usize; 2]]) -> Vec<[usize; 2]> {
    let (mut ends, mut before) = (Vec::<usize>::new(), Vec::with_capacity(pairs.len()));
    for (at, pair) in pairs.iter().enumerate() {
        let length = match ends.last() {
            Some(&last) if pairs[last][1] < pair[1] => ends.len(),
            _ => ends.partition_point(|&end| pairs[end][1] < pair[1]),
        };
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        ends.splice(length..ends.len().min(length + 1), [at]);
    }
    let backwards = std::iter::successors(ends.last().copied(), |&at| before[at]);
    let mut chain = Vec::from_iter(backwards.map(|at| pairs[at]));
    chain.reverse();
    chain
}

/// Those pairs that have so many others directly on either side.
pub(super) fn inner(
    pairs: &[[usize; 2]],
    margin: usize,
    adjoin: impl Fn(usize, usize) -> bool,
) -> Vec<[usize; 2]> {
    let runs = pairs.chunk_by(|a, b| a[0] + 1 == b[0] && adjoin(a[1], b[1]));
    runs.filter_map(|run| run.get(margin..run.len().checked_sub(margin)?))
        .flatten()
        .copied()
        .collect()
}
