//! Texts to a labelled matrix of features.
#![forbid(unsafe_code)]

mod error;
mod matrix;

pub use error::FeatureError;
pub use matrix::FeatureMatrix;
