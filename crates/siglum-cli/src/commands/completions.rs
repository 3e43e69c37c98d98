use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::context::Context;

/// Print a script that completes siglum's commands in a shell
#[derive(Debug, Args)]
#[command(after_help = "Example:
  siglum completions bash > ~/.local/share/bash-completion/completions/siglum")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "siglum", &mut script);
        context.write(|out| out.write_all(&script))
    }
}
