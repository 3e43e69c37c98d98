//! A text taken apart for an index, and put together again whole or in extracts. It serves Siglum's
//! own crates.

use std::ops::Range;

use super::{Outline, Text, Unit};

/// What stands for the wording between two extracts.
const OMISSION: &str = "\n[…]\n";

/// Some bytes of a text, with their reference.
type Named = (String, Range<usize>);

/// A stretch of a text's content.
#[derive(Clone, Debug)]
pub struct Extract {
    /// The bytes before it.
    pub byte: usize,
    /// The code points before it.
    pub character: usize,
    /// The stretch itself.
    pub wording: String,
}

/// A text whose content is only some extracts.
#[derive(Clone, Debug)]
pub struct Abridgement {
    /// The text.
    pub text: Text,
    /// The bytes of each extract in the whole text.
    origins: Vec<Range<usize>>,
}

impl Text {
    /// All but its content and units.
    #[doc(hidden)]
    pub fn outline(&self) -> Outline {
        self.outline.clone()
    }

    /// Whether its date was stored by a release that could not tell an edition's from the work's.
    #[doc(hidden)]
    pub fn may_have_editions_date(&self) -> bool {
        self.outline.may_have_editions_date
    }

    /// Whether its content is only the extracts that a search of an index quotes.
    pub fn is_abridged(&self) -> bool {
        !self.extracts.is_empty()
    }
}

impl Outline {
    /// Marks a date that may be a printed edition's, in an outline that was stored when TEI headers
    /// gave such dates as the work's.
    #[must_use]
    pub fn doubting_date(mut self) -> Self {
        const OF_HEADERS: [&str; 7] =
            ["author", "translator", "title", "date", "work", "part", "speaker"];
        const FIRST_PRINT: u16 = 1450;
        let is_in_print = |date: &String| {
            let mut numbers = date.split(|letter: char| !letter.is_ascii_digit());
            numbers.any(|year| year.parse().is_ok_and(|year: u16| year >= FIRST_PRINT))
        };
        self.may_have_editions_date = self.metadata.get("date").is_some_and(is_in_print)
            && self.metadata.contains_key("title")
            && self.metadata.keys().all(|field| OF_HEADERS.contains(&field.as_str()));
        self
    }

    /// The whole text, given each unit's reference, bytes and lemmas. None if they do not fit.
    pub fn restore(
        self,
        content: String,
        units: impl Iterator<Item = (String, Range<usize>, Option<Vec<String>>)>,
    ) -> Option<Text> {
        let units =
            units.map(|(reference, span, lemmas)| Unit { lemmas, ..Unit::new(reference, span) });
        let (units, body) = (Vec::from_iter(units), self.body.0..self.body.1);
        let fits = |span: &Range<usize>| content.get(span.clone()).is_some();
        (fits(&body) && units.iter().all(|unit| fits(&unit.span))).then_some(())?;
        Some(Text { outline: self, content, units, ..Text::new("", "") })
    }

    /// The `extracts`, which are in order, of a text of so many `characters`. It keeps as much of
    /// the `units` as lies in them.
    pub fn abridge(
        mut self,
        extracts: impl Iterator<Item = Extract>,
        units: impl Iterator<Item = (String, Range<usize>)>,
        characters: usize,
    ) -> Abridgement {
        let locations = std::mem::take(&mut self.locations);
        let (mut text, mut origins) = (self.without_content(), Vec::new());
        for Extract { byte, character, wording } in extracts {
            text.extracts.push((text.content.len(), character));
            text.content.extend([&*wording, OMISSION]);
            origins.push(byte..byte + wording.len());
        }
        text.extracts.push((text.content.len(), characters));
        text.outline.body = (0, text.content.len());
        let mut abridged = Abridgement { text, origins };
        let units = units.flat_map(|unit| abridged.clipped(unit));
        abridged.text.units = units.map(|(reference, span)| Unit::new(reference, span)).collect();
        abridged.text.outline.locations =
            locations.into_iter().flat_map(|place| abridged.clipped(place)).collect();
        abridged
    }
}

impl Abridgement {
    /// Where some `bytes` of the whole text are in this one, given that an extract holds them.
    pub fn place_of(&self, bytes: Range<usize>) -> Range<usize> {
        let extract = self.origins.partition_point(|origin| origin.start <= bytes.start);
        let Some(extract) = extract.checked_sub(1) else { return 0..0 };
        let start = self.text.extracts[extract].0 + bytes.start - self.origins[extract].start;
        start..start + bytes.len()
    }

    /// The parts of a named span that lie in the extracts.
    fn clipped(&self, (name, span): Named) -> impl Iterator<Item = Named> {
        let later = &self.origins[self.origins.partition_point(|one| one.end <= span.start)..];
        later.iter().take_while(move |one| one.start < span.end).map(move |one| {
            (name.clone(), self.place_of(span.start.max(one.start)..span.end.min(one.end)))
        })
    }
}
