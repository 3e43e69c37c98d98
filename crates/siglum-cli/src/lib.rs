//! The `siglum` command: arguments in, output out. Every job lives in the library.
//!
//! It is a library only so that the Python package can install the command too. To do a
//! command's work from a program, make the request that its arguments stand for.
//!
//! ```
//! use siglum::jobs::{Concordance, Input, Request};
//!
//! // As `siglum concordance upon essay.txt` does.
//! let mut job = Concordance::default();
//! job.query = Some("upon".into());
//! job.inputs = vec![Input::text("essay", "You are called upon to deliberate upon it.")];
//! assert!(Request::from(job).run()?.summary().contains("2 places"));
//! # Ok::<(), siglum::Error>(())
//! ```

#[cfg(feature = "mimalloc")]
mod allocator;
mod arguments;
mod console;
mod interrupt;

use std::ffi::OsString;

use clap::{ArgMatches, FromArgMatches};
use siglum::jobs::{Request, SharedOptions, Watch, save};
use siglum::text::Inspection;
use siglum_core::{Diagnostic, Result, message, setting};

use crate::console::{Meter, print};
use crate::interrupt::Interrupt;

/// Runs the command, whose name is the first of `arguments`, and gives its exit status. It takes over
/// the process's signals, and may end the process. It serves Siglum's own crates.
#[doc(hidden)]
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let typed = match arguments::parse(arguments.into_iter().collect()) {
        Ok(typed) => typed,
        Err(error) => return console::answer(&error),
    };
    let job = typed.subcommand_name().unwrap_or_default();
    let done = match typed.subcommand_matches(arguments::COMPLETIONS) {
        Some(typed) => complete(typed),
        None => read(&typed).and_then(|request| run(job, &request, typed.get_flag("quiet"))),
    };
    done.map_or_else(|error| console::fail(job, &error), |()| 0)
}

fn read<T: FromArgMatches>(typed: &ArgMatches) -> Result<T> {
    T::from_arg_matches(typed).map_err(|cause| Diagnostic::usage(cause.to_string()))
}

fn complete(typed: &ArgMatches) -> Result<()> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    if let Some(&shell) = typed.get_one::<clap_complete::Shell>("shell") {
        clap_complete::generate(shell, &mut arguments::for_people(), "siglum", &mut script);
    }
    let shared: SharedOptions = read(typed)?;
    match &shared.output {
        Some(path) => save("output", path, &script, shared.overwrite),
        None => print(|out| out.write_all(&script)),
    }
}

fn run(job: &str, request: &Request, quiet: bool) -> Result<()> {
    #[cfg(feature = "mimalloc")]
    allocator::suit(&request.job);
    let (meter, interrupt) = (Meter::new(quiet), Interrupt::catch()?);
    let finding = request.run_watched(&interrupt.cancel(meter.follow(Watch::default())));
    drop(meter);
    interrupt.release()?;
    let finding = finding?;
    if !quiet {
        console::warn(job, finding.warnings());
    }
    if request.output.is_none() {
        print(|out| finding.write(request.output_format(), out))?;
    }
    // A script that checks its files with `inspect` must learn that other commands would stop.
    match finding.result::<Inspection>().map(|found| found.unreadable.len()) {
        Some(files @ 1..) if !request.reading.skip_unreadable => {
            let hint =
                message!("mend them as the list says, or give {}", setting("skip_unreadable"));
            Err(Diagnostic::data(format!("{files} of the files cannot be read")).mend(hint))
        }
        _ => Ok(()),
    }
}
