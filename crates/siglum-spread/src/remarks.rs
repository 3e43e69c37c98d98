//! The figures that the shards reported, as the warnings of a local search.

use std::collections::BTreeMap;

use siglum_core::wording::counted_as;
use siglum_core::{Diagnostic, Kind};
use siglum_search::warnings::{nothing_ignored, of_caps, why_nothing};
use siglum_search::{Compared, Dropped};

use crate::Plan;

impl Plan {
    /// `figures` are the sums of the letters' counts by kind. If nothing matched, the runner adds the
    /// `pairs` of texts in the search's scope, and those left out as of the `same_series`.
    pub fn warnings(&self, figures: &BTreeMap<String, u64>) -> Vec<Diagnostic> {
        let figure = |name: &str| figures.get(name).copied().unwrap_or(0);
        let (mut compared, mut dropped) = (Compared::default(), Dropped::default());
        [compared.pairs, compared.same_series, compared.candidates] =
            ["pairs", "same_series", "candidates"].map(figure);
        [dropped.repeated_phrases, dropped.stock_phrases, dropped.seeds] =
            ["repeated_phrases", "stock_phrases", "seeds_dropped"].map(figure);
        [dropped.overshadowed, dropped.near_misses] = ["overshadowed", "near_misses"].map(figure);
        let words = figure("words") + figure("ignored_words");
        let why = || why_nothing(compared, words, dropped.near_misses, &self.settings);
        let mut all = Vec::from_iter((figure("matches_found") == 0).then(why));
        all.extend(of_caps(dropped, figure("matches_found") > 0, &self.settings));
        if let count @ 1.. = figure("unclear_dates") {
            let dates = counted_as(count, "date is", "dates are");
            let warning =
                Diagnostic::new(Kind::Labels, format!("{dates} unclear, and taken as none"));
            all.push(warning.mend("write dates as 1851-03-02, 1851, 19 BC or 179 AH"));
        }
        if let count @ 1.. = figure("later_sources") {
            let matches = counted_as(count, "match has", "matches have");
            let fault =
                "a source that is dated later than the target, so the borrowing ran the other way";
            all.push(Diagnostic::new(Kind::Labels, format!("{matches} {fault}")));
        }
        if self.ignored.is_some() && figure("ignored_words") == 0 {
            all.push(nothing_ignored());
        }
        all
    }
}
