//! The part of all pairs of units through which the alignment may pass.

use std::ops::Range;

use super::group::Candidate;

/// How far it may stray from an anchor, and from the straight way between two that lie far apart.
const SLACK: usize = 4;
const REACH: usize = 40;

/// For each border between the source's units, its start and end included, those of the target that it may meet.
pub(super) struct Band {
    pub(super) rows: Vec<Range<usize>>,
    /// The nodes before each row, and then all.
    starts: Vec<usize>,
}

impl Band {
    /// The `anchors` are in order, in texts of these `lengths`.
    pub(super) fn along(anchors: &[Candidate], lengths: [usize; 2]) -> Self {
        let mut rows = vec![(usize::MAX, 0); lengths[0] + 1];
        let corners = anchors.iter().map(|anchor| anchor.units.each_ref().map(|units| units.start));
        let corners = Vec::from_iter([[0, 0]].into_iter().chain(corners).chain([lengths]));
        for two in corners.windows(2) {
            let ([top, left], [bottom, right]) = (two[0], two[1]);
            let (height, width) = (bottom - top, right - left);
            let straight =
                |row: usize| left + width * (row.clamp(top, bottom) - top) / height.max(1);
            let near = top.saturating_sub(SLACK)..=lengths[0].min(bottom + SLACK);
            for (row, own) in near.clone().zip(&mut rows[near]) {
                let first = straight(row.saturating_sub(REACH))
                    .min(straight(row).saturating_sub(REACH))
                    .max(left);
                let last = if row + REACH > bottom {
                    right
                } else {
                    straight(row + REACH).max(straight(row) + REACH).min(right)
                };
                *own = (
                    own.0.min(first.saturating_sub(SLACK)),
                    own.1.max(lengths[1].min(last + SLACK)),
                );
            }
        }
        Self::new(rows.into_iter().map(|(first, last)| first..last + 1).collect())
    }

    pub(super) fn new(rows: Vec<Range<usize>>) -> Self {
        let mut starts = vec![0];
        rows.iter().for_each(|row| starts.push(starts[starts.len() - 1] + row.len()));
        Self { rows, starts }
    }

    pub(super) fn nodes(&self) -> usize {
        self.starts[self.rows.len()]
    }

    /// The number of the node at which these borders meet, if they may.
    #[inline]
    pub(super) fn node(&self, row: usize, column: usize) -> Option<usize> {
        let columns = self.rows.get(row)?;
        columns.contains(&column).then(|| self.starts[row] + column - columns.start)
    }

    /// For each unit of one `side`, the units of the other that may stand in a group with it.
    pub(super) fn opposite(&self, side: usize) -> Vec<Range<usize>> {
        let lengths = [self.rows.len() - 1, self.rows[self.rows.len() - 1].end - 1];
        let (largest, rows) = (super::group::LARGEST, &self.rows);
        let of = |unit: usize| match side {
            0 => {
                rows[(unit + 1).saturating_sub(largest)].start
                    ..rows[lengths[0].min(unit + largest)].end - 1
            }
            _ => {
                rows.partition_point(|row| row.end + largest <= unit + 1)
                    ..rows.partition_point(|row| row.start <= unit + largest) - 1
            }
        };
        (0..lengths[side]).map(of).collect()
    }
}
