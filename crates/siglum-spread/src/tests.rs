//! The steps, with their letters delivered in memory, against the local search.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use siglum_search::{Preset, Search, SearchSettings, Searcher};
use siglum_text::Text;

use crate::mail::grouped;
use crate::{Letter, Plan};

struct Run<'a> {
    plan: &'a Plan,
    letters: Vec<Letter>,
    /// For each step, the most bytes that a shard read, and those that all did.
    loads: BTreeMap<&'static str, (usize, usize)>,
}

impl<'a> Run<'a> {
    fn new(plan: &'a Plan, records: &[(Value, Option<&str>)], most_edges: u64) -> Self {
        let text = |((record, role), number): (&(Value, Option<&str>), u32)| Letter {
            kind: "text".into(),
            to: vec![plan.shard_of(number)],
            count: 0,
            body: json!({"number": number, "role": role, "record": record}).to_string().into(),
        };
        let letters = records.iter().zip(0..).map(text).collect();
        let mut run = Self { plan, letters, loads: BTreeMap::new() };
        run.steps(&["count", "sum", "weigh", "join", "judge", "pair"], &[]);
        if run.figures().contains_key("to_sift") {
            run.steps(&["lend"], &["wants"]);
            run.steps(&["sift"], &["seeds", "excerpts"]);
        }
        while run.letters.iter().any(|letter| ["seeds", "barren"].contains(&&*letter.kind)) {
            run.steps(&["lend"], &["wants"]);
            run.steps(&["align"], &["seeds", "barren", "whole", "excerpts"]);
        }
        run.steps(&["cite", "link"], &[]);
        while run.figures().get("edges_left").is_some_and(|&edges| edges > most_edges) {
            run.steps(&["choose"], &["proposals"]);
            run.steps(&["contract"], &["labels", "edges", "choices", "edges_left"]);
        }
        let edges = run.letters.iter_mut().filter(|letter| letter.kind == "edges");
        edges.for_each(|letter| letter.to = (0..plan.shards).collect());
        run.steps(&["gather", "rank"], &[]);
        run.letters.sort_by(|a, b| a.body.cmp(&b.body));
        let clusters = run.letters.iter_mut().filter(|letter| letter.kind == "cluster");
        clusters.zip(0..).for_each(|(letter, number)| letter.count = number);
        run.steps(&["write"], &[]);
        run
    }

