//! Named points, with each name placed where it touches no other.

use std::f64::consts::TAU;

use crate::draw::{Anchor, Area, Axis, Canvas, Frame, Groups, INK, LINE, Marker, Point, width};

/// Past this, names appear only as tooltips.
const MOST_LABELS: usize = 250;

pub(crate) struct Scatter<'a> {
    pub(crate) titles: [&'a str; 2],
    pub(crate) points: &'a [Point],
    pub(crate) names: &'a [&'a str],
    pub(crate) groups: &'a Groups,
    pub(crate) labelled: bool,
}

impl Scatter<'_> {
    pub(crate) fn svg(&self) -> String {
        let labelled = self.labelled && self.points.len() <= MOST_LABELS;
        // Names may cover about a tenth of the plot before they crowd it.
        let covered: f64 =
            self.names.iter().filter(|_| labelled).map(|name| width(name) * LINE).sum();
        let breadth = (covered * 10.0 / 0.75).sqrt().clamp(600.0, 1400.0);
        let frame = Frame {
            x: Axis::holding(self.titles[0], self.points.iter().map(|point| point.0), 0.1, breadth),
            y: Axis::holding(
                self.titles[1],
                self.points.iter().map(|point| point.1),
                0.08,
                breadth * 0.75,
            ),
        };
        let places: Vec<Point> = self.points.iter().map(|&point| frame.at(point)).collect();
        let mut canvas = frame.canvas();
        if labelled {
            self.draw_labels(&mut canvas, &places, frame.area());
        }
        for (index, (&place, name)) in places.iter().zip(self.names).enumerate() {
            canvas.annotated(name, None, |canvas| canvas.marker(place, self.groups.marker(index)));
        }
        canvas.legend(self.groups.legend());
        canvas.finish("Scatter plot")
    }

    fn draw_labels(&self, canvas: &mut Canvas, places: &[Point], plot: Area) {
        let mut taken: Vec<Area> =
            places.iter().map(|&place| Area::around(place, Marker::SIZE, Marker::SIZE)).collect();
        // The axes' own labels lie to the left and below.
        let (left, top, right, bottom) = (f64::MIN, f64::MIN, f64::MAX, f64::MAX);
        taken.push(Area { left, top, right: plot.left + 1.0, bottom });
        taken.push(Area { left, top: plot.bottom - 1.0, right, bottom });
        for (index, (&place, name)) in places.iter().zip(self.names).enumerate() {
            let (area, joint) = free_place(place, width(name) + 2.0, &taken);
            if (joint.0 - place.0).hypot(joint.1 - place.1) > Marker::SIZE {
                canvas.line(&[place, joint], self.groups.marker(index).colour(), 0.5);
            }
            taken.push(area);
        }
        // After all the leaders, so that none runs over a name.
        for ((area, name), place) in taken[places.len() + 2..].iter().zip(self.names).zip(places) {
            let (x, anchor) = match place.0 {
                x if x <= area.left => (area.left + 1.0, Anchor::Start),
                x if x >= area.right => (area.right - 1.0, Anchor::End),
                _ => (area.left.midpoint(area.right), Anchor::Middle),
            };
            canvas.haloed(|canvas| {
                canvas.text((x, area.top.midpoint(area.bottom)), anchor, name, INK)
            });
        }
    }
}

/// The nearest free box of this `breadth` in widening rings, and the point on its edge to lead to.
fn free_place((x, y): Point, breadth: f64, taken: &[Area]) -> (Area, Point) {
    const TURNS: [f64; 16] = [0., 8., 4., 12., 2., 6., 10., 14., 1., 7., 9., 15., 3., 5., 11., 13.];
    let mut radius = Marker::SIZE * 0.6;
    loop {
        for turn in TURNS {
            let (sine, cosine) = (TAU * turn / 16.0).sin_cos();
            let joint = (x + radius * cosine, y - radius * sine);
            let (across, up) = ((cosine * 3.0).clamp(-1.0, 1.0), (sine * 1.5).clamp(-1.0, 1.0));
            let area = Area::around(
                (joint.0 + across * breadth / 2.0, joint.1 - up * LINE / 2.0),
                breadth,
                LINE,
            );
            if !taken.iter().any(|other| other.overlaps(&area)) {
                return (area, joint);
            }
        }
        radius += 4.0 + radius / 12.0;
    }
}
