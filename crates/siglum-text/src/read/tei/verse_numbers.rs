//! The number that Sanskrit editions print between daṇḍas at a verse's end.

const DANDAS: [char; 4] = ['।', '॥', '|', '/'];

/// Takes out such as the `12` of `|| 12 ||` and the `BhG_1.1` of `// BhG_1.1 //`, and counts them.
pub(super) fn drop_verse_numbers(text: &mut String) -> usize {
    if !text.contains(DANDAS) {
        return 0;
    }
    let (mut kept, mut count) = (String::with_capacity(text.len()), 0);
    for piece in text.split_inclusive(DANDAS) {
        // One stroke is a fraction's or a date's.
        let follows = kept.ends_with(['।', '॥', '|']) || kept.ends_with("//");
        let number =
            piece.strip_suffix(DANDAS).map(|it| it.trim().rsplit('_').next().unwrap_or(it));
        let is_number = number.is_some_and(|number| {
            number.starts_with(char::is_numeric)
                && !piece.trim().trim_end_matches(DANDAS).trim().contains(' ')
                && number.chars().all(|sign| sign.is_numeric() || ".,-:".contains(sign))
        });
        match follows && is_number {
            true => count += 1,
            false => kept += piece,
        }
    }
    *text = kept;
    count
}
