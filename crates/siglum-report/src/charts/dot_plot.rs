use std::collections::BTreeMap;

use crate::draw::{Axis, Frame, Marker, Point};

/// More marks are drawn together, in so many shades, and only a page's script follows them.
const MOST_LINKED: usize = 2000;
const SHADES: f64 = 10.0;

/// Where two texts agree: a mark at each pair of places. Runs of reuse show as diagonals.
///
/// ```
/// let svg = siglum_report::DotPlot::new("Luke", 1151, "Mark", 678)
///     .x_ticks([(0, "1"), (80, "2")])
///     .points([(162, 20, 0.9), (163, 21, 0.6)])
///     .svg();
/// assert!(svg.starts_with("<svg") && svg.contains("Mark"));
/// ```
#[derive(Clone, Debug)]
pub struct DotPlot {
    pub(crate) frame: Frame,
    pub(crate) marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) weight: f64,
    pub(crate) marker: Marker,
    /// A tooltip, and the element of a report that a click leads to.
    pub(crate) link: Option<(String, String)>,
}

impl DotPlot {
    /// An empty plot of two texts, each with its title and length.
    pub fn new(x_title: &str, x_length: usize, y_title: &str, y_length: usize) -> Self {
        let x = Axis::new(x_title, 0.0, x_length as f64, 720.0);
        let y = Axis::new(y_title, 0.0, y_length as f64, 520.0);
        Self { frame: Frame { x, y }, marks: Vec::new() }
    }

    /// Names the stretches of the horizontal text, such as chapters, by where each begins.
    #[must_use]
    pub fn x_ticks(mut self, starts: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
        self.frame.x = self.frame.x.with_stretches(starts);
        self
    }

    /// Names the stretches of the vertical text.
    #[must_use]
    pub fn y_ticks(mut self, starts: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
        self.frame.y = self.frame.y.with_stretches(starts);
        self
    }

    /// Adds dots at `(x, y, weight)`. Weights from 0 to 1 run from faint to solid.
    #[must_use]
    pub fn points(mut self, points: impl IntoIterator<Item = (usize, usize, f64)>) -> Self {
        self.marks.extend(points.into_iter().map(|(x, y, weight)| {
            let centre = (x as f64 + 0.5, y as f64 + 0.5);
            Mark { from: centre, to: centre, weight, marker: Marker(Some(0)), link: None }
        }));
        self
    }

    /// The plot as an SVG document.
    pub fn svg(&self) -> String {
        self.svg_with_key(&[])
    }

    /// The same, with a key to its colours.
    pub(crate) fn svg_with_key(&self, key: &[(&str, Marker)]) -> String {
        let mut canvas = self.frame.canvas();
        let thickness = match self.marks.len() {
            ..100 => 6.0,
            100..1500 => 4.0,
            _ => 2.5,
        };
        let mut crowd = BTreeMap::<_, Vec<_>>::new();
        for mark in self.marks.iter().filter(|mark| !mark.weight.is_nan()) {
            let (from, to) = (self.frame.at(mark.from), self.frame.at(mark.to));
            let opacity = 0.15 + 0.85 * mark.weight.clamp(0.0, 1.0);
            if let Some((_, row)) = mark.link.as_ref().filter(|_| self.marks.len() > MOST_LINKED) {
                crowd
                    .entry(((opacity * SHADES).round() as u8, mark.marker.colour()))
                    .or_default()
                    .push((from, to, row.as_str()));
                continue;
            }
            canvas.linked(mark.link.as_ref(), |canvas| {
                canvas.dash(from, to, mark.marker.colour(), thickness, opacity)
            });
        }
        for ((shade, colour), marks) in crowd {
            canvas.dashes(&marks, colour, thickness, f64::from(shade) / SHADES);
        }
        canvas.key(key.iter().copied(), |canvas, at, marker| {
            canvas.dash(at, at, marker.colour(), 9.0, 1.0)
        });
        canvas.finish("Dot plot")
    }
}
