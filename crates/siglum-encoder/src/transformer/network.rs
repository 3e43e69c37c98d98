//! Tokens to their last hidden states. A batch's texts lie end to end, with no padding.

use std::path::Path;

use siglum_core::progress::checkpoint;
use siglum_core::{Result, memory};

use super::arithmetic::{Linear, Norm, gelu, softmax};
use super::recipe::{Config, WEIGHTS};
use super::tensors::Tensors;
use crate::product::Packed;

const TOKENS: &str = "embeddings.word_embeddings.weight";

pub(super) struct Network {
    tensors: Tensors,
    width: usize,
    heads: usize,
    /// What is added to the token at each position.
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    attended_norm: Norm,
    widen: Linear,
    narrow: Linear,
    norm: Norm,
}

/// What a kind of model calls its layers, and then their parts in the order of [`Layer`].
const BERT: [&str; 9] = [
    "encoder.layer",
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "attention.output.LayerNorm",
    "intermediate.dense",
    "output.dense",
    "output.LayerNorm",
];
const DISTILBERT: [&str; 9] = [
    "transformer.layer",
    "attention.q_lin",
    "attention.k_lin",
    "attention.v_lin",
    "attention.out_lin",
    "sa_layer_norm",
    "ffn.lin1",
    "ffn.lin2",
    "output_layer_norm",
];

impl Network {
    pub(super) fn load(folder: &Path, config: &Config) -> Result<Self> {
        let tensors = Tensors::open(&folder.join(WEIGHTS))?;
        let (width, wide) = (config.hidden_size, config.intermediate_size);
        let weights = config.num_hidden_layers as f64
            * width as f64
            * (4.0 * width as f64 + 2.0 * wide as f64);
        memory::require((4.0 * weights) as u64, "the encoder", "use a smaller model")?;
        let is_distilled = config.model_type == "distilbert";
        let [layers, parts @ ..] = if is_distilled { DISTILBERT } else { BERT };
        let norm =
            |name: &str| Norm::load(&tensors, name, width, config.layer_norm_eps.unwrap_or(1e-12));
        let linear = |name: &str, shape| Linear::load(&tensors, name, shape, true);
        let layer = |number| {
            let [query, key, value, attended, attended_norm, widen, narrow, last_norm] =
                parts.map(|part| format!("{layers}.{number}.{part}"));
            Ok(Layer {
                query: linear(&query, [width, width])?,
                key: linear(&key, [width, width])?,
                value: linear(&value, [width, width])?,
                attended: linear(&attended, [width, width])?,
                attended_norm: norm(&attended_norm)?,
                widen: linear(&widen, [wide, width])?,
                narrow: linear(&narrow, [width, wide])?,
                norm: norm(&last_norm)?,
            })
        };
        let layers = (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?;
        let mut positions = tensors.read(
            "embeddings.position_embeddings.weight",
            &[config.max_position_embeddings, width],
        )?;
        positions.drain(..config.first_position() * width);
        if !is_distilled {
            let segment = tensors.row("embeddings.token_type_embeddings.weight", 0, width)?;
            positions
                .iter_mut()
                .zip(segment.iter().cycle())
                .for_each(|(value, more)| *value += more);
        }
        let norm = norm("embeddings.LayerNorm")?;
        Ok(Self { tensors, width, heads: config.num_attention_heads, positions, norm, layers })
    }

    /// The states of each text's tokens, or of `only_first` of them.
    pub(super) fn run(&self, texts: &[Vec<u32>], only_first: bool) -> Result<Vec<Vec<f32>>> {
        let width = self.width;
        let lengths = Vec::from_iter(texts.iter().map(Vec::len));
        let mut states = Vec::new();
        for &token in texts.iter().flatten() {
            states.extend(self.tensors.row(TOKENS, token as usize, width)?);
        }
        let positions =
            Vec::from_iter(lengths.iter().map(|length| &self.positions[..length * width]));
        self.norm.apply(&mut states, &positions.concat());
        let mut kept = lengths.clone();
        for (number, layer) in (1..).zip(&self.layers) {
            checkpoint();
            let (keys, values) = (layer.key.apply(&states), layer.value.apply(&states));
            if only_first && number == self.layers.len() {
                states = self
                    .by_text(&states, &lengths)
                    .flat_map(|text| &text[..width])
                    .copied()
                    .collect();
                kept.fill(1);
            }
            let queries = layer.query.apply(&states);
            let texts = self
                .by_text(&queries, &kept)
                .zip(self.by_text(&keys, &lengths))
                .zip(self.by_text(&values, &lengths));
            let mut attended = Vec::with_capacity(states.len());
            texts.for_each(|((queries, keys), values)| {
                self.attend(queries, keys, values, &mut attended)
            });
            layer.attended_norm.apply(&mut states, &layer.attended.apply(&attended));
            let mut widened = layer.widen.apply(&states);
            gelu(&mut widened);
            layer.norm.apply(&mut states, &layer.narrow.apply(&widened));
        }
        Ok(self.by_text(&states, &kept).map(<[f32]>::to_vec).collect())
    }

    fn by_text<'a>(
        &self,
        mut rows: &'a [f32],
        lengths: &[usize],
    ) -> impl Iterator<Item = &'a [f32]> {
        lengths.iter().map_while(move |length| rows.split_off(..length * self.width))
    }

    /// Adds a row to `attended` for each of one text's `queries`.
    fn attend(&self, queries: &[f32], keys: &[f32], values: &[f32], attended: &mut Vec<f32>) {
        let (width, size) = (self.width, self.width / self.heads);
        let (asking, length, start) = (queries.len() / width, keys.len() / width, attended.len());
        attended.resize(start + queries.len(), 0.0);
        let mut scores = vec![0.0; asking * length];
        for head in (0..width).step_by(size) {
            scores.fill(0.0);
            let keys = Packed::of_rows(&keys[head..], width, length, size);
            keys.add_products(&queries[head..], width, asking, &mut scores, length);
            softmax(&mut scores, length, (size as f32).sqrt().recip());
            let values = Packed::of_columns(&values[head..], width, size, length);
            values.add_products(&scores, length, asking, &mut attended[start + head..], width);
        }
    }
}
