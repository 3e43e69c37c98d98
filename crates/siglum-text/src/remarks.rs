//! What a reader has to say about a text: what it left out, and what looked wrong.

use std::collections::{BTreeMap, BTreeSet};

use siglum_core::{Diagnostic, Kind, choice, message, setting};

/// A text of fewer words is very short.
pub(crate) const SHORT: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Remarks {
    /// The words left out, by the name that would keep them.
    pub(crate) left_out: BTreeMap<String, usize>,
    /// Each trouble with its first instance, which may be empty.
    pub(crate) troubles: BTreeMap<Trouble, String>,
    /// The names in `keep` and `drop` that the text's file has.
    pub(crate) selected: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trouble {
    RepeatedUnit,
    EmptyUnit,
    DamagedTag,
    UnusableScheme,
    Translation,
    FurtherEdition,
    MostlyLeftOut,
    NotSplit,
    OutsideParts,
    NullText,
    #[cfg_attr(not(feature = "pdf"), allow(dead_code))]
    ScannedPages,
    #[cfg_attr(not(feature = "ocr"), allow(dead_code))]
    LonePage,
    PartlyAnnotated,
    NotInMetadata,
    NoLabel,
    Empty,
    Short,
    Garbled,
    Entities,
}

impl Trouble {
    pub(crate) fn warning(self) -> Diagnostic {
        use Kind::{Features, Garbled, Labels, References, Skipped};
        let plain = |kind, problem: &str| Diagnostic::new(kind, problem);
        match self {
            Self::RepeatedUnit => plain(
                References,
                "a reference is used twice, so the later unit has # and its position",
            ),
            Self::EmptyUnit => plain(References, "units with no text are passed over"),
            Self::DamagedTag => {
                plain(References, "a line's tag is damaged, so check its reference")
            }
            Self::UnusableScheme => plain(
                References,
                "the declared citation scheme cannot be followed, so the markup's numbers are cited",
            ),
            Self::Translation => plain(Labels, "translations, whose words are not the author's")
                .mend(message!("leave them out with {}", choice("drop", "translation"))),
            Self::FurtherEdition => plain(Skipped, "only the first edition in the file is read")
                .mend(message!("read all with {}", choice("keep", "edition"))),
            Self::MostlyLeftOut => {
                plain(Skipped, "most words are left out as notes, or as an editor's")
                    .mend(message!("name the author's in {}", setting("keep")))
            }
            Self::NotSplit => Diagnostic::new(
                Skipped,
                message!("read whole, having none of the parts named in {}", setting("split")),
            ),
            Self::OutsideParts => Diagnostic::new(
                Skipped,
                message!("words outside the parts named in {} are left out", setting("split")),
            ),
            Self::NullText => {
                plain(Skipped, "records or rows with no text are passed over, in the file of")
            }
            Self::ScannedPages => {
                plain(Skipped, "pages that are pictures with no text layer are left out")
                    .mend("run OCR on them if they hold text")
            }
            Self::LonePage => plain(References, "a scanned page is read as a text by itself").mend(
                message!("make one text of each folder's pages with {}", setting("join_pages")),
            ),
            Self::PartlyAnnotated => plain(Features, "words with no lemma stand as their own"),
            Self::NotInMetadata => {
                plain(Labels, "not in the metadata table, so labelled by file name or header")
            }
            Self::NoLabel => Diagnostic::new(
                Labels,
                message!("left without a label by {}", setting("label_from")),
            ),
            Self::Empty => plain(Kind::Empty, "empty, with no words"),
            Self::Short => plain(Kind::Short, &format!("very short, under {SHORT} words")),
            Self::Garbled => {
                plain(Garbled, "garbled, perhaps saved in the wrong encoding or badly scanned")
            }
            Self::Entities => plain(Garbled, "HTML entities such as &eacute; divide words")
                .mend("replace them, or rename a page to .html"),
        }
    }
}

impl Remarks {
    pub(crate) fn leave_out(&mut self, name: &str, words: usize) {
        if words > 0 {
            *self.left_out.entry(name.to_owned()).or_default() += words;
        }
    }

    pub(crate) fn note(&mut self, trouble: Trouble, instance: impl Into<String>) {
        self.troubles.entry(trouble).or_insert_with(|| instance.into());
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.left_out.iter().for_each(|(name, &words)| self.leave_out(name, words));
        other.troubles.into_iter().for_each(|(trouble, instance)| self.note(trouble, instance));
        self.selected.extend(other.selected);
    }
}
