//! Seeds put in order within a limit on memory. What exceeds it waits in temporary files.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::iter::Peekable;
use std::ops::Range;

use itertools::{Either, Itertools};
use rayon::prelude::*;
use siglum_core::Result;
use tempfile::SpooledTempFile;

use super::scratch::failed;
use crate::source::Pair;
use crate::words::join::Seed;

const SEED: usize = size_of::<Seed>();
/// More runs are merged into one, since a process may have few files open.
const MOST_RUNS: usize = 64;

pub(super) struct Spill {
    memory: usize,
    held: Vec<Seed>,
    /// Each in order, with its length.
    runs: Vec<(File, usize)>,
}

/// The seeds of one target, each once.
pub(super) struct OfTarget {
    pub(super) target: u32,
    seeds: SpooledTempFile,
    /// Those that were read last.
    at_hand: Vec<Seed>,
}

fn write(out: &mut impl Write, seed: Seed) -> io::Result<()> {
    let fields = [seed.target, seed.source, seed.target_word, seed.source_word];
    out.write_all(fields.map(u32::to_ne_bytes).as_flattened())
}

fn read(from: &mut impl Read) -> io::Result<Seed> {
    let mut fields = [[0; 4]; 4];
    from.read_exact(fields.as_flattened_mut())?;
    let [target, source, target_word, source_word] = fields.map(u32::from_ne_bytes);
    Ok(Seed { target, source, target_word, source_word })
}

impl Spill {
    pub(super) fn new(memory: usize) -> Self {
        Self { memory, held: Vec::new(), runs: Vec::new() }
    }

    pub(super) fn extend(&mut self, seeds: Vec<Seed>) -> Result<()> {
        self.held.extend(seeds);
        if self.held.len() * SEED > self.memory / 2 {
            // Not in parallel: the caller holds a lock for which the other threads wait.
            self.held.sort_unstable();
            let earlier = if self.runs.len() < MOST_RUNS { self.runs.len() } else { 0 };
            let seeds = merged(std::mem::take(&mut self.held), self.runs.split_off(earlier));
            self.runs.push(into_run(seeds).map_err(failed)?);
        }
        Ok(())
    }

    /// In order of target.
    pub(super) fn targets(mut self) -> impl Iterator<Item = Result<(Vec<Pair>, OfTarget)>> {
        self.held.par_sort_unstable();
        let room = self.memory / 2 / rayon::current_num_threads();
        let mut seeds = merged(self.held, self.runs).peekable();
        std::iter::from_fn(move || next_target(&mut seeds, room).map_err(failed).transpose())
    }
}

/// The seeds of all the runs in order, each once. An error comes at once.
fn merged(held: Vec<Seed>, files: Vec<(File, usize)>) -> impl Iterator<Item = io::Result<Seed>> {
    let of_file = |(file, length)| {
        let mut file = BufReader::new(file);
        Either::Left((0..length).map(move |_| read(&mut file)))
    };
    let runs = files.into_iter().map(of_file).chain([Either::Right(held.into_iter().map(Ok))]);
    runs.kmerge_by(|a, b| a.as_ref().ok() < b.as_ref().ok())
        .dedup_by(|a, b| matches!((a, b), (Ok(a), Ok(b)) if a == b))
}

fn into_run(seeds: impl Iterator<Item = io::Result<Seed>>) -> io::Result<(File, usize)> {
    let (mut out, mut length) = (BufWriter::new(tempfile::tempfile()?), 0);
    for seed in seeds {
        write(&mut out, seed?)?;
        length += 1;
    }
    out.rewind()?;
    Ok((out.into_inner()?, length))
}

fn next_target(
    seeds: &mut Peekable<impl Iterator<Item = io::Result<Seed>>>,
    room: usize,
) -> io::Result<Option<(Vec<Pair>, OfTarget)>> {
    let Some(first @ Seed { target, .. }) = seeds.next().transpose()? else { return Ok(None) };
    let others =
        seeds.peeking_take_while(|seed| !matches!(seed, Ok(seed) if seed.target != target));
    let (mut out, mut pairs) = (BufWriter::new(SpooledTempFile::new(room)), Vec::<Pair>::new());
    for (at, seed) in std::iter::once(Ok(first)).chain(others).enumerate() {
        let seed = seed?;
        match pairs.last_mut().filter(|pair| pair.source == seed.source) {
            Some(pair) => pair.seeds.end += 1,
            None => pairs.push(Pair { source: seed.source, seeds: at..at + 1 }),
        }
        write(&mut out, seed)?;
    }
    Ok(Some((pairs, OfTarget { target, seeds: out.into_inner()?, at_hand: Vec::new() })))
}

impl OfTarget {
    pub(super) fn read(&mut self, which: Range<usize>) -> Result<&[Seed]> {
        let mut bytes = vec![0; which.len() * SEED];
        self.seeds.seek(SeekFrom::Start((which.start * SEED) as u64)).map_err(failed)?;
        self.seeds.read_exact(&mut bytes).map_err(failed)?;
        let seeds = bytes.chunks(SEED).map(|mut seed| read(&mut seed));
        self.at_hand = seeds.collect::<io::Result<_>>().map_err(failed)?;
        Ok(&self.at_hand)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::words::testing::config;

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn seeds_come_back_in_order_and_once(fields in prop::collection::vec(prop::array::uniform4(0..4_u32), 0..200), memory in 0..400_usize) {
            let seed = |[target, source, target_word, source_word]: [u32; 4]| Seed { target, source, target_word, source_word };
            let (seeds, mut spill) = (Vec::from_iter(fields.into_iter().map(seed)), Spill::new(memory));
            seeds.chunks(2).for_each(|some| spill.extend(some.into()).unwrap());
            let mut found = Vec::new();
            for (pairs, mut of_target) in spill.targets().map(Result::unwrap) {
                for Pair { source, seeds } in pairs {
                    let seeds = of_target.read(seeds).unwrap().to_vec();
                    prop_assert!(seeds.iter().all(|seed| (seed.target, seed.source) == (of_target.target, source)));
                    found.extend(seeds);
                }
            }
            prop_assert_eq!(found, Vec::from_iter(BTreeSet::from_iter(seeds)));
        }
    }
}
