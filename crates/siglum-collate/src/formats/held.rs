//! What a file of witnesses has.

use crate::collation::Placed;
use crate::witness::Witness;

pub(super) enum Held {
    /// Witnesses that are yet to be aligned.
    Witnesses(Vec<Witness>),
    /// A table, and its number of columns.
    Table(Vec<Placed>, usize),
}
