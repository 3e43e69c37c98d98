//! One module for each command.

mod align;
mod completions;
mod datasets;
mod distances;
mod evaluate;
mod frequencies;
mod inspect;
mod search;
mod train;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    Inspect(inspect::Inspect),
    Frequencies(frequencies::Frequencies),
    Distances(distances::Distances),
    Search(search::Search),
    Datasets(datasets::Datasets),
    Align(align::Align),
    Train(train::Train),
    Evaluate(evaluate::Evaluate),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Inspect(command) => command.run(context),
            Self::Frequencies(command) => command.run(context),
            Self::Distances(command) => command.run(context),
            Self::Search(command) => command.run(context),
            Self::Datasets(command) => command.run(context),
            Self::Align(command) => command.run(context),
            Self::Train(command) => command.run(context),
            Self::Evaluate(command) => command.run(context),
            Self::Completions(command) => command.run(context),
        }
    }
}
