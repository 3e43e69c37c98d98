//! The fast way from a text to word ids: [`words`] and [`Folding`] run once for each distinct
//! chunk, and their answer is remembered.

mod chunks;
mod interner;
mod short;

use std::ops::Range;

use chunks::{Chunk, MOST_CHUNKS};
pub use interner::Interner;
use itertools::Either;
use short::{Key, SHORT, ShortTable, UNKNOWN};
use smart_default::SmartDefault;
use unicode_script::{Script, UnicodeScript};

use crate::words::{Class, class};
use crate::{Folding, Text, breaks, words};

/// Longer chunks are clauses of unspaced scripts, which seldom repeat.
const LONGEST_REMEMBERED: usize = 64;
/// Marks a reading as an index into `parts`. Any other reading is the id of a word that fills
/// its chunk.
const IN_PARTS: u32 = 1 << 31;

/// Gives each distinct folded word an id, from 0 in order of first appearance.
///
/// ```
/// use siglum_text::{Folding, Lexicon};
///
/// let mut lexicon = Lexicon::new(Folding::Case);
/// let mut ids = Vec::new();
/// lexicon.scan("To be, or not to be", |id, _span| ids.push(id));
/// assert_eq!(ids, [0, 1, 2, 3, 0, 1]);
/// assert_eq!(lexicon.word(3), "not");
/// ```
#[derive(Clone, Debug, SmartDefault)]
pub struct Lexicon {
    #[default(Folding::Case)]
    folding: Folding,
    words: Interner,
    short: ShortTable,
    long: Interner,
    long_readings: Vec<u32>,
    /// The words of chunks, each list closed by `None`.
    parts: Vec<Option<Part>>,
    folded: String,
    /// Kept between scans, since many are of a single verse.
    batch: Option<Box<Batch>>,
}

/// The chunks of one window, on their way to ids.
#[derive(Clone, Debug, SmartDefault)]
struct Batch {
    #[default([[0; 2]; MOST_CHUNKS])]
    chunks: [Chunk; MOST_CHUNKS],
    #[default([Key::default(); MOST_CHUNKS])]
    keys: [Key; MOST_CHUNKS],
    #[default([UNKNOWN; MOST_CHUNKS])]
    guesses: [u32; MOST_CHUNKS],
}

#[derive(Clone, Copy, Debug)]
struct Part {
    id: u32,
    start: u8,
    end: u8,
}

impl Lexicon {
    /// An empty lexicon that folds words in this way.
    pub fn new(folding: Folding) -> Self {
        Self { folding, ..Self::default() }
    }

    /// Calls `visit` with the id and span of each of [`Text::words`], in order. Under
    /// [`Folding::Loose`] a word that is broken at a line's end is one.
    #[inline]
    pub fn scan_text(&mut self, text: &Text, visit: impl FnMut(u32, Range<usize>)) {
        self.scan_part(text, text.body(), visit);
    }

    /// As [`Lexicon::scan_text`], for a `part` of the text's content, such as a unit.
    ///
    /// # Panics
    /// If that is not a range of the content.
    #[inline]
    pub fn scan_part(
        &mut self,
        text: &Text,
        part: Range<usize>,
        mut visit: impl FnMut(u32, Range<usize>),
    ) {
        let (rules, start, part) = (text.word_rules(), part.start, &text.content()[part]);
        let joins = self.folding == Folding::Loose;
        // Only these stretches need their words found one by one.
        let ruled = (!rules.is_default()).then_some(0..part.len());
        let broken = (joins && ruled.is_none()).then(|| breaks::stretches(part));
        let mut passed = 0;
        for slow in ruled
            .into_iter()
            .chain(broken.into_iter().flatten())
            .chain(std::iter::once(part.len()..part.len()))
        {
            let from = start + passed;
            self.scan(&part[passed..slow.start], |id, span| {
                visit(id, from + span.start..from + span.end)
            });
            let (from, stretch) = (start + slow.start, &part[slow.clone()]);
            let words = match joins {
                true => Either::Left(rules.unbroken_words(stretch)),
                false => Either::Right(rules.words(stretch)),
            };
            for span in words {
                self.folded.clear();
                rules.fold(&stretch[span.clone()], self.folding, &mut self.folded);
                visit(self.words.intern(&self.folded), from + span.start..from + span.end);
            }
            passed = slow.end;
        }
    }

