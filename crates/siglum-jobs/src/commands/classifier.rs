//! What the jobs that learn authors share.

use siglum_authorship::{AttributionSettings, Calibration, Classifier, Confusion, Place, Prior};
use siglum_core::Result;
use siglum_distance::Distance;
use siglum_features::Ranking;

use crate::record::Record;
use crate::study::Study;
use crate::table::{and, row};
use crate::{Table, TermOptions};

/// The most authors whose confusion matrix fits across a terminal.
const AUTHORS_SHOWN: usize = 8;

pub(super) fn settings(
    study: &mut Study<'_>,
    classifier: Option<Classifier>,
    distance: Option<Distance>,
    terms: &TermOptions,
) -> Result<AttributionSettings> {
    ensure!(
        distance.is_none() || matches!(classifier, None | Some(Classifier::Delta)),
        "this classifier has no {}", distance;
        "give {}", classifier = "delta"
    );
    let mut settings = AttributionSettings::default();
    settings.classifier = classifier.or(distance.and(Some(Classifier::Delta))).unwrap_or_default();
    settings.distance = distance.unwrap_or_default();
    (settings.counting, settings.terms) = terms.settings(study)?;
    Ok(settings)
}

pub(super) fn record(settings: &AttributionSettings, terms_used: usize, is_table: bool) -> Record {
    let is_delta = settings.classifier == Classifier::Delta;
    let ranking = if is_delta { settings.terms.ranking } else { Ranking::MeanFrequency };
    Record::of_terms(settings, terms_used, (!is_table).then_some(ranking))
        .only_if(is_delta, &["/distance"])
        .with("/prior", &settings.prior)
        .only_if(settings.prior != Prior::default(), &["/prior"])
}

/// The cells that are not zero.
pub(super) fn confusion_table(Confusion { authors, counts, .. }: &Confusion) -> Table<'_> {
    let cells = authors.iter().zip(counts).flat_map(move |(author, counts)| {
        let found = authors.iter().zip(counts).filter(|&(_, &count)| count > 0);
        found.map(move |(nearest, &count)| row![author, nearest, count])
    });
    Table::new("confusion", ["author", "nearest", "texts"], cells).titled("Who was taken for whom")
}

/// The matrix itself, if it fits.
pub(super) fn confusion_overview(confusion: &Confusion) -> Table<'_> {
    let Confusion { authors, counts, .. } = confusion;
    if authors.len() > AUTHORS_SHOWN {
        return confusion_table(confusion);
    }
    let rows = authors.iter().zip(counts).map(|(author, counts)| and(row![author], counts.clone()));
    Table::new("confusion", ["author"], rows)
        .and_columns(authors)
        .titled("Who (a row) was taken for whom (a column)")
}

/// None if the likelihood ratios could not be tested.
pub(super) fn ratios_table(calibration: &Calibration) -> Option<Table<'_>> {
    let test = calibration.ratios.as_ref()?;
    let rows = test.bands.iter().map(|band| row![band.from, band.to, band.own, band.strangers]);
    let title = format!(
        "The scores of known texts held out: the shares for their own author and for strangers (Cllr {:.2})",
        test.cllr
    );
    Some(Table::new("ratios", ["from", "to", "own", "strangers"], rows).titled(title))
}

/// The first few of `terms`, for one cell of a table.
pub(super) fn some_terms<'a>(terms: impl Iterator<Item = &'a String>) -> String {
    // A term may be a comma, or hold one.
    let shown = |term: &String| match term.contains([',', ' ']) {
        true => format!("“{term}”"),
        false => term.clone(),
    };
    Vec::from_iter(terms.take(6).map(shown)).join(", ")
}

/// Where the text with each id lies, and what cannot be decided.
pub(super) fn place_tables<'a>(
    texts: impl Iterator<Item = (&'a String, &'a Option<Place>)> + Clone + 'a,
) -> [Table<'a>; 2] {
    let placed = texts.filter_map(|(id, place)| Some((id, place.as_ref()?)));
    let places = placed.clone().map(|(id, place)| row![id, place.likeness, &place.summary]);
    let limits =
        placed.flat_map(|(id, place)| place.limits.iter().map(move |limit| row![id, limit]));
    [
        Table::new("places", ["id", "likeness", "place"], places)
            .titled("How like the author each text is, beside the known texts"),
        Table::new("limits", ["id", "limit"], limits).titled("What these texts cannot decide"),
    ]
}
