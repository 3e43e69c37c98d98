//! What a concordance returns.

use std::ops::Range;

use serde::Serialize;
use siglum_core::Diagnostic;
use siglum_core::wording::counted;

use crate::Context;

/// The places of a word or phrase, and how they are spread.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Concordance {
    /// As it was given.
    pub query: String,
    /// The number of places, whether they are listed or not.
    pub total: usize,
    /// The first of them, in the order that was asked for.
    pub hits: Vec<Hit>,
    /// The number of texts that were searched.
    pub searched_texts: usize,
    /// Their number of words.
    pub searched_words: usize,
    /// The texts that have a place, in order of id.
    pub texts: Vec<TextCount>,
    /// Every author, or failing one the label. Those with the most places come first.
    pub authors: Vec<GroupCount>,
    /// Periods of equal length in order of time, if any text has a date.
    pub dates: Vec<GroupCount>,
    /// Every value of the field [`group_by`](crate::ConcordanceSettings::group_by).
    pub groups: Vec<GroupCount>,
    /// What was found, folded, the commonest first. Of words near each other, it has the first part.
    pub forms: Vec<FormCount>,
    /// That the list was cut, or what bears on the counts.
    pub warnings: Vec<Diagnostic>,
}

/// One place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// Its text's id.
    pub id: String,
    /// The text's author, or failing one its label.
    pub author: Option<String>,
    /// The text's title.
    pub title: Option<String>,
    /// The references of the units that it touches.
    pub refs: Vec<String>,
    /// The code points of the text's content that come before it.
    pub start: usize,
    /// The same with its own.
    pub end: usize,
    /// Its bytes in the text's content.
    #[serde(skip)]
    pub bytes: Range<usize>,
    /// Its words, and those around them.
    #[serde(flatten)]
    pub context: Context,
}

/// The places in one text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TextCount {
    /// Its id.
    pub id: String,
    /// Its author and title where they are known, and otherwise its id.
    pub name: String,
    /// Its author, or failing one its label.
    pub author: Option<String>,
    /// Its title.
    pub title: Option<String>,
    /// Its date, as it was given.
    pub date: Option<String>,
    /// Its number of words.
    pub words: usize,
    /// Its number of places.
    pub hits: usize,
    /// The same for 10,000 words.
    pub per_10000: f64,
    /// Its places in each fiftieth of its words.
    pub spread: Vec<u32>,
}

/// The places in some texts, such as an author's.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupCount {
    /// What the texts share. None for those of which it is not known.
    pub name: Option<String>,
    /// Their number, with those that have no place.
    pub texts: usize,
    /// Their number of words.
    pub words: usize,
    /// Their number of places.
    pub hits: usize,
    /// The same for 10,000 words.
    pub per_10000: f64,
}

/// The places that have one wording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FormCount {
    /// The words, folded.
    pub form: String,
    /// Their number of places.
    pub hits: usize,
}

pub(super) fn per_10000(hits: usize, words: usize) -> f64 {
    10_000.0 * hits as f64 / words.max(1) as f64
}

impl Concordance {
    /// The finding in a sentence.
    pub fn summary(&self) -> String {
        let Self { query, total, searched_texts, searched_words, .. } = self;
        let texts = counted(*searched_texts, "text");
        if *total == 0 {
            return format!(
                "“{query}” does not occur in {texts} of {}.",
                counted(*searched_words, "word")
            );
        }
        let rate = per_10000(*total, *searched_words);
        let decimals = (2.0 - rate.log10().floor()).max(0.0) as usize;
        let cut = match self.hits.len() {
            listed if listed == *total => String::new(),
            0 => " None is listed.".to_owned(),
            1 => " Only the first is listed.".to_owned(),
            listed => format!(" Only the first {listed} are listed."),
        };
        let (places, with) = (counted(*total, "place"), self.texts.len());
        format!(
            "“{query}” has {places} in {with} of {texts}, or {rate:.decimals$} in 10,000 words.{cut}"
        )
    }
}