    /// Calls `visit` with the id and span of each of the [`words`] of `text`, in order.
    #[inline]
    pub fn scan(&mut self, text: &str, mut visit: impl FnMut(u32, Range<usize>)) {
        let mut batch = self.batch.take().unwrap_or_default();
        let Batch { chunks, keys, guesses } = &mut *batch;
        let mut position = 0;
        while position < text.len() {
            let rest = &text.as_bytes()[position..];
            let (chunks, mut length) = chunks::find(rest, chunks);
            self.short.guess(rest, chunks, keys, guesses);
            for ((chunk, &guess), key) in chunks.iter().zip(&*guesses).zip(&*keys) {
                let [start, end] = chunk.map(|edge| position + usize::from(edge));
                if guess < IN_PARTS {
                    visit(guess, start..end);
                } else {
                    self.scan_chunk(&text[start..end], start, (*key, guess), &mut visit);
                }
            }
            if length == 0 {
                length = chunks::first_length(rest);
                self.scan_chunk(
                    &text[position..position + length],
                    position,
                    (Key::default(), UNKNOWN),
                    &mut visit,
                );
            }
            position += length;
        }
        self.batch = Some(batch);
    }

    #[inline(never)]
    fn scan_chunk(
        &mut self,
        chunk: &str,
        start: usize,
        (key, guess): (Key, u32),
        visit: &mut impl FnMut(u32, Range<usize>),
    ) {
        let reading = match chunk.len() {
            _ if guess != UNKNOWN => guess,
            ..=SHORT if !self.short.is_full() => self.read_short(key, chunk),
            ..=LONGEST_REMEMBERED => self.read_long(chunk),
            _ => {
                for word in words(chunk) {
                    visit(self.intern(&chunk[word.clone()]), start + word.start..start + word.end);
                }
                return;
            }
        };
        let Some(first) = reading.checked_sub(IN_PARTS) else {
            return visit(reading, start..start + chunk.len());
        };
        for part in self.parts[first as usize..].iter().map_while(|&part| part) {
            visit(part.id, start + usize::from(part.start)..start + usize::from(part.end));
        }
    }

    /// The id of `word`, taken whole and folded.
    pub fn intern(&mut self, word: &str) -> u32 {
        self.folded.clear();
        self.folding.fold(word, &mut self.folded);
        self.words.intern(&self.folded)
    }

    /// The folded word with this id.
    ///
    /// # Panics
    /// If the id is not from this lexicon.
    #[inline]
    pub fn word(&self, id: u32) -> &str {
        self.words.get(id)
    }

    /// The number of distinct words.
    #[allow(clippy::len_without_is_empty, reason = "it only bounds the ids")]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Keeps the words and their ids, and frees the rest.
    pub fn into_words(self) -> Interner {
        self.words
    }

    fn read_short(&mut self, key: Key, chunk: &str) -> u32 {
        self.short.get(key).unwrap_or_else(|| {
            // The key does not tell ASCII's capitals from its small letters.
            if may_depend_on_case(chunk) {
                return self.read_long(chunk);
            }
            let reading = self.read(chunk);
            self.short.insert(key, reading);
            reading
        })
    }

    fn read_long(&mut self, chunk: &str) -> u32 {
        let index = self.long.intern(chunk) as usize;
        if index == self.long_readings.len() {
            let reading = self.read(chunk);
            self.long_readings.push(reading);
        }
        self.long_readings[index]
    }

    fn read(&mut self, chunk: &str) -> u32 {
        if chunk.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return self.intern(chunk);
        }
        let first = self.parts.len() as u32;
        for span in words(chunk) {
            let id = self.intern(&chunk[span.clone()]);
            if span.len() == chunk.len() {
                return id;
            }
            self.parts.push(Some(Part { id, start: span.start as u8, end: span.end as u8 }));
        }
        self.parts.push(None);
        IN_PARTS + first
    }
}

/// Whether the case of an ASCII letter can change the chunk's words: beside a bracket, in Turkish,
/// or where it stands for a letter of another script.
fn may_depend_on_case(chunk: &str) -> bool {
    let is_telling = |sign: char| match sign {
        '(' | ')' | '·' | 'ı' | 'İ' | 'ğ' | 'Ğ' | '\u{306}' | '\u{307}' => true,
        '\0'..='\u{2FF}' | '\u{2000}'..='\u{20FF}' => class(sign) == Class::Bracket,
        _ => {
            class(sign) == Class::Bracket
                || matches!(sign.script(), Script::Greek | Script::Cyrillic)
        }
    };
    // Most chunks have only letters of ASCII and Latin-1, whose first byte is 0xC3.
    let is_usual =
        |byte: u8| byte.is_ascii_alphanumeric() | (byte == 0xC3) | (0x80..0xC0).contains(&byte);
    !chunk.bytes().fold(true, |all, byte| all & is_usual(byte))
        && chunk.bytes().any(|byte| byte.is_ascii_alphabetic())
        && chunk.chars().any(is_telling)
}
