//! Networks for Gephi.

use siglum_cluster::Edge;
use siglum_core::Result;

use super::names::{check_names, on_one_line};
use crate::spreadsheet::gephi_cell;

/// The CSV of `edges` that Gephi imports, with the texts' `names` as nodes.
///
/// The weights are stylo's. Each pair is written once, where stylo writes it in both directions.
///
/// # Errors
/// If an edge ends at a text that has no name.
///
/// ```
/// let mut network = siglum_cluster::Network::new(2);
/// network.add(ndarray::array![[0.0, 1.0], [1.0, 0.0]].view())?;
/// let csv = siglum_formats::gephi_edges(&network.edges(), &["Emma", "Mill, The"])?;
/// assert_eq!(csv, "Source,Target,Weight,Type\nEmma,\"Mill, The\",6,undirected\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn gephi_edges(edges: &[Edge], names: &[impl AsRef<str>]) -> Result<String> {
    let cell = |text: usize| {
        check_names(names.len(), names.len().max(text.saturating_add(1)))?;
        Result::<_>::Ok(gephi_cell(&on_one_line(names[text].as_ref())))
    };
    let mut csv = String::from("Source,Target,Weight,Type\n");
    for edge in edges {
        csv +=
            &format!("{},{},{},undirected\n", cell(edge.source)?, cell(edge.target)?, edge.weight);
    }
    Ok(csv)
}
