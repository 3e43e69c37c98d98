//! A drawing that grows to hold whatever is put on it, so that no label is cut off.

use maud::{Markup, PreEscaped, html};

use super::typeset::{FONTS, LINE, SIZE, legible, width};
use super::{INK, Marker, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub(crate) left: f64,
    pub(crate) top: f64,
    pub(crate) right: f64,
    pub(crate) bottom: f64,
}

impl Area {
    pub(crate) fn new((left, top): Point, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub(crate) fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self::new((x - width / 2.0, y - height / 2.0), width, height)
    }

    /// Whether the straight line between two points runs through it.
    pub(crate) fn is_crossed(&self, from: Point, to: Point) -> bool {
        let inside = |low: f64, high: f64, from: f64, to: f64| {
            let [a, b] = [low, high].map(|edge| (edge - from) / (to - from));
            (a.min(b), a.max(b))
        };
        let across = inside(self.left, self.right, from.0, to.0);
        let down = inside(self.top, self.bottom, from.1, to.1);
        across.0.max(down.0).max(0.0) < across.1.min(down.1).min(1.0)
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The keyword, and the share of the text that lies before the anchor.
    fn parts(self) -> (Option<&'static str>, f64) {
        match self {
            Self::Start => (None, 0.0),
            Self::Middle => (Some("middle"), 0.5),
            Self::End => (Some("end"), 1.0),
        }
    }
}

/// A coordinate, to the precision that print can show.
fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

#[derive(Default)]
pub(crate) struct Canvas {
    body: String,
    pub(crate) bounds: Area,
}

impl Canvas {
    fn add(&mut self, area: Area, markup: Markup) {
        self.bounds = Area {
            left: self.bounds.left.min(area.left),
            top: self.bounds.top.min(area.top),
            right: self.bounds.right.max(area.right),
            bottom: self.bounds.bottom.max(area.bottom),
        };
        self.body.push_str(&markup.0);
    }

    /// A line of text, centred vertically on `y`.
    pub(crate) fn text(&mut self, (x, y): Point, anchor: Anchor, text: &str, fill: &str) {
        let (keyword, before) = anchor.parts();
        let area = Area::new((x - before * width(text), y - LINE / 2.0), width(text), LINE);
        let fill = (fill != INK).then_some(fill);
        self.add(area, html! {
            text x=(short(x)) y=(short(y + 0.35 * SIZE)) text-anchor=[keyword] fill=[fill] { (legible(text)) }
        });
    }

    /// A line of text that reads upwards, centred horizontally on `x`.
    pub(crate) fn upright_text(&mut self, (x, y): Point, anchor: Anchor, text: &str) {
        let (keyword, before) = anchor.parts();
        let area = Area::new((x - LINE / 2.0, y - (1.0 - before) * width(text)), LINE, width(text));
        let transform = format!("translate({} {})rotate(-90)", short(x + 0.35 * SIZE), short(y));
        self.add(
            area,
            html! { text transform=(transform) text-anchor=[keyword] { (legible(text)) } },
        );
    }

    pub(crate) fn line(&mut self, points: &[Point], stroke: &str, thickness: f64) {
        for &point in points {
            self.add(Area::around(point, thickness, thickness), html! {});
        }
        self.body += &html! { path d=(path(points)) fill="none" stroke=(stroke) stroke-width=(short(thickness)) {} }.0;
    }

    pub(crate) fn dashed_line(&mut self, from: Point, to: Point) {
        self.add(Area::around(from, 1.0, 1.0), html! {});
        self.add(Area::around(to, 1.0, 1.0), html! {
            path d=(path(&[from, to])) fill="none" stroke=(INK) stroke-width="1" stroke-dasharray="5 3" {}
        });
    }

    /// A stroke with round ends, which is a dot if it has no length.
    pub(crate) fn dash(
        &mut self,
        from: Point,
        to: Point,
        stroke: &str,
        thickness: f64,
        opacity: f64,
    ) {
        self.add(Area::around(to, thickness, thickness), html! {
            path d=(path(&[from, to])) stroke=(stroke) stroke-width=(short(thickness)) stroke-linecap="round" opacity=(short(opacity)) {}
        });
    }

