//! Prints the seconds that one matrix of distances takes, scaling included, for `benches/compare`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use siglum::distance::distances;
use siglum::ndarray::Array2;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [distance, path, columns] = &arguments[..] else {
        return Err("usage: time-distances DISTANCE FILE_OF_F64 COLUMNS".into());
    };
    let values: Vec<f64> =
        std::fs::read(path)?.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)).collect();
    let columns = columns.parse::<std::num::NonZeroUsize>()?.get();
    let rows = Array2::from_shape_vec((values.len() / columns, columns), values)?;
    let start = Instant::now();
    let _kept = black_box(distances(rows.view(), distance.parse()?)?);
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
