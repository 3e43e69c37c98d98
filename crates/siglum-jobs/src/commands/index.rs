use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use siglum_core::wording::counted;
use siglum_core::{Diagnostic, Kind, Result};
use siglum_search::{IndexWriter, IndexedText};

use crate::finding::{Context, Present, holds_result};
use crate::options::memory;
use crate::record::Record;
use crate::study::{Outcome, Study, Task};
use crate::table::{and, row};
use crate::{Input, Table};

/// Save a library as an index, which a search then reads in a moment.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum index add latin texts/
  siglum concordance 'amic*' --index latin
  siglum search --index latin --phrase 'arma virumque cano'
  siglum search --index latin --target argonautica.tess --preset allusions --only 'date<80'
  siglum index remove latin ovid.ibis")]
#[serde(default)]
#[non_exhaustive]
pub struct Index {
    /// What to do.
    #[arg(value_enum)]
    pub action: IndexAction,
    /// The index's folder.
    #[arg(value_name = "FOLDER", required = true)]
    pub index: Option<PathBuf>,
    /// The texts to add, or the ids of those to remove.
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<Input>,
    /// Lets a text that is added take the place of another that has its id.
    #[arg(long)]
    pub replace: bool,
    /// The texts to remove, as the list names them.
    #[arg(long, value_name = "ID")]
    pub ids: Vec<String>,
    /// Lists only the texts that meet a condition, such as author=Ovid, 'id=ovid.*' or 'date<100'.
    #[arg(long, value_name = "CONDITION")]
    pub only: Vec<String>,
    /// About the most memory to use for an index, such as 4GB. 1GB by default.
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<String>,
}

/// What an [`Index`] job does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum IndexAction {
    /// Adds texts, and makes the index if there is none.
    Add,
    /// Removes texts.
    Remove,
    /// Lists the texts, with their metadata.
    #[default]
    List,
    /// Reads every byte, and fails if one is not as it was written.
    Check,
}

/// An index after a job.
#[derive(Default, Serialize)]
struct State {
    action: IndexAction,
    size: Size,
    added: Vec<String>,
    replaced: Vec<String>,
    unchanged: Vec<String>,
    removed: Vec<String>,
    texts: Vec<IndexedText>,
    warnings: Vec<Diagnostic>,
}

#[derive(Default, Serialize)]
struct Size {
    texts: u32,
    words: u64,
    bytes: u64,
}

impl Task for Index {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        use IndexAction::{Add, Check, List, Remove};
        let is = |action| self.action == action;
        // The command line has one list after the folder, which names texts in either case.
        let typed = self.inputs.iter().filter(|_| is(Remove)).filter_map(|input| match input {
            Input::Path(id) => Some(id.to_string_lossy().into_owned()),
            Input::Text(_) => None,
        });
        let ids = Vec::from_iter(self.ids.iter().cloned().chain(typed));
        let adds_nothing = ids.len() == self.ids.len() + self.inputs.len();
        let folder = self
            .index
            .as_deref()
            .ok_or_else(|| usage!("there is no index"; "give its folder as {}", index))?;
        ensure!(
            is(Add) || (adds_nothing && !self.replace),
            "{} and {} are for adding texts", inputs, replace;
            "give {}, or leave them out", action = "add"
        );
        ensure!(
            is(Remove) || self.ids.is_empty(),
            "{} are for removing texts", ids;
            "give {}, or leave them out", action = "remove"
        );
        ensure!(
            !is(Remove) || !ids.is_empty(),
            "there is nothing to remove";
            "give {}", ids
        );
        ensure!(
            is(List) || self.only.is_empty(),
            "{} is for listing texts", only;
            "give {}, or leave it out", action = "list"
        );
        study.outputs.keep_off(folder, false)?;
        let memory = memory::bytes(&self.memory)?;
        let within_memory = |writer: IndexWriter| match memory {
            Some(bytes) => writer.with_memory(bytes),
            None => writer,
        };
        let mut state = State { action: self.action, ..State::default() };
        let index = match self.action {
            Add => self.add(within_memory(IndexWriter::create(folder)?), study, &mut state)?,
            Remove => {
                let mut writer = within_memory(IndexWriter::open(folder)?);
                writer.remove(&ids)?;
                state.removed = BTreeSet::from_iter(ids).into_iter().collect();
                writer.commit()?
            }
            List | Check => siglum_search::Index::open(folder)?.only(&self.only)?,
        };
        match self.action {
            List => state.texts = index.list()?,
            Check => index.check()?,
            Add | Remove => {}
        }
        state.warnings = index.warnings().to_vec();
        state.size = Size { texts: index.texts(), words: index.words(), bytes: index.bytes() };
        let record =
            Record::of(&serde_json::json!({"action": self.action, "replace": self.replace}));
        Ok(Outcome::new(state, with_index(record, folder, &index, &self.only)))
    }
}

