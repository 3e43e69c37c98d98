//! The links that the words alone would not give.

use foldhash::HashSet;

use crate::decoding::reading::{Role, Step};
use crate::tuning::SHARPNESS;

/// The rows and columns that a reading links.
pub(super) fn pairs(steps: &[Step]) -> HashSet<(usize, usize)> {
    steps.iter().flat_map(|step| step.origin.columns().map(|column| (step.row, column))).collect()
}

/// The `steps` in so many `rows` whose blocks are probably no accident, each with that probability. Any two
/// texts have some sentences that mean much the same, and longer texts have more. So a block must stand
/// out the further, unless it has a link that `is_worded`.
pub(super) fn real_steps(
    steps: &[Step],
    rows: usize,
    is_worded: impl Fn(usize, usize) -> bool,
) -> Vec<(Step, f64)> {
    let probability = |block: &[Step]| {
        if block.iter().any(|step| step.origin.columns().any(|column| is_worded(step.row, column)))
        {
            return 1.0;
        }
        let evidence = SHARPNESS * block.iter().map(|step| step.score.total()).sum::<f64>();
        (1.0 + rows as f64 * (-evidence).exp()).recip()
    };
    let blocks =
        steps.chunk_by(|_, next| next.role != Role::Opens).map(|block| (block, probability(block)));
    blocks
        .filter(|&(_, real)| real > 0.5)
        .flat_map(|(block, real)| block.iter().map(move |&step| (step, real)))
        .collect()
}
