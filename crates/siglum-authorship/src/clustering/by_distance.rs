//! The methods that start from a matrix and a plain distance: stylo's, and Aaronson's.

use ndarray::ArrayView2;
use siglum_cluster::{KMedoidsSettings, agglomerate, check_clusters, kmeans, kmedoids};
use siglum_core::Result;
use siglum_distance::{Distance, check_rows, distances};
use siglum_features::{MarkerVocabulary, MarkerVocabularySettings, Parsing, measure};
use siglum_text::Corpus;

use super::copies::Copies;
use super::describe::Finding;
use super::number::choose_cut;
use crate::numeric::columns_of;
use crate::peak::Peak;
use crate::subject::unequal_lengths;
use crate::table::Table;
use crate::{ClusterMethod, ClusterSettings, Clustering, Subject};

/// Aaronson, "Stylometric clustering" (2001): markers of equal weight, and K-means. The paper has no
/// dendrogram and is given K, so both come from the tree on the same matrix.
pub(super) fn aaronson(corpus: &Corpus, settings: &ClusterSettings) -> Result<Clustering> {
    let aaronson = &settings.aaronson;
    // Parsing is slow, so what can be refused is refused before it.
    let count = corpus.map(|_| ())?.len();
    check_rows(count)?;
    check_clusters(settings.k.unwrap_or(1), count)?;
    Peak::of(count, 0, 0).by_distance(settings)?;

    let measurements = measure(corpus, &aaronson.measuring)?;
    let matrix = |columns| MarkerVocabulary::fit(&measurements, columns)?.matrix(&measurements);
    let mut unscaled = MarkerVocabularySettings::default();
    unscaled.most_frequent = aaronson.columns.most_frequent;
    let percentages = matrix(&unscaled)?.into_values() * 100.0;

    let mut warnings = measurements.warnings();
    warnings.extend(unequal_lengths(measurements.samples()));
    warnings.extend(measurements.parsing().and_then(Parsing::losses));
    let texts = Subject::all(measurements.samples());
    let table = Table { texts, matrix: matrix(&aaronson.columns)?, warnings };
    let distance = if aaronson.norm == 2.0 { Distance::Euclidean } else { Distance::Manhattan };
    group(table, Some(percentages.view()), distance, settings)
}

/// The clusters are described by their `frequencies`, if the table holds other figures.
pub(super) fn group(
    Table { texts, matrix, warnings }: Table,
    frequencies: Option<ArrayView2<'_, f64>>,
    distance: Distance,
    settings: &ClusterSettings,
) -> Result<Clustering> {
    let rows = matrix.values();
    let copies = Copies::among(rows, settings.k)?;
    Peak::of(rows.nrows(), rows.ncols(), 0).by_distance(settings)?;
    let measured = distances(rows, distance)?;
    let tree = agglomerate(measured.view(), settings.linkage)?;
    let choice = settings.k.is_none().then(|| choose_cut(measured.view(), &tree, copies.0.len()));
    // A single text leaves no candidates.
    let k = settings.k.or_else(|| Some(choice.as_ref()?.candidates.first()?.k)).unwrap_or(1);
    let clusters = match settings.method {
        ClusterMethod::Medoids => {
            let mut search = KMedoidsSettings::default();
            (search.clusters, search.seed) = (k, settings.seed);
            kmedoids(measured.view(), &search)?.clusters
        }
        ClusterMethod::Aaronson => {
            let mut search = settings.aaronson.search();
            (search.clusters, search.seed) = (k, settings.seed);
            kmeans(rows, &search)?.clusters
        }
        _ => tree.cut(k)?,
    };
    let between = |one, other| measured[[one, other]];
    let finding = Finding {
        texts,
        terms: matrix.columns(),
        frequencies: frequencies.as_ref().map_or(rows, |own| own.view()),
        clusters: copies.reunite(clusters, between),
        choice,
        warnings,
    };
    finding.describe(
        settings,
        between,
        || tree,
        |terms| {
            agglomerate(
                distances(columns_of(rows, terms).view(), distance)?.view(),
                settings.linkage,
            )
        },
    )
}
