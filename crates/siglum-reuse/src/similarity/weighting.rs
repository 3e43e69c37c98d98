//! The one tf-idf weighting, and the units of an alignment as vectors under it.

use foldhash::HashMap;
use siglum_core::progress::checkpoint;
use siglum_text::{Folding, Lexicon};

use crate::Method;
use crate::texts::{Divided, Texts};
use crate::tuning::{LEMMA_WORTH, UNSEEN_UNITS};

/// The inverse document frequency of a term found in `containing` of `units` units.
fn idf(units: u64, containing: u64) -> f64 {
    (units as f64 / containing as f64).ln()
}

/// A non-zero cell of a sparse row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) index: u32,
    pub(crate) weight: f32,
}

/// Sparse rows, laid end to end.
pub(crate) struct Sparse {
    entries: Vec<Entry>,
    starts: Vec<usize>,
    pub(crate) width: usize,
}

impl Sparse {
    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[Entry] {
        &self.entries[self.starts[row]..self.starts[row + 1]]
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The transpose of the first `rows` rows.
    pub(crate) fn transposed(&self, rows: usize) -> Self {
        let entries = &self.entries[..self.starts[rows]];
        let mut starts = vec![0; self.width + 1];
        entries.iter().for_each(|entry| starts[entry.index as usize + 1] += 1);
        (0..self.width).for_each(|index| starts[index + 1] += starts[index]);
        let (mut next, mut entries) = (starts.clone(), vec![Entry::default(); entries.len()]);
        for row in 0..rows {
            for entry in self.row(row) {
                let slot = &mut next[entry.index as usize];
                entries[*slot] = Entry { index: row as u32, weight: entry.weight };
                *slot += 1;
            }
        }
        Self { entries, starts, width: rows }
    }
}

/// A unit has at most one 4-gram for each byte, and far fewer words.
pub(crate) fn expected_entries<'a>(
    texts: impl IntoIterator<Item = &'a Divided<'a>>,
    method: Method,
) -> usize {
    let bytes: usize = texts.into_iter().map(|text| text.text.body().len()).sum();
    if method == Method::Lee { bytes / 4 } else { bytes }
}

/// A row for each unit, the sources' first, and a column for each term.
pub(crate) fn vectors(texts: &Texts<'_>, method: Method) -> Sparse {
    let mut counter = Counter::default();
    let (mut forms, mut lemmas) = (Lexicon::new(Folding::Loose), Lexicon::new(Folding::Case));
    let have_lemmas = texts.have_lemmas();
    let (mut words, mut spellings) = (Vec::new(), HashMap::default());
    counter.entries.reserve(expected_entries(texts.all(), method));
    for text in texts.all() {
        for unit in text.units.iter() {
            checkpoint();
            let supplied = unit.lemmas.as_ref().filter(|_| have_lemmas);
            for lemma in supplied
                .into_iter()
                .flatten()
                .filter(|&lemma| lemma != siglum_text::Unit::CONTINUED)
            {
                // Folding is slow outside ASCII, so each spelling is folded once.
                let id = *spellings.entry(lemma).or_insert_with(|| lemmas.intern(lemma));
                counter.count(LEMMA | u64::from(id));
            }
            words.clear();
            if method == Method::Ngrams || supplied.is_none() {
                forms.scan_part(text.text, unit.span.clone(), |word, _| words.push(word));
            }
            match method {
                Method::Ngrams => counter.count_grams(words.iter().map(|&word| forms.word(word))),
                Method::Lee => words.iter().for_each(|&id| counter.count(FORM | u64::from(id))),
            }
            counter.close_unit();
        }
    }
    counter.weigh(method)
}

// A 4-gram's key is four characters of 16 bits each; a script beyond them shares its codes with
// another script. U+FFFF and U+FFFE are not characters, so they mark the ids of lemmas and forms.
const LEMMA: u64 = 0xFFFF << 48;
const FORM: u64 = 0xFFFE << 48;

#[derive(Clone, Copy)]
struct Tally {
    is_lemma: bool,
    units: u32,
    /// One past its latest entry.
    latest: usize,
}

#[derive(Default)]
struct Counter {
    ids: HashMap<u64, u32>,
    tallies: Vec<Tally>,
    entries: Vec<Entry>,
    starts: Vec<usize>,
    unit_start: usize,
}

impl Counter {
    #[inline]
    fn count(&mut self, key: u64) {
        let index = *self.ids.entry(key).or_insert_with(|| {
            self.tallies.push(Tally { is_lemma: key >= LEMMA, units: 0, latest: 0 });
            self.tallies.len() as u32 - 1
        });
        let tally = &mut self.tallies[index as usize];
        if tally.latest > self.unit_start {
            self.entries[tally.latest - 1].weight += 1.0;
        } else {
            self.entries.push(Entry { index, weight: 1.0 });
            (tally.units, tally.latest) = (tally.units + 1, self.entries.len());
        }
    }

    /// Counts the 4-grams of the words, written with a space on each side of each.
    fn count_grams<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        let mut window = u64::from(b' ');
        let mut shift_in = |character: char| {
            window = window << 16 | u64::from(character as u16);
            if window >> 48 != 0 {
                self.count(window);
            }
        };
        for word in words {
            word.chars().for_each(&mut shift_in);
            shift_in(' ');
        }
    }

    fn close_unit(&mut self) {
        self.starts.push(self.unit_start);
        self.unit_start = self.entries.len();
    }

    fn weigh(self, method: Method) -> Sparse {
        let Self { tallies, mut entries, mut starts, .. } = self;
        let units = starts.len() as u64;
        let weight = |tally: &Tally| match method {
            Method::Lee => idf(units, tally.units.into()) as f32,
            // The root, so that a dot product is the summed idf of the shared terms.
            Method::Ngrams => {
                let rarity =
                    idf(units + UNSEEN_UNITS, tally.units.into()) / idf(units + UNSEEN_UNITS, 1);
                (if tally.is_lemma { LEMMA_WORTH * rarity } else { rarity }).sqrt() as f32
            }
        };
        let weights: Vec<f32> = tallies.iter().map(weight).collect();
        for entry in &mut entries {
            let count = if method == Method::Lee { entry.weight } else { 1.0 };
            entry.weight = count * weights[entry.index as usize];
        }
        starts.push(entries.len());
        Sparse { entries, starts, width: tallies.len() }
    }
}
