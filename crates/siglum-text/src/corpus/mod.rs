mod batches;
mod duplicates;
mod input_file;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;
use siglum_core::progress::Stage;
use siglum_core::{Diagnostic, Kind, Result, choice, message};

pub use self::input_file::InputFile;
use crate::checks::{self, Check};
use crate::read::{self, Listing, Metadata, Reading};
use crate::refusals;
use crate::source::{self, Absence, Seen, Source, Store};
use crate::{ReadSettings, Text, WordRules};

/// Texts in a fixed order, in memory or on disk. Files are read when they are needed, so a corpus
/// may be larger than memory.
///
/// ```
/// use siglum_text::{Corpus, Text};
///
/// let corpus = Corpus::from_texts([Text::new("a", "one two"), Text::new("b", "three")])?;
/// assert_eq!(corpus.map(|text| text.content().len())?, [7, 5]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
#[derive(Clone)]
pub struct Corpus {
    sources: Vec<Source>,
    /// The paths as they were given, for messages.
    place: String,
    reading: Reading,
    /// Those that replace the texts' own.
    rules: Option<Arc<WordRules>>,
    pub(crate) skipped: Listing,
    progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

/// Where some of a corpus comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "each is moved once, into its corpus")]
pub enum Origin {
    /// A file, or a folder of them.
    Path(PathBuf),
    /// A text in memory.
    Memory(Text),
}

impl Corpus {
    /// The texts in these files and folders. Folders are searched at any depth, in order of id.
    ///
    /// # Errors
    /// If a path is missing, no file is found, a setting or the metadata table is malformed, or
    /// a file is of a format that is not read. Faults inside a file appear when it is read.
    pub fn open(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        settings: &ReadSettings,
    ) -> Result<Self> {
        Self::gather(paths.into_iter().map(|path| Origin::Path(path.as_ref().into())), settings)
    }

    /// As [`Corpus::open`], for any mix of paths and texts in memory.
    ///
    /// # Errors
    /// As [`Corpus::open`].
    #[doc(hidden)]
    pub fn gather(
        origins: impl IntoIterator<Item = Origin>,
        settings: &ReadSettings,
    ) -> Result<Self> {
        settings.validate()?;
        let table = settings.metadata.as_deref();
        let (mut listing, mut places) = (Listing::default(), Vec::new());
        let mut sources = Vec::new();
        for origin in origins {
            match origin {
                Origin::Memory(text) => sources.push(Source::new(Store::Memory(text.into()))),
                Origin::Path(path) => {
                    places.push(path.display().to_string());
                    let files = listing.add(&path, table)?;
                    if files.is_empty() {
                        return Err(refusals::no_texts(path.display()));
                    }
                    for file in files {
                        if !settings.skip_unreadable {
                            read::refuse_documents(&file, &[])?;
                        }
                        let (id, in_folder) = (String::new(), file != path);
                        sources.push(Source::new(Store::File { path: file, id, in_folder }));
                    }
                }
            }
        }
        let place = if places.is_empty() { "the input".to_owned() } else { places.join(", ") };
        if sources.is_empty() {
            return Err(refusals::no_texts(place));
        }
        if settings.join_pages {
            source::join_pages(&mut sources);
        }
        source::name(&mut sources);
        let rules =
            Some(WordRules::read(settings)?).filter(|rules| !rules.is_default()).map(Arc::new);
        let metadata = table.map(|table| Metadata::read(table, settings)).transpose()?;
        let reading = Reading { settings: settings.clone(), metadata };
        Ok(Self { sources, place, reading, rules, skipped: listing, progress: None })
    }

    /// A corpus of texts already in memory.
    ///
    /// # Errors
    /// If there are no texts, or two share an id.
    pub fn from_texts(texts: impl IntoIterator<Item = Text>) -> Result<Self> {
        let corpus = Self::gather(texts.into_iter().map(Origin::Memory), &ReadSettings::default())?;
        corpus.seen()?;
        Ok(corpus)
    }

