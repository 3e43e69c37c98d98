//! Several kinds of term at once. Each term is named by its kind and itself, as in `chars:3=the`.

use std::fmt;

use siglum_core::{Diagnostic, Result};
use siglum_text::Interner;

use crate::{Counts, Feature};

const MOST: usize = 4;

/// Two to four kinds of term, whose names are joined by `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Several([Option<u8>; MOST]);

/// Every single feature. A feature cannot hold others and be `Copy`, so it holds their places here.
fn singles() -> impl Iterator<Item = Feature> {
    use Feature::*;
    let runs = [WordNgrams, CharNgrams, MaskedNgrams, LemmaNgrams, PartsOfSpeech];
    let runs = runs.into_iter().flat_map(|run| (1..=20).map(run));
    [Words, Lemmas, Style, Punctuation, Grammar].into_iter().chain(runs)
}

impl Several {
    /// None if the `features` are too many, or one is there twice.
    pub(crate) fn of(features: &[Feature]) -> Option<Self> {
        let mut places = [None; MOST];
        for (at, feature) in features.iter().enumerate() {
            let place = singles().position(|single| single == *feature)? as u8;
            *places.get_mut(at).filter(|_| !features[..at].contains(feature))? = Some(place);
        }
        Some(Self(places))
    }

    /// The kinds, in the order in which they were named.
    pub fn features(self) -> Vec<Feature> {
        self.0.into_iter().filter_map(|place| singles().nth(place?.into())).collect()
    }
}

impl fmt::Display for Several {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        to.write_str(&Vec::from_iter(self.features().iter().map(Feature::to_string)).join("+"))
    }
}

pub(crate) fn named(feature: Feature, term: &str) -> String {
    format!("{feature}={term}")
}

/// Sets the `counted` kinds side by side. A sample's length is that in the first.
pub(crate) fn join(several: Several, counted: Vec<Counts>) -> Result<Counts> {
    let mut kinds = counted.into_iter();
    let mut all = kinds.next().ok_or_else(|| Diagnostic::usage("no feature is named"))?;
    let rename = |counts: &Counts, to: &mut Interner| {
        (0..counts.terms.len() as u32)
            .for_each(|id| _ = to.intern(&named(counts.feature, counts.terms.get(id))));
    };
    let mut terms = Interner::default();
    rename(&all, &mut terms);
    for kind in kinds {
        if !kind.samples().iter().map(|own| &own.id).eq(all.samples().iter().map(|own| &own.id)) {
            let problem = format!(
                "{} and {} divide the texts into different samples",
                all.feature, kind.feature
            );
            return Err(Diagnostic::data(problem).mend("count whole texts"));
        }
        let offset = terms.len() as u32;
        rename(&kind, &mut terms);
        for (row, more) in all.rows.iter_mut().zip(kind.rows) {
            row.extend(more.into_iter().map(|(term, count)| (term + offset, count)));
        }
        all.parts.iter_mut().zip(kind.parts).for_each(|(parts, more)| parts.append(more));
        let new = kind.warnings.into_iter().filter(|warning| !all.warnings.contains(warning));
        all.warnings.extend(Vec::from_iter(new));
    }
    (all.feature, all.terms) = (Feature::Several(several), terms);
    Ok(all)
}
