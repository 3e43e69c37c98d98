//! The `siglum` command: arguments in, output out. Every algorithm lives in the library.
#![forbid(unsafe_code)]

mod aaronson_args;
mod authorship_args;
mod commands;
mod context;
mod destination;
mod failure;
mod feature_args;
mod matrix;
mod output;
mod report_args;
mod reuse_args;
mod sheet;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::context::Context;

// It reuses freed memory where the system allocator would fault it in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Who wrote this text, and what was it taken from?
#[derive(Debug, Parser)]
#[command(name = "siglum", version, max_term_width = 100)]
#[command(after_help = "Each command's --help has an example. To begin:
  siglum datasets corpora
  siglum inspect corpora/federalist")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    context: Context,
}

fn main() -> ExitCode {
    run().map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}

fn run() -> anyhow::Result<()> {
    let arguments = Cli::command().get_matches();
    if let Some((_, of_command)) = arguments.subcommand() {
        destination::protect_inputs(of_command)?;
    }
    let Cli { command, context } = Cli::from_arg_matches(&arguments)?;
    context.start_threads()?;
    command.run(&context)
}
