use serde_json::{Value, json};

use crate::common::Desk;

const NOTICE: &str = "Lost on Tuesday between the harbour and the railway station, a brown leather \
                      satchel holding several letters of no value except to their owner.";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("old/courier.txt", format!("\u{FEFF}Café news.\r\n{NOTICE} Wheat is dear."))
        .write("old/almanac.txt", "Sow beans early, and keep pigeons off them with netting.")
        .write("new/gazette.txt", format!("Fine weather. {NOTICE}"));
    desk
}

#[test]
fn spans_count_code_points_after_the_byte_order_mark() {
    let found = desk().json("search --source old --target new");
    let [source, target] = ["source", "target"].map(|side| &found["matches"][0][side]);
    let span = |span: &Value| json!([span["id"], span["start"], span["end"], span["refs"]]);
    assert_eq!(span(source), json!(["courier", 12, 12 + NOTICE.len(), []]));
    assert_eq!(span(target), json!(["gazette", 14, 14 + NOTICE.len(), []]));
    assert_eq!(found["compared"]["pairs"], 2);
    assert_eq!(found["provenance"]["settings"]["min_score"], 90.0);
}

#[test]
fn tables_cite_and_csv_quotes_in_full() {
    let desk = desk();
    desk.write("units.tsv", format!("id\ttext\n1.1\tPrices fell.\n1.2\t{NOTICE}\n"));
    let (table, _) = desk.run("search units.tsv old new");
    assert!(table.starts_with("3 of 4 texts share 1 passage, in 3 matches."), "{table}");
    assert!(table.contains("units 1.2") && table.contains("most widespread"), "{table}");
    let (csv, _) = desk.run("search --source units.tsv --target new --format csv");
    assert!(csv.starts_with("score,similarity,cluster,source_id,source_start,"), "{csv}");
    assert_eq!(csv.matches(NOTICE).count(), 2);
}

#[test]
fn passims_series_are_honoured_and_its_records_written() {
    let desk = Desk::new();
    let line = |(id, series)| json!({"id": id, "series": series, "text": NOTICE}).to_string();
    desk.write("in.jsonl", [("a", "x"), ("b", "x"), ("c", "y")].map(line).join("\n"));
    let found =
        desk.json("search in.jsonl --passim-pairs pairs.json --passim-clusters clusters.json");
    assert_eq!(found["compared"]["same_series"], 1);
    assert_eq!(desk.read("pairs.json").matches(r#""id2":"c""#).count(), 2);
    assert_eq!(desk.read("pairs.json").lines().count(), 2);
    assert_eq!(desk.read("clusters.json").lines().count(), 3);
}

#[test]
fn listed_pairs_each_get_a_pan_file() {
    let desk = desk();
    desk.write("pairs", "gazette.txt courier.txt\ngazette.txt almanac.txt\n");
    desk.run("search --source old --target new --pairs pairs --pan out/xml");
    assert!(desk.read("out/xml/gazette-courier.xml").contains(r#"source_offset="12""#));
    assert!(!desk.read("out/xml/gazette-almanac.xml").contains("feature"));
}

#[test]
fn an_empty_result_says_what_was_compared() {
    let desk = desk();
    let (_, warnings) = desk.run("search old new --min-score 900");
    assert!(
        warnings.contains("3 pairs of texts") && warnings.contains("--min-score"),
        "{warnings}"
    );
    assert!(desk.run("search new").1.contains("only one text"));
}

#[test]
fn bad_files_are_named_with_their_line() {
    let desk = desk();
    desk.write("pairs", "gazette.txt courier.txt\ngazette.txt herald.txt\n")
        .write("broken.jsonl", "{\"id\": \"a\", \"text\": \"x\"}\n{\"id\": \"b\", \"te\n")
        .write("twice.tsv", "id\ttext\n1\tone\n1\ttwo\n")
        .write("empty.tsv", "id\ttext\n1\tone\n2\t\n")
        .write("lemmas.tsv", "id\ttext\tlemmas\n1\tone word more\tone\n");
    for (arguments, place) in [
        (
            "--source old --target new --pairs pairs",
            "pairs, line 2: \"herald.txt\" is not among the sources",
        ),
        ("broken.jsonl", "broken.jsonl, line 2"),
        ("new twice.tsv", "twice.tsv, line 3"),
        ("new empty.tsv", "empty.tsv, line 3"),
        ("new lemmas.tsv", "lemmas.tsv, line 2"),
    ] {
        let message = desk.fails(1, &format!("search {arguments}"));
        assert!(message.contains(place), "{message}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = desk();
    for arguments in
        ["", "--source old", "old --target new", "old --pairs pairs", "old --min-score NaN"]
    {
        desk.fails(2, &format!("search {arguments}"));
    }
    assert!(desk.fails(2, "search old --preset poems").contains("passages or quotations"));
}
