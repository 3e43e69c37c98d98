//! What the example programs share.

/// The README's code, as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
pub struct Readme;
