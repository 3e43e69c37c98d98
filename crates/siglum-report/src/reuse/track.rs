//! Several texts laid end to end along an axis.

use siglum_text::{CharOffsets, Text};

use super::Passage;

/// With more named stretches than this, the next larger division is used.
const MOST_STRETCHES: usize = 70;

pub(super) struct Track<'a> {
    texts: &'a [&'a Text],
    offsets: Vec<CharOffsets<'a>>,
    /// Where each text starts, in characters, and then the total.
    starts: Vec<usize>,
}

impl<'a> Track<'a> {
    pub(super) fn new(texts: &'a [&'a Text]) -> Self {
        let offsets: Vec<_> = texts.iter().map(|text| CharOffsets::new(text.content())).collect();
        let mut starts = vec![0];
        for (index, offsets) in offsets.iter().enumerate() {
            starts.push(starts[index] + offsets.at(usize::MAX));
        }
        Self { texts, offsets, starts }
    }

    pub(super) fn length(&self) -> usize {
        self.starts[self.texts.len()]
    }

    fn at(&self, text: usize, byte: usize) -> usize {
        self.starts[text] + self.offsets[text].at(byte)
    }

    pub(super) fn place(&self, passage: &Passage<'_>) -> (f64, f64) {
        (
            self.at(passage.index, passage.span.start) as f64,
            self.at(passage.index, passage.span.end) as f64,
        )
    }

    pub(super) fn title(&self, role: &str) -> String {
        match self.texts {
            [text] if self.stretches().is_empty() => format!("{role}: {} (characters)", text.id()),
            [text] => format!("{role}: {}", text.id()),
            _ => format!("{role}s"),
        }
    }

    /// Where each text starts or, in a single text, each chapter or book that its references name.
    pub(super) fn stretches(&self) -> Vec<(usize, String)> {
        if self.texts.len() != 1 {
            return self
                .starts
                .iter()
                .copied()
                .zip(self.texts.iter().map(|text| text.id().to_owned()))
                .collect();
        }
        let chapters = self.divisions(parent);
        let books = self.divisions(|reference| parent(parent(reference)));
        let (chosen, shared) = match &books[..] {
            [(_, book)] => (&chapters, book.len()),
            _ if chapters.len() > MOST_STRETCHES / 2 && books.len() <= MOST_STRETCHES => {
                (&books, 0)
            }
            _ => (&chapters, 0),
        };
        if chosen.len() < 2 || chosen.iter().all(|(_, name)| name.is_empty()) {
            return Vec::new();
        }
        let own = |name: &str| name[shared..].trim_start_matches(SEPARATORS).to_owned();
        chosen.iter().map(|&(start, name)| (start, own(name))).collect()
    }

    fn divisions(&self, name: impl Fn(&str) -> &str) -> Vec<(usize, &'a str)> {
        let units = self.texts[0].units();
        let runs = units.chunk_by(|a, b| name(&a.reference) == name(&b.reference));
        runs.map(|run| (self.at(0, run[0].span.start), name(&run[0].reference))).collect()
    }
}

const SEPARATORS: [char; 3] = ['.', ':', ' '];

/// `Luke.9` for `Luke.9.30`.
fn parent(reference: &str) -> &str {
    reference.rfind(SEPARATORS).map_or("", |end| &reference[..end])
}
