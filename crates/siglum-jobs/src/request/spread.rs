//! What a runner that spreads a search over many machines takes from a request.

use siglum_core::{Diagnostic, Result};
use siglum_search::{Preset, SearchSettings};
use siglum_text::{Corpus, ReadSettings, Text, WordRules};

use super::Request;
use crate::commands::Job;
use crate::options::input::Input;

impl Request {
    /// A search's settings, its rules for words, and the texts of its `ignore`. It serves Siglum's own
    /// crates.
    ///
    /// # Errors
    /// If the job is no search for passages or quotations, or as [`Request::run`].
    #[doc(hidden)]
    pub fn search_to_spread(&self) -> Result<(SearchSettings, WordRules, Vec<Text>)> {
        let Job::Search(search) = &self.job else {
            return Err(Diagnostic::usage("only a search can be spread"));
        };
        let settings = search.settings(self.seed)?;
        ensure!(
            settings.preset != Preset::Allusions,
            "allusions are found on one machine";
            "search for them there, or give {}", preset = "quotations"
        );
        ensure!(search.encoder.is_none(), "meanings are compared on one machine"; "leave out {}", encoder);
        self.reading.validate()?;
        let rules = WordRules::read(&self.reading)?;
        if search.ignore.is_empty() {
            return Ok((settings, rules, Vec::new()));
        }
        let origins = search.ignore.iter().map(Input::origin).collect::<Result<Vec<_>>>()?;
        let ignored = Corpus::gather(origins, &ReadSettings::default())?;
        Ok((settings, rules.clone(), ignored.with_word_rules(rules).load()?))
    }
}
