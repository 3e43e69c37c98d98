//! The places of every shared phrase, from which one target's seeds are made at a time.
//!
//! It gives the seeds of [`join`](crate::words::join::join), but never holds them all, and keeps five
//! bytes for a place where a posting takes forty.

use std::hint::black_box;
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;
use rayon::prelude::*;
use siglum_core::progress::checkpoint;

use crate::words::document::Document;
use crate::words::fingerprint::{Keys, Layer, Rarity};
use crate::words::groups::Groups;
use crate::words::identity::Identity;
use crate::words::join::{Joiner, Pairing, Seed, THINNING, in_order, settle};
use crate::words::layout::Laid;
use crate::words::passes::Turns;
use crate::{Dropped, Role, SearchSettings};

const NONE: u32 = u32::MAX;
/// The lineage of a place that continues no other.
const ALONE: u8 = u8::MAX;
/// The text that a place is in is looked up for one place in so many.
const STRIDE: usize = 256;
const AHEAD: usize = 64;

pub(super) struct Phrases<'a> {
    line: Line<'a>,
    layers: Vec<Sets>,
    /// In order: the seeds of the few sets that are too large to be gone through for each place.
    listed: Vec<Seed>,
    /// No text has so high a number.
    numbers: usize,
    settings: &'a SearchSettings,
    pub(super) dropped: Dropped,
}

/// The texts end to end, each after all that may be its sources. A place is a word of this line.
struct Line<'a> {
    texts: Vec<&'a Document>,
    identities: Vec<Identity>,
    /// Where each text starts, and then the end.
    starts: Vec<u32>,
    text_by_stride: Vec<u32>,
    /// Where the texts start that may be targets.
    first_target: u32,
}

/// Sets of places in which every pair is a seed, unless it only continues the pair before.
#[derive(Default)]
struct Sets {
    /// Set after set, each in order.
    places: Vec<u32>,
    /// Places of one set have the same lineage if the same word precedes them.
    lineages: Vec<u8>,
    /// For each place from the first target on, where its set starts.
    set_of: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Occurrence {
    hash: u64,
    place: u32,
    preceding: u32,
}

impl<'a> Line<'a> {
    fn new(documents: &'a [Document]) -> Self {
        let mut texts = Vec::from_iter(documents);
        texts.sort_unstable_by_key(|text| (text.layout.identity.role, text.layout.identity.rank()));
        let (mut starts, mut text_by_stride) = (vec![0], Vec::new());
        for (at, text) in texts.iter().enumerate() {
            let end = starts[at] + text.layout.len() as u32;
            starts.push(end);
            text_by_stride.resize((end as usize).div_ceil(STRIDE), at as u32);
        }
        let identities = Vec::from_iter(texts.iter().map(|text| text.layout.identity));
        let first_target = starts[identities.partition_point(|text| text.role == Role::Source)];
        Self { texts, identities, starts, text_by_stride, first_target }
    }

    fn words(&self) -> u32 {
        self.starts[self.texts.len()]
    }

