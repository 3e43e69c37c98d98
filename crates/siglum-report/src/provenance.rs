use serde::Serialize;
use serde_json::Value;
use siglum_text::InputFile;

/// What ties a result to the program, settings and files that made it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Provenance {
    pub(crate) version: &'static str,
    pub(crate) settings: Value,
    pub(crate) seed: u64,
    pub(crate) inputs: Vec<InputFile>,
}

impl Provenance {
    /// The record of a run of this version of Siglum. `inputs` come from `Corpus::files`.
    pub fn new(settings: &impl Serialize, seed: u64, inputs: Vec<InputFile>) -> Self {
        let settings =
            serde_json::to_value(settings).unwrap_or_else(|error| error.to_string().into());
        Self { version: env!("CARGO_PKG_VERSION"), settings, seed, inputs }
    }
}
