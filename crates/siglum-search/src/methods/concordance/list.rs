//! A query and some texts to their concordance.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use itertools::Itertools;
use rayon::prelude::*;
use siglum_core::progress::checkpoint;
use siglum_core::wording::counted_as;
use siglum_core::{Diagnostic, Kind, Result, choice, message};

use super::count;
use super::found::{Concordance, FormCount, Hit, TextCount, per_10000};
use super::places::Place;
use super::query::Query;
use super::settings::{ConcordanceSettings, HitOrder};
use crate::methods::inflection::Inflection;
use crate::names::{field_named, names};
use crate::source::{Described, Leaf, Shelf};
use crate::words::date::Date;
use crate::{Context, warnings};

/// A word counts as an inflection of another from this chance on. It is low, since a stranger shows
/// in the list of forms, and a missing form does not.
const LEAST_KINSHIP: f32 = 0.1;
const SORTED_WORDS: usize = 3;
const SPREAD: usize = 50;
/// So many places of one text are quoted by one thread.
const QUOTED_TOGETHER: usize = 512;

/// A place that may be listed. It sorts as the list does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    key: String,
    /// Its text's place in the order of ids or dates, and among those described.
    rank: usize,
    text: usize,
    words: [usize; 2],
}

/// What is known of the places of some texts.
#[derive(Default)]
struct Tally {
    first: Vec<Candidate>,
    spreads: Vec<(usize, Vec<u32>)>,
    forms: HashMap<String, usize>,
}

pub(crate) fn find(
    shelf: &impl Shelf,
    mut query: Query,
    settings: &ConcordanceSettings,
) -> Result<Concordance> {
    let texts = shelf.described();
    shelf.intact()?;
    let group_by = settings
        .group_by
        .as_deref()
        .map(|name| field_named(name, texts.iter().map(|it| &it.text), "group_by"));
    let group_by = group_by.transpose()?;
    let mut warnings = std::mem::take(&mut query.warnings);
    warnings.extend(lacking_lemmas(&query, &texts)?);
    warnings.extend(inflect(&mut query, shelf));
    let dates = Vec::from_iter(texts.iter().map(|it| Date::of(&it.text)));
    let Tally { mut first, mut spreads, forms } = tally(shelf, &query, &texts, &dates, settings);
    first.sort_unstable();
    first.truncate(settings.max_hits);
    let hits = quote(shelf, &first, &texts, settings.context);
    shelf.intact()?;

    spreads.sort_unstable_by_key(|&(text, _)| (texts[text].text.id(), text));
    let mut counts = vec![0; texts.len()];
    spreads.iter().for_each(|(text, spread)| counts[*text] = spread.iter().sum::<u32>() as usize);
    let names = names(spreads.iter().map(|&(text, _)| &texts[text].text));
    let count = |((at, spread), name): ((usize, Vec<u32>), String)| {
        let (Described { text, words, .. }, hits) = (&texts[at], counts[at]);
        let [author, title, date] =
            ["author", "title", "date"].map(|field| text.field(field).map(str::to_owned));
        let (id, per_10000) = (text.id().to_owned(), per_10000(hits, *words));
        TextCount { id, name, author, title, date, words: *words, hits, per_10000, spread }
    };
    let mut forms = Vec::from_iter(forms.into_iter().map(|(form, hits)| FormCount { form, hits }));
    forms.sort_unstable_by(|a, b| (Reverse(a.hits), &a.form).cmp(&(Reverse(b.hits), &b.form)));
    let total = counts.iter().sum();
    if hits.len() < total {
        let more = counted_as(total - hits.len(), "further place is", "further places are");
        let hint = message!("{} lists them all", choice("max_hits", total));
        warnings.push(
            Diagnostic::new(Kind::Limit, format!("{more} counted but not listed")).mend(hint),
        );
    }
    warnings.extend(warnings::of_unread_dates(texts.iter().map(|it| &it.text)));
    Ok(Concordance {
        query: query.typed,
        total,
        hits,
        searched_texts: texts.len(),
        searched_words: texts.iter().map(|text| text.words).sum(),
        texts: spreads.into_iter().zip(names).map(count).collect(),
        authors: count::by_field(&texts, &counts, "author"),
        dates: count::by_period(&texts, &counts, &dates),
        groups: group_by.map(|field| count::by_field(&texts, &counts, &field)).unwrap_or_default(),
        forms,
        warnings,
    })
}

