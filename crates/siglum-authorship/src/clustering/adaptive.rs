//! The default method: texts are grouped by the likeness that the model of evidence measures.

use siglum_cluster::{Linkage, agglomerate_by};
use siglum_core::{Diagnostic, Kind, Result, message, setting};
use siglum_distance::MAX_ROWS;
use siglum_features::{Counts, Feature, Sampling};
use siglum_text::Corpus;

use super::close;
use super::copies::Copies;
use super::describe::Finding;
use super::geometry::{Angles, Squares};
use super::number::by_evidence;
use super::partition::{settle, total_worth};
use crate::constants::{LIKENESS_WEIGHT, LONG_TEXT, MOST_CLOSE_AUTHORS, REDUNDANCY};
use crate::editions::{Terms, level};
use crate::evidence::shares;
use crate::known::{by_content, usual_length};
use crate::numeric::{best_by, columns_of, sizes};
use crate::peak::Peak;
use crate::style::{self, Source, Space, Tally};
use crate::subject::unequal_lengths;
use crate::{Choice, ClusterSettings, Clustering, Subject};

pub(super) fn cluster(corpus: &Corpus, settings: &ClusterSettings) -> Result<Clustering> {
    let counts = count(corpus, settings)?;
    let texts = Subject::all(counts.samples());
    let order = by_content(&counts);
    let Terms { vocabulary, warnings } =
        level(&counts, &order, &vec![0; order.len()], &settings.terms)?;
    Peak::of(texts.len(), vocabulary.terms().len(), 0).adaptive(settings)?;
    let tally = Tally::new(&vocabulary, &counts)?;
    let ordered = tally.select(&order);
    let frequencies = tally.into_percentages();
    let copies = Copies::among(frequencies.view(), settings.k)?;
    let (space, yardstick) =
        Space::fit(Source { counts: &counts, rows: &order, vocabulary: &vocabulary }, &ordered)?;
    let mut warnings = [counts.warnings(), &warnings].concat();
    warnings.extend(unequal_lengths(counts.samples()));
    drop(counts);

    let points = ordered.map_blocks(vocabulary.terms().len(), |block| space.points(block));
    let is_close =
        yardstick.could_be_one_author() && settings.k.is_none_or(|k| k <= MOST_CLOSE_AUTHORS);
    let steady = is_close
        .then(|| columns_of(space.standardise(&ordered).view(), &space.steady_words(&vocabulary)));
    let shares = shares(&ordered.words, yardstick.variation);
    // Fresh memory costs more than the arithmetic here, so what is done with is given back.
    drop(ordered);
    let squared = Squares::new(points.view());
    let points = Some(points).filter(|_| settings.figures).unwrap_or_default();
    let (grouped, mut choice) = match (steady, settings.k) {
        (Some(words), k) => close::divide(&squared, words, k, settings.seed),
        (None, Some(k)) => (into_k(&squared, k)?, None),
        (None, None) => into_any_number(&squared, &shares)?,
    };
    if let Some(choice) = &mut choice {
        choice.variation = Some(yardstick.variation);
        if order.len() > 1 && sizes(&grouped).len() == 1 {
            let problem = "several authors of one narrow genre can vary as little as one";
            let hint = message!("if there must be more, give {}", setting("k"));
            warnings.push(Diagnostic::new(Kind::Labels, problem).mend(hint));
        }
    }

    let mut place_of = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &row)| place_of[row] = place);
    let clusters = Vec::from_iter(place_of.iter().map(|&place| grouped[place]));
    // One cluster has no strangers to be measured against.
    let centring =
        if sizes(&grouped).len() == 1 { Vec::from_iter(0..order.len()) } else { grouped };
    let tree = |angles: &Angles<'_>| {
        agglomerate_by(order.len(), |a, b| angles.get(place_of[a], place_of[b]), Linkage::WardD)
    };
    let angles = Angles::new(&squared, &centring);
    let distance = |one: usize, other: usize| angles.get(place_of[one], place_of[other]);
    let finding = Finding {
        texts,
        terms: vocabulary.terms(),
        frequencies: frequencies.view(),
        clusters: copies.reunite(clusters, distance),
        choice,
        warnings,
    };
    let found = finding.describe(
        settings,
        distance,
        || tree(&angles),
        |terms| {
            let squared = Squares::new(columns_of(points.view(), terms).view());
            Ok(tree(&Angles::new(&squared, &centring)))
        },
    )?;
    Ok(Clustering { feature: Some(vocabulary.feature()), ..found })
}

/// Long texts are told apart as well by their words alone, which are counted in a third of the time.
fn count(corpus: &Corpus, settings: &ClusterSettings) -> Result<Counts> {
    let mut counting = settings.counting.clone();
    counting.feature = Some(style::feature(&counting, &settings.terms));
    let is_free = settings.counting.feature.is_none() && counting.sampling == Sampling::Whole;
    if is_free && counting.feature() == Feature::Style {
        let words = style::count(corpus, &settings.counting)?;
        if usual_length(&words) >= LONG_TEXT {
            return Ok(words);
        }
    }
    style::count(corpus, &counting)
}

/// Groups texts, given their `squared` distances and the author's usual share of each. The centre
/// and the clusters depend on each other, so both are found twice.
fn into_any_number(squared: &Squares, shares: &[f64]) -> Result<(Vec<usize>, Option<Choice>)> {
    let round = |clusters: &[usize]| {
        let angles = Angles::new(squared, clusters);
        by_evidence(|one, other| angles.get(one, other), shares)
    };
    let (first, _) = round(&Vec::from_iter(0..shares.len()))?;
    round(&first)
}

/// Ward's tree and K-means suit authors of like output. Average linkage keeps a prolific author
/// whole, and wins if its unequal sizes are likelier by more than it loses in likeness.
fn into_k(squared: &Squares, k: usize) -> Result<Vec<usize>> {
    let texts = squared.texts();
    let round = |clusters: &[usize], linkage, redundancy| -> Result<_> {
        let angles = Angles::new(squared, clusters);
        let cut = agglomerate_by(texts, |one, other| angles.get(one, other), linkage).cut(k)?;
        let settled = settle(angles.likeness(), cut, redundancy);
        Ok((settled, angles))
    };
    let even =
        || round(&round(&Vec::from_iter(0..texts), Linkage::WardD, 1.0)?.0, Linkage::WardD, 1.0);
    let uneven = || {
        let first =
            agglomerate_by(texts, |one, other| squared.get(one, other), Linkage::Average).cut(k)?;
        round(&first, Linkage::Average, REDUNDANCY)
    };
    // Two trees at once take no more memory than one of the most texts.
    let (even, uneven) =
        if texts <= MAX_ROWS / 2 { rayon::join(even, uneven) } else { (even(), uneven()) };
    let ((even, angles), (uneven, other_angles)) = (even?, uneven?);
    let merit = |clusters: &Vec<usize>| {
        let prior: f64 =
            sizes(clusters).into_iter().map(|size| size as f64 * (size as f64).ln()).sum();
        // Each partition looks best from its own centre.
        let worth = [&angles, &other_angles].map(|angles| total_worth(angles.likeness(), clusters));
        prior + LIKENESS_WEIGHT * (worth[0] + worth[1])
    };
    Ok(best_by([even, uneven], merit).unwrap_or_default())
}
