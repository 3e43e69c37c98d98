mod outline;
mod units;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::outline::{Abridgement, Extract};
use crate::remarks::Remarks;
use crate::{WordRules, sentences, words};

/// A text in its original spelling, with what is known about it.
///
/// ```
/// let text = siglum_text::Text::new("Austen_Emma", "Emma Woodhouse, handsome, clever, and rich");
/// assert_eq!(text.label(), Some("Austen"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub(crate) outline: Outline,
    content: String,
    pub(crate) units: Vec<Unit>,
    /// None stands for the default.
    rules: Option<Arc<WordRules>>,
    /// Where the content is only extracts: the byte at which each starts, and then its end, with the
    /// code points before that in the whole text.
    pub(crate) extracts: Vec<(usize, usize)>,
    pub(crate) remarks: Box<Remarks>,
}

/// All of a text but its content and units. Indexes store it as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    id: String,
    pub(crate) body: (usize, usize),
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    metadata: BTreeMap<String, String>,
    /// The fields that a JSON record gave as something other than a string.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) typed_fields: BTreeMap<String, Value>,
    /// A JSON record's `locs`, where they overlap and so differ from the units.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) locations: Vec<(String, Range<usize>)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    may_have_editions_date: bool,
    /// Whether its units are pages, which are too long to align.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_paged: bool,
}

impl Outline {
    /// An empty text with its id, label and metadata.
    pub fn without_content(self) -> Text {
        let outline = Self { body: (0, 0), locations: Vec::new(), ..self };
        let (content, units, rules, extracts, remarks) = Default::default();
        Text { outline, content, units, rules, extracts, remarks }
    }
}

/// A part of a text that can be cited: a verse, a line or a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// How it is cited, such as `Luke.9.30`.
    pub reference: String,
    /// Its bytes in [`Text::content`].
    pub span: Range<usize>,
    /// The lemma of each word, if supplied.
    pub lemmas: Option<Vec<String>>,
    /// The part of speech of each word, if supplied; `_` for a word that has none.
    pub parts_of_speech: Option<Vec<String>>,
}

impl Unit {
    /// The lemma and part of speech of a character that goes on with the annotated word before it,
    /// in Chinese or Japanese.
    pub const CONTINUED: &'static str = "〃";

    pub(crate) fn new(reference: String, span: Range<usize>) -> Self {
        Self { reference, span, lemmas: None, parts_of_speech: None }
    }
}

/// A sentence of more words is cut, so that unpunctuated text still has units.
const LONGEST_SENTENCE: usize = 120;
const PIECE: usize = 30;

impl Text {
    /// Plain prose. Its label is what precedes the first `_` of `id`.
    pub fn new(id: impl Into<String>, content: impl Into<String>) -> Self {
        let id: String = id.into();
        let label = id.split_once('_').map_or("", |(label, _)| label.trim()).to_owned();
        let outline = Outline { id, ..Outline::default() };
        outline.without_content().with_label(label).with_content(content.into())
    }

    /// Sets the label; an empty one removes it.
    #[must_use]
    pub fn with_label(mut self, label: impl Into<String>) -> Self {
        self.outline.typed_fields.remove("label");
        self.outline.label = Some(label.into()).filter(|label| !label.is_empty());
        self
    }

    /// Sets a metadata field, such as `series` or `genre`.
    #[must_use]
    pub fn with_metadata(mut self, field: impl Into<String>, value: impl Into<String>) -> Self {
        let field = field.into();
        self.outline.typed_fields.remove(&field);
        self.outline.may_have_editions_date &= field != "date";
        self.outline.metadata.insert(field, value.into());
        self
    }

    pub(crate) fn with_content(mut self, content: String) -> Self {
        self.outline.body = (0, content.len());
        Self { content, ..self }
    }

    /// An empty text called `id`, with this one's label, metadata and rules.
    pub(crate) fn renamed(&self, id: String) -> Self {
        let (label, metadata) = (self.outline.label.clone(), self.outline.metadata.clone());
        let is_paged = self.outline.is_paged;
        let outline = Outline { id, label, metadata, is_paged, ..Outline::default() };
        Self { rules: self.rules.clone(), ..outline.without_content() }
    }

    /// Appends `wording` on a line of its own, which becomes the span of `unit`.
    pub(crate) fn push_unit(&mut self, wording: &str, unit: Unit) {
        if !self.units.is_empty() {
            self.content.push('\n');
        }
        let span = self.content.len()..self.content.len() + wording.len();
        self.content.push_str(wording);
        self.outline.body.1 = span.end;
        self.units.push(Unit { span, ..unit });
    }

    /// About how many bytes of memory it takes.
    pub(crate) fn footprint(&self) -> usize {
        // With its header and the allocator's rounding.
        let held = |string: &String| string.len() + 32;
        let unit = |unit: &Unit| {
            let entries = unit.lemmas.iter().chain(&unit.parts_of_speech).flatten();
            size_of::<Unit>() + held(&unit.reference) + entries.map(held).sum::<usize>()
        };
        let fields = self.outline.metadata.iter().map(|(field, value)| held(field) + held(value));
        size_of::<Self>()
            + self.content.len()
            + self.units.iter().map(unit).chain(fields).sum::<usize>()
    }

    /// The name by which results refer to the text.
    pub fn id(&self) -> &str {
        &self.outline.id
    }

