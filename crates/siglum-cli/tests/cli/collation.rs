//! From transcriptions to an edition.

use serde_json::json;

use crate::browser::Browser;
use crate::common::Desk;

const VERSE: &str = "בראשית ברא אלהים את השמים ואת הארץ והארץ היתה תהו ובהו וחשך על פני תהום";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("texts/A.txt", VERSE)
        .write("texts/B.txt", VERSE.replace("ברא ", "עשה "))
        .write("texts/C.txt", VERSE.replace("ברא ", "עשה ").replace(" ובהו", ""))
        .write(
            "texts/=<script>window.ran=true.txt",
            VERSE.replace("השמים", "השמיים").replace("פני", "מי"),
        );
    desk
}

#[test]
fn offsets_count_code_points() {
    let found = desk().json("collate texts");
    assert_eq!(found["columns"][1][2], json!({"text": "עשה", "start": 7, "end": 10, "reading": 1}));
    assert_eq!(found["columns"][10][3], json!(null));
}

#[test]
fn a_table_keeps_the_references() {
    let desk = Desk::new();
    for (siglum, word) in [("A", "fato"), ("B", "bello")] {
        let lines = format!("1.9\tarma virumque cano\n1.10\tItaliam {word} profugus venit\n");
        desk.write(&format!("texts/{siglum}.tsv"), format!("id\ttext\n{lines}"));
    }
    desk.run("collate texts --base A --output table.csv");
    let table = desk.read("table.csv");
    assert!(table.starts_with("#REFERENCE#,A,B\n§ 1.9,arma,arma\n"), "{table}");
    desk.write("table.csv", table.replace("§ 1.10,fato,bello", ",fato,\n,,bello"));
    let found = desk.json("collate table.csv --base A");
    assert_eq!(found["witnesses"], json!(["A", "B"]));
    assert_eq!(found["apparatus"]["entries"][0]["reference"], "1.10");
}

#[test]
fn everything_follows_from_a_corrected_table() {
    let desk = desk();
    desk.run("collate texts --output table.csv");
    assert_eq!(desk.json("collate table.csv")["columns"], desk.json("collate texts")["columns"]);
    assert_eq!(desk.json("stemma table.csv")["edges"], desk.json("stemma texts")["edges"]);
    desk.write("table.csv", desk.read("table.csv").replace("ובהו,\n", "ובהו,#LACUNA#\n"));
    desk.run("collate --table table.csv --base A --apparatus notes.txt");
    assert!(desk.read("notes.txt").contains("11 ובהו] lac. C"));
}

#[test]
fn no_export_replaces_a_users_file() {
    let exports = ["apparatus", "latex", "tei", "collatex", "nexus", "graph"]
        .map(|it| format!("collate texts --{it}"));
    for writer in
        exports.into_iter().chain(["dot", "newick"].map(|it| format!("stemma texts --{it}")))
    {
        let desk = desk();
        assert!(
            desk.write("mine", "my notes")
                .fails(2, &format!("{writer} mine"))
                .contains("--overwrite")
        );
        desk.run(&format!("{writer} new"));
        assert!(!desk.read("new").is_empty());
    }
}

#[test]
fn the_reports_run_no_text_and_show_every_label() {
    let desk = desk();
    for command in ["stemma", "collate"] {
        desk.run(&format!("{command} texts --report page.html"));
        let found = Browser::Chromium.probe(&desk, "page.html", include_str!("probe.js"));
        assert_eq!(
            (&found["ran"], &found["cut"], &found["piled"]),
            (&json!(false), &json!([]), &json!([]))
        );
    }
    let hiding =
        "const tint = () => getComputedStyle(document.querySelector('td.spelt')).fontStyle;
        const before = tint(); document.querySelector('#hide-spellings').click();
        return [before, tint(), document.querySelector('.line table').dir];";
    assert_eq!(
        Browser::Chromium.probe(&desk, "page.html", hiding),
        json!(["italic", "normal", "rtl"])
    );
}

#[test]
fn a_synopsis_marks_what_the_target_shares_with_either_source() {
    let desk = Desk::new();
    desk.run("datasets corpora");
    let book = |name| format!("corpora/new-testament/{name}.tsv");
    desk.run(&format!(
        "align --source {} --source {} --target {} --report page.html",
        book("Mark"),
        book("Matt"),
        book("Luke")
    ));
    let shared = "const marked = (verse) => [...[...document.querySelectorAll('.typed')].find((it) => it.textContent === verse)
        .closest('p').querySelectorAll('b')].map((it) => it.textContent).join(' ');
        return marked('Luke 8:44').normalize();";
    // Mark lacks the hem, and Matthew has it.
    let found = Browser::Chromium.probe(&desk, "page.html", shared);
    assert!(found.as_str().unwrap().contains("τοῦ κρασπέδου"), "{found}");
}
