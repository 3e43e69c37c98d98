//! The one tf-idf weighting: a term weighs its count times its [`idf`].

/// The inverse document frequency `ln(units / containing)` of a term found in `containing` of
/// `units` units. A term that occurs nowhere weighs as one that occurs once.
///
/// ```
/// assert_eq!(siglum_reuse::idf(100, 100), 0.0);
/// assert_eq!(siglum_reuse::idf(100, 1), 100_f64.ln());
/// ```
pub fn idf(units: u64, containing: u64) -> f64 {
    let containing = containing.max(1);
    (units.max(containing) as f64 / containing as f64).ln()
}
