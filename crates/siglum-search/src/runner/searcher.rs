//! A search with all that may aid it.

use std::collections::BTreeSet;

use foldhash::HashSet;
use rayon::prelude::*;
use siglum_core::progress::Stage;
use siglum_core::{Diagnostic, Kind, Result, choice, message, setting};
use siglum_encoder::Similarity;
use siglum_text::{Text, WordRules};

use crate::methods::group::{group, tie_break};
use crate::methods::{self, meaning::Divided, phrases::Exact};
use crate::names::names;
use crate::outcome::Findings;
use crate::refusals::{nothing_to_search, require_room};
use crate::source::{InMemory, Loaded, Scope, Shelf, Source};
use crate::words::date::Date;
use crate::words::ignore::Ignored;
use crate::words::prepare::{Extra, Words, prepare_with};
use crate::{
    Compared, Context, Match, Preset, Role, Search, SearchSettings, SearchedText, Synonyms,
    warnings,
};

/// The least memory that a word takes besides its text: once it is prepared, once it is weighed, and
/// once its phrase is listed too. They are low, so that no search that would fit is refused.
pub(super) const BYTES_PREPARED: u64 = 10;
const BYTES_WEIGHED: u64 = 17;
const BYTES_LISTED: u64 = 22;

/// The settings of a search, with any texts and lists that aid it.
///
/// ```
/// use siglum_search::{Preset, Searcher, Synonyms};
/// use siglum_text::Text;
///
/// let mut synonyms = Synonyms::default();
/// synonyms.add("pelagi", "aquarum")?;
/// let (ovid, valerius) = ([Text::new("Met", "rector pelagi")], [Text::new("VF", "rector aquarum")]);
/// let settings = Preset::Allusions.into();
/// let found = Searcher::new(&settings).with_synonyms(&synonyms).between(&ovid, &valerius)?;
/// assert_eq!(found.matches[0].path.len(), 2);
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Searcher<'a> {
    pub(super) settings: &'a SearchSettings,
    pub(super) ignored: &'a [Text],
    pub(super) library: &'a [Text],
    pub(super) phrases: &'a [Text],
    synonyms: Option<&'a Synonyms>,
    pub(super) meaning: Option<Measure<'a>>,
    pub(super) margin: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Measure<'a>(&'a dyn Similarity);

impl std::fmt::Debug for Measure<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Similarity")
    }
}

impl<'a> Searcher<'a> {
    /// A search with these settings and no aids.
    pub fn new(settings: &'a SearchSettings) -> Self {
        Self {
            settings,
            ignored: &[],
            library: &[],
            phrases: &[],
            synonyms: None,
            meaning: None,
            margin: 0,
        }
    }

    /// Leaves the wording of these texts out of all others.
    #[must_use]
    pub fn ignoring(self, ignored: &'a [Text]) -> Self {
        Self { ignored, ..self }
    }

    /// Counts these texts too in judging what is rare. One that is also searched counts once.
    #[must_use]
    pub fn with_library(self, library: &'a [Text]) -> Self {
        Self { library, ..self }
    }

    /// Looks for these typed `phrases` too, as further targets that come after the others. Every place
    /// that has a phrase's words in a row, as forms or as lemmas, is listed before the near ones, however
    /// common it is. Such matches have a [context](crate::Match::context) and no direction.
    #[must_use]
    pub fn with_phrases(self, phrases: &'a [Text]) -> Self {
        Self { phrases, ..self }
    }

    /// Lets synonyms answer to each other in allusions.
    #[must_use]
    pub fn with_synonyms(self, synonyms: &'a Synonyms) -> Self {
        Self { synonyms: Some(synonyms), ..self }
    }

    /// Also finds passages that `similarity` takes to mean the same, as a paraphrase or a translation
    /// does. Their [basis](crate::Match::basis) says so. It is not for allusions or an index.
    #[must_use]
    pub fn with_similarity(self, similarity: &'a dyn Similarity) -> Self {
        Self { meaning: Some(Measure(similarity)), ..self }
    }

    /// Takes so many more `words` from an index on either side of each match, for a report to show.
    #[must_use]
    pub fn with_margin(self, words: usize) -> Self {
        Self { margin: words, ..self }
    }

