//! Sentence-transformers' models of the BERT family.

mod arithmetic;
mod head;
mod hub;
mod network;
mod recipe;
mod tensors;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use siglum_core::progress::announce;
use siglum_core::{Diagnostic, Result};
use tokenizers::Tokenizer;

use self::head::Head;
use self::network::Network;
use self::recipe::{Recipe, TOKENIZER, unusable};
use crate::Encoder;

/// About how many tokens one thread takes through the layers together.
const BATCH_TOKENS: usize = 480;

/// A sentence encoder of the BERT family, with its pooling and dense layers, run on the CPU.
///
/// ```no_run
/// use siglum_encoder::{Meaning, Similarity, Transformer};
///
/// let meaning = Meaning::new(Transformer::open("sentence-transformers/LaBSE")?);
/// assert!(meaning.prepare(&["It is raining.", "Il pleut."])?.between(0, 1) > 0.8);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub struct Transformer {
    folder: PathBuf,
    recipe: Recipe,
    identity: String,
    /// Left unread if every vector is in the cache.
    loaded: OnceLock<Result<Loaded>>,
}

struct Loaded {
    tokenizer: Tokenizer,
    network: Network,
    head: Head,
}

impl Transformer {
    /// Opens the folder `model`. If there is none, it is a name on the Hugging Face hub such as
    /// `sentence-transformers/LaBSE`, which is downloaded unless it is in Siglum's cache or the hub's own.
    ///
    /// # Errors
    /// If there is no such model, it cannot be downloaded, or it is of a kind that is not supported.
    pub fn open(model: impl AsRef<Path>) -> Result<Self> {
        let model = model.as_ref();
        let folder = if model.is_dir() { model.to_owned() } else { hub::folder_of(model)? };
        let recipe = Recipe::read(&folder, &|_| Ok(()))?;
        let identity = recipe.identity(&folder)?;
        Ok(Self { folder, recipe, identity, loaded: OnceLock::new() })
    }

    /// The folder that holds the model.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn loaded(&self) -> Result<&Loaded> {
        // No rayon here: a thread that waited for its tasks could take one that waits for this lock.
        let load = || {
            announce("loading the encoder");
            let path = self.folder.join(TOKENIZER);
            let refuse = |cause| unusable(&path, cause);
            let mut tokenizer = Tokenizer::from_file(&path).map_err(refuse)?;
            tokenizer.with_padding(None).with_truncation(None).map_err(refuse)?;
            let network = Network::load(&self.folder, &self.recipe.config)?;
            Ok(Loaded { tokenizer, network, head: Head::load(&self.folder, &self.recipe)? })
        };
        self.loaded.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        let text = self.recipe.prompt.clone() + text.trim();
        let text = if self.recipe.is_lower_case { text.to_lowercase() } else { text };
        let encoding = self.loaded()?.tokenizer.encode_fast(text, true);
        let encoding = encoding.map_err(|cause| unusable(&self.folder.join(TOKENIZER), cause))?;
        Ok(encoding.get_ids().to_vec())
    }
}

impl Encoder for Transformer {
    /// A text that does not [fit](Encoder::fits) is an error.
    fn encode(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let Loaded { network, head, .. } = self.loaded()?;
        let tokens: Vec<Vec<u32>> =
            texts.par_iter().map(|text| self.tokens(text)).collect::<Result<_>>()?;
        let window = self.recipe.window;
        if let Some(odd) = tokens.iter().find(|tokens| !(1..=window).contains(&tokens.len())) {
            let problem =
                format!("a text has {} tokens, and the model takes from 1 to {window}", odd.len());
            return Err(Diagnostic::data(problem)
                .mend("give the encoder to `Meaning`, which divides long texts"));
        }
        let mut held = 0;
        let batches = Vec::from_iter(tokens.chunk_by(|last, next| {
            held += last.len();
            let has_room = held + next.len() <= BATCH_TOKENS;
            held *= usize::from(has_room);
            has_room
        }));
        let encode = |batch: &&[Vec<u32>]| {
            Ok(network
                .run(batch, head.reads_only_first())?
                .iter()
                .map(|states| head.apply(states))
                .collect())
        };
        let vectors: Vec<Vec<_>> =
            batches.par_iter().with_max_len(1).map(encode).collect::<Result<_>>()?;
        Ok(vectors.concat())
    }

    fn fits(&self, text: &str) -> Result<bool> {
        Ok(self.tokens(text)?.len() <= self.recipe.window)
    }

    fn identity(&self) -> Option<String> {
        Some(self.identity.clone())
    }
}
