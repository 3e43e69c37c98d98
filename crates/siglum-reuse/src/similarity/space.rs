//! How alike a target unit is to one source unit, or to two in a row.

use siglum_core::progress::checkpoint;
use siglum_core::{Result, job, memory, message};

use crate::Method;
use crate::decoding::reading::Row;
use crate::similarity::meaning::Raised;
use crate::similarity::weighting::{Entry, Sparse, expected_entries, vectors};
use crate::texts::{Columns, Texts};
use crate::tuning::{DAMPING, SECOND_UNIT_COST};

/// About what the origins of one row take, with their probabilities.
pub(crate) const ROW_BYTES: u64 = 500;

pub(crate) struct Space {
    pub(crate) columns: Columns,
    vectors: Sparse,
    /// For each term, the columns that have it.
    postings: Sparse,
    squares: Vec<f32>,
    /// The reciprocal of each unit's damped length.
    scales: Vec<f32>,
    /// The same for each column joined to the next.
    pair_scales: Vec<f32>,
    second_unit_cost: f32,
    /// Where these are higher, they replace what the words give.
    pub(crate) raised: Raised,
}

/// One unit's vector written out in full, which makes each dot product with it a single pass.
pub(crate) struct Probe<'a> {
    vectors: &'a Sparse,
    weights: Vec<f32>,
    loaded: &'a [Entry],
}

impl Space {
    /// Refuses `work` on so many `rows` unless the space fits in memory with `more` bytes besides.
    pub(crate) fn require_room(
        texts: &Texts<'_>,
        method: Method,
        rows: usize,
        more: u64,
        work: &str,
    ) -> Result<()> {
        // The postings repeat the sources' entries, of which at least half are used.
        let entries =
            expected_entries(texts.all(), method) + expected_entries(&texts.sources, method) / 2;
        let bytes = (entries * size_of::<Entry>()) as u64 + rows as u64 * ROW_BYTES + more;
        let hint = message!("find the likely sources with {}, and give only those", job("search"));
        memory::require(bytes, work, hint)
    }

    pub(crate) fn new(texts: &Texts<'_>, method: Method) -> Self {
        let (damping, second_unit_cost) = match method {
            Method::Ngrams => (DAMPING, SECOND_UNIT_COST),
            Method::Lee => (0.0, 0.0),
        };
        let (vectors, columns) = (vectors(texts, method), texts.columns.clone());
        let lengths = || {
            let mut probe = Probe::new(&vectors);
            let with_itself_and_next = |unit| {
                probe.load(unit);
                (probe.dot(unit), if unit + 1 < columns.len() { probe.dot(unit + 1) } else { 0.0 })
            };
            (0..vectors.len()).map(with_itself_and_next).unzip::<_, _, Vec<f32>, Vec<f32>>()
        };
        let (postings, (squares, overlaps)) =
            rayon::join(|| vectors.transposed(columns.len()), lengths);
        let reciprocal_root = |square: f32| if square > 0.0 { square.sqrt().recip() } else { 0.0 };
        let scale = |square: f32| reciprocal_root(square + damping);
        let scales = squares.iter().copied().map(scale).collect();
        let joined = |column: usize| squares[column] + squares[column + 1] + 2.0 * overlaps[column];
        let pair_scales = (0..columns.len() - 1).map(joined).map(scale).collect();
        let raised = Raised::default();
        Self { columns, vectors, postings, squares, scales, pair_scales, second_unit_cost, raised }
    }

    pub(crate) fn rows(&self) -> usize {
        self.vectors.len() - self.columns.len()
    }

    fn unit(&self, row: usize) -> usize {
        self.columns.len() + row
    }

    /// For each term of a target unit, its weight there and the columns that have it.
    pub(crate) fn postings(&self, row: usize) -> impl Iterator<Item = (f32, &[Entry])> {
        checkpoint();
        let terms = self.vectors.row(self.unit(row)).iter();
        terms.map(|term| (term.weight, self.postings.row(term.index as usize)))
    }

