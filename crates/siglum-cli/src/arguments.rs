//! The command line: each job's own declaration, and the little that only a terminal needs.

use std::ffi::OsString;
use std::sync::OnceLock;

use clap::builder::StyledStr;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};
use clap_complete::Shell;
use siglum::jobs::{Request, declarations};

pub(crate) const COMPLETIONS: &str = "completions";
/// It is kept once the arguments are read, since making it takes as long as a quick job.
static WHOLE: OnceLock<Command> = OnceLock::new();

fn command() -> Command {
    let quiet = Arg::new("quiet").long("quiet").short('q').action(ArgAction::SetTrue);
    let completions = Command::new(COMPLETIONS)
        .about("Print a script that completes siglum's commands in a shell")
        .arg(Arg::new("shell").required(true).value_parser(value_parser!(Shell)).help("The shell"))
        .after_help(
            "Example:\n  siglum completions bash > ~/.local/share/bash-completion/completions/siglum",
        );
    Request::augment_args(Command::new("siglum"))
        .next_help_heading("Options for every command")
        .arg(quiet.help("Prints no progress and no warnings"))
        .mut_args(|shared| shared.global(true))
        .subcommand(completions)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .about("Who wrote this text, and what was it taken from?")
        .long_about(None)
        .after_help(
            "Each command's --help has an example. To begin:
  siglum datasets corpora
  siglum inspect corpora/federalist",
        )
}

/// The same as people read it: its help spells settings as flags, and offers no report where there
/// is none. Only a run that shows it pays for this.
pub(crate) fn for_people() -> Command {
    let mut whole = command();
    whole.build();
    let respell = |part: Command| {
        let has_report =
            declarations().iter().any(|job| job.has_report && job.name == part.get_name());
        let flags = Vec::from_iter(
            part.get_arguments().map(|it| (format!("`{}`", it.get_id()), typed(it))),
        );
        let respelt = |help: Option<&StyledStr>| {
            help.map(|help| {
                flags.iter().fold(help.to_string(), |help, (name, flag)| help.replace(name, flag))
            })
        };
        let about = respelt(part.get_long_about());
        let part = about.into_iter().fold(part, Command::long_about);
        part.mut_args(|argument| {
            let is_idle = !has_report && ["report", "svg"].contains(&argument.get_id().as_str());
            respelt(argument.get_help()).into_iter().fold(argument.hide(is_idle), Arg::help)
        })
    };
    respell(whole).mut_subcommands(respell)
}

/// What was typed, or the help or the error that it calls for.
pub(crate) fn parse(arguments: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    let mut whole = command();
    let typed = whole.try_get_matches_from_mut(&arguments);
    WHOLE.get_or_init(|| whole);
    typed.or_else(|_| for_people().try_get_matches_from(arguments))
}

/// A setting of `job` as it is typed.
pub(crate) fn flag(job: &str, setting: &str) -> String {
    let own = WHOLE
        .get_or_init(command)
        .find_subcommand(job)
        .into_iter()
        .flat_map(Command::get_arguments);
    let argument = own.into_iter().find(|argument| argument.get_id() == setting);
    argument.map_or_else(|| format!("--{}", setting.replace('_', "-")), typed)
}

fn typed(argument: &Arg) -> String {
    match (argument.get_long(), argument.get_short(), argument.get_value_names()) {
        (Some(long), ..) => format!("--{long}"),
        (_, Some(short), _) => format!("-{short}"),
        (.., names) => names.into_iter().flatten().map(|name| name.as_str()).collect(),
    }
}
