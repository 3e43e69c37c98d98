//! What the unit tests share.

use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    }
}

/// From 4 to 13 points in five dimensions.
pub(crate) fn points() -> impl Strategy<Value = Array2<f64>> {
    prop::collection::vec(prop::array::uniform5(-1.0..1.0), 4..14).prop_map(Array2::from)
}
