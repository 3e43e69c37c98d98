//! Finding one's way in a long page.

use serde_json::json;

use crate::browser::Browser;
use crate::common::Desk;

/// Made-up words that are this verse's own.
pub(crate) fn words(name: &str, verse: usize) -> String {
    let mut state = name.bytes().fold(verse as u64, |state, byte| state * 1021 + u64::from(byte));
    let mut letter = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        char::from(b'a' + ((state >> 33) % 26) as u8)
    };
    [(); 24].map(|()| String::from_iter([(); 7].map(|()| letter()))).join(" ")
}

/// Luke has every fourth verse of Mark, and Matthew one of those.
fn gospels() -> Desk {
    let desk = Desk::new();
    let book =
        |name: &str, chapter: usize, verses: usize, from_mark: fn(usize) -> Option<usize>| {
            let verse = |verse| {
                let words =
                    from_mark(verse).map_or_else(|| words(name, verse), |own| words("Mark", own));
                format!("{name}.{chapter}.{verse}\t{words}\n")
            };
            desk.write(
                &format!("books/{name}.tsv"),
                format!("id\ttext\n{}", String::from_iter((1..=verses).map(verse))),
            );
        };
    book("Mark", 1, 200, Some);
    book("Luke", 11, 200, |verse| (verse % 4 == 0).then_some(verse));
    book("Matt", 5, 60, |verse| (verse == 2).then_some(100));
    book("Jude", 1, 3, |_| None);
    desk.write(
        "about.csv",
        "id,date,Place\nMark,70,Rome\nLuke,90,Ephesus\nMatt,80,Antioch\nJude,100,\n",
    );
    desk
}

#[test]
fn a_reader_jumps_sorts_and_filters() {
    let desk = gospels();
    desk.run("search books --metadata about.csv --report page.html");
    assert!(
        desk.read("page.html").contains(r#"with none</summary><p class="note"><bdi>Jude</bdi>"#)
    );
    for browser in [Browser::Chromium, Browser::Firefox] {
        let expected = json!({
            "all": 52,
            "jumps": [
                "Luke 11:180",
                "Luke 11:180",
                "Matt 5:2, 1 of 2; Enter for the next",
                "Luke 11:3 is not on this page; the next that is: Luke 11:4",
                "Luke 11:180 is hidden by the filter",
            ],
            "inTime": ["Matt", "Luke"],
            "fromAntioch": ["Mark Matt", "Matt Luke"],
            "afterJump": 2,
            "keepsFocus": "go",
            "inRange": [6, "6 of 52 rows: lines Luke 11:20-40 of the target"],
            "strong": 0,
            "ofPassage": 3,
            "ofText": 2,
            "missedMarks": 0,
        });
        assert_eq!(
            browser.probe(&desk, "page.html", include_str!("navigation.js")),
            expected,
            "{browser:?}"
        );
    }
}

#[test]
fn a_synopsis_has_each_verse_once_and_a_column_for_each_source() {
    let desk = Desk::new();
    let book = |name: &str, verses: &[String]| {
        let rows =
            verses.iter().zip(1..).map(|(verse, number)| format!("{name}.1.{number}\t{verse}\n"));
        desk.write(&format!("{name}.tsv"), format!("id\ttext\n{}", String::from_iter(rows)));
    };
    let (verse, clause) = (|number| words("w", number), "what then will the owner do");
    book(
        "Mark",
        &[verse(1), format!("{clause} {}", verse(2)), verse(3), verse(4), verse(5), verse(6)],
    );
    book("Matt", &[verse(1)[..140].to_owned(), verse(8)]);
    book(
        "Luke",
        &[format!("{} {clause}", verse(1)), verse(2), verse(7), verse(3), verse(5), verse(6)],
    );
    let found = desk.json("align --source Mark.tsv Matt.tsv --target Luke.tsv --report page.html");
    let block = &found["blocks"][0];
    assert_eq!((&block["added"], &block["dropped"]), (&json!(["Luke.1.3"]), &json!(["Mark.1.4"])));
    let words = found["links"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|link| link["words"].as_array().unwrap());
    assert_eq!(
        Vec::from_iter(words.map(|word| word["kind"].as_str().unwrap())),
        ["kept"; 5 * 24 + 6]
    );

    let page = desk.read("page.html");
    assert!(page.contains("<bdi>Mark</bdi><bdi>Luke</bdi><bdi>Matt</bdi>"));
    for (book, verses) in [("Mark", 6), ("Luke", 6), ("Matt", 1)] {
        for verse in 1..=verses {
            assert_eq!(page.matches(&format!(">{book} 1:{verse}<")).count(), 1, "{book} {verse}");
        }
    }
}

#[test]
fn texts_whose_lines_break_elsewhere_have_one_reading_for_each_word() {
    let desk = Desk::new();
    let poem = Vec::from_iter((0..40).map(|verse| words("poem", verse))).join(" ");
    let poem = Vec::from_iter(poem.split(' '));
    for (name, length) in [("long", 16), ("short", 12)] {
        let lines = poem
            .chunks(length)
            .zip(1..)
            .map(|(line, number)| format!("{number}\t{}\n", line.join(" ")));
        desk.write(&format!("{name}.tsv"), format!("id\ttext\n{}", String::from_iter(lines)));
    }
    let found = desk.json("align --source short.tsv --target long.tsv --report page.html");
    let words = found["links"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|link| link["words"].as_array().unwrap());
    assert_eq!(Vec::from_iter(words.map(|word| word["kind"].as_str().unwrap())), ["kept"; 40 * 24]);
    let page = desk.read("page.html");
    assert!(poem.iter().all(|word| page.matches(word).count() == 2));
}

#[test]
fn a_reference_is_found_as_people_cite_it() {
    let desk = Desk::new();
    let book = |id: &str, book: &str| {
        let verses = (16..19).map(|verse| format!("{book}.{verse}\t{}\n", words("w", verse)));
        desk.write(&format!("{id}.tsv"), format!("id\ttext\n{}", String::from_iter(verses)));
    };
    book("Kings", "1Kgs.22");
    book("Jude", "Jude.1");
    desk.run("align --source Kings.tsv --target Jude.tsv --report page.html");
    let probe = r#"
        const go = document.getElementById("go");
        return [document.title, ...["Jude 17", "1 Kings 22:18", "2 Kings 22"].map((typed) => {
          go.value = typed;
          go.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
          return document.getElementById("status").value;
        })];"#;
    let expected = [
        "Siglum: Kings, Jude · alignment",
        "Jude 1:17",
        "Kings 1Kgs 22:18",
        "2 Kings 22 is not on this page",
    ];
    assert_eq!(Browser::Chromium.probe(&desk, "page.html", probe), json!(expected));
}

#[test]
fn a_link_that_looks_back_hides_no_dropped_verse() {
    let desk = Desk::new();
    let book = |name: &str, verses: &[usize]| {
        let rows = verses
            .iter()
            .zip(1..)
            .map(|(&verse, number)| format!("{number}\t{}\n", words("w", verse)));
        desk.write(&format!("{name}.tsv"), format!("id\ttext\n{}", String::from_iter(rows)));
    };
    book("Mark", &[1, 2, 3, 4, 5, 6, 7]);
    book("Luke", &[1, 2, 6, 5, 6, 7]);
    let found = desk.json("align --source Mark.tsv --target Luke.tsv");
    assert_eq!(found["blocks"][0]["dropped"], json!(["3", "4"]), "{}", found["blocks"]);
}
