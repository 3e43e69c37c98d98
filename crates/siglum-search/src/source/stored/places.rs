//! Where the stored texts share phrases with some targets.

use rayon::prelude::*;
use siglum_core::Result;
use siglum_core::progress::{Stage, announce};

use super::catalogue::Catalogue;
use super::frequencies::Frequencies;
use super::seeds::Seeker;
use super::spill::OfTarget;
use super::text::StoredText;
use crate::outcome::Findings;
use crate::source::{Follower, Pair, Partners};
use crate::words::document::Document;
use crate::words::join::Seed;
use crate::words::prepare::Words;
use crate::words::weigh::weigh;

impl Catalogue<'_> {
    /// The `targets` are in order of number.
    pub(super) fn against(
        &self,
        targets: Vec<Words>,
        follower: &impl Follower,
    ) -> Result<Findings> {
        announce("looking up");
        let frequencies = Frequencies::new(self, &targets);
        let weigh = |text| weigh(text, &frequencies.known, None);
        let targets: Vec<Document> = targets.into_par_iter().map(weigh).collect();
        let words = frequencies.known.total - self.index.left_out.words;
        let (spill, dropped) = Seeker { catalogue: self, targets: &targets }.seek(words)?;
        self.reader.intact()?;

        let stage = Stage::new("aligning", targets.len());
        let follow = |(pairs, seeds): (_, OfTarget)| {
            let target = targets.partition_point(|text| text.layout.identity.number < seeds.target);
            follower.follow(&targets[target], pairs, (&frequencies, seeds))
        };
        let found = spill.targets().par_bridge().map(|seeds| stage.step(|| follow(seeds?)));
        let found = Findings::gather(found);
        self.reader.intact()?;
        Ok(found?.without(dropped))
    }
}

impl<'a> Partners for (&'a Frequencies<'a>, OfTarget) {
    type Text = StoredText<'a>;

    fn text(&self, source: u32) -> StoredText<'a> {
        StoredText::new(self.0, source)
    }

    fn seeds(&mut self, pair: &Pair) -> Result<&[Seed]> {
        self.1.read(pair.seeds.clone())
    }
}
