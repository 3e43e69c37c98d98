//! Named points, with each name placed where it touches no other.

use std::f64::consts::TAU;

use siglum_core::wording::counted;

use crate::draw::{Anchor, Area, Axis, Canvas, Frame, Items, LINE, MUTED, Marker, Point, width};

/// Past this, names appear only as tooltips.
const MOST_LABELS: usize = 250;
const SHORT_LEADER: f64 = 110.0;
/// A name that has no room this near its point is a tooltip too.
const LONGEST_LEADER: f64 = 500.0;

/// Unless it is `labelled`, the names of the `items` are only tooltips.
pub(crate) fn scatter(
    titles: [&str; 2],
    points: &[Point],
    items: &Items,
    labelled: bool,
) -> String {
    let prints = labelled && points.len() <= MOST_LABELS;
    // Names may cover about a tenth of the plot before they crowd it.
    let covered: f64 = items.names.iter().filter(|_| prints).map(|name| width(name) * LINE).sum();
    let breadth = (covered * 10.0 / 0.75).sqrt().clamp(600.0, 860.0);
    let frame = Frame {
        x: Axis::holding(titles[0], points.iter().map(|point| point.0), 0.1, breadth),
        y: Axis::holding(titles[1], points.iter().map(|point| point.1), 0.08, breadth * 0.75),
    };
    let places: Vec<Point> = points.iter().map(|&point| frame.at(point)).collect();
    let mut canvas = frame.canvas();
    let named = if prints { draw_labels(&mut canvas, items, &places, frame.area()) } else { 0 };
    for (index, (&place, name)) in places.iter().zip(&items.names).enumerate() {
        canvas.annotated(name, |canvas| canvas.marker(place, items.marker(index)));
    }
    canvas.legend(items.legend());
    if labelled && named < places.len() {
        let note = format!(
            "With no room for a name, which is then a tooltip: {}",
            counted(places.len() - named, "point")
        );
        canvas.text((0.0, canvas.bounds.bottom + LINE), Anchor::Start, &note, MUTED);
    }
    canvas.finish("Scatter plot")
}

/// Gives how many found room.
fn draw_labels(canvas: &mut Canvas, items: &Items, places: &[Point], plot: Area) -> usize {
    let mut taken: Vec<Area> =
        places.iter().map(|&place| Area::around(place, Marker::SIZE, Marker::SIZE)).collect();
    // The axes' own labels lie to the left and below.
    let (left, top, right, bottom) = (f64::MIN, f64::MIN, f64::MAX, f64::MAX);
    taken.push(Area { left, top, right: plot.left + 1.0, bottom });
    taken.push(Area { left, top: plot.bottom - 1.0, right, bottom });
    let (mut placed, mut names) = (Vec::<Label>::new(), Vec::new());
    for (index, (&place, name)) in places.iter().zip(&items.names).enumerate() {
        let free = |reach, may_cross| {
            free_place(place, width(name) + 2.0, &taken, &placed, reach, may_cross)
        };
        // A line that passes under a name is better than a point with none.
        let Some(label) = free(SHORT_LEADER, false).or_else(|| free(LONGEST_LEADER, true)) else {
            continue;
        };
        let joint = label.joint;
        if (joint.0 - place.0).hypot(joint.1 - place.1) > Marker::SIZE {
            canvas.line(&[place, joint], items.marker(index).colour(), 0.5);
        }
        placed.push(label);
        names.push((name, label));
    }
    for (name, Label { area, point: place, .. }) in names {
        let (x, anchor) = match place.0 {
            x if x <= area.left => (area.left + 1.0, Anchor::Start),
            x if x >= area.right => (area.right - 1.0, Anchor::End),
            _ => (area.left.midpoint(area.right), Anchor::Middle),
        };
        canvas.haloed_text((x, area.top.midpoint(area.bottom)), anchor, name);
    }
    placed.len()
}

/// A name's box, and the line that leads from its point to the edge of that.
#[derive(Clone, Copy)]
struct Label {
    area: Area,
    point: Point,
    joint: Point,
}

/// The nearest box of this `breadth`, in widening rings, that is free. Unless it `may_cross`, it brings
/// no line across a name.
fn free_place(
    (x, y): Point,
    breadth: f64,
    taken: &[Area],
    placed: &[Label],
    reach: f64,
    may_cross: bool,
) -> Option<Label> {
    const TURNS: [f64; 16] = [0., 8., 4., 12., 2., 6., 10., 14., 1., 7., 9., 15., 3., 5., 11., 13.];
    let mut radius = Marker::SIZE * 0.6;
    while radius <= reach {
        for turn in TURNS {
            let (sine, cosine) = (TAU * turn / 16.0).sin_cos();
            let joint = (x + radius * cosine, y - radius * sine);
            let (across, up) = ((cosine * 3.0).clamp(-1.0, 1.0), (sine * 1.5).clamp(-1.0, 1.0));
            let area = Area::around(
                (joint.0 + across * breadth / 2.0, joint.1 - up * LINE / 2.0),
                breadth,
                LINE,
            );
            let clashes = |other: &Label| {
                let crosses = || {
                    other.area.is_crossed((x, y), joint)
                        || area.is_crossed(other.point, other.joint)
                };
                other.area.overlaps(&area) || (!may_cross && crosses())
            };
            if !taken.iter().any(|other| other.overlaps(&area)) && !placed.iter().any(clashes) {
                return Some(Label { area, point: (x, y), joint });
            }
        }
        radius += 4.0 + radius / 12.0;
    }
    None
}
