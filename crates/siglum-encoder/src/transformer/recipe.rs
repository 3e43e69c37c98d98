//! What a model's small files say that it is.

use std::fmt::Display;
use std::path::{Component, Path};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use siglum_core::{Diagnostic, Result};

pub(super) const TOKENIZER: &str = "tokenizer.json";
pub(super) const WEIGHTS: &str = "model.safetensors";
const CONFIG: &str = "config.json";
const FAMILY: [&str; 5] = ["bert", "distilbert", "roberta", "xlm-roberta", "camembert"];
/// Room for the marks of a text's start and end, and for what one character may become.
const LEAST_WINDOW: usize = 8;

#[derive(Debug)]
pub(super) struct Recipe {
    pub(super) config: Config,
    /// The most tokens of one text.
    pub(super) window: usize,
    pub(super) is_lower_case: bool,
    /// What is put before every text.
    pub(super) prompt: String,
    /// Their results are laid end to end.
    pub(super) poolings: Vec<Pooling>,
    pub(super) stages: Vec<Stage>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Config {
    pub(super) model_type: String,
    #[serde(alias = "dim")]
    pub(super) hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    pub(super) intermediate_size: usize,
    #[serde(alias = "n_heads")]
    pub(super) num_attention_heads: usize,
    #[serde(alias = "n_layers")]
    pub(super) num_hidden_layers: usize,
    pub(super) max_position_embeddings: usize,
    pub(super) layer_norm_eps: Option<f32>,
    #[serde(alias = "activation")]
    hidden_act: String,
    pad_token_id: Option<u16>,
    position_embedding_type: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pooling {
    First,
    Max,
    Mean,
    MeanByRoot,
}

/// What follows the pooling.
#[derive(Debug)]
pub(super) enum Stage {
    Dense { weights: String, inputs: usize, outputs: usize, has_bias: bool, is_tanh: bool },
    Normalise,
}

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

#[derive(Deserialize)]
struct Dense {
    in_features: usize,
    out_features: usize,
    bias: bool,
    activation_function: String,
    #[serde(default)]
    use_residual: bool,
}

/// The small files of a model, each of which `fetch` can put in its folder first.
struct Files<'a> {
    folder: &'a Path,
    fetch: &'a dyn Fn(&str) -> Result<()>,
}

impl Files<'_> {
    fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        (self.fetch)(name)?;
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = std::fs::read(&path).map_err(|cause| Diagnostic::unreadable(&path, cause))?;
        serde_json::from_slice(&bytes).map_err(|cause| unusable(&path, cause))
    }

    fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| lacking(name).in_file(self.folder))
    }

    fn settings(&self, name: &str) -> Result<Value> {
        Ok(self.optional(name)?.unwrap_or_default())
    }
}

impl Config {
    fn read(files: &Files<'_>) -> Result<Self> {
        let value: Value = files.required(CONFIG)?;
        let kind = value["model_type"].as_str().unwrap_or("unknown");
        if !FAMILY.contains(&kind) {
            return Err(unsupported(format!("the type {kind:?}")));
        }
        let path = files.folder.join(CONFIG);
        let config = Self::deserialize(&value).map_err(|cause| unusable(&path, cause))?;
        let Self { hidden_size, intermediate_size, num_attention_heads, num_hidden_layers, .. } =
            config;
        if [hidden_size, intermediate_size, num_hidden_layers].contains(&0)
            || !hidden_size.is_multiple_of(num_attention_heads)
        {
            return Err(unusable(&path, "its sizes do not agree"));
        }
        match (config.hidden_act.as_str(), config.position_embedding_type.as_deref()) {
            _ if value["is_decoder"] == true => Err(unsupported("a decoder")),
            ("gelu", None | Some("absolute")) => Ok(config),
            ("gelu", Some(positions)) => Err(unsupported(format!("the positions {positions:?}"))),
            (activation, _) => Err(unsupported(format!("the activation {activation:?}"))),
        }
    }

    /// RoBERTa counts from after the number of its padding.
    pub(super) fn first_position(&self) -> usize {
        match self.model_type.as_str() {
            "bert" | "distilbert" => 0,
            _ => usize::from(self.pad_token_id.unwrap_or(1)) + 1,
        }
    }
}

impl Recipe {
    /// `fetch` is asked for each file before it is looked for in `folder`.
    pub(super) fn read(folder: &Path, fetch: &dyn Fn(&str) -> Result<()>) -> Result<Self> {
        let files = Files { folder, fetch };
        let config = Config::read(&files)?;
        let own = files.settings("sentence_bert_config.json")?;
        let stated =
            [&own["max_seq_length"], &files.settings("tokenizer_config.json")?["model_max_length"]]
                .into_iter()
                .find_map(Value::as_f64);
        let positions = config.max_position_embeddings.saturating_sub(config.first_position());
        let window = stated.map_or(positions, |stated| positions.min(stated as usize));
        if window < LEAST_WINDOW {
            return Err(unsupported(format!("a window of {window} tokens")));
        }
        let whole = files.settings("config_sentence_transformers.json")?;
        let prompt =
            whole["default_prompt_name"].as_str().and_then(|name| whole["prompts"][name].as_str());
        let mut recipe = Self {
            config,
            window,
            is_lower_case: own["do_lower_case"] == true,
            prompt: prompt.unwrap_or_default().to_owned(),
            // As sentence-transformers does for a bare model.
            poolings: vec![Pooling::Mean],
            stages: Vec::new(),
        };
        let modules: Vec<Module> = files.optional("modules.json")?.unwrap_or_default();
        modules
            .iter()
            .enumerate()
            .try_for_each(|(place, module)| recipe.add(place, module, &files))?;
        Ok(recipe)
    }

