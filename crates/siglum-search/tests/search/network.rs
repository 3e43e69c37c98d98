//! Which way a match runs, and who draws on whom.

use siglum_search::{IndexWriter, Network, Searcher, search, search_between};
use siglum_text::Text;

use crate::common::{VOYAGE, assert_refused, prose};

fn dated(id: &str, wording: &str, date: &str) -> Text {
    Text::new(id, wording).with_metadata("date", date)
}

#[test]
fn a_direction_needs_dates_that_do_not_overlap_or_the_users_word() {
    let pair =
        |dates: [&str; 2]| [dated("a", VOYAGE[2], dates[0]), dated("b", VOYAGE[2], dates[1])];
    for (dates, source) in [
        (["d. 179 AH", "700"], Some("b")),
        (["../-0050", "10"], Some("a")),
        (["1850", ""], None),
        (["1850/1860", "1855"], None),
        (["1851", "1851-03-02"], None),
    ] {
        let found = &search(&pair(dates), &Default::default()).unwrap().matches[0];
        assert_eq!(found.directed.then_some(&*found.source.id), source, "{dates:?}");
    }
    for (dates, is_directed) in [(["", ""], true), (["1900", "1800"], false)] {
        let (texts, folder, settings) =
            (pair(dates), tempfile::tempdir().unwrap(), Default::default());
        let mut writer = IndexWriter::create(folder.path()).unwrap();
        writer.add(&texts[..1]).unwrap();
        let stored =
            Searcher::new(&settings).against_index(&writer.commit().unwrap(), texts[1..].into());
        for found in
            [search_between(&texts[..1], &texts[1..], &settings).unwrap(), stored.unwrap().0]
        {
            assert_eq!(found.matches[0].directed, is_directed);
        }
    }
}

#[test]
fn borrowed_words_count_once_and_only_from_others() {
    // The sentence has 17 words, and each of the others 12.
    let texts = [
        dated("Ann_1", VOYAGE[2], "1800"),
        dated("Ann_2", VOYAGE[2], "1810"),
        dated("Bob_1", &format!("{} {}", VOYAGE[2], prose(1, 1)), "1820"),
        dated("Bob_2", &prose(1, 2), "1830"),
        dated("Cy_1", VOYAGE[2], ""),
    ];
    let (folder, settings) = (tempfile::tempdir().unwrap(), Default::default());
    let found = search(&texts, &settings).unwrap();
    let network = Network::new(&found, &texts, "Author", None).unwrap();
    let parties = network.parties.iter().map(|it| (&*it.name, it.words, it.shared, it.borrowed));
    assert_eq!(
        Vec::from_iter(parties),
        [("Ann", 34, 34, 0), ("Bob", 41, 17, 17), ("Cy", 17, 17, 0)]
    );
    let edges = network
        .borrowings
        .iter()
        .map(|it| (it.source, it.target, it.directed, it.matches, it.words));
    assert_eq!(
        Vec::from_iter(edges),
        [(0, 0, true, 1, 17), (0, 1, true, 2, 17), (0, 2, false, 2, 17), (1, 2, false, 1, 17)]
    );
    assert_eq!(
        Network::new(&found, &texts, "id", None).unwrap().parties[2].borrowed_share,
        17.0 / 29.0
    );
    assert_refused(
        Network::new(&found, &texts, "genre", None),
        "choose `group_by` from author, date, label",
    );

    let mut writer = IndexWriter::create(folder.path()).unwrap();
    writer.add(&texts).unwrap();
    let index = writer.commit().unwrap();
    let (found, quoted) = Searcher::new(&settings).within_index(&index).unwrap();
    assert_eq!(Network::new(&found, &quoted, "author", Some(&index)).unwrap(), network);
}
