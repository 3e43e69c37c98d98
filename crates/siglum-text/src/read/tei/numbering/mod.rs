//! The reference of each place in a document.
//!
//! Divisions and milestones make a stack of levels, such as book, chapter and section. Below the
//! last is a leaf: a line or paragraph that has a number, is counted on, or goes by its name.

mod leaves;

use super::scheme::{Citation, Scheme};
use super::survey::Survey;
use super::vocabulary::{is_division, is_version, kind, rank, stand_in};
use crate::read::xml::Element;

/// Every line repeats the numbers of its divisions, which must not multiply a file's size.
const LONGEST_REFERENCE: usize = 256;

pub(super) struct Place {
    pub(super) reference: String,
    pub(super) is_made_up: bool,
    has_text: bool,
}

#[derive(Clone, Copy, Default)]
struct Level {
    place: usize,
    rank: Option<usize>,
    is_milestone: bool,
    /// Whether its paragraphs are counted. Where smaller divisions or milestones are cited, a
    /// paragraph's count would pass for the number of one.
    counts_paragraphs: bool,
    /// Whether its headings are part of it, as in the lowest level of a declared scheme.
    takes_headings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaf {
    /// A paragraph, or the text after a line break, which is counted once it has text.
    Awaited {
        after_break: bool,
    },
    Counted(usize),
    Numbered(usize),
    LineBreak(usize),
    Named(usize),
}

/// What is restored when an element ends.
pub(super) enum Scope {
    Leaf { outer: Option<Leaf>, level: Option<usize>, numbered: Option<usize> },
    Division { depth: usize, counter: u64, first_place: usize },
}

#[derive(Default)]
pub(super) struct Numbering<'a> {
    pub(super) places: Vec<Place>,
    /// Whether the edition numbers anything.
    pub(super) is_numbered: bool,
    pub(super) first_empty: Option<usize>,
    pub(super) survey: Survey<'a>,
    scheme: Option<&'a Scheme>,
    levels: Vec<Level>,
    leaf: Option<Leaf>,
    /// The last number in this level. Editions often number only every fifth line.
    counter: u64,
    /// A line that another speaker will finish.
    unfinished: Option<Leaf>,
    last_paragraph: Option<usize>,
}

/// What an element takes from those around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// In a quotation in prose, whose lines are not this work's.
    pub(super) is_quoted: bool,
    /// In a line or paragraph.
    pub(super) in_line: bool,
    /// Beside divisions that have numbers.
    pub(super) among_numbered: bool,
    pub(super) in_beta_code: bool,
    pub(super) in_word: bool,
}

impl<'a> Numbering<'a> {
    pub(super) fn new(survey: Survey<'a>, scheme: Option<&'a Scheme>) -> Self {
        Self { survey, scheme, ..Self::default() }
    }

    /// The place of text that starts here.
    pub(super) fn here(&mut self) -> usize {
        let level = self.levels.last().copied();
        let place = match self.leaf {
            Some(
                Leaf::Counted(at) | Leaf::Numbered(at) | Leaf::LineBreak(at) | Leaf::Named(at),
            ) => at,
            Some(Leaf::Awaited { after_break: true }) => {
                let place = self.count();
                self.leaf = Some(Leaf::LineBreak(place));
                place
            }
            _ if let Some(Level { place, counts_paragraphs: false, .. }) = level => place,
            _ if level.is_none() && (self.scheme.is_some() || self.survey.has_levels()) => {
                let place = self.place("unnumbered".to_owned(), true);
                self.leaf = Some(Leaf::Counted(place));
                place
            }
            _ => {
                let place = self.count();
                (self.leaf, self.last_paragraph) = (Some(Leaf::Counted(place)), Some(place));
                place
            }
        };
        self.places[place].has_text = true;
        place
    }

    /// Acts on a milestone or a line or page break, and says whether the place changed.
    pub(super) fn mark(&mut self, element: &Element, around: Context) -> bool {
        if let Some(scheme) = self.scheme {
            let Some(cited) = scheme.of(element) else { return false };
            self.open_cited(cited, true);
            return true;
        }
        let number = element.attribute("n");
        if element.name == "lb" || element.attribute("unit") == Some("line") {
            return (element.name == "lb" || !around.is_quoted) && self.line_break(number);
        }
        let (Some(number), Some(rank)) = (number, self.survey.milestone(element)) else {
            return false;
        };
        let division = self.levels.iter().rfind(|level| !level.is_milestone).copied();
        // Stephanus's 7a is a part of 7, and is cited in its place.
        let refined = division.and_then(|level| {
            let reference = &self.places[level.place].reference;
            let letters = number.strip_prefix(reference.rsplit('.').next()?)?;
            letters.starts_with(char::is_alphabetic).then(|| format!("{reference}{letters}"))
        });
        // A milestone no smaller than the division around it belongs to another system.
        if refined.is_none() && division.is_some_and(|level| level.rank >= Some(rank)) {
            return false;
        }
        let repeats = |level: &&Level| level.is_milestone && level.rank == Some(rank);
        let last = self.levels.last().filter(repeats).copied();
        self.close_milestones(Some(rank));
        let reference = refined.unwrap_or_else(|| self.within(number));
        match last.filter(|level| self.places[level.place].reference == reference) {
            // Editions repeat a section's mark at the head of a page or speech.
            Some(level) => self.levels.push(level),
            None => drop(self.open(reference, Some(rank), true)),
        }
        true
    }

