//! Opening an index, which upgrades one of an earlier version.

use std::mem::replace;
use std::path::Path;

use siglum_core::{Diagnostic, Kind, Result};

use super::manifest::Manifest;
use super::{Index, IndexWriter};

impl Index {
    /// Opens the index in this folder. A writer may be at work on it.
    ///
    /// One of an earlier version is first upgraded, which takes as long as making it. If its folder
    /// cannot be changed, a temporary copy is. [`Index::warnings`] says so.
    ///
    /// # Errors
    /// If there is none, it is of a newer version, or a file is missing or has the wrong length.
    /// Other damage is found when the damaged part is read.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let index = Self::as_it_is(folder.as_ref())?;
        if index.files.iter().all(|file| !file.record.is_outdated()) {
            return Ok(index);
        }
        match IndexWriter::open(&folder).and_then(IndexWriter::commit) {
            Err(refusal) if matches!(refusal.kind(), Kind::Io(_)) => index.copied(&refusal),
            upgraded => upgraded,
        }
    }

    fn as_it_is(folder: &Path) -> Result<Self> {
        let mut manifest = Manifest::load(folder)?;
        loop {
            let opened = Self::described_by(folder, &manifest);
            // A writer may have replaced a segment since.
            if opened.is_ok() || replace(&mut manifest, Manifest::load(folder)?) == manifest {
                return opened;
            }
        }
    }

    fn copied(self, refusal: &Diagnostic) -> Result<Self> {
        let copy = tempfile::tempdir()
            .map_err(|cause| Diagnostic::unwritable(std::env::temp_dir(), cause))?;
        let upgraded = IndexWriter::create(&copy)?.copy_of(&self)?;
        let problem = "the index is of an earlier version, so a temporary copy was upgraded";
        let hint =
            format!("to save that time, let one command change the folder, where now {refusal}");
        let warnings =
            vec![Diagnostic::new(Kind::Output, problem).in_file(&self.folder).mend(hint)];
        Ok(Self { folder: self.folder, warnings, _copy: Some(copy), ..upgraded })
    }
}
