//! Anything that turns sentences into vectors.

use siglum_core::Result;

/// Turns texts into vectors whose cosine says how alike they are in meaning.
pub trait Encoder: Send + Sync {
    /// One vector for each of the `texts`, all of one length.
    ///
    /// # Errors
    /// If the model fails.
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>>;

    /// Whether all of `text` fits in the model's window. [`Meaning`](crate::Meaning) encodes a longer
    /// one in pieces, and takes their mean.
    ///
    /// # Errors
    /// If the model fails.
    fn fits(&self, text: &str) -> Result<bool> {
        let _ = text;
        Ok(true)
    }

    /// What tells this model from every other. Vectors are cached only for an encoder that has one.
    fn identity(&self) -> Option<String> {
        None
    }
}
