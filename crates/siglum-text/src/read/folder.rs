//! Which files a list of files and folders stands for.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::decode::refuse_documents;
use super::{Format, id_of};
use crate::TextError;

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub(crate) files: Vec<PathBuf>,
    /// Files of no format that is read, which deserve a warning.
    pub(crate) unknown: Vec<PathBuf>,
    /// What operating systems and editors leave behind.
    pub(crate) hidden: Vec<PathBuf>,
}

fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || ["thumbs.db", "desktop.ini", "__macosx", "icon\r"].contains(&name.as_str())
}

impl Listing {
    /// Adds a file, or a folder's files in order of id, less the `metadata` table.
    pub(crate) fn add(&mut self, path: &Path, metadata: Option<&Path>) -> Result<(), TextError> {
        if !path.metadata().map_err(|cause| TextError::unreadable(path, cause))?.is_dir() {
            self.files.push(path.to_owned());
            return Ok(());
        }
        let metadata = metadata.and_then(|table| table.canonicalize().ok());
        let first = self.files.len();
        let mut entries = WalkDir::new(path).min_depth(1).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            let entry = entry.map_err(|cause| {
                let place = cause.path().unwrap_or(path).to_owned();
                TextError::unreadable(&place, cause)
            })?;
            let is_folder = entry.file_type().is_dir();
            if is_hidden(&entry) {
                if is_folder {
                    entries.skip_current_dir();
                }
                self.hidden.push(entry.into_path());
            } else if is_folder
                || (metadata.is_some() && entry.path().canonicalize().ok() == metadata)
            {
                continue;
            } else if entry.file_type().is_file() && Format::of(entry.path()).is_some() {
                self.files.push(entry.into_path());
            } else {
                self.unknown.push(entry.into_path());
            }
        }
        self.files[first..].sort_by_cached_key(|file| (id_of(file), file.clone()));
        self.hidden.sort();
        self.unknown.sort();
        self.unknown.iter().try_for_each(|file| refuse_documents(file, &[]))
    }
}
