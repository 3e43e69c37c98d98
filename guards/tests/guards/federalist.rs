//! Floors for authorship.

use siglum::Text;
use siglum::authorship::{
    ClusterMethod, ClusterSettings, attribute, cluster, cross_validate, verify,
};
use siglum::datasets::{AARONSON_TABLE_2, aaronson_federalist};
use siglum::distance::Distance;
use siglum::features::Marker;

use crate::corpora::{corpus, papers};

const KNOWN: [&str; 3] = ["Hamilton", "Madison", "Jay"];

/// With the disputed papers as Madison's, as scholars now hold.
fn settled(labels: &[&str]) -> Vec<Text> {
    let disputed = papers(&["Disputed"]).into_iter().map(|paper| paper.with_label("Madison"));
    papers(labels).into_iter().chain(disputed).collect()
}

#[test]
fn the_papers_cluster_by_author() {
    for authors in [&KNOWN[..2], &KNOWN] {
        for k in [Some(authors.len()), None] {
            let mut settings = ClusterSettings::default();
            settings.k = k;
            let found = cluster(&corpus(settled(authors)), &settings).unwrap();
            let ari = found.validity.unwrap().ari;
            assert!(ari >= 0.9, "{authors:?} with k = {k:?}: {ari}");
        }
    }
}

#[test]
fn the_number_of_unequal_authors_is_found() {
    for authors in [&KNOWN[..2], &KNOWN] {
        let found = cluster(&corpus(papers(authors)), &Default::default()).unwrap();
        assert!(found.k == authors.len() && found.validity.unwrap().ari >= 0.9, "{authors:?}");
    }
}

#[test]
fn the_disputed_papers_speak_against_hamilton() {
    let (known, disputed) = (corpus(papers(&KNOWN)), corpus(papers(&["Disputed"])));
    for text in verify(&known, &disputed, &Default::default()).unwrap().texts {
        let ratio = |author| {
            text.candidates.iter().find(|one| one.author == author).unwrap().log10_ratio.unwrap()
        };
        assert!(ratio("Madison") > 0.0 && ratio("Hamilton") < -0.75, "{}", text.text.id);
    }
}

#[test]
fn hamilton_alone_is_one_author() {
    assert_eq!(cluster(&corpus(papers(&["Hamilton"])), &Default::default()).unwrap().k, 1);
}

#[test]
fn the_twelve_disputed_papers_go_to_madison() {
    let (known, disputed) = (corpus(papers(&KNOWN)), corpus(papers(&["Disputed"])));
    let found = attribute(&known, &disputed, &Default::default()).unwrap();
    assert_eq!(Vec::from_iter(found.texts.iter().map(|text| &text.nearest)), ["Madison"; 12]);
    let open = found.texts.iter().filter(|text| text.author.is_none());
    assert_eq!(Vec::from_iter(open.map(|text| &text.text.id)), ["Disputed_50"]);
    let refused = found.calibration.refused.unwrap();
    assert!(refused >= 0.65, "{refused}");
}

#[test]
fn held_out_papers_go_to_their_authors() {
    let accuracy = cross_validate(&corpus(papers(&KNOWN)), &Default::default()).unwrap().accuracy;
    assert!(accuracy >= 0.95, "{accuracy}");
}

/// The README sets the default beside cosine Delta with Ward's linkage.
#[test]
fn the_default_groups_no_worse_than_cosine_delta() {
    let (papers, mut settings) = (corpus(settled(&KNOWN)), ClusterSettings::default());
    settings.k = Some(KNOWN.len());
    let ari =
        |settings: &ClusterSettings| cluster(&papers, settings).unwrap().validity.unwrap().ari;
    let by_default = ari(&settings);
    (settings.method, settings.distance) = (ClusterMethod::Tree, Distance::CosineDelta);
    settings.terms.most_frequent = Some(2000);
    let by_delta = ari(&settings);
    assert!(by_default >= by_delta.max(0.95), "{by_default} and {by_delta}");
}

fn errors_by_aaronsons_method(markers: &[Marker]) -> usize {
    let mut settings = ClusterSettings::default();
    (settings.method, settings.k) = (ClusterMethod::Aaronson, Some(2));
    settings.aaronson.measuring.markers = markers.to_vec();
    settings.aaronson.measuring.parser.cache = Some(siglum::store::cache_folder().join("parses"));
    let papers = corpus(aaronson_federalist(&Default::default()).unwrap());
    cluster(&papers, &settings).unwrap().validity.unwrap().errors
}

#[test]
fn aaronsons_best_rows_are_as_good_as_the_papers() {
    let fewest_errors = |with_grammar: bool| {
        let rows = AARONSON_TABLE_2.iter();
        let rows = rows.filter(|row| row.features.contains(&"grammar") == with_grammar);
        rows.map(|row| row.errors).min().unwrap()
    };
    let words = errors_by_aaronsons_method(&[Marker::Words]);
    assert!(words <= fewest_errors(false), "{words}");
    let with_grammar = errors_by_aaronsons_method(&[Marker::Grammar, Marker::Words]);
    assert!(with_grammar <= fewest_errors(true), "{with_grammar}");
}
