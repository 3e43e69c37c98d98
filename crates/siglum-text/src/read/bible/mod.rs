//! Bibles, cited by book, chapter and verse.

pub(super) mod osis;
pub(super) mod usx;
mod verses;
