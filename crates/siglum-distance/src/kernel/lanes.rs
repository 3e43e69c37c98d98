//! The few vector operations that the kernels need.

/// Whether the portable kernel has fused multiply-add in hardware. In software it would crawl.
pub(super) const PORTABLE_FUSES: bool = cfg!(any(target_arch = "aarch64", target_feature = "fma"));

/// An instruction set. Holding a value of the type proves that the processor has it.
pub(crate) trait Lanes: Copy {
    type Vector: Copy;
    const WIDTH: usize;

    fn splat(self, value: f64) -> Self::Vector;
    /// Reads the first `WIDTH` values.
    fn load(self, values: &[f64]) -> Self::Vector;
    /// Overwrites the first `WIDTH` values.
    fn store(self, vector: Self::Vector, values: &mut [f64]);
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn div(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn abs(self, a: Self::Vector) -> Self::Vector;
    /// `a · b + c`.
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// Hints that `value` will soon be needed.
    fn prefetch(self, _value: &f64) {}
}

/// Plain arithmetic, which the compiler vectorises as far as the target allows.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Lanes for Portable {
    type Vector = f64;
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(self, value: f64) -> f64 {
        value
    }
    #[inline(always)]
    fn load(self, values: &[f64]) -> f64 {
        values[0]
    }
    #[inline(always)]
    fn store(self, vector: f64, values: &mut [f64]) {
        values[0] = vector;
    }
    #[inline(always)]
    fn add(self, a: f64, b: f64) -> f64 {
        a + b
    }
    #[inline(always)]
    fn sub(self, a: f64, b: f64) -> f64 {
        a - b
    }
    #[inline(always)]
    fn div(self, a: f64, b: f64) -> f64 {
        a / b
    }
    #[inline(always)]
    fn max(self, a: f64, b: f64) -> f64 {
        if a > b { a } else { b }
    }
    #[inline(always)]
    fn abs(self, a: f64) -> f64 {
        a.abs()
    }
    #[inline(always)]
    fn mul_add(self, a: f64, b: f64, c: f64) -> f64 {
        if PORTABLE_FUSES { a.mul_add(b, c) } else { a * b + c }
    }
}
