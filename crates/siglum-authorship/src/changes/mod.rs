//! Where the style of one text changes, with no known author to compare it with.

mod result;
mod scan;

use std::ops::Range;
use std::slice::from_ref;

use ndarray::Axis;
use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Kind, Result, message, require, setting};
use siglum_features::{CountSettings, Sampling, VocabularySettings};
use siglum_text::{Corpus, Text};

pub use self::result::{Border, Changes, StyleSection};
use self::scan::Scan;
use crate::constants::{CHANGE_WINDOW, FEWEST_WINDOWS};
use crate::numeric::leading;
use crate::peak::Peak;
use crate::sections::Places;
use crate::style::{self, Source, Space, Tally};

/// By default a text has no more windows than this, which then grow.
const USUAL_WINDOWS: usize = 250;
/// The search takes the square of their number.
const MOST_WINDOWS: usize = 2000;
/// In a shorter text, most changes of author are missed.
const AMPLE_WORDS: usize = 5000;
const TERMS_SHOWN: usize = 8;

/// How [`changes`] runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ChangeSettings {
    /// The words in a window. Windows do not overlap, and a change is placed between two. By default
    /// 400, or a 250th of a longer text.
    pub window: Option<usize>,
    /// What is counted, by default as for [attribution](crate::AttributionSettings::counting). The
    /// windows are the samples, so its sampling stays whole.
    pub counting: CountSettings,
    /// Which terms are used: by default 2,500, ranked by mean frequency.
    pub terms: VocabularySettings,
}

impl ChangeSettings {
    /// Checks everything that needs no texts.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        require(self.window != Some(0), "window", 0, "at least 1 word")?;
        if self.counting.sampling != Sampling::Whole {
            let hint = message!(
                "it must be left out with no known texts, where {} sets it",
                setting("window")
            );
            return Err(Diagnostic::usage("a size of samples is given").mend(hint));
        }
        self.counting.validate()?;
        self.terms.validate()
    }

    /// The settings with the feature that is really counted.
    #[doc(hidden)]
    #[must_use]
    pub fn in_effect(&self) -> Self {
        let mut settings = self.clone();
        settings.counting.feature = Some(style::feature(&self.counting, &self.terms));
        settings
    }
}

/// Divides `text` where its style changes more than one author's usually does, which may be nowhere.
///
/// # Errors
/// If the text is empty or would give over 2,000 windows, or a setting is out of range.
///
/// ```
/// use siglum_text::Text;
///
/// let (ann, bob) = ("there is a power upon it ".repeat(400), "whilst it is by a law ".repeat(400));
/// let found = siglum_authorship::changes(&Text::new("play", ann + &bob), &Default::default())?;
/// assert_eq!(found.sections.iter().map(|part| part.words.start).collect::<Vec<_>>(), [0, 2400]);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn changes(text: &Text, settings: &ChangeSettings) -> Result<Changes> {
    settings.validate()?;
    let mut counting = settings.in_effect().counting;
    let places = Places::new(text, counting.feature());
    let length = places.words();
    let window = settings.window.unwrap_or((length / USUAL_WINDOWS).max(CHANGE_WINDOW));
    require(length / window <= MOST_WINDOWS, "window", window, "at least a 2,000th of the text")?;
    counting.sampling = Sampling::Consecutive { words: window };
    let counts = style::count(&Corpus::from_texts([text.clone()])?, &counting)?;
    let rows = Vec::from_iter(0..counts.samples().len());
    let vocabulary = style::choose_terms(&counts, &rows, &settings.terms)?;
    Peak::of(rows.len(), vocabulary.terms().len(), 0).changes()?;
    let tally = Tally::new(&vocabulary, &counts)?;
    let (space, _) =
        Space::fit(Source { counts: &counts, rows: &rows, vocabulary: &vocabulary }, &tally)?;
    let scores = space.standardise(&tally);
    let scan = Scan::new(space.drift.damp(scores.clone()).view(), space.usual_square())?;
    let found = scan.sections();

    let start = |place: usize| if place == rows.len() { length } else { place * window };
    let section = |(place, (run, style)): (usize, &(Range<usize>, usize))| {
        let words = start(run.start)..start(run.end);
        let (span, refs, opening) = places.of(&words);
        let before = place.checked_sub(1).map(|before| &found[before].0);
        let [more, less] = before.map_or_else(Default::default, |before| {
            let mean = |run: &Range<usize>| {
                scores.slice_axis(Axis(0), run.clone().into()).sum_axis(Axis(0)) / run.len() as f64
            };
            let shift = mean(run) - mean(before);
            let name = |term: usize| vocabulary.terms()[term].clone();
            [shift.clone(), -shift].map(|shift| {
                leading(shift.view(), TERMS_SHOWN)
                    .into_iter()
                    .filter(|&term| shift[term] > 0.0)
                    .map(name)
                    .collect()
            })
        });
        let contrast = before.map(|before| scan.contrast([from_ref(before), from_ref(run)]));
        StyleSection { words, span, refs, opening, style: style + 1, contrast, more, less }
    };
    let border = |place: usize| {
        let run_of = |place: usize| &found[found.partition_point(|(run, _)| run.end <= place)].0;
        let sides = [run_of(place - 1).start..place, place..run_of(place).end];
        Border { word: start(place), contrast: scan.contrast([&sides[..1], &sides[1..]]) }
    };
    let mut warnings = [counts.warnings(), style::shortfall(&vocabulary, &settings.terms)].concat();
    warnings.extend((length < AMPLE_WORDS).then(|| {
        Diagnostic::new(
            Kind::Short,
            "in a text of under 5,000 words most changes of author are missed",
        )
        .mend(message!("give {} texts", setting("known")))
        .about([text.id()])
    }));
    Ok(Changes {
        id: text.id().to_owned(),
        length,
        window,
        tested: rows.len() >= 2 * FEWEST_WINDOWS,
        sections: found.iter().enumerate().map(section).collect(),
        borders: (1..rows.len()).map(border).collect(),
        terms_used: vocabulary.terms().len(),
        warnings,
    })
}
