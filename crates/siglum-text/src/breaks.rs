//! Words that a hyphen breaks at a line's end.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

pub(crate) const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '⸗'];
/// Signs that only ever mark a word's break at the end of a line.
pub(crate) const BREAK_SIGNS: [char; 2] = ['¬', '\u{AD}'];
/// After these a hyphen is left hanging, as in "Ein- und Ausgang".
const CONJUNCTIONS: [&str; 5] = ["und", "vnd", "oder", "and", "or"];

pub(crate) fn is_break_mark(mark: char) -> bool {
    HYPHENS.contains(&mark) || BREAK_SIGNS.contains(&mark)
}

/// Whether a hyphen before this `word` breaks none.
pub(crate) fn leaves_hyphen_hanging(word: &str) -> bool {
    CONJUNCTIONS.contains(&word)
}

/// Counts LF, CRLF, CR CR LF and a lone CR as one line end each.
pub(crate) fn line_ends(gap: &str) -> usize {
    let count = |end: u8| gap.bytes().filter(|&byte| byte == end).count();
    if gap.contains('\n') { count(b'\n') } else { count(b'\r') }
}

/// Whether the `gap` between two words is a hyphen and a line's end. An empty line ends a
/// paragraph, and the word with it.
pub(crate) fn is_break(gap: &str) -> bool {
    gap.strip_prefix(is_break_mark)
        .is_some_and(|rest| rest.trim().is_empty() && line_ends(rest) == 1)
}

/// `word` without its line ends and the hyphens before them.
pub(crate) fn unbroken(word: &str) -> Cow<'_, str> {
    if !word.contains(['\n', '\r']) {
        return word.into();
    }
    word.split_whitespace().map(|piece| piece.trim_end_matches(is_break_mark)).collect()
}

/// Stretches of `text`, from white space to white space, that hold all its broken words.
pub(crate) fn stretches(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut passed = 0;
    let around = move |line_end: usize| {
        let before = text.get(passed..line_end)?.trim_end();
        let after = text[line_end..].trim_start();
        let start = std::mem::replace(&mut passed, text.len() - after.len());
        let first = || before.trim_end_matches(|sign: char| !sign.is_whitespace()).len();
        let length = || after.find(char::is_whitespace).unwrap_or(after.len());
        before.ends_with(is_break_mark).then(|| start + first()..passed + length())
    };
    let ends = doubtful_line_ends(text.as_bytes());
    ends.filter_map(around).coalesce(|first, next| match next.start < first.end {
        true => Ok(first.start..next.end),
        false => Err((first, next)),
    })
}

/// The line ends that follow a hyphen, a space or any sign outside ASCII. Few blocks have one, and a
/// test without branches passes over the others many bytes at a time.
fn doubtful_line_ends(bytes: &[u8]) -> impl Iterator<Item = usize> {
    const BLOCK: usize = 64;
    let is_doubtful = |(&last, &end): (&u8, &u8)| {
        let ends_line = |byte| (byte == b'\n') | (byte == b'\r');
        ends_line(end) & !ends_line(last) & ((last == b'-') | (last as i8 <= b' ' as i8))
    };
    let blocks =
        bytes.chunks(BLOCK).zip(bytes.get(1..).unwrap_or_default().chunks(BLOCK)).enumerate();
    let blocks = blocks.filter(move |(_, (lasts, ends))| {
        lasts.iter().zip(*ends).fold(0, |any, pair| any | u8::from(is_doubtful(pair))) != 0
    });
    blocks.flat_map(move |(block, (lasts, ends))| {
        lasts.iter().zip(ends).positions(is_doubtful).map(move |at| block * BLOCK + at + 1)
    })
}
