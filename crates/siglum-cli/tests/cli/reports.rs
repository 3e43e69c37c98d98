//! Reports, as files and in a browser.

use serde_json::json;

use crate::browser::Browser;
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
        ("concordance w30 known".to_owned(), "spread"),
    ] {
        let name = command.split(' ').next().unwrap();
        let (table, _) = desk.run(&format!("{command} --report {name}.html --svg {name}"));
        let (page, svg) =
            (desk.read(&format!("{name}.html")), desk.read(&format!("{name}/{figure}.svg")));
        let finding = page.split_once("<h1>").unwrap().1;
        assert_eq!(finding.split(' ').next(), table.split(' ').next(), "{name}");
        assert!(
            page.contains(&svg)
                && page.contains("BLAKE3")
                && svg.contains("&quot;settings&quot;:{"),
            "{name}"
        );
        let scripts = usize::from(["align", "search"].contains(&name));
        assert_eq!(page.matches("<script").count(), scripts, "{name}");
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

#[test]
fn a_browser_shows_every_label_whole_and_runs_no_text() {
    let desk = Desk::new();
    write_authors(&desk, "few", 5);
    write_authors(&desk, "many", 200);
    write_hebrew_pair(&desk);
    for (command, labels) in [
        ("cluster few -k 3", 20),
        ("cluster many -k 3", 250),
        ("search pair", 4),
        ("concordance w30 few", 8),
    ] {
        desk.run(&format!("{command} --report page.html"));
        let found = Browser::Chromium.probe(&desk, "page.html", include_str!("probe.js"));
        let own = usize::from(command == "search pair");
        assert_eq!((&found["scripts"], &found["ran"]), (&json!(own), &json!(false)), "{command}");
        assert!(found["smallest"].as_f64().unwrap() >= 7.0, "{command}: {}", found["smallest"]);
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

#[test]
fn a_report_names_its_texts_and_is_not_taken_for_one() {
    let desk = Desk::new();
    write_authors(&desk, "few", 5);
    desk.run("cluster few --report few/page.html");
    assert!(desk.read("few/page.html").contains("<title>Siglum: few · clustering</title>"));
    assert!(desk.json("inspect few")["passed_over"].to_string().contains("page.html"));
}

#[test]
fn known_files_that_were_taken_for_questioned_ones_are_pointed_out() {
    let desk = Desk::new();
    write_authors(&desk, "few", 12);
    let warned = |files: &str| desk.run(&format!("verify --known {files}")).1.contains("repeat it");
    assert!(warned("few/Ann_Work9.txt few/Ann_Work3.txt few/Ann_Work6.txt"));
    assert!(!warned("few/Ann_Work9.txt few/Ann_Work3.txt"));
}

#[test]
fn nothing_is_cut_off_on_a_phone() {
    const PROBE: &str = r#"
        document.querySelectorAll("details").forEach((part) => part.open = true);
        const parts = [document.documentElement, ...document.querySelectorAll("nav, .scroll")];
        const cut = parts.filter((part) => part.scrollWidth > part.clientWidth + 1);
        return { width: innerWidth, cut: cut.map((part) => part.outerHTML.slice(0, 200)) };"#;
    let desk = Desk::new();
    write_authors(&desk, "few", 5);
    write_hebrew_pair(&desk);
    let words = "in principio creavit deus caelum et terram terra autem erat inanis et vacua";
    for (siglum, lost) in [("A", "deus "), ("B", "autem "), ("C", "erat ")] {
        desk.write(&format!("copies/{siglum}.txt"), words.replace(lost, ""));
    }
    for command in [
        "cluster few -k 3",
        "attribute --known few few",
        "search pair",
        "concordance w30 few",
        "collate copies",
    ] {
        desk.run(&format!("{command} --report page.html"));
        let found = Browser::Phone.probe(&desk, "page.html", PROBE);
        assert!(found["width"].as_u64().unwrap() <= 500);
        assert_eq!(found["cut"], json!([]), "{command}");
    }
}

#[test]
fn the_pages_on_authors_give_verdicts_and_what_speaks_against_them() {
    let desk = Desk::new();
    write_authors(&desk, "known", 12);
    std::fs::rename(desk.path().join("known/Ann_Work3.txt"), desk.path().join("asked.txt"))
        .unwrap();
    let page = |command: &str| {
        desk.run(&format!("{command} --report page.html"));
        desk.read("page.html")
    };
    let verified = page("verify --known known asked.txt --candidate Ξενοφῶν");
    assert!(
        verified.contains(">Ξενοφῶν: undecided") && !verified.contains(">nearest<"),
        "{verified}"
    );
    assert!(verified.contains(r#"<div class="wording""#));
    assert!(
        verified.contains(">known texts by Ξενοφῶν<") && verified.contains("as another genre is")
    );
    let attributed = page("attribute --known known asked.txt");
    assert!(attributed.contains("their score reaches") && attributed.contains("Words against"));
    // The text has Ann's first words, and none of the others' last ones.
    assert!(
        attributed.contains("much “w")
            && attributed.contains("no “w")
            && !attributed.contains("much “w70”")
    );
    let rolled = page("rolling --known known asked.txt");
    assert!(
        rolled.matches(r##"href="#seam-1""##).count() == 2 && rolled.contains(r#"id="seam-1""#)
    );

    std::fs::rename(desk.path().join("asked.txt"), desk.path().join("known/Ξενοφῶν_Forgery.txt"))
        .unwrap();
    let clustered = page("cluster known -k 3");
    let misplaced = clustered
        .split("not with their label (1)")
        .nth(1)
        .unwrap()
        .split("</table>")
        .next()
        .unwrap();
    assert!(misplaced.contains("Ξενοφῶν_Forgery") && misplaced.contains("the texts of Ann"));
}
