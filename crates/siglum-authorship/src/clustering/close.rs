//! Texts that vary no more than one author's might.
//!
//! Subjects group such texts as strongly as authors do. So splits are sought on the steadiest common
//! words, and one counts only if all the terms show a clear gap.

use ndarray::{Array2, ArrayView2, Axis};
use rand::Rng;
use rayon::prelude::*;
use siglum_core::progress::checkpoint;
use siglum_core::random::stream;

use super::geometry::{Angles, Pairwise, Squares, sums_by_cluster};
use super::number::leaders;
use super::partition::{self, MOST_SWEEPS};
use crate::constants::{
    EFFECTS, FEWEST_MEMBERS, GAP, GAP_ALLOWANCE, MOST_CLOSE_AUTHORS, MOST_TEXTS, STARTS,
};
use crate::numeric::{Moments, best_by, sizes, totals};
use crate::{Choice, Criterion, KCandidate};

/// Groups texts, given their `squared` distances and their scores on the steady `words`.
pub(super) fn divide(
    squared: &Squares,
    mut words: Array2<f64>,
    k: Option<usize>,
    seed: u64,
) -> (Vec<usize>, Option<Choice>) {
    let texts = squared.texts();
    words -= &(words.sum_axis(Axis(0)) / texts as f64);
    words /= &(words.std_axis(Axis(0), 0.0) + 1e-12);
    let angles = Angles::new(squared, &Vec::from_iter(0..texts));
    let needed = GAP + GAP_ALLOWANCE / texts as f64;
    let mut splits = vec![(needed, vec![0; texts])];
    while splits.len() < k.unwrap_or(MOST_CLOSE_AUTHORS.min(texts / FEWEST_MEMBERS)) {
        splits.push(widest_split(&angles, words.view(), &splits[splits.len() - 1].1, seed));
    }
    if let Some(k) = k {
        return (splits.swap_remove(k - 1).1, None);
    }
    let most_with = |gap: f64| splits.iter().rposition(|split| split.0 >= gap).unwrap_or(0) + 1;
    let (k, range) = (most_with(needed), Some([needed + 1.0, needed - 1.0].map(most_with)));
    let scored = (1..).zip(&splits).map(|(k, split)| KCandidate { k, score: split.0 });
    let mut candidates = leaders(scored.collect());
    candidates.sort_by_key(|candidate| candidate.k != k);
    let choice = Choice { variation: None, criterion: Criterion::Gap, candidates, range };
    (splits.swap_remove(k - 1).1, Some(choice))
}

/// A partition with one cluster more than the `last`, and its gap. Searches on the `words` start at random,
/// and from the last with one cluster halved. Of the best of each kind, and what K-means makes of those on
/// all terms, the one with the widest gap wins.
fn widest_split(
    angles: &Angles<'_>,
    words: ArrayView2<'_, f64>,
    last: &[usize],
    seed: u64,
) -> (f64, Vec<usize>) {
    let (texts, k) = (words.nrows(), sizes(last).len() + 1);
    let deal = |start: usize, is_afresh: bool| {
        let (mut random, halved) = (stream(seed, start as u64), start % (k - 1));
        let cluster = |text: usize| match is_afresh {
            true if text < k => text,
            true => random.random_range(0..k),
            false if last[text] == halved && random.random() => k - 1,
            false => last[text],
        };
        let dealt = Vec::from_iter((0..texts).map(cluster));
        (sizes(&dealt).iter().filter(|&&size| size > 0).count() == k).then_some(dealt)
    };
    let starts = (STARTS * MOST_TEXTS / texts).clamp(1, STARTS);
    let likeliest = [true, false].into_iter().filter_map(|is_afresh| {
        let dealt = (0..starts).into_par_iter().filter_map(|start| deal(start, is_afresh));
        let settled: Vec<_> = dealt.map(|dealt| settle(words, dealt)).collect();
        Some(best_by(settled, |found| found.0)?.1)
    });
    let found = likeliest
        .flat_map(|found| [partition::settle(angles.likeness(), found.clone(), 1.0), found]);
    let gaps = found.map(|clusters| (narrowest_gap(|a, b| angles.get(a, b), &clusters), clusters));
    best_by(gaps, |split| split.0).unwrap_or_default()
}