    /// None if the element does not change the place.
    pub(super) fn enter(&mut self, element: &Element, around: Context) -> Option<Scope> {
        let cited = self.scheme.and_then(|scheme| scheme.of(element));
        let is_inferred = self.scheme.is_none() && !around.is_quoted;
        let needs_number = around.among_numbered && is_division(element) && !is_version(element);
        let stand_in = needs_number.then(|| stand_in(element));
        let number = self.survey.number(element).or(stand_in).filter(|_| is_inferred);
        let (counter, first_place) = (self.counter, self.places.len());
        match (cited, number) {
            (Some(cited), _) if element.name != "l" => self.open_cited(cited, false),
            (_, Some(number)) => {
                let rank = kind(element).and_then(rank);
                self.close_milestones(rank);
                let is_subdivided = self.survey.omissions.any_within(element, &|inner| {
                    self.survey.is_numbered(inner)
                        || self.survey.milestone(inner).is_some_and(|inner| Some(inner) > rank)
                });
                self.open(self.within(number), rank, false).counts_paragraphs = !is_subdivided;
            }
            _ => return self.block(element, cited.map(|cited| &*cited.reference), around),
        }
        Some(Scope::Division { depth: self.levels.len() - 1, counter, first_place })
    }

    pub(super) fn leave(&mut self, scope: Scope) {
        match scope {
            Scope::Leaf { outer, level, numbered } => {
                let is_empty =
                    |&place: &usize| place + 1 == self.places.len() && !self.places[place].has_text;
                self.first_empty = self.first_empty.or(numbered.filter(is_empty));
                // A line goes on past the end of a sentence, but not of a line of verse.
                if self.survey.is_verse() || !matches!(self.leaf, Some(Leaf::LineBreak(_))) {
                    self.leaf = outer.filter(|_| level == self.level());
                }
            }
            Scope::Division { depth, counter, first_place } => {
                // A section of one paragraph is cited as the section.
                let inside = self.places.iter().enumerate().skip(first_place + 1);
                let mut numbers = inside.filter(|(_, place)| {
                    place.reference.ends_with(|last: char| last.is_ascii_digit())
                });
                if let (Some((only, _)), None) = (numbers.next(), numbers.next())
                    && self.last_paragraph == Some(only)
                {
                    self.places[only].reference = self.places[first_place].reference.clone();
                    self.places[only].is_made_up = false;
                }
                self.levels.truncate(depth);
                (self.leaf, self.counter, self.unfinished) = (None, counter, None);
            }
        }
    }

    fn level(&self) -> Option<usize> {
        self.levels.last().map(|level| level.place)
    }

    /// Ends the milestones that are no larger than `rank`, or all if that is unknown.
    fn close_milestones(&mut self, rank: Option<usize>) {
        while self.levels.pop_if(|level| level.is_milestone && level.rank >= rank).is_some() {}
    }

    fn open_cited(&mut self, cited: &Citation, is_milestone: bool) {
        let rank = Some(cited.depth);
        self.close_milestones(rank);
        self.open(cited.reference.clone(), rank, is_milestone).takes_headings = cited.is_lowest;
    }

    fn open(&mut self, reference: String, rank: Option<usize>, is_milestone: bool) -> &mut Level {
        let place = self.place(reference, false);
        (self.leaf, self.counter, self.is_numbered) = (None, 0, true);
        self.levels.push_mut(Level { place, rank, is_milestone, ..Level::default() })
    }

    fn place(&mut self, mut reference: String, is_made_up: bool) -> usize {
        reference.truncate(reference.floor_char_boundary(LONGEST_REFERENCE));
        reference.shrink_to_fit();
        self.places.push(Place { reference, is_made_up, has_text: false });
        self.places.len() - 1
    }

    fn within(&self, number: &str) -> String {
        self.level().map_or_else(
            || number.to_owned(),
            |level| joined(&self.places[level].reference, number),
        )
    }

    fn numbered(&mut self, number: &str) -> usize {
        self.count_from(number);
        self.place(self.within(number), false)
    }

    fn count_from(&mut self, number: &str) {
        self.is_numbered = true;
        let last = number.rsplit('.').next().unwrap_or(number);
        self.counter = last.trim_end_matches(char::is_alphabetic).parse().unwrap_or(self.counter);
    }

    fn count(&mut self) -> usize {
        self.counter = self.counter.saturating_add(1);
        self.place(self.within(&self.counter.to_string()), true)
    }
}

/// Some editions write the whole reference on each line.
fn joined(outer: &str, number: &str) -> String {
    let is_whole = number.strip_prefix(outer).is_some_and(|rest| rest.starts_with(['.', ':']));
    if is_whole { number.to_owned() } else { format!("{outer}.{number}") }
}
