//! One reader for each format. Those that go by lines are given plain line ends.
// The readers share their parts, of which a build with few formats needs few.
#![cfg_attr(not(feature = "documents"), allow(unused))]

/// What `$read` gives, or an error if this build lacks the `$feature`.
macro_rules! with_feature {
    ($file:expr, $feature:literal, $kind:literal, $read:expr) => {{
        #[cfg(feature = $feature)]
        let read = $read;
        #[cfg(not(feature = $feature))]
        let read = Err(crate::refusals::not_built($file.path, $kind, $feature));
        read
    }};
}

mod annotation;
mod aozora;
#[cfg(feature = "bible")]
mod bible;
mod books;
mod conllu;
mod decode;
mod draft;
mod file;
mod folder;
mod guard;
mod gutenberg;
#[cfg(feature = "html")]
mod html;
mod json_lines;
mod labels;
mod lines;
mod locations;
#[cfg(feature = "markdown")]
mod markdown;
mod metadata;
mod names;
#[cfg(feature = "ocr")]
mod ocr;
mod openiti;
#[cfg(any(feature = "epub", feature = "office", feature = "xlsx"))]
mod package;
mod pages;
mod paperwork;
mod parts;
mod passages;
#[cfg(feature = "pdf")]
mod pdf;
mod rows;
mod selection;
mod settings;
mod signature;
mod spellings;
mod stretches;
mod table;
mod tei;
mod tess;
mod unpack;
mod xml;

pub(crate) use books::books;
pub(crate) use decode::read_bytes;
pub use decode::read_to_string;
pub(crate) use file::{Contents, File};
pub(crate) use folder::Listing;
pub(crate) use metadata::{Metadata, Reading};
use names::Format;
pub(crate) use names::ids;
pub use settings::ReadSettings;
pub(crate) use signature::refuse_documents;
pub(crate) use stretches::stretches;
pub use table::{Row, Table};

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use siglum_core::Result;

use crate::{Text, refusals};

impl Reading {
    /// Splits and labels a text that was given in memory, as one from a file would be.
    pub(crate) fn adopt<'a>(&self, text: &'a Text) -> Cow<'a, [Text]> {
        let Self { settings, metadata } = self;
        if metadata.is_none() && settings.split.is_none() && settings.label_from.is_none() {
            return std::slice::from_ref(text).into();
        }
        let parts = parts::by_reference(text.clone(), settings).into_iter();
        parts.map(|part| self.describe(part, None, None)).collect()
    }
}