    fn steps(&mut self, names: &[&'static str], used_up: &[&str]) {
        for &name in names {
            let (_, kinds) = Plan::routes().find(|route| route.0 == name).unwrap();
            let read = self.letters.iter().filter(|letter| kinds.contains(&&*letter.kind));
            let mail = grouped(read.flat_map(|it| it.to.iter().map(move |&to| (to, it.clone()))));
            self.letters.retain(|letter| !used_up.contains(&&*letter.kind));
            for (shard, letters) in mail {
                let bytes: usize = letters.iter().map(|letter| letter.body.len()).sum();
                let (most, all) = self.loads.entry(name).or_default();
                (*most, *all) = (bytes.max(*most), *all + bytes);
                self.letters.extend(self.plan.step(name, shard, letters).unwrap());
            }
        }
    }

    fn figures(&self) -> BTreeMap<String, u64> {
        let counts = grouped(self.letters.iter().map(|letter| (letter.kind.clone(), letter.count)));
        counts.into_iter().map(|(kind, counts)| (kind, counts.iter().sum())).collect()
    }

    fn rows(&self, kind: &str) -> Vec<Value> {
        let letters = self.letters.iter().filter(|letter| letter.kind == kind);
        letters.map(|letter| serde_json::from_slice(&letter.body).unwrap()).collect()
    }

    fn assert_gives(&self, local: &Search, texts: &[Text]) {
        let local = local.in_code_points(texts).unwrap();
        let mut matches = self.rows("match");
        matches.sort_by_key(|row| row["order"].as_str().unwrap().to_owned());
        let matches = matches.iter().map(|row| {
            let [source, target] = [&row["source"], &row["target"]]
                .map(|end| json!([end["id"], end["start"], end["end"], end["refs"]]));
            json!([
                row["score"],
                row["similarity"],
                row["cluster"],
                row["directed"] == 1,
                source,
                target
            ])
        });
        let expected = local.matches.iter().map(|found| {
            let [source, target] = [&found.source, &found.target]
                .map(|span| json!([span.id, span.start, span.end, span.cited_units()]));
            json!([found.score, found.similarity, found.cluster, found.directed, source, target])
        });
        assert_eq!(Vec::from_iter(matches), Vec::from_iter(expected));

        let mut passages = self.rows("passage");
        passages.sort_by_key(|row| {
            let date = row["order"].as_array().into_iter().flatten().map(Value::as_i64);
            let [cluster, text, begin] = ["cluster", "number", "begin"].map(|it| row[it].as_u64());
            (cluster, Vec::from_iter(date), text, begin)
        });
        let passages = passages.iter().map(|row| {
            json!([row["cluster"], row["number"], row["begin"], row["end"], row["refs"]])
        });
        let expected = local.clusters.iter().enumerate().flat_map(|(number, cluster)| {
            cluster.passages.iter().map(move |span| {
                let refs = Some(&span.refs).filter(|refs| !refs.is_empty());
                json!([number, span.text, span.start, span.end, refs])
            })
        });
        assert_eq!(Vec::from_iter(passages), Vec::from_iter(expected));

        let figure = |name: &str| self.figures().get(name).copied().unwrap_or(0);
        let names =
            ["candidates", "stock_phrases", "repeated_phrases", "seeds_dropped", "near_misses"];
        let siglum_search::Dropped { stock_phrases, repeated_phrases, seeds, near_misses, .. } =
            local.dropped;
        let expected =
            [local.compared.candidates, stock_phrases, repeated_phrases, seeds, near_misses];
        assert_eq!(names.map(figure), expected);
    }
}

/// So many words that no other `name` gives.
fn words(name: u64, length: usize) -> String {
    let word = |at: usize| {
        let hash = siglum_search::words::hash::mix(name << 16, at as u64);
        let letters = (0..5).map(|nth| char::from(b'a' + (hash >> (8 * nth)) as u8 % 26));
        String::from_iter(letters) + ["", "", "", ",", "é."][hash as usize % 5]
    };
    Vec::from_iter((0..length).map(word)).join(" ")
}

fn texts(records: &[(Value, Option<&str>)]) -> Vec<Text> {
    records.iter().map(|(record, _)| Text::from_record(record.clone()).unwrap()).collect()
}

/// Parts of a few passages between words of the text's own, with a series, a date and locs or without.
fn record() -> impl Strategy<Value = Value> {
    let part = (0..4_u64, 0..12_usize, 3..60_usize, any::<u32>(), 0..70_usize, 3..40_usize);
    let parts = prop::collection::vec(part, 0..5);
    (parts, 0..4_u8, 0..4_u8, any::<bool>()).prop_map(|(parts, series, year, has_locs)| {
        let (mut text, mut locs) = (String::new(), Vec::new());
        for (passage, start, length, own, filling, edited) in parts {
            let passage = words(passage, start + length);
            let copied = passage.split(' ').enumerate().skip(start).filter(|it| it.0 % edited > 0);
            let copied = Vec::from_iter(copied.map(|(_, word)| word)).join(" ");
            // Two or three shared words give a seed that the screen stops.
            let stray = format!(
                "{} {}",
                words(u64::from(own) + 9, filling),
                words(4, 2 + own as usize % 2)
            );
            for line in [copied, stray] {
                let (start, length) = (text.chars().count(), line.chars().count());
                locs.push(json!({"loc": locs.len(), "start": start, "length": length}));
                text += &(line + "\n");
            }
        }
        json!({
            "text": text,
            "series": (series > 1).then_some("one"),
            "date": (year > 1).then_some(1850 + u32::from(year)),
            "locs": has_locs.then_some(locs),
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_spread_gives_the_local_search(
        records in prop::collection::vec(record(), 3..14),
        (sources, is_sided, within, has_library, ignores) in (1..3_usize, any::<bool>(), any::<bool>(), any::<bool>(), any::<bool>()),
        preset in prop::sample::select(vec![Preset::Passages, Preset::Quotations]),
        max_repeats in 2..8_usize,
        (shards, most_unsifted, most_sent, reach, most_edges) in (1..6_u32, 0..4_u32, 0..4_usize, 0..20_u32, 0..4_u64),
    ) {
        let searched = records.len() - usize::from(has_library);
        let sources = sources.min(searched - 1);
        let records = Vec::from_iter(records.into_iter().enumerate().map(|(at, mut record)| {
            record["id"] = json!(format!("text {}", at * 7 % 17));
            let side = if at < sources { "source" } else { "target" };
            (record, (at < searched).then_some(if is_sided { side } else { "both" }))
        }));
        let all = texts(&records);
        let (texts, library) = all.split_at(searched);
        prop_assume!(library.iter().all(|it| texts.iter().all(|text| text.content() != it.content())));
        let ignored = Vec::from_iter(ignores.then(|| Text::new("", words(0, 14))));
        let mut settings = SearchSettings::from(preset);
        (settings.max_repeats, settings.within) = (max_repeats, within && !is_sided);
        let searcher = Searcher::new(&settings).with_library(library).ignoring(&ignored);
        let local = if is_sided { searcher.between(&texts[..sources], &texts[sources..]) } else { searcher.all(texts) };

        let plan = Plan::new(settings.clone(), Default::default(), &ignored, Vec::new()).unwrap();
        let plan = Plan::from_bytes(&Plan { shards, most_unsifted, most_sent, reach, ..plan }.to_bytes().unwrap()).unwrap();
        Run::new(&plan, &records, most_edges).assert_gives(&local.unwrap(), texts);
    }
}

#[test]
fn a_passage_that_is_in_every_text_crowds_no_shard() {
    let record = |number: u64| {
        let text = format!("{} {}", words(number + 1, 10), words(0, 30));
        (json!({"id": number.to_string(), "text": text}), Some("both"))
    };
    let records = Vec::from_iter((0..4000).map(record));
    let (texts, settings) = (texts(&records), SearchSettings::default());
    let plan = Plan::new(settings.clone(), Default::default(), &[], Vec::new()).unwrap().on(8);
    let run = Run::new(&plan, &records, 0);
    let local = siglum_search::search(&texts, &settings).unwrap();
    assert_eq!(local.clusters[0].passages.len(), texts.len());
    run.assert_gives(&local, &texts);
    let all: usize = run.loads.values().map(|load| load.1).sum();
    for (step, &(most, of_step)) in &run.loads {
        assert!(most < of_step / 6 || most < all / 1000, "{step}: {most} of {of_step} bytes");
    }
}

#[test]
fn a_long_source_is_lent_in_excerpts_and_whole_only_if_they_fall_short() {
    let source = format!("{} {} {}", words(1, 3000), words(0, 200), words(2, 3000));
    let damaged = |(at, word): (usize, &str)| {
        if at > 30 && at % 2 == 0 { "x".into() } else { word.to_owned() }
    };
    let loose = Vec::from_iter(words(0, 200).split(' ').enumerate().map(damaged)).join(" ");
    for (target, falls_short) in [(words(0, 30), false), (loose, true)] {
        let records = [
            (json!({"id": "source", "text": source}), Some("source")),
            (json!({"id": "target", "text": target}), Some("target")),
        ];
        let (texts, settings) = (texts(&records), SearchSettings::default());
        let plan = Plan::new(settings.clone(), Default::default(), &[], Vec::new()).unwrap().on(2);
        let run = Run::new(&plan, &records, 9);
        let local = siglum_search::search_between(&texts[..1], &texts[1..], &settings).unwrap();
        run.assert_gives(&local, &texts);
        assert_eq!(run.rows("match").len(), 1);
        assert_eq!(run.figures().contains_key("unfinished"), falls_short);
    }
}
