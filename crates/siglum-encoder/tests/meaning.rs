//! What is done for any encoder: pieces, checks and the cache.

use std::sync::{Arc, Mutex};

use siglum_core::progress::{Watch, watched};
use siglum_core::{Kind, Result};
use siglum_encoder::{Encoder, Meaning};

/// Counts the letters a and b, in texts of up to 20 bytes, and remembers what it was given.
#[derive(Clone)]
struct Letters(&'static str, Arc<Mutex<Vec<String>>>);

impl Encoder for Letters {
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        self.1.lock().unwrap().extend(texts.iter().map(|text| (*text).to_owned()));
        Ok(texts
            .iter()
            .map(|text| ["a", "b"].map(|letter| text.matches(letter).count() as f32).to_vec())
            .collect())
    }

    fn fits(&self, text: &str) -> Result<bool> {
        Ok(text.len() <= 20)
    }

    fn identity(&self) -> Option<String> {
        Some(self.0.to_owned())
    }
}

/// The vectors, and what was encoded for them.
fn run(
    model: &'static str,
    cache: &std::path::Path,
    units: &[&str],
) -> (Vec<Vec<f32>>, Vec<String>) {
    let encoder = Letters(model, Arc::default());
    let vectors =
        Meaning::new(encoder.clone()).cached_in(Some(cache.to_owned())).vectors(units).unwrap();
    (vectors, encoder.1.lock().unwrap().clone())
}

#[test]
fn a_unit_is_encoded_once_for_each_model() {
    let cache = tempfile::tempdir().unwrap();
    let (first, given) = run("one", cache.path(), &["aaa bbbb", "b", " aaa\nbbbb", ""]);
    assert_eq!(first, [[0.6, 0.8], [0.0, 1.0], [0.6, 0.8], [0.0, 0.0]]);
    assert_eq!(given, ["", "b", "aaa bbbb"]);
    assert_eq!(run("one", cache.path(), &["aaa bbbb", "b", "aaa bbbb", ""]), (first, vec![]));
    assert_eq!(run("one", cache.path(), &["b", "a"]).1, ["a"]);
    assert_eq!(run("two", cache.path(), &["b"]).1, ["b"]);
}

#[test]
fn a_damaged_cache_is_not_believed() {
    let cache = tempfile::tempdir().unwrap();
    let expected = run("one", cache.path(), &["aaa bbbb"]);
    let only =
        |folder: std::path::PathBuf| folder.read_dir().unwrap().next().unwrap().unwrap().path();
    let file = only(only(only(cache.path().to_owned())));
    let whole = std::fs::read(&file).unwrap();
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 0x40;
        for damaged in [&changed, &whole[..at]] {
            std::fs::write(&file, damaged).unwrap();
            assert_eq!(run("one", cache.path(), &["aaa bbbb"]), expected);
        }
    }
}

#[test]
fn a_long_unit_is_read_whole_with_or_without_spaces() {
    for unit in ["aaaa ".repeat(12) + &"bbbb ".repeat(12), "a".repeat(48) + "山" + &"b".repeat(48)]
    {
        let (vectors, given) = run("one", tempfile::tempdir().unwrap().path(), &[&unit]);
        assert_eq!(given.concat().replace(' ', ""), unit.replace(' ', ""));
        assert!(
            given.iter().all(|piece| piece.len() <= 20)
                && (vectors[0][0] - vectors[0][1]).abs() < 0.1
        );
    }
}

#[test]
fn a_cancelled_run_keeps_what_it_has_encoded() {
    let (cache, encoder) = (tempfile::tempdir().unwrap(), Letters("one", Arc::default()));
    let units = Vec::from_iter((0..2000).map(|number| format!("a {number}")));
    let units = Vec::from_iter(units.iter().map(String::as_str));
    let (meaning, given) =
        (Meaning::new(encoder.clone()).cached_in(Some(cache.path().to_owned())), encoder.1.clone());
    let watch = Watch::default().cancel_when(move || !given.lock().unwrap().is_empty());
    assert_eq!(watched(&watch, 1, || meaning.vectors(&units)).unwrap_err().kind(), Kind::Cancelled);
    let done = encoder.1.lock().unwrap().len();
    assert!((1..2000).contains(&done));
    assert_eq!(run("one", cache.path(), &units).1.len(), 2000 - done);
}

#[test]
fn improper_vectors_are_refused() {
    struct Giving(Vec<Vec<f32>>);

    impl Encoder for Giving {
        fn encode(&self, _: &[&str]) -> Result<Vec<Vec<f32>>> {
            Ok(self.0.clone())
        }
    }

    for (vectors, expected) in [
        (vec![vec![1.0]], "1 vectors for 2 texts"),
        (vec![vec![1.0], vec![1.0, 2.0]], "vectors of 1 and of 2 numbers"),
        (vec![vec![], vec![]], "vectors of 0"),
        (vec![vec![1.0], vec![f32::NAN]], "not finite"),
    ] {
        assert!(
            Meaning::new(Giving(vectors))
                .vectors(&["a", "b"])
                .unwrap_err()
                .to_string()
                .contains(expected)
        );
    }
}
