mod shown;
mod translated;

use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};
use siglum_core::{Diagnostic, Kind, Result, message, setting};
use siglum_formats::{check_language, tmx};
use siglum_reuse::{
    AlignSettings, Alignment, Dictionary, Feature, Method, Model, Parallel, TranslationSettings,
    align, align_by, align_translation, align_translation_by,
};
use siglum_text::Text;

use super::sides;
use crate::options::lenient;
use crate::outputs::{Destination, WRITTEN};
use crate::record::Record;
use crate::study::{Outcome, Study, Task};
use crate::{EncoderOption, Input};

/// Find which verse, line or sentence of a text came from where.
///
/// Only likely pairs of units are compared, unless `exact` is given or the method is lee.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum align --source Mark.tsv --target Luke.tsv
  siglum align --source Mark.tsv Matt.tsv --target Luke.tsv --range 22-24 --format csv
  siglum align --source de.txt --target fr.txt --translation --tmx both.tmx --languages de,fr
  siglum align --source Kings.tsv --target Hebrew.tsv --encoder sentence-transformers/LaBSE")]
#[serde(default)]
#[non_exhaustive]
pub struct Align {
    /// The texts that were drawn on.
    #[arg(long, value_name = "TEXT", required = true, num_args = 1..)]
    pub source: Vec<Input>,
    /// The one text that drew on them.
    #[arg(long, value_name = "TEXT", required = true)]
    pub target: Option<Input>,
    /// Takes the target for a translation of its one source, in any language and the same order.
    #[arg(long)]
    pub translation: bool,
    /// A sentence encoder, with which units are compared by meaning too: its folder, or its name on the
    /// Hugging Face hub, such as sentence-transformers/LaBSE, which is then downloaded.
    #[arg(long, value_name = "MODEL")]
    pub encoder: Option<EncoderOption>,
    /// For a translation, a table of words with the columns source and target. None is needed.
    #[arg(long, value_name = "TABLE")]
    pub dictionary: Option<PathBuf>,
    /// ngrams, the default, which suits any text, or lee, the model of Lee (2007) on lemmas.
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "lenient::name")]
    pub method: Option<Method>,
    /// A trained model, in place of `method`.
    #[arg(long, value_name = "MODEL")]
    pub model: Option<PathBuf>,
    /// The similarity at which a link begins to pay; a lower one finds more. By default the
    /// model's.
    #[arg(long, value_name = "NUMBER")]
    pub threshold: Option<f64>,
    /// The only features that stay switched on, of similarity, block, proximity and order.
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[serde(deserialize_with = "lenient::names")]
    pub features: Vec<Feature>,
    /// The part of the target to align, such as 22:1-24:53. All of it by default.
    #[arg(long, value_name = "RANGE")]
    pub range: Option<String>,
    /// Compares every pair of units, which is slower.
    #[arg(long)]
    pub exact: bool,
    /// Leaves out the word-by-word alignment of each link.
    #[arg(long)]
    pub no_words: bool,
    /// The table of decisions that an earlier report saved. Each is shown at its link again.
    #[arg(long, value_name = "TABLE")]
    pub decisions: Option<PathBuf>,
    /// For `tmx`, the tags of the source's language and the target's, such as de,fr. By default each
    /// text's metadata field `language`.
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    pub languages: Vec<String>,
    /// A file for a translation's groups, as TMX.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub tmx: Option<PathBuf>,
    /// A file for the words that answer to each other in a translation, as CSV.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub lexicon: Option<PathBuf>,
}

impl Task for Align {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        if self.translation {
            return self.translate(study);
        }
        ensure!(
            self.dictionary.is_none() && self.tmx.is_none() && self.lexicon.is_none() && self.languages.is_empty(),
            "{}, {}, {} and {} are for a translation", dictionary, tmx, languages, lexicon;
            "add {}, or leave them out", translation
        );
        let settings = self.settings(study)?;
        let decisions = study.decisions(&self.decisions)?;
        let texts = sides::load(study, &self.source, &self.target)?;
        let (sources, target) = sides::split(&texts);
        let found = match &self.encoder {
            Some(encoder) => align_by(sources, target, &*encoder.open()?, &settings)?,
            None => align(sources, target, &settings)?,
        };
        let record =
            Record::of(&settings).with("/exact", !found.pruned).with_any("/encoder", &self.encoder);
        let parallels = parallels(&found);
        Ok(Outcome::new(found, record).about(texts).decided(decisions, &parallels))
    }

    fn destinations(&self) -> Vec<Destination<'_>> {
        vec![Destination::file("tmx", &self.tmx), Destination::file("lexicon", &self.lexicon)]
    }
}

