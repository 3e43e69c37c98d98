//! One run of a job: its inputs opened, and its finding recorded.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use siglum_core::{Diagnostic, Kind, Result, job, message, setting};
use siglum_report::Provenance;
use siglum_reuse::{Decision, Parallel};
use siglum_text::{Corpus, InputFile, Origin, ReadSettings, Text, WordRules};

use crate::decided::Decided;
use crate::finding::{Context, Finding, Present};
use crate::options::input::Input;
use crate::options::shared::SharedOptions;
use crate::outputs::{Destination, Outputs};
use crate::record::Record;

/// What a job does with its own settings.
pub(crate) trait Task {
    /// Checks the settings, then opens the inputs through `study`, then works.
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome>;

    /// The files and folders that it may write, besides those of every job.
    fn destinations(&self) -> Vec<Destination<'_>> {
        Vec::new()
    }
}

/// What a [`Task`] found, and with which settings.
pub(crate) struct Outcome {
    result: Box<dyn Present>,
    record: Record,
    context: Context,
}

impl Outcome {
    pub(crate) fn new(result: impl Present + 'static, record: Record) -> Self {
        Self { result: Box::new(result), record, context: Context::default() }
    }

    pub(crate) fn about(mut self, texts: Vec<Text>) -> Self {
        self.context.texts = texts;
        self
    }

    /// With any `decisions`, placed among the parallels that were `found` in its texts.
    pub(crate) fn decided(self, decisions: Option<Vec<Decision>>, found: &[Parallel]) -> Self {
        let Some(decisions) = decisions else { return self };
        Self {
            result: Box::new(Decided::new(self.result, decisions, &self.context.texts, found)),
            ..self
        }
    }

    pub(crate) fn coloured_by(mut self, column: &Option<String>) -> Self {
        self.context.look.colour_by.clone_from(column);
        self
    }
}

