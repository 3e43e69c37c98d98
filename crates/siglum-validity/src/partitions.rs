//! Two partitions of the same texts, reduced to numbers.

use std::collections::BTreeMap;

use crate::ValidityError;

/// One partition: its distinct values in order, and each text's place among them.
pub(crate) struct Groups<'a, T> {
    pub(crate) values: Vec<&'a T>,
    pub(crate) of_text: Vec<usize>,
}

impl<'a, T: Ord> Groups<'a, T> {
    fn new(items: &'a [T]) -> Self {
        let mut places: BTreeMap<&T, usize> = items.iter().map(|item| (item, 0)).collect();
        places.values_mut().zip(0..).for_each(|(place, number)| *place = number);
        let of_text = items.iter().map(|item| places[item]).collect();
        Self { values: places.into_keys().collect(), of_text }
    }
}

pub(crate) fn number<'a, L: Ord, C: Ord>(
    labels: &'a [L],
    clusters: &'a [C],
) -> Result<(Groups<'a, L>, Groups<'a, C>), ValidityError> {
    if labels.len() != clusters.len() {
        return Err(ValidityError::LengthsDiffer {
            labels: labels.len(),
            clusters: clusters.len(),
        });
    }
    if labels.is_empty() {
        return Err(ValidityError::NoTexts);
    }
    Ok((Groups::new(labels), Groups::new(clusters)))
}

/// How often each distinct item occurs, in the items' order.
pub(crate) fn sizes<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_values().collect()
}
