//! How alike two units are, whatever their places.

pub(crate) mod compare;
pub(crate) mod meaning;
pub(crate) mod space;
pub(crate) mod weighting;
