//! Whether one method beats another on the same cases.

use serde::Serialize;
use statrs::function::erf::erfc;

use crate::accuracy::ln_binomial_tail;

/// The outcome of McNemar's test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct McNemar {
    /// The cases that only the first method got right.
    pub only_first: usize,
    /// The cases that only the second method got right.
    pub only_second: usize,
    /// The exact two-sided p-value, from the binomial distribution.
    pub p_value: f64,
    /// The classical statistic, with the continuity correction.
    pub chi_squared: f64,
    /// The p-value of that statistic, which approximates the exact one.
    pub p_chi_squared: f64,
}

/// Tests whether two methods err equally often, from the cases that only one of them got right.
///
/// ```
/// let test = siglum_validity::mcnemar(9, 1);
/// assert!((test.p_value - 22.0 / 1024.0).abs() < 1e-12);
/// assert_eq!(test.chi_squared, 4.9);
/// ```
pub fn mcnemar(only_first: usize, only_second: usize) -> McNemar {
    let cases = (only_first as u64).saturating_add(only_second as u64);
    let tail = ln_binomial_tail(cases, only_first.max(only_second) as u64, 0.5);
    let excess = only_first.abs_diff(only_second).saturating_sub(1) as f64;
    let chi_squared = excess * excess / cases.max(1) as f64;
    McNemar {
        only_first,
        only_second,
        p_value: (2.0 * tail.exp()).min(1.0),
        chi_squared,
        p_chi_squared: erfc((chi_squared / 2.0).sqrt()),
    }
}
