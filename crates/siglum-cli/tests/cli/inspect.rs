use crate::common::Desk;

#[test]
fn shows_words_scripts_and_warnings() {
    let desk = Desk::new();
    desk.write("texts/Homer_Iliad.txt", "μῆνιν ἄειδε θεὰ")
        .write("texts/copy.TXT", "Μῆνιν ἄειδε, θεὰ.")
        .write("texts/blank.txt", "\n")
        .write("texts/Thumbs.db", [0, 159, 146]);
    let found = desk.json("inspect texts");
    assert_eq!(found["texts"][0]["label"], "Homer");
    assert_eq!(found["texts"][0]["words"], 3);
    assert_eq!(found["texts"][0]["script"], "Greek");
    assert_eq!(found["hidden_files"].as_array().unwrap().len(), 1);
    let kinds: Vec<_> =
        found["warnings"].as_array().unwrap().iter().map(|warning| &warning["kind"]).collect();
    assert_eq!(kinds, ["empty", "short", "duplicate"]);
}

#[test]
fn another_encoding_is_named_with_its_mend() {
    let desk = Desk::new();
    desk.write("old.txt", b"first line\ncaf\xE9");
    let message = desk.fails(1, "inspect old.txt");
    assert!(message.contains("old.txt, line 2") && message.contains("--encoding"), "{message}");
    assert_eq!(
        desk.json("inspect old.txt --encoding latin1")["texts"][0]["opening"],
        "first line café"
    );
}
