//! What documents hold besides the running text. The names are TEI's, where it has one.

use crate::read::selection::Markup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Aside {
    Note,
    Comment,
    /// Running heads and feet, and the numbers of pages and lines.
    Furniture,
    Deleted,
    Hidden,
    Contents,
    /// Covers, title pages and a publisher's introductions.
    Front,
    /// A heading that is not the author's, as in a Bible.
    Heading,
    Ruby,
    Formula,
    /// A text box, which is read unless it is dropped.
    Frame,
}

impl Aside {
    /// As `keep` and `drop` name it.
    pub(super) fn markup(self) -> Markup<'static> {
        let (name, types): (_, &[_]) = match self {
            Self::Note => ("note", &["notes", "footnote", "footnotes", "endnote", "endnotes"]),
            Self::Comment => ("comment", &["comments"]),
            Self::Furniture => ("fw", &["header", "headers", "footer", "footers"]),
            Self::Deleted => ("del", &["deletion", "deletions"]),
            Self::Hidden => ("hidden", &[]),
            Self::Contents => ("toc", &["contents"]),
            Self::Front => ("front", &[]),
            Self::Heading => ("head", &["title"]),
            Self::Ruby => ("rt", &[]),
            Self::Formula => ("formula", &[]),
            Self::Frame => ("frame", &[]),
        };
        Markup { name, types, goes_by_type: true }
    }

    /// Whether it is read where it stands, and not after its paragraph.
    pub(super) fn is_inline(self) -> bool {
        matches!(self, Self::Deleted | Self::Hidden | Self::Ruby | Self::Formula)
    }
}
