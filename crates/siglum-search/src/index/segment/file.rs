//! A segment on disk: some texts, in tables that are written once and never changed.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use positioned_io::ReadAt;
use siglum_core::{Diagnostic, Result};

use super::rows::stretch;
use crate::index::manifest::{FORMAT, MANIFEST, Record, segment_path};
use crate::index::table::{BLOCK, Buffer, Shape, Table, is_intact};

/// The tables, in the order of the file. [`super::rows`] names their fields.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub(super) texts: Table<11>,
    pub(super) units: Table<5>,
    /// The bytes of outlines, references and given lemmas.
    pub(super) notes: Table<1>,
    /// The bytes of terms and gaps.
    pub(super) wordings: Table<1>,
    pub(crate) terms: Table<10>,
    pub(crate) gaps: Table<5>,
    /// For every [`STRIDE`](super::rows::STRIDE)th word, the bytes and characters before its gap.
    pub(super) marks: Table<2>,
    pub(super) words: Table<4>,
    /// The distinct folded words and lemmas, in order, and the terms of each.
    pub(super) headwords: Table<2>,
    pub(super) members: Table<3>,
    /// The same forwards, and then turned round and put in order again: where each ends, and their bytes.
    pub(super) alphabets: [(Table<1>, Table<1>); 2],
    /// In order: each key, and the end of its rows among the phrases.
    pub(super) keys: Table<2>,
    /// Each place of a key, after the ranks of the two keys before it.
    pub(super) phrases: Table<3>,
}

#[derive(Clone, Debug)]
pub(crate) struct SegmentFile {
    pub(crate) record: Record,
    /// Those of its texts, and of its blocks, in the whole index.
    pub(crate) numbers: Range<u32>,
    pub(crate) blocks: Range<u64>,
    pub(crate) tables: Tables,
    pub(crate) path: PathBuf,
    /// The wrapper is the quick way on Windows, but on Linux stops the reading ahead that a scan needs.
    #[cfg(windows)]
    file: Arc<positioned_io::RandomAccessFile>,
    #[cfg(not(windows))]
    file: Arc<File>,
}

impl SegmentFile {
    pub(crate) fn open(folder: &Path, record: Record, before: Option<&Self>) -> Result<Self> {
        Self::in_file(File::open(segment_path(folder, record.number)), folder, record, before)
    }

    /// The same from any `file`, such as a temporary one.
    pub(crate) fn in_file(
        file: io::Result<File>,
        folder: &Path,
        record: Record,
        before: Option<&Self>,
    ) -> Result<Self> {
        let (path, mut blocks) = (segment_path(folder, record.number), 0);
        let mut tables = Tables::new(&record, &mut blocks)
            .ok_or_else(|| FORMAT.damaged(folder.join(MANIFEST), "a table has the wrong shape"))?;
        tables.words.is_passing = true;
        let opened = file.and_then(|file| Ok((file.metadata()?.len(), file)));
        #[cfg(windows)]
        let opened = opened.and_then(|(length, file)| {
            Ok((length, positioned_io::RandomAccessFile::try_new(file)?))
        });
        let (length, file) = opened.map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => FORMAT.damaged(&path, "it is missing"),
            _ => Diagnostic::unreadable(&path, cause),
        })?;
        let bytes = u64::from(blocks) * BLOCK as u64;
        if length != bytes {
            let reason = format!("it has {length} bytes, and should have {bytes}");
            return Err(FORMAT.damaged(path, reason));
        }
        let (numbers, blocks, file) = (0..0, 0..blocks.into(), Arc::new(file));
        Ok(Self { record, numbers, blocks, tables, path, file }.after(before))
    }

    /// The same, with its texts and blocks numbered on from those of another.
    pub(crate) fn after(self, before: Option<&Self>) -> Self {
        let (text, block) = before.map_or((0, 0), |file| (file.numbers.end, file.blocks.end));
        let blocks = block..block + (self.blocks.end - self.blocks.start);
        Self { numbers: stretch(text, self.tables.texts.rows), blocks, ..self }
    }

    pub(crate) fn words(&self) -> u64 {
        self.tables.words.rows.saturating_sub(self.tables.texts.rows).into()
    }

    pub(crate) fn read(&self, number: u32, block: &mut Buffer) -> Result<()> {
        let start = u64::from(number) * BLOCK as u64;
        let read = self.file.read_exact_at(start, &mut block[..BLOCK]);
        read.map_err(|cause| Diagnostic::unreadable(&self.path, cause))?;
        let reason = format_args!("the block at byte {start} fails its checksum");
        let is_sound = is_intact(block, self.record.salt, number);
        if is_sound { Ok(()) } else { Err(FORMAT.damaged(&self.path, reason)) }
    }

    /// Reads every block.
    pub(crate) fn check(&self) -> Result<()> {
        let mut block = [0; _];
        (0..(self.blocks.end - self.blocks.start) as u32).try_for_each(|number| {
            siglum_core::progress::checkpoint();
            self.read(number, &mut block)
        })
    }
}

impl Tables {
    fn new(record: &Record, next: &mut u32) -> Option<Self> {
        let mut shapes = record.tables.clone();
        if record.is_outdated() {
            shapes.splice(8..8, [2, 3, 1, 1, 1, 1].map(Shape::empty));
        }
        let [
            texts,
            units,
            notes,
            wordings,
            terms,
            gaps,
            marks,
            words,
            glossary @ ..,
            keys,
            phrases,
        ] = shapes.as_array::<16>()?;
        let [headwords, members, ends, letters, turned_ends, turned_letters] = glossary;
        Some(Self {
            texts: Table::new(texts, next)?,
            units: Table::new(units, next)?,
            notes: Table::new(notes, next)?,
            wordings: Table::new(wordings, next)?,
            terms: Table::new(terms, next)?,
            gaps: Table::new(gaps, next)?,
            marks: Table::new(marks, next)?,
            words: Table::new(words, next)?,
            headwords: Table::new(headwords, next)?,
            members: Table::new(members, next)?,
            alphabets: [
                (Table::new(ends, next)?, Table::new(letters, next)?),
                (Table::new(turned_ends, next)?, Table::new(turned_letters, next)?),
            ],
            keys: Table::new(keys, next)?,
            phrases: Table::new(phrases, next)?,
        })
    }
}