impl File<'_> {
    /// The texts in the file's `bytes`, with their labels and metadata.
    pub(crate) fn read(&self, bytes: Vec<u8>, reading: &Reading) -> Result<Contents> {
        let entry = reading.metadata.as_ref().and_then(|table| table.of_file(self.path, self.id));
        let bytes = unpack::unpacked(self.path, bytes)?;
        signature::refuse_documents(self.path, &bytes)?;
        let named = Format::of(self.path).unwrap_or(Format::Plain);
        let mut holds_records = false;
        let contents = match (signature::of_bytes(self.path, &bytes), named) {
            (Some(Format::Pdf), _) => {
                with_feature!(self, "pdf", "a PDF file", pdf::parse(self, bytes))
            }
            (Some(_), _) => self.package(&bytes),
            (None, Format::Pdf | Format::Package) => {
                let kind = names::extension(self.path).to_uppercase();
                Err(refusals::damaged(self.path, &kind, "it does not begin as one"))
            }
            (None, _) => {
                let encoding = entry.and_then(|entry| entry.encoding);
                let content = decode::decode(self.path, &bytes, encoding, self.settings)?;
                drop(bytes);
                let format = self.format(named, &content);
                holds_records = format == Format::JsonLines;
                self.parse(format, content)
            }
        };
        // Records are texts in their own right, which the row of their file does not describe.
        let entry = entry.filter(|_| !holds_records);
        Ok(contents?.map(|text| reading.describe(text, Some(self.path), entry)))
    }

    /// The text of a folder, from the files of its pages. `bytes` reads each.
    pub(crate) fn read_book(
        &self,
        pages: &[PathBuf],
        mut bytes: impl FnMut(&Path) -> Result<Vec<u8>>,
        reading: &Reading,
    ) -> Result<Contents> {
        let entry = reading.metadata.as_ref().and_then(|table| table.of_file(self.path, self.id));
        let contents: Result<Contents> = with_feature!(self, "ocr", "a scanned book", {
            let mut all = Vec::new();
            for path in pages {
                let content = decode::decode(
                    path,
                    &unpack::unpacked(path, bytes(path)?)?,
                    entry.and_then(|it| it.encoding),
                    self.settings,
                )?;
                let kind =
                    signature::scan(&content).ok_or_else(|| refusals::no_texts(path.display()))?;
                all.extend(ocr::pages(path, kind, &content)?);
            }
            Ok(ocr::finish(self, all))
        });
        Ok(contents?.map(|text| reading.describe(text, Some(self.path), entry)))
    }

    fn format(&self, named: Format, content: &str) -> Format {
        let holds_records = || content.trim_start().chars().next().is_none_or(|first| first == '{');
        match named {
            Format::Plain if names::is_spark_part(self.path) && holds_records() => {
                Format::JsonLines
            }
            Format::Plain => signature::of_text(content).unwrap_or(named),
            _ => named,
        }
    }

    fn parse(&self, format: Format, content: String) -> Result<Contents> {
        let lines = || lines::with_plain_line_ends(&content);
        let paperwork = || self.in_folder.then(|| paperwork::kind(self.path, &content)).flatten();
        match format {
            Format::Plain | Format::Markdown if openiti::is_marked(&content) => {
                Ok(Contents::Texts(openiti::parse(self, &lines())))
            }
            Format::Plain | Format::Markdown if let Some(kind) = paperwork() => {
                Ok(Contents::NoText { kind, error: None })
            }
            Format::Markdown => {
                with_feature!(self, "markdown", "Markdown", Ok(markdown::parse(self, &lines())))
            }
            Format::Xml | Format::Html if let Some(kind) = signature::scan(&content) => {
                with_feature!(
                    self,
                    "ocr",
                    "a scanned page",
                    ocr::pages(self.path, kind, &content).map(|pages| ocr::finish(self, pages))
                )
            }
            Format::Xml => self.xml(&content),
            Format::Html => self.web_page(&content),
            Format::Usfm => {
                with_feature!(self, "bible", "USFM", bible::usx::parse_usfm(self, &lines()))
            }
            Format::Table => rows::from_text(self, &content),
            Format::Tess => tess::parse(self, &lines()).map(Contents::Texts),
            Format::Conllu => conllu::parse(self, &lines()).map(Contents::Texts),
            Format::JsonLines => json_lines::parse(self, &lines()),
            _ if aozora::is_marked(&content) => Ok(aozora::parse(self, &lines())),
            Format::Plain | Format::Pdf | Format::Package => {
                signature::refuse_markup(self.path, &content)?;
                Ok(Contents::Texts(vec![gutenberg::fill(self.text(), content)]))
            }
        }
    }

    fn xml(&self, content: &str) -> Result<Contents> {
        let root = signature::root(content);
        signature::refuse_vocabulary(self.path, &root)?;
        let tree = xml::parse(self.path, content)?;
        let flat = tree.child("document").filter(|root| root.local("mimetype").is_some());
        match root.as_str() {
            "html" => self.web_page(content),
            "osis" => with_feature!(self, "bible", "OSIS", bible::osis::parse(self, &tree)),
            "usx" => with_feature!(self, "bible", "USX", bible::usx::parse(self, &tree)),
            "package" if tree.descendants().any(|inner| inner.name == "xmlData") => {
                Err(refusals::not_text(self.path, "Word's flat XML", "DOCX"))
            }
            _ if let Some(flat) = flat => {
                with_feature!(
                    self,
                    "office",
                    "an OpenDocument file",
                    package::odt::read(self, flat, None)
                )
            }
            _ => tei::parse(self, &tree, content),
        }
    }

    fn web_page(&self, content: &str) -> Result<Contents> {
        with_feature!(self, "html", "a web page", Ok(html::parse(self, content)))
    }

    #[cfg(any(feature = "epub", feature = "office", feature = "xlsx"))]
    fn package(&self, bytes: &[u8]) -> Result<Contents> {
        package::parse(self, bytes)
    }

    #[cfg(not(any(feature = "epub", feature = "office", feature = "xlsx")))]
    fn package(&self, _: &[u8]) -> Result<Contents> {
        Err(refusals::not_built(self.path, "a document or a ZIP archive", "documents"))
    }
}