    /// Many such strokes as one element, each with the element of a report that it stands for.
    pub(crate) fn dashes(
        &mut self,
        dashes: &[(Point, Point, &str)],
        stroke: &str,
        thickness: f64,
        opacity: f64,
    ) {
        let rough = |(x, y): Point| ((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0);
        let outline: String =
            dashes.iter().map(|&(from, to, _)| path(&[rough(from), rough(to)])).collect();
        let targets = Vec::from_iter(dashes.iter().map(|dash| dash.2)).join(" ");
        self.body += &html! {
            path d=(outline) stroke=(stroke) stroke-width=(short(thickness)) stroke-linecap="round" opacity=(short(opacity)) data-rows=(targets) {}
        }.0;
    }

    pub(crate) fn rectangle(&mut self, area: Area, fill: &str, stroke: Option<&str>) {
        let (width, height) = (short(area.right - area.left), short(area.bottom - area.top));
        self.add(area, html! {
            rect x=(short(area.left)) y=(short(area.top)) width=(width) height=(height) fill=(fill) stroke=[stroke] {}
        });
    }

    /// Many equal squares of one colour, as one element.
    pub(crate) fn tiles(&mut self, corners: &[Point], side: f64, fill: &str) {
        let side = short(side);
        let tile = |&(x, y): &Point| format!("M{} {}h{side}v{side}h-{side}z", short(x), short(y));
        let outline: String = corners.iter().map(tile).collect();
        self.body
            .push_str(&html! { path d=(outline) fill=(fill) shape-rendering="crispEdges" {} }.0);
    }

    pub(crate) fn marker(&mut self, at: Point, marker: Marker) {
        let corners: Vec<Point> = marker.outline().map(|(x, y)| (at.0 + x, at.1 + y)).collect();
        self.add(Area::around(at, Marker::SIZE, Marker::SIZE), html! {
            path d=(path(&corners) + "z") fill=(marker.fill()) stroke=(marker.colour()) stroke-width="1.2" {}
        });
    }

    /// Takes back what `draw` adds, to be wrapped in another element.
    fn drawn(&mut self, draw: impl FnOnce(&mut Self)) -> Markup {
        let start = self.body.len();
        draw(self);
        PreEscaped(self.body.split_off(start))
    }

    /// Draws something that has a tooltip.
    pub(crate) fn annotated(&mut self, tooltip: &str, draw: impl FnOnce(&mut Self)) {
        let inner = self.drawn(draw);
        self.body += &html! { g { title { (legible(tooltip)) } (inner) } }.0;
    }

    /// Draws something that may have a tooltip, and lead to an element of a report.
    pub(crate) fn linked(&mut self, link: Option<&(String, String)>, draw: impl FnOnce(&mut Self)) {
        let Some((tooltip, target)) = link else { return draw(self) };
        let inner = self.drawn(draw);
        self.body += &html! { a href={ "#" (target) } tabindex="-1" { title { (legible(tooltip)) } (inner) } }.0;
    }

    /// Text with a white outline, which keeps it legible over lines.
    pub(crate) fn haloed_text(&mut self, at: Point, anchor: Anchor, text: &str) {
        self.body +=
            r##"<g stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke">"##;
        self.text(at, anchor, text, INK);
        self.body += "</g>";
    }

    /// Small text on a white ground that fills `area`.
    pub(crate) fn badge(&mut self, area: Area, text: &str) {
        self.rectangle(area, "#fff", None);
        let (x, y) = (area.left.midpoint(area.right), area.top.midpoint(area.bottom) + 0.27 * SIZE);
        self.add(area, html! {
            text x=(short(x)) y=(short(y)) text-anchor="middle" font-size=(0.75 * SIZE) { (legible(text)) }
        });
    }

    /// Names and their markers, in rows under what is drawn so far.
    pub(crate) fn legend<'a>(&mut self, entries: impl IntoIterator<Item = (&'a str, Marker)>) {
        self.key(entries, Self::marker);
    }

    /// The same, with each marker as `draw` shows it.
    pub(crate) fn key<'a>(
        &mut self,
        entries: impl IntoIterator<Item = (&'a str, Marker)>,
        draw: fn(&mut Self, Point, Marker),
    ) {
        let limit = self.bounds.right.max(400.0);
        let (mut x, mut y) = (0.0, self.bounds.bottom + 1.2 * LINE);
        for (name, marker) in entries {
            let room = Marker::SIZE + 5.0 + width(name);
            if x > 0.0 && x + room > limit {
                (x, y) = (0.0, y + LINE + 3.0);
            }
            draw(self, (x + Marker::SIZE / 2.0, y), marker);
            self.text((x + Marker::SIZE + 5.0, y), Anchor::Start, name, INK);
            x += room + 14.0;
        }
    }

    pub(crate) fn finish(self, title: &str) -> String {
        const MARGIN: f64 = 8.0;
        let (x, y) = ((self.bounds.left - MARGIN).floor(), (self.bounds.top - MARGIN).floor());
        let (width, height) =
            ((self.bounds.right + MARGIN - x).ceil(), (self.bounds.bottom + MARGIN - y).ceil());
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("{x} {y} {width} {height}")) width=(width) height=(height)
                font-family=(FONTS) font-size=(SIZE) fill=(INK) aria-label=(legible(title)) {
                rect x=(x) y=(y) width=(width) height=(height) fill="#fff" {}
                (PreEscaped(self.body))
            }
        }
        .0
    }
}

/// Whether `svg` opens as Siglum writes it. Editors lay the attributes out anew.
#[doc(hidden)]
pub fn is_untouched(svg: &str) -> bool {
    let attributes = html! { svg font-family=(FONTS) font-size=(SIZE) fill=(INK) {} }.0;
    let attributes = attributes.trim_start_matches("<svg").trim_end_matches("></svg>");
    let root = svg.split_once('>').map_or("", |(root, _)| root);
    root.starts_with(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox=""#)
        && root.contains(attributes)
}

/// Adds a description and a record of settings to what [`Canvas::finish`] wrote.
pub(crate) fn annotate(svg: &mut String, description: &str, settings: &str) {
    let notes = html! { desc { (legible(description)) } metadata { (legible(settings)) } };
    svg.insert_str(svg.find('>').map_or(0, |root| root + 1), &notes.0);
}

/// The width and height of what [`Canvas::finish`] wrote.
pub(crate) fn size_of_svg(svg: &str) -> (f64, f64) {
    let value = |name: &str| svg.split_once(name)?.1.split('"').next()?.parse().ok();
    (value(" width=\"").unwrap_or(0.0), value(" height=\"").unwrap_or(0.0))
}

fn path(points: &[Point]) -> String {
    let step = |(index, &(x, y)): (usize, &Point)| {
        format!("{}{} {}", if index == 0 { 'M' } else { 'L' }, short(x), short(y))
    };
    points.iter().enumerate().map(step).collect()
}
