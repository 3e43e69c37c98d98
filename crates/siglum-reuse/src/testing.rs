//! What the property tests share.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use siglum_text::Text;

use crate::Weights;
use crate::decoding::reading::Row;
use crate::texts::Columns;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2007), failure_persistence: None, ..Config::default() }
}

/// A text whose units are numbered from 1.
pub(crate) fn numbered(id: &str, units: &[String]) -> Text {
    Text::from_units(id, (1..).map(|number: u32| number.to_string()).zip(units)).unwrap()
}

pub(crate) fn weights() -> impl Strategy<Value = Weights> {
    let weight = |most: f64| prop_oneof![1 => Just(0.0), 5 => 0.0..most];
    [1.2, 0.6, 0.6, 0.4].map(weight).prop_map(|rest| Weights::new(1.0, rest))
}

/// One or two sources of up to `longest` units, and up to `rows` rows, mostly of low similarities.
pub(crate) fn table(rows: usize, longest: usize) -> impl Strategy<Value = (Columns, Vec<Row>)> {
    vec(1..=longest, 1..=2).prop_flat_map(move |lengths| {
        let columns = Columns::new(lengths);
        let cells =
            |count| vec(prop_oneof![1 => Just(0.0), 8 => 0.0..0.2_f32, 2 => 0.0..1.0_f32], count);
        let row = (cells(columns.len()), cells(columns.len() - 1))
            .prop_map(|(single, pair)| Row { single, pair });
        (Just(columns), vec(row, 1..=rows))
    })
}