    /// The text that holds a place, and the place's word in it.
    #[inline]
    fn locate(&self, place: u32) -> (usize, u32) {
        let mut text = self.text_by_stride[place as usize / STRIDE] as usize;
        while self.starts[text + 1] <= place {
            text += 1;
        }
        (text, place - self.starts[text])
    }
}

impl<'a> Phrases<'a> {
    /// The `documents` must have fewer than 2³² words, and be either all of [`Role::Both`] or none.
    pub(super) fn new(
        documents: &'a [Document],
        passes: usize,
        settings: &'a SearchSettings,
    ) -> Self {
        let line = Line::new(documents);
        let (mut layers, mut joiners) = (Vec::new(), Vec::new());
        let rarity = Rarity::new(line.words().into(), 0, settings);
        for layer in Layer::BOTH {
            if documents.iter().all(|document| Keys { document, layer }.len() == 0) {
                continue;
            }
            let set_of = vec![NONE; (line.words() - line.first_target) as usize];
            let all = Mutex::new(Sets { set_of, ..Sets::default() });
            let turns = line.texts.par_iter().map(|&document| {
                let keys = Keys { document, layer };
                Turns::new((0..keys.len()).map(|at| keys.key(at)), passes)
            });
            let turns: Vec<Turns> = turns.collect();
            let pass = |pass| {
                let (line, sets, joiner) = (&line, Sets::default(), Joiner::new(settings));
                let mut sorter = Sorter { line, layer, rarity, settings, sets, joiner };
                for phrase in sorter.occurrences(&turns, pass).chunk_by_mut(|a, b| a.hash == b.hash)
                {
                    sorter.add(phrase);
                }
                let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
                all.append(sorter.sets, line.first_target);
                sorter.joiner
            };
            joiners.par_extend((0..passes).into_par_iter().with_max_len(1).map(pass));
            layers.push(all.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
        let (listed, dropped) = in_order(joiners);
        let numbers =
            line.identities.iter().map(|text| text.number as usize + 1).fold(0, usize::max);
        Self { line, layers, listed, numbers, settings, dropped }
    }

    /// The seeds of `target`, in order and each once.
    pub(super) fn seeds(&self, target: &Identity) -> Vec<Seed> {
        let Self { line, listed, .. } = self;
        let standing = (target.role, target.rank());
        let text = line.identities.partition_point(|text| (text.role, text.rank()) < standing);
        let own = line.starts[text]..line.starts[text + 1];
        let listed = &listed[listed.partition_point(|seed| seed.target < target.number)..];
        let mut seeds =
            listed[..listed.partition_point(|seed| seed.target == target.number)].to_vec();
        for Sets { places, lineages, set_of } in
            self.layers.iter().filter(|sets| !sets.places.is_empty())
        {
            let firsts = &set_of[(own.start - line.first_target) as usize..][..own.len()];
            for (at, (place, &first)) in own.clone().zip(firsts).enumerate() {
                if at % AHEAD == 0 {
                    // Read ahead, so that they wait on memory together.
                    let next = firsts[at..]
                        .iter()
                        .take(AHEAD)
                        .map(|&first| (first as usize).min(places.len() - 1));
                    black_box(
                        next.fold(0, |all, first| all ^ places[first] ^ u32::from(lineages[first])),
                    );
                }
                if first == NONE {
                    continue;
                }
                let (places, lineages) = (&places[first as usize..], &lineages[first as usize..]);
                let lineage = lineages[places.iter().take_while(|&&other| other < place).count()];
                let end = match target.role {
                    Role::Both if self.settings.within => place,
                    Role::Both => own.start,
                    _ => line.first_target,
                };
                for (&other, &others) in
                    places.iter().zip(lineages).take_while(|&(&other, _)| other < end)
                {
                    if others == lineage && lineage != ALONE {
                        continue;
                    }
                    let (source, source_word) = line.locate(other);
                    let Identity { number, series, .. } = line.identities[source];
                    if source == text || series != target.series {
                        let target_word = place - own.start;
                        seeds.push(Seed {
                            target: target.number,
                            source: number,
                            target_word,
                            source_word,
                        });
                    }
                }
            }
        }
        if seeds.len() > self.numbers {
            // They came nearly in the target's order, so dealing them out leaves little to sort.
            let by_source =
                Groups::new(self.numbers, seeds.iter().map(|seed| seed.source).zip(0..));
            seeds = by_source.members.iter().map(|&at| seeds[at as usize]).collect();
            seeds.chunk_by_mut(|a, b| a.source == b.source).for_each(<[Seed]>::sort);
        } else {
            seeds.sort_unstable();
        }
        seeds.dedup();
        seeds
    }
}

impl Sets {
    /// Takes in the sets of one pass, whose `set_of` lists where each starts.
    fn append(&mut self, more: Self, first_target: u32) {
        let ends = more.set_of.iter().skip(1).map(|&end| end as usize).chain([more.places.len()]);
        for (&start, end) in more.set_of.iter().zip(ends) {
            let targets = more.places[start as usize..end]
                .iter()
                .filter_map(|place| place.checked_sub(first_target));
            targets
                .for_each(|target| self.set_of[target as usize] = self.places.len() as u32 + start);
        }
        self.places.reserve_exact(more.places.len());
        self.places.extend(more.places);
        self.lineages.reserve_exact(more.lineages.len());
        self.lineages.extend(more.lineages);
    }
}

/// Sorts the phrases of one pass into sets.
struct Sorter<'a> {
    line: &'a Line<'a>,
    layer: Layer,
    rarity: Rarity,
    settings: &'a SearchSettings,
    sets: Sets,
    joiner: Joiner<'a>,
}

impl Sorter<'_> {
    fn keys(&self, text: usize) -> Keys<'_> {
        Keys { document: self.line.texts[text], layer: self.layer }
    }

