//! Documents that are ZIP files. Each is known by its members, whatever it is called.

mod archive;
#[cfg(feature = "office")]
mod docx;
#[cfg(feature = "epub")]
mod epub;
#[cfg(feature = "office")]
pub(super) mod odt;
#[cfg(feature = "xlsx")]
pub(super) mod xlsx;

use siglum_core::Result;

use self::archive::Archive;
use super::{Contents, File};
use crate::refusals;

const WORKBOOK: &str = "xl/workbook.xml";

pub(super) fn parse(file: &File<'_>, bytes: &[u8]) -> Result<Contents> {
    let mut archive = Archive::open(file.path, bytes)?;
    if archive.has(WORKBOOK) {
        with_feature!(
            file,
            "xlsx",
            "a spreadsheet",
            super::rows::from_sheets(file, xlsx::sheets(file.path, bytes)?)
        )
    } else if archive.has("META-INF/container.xml") {
        with_feature!(file, "epub", "an e-book", epub::parse(file, &mut archive))
    } else if archive.has("META-INF/manifest.xml") || archive.has("content.xml") {
        with_feature!(file, "office", "an OpenDocument file", odt::parse(file, &mut archive))
    } else if archive.has("_rels/.rels") || archive.has("word/document.xml") {
        with_feature!(file, "office", "a Word file", docx::parse(file, &mut archive))
    } else {
        Err(refusals::not_text(file.path, "a ZIP archive of no known document", "unpacked files"))
    }
}
