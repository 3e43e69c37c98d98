//! A page and its lines.

use crate::read::draft::Aside;

#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Line {
    pub(in crate::read) text: String,
    /// How far down the page it stands, if that is known.
    pub(in crate::read) depth: Option<f32>,
    /// The size of its type in the same measure, or else 0.
    pub(in crate::read) size: f32,
    pub(in crate::read) aside: Option<Aside>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Page {
    /// The number that is printed on it, or that the count of those around it gives.
    pub(in crate::read) printed: Option<String>,
    /// Its place among the images of its book, from 1.
    pub(in crate::read) image: Option<usize>,
    /// In reading order.
    pub(in crate::read) lines: Vec<Line>,
}
