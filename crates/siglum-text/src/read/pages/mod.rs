//! Printed pages to running text, whether a PDF gave their lines or a scanner.

mod furniture;
mod hyphens;
mod page;

use foldhash::HashSet;

pub(super) use self::furniture::{Scale, mark_furniture};
pub(super) use self::page::{Line, Page};
use super::Contents;
use super::draft::Draft;
use super::parts::DIVISION;
use crate::Text;
use crate::words::{Class, class};

/// Gives `text` a unit for each of the `pages`, whose furniture is marked already.
pub(super) fn finish(mut pages: Vec<Page>, mut draft: Draft<'_>, mut text: Text) -> Contents {
    hyphens::join(&mut pages);
    let is_split = draft.settings.splits_by("page") || draft.settings.splits_by(DIVISION);
    for (page, reference) in pages.iter().zip(references(&pages)) {
        draft.cite(reference.clone(), is_split.then_some(reference));
        for run in page.lines.chunk_by(|a, b| a.aside == b.aside) {
            match run[0].aside {
                Some(aside) => draft.aside(aside, |draft| write(run, draft)),
                None => write(run, &mut draft),
            }
        }
    }
    text.outline.is_paged = true;
    draft.finish(text)
}

fn write(lines: &[Line], draft: &mut Draft<'_>) {
    let is_unspaced = |letter| matches!(class(letter), Class::Ideograph | Class::Unspaced);
    for (at, line) in lines.iter().enumerate() {
        let goes_on = lines.get(at + 1).is_some_and(|next| next.text.starts_with(is_unspaced));
        draft.write(&line.text);
        draft.write(if goes_on && line.text.ends_with(is_unspaced) { "" } else { " " });
    }
}

/// Where other pages have printed numbers, one without goes by its image's, in brackets.
fn references(pages: &[Page]) -> Vec<String> {
    let images = HashSet::from_iter(pages.iter().filter_map(|page| page.image));
    let any_printed = pages.iter().any(|page| page.printed.is_some());
    let mut taken = HashSet::default();
    let reference = |(page, place): (&Page, usize)| {
        let image = page.image.filter(|_| images.len() == pages.len()).unwrap_or(place);
        match &page.printed {
            Some(number) if taken.insert(number.clone()) => number.clone(),
            Some(number) => format!("{number} [{image}]"),
            None if any_printed => format!("[{image}]"),
            None => image.to_string(),
        }
    };
    pages.iter().zip(1..).map(reference).collect()
}
