//! The figures printed in Aaronson, "Stylometric clustering" (2001).

use serde::Serialize;

/// One row of Aaronson's Table 1 or 2, as printed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AaronsonRow {
    /// The row's heading.
    pub name: &'static str,
    /// Its features, by the names that Siglum gives them.
    pub features: &'static [&'static str],
    /// Whether Figure 1 shows the row.
    pub in_figure: bool,
    /// The fewest texts to move for a perfect clustering.
    pub errors: usize,
    /// The accuracy.
    pub accuracy: f64,
    /// The bound of Theorem 4, or `None` for "Not sig.".
    pub p_bound: Option<f64>,
    /// The time for clustering, without parsing, on the author's machine.
    pub seconds: f64,
}

const FEATURE_SETS: [(&str, &[&str], bool); 13] = [
    ("Letter frequency", &["letters"], true),
    ("Punctuation mark frequency", &["punctuation"], true),
    ("Word frequency", &["words"], true),
    ("Letters and punctuation", &["letters", "punctuation"], true),
    ("Punctuation and words", &["punctuation", "words"], false),
    ("Letters, punctuation, and words", &["letters", "punctuation", "words"], false),
    ("Mean sentence length", &["sentence-mean"], true),
    ("St. dev. of sentence length", &["sentence-deviation"], true),
    ("Mean and st. dev. of length", &["sentence-mean", "sentence-deviation"], false),
    ("Grammar rule frequency", &["grammar"], true),
    ("Grammar rules and punctuation", &["grammar", "punctuation"], true),
    ("Grammar rules and words", &["grammar", "words"], false),
    ("Grammar rules, punctuation, and words", &["grammar", "punctuation", "words"], true),
];

const fn row(
    set: usize,
    errors: usize,
    accuracy: f64,
    p_bound: Option<f64>,
    seconds: f64,
) -> AaronsonRow {
    let (name, features, in_figure) = FEATURE_SETS[set];
    AaronsonRow { name, features, in_figure, errors, accuracy, p_bound, seconds }
}

/// Table 1: 18 passages by three novelists.
pub const AARONSON_TABLE_1: [AaronsonRow; 13] = [
    row(0, 8, 0.333, None, 1.412),
    row(1, 1, 0.917, Some(5.73e-7), 1.021),
    row(2, 4, 0.667, Some(8.69e-4), 1.810),
    row(3, 1, 0.917, Some(5.73e-7), 2.003),
    row(4, 2, 0.833, Some(1.01e-5), 1.572),
    row(5, 2, 0.833, Some(1.01e-5), 2.704),
    row(6, 7, 0.417, None, 0.490),
    row(7, 7, 0.417, None, 0.461),
    row(8, 7, 0.417, None, 0.540),
    row(9, 2, 0.833, Some(1.01e-5), 1.320),
    row(10, 1, 0.917, Some(5.73e-7), 1.700),
    row(11, 5, 0.583, Some(5.12e-3), 1.870),
    row(12, 2, 0.833, Some(1.01e-5), 2.300),
];

/// Table 2: 31 Federalist papers by two authors.
///
/// The last row has an erratum, kept here: 12 errors give an accuracy of 0.226, and the printed
/// 0.281 is that row's bound.
pub const AARONSON_TABLE_2: [AaronsonRow; 13] = [
    row(0, 10, 0.355, None, 2.413),
    row(1, 9, 0.419, Some(2.94e-2), 1.472),
    row(2, 8, 0.484, Some(1.07e-2), 2.520),
    row(3, 15, 0.032, None, 2.924),
    row(4, 14, 0.097, None, 2.233),
    row(5, 15, 0.032, None, 3.615),
    row(6, 10, 0.355, None, 0.701),
    row(7, 11, 0.290, None, 0.752),
    row(8, 10, 0.355, None, 0.872),
    row(9, 14, 0.097, None, 1.710),
    row(10, 7, 0.548, Some(3.33e-3), 2.200),
    row(11, 10, 0.355, None, 2.410),
    row(12, 12, 0.281, None, 3.570),
];
