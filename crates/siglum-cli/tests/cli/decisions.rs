//! Decisions, from a report to the next run, to `evaluate` and to `train`.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::common::Desk;
use crate::navigation::words;

const TEXTS: &str = "--source diary.tsv --target history.tsv";
const NOTE: &str = r#"=1+1, "so" <b> & 100%\"#;
const SHARED: [&str; 3] = [
    "The river rose above the old stone bridge by nightfall, and nobody could cross it until the third morning after, when the water fell",
    "We carried the grain sacks up into the church loft 𐌰",
    "Seven cows were drowned in the miller's lower meadow",
];

fn write_diary(desk: &Desk, first: &str, number: usize) {
    let lines = [
        first,
        "Élise bought candles",
        SHARED[0],
        "Rain again from the west all day, so I mended two nets by the fire",
        "More rain",
        SHARED[1],
        "Cold",
        "Colder still, with ice on the well and snow lying deep along every lane",
        SHARED[2],
    ];
    let rows = lines.iter().zip(number..).map(|(line, number)| format!("1.{number}\t{line}\n"));
    desk.write("diary.tsv", format!("id\ttext\n{}", String::from_iter(rows)));
}

fn desk() -> Desk {
    let desk = Desk::new();
    write_diary(&desk, "𐌱 Monday", 8);
    let [first, second, third] = SHARED;
    desk.write("history.tsv", format!("id\ttext\n7:1\t{first}\n7:2\tFew people now living remember how such years bore upon poor tenants\n7:3\t{second}\n7:4\tTaxes fell by a third under an order which came from Berne that autumn\n7:5\t{third}\n"));
    desk
}

