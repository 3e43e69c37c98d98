//! Matches that a similarity of meaning adds to those of wording.

mod level;
mod passages;
mod runs;

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use siglum_core::Result;
use siglum_encoder::{Basis, Similarity, allow_units};
use siglum_text::Text;

use self::level::{Level, Pair};
use self::passages::Passages;
use self::runs::runs;
use crate::source::Scope;
use crate::words::cite::cite;
use crate::words::layout::Layout;
use crate::{Match, Preset, Search, SearchSettings};

/// The bits that a match gains for each unit of surprise.
const BITS: f64 = 6.0;
/// A quotation gains from this much below the best that a passage has by chance.
const SUPPORT_FROM: f64 = -2.0;
/// How much further than chance a match must stand out if no words speak for it.
const DOUBT: f64 = 3.0;

/// The texts as they are compared by meaning: by units and, for quotations, by clauses too.
pub(crate) struct Divided<'a> {
    layouts: &'a [Layout],
    levels: Vec<Passages<'a>>,
}

impl<'a> Divided<'a> {
    pub(crate) fn new(texts: &[&'a Text], layouts: &'a [Layout], preset: Preset) -> Result<Self> {
        let in_clauses =
            [false, true].into_iter().take(1 + usize::from(preset == Preset::Quotations));
        let levels =
            Vec::from_iter(in_clauses.map(|in_clauses| Passages::new(texts, layouts, in_clauses)));
        allow_units(levels.iter().map(|level| level.places.len()).sum())?;
        Ok(Self { layouts, levels })
    }

    /// Adds to the matches of wording in `search`. Those that are `weak` fell short of the least score.
    pub(crate) fn add_to(
        &self,
        search: &mut Search,
        mut weak: Vec<Match>,
        similarity: &dyn Similarity,
        scope: &Scope,
        settings: &SearchSettings,
    ) -> Result<()> {
        let comparisons: Vec<_> =
            self.levels.iter().map(|level| similarity.prepare(&level.wording)).try_collect()?;
        let level = |(passages, comparison)| {
            Level::new(passages, comparison, self.layouts, scope, settings.within)
        };
        let levels: Vec<Level<'_>> = self
            .levels
            .iter()
            .zip(comparisons.iter().map(AsRef::as_ref))
            .map(level)
            .try_collect()?;
        if settings.preset == Preset::Quotations {
            search.matches.par_iter_mut().chain(&mut weak).for_each(|found| {
                let support = levels.iter().map(|level| level.support(found)).sum::<f32>()
                    / levels.len() as f32;
                found.score += BITS * (f64::from(support) - SUPPORT_FROM).max(0.0);
            });
            weak.retain(|found| found.score >= settings.min_score);
            search.dropped.near_misses =
                search.dropped.near_misses.saturating_sub(weak.len() as u64);
            search
                .matches
                .extend(weak.into_iter().map(|found| Match { basis: Basis::Meaning, ..found }));
        }
        // A clause that matches is more exact than its unit.
        for level in levels.iter().rev() {
            let found = self.by_meaning_alone(level, &search.matches, settings);
            search.matches.extend(found);
        }
        Ok(())
    }

    /// The runs that stand out where there is no match `yet`. One that chance would give in one of twenty
    /// searches has the preset's own least score.
    fn by_meaning_alone(
        &self,
        level: &Level<'_>,
        yet: &[Match],
        settings: &SearchSettings,
    ) -> Vec<Match> {
        let mut taken = HashMap::<usize, Vec<_>>::default();
        for [sources, targets] in yet.iter().flat_map(|found| level.touched(found)) {
            targets.for_each(|target| taken.entry(target).or_default().push(sources.clone()));
        }
        let is_free = |([source, target], _): &(Pair, f32)| {
            !taken.get(target).into_iter().flatten().any(|sources| sources.contains(source))
        };
        let places = &level.passages.places;
        let joins = |a: Pair, b: Pair| {
            settings.max_gap > 0 && (0..2).all(|side| places[a[side]].0 == places[b[side]].0)
        };
        let least = SearchSettings::from(settings.preset).min_score;
        let found = |(run, surprise): (Vec<Pair>, f32)| {
            let score = least + BITS * (f64::from(surprise - level.trials) - DOUBT);
            let (first, last) = (run[0], run[run.len() - 1]);
            let words = [0, 1].map(|side| places[first[side]].1.start..places[last[side]].1.end);
            let alike = run
                .iter()
                .map(|&[source, target]| f64::from(level.comparison.between(source, target)))
                .sum::<f64>()
                / run.len() as f64;
            let layouts = first.map(|passage| &self.layouts[places[passage].0] as _);
            (score >= settings.min_score.max(least)).then(|| Match {
                basis: Basis::Meaning,
                ..cite(layouts, score, alike.clamp(0.0, 1.0), &[words], &[])
            })
        };
        runs(&Vec::from_iter(level.likeliest().filter(is_free)), joins)
            .into_iter()
            .filter_map(found)
            .collect()
    }
}
