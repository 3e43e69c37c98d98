//! Each job's settings as data, read from the one struct that declares them. The command line is
//! clap's reading of that struct; Python's functions and the parsing of a request follow from this.

use std::any::TypeId;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::StyledStr;
use clap::{Arg, ArgAction, Args, Command};
use serde::Serialize;

use crate::commands::Job;
use crate::options::encoder::EncoderOption;
use crate::options::input::Input;
use crate::options::shared::SharedOptions;
use crate::options::terms::{FrequencyTable, TermList};

/// A job and its settings.
#[derive(Debug, Serialize)]
pub struct Declaration {
    /// Its name, such as `cross-validate`.
    pub name: &'static str,
    about: String,
    /// Whether `report` and `svg` apply.
    pub has_report: bool,
    pub(super) settings: Vec<Setting>,
}

#[derive(Debug, Serialize)]
pub(super) struct Setting {
    pub(super) name: String,
    help: String,
    pub(super) takes: Takes,
    /// Whether it is a list of such values.
    pub(super) is_list: bool,
    /// Its only values, if they are declared.
    choices: Vec<String>,
    /// Whether it is typed without a flag, or cannot be left out.
    leads: bool,
    /// Whether every job has it.
    pub(super) is_shared: bool,
}

/// The kinds of value. The type of a field decides, and then the name that its value has in the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Takes {
    Flag,
    Count,
    Number,
    Name,
    Pair,
    Texts,
    /// `TEXT`: texts that are compared by their units, so that a client's table is one text.
    Units,
    Frequencies,
    Terms,
    Path,
    Encoder,
    /// `TABLE`, `RESULT` and `MODEL`: files that a client may hold in memory.
    Table,
    Result,
    Model,
}

/// Every job.
pub fn declarations() -> &'static [Declaration] {
    static ALL: LazyLock<Vec<Declaration>> = LazyLock::new(|| {
        let shared = SharedOptions::augment_args(Command::new(""));
        let jobs = <Job as clap::Subcommand>::augment_subcommands(Command::new(""));
        let declaration = |(command, &has_report): (&Command, &bool)| {
            let own = command.get_arguments().map(|argument| Setting::of(argument, false));
            let shared = shared.get_arguments().map(|argument| Setting::of(argument, true));
            Declaration {
                name: command.get_name().to_owned().leak(),
                about: sentences(command.get_long_about().or(command.get_about())),
                has_report,
                settings: own.chain(shared).collect(),
            }
        };
        jobs.get_subcommands().zip(Job::HAVE_REPORTS).map(declaration).collect()
    });
    &ALL
}

impl Setting {
    fn of(argument: &Arg, is_shared: bool) -> Self {
        let parsed = argument.get_value_parser().type_id();
        let is = |types: &[TypeId]| types.iter().any(|known| parsed == *known);
        let shown = argument.get_value_names().and_then(<[_]>::first).map(|name| name.as_str());
        let takes = match shown {
            _ if is(&[TypeId::of::<EncoderOption>()]) => Takes::Encoder,
            Some("TEXT") => Takes::Units,
            Some("TABLE") => Takes::Table,
            Some("RESULT") => Takes::Result,
            Some("MODEL") => Takes::Model,
            _ if is(&[TypeId::of::<bool>()]) => Takes::Flag,
            _ if is(&[TypeId::of::<usize>(), TypeId::of::<u64>()]) => Takes::Count,
            _ if is(&[TypeId::of::<f64>()]) => Takes::Number,
            _ if is(&[TypeId::of::<(String, String)>(), TypeId::of::<(String, f64)>()]) => {
                Takes::Pair
            }
            _ if is(&[TypeId::of::<Input>()]) => Takes::Texts,
            _ if is(&[TypeId::of::<FrequencyTable>()]) => Takes::Frequencies,
            _ if is(&[TypeId::of::<TermList>()]) => Takes::Terms,
            _ if is(&[TypeId::of::<PathBuf>()]) => Takes::Path,
            _ => Takes::Name,
        };
        let choices =
            if takes == Takes::Name { argument.get_possible_values() } else { Vec::new() };
        Self {
            name: argument.get_id().to_string(),
            help: sentences(argument.get_help()),
            takes,
            is_list: matches!(argument.get_action(), ArgAction::Append),
            choices: choices.iter().map(|choice| choice.get_name().to_owned()).collect(),
            leads: argument.is_positional() || argument.is_required_set(),
            is_shared,
        }
    }
}

/// clap drops the last full stop of a comment's first paragraph.
fn sentences(help: Option<&StyledStr>) -> String {
    format!("{}.", help.map(StyledStr::to_string).unwrap_or_default().trim_end_matches('.'))
}