    /// In order of hash, the phrases whose first word belongs to this pass, less those of the
    /// larger side that the smaller lacks.
    fn occurrences(&self, turns: &[Turns], pass: usize) -> Vec<Occurrence> {
        let line = self.line;
        let sources = line.identities.partition_point(|text| text.role == Role::Source);
        let mut sides = [sources..line.texts.len(), 0..sources];
        if sources > 0 && line.first_target < line.words() / 2 {
            sides.reverse();
        }
        let (mut found, mut starts, mut wanted) = (Vec::<Occurrence>::new(), Vec::new(), None);
        for (side, texts) in sides.into_iter().enumerate().filter(|(_, texts)| !texts.is_empty()) {
            if side == 0 {
                found.reserve(turns[texts.clone()].iter().map(|turns| turns.count(pass)).sum());
            } else {
                wanted = Some(HashSet::from_iter(found.iter().map(|occurrence| occurrence.hash)));
            }
            for text in texts {
                checkpoint();
                let keys = self.keys(text);
                turns[text].select(pass, &mut starts);
                for &start in &starts {
                    let Some(phrase) = keys.phrase(start as usize, self.rarity, self.settings.seed)
                    else {
                        continue;
                    };
                    if wanted.as_ref().is_none_or(|wanted| wanted.contains(&phrase.hash)) {
                        let preceding = keys.get((start as usize).wrapping_sub(1)).unwrap_or(0);
                        found.push(Occurrence {
                            hash: phrase.hash,
                            place: line.starts[text] + start,
                            preceding,
                        });
                    }
                }
            }
        }
        found.sort_unstable_by_key(|occurrence| occurrence.hash);
        found
    }

    fn add(&mut self, phrase: &mut [Occurrence]) {
        let largest_kept = self.settings.max_repeats.min(ALONE.into());
        if phrase.len() <= largest_kept {
            return self.keep(phrase);
        }
        let posting = |occurrence: &Occurrence| {
            let (text, word) = self.line.locate(occurrence.place);
            let keys = self.keys(text);
            let phrase = keys.phrase(word as usize, self.rarity, self.settings.seed)?;
            let mut posting = keys.posting(phrase);
            posting.position = occurrence.place;
            Some(posting)
        };
        let mut postings = Vec::from_iter(phrase.iter().filter_map(posting));
        let (mut dropped, mut small) = (self.joiner.dropped, Vec::new());
        settle(&mut postings, 0, self.settings, &mut dropped, &mut |set, pairing| {
            if pairing == Pairing::All && set.len() <= largest_kept {
                small.clear();
                small.extend(set.iter().map(|one| Occurrence {
                    hash: one.hash,
                    place: one.position,
                    preceding: one.preceding,
                }));
                self.keep(&mut small);
            } else {
                set.iter_mut().for_each(|one| one.position = self.line.locate(one.position).1);
                self.joiner.add(set, pairing);
            }
        });
        self.joiner.dropped = dropped;
    }

    fn keep(&mut self, set: &mut [Occurrence]) {
        if set.len() < 2 {
            return;
        }
        set.sort_unstable_by_key(|occurrence| occurrence.place);
        self.sets.set_of.push(self.sets.places.len() as u32);
        for one in &*set {
            let may_continue = one.preceding != 0 && !one.hash.is_multiple_of(THINNING);
            let lineage = set.iter().position(|other| other.preceding == one.preceding);
            self.sets.places.push(one.place);
            self.sets
                .lineages
                .push(lineage.filter(|_| may_continue).map_or(ALONE, |first| first as u8));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use siglum_text::Text;

    use super::*;
    use crate::words::fingerprint::fingerprint;
    use crate::words::join::join;
    use crate::words::testing::{config, documents, prose};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn the_seeds_are_those_of_the_join(
            texts in prop::collection::vec((prose(), 0..4_u8, any::<bool>(), any::<bool>()), 2..8),
            (sided, within) in any::<(bool, bool)>(),
            max_repeats in 2..9_usize,
            passes in 1..4_usize,
        ) {
            let text = |(words, series, is_source, has_lemmas): (String, u8, bool, bool)| {
                let side = if is_source { Role::Source } else { Role::Target };
                let words = format!("{words} {words}");
                let lemmas = if has_lemmas { words.replace("kings", "king") } else { String::new() };
                let text = Text::from_lemmatised_units("", [("1", words, lemmas)]).unwrap();
                (text.with_metadata("series", series.to_string()), if sided { side } else { Role::Both })
            };
            let texts = documents(&Vec::from_iter(texts.into_iter().map(text)));
            let settings = SearchSettings { max_repeats, within: within && !sided, ..Default::default() };
            let words = texts.iter().map(|text| text.layout.len() as u64).sum();
            let postings = texts.iter().flat_map(|text| fingerprint(text, Rarity::new(words, 0, &settings), 0));
            let (mut plain, dropped) = join(postings.collect(), &settings);
            plain.dedup();
            let phrases = Phrases::new(&texts, passes, &settings);
            let targets = texts.iter().map(|text| &text.layout.identity).filter(|text| text.role != Role::Source);
            prop_assert_eq!(Vec::from_iter(targets.flat_map(|target| phrases.seeds(target))), plain);
            prop_assert_eq!(phrases.dropped, dropped);
        }
    }
}
