//! Places counted by author, by period and by any other field.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::found::{GroupCount, per_10000};
use crate::source::Described;
use crate::words::date::Date;

/// Periods are the shortest of these, in years, that give no more than so many.
const PERIODS: [i32; 7] = [1, 5, 10, 25, 50, 100, 500];
const MOST_PERIODS: i32 = 30;

/// Each text comes with its number of places.
fn by<'a, K: Ord>(
    texts: impl Iterator<Item = (K, &'a Described, usize)>,
) -> BTreeMap<K, GroupCount> {
    let mut groups = BTreeMap::<K, GroupCount>::new();
    for (key, text, hits) in texts {
        let group = groups.entry(key).or_default();
        (group.texts, group.words, group.hits) =
            (group.texts + 1, group.words + text.words, group.hits + hits);
        group.per_10000 = per_10000(group.hits, group.words);
    }
    groups
}

/// Those with the most places come first. It gives none if no text has the field.
pub(super) fn by_field(texts: &[Described], hits: &[usize], field: &str) -> Vec<GroupCount> {
    let groups = by(texts.iter().zip(hits).map(|(it, &hits)| (it.text.field(field), it, hits)));
    let is_known = groups.keys().any(Option::is_some);
    let named =
        |(name, group): (Option<&str>, _)| GroupCount { name: name.map(str::to_owned), ..group };
    let mut groups = Vec::from_iter(groups.into_iter().filter(|_| is_known).map(named));
    groups.sort_by_key(|group| (group.name.is_none(), Reverse(group.hits)));
    groups
}

pub(super) fn by_period(
    texts: &[Described],
    hits: &[usize],
    dates: &[Option<Date>],
) -> Vec<GroupCount> {
    let years = || dates.iter().flatten().map(|date| date.year());
    let Some((first, last)) = years().min().zip(years().max()) else { return Vec::new() };
    let length =
        PERIODS.into_iter().find(|length| (last - first) / length < MOST_PERIODS).unwrap_or(1000);
    let period = |date: &Option<Date>| {
        (date.is_none(), date.map(|it| it.year().div_euclid(length) * length))
    };
    let groups = by(texts
        .iter()
        .zip(hits)
        .zip(dates)
        .map(|((text, &hits), date)| (period(date), text, hits)));
    let name = |start: i32| match (length, start) {
        (1, ..0) => format!("{} BC", -start),
        (1, _) => start.to_string(),
        (_, ..0) => format!("{}–{} BC", -start, 1 - start - length),
        _ => format!("{}–{}", start.max(1), start + length - 1),
    };
    groups
        .into_iter()
        .map(|((_, start), group)| GroupCount { name: start.map(name), ..group })
        .collect()
}
