//! Whole searches, in words a second.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use siglum::Text;
use siglum::search::{
    IndexWriter, Preset, SearchSettings, Searcher, search, search_between, search_pairs,
};
use siglum_benches::{LATIN, prose};

const WORDS: usize = 1000;

/// Texts that each share an edited fifth with the next.
fn corpus(texts: u64) -> Vec<Text> {
    let text = |number: u64| {
        let borrowed = prose(WORDS / 5, LATIN, 2 * number + 3).replace(", ", " etat ");
        let own =
            [prose(WORDS / 5, LATIN, 2 * number + 1), prose(3 * WORDS / 5, LATIN, 2 * number)];
        Text::new(number.to_string(), own.concat() + &borrowed)
    };
    (0..texts).map(text).collect()
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search/texts");
    for count in [200, 2000] {
        let texts = corpus(count);
        group.sample_size(10).throughput(Throughput::Elements(count * WORDS as u64));
        group.bench_function(count.to_string(), |bencher| {
            bencher.iter(|| search(&texts, &SearchSettings::default()).unwrap());
        });
    }
}

/// The sizes are those of one book of an epic against four whole ones.
fn allusions(criterion: &mut Criterion) {
    let text = |words, seed: u64| Text::new(seed.to_string(), prose(words, LATIN, seed));
    let (sources, targets) = ([1, 2, 3, 4].map(|seed| text(65_000, seed)), [text(6000, 5)]);
    let mut group = criterion.benchmark_group("search/allusions");
    group.sample_size(10).bench_function("book", |bencher| {
        bencher.iter(|| search_between(&sources, &targets, &Preset::Allusions.into()).unwrap());
    });
}

/// Listing the pairs should cost little more than comparing them all.
fn one_long_source(criterion: &mut Criterion) {
    let (sources, targets) = ([Text::new("long", prose(1_000_000, LATIN, 1))], corpus(500));
    let (pairs, settings) =
        (Vec::from_iter((0..500).map(|target| (0, target))), SearchSettings::default());
    let mut group = criterion.benchmark_group("search/long-source");
    group.sample_size(10);
    group.bench_function("all", |bencher| {
        bencher.iter(|| search_between(&sources, &targets, &settings).unwrap())
    });
    group.bench_function("listed", |bencher| {
        bencher.iter(|| search_pairs(&sources, &targets, &pairs, &settings).unwrap())
    });
}

/// Saving a library, and then asking it about one text.
fn saved_index(criterion: &mut Criterion) {
    let (library, settings) = (corpus(1000), SearchSettings::from(Preset::Quotations));
    let build = || {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = IndexWriter::create(folder.path()).unwrap();
        writer.add(&library).unwrap();
        (writer.commit().unwrap(), folder)
    };
    let mut group = criterion.benchmark_group("search/index");
    group.sample_size(10).bench_function("add", |bencher| bencher.iter(build));
    let (index, _folder) = build();
    group.bench_function("one text", |bencher| {
        bencher.iter(|| Searcher::new(&settings).against_index(&index, corpus(1)).unwrap())
    });
    let phrase = Vec::from_iter(library[0].content().split(' ').take(2)).join(" ");
    group.bench_function("concordance", |bencher| {
        bencher.iter(|| index.concordance(&phrase, &Default::default()).unwrap())
    });
}

criterion_group!(benches, growth, allusions, one_long_source, saved_index);
criterion_main!(benches);
