//! Sources and targets to their best parallels.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::{Stage, checkpoint};

use super::echo::{Couple, rounded};
use super::families::Families;
use super::kin::Kin;
use super::places::Places;
use super::scan::Scanner;
use super::shortlist::{Parallel, Shortlist, drop_repeats};
use super::tuning::{
    AFFINITY, AFFINITY_DAMPING, MOST_AFFINITY, REACH, STRONG, STRONG_BY_CHANCE, WEAK,
};
use crate::outcome::Findings;
use crate::source::{Scope, Source, Terms};
use crate::words::vocabulary::Sequence;
use crate::{Dropped, SearchSettings};

/// So many words of a target are one piece of work.
const BLOCK: usize = 256;

/// Some sources and some targets. No pair of texts bears on another, so they may be compared in any
/// number of rounds.
struct Round<'a> {
    families: &'a Families<'a>,
    scope: &'a Scope,
    settings: &'a SearchSettings,
    lists: Places<'a>,
    targets: &'a [&'a Sequence],
}

/// Bits, by source and target.
type Affinities = HashMap<[u32; 2], f32>;

/// The `synonyms` are folded.
pub(crate) fn find(
    source: impl Source,
    synonyms: &[[String; 2]],
    settings: &SearchSettings,
) -> Result<Findings> {
    let mut terms = source.terms(2 * synonyms.len())?;
    let sought = terms.sought();
    let kin = Kin::of(terms.vocabulary(), &sought, synonyms, terms.word_list());
    terms.fetch(&kin.words)?;
    let (families, scope) = (Families::new(terms.vocabulary(), kin, synonyms), terms.scope());
    let leading = families.leading(&sought);
    let (shortlist, mut candidates) = (Mutex::<Shortlist>::default(), 0);
    terms.rounds(&leading, REACH, |sources, targets| {
        let lists = Places::new(sources, &leading);
        let round = Round { families: &families, scope, settings, lists, targets };
        let affinities = round.affinities();
        round.offer(&affinities, &shortlist);
        candidates += affinities.len() as u64;
    })?;
    let mut best = shortlist.into_inner().unwrap_or_else(PoisonError::into_inner);
    best.trim(settings.max_matches);
    let cite = |found: &Parallel| terms.with_layouts(found.texts(), |both| found.cite(both));
    let dropped =
        Dropped { matches: best.left_out, near_misses: best.near_misses, ..Dropped::default() };
    Ok(Findings { matches: best.kept.par_iter().map(cite).collect(), dropped, candidates })
}

impl Round<'_> {
    /// Gives `take`, from any thread, the parallels that reach `least` before their source is weighed.
    fn scan_all(&self, stage: &'static str, least: f32, take: impl Fn(Vec<Parallel>) + Sync) {
        let blocks = Vec::from_iter(self.targets.iter().flat_map(|&target| {
            (0..target.terms.len()).step_by(BLOCK).map(move |start| (target, start))
        }));
        let stage = Stage::new(stage, blocks.len());
        let start = || Scanner::new(&self.lists, self.families);
        blocks.into_par_iter().for_each_init(start, |scanner, block| {
            take(stage.step(|| self.scan(scanner, block, least)));
        });
    }

    /// The same for a block: a target, and the first of some of its words.
    fn scan(&self, scanner: &mut Scanner, block: (&Sequence, usize), least: f32) -> Vec<Parallel> {
        let (target, start) = block;
        let mut found = Vec::new();
        // Those of the neighbouring blocks may have taken the same words.
        let end = target.terms.len().min(start + BLOCK + 2 * REACH);
        for word in start.saturating_sub(2 * REACH)..end {
            checkpoint();
            let wanted = |Sequence { identity, .. }: &Sequence, place: usize| {
                if identity.number == target.identity.number {
                    return self.settings.within && place + 2 * REACH < word;
                }
                self.scope.pairs(identity, &target.identity)
            };
            scanner.scan((target, word), wanted, |source, score, couples| {
                if score >= least {
                    let ranks = [source, target].map(|text| text.identity.rank());
                    let mut couples = Box::<[Couple]>::from(couples);
                    couples.iter_mut().for_each(|it| it.words[0] = source.place_of(it.words[0]));
                    found.push(Parallel { score: score.into(), ranks, couples });
                }
            });
        }
        drop_repeats(&mut found);
        found.retain(|parallel| (start..start + BLOCK).contains(&parallel.couples[0].words[1]));
        found
    }

    /// For each pair of texts with any weak parallel: how far its strong ones outnumber chance.
    fn affinities(&self) -> Affinities {
        let tally = Mutex::new(HashMap::<_, [u64; 2]>::default());
        self.scan_all("weighing sources", WEAK, |found| {
            let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
            for parallel in &found {
                let is_strong = parallel.score >= STRONG.into();
                tally.entry(parallel.texts()).or_default()[usize::from(is_strong)] += 1;
            }
        });
        let tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let affinity = |[weak, strong]: [u64; 2]| {
            let expected = STRONG_BY_CHANCE * weak as f32;
            let excess = (strong as f32 + AFFINITY_DAMPING) / (expected + AFFINITY_DAMPING);
            (AFFINITY * excess.log2()).clamp(-MOST_AFFINITY, MOST_AFFINITY)
        };
        tally.into_iter().map(|(pair, counts)| (pair, affinity(counts))).collect()
    }

    /// Offers the shortlist each parallel that reaches the least score.
    fn offer(&self, affinities: &Affinities, shortlist: &Mutex<Shortlist>) {
        let SearchSettings { min_score: least, max_matches, .. } = *self.settings;
        // A hundredth allows for rounding.
        let most_added = affinities.values().copied().fold(0.0, f32::max) + 0.01;
        let near = self.settings.least_near_miss();
        self.scan_all("finding allusions", near as f32 - most_added, |mut found| {
            let mut near_misses = 0;
            found.retain_mut(|parallel| {
                let affinity = affinities.get(&parallel.texts()).unwrap_or(&0.0);
                parallel.score = rounded(parallel.score as f32 + affinity);
                near_misses += u64::from((near..least).contains(&parallel.score));
                parallel.score >= least
            });
            let mut shortlist = shortlist.lock().unwrap_or_else(PoisonError::into_inner);
            shortlist.near_misses += near_misses;
            shortlist.extend(found, max_matches);
        });
    }
}
