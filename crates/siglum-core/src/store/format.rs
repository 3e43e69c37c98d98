//! JSON files that open with the name and version of their format.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::writing::write;
use crate::diagnostic::{Diagnostic, Result};

/// A kind of JSON file: an object whose `format` and `version` fields are checked before the rest.
///
/// ```
/// use std::collections::BTreeMap;
/// use siglum_core::store::Format;
///
/// const WEIGHTS: Format = Format::new("weights", 2);
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("weights.json");
/// Format::new("weights", 1).save(&path, &BTreeMap::from([("block", 0.51)]))?;
/// assert_eq!(WEIGHTS.version_of(&path), Some(1));
/// assert_eq!(WEIGHTS.load::<serde_json::Value>(&path)?["block"], 0.51);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    name: &'static str,
    version: u32,
}

/// A file of a [`Format`], which may be tried as several types.
#[derive(Debug)]
pub struct Stored {
    format: Format,
    path: PathBuf,
    json: Vec<u8>,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl Format {
    /// The format called `name`, at the newest `version` that this build writes.
    pub const fn new(name: &'static str, version: u32) -> Self {
        Self { name, version }
    }

    /// Writes the fields of `value` after the format's name and version.
    pub fn save(&self, path: impl AsRef<Path>, value: &impl Serialize) -> Result<()> {
        #[derive(Serialize)]
        struct Marked<'a, T> {
            format: &'static str,
            version: u32,
            #[serde(flatten)]
            value: &'a T,
        }

        let marked = Marked { format: self.name, version: self.version, value };
        let mut json =
            serde_json::to_vec(&marked).map_err(|cause| Diagnostic::unwritable(&path, cause))?;
        json.push(b'\n');
        write(path, json)
    }

    /// Opens a file of this format, unless it is of a newer version.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Stored> {
        let path = path.as_ref();
        let json = std::fs::read(path).map_err(|cause| Diagnostic::unreadable(path, cause))?;
        let Header { format, version } =
            serde_json::from_slice(&json).map_err(|error| self.damaged(path, error))?;
        if format != self.name {
            let problem = format!("this is a {format} file");
            return Err(Diagnostic::data(problem)
                .in_file(path)
                .mend(format!("give a {}", self.name)));
        }
        if version == 0 {
            return Err(self.damaged(path, "no format has version 0"));
        }
        if version > self.version {
            let newest = self.version;
            let problem =
                format!("it has format version {version}, and this Siglum reads up to {newest}");
            return Err(Diagnostic::data(problem).in_file(path).mend("upgrade Siglum"));
        }
        Ok(Stored { format: *self, path: path.to_owned(), json })
    }

    /// Opens and reads a file of a format whose versions all fit one type.
    pub fn load<T: DeserializeOwned>(&self, path: impl AsRef<Path>) -> Result<T> {
        self.open(path)?.read()
    }

    /// The version of the file, however new, if it is of this format.
    pub fn version_of(&self, path: impl AsRef<Path>) -> Option<u32> {
        let header: Header = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
        (header.format == self.name).then_some(header.version)
    }

    /// The error for a file whose values make no sense.
    pub fn damaged(&self, path: impl AsRef<Path>, reason: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::data(format!("it is damaged, or is not a {} file: {reason}", self.name))
            .in_file(path)
            .mend("restore it or make it again")
    }
}

impl Stored {
    /// Its fields.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(&self.json).map_err(|error| self.format.damaged(&self.path, error))
    }
}
