use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use siglum_collate::{Apparatus, Cell, VariantKind, collate};
use siglum_text::Text;

use crate::{collated, copied, prose, rows, texts};

const BASE: &str = "in principio creavit deus caelum et terram, terra autem erat inanis et vacua";

fn entries(other: &str, with_spellings: bool) -> Vec<String> {
    let table = collated(&[("A", BASE), ("B", other)]);
    Apparatus::new(&table, Some("a"), with_spellings)
        .unwrap()
        .entries
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn every_word_is_kept_as_written() {
    let table = collated(&[("B", "«Arma virumque» cano."), ("A", "ARMA uirumque, heu, cano")]);
    assert_eq!(rows(&table), ["ARMA|«Arma", "uirumque,|virumque»", "heu,|", "cano|cano."]);
}

#[test]
fn each_kind_of_difference_is_told() {
    for (old, new, entry) in [
        ("creavit", "fecit", "creavit] fecit B"),
        ("autem erat ", "", "autem erat] om. B"),
        ("deus", "deus pater", "deus] pater add. B"),
        ("in principio", "nam in principio", "in] nam praem. B"),
        ("creavit deus", "deus creavit", "creavit deus] deus creavit transp. B"),
        ("inanis et vacua", "vacua et inanis", "inanis et vacua] vacua et inanis transp. B"),
    ] {
        assert_eq!(entries(&BASE.replace(old, new), false), [entry]);
    }
    for (old, new) in [("caelum", "celum"), ("in principio", "inprincipio")] {
        assert!(entries(&BASE.replace(old, new), false).is_empty());
        assert_eq!(entries(&BASE.replace(old, new), true), [format!("{old}] {new} B")]);
    }
}

#[test]
fn a_habit_of_spelling_is_learnt_and_two_words_stay_two() {
    let one = "the top of the hill and all we can see is off and it of use to them";
    let other = one.replace("of use", "off use");
    let apparatus =
        Apparatus::new(&collated(&[("A", one), ("B", &other)]), Some("A"), false).unwrap();
    assert_eq!(apparatus.to_string(), "15 of] off B\n");
    let one = "her colours and honours and labours and favours are plain to see";
    assert!(
        Apparatus::new(&collated(&[("A", one), ("B", &one.replace("our", "or"))]), None, false)
            .unwrap()
            .entries
            .is_empty()
    );
}

#[test]
fn a_long_gap_is_a_lacuna_and_a_moved_passage_is_linked() {
    let words = prose(200, 1);
    let cut = |parts: &[std::ops::Range<usize>]| {
        parts.iter().flat_map(|part| words[part.clone()].to_vec()).collect::<Vec<_>>().join(" ")
    };
    let whole = words.join(" ");
    let table = collated(&[
        ("A", &whole),
        ("B", &whole),
        ("C", &whole),
        ("D", &cut(&[0..20, 25..100, 140..190])),
        ("E", &cut(&[0..40, 50..160, 40..50, 160..200])),
    ]);
    let found = Vec::from_iter(
        table.variants().into_iter().map(|it| (it.witness, it.kind, it.other_place.is_some())),
    );
    let (lacuna, moved) = ((3, VariantKind::Lacuna, false), (4, VariantKind::Transposition, true));
    assert_eq!(found, [(3, VariantKind::Omission, false), moved, lacuna, moved, lacuna]);
    assert_eq!((table.cell(20, 3), table.cell(120, 3)), (Cell::Absent, Cell::Lacuna));
}

#[test]
fn shared_references_settle_a_refrain_and_pages_do_not_mislead() {
    let verses = |siglum, numbers: &[u32]| {
        Text::from_units(siglum, numbers.iter().map(|it| (it.to_string(), "ora pro nobis")))
            .unwrap()
    };
    for kept in [[1, 2], [1, 3], [2, 3]] {
        let table =
            collate(&[verses("A", &[1, 2, 3]), verses("B", &kept)], &Default::default()).unwrap();
        let has = |verse: &u32| matches!(table.cell(3 * (*verse as usize - 1), 1), Cell::Word(_));
        assert_eq!(Vec::from_iter((1..=3).filter(has)), kept);
    }
    let words = prose(120, 2);
    let paged = |siglum, size| {
        Text::from_units(
            siglum,
            words
                .chunks(size)
                .zip(1..)
                .map(|(page, number): (_, u32)| (number.to_string(), page.join(" "))),
        )
        .unwrap()
    };
    assert_eq!(collate(&[paged("A", 20), paged("B", 31)], &Default::default()).unwrap().len(), 120);
}

#[test]
fn what_cannot_be_collated_is_refused() {
    let [long, other] = [3, 4].map(|seed| prose(900, seed).join(" "));
    for (witnesses, problem) in [
        (vec![("A", BASE)], "at least two"),
        (vec![("A", BASE), ("B", "…")], "\"B\" has no words"),
        (vec![("A", BASE), ("A", BASE)], "twice"),
        (
            vec![("A", BASE), ("B", BASE), ("C", "arma virumque cano Troiae qui primus ab oris")],
            "\"C\" shares too little",
        ),
        (vec![("A", &long), ("B", &other), ("C", &long)], "\"B\" shares too little"),
        (vec![("A", BASE); 1001], "limit of 1000"),
    ] {
        let message = collate(&texts(&witnesses), &Default::default()).unwrap_err().to_string();
        assert!(message.contains(problem), "{message}");
    }
}

#[test]
fn a_text_that_repeats_itself_is_cut_into_blocks() {
    let litany = "ora pro nobis ".repeat(1000);
    assert_eq!(collated(&[("A", &litany), ("B", &format!("{litany} amen"))]).len(), 3001);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn neither_names_nor_order_matter(seed in 0..1000_u64, names in Just(vec!["A", "B", "C", "D", "E"]).prop_shuffle()) {
        let exemplar = Vec::from_iter(prose(60, seed).into_iter().map(|word| word[..2].to_owned()));
        let copies = Vec::from_iter((0..5).map(|copy| copied(&exemplar, 8, seed + copy).join(" ")));
        let named = |names: &[&str]| {
            let table = collated(&Vec::from_iter(names.iter().copied().zip(copies.iter().map(String::as_str))));
            let own = |name: &&str| {
                let at = table.sigla().binary_search(name).unwrap();
                Vec::from_iter((0..table.len()).map(|column| table.row(column)[at].to_owned()))
            };
            Vec::from_iter(names.iter().map(own))
        };
        let found = named(&names);
        prop_assert_eq!(&found, &named(&["A", "B", "C", "D", "E"]));
        for (cells, copy) in found.iter().zip(&copies) {
            prop_assert!(cells.iter().filter(|cell| !cell.is_empty()).eq(copy.split_whitespace()));
        }
    }
}
