//! What both decoders deal in: the possible origins of a target unit, and the ones chosen.

use std::ops::{Range, RangeInclusive};

use crate::Score;
use crate::texts::Columns;

/// One target unit against every column.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) single: Vec<f32>,
    /// Against a column joined to the next, which is meaningless at the end of a source.
    pub(crate) pair: Vec<f32>,
}

/// A possible origin of a target unit: one column, or two in a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Origin {
    pub(crate) first: usize,
    pub(crate) last: usize,
    pub(crate) similarity: f32,
}

/// A derived unit in a reading of the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// Counted from the first row decoded.
    pub(crate) row: usize,
    pub(crate) origin: Origin,
    pub(crate) score: Score,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Opens,
    Continues,
    /// Passed over by Lee's Prox and Order.
    Skipped,
}

impl Origin {
    pub(crate) fn columns(&self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    /// Every origin in `row`, in order.
    pub(crate) fn all(row: &Row, columns: &Columns) -> impl Iterator<Item = Self> {
        columns.each().flat_map(|source| Self::within(row, source))
    }

    /// Every origin that lies within `columns` of one source, in order.
    pub(crate) fn within(row: &Row, columns: Range<usize>) -> impl Iterator<Item = Self> {
        (2 * columns.start..2 * columns.end - 1).map(|half| {
            let (first, last) = (half / 2, half.div_ceil(2));
            let cells = if first == last { &row.single } else { &row.pair };
            Self { first, last, similarity: cells[first] }
        })
    }

    /// Adds this origin to a list that is in order or, if it is there, keeps the higher similarity.
    pub(crate) fn raise(self, origins: &mut Vec<Self>) {
        match origins
            .binary_search_by_key(&self.columns().into_inner(), |other| (other.first, other.last))
        {
            Ok(place) => origins[place].similarity = origins[place].similarity.max(self.similarity),
            Err(place) => origins.insert(place, self),
        }
    }

    /// Adds this origin to a list that is in order, unless it is there.
    pub(crate) fn join(self, origins: &mut Vec<Self>) {
        if let Err(place) = origins
            .binary_search_by_key(&self.columns().into_inner(), |other| (other.first, other.last))
        {
            origins.insert(place, self);
        }
    }
}

/// The places of the origins that begin within `columns`, in a list that is in order.
#[inline]
pub(crate) fn beginning_within(origins: &[Origin], columns: Range<usize>) -> Range<usize> {
    let start = origins.partition_point(|origin| origin.first < columns.start);
    start..start + origins[start..].iter().take_while(|origin| origin.first < columns.end).count()
}

/// Keeps the `N` greatest of what it is offered, the greatest first and the earlier among equals.
pub(crate) struct Best<K, T, const N: usize>(pub(crate) Vec<(K, T)>);

impl<K: PartialOrd, T, const N: usize> Best<K, T, N> {
    pub(crate) fn new() -> Self {
        Self(Vec::with_capacity(N + 1))
    }

    #[inline]
    pub(crate) fn offer(&mut self, key: K, item: T) {
        if self.0.get(N - 1).is_none_or(|(least, _)| key > *least) {
            self.insert(key, item);
        }
    }

    #[inline(never)]
    fn insert(&mut self, key: K, item: T) {
        let place = self.0.iter().filter(|(other, _)| *other >= key).count();
        self.0.insert(place, (key, item));
        self.0.truncate(N);
    }
}
