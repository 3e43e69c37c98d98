//! The settings that took effect, for a finding's provenance.

use serde::Serialize;
use serde_json::{Map, Value};
use siglum_features::Ranking;

/// Settings as JSON. Fields are named by JSON pointers, such as `/terms/culling`.
#[derive(Serialize)]
pub(crate) struct Record(Value);

impl Record {
    pub(crate) fn of(settings: &impl Serialize) -> Self {
        Self(value(settings))
    }

    pub(crate) fn with(mut self, field: &str, setting: impl Serialize) -> Self {
        if let Some((fields, name)) = self.around(field) {
            fields.insert(name.to_owned(), value(&setting));
        }
        self
    }

    /// Records a `setting` only if it was given.
    pub(crate) fn with_any(self, field: &str, setting: &Option<impl Serialize>) -> Self {
        self.with(field, setting).only_if(setting.is_some(), &[field])
    }

    /// Leaves these `fields` out unless they were `used`.
    pub(crate) fn only_if(mut self, used: bool, fields: &[&str]) -> Self {
        for field in fields.iter().filter(|_| !used) {
            self.around(field).and_then(|(fields, name)| fields.remove(name));
        }
        self
    }

    /// Of settings that have `counting` and `terms`: with how many terms were `used`, and how they were
    /// ranked, which is not at all for a table.
    pub(crate) fn of_terms(
        settings: &impl Serialize,
        used: usize,
        ranking: Option<Ranking>,
    ) -> Self {
        let record =
            Self::of(settings).with("/terms/most_frequent", used).with("/terms/ranking", ranking);
        let listed = record.0["terms"]["word_list"].is_array();
        record
            .only_if(ranking.is_some() && !listed, &["/terms/ranking"])
            .only_if(ranking.is_some(), &["/counting"])
    }

    fn around<'a>(&mut self, field: &'a str) -> Option<(&mut Map<String, Value>, &'a str)> {
        let (place, name) = field.rsplit_once('/')?;
        Some((self.0.pointer_mut(place)?.as_object_mut()?, name))
    }
}

/// Only a path that is not Unicode fails, and then the record says so.
fn value(settings: &impl Serialize) -> Value {
    serde_json::to_value(settings).unwrap_or_else(|error| error.to_string().into())
}