    /// The author or class, if known.
    pub fn label(&self) -> Option<&str> {
        self.outline.label.as_deref()
    }

    /// One metadata field.
    pub fn metadata(&self, field: &str) -> Option<&str> {
        self.outline.metadata.get(field).map(String::as_str)
    }

    /// As [`Text::metadata`], where `id` and `label` name those, and the label stands in for `author`.
    #[doc(hidden)]
    pub fn field(&self, name: &str) -> Option<&str> {
        self.metadata(name).or(match name {
            "id" => Some(self.id()),
            "label" | "author" => self.label(),
            _ => None,
        })
    }

    /// Every metadata field, by name.
    pub fn all_metadata(&self) -> &BTreeMap<String, String> {
        &self.outline.metadata
    }

    /// The id, any label and the metadata as a JSON record. Fields that were read from one keep
    /// their types.
    ///
    /// ```
    /// let text = siglum_text::Text::new("Austen_Emma", "").with_metadata("year", "1815");
    /// assert_eq!(text.record()["label"], "Austen");
    /// ```
    #[doc(hidden)]
    pub fn record(&self) -> Map<String, Value> {
        let label = self.outline.label.iter().map(|label| ("label", label));
        let metadata = self.outline.metadata.iter().map(|(field, value)| (field.as_str(), value));
        let strings = label.chain(metadata).chain([("id", &self.outline.id)]);
        let strings = strings.map(|(field, value)| (field.to_owned(), value.as_str().into()));
        strings.chain(self.outline.typed_fields.clone()).collect()
    }

    /// The string that every span indexes: for plain text the whole file, otherwise what was
    /// extracted from it.
    pub fn content(&self) -> &str {
        &self.content
    }

    /// The part of the content to analyse: all of it, less any Project Gutenberg wrapper.
    pub fn body(&self) -> Range<usize> {
        self.outline.body.0..self.outline.body.1
    }

    /// The content within [`Text::body`].
    pub fn body_text(&self) -> &str {
        &self.content[self.body()]
    }

    /// Sets how it is divided into words.
    #[must_use]
    pub fn with_word_rules(self, rules: impl Into<Arc<WordRules>>) -> Self {
        Self { rules: Some(rules.into()).filter(|rules| !rules.is_default()), ..self }
    }

    /// How it is divided into words.
    pub fn word_rules(&self) -> &Arc<WordRules> {
        static DEFAULT: LazyLock<Arc<WordRules>> = LazyLock::new(Arc::default);
        self.rules.as_ref().unwrap_or(&DEFAULT)
    }

    /// The words of its body under its rules, as ranges of its content.
    pub fn words(&self) -> impl Iterator<Item = Range<usize>> {
        let start = self.body().start;
        self.word_rules()
            .words(self.body_text())
            .map(move |word| start + word.start..start + word.end)
    }

    /// The referenced units, in order. Plain prose has none.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The referenced units or, failing those, the sentences numbered from 1. Pages are divided
    /// into their sentences, as `7.1`. A sentence of more than 120 words is cut into pieces of
    /// about 30.
    pub fn units_or_sentences(&self) -> Cow<'_, [Unit]> {
        let numbered = |within: Range<usize>, prefix: String| {
            let (body, offset) = (&self.content[within.clone()], within.start);
            let spans = sentences(body).into_iter().flat_map(|sentence| pieces(body, sentence));
            spans.zip(1_usize..).map(move |(span, number)| {
                Unit::new(format!("{prefix}{number}"), offset + span.start..offset + span.end)
            })
        };
        match &self.units[..] {
            [] => numbered(self.body(), String::new()).collect(),
            pages if self.outline.is_paged => pages
                .iter()
                .flat_map(|page| numbered(page.span.clone(), format!("{}.", page.reference)))
                .collect(),
            units => Cow::Borrowed(units),
        }
    }

    /// The references of the units that `span` touches.
    pub fn refs(&self, span: Range<usize>) -> Vec<&str> {
        let first = self.units.partition_point(|unit| unit.span.end <= span.start);
        let touched = self.units[first..].iter().take_while(|unit| unit.span.start < span.end);
        touched.map(|unit| unit.reference.as_str()).collect()
    }

    /// As [`Text::refs`], but where a JSON record's `locs` overlap, as a chapter and its verses
    /// do, every one that `span` touches.
    #[doc(hidden)]
    pub fn locs(&self, span: Range<usize>) -> Vec<&str> {
        if self.outline.locations.is_empty() {
            return self.refs(span);
        }
        let touches = |place: &Range<usize>| place.start < span.end && span.start < place.end;
        let touched = self.outline.locations.iter().filter(|(_, place)| touches(place));
        touched.map(|(reference, _)| reference.as_str()).collect()
    }
}

fn pieces(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let starts: Vec<usize> =
        words(&text[sentence.clone()]).map(|word| sentence.start + word.start).collect();
    if starts.len() <= LONGEST_SENTENCE {
        return vec![sentence];
    }
    let count = starts.len() / PIECE;
    let inner = (1..count).map(|piece| starts[piece * starts.len() / count]);
    let cuts = chain![[sentence.start], inner, [sentence.end]].tuple_windows();
    cuts.map(|(start, end)| start..start + text[start..end].trim_end().len()).collect()
}
