//! Words, word ids and sentences, in bytes a second.
#![allow(missing_docs, reason = "criterion's macros make public items")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use siglum::text::{Folding, Lexicon, sentences, words};
use siglum_benches::{GREEK, LATIN, prose};

fn text(criterion: &mut Criterion) {
    for (script, alphabet) in [("latin", LATIN), ("greek", GREEK)] {
        let text = prose(200_000, alphabet, 1);
        let mut group = criterion.benchmark_group(format!("text/{script}"));
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function("words", |bencher| bencher.iter(|| words(&text).count()));
        group.bench_function("sentences", |bencher| bencher.iter(|| sentences(&text)));
        let mut lexicon = Lexicon::new(Folding::Case);
        group.bench_function("lexicon", |bencher| {
            bencher.iter(|| {
                let mut sum = 0_u32;
                lexicon.scan(&text, |id, _| sum = sum.wrapping_add(id));
                sum
            });
        });
    }
}

criterion_group!(benches, text);
criterion_main!(benches);
