//! Reports on reuse: where the shared passages lie, and the passages side by side.

mod alignment;
mod concordance;
mod desk;
mod lists;
mod marked;
mod network;
mod overview;
mod parts;
mod search;
mod synopsis;
mod three_ways;
mod track;
mod translation;

use siglum_core::Result;
use siglum_text::Text;

pub(crate) use self::marked::direction;
use crate::page::other_text;

/// The id of a pair's row in the synopsis.
fn anchor(pair: usize) -> String {
    format!("p{}", pair + 1)
}

/// Checks that `texts` are those that a result calls `ids`.
fn same_texts<'a>(ids: impl IntoIterator<Item = &'a String>, texts: &[&Text]) -> Result<()> {
    let differs =
        |(index, id): &(usize, &String)| texts.get(*index).is_none_or(|text| text.id() != *id);
    ids.into_iter().enumerate().find(differs).map_or(Ok(()), |(_, id)| Err(other_text(id)))
}
