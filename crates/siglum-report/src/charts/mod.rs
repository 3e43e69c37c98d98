//! Kinds of chart. They know numbers and names, and nothing of what these mean.

mod arcs;
mod bars;
mod dendrogram;
mod dot_plot;
mod heat_map;
mod rankings;
mod scatter;
mod strip;

pub(crate) use arcs::{Arc, arcs};
pub use bars::BarChart;
pub(crate) use dendrogram::dendrogram;
pub use dot_plot::DotPlot;
pub(crate) use dot_plot::Mark;
pub(crate) use heat_map::{MOST_NAMED, Values, heat_map};
pub(crate) use rankings::{MOST_RANKED, MOST_ROWS, rankings};
pub(crate) use scatter::scatter;
pub(crate) use strip::{Lane, Stretch, draw_lanes};
