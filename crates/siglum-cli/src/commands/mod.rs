//! One module for each command.

mod align;
mod attribute;
mod cluster;
mod completions;
mod consensus;
mod cross_validate;
mod datasets;
mod distances;
mod evaluate;
mod frequencies;
mod inspect;
mod map;
mod rolling;
mod search;
mod train;
mod verify;
mod zeta;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    Inspect(inspect::Inspect),
    Cluster(cluster::Cluster),
    Consensus(consensus::Consensus),
    Attribute(attribute::Attribute),
    CrossValidate(cross_validate::CrossValidate),
    Verify(verify::Verify),
    Rolling(rolling::Rolling),
    Zeta(zeta::Zeta),
    Frequencies(frequencies::Frequencies),
    Distances(distances::Distances),
    Map(map::Map),
    Align(align::Align),
    Train(train::Train),
    Evaluate(evaluate::Evaluate),
    Search(search::Search),
    Datasets(datasets::Datasets),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Inspect(command) => command.run(context),
            Self::Cluster(command) => command.run(context),
            Self::Consensus(command) => command.run(context),
            Self::Attribute(command) => command.run(context),
            Self::CrossValidate(command) => command.run(context),
            Self::Verify(command) => command.run(context),
            Self::Rolling(command) => command.run(context),
            Self::Zeta(command) => command.run(context),
            Self::Frequencies(command) => command.run(context),
            Self::Distances(command) => command.run(context),
            Self::Map(command) => command.run(context),
            Self::Search(command) => command.run(context),
            Self::Datasets(command) => command.run(context),
            Self::Align(command) => command.run(context),
            Self::Train(command) => command.run(context),
            Self::Evaluate(command) => command.run(context),
            Self::Completions(command) => command.run(context),
        }
    }
}
