//! One pass over a corpus that measures every marker asked for.

use std::cell::LazyCell;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use siglum_text::{Corpus, Text, Warning, WarningKind};

use super::surface::{self, WordCounts};
use super::{Components, CustomMarker, Marker};
use crate::FeatureError;

/// Which markers to measure, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MeasureSettings {
    /// By default punctuation and words, which need no parser.
    pub markers: Vec<Marker>,
    /// The content-neutral list behind [`Marker::Words`]. `None`, the default, is a built-in list
    /// of English function words and pronouns.
    pub function_words: Option<Vec<String>>,
    /// The limits and cache of the parser behind [`Marker::Grammar`].
    #[cfg(feature = "link-grammar")]
    pub parser: siglum_link_grammar::ParserSettings,
}

impl Default for MeasureSettings {
    fn default() -> Self {
        Self {
            markers: vec![Marker::Punctuation, Marker::Words],
            function_words: None,
            #[cfg(feature = "link-grammar")]
            parser: siglum_link_grammar::ParserSettings::default(),
        }
    }
}

/// What became of the sentences that were given to the parser.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Parsing {
    /// The versions of the parser and its dictionary.
    pub parser: String,
    /// All the sentences: the sum of the next four.
    pub sentences: usize,
    /// Those whose links were counted.
    pub parsed: usize,
    /// Those skipped for their length.
    pub too_long: usize,
    /// Those with no parse within the null links allowed.
    pub no_linkage: usize,
    /// Those that ran out of time, the one count that may differ between runs.
    pub timed_out: usize,
}

impl Parsing {
    /// The counts in a sentence.
    pub fn summary(&self) -> String {
        let Self { sentences, parsed, too_long, no_linkage, timed_out, .. } = self;
        format!(
            "Parsed {parsed} of {sentences} sentences: {too_long} were too long, {no_linkage} had \
             no parse and {timed_out} ran out of time."
        )
    }

    fn merge(self, other: Self) -> Self {
        Self {
            parser: other.parser,
            sentences: self.sentences + other.sentences,
            parsed: self.parsed + other.parsed,
            too_long: self.too_long + other.too_long,
            no_linkage: self.no_linkage + other.no_linkage,
            timed_out: self.timed_out + other.timed_out,
        }
    }
}

/// One marker in every text.
#[derive(Clone, Debug)]
pub(super) struct Measured {
    pub(super) name: String,
    /// `None` for a marker of the user's.
    pub(super) marker: Option<Marker>,
    pub(super) is_counted: bool,
    pub(super) texts: Vec<Components>,
}

/// The raw counts and figures of some markers in each text of a corpus.
#[derive(Clone, Debug)]
pub struct Measurements {
    ids: Vec<String>,
    labels: Vec<Option<String>>,
    pub(super) markers: Vec<Measured>,
    parsing: Option<Parsing>,
    corpus_warnings: Vec<Warning>,
}

/// Measures markers of style in every text, in parallel.
///
/// # Errors
/// If a text is unreadable or has no words, a marker is listed twice, or grammar rules are asked
/// for and the parser is not available.
///
/// ```
/// use siglum_features::{Marker, MarkerVocabulary, MeasureSettings, measure};
/// use siglum_text::{Corpus, Text};
///
/// let corpus = Corpus::from_texts([Text::new("terse", "Go. Stay."), Text::new("ample", "Do not go.")])?;
/// let mut settings = MeasureSettings::default();
/// settings.markers = vec![Marker::SentenceMean];
/// let measurements = measure(&corpus, &settings)?;
/// let matrix = MarkerVocabulary::fit(&measurements, &Default::default())?.matrix(&measurements)?;
/// // One word and three words to a sentence, each divided by their mean.
/// assert_eq!(matrix.values().column(0).to_vec(), [0.5, 1.5]);
/// # Ok::<(), siglum_features::FeatureError>(())
/// ```
pub fn measure(corpus: &Corpus, settings: &MeasureSettings) -> Result<Measurements, FeatureError> {
    let mut markers = Vec::new();
    for &marker in &settings.markers {
        let name = unused_name(&markers, &marker.to_string())?;
        let is_counted = !matches!(marker, Marker::SentenceMean | Marker::SentenceDeviation);
        markers.push(Measured { name, marker: Some(marker), is_counted, texts: Vec::new() });
    }
    let meter = Meter::new(settings)?;
    let (mut ids, mut labels, mut parsing) = (Vec::new(), Vec::new(), None::<Parsing>);
    for reading in corpus.map(|text| meter.read(text))? {
        let reading = reading?;
        ids.push(reading.id);
        labels.push(reading.label);
        for (marker, components) in markers.iter_mut().zip(reading.markers) {
            marker.texts.push(components);
        }
        parsing = parsing.into_iter().chain(reading.parsing).reduce(Parsing::merge);
    }
    Ok(Measurements { ids, labels, markers, parsing, corpus_warnings: corpus.warnings()? })
}

fn unused_name(markers: &[Measured], name: &str) -> Result<String, FeatureError> {
    if markers.iter().any(|marker| marker.name == name) {
        return Err(FeatureError::setting("a marker", name, "given only once"));
    }
    Ok(name.to_owned())
}

struct Meter<'a> {
    markers: &'a [Marker],
    function_words: HashSet<String>,
    #[cfg(feature = "link-grammar")]
    parser: Option<siglum_link_grammar::Parser>,
}

struct Reading {
    id: String,
    label: Option<String>,
    markers: Vec<Components>,
    parsing: Option<Parsing>,
}

