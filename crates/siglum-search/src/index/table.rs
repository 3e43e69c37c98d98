//! Tables of whole numbers, packed into blocks that each carry a checksum.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

pub(super) const BLOCK: usize = 1024;
const PAYLOAD: usize = BLOCK - size_of::<u32>();

/// A block, and room to load eight bytes from any place in it.
pub(super) type Buffer = [u8; BLOCK + 8];

/// What the manifest says of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shape {
    rows: u32,
    /// The width of each field.
    bits: Vec<u8>,
}

impl Shape {
    pub(super) fn empty(fields: usize) -> Self {
        Self { rows: 0, bits: vec![0; fields] }
    }
}

/// Where the rows of a table lie in its file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table<const FIELDS: usize> {
    pub(crate) rows: u32,
    /// Whether its blocks are seldom read twice.
    pub(super) is_passing: bool,
    first_block: u32,
    pub(super) rows_in_block: u32,
    row_bits: u32,
    /// Each field's first bit in a row, and its mask.
    fields: [(u32, u32); FIELDS],
}

impl<const FIELDS: usize> Table<FIELDS> {
    /// The table that starts at the block `next`, which moves past it. None if it has another shape.
    pub(super) fn new(shape: &Shape, next: &mut u32) -> Option<Self> {
        let bits = <[u8; FIELDS]>::try_from(&shape.bits[..]).ok()?;
        bits.iter().all(|&bits| bits <= 32).then_some(())?;
        let table = Self::at(*next, shape.rows, bits);
        *next = next.checked_add(table.rows.div_ceil(table.rows_in_block))?;
        Some(table)
    }

    fn at(first_block: u32, rows: u32, bits: [u8; FIELDS]) -> Self {
        let mut end = 0;
        let fields = bits.map(|bits| {
            end += u32::from(bits);
            (end - u32::from(bits), ((1_u64 << bits) - 1) as u32)
        });
        let row_bits = end.max(1);
        let rows_in_block = 8 * PAYLOAD as u32 / row_bits;
        Self { rows, is_passing: false, first_block, rows_in_block, row_bits, fields }
    }

    /// The block that holds a row, and the row's place in it.
    #[inline]
    pub(super) fn locate(&self, row: u32) -> (u32, u32) {
        (self.first_block + row / self.rows_in_block, row % self.rows_in_block)
    }

    #[inline(always)]
    pub(super) fn decode(&self, block: &Buffer, place: u32) -> [u32; FIELDS] {
        // A loop, since the compiler then leaves out the fields that its caller does not use.
        let mut row = [0; FIELDS];
        for (value, (offset, mask)) in row.iter_mut().zip(&self.fields) {
            let bit = place * self.row_bits + offset;
            *value = (load(block, bit) >> (bit % 8)) as u32 & mask;
        }
        row
    }

    fn encode(&self, block: &mut Buffer, place: u32, row: [u32; FIELDS]) {
        for (value, (offset, _)) in row.into_iter().zip(self.fields) {
            let bit = place * self.row_bits + offset;
            let bytes = load(block, bit) | u64::from(value) << (bit % 8);
            block[bit as usize / 8..][..8].copy_from_slice(&bytes.to_le_bytes());
        }
    }
}

