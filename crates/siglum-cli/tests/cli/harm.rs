//! A user's files stay as they were.

use std::fs;

use crate::common::Desk;

const PASSAGE: &str = "And Solomon slept with his fathers, and was buried in the city of David his \
                       father, and Rehoboam his son reigned in his stead. ";

fn desk() -> Desk {
    let desk = Desk::new();
    for (name, habit) in
        [("Ann_1", "upon "), ("Ann_2", "upon it "), ("Bob_1", "so "), ("Bob_2", "so a ")]
    {
        desk.write(&format!("texts/{name}.txt"), habit.repeat(90) + PASSAGE);
    }
    desk
}

/// A command for each option that names a file to write.
const WRITERS: [&str; 16] = [
    "cluster texts --output",
    "cluster texts --format csv --output",
    "cluster texts --report",
    "cluster texts --newick",
    "cluster texts --edges",
    "consensus texts --from 5 --newick",
    "distances texts --stylo-distances",
    "frequencies texts --stylo-table",
    "frequencies texts --stylo-word-list",
    "attribute --known texts --save-model",
    "search texts --passim-pairs",
    "search texts --passim-clusters",
    "search texts --edges",
    "search texts --nodes",
    "concordance upon texts --report",
    "completions bash --output",
];

#[test]
fn an_output_replaces_only_siglums_own_unless_told_to() {
    for writer in WRITERS {
        let (desk, command) = (desk(), format!("{writer} mine.html"));
        let refusal = desk.write("mine.html", "my notes").fails(2, &command);
        assert!(refusal.contains("mine.html") && refusal.contains("--overwrite"), "{refusal}");
        assert_eq!(desk.read("mine.html"), "my notes", "{writer}");

        desk.run(&format!("{command} --overwrite"));
        desk.run(&command);
        let edited = desk.read("mine.html") + "my remark";
        desk.write("mine.html", &edited).fails(2, &command);
        assert_eq!(desk.read("mine.html"), edited, "{writer}");
    }
}

#[test]
fn an_input_is_never_replaced() {
    let desk = desk();
    let before = desk.read("texts/Ann_1.txt");
    desk.fails(2, "cluster --newick texts/Ann_1.txt texts/Ann_2.txt texts/Bob_1.txt");
    for command in [
        "inspect texts/Ann_1.txt --output ./texts/Ann_1.txt",
        "cluster texts --newick texts/Ann_1.txt",
    ] {
        assert!(desk.fails(2, &format!("{command} --overwrite")).contains("part of the input"));
    }
    assert_eq!(desk.read("texts/Ann_1.txt"), before);

    desk.run("frequencies texts --stylo-table table.txt");
    desk.fails(2, "distances --table table.txt --output table.txt");
    desk.write("texts/Bob_3.html", "<p>so a so")
        .fails(2, "cluster texts --report texts/Bob_3.html --overwrite");
}

#[test]
#[cfg(unix)]
fn an_input_behind_a_link_is_never_replaced() {
    let desk = desk();
    desk.write("real.txt", "so so a");
    std::os::unix::fs::symlink("../real.txt", desk.path().join("texts/Bob_3.txt")).unwrap();
    std::os::unix::fs::symlink("real.txt", desk.path().join("other.txt")).unwrap();
    for output in ["real.txt", "other.txt", "texts/Bob_3.txt"] {
        desk.fails(2, &format!("cluster texts --overwrite --output {output}"));
    }
    assert_eq!(desk.read("real.txt"), "so so a");
}

#[test]
fn a_result_among_the_texts_and_an_empty_file_are_replaced() {
    let desk = desk();
    desk.write("empty.csv", "");
    for _ in 0..2 {
        desk.run("cluster texts --report texts/report.html --output empty.csv");
        desk.run("cluster texts --edges texts/edges.csv --output texts/result.json");
    }
    assert!(desk.read("empty.csv").starts_with("id,label"));
}

