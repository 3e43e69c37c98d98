//! A file of weights, read a part at a time. Most of a multilingual model is its table of tokens, of
//! which a text needs little.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use half::{bf16, f16};
use positioned_io::ReadAt;
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};
use siglum_core::progress::checkpoint;
use siglum_core::{Diagnostic, Result};

use super::recipe::unusable;

/// The format's own limit.
const LONGEST_HEADER: u64 = 100_000_000;
/// What a model that was saved with a task's head has before its names.
const PREFIXES: [&str; 4] = ["", "bert.", "distilbert.", "roberta."];

pub(super) struct Tensors {
    path: PathBuf,
    file: File,
    /// Where the values begin.
    start: u64,
    metadata: Metadata,
}

impl Tensors {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let unreadable = |cause| Diagnostic::unreadable(path, cause);
        let file = File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        let mut size = [0; 8];
        file.read_exact_at(0, &mut size).map_err(|cause| unusable(path, cause))?;
        let size = u64::from_le_bytes(size);
        if size > LONGEST_HEADER.min(length - 8) {
            return Err(unusable(path, "it is no safetensors file"));
        }
        let mut header = vec![0; size as usize];
        file.read_exact_at(8, &mut header).map_err(unreadable)?;
        let metadata: Metadata =
            serde_json::from_slice(&header).map_err(|cause| unusable(path, cause))?;
        if metadata.data_len() as u64 > length - 8 - size {
            return Err(unusable(path, "it is cut short"));
        }
        Ok(Self { path: path.to_owned(), file, start: 8 + size, metadata })
    }

    fn find(&self, name: &str) -> Result<&TensorInfo> {
        // As the first BERT models have it.
        let older = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
        let mut names =
            PREFIXES.iter().flat_map(|prefix| [name, &older].map(|name| format!("{prefix}{name}")));
        let found = names.find_map(|name| self.metadata.info(&name));
        found.ok_or_else(|| unusable(&self.path, format!("it has no {name}")))
    }

    /// A whole tensor, which must have this `shape`.
    pub(super) fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        checkpoint();
        let tensor = self.find(name)?;
        if tensor.shape != shape {
            return Err(unusable(
                &self.path,
                format!("{name} has the shape {:?}, not {shape:?}", tensor.shape),
            ));
        }
        self.values(tensor, 0..shape.iter().product())
    }

    /// One row of a table that must be so wide.
    pub(super) fn row(&self, name: &str, row: usize, width: usize) -> Result<Vec<f32>> {
        let tensor = self.find(name)?;
        match tensor.shape[..] {
            [rows, columns] if row < rows && columns == width => {
                self.values(tensor, row * width..(row + 1) * width)
            }
            _ => Err(unusable(&self.path, format!("{name} has no row {row} of {width} numbers"))),
        }
    }

    fn values(&self, tensor: &TensorInfo, range: Range<usize>) -> Result<Vec<f32>> {
        let size = tensor.dtype.bitsize() / 8;
        let mut bytes = vec![0; range.len() * size];
        let start = self.start + (tensor.data_offsets.0 + range.start * size) as u64;
        self.file
            .read_exact_at(start, &mut bytes)
            .map_err(|cause| Diagnostic::unreadable(&self.path, cause))?;
        let halves = bytes.as_chunks().0.iter().copied();
        match tensor.dtype {
            Dtype::F32 => Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()),
            Dtype::F16 => Ok(halves.map(|half| f16::from_le_bytes(half).to_f32()).collect()),
            Dtype::BF16 => Ok(halves.map(|half| bf16::from_le_bytes(half).to_f32()).collect()),
            other => {
                Err(unusable(&self.path, format!("its numbers are {other}, not F32, F16 or BF16")))
            }
        }
    }
}
