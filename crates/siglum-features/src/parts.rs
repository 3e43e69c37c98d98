//! How a sample's counts divide among its parts, at about a byte a count.

/// For each term of a sample's row, in order, its count in each part.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts {
    /// Zero if the sample was only counted whole.
    pub(crate) number: usize,
    /// The largest byte stands for the next of `large`.
    small: Vec<u8>,
    large: Vec<u32>,
}

impl Parts {
    pub(crate) fn new(number: usize, counts: &[u32]) -> Self {
        let small = counts.iter().map(|&count| count.min(u8::MAX.into()) as u8).collect();
        let large = counts.iter().copied().filter(|&count| count >= u8::MAX.into()).collect();
        Self { number, small, large }
    }

    /// Adds the terms of `more` to the end of the row.
    pub(crate) fn append(&mut self, more: Self) {
        self.small.extend(more.small);
        self.large.extend(more.large);
    }

    /// Calls `visit` with each part and its count, for each of the row's `terms`.
    pub(crate) fn for_each<T: Copy>(
        &self,
        terms: impl Iterator<Item = T>,
        mut visit: impl FnMut(T, usize, u32),
    ) {
        let mut large = self.large.iter().copied();
        for (term, counts) in terms.zip(self.small.chunks(self.number.max(1))) {
            for (part, &count) in counts.iter().enumerate() {
                visit(
                    term,
                    part,
                    if count == u8::MAX { large.next().unwrap_or(0) } else { count.into() },
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn packing_loses_nothing(counts in prop::collection::vec(prop_oneof![250..260_u32, any::<u32>()], 12)) {
            let mut unpacked = vec![0; 12];
            Parts::new(3, &counts).for_each(0..4, |term, part, count| unpacked[term * 3 + part] = count);
            prop_assert_eq!(unpacked, counts);
        }
    }
}
