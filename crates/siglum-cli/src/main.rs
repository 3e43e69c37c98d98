//! The `siglum` command: arguments in, output out. Every algorithm lives in the library.
#![forbid(unsafe_code)]

mod aaronson_args;
mod authorship_args;
mod commands;
mod context;
mod feature_args;
mod matrix;
mod output;
mod report_args;
mod reuse_args;
mod sheet;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::context::Context;

// Short runs spend a sixth of their time on page faults with the system allocator.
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
    let Cli { command, context } = Cli::parse();
    let Err(error) = context.start_threads().and_then(|()| command.run(&context)) else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "error: {}", sheet::printable(&error.to_string()));
    ExitCode::FAILURE
}
