//! Who draws on whom: the matches of a search, summed by text or by a field of the metadata.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;
use siglum_core::Result;
use siglum_core::intervals::merged;
use siglum_text::Text;

use crate::names::field_named;
use crate::words::date::Date;
use crate::{Index, Match, Search};

/// The reuse between texts, or between groups of them such as authors.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Network {
    /// The field by which the texts are grouped, or `id`.
    pub field: String,
    /// The groups that have a match, in order of their earliest date and then of name.
    pub parties: Vec<Party>,
    /// Those with the most words first.
    pub borrowings: Vec<Borrowing>,
}

/// The texts that have one value of the field. A text that lacks the field stands alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Party {
    /// That value, or the text's id.
    pub id: String,
    /// The same, or the text's author and title.
    pub name: String,
    /// The number of its texts that were searched.
    pub texts: usize,
    /// Their words.
    pub words: usize,
    /// Those that lie in any match.
    pub shared: usize,
    /// Those that lie in the target of a [directed](Match::directed) match with another party.
    pub borrowed: usize,
    /// The share of its words that are borrowed, from 0 to 1.
    pub borrowed_share: f64,
}

/// The matches between two parties, or within one, that have one direction or none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Borrowing {
    /// An index into [`Network::parties`].
    pub source: usize,
    /// Another, or the same.
    pub target: usize,
    /// Whether the target is known to draw on the source. If not, they only share wording.
    pub directed: bool,
    /// The number of matches.
    pub matches: usize,
    /// The target's words that lie in them, each counted once.
    pub words: usize,
    /// Their share of all its words, from 0 to 1.
    pub share: f64,
}

/// Stretches of texts, by the texts' numbers.
#[derive(Default)]
struct Stretches(BTreeMap<usize, Vec<Range<usize>>>);

impl Stretches {
    /// Side 0 is the source. What lies between the pieces of a match is not part of it.
    fn add(&mut self, found: &Match, side: usize) {
        let pieces = found.pieces.iter().map(|piece| [&piece.source, &piece.target][side]);
        let whole = found.pieces.is_empty().then(|| [&found.source, &found.target][side]);
        pieces
            .chain(whole)
            .for_each(|span| self.0.entry(span.text).or_default().push(span.range()));
    }

    /// `starts` has the first byte of each word of each text that lies in any match.
    fn words(self, starts: &BTreeMap<usize, Vec<usize>>) -> usize {
        let of_text = |(text, stretches): (usize, Vec<Range<usize>>)| {
            let before = |byte| starts[&text].partition_point(|&start| start < byte);
            merged(stretches).into_iter().map(|it| before(it.end) - before(it.start)).sum::<usize>()
        };
        self.0.into_iter().map(of_text).sum()
    }
}

