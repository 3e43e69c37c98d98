//! A reader's decisions on links and matches, and how they find their passages again.

mod placing;
pub(crate) mod table;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;
use itertools::Itertools;
use serde::Serialize;
use siglum_core::Result;
use siglum_text::{ReadSettings, Table, Text};

use self::placing::Placer;
pub use self::table::{Choice, Quoted};

/// A source's passage and a target's, each as the position of its text and its bytes there.
pub type Parallel = [(usize, Range<usize>); 2];

/// What a reader thought of one parallel.
///
/// ```
/// use siglum_reuse::{Choice, Decision, Fit};
/// use siglum_text::Text;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("decisions.csv");
/// std::fs::write(&path, "decision,source_id,source,target_id,target\nkeep,Mark,2,Luke,1")?;
/// let mut decisions = Decision::read(&path, &Default::default())?;
/// let texts = [Text::new("Mark", "They left. He spoke."), Text::new("Luke", "He spoke.")];
/// Decision::place(&mut decisions, &texts, &[[(0, 11..20), (1, 0..9)]]);
/// assert_eq!((decisions[0].choice, decisions[0].fit, &decisions[0].places[..]), (Some(Choice::Keep), Fit::Same, &[0][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// None if there is only a note.
    #[serde(rename = "decision")]
    pub choice: Option<Choice>,
    /// The reader's note.
    pub note: String,
    /// The source's passage, as the table has it.
    pub source: Quoted,
    /// The target's.
    pub target: Quoted,
    /// Any further columns of the table.
    pub others: BTreeMap<String, String>,
    /// How it fits the result that it was placed in.
    pub fit: Fit,
    /// The position of its link or match there. One that only cites its passages has all that lie in them.
    pub places: Vec<usize>,
}

/// How a [`Decision`] fits a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fit {
    /// A link or match has the same two passages, or lies in those that the decision only cites.
    Same,
    /// One has a longer or shorter form of them.
    Resized,
    /// The passages are in the texts, but nothing joins them now.
    Unmatched,
    /// Another decision fits the same link or match as well or better.
    Displaced,
    /// A passage is not in the texts or, of an index, in no match.
    Missing,
}

impl Decision {
    /// Reads the table that a report saves.
    ///
    /// # Errors
    /// If the file is unreadable or lacks a column, or a decision is not `keep`, `reject` or empty.
    pub fn read(path: impl AsRef<Path>, settings: &ReadSettings) -> Result<Vec<Self>> {
        let table = Table::read(path, &[table::DECISION, "source_id", "target_id"], settings)?;
        let decision = |row| {
            let (choice, note, others) =
                (table::choice(&row)?, row.get("note").to_owned(), table::others(&row));
            let (source, target) =
                (Quoted::of_row(&row, "source")?, Quoted::of_row(&row, "target")?);
            Ok(Self { choice, note, source, target, others, fit: Fit::Missing, places: Vec::new() })
        };
        table.rows().map(decision).collect()
    }

    /// Sets the `fit` and `places` of each of the `decisions` among the parallels that were `found` in
    /// these `texts`. A parallel gets one decision at most.
    pub fn place(decisions: &mut [Self], texts: &[Text], found: &[Parallel]) {
        let (mut placer, index) = (Placer::new(texts), Index::new(found));
        let mut claims = Vec::new();
        for (number, decision) in decisions.iter_mut().enumerate() {
            let [sources, targets] =
                [&decision.source, &decision.target].map(|side| placer.places(side));
            let earlier = claims.len();
            let only_cites = decision.source.only_cites() && decision.target.only_cites();
            for (source, target) in itertools::iproduct!(&sources, &targets) {
                // Where nothing gives a direction, the sides follow the order of the files.
                for own in [[source, target], [target, source]] {
                    claims.extend(index.touching(own).filter_map(|at| {
                        let [a, b] =
                            [0, 1].map(|side| placer.likeness(own[side], &found[at][side].1));
                        let covers = only_cites
                            && (0..2).all(|side| placer.holds(own[side], &found[at][side].1));
                        Some((a? * b?, covers, number, at))
                    }));
                }
            }
            decision.places.clear();
            decision.fit = match (sources.is_empty() || targets.is_empty(), claims.len() > earlier)
            {
                (true, _) => Fit::Missing,
                (_, false) => Fit::Unmatched,
                _ => Fit::Displaced,
            };
        }
        claims.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut is_taken, mut best) = (vec![false; found.len()], HashMap::default());
        for (likeness, covers, number, at) in claims {
            // A decision that loses its own parallel is not given to a lesser one.
            let is_best = *best.entry(number).or_insert(likeness) == likeness;
            let Self { places, fit, .. } = &mut decisions[number];
            if (covers || (is_best && places.is_empty()))
                && !std::mem::replace(&mut is_taken[at], true)
            {
                let is_same = (covers || likeness == 1.0) && *fit != Fit::Resized;
                *fit = if is_same { Fit::Same } else { Fit::Resized };
                places.push(at);
            }
        }
    }
}

/// For each pair of texts, its parallels by their targets' starts, each with the furthest end so far.
struct Index<'a> {
    found: &'a [Parallel],
    by_texts: HashMap<[usize; 2], Vec<(usize, usize)>>,
}

impl<'a> Index<'a> {
    fn new(found: &'a [Parallel]) -> Self {
        let mut by_texts = HashMap::<_, Vec<(usize, usize)>>::default();
        for (at, [source, target]) in
            found.iter().enumerate().sorted_by_key(|(_, [_, target])| target.1.start)
        {
            let own = by_texts.entry([source.0, target.0]).or_default();
            own.push((at, own.last().map_or(0, |last| last.1).max(target.1.end)));
        }
        Self { found, by_texts }
    }

    /// Every parallel whose target overlaps that of these passages, and perhaps some more.
    fn touching(
        &self,
        [source, target]: [&(usize, Range<usize>); 2],
    ) -> impl Iterator<Item = usize> {
        let own = self.by_texts.get(&[source.0, target.0]).map_or(&[][..], Vec::as_slice);
        let before =
            &own[..own.partition_point(|&(at, _)| self.found[at][1].1.start < target.1.end)];
        before[before.partition_point(|&(_, end)| end <= target.1.start)..]
            .iter()
            .map(|&(at, _)| at)
    }
}
