//! Whether a text that is added is one that the index has.

use siglum_text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Same,
    /// The stored text has a date that the new reading of its file corrects, so that takes its place.
    ButForDate,
    Other,
}

impl Likeness {
    /// Of two texts that have one id.
    pub(super) fn of(stored: &Text, new: &Text) -> Self {
        let is_redated = stored.may_have_editions_date() || new.metadata("edition_date").is_some();
        if wording(stored) != wording(new) {
            Self::Other
        } else if stored.outline() == new.outline() {
            Self::Same
        } else if is_redated && undated(stored).eq(undated(new)) {
            Self::ButForDate
        } else {
            Self::Other
        }
    }
}

/// Whether two texts have the same wording, units and description, whatever their ids.
pub(super) fn are_alike(a: &Text, b: &Text) -> bool {
    wording(a) == wording(b) && a.all_metadata() == b.all_metadata()
}

fn wording(text: &Text) -> impl PartialEq {
    let units = text.units().iter().map(|unit| (&unit.reference, &unit.span, &unit.lemmas));
    (text.content(), text.body(), text.label(), Vec::from_iter(units))
}

fn undated(text: &Text) -> impl Iterator<Item = (&String, &String)> {
    text.all_metadata()
        .iter()
        .filter(|(field, _)| !["date", "edition_date"].contains(&field.as_str()))
}
