//! The native half of Siglum's Python package: Python's values in, the job layer's findings out.
//!
//! `python/siglum/_native.pyi` gives its signatures, and nothing outside the package calls it.

mod encoder;
mod errors;
mod finding;
mod models;
mod papers;
mod spark;
mod values;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::finding::{Finding, run};
    #[pymodule_export]
    use crate::models::{check_model, write_file};
    #[pymodule_export]
    use crate::papers::{accuracy, expected_accuracy, match_clusters, mcnemar, parse, validate};
    #[pymodule_export]
    use crate::spark::{plan, routes, search_warnings, step, write_records};

    #[pyfunction]
    fn version() -> &'static str {
        env!("CARGO_PKG_VERSION")
    }

    /// Each job with its settings, as JSON.
    #[pyfunction]
    fn declarations() -> PyResult<String> {
        crate::values::json(&siglum::jobs::declarations())
    }

    /// Runs the `siglum` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = siglum_cli::main(arguments);
            // No Rust runtime ends this process, so none would do it.
            let _ = std::io::stdout().flush();
            status
        })
    }
}
