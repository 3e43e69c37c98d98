//! Reports on authorship.

mod attribution;
mod clustering;
mod rolling;
mod zeta;

use std::collections::BTreeSet;

use siglum_authorship::Subject;

use crate::draw::Groups;
use crate::{ReportError, ReportSettings};

/// The groups that colour `texts`, and a sentence for captions. `clusters` may be empty.
fn groups(
    texts: &[&Subject],
    clusters: &[usize],
    settings: &ReportSettings,
) -> Result<(Groups, String), ReportError> {
    let by_label = || Groups::new(texts.iter().map(|text| text.label.as_ref()));
    let by_cluster =
        || Groups::new(clusters.iter().map(|cluster| Some(format!("cluster {cluster}"))));
    let labelled = texts.iter().any(|text| text.label.is_some());
    let default = if labelled || clusters.is_empty() { "label" } else { "cluster" };
    let wanted = settings.colour_by.as_deref().unwrap_or(default).trim();

    let columns: BTreeSet<&str> =
        texts.iter().flat_map(|text| text.metadata.keys().map(String::as_str)).collect();
    let groups = match columns.iter().find(|column| column.to_lowercase() == wanted.to_lowercase())
    {
        Some(&column) => Groups::new(texts.iter().map(|text| text.metadata.get(column))),
        None if wanted.eq_ignore_ascii_case("label") => by_label(),
        None if wanted.eq_ignore_ascii_case("cluster") && !clusters.is_empty() => by_cluster(),
        None => {
            let own = ["label"].into_iter().chain((!clusters.is_empty()).then_some("cluster"));
            let available = Vec::from_iter(own.chain(columns)).join(", ");
            return Err(ReportError::NoColumn { column: wanted.to_owned(), available });
        }
    };
    let key = if groups.legend().next().is_some() {
        format!(" Colour and shape show each text's {wanted}.")
    } else {
        String::new()
    };
    Ok((groups, key))
}

fn ids<'a>(texts: &[&'a Subject]) -> Vec<&'a str> {
    texts.iter().map(|text| text.id.as_str()).collect()
}

fn decimal(number: f64) -> String {
    format!("{number:.2}").replace('-', "−")
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}