/// Opens the index that a job asks, with `only` its texts that meet the conditions.
pub(super) fn open(
    study: &mut Study<'_>,
    folder: &Path,
    only: &[String],
) -> Result<siglum_search::Index> {
    study.outputs.keep_off(folder, false)?;
    let index = siglum_search::Index::open(folder)?;
    study.adopt_rules(index.word_rules(), "index")?;
    index.only(only)
}

/// Records which index was used, and in what state.
pub(super) fn with_index(
    record: Record,
    folder: &Path,
    index: &siglum_search::Index,
    only: &[String],
) -> Record {
    let path = folder.display().to_string();
    record.with("/index", serde_json::json!({"path": path, "stamp": index.stamp(), "only": only}))
}

impl Index {
    fn add(
        &self,
        mut writer: IndexWriter,
        study: &mut Study<'_>,
        state: &mut State,
    ) -> Result<siglum_search::Index> {
        if let Some(rules) = writer.word_rules() {
            study.adopt_rules(rules, "index")?;
        }
        let corpus = study.corpus("inputs", &self.inputs)?;
        corpus.in_batches(writer.batch_bytes(), |texts| {
            let addition =
                if self.replace { writer.replace(&texts)? } else { writer.add(&texts)? };
            state.added.extend(addition.added);
            state.replaced.extend(addition.replaced);
            state.unchanged.extend(addition.unchanged);
            Ok::<_, Diagnostic>(())
        })?;
        study.warn(corpus.warnings()?);
        let again = Diagnostic::new(Kind::Duplicate, "in the index already, and so passed over");
        study.warn(again.naming(state.unchanged.clone()));
        writer.commit()
    }
}

impl Present for State {
    holds_result!();

    fn summary(&self) -> String {
        let Size { texts, words, bytes } = self.size;
        let holds = format!(
            "The index has {} of {}, in {:.1} MB.",
            counted(texts, "text"),
            counted(words, "word"),
            bytes as f64 / 1e6
        );
        let texts = |ids: &[String]| counted(ids.len(), "text");
        match self.action {
            IndexAction::Add if self.replaced.is_empty() => {
                format!("Added {}. {holds}", texts(&self.added))
            }
            IndexAction::Add => format!(
                "Added {}, and replaced {}. {holds}",
                texts(&self.added),
                self.replaced.len()
            ),
            IndexAction::Remove => format!("Removed {}. {holds}", texts(&self.removed)),
            IndexAction::List => holds,
            IndexAction::Check => format!("Every byte is as it was written. {holds}"),
        }
    }

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        const OWN: [&str; 4] = ["id", "label", "words", "units"];
        if self.action != IndexAction::List {
            let changes = [
                ("added", &self.added),
                ("replaced", &self.replaced),
                ("unchanged", &self.unchanged),
                ("removed", &self.removed),
            ];
            let rows = changes
                .into_iter()
                .flat_map(|(change, ids)| ids.iter().map(move |id| row![id, change]));
            return vec![Table::new("changes", ["id", "change"], rows)];
        }
        let fields = BTreeSet::from_iter(self.texts.iter().flat_map(|text| text.metadata.keys()));
        let names = fields.iter().map(|&field| match OWN.contains(&field.as_str()) {
            true => format!("metadata_{field}"),
            false => field.clone(),
        });
        let names = Vec::from_iter(names);
        let rows = self.texts.iter().map(move |text| {
            let metadata = fields.iter().map(|&field| text.metadata.get(field));
            and(row![&text.id, text.label.as_deref(), text.words, text.units], metadata)
        });
        vec![Table::new("texts", OWN, rows).and_columns(names)]
    }

    fn overview<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        if self.action == IndexAction::List { self.tables(context) } else { Vec::new() }
    }
}
