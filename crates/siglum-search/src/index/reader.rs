//! Rows of the segments' tables, read block by block through a cache for each thread.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::OnceLock;

use siglum_core::{Diagnostic, Result};
use thread_local::ThreadLocal;

use super::manifest::FORMAT;
use super::segment::SegmentFile;
use super::table::{Buffer, Table};

/// So many of the blocks that are seldom read twice are kept.
const PASSING_SLOTS: usize = 256;

/// What is damaged reads as zeros, so that the aligner needs no errors of its own. Whoever reads
/// must therefore ask [`Reader::intact`] before making use of the outcome.
pub(crate) struct Reader<'a> {
    pub(crate) files: &'a [SegmentFile],
    /// A power of two.
    slots: usize,
    caches: ThreadLocal<RefCell<[Cache; 2]>>,
    damage: OnceLock<Diagnostic>,
}

/// A segment, as one reader sees it.
#[derive(Clone, Copy)]
pub(crate) struct Segment<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub(crate) file: &'a SegmentFile,
}

/// A block has one slot, by its place in the index. So those of a table do not displace each other,
/// and finding one takes no search. A slot notes that place, from 1.
type Cache = Vec<(u64, Option<Box<Buffer>>)>;

impl<'a> Reader<'a> {
    /// The caches together take about `memory` bytes at most.
    pub(crate) fn new(files: &'a [SegmentFile], memory: usize) -> Self {
        let affordable = memory / size_of::<Buffer>() / rayon::current_num_threads();
        let blocks = files.last().map_or(0, |file| file.blocks.end).next_power_of_two();
        let slots = blocks.min(1 << affordable.max(PASSING_SLOTS).ilog2()) as usize;
        Self { files, slots, caches: ThreadLocal::new(), damage: OnceLock::new() }
    }

    /// Whether all that was read so far was sound.
    pub(crate) fn intact(&self) -> Result<()> {
        self.damage.get().cloned().map_or(Ok(()), Err)
    }
}

impl Segment<'_> {
    #[cold]
    pub(super) fn report(self, reason: impl std::fmt::Display) {
        self.reader.damage.get_or_init(|| FORMAT.damaged(&self.file.path, reason));
    }

    #[inline(always)]
    pub(super) fn row<const N: usize>(self, table: &Table<N>, row: u32) -> [u32; N] {
        if row >= table.rows {
            self.report("a row is missing");
            return [0; N];
        }
        let (block, place) = table.locate(row);
        self.with_block(block, table.is_passing, |block| table.decode(block, place))
    }

    /// Appends some rows to `out`, each as `convert` makes it. That must not read.
    pub(super) fn rows<const N: usize, T>(
        self,
        table: &Table<N>,
        rows: Range<u32>,
        convert: impl Fn([u32; N]) -> T,
        out: &mut Vec<T>,
    ) {
        self.in_blocks(table, rows, |block, places| {
            out.extend(places.map(|place| convert(table.decode(block, place))));
        });
    }

    /// Appends some rows of a table of bytes to `out`.
    pub(super) fn bytes(self, table: &Table<1>, rows: Range<u32>, out: &mut Vec<u8>) {
        self.in_blocks(table, rows, |block, Range { start, end }| {
            out.extend_from_slice(block.get(start as usize..end as usize).unwrap_or_default());
        });
    }

    /// Gives `take` each block that holds some of these rows, with their places in it.
    #[inline(always)]
    fn in_blocks<const N: usize>(
        self,
        table: &Table<N>,
        mut rows: Range<u32>,
        mut take: impl FnMut(&Buffer, Range<u32>),
    ) {
        if rows.end > table.rows {
            return self.report("a row is missing");
        }
        while !rows.is_empty() {
            let (block, first) = table.locate(rows.start);
            let places = first..first + (table.rows_in_block - first).min(rows.end - rows.start);
            rows.start += places.end - first;
            self.with_block(block, table.is_passing, |block| take(block, places));
        }
    }

    #[inline(always)]
    fn with_block<T>(self, number: u32, is_passing: bool, read: impl FnOnce(&Buffer) -> T) -> T {
        let new = || RefCell::new([self.reader.slots, PASSING_SLOTS].map(|n| vec![(0, None); n]));
        let cache = &mut self.reader.caches.get_or(new).borrow_mut()[usize::from(is_passing)];
        let place = self.file.blocks.start + u64::from(number) + 1;
        let slot = place as usize & (cache.len() - 1);
        match (std::mem::replace(&mut cache[slot].0, place), &mut cache[slot].1) {
            (held, Some(block)) if held == place => read(block),
            (_, slot) => read(self.fetch(number, slot)),
        }
    }

    #[inline(never)]
    fn fetch(self, number: u32, slot: &mut Option<Box<Buffer>>) -> &Buffer {
        let block = slot.get_or_insert_with(|| Box::new([0; _]));
        if let Err(damage) = self.file.read(number, block) {
            block.fill(0);
            self.reader.damage.get_or_init(|| damage);
        }
        block
    }
}