    /// As [`search`](crate::search).
    ///
    /// # Errors
    /// If there are no texts, a setting is out of range, or the texts are too many for the memory.
    pub fn all(&self, texts: &[Text]) -> Result<Search> {
        if !self.phrases.is_empty() {
            return self.between(texts, &[]);
        }
        self.run(&[(texts, Role::Both)], &Scope::All)
    }

    /// As [`search_between`](crate::search_between).
    ///
    /// # Errors
    /// If a side has no texts, or a setting is out of range.
    pub fn between(&self, sources: &[Text], targets: &[Text]) -> Result<Search> {
        self.run(&[(sources, Role::Source), (targets, Role::Target)], &Scope::All)
    }

    /// As [`search_pairs`](crate::search_pairs).
    ///
    /// # Errors
    /// If a list is empty, an index is out of range, or a setting is.
    pub fn pairs(
        &self,
        sources: &[Text],
        targets: &[Text],
        pairs: &[(usize, usize)],
    ) -> Result<Search> {
        if pairs.is_empty() {
            return Err(nothing_to_search("pairs"));
        }
        let mut numbers = Vec::with_capacity(pairs.len());
        for (pair, &(source, target)) in (1..).zip(pairs) {
            for (side, index, count) in [
                ("source", source, sources.len()),
                ("target", target, targets.len() + self.phrases.len()),
            ] {
                if index >= count {
                    let problem = format!(
                        "pair {pair} names {side} {index}, but there are {count}, numbered from 0"
                    );
                    return Err(Diagnostic::data(problem));
                }
            }
            numbers.push((source as u32, (sources.len() + target) as u32));
        }
        numbers.sort_unstable();
        numbers.dedup();
        self.run(&[(sources, Role::Source), (targets, Role::Target)], &Scope::Listed(numbers))
    }

    fn run(&self, sides: &[(&[Text], Role)], scope: &Scope) -> Result<Search> {
        let has_phrases = !self.phrases.is_empty();
        let is_lacking = |&&(texts, role): &&(&[Text], Role)| {
            texts.is_empty() && !(has_phrases && role == Role::Target)
        };
        if let Some((_, role)) = sides.iter().find(is_lacking) {
            return Err(nothing_to_search(match role {
                Role::Source => "sources",
                Role::Target => "targets",
                Role::Both => "texts",
            }));
        }
        let with_roles =
            sides.iter().flat_map(|&(texts, role)| texts.iter().map(move |text| (text, role)));
        let texts =
            Vec::from_iter(with_roles.chain(self.phrases.iter().map(|text| (text, Role::Target))));
        self.settings.validate()?;
        let (mut search, words) = match self.meaning {
            Some(Measure(similarity)) => self.with_meaning(&texts, similarity, scope)?,
            None => self.by_wording(&texts, scope)?,
        };
        self.conclude(&mut search, &texts, &words);
        Ok(search)
    }

    /// The matches by meaning too, and the number of words of each text.
    fn with_meaning(
        &self,
        texts: &[(&Text, Role)],
        similarity: &dyn Similarity,
        scope: &Scope,
    ) -> Result<(Search, Vec<usize>)> {
        let SearchSettings { preset, min_score, .. } = *self.settings;
        if preset == Preset::Allusions {
            let hint = message!(
                "leave out {}, or use {}",
                setting("encoder"),
                choice("preset", Preset::Quotations)
            );
            return Err(
                Diagnostic::usage("allusions are too short to compare by meaning").mend(hint)
            );
        }
        let prepared = self.prepare(texts, 0, &Ignored::new(self.ignored, self.settings)?, 0)?.0;
        let layouts = Vec::from_iter(prepared.into_iter().map(|words| words.layout));
        let divided =
            Divided::new(&Vec::from_iter(texts.iter().map(|&(text, _)| text)), &layouts, preset)?;
        let (mut search, words) = self.by_wording(texts, scope)?;
        let mut weak = Vec::new();
        if preset == Preset::Quotations {
            let settings = SearchSettings {
                min_score: self.settings.least_near_miss(),
                ..self.settings.clone()
            };
            weak = Searcher { settings: &settings, ..*self }.by_wording(texts, scope)?.0.matches;
            let listed = HashSet::from_iter(search.matches.iter().map(|found| tie_break(found).1));
            weak.retain(|found| found.score < min_score && !listed.contains(&tie_break(found).1));
        }
        divided.add_to(&mut search, weak, similarity, scope, self.settings)?;
        Ok((search, words))
    }