    pub(crate) fn probe(&self) -> Probe<'_> {
        Probe::new(&self.vectors)
    }

    /// Readies `probe` for dot products of this row with columns.
    pub(crate) fn aim(&self, probe: &mut Probe<'_>, row: usize) {
        probe.load(self.unit(row));
    }

    #[inline]
    pub(crate) fn single(&self, row: usize, column: usize, dot: f32) -> f32 {
        dot * self.scales[self.unit(row)] * self.scales[column]
    }

    /// `dots` is the sum of the dot products with `column` and the next.
    #[inline]
    pub(crate) fn pair(&self, row: usize, column: usize, dots: f32) -> f32 {
        dots * self.scales[self.unit(row)] * self.pair_scales[column] - self.second_unit_cost
    }

    /// The plain cosine, which is 1 for equal units however short.
    pub(crate) fn cosine(&self, row: usize, column: usize, dot: f32) -> f64 {
        let squares = f64::from(self.squares[self.unit(row)]) * f64::from(self.squares[column]);
        if squares > 0.0 { (f64::from(dot) / squares.sqrt()).min(1.0) } else { 0.0 }
    }

    /// The terms that a row and a column share, each with its part of their dot product.
    pub(crate) fn shared_terms(&self, row: usize, column: usize) -> Vec<(u32, f32)> {
        let mut own = self.vectors.row(column).to_vec();
        own.sort_unstable_by_key(|term| term.index);
        let shared = |term: &Entry| {
            let at = own.binary_search_by_key(&term.index, |term| term.index).ok()?;
            Some((term.index, term.weight * own[at].weight))
        };
        self.vectors.row(self.unit(row)).iter().filter_map(shared).collect()
    }

    /// The dot products of one row with every column.
    pub(crate) fn dots(&self, row: usize, dots: &mut Vec<f32>) {
        dots.clear();
        dots.resize(self.columns.len(), 0.0);
        for (weight, postings) in self.postings(row) {
            postings.iter().for_each(|entry| dots[entry.index as usize] += weight * entry.weight);
        }
    }

    pub(crate) fn fill(&self, row: usize, Row { single, pair }: &mut Row) {
        self.dots(row, single);
        // As `pair` and `single`, in loops that use vector instructions.
        let (scale, cost) = (self.scales[self.unit(row)], self.second_unit_cost);
        let sums = single.iter().zip(&single[1..]).map(|(dot, next)| dot + next);
        pair.clear();
        pair.extend(sums.zip(&self.pair_scales).map(|(dots, other)| dots * scale * other - cost));
        single.iter_mut().zip(&self.scales).for_each(|(dot, other)| *dot = *dot * scale * other);
        for origin in self.raised.of(row) {
            let cell = &mut (if origin.first == origin.last { &mut *single } else { &mut *pair })
                [origin.first];
            *cell = cell.max(origin.similarity);
        }
    }
}

impl<'a> Probe<'a> {
    fn new(vectors: &'a Sparse) -> Self {
        Self { vectors, weights: vec![0.0; vectors.width], loaded: &[] }
    }

    fn load(&mut self, unit: usize) {
        self.loaded.iter().for_each(|term| self.weights[term.index as usize] = 0.0);
        self.loaded = self.vectors.row(unit);
        self.loaded.iter().for_each(|term| self.weights[term.index as usize] = term.weight);
    }

    pub(crate) fn dot(&self, column: usize) -> f32 {
        let product = |term: &Entry| self.weights[term.index as usize] * term.weight;
        // Four sums, because one would wait for each addition in turn.
        let (fours, rest) = self.vectors.row(column).as_chunks::<4>();
        let mut sums = [0.0; 4];
        for four in fours {
            sums.iter_mut().zip(four).for_each(|(sum, term)| *sum += product(term));
        }
        sums.into_iter().chain(rest.iter().map(product)).sum()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{numbered, seeded};

    type Bag = BTreeMap<String, f64>;

    fn plain_vectors(units: &[String], method: Method) -> Vec<Bag> {
        let terms = |unit: &String| -> Vec<String> {
            let spaced = format!(" {unit} ");
            let grams = (4..=spaced.len()).map(|end| spaced[end - 4..end].to_owned());
            match method {
                Method::Lee => unit.split(' ').map(str::to_owned).collect(),
                Method::Ngrams => grams.collect::<BTreeSet<_>>().into_iter().collect(),
            }
        };
        let vector = |unit| {
            let mut bag = Bag::new();
            for term in terms(unit) {
                let containing =
                    units.iter().filter(|other| terms(other).contains(&term)).count() as f64;
                let total = units.len() as f64;
                *bag.entry(term).or_default() += match method {
                    Method::Lee => (total / containing).ln(),
                    Method::Ngrams => ((total + 30.0) / containing).log(total + 30.0).sqrt(),
                };
            }
            bag
        };
        units.iter().map(vector).collect()
    }

    fn plain_similarity(target: &Bag, sources: &[Bag], damping: f64) -> f64 {
        let dot = |a: &Bag, b: &Bag| {
            a.iter().map(|(term, x)| x * b.get(term).unwrap_or(&0.0)).sum::<f64>()
        };
        let mut joined = Bag::new();
        sources
            .iter()
            .flatten()
            .for_each(|(term, x)| *joined.entry(term.clone()).or_default() += x);
        let lengths = (dot(target, target) + damping) * (dot(&joined, &joined) + damping);
        if lengths > 0.0 { dot(target, &joined) / lengths.sqrt() } else { 0.0 }
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn similarities_are_those_of_the_formulas(units in vec("[ab]{1,3}( [abc]{1,3}){0,5}", 3..8), lee: bool) {
            let (method, damping, cost) =
                if lee { (Method::Lee, 0.0, 0.0) } else { (Method::Ngrams, DAMPING, SECOND_UNIT_COST) };
            let columns = units.len() - 1;
            let (source, target) = ([numbered("s", &units[..columns])], numbered("t", &units[columns..]));
            let space = Space::new(&Texts::new(&source, &target).unwrap(), method);
            let (mut row, mut probe) = (Row::default(), space.probe());
            space.fill(0, &mut row);
            space.aim(&mut probe, 0);
            let bags = plain_vectors(&units, method);
            let plain = |part: &[Bag]| plain_similarity(&bags[columns], part, damping.into()) as f32;
            for column in 0..columns {
                prop_assert!((row.single[column] - plain(&bags[column..=column])).abs() < 1e-5);
                prop_assert!((row.single[column] - space.single(0, column, probe.dot(column))).abs() < 1e-5);
            }
            for column in 0..columns - 1 {
                prop_assert!((row.pair[column] + cost - plain(&bags[column..column + 2])).abs() < 1e-5);
            }
        }
    }
}
