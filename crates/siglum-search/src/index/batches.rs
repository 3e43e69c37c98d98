//! Work on a part at a time, to bound its memory.

/// The memory is so many times the bytes of text that are taken in at a time.
pub(super) const BATCH_SHARE: usize = 64;

/// Runs of `items` whose sizes come to at `most` so much, or that are one item.
pub(crate) fn batches<T>(
    items: impl Iterator<Item = T>,
    most: usize,
    size: impl Fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.peekable();
    std::iter::from_fn(move || {
        let mut batch = vec![items.next()?];
        let mut total = size(&batch[0]);
        while let Some(item) = items.next_if(|item| total + size(item) <= most) {
            total += size(&item);
            batch.push(item);
        }
        Some(batch)
    })
}
