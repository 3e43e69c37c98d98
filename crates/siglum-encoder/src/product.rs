//! The matrix product, in which nearly all of an encoder's time goes.
//!
//! Weights are packed once, where a general library would pack them for every batch. Each sum adds its
//! terms in order, so a row's result does not depend on its batch, and a cached vector equals a new one.

use pulp::{Arch, Simd, WithSimd, bytemuck};

/// The outputs whose weights lie side by side, in one line of the cache.
const PANEL: usize = 16;
/// So many inputs of a panel stay in the level-1 cache, and of so many rows in the level-2.
const DEPTH: usize = 256;
const HEIGHT: usize = 240;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([f32; PANEL]);

/// A matrix with a weight for each input and output.
pub(crate) struct Packed {
    /// For each of an even number of panels, a line for each input.
    lines: Vec<Line>,
    inputs: usize,
    outputs: usize,
}

impl Packed {
    fn zeros(outputs: usize, inputs: usize) -> Self {
        let lines = vec![Line([0.0; PANEL]); outputs.div_ceil(2 * PANEL) * 2 * inputs];
        Self { lines, inputs, outputs }
    }

    /// From a row for each output. Rows start `stride` apart.
    pub(crate) fn of_rows(values: &[f32], stride: usize, outputs: usize, inputs: usize) -> Self {
        let mut packed = Self::zeros(outputs, inputs);
        for output in 0..outputs {
            let lines = &mut packed.lines[output / PANEL * inputs..][..inputs];
            for (line, &value) in lines.iter_mut().zip(&values[output * stride..]) {
                line.0[output % PANEL] = value;
            }
        }
        packed
    }

    /// From a row for each input.
    #[cfg(feature = "transformer")]
    pub(crate) fn of_columns(values: &[f32], stride: usize, outputs: usize, inputs: usize) -> Self {
        let mut packed = Self::zeros(outputs, inputs);
        for input in 0..inputs {
            for (panel, values) in values[input * stride..][..outputs].chunks(PANEL).enumerate() {
                packed.lines[panel * inputs + input].0[..values.len()].copy_from_slice(values);
            }
        }
        packed
    }

    /// Adds to each of so many rows of `sums` the product of that row of `left` with this matrix.
    pub(crate) fn add_products(
        &self,
        left: &[f32],
        left_stride: usize,
        rows: usize,
        sums: &mut [f32],
        stride: usize,
    ) {
        Arch::new().dispatch(Product { right: self, left, left_stride, rows, sums, stride });
    }
}

struct Product<'a> {
    right: &'a Packed,
    left: &'a [f32],
    left_stride: usize,
    rows: usize,
    sums: &'a mut [f32],
    stride: usize,
}

impl WithSimd for Product<'_> {
    type Output = ();

    /// Each tile is as large as the registers allow.
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        match const { S::F32_LANES } {
            16 => self.by_tiles::<S, 12, 2>(simd),
            8 => self.by_tiles::<S, 6, 2>(simd),
            4 => self.by_tiles::<S, 5, 4>(simd),
            _ => self.by_tiles::<S, 2, 16>(simd),
        }
    }
}

impl Product<'_> {
    /// A tile has `ROWS` rows of `VECTORS` vectors, which make one panel or two.
    #[inline(always)]
    fn by_tiles<S: Simd, const ROWS: usize, const VECTORS: usize>(self, simd: S) {
        let Self { right, left, left_stride, rows, sums, stride } = self;
        let span = VECTORS * S::F32_LANES;
        let height = rows.div_ceil(rows.div_ceil(HEIGHT).max(1)).next_multiple_of(ROWS).max(ROWS);
        let mut block = vec![[0.0; ROWS]; height / ROWS * DEPTH.min(right.inputs)];
        for top in (0..rows).step_by(height) {
            let bottom = rows.min(top + height);
            for from in (0..right.inputs).step_by(DEPTH) {
                let depth = DEPTH.min(right.inputs - from);
                for (at, row) in (top..bottom).enumerate() {
                    let values = &left[row * left_stride + from..][..depth];
                    for (column, &value) in block[at / ROWS * depth..].iter_mut().zip(values) {
                        column[at % ROWS] = value;
                    }
                }
                for across in (0..right.outputs).step_by(span) {
                    let panels = [across, across + span - 1].map(|output| {
                        &right.lines[output / PANEL * right.inputs + from..][..depth]
                    });
                    let width = span.min(right.outputs - across);
                    for (down, left) in (top..bottom).step_by(ROWS).zip(block.chunks_exact(depth)) {
                        let (sums, size) =
                            (&mut sums[down * stride + across..], [bottom - down, width]);
                        add_tile::<S, ROWS, VECTORS>(simd, left, panels, sums, stride, size);
                    }
                }
            }
        }
    }
}

