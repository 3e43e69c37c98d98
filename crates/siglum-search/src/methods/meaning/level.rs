//! Units, or clauses, compared with all that they may meet.

use std::ops::Range;

use itertools::iproduct;
use siglum_core::Result;
use siglum_encoder::{Comparison, Neighbours};

use super::passages::Passages;
use crate::source::Scope;
use crate::words::layout::Layout;
use crate::{Match, Role};

/// How many of its nearest sources a passage may match.
const NEAREST: usize = 4;
/// Sentences of one text that lie nearer than this share their subject, and repeat nothing.
const APART: usize = 10;

/// A source's passage and a target's.
pub(super) type Pair = [usize; 2];

pub(super) struct Level<'a> {
    pub(super) passages: &'a Passages<'a>,
    pub(super) comparison: &'a dyn Comparison,
    neighbours: Neighbours<'a>,
    layouts: &'a [Layout],
    targets: Range<usize>,
    /// The surprise that chance gives once among all the pairs.
    pub(super) trials: f32,
}

impl<'a> Level<'a> {
    /// Sources come before targets in the `layouts`.
    pub(super) fn new(
        passages: &'a Passages<'a>,
        comparison: &'a dyn Comparison,
        layouts: &'a [Layout],
        scope: &Scope,
        within: bool,
    ) -> Result<Self> {
        let sources = layouts.partition_point(|layout| layout.identity.role != Role::Target);
        let first_target = layouts.partition_point(|layout| layout.identity.role == Role::Source);
        let sides = [&passages.of_text[..sources], &passages.of_text[first_target..]];
        let allowed = |side: usize, passage: usize, run: usize| {
            let (own, others) = (passages.places[passage].0, sides[1 - side][run].clone());
            let [source, target] = if side == 0 { [own, first_target + run] } else { [run, own] };
            match (source == target && within, side) {
                (true, 0) => passage + APART..others.end,
                (true, _) => others.start..(passage + 1).saturating_sub(APART),
                _ if scope.pairs(&layouts[source].identity, &layouts[target].identity) => others,
                _ => 0..0,
            }
        };
        let neighbours = Neighbours::find(comparison, &passages.wording, sides, allowed)?;
        let targets = sides[1].first().map_or(0..0, |first| first.start..passages.places.len());
        Ok(Self { passages, comparison, trials: neighbours.trials(), neighbours, layouts, targets })
    }

    /// The likeliest pairs with their surprise, in the order of the targets.
    pub(super) fn likeliest(&self) -> impl Iterator<Item = (Pair, f32)> {
        let pairs = self.targets.clone().flat_map(|target| {
            self.neighbours.of(1, target).take(NEAREST).map(move |source| [source, target])
        });
        pairs.map(|pair| (pair, self.neighbours.surprise(pair)))
    }

    /// The passages that each piece of a match touches, on the sides that they were compared on.
    pub(super) fn touched(&self, found: &Match) -> Vec<[Range<usize>; 2]> {
        let [source, target] =
            [&found.source, &found.target].map(|span| &self.layouts[span.text].identity);
        let is_turned = source.role == Role::Both && target.rank() < source.rank();
        let whole = found.pieces.is_empty().then_some([&found.source, &found.target]);
        let pieces = found.pieces.iter().map(|piece| [&piece.source, &piece.target]).chain(whole);
        let sides =
            pieces.map(|spans| spans.map(|span| self.passages.touching(span.text, &span.range())));
        sides
            .map(|[source, target]| if is_turned { [target, source] } else { [source, target] })
            .collect()
    }

    /// How far the most alike of the passages that a match touches lie above a passage's best by chance.
    pub(super) fn support(&self, found: &Match) -> f32 {
        /// A longer match needs no support, and so its opening speaks for it.
        const MOST: usize = 6;
        let pieces = self.touched(found).into_iter().take(MOST);
        let pairs =
            pieces.flat_map(|[sources, targets]| iproduct!(sources.take(MOST), targets.take(MOST)));
        pairs.map(|pair| self.neighbours.surprise(pair.into())).fold(0.0, f32::max)
            - self.trials / 2.0
    }
}
