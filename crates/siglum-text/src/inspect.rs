use std::collections::BTreeMap;

use serde::Serialize;
use siglum_core::{Diagnostic, Result};
use unicode_script::{Script, UnicodeScript};

use crate::{Corpus, SkippedFile, Text, words};

/// What was read from a corpus.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// Each text, in order.
    pub texts: Vec<TextSummary>,
    /// Hidden and system files that were passed over.
    pub hidden_files: Vec<String>,
    /// Files in folders that are no texts, each with what it is.
    pub passed_over: Vec<SkippedFile>,
    /// With `skip_unreadable`, the files that could not be read, each with its error.
    pub unreadable: Vec<SkippedFile>,
    /// The corpus's [`Corpus::warnings`].
    pub warnings: Vec<Diagnostic>,
}

impl Inspection {
    /// What was read, in a sentence.
    pub fn summary(&self) -> String {
        let words: usize = self.texts.iter().map(|text| text.words).sum();
        match self.texts.len() {
            1 => format!("Read 1 text of {words} words."),
            texts => format!("Read {texts} texts, with {words} words in all."),
        }
    }
}

/// What was read from one text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TextSummary {
    /// Its id.
    pub id: String,
    /// Its label, if any.
    pub label: Option<String>,
    /// Its number of words.
    pub words: usize,
    /// Its number of referenced units.
    pub units: usize,
    /// The Unicode script in which most of its words begin.
    pub script: Option<String>,
    /// Its first words, to show that the right part was read in the right encoding.
    pub opening: String,
    /// Its metadata, such as the title and date in its header.
    pub metadata: BTreeMap<String, String>,
    /// How many words were left out, by the kind of markup. A file's are told with its first part.
    pub left_out: BTreeMap<String, usize>,
    /// From [`inspect_units`], its units or else its sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unit_list: Vec<UnitSummary>,
}

/// One unit, as it was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnitSummary {
    /// How it is cited.
    pub reference: String,
    /// Its wording.
    pub text: String,
    /// The lemma of each word, if supplied.
    pub lemmas: Option<Vec<String>>,
    /// The part of speech of each word, if supplied.
    pub parts_of_speech: Option<Vec<String>>,
}

/// Reads every text, and says what was found.
///
/// # Errors
/// If a file cannot be read or, with `skip_unreadable`, if none can.
///
/// ```
/// use siglum_text::{Corpus, Text, inspect};
///
/// let found = inspect(&Corpus::from_texts([Text::new("John", "Ἐν ἀρχῇ ἦν ὁ λόγος")])?)?;
/// assert_eq!((found.texts[0].words, found.texts[0].script.as_deref()), (5, Some("Greek")));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn inspect(corpus: &Corpus) -> Result<Inspection> {
    report(corpus, summarise)
}

/// As [`inspect`], with every unit and its reference.
///
/// # Errors
/// As [`inspect`].
///
/// ```
/// use siglum_text::{Corpus, Text, inspect_units};
///
/// let verses = Text::from_units("John", [("11.35", "Jesus wept.")])?;
/// let found = inspect_units(&Corpus::from_texts([verses])?)?;
/// assert_eq!(found.texts[0].unit_list[0].reference, "11.35");
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn inspect_units(corpus: &Corpus) -> Result<Inspection> {
    report(corpus, |text| {
        let cited =
            if text.outline.is_paged { text.units().into() } else { text.units_or_sentences() };
        let units = cited.into_owned().into_iter().map(|unit| UnitSummary {
            text: text.content()[unit.span].to_owned(),
            reference: unit.reference,
            lemmas: unit.lemmas,
            parts_of_speech: unit.parts_of_speech,
        });
        TextSummary { unit_list: units.collect(), ..summarise(text) }
    })
}

fn report(corpus: &Corpus, summarise: fn(&Text) -> TextSummary) -> Result<Inspection> {
    let texts = corpus.map(summarise)?;
    let files = |is_fault| corpus.absent(is_fault).map(|absence| absence.file.clone()).collect();
    Ok(Inspection {
        texts,
        passed_over: files(false),
        unreadable: files(true),
        hidden_files: corpus.skipped.hidden.iter().map(|path| path.display().to_string()).collect(),
        warnings: corpus.warnings()?,
    })
}

fn summarise(text: &Text) -> TextSummary {
    const OPENING_WORDS: usize = 6;
    let content = text.content();
    let mut initials = foldhash::HashMap::<char, usize>::default();
    for initial in text.words().filter_map(|span| content[span].chars().next()) {
        *initials.entry(initial).or_default() += 1;
    }
    let mut scripts = BTreeMap::<&str, usize>::new();
    for (initial, count) in &initials {
        *scripts.entry(initial.script().full_name()).or_default() += count;
    }
    scripts.remove(Script::Common.full_name());
    let script = scripts.into_iter().max_by_key(|&(_, count)| count);
    let opening: Vec<&str> = text.words().take(OPENING_WORDS).map(|span| &content[span]).collect();
    let mut remarks = text.remarks.clone();
    for wrapper in [&content[..text.body().start], &content[text.body().end..]] {
        remarks.leave_out("Project Gutenberg's wrapper", words(wrapper).count());
    }
    TextSummary {
        metadata: text.all_metadata().clone(),
        left_out: remarks.left_out,
        unit_list: Vec::new(),
        id: text.id().to_owned(),
        label: text.label().map(str::to_owned),
        words: initials.values().sum(),
        units: text.units().len(),
        script: script.map(|(name, _)| name.to_owned()),
        opening: opening.join(" "),
    }
}
