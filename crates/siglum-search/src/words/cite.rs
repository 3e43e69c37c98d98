//! Numbers of words to a match in bytes and references.

use std::collections::BTreeMap;
use std::ops::Range;

use super::layout::Laid;
use crate::{Agreement, Basis, Match, Piece, Step};

/// A [`Step`] in words. Here each pair is the source's and then the target's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub(crate) words: [Range<u32>; 2],
    pub(crate) agreement: Agreement,
    pub(crate) bits: f64,
}

/// Of two `links` that cross, the later in the list is the one that moved.
pub(crate) fn cite(
    layouts: [&dyn Laid; 2],
    score: f64,
    similarity: f64,
    pieces: &[[Range<u32>; 2]],
    links: &[Link],
) -> Match {
    let sides =
        if layouts[0].identity().yields_to(layouts[1].identity()) { [1, 0] } else { [0, 1] };
    let spans = |pieces: &[[Range<u32>; 2]]| {
        sides.map(|side| layouts[side].span(&mut pieces.iter().map(|piece| &piece[side])))
    };
    let mut in_order = BTreeMap::new();
    let step = |link: &Link| {
        let [from, to] = [link.words[0].start, link.words[1].start];
        let moved = in_order.range(..to).next_back().is_some_and(|(_, &before)| before > from)
            || in_order.range(to..).next().is_some_and(|(_, &after)| after < from);
        if !moved {
            in_order.insert(to, from);
        }
        let [source, target] = sides.map(|side| layouts[side].letters(&link.words[side]));
        let Link { agreement, bits, .. } = *link;
        Step { source, target, words: link.words[0].len(), agreement, moved, bits }
    };
    let mut path: Vec<Step> = links.iter().map(step).collect();
    path.sort_unstable_by_key(|step| step.target.start);
    let [source, target] = spans(pieces);
    let piece = |piece| {
        let [source, target] = spans(std::slice::from_ref(piece));
        Piece { source, target }
    };
    let mut pieces: Vec<Piece> = pieces.iter().filter(|_| pieces.len() > 1).map(piece).collect();
    pieces.sort_unstable_by_key(|piece| piece.target.start);
    let directed = layouts[sides[0]].identity().is_source_of(layouts[sides[1]].identity());
    let basis = Basis::Wording;
    Match {
        score,
        similarity,
        basis,
        cluster: 0,
        directed,
        source,
        target,
        pieces,
        path,
        context: None,
    }
}