#[inline(always)]
fn load(block: &Buffer, bit: u32) -> u64 {
    let bytes = block[bit as usize / 8 % BLOCK..].first_chunk();
    bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

/// It starts from the file's `salt` and the block's number, so a block fails in any other place.
fn checksum(block: &Buffer, salt: u32, number: u32) -> [u8; 4] {
    let mut sum = crc32fast::Hasher::new_with_initial(salt.wrapping_add(number));
    sum.update(&block[..PAYLOAD]);
    sum.finalize().to_le_bytes()
}

pub(super) fn is_intact(block: &Buffer, salt: u32, number: u32) -> bool {
    block[PAYLOAD..BLOCK] == checksum(block, salt, number)
}

/// Whether `file` opens with two blocks that were sealed with one salt, as a segment does. Other bytes
/// do so once in four billion times.
pub(super) fn opens_as_segment(mut file: impl Read) -> bool {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let mut blocks: [Buffer; 2] = [[0; _]; 2];
    if blocks.iter_mut().any(|block| file.read_exact(&mut block[..BLOCK]).is_err()) {
        return false;
    }
    // The salt changes a checksum linearly, so running that change backwards gives the salt.
    let unsalted = checksum(&blocks[0], 0, 0);
    let change =
        u32::from_le_bytes(std::array::from_fn(|at| blocks[0][PAYLOAD + at] ^ unsalted[at]));
    let back = |sum: u32, _| if sum >> 31 == 1 { (sum ^ POLYNOMIAL) << 1 | 1 } else { sum << 1 };
    is_intact(&blocks[1], (0..8 * PAYLOAD).fold(change, back), 1)
}

/// Writes one table after another.
pub(super) struct Packer<W> {
    out: W,
    salt: u32,
    blocks: u32,
    pub(super) shapes: Vec<Shape>,
}

impl<W: Write> Packer<W> {
    pub(super) fn new(out: W, salt: u32) -> Self {
        Self { out, salt, blocks: 0, shapes: Vec::new() }
    }

    /// Gives each field the bits that its largest value needs.
    pub(super) fn table<const FIELDS: usize>(&mut self, rows: &[[u32; FIELDS]]) -> io::Result<()> {
        let widen = |all: [u32; FIELDS], row: &[u32; FIELDS]| {
            std::array::from_fn(|field| all[field] | row[field])
        };
        self.stream(rows.iter().fold([0; FIELDS], widen), rows.iter().copied())
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream([u8::MAX.into()], bytes.iter().map(|&byte| [byte.into()]))
    }

    /// No value may exceed the `largest` for its field.
    pub(super) fn stream<const FIELDS: usize>(
        &mut self,
        largest: [u32; FIELDS],
        rows: impl Iterator<Item = [u32; FIELDS]>,
    ) -> io::Result<()> {
        let bits = largest.map(|largest| (u32::BITS - largest.leading_zeros()) as u8);
        let table = Table::at(self.blocks, 0, bits);
        let (mut rows, mut count) = (rows.peekable(), 0_u64);
        while rows.peek().is_some() {
            let mut block = [0; _];
            for (place, row) in (0..table.rows_in_block).zip(&mut rows) {
                table.encode(&mut block, place, row);
                count += 1;
            }
            let sum = checksum(&block, self.salt, self.blocks);
            block[PAYLOAD..BLOCK].copy_from_slice(&sum);
            self.out.write_all(&block[..BLOCK])?;
            self.blocks += 1;
        }
        let rows = count.try_into().map_err(|_| io::ErrorKind::FileTooLarge)?;
        self.shapes.push(Shape { rows, bits: bits.into() });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::words::testing::config;

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn rows_come_back(rows in prop::collection::vec(any::<[u32; 3]>(), 0..400), shifts in [0..33_u32, 0..33, 0..33]) {
            let narrow = |row: &[u32; 3]| [0, 1, 2].map(|field| row[field].unbounded_shr(shifts[field]));
            let (rows, mut file) = (Vec::from_iter(rows.iter().map(narrow)), Vec::new());
            let mut packer = Packer::new(&mut file, 7);
            packer.table(&[[1]]).unwrap();
            packer.table(&rows).unwrap();
            let mut next = 1;
            let table = Table::<3>::new(&packer.shapes[1], &mut next).unwrap();
            prop_assert_eq!(file.len(), next as usize * BLOCK);
            prop_assert_eq!(table.rows as usize, rows.len());
            for (at, row) in (0..).zip(rows) {
                let ((number, place), mut block) = (table.locate(at), [0; _]);
                block[..BLOCK].copy_from_slice(&file[number as usize * BLOCK..][..BLOCK]);
                prop_assert!(is_intact(&block, 7, number) && !is_intact(&block, 7, number + 1));
                prop_assert_eq!(table.decode(&block, place), row);
            }
        }
    }
}
