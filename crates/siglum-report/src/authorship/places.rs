//! Where questioned texts lie among an author's own.

use std::collections::BTreeMap;

use siglum_authorship::{AuthorTest, Calibration, Place};

use super::decimal;
use crate::Report;
use crate::charts::{MOST_RANKED, MOST_ROWS};
use crate::draw::{Anchor, Axis, Canvas, INK, Marker};
use crate::page::row;

/// The height of a row of marks.
const LANE: f64 = 26.0;

/// A questioned text's id, the author whom it is set beside, and its place.
pub(super) type Placed<'a> = (&'a str, &'a str, &'a Place);

impl Report {
    pub(super) fn add_places(&mut self, texts: &[Placed<'_>], calibration: &Calibration) {
        if texts.is_empty() {
            return;
        }
        self.heading("Among the author's own texts");
        let mut by_author = BTreeMap::<_, Vec<_>>::new();
        texts.iter().for_each(|&(id, author, place)| {
            by_author.entry(author).or_default().push((id, place))
        });
        let authors = Vec::from_iter(calibration.confusion.authors.iter().map(String::as_str));
        let tests = calibration
            .by_author
            .iter()
            .filter(|test| !test.own_likeness.is_empty() || !test.others_likeness.is_empty());
        let mut shown =
            Vec::from_iter(tests.filter_map(|test| Some((test, by_author.get(&*test.author)?))));
        shown.sort_by_key(|(_, own)| std::cmp::Reverse(own.len()));
        for (number, (test, own)) in (1..).zip(shown.into_iter().take(MOST_RANKED)) {
            let caption = format!(
                "How like {} each text is. Each known text was left out before it was measured. An author's own \
                 texts usually lie near 1, and other authors' near 0.",
                test.author
            );
            let figure =
                lanes(test, &own[..own.len().min(MOST_ROWS)], Marker::of(&test.author, &authors));
            self.figure(&format!("place-{number}"), &caption, figure);
        }
        let rows = texts.iter().map(|(id, _, place)| {
            row![id, decimal(place.likeness), place.summary, place.limits.join(" ")]
        });
        self.table(["Text", "#Likeness", "Where it lies", "What these texts cannot decide"], rows);
    }
}

fn lanes(test: &AuthorTest, texts: &[(&str, &Place)], marker: Marker) -> String {
    let own = format!("known texts by {}", test.author);
    let known = [
        ("known texts by others", &test.others_likeness[..], Marker(None)),
        (&own, &test.own_likeness, marker),
    ];
    let asked =
        texts.iter().map(|(id, place)| (*id, std::slice::from_ref(&place.likeness), marker));
    let lanes = Vec::from_iter(known.into_iter().filter(|lane| !lane.1.is_empty()).chain(asked));
    let values = lanes.iter().flat_map(|lane| lane.1).copied().chain([0.0, 1.0]);
    let (axis, bottom) = (Axis::holding("likeness", values, 0.0, 480.0), LANE * lanes.len() as f64);
    let mut canvas = Canvas::default();
    axis.draw_grid(&mut canvas, 0.0, bottom);
    axis.draw_below(&mut canvas, bottom);
    for (lane, (name, values, marker)) in lanes.into_iter().enumerate() {
        let middle = LANE * (lane as f64 + 0.5);
        canvas.text((-10.0, middle), Anchor::End, name, INK);
        values.iter().for_each(|&value| canvas.marker((axis.at(value), middle), marker));
    }
    canvas.finish("Likeness to the author")
}
