//! Matches to clusters of one passage in many places.

use foldhash::HashMap;

use crate::{Match, Preset, SharedPassage, Span};

/// Two spans of a text are one place if they share this much of their union.
const SAME_PLACE: f64 = 0.5;
/// A span is compared with this many of the places that start before it.
const LOOK_BACK: usize = 32;

/// Sorts `matches`, best first, sets their [`Match::cluster`], and returns the clusters.
///
/// Spans of one text that mostly overlap are one place, and a cluster is a set of places that
/// matches connect. Within a cluster, places that overlap at all are merged.
///
/// Allusions are too short for that, since a word of one leads on to the next. Theirs is a cluster of
/// those that have the very same target.
pub(crate) fn group(matches: &mut [Match], preset: Preset) -> Vec<SharedPassage> {
    sort_best_first(matches);
    let (mut members, roots) =
        if preset == Preset::Allusions { by_target(matches) } else { by_places(matches) };
    // The largest first, and among equals the one with the best match.
    let mut ranked: Vec<usize> = (0..matches.len()).collect();
    ranked.sort_by_key(|&at| std::cmp::Reverse(members[roots[at]].len()));
    let mut numbers = vec![None; members.len()];
    let mut clusters = Vec::new();
    for at in ranked {
        matches[at].cluster = *numbers[roots[at]].get_or_insert_with(|| {
            clusters.push(SharedPassage { passages: std::mem::take(&mut members[roots[at]]) });
            clusters.len() - 1
        });
    }
    clusters
}

/// The places of each cluster, and the cluster of each match.
type Clusters = (Vec<Vec<Span>>, Vec<usize>);

fn by_target(matches: &[Match]) -> Clusters {
    let (mut numbers, mut members) = (HashMap::default(), Vec::new());
    let root = |found: &Match| {
        let root = *numbers.entry(position(&found.target)).or_insert_with(|| {
            members.push(vec![found.target.clone()]);
            members.len() - 1
        });
        members[root].push(found.source.clone());
        root
    };
    let roots = matches.iter().map(root).collect();
    members.iter_mut().for_each(|places| places.sort_by_key(position));
    (members, roots)
}

fn by_places(matches: &[Match]) -> Clusters {
    let spans: Vec<&Span> =
        matches.iter().flat_map(|found| [&found.source, &found.target]).collect();
    let (places, place_of) = places(&spans);
    let mut parents: Vec<usize> = (0..places.len()).collect();
    place_of.chunks(2).for_each(|ends| connect(&mut parents, [ends[0], ends[1]]));
    let mut members = vec![Vec::<Span>::new(); places.len()];
    for (place, span) in places.into_iter().enumerate() {
        let cluster = &mut members[root(&mut parents, place)];
        if !cluster.last_mut().is_some_and(|last| absorb(last, &span)) {
            cluster.push(span);
        }
    }
    let roots = place_of.chunks(2).map(|ends| root(&mut parents, ends[0])).collect();
    (members, roots)
}

/// The places that some spans make, in order of position, and which of them each span is in.
pub fn places(spans: &[&Span]) -> (Vec<Span>, Vec<usize>) {
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.sort_by_key(|&at| position(spans[at]));
    // Each place is known by its first span, so that a chain of overlaps cannot drift.
    let (mut firsts, mut places) = (Vec::new(), Vec::new());
    let mut place_of = vec![0; spans.len()];
    for at in order {
        let span = spans[at];
        let mut recent = (0..places.len()).rev().take(LOOK_BACK);
        place_of[at] = recent.find(|&place| same_place(firsts[place], span)).unwrap_or_else(|| {
            firsts.push(span);
            places.push(span.clone());
            places.len() - 1
        });
        widen(&mut places[place_of[at]], span);
    }
    (places, place_of)
}

pub fn sort_best_first(matches: &mut [Match]) {
    fn steps(found: &Match) -> impl Iterator<Item = (usize, usize)> {
        found.path.iter().map(|step| (step.target.start, step.source.start))
    }
    matches.sort_unstable_by(|a, b| {
        let by_place = || tie_break(a).cmp(&tie_break(b));
        b.score.total_cmp(&a.score).then_with(by_place).then_with(|| steps(a).cmp(steps(b)))
    });
}

/// A text, and a start and an end in it.
type Place<Text> = (Text, usize, usize);

/// What orders matches of one score. Names come first, so that ties fall the same way whichever
/// text was given first.
pub fn tie_break(found: &Match) -> ([Place<&str>; 2], [Place<usize>; 2]) {
    let [a, b] = [&found.source, &found.target].map(|span| (&*span.id, span.start, span.end));
    ([a.max(b), a.min(b)], [&found.target, &found.source].map(position))
}

fn position(span: &Span) -> Place<usize> {
    (span.text, span.start, span.end)
}

fn same_place(first: &Span, later: &Span) -> bool {
    first.text == later.text && {
        let shared = first.end.min(later.end).saturating_sub(later.start);
        shared as f64 >= SAME_PLACE * (first.end.max(later.end) - first.start) as f64
    }
}

/// Extends `place` by a `later` span if they overlap at all, and tells whether they do.
pub fn absorb(place: &mut Span, later: &Span) -> bool {
    let overlaps = place.text == later.text && place.end > later.start;
    if overlaps {
        widen(place, later);
    }
    overlaps
}

/// Extends `place` by a span that starts inside it.
fn widen(place: &mut Span, span: &Span) {
    place.end = place.end.max(span.end);
    for (&unit, reference) in span.units.iter().zip(&span.refs) {
        if let Err(at) = place.units.binary_search(&unit) {
            place.units.insert(at, unit);
            place.refs.insert(at, reference.clone());
        }
    }
}

/// Joins the sets of two places, under the lower root.
pub fn connect(parents: &mut [usize], ends: [usize; 2]) {
    let [a, b] = ends.map(|end| root(parents, end));
    parents[a.max(b)] = a.min(b);
}

pub fn root(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}
