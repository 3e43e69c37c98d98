//! Which files a list of files and folders stands for.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use siglum_core::{Diagnostic, Result};
use walkdir::WalkDir;

use super::names::{Format, file_name, stem};
use super::signature::refuse_documents;

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    /// Files of no format that is read, which deserve a warning.
    pub(crate) unknown: Vec<PathBuf>,
    /// What operating systems, editors and Spark leave behind.
    pub(crate) hidden: Vec<PathBuf>,
    /// What repeats works that are there whole.
    pub(crate) derived: Vec<PathBuf>,
}

fn is_hidden(path: &Path) -> bool {
    const NAMES: [&str; 6] =
        ["thumbs.db", "desktop.ini", "__macosx", "icon\r", "_success", "_temporary"];
    let name = file_name(path).to_lowercase();
    [".", "~$", "_started_", "_committed_"].iter().any(|start| name.starts_with(start))
        || NAMES.contains(&name.as_str())
}

/// Tesserae keeps a long work whole, again as `work.part.1`, and in scraps under `lsa`.
fn take_derived(files: &mut Vec<PathBuf>, folder: &Path) -> Vec<PathBuf> {
    let is_tess = |file: &PathBuf| Format::of(file) == Some(Format::Tess);
    let works =
        HashSet::from_iter(files.iter().filter(|file| is_tess(file)).map(|file| stem(file)));
    let is_derived = |file: &mut PathBuf| match is_tess(file) {
        _ if works.is_empty() => false,
        true => stem(file).split_once(".part.").is_some_and(|(work, _)| works.contains(work)),
        false => {
            file.strip_prefix(folder).is_ok_and(|inner| inner.iter().any(|name| name == "lsa"))
        }
    };
    files.extract_if(.., is_derived).collect()
}

impl Listing {
    /// A file, or a folder's files in order of name, less the `metadata` table. What cannot
    /// be opened is listed too, so that reading it gives its error.
    pub(crate) fn add(&mut self, path: &Path, metadata: Option<&Path>) -> Result<Vec<PathBuf>> {
        if !path.metadata().map_err(|cause| Diagnostic::unreadable(path, cause))?.is_dir() {
            return Ok(vec![path.to_owned()]);
        }
        let metadata = metadata.and_then(|table| table.canonicalize().ok());
        let mut files = Vec::new();
        let mut entries = WalkDir::new(path).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            let (found, kind) = match entry {
                Ok(entry) => (entry.path().to_owned(), Some(entry.file_type())),
                // A link back to a folder above leads to nothing new.
                Err(cause) if cause.loop_ancestor().is_some() => continue,
                Err(cause) => (cause.path().unwrap_or(path).to_owned(), None),
            };
            let is_folder = kind.is_some_and(|kind| kind.is_dir());
            let is_text = Format::of(&found).is_some() || refuse_documents(&found, &[]).is_err();
            if found != path && is_hidden(&found) {
                if is_folder {
                    entries.skip_current_dir();
                }
                self.hidden.push(found);
            } else if is_folder || (metadata.is_some() && found.canonicalize().ok() == metadata) {
                continue;
            } else if kind.map_or(is_text || found.is_dir(), |kind| is_text && kind.is_file()) {
                files.push(found);
            } else {
                self.unknown.push(found);
            }
        }
        files.sort_by_cached_key(|file| (stem(file), file.clone()));
        self.derived.extend(take_derived(&mut files, path));
        self.hidden.sort();
        self.unknown.sort();
        Ok(files)
    }
}
