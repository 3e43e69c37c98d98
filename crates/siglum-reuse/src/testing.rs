//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2007), failure_persistence: None, ..Config::default() }
}
