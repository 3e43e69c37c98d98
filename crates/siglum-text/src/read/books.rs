//! Which files are the pages of one book.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::names::{self, Format};
use super::signature::{self, HEAD, Scan};

/// Each folder that has scanned pages among the `files`, and those in order, by the first of them.
pub(crate) fn books<'a>(
    files: impl Iterator<Item = &'a PathBuf>,
) -> HashMap<PathBuf, (PathBuf, Vec<PathBuf>)> {
    let page = |path: &PathBuf| {
        let whole = std::path::absolute(path).ok()?;
        let folder = path.parent().filter(|it| it.file_name().is_some()).or(whole.parent())?;
        Some(((folder.to_owned(), kind(path)?), path.clone()))
    };
    let book = |((folder, _), mut pages): (_, Vec<PathBuf>)| {
        pages.sort_by_cached_key(|page| names::by_number(page));
        (pages[0].clone(), (folder, pages))
    };
    files.filter_map(page).into_group_map().into_iter().map(book).collect()
}

/// What cannot be opened is left to give its error as a file.
fn kind(path: &Path) -> Option<Scan> {
    if !matches!(Format::of(path), Some(Format::Xml | Format::Html)) || !path.is_file() {
        return None;
    }
    let mut head = Vec::new();
    super::unpack::stream(File::open(path).ok()?)
        .ok()?
        .take(HEAD as u64)
        .read_to_end(&mut head)
        .ok()?;
    signature::scan(&encoding_rs::UTF_8.decode(&head).0)
}
