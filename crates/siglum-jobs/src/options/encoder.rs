//! What compares units by meaning.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use siglum_core::Result;
use siglum_encoder::Similarity;

type Shared = Arc<dyn Similarity + Send>;

/// A sentence encoder. In JSON it is a string: a model's folder, or its name on the Hugging Face hub.
#[derive(Clone)]
pub struct EncoderOption {
    name: PathBuf,
    own: Option<Shared>,
}

impl EncoderOption {
    /// A model's folder, or its name on the hub.
    pub fn model(name: impl Into<PathBuf>) -> Self {
        Self { name: name.into(), own: None }
    }

    /// A `similarity` of your own, and what the provenance calls it.
    pub fn own(name: &str, similarity: impl Similarity + Send + 'static) -> Self {
        Self { name: name.into(), own: Some(Arc::new(similarity)) }
    }

    pub(crate) fn open(&self) -> Result<Shared> {
        self.own.clone().map_or_else(|| self.open_model(), Ok)
    }

    #[cfg(feature = "encoder")]
    fn open_model(&self) -> Result<Shared> {
        Ok(Arc::new(siglum_encoder::Meaning::new(siglum_encoder::Transformer::open(&self.name)?)))
    }

    #[cfg(not(feature = "encoder"))]
    fn open_model(&self) -> Result<Shared> {
        Err(
            usage!("this build cannot run an {}", encoder; "build it with the cargo feature `encoder`"),
        )
    }
}

impl From<OsString> for EncoderOption {
    fn from(name: OsString) -> Self {
        Self::model(name)
    }
}

impl fmt::Debug for EncoderOption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(formatter)
    }
}

impl PartialEq for EncoderOption {
    fn eq(&self, other: &Self) -> bool {
        let address = |option: &Self| option.own.as_ref().map(|own| Arc::as_ptr(own).cast::<()>());
        self.name == other.name && address(self) == address(other)
    }
}

impl Serialize for EncoderOption {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EncoderOption {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        PathBuf::deserialize(from).map(Self::model)
    }
}
