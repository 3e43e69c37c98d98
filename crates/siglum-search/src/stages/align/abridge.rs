//! Sentences gathered from a long stretch of the source, to one abridgement.

use std::cmp::Reverse;

use super::cover::Cover;
use super::fragment::Fragment;
use crate::stages::weigh::BIT;

/// The least score of a piece, which is also the cost of adding it.
const PIECE: i64 = 30 * BIT as i64;
/// The most target words in a piece, between two pieces, and in the whole.
const LONGEST_PIECE: usize = 80;
const LONGEST_GAP: u32 = 30;
const LONGEST_WHOLE: usize = 200;

/// Joins short passages that adjoin in the target and lie within `max_omission` in the source.
pub(super) fn join_abridgements(mut passages: Vec<Fragment>, max_omission: u32) -> Vec<Fragment> {
    if passages.len() < 2 {
        return passages;
    }
    passages.sort_by_key(|passage| Reverse(passage.score));
    let mut explained = Cover::default();
    let (mut pieces, mut rest): (Vec<_>, Vec<_>) = passages.into_iter().partition(|passage| {
        let is_best = passage.score >= PIECE && explained.share(&passage.target) < 0.5;
        if is_best {
            explained.insert(&passage.target);
        }
        is_best && passage.target.len() <= LONGEST_PIECE
    });
    pieces.sort_by_key(|piece| piece.target.start);
    let adjoin = |a: &Fragment, b: &Fragment| {
        let [source, target] = a.gaps(b);
        source <= max_omission && target <= LONGEST_GAP
    };
    for run in pieces.chunk_by(adjoin) {
        let mut whole = run[0].clone();
        run[1..]
            .iter()
            .for_each(|piece| whole.take_in(piece, piece.score - PIECE, piece.agreement));
        if whole.target.len() <= LONGEST_WHOLE && is_abridgement(run) {
            rest.push(whole);
        } else {
            rest.extend_from_slice(run);
        }
    }
    rest
}

/// Verbatim quotations stay apart, and so does one passage with a chance neighbour.
fn is_abridgement(pieces: &[Fragment]) -> bool {
    let agreement: usize = pieces.iter().map(|piece| piece.agreement as usize).sum();
    let words: usize = pieces.iter().map(|piece| piece.source.len() + piece.target.len()).sum();
    let worths = || pieces.iter().map(|piece| piece.score - PIECE);
    10 * agreement < 9 * words && 10 * worths().max().unwrap_or(0) <= 9 * worths().sum::<i64>()
}
