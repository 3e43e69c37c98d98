//! A real model, downloaded by name, against the vectors that sentence-transformers gives.
//! `scripts/write_encoder_vectors.py` wrote those.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use siglum_encoder::{Encoder, Meaning, Transformer};
use tempfile::TempDir;

static FIXTURE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("fixtures/vectors.json")).unwrap());
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    Transformer::open(FIXTURE["model"].as_str().unwrap()).unwrap().folder().to_owned()
});

fn assert_gives(folder: &Path, expected: &str) {
    let texts = Vec::from_iter(
        FIXTURE["texts"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()),
    );
    let expected: Vec<Vec<f32>> = serde_json::from_value(FIXTURE[expected].clone()).unwrap();
    let found = Transformer::open(folder).unwrap().encode(&texts).unwrap().concat();
    assert_eq!(found.len(), expected.concat().len());
    let worst = found.iter().zip(expected.concat()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(worst < 1e-4, "{worst}");
}

/// The model with a dense layer, after a pooling of this kind.
fn with_head(pooling: Value) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: Vec<u8>| {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    };
    for name in ["config.json", "sentence_bert_config.json", "tokenizer.json", "model.safetensors"]
    {
        write(name, std::fs::read(FOLDER.join(name)).unwrap());
    }
    let module = |path: &str, class: &str| json!({"path": path, "type": format!("sentence_transformers.models.{class}")});
    write(
        "modules.json",
        json!([module("", "Transformer"), module("1", "Pooling"), module("2", "Dense")])
            .to_string()
            .into(),
    );
    write("1/config.json", pooling.to_string().into());
    let dense = json!({"in_features": 384, "out_features": 5, "bias": true, "activation_function": "torch.nn.modules.activation.Tanh"});
    write("2/config.json", dense.to_string().into());
    let header = json!({
        "linear.bias": {"dtype": "F32", "shape": [5], "data_offsets": [0, 20]},
        "linear.weight": {"dtype": "F32", "shape": [5, 384], "data_offsets": [20, 20 * 385]},
    })
    .to_string();
    let sines = (0..5 * 385).flat_map(|at| (f64::from(at).sin() as f32 / 10.0).to_le_bytes());
    write(
        "2/model.safetensors",
        (header.len() as u64)
            .to_le_bytes()
            .into_iter()
            .chain(header.into_bytes())
            .chain(sines)
            .collect(),
    );
    folder
}

#[test]
fn the_published_model_gives_the_same_vectors() {
    assert_gives(&FOLDER, "published");
}

#[test]
fn each_pooling_and_a_dense_layer_do() {
    assert_gives(
        with_head(json!({"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}))
            .path(),
        "cls",
    );
    for mode in ["max", "mean_sqrt_len_tokens"] {
        assert_gives(with_head(json!({"pooling_mode": mode})).path(), mode);
    }
}

#[test]
fn a_vector_does_not_depend_on_its_batch() {
    let model = Transformer::open(&*FOLDER).unwrap();
    let together =
        model.encode(&["It rained all night.", "Few now remember that year of floods."]).unwrap();
    assert_eq!(model.encode(&["Few now remember that year of floods."]).unwrap(), together[1..]);
}

#[test]
fn the_end_of_a_unit_past_the_window_counts() {
    let opening = "The king sat on his throne, and the people stood before him. ".repeat(25);
    let units = ["Then a volcano erupted. ", "Then they all ate cheese. "]
        .map(|end| opening.clone() + &end.repeat(30));
    assert!(Transformer::open(&*FOLDER).unwrap().encode(&[&units[0]]).is_err());
    let meaning = Meaning::new(Transformer::open(&*FOLDER).unwrap()).cached_in(None);
    let vectors = meaning.vectors(&[&units[0], &units[1], "volcano"]).unwrap();
    let [volcano, cheese] =
        [0, 1].map(|unit| vectors[unit].iter().zip(&vectors[2]).map(|(a, b)| a * b).sum::<f32>());
    assert!(volcano > cheese + 0.1, "{volcano} {cheese}");
}

#[test]
fn a_missing_unsupported_or_damaged_model_is_named_as_such() {
    let refusal = |folder: &Path| {
        Transformer::open(folder).and_then(|model| model.encode(&["word"])).unwrap_err().to_string()
    };
    assert!(refusal("LaBSE".as_ref()).contains("\"LaBSE\" is no folder, and no name on the hub"));
    assert!(refusal(tempfile::tempdir().unwrap().path()).contains("has no config.json"));
    assert!(
        refusal(with_head(json!({"pooling_mode": "lasttoken"})).path())
            .contains("the pooling \"lasttoken\"")
    );
    let config = std::fs::read_to_string(FOLDER.join("config.json")).unwrap();
    for (name, contents, expected) in [
        (
            "config.json",
            config.replace("\"bert\"", "\"mpnet\""),
            "the type \"mpnet\", which is not supported",
        ),
        ("config.json", config.replace("1536", "1535"), "has the shape [1536, 384]"),
        (
            "config.json",
            config.replace("\"num_attention_heads\": 12", "\"num_attention_heads\": 0"),
            "sizes do not agree",
        ),
        (
            "modules.json",
            json!([{"path": "../x", "type": "Transformer"}]).to_string(),
            "the module",
        ),
        ("model.safetensors", "version https://git-lfs".to_owned(), "no safetensors file"),
        ("tokenizer.json", "{".to_owned(), "tokenizer.json"),
    ] {
        let folder = with_head(json!({"pooling_mode": "mean"}));
        std::fs::write(folder.path().join(name), contents).unwrap();
        assert!(refusal(folder.path()).contains(expected), "{}", refusal(folder.path()));
    }
}
