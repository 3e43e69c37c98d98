//! A library that is saved, so that a search need not read all of it.
//!
//! An index is a folder of segments, which never change, and a manifest that names them. The manual
//! describes the format.

pub(crate) mod batches;
mod manifest;
mod open;
pub(crate) mod reader;
pub(crate) mod segment;
mod selection;
mod stripped;
mod table;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use siglum_core::progress::Stage;
use siglum_core::{Diagnostic, Result};
use siglum_text::{Text, WordRules};

use self::manifest::{MANIFEST, Manifest};
use self::reader::Reader;
use self::segment::SegmentFile;
use self::selection::LeftOut;
pub use self::writer::{Addition, IndexWriter};

const DEFAULT_MEMORY: usize = 1_000_000_000;

/// So many `bytes`, or fewer if there are not so many to be had.
fn affordable(mut bytes: usize) -> usize {
    while siglum_core::memory::require(bytes as u64, "", "").is_err() {
        bytes /= 2;
    }
    bytes
}

/// A saved library, as it was when it was opened. An [`IndexWriter`] makes and changes it, and a
/// [`Searcher`](crate::Searcher) searches it.
///
/// ```
/// use siglum_search::{Index, IndexWriter, Preset, Searcher};
/// use siglum_text::Text;
///
/// let folder = tempfile::tempdir()?;
/// let mut writer = IndexWriter::create(folder.path())?;
/// writer.add(&[Text::new("Keats", "Season of mists and mellow fruitfulness, close bosom-friend")])?;
/// writer.commit()?;
///
/// let (index, settings) = (Index::open(folder.path())?, Preset::Quotations.into());
/// let essay = Text::new("essay", "It was the season of mists and mellow fruitfulness again.");
/// let (found, texts) = Searcher::new(&settings).against_index(&index, vec![essay])?;
/// let source = &found.matches[0].source;
/// assert_eq!(&texts[source.text].content()[source.range()], "Season of mists and mellow fruitfulness,");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
#[doc = include_str!("format.md")]
#[derive(Debug)]
pub struct Index {
    pub(crate) folder: PathBuf,
    pub(crate) rules: Arc<WordRules>,
    files: Vec<SegmentFile>,
    pub(crate) memory: usize,
    pub(crate) left_out: LeftOut,
    warnings: Vec<Diagnostic>,
    /// Where its files are, if it could not be upgraded in its own folder.
    _copy: Option<tempfile::TempDir>,
}

/// What an index knows of one text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IndexedText {
    /// The name by which results refer to it.
    pub id: String,
    /// Its author or class, if known.
    pub label: Option<String>,
    /// Its number of words.
    pub words: usize,
    /// Its number of units that can be cited.
    pub units: usize,
    /// Its metadata, by field.
    pub metadata: BTreeMap<String, String>,
}

impl Index {
    fn described_by(folder: &Path, manifest: &Manifest) -> Result<Self> {
        let mut files = Vec::new();
        for record in &manifest.segments {
            files.push(SegmentFile::open(folder, record.clone(), files.last())?);
        }
        let (folder, rules) = (folder.to_owned(), Arc::new(manifest.word_rules.clone()));
        let (left_out, warnings, _copy) = Default::default();
        Ok(Self { folder, rules, files, memory: DEFAULT_MEMORY, left_out, warnings, _copy })
    }

    /// Whether this folder holds an index, sound or not.
    #[doc(hidden)]
    pub fn is_at(folder: impl AsRef<Path>) -> bool {
        folder.as_ref().join(MANIFEST).is_file()
    }

    /// Keeps a search within about so many bytes, 1 GB by default, besides its targets and matches.
    /// If the machine has less, so does the search.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: affordable(bytes), ..self }
    }

    /// Searches only the texts that meet these conditions, such as `author=Ovid` or `date<100`. The
    /// others still count towards what is rare.
    ///
    /// A condition is a field of the metadata, `id` or `label`; one of `=`, `!=`, `<`, `<=`, `>` and
    /// `>=`; and a value. Of several `=` on one field, any may hold. After `=` and `!=`, a `*` in the
    /// value stands for any characters.
    ///
    /// # Errors
    /// If a condition is malformed, names a field that no text has, or leaves no text.
    pub fn only(self, conditions: &[impl AsRef<str>]) -> Result<Self> {
        let (left_out, warnings) = LeftOut::new(&self.reader(), conditions)?;
        Ok(Self { left_out, warnings: [self.warnings, warnings].concat(), ..self })
    }

    /// How its texts were divided into words, as targets must be too.
    pub fn word_rules(&self) -> &WordRules {
        &self.rules
    }

    /// Its number of texts.
    pub fn texts(&self) -> u32 {
        self.files.last().map_or(0, |file| file.numbers.end)
    }

    /// Its number of words.
    pub fn words(&self) -> u64 {
        self.files.iter().map(SegmentFile::words).sum()
    }

    /// The size of its segments.
    pub fn bytes(&self) -> u64 {
        self.files.last().map_or(0, |file| file.blocks.end) * table::BLOCK as u64
    }

    /// The texts that it searches, in order of id.
    ///
    /// # Errors
    /// If what it reads is damaged.
    pub fn list(&self) -> Result<Vec<IndexedText>> {
        let reader = self.reader();
        let described = reader.entries().filter(|entry| self.searches(entry.number)).map(|entry| {
            let text = entry.description();
            IndexedText {
                id: text.id().to_owned(),
                label: text.label().map(str::to_owned),
                words: entry.words.len(),
                units: entry.units.len(),
                metadata: text.all_metadata().clone(),
            }
        });
        let mut texts = Vec::from_iter(described);
        texts.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        reader.intact().map(|()| texts)
    }

    /// The same as empty texts in no order, each with its number of words.
    #[doc(hidden)]
    pub fn descriptions(&self) -> Result<Vec<(Text, usize)>> {
        let reader = self.small_reader();
        let searched = reader.entries().filter(|entry| self.searches(entry.number));
        let texts = searched.map(|entry| (entry.description(), entry.words.len())).collect();
        reader.intact().map(|()| texts)
    }

    /// Reads all of it.
    ///
    /// # Errors
    /// If any byte is not as it was written. The error names the file.
    pub fn check(&self) -> Result<()> {
        let stage = Stage::new("checking", self.files.len());
        let fault = self.files.par_iter().find_map_first(|file| stage.step(|| file.check().err()));
        fault.map_or(Ok(()), Err)
    }

    /// What bears on the [commit](IndexWriter::commit) that gave it, that it was upgraded, or that some
    /// texts could not be tested against a condition of [`Index::only`].
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A short name for its present contents.
    #[doc(hidden)]
    pub fn stamp(&self) -> String {
        let salts = self.files.iter().map(|file| file.record.salt.into());
        format!("{:016x}", salts.fold(0, crate::words::hash::mix))
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader::new(&self.files, self.memory / 4)
    }

    pub(crate) fn small_reader(&self) -> Reader<'_> {
        Reader::new(&self.files, 0)
    }

    pub(crate) fn searches(&self, text: u32) -> bool {
        self.left_out.by_number.get(text as usize) != Some(&true)
    }
}
