//! Vectors that one encoder has made, kept for the next run.
//!
//! Each batch is a file that never changes, so that runs can share the folder and a cancelled one keeps
//! its work. A file has the count and the width as 32 bits each, the keys, and then each vector with a
//! checksum of it and its key. What is damaged is encoded again.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use positioned_io::ReadAt;
use siglum_core::progress::checkpoint;
use siglum_core::{Result, store};

/// Changes whenever the layout does.
const FOLDER: &str = "vectors-1";
const HEAD: usize = 8;
const KEY: usize = 16;

type Key = [u8; KEY];

pub(crate) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub(crate) fn new(root: &Path, identity: &str) -> Self {
        Self { folder: root.join(FOLDER).join(name(identity.as_bytes())) }
    }

    /// The vectors of those `texts`, which are distinct, that it has.
    pub(crate) fn find(&self, texts: &[&str]) -> Vec<Option<Vec<f32>>> {
        let mut wanted = HashMap::from_iter(texts.iter().map(|text| key(text)).zip(0..));
        let mut found = vec![None; texts.len()];
        for file in std::fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            checkpoint();
            _ = take_from(&file.path(), &mut wanted, &mut found);
        }
        found
    }

    pub(crate) fn keep(&self, texts: &[&str], vectors: &[Vec<f32>]) -> Result<()> {
        let keys = Vec::from_iter(texts.iter().map(|text| key(text)));
        let sizes = [texts.len(), vectors.first().map_or(0, Vec::len)];
        let mut bytes = sizes.map(|size| (size as u32).to_le_bytes()).concat();
        bytes.extend(keys.as_flattened());
        for (key, vector) in keys.iter().zip(vectors) {
            let values = Vec::from_iter(vector.iter().flat_map(|value| value.to_le_bytes()));
            bytes.extend(checksum(key, &values).into_iter().chain(values));
        }
        store::create_folder(&self.folder)
            .and_then(|()| store::write(self.folder.join(name(keys.as_flattened())), bytes))
            .map_err(|error| error.mend("set SIGLUM_CACHE to a folder that can hold the vectors"))
    }
}

fn take_from(
    path: &Path,
    wanted: &mut HashMap<Key, usize>,
    found: &mut [Option<Vec<f32>>],
) -> io::Result<()> {
    let file = File::open(path)?;
    let mut head = [[0; 4]; 2];
    file.read_exact_at(0, head.as_flattened_mut())?;
    let [count, width] = head.map(|size| u32::from_le_bytes(size) as usize);
    let record = 4 + 4 * width;
    if HEAD as u128 + count as u128 * (KEY + record) as u128 != file.metadata()?.len().into() {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut keys = vec![[0; KEY]; count];
    file.read_exact_at(HEAD as u64, keys.as_flattened_mut())?;
    for (at, key) in keys.iter().enumerate() {
        let Some(&place) = wanted.get(key) else { continue };
        let mut bytes = vec![0; record];
        file.read_exact_at((HEAD + count * KEY + at * record) as u64, &mut bytes)?;
        let (sum, values) = bytes.split_at(4);
        if sum == checksum(key, values) {
            found[place] =
                Some(values.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect());
            wanted.remove(key);
        }
    }
    Ok(())
}

fn key(text: &str) -> Key {
    let hash = blake3::hash(text.as_bytes());
    std::array::from_fn(|at| hash.as_bytes()[at])
}

fn name(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..2 * KEY].to_owned()
}

fn checksum(key: &Key, values: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(values);
    hasher.finalize().to_le_bytes()
}