/// The texts in which a lemma cannot be found. It is an error if that is all of them.
fn lacking_lemmas(query: &Query, texts: &[Described]) -> Result<Option<Diagnostic>> {
    if query.slots.iter().all(|slot| slot.lemmas.is_empty() && slot.lemma_patterns.is_empty()) {
        return Ok(None);
    }
    let hint = "write ~word for the inflections that the texts themselves suggest";
    let lacking = texts.iter().filter(|text| !text.has_lemmas && text.words > 0);
    if texts.iter().all(|text| !text.has_lemmas) {
        return Err(
            Diagnostic::data("the query asks for a lemma, but no text has lemmas").mend(hint)
        );
    }
    let warning =
        Diagnostic::new(Kind::Skipped, "no lemma can be found in a text that has none").mend(hint);
    Ok(warning.naming(lacking.map(|it| it.text.id().to_owned()).sorted().collect()))
}

/// Adds the likely inflections to the query, and names those that are too doubtful.
fn inflect(query: &mut Query, shelf: &impl Shelf) -> Vec<Diagnostic> {
    if query.inflected.is_empty() {
        return Vec::new();
    }
    let (list, mut warnings) = (shelf.word_list(), Vec::new());
    let inflection =
        Inflection::learn(&list, query.inflected.iter().map(|(_, word)| word.as_str()));
    for (slot, word) in &query.inflected {
        let (mut kin, forms) = (inflection.kin(word, &list), &mut query.slots[*slot].forms);
        kin.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        let doubtful = kin.split_off(kin.partition_point(|&(_, chance)| chance >= LEAST_KINSHIP));
        forms.extend(kin.into_iter().map(|(form, _)| form));
        let doubtful =
            doubtful.into_iter().map(|(form, _)| form).filter(|form| !forms.contains(form));
        let warning =
            Diagnostic::new(Kind::Limit, format!("left out, as unlikely to be forms of {word:?}"));
        warnings.extend(
            warning
                .mend(format!("to add one, write ~{word}|form"))
                .listing(&doubtful.unique().collect_vec()),
        );
    }
    warnings
}

fn tally(
    shelf: &impl Shelf,
    query: &Query,
    texts: &[Described],
    dates: &[Option<Date>],
    settings: &ConcordanceSettings,
) -> Tally {
    let (sort, max_hits, mut ranks) = (settings.sort, settings.max_hits, vec![0; texts.len()]);
    let date = |text: usize| (sort == HitOrder::Date).then(|| (dates[text].is_none(), dates[text]));
    let in_order = (0..texts.len()).sorted_by_key(|&text| (date(text), texts[text].text.id()));
    in_order.enumerate().for_each(|(rank, text)| ranks[text] = rank);
    let keep_first = |candidates: &mut Vec<Candidate>| {
        if candidates.len() / 2 > max_hits {
            candidates.select_nth_unstable(max_hits);
            candidates.truncate(max_hits);
        }
    };
    let all = Mutex::<Tally>::default();
    query.places(shelf, |leaf, places| {
        let text = texts.partition_point(|text| text.number < leaf.number());
        let (mut spread, mut first) = (vec![0; SPREAD], Vec::new());
        for place in &places {
            spread[place.first.start * SPREAD / leaf.words()] += 1;
            let (key, words) = (key(leaf, place, sort), [place.whole.start, place.whole.end]);
            first.push(Candidate { key, rank: ranks[text], text, words });
            keep_first(&mut first);
        }
        let forms = forms(leaf, &places);
        let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
        forms.into_iter().for_each(|(form, hits)| *all.forms.entry(form).or_default() += hits);
        all.spreads.push((text, spread));
        all.first.append(&mut first);
        keep_first(&mut all.first);
    });
    all.into_inner().unwrap_or_else(PoisonError::into_inner)
}

