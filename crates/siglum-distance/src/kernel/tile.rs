//! The inner loops: a tile of sums stays in registers while a block of columns streams past.

use super::lanes::{Lanes, Portable};
use super::packed::{Column, PANEL, Panel};
use super::terms::Term;

/// The columns summed before a tile is added to the result. It fixes the order of additions.
pub(super) const BLOCK: usize = 256;

/// One thread's share of the result: some whole rows of it.
pub(super) struct Strip<'a> {
    pub(super) left: &'a [Panel],
    pub(super) right: &'a [Panel],
    /// Zeros, `width` to a row.
    pub(super) cells: &'a mut [f64],
    pub(super) width: usize,
    /// Where in a row of cells the first panel of `right` belongs.
    pub(super) start: usize,
    /// Whether `left` and `right` begin with the same panel, and cells below the diagonal may be left.
    pub(super) upper_only: bool,
}

pub(super) fn portable<T: Term>(strip: Strip<'_>) {
    fill::<T, Portable, 4, 4>(Portable, strip);
}

/// Fills a strip with tiles of `ROWS` rows by `VECTORS` vectors.
#[inline(always)]
pub(super) fn fill<T: Term, L: Lanes, const ROWS: usize, const VECTORS: usize>(
    lanes: L,
    strip: Strip<'_>,
) {
    let Strip { left, right, cells, width, start, upper_only } = strip;
    let (height, columns, span) = (cells.len() / width, left[0].len(), VECTORS * L::WIDTH);
    for from in (0..columns).step_by(BLOCK) {
        let block = from..columns.min(from + BLOCK);
        for across in (0..width - start).step_by(span) {
            let (right, right_lane) = (&right[across / PANEL][block.clone()], across % PANEL);
            let bottom = if upper_only { height.min(across + span) } else { height };
            let kept = start + across..width.min(start + across + span);
            for down in (0..bottom).step_by(ROWS) {
                let rows = &mut cells[down * width..height.min(down + ROWS) * width];
                for row in rows.chunks_exact(width) {
                    row[kept.clone()].iter().step_by(8).for_each(|cell| lanes.prefetch(cell));
                    lanes.prefetch(&row[kept.end - 1]);
                }
                let left = &left[down / PANEL][block.clone()];
                let sums =
                    tile::<T, L, ROWS, VECTORS>(lanes, left, down % PANEL, right, right_lane);
                for (row, sums) in rows.chunks_exact_mut(width).zip(&sums) {
                    for (cell, sum) in row[kept.clone()].iter_mut().zip(sums) {
                        *cell += sum;
                    }
                }
            }
        }
    }
}

#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "counted loops unroll into registers")]
fn tile<T: Term, L: Lanes, const ROWS: usize, const VECTORS: usize>(
    lanes: L,
    left: &[Column],
    left_lane: usize,
    right: &[Column],
    right_lane: usize,
) -> [[f64; PANEL]; ROWS] {
    // Stated once here, so that the loop below needs no bounds checks.
    assert!(left_lane <= PANEL - ROWS && right_lane <= PANEL - VECTORS * L::WIDTH);
    let mut sums = [[lanes.splat(0.0); VECTORS]; ROWS];
    for (left, right) in left.iter().zip(right) {
        let mut b = [lanes.splat(0.0); VECTORS];
        for vector in 0..VECTORS {
            b[vector] = lanes.load(&right.0[right_lane + vector * L::WIDTH..]);
        }
        for row in 0..ROWS {
            let a = lanes.splat(left.0[left_lane + row]);
            for vector in 0..VECTORS {
                sums[row][vector] = T::add(lanes, sums[row][vector], a, b[vector]);
            }
        }
    }
    let mut stored = [[0.0; PANEL]; ROWS];
    for row in 0..ROWS {
        for vector in 0..VECTORS {
            lanes.store(sums[row][vector], &mut stored[row][vector * L::WIDTH..]);
        }
    }
    stored
}