/// `sums` may have fewer rows and columns than a tile.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "counted loops unroll into registers")]
fn add_tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    left: &[[f32; ROWS]],
    [first, second]: [&[Line]; 2],
    sums: &mut [f32],
    stride: usize,
    [height, width]: [usize; 2],
) {
    let in_line = PANEL / S::F32_LANES;
    let mut tile = [[simd.splat_f32s(0.0); VECTORS]; ROWS];
    for ((left, first), second) in left.iter().zip(first).zip(second) {
        let lines = [S::as_simd_f32s(&first.0).0, S::as_simd_f32s(&second.0).0];
        for row in 0..ROWS {
            let factor = simd.splat_f32s(left[row]);
            for vector in 0..VECTORS {
                let weights = lines[vector / in_line][vector % in_line];
                tile[row][vector] = simd.mul_add_e_f32s(factor, weights, tile[row][vector]);
            }
        }
    }
    if height >= ROWS && width == VECTORS * S::F32_LANES {
        for row in 0..ROWS {
            let (sums, _) = S::as_mut_simd_f32s(&mut sums[row * stride..][..width]);
            for vector in 0..VECTORS {
                sums[vector] = simd.add_f32s(sums[vector], tile[row][vector]);
            }
        }
    } else {
        // A copy, so that the tile itself can stay in registers.
        let spilt = tile;
        for (row, values) in spilt.iter().enumerate().take(height) {
            let values: &[f32] = bytemuck::cast_slice(values);
            sums[row * stride..][..width]
                .iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += value);
        }
    }
}

/// Many sums, because one would wait for each addition in turn.
#[inline(always)]
pub(crate) fn dot(first: &[f32], second: &[f32]) -> f32 {
    let ((first, rest), (second, other_rest)) =
        (first.as_chunks::<PANEL>(), second.as_chunks::<PANEL>());
    let mut sums = [0.0; PANEL];
    for (first, second) in first.iter().zip(second) {
        (0..PANEL).for_each(|lane| sums[lane] += first[lane] * second[lane]);
    }
    sums.into_iter().chain(rest.iter().zip(other_rest).map(|(a, b)| a * b)).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_product_is_the_plain_one_in_any_batch(rows in 1..300_usize, outputs in 1..70_usize, inputs in 1..600_usize) {
            let values = |count: usize, step: f32| Vec::from_iter((0..count).map(|at| (at as f32 * step).sin()));
            let (left, right) = (values(rows * inputs, 0.7), values(outputs * inputs, 1.3));
            let packed = Packed::of_rows(&right, inputs, outputs, inputs);
            for arch in [Arch::new(), Arch::Scalar] {
                let product = |left, rows| {
                    let mut sums = vec![1.0; rows * outputs];
                    arch.dispatch(Product { right: &packed, left, left_stride: inputs, rows, sums: &mut sums, stride: outputs });
                    sums
                };
                let sums = product(&left, rows);
                for (at, sum) in sums.iter().enumerate() {
                    let (row, column) = (&left[at / outputs * inputs..][..inputs], &right[at % outputs * inputs..][..inputs]);
                    let plain: f32 = row.iter().zip(column).map(|(a, b)| a * b).sum();
                    prop_assert!((sum - 1.0 - plain).abs() < 1e-3 && (dot(row, column) - plain).abs() < 1e-3);
                }
                prop_assert_eq!(&sums[(rows - 1) * outputs..], product(&left[(rows - 1) * inputs..], 1));
            }
        }
    }
}
