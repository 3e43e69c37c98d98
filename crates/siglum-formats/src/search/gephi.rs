//! Who draws on whom, as Gephi's tables of edges and nodes.

use siglum_search::{Borrowing, Network, Party};

use crate::spreadsheet::gephi_cell;

/// The CSV of edges, each from a source to the party that draws on it, and weighted by its words.
pub fn gephi_borrowings(network: &Network) -> String {
    let edge = |&Borrowing { source, target, directed, matches, words, share, .. }: &Borrowing| {
        let [source, target] =
            [source, target].map(|party| network.parties.get(party).map(|it| gephi_cell(&it.id)));
        let kind = if directed { "directed" } else { "undirected" };
        Some(format!("{},{},{words},{kind},{matches},{share}\n", source?, target?))
    };
    let edges = network.borrowings.iter().filter_map(edge);
    ["Source,Target,Weight,Type,matches,share\n".to_owned()].into_iter().chain(edges).collect()
}

/// The CSV of the nodes that those edges join, each with its words and the share of them that is borrowed.
pub fn gephi_parties(network: &Network) -> String {
    let node = |Party { id, name, texts, words, shared, borrowed, borrowed_share, .. }: &Party| {
        format!(
            "{},{},{texts},{words},{shared},{borrowed},{borrowed_share}\n",
            gephi_cell(id),
            gephi_cell(name)
        )
    };
    let nodes = network.parties.iter().map(node);
    ["Id,Label,texts,words,shared,borrowed,borrowed_share\n".to_owned()]
        .into_iter()
        .chain(nodes)
        .collect()
}
