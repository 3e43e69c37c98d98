//! `frequencies` and `distances`, from texts and from tables.

use serde_json::json;

use crate::common::Desk;

const TABLE: &str = "a b c\nthe 1 2 3\nof 0 5 0\nand 30 20 10\n";

fn three_texts() -> Desk {
    let desk = Desk::new();
    desk.write("texts/A_one.txt", "The cat and the hat don’t mind the rain, no.")
        .write("texts/A_two.txt", "The dog and the log don't mind.")
        .write("texts/=B, three.txt", "And so, and so, and on.");
    desk
}

#[test]
fn texts_and_every_table_written_from_them_give_the_same_distances() {
    let desk = three_texts();
    desk.run("frequencies texts --most-frequent 4 --stylo-table table.txt --stylo-word-list words.txt --format csv -o table.csv");
    assert!(desk.read("words.txt").ends_with("\nand\nthe\ndon^t\nmind\n"));
    let direct = desk.json("distances texts --most-frequent 4 --distance Wurzburg");
    assert_eq!(direct["ids"], json!(["=B, three", "A_one", "A_two"]));
    for source in ["--table table.txt", "--table table.csv", "texts --word-list words.txt"] {
        let found = desk.json(&format!("distances {source} --distance cosine-delta"));
        for field in ["ids", "terms", "distances"] {
            assert_eq!(found[field], direct[field], "{source}");
        }
    }
}

#[test]
fn terms_are_chosen_from_a_table_as_from_texts() {
    let desk = Desk::new();
    desk.write("table.txt", TABLE).write("list.txt", "AND\n#of\nthe\nzebra\n");
    for (options, terms) in [
        ("", json!(["the", "of", "and"])),
        ("--most-frequent 1 --start-rank 2", json!(["of"])),
        ("--culling 50", json!(["the", "and"])),
        ("--stop-words list.txt", json!(["of"])),
        ("--word-list list.txt", json!(["and", "the"])),
    ] {
        assert_eq!(desk.json(&format!("frequencies --table table.txt {options}"))["terms"], terms);
    }
    let (_, warnings) =
        desk.run("frequencies --table table.txt --word-list list.txt --most-frequent 9");
    assert!(warnings.contains("listed terms: zebra") && warnings.contains("only 2 are available"));
}

#[test]
fn samples_become_rows() {
    let desk = Desk::new();
    desk.write("a.txt", "one two three four five six");
    for (options, rows) in [("", 2), ("--sample-step 1", 4), ("--random-samples 5", 5)] {
        let found = desk.json(&format!("frequencies a.txt --sample-size 3 {options}"));
        assert_eq!(found["frequencies"].as_array().unwrap().len(), rows);
    }
}

#[test]
fn distances_are_written_for_stylo_and_gephi() {
    let desk = Desk::new();
    let (printed, _) = desk.write("table.txt", TABLE).run(
        "distances --table table.txt --distance manhattan --stylo-distances d.txt --edges e.csv",
    );
    assert!(printed.starts_with("Of 3 texts, a and b are closest, at 16.000"));
    assert_eq!(desk.read("d.txt").lines().nth(1), Some("\"a\" 0 16 22"));
    assert_eq!(desk.read("e.csv").lines().nth(1), Some("a,b,6,undirected"));
}

#[test]
fn a_suspect_table_gives_numbers_and_warnings() {
    let desk = Desk::new();
    desk.write("table.txt", "a twin empty\nthe 1 1 0\nnever 0 0 0\n");
    let found = desk.json("distances --table table.txt");
    assert_eq!(found["distances"][0][1], 0.0);
    let kinds = found["warnings"].as_array().unwrap().iter().map(|warning| &warning["kind"]);
    assert_eq!(kinds.collect::<Vec<_>>(), ["features", "empty", "duplicate"]);
}

#[test]
fn mistakes_are_named() {
    let desk = three_texts();
    desk.write("short.txt", "a b c\nthe 1 2 3\nof 1 2\n");
    assert!(desk.fails(1, "distances --table short.txt").contains("short.txt, line 3"));
    assert!(desk.fails(2, "distances texts --distance deltas").contains("cosine-delta"));
    assert!(desk.fails(2, "distances texts --table short.txt").contains("--table"));
    assert!(desk.fails(2, "distances --table short.txt --features chars:4").contains("--features"));
    assert!(desk.fails(2, "frequencies texts --culling 101").contains("0 to 100"));

    desk.write("long.txt", "word ".repeat(15_000)).write("longer.txt", "word ".repeat(15_001));
    let refusal = desk.fails(1, "distances long.txt longer.txt --sample-size 1");
    assert!(refusal.contains("30001 texts are too many"), "{refusal}");
}
