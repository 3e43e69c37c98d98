//! Kinds of chart. They know numbers and names, and nothing of Siglum's results.

mod bars;
mod dot_plot;

pub use bars::BarChart;
pub use dot_plot::DotPlot;
