//! Where a phrase occurs, and who draws on whom.

use serde_json::json;

use crate::common::Desk;

const LINE: &str = "And Solomon slept with his fathers, and was buried in the city of David his \
                    father, and Rehoboam his son reigned in his stead.";

/// An early text, a later one that quotes it, and an undated one that does too.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("texts/b.txt", LINE)
        .write("texts/a.txt", format!("We read: {LINE} So all kings sleep."))
        .write("texts/c.txt", format!("{LINE} Amen."))
        .write(
            "about.csv",
            "id,author,title,date,genre\nb,Scribe,Kings,550 BC,history\na,Donne,Sermon,1625,sermon\nc,=Anon,,,sermon\n",
        );
    desk
}

#[test]
fn files_and_an_index_give_one_concordance() {
    let desk = desk();
    desk.run("index add library texts --metadata about.csv");
    for from in ["texts --metadata about.csv", "--index library"] {
        let found = desk.json(&format!("concordance father* {from} --sort date --max-hits 3"));
        assert_eq!((&found["total"], &found["hits"][0]["author"]), (&json!(6), &json!("Scribe")));
        assert_eq!(
            (&found["hits"][0]["start"], &found["hits"][0]["end"]),
            (&json!(27), &json!(34))
        );
        assert_eq!(found["hits"].as_array().unwrap().len(), 3);

        let (table, warnings) = desk.run(&format!("concordance father* {from} --max-hits 3"));
        assert!(table.contains("Only the first 3 are listed") && warnings.contains("--max-hits"));
        let (csv, _) = desk.run(&format!("concordance kings {from} --group-by Genre --format csv"));
        let rows = Vec::from_iter(csv.lines().map(|row| row.rsplit_once(',').unwrap().0));
        assert_eq!(rows, ["genre,texts,words,hits", "sermon,2,55,1", "history,1,24,0"]);
    }
}

#[test]
fn a_bad_query_is_refused_before_any_file_is_read() {
    let message = Desk::new().fails(2, "concordance patr[ei]s absent");
    assert!(message.contains("character 5"), "{message}");
    assert!(desk().fails(1, "concordance his texts --group-by date").contains("--metadata"));
}

#[test]
fn only_dates_give_the_edges_a_direction() {
    let desk = desk();
    let search = "search texts --metadata about.csv --preset quotations --group-by author";
    let (csv, _) = desk.run(&format!("{search} --format csv --edges edges.csv --nodes nodes.csv"));
    let directed = Vec::from_iter(csv.lines().filter(|row| row.split(',').nth(2) == Some("1")));
    assert_eq!(directed, ["Scribe,Donne,1,1,24,0.8"]);
    let edges = desk.read("edges.csv");
    assert_eq!(
        (edges.matches(",directed,").count(), edges.matches(",undirected,").count()),
        (1, 2)
    );
    assert!(desk.read("nodes.csv").contains("Donne"));

    desk.run(&format!("{search} --svg figures"));
    assert!(desk.read("figures/network.svg").contains(">Scribe<"));
}
