//! The order in which a page's lines are read. It is that in which they are drawn, unless their
//! places forbid it.

use super::lines::Piece;

/// More are a table or a map, which no order suits better.
const MOST_BLOCKS: usize = 400;
/// Lines of one block lie within so many sizes of type.
const STEP: f32 = 2.6;
/// A block of so many sizes in width may be a column.
const COLUMN: f32 = 8.0;
/// Some programs draw a line of each column in turn.
const OPEN_BLOCKS: usize = 3;

/// Lines that stand one below the other.
struct Block {
    pieces: Vec<Piece>,
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

impl Block {
    fn of(piece: Piece) -> Self {
        let depth = piece.line.depth.unwrap_or_default();
        Self {
            left: piece.marks.left,
            right: piece.marks.right,
            top: depth,
            bottom: depth,
            pieces: vec![piece],
        }
    }

    fn size(&self) -> f32 {
        self.pieces[0].line.size
    }

    fn shares_column(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    fn takes(&self, next: &Self) -> bool {
        let is_alike = (self.size() - next.size()).abs() < 0.15 * self.size();
        let is_below = (0.5 * self.size()..STEP * self.size()).contains(&(next.top - self.bottom));
        is_alike
            && is_below
            && self.shares_column(next)
            && self.pieces[0].line.aside == next.pieces[0].line.aside
    }

    fn precedes(&self, other: &Self, is_backwards: bool) -> bool {
        if self.shares_column(other) {
            return self.bottom < other.top;
        }
        let is_column = |block: &Self| {
            block.pieces.len() > 2 && block.right - block.left > COLUMN * block.size()
        };
        let is_beside = self.top < other.bottom && other.top < self.bottom;
        is_column(self) && is_column(other) && is_beside && (self.left < other.left) != is_backwards
    }
}

pub(super) fn arrange(pieces: Vec<Piece>) -> Vec<Piece> {
    let is_backwards = 2 * pieces.iter().filter(|piece| piece.is_backwards).count() > pieces.len();
    let mut blocks: Vec<Block> = Vec::new();
    for next in pieces.into_iter().map(Block::of) {
        match blocks.iter_mut().rev().take(OPEN_BLOCKS).find(|block| block.takes(&next)) {
            Some(block) => {
                (block.left, block.right) =
                    (block.left.min(next.left), block.right.max(next.right));
                block.bottom = next.bottom;
                block.pieces.extend(next.pieces);
            }
            None => blocks.push(next),
        }
    }
    let mut order = Vec::from_iter(0..blocks.len());
    if blocks.len() <= MOST_BLOCKS {
        let mut is_placed = vec![false; blocks.len()];
        order.clear();
        for block in 0..blocks.len() {
            place(
                block,
                &|a, b| blocks[a].precedes(&blocks[b], is_backwards),
                &mut is_placed,
                &mut order,
            );
        }
    }
    order.into_iter().flat_map(|block| std::mem::take(&mut blocks[block].pieces)).collect()
}

/// Puts a block after all that must precede it.
fn place(
    block: usize,
    precedes: &impl Fn(usize, usize) -> bool,
    is_placed: &mut [bool],
    order: &mut Vec<usize>,
) {
    if std::mem::replace(&mut is_placed[block], true) {
        return;
    }
    for other in 0..is_placed.len() {
        if !is_placed[other] && precedes(other, block) {
            place(other, precedes, is_placed, order);
        }
    }
    order.push(block);
}
