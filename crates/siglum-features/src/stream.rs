//! A text as a row of term ids. Ids and buffers last from text to text.

use std::ops::Range;

use foldhash::HashMap;
use siglum_core::{Diagnostic, Result};
use siglum_text::{Interner, Lexicon, Text, Unit};

use crate::Feature::{
    CharNgrams, LemmaNgrams, Lemmas, MaskedNgrams, PartsOfSpeech, Punctuation, Style, WordNgrams,
    Words,
};
use crate::marks::{MARKS, push_masked, read_gap};
use crate::pairs::Pairs;
use crate::paper::{Grammar, Parsing};
use crate::{CountSettings, Feature};

#[derive(Default)]
pub(crate) struct Stream {
    feature: Feature,
    /// It folds case, as by default.
    lexicon: Lexicon,
    ngrams: Ngrams,
    pairs: Pairs,
    grammar: Option<Grammar>,
    /// What became of all the sentences that were parsed.
    pub(crate) parsing: Option<Parsing>,
    /// The current text's words, unless they are among its tokens.
    words: Vec<u32>,
    /// Where each word starts in the text, kept only when asked for.
    offsets: Vec<u32>,
    /// Its terms in order of their start, unless they are its words.
    terms: Vec<u32>,
    /// Where a word has any number of terms, the first term of each word.
    first_terms: Vec<u32>,
    joined: String,
}

#[derive(Default)]
struct Ngrams {
    names: Interner,
    /// A shortcut for n-grams that fit in a machine word. No word holds a NUL to confuse with padding.
    short: HashMap<u64, u32>,
}

/// Lets eight bytes be read at any n-gram.
const PADDING: &str = "\0\0\0\0\0\0\0\0";

impl Ngrams {
    #[inline(always)]
    fn id(&mut self, joined: &str, span: Range<usize>) -> u32 {
        match joined.as_bytes()[span.start..].first_chunk() {
            Some(&window) if (1..=8).contains(&span.len()) => {
                let key = u64::from_le_bytes(window) & (u64::MAX >> (64 - 8 * span.len()));
                self.short.get(&key).copied().unwrap_or_else(|| self.learn(key, &joined[span]))
            }
            _ => self.names.intern(&joined[span]),
        }
    }

    #[cold]
    fn learn(&mut self, key: u64, ngram: &str) -> u32 {
        let id = self.names.intern(ngram);
        self.short.insert(key, id);
        id
    }
}

impl Stream {
    pub(crate) fn new(settings: &CountSettings) -> Result<Self> {
        let mut stream = Self { feature: settings.feature(), ..Self::default() };
        if matches!(stream.feature, Style | Punctuation | MaskedNgrams(_)) {
            MARKS.iter().for_each(|mark| _ = stream.lexicon.intern(mark));
        } else if stream.feature == Feature::Grammar {
            stream.grammar =
                Some(Grammar::new(&Default::default(), settings.parse_cache.as_ref())?);
        }
        Ok(stream)
    }

    /// Makes `text` the current text, and gives its length in words.
    pub(crate) fn read(&mut self, text: &Text, keep_offsets: bool) -> Result<usize> {
        for buffer in [&mut self.words, &mut self.offsets, &mut self.terms, &mut self.first_terms] {
            buffer.clear();
        }
        match self.feature {
            Words | WordNgrams(_) | CharNgrams(_) => self.read_words(text, keep_offsets),
            Style | Punctuation | MaskedNgrams(_) => self.read_tokens(text, keep_offsets),
            Lemmas | LemmaNgrams(_) => self.read_lemmas(text)?,
            PartsOfSpeech(length) => self.read_tags(text, length)?,
            Feature::Grammar => self.read_rules(text)?,
            Feature::Several(_) => unreachable!("each kind has a stream of its own"),
        }
        match self.feature {
            WordNgrams(length) | LemmaNgrams(length) => self.join_words(length),
            CharNgrams(length) => self.read_char_ngrams(length),
            MaskedNgrams(length) => self.mask_tokens(length),
            Style => {
                self.pairs.interleave(&mut self.terms, &mut self.lexicon);
                self.first_terms.iter_mut().for_each(|first| *first *= 2);
            }
            _ => {}
        }
        Ok(self.words.len().max(self.first_terms.len()))
    }

    fn read_words(&mut self, text: &Text, keep_offsets: bool) {
        let Self { lexicon, words, offsets, .. } = self;
        if keep_offsets {
            lexicon.scan_text(text, |id, span| {
                words.push(id);
                offsets.push(span.start as u32);
            });
        } else {
            lexicon.scan_text(text, |id, _| words.push(id));
        }
    }

    fn read_lemmas(&mut self, text: &Text) -> Result<()> {
        for lemma in annotation(text, self.feature, &mut self.offsets)? {
            self.words.push(self.lexicon.intern(lemma));
        }
        Ok(())
    }

    /// Tags keep their case, which tells them apart in some schemes.
    fn read_tags(&mut self, text: &Text, length: usize) -> Result<()> {
        let tags = annotation(text, self.feature, &mut self.offsets)?;
        self.words.resize(tags.len(), 0);
        self.terms.extend(tags.windows(length).map(|run| self.ngrams.names.intern(&run.join(" "))));
        Ok(())
    }