    /// The matches of shared wording, and the number of words of each text.
    fn by_wording(&self, texts: &[(&Text, Role)], scope: &Scope) -> Result<(Search, Vec<usize>)> {
        let searched = texts.iter().take_while(|_| !self.library.is_empty());
        let searched = HashSet::from_iter(searched.map(|(text, _)| text.content()));
        let library = self.library.iter().filter(move |text| !searched.contains(text.content()));
        let library = Vec::from_iter(library.map(|text| (text, Role::Source)));
        let as_index = || message!("search them as an {}", setting("index"));
        let each = |role| match (self.settings.preset, role) {
            (Preset::Allusions, _) => BYTES_PREPARED,
            (_, Role::Both) => BYTES_LISTED,
            _ => BYTES_WEIGHED,
        };
        let needs = texts.iter().map(|&(text, role)| (text, each(role)));
        let needs = needs.chain(library.iter().map(|&(text, _)| (text, BYTES_PREPARED)));
        require_room(&Vec::from_iter(needs), "a direct search of these texts", as_index())?;

        let ignored = Ignored::new(self.ignored, self.settings)?;
        let (prepared, words, removed) = self.prepare(texts, 0, &ignored, self.phrases.len())?;
        let library = self.prepare(&library, texts.len() as u32, &ignored, 0)?.0;
        let kept: usize = prepared.iter().map(Words::len).sum();
        if u32::try_from(kept).is_err() {
            let problem = format!(
                "the texts have {kept} words, over the limit of 4 billion for a direct search"
            );
            return Err(Diagnostic::data(problem).mend(as_index()));
        }
        let shelved = Vec::from_iter(
            texts.iter().filter(|&&(_, role)| role != Role::Target).map(|&(text, _)| text),
        );
        let sources = &prepared[..shelved.len()];
        let shelf = Loaded { texts: shelved, words: sources };
        let exact = self.exact(
            &shelf,
            &prepared,
            scope,
            sources.iter().map(|text| text.len() as u64).sum(),
        );
        let source = InMemory { texts: prepared, library, scope, settings: self.settings };
        Ok((self.find(source, exact, removed, texts[0].0.word_rules())?, words))
    }

    /// The exact places, on a `shelf` of so many `words`, of the phrases that end these `texts`. With
    /// them comes the number of the first phrase.
    pub(super) fn exact(
        &self,
        shelf: &impl Shelf,
        texts: &[Words],
        scope: &Scope,
        words: u64,
    ) -> (Exact, usize) {
        let phrases = &texts[texts.len() - self.phrases.len()..];
        let first = phrases.first().map_or(0, |phrase| phrase.layout.identity.number as usize);
        (Exact::find(shelf, phrases, scope, words, self.settings.max_matches), first)
    }

