//! A text as a strip, with a lane for each source or author, so that position tells what colour does.

use crate::draw::{Anchor, Area, Axis, Canvas, INK, LINE, Marker};

const PITCH: f64 = LINE + 7.0;

pub(crate) struct Lane<'a> {
    pub(crate) name: &'a str,
    pub(crate) marker: Marker,
    pub(crate) stretches: Vec<Stretch>,
}

pub(crate) struct Stretch {
    pub(crate) from: f64,
    pub(crate) to: f64,
    /// A tooltip, and the element of a report that a click leads to.
    pub(crate) link: Option<(String, String)>,
}

/// Draws the lanes from the height `top` down, and then the axis.
pub(crate) fn draw_lanes(canvas: &mut Canvas, top: f64, lanes: &[Lane<'_>], axis: &Axis) {
    let row = |index: usize| top + index as f64 * PITCH;
    for (index, lane) in lanes.iter().enumerate() {
        canvas.rectangle(Area::new((0.0, row(index)), axis.length, PITCH - 4.0), "#f3f3f3", None);
        canvas.text((-8.0, row(index) + PITCH / 2.0 - 2.0), Anchor::End, lane.name, INK);
    }
    axis.draw_grid(canvas, top, row(lanes.len()));
    for (index, lane) in lanes.iter().enumerate() {
        for stretch in &lane.stretches {
            let (left, right) = (axis.at(stretch.from), axis.at(stretch.to));
            let area = Area::new((left, row(index)), (right - left).max(1.0), PITCH - 4.0);
            canvas.linked(stretch.link.as_ref(), |canvas| {
                canvas.rectangle(area, lane.marker.colour(), None)
            });
        }
    }
    axis.draw_below(canvas, row(lanes.len()));
}
