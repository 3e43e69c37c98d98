//! An object of Python's as the encoder of a job.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use siglum::Diagnostic;
use siglum::encoder::{Encoder, Meaning};
use siglum::jobs::EncoderOption;

/// An `Adapter` of `_encoder.py`.
#[derive(Clone)]
pub(crate) struct Adapter {
    object: Arc<Py<PyAny>>,
    name: String,
    identity: Option<String>,
    /// What it has raised. It is locked during each call, since a tokenizer serves one thread at a time.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Adapter {
    pub(crate) fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (name, identity) =
            (object.getattr("name")?.extract()?, object.getattr("identity")?.extract()?);
        Ok(Self {
            object: Arc::new(object.clone().unbind()),
            name,
            identity,
            raised: Arc::default(),
        })
    }

    pub(crate) fn option(&self) -> EncoderOption {
        EncoderOption::own(&self.name, Meaning::new(self.clone()))
    }

    /// The exception that stopped the job, if one did.
    pub(crate) fn raised(&self) -> Option<PyErr> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn ask<T>(
        &self,
        question: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Result<T, Diagnostic> {
        let mut raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner);
        Python::attach(|py| question(self.object.bind(py))).map_err(|exception| {
            raised.get_or_insert(exception);
            Diagnostic::data("the encoder failed")
        })
    }
}

impl Encoder for Adapter {
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, Diagnostic> {
        self.ask(|object| object.call_method1("encode", (texts,))?.extract())
    }

    fn fits(&self, text: &str) -> Result<bool, Diagnostic> {
        self.ask(|object| object.call_method1("fits", (text,))?.extract())
    }

    fn identity(&self) -> Option<String> {
        self.identity.clone()
    }
}
