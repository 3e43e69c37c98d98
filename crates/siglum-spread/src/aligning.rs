//! Seeds to matches.

use foldhash::HashSet;
use siglum_core::Result;
use siglum_search::Dropped;
use siglum_search::methods::passages::{Aligner, may_grow, turn};
use siglum_search::words::date::Date;
use siglum_search::words::join::Seed;

use crate::lending::{Need, Shelf, Source, request};
use crate::mail::{Mail, Post, grouped};
use crate::{Plan, places};

/// A pair in which no seed can grow. It is kept only to be counted as a local search counts it.
/// Its source has no words, so its seeds fail the screen as they did on the true ones.
type Barren = (Source, Vec<Seed>);

fn seeds(mail: &Mail) -> Result<Vec<Seed>> {
    let mut seeds: Vec<Seed> = mail.items("seeds")?;
    seeds.sort_unstable();
    seeds.dedup();
    Ok(seeds)
}

/// Finds, by a glance at their sources, the seeds that need more. Few do.
pub(crate) fn sift(plan: &Plan, mail: &Mail, post: &mut Post) -> Result<()> {
    let (seeds, shelf) = (seeds(mail)?, Shelf::read(mail)?);
    let (mut kept, mut barren) = (Vec::new(), Vec::<Barren>::new());
    for pair in seeds.chunk_by(|a, b| (a.target, a.source) == (b.target, b.source)) {
        let target = shelf.target(pair[0].target)?;
        let Source::Part(glance) = shelf.source(pair[0].source)? else {
            kept.extend(pair.iter().map(|&seed| (seed, Need::Surroundings)));
            continue;
        };
        let need = |at| {
            let may_grow = may_grow(&glance, target, (pair, at), &plan.settings);
            if glance.fell_short() || may_grow { Need::Surroundings } else { Need::Glance }
        };
        let needs = Vec::from_iter((0..pair.len()).map(need));
        match needs.contains(&Need::Surroundings) {
            true => kept.extend(pair.iter().copied().zip(needs)),
            false => barren.push((Source::Part(glance.emptied()), pair.to_vec())),
        }
    }
    post.keep("barren", &barren)?;
    request(plan, &kept, post)
}

/// A target for which an excerpt fell short gives no matches yet. Its seeds are sent round again, and
/// the figure `unfinished` tells the runner to repeat `lend` and this step on them.
pub(crate) fn align(plan: &Plan, mail: &Mail, post: &mut Post) -> Result<()> {
    let seeds = seeds(mail)?;
    let barren: Vec<Barren> = mail.items("barren")?;
    let mut barren = grouped(barren.into_iter().map(|pair| (pair.1[0].target, pair)));
    if seeds.is_empty() && barren.is_empty() {
        return Ok(());
    }
    let shelf = Shelf::read(mail)?;
    let (mut matches, mut dropped, mut candidates, mut backwards) =
        (Vec::new(), Dropped::default(), 0, 0);
    let (mut again, mut barren_again, mut too_short) = (Vec::new(), Vec::new(), HashSet::default());
    for seeds in seeds.chunk_by(|a, b| a.target == b.target) {
        let target = shelf.target(seeds[0].target)?;
        let barren = barren.remove(&seeds[0].target).unwrap_or_default();
        let mut pairs =
            Vec::from_iter(barren.iter().map(|(empty, seeds)| (empty, &seeds[..], false)));
        for seeds in seeds.chunk_by(|a, b| a.source == b.source) {
            pairs.push((shelf.source(seeds[0].source)?, seeds, true));
        }
        pairs.sort_by_cached_key(|(source, seeds, _)| turn(source.identity(), seeds.len()));
        let (mut aligner, mut is_sure) = (Aligner::new(target, pairs.len(), &plan.settings), true);
        for &(source, seeds, is_lent) in &pairs {
            match source {
                Source::Whole(document) => aligner.add(&&**document, seeds),
                Source::Part(excerpt) => {
                    aligner.add(&excerpt, seeds);
                    if is_lent && excerpt.fell_short() {
                        too_short.insert(seeds[0].source);
                        is_sure = false;
                    }
                }
            }
        }
        if !is_sure {
            again.extend(seeds);
            barren_again.extend(barren);
            continue;
        }
        let date = |text: usize| shelf.source(text as u32).ok().and_then(|it| it.identity().date);
        let dates = aligner.matches.iter().map(|it| (date(it.source.text), date(it.target.text)));
        backwards += dates.filter(|&(source, target)| Date::precedes(target, source)).count();
        candidates += pairs.len();
        dropped += aligner.dropped;
        matches.extend(places::in_order(aligner.matches));
    }
    post.report("candidates", (candidates + barren.values().flatten().count()) as u64);
    post.report("seeds_dropped", dropped.seeds);
    post.report("near_misses", dropped.near_misses);
    post.report("overshadowed", dropped.overshadowed);
    post.report("later_sources", backwards as u64);
    post.report("matches_found", matches.len() as u64);
    post.report("unfinished", again.len() as u64);
    // A source that came whole comes whole again, so that each round has more of them than the last.
    let with_need = |seed: Seed| {
        let was_whole = matches!(shelf.source(seed.source), Ok(Source::Whole(_)));
        let needs_whole = was_whole || too_short.contains(&seed.source);
        (seed, if needs_whole { Need::Whole } else { Need::Surroundings })
    };
    request(plan, &Vec::from_iter(again.into_iter().map(with_need)), post)?;
    post.keep("barren", &barren_again)?;
    places::request(plan, &matches, post)
}
