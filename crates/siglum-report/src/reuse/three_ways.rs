//! A passage of the target with those of two sources, collated together.

use std::ops::Range;

use siglum_collate::columns_of;
use siglum_reuse::{Edit, EditKind};
use siglum_text::{Folding, Text};

/// A word that stands further from its like is there by chance, and was not moved.
const FURTHEST_MOVE: usize = 25;

/// Each source's edits, from the spans of the two sources and then of the target.
pub(super) fn edits(passages: [(&Text, Vec<Range<usize>>); 3]) -> [Vec<Edit>; 2] {
    let (texts, rules) =
        (passages.each_ref().map(|(text, _)| text.content()), passages[2].0.word_rules());
    let words = passages.each_ref().map(|(text, spans)| {
        let of_span = |span: &Range<usize>| {
            let start = span.start;
            rules
                .unbroken_words(&text.content()[span.clone()])
                .map(move |word| start + word.start..start + word.end)
        };
        (text.content(), spans.iter().flat_map(of_span).collect())
    });
    let columns = columns_of(&words, rules);
    let forms = [0, 1, 2].map(|side| {
        Vec::from_iter(columns.iter().map(|column| {
            column[side].clone().map(|word| rules.form(&texts[side][word], Folding::Loose))
        }))
    });
    [0, 1].map(|source| {
        let (own, target) = (&forms[source], &forms[2]);
        let mut partners = Vec::from_iter((0..columns.len()).map(|at| {
            (target[at].is_some() && own[at] == target[at]).then_some((at, EditKind::Kept))
        }));
        let mut is_taken = Vec::from_iter(partners.iter().map(Option::is_some));
        for (kind, reach) in [(EditKind::Moved, FURTHEST_MOVE), (EditKind::Changed, 0)] {
            for at in (0..columns.len()).filter(|&at| target[at].is_some()) {
                let fits = |&other: &usize| {
                    !is_taken[other]
                        && own[other].is_some()
                        && (reach == 0 || own[other] == target[at])
                };
                let near =
                    (at.saturating_sub(reach)..columns.len().min(at + reach + 1)).filter(fits);
                if let Some(other) =
                    near.min_by_key(|other| other.abs_diff(at)).filter(|_| partners[at].is_none())
                {
                    (partners[at], is_taken[other]) = (Some((other, kind)), true);
                }
            }
        }
        let edit = |(at, partner): (usize, Option<(usize, EditKind)>)| {
            let (other, kind) = partner?;
            Some(Edit::between(
                kind,
                (texts[source], columns[other][source].clone()?),
                (texts[2], columns[at][2].clone()?),
            ))
        };
        partners.into_iter().enumerate().filter_map(edit).collect()
    })
}

/// For each word of the target, the edit of the source that has more of it.
pub(super) fn closest(edits: &[Vec<Edit>; 2]) -> Vec<Edit> {
    let distance =
        |edit: &Edit| (edit.kind == EditKind::Changed, edit.kind == EditKind::Moved, edit.respelt);
    let mut all = edits.concat();
    all.sort_by_key(|edit| (edit.target.as_ref().map(|word| word.start), distance(edit)));
    all.dedup_by_key(|edit| edit.target.clone());
    all
}
