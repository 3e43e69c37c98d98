//! The steps of a search, for Spark to deliver the letters between.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use siglum::jobs::{Job, Request, Watch};
use siglum::{Corpus, Diagnostic, ReadSettings, Text};
use siglum_core::progress::watched;
use siglum_spread::{Letter, Plan};

use crate::errors::{internal, raised};
use crate::finding::reworded;
use crate::values::settings;
use crate::waiting::{guarded, wait_in_pool};

type Written = (String, Vec<u32>, u64, Vec<u8>);

/// Checks the request of a search that has no texts, and gives what the executors need of it.
#[pyfunction]
pub(crate) fn plan(request: &Bound<'_, PyDict>) -> PyResult<Vec<u8>> {
    let settings = settings(request)?;
    wait_in_pool(request.py(), None, move || {
        let request = Request::parse(settings).map_err(raised)?;
        let (settings, rules, ignored) = request.search_to_spread().map_err(raised)?;
        let columns =
            if let Job::Search(search) = request.job { search.columns } else { Vec::new() };
        Plan::new(settings, rules, &ignored, columns).map_err(raised)?.to_bytes().map_err(internal)
    })
}

/// Reads files and folders as the command line does, writes their texts to `out` as passim's records,
/// each with its place in the column `order`, and gives the warnings as JSON.
#[pyfunction]
pub(crate) fn write_records(
    paths: Vec<PathBuf>,
    reading: &Bound<'_, PyDict>,
    out: PathBuf,
    order: String,
) -> PyResult<String> {
    const BATCH: usize = 64 << 20;
    let settings: ReadSettings = serde_json::from_value(settings(reading)?).map_err(internal)?;
    wait_in_pool(reading.py(), None, move || {
        let corpus = Corpus::open(paths, &settings).map_err(raised)?;
        let (mut file, mut places) = (BufWriter::new(File::create(&out)?), 0_u64..);
        let write = |texts: Vec<Text>| {
            let written = texts.iter().zip(&mut places).try_for_each(|(text, place)| {
                let mut record = text.to_record();
                record[&order] = place.into();
                serde_json::to_writer(&mut file, &record)?;
                writeln!(file)
            });
            written.map_err(|cause| Diagnostic::unwritable(&out, cause))
        };
        corpus.in_batches(BATCH, write).map_err(raised)?;
        file.flush()?;
        reworded(&corpus.warnings().map_err(raised)?)
    })
}

/// The kinds of letter that each step reads.
#[pyfunction]
pub(crate) fn routes() -> BTreeMap<&'static str, Vec<&'static str>> {
    Plan::routes().map(|(step, kinds)| (step, kinds.to_vec())).collect()
}

/// Reads each letter's kind, count and body, and writes each one's kind, shards, count and body.
#[pyfunction]
pub(crate) fn step(
    plan: &Bound<'_, pyo3::types::PyBytes>,
    shards: u32,
    name: &str,
    shard: u32,
    letters: Vec<(String, u64, PyBackedBytes)>,
    threads: usize,
) -> PyResult<Vec<Written>> {
    let (py, plan) = (plan.py(), Plan::from_bytes(plan.as_bytes()).map_err(raised)?.on(shards));
    let letter = |(kind, count, body): (String, u64, PyBackedBytes)| Letter {
        kind,
        to: Vec::new(),
        count,
        body: body.to_vec(),
    };
    let letters = letters.into_iter().map(letter).collect();
    let written = py.detach(|| {
        guarded(|| {
            watched(&Watch::default(), threads, || plan.step(name, shard, letters))
                .map_err(raised)?
                .map_err(internal)
        })
    })?;
    Ok(written.into_iter().map(|it| (it.kind, it.to, it.count, it.body)).collect())
}

/// The warnings that a search's figures call for, as JSON.
#[pyfunction]
pub(crate) fn search_warnings(plan: &[u8], figures: BTreeMap<String, u64>) -> PyResult<String> {
    reworded(&Plan::from_bytes(plan).map_err(raised)?.warnings(&figures))
}
