//! From texts to links.

mod by_meaning;
mod language;
pub(crate) mod result;

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_core::progress::{Stage, announce};
use siglum_core::{Diagnostic, Kind, Result, job, memory, message, setting};
use siglum_encoder::Similarity;
use siglum_text::Text;
use smart_default::SmartDefault;

use self::language::other_language;
use self::result::summarise;
pub use self::result::{AlignedText, Alignment, Block, Link, Score};
use crate::decoding::confidence::Confidence;
use crate::decoding::reading::{Origin, Role, Row, Step};
use crate::ngrams::{Chain, Decoder, candidates, discount};
use crate::similarity::meaning::Raised;
use crate::similarity::space::Space;
use crate::texts::Texts;
use crate::{Basis, Method, Model, SynopsisRow, Weights, lee, synopsis};

/// The most pairs of units that are all compared, which takes minutes.
pub(crate) const MOST_PAIRS: u64 = 5_000_000_000;
/// The most origins that exact decoding holds, which take about 1 GB.
const MOST_KEPT: usize = 20_000_000;
const ROWS_PER_BATCH: usize = 32;
/// What exact decoding holds for a column: two cells in each row of a batch, two origins, and the ways into them.
const COLUMN_BYTES: u64 = 8 * ROWS_PER_BATCH as u64 + 96;

/// How to [`align`].
#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AlignSettings {
    /// The method and its weights.
    pub model: Model,
    /// Whether to compare every pair of units, which is slower. [`Method::Lee`] always does.
    pub exact: bool,
    /// The part of the target to align, such as `22:1-24:53`; all of it by default.
    pub range: Option<String>,
    /// Whether to align each link word by word, as by default.
    #[default = true]
    pub words: bool,
}

/// Finds which units of `target` came from which units of `sources`.
///
/// The links are the best-scoring reading of the whole target, in which each unit has no source,
/// one source unit, or two in a row. Plain prose is cut into sentences. Lemmas are used if every
/// text has them.
///
/// # Errors
/// If there is no source, a text has no words, two sources share an id, the range cites a missing
/// unit, or the texts are too large to compare exactly.
///
/// ```
/// use siglum_reuse::{AlignSettings, align};
/// use siglum_text::Text;
///
/// let source = Text::new("diary", "It rained all night. The river rose above the old stone bridge.");
/// let target = Text::new("history", "Few remember that year. The river had risen above the old stone bridge.");
/// let alignment = align(&[source], &target, &AlignSettings::default())?;
/// let [link] = &alignment.links[..] else { panic!("one link is expected") };
/// assert_eq!((&*link.source, &*link.target), ("2", "2"));
/// assert!(link.confidence > 0.9);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn align(sources: &[Text], target: &Text, settings: &AlignSettings) -> Result<Alignment> {
    run(sources, target, None, settings)
}

/// As [`align`], but two units are also alike if `similarity` finds them more so than chance would.
/// A link that needs it has the basis [`Basis::Meaning`].
///
/// # Errors
/// As [`align`], or if the similarity fails or the texts have over 300,000 units together.
///
/// ```
/// use siglum_reuse::{Basis, align_by};
/// use siglum_text::Text;
///
/// let latin = Text::new("Caesar", "Gallia est omnis divisa in partes tres. Horum omnium fortissimi sunt Belgae.");
/// let english = Text::new("primer", "Few pupils enjoy this book. Of them all the bravest live in Flanders.");
/// let is_brave = |unit: &str| unit.contains("fortissimi") || unit.contains("bravest");
/// let similarity = |a: &str, b: &str| if is_brave(a) && is_brave(b) { 0.9 } else { 0.1 };
/// let links = align_by(&[latin], &english, &similarity, &Default::default())?.links;
/// assert_eq!((links.len(), &*links[0].source, links[0].basis), (1, "2", Basis::Meaning));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn align_by(
    sources: &[Text],
    target: &Text,
    similarity: &dyn Similarity,
    settings: &AlignSettings,
) -> Result<Alignment> {
    run(sources, target, Some(similarity), settings)
}

