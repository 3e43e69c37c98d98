//! The commands of the walk-throughs run, and print what the pages show.

use std::path::Path;
use std::process::Command;

use siglum::text::Folding;

use crate::common::Desk;

const BORDER: &str = "\n<<< next block >>>\n";

/// Each block of commands, and the output that stands under it.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let (mut blocks, mut is_run) = (Vec::new(), false);
    for fenced in page.split("```").skip(1).step_by(2) {
        match fenced.split_once('\n').unwrap() {
            ("sh", commands) => blocks.push((commands, "")),
            ("text", shown) if is_run => blocks.last_mut().unwrap().1 = shown,
            _ => {}
        }
        is_run = fenced.starts_with("sh\n");
    }
    blocks
}

/// A page may leave out any lines, and a part of one where it has an ellipsis.
fn assert_shows(printed: &str, shown: &str, commands: &str) {
    // Greek has two codes for an acute accent, which look the same on a page.
    let spaced =
        |line: &str| Folding::Case.folded(&Vec::from_iter(line.split_whitespace()).join(" "));
    let mut lines = printed.lines().map(spaced);
    for line in shown.lines().filter(|line| line.contains(char::is_alphanumeric)) {
        let wanted = spaced(&line.replace('…', "..."));
        let fits = |line: &String| {
            let mut parts = wanted.split("...").map(str::trim);
            parts.try_fold(line.as_str(), |rest, part| Some(rest.split_once(part)?.1)).is_some()
        };
        assert!(
            lines.any(|line| fits(&line)),
            "{commands}does not print\n{line}\nbut\n{printed:.3000}"
        );
    }
}

fn follow(page: &str) {
    let (desk, root) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    std::os::unix::fs::symlink(root.join("docs"), desk.path().join("docs")).unwrap();
    let page = std::fs::read_to_string(root.join(page)).unwrap();
    let blocks = blocks(&page);
    assert!(!blocks.is_empty());
    let script = String::from_iter(
        blocks.iter().map(|(commands, _)| format!("{commands}printf '{BORDER}'\n")),
    );
    let script = format!("siglum() {{ \"$0\" \"$@\"; }}\n{script}");
    let mut shell = Command::new("bash");
    shell.current_dir(desk.path()).args(["-ec", &script, env!("CARGO_BIN_EXE_siglum")]);
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    for (printed, (commands, shown)) in
        String::from_utf8(output.stdout).unwrap().split(BORDER).zip(blocks)
    {
        assert_shows(printed, shown, commands);
    }
}

macro_rules! pages {
    ($($test:ident: $page:literal,)*) => {$(
        #[test]
        fn $test() {
            follow($page);
        }
    )*};
}

pages! {
    authorship: "docs/authorship.md",
    reuse: "docs/reuse.md",
    search: "docs/search.md",
    concordance: "docs/concordance.md",
    translation: "docs/translation.md",
    collation: "docs/collation.md",
    index: "docs/index.md",
    play: "docs/walk-throughs/play.md",
    start: "docs/start.md",
    reports: "docs/reports.md",
    stylo: "docs/formats/stylo.md",
}
