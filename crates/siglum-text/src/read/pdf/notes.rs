//! Finds the notes at the foot of a column, by their marks, their type and the rule above them.

use foldhash::HashSet;
use hayro_interpret::kurbo::Rect;

use super::lines::Marks;
use crate::read::draft::Aside;
use crate::read::pages::{Line, Page, Scale};

const SMALLER: f32 = 0.94;
/// A gap of so many lines sets the notes apart.
const APART: f32 = 1.15;

/// What a page shows besides its lines.
pub(super) struct Layout {
    /// Those of each line.
    pub(super) marks: Vec<Marks>,
    pub(super) rules: Vec<Rect>,
    pub(super) is_picture: bool,
}

/// What the pages so far have left open.
#[derive(Default)]
struct Reader {
    /// The calls that no note has answered yet.
    calls: HashSet<String>,
    /// The length of the rule above the last notes.
    rule: Option<f64>,
    /// Whether the last column's notes broke off within a sentence.
    is_unfinished: bool,
}

pub(super) fn mark(pages: &mut [Page], layouts: &[Layout], scale: Scale) {
    let mut reader = Reader::default();
    for (page, layout) in pages.iter_mut().zip(layouts) {
        let mut running = Vec::from_iter(
            page.lines.iter_mut().zip(&layout.marks).filter(|(line, _)| line.aside.is_none()),
        );
        for column in running.chunk_by_mut(|(a, _), (b, _)| depth(b) > depth(a) - scale.pitch) {
            let first = reader.first_note(column, layout, scale).unwrap_or(column.len());
            reader.is_unfinished = false;
            for (line, marks) in &mut column[first..] {
                opening(line, marks).into_iter().for_each(|mark| _ = reader.calls.remove(mark));
                reader.is_unfinished = !line.text.ends_with(['.', '!', '?', '”', '"', ')']);
                line.aside = Some(Aside::Note);
            }
        }
    }
}

fn depth(line: &Line) -> f32 {
    line.depth.unwrap_or_default()
}

impl Reader {
    fn first_note(
        &mut self,
        column: &[(&mut Line, &Marks)],
        layout: &Layout,
        scale: Scale,
    ) -> Option<usize> {
        // The largest type from each line down.
        let largest = Vec::from_iter(column.iter().rev().scan(0.0, |most: &mut f32, (line, _)| {
            *most = most.max(line.size);
            Some(*most)
        }));
        let mut above = None;
        column.iter().zip(largest.iter().rev()).position(|((line, marks), &largest)| {
            let previous = above.replace(depth(line));
            let is_small = largest < SMALLER * scale.size;
            let is_apart = previous.is_none_or(|above| depth(line) - above > APART * scale.pitch);
            let rule = previous.and_then(|above| layout.rule(above, line, marks, scale));
            let is_called = opening(line, marks).is_some_and(|mark| self.calls.contains(mark));
            let is_marked = marks.opening.is_some()
                || line.text.starts_with(|it: char| it.is_numeric() || "*†‡".contains(it));
            let goes_on = rule.zip(self.rule).is_some_and(|(own, last)| (own - last).abs() < 1.0);
            self.calls.extend(marks.calls.iter().cloned());
            let opens = match previous {
                // Notes that fill a page are endnotes.
                None => is_small && is_called,
                _ if largest > scale.size / SMALLER => false,
                _ if goes_on || (is_called && rule.is_some()) => true,
                _ if is_small => {
                    is_called || ((is_marked || self.is_unfinished) && (is_apart || rule.is_some()))
                }
                _ => is_called && is_apart && marks.opening.is_some(),
            };
            self.rule = rule.filter(|_| opens).or(self.rule);
            opens
        })
    }
}

/// The mark with which a line would open a note.
fn opening<'a>(line: &'a Line, marks: &'a Marks) -> Option<&'a str> {
    let first = line.text.split([' ', '.', ')']).next()?;
    let number = &first[..first.len() - first.trim_start_matches(char::is_numeric).len()];
    marks
        .opening
        .as_deref()
        .or(Some(if number.is_empty() { first } else { number }))
        .filter(|it| !it.is_empty())
}

impl Layout {
    /// The length of a rule that starts just above the line, and is no underline of the one `above`.
    fn rule(&self, above: f32, line: &Line, marks: &Marks, scale: Scale) -> Option<f64> {
        let between =
            f64::from(above + 0.25 * scale.size)..f64::from(depth(line) - 0.5 * line.size);
        let is_near =
            |edge: f64, own: f32| (edge - f64::from(own)).abs() < f64::from(3.0 * scale.size);
        self.rules
            .iter()
            .find(|rule| {
                between.contains(&rule.y0)
                    && (is_near(rule.x0, marks.left) || is_near(rule.x1, marks.right))
            })
            .map(Rect::width)
    }
}
