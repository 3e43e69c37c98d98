//! The settings, and the kinds of value, that several jobs share.

pub(crate) mod encoder;
pub(crate) mod input;
pub(crate) mod lenient;
pub(crate) mod memory;
pub(crate) mod prior;
pub(crate) mod shared;
pub(crate) mod terms;