    fn add(
        &mut self,
        place: usize,
        Module { path, class }: &Module,
        files: &Files<'_>,
    ) -> Result<()> {
        let is_inside =
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let config = format!("{path}/{CONFIG}");
        match (place, class.rsplit('.').next().unwrap_or_default()) {
            (0, "Transformer") if path.is_empty() => {}
            (1, "Pooling") if is_inside && !path.is_empty() => {
                let config: Value = files.required(&config)?;
                if config["include_prompt"] == false && !self.prompt.is_empty() {
                    return Err(unsupported("a prompt that is left out of the pooling"));
                }
                self.poolings = poolings(&config)?;
            }
            (2.., "Dense") if is_inside && !path.is_empty() => {
                let Dense {
                    in_features: inputs,
                    out_features: outputs,
                    bias,
                    activation_function,
                    use_residual,
                } = files.required(&config)?;
                if use_residual {
                    return Err(unsupported("a dense layer with a residual"));
                }
                let is_tanh = activation_function.ends_with(".Tanh");
                if !is_tanh && !activation_function.ends_with(".Identity") {
                    return Err(unsupported(format!("the activation {activation_function:?}")));
                }
                let weights = format!("{path}/{WEIGHTS}");
                self.stages.push(Stage::Dense {
                    weights,
                    inputs,
                    outputs,
                    has_bias: bias,
                    is_tanh,
                });
            }
            (2.., "Normalize") => self.stages.push(Stage::Normalise),
            _ => return Err(unsupported(format!("the module {class:?} in {path:?}"))),
        }
        Ok(())
    }

    /// The files that are read only to encode, the largest last.
    pub(super) fn large_files(&self) -> impl Iterator<Item = &str> {
        let dense = self.stages.iter().filter_map(|stage| match stage {
            Stage::Dense { weights, .. } => Some(weights.as_str()),
            Stage::Normalise => None,
        });
        dense.chain([TOKENIZER, WEIGHTS])
    }

    /// Changes whenever a file of the model does. To hash the weights would take longer than most runs.
    pub(super) fn identity(&self, folder: &Path) -> Result<String> {
        let mut identity = format!("{self:?}");
        for name in self.large_files() {
            let path =
                folder.join(name).canonicalize().map_err(|_| lacking(name).in_file(folder))?;
            let file = path.metadata().map_err(|cause| Diagnostic::unreadable(&path, cause))?;
            identity += &format!("{path:?} {} {:?}", file.len(), file.modified().ok());
        }
        Ok(identity)
    }
}

/// Newer files name their modes, and older ones have a switch for each.
fn poolings(config: &Value) -> Result<Vec<Pooling>> {
    const SWITCHES: [(&str, &str); 6] = [
        ("cls", "cls_token"),
        ("max", "max_tokens"),
        ("mean", "mean_tokens"),
        ("mean_sqrt_len_tokens", "mean_sqrt_len_tokens"),
        ("weightedmean", "weightedmean_tokens"),
        ("lasttoken", "lasttoken"),
    ];
    let switched =
        SWITCHES.iter().filter(|(_, switch)| config[format!("pooling_mode_{switch}")] == true);
    let names = match &config["pooling_mode"] {
        Value::String(name) => vec![name.as_str()],
        Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
        _ => switched.map(|&(name, _)| name).collect(),
    };
    let pooling = |name| match name {
        "cls" => Ok(Pooling::First),
        "max" => Ok(Pooling::Max),
        "mean" => Ok(Pooling::Mean),
        "mean_sqrt_len_tokens" => Ok(Pooling::MeanByRoot),
        other => Err(unsupported(format!("the pooling {other:?}"))),
    };
    if names.is_empty() {
        Err(unsupported("no pooling"))
    } else {
        names.into_iter().map(pooling).collect()
    }
}

fn unsupported(what: impl Display) -> Diagnostic {
    Diagnostic::usage(format!("the encoder has {what}, which is not supported")).mend(format!(
        "use a model of the type {}, such as sentence-transformers/LaBSE; in Python, any object with `encode` will do",
        FAMILY.join(", ")
    ))
}

pub(super) fn lacking(name: &str) -> Diagnostic {
    Diagnostic::data(format!("the encoder has no {name}"))
        .mend("give the folder that a recent sentence-transformers saves a model in")
}

pub(super) fn unusable(path: &Path, cause: impl Display) -> Diagnostic {
    Diagnostic::data(format!("this file of the encoder cannot be used: {cause}"))
        .in_file(path)
        .mend("save the model again, or delete its folder from the cache so that it is downloaded anew")
}
