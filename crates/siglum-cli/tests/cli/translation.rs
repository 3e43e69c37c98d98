//! `align --translation`.

use serde_json::json;

use crate::browser::Browser;
use crate::common::Desk;

const TEXTS: &str = "--source de.txt --target fr.txt --translation";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "de.txt",
        "Wir verliessen Zermatt um 4 Uhr. Es schneite. Wo war André? Gegen Mittag sahen wir das Matterhorn <b> & Zermatt. \
         André photographierte das Matterhorn von 3260 Metern aus.",
    );
    desk.write(
        "fr.txt",
        "Nous avons quitté Zermatt à 4 heures, il neigeait. Où était André? Vers midi nous avons vu le Matterhorn <b> & Zermatt. \
         André a photographié le Matterhorn depuis 3260 mètres.",
    );
    desk
}

#[test]
fn groups_go_to_the_table_and_to_tmx() {
    let desk = desk();
    let table =
        desk.run(&format!("align {TEXTS} --format csv --tmx both.tmx --languages de,fr-CH")).0;
    let references = table.lines().map(|row| Vec::from_iter(row.split(',').take(2)).join(" "));
    assert_eq!(
        Vec::from_iter(references),
        ["source_refs target_refs", "1–2 1", "3 2", "4 3", "5 4"]
    );
    let tmx = desk.read("both.tmx");
    assert_eq!((tmx.matches("<tu ").count(), tmx.matches("xml:lang=\"fr-CH\"").count()), (4, 4));
    assert!(
        tmx.contains("<seg>Wir verliessen Zermatt um 4 Uhr. Es schneite.</seg>")
            && tmx.contains("&lt;b&gt; &amp;")
    );
    assert!(
        desk.run(&format!("align {TEXTS} --tmx both.tmx"))
            .1
            .contains("does not name its languages")
    );
    assert!(
        desk.fails(2, &format!("align {TEXTS} --tmx both.tmx --languages German,French"))
            .contains("\"German\"")
    );
}

#[test]
fn links_count_code_points_and_the_lexicon_serves_as_a_dictionary() {
    let desk = desk();
    let found = desk.json(&format!("align {TEXTS} --lexicon words.csv"));
    assert_eq!(found["links"].as_array().unwrap().len(), 5);
    assert_eq!(found["links"][2]["target_span"], json!({"start": 51, "end": 66}));
    assert!(desk.read("words.csv").contains("Matterhorn,Matterhorn,2,1"));
    let helped = desk.json(&format!("align {TEXTS} --dictionary words.csv"));
    assert_eq!(helped["warnings"], found["warnings"]);
    assert_eq!(helped["links"].as_array().unwrap().len(), 5);
    assert!(
        desk.fails(2, &format!("align {TEXTS} --dictionary words.csv --lexicon words.csv"))
            .contains("words.csv")
    );
}

#[test]
fn options_that_do_not_apply_are_refused() {
    let desk = desk();
    assert!(
        desk.fails(2, "align --source de.txt --target fr.txt --tmx x.tmx")
            .contains("--translation")
    );
    assert!(desk.fails(2, &format!("align {TEXTS} --exact")).contains("--exact"));
    desk.write("it.txt", "Nevicava.");
    assert!(
        desk.fails(2, "align --source de.txt it.txt --target fr.txt --translation")
            .contains("several texts")
    );
}

#[test]
fn a_word_lights_up_its_partner() {
    let desk = desk();
    desk.run(&format!("align {TEXTS} --report page.html"));
    let probe = r#"
        const word = [...document.querySelectorAll("[data-with]")].find((it) => it.textContent === "photographié");
        word.dispatchEvent(new PointerEvent("pointerover", { bubbles: true }));
        return [...document.querySelectorAll(".lit")].map((it) => it.textContent);"#;
    assert_eq!(
        Browser::Chromium.probe(&desk, "page.html", probe),
        json!(["photographierte", "photographié"])
    );
}

#[test]
fn the_table_of_groups_can_be_evaluated() {
    let desk = desk();
    desk.run(&format!("align {TEXTS} --output groups.csv"));
    desk.write("gold.csv", "source,target\n1,1\n2,1\n3,3\n");
    let pairs = &desk.json("evaluate groups.csv --gold gold.csv")["pairs"];
    assert_eq!([&pairs["right"], &pairs["found"]], [2, 5]);
}