/// The log-likelihood, up to a constant, that one author wrote `size` texts whose z-scores have
/// these `sums`. A larger cluster is the likelier home, so that a prolific author is not halved.
fn worth(sums: impl Iterator<Item = f64>, size: f64) -> f64 {
    let kinds = EFFECTS.map(|effect| {
        let widening = 1.0 + effect * size;
        (effect / widening / 2.0, widening.sqrt().recip())
    });
    let (widest, _) = kinds[kinds.len() - 1];
    let of_word = |sum: f64| {
        let mixed =
            kinds.iter().map(|(slope, height)| height * ((slope - widest) * sum * sum).exp());
        widest * sum * sum + mixed.sum::<f64>().ln()
    };
    sums.map(of_word).sum::<f64>() + (2..size as usize).map(|size| (size as f64).ln()).sum::<f64>()
}

/// Moves single texts while that raises the clusters' total worth, and gives that too. No cluster is
/// emptied.
fn settle(words: ArrayView2<'_, f64>, mut clusters: Vec<usize>) -> (f64, Vec<usize>) {
    let mut sizes = Vec::from_iter(sizes(&clusters).into_iter().map(|size| size as f64));
    let mut sums = Vec::from_iter(totals(words, &clusters).outer_iter().map(|sum| sum.to_owned()));
    let mut worths = Vec::from_iter(
        sums.iter().zip(&sizes).map(|(sums, &size)| worth(sums.iter().copied(), size)),
    );
    for _ in 0..MOST_SWEEPS {
        checkpoint();
        let before = clusters.clone();
        for (text, own) in words.rows().into_iter().zip(&mut clusters) {
            let sign = |cluster: usize| if cluster == *own { -1.0 } else { 1.0 };
            let changed = Vec::from_iter((0..sizes.len()).map(|at| {
                let moved = sums[at].iter().zip(text).map(|(sum, score)| sum + sign(at) * score);
                worth(moved, sizes[at] + sign(at))
            }));
            let to = best_by(0..sizes.len(), |&at| sign(at) * (changed[at] - worths[at]));
            if let Some(to) = to.filter(|&to| to != *own && sizes[*own] > 1.0) {
                for at in [*own, to] {
                    sums[at].scaled_add(sign(at), &text);
                    (sizes[at], worths[at]) = (sizes[at] + sign(at), changed[at]);
                }
                *own = to;
            }
        }
        if clusters == before {
            break;
        }
    }
    (worths.iter().sum(), clusters)
}

/// For two clusters, each member leans to one by the difference of its mean distances to them.
/// Their gap is the difference of their mean leanings, over the spread of leanings within them.
fn narrowest_gap(distance: impl Pairwise, clusters: &[usize]) -> f64 {
    let (sizes, totals) = (sizes(clusters), sums_by_cluster(distance, clusters));
    if sizes.len() < 2 || sizes.iter().any(|&size| size < FEWEST_MEMBERS) {
        return 0.0;
    }
    let leanings = |own: usize, other: usize| -> Moments {
        let members = (0..clusters.len()).filter(|&text| clusters[text] == own);
        let mean =
            |cluster: usize, text, count: usize| f64::from(totals[[text, cluster]]) / count as f64;
        members
            .map(|text| mean(other, text, sizes[other]) - mean(own, text, sizes[own] - 1))
            .collect()
    };
    let gap = |(first, second)| {
        let (first, second) = (leanings(first, second), leanings(second, first));
        let spread = ((first.variance() + second.variance()) / 2.0).sqrt();
        (first.mean() + second.mean()) / spread.max(1e-6)
    };
    let pairs = (0..sizes.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
    pairs.map(gap).fold(f64::INFINITY, f64::min)
}
