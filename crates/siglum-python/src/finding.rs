//! A request run, and what can be read from its finding.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};
use siglum::authorship::Attribution;
use siglum::jobs::{self, Cell, Format, Job, Request, Table};
use siglum::{Diagnostic, Kind};
use siglum_core::progress::checkpoint;

use crate::encoder::Adapter;
use crate::errors::{internal, parts, raised, usage};
use crate::values::{json, settings};
use crate::waiting::{wait_for, wait_in_pool};

/// Runs a job. `scratch` is the folder of the files that stand for Python's objects, and
/// `encoder` stands in for a model.
#[pyfunction]
pub(crate) fn run(
    request: &Bound<'_, PyDict>,
    scratch: Option<PathBuf>,
    encoder: Option<&Bound<'_, PyAny>>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<Finding> {
    let settings = settings(request)?;
    let encoder = encoder.map(Adapter::new).transpose()?;
    wait_for(request.py(), progress, move |watch| {
        let mut request = Request::parse(settings).map_err(raised)?;
        request.scratch = scratch;
        match (&mut request.job, &encoder) {
            (Job::Align(job), Some(own)) => job.encoder = Some(own.option()),
            (Job::Search(job), Some(own)) => job.encoder = Some(own.option()),
            _ => {}
        }
        let failed = |error| encoder.and_then(|own| own.raised()).unwrap_or_else(|| raised(error));
        Ok(Finding(Arc::new(request.run_watched(watch).map_err(failed)?)))
    })
}

#[pyclass(frozen, module = "siglum._native")]
pub(crate) struct Finding(Arc<jobs::Finding>);

#[pymethods]
impl Finding {
    fn summary(&self) -> String {
        self.0.summary()
    }

    /// As JSON, with each setting as its keyword.
    fn warnings(&self) -> PyResult<String> {
        reworded(self.0.warnings())
    }

    fn provenance(&self) -> PyResult<String> {
        json(self.0.provenance())
    }

    /// The content of each text that has this id, or none for one of which an index gave only extracts.
    fn texts(&self, id: &str) -> Vec<Option<&str>> {
        let texts = self.0.texts().iter().filter(|text| text.id() == id);
        texts.map(|text| (!text.is_abridged()).then(|| text.content())).collect()
    }

    fn text_ids(&self) -> Vec<&str> {
        self.0.texts().iter().map(|text| text.id()).collect()
    }

    /// An attribution's authors, and the figure by which each text ranks them.
    fn rankings(&self) -> Option<(Vec<String>, Vec<Vec<f64>>)> {
        let found = self.0.result::<Attribution>()?;
        let rows = found.verdicts().iter().map(|text| text.ranking.clone()).collect();
        Some((found.calibration.confusion.authors.clone(), rows))
    }

    fn table_names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.read(py, |found| Ok(found.tables().iter().map(|table| table.name().into()).collect()))
    }

    /// The names of a table's columns, and a list of each one's values in its first `rows`.
    fn columns<'py>(
        &self,
        py: Python<'py>,
        name: String,
        rows: Option<usize>,
    ) -> PyResult<(Vec<String>, Vec<Bound<'py, PyList>>)> {
        let (names, columns) = self.read(py, move |found| {
            let table = table(found, &name)?;
            let names = table.columns().to_vec();
            let mut columns = vec![Vec::new(); names.len()];
            for row in table.take(rows.unwrap_or(usize::MAX)).inspect(|_| checkpoint()) {
                columns.iter_mut().zip(row).for_each(|(column, cell)| column.push(cell));
            }
            Ok((names, columns))
        })?;
        let list = |cells: Vec<Cell>| {
            py.check_signals()?;
            let values = cells.into_iter().map(|cell| value(py, cell));
            PyList::new(py, values.collect::<PyResult<Vec<_>>>()?)
        };
        Ok((names, columns.into_iter().map(list).collect::<PyResult<_>>()?))
    }

    /// A table of ids and numbers: the ids, the names of the other columns, and the numbers' bytes.
    /// None if it holds anything else.
    #[allow(clippy::type_complexity, reason = "Python unpacks it")]
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        name: String,
    ) -> PyResult<Option<(Vec<String>, Vec<String>, Bound<'py, PyByteArray>)>> {
        let matrix = self.read(py, move |found| Ok(matrix(table(found, &name)?)))?;
        Ok(matrix.map(|(ids, names, numbers)| (ids, names, PyByteArray::new(py, &numbers))))
    }

    /// The JSON, or else the table for people.
    fn written(&self, py: Python<'_>, as_json: bool) -> PyResult<String> {
        self.read(py, move |found| {
            let mut bytes = Vec::new();
            found.write(if as_json { Format::Json } else { Format::Table }, &mut bytes)?;
            String::from_utf8(bytes).map_err(internal)
        })
    }

    /// The page, or none if the job has no report.
    fn html(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.read(py, |found| Ok(report(found)?.map(|report| report.html(found.provenance()))))
    }

    /// The name and the SVG of each figure.
    fn figures(&self, py: Python<'_>) -> PyResult<Vec<(String, String)>> {
        self.read(py, |found| {
            let report = report(found)?;
            let figures = report.iter().flat_map(|report| report.figures());
            Ok(figures.map(|figure| (figure.name.clone(), figure.svg.clone())).collect())
        })
    }
}

impl Finding {
    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&jobs::Finding) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let found = Arc::clone(&self.0);
        wait_in_pool(py, None, move || read(&found))
    }
}

/// The message's parts, the kind and the texts of each.
pub(crate) fn reworded(warnings: &[Diagnostic]) -> PyResult<String> {
    json(&Vec::from_iter(warnings.iter().map(|it| (parts(it), it.kind(), it.texts()))))
}

fn report(found: &jobs::Finding) -> PyResult<Option<siglum::report::Report>> {
    match found.report() {
        Err(error) if error.kind() == Kind::Usage => Ok(None),
        report => report.map(Some).map_err(raised),
    }
}

fn table<'a>(found: &'a jobs::Finding, name: &str) -> PyResult<Table<'a>> {
    let tables = found.tables();
    let names = Vec::from_iter(tables.iter().map(Table::name)).join(", ");
    let table = tables.into_iter().find(|table| table.name() == name);
    table.ok_or_else(|| usage(format!("no table is called {name:?}; choose `table` from {names}")))
}

fn matrix(table: Table<'_>) -> Option<(Vec<String>, Vec<String>, Vec<u8>)> {
    let names = table.columns().get(1..).filter(|names| !names.is_empty())?.to_vec();
    let (mut ids, mut numbers) = (Vec::new(), Vec::new());
    for row in table.inspect(|_| checkpoint()) {
        let mut cells = row.into_iter();
        let Cell::Text(id) = cells.next()? else { return None };
        ids.push(id);
        for cell in cells {
            let Cell::Number(number) = cell else { return None };
            numbers.extend(number.to_ne_bytes());
        }
    }
    (!ids.is_empty()).then_some((ids, names, numbers))
}

fn value(py: Python<'_>, cell: Cell) -> PyResult<Bound<'_, PyAny>> {
    match cell {
        Cell::Empty => Ok(py.None().into_bound(py)),
        Cell::Text(text) => text.into_bound_py_any(py),
        Cell::Count(count) => count.into_bound_py_any(py),
        Cell::Number(number) => number.into_bound_py_any(py),
        other => Err(internal(format!("a table holds {other:?}"))),
    }
}
