//! Where the pairs lie: the dot plot and the strip.

use std::cmp::Reverse;
use std::ops::Range;

use siglum_core::intervals::merged_within;
use siglum_text::Text;

use super::anchor;
use super::track::Track;
use crate::charts::{Lane, Mark, Stretch, draw_lanes};
use crate::draw::{Canvas, Frame, Marker};
use crate::{DotPlot, Report};

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 520.0;
/// Further sources share one lane, in a grey that a seventh colour would be too near.
const MOST_LANES: usize = 6;

/// A stretch of a source and one of a target that answer to each other.
pub(super) struct Spot {
    /// Each text's place among the sources, or among the targets, and the bytes.
    pub(super) source: (usize, Range<usize>),
    pub(super) target: (usize, Range<usize>),
    /// From 0 to 1.
    pub(super) strength: f64,
    pub(super) tooltip: String,
    /// Its row of the synopsis.
    pub(super) row: usize,
}

/// `sides` names the sources and the targets, and `strength` what the pairs' strengths measure.
pub(super) fn add(
    report: &mut Report,
    pairs: &[Spot],
    sources: &[&Text],
    targets: &[&Text],
    sides: [&str; 2],
    strength: &str,
) {
    let (source_track, target_track) = (Track::new(sources), Track::new(targets));
    let leading = leading_sources(pairs, sources.len());
    let marker = |pair: &Spot| Marker(leading.iter().position(|&source| source == pair.source.0));
    let link = |index: usize| Some((pairs[index].tooltip.clone(), anchor(pairs[index].row)));

    // The short ones last, where they can be clicked.
    let mut order = Vec::from_iter(0..pairs.len());
    order.sort_by_key(|&index| Reverse(pairs[index].target.1.len()));
    let marks = order.into_iter().map(|index| {
        let pair = &pairs[index];
        let (x, y) = (target_track.place(&pair.target), source_track.place(&pair.source));
        let marker = marker(pair);
        Mark { from: (x.0, y.0), to: (x.1, y.1), weight: pair.strength, marker, link: link(index) }
    });
    let frame =
        Frame { x: target_track.axis(sides[1], WIDTH), y: source_track.axis(sides[0], HEIGHT) };
    let plot = DotPlot { frame, marks: marks.collect() };
    let caption = format!(
        "Each mark is a pair of passages, fainter where its {strength} is lower. A diagonal is a \
         stretch taken over in order. Click a mark to read the passages."
    );
    let named =
        leading.iter().zip(0..).map(|(&source, lane)| (sources[source].id(), Marker(Some(lane))));
    let named = named.chain([("others", Marker(None))]);
    let key =
        Vec::from_iter(named.filter(|&(_, own)| pairs.iter().any(|pair| marker(pair) == own)));
    report.figure("dot-plot", &caption, plot.svg_with_key(if key.len() > 1 { &key } else { &[] }));

    let lane = |(name, own): (_, Marker)| {
        let members = pairs.iter().enumerate().filter(|(_, pair)| marker(pair) == own);
        let places = members.map(|(index, pair)| (target_track.place(&pair.target), index));
        let places = places.map(|((from, to), index)| (from..to, index)).collect();
        let gap = (target_track.length() as f64 / WIDTH / 2.0).max(2.0);
        let stretches = merged_within(places, gap).into_iter().map(|(run, first)| Stretch {
            from: run.start,
            to: run.end,
            link: link(first),
        });
        Lane { name, marker: own, stretches: stretches.collect() }
    };
    let mut strip = Canvas::default();
    draw_lanes(&mut strip, 0.0, &Vec::from_iter(key.into_iter().map(lane)), &plot.frame.x);
    let [source, target] = sides.map(str::to_lowercase);
    let caption =
        format!("The {target} from beginning to end, with what it shares with each {source}.");
    report.figure("strip", &caption, strip.finish("Strip"));
}

/// The sources that give the most, in their own order.
fn leading_sources(pairs: &[Spot], sources: usize) -> Vec<usize> {
    let mut given = vec![0; sources];
    pairs.iter().for_each(|pair| given[pair.source.0] += pair.target.1.len());
    let mut leading = Vec::from_iter(0..sources);
    leading.sort_by_key(|&source| Reverse(given[source]));
    leading.truncate(MOST_LANES);
    leading.sort_unstable();
    leading
}
