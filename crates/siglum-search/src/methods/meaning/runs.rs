//! Pairs of units that follow each other in both texts, and so speak for each other.

use super::level::Pair;

/// The surprise from which a further pair adds to a run.
const PAYS_FROM: f32 = 4.5;
/// How far a run may step in either text, and what each unit that it passes over costs.
const STEP: usize = 3;
const PASSED_OVER: f32 = 1.0;

/// Divides `pairs`, which are in the targets' order and have their surprise, into runs with theirs. Two
/// pairs can join only if they are `of_same_texts`.
pub(super) fn runs(
    pairs: &[(Pair, f32)],
    of_same_texts: impl Fn(Pair, Pair) -> bool,
) -> Vec<(Vec<Pair>, f32)> {
    let gain = |from: usize, to: usize| {
        let (before, (pair, surprise)) = (pairs[from].0, pairs[to]);
        let steps = [pair[0].checked_sub(before[0])?, pair[1].checked_sub(before[1])?];
        let passed: usize = steps.iter().map(|step| step.abs_diff(1)).sum();
        (steps[0] <= STEP && of_same_texts(before, pair))
            .then_some(surprise - PAYS_FROM - PASSED_OVER * passed as f32)
    };
    let mut best: Vec<(f32, Option<usize>)> = Vec::with_capacity(pairs.len());
    for (at, &(pair, surprise)) in pairs.iter().enumerate() {
        let near = (0..at).rev().take_while(|&from| pairs[from].0[1] + STEP >= pair[1]);
        let ways = near.filter_map(|from| Some((best[from].0 + gain(from, at)?, Some(from))));
        best.push(ways.fold((surprise, None), |a, b| if b.0 > a.0 { b } else { a }));
    }
    let mut ends = Vec::from_iter(0..pairs.len());
    ends.sort_by(|&a, &b| best[b].0.total_cmp(&best[a].0));
    let (mut is_taken, mut runs) = (vec![false; pairs.len()], Vec::new());
    for end in ends {
        let free = std::iter::successors(Some(end), |&at| best[at].1)
            .take_while(|&at| !std::mem::replace(&mut is_taken[at], true));
        let run = Vec::from_iter(free);
        if let Some(&first) = run.last() {
            let surprise = best[end].0 - best[first].0 + pairs[first].1;
            runs.push((run.into_iter().rev().map(|at| pairs[at].0).collect(), surprise));
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_goes_on_over_a_gap_but_not_back_or_far() {
        let pairs =
            [([10, 50], 8.0), ([11, 51], 7.0), ([3, 52], 9.0), ([13, 53], 7.5), ([30, 54], 6.0)];
        let found = runs(&pairs, |_, _| true);
        assert_eq!(
            found,
            [
                (vec![[10, 50], [11, 51], [13, 53]], 11.5),
                (vec![[3, 52]], 9.0),
                (vec![[30, 54]], 6.0)
            ]
        );
        assert_eq!(runs(&pairs, |_, _| false).len(), 5);
    }
}
