//! `align`, `train` and `evaluate`.

use serde_json::{Value, json};

use crate::common::Desk;

const TEXTS: &str = "--source diary.tsv --target history.tsv";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "diary.tsv",
        "id\ttext\n1:1\tÉlise bought candles at the market\n\
         1:2\tThe river rose above the old stone bridge by nightfall\n\
         1:3\tWe carried the grain sacks up into the church loft\n",
    );
    desk.write(
        "history.tsv",
        "id\ttext\n7:1\tFew now remember that déluge\n\
         7:2\tBy nightfall the river had risen above the old stone bridge\n\
         7:3\tThey carried the grain up into the church loft\n\
         7:4\tTaxes were remitted for two years\n",
    );
    desk
}

fn pairs(result: &Value) -> Vec<[&str; 3]> {
    let links = result["links"].as_array().unwrap().iter();
    links
        .map(|link| ["source_id", "source", "target"].map(|field| link[field].as_str().unwrap()))
        .collect()
}

#[test]
fn links_carry_references_and_spans_in_code_points() {
    let result = desk().json(&format!("align {TEXTS}"));
    assert_eq!(pairs(&result), [["diary", "1:2", "7:2"], ["diary", "1:3", "7:3"]]);
    let link = &result["links"][0];
    assert_eq!(
        (&link["source_span"]["start"], &link["target_span"]["start"]),
        (&json!(35), &json!(29))
    );
    assert_eq!(
        (&link["words"][0]["kind"], &link["words"][0]["target"]),
        (&json!("moved"), &json!({"start": 29, "end": 31}))
    );
    assert_eq!(result["pruned"], true);
    assert_eq!(desk().json(&format!("align {TEXTS} --exact"))["pruned"], false);
}

#[test]
fn the_table_names_blocks_and_the_spreadsheet_holds_the_units() {
    let desk = desk();
    let table = desk.run(&format!("align {TEXTS}")).0;
    assert!(table.starts_with("2 of the 4 units of history are linked to diary"), "{table}");
    assert!(table.contains("7:2 - 7:3"), "{table}");
    let csv = desk.run(&format!("align {TEXTS} --format csv")).0;
    assert_eq!(csv.lines().count(), 3);
    assert!(
        csv.trim_end().ends_with("We carried the grain sacks up into the church loft,0,wording"),
        "{csv}"
    );
}

#[test]
fn no_links_come_with_a_reason() {
    let warnings = desk().run(&format!("align {TEXTS} --threshold 0.95")).1;
    assert!(warnings.contains("4 target units were compared with 3 source units"), "{warnings}");
}

#[test]
fn a_trained_model_is_used_and_scored() {
    let desk = desk();
    desk.write("mine.csv", "Source;Target\r\n1:2;7:2\r\n");
    let training = desk.json(&format!(
        "train {TEXTS} --hypothesis mine.csv --method lee --features sim --save-model model.json"
    ));
    assert_eq!(training["fit"]["align"]["f"], 1.0);
    desk.run(&format!("align {TEXTS} --model model.json --format json --output trained.json"));
    desk.run(&format!("align {TEXTS} --format csv --output default.csv"));
    let scores =
        desk.json(&format!("evaluate trained.json --gold mine.csv --against default.csv {TEXTS}"));
    assert_eq!((&scores["pairs"]["f"], &scores["mcnemar"]["only_first"]), (&json!(1.0), &json!(1)));
    let without_texts = desk.json("evaluate default.csv --gold mine.csv");
    assert_eq!(
        (&without_texts["pairs"]["precision"], &without_texts["agreement"]),
        (&json!(0.5), &Value::Null)
    );
}

#[test]
fn matches_are_scored_as_spans_or_as_links() {
    let desk = desk();
    let span = |id, refs| json!({"id": id, "start": 0, "end": 50, "refs": [refs]});
    let found = json!({"matches": [{"score": 1, "source": span("diary", "1:2"), "target": span("history", "7:2")}]});
    desk.write("found.json", found.to_string());
    desk.write("spans.csv", "source_id,source_start,source_end,target_id,target_start,target_end\ndiary,0,100,history,0,100\n");
    desk.write("links.csv", "target,source\n7:2,1:2\n7:3,1:3\n");
    assert_eq!(desk.json("evaluate found.json --gold spans.csv")["recall"], 0.5);
    assert_eq!(desk.json("evaluate found.json --gold links.csv")["pairs"]["recall"], 0.5);
    assert!(desk.fails(1, "evaluate links.csv --gold spans.csv").contains("has links"));
}

#[test]
fn bad_input_names_its_place() {
    let desk = desk();
    desk.write("mine.tsv", "target\tsource\n7:2\t1:2\n7:3-9\t1:3\n")
        .write("broken.json", "{\"links\": [");
    let message = desk.fails(1, &format!("train {TEXTS} --hypothesis mine.tsv"));
    assert!(message.contains("mine.tsv, line 3") && message.contains("7:1 to 7:4"), "{message}");
    assert!(
        desk.fails(1, &format!("align {TEXTS} --model broken.json"))
            .contains("broken.json: it is damaged")
    );
    assert!(desk.fails(1, "evaluate broken.json --gold mine.tsv").contains("broken.json"));
    assert!(desk.fails(2, &format!("align {TEXTS} --threshold NaN")).contains("threshold"));
    assert!(desk.fails(2, &format!("align {TEXTS} --method blast")).contains("ngrams, lee"));
}
