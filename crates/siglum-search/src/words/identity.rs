//! What decides whether two texts are compared, and which way round.

use serde::{Deserialize, Serialize};
use siglum_text::Text;

use super::hash;
use crate::Role;
use crate::words::date::Date;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Identity {
    pub number: u32,
    /// Its place in the order in which the texts were given or, in an index, in the order of ids.
    pub(crate) order: u32,
    pub(crate) role: Role,
    /// The hash of its series' name or, failing one, its number.
    pub(crate) series: u64,
    /// A hash of the id and content. It stands in for `number` wherever the choice could change a
    /// result, which thus does not depend on the order in which texts are given.
    pub(crate) lot: u32,
    pub date: Option<Date>,
}

impl Identity {
    pub(crate) fn new(text: &Text, number: u32, role: Role) -> Self {
        let series = text.metadata("series").filter(|name| !name.is_empty());
        Self {
            number,
            order: number,
            role,
            series: series.map_or(number.into(), |name| hash::of_letters(0, name.chars())),
            lot: hash::of_bytes(hash::of_letters(0, text.id().chars()), text.content()) as u32,
            date: Date::of(text),
        }
    }

    /// The hash of its series' name, if it has one.
    pub(crate) fn named_series(&self) -> Option<u64> {
        (self.series != u64::from(self.number)).then_some(self.series)
    }

    /// Of two texts that are compared as equals, the one with the lower rank is aligned as the source.
    pub(crate) fn rank(&self) -> (u32, u32) {
        (self.lot, self.number)
    }

    /// Whether a match that was found with this text as its source is reported the other way round.
    pub(crate) fn yields_to(&self, target: &Self) -> bool {
        self.role == Role::Both
            && !Date::precedes(self.date, target.date)
            && (Date::precedes(target.date, self.date) || target.order < self.order)
    }

    /// Whether this text is known to be the source of a match with `target`: by their dates, or by
    /// the user's word if those do not deny it.
    pub(crate) fn is_source_of(&self, target: &Self) -> bool {
        match self.role {
            Role::Both => Date::precedes(self.date, target.date),
            _ => !Date::precedes(target.date, self.date),
        }
    }
}