impl Network {
    /// Sums the matches of a `search` of these `texts` by a `field`, such as `id` or `author`. If it
    /// searched an `index`, the texts of that which have no match count towards their party's words.
    ///
    /// # Errors
    /// If no text has the field, they are not the texts that were searched, or the index is damaged.
    ///
    /// ```
    /// use siglum_search::{Network, Preset, search};
    /// use siglum_text::Text;
    ///
    /// let line = "Season of mists and mellow fruitfulness";
    /// let texts = [Text::new("Lodge_Essay", format!("{line}, as we all learnt at school")).with_metadata("date", "1990"),
    ///              Text::new("Keats_Autumn", line).with_metadata("date", "1819")];
    /// let found = search(&texts, &Preset::Quotations.into())?;
    /// let network = Network::new(&found, &texts, "author", None)?;
    /// let lodge = &network.parties[network.borrowings[0].target];
    /// assert_eq!((&*lodge.name, lodge.borrowed_share), ("Lodge", 0.5));
    /// # Ok::<(), siglum_core::Diagnostic>(())
    /// ```
    pub fn new<'a>(
        search: &Search,
        texts: impl IntoIterator<Item = &'a Text>,
        field: &str,
        index: Option<&Index>,
    ) -> Result<Self> {
        let texts = Vec::from_iter(texts);
        let unlisted = index
            .filter(|_| field != "id")
            .map(|index| unlisted(index, search))
            .transpose()?
            .unwrap_or_default();
        let field = field_named(
            field,
            texts.iter().copied().chain(unlisted.iter().map(|(text, _)| text)),
            "group_by",
        )?;
        let starts = word_starts(search, &texts)?;
        let value = |text: &Text| {
            text.field(&field).filter(|value| field != "id" && !value.is_empty()).map(str::to_owned)
        };
        // A text that stands alone is known by its number too, since two may have one id.
        let key = |text: usize| {
            value(texts[text])
                .map_or((texts[text].id().to_owned(), Some(text)), |value| (value, None))
        };
        let mut parties = BTreeMap::from_iter(
            starts.keys().map(|&text| (key(text), ((true, None), Party::default()))),
        );
        let listed = search
            .texts
            .iter()
            .zip(&texts)
            .enumerate()
            .map(|(at, (it, &text))| (key(at), text, it.words));
        let others =
            unlisted.iter().filter_map(|(text, words)| Some(((value(text)?, None), text, *words)));
        for (key, text, words) in listed.chain(others) {
            let Some((earliest, party)) = parties.get_mut(&key) else { continue };
            let (date, name) =
                (Date::of(text), key.1.map_or(&key.0, |text| &search.texts[text].name).clone());
            *earliest = (date.is_none(), date).min(*earliest);
            *party = Party {
                id: key.0,
                name,
                texts: party.texts + 1,
                words: party.words + words,
                ..Party::default()
            };
        }
        let mut parties = Vec::from_iter(parties);
        parties.sort_by_key(|(_, (earliest, _))| *earliest);
        let places =
            BTreeMap::from_iter(parties.iter().enumerate().map(|(at, (key, _))| (key, at)));
        let party_of = BTreeMap::from_iter(starts.keys().map(|&text| (text, places[&key(text)])));
        let parties = parties.into_iter().map(|(_, (_, party))| party).collect();
        Ok(Self { field, parties, borrowings: Vec::new() }.summing(
            &search.matches,
            &party_of,
            &starts,
        ))
    }

    fn summing(
        mut self,
        matches: &[Match],
        party_of: &BTreeMap<usize, usize>,
        starts: &BTreeMap<usize, Vec<usize>>,
    ) -> Self {
        let mut borrowed = Vec::from_iter(self.parties.iter().map(|_| Stretches::default()));
        let mut edges = BTreeMap::<_, (usize, Stretches)>::new();
        for found in matches {
            let ends = [&found.source, &found.target].map(|span| party_of[&span.text]);
            let side = usize::from(found.directed || ends[0] <= ends[1]);
            let (matches, stretches) =
                edges.entry((ends[1 - side], ends[side], found.directed)).or_default();
            *matches += 1;
            stretches.add(found, side);
            if found.directed && ends[0] != ends[1] {
                borrowed[ends[1]].add(found, 1);
            }
        }
        starts
            .iter()
            .for_each(|(text, starts)| self.parties[party_of[text]].shared += starts.len());
        for (party, borrowed) in self.parties.iter_mut().zip(borrowed) {
            party.borrowed = borrowed.words(starts);
            party.borrowed_share = party.borrowed as f64 / party.words.max(1) as f64;
        }
        for ((source, target, directed), (matches, stretches)) in edges {
            let words = stretches.words(starts);
            let share = words as f64 / self.parties[target].words.max(1) as f64;
            self.borrowings.push(Borrowing { source, target, directed, matches, words, share });
        }
        self.borrowings.sort_by_key(|borrowing| Reverse(borrowing.words));
        self
    }
}

/// The texts of an index that have no match, each with its number of words.
fn unlisted(index: &Index, search: &Search) -> Result<Vec<(Text, usize)>> {
    let stored = search.texts.iter().filter(|text| text.role != crate::Role::Target);
    let listed = foldhash::HashSet::from_iter(stored.map(|text| &*text.id));
    Ok(index.descriptions()?.into_iter().filter(|(text, _)| !listed.contains(text.id())).collect())
}

/// For each text with a match, the first byte of each of its words that lie in one.
fn word_starts(search: &Search, texts: &[&Text]) -> Result<BTreeMap<usize, Vec<usize>>> {
    let mut all = Stretches::default();
    search
        .matches
        .iter()
        .for_each(|found| [0, 1].into_iter().for_each(|side| all.add(found, side)));
    let of_text = |(number, stretches): (usize, Vec<Range<usize>>)| {
        let text = texts
            .get(number)
            .filter(|text| search.texts.get(number).is_some_and(|it| it.id == text.id()))?;
        let mut starts = Vec::new();
        for bytes in merged(stretches) {
            starts.extend(
                text.word_rules()
                    .unbroken_words(text.content().get(bytes.clone())?)
                    .map(|word| bytes.start + word.start),
            );
        }
        Some((number, starts))
    };
    all.0
        .into_par_iter()
        .map(of_text)
        .collect::<Option<_>>()
        .ok_or_else(crate::refusals::other_texts)
}
