//! The texts of a saved index, of which only what a method asks for is read.

mod catalogue;
mod extracts;
mod frequencies;
mod glossary;
mod leaves;
mod places;
mod scratch;
mod seeds;
mod spill;
mod terms;
mod text;
mod tiles;

use siglum_core::Result;

pub(crate) use self::catalogue::Catalogue;
pub(crate) use self::extracts::quote;
use self::terms::Sequences;
use super::scope::count_pairs;
use super::{Follower, Source, Terms};
use crate::Role;
use crate::outcome::Findings;
use crate::words::prepare::Words;

pub(crate) struct Stored<'a> {
    pub(crate) catalogue: &'a Catalogue<'a>,
    /// Numbered on from the stored texts. There are none if those are compared as equals.
    pub(crate) targets: Vec<Words>,
}

impl Source for Stored<'_> {
    fn pairs(&self) -> (u64, u64) {
        let (Catalogue { index, settings, role, .. }, mut all) = (self.catalogue, [0; 3]);
        all[*role as usize] = u64::from(index.texts()) - index.left_out.texts;
        all[Role::Target as usize] = self.targets.len() as u64;
        let given = self.targets.iter().filter_map(|text| text.layout.identity.named_series());
        let may_share = *role == Role::Both || given.clone().next().is_some();
        let stored = self.catalogue.searched().take_while(|_| may_share);
        let stored = stored.filter_map(|entry| Some((entry.row.series()?, *role)));
        count_pairs(all, stored.chain(given.map(|series| (series, Role::Target))), settings.within)
    }

    fn places(self, follower: &impl Follower) -> Result<Findings> {
        match self.catalogue.role {
            Role::Both => self.catalogue.among_themselves(follower),
            _ => self.catalogue.against(self.targets, follower),
        }
    }

    fn terms(self, further: usize) -> Result<impl Terms> {
        Sequences::new(self.catalogue, self.targets, further)
    }
}
