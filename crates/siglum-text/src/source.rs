//! One file or text of a corpus, and what its first reading showed.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::Serialize;
use siglum_core::{Diagnostic, Kind, Result, message, setting};

use crate::checks::Check;
use crate::read::{self, Contents, File, Reading};
use crate::{InputFile, ReadSettings, Text};

#[derive(Clone)]
pub(crate) struct Source {
    store: Store,
    /// Filled on first reading, so that warnings and digests need no pass of their own.
    pub(crate) seen: OnceLock<Seen>,
    /// The bytes of a pipe, which gives them only once.
    piped: OnceLock<Vec<u8>>,
}

#[derive(Clone)]
pub(crate) enum Store {
    File {
        path: PathBuf,
        id: String,
        in_folder: bool,
    },
    /// The files of a folder that are the pages of one text.
    Book {
        folder: PathBuf,
        id: String,
        pages: Vec<PathBuf>,
    },
    Memory(Box<Text>),
}

#[derive(Clone, Default)]
pub(crate) struct Seen {
    pub(crate) files: Vec<InputFile>,
    pub(crate) checks: Vec<Check>,
    /// The names in `keep` and `drop` that it has.
    pub(crate) selected: BTreeSet<String>,
    pub(crate) absence: Option<Absence>,
    /// The bytes of a stretch, if it was too large to be read whole.
    pub(crate) stretch: Option<usize>,
}

/// A file that gave no text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SkippedFile {
    /// The path as it was given.
    pub path: String,
    /// Why, for a person.
    pub reason: String,
}

#[derive(Clone)]
pub(crate) struct Absence {
    pub(crate) file: SkippedFile,
    /// What would have to be mended for it to give a text.
    pub(crate) error: Option<Diagnostic>,
    /// Whether it could not be read, as opposed to being no text.
    pub(crate) is_fault: bool,
}

/// Gives the files their ids, which depend on one another.
pub(crate) fn name(sources: &mut [Source]) {
    let (paths, ids): (Vec<_>, Vec<_>) = (sources.iter_mut())
        .filter_map(|source| match &mut source.store {
            Store::File { path, id, .. } | Store::Book { folder: path, id, .. } => {
                Some((path.as_path(), id))
            }
            Store::Memory(_) => None,
        })
        .unzip();
    ids.into_iter().zip(read::ids(&paths)).for_each(|(id, name)| *id = name);
}

/// Replaces the files of scanned pages by a book for each folder, where the first of them stood.
pub(crate) fn join_pages(sources: &mut Vec<Source>) {
    let mut books = read::books(sources.iter().flat_map(Source::paths));
    let pages = HashSet::<PathBuf>::from_iter(books.values().flat_map(|(_, pages)| pages.clone()));
    sources.retain_mut(|source| {
        match source.paths().first().filter(|path| pages.contains(*path)) {
            Some(page) => books.remove(page).is_some_and(|(folder, pages)| {
                source.store = Store::Book { folder, id: String::new(), pages };
                true
            }),
            None => true,
        }
    });
}

impl Seen {
    fn of(texts: &[Text], files: Vec<InputFile>) -> Self {
        let checks = texts.iter().map(Check::of).collect();
        let selected = texts.iter().flat_map(|text| text.remarks.selected.clone()).collect();
        Self { files, checks, selected, absence: None, stretch: None }
    }
}

/// Which texts a result covers must not depend on how much memory was free.
fn may_skip(error: &Diagnostic, settings: &ReadSettings) -> bool {
    settings.skip_unreadable && error.kind() != Kind::Io(ErrorKind::OutOfMemory)
}

