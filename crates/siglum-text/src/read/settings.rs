use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Message, Result, message, setting};

use super::labels::LabelSource;

const ROWS: [&str; 2] = ["texts", "units"];

/// How files are read.
///
/// ```
/// let mut settings = siglum_text::ReadSettings::default();
/// settings.keep = vec!["stage".to_owned(), "note:authorial".to_owned()];
/// assert!(settings.validate().is_ok());
/// settings.drop = vec!["stage".to_owned()];
/// assert!(settings.validate().is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Reading"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReadSettings {
    /// A table with the column id, optionally label and encoding, and any others as metadata.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TABLE"))]
    pub metadata: Option<PathBuf>,
    /// Where labels come from: name, header, folder, folder:2 (the one above), or any field of the
    /// metadata.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SOURCE"))]
    pub label_from: Option<String>,
    /// The encoding of files that are not UTF-8 and name none, such as windows-1252.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub encoding: Option<String>,
    /// Markup to read although it is left out by default: an element (note, stage), a type of
    /// division (translation), or an element with its type (note:authorial).
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ','))]
    pub keep: Vec<String>,
    /// More markup to leave out, named as in `keep`.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ','))]
    pub drop: Vec<String>,
    /// Makes a text of each speaker, each outermost division, or each division of one type, such as
    /// scene or chapter.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PART"))]
    pub split: Option<String>,
    /// What a table's rows are, where its columns leave a doubt: texts, or the units of one text.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND", value_parser = ROWS))]
    pub rows: Option<String>,
    /// Makes one text of each folder's scanned pages (ALTO, PAGE or hOCR), cited by page.
    #[cfg_attr(feature = "clap", arg(long))]
    pub join_pages: bool,
    /// Cites TEI by the numbers in its markup even where it declares a scheme, which may be
    /// coarser: Plato's 2a for the declared 2.
    #[cfg_attr(feature = "clap", arg(long))]
    pub ignore_scheme: bool,
    /// Passes over a file that cannot be read, with a warning.
    #[cfg_attr(feature = "clap", arg(long))]
    pub skip_unreadable: bool,
    /// Divides words at spaces and punctuation alone, as in Chinese that you have segmented.
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Words"))]
    pub spaced_words: bool,
    /// Divides words at apostrophes, as in qu'il.
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Words"))]
    pub split_elisions: bool,
    /// Counts well-known as one word, as stylo can.
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Words"))]
    pub keep_hyphens: bool,
    /// Mends a word that a hyphen breaks at a line's end.
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Words"))]
    pub join_hyphens: bool,
    /// Ignores accents, breathings and vowel points.
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Words"))]
    pub fold_accents: bool,
    /// A table with the columns variant and standard, whose spellings count as one word.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TABLE", help_heading = "Words"))]
    pub spellings: Option<PathBuf>,
}

impl ReadSettings {
    /// Checks everything that needs no files.
    ///
    /// # Errors
    /// If the encoding is unknown, a name is ill formed, or one is both kept and dropped.
    pub fn validate(&self) -> Result<()> {
        let refuse = |name, wrong: Option<&String>, hint: Message| {
            let Some(value) = wrong else { return Ok(()) };
            Err(Diagnostic::usage(message!("{} cannot be {value:?}", setting(name))).mend(hint))
        };
        self.encoding.as_deref().map(encoding_named).transpose()?;
        for (setting, names) in [("keep", &self.keep), ("drop", &self.drop)] {
            let wrong = names.iter().find(|name| !name.splitn(2, ':').all(is_name));
            refuse(setting, wrong, "name an element, as stage or note:authorial".into())?;
        }
        let is_kept = |name: &&String| self.keep.iter().any(|kept| kept.eq_ignore_ascii_case(name));
        let hint = message!("take it out of either that or {}", setting("keep"));
        refuse("drop", self.drop.iter().find(is_kept), hint)?;
        let wrong = self.split.as_ref().filter(|split| !is_name(split));
        refuse("split", wrong, "give speaker, division, or a type such as scene".into())?;
        let wrong = self.rows.as_ref().filter(|rows| !ROWS.contains(&rows.as_str()));
        refuse("rows", wrong, "give texts or units".into())?;
        let wrong = self.label_from.as_ref().filter(|source| LabelSource::parse(source).is_none());
        refuse("label_from", wrong, "give name, header, folder, folder:2 or a column".into())
    }

    pub(crate) fn splits_by(&self, part: &str) -> bool {
        self.split.as_deref().is_some_and(|split| split.eq_ignore_ascii_case(part))
    }
}

/// By WHATWG's names, and by Python's and R's.
pub(super) fn encoding_named(name: &str) -> Result<&'static Encoding> {
    let usual = name.trim().to_lowercase().replace(['_', ' '], "-");
    let usual = match usual.as_str() {
        "utf-8-sig" | "utf8-sig" | "utf-8-bom" => "utf-8",
        "utf-16-le" => "utf-16le",
        "utf-16-be" => "utf-16be",
        "mac-roman" | "macroman" => "macintosh",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        other => other,
    };
    let labels = [name, usual, &usual.replace('-', "")];
    labels.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())).ok_or_else(
        || {
            Diagnostic::usage(format!("unknown encoding {name:?}"))
                .mend("try utf-8, windows-1252, iso-8859-7, utf-16le or gb18030")
        },
    )
}

fn is_name(name: &str) -> bool {
    !name.is_empty()
        && name.trim() == name
        && name.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter))
}
