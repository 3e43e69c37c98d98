//! The one file that says what an index holds. Replacing it is what changes the index.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use siglum_core::store::Format;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_text::WordRules;

use super::table::Shape;

const NAME: &str = "siglum-index";
const VERSION: u32 = 2;
pub(super) const FORMAT: Format = Format::new(NAME, VERSION);
pub(super) const MANIFEST: &str = "manifest.siglum";
const SEGMENT: &str = ".segment";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) word_rules: WordRules,
    /// The number of the next segment. None is used twice, so a reader never opens a stranger.
    pub(super) next: u32,
    pub(super) segments: Vec<Record>,
}

/// What the manifest says of a segment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) number: u32,
    /// A hash of its texts, from which its checksums start.
    pub(super) salt: u32,
    pub(super) tables: Vec<Shape>,
}

#[derive(Serialize, Deserialize)]
struct Sealed {
    format: String,
    version: u32,
    /// Of `contents`, as the file has them.
    crc32: u32,
    contents: Box<RawValue>,
}

pub(super) fn segment_path(folder: &Path, number: u32) -> PathBuf {
    folder.join(format!("{number:06}{SEGMENT}"))
}

pub(super) fn segment_number(name: &str) -> Option<u32> {
    let number = name.strip_suffix(SEGMENT)?.parse().ok()?;
    (name == format!("{number:06}{SEGMENT}")).then_some(number)
}

pub(super) fn names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

impl Record {
    /// Whether version 1 wrote it. Its texts can be restored, and it is rewritten from those.
    pub(super) fn is_outdated(&self) -> bool {
        self.tables.len() == 10
    }
}

impl Manifest {
    pub(super) fn load(folder: &Path) -> Result<Self> {
        Self::find(folder)?.ok_or_else(|| {
            Diagnostic::new(Kind::Io(ErrorKind::NotFound), "there is no index here")
                .in_file(folder)
                .mend("check the path, or add texts to make one")
        })
    }

    /// None if no index was begun there.
    pub(super) fn find(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(MANIFEST);
        if matches!(path.try_exists(), Ok(false)) || folder.is_file() {
            return match names(folder).any(|name| segment_number(&name).is_some()) {
                true => Err(FORMAT.damaged(path, "it is missing")),
                false => Ok(None),
            };
        }
        let Sealed { crc32, contents, .. } = FORMAT.load(&path)?;
        if crc32fast::hash(contents.get().as_bytes()) != crc32 {
            return Err(FORMAT.damaged(path, "it fails its checksum"));
        }
        serde_json::from_str(contents.get()).map(Some).map_err(|cause| FORMAT.damaged(path, cause))
    }

    pub(super) fn write(&self, mut out: impl Write) -> io::Result<()> {
        let contents = to_raw_value(self)?;
        let crc32 = crc32fast::hash(contents.get().as_bytes());
        let sealed = Sealed { format: NAME.to_owned(), version: VERSION, crc32, contents };
        serde_json::to_writer(&mut out, &sealed)?;
        writeln!(out)
    }
}
