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
    assert!(desk.fails(2, "search old --preset poems").contains("choose from passages"));
}

fn epics() -> Desk {
    let desk = Desk::new();
    desk.write(
        "ovid.tsv",
        "id\ttext\nM.1\tsustinet amplexu dulci non colla\nM.2\tmulcet aquas gubernator pelagi\n",
    )
    .write(
        "valerius.tsv",
        "id\ttext\nV.1\tet <dulces> amplexus petit\nV.2\tiam iam venit ecce gubernator aequoris\n",
    )
    .write("synonyms.csv", "My list\r\n\r\nWord;Synonyms\r\npelagus;aequor, mare\r\n");
    desk
}

const ALLUSIONS: &str =
    "search --preset allusions --source ovid.tsv --target valerius.tsv --min-score 14";

#[test]
fn allusions_name_their_words_in_every_output() {
    let desk = epics();
    let (csv, _) =
        desk.run(&format!("{ALLUSIONS} --synonyms synonyms.csv --format csv --report r.html"));
    for words in ["pelagi → aequoris", "dulci → dulces"] {
        let in_page = words.replace(" → ", "</bdi> → <bdi>");
        assert!(csv.contains(words) && desk.read("r.html").contains(&in_page), "{csv}");
    }
    let page = desk.read("r.html");
    for marked in [r#"<u data-couple="2">pelagi</u>"#, r#"<u data-couple="2">aequoris</u>"#] {
        assert!(page.contains(marked), "{marked}");
    }
    assert!(page.contains(r#"et &lt;<u data-couple="1">dulces"#));
    desk.write("bad.csv", "word,synonym\nmare,pontus\nmare,salt water\n");
    assert!(desk.fails(1, &format!("{ALLUSIONS} --synonyms bad.csv")).contains("bad.csv, line 3"));
    assert!(
        desk.fails(2, "search ovid.tsv valerius.tsv --synonyms synonyms.csv")
            .contains("--preset allusions")
    );
}

#[test]
fn a_ranking_is_scored_by_its_recall() {
    let desk = epics();
    desk.run(&format!("{ALLUSIONS} --synonyms synonyms.csv --output found.json"));
    desk.write("gold.csv", "source,target\nM.1,V.1\nM.1-2,V.2\nM.2,V.1\n");
    let scores = desk.json(
        "evaluate found.json --gold gold.csv --source ovid.tsv --target valerius.tsv --at 1,50",
    );
    let at =
        |k, found| json!({"k": k, "found": found, "gold": 3, "recall": f64::from(found) / 3.0});
    assert_eq!(scores["recall_at"], json!([at(1, 1), at(50, 2)]));
}

#[test]
fn wording_is_ignored_and_repeats_are_found() {
    let desk = desk();
    desk.write("notice.txt", NOTICE)
        .write("twice.txt", format!("{NOTICE} Wheat is dear. {NOTICE}"));
    let found = desk.json("search --ignore notice.txt old new --library old");
    assert_eq!((&found["matches"], &found["dropped"]["ignored_words"]), (&json!([]), &json!(48)));
    assert!(!found["warnings"].to_string().contains("both sides"));
    assert!(found["provenance"].to_string().contains("notice.txt"));
    assert_eq!(desk.json("search twice.txt --within")["matches"].as_array().unwrap().len(), 1);
}

#[test]
fn the_csv_carries_metadata_and_the_earlier_text_is_the_source() {
    let desk = desk();
    desk.write("about.csv", "id,Date,place\ncourier,1852,=Leith\ngazette,1851,Hull\nalmanac,,\n");
    let (csv, _) =
        desk.run("search old new --metadata about.csv --columns date,Place --format csv");
    assert!(csv.contains(",source_date,source_place,target_date,target_place"), "{csv}");
    assert!(csv.trim_end().ends_with(",1851,Hull,1852,'=Leith,1"), "{csv}");
    let message = desk.fails(1, "search old new --metadata about.csv --columns town");
    assert!(message.contains("date, place"), "{message}");
}

#[test]
fn the_path_counts_code_points_too() {
    let found = desk().json("search --source old --target new");
    assert_eq!(
        found["matches"][0]["path"][0]["source"],
        json!({"start": 12, "end": 11 + NOTICE.len()})
    );
}
