//! Places at which a witness surely meets the table, so that only what lies between is searched.

use foldhash::HashMap;

pub(super) const NONE: u32 = u32::MAX;
const PHRASE: usize = 3;
const LONG_PHRASE: usize = 7;
const AHEAD: usize = 4;

/// For each word of each row, a number for a phrase around it that no row has twice, and how many numbers
/// there are. The longer a text, the more of its short phrases recur, so a longer one is tried for those.
pub(super) fn phrases(rows: &[&[u32]], keys: &[u32]) -> (Vec<Vec<u32>>, usize) {
    let mut all = Vec::from_iter(rows.iter().map(|row| vec![NONE; row.len()]));
    let short = number_phrases::<PHRASE>(rows, keys, &mut all, 0);
    let count = number_phrases::<LONG_PHRASE>(rows, keys, &mut all, short);
    (all, count as usize)
}

/// Numbers from `first` on the words that have no number, and gives the next.
fn number_phrases<const N: usize>(
    rows: &[&[u32]],
    keys: &[u32],
    all: &mut [Vec<u32>],
    first: u32,
) -> u32 {
    let (mut numbers, mut last_row, mut is_repeated) = (HashMap::default(), Vec::new(), Vec::new());
    let (mut seen, mut at) = (Vec::<[u32; N]>::new(), 0);
    for (row, (forms, own)) in rows.iter().zip(all.iter_mut()).enumerate() {
        let around = forms.array_windows::<N>().zip(own.iter_mut().skip(N / 2));
        for (phrase, number) in around.filter(|(_, number)| **number == NONE) {
            let (phrase, next) = (phrase.map(|form| keys[form as usize]), seen.len());
            // Most phrases follow as they did in an earlier row, which spares a large table's lookups.
            let ahead =
                seen.iter().skip(at as usize).take(AHEAD).position(|&known| known == phrase);
            at = match ahead {
                Some(step) => at + step as u32,
                None => *numbers.entry(phrase).or_insert(next as u32),
            };
            if at as usize == next {
                seen.push(phrase);
                last_row.push(row);
                is_repeated.push(false);
            } else if std::mem::replace(&mut last_row[at as usize], row) == row {
                is_repeated[at as usize] = true;
            }
            *number = first + at;
        }
    }
    let recurs = |number: u32| is_repeated.get(number.wrapping_sub(first) as usize) == Some(&true);
    all.iter_mut().flatten().filter(|number| recurs(**number)).for_each(|number| *number = NONE);
    first + is_repeated.len() as u32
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn words_share_a_number_if_they_share_a_phrase_that_no_row_repeats(rows in prop::collection::vec(prop::collection::vec(0..3_u32, 0..24), 1..4)) {
            let rows = Vec::from_iter(rows.iter().map(Vec::as_slice));
            let plain = |row: usize, word: usize| [PHRASE, LONG_PHRASE].into_iter().find_map(|length| {
                let phrase = rows[row].get(word.checked_sub(length / 2)?..=word + length / 2)?;
                rows.iter().all(|row| row.windows(length).filter(|it| *it == phrase).count() < 2).then_some(phrase)
            });
            let (numbers, _) = phrases(&rows, &[0, 1, 2]);
            let words = numbers.iter().enumerate().flat_map(|(row, own)| own.iter().enumerate().map(move |(word, &number)| (row, word, number)));
            let words = Vec::from_iter(words.map(|(row, word, number)| (plain(row, word), number)));
            for (a, b) in itertools::iproduct!(&words, &words) {
                prop_assert_eq!((a.0 == b.0, a.0.is_none()), (a.1 == b.1, a.1 == NONE));
            }
        }
    }
}