fn fits(found: &Value) -> Vec<&str> {
    found["decisions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|decision| decision["fit"].as_str().unwrap())
        .collect()
}

#[test]
fn decisions_outlast_a_reload_and_serve_the_next_runs() {
    for job in ["align", "search --preset quotations"] {
        let desk = desk();
        desk.run(&format!("{job} {TEXTS} --report page.html"));
        let found = Browser::Firefox.probe(&desk, "page.html", include_str!("decisions.js"));
        assert_eq!(found["tally"], "1 kept, 1 rejected; 3 not yet saved", "{found}");
        assert_eq!(found["around"], json!(["1.8 1.9 1.10 1.11 1.12 1.13", "7:1 7:2 7:3 7:4"]));
        assert!(found["open"].as_str().unwrap().starts_with("1 of "));
        let [table, document, latex, text] =
            [0, 1, 2, 3].map(|at| found["files"][at].as_str().unwrap());
        assert!(
            table.contains(r#""keep","'=1+1, ""so"""#)
                && table.contains(r#""diary","§ 1.10","history","§ 7:1""#),
            "{table}"
        );
        assert_eq!(text, format!("history 7:1: {0}\ndiary 1.10: {0}\n{NOTE}\n\n", SHARED[0]));
        assert!(
            document.contains("&#60;b&#62; &#38; 100%")
                && latex.contains(r"\& 100\%\textbackslash{}")
        );
        desk.write("mine.csv", table);

        let again = format!("{job} {TEXTS} --decisions mine.csv");
        let found = desk.json(&again);
        assert_eq!((fits(&found), &found["decisions"][0]["note"]), (vec!["same"; 2], &json!(NOTE)));
        let rows = desk.run(&format!("{again} --format csv")).0;
        assert_eq!(
            (rows.matches(",keep,").count(), rows.matches(",reject,").count()),
            (1, 1),
            "{rows}"
        );

        desk.write("result.json", found.to_string());
        let alone = desk.json("evaluate result.json --gold mine.csv");
        assert_eq!(if job == "align" { &alone["pairs"]["recall"] } else { &alone["recall"] }, 1.0);
        let pairs = &desk.json(&format!("evaluate result.json --gold mine.csv {TEXTS}"))["pairs"];
        assert_eq!([&pairs["right"], &pairs["gold"], &pairs["found"]], [1, 1, 3]);
        desk.run(&format!("train {TEXTS} --hypothesis mine.csv"));

        // Another edition numbers its lines otherwise, and there is a further source.
        write_diary(&desk, "A much longer opening than before", 1);
        desk.write("almanac.txt", "Sow barley in March.");
        for other in ["align", "search --preset quotations"] {
            let found = desk.json(&format!(
                "{other} --source almanac.txt diary.tsv --target history.tsv --decisions mine.csv"
            ));
            assert_eq!(fits(&found), ["same"; 2]);
        }
    }
}

#[test]
fn a_decision_that_no_longer_fits_is_listed_and_saved_again() {
    let desk = desk();
    desk.write(
        "mine.csv",
        "My work\n\nDecision;source_id;source;target_id;target;source_text;Seen by;note\n\
         Keep;diary;1.10;history;7:1;;Ann;\n\
         reject;diary;1.10;history;7:1;;;twice\n\
         keep;diary;1.9;history;7:2;;;\n\
         keep;diary;1.13;history;7:3;Words that are gone;;\n\
         ;lost;1;history;7:3;;;<script>window.ran=true</script>\n\
         keep;diary;1.16;history;7:5;Seven cows were drowned;;\n",
    );
    let found = desk.json(&format!("align {TEXTS} --decisions mine.csv --report page.html"));
    assert_eq!(fits(&found), ["same", "displaced", "unmatched", "missing", "missing", "resized"]);
    assert!(found["warnings"].to_string().contains("4 of 6 decisions"));
    assert!(desk.read("page.html").contains("Decisions that no longer fit"));
    let probe = r##"
        let file;
        URL.createObjectURL = (blob) => (file = blob) && "#";
        HTMLAnchorElement.prototype.click = () => {};
        document.getElementById("save").click();
        return [await file.text(), window.ran === true];"##;
    let saved = Browser::Firefox.probe(&desk, "page.html", probe);
    assert_eq!(saved[1], false);
    desk.write("again.csv", saved[0].as_str().unwrap());
    let found = desk.json(&format!("align {TEXTS} --decisions again.csv"));
    assert_eq!(fits(&found), ["same", "same", "displaced", "unmatched", "missing", "missing"]);
    assert_eq!(found["decisions"][0]["others"], json!({"seen by": "Ann"}));

    desk.write(
        "odd.csv",
        "decision,source_id,source,target_id,target\nmaybe,diary,1.10,history,7:1\n",
    );
    assert!(desk.fails(1, &format!("search {TEXTS} --decisions odd.csv")).contains("line 2"));
}

#[test]
fn a_readers_own_column_called_place_is_kept() {
    let desk = desk();
    desk.write(
        "mine.csv",
        "decision,source_id,source,target_id,target,Place\nkeep,diary,1.10,history,7:1,Berne\n",
    );
    let found = desk.json(&format!("align {TEXTS} --decisions mine.csv"));
    assert_eq!(found["decisions"][0]["others"], json!({"place": "Berne"}));
}

#[test]
fn a_typed_range_covers_what_lies_in_it_unless_a_narrower_row_does() {
    let desk = desk();
    desk.write(
        "mine.csv",
        "decision,source_id,source,target_id,target\n\
         reject,diary,1.8-1.16,history,7:1-5\nkeep,diary,1.13,history,7:3\n",
    );
    for job in ["align", "search --preset quotations"] {
        let command = format!("{job} {TEXTS} --decisions mine.csv");
        assert_eq!(fits(&desk.json(&command)), ["same"; 2]);
        assert!(desk.run(&command).0.contains("You have kept 1 and rejected 2."), "{job}");
    }
}

#[test]
fn a_long_page_is_packed_and_unpacks_whole() {
    let desk = Desk::new();
    let line = |number: usize| format!("{} {}", words("a", number), words("b", number));
    for (name, order) in [("first", 1), ("second", 1201)] {
        let lines = (0..2500).map(|number| format!("{number}\t{}\n", line(number * order % 2500)));
        desk.write(&format!("{name}.tsv"), format!("id\ttext\n{}", String::from_iter(lines)));
    }
    let found = desk.json(
        "search --source first.tsv --target second.tsv --preset quotations --report page.html",
    );
    assert_eq!(found["matches"].as_array().unwrap().len(), 2500);
    assert_eq!(desk.read("page.html").matches(" data-match=").count(), 200);
    let probe = r##"
        const ids = [...document.querySelectorAll(".pair")].map((row) => row.id);
        const path = document.querySelector("[data-rows]");
        const [x, y] = path.getAttribute("d").match(/[\d.]+/g).map(Number);
        const point = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
        path.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: point.x, clientY: point.y }));
        const own = `#${path.dataset.rows.split(" ")[0]}`;
        document.querySelector(`#choice [href="${own}"]`)?.click();
        return [ids.length, ids.every((id, at) => id === `p${at + 1}`), location.hash === own];"##;
    assert_eq!(Browser::Firefox.probe(&desk, "page.html", probe), json!([2500, true, true]));
}