    /// Applies the method to a `source` whose texts have lost so many `ignored` words.
    pub(super) fn find(
        &self,
        source: impl Source,
        (exact, first_phrase): (Exact, usize),
        ignored: u64,
        rules: &WordRules,
    ) -> Result<Search> {
        let synonyms = self.synonyms.map(|synonyms| synonyms.folded(rules)).unwrap_or_default();
        let (all, same_series) = source.pairs();
        let Findings { mut matches, mut dropped, candidates } =
            methods::find(source, &synonyms, self.settings)?;
        exact.join(&mut matches, &mut dropped, |text| {
            self.phrases.get(text.checked_sub(first_phrase)?)
        });
        dropped.ignored_words = ignored;
        let compared =
            Compared { pairs: all - same_series, same_series, candidates, ..Default::default() };
        let (clusters, texts, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        if !self.ignored.is_empty() && dropped.ignored_words == 0 {
            warnings.push(warnings::nothing_ignored());
        }
        if self.synonyms.is_some() && self.settings.preset != Preset::Allusions {
            let warning =
                Diagnostic::new(Kind::Setting, message!("{} had no effect", setting("synonyms")));
            warnings.push(
                warning.mend(message!("they are for {}", choice("preset", Preset::Allusions))),
            );
        }
        let divided = self.synonyms.map(|synonyms| synonyms.divided(rules));
        if let Some([first, others @ ..]) = divided.as_deref() {
            let more = (!others.is_empty()).then(|| format!(" and {} more", others.len()));
            let more = more.unwrap_or_default();
            let problem = message!(
                "{} has {first:?}{more}, which a text would have as several words, so that only a lemma can match",
                setting("synonyms")
            );
            warnings.push(Diagnostic::new(Kind::Setting, problem).mend("give single words"));
        }
        Ok(Search { matches, clusters, texts, compared, dropped, warnings })
    }

    /// Puts the matches in order and in clusters, and warns of them. Each text has so many `words`.
    pub(super) fn conclude(&self, search: &mut Search, texts: &[(&Text, Role)], words: &[usize]) {
        let matched = BTreeSet::from_iter(
            search.matches.iter().flat_map(|it| [it.source.text, it.target.text]),
        );
        let searched = texts.iter().zip(words).map(|(&(text, role), &words)| SearchedText {
            id: text.id().to_owned(),
            name: names([text].into_iter()).concat(),
            role,
            length: text.content().len(),
            words,
        });
        search.texts = searched.collect();
        for (&text, name) in matched.iter().zip(names(matched.iter().map(|&text| texts[text].0))) {
            search.texts[text].name = name;
        }
        search.clusters = group(&mut search.matches, self.settings.preset);
        let first_phrase = texts.len() - self.phrases.len();
        for found in search.matches.iter_mut().filter(|found| found.target.text >= first_phrase) {
            found.directed = false;
            found.context =
                Some(Box::new(Context::around(texts[found.source.text].0, found.source.range())));
        }
        if !self.phrases.is_empty() {
            // A near match may score as much as an exact one.
            let is_exact = |found: &Match| {
                found.context.is_some() && found.similarity == 1.0 && !found.path.is_empty()
            };
            search.matches.sort_by_key(|found| !is_exact(found));
        }
        let dates: Vec<_> = texts.iter().map(|(text, _)| Date::of(text)).collect();
        for cluster in &mut search.clusters {
            if cluster.passages.iter().filter(|span| dates[span.text].is_some()).count() > 1 {
                cluster.passages.sort_by_key(|span| (dates[span.text].is_none(), dates[span.text]));
            }
        }
        let Search { compared, dropped, .. } = *search;
        let words = compared.unlisted_words + words.iter().sum::<usize>() as u64;
        let why = || warnings::why_nothing(compared, words, dropped.near_misses, self.settings);
        let why = search.matches.is_empty().then(why).into_iter();
        let caps = warnings::of_caps(dropped, !search.matches.is_empty(), self.settings);
        let dates = warnings::of_dates(search, texts, &dates);
        search.warnings.splice(..0, why.chain(caps).chain(dates));
    }

    /// The words of the texts, numbered from `first`; how many each had; and how many were `ignored`.
    /// So many of the last are `typed`.
    pub(super) fn prepare(
        &self,
        texts: &[(&Text, Role)],
        first: u32,
        ignored: &Ignored,
        typed: usize,
    ) -> Result<(Vec<Words>, Vec<usize>, u64)> {
        let stage = Stage::new("indexing", texts.len());
        let extra = |number: usize| match self.settings.preset {
            Preset::Allusions => Extra::Written,
            _ if number + typed >= texts.len() => Extra::WrittenAndLemmas,
            _ if typed > 0 => Extra::Written,
            _ => Extra::None,
        };
        let prepare = |(number, &(text, role))| {
            stage.step(|| {
                let mut words = prepare_with(
                    text,
                    first + number as u32,
                    role,
                    self.settings.seed,
                    extra(number),
                )?;
                let (all, removed) = (words.len(), ignored.remove_from(&mut words));
                Ok((words, all, removed))
            })
        };
        let prepared: Vec<_> = texts.par_iter().enumerate().map(prepare).collect();
        let (words, all, removed): (_, _, Vec<u64>) =
            prepared.into_iter().collect::<Result<_>>()?;
        Ok((words, all, removed.into_iter().sum()))
    }
}
