//! What texts and their fields are called.

use std::collections::BTreeSet;

use itertools::Itertools;
use siglum_core::{Diagnostic, Result, message, setting};
use siglum_text::Text;

/// A longer title is cut, in characters.
const LONGEST_TITLE: usize = 50;

/// Each text's author and title if it has a title, and otherwise its id. Namesakes have both.
pub(crate) fn names<'a>(texts: impl Iterator<Item = &'a Text> + Clone) -> Vec<String> {
    let name = |text: &Text| {
        let title = text.metadata("title").filter(|title| !title.trim().is_empty())?;
        let cut = title
            .char_indices()
            .nth(LONGEST_TITLE)
            .map(|(end, _)| format!("{}…", title[..end].trim_end()));
        Some(
            [text.field("author"), cut.as_deref().or(Some(title)), text.metadata("part")]
                .into_iter()
                .flatten()
                .join(", "),
        )
    };
    let names = Vec::from_iter(texts.clone().map(name));
    let counts = names.iter().flatten().counts();
    let distinct = |(text, name): (&Text, &Option<String>)| match name {
        Some(name) if counts[name] > 1 => format!("{name} ({})", text.id()),
        Some(name) => name.clone(),
        None => text.id().to_owned(),
    };
    texts.zip(&names).map(distinct).collect()
}

/// The field of some `texts` that the setting `asked_by` calls `name`, in any case.
pub fn field_named<'a>(
    name: &str,
    texts: impl Iterator<Item = &'a Text>,
    asked_by: &str,
) -> Result<String> {
    let mut known = BTreeSet::new();
    for text in texts {
        let own = ["label", "author"].into_iter().filter(|name| text.field(name).is_some());
        known.extend(text.all_metadata().keys().map(String::as_str).chain(own));
    }
    let wanted = name.trim().to_lowercase();
    let found = known.iter().copied().chain(["id"]).find(|known| known.to_lowercase() == wanted);
    found.map(str::to_owned).ok_or_else(|| {
        let mend = match known.iter().join(", ") {
            none if none.is_empty() => message!("give the texts some with {}", setting("metadata")),
            known => message!("choose {} from {known}", setting(asked_by)),
        };
        Diagnostic::data(format!("no text has the field {name:?}")).mend(mend)
    })
}
