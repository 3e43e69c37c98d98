//! Reports, as files and in a browser.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::Desk;

/// Texts by three authors, each with favourite words of their own.
fn write_authors(desk: &Desk, folder: &str, texts: usize) {
    let mut state = 1_u64;
    for text in 0..texts {
        let author = text % 3;
        let words: Vec<String> = (0..1500)
            .map(|_| {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                format!("w{}", (state >> 33) as usize % 60 + 12 * author)
            })
            .collect();
        let name = ["Ann", "Wollstonecraft-Shelley", "Ξενοφῶν"][author];
        let title = if text == 0 {
            "<script>window.ran=true;a WWW & very long title, MMMM"
        } else {
            "Work"
        };
        desk.write(&format!("{folder}/{name}_{title}{text}.txt"), words.join(" "));
    }
}

fn write_hebrew_pair(desk: &Desk) {
    let letters: Vec<char> = "אבגדהוזחטיכלמנסעפצקרשת".chars().collect();
    let word = |number: usize| {
        String::from_iter(
            [7, 5, 3].map(|step| letters[(number * step + number / 22 * step * step) % 22]),
        )
    };
    let passage = Vec::from_iter((0..120).map(word)).join(" ");
    desk.write(
        "pair/<script>a.txt",
        format!("{passage} </p><script>window.ran=true</script> {}.", word(200)),
    );
    desk.write(
        "pair/b.txt",
        format!("{passage} </p><script>window.ran=true</script> {}.", word(200)),
    );
}

#[test]
fn every_analysis_writes_a_page_and_its_figures() {
    let desk = Desk::new();
    write_authors(&desk, "known", 9);
    write_hebrew_pair(&desk);
    let questioned = "known/Ann_Work3.txt";
    for (command, figure) in [
        ("cluster known".to_owned(), "dendrogram"),
        ("consensus known --from 20 --step 20".to_owned(), "consensus-tree"),
        ("map known".to_owned(), "loadings"),
        ("map known --distance eder".to_owned(), "map"),
        ("distances known".to_owned(), "heat-map"),
        (format!("attribute --known known {questioned}"), "candidates"),
        ("cross-validate known".to_owned(), "confusion"),
        (format!("verify --known known {questioned}"), "candidates"),
        (format!("rolling --known known {questioned}"), "rolling"),
        ("zeta known --primary Ann --segment 500".to_owned(), "zeta-plot"),
        ("align --source pair/<script>a.txt --target pair/b.txt".to_owned(), "strip"),
        ("search pair".to_owned(), "dot-plot"),
    ] {
        let name = command.split(' ').next().unwrap();
        let (table, _) = desk.run(&format!("{command} --report {name}.html --svg {name}"));
        let (page, svg) =
            (desk.read(&format!("{name}.html")), desk.read(&format!("{name}/{figure}.svg")));
        let finding = page.split_once("<h1>").unwrap().1;
        assert_eq!(finding.split(' ').next(), table.split(' ').next(), "{name}");
        assert!(
            page.contains(&svg) && page.contains("BLAKE3") && !page.contains("<script"),
            "{name}"
        );
    }
}

#[test]
fn a_metadata_column_colours_the_texts() {
    let desk = Desk::new();
    write_authors(&desk, "texts", 5);
    desk.write("meta.csv", "id,Genre\nAnn_Work3,sermon\n");
    desk.run("cluster texts --metadata meta.csv --colour-by GENRE --svg out");
    assert!(desk.read("out/map.svg").contains(">sermon<"));
    let message = desk.fails(1, "cluster texts --metadata meta.csv --colour-by year --svg out");
    assert!(message.contains("label, cluster, genre"), "{message}");
}

fn browser() -> String {
    let usual = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    let installed =
        || usual.into_iter().find(|name| Command::new(name).arg("--version").output().is_ok());
    std::env::var("SIGLUM_BROWSER").unwrap_or_else(|_| installed().unwrap_or(usual[0]).to_owned())
}

/// What `probe.js` finds in a page.
fn open_in_chromium(desk: &Desk, page: &str) -> Value {
    // Without the page's policy the probe can run, and so could any text that escaped.
    let unguarded = desk.read(page).replace("Content-Security-Policy", "none");
    desk.write("probed.html", format!("{unguarded}<script>{}</script>", include_str!("probe.js")));
    let browser = browser();
    let as_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new(&browser)
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--virtual-time-budget=5000", "--dump-dom"])
        .args(as_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", desk.path().join("profile").display()))
        .arg(format!("file://{}", desk.path().join("probed.html").display()))
        .output()
        .unwrap_or_else(|error| {
            panic!("cannot start {browser} ({error}); run scripts/test, or set SIGLUM_BROWSER")
        });
    let dom = String::from_utf8_lossy(&output.stdout);
    serde_json::from_str(dom.split("FINDINGS").nth(1).expect("the probe ran")).unwrap()
}

#[test]
fn a_browser_shows_every_label_whole_and_runs_no_text() {
    let desk = Desk::new();
    write_authors(&desk, "few", 5);
    write_authors(&desk, "many", 200);
    write_hebrew_pair(&desk);
    for (command, labels) in
        [("cluster few -k 3", 20), ("cluster many -k 3", 800), ("search pair", 4)]
    {
        desk.run(&format!("{command} --report page.html"));
        let found = open_in_chromium(&desk, "page.html");
        assert_eq!((&found["scripts"], &found["ran"]), (&json!(0), &json!(false)), "{command}");
        assert!(
            found["text"].as_str().unwrap().contains("&lt;script&gt;window.ran=true"),
            "{command}"
        );
        assert!(found["labels"].as_u64().unwrap() >= labels, "{command}");
        assert_eq!((&found["cut"], &found["piled"]), (&json!([]), &json!([])), "{command}");
        if command == "search pair" {
            assert_eq!(
                (&found["directions"][0], &found["clicked"]),
                (&json!("rtl"), &json!("pair"))
            );
        }
    }
}
