use crate::Subject;
use crate::doubts::Doubt;
use crate::evidence::Reading;
use crate::style::Tally;

/// What either method starts from.
pub(super) struct Case<'a> {
    pub(super) authors: &'a [String],
    pub(super) terms: &'a [String],
    /// The places among the authors of those who are tested.
    pub(super) candidates: Vec<usize>,
    /// The questioned texts.
    pub(super) texts: Vec<Subject>,
    pub(super) tally: &'a Tally,
    pub(super) doubts: Vec<Doubt>,
    /// Only the method evidence has them.
    pub(super) readings: Vec<Reading>,
}