    /// Calls `report` with the files done and their total, as each pass goes.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Divides every text into words by these `rules`, whatever its own were.
    #[must_use]
    pub fn with_word_rules(self, rules: impl Into<Arc<WordRules>>) -> Self {
        Self { rules: Some(rules.into()), ..self }
    }

    /// Applies `work` to every text in parallel, holding one file a thread. Results are in order.
    ///
    /// # Errors
    /// The first file's error, in order, or if two texts share an id.
    pub fn map<T: Send>(&self, work: impl Fn(&Text) -> T + Sync) -> Result<Vec<T>> {
        self.pass(|texts| texts.par_iter().map(&work).collect())
    }

    /// Reads every text into memory.
    ///
    /// # Errors
    /// As [`Corpus::map`], or if they cannot fit.
    pub fn load(&self) -> Result<Vec<Text>> {
        self.require_room()?;
        // Units grow piece by piece. A copy has no spare room, which would add half to a library.
        self.pass(|texts| match texts.iter().all(|text| text.units().is_empty()) {
            true => texts.into_owned(),
            false => texts.to_vec(),
        })
    }

    /// Reads the corpus's only text.
    ///
    /// # Errors
    /// As [`Corpus::map`], or if there are several.
    #[doc(hidden)]
    pub fn load_one(&self) -> Result<Text> {
        self.load()?.into_iter().exactly_one().map_err(|texts| {
            let problem = format!("{} holds {} texts where one is needed", self.place, texts.len());
            Diagnostic::data(problem).mend("give a file with a single text")
        })
    }

    /// Warnings of skipped files, and of empty, very short, garbled and duplicate texts.
    ///
    /// # Errors
    /// As [`Corpus::map`].
    pub fn warnings(&self) -> Result<Vec<Diagnostic>> {
        let seen = self.seen()?;
        let unknown = self.skipped.unknown.iter().map(|path| path.display().to_string()).collect();
        let skipped = Diagnostic::new(Kind::Skipped, "skipped, as the extension is not a text's");
        let mut warnings =
            Vec::from_iter(skipped.mend("rename them to .txt to include them").naming(unknown));
        let paths = self.skipped.derived.iter().map(|path| path.display().to_string()).collect();
        let derived = "passed over, as Tesserae made them from works that are read whole";
        warnings.extend(Diagnostic::new(Kind::Skipped, derived).naming(paths));
        let paths = self.absent(false).map(|absence| absence.file.path.clone()).collect();
        warnings.extend(Diagnostic::new(Kind::Skipped, "passed over as no texts").naming(paths));
        warnings.extend(self.absent(true).filter_map(|Absence { file, error, .. }| {
            Some(error.clone()?.as_kind(Kind::Skipped).within("skipped").about([&file.path]))
        }));
        let Reading { settings, metadata } = &self.reading;
        if settings.label_from.is_none()
            && metadata.as_ref().is_some_and(|table| table.lacks_labels)
        {
            let message =
                "the metadata table has no column label or author, so labels come from file names";
            warnings.push(Diagnostic::new(Kind::Labels, message));
        }
        for (setting, names) in [("keep", &settings.keep), ("drop", &settings.drop)] {
            let is_unused = |name: &&String| !seen.iter().any(|seen| seen.selected.contains(*name));
            warnings.extend(names.iter().filter(is_unused).map(|name| {
                let problem =
                    message!("{} names nothing in {}", choice(setting, name), &*self.place);
                Diagnostic::new(Kind::Setting, problem).mend("check its spelling")
            }));
        }
        warnings.extend(checks::warnings(seen.iter().flat_map(|seen| &seen.checks)));
        warnings.extend(self.duplicates(&seen)?.into_iter().filter_map(|ids| {
            Diagnostic::new(Kind::Duplicate, "duplicates, with the same words").naming(ids)
        }));
        Ok(warnings)
    }

    /// The files behind the texts, then the metadata table, with their digests.
    ///
    /// # Errors
    /// As [`Corpus::map`].
    pub fn files(&self) -> Result<Vec<InputFile>> {
        let texts = self.seen()?.into_iter().flat_map(|seen| seen.files.clone()).map(Ok);
        texts.chain(self.reading.settings.metadata.iter().map(InputFile::read)).collect()
    }

