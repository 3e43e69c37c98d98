//! Files that a command writes, and the guard that keeps them off its input.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;

use crate::context::usage_error;

/// The type of every argument that names a file to write. Any other path is an input.
#[derive(Clone, Debug)]
pub(crate) struct Destination(PathBuf);

impl From<OsString> for Destination {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl AsRef<Path> for Destination {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}

impl Destination {
    pub(crate) fn has_extension(&self, wanted: &str) -> bool {
        self.0.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }

    /// With its name forgotten, `--report texts/*.txt` would replace the first text.
    pub(crate) fn html(typed: &str) -> Result<Self, &'static str> {
        let path = Self(typed.into());
        if path.is_html() { Ok(path) } else { Err("give the report a name that ends in .html") }
    }

    fn is_html(&self) -> bool {
        self.has_extension("html") || self.has_extension("htm")
    }
}

/// Refuses to replace an input, or a file that an input folder holds.
pub(crate) fn protect_inputs(arguments: &ArgMatches) -> Result<()> {
    let inputs = || values::<PathBuf>(arguments).filter_map(|input| input.canonicalize().ok());
    for destination in values::<Destination>(arguments) {
        let Ok(existing) = destination.0.canonicalize() else { continue };
        // An earlier report in a folder of texts is not read as one.
        let holds = |folder: &Path| !destination.is_html() && existing.starts_with(folder);
        if inputs().any(|input| input == existing || holds(&input)) {
            let path = destination.0.display();
            return Err(usage_error(format!(
                "{path} is part of the input; write the result to another file"
            )));
        }
    }
    Ok(())
}

fn values<T: Clone + Send + Sync + 'static>(arguments: &ArgMatches) -> impl Iterator<Item = &T> {
    arguments.ids().filter_map(|id| arguments.try_get_many(id.as_str()).ok().flatten()).flatten()
}
