//! Aligning by a user's own similarity.

use std::collections::BTreeSet;

use siglum_reuse::{Alignment, Basis, Method, align_by};
use siglum_text::Text;

use crate::common::{aligned, pairs, settings, text, translated, verses};

/// The share of their words that two units have in common, once both are in one script.
fn overlap(first: &str, second: &str) -> f32 {
    let words = |unit: &str| {
        let unit = if unit.is_ascii() {
            translated(&[unit.to_owned()]).remove(0)
        } else {
            unit.to_owned()
        };
        BTreeSet::from_iter(unit.split(' ').map(str::to_owned))
    };
    let (first, second) = (words(first), words(second));
    first.intersection(&second).count() as f32 / (first.len() as f32 * second.len() as f32).sqrt()
}

fn by_overlap(source: &Text, target: &Text, method: Method) -> Alignment {
    align_by(std::slice::from_ref(source), target, &overlap, &settings(method)).unwrap()
}

#[test]
fn passages_in_another_order_and_language_are_linked_and_say_why() {
    let source = text("source", &[verses(0..60)]);
    let foreign = |seeds| translated(&verses(seeds));
    let target = text(
        "target",
        &[foreign(40..46), foreign(100..110), foreign(5..10), foreign(110..120), verses(20..23)],
    );
    assert_eq!(pairs(&aligned(&source, &target)), [(31, 20), (32, 21), (33, 22)]);
    for method in [Method::Ngrams, Method::Lee] {
        let found = by_overlap(&source, &target, method);
        assert_eq!(
            pairs(&found),
            Vec::from_iter((0..6).zip(40..).chain((16..21).zip(5..)).chain((31..34).zip(20..))),
            "{method}"
        );
        let bases = Vec::from_iter(found.links.iter().map(|link| link.basis));
        assert_eq!(bases, [[Basis::Meaning; 11].as_slice(), &[Basis::Wording; 3]].concat());
        assert!(found.summary().ends_with("Links that rest on meaning, not wording: 11 of 14."));
    }
}

#[test]
fn unrelated_texts_give_none() {
    let found = by_overlap(
        &text("source", &[verses(0..60)]),
        &text("target", &[translated(&verses(100..160))]),
        Method::Ngrams,
    );
    assert_eq!((found.links.len(), found.warnings.len()), (0, 1));
}