    /// Every file that it would read, the tables of metadata and spellings among them. None is read.
    #[doc(hidden)]
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let tables = self.reading.settings.metadata.iter().chain(&self.reading.settings.spellings);
        self.sources.iter().flat_map(Source::paths).chain(tables).map(PathBuf::as_path)
    }

    fn pass<T: Send>(&self, work: impl Fn(Cow<'_, [Text]>) -> Vec<T> + Sync) -> Result<Vec<T>> {
        let (done, stage) = (AtomicUsize::new(0), Stage::new("reading", self.sources.len()));
        let each = |source: &Source| {
            let results = stage.step(|| Ok(work(self.under_rules(source.read(&self.reading)?))));
            if let Some(report) = &self.progress {
                report(done.fetch_add(1, Ordering::Relaxed) + 1, self.sources.len());
            }
            results
        };
        let by_file: Vec<_> = self.sources.par_iter().with_max_len(1).map(each).collect();
        let by_file = by_file.into_iter().collect::<Result<Vec<_>>>()?;
        self.refuse_faults()?;
        Ok(by_file.into_iter().flatten().collect())
    }

    fn under_rules<'a>(&self, texts: Cow<'a, [Text]>) -> Cow<'a, [Text]> {
        let differ = |rules: &&Arc<WordRules>| texts.iter().any(|text| text.word_rules() != *rules);
        let Some(rules) = self.rules.as_ref().filter(differ) else { return texts };
        texts.into_owned().into_iter().map(|text| text.with_word_rules(Arc::clone(rules))).collect()
    }

    /// After a pass, the files that were skipped for a fault, or else those that are no texts.
    pub(crate) fn absent(&self, is_fault: bool) -> impl Iterator<Item = &Absence> {
        self.seen_so_far().flat_map(|seen| &seen.absence).filter(move |it| it.is_fault == is_fault)
    }

    /// What only a whole pass shows: that two texts share an id, or why no file gave a text.
    fn refuse_faults(&self) -> Result<()> {
        if self.seen_so_far().any(|seen| !seen.checks.is_empty()) {
            return self.refuse_shared_ids();
        }
        let errors = self.seen_so_far().filter_map(|seen| seen.absence.as_ref()?.error.clone());
        let add = |all, (number, error): (usize, Diagnostic)| {
            message!("{} ({number}) {}.", all, error.message())
        };
        Err(match errors.at_most_one() {
            Ok(only) => only.unwrap_or_else(|| refusals::no_texts(&self.place)),
            Err(errors) => Diagnostic::data(
                (1..).zip(errors).fold(message!("none of these files can be read:"), add),
            ),
        })
    }

    fn seen(&self) -> Result<Vec<&Seen>> {
        if self.sources.iter().any(|source| source.seen.get().is_none()) {
            self.map(|_| ())?;
        }
        Ok(self.seen_so_far().collect())
    }

    fn seen_so_far(&self) -> impl Iterator<Item = &Seen> {
        self.sources.iter().filter_map(|source| source.seen.get())
    }

    fn refuse_shared_ids(&self) -> Result<()> {
        let place = |seen: &Seen| seen.files.first().map_or("memory", |file| &file.path).to_owned();
        let mut owners = HashMap::new();
        for seen in self.seen_so_far() {
            for Check { id, .. } in &seen.checks {
                if let Some(first) = owners.insert(id, seen) {
                    let (first, second) = (place(first), place(seen));
                    let problem =
                        format!("two texts have the id {id:?}, in {first} and in {second}");
                    let error = Diagnostic::data(problem).about([id]);
                    return Err(error.mend("rename one, or give it only once"));
                }
            }
        }
        Ok(())
    }
}

impl Text {
    /// Reads the one text in a file.
    ///
    /// # Errors
    /// If the file is unreadable or malformed, or holds no text or several.
    pub fn read(path: impl AsRef<Path>, settings: &ReadSettings) -> Result<Self> {
        Corpus::open([path], settings)?.load_one()
    }
}

impl fmt::Debug for Corpus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Corpus")
            .field("sources", &self.sources.len())
            .finish_non_exhaustive()
    }
}
