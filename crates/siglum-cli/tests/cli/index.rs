use serde_json::{Value, json};

use crate::common::Desk;

const NOTICE: &str = "Lost on Tuesday between the harbour and the railway station, a brown leather \
                      satchel holding several letters of no value except to their owner.";

/// Words that recur nowhere else.
fn filler(name: &str, words: usize) -> String {
    (0..words).map(|number| format!("{number}{name} ")).collect()
}

fn desk() -> Desk {
    let (desk, news) = (Desk::new(), filler("é", 300));
    desk.write("old/Smith_courier.txt", format!("{news}\r\n{NOTICE} {news}"))
        .write("old/Jones_almanac.txt", "Sow beans early, and keep pigeons off them with netting.")
        .write(
            "old/Jones_herald.tsv",
            format!("id\ttext\n1.1\t{news}\n1.2\tFound: a dog.\n1.3\t{NOTICE}\n"),
        )
        .write("new/gazette.txt", format!("Fine weather. {NOTICE}"));
    desk
}

fn sources(found: &Value) -> Vec<&str> {
    found["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["source"]["id"].as_str().unwrap())
        .collect()
}

#[test]
fn every_output_is_that_of_a_direct_search_once_the_files_are_gone() {
    for preset in ["passages", "quotations", "allusions"] {
        let desk = desk();
        let outputs = |source: &str| {
            let (csv, _) = desk.run(&format!(
                "search {source} --target new --preset {preset} --columns label --format csv --report page.html \
                 --passim-pairs pairs.json --passim-clusters clusters.json --pan pan"
            ));
            let page = desk.read("page.html");
            // The rows, less the numbers that the script sorts them by.
            let rows = page.split("<template").next().unwrap().split("data-match=").skip(1);
            let synopsis = String::from_iter(rows.map(|row| row.split_once('>').unwrap().1));
            assert!(synopsis.contains("satchel"));
            let files = ["pairs.json", "clusters.json", "pan/gazette-Smith_courier.xml"];
            (csv, synopsis, files.map(|file| desk.read(file)))
        };
        let direct = outputs("--source old");
        desk.run("index add library old");
        std::fs::remove_dir_all(desk.path().join("old")).unwrap();
        assert_eq!(outputs("--index library"), direct);
    }
}

#[test]
fn texts_are_added_listed_removed_and_checked() {
    let desk = desk();
    assert_eq!(desk.json("index add library old")["size"]["texts"], 3);
    let again = desk.json("index add library old new");
    assert_eq!(
        (&again["added"], again["unchanged"].as_array().unwrap().len()),
        (&json!(["gazette"]), 3)
    );
    desk.write("new/gazette.txt", "Rain.");
    assert!(desk.fails(1, "index add library new").contains("--replace"));
    assert!(
        desk.run("index add library new --replace").0.starts_with("Added 0 texts, and replaced 1.")
    );
    assert!(
        desk.run("index remove library Jones_almanac")
            .0
            .starts_with("Removed 1 text. The index has 3 texts")
    );
    let (listed, _) = desk.run("index list library --format csv --only label!=Smith");
    assert_eq!(
        Vec::from_iter(listed.lines()),
        ["id,label,words,units", "Jones_herald,Jones,327,3", "gazette,,1,0"]
    );
    assert!(desk.run("index check library").0.starts_with("Every byte is as it was written."));
    assert!(desk.fails(1, "index remove library almanac").contains("has no text \"almanac\""));
}

#[test]
fn a_few_typed_words_are_found() {
    let desk = desk();
    desk.run("index add library old");
    let typed = |arguments: &str| {
        let mut command = desk.command(&format!("search {arguments} --format json --phrase"));
        let output = command.arg("Leather satchel").assert().success().get_output().clone();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    let found = typed("--index library");
    assert_eq!(sources(&found), ["Jones_herald", "Smith_courier"]);
    assert_eq!(
        (&found["matches"][0]["source"]["refs"], &found["warnings"]),
        (&json!(["1.3"]), &json!([]))
    );
    assert_eq!(sources(&typed("--source old")), sources(&found));
    assert_eq!(sources(&typed("--index library --only label=smith")), ["Smith_courier"]);
}

#[test]
fn an_index_is_searched_against_itself() {
    let desk = desk();
    desk.run("index add library new");
    desk.run("index add library old");
    assert_eq!(desk.run("search --index library").0, desk.run("search old new").0);
}

#[test]
fn the_rules_for_words_are_those_of_the_index() {
    let desk = desk();
    desk.write("a.txt", "a top-sail").write("b.txt", "a fore-sail").write("c.txt", "jib-boom");
    desk.run("index add library a.txt --keep-hyphens");
    assert_eq!(desk.json("index add library b.txt")["size"]["words"], 4);
    assert_eq!(desk.json("search --index library --target c.txt")["texts"][0]["words"], 1);
    assert!(
        desk.fails(2, "index add library old --fold-accents").contains("the index divides words")
    );
}

#[test]
fn mistakes_are_told_and_leave_nothing_behind() {
    let desk = desk();
    desk.write("bad.jsonl", "{");
    assert!(desk.fails(1, "index add library old bad.jsonl").contains("bad.jsonl"));
    assert!(desk.fails(1, "index add library absent").contains("absent"));
    assert!(desk.fails(2, "index add library old --memory 2").contains("such as 500MB"));
    assert!(!desk.path().join("library").exists());
    assert!(desk.fails(1, "index add old new").contains("something else than an index"));
    assert!(
        desk.fails(1, "search --index old --target new").contains("old: there is no index here")
    );
    desk.run("index add library old --memory 0.5GiB");
    assert!(desk.fails(2, "search --source library --target new").contains("--index"));
    assert!(desk.fails(2, "search old --only label=Jones").contains("--index"));
    assert!(
        desk.fails(2, "search --index library --target new --library old")
            .contains("its own library")
    );
    assert!(
        desk.fails(2, "index list library --output library/manifest.siglum")
            .contains("part of the input")
    );
}

#[cfg(unix)]
mod interrupted {
    use std::process::{Command, Stdio};

    use super::{desk, filler, sources};
    use crate::common::Desk;

    fn state(desk: &Desk) -> (String, String) {
        desk.run("index check library");
        (desk.run("index list library").0, desk.run("search --index library --target new").0)
    }

    fn names(desk: &Desk) -> Vec<String> {
        let entries = desk.path().join("library").read_dir().unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// A limit on the size of files fails a write as a full disk does or, by default, kills the process.
    #[test]
    fn a_full_disk_or_a_kill_in_any_write_leaves_the_index_as_it_was() {
        for (is_killed, before_limit) in [(false, "trap '' XFSZ"), (true, "ulimit -c 0")] {
            let desk = desk();
            // They make the manifest the largest file, so that it has its turn to fail.
            let spellings =
                String::from_iter((0..3000).map(|number| format!("v{number},s{number}\n")));
            desk.write("spellings.csv", format!("variant,standard\n{spellings}"));
            desk.run("index add library old/Smith_courier.txt --spellings spellings.csv");
            let (before, files, mut failed) = (state(&desk), names(&desk), String::new());
            for blocks in (0..).step_by(7) {
                let script = format!(
                    "{before_limit}; ulimit -f {blocks}; exec \"$0\" index add library old"
                );
                let mut shell = Command::new("sh");
                shell.current_dir(desk.path()).args(["-c", &script, env!("CARGO_BIN_EXE_siglum")]);
                let output = shell.output().unwrap();
                if output.status.success() {
                    break;
                }
                assert_eq!(output.status.code(), (!is_killed).then_some(1));
                assert_eq!(state(&desk), before);
                assert!(is_killed || names(&desk) == files);
                failed += &String::from_utf8(output.stderr).unwrap();
            }
            let named = ["library/000001.segment", "library/manifest.siglum"];
            assert!(
                is_killed
                    || named
                        .iter()
                        .all(|file| failed.contains(&format!("{file}: cannot be written")))
            );
            assert_eq!(sources(&desk.json("search --index library --target new")).len(), 2);
            assert_eq!(names(&desk), ["000001.segment", "manifest.siglum", "writer.lock"]);
        }
    }

    #[test]
    fn in_a_long_addition_readers_go_on_a_writer_is_told_and_a_kill_loses_nothing() {
        let desk = desk();
        desk.run("index add library old");
        let (before, files) = (state(&desk), names(&desk));
        for name in ["a", "b", "c", "d"] {
            desk.write(&format!("large/{name}.txt"), filler(name, 60_000));
        }
        // It writes some segments, and then waits for its last text.
        let mut adding = Command::new(env!("CARGO_BIN_EXE_siglum"));
        adding.args("index add library large /dev/stdin --memory 16MB".split(' '));
        let mut adding = adding.current_dir(desk.path()).stdin(Stdio::piped()).spawn().unwrap();
        while !desk.path().join("library/000002.segment").exists() {
            assert_eq!(adding.try_wait().unwrap(), None);
            assert_eq!(state(&desk), before);
        }
        assert!(desk.fails(1, "index add library new").contains("another program is changing"));
        adding.kill().unwrap();
        adding.wait().unwrap();
        assert_eq!(state(&desk), before);
        desk.run("index add library old");
        assert_eq!((state(&desk), names(&desk)), (before, files));
    }
}
