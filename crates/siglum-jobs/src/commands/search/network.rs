//! The tables of who draws on whom.

use siglum_search::Network;

use crate::Table;
use crate::table::row;

pub(super) fn tables(network: &Network) -> [Table<'_>; 2] {
    let Network { parties, borrowings, .. } = network;
    let borrowings = borrowings.iter().map(|it| {
        let [source, target] = [it.source, it.target].map(|party| &parties[party].name);
        row![source, target, usize::from(it.directed), it.matches, it.words, it.share]
    });
    let parties = parties
        .iter()
        .map(|it| row![&it.name, it.texts, it.words, it.shared, it.borrowed, it.borrowed_share]);
    [
        Table::new(
            "borrowings",
            ["source", "target", "directed", "matches", "words", "share"],
            borrowings,
        )
        .titled("Who draws on whom; where `directed` is 0, the two only share wording"),
        Table::new(
            "parties",
            ["name", "texts", "words", "shared", "borrowed", "borrowed_share"],
            parties,
        ),
    ]
}
