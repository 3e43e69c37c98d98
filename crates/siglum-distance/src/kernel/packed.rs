//! Rows rearranged so that a kernel reads them in one direction.

use ndarray::{ArrayView2, Axis, aview_mut1};
use rayon::prelude::*;

/// The rows in a panel. Every kernel's tile divides it.
pub(super) const PANEL: usize = 24;

/// One column's values for the rows of a panel, aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [f64; PANEL]);

pub(super) type Panel = Vec<Column>;

/// A matrix cut into panels of rows, the last one padded with zeros.
pub(crate) struct Packed {
    panels: Vec<Panel>,
    sizes: Vec<f64>,
}

impl Packed {
    /// Packs `rows`, each as `change` leaves it.
    pub(crate) fn new(rows: ArrayView2<'_, f64>, change: impl Fn(&mut [f64]) + Sync) -> Self {
        let groups: Vec<_> = rows.axis_chunks_iter(Axis(0), PANEL).collect();
        let (panels, sizes): (Vec<_>, Vec<_>) =
            groups.into_par_iter().map(|group| pack(group, &change)).unzip();
        Self { panels, sizes: sizes.into_iter().flatten().take(rows.nrows()).collect() }
    }

    /// Each packed row's sum of absolute values.
    pub(crate) fn sizes(&self) -> &[f64] {
        &self.sizes
    }

    pub(super) fn rows(&self) -> usize {
        self.sizes.len()
    }

    pub(super) fn panels(&self) -> &[Panel] {
        &self.panels
    }
}

fn pack(rows: ArrayView2<'_, f64>, change: impl Fn(&mut [f64])) -> (Panel, [f64; PANEL]) {
    let mut panel = vec![Column([0.0; PANEL]); rows.ncols()];
    let mut changed = vec![0.0; rows.ncols()];
    for (lane, row) in rows.axis_iter(Axis(0)).enumerate() {
        aview_mut1(&mut changed).assign(&row);
        change(&mut changed);
        panel.iter_mut().zip(&changed).for_each(|(column, &value)| column.0[lane] = value);
    }
    let mut sizes = [0.0; PANEL];
    for column in &panel {
        sizes.iter_mut().zip(column.0).for_each(|(size, value)| *size += value.abs());
    }
    (panel, sizes)
}
