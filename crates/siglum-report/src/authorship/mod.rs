//! Reports on authorship.

mod attribution;
mod changes;
mod clustering;
mod coloured;
mod places;
mod ratios;
mod rolling;
mod verification;
mod zeta;

use siglum_authorship::Subject;
use siglum_core::Result;

use crate::draw::Items;
use crate::settings::column;
use crate::{Report, ReportSettings};

/// `texts` in the groups that colour them, and a sentence for captions. `clusters` may be empty.
fn items<'a>(
    texts: &[&'a Subject],
    clusters: &[usize],
    settings: &ReportSettings,
) -> Result<(Items<'a>, String)> {
    let labelled = texts.iter().any(|text| text.label.is_some());
    let default = if labelled || clusters.is_empty() { "label" } else { "cluster" };
    let wanted = settings.colour_by.as_deref().unwrap_or(default).trim();

    let columns = texts.iter().flat_map(|text| text.metadata.keys().map(String::as_str));
    let groups: Vec<_> = match column(wanted, columns, !clusters.is_empty())? {
        Some(column) => texts.iter().map(|text| text.metadata.get(column).cloned()).collect(),
        None if wanted.eq_ignore_ascii_case("label") => {
            texts.iter().map(|text| text.label.clone()).collect()
        }
        None => clusters.iter().map(|cluster| Some(format!("cluster {cluster}"))).collect(),
    };
    let items = Items::new(texts.iter().map(|text| text.id.as_str()).collect(), &groups);
    let key =
        items.legend().next().map(|_| format!(" Colour and shape show each text's {wanted}."));
    Ok((items, key.unwrap_or_default()))
}

impl Report {
    /// Explains the pairs of the feature style, if any of `terms` is one.
    fn add_key<'a>(&mut self, mut terms: impl Iterator<Item = &'a String>) {
        if terms.any(|term| term.split(' ').any(|word| word == "*")) {
            self.note("In a pair of words, * stands for any word of five letters or more.");
        }
    }
}

/// Terms in quotation marks, with commas between.
fn quoted<'a>(terms: impl IntoIterator<Item = &'a String>) -> String {
    Vec::from_iter(terms.into_iter().map(|term| format!("“{term}”"))).join(", ")
}

fn decimal(number: f64) -> String {
    format!("{number:.2}").replace('-', "−")
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}
