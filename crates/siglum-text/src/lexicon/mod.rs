//! The fast way from a text to word ids: [`words`] and [`Folding`] run once for each distinct
//! chunk, and their answer is remembered.

mod chunks;
mod interner;
mod short;

use std::ops::Range;

pub use interner::Interner;
use short::{Key, SHORT, ShortTable};

use crate::{Folding, words};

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
#[derive(Clone, Debug)]
pub struct Lexicon {
    folding: Folding,
    words: Interner,
    short: ShortTable,
    long: Interner,
    long_readings: Vec<u32>,
    /// The words of chunks, each list closed by `None`.
    parts: Vec<Option<Part>>,
    folded: String,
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
        Self {
            folding,
            words: Interner::default(),
            short: ShortTable::default(),
            long: Interner::default(),
            long_readings: Vec::new(),
            parts: Vec::new(),
            folded: String::new(),
        }
    }

    /// Calls `visit` with the id and span of each of the [`words`] of `text`, in order.
    #[inline]
    pub fn scan(&mut self, text: &str, mut visit: impl FnMut(u32, Range<usize>)) {
        let bytes = text.as_bytes();
        chunks::for_each_batch(bytes, |batch| {
            for &[start, end] in batch {
                let reading = if end - start <= SHORT {
                    let key = Key::new(&bytes[start..], end - start);
                    self.short.get(key).unwrap_or_else(|| self.learn_short(key, &text[start..end]))
                } else if end - start <= LONGEST_REMEMBERED {
                    self.read_long(&text[start..end])
                } else {
                    for word in words(&text[start..end]) {
                        let span = start + word.start..start + word.end;
                        visit(self.intern(&text[span.clone()]), span);
                    }
                    continue;
                };
                if reading < IN_PARTS {
                    visit(reading, start..end);
                    continue;
                }
                for part in
                    self.parts[(reading - IN_PARTS) as usize..].iter().map_while(|&part| part)
                {
                    visit(part.id, start + usize::from(part.start)..start + usize::from(part.end));
                }
            }
        });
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
    pub fn word(&self, id: u32) -> &str {
        self.words.get(id)
    }

    /// The number of distinct words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether no word has been seen.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Keeps the words and their ids, and frees the rest.
    pub fn into_words(self) -> Interner {
        self.words
    }

    #[inline(never)]
    fn learn_short(&mut self, key: Key, chunk: &str) -> u32 {
        let reading = self.read(chunk);
        self.short.insert(key, reading);
        reading
    }

    #[inline(never)]
    fn read_long(&mut self, chunk: &str) -> u32 {
        let index = self.long.intern(chunk) as usize;
        if index == self.long_readings.len() {
            let reading = self.read(chunk);
            self.long_readings.push(reading);
        }
        self.long_readings[index]
    }

    fn read(&mut self, chunk: &str) -> u32 {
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
