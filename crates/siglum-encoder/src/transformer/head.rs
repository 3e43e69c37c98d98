//! A text's hidden states to its one vector.

use std::path::Path;

use siglum_core::Result;

use super::arithmetic::Linear;
use super::recipe::{Pooling, Recipe, Stage, unusable};
use super::tensors::Tensors;
use crate::product::dot;

pub(super) struct Head {
    width: usize,
    poolings: Vec<Pooling>,
    steps: Vec<Step>,
}

enum Step {
    Linear(Linear),
    Tanh,
    Normalise,
}

impl Head {
    pub(super) fn load(folder: &Path, recipe: &Recipe) -> Result<Self> {
        let (width, mut steps) = (recipe.config.hidden_size, Vec::new());
        let mut given = width * recipe.poolings.len();
        for stage in &recipe.stages {
            let &Stage::Dense { ref weights, inputs, outputs, has_bias, is_tanh } = stage else {
                steps.push(Step::Normalise);
                continue;
            };
            let path = folder.join(weights);
            if std::mem::replace(&mut given, outputs) != inputs || outputs == 0 {
                return Err(unusable(&path, "its size is not that of the layer before it"));
            }
            steps.push(Step::Linear(Linear::load(
                &Tensors::open(&path)?,
                "linear",
                [outputs, inputs],
                has_bias,
            )?));
            steps.extend(is_tanh.then_some(Step::Tanh));
        }
        Ok(Self { width, poolings: recipe.poolings.clone(), steps })
    }

    pub(super) fn reads_only_first(&self) -> bool {
        self.poolings == [Pooling::First]
    }

    pub(super) fn apply(&self, states: &[f32]) -> Vec<f32> {
        let count = (states.len() / self.width) as f32;
        let pool = |pooling: Pooling, column: usize| {
            let values = states[column..].iter().step_by(self.width).copied();
            match pooling {
                Pooling::First => states[column],
                Pooling::Max => values.fold(f32::MIN, f32::max),
                Pooling::Mean => values.sum::<f32>() / count,
                Pooling::MeanByRoot => values.sum::<f32>() / count.sqrt(),
            }
        };
        let pooled = self
            .poolings
            .iter()
            .flat_map(|&pooling| (0..self.width).map(move |column| pool(pooling, column)));
        self.steps.iter().fold(pooled.collect(), |vector: Vec<f32>, step| match step {
            Step::Linear(linear) => linear.apply(&vector),
            Step::Tanh => vector.into_iter().map(f32::tanh).collect(),
            Step::Normalise => {
                let length = dot(&vector, &vector).sqrt().max(f32::MIN_POSITIVE);
                vector.into_iter().map(|value| value / length).collect()
            }
        })
    }
}