    /// A mark goes with the word before it, or with the text's first word.
    fn read_tokens(&mut self, text: &Text, keep_offsets: bool) {
        let Self { lexicon, offsets, terms, first_terms, feature, .. } = self;
        let keep_words = *feature != Punctuation;
        let (content, mut passed) = (text.content().as_bytes(), text.body().start);
        lexicon.scan_text(text, |id, span| {
            read_gap(content.get(passed..span.start).unwrap_or_default(), terms);
            first_terms.push(terms.len() as u32);
            if keep_words {
                terms.push(id);
            }
            if keep_offsets {
                offsets.push(span.start as u32);
            }
            passed = span.end;
        });
        read_gap(content.get(passed..text.body().end).unwrap_or_default(), terms);
        first_terms.iter_mut().take(1).for_each(|first| *first = 0);
    }

    /// A sentence's rules are spread evenly over its words.
    fn read_rules(&mut self, text: &Text) -> Result<()> {
        self.read_words(text, true);
        let Some(grammar) = &self.grammar else { return Ok(()) };
        let (sentences, parsing) = grammar.rules(text.body_text())?;
        self.parsing = self.parsing.take().into_iter().chain([parsing]).reduce(Parsing::merge);
        for (span, rules) in sentences {
            let end = (text.body().start + span.end) as u32;
            let words = self.offsets.partition_point(|&start| start < end) - self.first_terms.len();
            let first = |word| (self.terms.len() + word * rules.len() / words) as u32;
            self.first_terms.extend((0..words).map(first));
            self.terms.extend(rules.iter().map(|rule| self.ngrams.names.intern(rule)));
        }
        Ok(())
    }

    fn mask_tokens(&mut self, length: usize) {
        let ngrams = (self.terms.len() + 1).saturating_sub(length);
        for start in 0..ngrams {
            self.joined.clear();
            for &token in &self.terms[start..start + length] {
                push_masked(self.lexicon.word(token), &mut self.joined);
                self.joined.push(' ');
            }
            self.terms[start] = self.ngrams.names.intern(self.joined.trim_end());
        }
        self.terms.truncate(ngrams);
    }

    fn join_words(&mut self, length: usize) {
        for window in self.words.windows(length) {
            self.joined.clear();
            self.joined.extend(window.iter().flat_map(|&id| [" ", self.lexicon.word(id)]).skip(1));
            self.terms.push(self.ngrams.names.intern(&self.joined));
        }
    }

    #[inline(never)] // Inside `read`, its loop runs out of registers.
    fn read_char_ngrams(&mut self, length: usize) {
        let Self { joined, first_terms, terms, ngrams, .. } = self;
        joined.clear();
        let mut characters = 0;
        for &id in &self.words {
            let word = self.lexicon.word(id);
            first_terms.push(characters as u32);
            characters += 1 + if word.is_ascii() { word.len() } else { word.chars().count() };
            joined.push_str(word);
            joined.push(' ');
        }
        joined.pop();
        let end = joined.len();
        joined.push_str(PADDING);
        // A predicted branch, so that the next n-gram need not wait for this byte.
        let next = |at: usize| match joined.as_bytes()[at] {
            ..0x80 => at + 1,
            lead => {
                std::hint::cold_path();
                at + lead.leading_ones() as usize
            }
        };
        let mut span = 0..joined.char_indices().nth(length).map_or(usize::MAX, |(at, _)| at);
        while span.end <= end {
            terms.push(ngrams.id(joined, span.clone()));
            span = next(span.start)..next(span.end);
        }
    }

    /// Where a word of the current text starts, if offsets were kept.
    pub(crate) fn offset(&self, word: usize) -> Option<usize> {
        self.offsets.get(word).map(|&offset| offset as usize)
    }

    /// The terms that start in a run of the current text's `words`.
    pub(crate) fn terms(&self, words: &Range<usize>) -> &[u32] {
        let are_words = matches!(self.feature, Words | Lemmas);
        let terms = if are_words { &self.words } else { &self.terms };
        let first = |word: usize| match self.first_terms.get(word) {
            _ if self.first_terms.is_empty() => word.min(terms.len()),
            first => first.map_or(terms.len(), |&term| terms.len().min(term as usize)),
        };
        &terms[first(words.start)..first(words.end)]
    }

    fn names_by_lexicon(&self) -> bool {
        matches!(self.feature, Words | Lemmas | Style | Punctuation)
    }

    /// The number of ids in use.
    pub(crate) fn distinct(&self) -> usize {
        if self.names_by_lexicon() { self.lexicon.len() } else { self.ngrams.names.len() }
    }

    /// The terms behind the ids.
    pub(crate) fn into_terms(self) -> Interner {
        if self.names_by_lexicon() { self.lexicon.into_words() } else { self.ngrams.names }
    }
}

/// The lemmas or tags of all the units, as the `feature` needs. Each starts with its unit.
fn annotation<'a>(
    text: &'a Text,
    feature: Feature,
    offsets: &mut Vec<u32>,
) -> Result<Vec<&'a str>> {
    let (id, are_tags) = (text.id(), matches!(feature, PartsOfSpeech(_)));
    let (entries, hint) = match are_tags {
        true => ("parts of speech", "give CoNLL-U, or TEI whose w have a pos, or count words"),
        false => ("lemmas", "give a table with a full lemmas column, or count words"),
    };
    let lacking = |place: &str| {
        Diagnostic::data(format!("the text {id:?} has no {entries} for {place}"))
            .about([id])
            .mend(hint)
    };
    if text.units().is_empty() {
        return Err(lacking("its words"));
    }
    let mut all = Vec::new();
    for unit in text.units() {
        let own = if are_tags { &unit.parts_of_speech } else { &unit.lemmas };
        let own = own.as_ref().ok_or_else(|| lacking(&unit.reference))?;
        all.extend(own.iter().map(String::as_str).filter(|&entry| entry != Unit::CONTINUED));
        offsets.resize(all.len(), unit.span.start as u32);
    }
    Ok(all)
}
