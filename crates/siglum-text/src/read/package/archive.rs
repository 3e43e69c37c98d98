//! The members of a ZIP file, within the limit on a file's size.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use percent_encoding::percent_decode_str;
use siglum_core::{Diagnostic, Result};
use zip::ZipArchive;

use crate::read::decode;
use crate::read::unpack::LARGEST_FILE;
use crate::read::xml::{self, Element};
use crate::refusals;

pub(in crate::read) struct Archive<'a> {
    pub(super) path: &'a Path,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked. Pictures never are.
    allowance: u64,
}

impl<'a> Archive<'a> {
    pub(in crate::read) fn open(path: &'a Path, bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(path, cause))?;
        Ok(Self { path, zip, allowance: LARGEST_FILE })
    }

    pub(in crate::read) fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    /// Unpacks a member to `out`, and no more of it than it declares.
    fn unpack(&mut self, name: &str, mut out: impl Write) -> Result<u64> {
        let path = self.path;
        let fault = |cause: &dyn std::fmt::Display| damaged(path, format!("{name}: {cause}"));
        let member = self.zip.by_name(name).map_err(|cause| fault(&cause))?;
        let size = member.size();
        self.allowance = (self.allowance.checked_sub(size))
            .ok_or_else(|| refusals::too_large(path, "unpacks to", LARGEST_FILE))?;
        refusals::require_room(path, size)?;
        match io::copy(&mut member.take(size + 1), &mut out).map_err(|cause| fault(&cause))? {
            unpacked if unpacked == size => Ok(size),
            _ => Err(fault(&"it is not of the size that it declares")),
        }
    }

    /// Checks the members that a library is about to read, and gives their size.
    pub(super) fn check(&mut self, is_read: impl Fn(&str) -> bool) -> Result<u64> {
        let names =
            Vec::from_iter((0..self.zip.len()).filter_map(|index| {
                Some(self.zip.by_index_raw(index).ok()?.name().ok()?.to_string())
            }));
        names.iter().filter(|name| is_read(name)).map(|name| self.unpack(name, io::sink())).sum()
    }

    pub(super) fn text(&mut self, name: &str) -> Result<String> {
        let mut bytes = Vec::new();
        self.unpack(name, &mut bytes)?;
        decode::decode(&self.path.join(name), &bytes, None, &Default::default())
    }

    /// The root element of a member.
    pub(super) fn xml(&mut self, name: &str) -> Result<Element> {
        let tree = xml::parse(&self.path.join(name), &self.text(name)?)?;
        tree.into_root().ok_or_else(|| damaged(self.path, format!("{name} is empty")))
    }
}

pub(super) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    let extension = crate::read::names::extension(path).to_uppercase();
    let is_named = ["DOCX", "ODT", "EPUB", "XLSX"].contains(&&*extension);
    refusals::damaged(path, if is_named { &extension } else { "ZIP" }, cause)
}

/// The member that a `link` in the member `from` leads to.
pub(super) fn resolve(from: &str, link: &str) -> String {
    let link = percent_decode_str(link.split('#').next().unwrap_or(link)).decode_utf8_lossy();
    let mut steps = Vec::from_iter(from.split('/').filter(|_| !link.starts_with('/')));
    steps.pop();
    for step in link.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}