fn run(
    sources: &[Text],
    target: &Text,
    similarity: Option<&dyn Similarity>,
    settings: &AlignSettings,
) -> Result<Alignment> {
    let rules = settings.model.word_rules();
    if !rules.is_default()
        && sources.iter().chain([target]).any(|text| **text.word_rules() != *rules)
    {
        let ruled = |text: &Text| text.clone().with_word_rules(rules.clone());
        return run(
            &Vec::from_iter(sources.iter().map(ruled)),
            &ruled(target),
            similarity,
            settings,
        );
    }
    let texts = Texts::new(sources, target)?;
    let rows = texts.rows(settings.range.as_deref())?;
    let (method, weights) = (settings.model.method(), settings.model.weights());
    let pruned = method == Method::Ngrams && !settings.exact;
    if !pruned {
        texts.columns.allow(rows.len(), MOST_PAIRS, "exact alignment")?;
    }
    if method == Method::Lee {
        lee::allow_sources(sources.len())?;
    }
    let decoding = match method {
        Method::Lee => lee::memory(rows.len(), &texts.columns),
        _ if pruned => 0,
        _ => texts.columns.len() as u64 * COLUMN_BYTES,
    };
    Space::require_room(&texts, method, rows.len(), decoding, "aligning these texts")?;
    let raised =
        similarity.map(|similarity| Raised::new(&texts, rows.clone(), similarity)).transpose()?;
    announce("aligning");
    let mut space = Space::new(&texts, method);
    let read = |space: &Space| match method {
        Method::Ngrams => read_by_ngrams(space, rows.clone(), settings),
        Method::Lee => Ok(read_by_lee(space, rows.clone(), weights)),
    };
    let (mut reading, mut worded) = (read(&space)?, None);
    if let Some(mut raised) = raised {
        // Shared words tell neighbouring units apart better than meaning does.
        reading.0.iter().for_each(|step| raised.origins[step.row].clear());
        space.raised = raised;
        worded = Some(by_meaning::pairs(&reading.0));
        reading = read(&space)?;
    }
    let (steps, plausible, confidence) = reading;
    let is_worded =
        |row, column| worded.as_ref().is_none_or(|pairs| pairs.contains(&(row, column)));

    let mut links = Vec::new();
    let (mut probe, mut blocks) = (space.probe(), 0);
    for (step, real) in by_meaning::real_steps(&steps, rows.len(), is_worded) {
        blocks += usize::from(step.role == Role::Opens);
        let row = rows.start + step.row;
        let skipped =
            if step.role == Role::Skipped { confidence.passed_over[step.row] } else { 0.0 };
        space.aim(&mut probe, row);
        for column in step.origin.columns() {
            let is_worded = is_worded(step.row, column);
            let given = space.raised.given(row, column).filter(|_| !is_worded);
            links.push(Link {
                block: blocks - 1,
                basis: if is_worded { Basis::Wording } else { Basis::Meaning },
                confidence: real * (confidence.of(&plausible, step.row, column) + skipped).min(1.0),
                similarity: given.map_or_else(
                    || space.cosine(row, column, probe.dot(column)),
                    |given| given.clamp(0.0, 1.0).into(),
                ),
                score: step.score,
                ..Link::between(&texts, column, row)
            });
        }
    }
    let foreign = similarity.is_none().then(|| other_language(&texts)).flatten();
    let nothing =
        foreign.or_else(|| links.is_empty().then(|| nothing_found(&texts, rows.len(), method)));
    let mut found = summarise(&texts, rows.len(), links, pruned);
    found.warnings.extend(texts.lemma_warning(method == Method::Lee).into_iter().chain(nothing));
    if settings.words {
        for row in synopsis(&found, sources, target).into_iter().flatten() {
            add_row(&mut found, &texts, row);
        }
    }
    Ok(found)
}

/// The best reading, the origins that its confidence sums over, and that confidence.
type Reading = (Vec<Step>, Vec<Vec<Origin>>, Confidence);

fn read_by_ngrams(space: &Space, rows: Range<usize>, settings: &AlignSettings) -> Result<Reading> {
    let weights = settings.model.weights();
    let chain = Chain::new(&space.columns, weights);
    let mut plausible = candidates(space, rows.clone());
    for (origins, raised) in plausible.iter_mut().zip(&space.raised.origins) {
        raised.iter().for_each(|origin| origin.raise(origins));
    }
    let mut steps = match settings.exact {
        true => decode_every_pair(space, rows.clone(), &chain)?,
        false => chain.decode(&plausible),
    };
    steps.iter().for_each(|step| step.origin.join(&mut plausible[step.row]));
    if settings.model.discounts_formulas {
        steps = discount(space, rows.start, &chain, &mut plausible, steps);
    }
    let confidence = Confidence::new(&plausible, &weights, &chain);
    Ok((steps, plausible, confidence))
}

