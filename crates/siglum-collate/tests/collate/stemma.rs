use std::collections::BTreeSet;

use siglum_collate::{Stemma, collate, stemma};
use siglum_text::Text;

use crate::{collated, copied, prose};

/// A is the exemplar of B and of a lost copy, from which C and D descend. E is B's copy.
fn tradition() -> Vec<(&'static str, Vec<String>)> {
    let a = prose(1500, 1);
    let (b, lost) = (copied(&a, 20, 2), copied(&a, 20, 3));
    vec![
        ("C", copied(&lost, 20, 4)),
        ("D", copied(&lost, 20, 5)),
        ("E", copied(&b, 20, 6)),
        ("A", a),
        ("B", b),
    ]
}

fn found(copies: &[(&str, Vec<String>)], root: Option<&str>) -> Stemma {
    let texts =
        Vec::from_iter(copies.iter().map(|(siglum, words)| Text::new(*siglum, words.join(" "))));
    stemma(&collate(&texts, &Default::default()).unwrap(), root).unwrap()
}

fn edges(stemma: &Stemma) -> BTreeSet<String> {
    stemma.edges.iter().map(|edge| format!("{}{}", edge.from, edge.to)).collect()
}

#[test]
fn a_surviving_copy_is_an_ancestor_and_a_lost_one_is_inferred() {
    let stemma = found(&tradition(), Some("A"));
    assert_eq!(Vec::from_iter(edges(&stemma)), ["AB", "Aα", "BE", "αC", "αD"]);
    assert!(stemma.edges.iter().all(|edge| edge.support > 0.99 && edge.readings.len() >= 17));
    assert!(stemma.mixed.is_empty() && stemma.newick().ends_with(")A;\n"));
    assert!(
        stemma.dot().contains("\"α\" [class=hypothetical")
            && stemma.dot().contains("\"B\" -> \"E\"")
    );
    assert!(found(&tradition(), None).dot().starts_with("graph"));
}

#[test]
fn spellings_and_lacunae_do_not_join_witnesses() {
    let mut copies = tradition();
    for (_, words) in copies.iter_mut().filter(|(siglum, _)| ["C", "E"].contains(siglum)) {
        words.iter_mut().for_each(|word| *word = word.replace("la", "lla").replace("me", "mae"));
        words.drain(300..600);
    }
    assert_eq!(edges(&found(&copies, Some("A"))), edges(&found(&tradition(), Some("A"))));
}

#[test]
fn a_witness_of_two_sources_is_pointed_out() {
    let mut copies = tradition();
    copies.push(("M", [&copies[0].1[..750], &copies[2].1[750..]].concat()));
    let mixed = found(&copies, None).mixed;
    let mixture = mixed.iter().find(|it| it.witness == "M").unwrap();
    assert_eq!(
        BTreeSet::from_iter(mixture.sources.iter().map(String::as_str)),
        BTreeSet::from(["C", "E"])
    );
}

#[test]
fn what_has_no_stemma_says_why() {
    let refusal = |witnesses: &[(&str, &str)], root| {
        stemma(&collated(witnesses), root).unwrap_err().to_string()
    };
    let alike = [("A", "caelum et terra"), ("B", "celum et terra"), ("C", "celum et tera")];
    assert!(refusal(&alike, None).contains("at most in spelling"));
    assert!(refusal(&alike[..2], None).contains("from 3"));
    assert!(refusal(&alike, Some("Z")).contains("A, B, C"));
    let one = [("A", "caelum et terra"), ("B", "caelum et terra"), ("C", "caelum et mare")];
    assert_eq!(stemma(&collated(&one), None).unwrap().edges.len(), 2);
}