impl Source {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, seen: OnceLock::new(), piped: OnceLock::new() }
    }

    pub(crate) fn paths(&self) -> &[PathBuf] {
        match &self.store {
            Store::File { path, .. } => std::slice::from_ref(path),
            Store::Book { pages, .. } => pages,
            Store::Memory(_) => &[],
        }
    }

    /// About how many bytes of text it holds.
    pub(crate) fn size(&self) -> usize {
        const PACKING: usize = 5;
        let size = |path: &PathBuf| {
            let is_packed = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
            path.metadata().map_or(0, |file| file.len() as usize)
                * if is_packed { PACKING } else { 1 }
        };
        match &self.store {
            Store::Memory(text) => text.content().len(),
            _ => self.paths().iter().map(size).sum(),
        }
    }

    /// Gives `take` the texts of about so many `bytes` at a time, and says whether it could: only a
    /// file of records can be read so. A fault after its first stretch cannot be skipped.
    pub(crate) fn stream(
        &self,
        bytes: usize,
        reading: &Reading,
        mut take: impl FnMut(Vec<Text>) -> Result<()>,
    ) -> Result<bool> {
        let Store::File { path, id, in_folder } = &self.store else { return Ok(false) };
        let Some(stretches) = read::stretches(path, bytes)? else { return Ok(false) };
        let mut file = File { path, id, in_folder: *in_folder, settings: &reading.settings };
        let mut seen = Seen { stretch: Some(bytes), ..Seen::default() };
        let mut has_begun = false;
        for stretch in stretches {
            let texts = match stretch.and_then(|stretch| file.read(stretch, reading)) {
                Ok(Contents::Texts(texts)) => texts,
                Err(fault) if has_begun || !may_skip(&fault, file.settings) => return Err(fault),
                _ => return Ok(false),
            };
            // From here on, a stretch that holds no texts is an error.
            (has_begun, file.in_folder) = (true, false);
            seen.checks.extend(texts.iter().map(Check::of));
            take(texts)?;
        }
        if has_begun && self.seen.get().is_none() {
            seen.files = vec![InputFile::of_large(path)?];
            self.seen.get_or_init(|| seen);
        }
        Ok(has_begun)
    }

    fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(bytes) = self.piped.get() {
            return Ok(bytes.clone());
        }
        let bytes = read::read_bytes(path)?;
        if !path.is_file() {
            self.piped.get_or_init(|| bytes.clone());
        }
        Ok(bytes)
    }

    /// Its texts, which are none if the file is passed over or skipped.
    pub(crate) fn read(&self, reading: &Reading) -> Result<Cow<'_, [Text]>> {
        let settings = &reading.settings;
        let file = match &self.store {
            Store::File { path, id, in_folder } => {
                File { path, id, in_folder: *in_folder, settings }
            }
            Store::Book { folder, id, .. } => File { path: folder, id, in_folder: false, settings },
            Store::Memory(text) => {
                let texts = reading.adopt(text);
                self.seen.get_or_init(|| Seen::of(&texts, Vec::new()));
                return Ok(texts);
            }
        };
        let mut digests = Vec::new();
        let mut bytes = |path: &Path| {
            let bytes = self.bytes(path)?;
            digests.extend(self.seen.get().is_none().then(|| InputFile::new(path, &bytes)));
            Ok(bytes)
        };
        let contents = match &self.store {
            Store::Book { pages, .. } => file.read_book(pages, bytes, reading),
            _ => bytes(file.path).and_then(|bytes| file.read(bytes, reading)),
        };
        let mut seen = Seen::default();
        let (reason, error, is_fault) = match contents {
            Ok(Contents::Texts(texts)) => {
                self.seen.get_or_init(|| Seen::of(&texts, digests));
                return Ok(Cow::Owned(texts));
            }
            Ok(Contents::NoText { kind, error }) => (kind.to_owned(), error, false),
            Ok(Contents::Wordless(texts)) => {
                seen.selected = Seen::of(&texts, Vec::new()).selected;
                let kind = "TEI with no words, or only such as are left out";
                let hint = message!("name the author's in {}", setting("keep"));
                let error = file.malformed(1, format!("this is {kind}")).mend(hint);
                (kind.to_owned(), Some(error), false)
            }
            Err(error)
                if may_skip(&error, settings)
                    && self.seen.get().is_none_or(|seen| seen.checks.is_empty()) =>
            {
                (error.to_string(), Some(error), true)
            }
            Err(error) => return Err(error),
        };
        let file = SkippedFile { path: file.path.display().to_string(), reason };
        self.seen.get_or_init(|| Seen { absence: Some(Absence { file, error, is_fault }), ..seen });
        Ok(Cow::Borrowed(&[]))
    }
}
