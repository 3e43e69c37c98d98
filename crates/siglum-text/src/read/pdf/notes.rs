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

pub(super) fn mark(pages: &mut [Page], layouts: &[Layout], scale: Scale) {
    // The calls that no note has answered yet, which endnotes do.
    let (mut calls, mut had_notes) = (HashSet::<String>::default(), false);
    for (page, layout) in pages.iter_mut().zip(layouts) {
        let depth = |at: usize| page.lines[at].depth.unwrap_or_default();
        let running = Vec::from_iter((0..page.lines.len()).filter(|&at| page.lines[at].aside.is_none()));
        let mut notes: Vec<usize> = Vec::new();
        for column in running.chunk_by(|&a, &b| depth(b) > depth(a) - scale.pitch) {
            // The largest type from each line down.
            let sizes = column.iter().rev().scan(0.0, |most: &mut f32, &at| {
                *most = most.max(page.lines[at].size);
                Some(*most)
            });
            let largest = Vec::from_iter(sizes);
            let mut above = None;
            let opens_notes = |(&at, &largest): (&usize, &f32)| {
                let (line, marks) = (&page.lines[at], &layout.marks[at]);
                let previous = above.replace(depth(at));
                let is_small = largest < SMALLER * scale.size;
                let is_apart = previous.is_none_or(|above| depth(at) - above > APART * scale.pitch);
                let is_ruled = previous.is_some_and(|above| layout.has_rule(above, line, marks, scale));
                let is_called = opening(line, marks).is_some_and(|mark| calls.contains(mark));
                let is_marked = marks.opening.is_some() || line.text.starts_with(|it: char| it.is_numeric() || "*†‡¹²³".contains(it));
                calls.extend(marks.calls.iter().cloned());
                match previous {
                    // Notes that fill a page are endnotes, or go on from the last.
                    None => is_small && is_called,
                    _ if is_small => is_called || (is_marked && (is_apart || is_ruled)) || (is_ruled && had_notes),
                    _ => largest <= scale.size * 1.05 && is_called && (is_ruled || (is_apart && marks.opening.is_some())),
                }
            };
            let first = column.iter().zip(largest.iter().rev()).position(opens_notes);
            notes.extend(&column[first.unwrap_or(column.len())..]);
        }
        had_notes = !notes.is_empty();
        for at in notes {
            opening(&page.lines[at], &layout.marks[at]).into_iter().for_each(|mark| _ = calls.remove(mark));
            page.lines[at].aside = Some(Aside::Note);
        }
    }
}

/// The mark with which a line would open a note.
fn opening<'a>(line: &'a Line, marks: &'a Marks) -> Option<&'a str> {
    let first = line.text.split([' ', '.', ')']).next()?;
    let number = &first[..first.len() - first.trim_start_matches(char::is_numeric).len()];
    marks.opening.as_deref().or(Some(if number.is_empty() { first } else { number })).filter(|it| !it.is_empty())
}

impl Layout {
    /// Whether a rule starts just above the line, and is no underline of the one `above`.
    fn has_rule(&self, above: f32, line: &Line, marks: &Marks, scale: Scale) -> bool {
        let between = f64::from(above + 0.25 * scale.size)..f64::from(line.depth.unwrap_or_default() - 0.5 * line.size);
        let is_near = |edge: f64, own: f32| (edge - f64::from(own)).abs() < f64::from(3.0 * scale.size);
        self.rules.iter().any(|rule| between.contains(&rule.y0) && (is_near(rule.x0, marks.left) || is_near(rule.x1, marks.right)))
    }
}
