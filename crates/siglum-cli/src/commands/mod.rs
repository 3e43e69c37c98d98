//! One module for each command.

mod completions;
mod datasets;
mod distances;
mod frequencies;
mod inspect;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    Inspect(inspect::Inspect),
    Frequencies(frequencies::Frequencies),
    Distances(distances::Distances),
    Datasets(datasets::Datasets),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Inspect(command) => command.run(context),
            Self::Frequencies(command) => command.run(context),
            Self::Distances(command) => command.run(context),
            Self::Datasets(command) => command.run(context),
            Self::Completions(command) => command.run(context),
        }
    }
}
