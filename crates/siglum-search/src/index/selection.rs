//! The texts of an index that meet some conditions on their metadata.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeSet;

use itertools::Itertools;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_text::{Folding, Text};
use wildmatch::WildMatchPattern;

use super::reader::Reader;
use crate::words::date::Date;

/// The longer first, as each of those ends with a shorter one.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];
/// So many of a field's values are named when none is the one asked for.
const VALUES_NAMED: usize = 6;

/// The texts that are not searched, and how many texts and words they come to.
#[derive(Clone, Debug, Default)]
pub(crate) struct LeftOut {
    pub(super) by_number: Vec<bool>,
    pub(crate) texts: u64,
    pub(crate) words: u64,
}

struct Condition<'a> {
    written: &'a str,
    field: String,
    allowed: &'static [Ordering],
    value: &'a str,
    /// The same, folded. No character stands for a single other, since titles have question marks.
    pattern: WildMatchPattern<'*', '\0'>,
    is_ever_met: bool,
    /// The first few values that the field has, in the alphabet.
    seen: BTreeSet<String>,
    /// The texts whose field has no order.
    untested: Vec<String>,
}

fn refuse<T>(condition: &str, problem: &str, hint: &str) -> Result<T> {
    Err(Diagnostic::data(format!("{condition:?} {problem}")).mend(hint))
}

fn number(written: &str) -> Option<f64> {
    written.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn fields(text: &Text) -> impl Iterator<Item = (&str, &str)> {
    let metadata = text.all_metadata().iter().map(|(field, value)| (&**field, &**value));
    metadata.chain(
        ["label", "author", "id"].into_iter().filter_map(|name| Some((name, text.field(name)?))),
    )
}

impl<'a> Condition<'a> {
    fn parse(written: &'a str) -> Result<Self> {
        let (field, rest) = written.split_at(written.find(['!', '<', '>', '=']).unwrap_or(0));
        let signed =
            SIGNS.iter().find_map(|&(sign, allowed)| Some((rest.strip_prefix(sign)?, allowed)));
        let Some((value, allowed)) = signed.filter(|_| !field.trim().is_empty()) else {
            return refuse(written, "is no condition", "write it as author=Ovid or date<=1850");
        };
        let (is_ever_met, seen, untested) = Default::default();
        let (field, value) = (field.trim().to_lowercase(), value.trim());
        let pattern = WildMatchPattern::new(&Folding::Case.folded(value));
        let condition =
            Self { written, field, allowed, value, pattern, is_ever_met, seen, untested };
        if condition.needs_order() && condition.order(value).is_none() {
            return refuse(
                written,
                "compares with no number or date",
                "write one as 1851 or 19 BC",
            );
        }
        Ok(condition)
    }

    fn needs_order(&self) -> bool {
        self.allowed.contains(&Less) != self.allowed.contains(&Greater)
    }

    /// How a text's `value` stands to the condition's.
    fn order(&self, value: &str) -> Option<Ordering> {
        let as_numbers = || number(value)?.partial_cmp(&number(self.value)?);
        let as_dates = || Some(Date::parse(value)?.against(Date::parse(self.value)?));
        if self.field == "date" { as_dates() } else { as_numbers().or_else(as_dates) }
    }

    fn test(&mut self, text: &Text) -> bool {
        let value = fields(text).find(|(field, _)| field.to_lowercase() == self.field);
        let value = value.map_or("", |(_, value)| value.trim());
        if !value.is_empty() && self.seen.insert(value.to_owned()) && self.seen.len() > VALUES_NAMED
        {
            self.seen.pop_last();
        }
        let order = if self.needs_order() {
            self.order(value)
        } else {
            let is_same = self.pattern.matches(&Folding::Case.folded(value))
                || (self.field == "date" && self.order(value) == Some(Equal));
            Some(if is_same { Equal } else { Less })
        };
        self.untested.extend(order.is_none().then(|| text.id().to_owned()));
        let is_met = order.is_some_and(|order| self.allowed.contains(&order));
        self.is_ever_met |= is_met;
        is_met
    }
}

impl LeftOut {
    pub(super) fn new(
        reader: &Reader<'_>,
        written: &[impl AsRef<str>],
    ) -> Result<(Self, Vec<Diagnostic>)> {
        if written.is_empty() {
            return Ok(Default::default());
        }
        let conditions = written.iter().map(|condition| Condition::parse(condition.as_ref()));
        let mut conditions = conditions.collect::<Result<Vec<_>, _>>()?;
        conditions.sort_by(|a, b| (&a.field, a.allowed).cmp(&(&b.field, b.allowed)));
        let are_alternatives = |a: &Condition<'_>, b: &Condition<'_>| {
            a.field == b.field && a.allowed == [Equal] && b.allowed == [Equal]
        };
        let (mut left_out, mut known) = (Self::default(), BTreeSet::new());
        for entry in reader.entries() {
            let text = entry.description();
            known.extend(fields(&text).map(|(field, _)| field.to_lowercase()));
            // Every condition sees every text, so that a misspelt one can be told.
            let met = conditions.chunk_by_mut(are_alternatives).map(|alternatives| {
                alternatives.iter_mut().fold(false, |any, condition| condition.test(&text) | any)
            });
            let fails = met.filter(|is_met| !is_met).count() > 0;
            left_out.texts += u64::from(fails);
            left_out.words += if fails { entry.words.len() as u64 } else { 0 };
            left_out.by_number.push(fails);
        }
        reader.intact()?;

        let mut warnings = Vec::new();
        for Condition { written, field, is_ever_met, seen, mut untested, .. } in conditions {
            if !known.contains(&field) {
                let hint = format!("choose from {}", known.iter().join(", "));
                return refuse(written, "names no field of the index", &hint);
            }
            if !is_ever_met {
                let hint = format!("the field has values such as {}", seen.iter().join(", "));
                return refuse(written, "fits no text", &hint);
            }
            untested.sort_unstable();
            let trouble = format!("left out, having no number or date to test {written:?} on");
            warnings.extend(Diagnostic::new(Kind::Labels, trouble).naming(untested));
        }
        if !left_out.by_number.contains(&false) {
            let all = written.iter().map(AsRef::as_ref).join(" and ");
            return refuse(&all, "fits no text", "leave out one of the conditions");
        }
        Ok((left_out, warnings))
    }
}
