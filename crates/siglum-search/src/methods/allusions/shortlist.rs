//! The best parallels, each once, in bounded memory.

use std::cmp::Ordering;

use foldhash::HashSet;

use super::echo::{Couple, rounded};
use crate::words::cite::{Link, cite};
use crate::words::layout::Laid;
use crate::{Agreement, Match};

pub(super) struct Parallel {
    pub(super) score: f64,
    /// The [ranks](crate::words::identity::Identity::rank) of the source and the target.
    pub(super) ranks: [(u32, u32); 2],
    pub(super) couples: Box<[Couple]>,
}

impl Parallel {
    /// The numbers of the source and the target.
    pub(super) fn texts(&self) -> [u32; 2] {
        self.ranks.map(|(_, number)| number)
    }

    pub(super) fn cite(&self, layouts: [&dyn Laid; 2]) -> Match {
        let Self { score, couples, .. } = self;
        let hull = [0, 1].map(|side| {
            let words = couples.iter().map(|couple| couple.words[side] as u32);
            words.clone().fold(u32::MAX, u32::min)..words.fold(0, u32::max) + 1
        });
        let same = couples.iter().filter(|couple| couple.kin.agreement == Agreement::Same).count();
        let similarity = (couples.len() + same) as f64 / (hull[0].len() + hull[1].len()) as f64;
        let link = |&Couple { words, kin }: &Couple| Link {
            words: words.map(|word| word as u32..word as u32 + 1),
            agreement: kin.agreement,
            bits: rounded(kin.bits),
        };
        cite(layouts, *score, similarity, &[hull], &Vec::from_iter(couples.iter().map(link)))
    }

    fn best_first(&self, other: &Self) -> Ordering {
        let place = |parallel: &Self| (parallel.ranks, parallel.couples[0].words);
        other.score.total_cmp(&self.score).then_with(|| place(self).cmp(&place(other)))
    }
}

/// Drops each parallel of one target that shares a couple with a better one, unless it has two more.
pub(super) fn drop_repeats(parallels: &mut Vec<Parallel>) {
    parallels.sort_unstable_by(Parallel::best_first);
    let mut taken = HashSet::default();
    parallels.retain(|parallel| {
        let couples = parallel.couples.iter().map(|couple| (parallel.ranks[0], couple.words));
        let new = couples.clone().filter(|couple| !taken.contains(couple)).count();
        let is_kept = new >= parallel.couples.len().min(2);
        taken.extend(couples.filter(|_| is_kept));
        is_kept
    });
}

/// Which it keeps does not depend on the order in which they come.
#[derive(Default)]
pub(super) struct Shortlist {
    pub(super) kept: Vec<Parallel>,
    pub(super) left_out: u64,
    /// Those that were not offered, having fallen just short of the least score.
    pub(super) near_misses: u64,
}

impl Shortlist {
    pub(super) fn extend(&mut self, more: Vec<Parallel>, most: usize) {
        self.kept.extend(more);
        if self.kept.len() / 2 > most {
            self.trim(most);
        }
    }

    /// Keeps only the best, in no order.
    pub(super) fn trim(&mut self, most: usize) {
        if self.kept.len() > most {
            self.kept.select_nth_unstable_by(most, Parallel::best_first);
            self.left_out += self.kept.drain(most..).len() as u64;
        }
    }
}
