//! Lists that wait in a temporary file, each under a key.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use siglum_core::{Diagnostic, Kind, Result, message, setting};

type Piece = (u64, usize);

pub(super) struct Scratch<K, T> {
    /// The file, and where each piece of each list starts in it, with its length.
    pieces: Mutex<(File, BTreeMap<K, Vec<Piece>>)>,
    items: PhantomData<T>,
}

pub(super) fn failed(cause: io::Error) -> Diagnostic {
    Diagnostic::new(Kind::Io(cause.kind()), format!("cannot use a temporary file: {cause}"))
        .in_file(std::env::temp_dir())
        .mend(message!("make room there, or give more {}", setting("memory")))
}

impl<K: Ord + Send, T: Serialize + DeserializeOwned + Send + Sync> Scratch<K, T> {
    pub(super) fn new() -> Result<Self> {
        let file = tempfile::tempfile().map_err(failed)?;
        Ok(Self { pieces: Mutex::new((file, BTreeMap::new())), items: PhantomData })
    }

    pub(super) fn add(&self, key: K, items: &[T]) -> Result<()> {
        let bytes = postcard::to_allocvec(items)
            .map_err(|cause| failed(io::Error::other(cause.to_string())))?;
        let (file, pieces) = &mut *self.pieces.lock().unwrap_or_else(PoisonError::into_inner);
        pieces
            .entry(key)
            .or_default()
            .push((file.seek(SeekFrom::End(0)).map_err(failed)?, bytes.len()));
        file.write_all(&bytes).map_err(failed)
    }

    /// All that was added under this key, in no order.
    pub(super) fn get(&self, key: &K) -> Result<Vec<T>> {
        let lock = || self.pieces.lock().unwrap_or_else(PoisonError::into_inner);
        let read = |(start, length): (u64, usize)| {
            let mut bytes = vec![0; length];
            {
                let file = &mut lock().0;
                file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes))?;
            }
            postcard::from_bytes::<Vec<T>>(&bytes)
                .map_err(|cause| io::Error::other(cause.to_string()))
        };
        let pieces = lock().1.get(key).cloned().unwrap_or_default();
        let pieces =
            pieces.into_par_iter().map(read).collect::<io::Result<Vec<_>>>().map_err(failed)?;
        let mut items = Vec::with_capacity(pieces.iter().map(Vec::len).sum());
        pieces.into_iter().for_each(|piece| items.extend(piece));
        Ok(items)
    }
}
