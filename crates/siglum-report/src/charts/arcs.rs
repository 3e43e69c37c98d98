//! A graph whose nodes stand in a column, so that every name can be read.

use std::f64::consts::PI;

use crate::draw::{Anchor, Canvas, INK, LINE, Marker};

const PITCH: f64 = LINE + 12.0;
const WIDEST: f64 = 320.0;
const STEPS: u32 = 32;
const GREY: &str = "#999999";

/// A curve between two nodes, by their places in the column.
pub(crate) struct Arc {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) has_arrow: bool,
    pub(crate) weight: f64,
    pub(crate) tooltip: String,
}

/// The arcs are drawn in their order. Those with an arrow have the colour of the node that they leave.
pub(crate) fn arcs(title: &str, names: &[String], arcs: &[Arc]) -> String {
    let mut canvas = Canvas::default();
    let heaviest = arcs.iter().map(|arc| arc.weight).fold(1.0, f64::max);
    let colour = |node: usize| Marker(Some(node % 6)).colour();
    let stretch = (2.0 * WIDEST / (PITCH * names.len() as f64)).min(2.5);
    for Arc { from, to, has_arrow, weight, tooltip } in arcs {
        // Arrows leave a little above a node and arrive a little below, clear of the plain arcs.
        let shift = if *has_arrow { 4.0 } else { 0.0 };
        let (start, end) = (*from as f64 * PITCH - shift, *to as f64 * PITCH + shift);
        let radius = (end - start) / 2.0;
        let curve = (0..=STEPS).map(|step| {
            let angle = PI * f64::from(step) / f64::from(STEPS);
            (14.0 + stretch * radius.abs() * angle.sin(), start + radius * (1.0 - angle.cos()))
        });
        let thickness = 0.6 + 4.4 * (weight / heaviest).sqrt();
        let ink = if *has_arrow { colour(*from) } else { GREY };
        canvas.annotated(tooltip, |canvas| {
            canvas.line(
                &Vec::from_iter([(6.0, start)].into_iter().chain(curve).chain([(6.0, end)])),
                ink,
                thickness,
            );
            if *has_arrow {
                canvas.line(
                    &[(13.0, end - 5.0), (5.0, end), (13.0, end + 5.0)],
                    ink,
                    thickness.clamp(1.2, 2.5),
                );
            }
        });
    }
    for (node, name) in names.iter().enumerate() {
        let y = node as f64 * PITCH;
        let is_source = arcs.iter().any(|arc| arc.has_arrow && arc.from == node);
        canvas.dash((0.0, y), (0.0, y), if is_source { colour(node) } else { GREY }, 8.0, 1.0);
        canvas.text((-10.0, y), Anchor::End, name, INK);
    }
    canvas.finish(title)
}
