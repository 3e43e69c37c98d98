//! Running text from pieces of markup, with no word split and none glued.

use crate::breaks::{BREAK_SIGNS, HYPHENS, is_break_mark, leaves_hyphen_hanging};
use crate::read::annotation::Token;
use crate::read::passages::Passage;

/// What lies between the last character and the next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    /// Divides words, but puts no space before punctuation.
    WordEnd,
    Space,
    /// A line's end after a hyphen.
    Hyphen,
    /// A break inside a word, around which white space is only layout.
    Joint,
    Block,
}

#[derive(Default)]
pub(super) struct Flow {
    pub(super) passages: Vec<Passage>,
    gap: Gap,
    /// Whether the reference has changed. A broken word stays with the line on which it starts.
    pub(super) moved: bool,
    /// The annotation of the word being read, and whether any of it has been written.
    token: Option<(Token, bool)>,
}

impl Flow {
    pub(super) fn end_word(&mut self) {
        self.gap = self.gap.max(Gap::WordEnd);
    }

    pub(super) fn end_block(&mut self) {
        self.gap = Gap::Block;
    }

    pub(super) fn end_line(&mut self, may_join: bool) {
        let mut last =
            self.passages.last().into_iter().flat_map(|passage| passage.text.chars().rev());
        let is_broken = last.next().is_some_and(is_break_mark)
            && last
                .next()
                .is_some_and(|letter| !letter.is_whitespace() && !letter.is_ascii_punctuation());
        self.gap = self.gap.max(if may_join && is_broken { Gap::Hyphen } else { Gap::Space });
    }

    /// Joins what follows to the last word, less any hyphen.
    pub(super) fn join(&mut self) {
        if self.gap < Gap::Joint {
            self.drop_hyphen();
            self.gap = Gap::Joint;
        }
    }

    /// Takes back the space between two tokens.
    pub(super) fn attach(&mut self) {
        self.gap = self.gap.max(Gap::Joint);
    }

    /// Sets the annotation of what is written from here on.
    pub(super) fn annotate(&mut self, token: Option<Token>) {
        self.token = token.map(|token| (token, false));
    }

    /// Appends `text`; `start` gives a new passage whenever one is needed.
    pub(super) fn write(&mut self, text: &str, mut start: impl FnMut() -> Passage) {
        let mut rest = text;
        loop {
            let run = rest.trim_start();
            if run.len() < rest.len() {
                self.gap = self.gap.max(Gap::Space);
            }
            if run.is_empty() {
                return;
            }
            let is_apart = self.is_apart(run);
            let (run, after) = run.split_at(run.find(char::is_whitespace).unwrap_or(run.len()));
            let starts =
                self.gap == Gap::Block || (is_apart && self.moved) || self.passages.is_empty();
            if starts {
                self.passages.push(start());
                self.moved = false;
            }
            self.append(run, is_apart && !starts);
            (self.gap, rest) = (Gap::None, after);
        }
    }

    fn append(&mut self, run: &str, after_space: bool) {
        let Some(passage) = self.passages.last_mut() else { return };
        if after_space {
            passage.text.push(' ');
        }
        let span = passage.text.len()..passage.text.len() + run.len();
        passage.text.push_str(run);
        match (&mut self.token, passage.tokens.last_mut()) {
            (Some((_, true)), Some(written)) => written.span.end = span.end,
            (Some((token, is_written)), _) => {
                passage.tokens.push(Token { span, ..token.clone() });
                *is_written = true;
            }
            (None, _) => {}
        }
    }

    /// Whether a space goes before `next`. Mends a word that a hyphen broke.
    fn is_apart(&mut self, next: &str) -> bool {
        let text = self.passages.last().map_or("", |passage| &passage.text);
        match self.gap {
            Gap::None | Gap::Joint => false,
            Gap::Space | Gap::Block => true,
            Gap::WordEnd => {
                next.starts_with(char::is_alphanumeric)
                    && !text.ends_with(['(', '[', '“', '„', '‘', '-'])
            }
            Gap::Hyphen => {
                let is_sure = text.ends_with(BREAK_SIGNS);
                let hangs =
                    next.split_once(' ').is_some_and(|(word, _)| leaves_hyphen_hanging(word));
                if !next.starts_with(char::is_alphanumeric) || (hangs && !is_sure) {
                    return true;
                }
                // Before a capital or a figure the hyphen is the word's own, as in "Nord-Amerika".
                let in_capitals = text.chars().rev().nth(1).is_some_and(char::is_uppercase);
                let goes_on =
                    |first: char| first.is_alphabetic() && (in_capitals || !first.is_uppercase());
                if is_sure || next.starts_with(goes_on) {
                    self.drop_hyphen();
                }
                false
            }
        }
    }

    fn drop_hyphen(&mut self) {
        let Some(passage) = self.passages.last_mut() else { return };
        let kept = passage.text.trim_end_matches(HYPHENS).trim_end_matches(BREAK_SIGNS).len();
        passage.text.truncate(kept);
        if let Some(token) = passage.tokens.last_mut() {
            token.span = token.span.start.min(kept)..token.span.end.min(kept);
        }
    }
}
