//! Every exact place of some typed phrases, ahead of the near ones that another method finds.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;
use siglum_text::Text;

use super::concordance::Query;
use crate::source::{Scope, Shelf};
use crate::words::cite::{Link, cite};
use crate::words::layout::Laid;
use crate::words::prepare::Words;
use crate::{Agreement, Dropped, Match};

/// The places that have a phrase's words in a row, each as its form or as its lemma.
#[derive(Default)]
pub(crate) struct Exact {
    matches: Vec<Match>,
    /// The places past the cap.
    left_out: u64,
    /// The number of words in each phrase, by its number among the texts.
    lengths: HashMap<usize, usize>,
}

/// A text's id and number, and for each of its places, the first word and which words are the very same.
type Places = (String, u32, Vec<(usize, Vec<bool>)>);

impl Exact {
    /// Of so many `words` on the shelf, each phrase lists at `most` so many places.
    pub(crate) fn find(
        shelf: &impl Shelf,
        phrases: &[Words],
        scope: &Scope,
        words: u64,
        most: usize,
    ) -> Self {
        let mut exact = Self::default();
        for phrase in phrases.iter().filter(|phrase| phrase.len() > 0) {
            let typed = Vec::from_iter(
                phrase.forms.sequence.iter().map(|&id| &phrase.forms.written[id as usize]),
            );
            let all = Mutex::new((Vec::<Places>::new(), 0));
            Query::of_words(typed.iter().copied()).places(shelf, |text, places| {
                let wanted = |source: &dyn Laid| {
                    scope.pairs(source.identity(), &phrase.layout.identity).then(|| source.id())
                };
                let Some(id) = shelf.with_text(text.number(), |source, _| wanted(source)) else {
                    return;
                };
                let same = |start: usize| {
                    (start..)
                        .zip(&typed)
                        .map(|(word, typed)| text.folded(word) == **typed)
                        .collect()
                };
                let listed = places
                    .iter()
                    .take(most)
                    .map(|place| (place.first.start, same(place.first.start)))
                    .collect();
                let (texts, total) = &mut *all.lock().unwrap_or_else(PoisonError::into_inner);
                *total += places.len();
                texts.insert(
                    texts.partition_point(|other| (&other.0, other.1) < (&id, text.number())),
                    (id, text.number(), listed),
                );
                keep_first(texts, most);
            });
            let (texts, total) = all.into_inner().unwrap_or_else(PoisonError::into_inner);
            // How rare the phrase is in these texts, in eighths of a bit as other scores are.
            let bits = ((words as f64 / total as f64).log2() * 8.0).round() / 8.0;
            exact.matches.par_extend(texts.par_iter().flat_map_iter(|(_, number, places)| {
                let of_place = |source: &dyn Laid, (start, same): &(usize, Vec<bool>)| {
                    conclude([source, &phrase.layout], *start as u32, same, bits)
                };
                shelf.with_text(*number, |source, _| {
                    Vec::from_iter(places.iter().map(|place| of_place(source, place)))
                })
            }));
            exact.left_out += total.saturating_sub(most) as u64;
            exact.lengths.insert(phrase.layout.identity.number as usize, phrase.len());
        }
        exact
    }

    /// Puts the exact places among the `matches`, in place of those that are the same or a part of one.
    /// None scores less than a near one, whose similarity becomes that to the whole phrase.
    pub(crate) fn join<'a>(
        mut self,
        matches: &mut Vec<Match>,
        dropped: &mut Dropped,
        phrase: impl Fn(usize) -> Option<&'a Text>,
    ) {
        let mut places = HashMap::<_, Vec<_>>::default();
        for Match { source, target, .. } in &self.matches {
            places.entry((source.text, target.text)).or_default().push(source.range());
        }
        let mut best = HashMap::<usize, f64>::default();
        matches.retain_mut(|Match { source, target, score, similarity, .. }| {
            let Some((&length, text)) = self.lengths.get(&target.text).zip(phrase(target.text))
            else {
                return true;
            };
            best.entry(target.text).and_modify(|best| *best = best.max(*score)).or_insert(*score);
            let share = text.word_rules().unbroken_words(&text.content()[target.range()]).count()
                as f64
                / length as f64;
            *similarity *= share;
            let exact = places.get(&(source.text, target.text)).map_or(&[][..], Vec::as_slice);
            let next = exact.get(exact.partition_point(|place| place.end <= source.start));
            // One that is exact though not listed lies past the cap.
            next.is_none_or(|place| place.start >= source.end)
                && (*similarity < 1.0 || self.left_out == 0)
        });
        for found in &mut self.matches {
            found.score =
                best.get(&found.target.text).map_or(found.score, |best| best.max(found.score));
            let bits = found.score / self.lengths[&found.target.text] as f64;
            found.path.iter_mut().for_each(|step| step.bits = bits * step.words as f64);
        }
        dropped.matches += self.left_out;
        matches.append(&mut self.matches);
    }
}

fn keep_first(texts: &mut Vec<Places>, mut most: usize) {
    texts.retain_mut(|(.., places)| {
        places.truncate(most);
        most -= places.len();
        !places.is_empty()
    });
}

fn conclude(layouts: [&dyn Laid; 2], start: u32, same: &[bool], bits: f64) -> Match {
    let (mut links, mut end) = (Vec::new(), 0);
    for run in same.chunk_by(|a, b| *a && *b) {
        let words = end..end + run.len() as u32;
        end = words.end;
        let agreement = if run[0] { Agreement::Same } else { Agreement::Lemma };
        links.push(Link { words: [start + words.start..start + end, words], agreement, bits: 0.0 });
    }
    let similarity = (same.len() + same.iter().filter(|&&is_same| is_same).count()) as f64
        / (2 * same.len()) as f64;
    cite(layouts, bits, similarity, &[[start..start + end, 0..end]], &links)
}