fn key(text: &dyn Leaf, place: &Place, order: HitOrder) -> String {
    let words = &place.whole;
    let (before, after) =
        ((0..words.start).rev().take(SORTED_WORDS), (words.end..text.words()).take(SORTED_WORDS));
    // A space comes before every letter, so a word comes before the longer ones that it begins.
    match order {
        HitOrder::Text | HitOrder::Date => String::new(),
        HitOrder::Left => before.map(|word| text.folded(word)).join(" "),
        HitOrder::Right => after.map(|word| text.folded(word)).join(" "),
        HitOrder::Form => words.clone().chain(after).map(|word| text.folded(word)).join(" "),
    }
}

/// A wording may come more than once.
fn forms(text: &dyn Leaf, places: &[Place]) -> Vec<(String, usize)> {
    let (mut forms, mut terms) = (HashMap::<Vec<u32>, (String, usize)>::default(), Vec::new());
    for Place { first, .. } in places {
        terms.clear();
        terms.extend(first.clone().map(|word| text.term(word)));
        match forms.get_mut(&terms) {
            Some((_, hits)) => *hits += 1,
            None => {
                _ = forms.insert(
                    terms.clone(),
                    (first.clone().map(|word| text.folded(word)).join(" "), 1),
                )
            }
        }
    }
    forms.into_values().collect()
}

fn quote(
    shelf: &impl Shelf,
    listed: &[Candidate],
    texts: &[Described],
    context: usize,
) -> Vec<Hit> {
    let by_place =
        (0..listed.len()).sorted_by_key(|&at| (listed[at].text, listed[at].words)).collect_vec();
    let of_texts = by_place.chunk_by(|&a, &b| listed[a].text == listed[b].text);
    let quote = |some: &[usize]| {
        checkpoint();
        let Described { number, text, .. } = &texts[listed[some[0]].text];
        shelf.with_text(*number, |layout, extract| {
            let hit = |&at: &usize| {
                let [start, end] = listed[at].words;
                let letters =
                    |start: usize, end: usize| layout.letters(&(start as u32..end as u32));
                let (bytes, all) = (
                    letters(start, end),
                    letters(start.saturating_sub(context), layout.len().min(end + context)),
                );
                let quoted = extract(all.clone());
                let part = |from: usize, to: usize| {
                    quoted
                        .wording
                        .get(from.saturating_sub(quoted.byte)..to.saturating_sub(quoted.byte))
                        .unwrap_or_default()
                };
                let (found, start) = (
                    part(bytes.start, bytes.end),
                    quoted.character + part(0, bytes.start).chars().count(),
                );
                let [author, title] =
                    ["author", "title"].map(|field| text.field(field).map(str::to_owned));
                let refs = layout.units(&bytes).map(|unit| layout.reference(unit)).collect();
                let context =
                    Context::new([part(all.start, bytes.start), found, part(bytes.end, all.end)]);
                (
                    at,
                    Hit {
                        id: text.id().to_owned(),
                        author,
                        title,
                        refs,
                        start,
                        end: start + found.chars().count(),
                        bytes,
                        context,
                    },
                )
            };
            Vec::from_iter(some.iter().map(hit))
        })
    };
    let work = Vec::from_iter(of_texts.flat_map(|own| own.chunks(QUOTED_TOGETHER)));
    let mut hits: Vec<(usize, Hit)> = work.into_par_iter().flat_map_iter(quote).collect();
    hits.sort_unstable_by_key(|&(at, _)| at);
    hits.into_iter().map(|(_, hit)| hit).collect()
}
