//! Which of a document's headings open chapters, and what those are called.

use itertools::Itertools;

use crate::words;

pub(super) struct Paragraph {
    pub(super) text: String,
    pub(super) heading: Option<u8>,
    /// How many places were cited before it.
    pub(super) place: usize,
}

const LONGEST_NAME: usize = 3;

/// The paragraph at which each chapter starts, and its name. They are the headings of the highest
/// level that has several, so a title is none.
pub(super) fn find(paragraphs: &[Paragraph]) -> Vec<(usize, String)> {
    let levels = paragraphs.iter().filter_map(|paragraph| paragraph.heading);
    let Some(level) = levels.duplicates().min() else { return Vec::new() };
    let starts = Vec::from_iter(paragraphs.iter().positions(|it| it.heading == Some(level)));
    let headings = || starts.iter().map(|&start| paragraphs[start].text.as_str());
    // A preface must not shift the numbers that the chapters give themselves.
    let own = headings().map(|heading| {
        let opening = || words(heading).take(LONGEST_NAME).map(|word| &heading[word]);
        opening().find(|word| is_number(word)).map_or_else(|| opening().join(" "), str::to_owned)
    });
    let own = Vec::from_iter(own);
    let numbered = own.iter().filter(|name| is_number(name)).count();
    match 2 * numbered > own.len() && own.iter().all_unique() {
        true => starts.into_iter().zip(own).collect(),
        false => starts.into_iter().zip((1_usize..).map(|number| number.to_string())).collect(),
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty()
        && (word.chars().all(char::is_numeric) || word.chars().all(|sign| "IVXLC".contains(sign)))
}
