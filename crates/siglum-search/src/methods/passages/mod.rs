//! Passages and quotations: each place where two texts share a rare phrase is extended word by word.

mod abridge;
mod aligner;
mod columns;
mod corroborate;
mod cover;
mod edges;
mod extend;
mod fragment;
mod grow;
mod link;
mod pair;
mod path;
mod scoring;
mod screen;
mod stretch;
mod tuning;

use siglum_core::Result;

pub use self::aligner::{Aligner, turn};
pub use self::screen::may_grow;
use crate::outcome::Findings;
use crate::source::{Follower, Pair, Partners};
use crate::words::document::{APPROACHED, Document, Weighed};
use crate::words::layout::{Laid, partition_point};
use crate::{Match, SearchSettings};

pub(super) struct Passages<'a>(pub(super) &'a SearchSettings);

impl Follower for Passages<'_> {
    fn follow(
        &self,
        target: &Document,
        mut pairs: Vec<Pair>,
        mut partners: impl Partners,
    ) -> Result<Findings> {
        let mut aligner = Aligner::new(target, pairs.len(), self.0);
        // With fewer sources, their order cannot matter.
        if pairs.len() > self.0.max_repeats {
            pairs.sort_by_cached_key(|pair| {
                turn(partners.text(pair.source).layout().identity(), pair.seeds.len())
            });
        }
        for pairs in pairs.chunks(APPROACHED / 2) {
            pairs.iter().for_each(|pair| partners.approach(pair));
            for pair in pairs {
                aligner.add(&partners.text(pair.source), partners.seeds(pair)?);
            }
        }
        let Aligner { matches, dropped, .. } = aligner;
        Ok(Findings { matches, dropped, candidates: pairs.len() as u64 })
    }

    /// The order matters only once a word is in long matches with as many sources as the cap allows.
    fn needs_no_order(&self, target: &Document, matches: &[Match]) -> bool {
        let (layout, mut edges) = (&target.layout, Vec::new());
        let spans = matches.iter().flat_map(|found| [&found.source, &found.target]);
        for span in spans.filter(|span| span.text == layout.identity.number as usize) {
            let word =
                |byte| partition_point(0..layout.len(), |word| layout.word(word).start < byte);
            if word(span.end) - word(span.start) >= tuning::LONG_MATCH {
                edges.extend([(span.start, 1), (span.end, -1)]);
            }
        }
        edges.sort_unstable();
        let mut depths = edges.into_iter().scan(0_isize, |depth, (_, step)| {
            *depth += step;
            Some(*depth)
        });
        depths.all(|depth| depth < self.0.max_repeats as isize)
    }
}