impl Align {
    fn translate(&self, study: &mut Study<'_>) -> Result<Outcome> {
        ensure!(
            self.method.is_none() && self.model.is_none() && self.threshold.is_none() && self.features.is_empty() && !self.exact,
            "a {} is aligned by a model of its own", translation;
            "leave out {}, {}, {}, {} and {}", method, model, threshold, features, exact
        );
        ensure!(matches!(self.languages.len(), 0 | 2), "{} has not two tags", languages; "give the source's and the target's, such as de,fr");
        self.languages.iter().try_for_each(|tag| check_language(tag.trim()))?;
        let mut settings = TranslationSettings::default();
        settings.range.clone_from(&self.range);
        settings.words = !self.no_words;
        if let Some(path) = &self.dictionary {
            settings.dictionary = Dictionary::read(study.file(path)?, &study.reading_whole())?;
        }
        let decisions = study.decisions(&self.decisions)?;
        let texts = sides::load(study, &self.source, &self.target)?;
        let [source, target] = &texts[..] else {
            return Err(usage!("{} has several texts", source; "give the one that was translated"));
        };
        let found = match &self.encoder {
            Some(encoder) => align_translation_by(source, target, &*encoder.open()?, &settings)?,
            None => align_translation(source, target, &settings)?,
        };
        let languages = self.languages_of([source, target]);
        if self.tmx.is_some() && languages.is_none() {
            let warning =
                Diagnostic::new(Kind::Setting, "the TMX file does not name its languages");
            study.warn([warning.mend(message!(
                "give {}, since a translator's program needs them",
                setting("languages")
            ))]);
        }
        let languages = languages.unwrap_or(["und-x-source", "und-x-target"]);
        study.outputs.export(&self.tmx, || tmx(&found, [source, target], languages))?;
        study
            .outputs
            .stream(&self.lexicon, |out| translated::lexicon_table(&found).write_csv(out))?;
        let record =
            Record::of(&settings).with("/translation", true).with_any("/encoder", &self.encoder);
        let parallels = parallels(&found.alignment);
        Ok(Outcome::new(found, record).about(texts).decided(decisions, &parallels))
    }

    fn languages_of<'a>(&'a self, texts: [&'a Text; 2]) -> Option<[&'a str; 2]> {
        let [source, target] = [0, 1].map(|side| {
            let tag = self
                .languages
                .get(side)
                .map(|tag| tag.trim())
                .or_else(|| texts[side].metadata("language"));
            tag.filter(|tag| check_language(tag).is_ok())
        });
        Some([source?, target?])
    }

    fn settings(&self, study: &mut Study<'_>) -> Result<AlignSettings> {
        let mut model = match (&self.model, self.method) {
            (Some(_), Some(_)) => {
                return Err(usage!("a model has its own method"; "give {} or {}", model, method));
            }
            (Some(path), None) => {
                let model = Model::load(study.file(path)?)?;
                study.adopt_rules(model.word_rules(), "model")?;
                model
            }
            (None, method) => Model::built_in(method.unwrap_or_default()),
        };
        if !self.features.is_empty() {
            model = model.keeping(&self.features);
        }
        let mut weights = model.weights();
        weights.threshold = self.threshold.unwrap_or(weights.threshold);
        let mut settings = AlignSettings::default();
        settings.model = model.with_weights(weights)?;
        settings.exact = self.exact;
        settings.range.clone_from(&self.range);
        settings.words = !self.no_words;
        Ok(settings)
    }
}

fn parallels(found: &Alignment) -> Vec<Parallel> {
    found.links.iter().map(|link| link.parallel(found.sources.len())).collect()
}