fn decode_every_pair(space: &Space, rows: Range<usize>, chain: &Chain<'_>) -> Result<Vec<Step>> {
    let (mut decoder, mut origins) = (Decoder::new(chain), Vec::new());
    let mut batch = vec![Row::default(); ROWS_PER_BATCH];
    let stage = Stage::new("aligning", rows.len());
    for start in rows.clone().step_by(ROWS_PER_BATCH) {
        batch.truncate(rows.end - start);
        batch
            .par_iter_mut()
            .enumerate()
            .for_each(|(row, cells)| stage.step(|| space.fill(start + row, cells)));
        for cells in &batch {
            origins.clear();
            Origin::all(cells, &space.columns).for_each(|origin| origins.push(origin));
            let hint = || message!("leave out {}", setting("exact"));
            if let Some(bytes) = decoder.growth(origins.len()) {
                memory::require(bytes, "keeping every possible link", hint())?;
            }
            decoder.push(&origins);
            if decoder.kept() > MOST_KEPT {
                let problem = "the texts repeat themselves too much to keep every possible link";
                return Err(Diagnostic::data(problem).mend(hint()));
            }
        }
    }
    Ok(decoder.finish())
}

fn read_by_lee(space: &Space, rows: Range<usize>, weights: Weights) -> Reading {
    let fill = |row, cells: &mut Row| space.fill(rows.start + row, cells);
    let steps = lee::decode(rows.len(), &space.columns, weights, fill);
    let plausible = lee::Plausible::new(space, rows, weights, &steps);
    let confidence = Confidence::new(&plausible.origins, &weights, &plausible);
    (steps, plausible.origins, confidence)
}

/// Gives each word of a row to one link, or names its units in their block if it has none.
fn add_row(found: &mut Alignment, texts: &Texts<'_>, row: SynopsisRow) {
    let block = &mut found.blocks[row.block];
    if row.links.is_empty() && !row.is_leap {
        let (source, target) = (&texts.sources[block.source_index].units, &texts.target.units);
        block.dropped.extend(row.units[0].iter().map(|&unit| source[unit].reference.clone()));
        block.added.extend(row.units[1].iter().map(|&unit| target[unit].reference.clone()));
    }
    let Some(mut last) = row.links.first().copied() else { return };
    let by_source =
        BTreeMap::from_iter(row.links.iter().map(|&at| (found.links[at].source_span.start, at)));
    for edit in row.edits {
        let links = &found.links;
        let holds = |unit: &Range<usize>, word: &Option<Range<usize>>| {
            word.as_ref().is_some_and(|word| unit.contains(&word.start))
        };
        let start = |word: &Option<Range<usize>>| word.as_ref().map_or(0, |word| word.start);
        let later = &row.links
            [row.links.partition_point(|&at| links[at].target_span.end <= start(&edit.target))..];
        let of_source = by_source.range(..=start(&edit.source)).next_back().map(|(_, &at)| at);
        let fit = |&at: &usize| {
            (
                holds(&links[at].target_span, &edit.target),
                holds(&links[at].source_span, &edit.source),
                at == last,
            )
        };
        // A target unit has two links at most.
        let nearby = later.iter().take(2).copied().chain(of_source);
        last = nearby.chain([last]).max_by_key(fit).unwrap_or(last);
        found.links[last].words.push(edit);
    }
}

fn nothing_found(texts: &Texts<'_>, rows: usize, method: Method) -> Diagnostic {
    let advice = match method {
        Method::Ngrams => message!("lower {} for looser parallels", setting("threshold")),
        Method::Lee => "try the default method".into(),
    };
    let columns = texts.columns.len();
    let problem =
        format!("no links: {rows} target units were compared with {columns} source units");
    Diagnostic::new(Kind::NoResult, problem)
        .mend(message!("{}, use {} for quotations shorter than a unit, or {} or an {} for another language or wording", advice, job("search"), setting("translation"), setting("encoder")))
        .about([texts.target.text.id()])
}