pub(crate) struct Study<'a> {
    pub(crate) shared: &'a SharedOptions,
    pub(crate) outputs: Outputs<'a>,
    /// Those of the request, unless a model or a word list has asked for others.
    pub(crate) rules: WordRules,
    /// Each side of the comparison, with the records of its texts in memory.
    sides: Vec<(Rc<Corpus>, Vec<InputFile>)>,
    /// Lists, tables and models.
    files: Vec<PathBuf>,
    /// The records of texts that are on no side.
    aids: Vec<InputFile>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Study<'a> {
    /// Checks the shared settings, and tries the `destinations`.
    pub(crate) fn begin(
        shared: &'a SharedOptions,
        destinations: Vec<Destination<'a>>,
    ) -> Result<Self> {
        shared.reading.validate()?;
        let outputs = Outputs::reserve(destinations, shared.overwrite)?;
        let (rules, sides, files, aids, warnings) = Default::default();
        let mut study = Self { shared, outputs, rules, sides, files, aids, warnings };
        if let Some(table) = &shared.reading.metadata {
            study.outputs.keep_off(table, false)?;
        }
        if let Some(table) = &shared.reading.spellings {
            study.file(table)?;
        }
        study.rules = WordRules::read(&shared.reading)?;
        Ok(study)
    }

    pub(crate) fn reading(&self) -> &'a ReadSettings {
        &self.shared.reading
    }

    /// Opens the `inputs` of the setting `name`, as one side of the comparison.
    pub(crate) fn corpus(&mut self, name: &str, inputs: &[Input]) -> Result<Rc<Corpus>> {
        self.corpus_read_with(name, inputs, self.reading())
    }

    /// Opens known texts beside questioned ones, which alone the shared `split` divides.
    pub(crate) fn known(&mut self, inputs: &[Input], split: &Option<String>) -> Result<Rc<Corpus>> {
        let mut reading = self.reading().clone();
        reading.split.clone_from(split);
        self.corpus_read_with("known", inputs, &reading)
    }

    pub(crate) fn corpus_read_with(
        &mut self,
        name: &str,
        inputs: &[Input],
        reading: &ReadSettings,
    ) -> Result<Rc<Corpus>> {
        if inputs.is_empty() {
            return Err(
                Diagnostic::usage("there are no texts").mend(message!("give {}", setting(name)))
            );
        }
        let origins = inputs.iter().map(Input::origin).collect::<Result<Vec<_>>>()?;
        let mut in_memory = Vec::new();
        for origin in &origins {
            match origin {
                Origin::Path(path) if siglum_search::Index::is_at(path) => {
                    let hint = message!(
                        "give it to {} or {} as {}",
                        job("search"),
                        job("concordance"),
                        setting("index")
                    );
                    return Err(Diagnostic::usage("this is an index, not texts")
                        .in_file(path)
                        .mend(hint));
                }
                Origin::Path(path) if !path.is_dir() => self.outputs.keep_off(path, false)?,
                Origin::Memory(text) => in_memory.push(InputFile::of_text(text)),
                _ => {}
            }
        }
        // The table of spellings has been read already.
        let mut reading = reading.clone();
        reading.spellings = None;
        let corpus =
            Rc::new(Corpus::gather(origins, &reading)?.with_word_rules(self.rules.clone()));
        corpus.paths().try_for_each(|path| self.outputs.keep_off(path, true))?;
        self.sides.push((Rc::clone(&corpus), in_memory));
        Ok(corpus)
    }

    /// Reads texts that aid a comparison but are on neither side. The metadata is not theirs.
    pub(crate) fn aid(&mut self, inputs: &[Input], reading: &ReadSettings) -> Result<Vec<Text>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        let mut reading = reading.clone();
        reading.metadata = None;
        let corpus = self.corpus_read_with("", inputs, &reading)?;
        let texts = corpus.load()?;
        self.warnings.extend(corpus.warnings()?);
        self.aids.extend(corpus.files()?);
        self.aids.extend(self.sides.pop().into_iter().flat_map(|(_, in_memory)| in_memory));
        Ok(texts)
    }

    /// Notes that the job reads `path`, which is not a text.
    pub(crate) fn file<'p>(&mut self, path: &'p Path) -> Result<&'p Path> {
        self.outputs.keep_off(path, false)?;
        self.files.push(path.to_owned());
        Ok(path)
    }

    pub(crate) fn decisions(&mut self, table: &Option<PathBuf>) -> Result<Option<Vec<Decision>>> {
        table
            .as_deref()
            .map(|path| Decision::read(self.file(path)?, &self.reading_whole()))
            .transpose()
    }

    /// The settings for a file that is read whole, however the texts are split or selected.
    pub(crate) fn reading_whole(&self) -> ReadSettings {
        let mut reading = ReadSettings::default();
        reading.encoding.clone_from(&self.reading().encoding);
        reading
    }

    /// Divides the texts that are yet to be opened as those of a saved model or index were.
    pub(crate) fn adopt_rules(&mut self, saved: &WordRules, what: &str) -> Result<()> {
        ensure!(
            self.rules.is_default() || self.rules == *saved,
            "the {what} divides words as when it was made";
            "leave out the settings for words, or make it again with them"
        );
        self.rules = saved.clone();
        Ok(())
    }

    /// A listed word with a hyphen could never be counted otherwise.
    pub(crate) fn keep_hyphens_for(&mut self, listed: &[String]) {
        let mut keeping = self.rules.clone();
        keeping.keep_hyphens = true;
        let needs_it =
            |term: &&String| keeping.words(term).count() < self.rules.words(term).count();
        if let Some(term) = listed.iter().find(needs_it) {
            let message = message!(
                "{} has {term:?}, so hyphenated words were counted whole, as with {}",
                setting("word_list"),
                setting("keep_hyphens")
            );
            self.warnings.push(Diagnostic::new(Kind::Features, message));
            self.rules = keeping;
        }
    }

    /// Adds to the warnings of the result.
    pub(crate) fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.warnings.extend(warnings);
    }

    /// The finding with its provenance, and where it may be written.
    pub(crate) fn conclude(mut self, outcome: Outcome) -> Result<(Finding, Outputs<'a>)> {
        let (Outcome { mut result, record, context }, shared) = (outcome, self.shared);
        let mut reading = shared.reading.clone();
        reading.spaced_words = self.rules.spaced_words;
        reading.split_elisions = self.rules.split_elisions;
        reading.keep_hyphens = self.rules.keep_hyphens;
        reading.join_hyphens = self.rules.join_hyphens;
        reading.fold_accents = self.rules.fold_accents;
        for table in [&mut reading.metadata, &mut reading.spellings].into_iter().flatten() {
            *table = shared.recorded(table);
        }
        let mut inputs = self.inputs()?;
        for file in &mut inputs {
            file.path = shared.recorded(file.path.as_ref()).display().to_string();
        }
        let provenance = Provenance::new(&record.with("/reading", reading), shared.seed, inputs);
        result.warnings_mut().extend(self.warnings);
        Ok((Finding { result, context, provenance }, self.outputs))
    }

    /// The digests of all that was read. Warns of a text that is on two sides.
    fn inputs(&mut self) -> Result<Vec<InputFile>> {
        let (mut inputs, mut metadata) = (Vec::<InputFile>::new(), None);
        for (corpus, in_memory) in &self.sides {
            let mut files = corpus.files()?;
            if self.shared.reading.metadata.is_some() {
                metadata = files.pop();
            }
            files.extend_from_slice(in_memory);
            let earlier: HashSet<&str> = inputs.iter().map(|file| file.blake3.as_str()).collect();
            let again = files.iter().filter(|file| earlier.contains(file.blake3.as_str()));
            self.warnings.extend(
                Diagnostic::new(
                    Kind::Duplicate,
                    "the same file is on both sides of the comparison, so it is bound to match",
                )
                .naming(again.map(|file| file.path.clone()).collect()),
            );
            inputs.extend(files);
        }
        inputs.extend(metadata.into_iter().chain(self.aids.drain(..)));
        for path in &self.files {
            inputs.push(InputFile::read(path)?);
        }
        Ok(inputs)
    }
}
