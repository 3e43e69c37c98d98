//! Where a label may come from, and how it is written.

use unicode_normalization::UnicodeNormalization;

use crate::Text;

/// The metadata field that holds the author whom a header names.
pub(super) const AUTHOR: &str = "author";

pub(super) enum LabelSource<'a> {
    Name,
    Header,
    /// So many folders up, from 1.
    Folder(usize),
    Field(&'a str),
}

impl<'a> LabelSource<'a> {
    pub(super) fn parse(source: &'a str) -> Option<Self> {
        match source.trim().to_lowercase().as_str() {
            "" => None,
            "name" => Some(Self::Name),
            "header" => Some(Self::Header),
            "folder" => Some(Self::Folder(1)),
            other => match other.strip_prefix("folder:") {
                Some(depth) => depth.parse().ok().filter(|&depth| depth > 0).map(Self::Folder),
                None => Some(Self::Field(source.trim())),
            },
        }
    }
}

/// A name as it is compared: composed, with single spaces and none around it.
pub(super) fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Adds the `fields` that a file states. Its author is the label, unless its name gives one.
pub(super) fn with_header(
    text: Text,
    fields: impl IntoIterator<Item = (&'static str, String)>,
) -> Text {
    let stated = fields.into_iter().filter(|(_, value)| !value.trim().is_empty());
    let text = stated.fold(text, |text, (field, value)| text.with_metadata(field, tidy(&value)));
    match (text.label(), text.metadata(AUTHOR).map(str::to_owned)) {
        (None, Some(author)) => text.with_label(author),
        _ => text,
    }
}
