//! Joins the words that are broken at a line's end. The book's other words say whether the hyphen
//! is the word's own.

use foldhash::HashSet;
use itertools::Itertools;

use super::{Line, Page};
use crate::breaks::{BREAK_SIGNS, HYPHENS, is_break_mark, leaves_hyphen_hanging};
use crate::read::draft::Aside;
use crate::words::goes_on;
use crate::{Folding, words};

const LONGEST_WORD: usize = 256;

/// What a book has within its lines: words, and pairs of them with a hyphen between.
struct Usage(HashSet<String>);

impl Usage {
    fn of(pages: &[Page]) -> Self {
        let mut found = HashSet::default();
        for stream in [None, Some(Aside::Note)] {
            let mut is_rest = false;
            for Line { text, .. } in
                pages.iter().flat_map(|page| &page.lines).filter(|it| it.aside == stream)
            {
                let mut spans = Vec::from_iter(words(text).skip(usize::from(is_rest)));
                is_rest = text.ends_with(is_break_mark);
                spans.pop_if(|_| is_rest);
                found.extend(spans.iter().map(|span| key(&text[span.clone()])));
                let pairs = spans.iter().tuple_windows();
                let pairs =
                    pairs.filter(|(a, b)| text[a.end..b.start].strip_prefix(HYPHENS) == Some(""));
                found.extend(pairs.map(|(a, b)| compound(&text[a.clone()], &text[b.clone()])));
            }
        }
        Self(found)
    }

    /// Whether the halves are one word, if the book shows it.
    fn is_one_word(&self, [head, tail]: [&str; 2]) -> Option<bool> {
        let is_whole = self.0.contains(&key(&[head, tail].concat()));
        (is_whole || self.0.contains(&compound(head, tail))).then_some(is_whole)
    }
}

fn key(word: &str) -> String {
    Folding::Case.folded(word)
}

fn compound(head: &str, tail: &str) -> String {
    format!("{}-{}", key(head), key(tail))
}

/// The words on either side of the hyphen that ends `line`.
fn halves<'a>(line: &'a str, next: &'a str) -> Option<[&'a str; 2]> {
    let before = line.strip_suffix(is_break_mark)?.trim_end_matches(is_break_mark);
    let head = words(before).last().filter(|head| head.end == before.len())?;
    let tail = words(next).next().filter(|tail| tail.start == 0)?;
    Some([&before[head], &next[tail]])
}

/// A broken word goes to the line, and so the page, on which it starts.
pub(super) fn join(pages: &mut [Page]) {
    if !pages.iter().flat_map(|page| &page.lines).any(|line| line.text.ends_with(is_break_mark)) {
        return;
    }
    let usage = Usage::of(pages);
    for stream in [None, Some(Aside::Note)] {
        let lines = pages.iter_mut().flat_map(|page| &mut page.lines);
        let mut lines =
            Vec::from_iter(lines.filter(|line| line.aside == stream).map(|line| &mut line.text));
        let broken = lines.iter().tuple_windows().filter_map(|(line, next)| halves(line, next));
        // A word processor that does not hyphenate still ends a line after a word's own hyphen.
        let lead: i64 = broken
            .filter_map(|it| usage.is_one_word(it))
            .map(|is_one| 2 * i64::from(is_one) - 1)
            .sum();
        let mut last = 0;
        for at in 1..lines.len() {
            let (line, next) = (&*lines[last], &*lines[at]);
            let Some([head, tail]) = halves(
                &line[line.floor_char_boundary(line.len().saturating_sub(LONGEST_WORD))..],
                next,
            ) else {
                last = at;
                continue;
            };
            let is_sure = line.ends_with(BREAK_SIGNS);
            let known = usage.is_one_word([head, tail]);
            if !is_sure && known != Some(true) && leaves_hyphen_hanging(tail) {
                last = at;
                continue;
            }
            let are_words = [head, tail].iter().all(|half| usage.0.contains(&key(half)));
            let is_likely = goes_on(head, tail) && (lead > 0 || (lead == 0 && !are_words));
            let is_dropped = is_sure || known.unwrap_or(is_likely);
            let kept =
                line.strip_suffix(is_break_mark).filter(|_| is_dropped).unwrap_or(line).len();
            let (rest, others) = next.split_once(' ').unwrap_or((next, ""));
            let (rest, others) = (rest.to_owned(), others.to_owned());
            lines[last].replace_range(kept.., &rest);
            *lines[at] = others;
            last = if lines[at].is_empty() { last } else { at };
        }
    }
}
