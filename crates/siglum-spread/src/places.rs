//! Matches to the places that they connect. A text's shard quotes its spans, and sorts them into places.

use std::ops::Range;

use foldhash::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_search::methods::group::{places, sort_best_first, tie_break};
use siglum_search::words::date::Date;
use siglum_search::{Match, Span};
use siglum_text::CharOffsets;

use crate::components::{Graph, Label};
use crate::mail::{Mail, Post, grouped, missing};
use crate::{Plan, counting};

/// A match without its path.
#[derive(Serialize, Deserialize)]
pub(crate) struct Found {
    /// Matches sort by it as in a local search.
    pub(crate) key: Vec<u8>,
    pub(crate) score: f64,
    pub(crate) similarity: f64,
    pub(crate) pieces: usize,
    pub(crate) directed: bool,
    pub(crate) ends: [End; 2],
}

#[derive(Serialize, Deserialize)]
pub(crate) struct End {
    pub(crate) span: Span,
    /// What is quoted of it.
    excerpts: Vec<Range<usize>>,
}

/// What only a text's shard knows of an [`End`].
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Citation {
    pub(crate) place: Label,
    pub(crate) code_points: Range<usize>,
    pub(crate) quotation: String,
    pub(crate) fields: Vec<Option<String>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) label: Label,
    pub(crate) span: Span,
    pub(crate) date: Option<Date>,
}

type Name = (usize, usize, usize, Vec<Range<usize>>);

impl End {
    fn name(&self) -> Name {
        (self.span.text, self.span.start, self.span.end, self.excerpts.clone())
    }
}

/// Bytes that sort as [`sort_best_first`] does, with `nth` in place of its last resort.
fn key(found: &Match, nth: usize) -> Vec<u8> {
    fn number(number: u64) -> impl Iterator<Item = u8> {
        let zeros = number.leading_zeros() as usize / 8;
        [8 - zeros as u8].into_iter().chain(number.to_be_bytes().into_iter().skip(zeros))
    }
    let bits = found.score.to_bits();
    let best_first = if found.score.is_sign_negative() { bits } else { !bits & (u64::MAX >> 1) };
    let (mut key, (by_name, by_number)) = (Vec::from_iter(number(best_first)), tie_break(found));
    for (id, start, end) in by_name {
        // UTF-8 has no byte 255.
        key.extend(id.bytes().map(|byte| byte + 1).chain([0]));
        key.extend(number(start as u64).chain(number(end as u64)));
    }
    let rest = by_number.into_iter().flat_map(<[usize; 3]>::from).chain([nth]);
    key.extend(rest.flat_map(|at| number(at as u64)));
    key
}

/// All the matches of one target.
pub(crate) fn in_order(mut matches: Vec<Match>) -> impl Iterator<Item = Found> {
    // Only matches of one pair can tie on all but their paths, so this order stands in for those.
    sort_best_first(&mut matches);
    matches.into_iter().enumerate().map(|(nth, found)| {
        let [source, target] = found.excerpts();
        Found {
            key: key(&found, nth),
            score: found.score,
            similarity: found.similarity,
            pieces: found.pieces.len().max(1),
            directed: found.directed,
            ends: [
                End { span: found.source, excerpts: source },
                End { span: found.target, excerpts: target },
            ],
        }
    })
}

/// Keeps the matches, and asks about each distinct end of theirs.
pub(crate) fn request(plan: &Plan, matches: &[Found], post: &mut Post) -> Result<()> {
    post.keep("matches", matches)?;
    let ends = matches.iter().flat_map(|found| &found.ends);
    let ends = ends.unique_by(|&end| (end.name(), &end.span.units));
    post.deal("spans", ends.map(|end| (plan.shard_of(end.span.text as u32), end)))
}

pub(crate) fn cite(plan: &Plan, mail: &Mail, post: &mut Post) -> Result<()> {
    let asked = mail.signed::<End>("spans")?;
    let asked = grouped(asked.map(|(from, end)| (end.span.text as u32, (from, end))));
    let texts = counting::texts(plan, mail)?.0;
    let (mut all, mut citations) = (Vec::new(), Vec::new());
    for (number, ends) in asked {
        let (text, _) = texts.get(&number).ok_or_else(|| missing("a text"))?;
        let (offsets, date) = (CharOffsets::new(text.content()), Date::of(text));
        let fields =
            Vec::from_iter(plan.columns.iter().map(|name| text.field(name).map(str::to_owned)));
        let label = |place: usize| Label { text: number, place: place as u32 };
        let (places, place_of) = places(&Vec::from_iter(ends.iter().map(|(_, end)| &end.span)));
        for ((from, end @ End { span, excerpts }), place) in ends.iter().zip(place_of) {
            let quoted = excerpts.iter().map(|bytes| text.content().get(bytes.clone()));
            let quoted = quoted.collect::<Option<Vec<_>>>().ok_or_else(|| missing("that text"))?;
            let citation = Citation {
                place: label(place),
                code_points: offsets.at(span.start)..offsets.at(span.end),
                quotation: quoted.join(" […] "),
                fields: fields.clone(),
            };
            citations.push((*from, (end.name(), citation)));
        }
        all.extend((0..).zip(places).map(|(at, span)| Place { label: label(at), span, date }));
    }
    post.keep("places", &all)?;
    post.deal("citations", citations)
}

pub(crate) fn link(plan: &Plan, mail: &Mail, post: &mut Post) -> Result<()> {
    let citations = HashMap::<Name, Citation>::from_iter(mail.items("citations")?);
    let cite = |found: Found| {
        let [source, target] = found.ends.each_ref().map(|end| citations.get(&end.name()).cloned());
        Some((found, [source?, target?]))
    };
    let cited = mail.items("matches")?.into_iter().map(cite).collect::<Option<Vec<_>>>();
    let cited = cited.ok_or_else(|| missing("a citation"))?;
    post.keep("cited", &cited)?;
    let places: Vec<Place> = mail.items("places")?;
    let graph = Graph {
        round: 0,
        labels: places.iter().map(|place| place.label).collect(),
        edges: cited.iter().map(|(_, ends)| ends.each_ref().map(|end| end.place)).collect(),
    };
    graph.send(plan, post)
}
