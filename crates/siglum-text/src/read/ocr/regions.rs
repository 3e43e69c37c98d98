//! The regions of a page that are no running text.

use crate::read::draft::Aside;

/// What a region is, by PAGE's types and the labels of SegmOnto and Transkribus.
pub(super) fn aside_of(label: &str) -> Option<Aside> {
    let label = label.split([':', '#']).next()?.to_lowercase().replace(['-', '_', ' '], "");
    match label.trim_end_matches("zone") {
        "header"
        | "footer"
        | "pagenumber"
        | "signaturemark"
        | "catchword"
        | "runningtitle"
        | "runninghead"
        | "numbering"
        | "quiremarks"
        | "stamp"
        | "digitizationartefact" => Some(Aside::Furniture),
        "footnote" | "footnotecontinued" | "endnote" | "marginalia" | "margintext"
        | "apparatus" => Some(Aside::Note),
        "tocentry" => Some(Aside::Contents),
        _ => None,
    }
}
