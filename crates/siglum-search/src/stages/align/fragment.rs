use std::ops::Range;

/// Stretches of the source and the target, in words, that share wording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fragment {
    pub(super) source: Range<u32>,
    pub(super) target: Range<u32>,
    pub(super) score: i64,
    /// Twice the identical words, plus the words spelt alike.
    pub(super) agreement: u32,
}

impl Fragment {
    /// An empty fragment just before these words.
    pub(super) fn at(source: u32, target: u32) -> Self {
        Self { source: source..source, target: target..target, score: 0, agreement: 0 }
    }

    pub(super) fn similarity(&self) -> f64 {
        (f64::from(self.agreement) / (self.source.len() + self.target.len()) as f64).min(1.0)
    }

    /// The words between the two, in the source and in the target.
    pub(super) fn gaps(&self, other: &Self) -> [u32; 2] {
        [(&self.source, &other.source), (&self.target, &other.target)]
            .map(|(a, b)| a.start.max(b.start).saturating_sub(a.end.min(b.end)))
    }

    /// Grows to hold `other`, for which it gains `score` and `agreement`.
    pub(super) fn take_in(&mut self, other: &Self, score: i64, agreement: u32) {
        let hull = |a: &Range<u32>, b: &Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        self.source = hull(&self.source, &other.source);
        self.target = hull(&self.target, &other.target);
        self.score += score;
        self.agreement = self.agreement.saturating_add(agreement);
    }
}