#[test]
fn an_output_that_was_renamed_or_made_read_only_is_kept() {
    let desk = desk();
    desk.run("cluster texts --output a.csv --newick tree");
    fs::rename(desk.path().join("a.csv"), desk.path().join("kept.csv")).unwrap();
    desk.fails(2, "cluster texts --output kept.csv");

    let mut permissions = desk.path().join("tree").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path().join("tree"), permissions).unwrap();
    desk.fails(2, "cluster texts --newick tree");
}

#[test]
fn a_copy_of_an_output_that_says_what_it_is_is_replaced() {
    let (first, second) = (desk(), desk());
    let command = "attribute --known texts texts/Ann_1.txt --save-model m --output r.json --report r.html --svg .";
    first.run(command);
    for name in ["m", "r.json", "r.html", "candidates.svg"] {
        second.write(name, first.read(name));
    }
    second.run(command);
}

#[test]
fn an_output_that_an_editor_saved_through_a_new_file_is_kept() {
    for (options, name) in
        [("--report r.html", "r.html"), ("--output r.json", "r.json"), ("--svg g", "g/map.svg")]
    {
        let (desk, command) = (desk(), format!("cluster texts {options}"));
        desk.run(&command);
        let edited = desk.read(name).replace("Ann", "Anne");
        desk.write("swap", &edited);
        fs::rename(desk.path().join("swap"), desk.path().join(name)).unwrap();
        desk.fails(2, &command);
        desk.run("zeta texts --primary Ann --segment 50 --svg g");
        assert_eq!(desk.read(name), edited, "{name}");
    }
}

#[test]
fn only_a_model_replaces_a_model() {
    let desk = desk();
    for _ in 0..2 {
        desk.run("attribute --known texts --save-model m.json");
    }
    assert!(desk.fails(2, "cluster texts --output m.json").contains("a saved model"));
    desk.run("attribute --model m.json texts/Ann_1.txt");
}

#[test]
fn a_users_file_in_a_folder_of_outputs_stays() {
    let desk = desk();
    desk.write("figures/map.svg", "<svg>mine</svg>").fails(2, "cluster texts --svg figures");
    assert_eq!(desk.path().join("figures").read_dir().unwrap().count(), 1);

    let search = "search --source texts/Ann_1.txt --target texts/Bob_1.txt --pan gold";
    desk.run(search);
    let written = desk.path().join("gold").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(&written, "<document>the truth</document>").unwrap();
    desk.fails(2, search);
    assert_eq!(fs::read_to_string(written).unwrap(), "<document>the truth</document>");
}

/// Starts a job under `shell`, and signals it while it writes a table of 9 million cells.
#[cfg(unix)]
fn signalled(desk: &Desk, shell: &str, signal: &str) -> std::process::ExitStatus {
    use std::process::Command;

    desk.write("a.txt", "one two two three three three ".repeat(500));
    let job = format!("{shell} \"$0\" distances a.txt -q --sample-size 1 --output out.csv");
    let mut shell = Command::new("sh");
    let shell = shell.current_dir(desk.path()).args(["-c", &job, env!("CARGO_BIN_EXE_siglum")]);
    let mut child = shell.spawn().unwrap();
    let is_filling = |file: fs::DirEntry| {
        file.file_name() != "a.txt" && file.metadata().is_ok_and(|found| found.len() > 0)
    };
    while !desk.path().read_dir().unwrap().flatten().any(is_filling) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    child.wait().unwrap()
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_no_file_behind_and_one_that_is_ignored_stays_so() {
    use std::os::unix::process::ExitStatusExt;

    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        // The tests may themselves run with signals ignored, which a shell cannot undo.
        let reset = format!(
            "exec python3 -c 'import os, signal, sys; signal.signal({number}, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])'"
        );
        let desk = Desk::new();
        assert_eq!(signalled(&desk, &reset, name).signal(), Some(number));
        assert_eq!(desk.path().read_dir().unwrap().count(), 1);
    }
    let desk = Desk::new();
    assert!(signalled(&desk, "trap '' HUP; exec", "HUP").success());
    assert!(desk.path().join("out.csv").exists());
}
