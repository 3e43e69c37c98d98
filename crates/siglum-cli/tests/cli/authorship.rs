use serde_json::{Value, json};

use crate::common::Desk;

const HABITS: [(&str, &str); 3] = [
    ("Ann", "upon the whole there is a power upon it, café "),
    ("Bob", "whilst on the whole it is by a law, "),
    ("Cy", "and we and they and the nation are one, "),
];

fn desk() -> Desk {
    let desk = Desk::new();
    for (author, habit) in HABITS {
        for work in 0..3 {
            let words = habit.repeat(48) + &format!("{author}{work} ").repeat(work + 1);
            desk.write(&format!("known/{author}_{work}.txt"), words);
        }
    }
    desk.write("letter.txt", HABITS[1].1.repeat(40));
    desk
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn cluster_prints_clusters_and_validity_by_every_method() {
    let desk = desk();
    desk.write("table.txt", "\"A_1\" \"A_2\" \"B_1\"\n\"the\" 5 5.1 7\n\"of\" 2 2.1 1\n");
    for options in ["", "-k 3", "--method Medoids -k 3", "--distance wurzburg --linkage average"] {
        let found = desk.json(&format!("cluster known {options}"));
        assert_eq!(
            column(&found["texts"], "cluster"),
            json!([1, 1, 1, 2, 2, 2, 3, 3, 3]),
            "{options}"
        );
        assert_eq!((&found["k"], &found["validity"]["ari"]), (&json!(3), &json!(1.0)));
    }
    assert_eq!(
        column(&desk.json("cluster --table table.txt -k 2")["texts"], "cluster"),
        json!([1, 1, 2])
    );
    assert!(desk.run("cluster known").0.starts_with("The 9 texts fall into 3 groups"));
}

#[test]
fn cluster_and_consensus_write_newick_and_edges() {
    for command in ["cluster known", "consensus known --from 5 --step 5"] {
        let desk = desk();
        desk.run(&format!("{command} --newick tree.nwk --edges edges.csv"));
        assert!(
            desk.read("tree.nwk").contains("Bob_1")
                && desk.read("tree.nwk").trim_end().ends_with(';')
        );
        assert!(desk.read("edges.csv").contains("Weight"));
    }
}

#[test]
fn wrong_usage_and_bad_data_have_their_statuses() {
    let desk = desk();
    assert!(
        desk.fails(2, "cluster known --method adaptive --distance delta").contains("--method tree")
    );
    assert!(desk.fails(2, "cluster known --method nearest").contains("medoids"));
    assert!(
        desk.fails(2, "attribute --known known --classifier linear --distance eder letter.txt")
            .contains("delta")
    );
    assert!(
        desk.fails(2, "attribute --model m.json --most-frequent 9 letter.txt").contains("--model")
    );
    assert!(desk.fails(1, "cluster known -k 10").contains("1 to 9"));
    assert!(
        desk.fails(1, "attribute --known known --known letter.txt letter.txt")
            .contains("no author")
    );
    assert!(desk.fails(1, "rolling --known known known").contains("9 texts"));
}

#[test]
fn attribute_gives_the_same_from_a_saved_model() {
    let desk = desk();
    let found = desk.json("attribute --known known letter.txt");
    assert_eq!(
        (&found["texts"][0]["nearest"], &found["texts"][0]["author"]),
        (&json!("Bob"), &json!("Bob"))
    );
    assert!(desk.run("attribute --known known --save-model model.json").0.contains("3 authors"));
    assert_eq!(desk.json("attribute --model model.json letter.txt")["texts"], found["texts"]);
    let verified = desk.json("verify --known known letter.txt");
    assert_eq!(desk.json("verify --model model.json letter.txt")["texts"], verified["texts"]);
    assert!(desk.fails(2, "verify --model model.json --trials 5 letter.txt").contains("--model"));
}

#[test]
fn what_is_known_beforehand_reaches_the_result_and_the_report() {
    let desk = desk();
    desk.run("attribute --known known --save-model model.json");
    for source in ["--known known", "--model model.json"] {
        let found = desk.json(&format!(
            "attribute {source} letter.txt --complete --prior Cy=3 --report a.html"
        ));
        assert_eq!(found["prior"], json!({"someone_else": 0.0, "authors": {"Cy": 3.0}}));
        assert_eq!(found["texts"][0]["someone_else"], 0.0);
        let page = desk.read("a.html");
        assert!(page.contains("Cy is 3 times as likely") && page.contains("Tippett"));
    }
    let rolled = desk.json("rolling --known known letter.txt --window 100 --complete");
    assert_eq!(rolled["windows"][0]["someone_else"], 0.0);
    assert_eq!(desk.json("verify --known known letter.txt --prior-odds 0.1")["prior_odds"], 0.1);
    for wrong in [
        "attribute --known known letter.txt --complete --someone-else 0.1",
        "attribute --known known letter.txt --prior Cy=2 --prior Cy=3",
        "attribute --known known --save-model other.json --complete",
        "verify --known known letter.txt --method imposters --prior-odds 2",
        "rolling letter.txt --complete",
    ] {
        assert!(desk.fails(2, wrong).contains("--"), "{wrong}");
    }
}

#[test]
fn split_divides_only_the_questioned_texts() {
    let desk = Desk::new();
    let poem = |habit: &str, name: &str| {
        let line = |book: usize| format!("<poem {book}.1>\t{} {name}\n", habit.repeat(20 + book));
        String::from_iter((1..=2).map(line))
    };
    for ((author, habit), work) in HABITS.into_iter().flat_map(|habit| [(habit, "a"), (habit, "b")])
    {
        desk.write(
            &format!("known/{author}_{work}.tess"),
            poem(habit, &format!("{work} ").repeat(30)),
        );
    }
    desk.write("asked.tess", poem(HABITS[1].1, "c"));
    for command in ["attribute", "verify"] {
        let run = |options| desk.json(&format!("{command} --known known asked.tess {options}"));
        let (whole, split, both) =
            (run(""), run("--split division"), run("--split division --split-known division"));
        assert_eq!(column(&split["texts"], "id"), json!(["asked:1", "asked:2"]));
        assert_eq!(split["calibration"], whole["calibration"]);
        let held_out = |found: &Value| found["calibration"]["by_author"][0]["held_out"].clone();
        assert_eq!([held_out(&split), held_out(&both)], [2, 4]);
        assert_eq!(both["provenance"]["settings"]["split_known"], "division");
    }
    desk.write("letter.txt", HABITS[1].1.repeat(40));
    let rolled = |options| {
        desk.json(&format!("rolling --known known letter.txt {options}"))["windows"].clone()
    };
    assert!(
        rolled("") == rolled("--split division") && rolled("") != rolled("--split-known division")
    );
}

#[test]
fn cross_validate_verify_and_zeta_print_their_findings() {
    let desk = desk();
    assert_eq!(desk.json("cross-validate known")["confusion"]["counts"][1], json!([0, 3, 0]));
    assert_eq!(desk.run("cross-validate known --format csv").0.lines().count(), 10);
    let verified = desk.json("verify --known known --candidate Bob letter.txt --term-share 0.5");
    assert_eq!(verified["texts"][0]["candidates"][0]["verdict"], "accepted");
    let words = column(&desk.json("zeta known --primary Bob --segment 100")["preferred"], "term");
    assert!(words.as_array().unwrap().contains(&json!("whilst")));
}

#[test]
fn rolling_counts_code_points() {
    let (desk, play) = (desk(), HABITS[0].1.repeat(40) + &HABITS[1].1.repeat(40));
    desk.write("play.txt", &play);
    let found = desk.json("rolling --known known play.txt --window 100 --step 100");
    assert_eq!(column(&found["sections"], "nearest"), json!(["Ann", "Bob"]));
    assert_eq!(found["sections"][1]["span"]["end"], play.chars().count());
}

#[test]
fn a_users_table_feeds_the_commands_that_learn_authors() {
    let desk = desk();
    desk.write("known.csv", "id,elision,caesura\nAnn_1,9,1\nAnn_2,8,2\nBob_1,2,7\nBob_2,1,9\n");
    desk.write("asked.csv", "id,Caesura ,ELISION\npoem,8,2\n");
    let tables = "--known-table known.csv --table asked.csv";
    assert_eq!(desk.json(&format!("attribute {tables}"))["texts"][0]["nearest"], "Bob");
    assert_eq!(
        desk.json(&format!("verify {tables}"))["texts"][0]["candidates"][0]["author"],
        "Bob"
    );
    assert_eq!(desk.json("cross-validate --table known.csv")["accuracy"], 1.0);
    assert!(
        desk.fails(2, &format!("attribute {tables} --save-model m.json")).contains("--save-model")
    );
    assert!(desk.fails(2, "verify --table asked.csv").contains("--known-table"));
}

#[test]
fn grammar_rules_feed_attribution_and_its_saved_model() {
    let desk = Desk::new();
    let habits =
        [("Ann", "Dogs bark at the cats. "), ("Bob", "She has been sleeping, but he left. ")];
    for ((author, habit), work) in habits.into_iter().flat_map(|habit| [(habit, 1), (habit, 2)]) {
        desk.write(&format!("known/{author}_{work}.txt"), habit.repeat(8 + work) + "It rains.");
    }
    desk.write("letter.txt", "He has been running, but she stayed. ".repeat(9));
    let found =
        desk.json("attribute --known known letter.txt --features grammar --save-model m.json");
    assert_eq!(found["texts"][0]["nearest"], "Bob");
    assert_eq!(desk.json("attribute --model m.json letter.txt")["texts"], found["texts"]);
    assert!(!desk.read("m.json").contains("parses"));
}

#[test]
fn rolling_without_known_texts_finds_a_change_or_none() {
    let desk = desk();
    desk.write("play.txt", HABITS[0].1.repeat(240) + &HABITS[1].1.repeat(300));
    let sections = &desk.json("rolling play.txt --report play.html")["sections"];
    assert_eq!(column(sections, "style"), json!([1, 2]));
    assert_eq!(sections[1]["span"]["start"], HABITS[0].1.chars().count() * 240);
    assert!(desk.read("play.html").contains("style 2"));
    desk.write("tract.txt", HABITS[0].1.repeat(600));
    assert!(desk.run("rolling tract.txt").0.contains("changes nowhere"));
    assert!(desk.fails(2, "rolling play.txt --step 10").contains("--known"));
}
