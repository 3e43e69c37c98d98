//! Texts that are all in memory.

mod loaded;
mod phrases;
mod places;

use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::{announce, checkpoint};

pub(crate) use self::loaded::Loaded;
use self::places::Corpus;
use super::scope::count_pairs;
use super::{Follower, Scope, Source, Terms};
use crate::outcome::Findings;
use crate::words::counts::Counts;
use crate::words::document::SharedForms;
use crate::words::layout::{Laid, Layout};
use crate::words::list::{Sorted, WordList};
use crate::words::prepare::Words;
use crate::words::vocabulary::{Sequence, Vocabulary};
use crate::words::weigh::weigh;
use crate::{Role, SearchSettings};

pub(crate) struct InMemory<'a> {
    /// In order of number, with fewer than 2³² words. Unless only their places are asked for, each
    /// one's number is its place among them.
    pub(crate) texts: Vec<Words>,
    /// Texts that are only counted.
    pub(crate) library: Vec<Words>,
    pub(crate) scope: &'a Scope,
    pub(crate) settings: &'a SearchSettings,
}

struct Sequences<'a> {
    texts: Vec<Sequence>,
    layouts: Vec<Layout>,
    scope: &'a Scope,
    vocabulary: Vocabulary,
    list: Sorted,
}

impl Source for InMemory<'_> {
    fn pairs(&self) -> (u64, u64) {
        if let Scope::Listed(pairs) = self.scope {
            let series = |number: u32| self.texts[number as usize].layout.identity.series;
            let same_series = pairs.iter().filter(|&&(a, b)| series(a) == series(b));
            return (pairs.len() as u64, same_series.count() as u64);
        }
        let (texts, mut all) = (self.texts.iter().map(|text| &text.layout.identity), [0; 3]);
        texts.clone().for_each(|text| all[text.role as usize] += 1);
        let in_series = texts.filter_map(|text| Some((text.named_series()?, text.role)));
        count_pairs(all, in_series, self.settings.within)
    }

    fn places(self, follower: &impl Follower) -> Result<Findings> {
        let Self { texts, library, scope, settings } = self;
        announce("counting");
        let all = Vec::from_iter(texts.iter().chain(&library));
        let (counts, forms) = rayon::join(|| Counts::of(&all), || SharedForms::of(&texts));
        drop(library);
        let weigh = |text| weigh(text, &counts, Some(&forms));
        let documents = texts.into_par_iter().inspect(|_| checkpoint()).map(weigh).collect();
        drop((counts, forms));
        let corpus = Corpus::new(documents, settings);
        match scope {
            Scope::All => corpus.compare_all(follower),
            Scope::Listed(pairs) => corpus.compare_listed(pairs, follower),
        }
    }

    fn terms(self, _: usize) -> Result<impl Terms> {
        let mut vocabulary = Vocabulary::default();
        let (texts, layouts) =
            self.texts.into_iter().map(|text| vocabulary.add(text, false)).unzip();
        self.library.into_iter().for_each(|text| drop(vocabulary.add(text, true)));
        Ok(Sequences {
            texts,
            layouts,
            scope: self.scope,
            list: vocabulary.word_list(),
            vocabulary,
        })
    }
}

impl Terms for Sequences<'_> {
    fn scope(&self) -> &Scope {
        self.scope
    }

    fn word_list(&self) -> &dyn WordList {
        &self.list
    }

    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn sought(&self) -> Vec<u32> {
        self.vocabulary
            .terms_of(self.texts.iter().filter(|text| text.identity.role != Role::Source))
    }

    fn rounds(
        &self,
        _: &[bool],
        _: usize,
        mut compare: impl FnMut(&[&Sequence], &[&Sequence]),
    ) -> Result<()> {
        let all_but =
            |role| Vec::from_iter(self.texts.iter().filter(|text| text.identity.role != role));
        compare(&all_but(Role::Target), &all_but(Role::Source));
        Ok(())
    }

    fn with_layouts<T>(&self, texts: [u32; 2], read: impl FnOnce([&dyn Laid; 2]) -> T) -> T {
        read(texts.map(|number| &self.layouts[number as usize] as &dyn Laid))
    }
}
