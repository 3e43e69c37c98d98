//! The stages, composed as a distributed runner would.

use serde::Serialize;
use serde::de::DeserializeOwned;
use siglum_search::stages::{self, Posting, Statistics};
use siglum_search::{Dropped, Role, SearchSettings, search};
use siglum_text::Text;

use crate::common::{amid, prose};

/// Texts that share passages of every degree of popularity, enough for the parallel join.
fn corpus() -> Vec<Text> {
    let text = |seed: u64| {
        let passages = [2, 7, 40]
            .map(|kinds| amid(&prose(3, 1000 * kinds + seed % kinds), kinds * 100 + seed));
        Text::new(seed.to_string(), passages.join(" "))
    };
    (0..70).map(text).collect()
}

fn sent<T: Serialize + DeserializeOwned>(value: T) -> T {
    serde_json::from_str(&serde_json::to_string(&value).unwrap()).unwrap()
}

#[test]
fn any_split_of_the_work_gives_the_same_result() {
    let (texts, settings) = (corpus(), SearchSettings::default());
    let expected = search(&texts, &settings).unwrap();
    assert!(expected.matches.len() > 300 && expected.dropped.repeated_phrases > 0);

    let prepare =
        |(text, number)| sent(stages::prepare(text, number, Role::Both, &settings).unwrap());
    let prepared: Vec<_> = texts.iter().zip(0..).map(prepare).collect();
    let count = |part| sent(Statistics::count(part));
    let statistics = prepared.rchunks(9).map(count).fold(Statistics::default(), Statistics::merge);
    let documents: Vec<_> =
        prepared.into_iter().map(|text| sent(stages::weigh(text, &statistics))).collect();
    let words = documents.iter().map(|document| document.words()).sum();
    let postings: Vec<Posting> = documents
        .iter()
        .rev()
        .flat_map(|text| sent(stages::fingerprint(text, words, &settings)))
        .collect();
    let (mut seeds, mut matches, mut dropped) = (Vec::new(), Vec::new(), Dropped::default());
    for shard in 0..7 {
        let part = postings.iter().copied().filter(|posting| posting.hash() % 7 == shard);
        let (more, left_out) = sent(stages::join(part.collect(), &settings));
        seeds.extend(more);
        dropped += left_out;
    }
    let sources: Vec<_> = documents.iter().rev().collect();
    for target in &sources {
        let (more, left_out) = sent(stages::align(&sources, target, &seeds, &settings));
        matches.extend(more);
        dropped += left_out;
    }
    let clusters = stages::group(&mut matches);
    assert_eq!(
        (matches, clusters, dropped),
        (expected.matches, expected.clusters, expected.dropped)
    );
}

#[test]
fn threads_do_not_change_the_result() {
    let texts = corpus();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| search(&texts, &SearchSettings::default()).unwrap())
    };
    assert_eq!(on(1), on(5));
}

/// The figure is the manual's, worked out apart from this code.
#[test]
fn the_hash_is_as_specified() {
    let settings = SearchSettings::default();
    let words =
        stages::prepare(&Text::new("", "Jubilate Deo omnis"), 0, Role::Both, &settings).unwrap();
    let statistics = Statistics::count(std::slice::from_ref(&words));
    let postings = stages::fingerprint(&stages::weigh(words, &statistics), 1, &settings);
    assert_eq!(postings[0].hash(), 0x6B13_9F33_85B4_537B);
}
