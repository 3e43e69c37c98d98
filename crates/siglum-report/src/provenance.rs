use std::collections::HashMap;
use std::path::Path;

use maud::{Markup, html};
use serde::Serialize;
use serde_json::Value;
use siglum_text::InputFile;

/// What ties a result to the program, settings and files that made it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Provenance {
    version: &'static str,
    settings: Value,
    seed: u64,
    inputs: Vec<InputFile>,
}

impl Provenance {
    /// The record of a run of this version of Siglum. `inputs` come from `Corpus::files`.
    pub fn new(settings: &impl Serialize, seed: u64, inputs: Vec<InputFile>) -> Self {
        let settings =
            serde_json::to_value(settings).unwrap_or_else(|error| error.to_string().into());
        Self { version: env!("CARGO_PKG_VERSION"), settings, seed, inputs }
    }

    /// The names of its few files, or else of their folders.
    pub(crate) fn subject(&self) -> Option<String> {
        const NAMED: usize = 3;
        let name = |path: &Path| {
            Some(path.file_stem()?.to_string_lossy().trim_start_matches("memory:").to_owned())
        };
        let (mut files, mut names) = (HashMap::<_, usize>::new(), Vec::new());
        let paths = || self.inputs.iter().map(|input| Path::new(&input.path));
        paths().for_each(|path| *files.entry(path.parent()).or_default() += 1);
        for path in paths() {
            let folder = path.parent().filter(|_| files[&path.parent()] > NAMED).and_then(name);
            let own = folder
                .or_else(|| name(path))
                .filter(|own| names.len() <= NAMED && !names.contains(own));
            names.extend(own);
        }
        names.iter_mut().skip(NAMED).for_each(|further| *further = "…".to_owned());
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// As JSON. The digests of thousands of files would outweigh a figure.
    pub(crate) fn without_inputs(&self) -> String {
        let Self { version, settings, seed, inputs } = self;
        serde_json::json!({"version": version, "settings": settings, "seed": seed, "inputs": inputs.len()}).to_string()
    }

    pub(crate) fn render(&self) -> Markup {
        let mut settings = Vec::new();
        flatten("", &self.settings, &mut settings);
        html! {
            h2 { "How this was made" }
            p { "Siglum " (self.version) ", seed " (self.seed) "." }
            table { @for (name, value) in settings { tr { td { (name) } td { bdi { (value) } } } } }
            details open[self.inputs.len() <= 10] {
                summary { "Input files (" (self.inputs.len()) ") and their BLAKE3 digests" }
                table { @for input in &self.inputs {
                    tr { td { bdi { (input.path) } } td { code { (input.blake3) } } }
                } }
            }
        }
    }
}

/// Nested settings as `outer.inner` names with their values.
fn flatten(name: &str, value: &Value, rows: &mut Vec<(String, String)>) {
    match value {
        Value::Object(fields) => {
            for (field, value) in fields {
                flatten(format!("{name}.{field}").trim_start_matches('.'), value, rows);
            }
        }
        Value::Null => rows.push((name.to_owned(), "not set".to_owned())),
        Value::String(text) => rows.push((name.to_owned(), text.clone())),
        other => rows.push((name.to_owned(), other.to_string())),
    }
}
