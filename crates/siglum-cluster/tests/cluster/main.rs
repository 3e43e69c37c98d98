//! Each algorithm against its definition.

mod maps;
mod partitions;
mod trees;

use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use siglum_distance::{Distance, distances};

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn points(
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
) -> impl Strategy<Value = Array2<f64>> {
    (rows, columns).prop_flat_map(|shape| {
        prop::collection::vec(-5.0..5.0_f64, shape.0 * shape.1)
            .prop_map(move |values| Array2::from_shape_vec(shape, values).unwrap())
    })
}

fn euclidean(points: &Array2<f64>) -> Array2<f64> {
    distances(points.view(), Distance::Euclidean).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