impl<'a> Meter<'a> {
    fn new(settings: &'a MeasureSettings) -> Result<Self, FeatureError> {
        Ok(Self {
            markers: &settings.markers,
            function_words: surface::function_words(settings.function_words.as_deref()),
            #[cfg(feature = "link-grammar")]
            parser: (settings.markers.contains(&Marker::Grammar))
                .then(|| siglum_link_grammar::Parser::new(&settings.parser))
                .transpose()?,
        })
    }

    fn read(&self, text: &Text) -> Result<Reading, FeatureError> {
        let (id, body) = (text.id().to_owned(), text.body_text());
        let words = WordCounts::new(body);
        if words.is_empty() {
            return Err(FeatureError::EmptyText { id });
        }
        let lengths = LazyCell::new(|| surface::sentence_lengths(body));
        let length = |words: f64| Components::from([("words".to_owned(), words)]);
        let (mut markers, mut parsing) = (Vec::new(), None);
        for marker in self.markers {
            markers.push(match marker {
                Marker::Letters => words.letter_runs::<1>(),
                Marker::Bigrams => words.letter_runs::<2>(),
                Marker::Words => words.listed(&self.function_words),
                Marker::Punctuation => surface::punctuation(body),
                Marker::SentenceMean => length(lengths.0),
                Marker::SentenceDeviation => length(lengths.1),
                Marker::Grammar => {
                    let (rules, outcome) = self.rules(body)?;
                    parsing = Some(outcome);
                    rules
                }
            });
        }
        Ok(Reading { id, label: text.label().map(str::to_owned), markers, parsing })
    }

    #[cfg(feature = "link-grammar")]
    fn rules(&self, text: &str) -> Result<(Components, Parsing), FeatureError> {
        Ok(super::grammar::rules(self.parser.as_ref().ok_or(FeatureError::NoParser)?, text)?)
    }

    #[cfg(not(feature = "link-grammar"))]
    fn rules(&self, _text: &str) -> Result<(Components, Parsing), FeatureError> {
        Err(FeatureError::NoParser)
    }
}

impl Measurements {
    /// The texts' ids, in the corpus's order.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// Their labels, which no marker sees.
    pub fn labels(&self) -> &[Option<String>] {
        &self.labels
    }

    /// What became of the sentences, if grammar rules were measured.
    pub fn parsing(&self) -> Option<&Parsing> {
        self.parsing.as_ref()
    }

    /// The corpus's warnings, then any of texts in which a marker found nothing, and of time-outs.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.corpus_warnings.clone();
        for marker in self.markers.iter().filter(|marker| marker.is_counted) {
            let texts = self.ids.iter().zip(&marker.texts);
            let blank = texts.filter(|(_, counts)| counts.values().all(|&count| count == 0.0));
            let trouble = format!("the marker {} finds nothing to count in", marker.name);
            let ids = blank.map(|(id, _)| id.clone()).collect();
            warnings.extend(Warning::naming(WarningKind::Features, ids, &trouble));
        }
        if let Some(Parsing { timed_out: count @ 1.., .. }) = self.parsing {
            let message =
                format!("{count} of the sentences ran out of time, which may vary by run");
            warnings.push(Warning::new(WarningKind::Limit, Vec::new(), message));
        }
        warnings
    }

    /// Measures a marker of your own in `corpus`, which must be the one first measured.
    ///
    /// # Errors
    /// If the corpus is another, the marker's name is taken, a value is not finite, or a count is
    /// negative.
    pub fn add(&mut self, corpus: &Corpus, marker: &impl CustomMarker) -> Result<(), FeatureError> {
        let (name, is_counted) = (unused_name(&self.markers, marker.name())?, marker.is_counted());
        let measured = corpus.map(|text| (text.id().to_owned(), marker.measure(text)))?;
        if !measured.iter().map(|(id, _)| id).eq(&self.ids) {
            return Err(FeatureError::setting("the corpus", "another", "the one first measured"));
        }
        let mut texts = Vec::new();
        for (row, values) in measured {
            let mut components = Components::new();
            for (column, value) in values {
                let sum = components.entry(column.clone()).or_default();
                *sum += value;
                if !sum.is_finite() {
                    return Err(FeatureError::NotFinite { row, column, value: *sum });
                }
                if is_counted && value < 0.0 {
                    return Err(FeatureError::setting("a marker's count", value, "zero or more"));
                }
            }
            texts.push(components);
        }
        self.markers.push(Measured { name, marker: None, is_counted, texts });
        Ok(())
    }

    /// The same texts with only the markers of these names, to try combinations without measuring
    /// again.
    ///
    /// # Errors
    /// If one of them was not measured, or is named twice.
    pub fn select(&self, names: &[impl ToString]) -> Result<Self, FeatureError> {
        let mut markers = Vec::new();
        for name in names {
            let name = unused_name(&markers, &name.to_string())?;
            markers.push(self.marker(&name)?.clone());
        }
        let parsed = markers.iter().any(|marker| marker.marker == Some(Marker::Grammar));
        Ok(Self {
            ids: self.ids.clone(),
            labels: self.labels.clone(),
            markers,
            parsing: self.parsing.clone().filter(|_| parsed),
            corpus_warnings: self.corpus_warnings.clone(),
        })
    }

    pub(super) fn marker(&self, name: &str) -> Result<&Measured, FeatureError> {
        self.markers.iter().find(|marker| marker.name == name).ok_or_else(|| {
            let names: Vec<_> = self.markers.iter().map(|marker| marker.name.as_str()).collect();
            FeatureError::NotMeasured { marker: name.to_owned(), measured: names.join(", ") }
        })
    }
}
