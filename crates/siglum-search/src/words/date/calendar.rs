//! Days of the Christian era, and the years of the Hijra among them.

use std::fmt;

use jiff::{ToSpan, civil};
use serde::{Deserialize, Serialize};

/// Julian and Gregorian days alike, as they are written. It need not exist in either calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Day(i32);

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Days {
    pub(super) first: Day,
    pub(super) last: Day,
}

impl Day {
    /// The open ends of a date.
    pub(super) const EVER: Self = Self(i32::MIN);
    pub(super) const NEVER: Self = Self(i32::MAX - 1);

    fn new(year: i32, month: i32, day: i32) -> Self {
        Self((year * 16 + month) * 32 + day)
    }

    pub(super) fn year(self) -> i32 {
        self.0 >> 9
    }
}

impl From<civil::Date> for Day {
    fn from(date: civil::Date) -> Self {
        Self::new(date.year().into(), date.month().into(), date.day().into())
    }
}

impl From<Day> for i32 {
    fn from(day: Day) -> Self {
        day.0
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EVER | Self::NEVER => write!(out, ".."),
            Self(day) => write!(out, "{}.{}.{}", self.year(), day >> 5 & 15, day & 31),
        }
    }
}

impl Days {
    pub(super) fn years(first: i32, last: i32) -> Self {
        Self { first: Day::new(first, 1, 1), last: Day::new(last, 12, 31) }
    }

    /// A year, a month of it, or a day of that.
    pub(super) fn of(year: i32, month: Option<i32>, day: Option<i32>) -> Option<Self> {
        let Some(month) = month else { return Some(Self::years(year, year)) };
        let [first, last] = day.map_or([1, 31], |day| [day; 2]);
        ((1..=12).contains(&month) && first >= 1 && last <= 31).then(|| Self {
            first: Day::new(year, month, first),
            last: Day::new(year, month, last),
        })
    }

    /// By the tabular calendar, which has 10,631 days in 30 years.
    pub(super) fn hijri_years(first: i32, last: i32) -> Option<Self> {
        let day = |year: i32, shift: i32| {
            let days = (10_631 * (year - 1) + 14).div_euclid(30) + shift;
            civil::date(622, 7, 19).checked_add(days.days()).ok().map(Day::from)
        };
        Some(Self { first: day(first, 0)?, last: day(last + 1, -1)? })
    }

    pub(super) fn overlap(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}
