//! The layers that a network is made of, over a row for each token.

use pulp::{Arch, Simd, WithSimd};
use siglum_core::Result;

use super::tensors::Tensors;
use crate::product::{Packed, dot};

pub(super) struct Linear {
    weights: Packed,
    bias: Vec<f32>,
    inputs: usize,
}

impl Linear {
    pub(super) fn load(
        tensors: &Tensors,
        name: &str,
        [outputs, inputs]: [usize; 2],
        has_bias: bool,
    ) -> Result<Self> {
        let weights = tensors.read(&format!("{name}.weight"), &[outputs, inputs])?;
        let bias = if has_bias {
            tensors.read(&format!("{name}.bias"), &[outputs])?
        } else {
            vec![0.0; outputs]
        };
        Ok(Self { weights: Packed::of_rows(&weights, inputs, outputs, inputs), bias, inputs })
    }

    pub(super) fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let count = rows.len() / self.inputs;
        let mut sums = self.bias.repeat(count);
        self.weights.add_products(rows, self.inputs, count, &mut sums, self.bias.len());
        sums
    }
}

pub(super) struct Norm {
    scale: Vec<f32>,
    shift: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    pub(super) fn load(tensors: &Tensors, name: &str, width: usize, epsilon: f32) -> Result<Self> {
        let read = |part| tensors.read(&format!("{name}.{part}"), &[width]);
        Ok(Self { scale: read("weight")?, shift: read("bias")?, epsilon })
    }

    /// Adds `more` to the `rows`, and standardises each.
    pub(super) fn apply(&self, rows: &mut [f32], more: &[f32]) {
        let width = self.scale.len();
        let share = vec![1.0 / width as f32; width];
        for (row, more) in rows.chunks_exact_mut(width).zip(more.chunks_exact(width)) {
            row.iter_mut().zip(more).for_each(|(value, more)| *value += more);
            let mean = dot(row, &share);
            row.iter_mut().for_each(|value| *value -= mean);
            let factor = (dot(row, row) / width as f32 + self.epsilon).sqrt().recip();
            for ((value, scale), shift) in row.iter_mut().zip(&self.scale).zip(&self.shift) {
                *value = *value * factor * scale + shift;
            }
        }
    }
}

pub(super) fn gelu(values: &mut [f32]) {
    Arch::new().dispatch(Gelu(values));
}

/// Turns each row of so many scores, times `factor`, into shares.
pub(super) fn softmax(scores: &mut [f32], width: usize, factor: f32) {
    Arch::new().dispatch(Softmax { scores, width, factor });
}

struct Gelu<'a>(&'a mut [f32]);

impl WithSimd for Gelu<'_> {
    type Output = ();

    /// The normal distribution's tail is Abramowitz and Stegun's 26.2.17, which errs by under 1e-7.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        const TERMS: [f32; 5] =
            [1.330_274_5, -1.821_255_9, 1.781_477_9, -0.356_563_78, 0.319_381_54];
        const DENSITY: f32 = 0.398_942_3;
        for value in self.0 {
            let near = (1.0 + 0.231_641_9 * value.abs()).recip();
            let tail = DENSITY * exp(-0.5 * *value * *value) * near * polynomial(TERMS, near);
            *value *= if *value > 0.0 { 1.0 - tail } else { tail };
        }
    }
}

struct Softmax<'a> {
    scores: &'a mut [f32],
    width: usize,
    factor: f32,
}

impl WithSimd for Softmax<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { scores, width, factor } = self;
        for row in scores.chunks_exact_mut(width) {
            let greatest =
                row.iter().fold(f32::MIN, |most, &score| if score > most { score } else { most });
            row.iter_mut().for_each(|score| *score -= greatest);
        }
        for score in scores.iter_mut() {
            *score = exp(*score * factor);
        }
        for row in scores.chunks_exact_mut(width) {
            let share = row.iter().sum::<f32>().recip();
            row.iter_mut().for_each(|score| *score *= share);
        }
    }
}

/// For a `power` up to 0. Unlike the standard one, it compiles to vector instructions.
#[inline(always)]
fn exp(power: f32) -> f32 {
    /// Adding it leaves a whole number in the lowest bits.
    const ROUNDING: f32 = (3 << 22) as f32;
    /// Far enough from the subnormal numbers, which are slow, that no product falls among them.
    const LEAST: f32 = -40.0;
    const TAYLOR: [f32; 7] = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let power = if power < LEAST { LEAST } else { power };
    let rounded = power * std::f32::consts::LOG2_E + ROUNDING;
    let rest = power - (rounded - ROUNDING) * std::f32::consts::LN_2;
    polynomial(TAYLOR, rest) * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

/// The highest power's coefficient comes first.
#[inline(always)]
fn polynomial<const N: usize>(coefficients: [f32; N], at: f32) -> f32 {
    coefficients[1..].iter().fold(coefficients[0], |sum, coefficient| sum * at + coefficient)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_softmax_is_the_plain_one(scores in prop::collection::vec(-200.0..200.0_f32, 1..40)) {
            let mut shares = scores.clone();
            softmax(&mut shares, scores.len(), 0.25);
            let weight = |score: &f32| (f64::from(*score) * 0.25).exp();
            let sum: f64 = scores.iter().map(weight).sum();
            prop_assert!(scores.iter().zip(shares).all(|(score, share)| (weight(score) / sum - f64::from(share)).abs() < 1e-5));
        }

        #[test]
        fn gelu_is_a_value_times_the_normal_area_below_it(value in -12.0..12.0_f32) {
            let step = f64::from(value) / 2000.0;
            let density = |at: i32| (-0.5 * ((f64::from(at) + 0.5) * step).powi(2)).exp() / std::f64::consts::TAU.sqrt();
            let area = 0.5 + step * (0..2000).map(density).sum::<f64>();
            let mut found = [value];
            gelu(&mut found);
            prop_assert!((f64::from(found[0]) - f64::from(value) * area).abs() < 1e-5);
        }
    }
}
