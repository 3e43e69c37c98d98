mod counted;
mod network;
mod phrases;
mod shown;

use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_formats::{
    gephi_borrowings, gephi_parties, pan_detections, passim_clusters, passim_pairs, read_pan_pairs,
};
use siglum_search::{
    Index, Match, Network, Preset, SearchSettings, Searcher, Synonyms, field_named,
};
use siglum_text::Text;

use self::shown::Searched;
use super::index::{self, with_index};
use crate::options::{lenient, memory};
use crate::outputs::{Destination, WRITTEN, about_files};
use crate::record::Record;
use crate::study::{Outcome, Study, Task};
use crate::{EncoderOption, Input};

/// The words of an index that a report can show on either side of a match.
const MARGIN: usize = 40;

/// Find the passages that the texts of a corpus share.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum search newspapers.jsonl --passim-clusters reprints.jsonl
  siglum search --source kings.tsv --target chronicles.tsv
  siglum search --source bible.tsv --target sermons/ --preset quotations --format csv
  siglum search --source aeneid.tess --target argonautica.tess --preset allusions
  siglum search poets/ --metadata dates.csv --group-by author --edges edges.csv
  siglum search essays/ --ignore question.txt
  siglum search --index latin --phrase 'arma virumque cano'")]
#[serde(default)]
#[non_exhaustive]
pub struct Search {
    /// Texts that are each compared with all the others.
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<Input>,
    /// In place of `inputs`, the texts that may have been drawn on.
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    pub source: Vec<Input>,
    /// The texts that may have drawn on them.
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    pub target: Vec<Input>,
    /// Words to look for. Every exact place is listed, and then the near ones.
    #[arg(long, value_name = "WORDS")]
    pub phrase: Vec<String>,
    /// A saved index, in place of `source`. With no target, it is searched against itself.
    #[arg(long, value_name = "FOLDER")]
    pub index: Option<PathBuf>,
    /// Searches only the index's texts that meet a condition, such as author=Ovid, 'id=ovid.*' or
    /// 'date<100'.
    #[arg(long, value_name = "CONDITION")]
    pub only: Vec<String>,
    /// About the most memory to use for an index, such as 4GB. 1GB by default.
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<String>,
    /// The only pairs to compare: on each line a target's name, a space, and a source's.
    #[arg(long, value_name = "TABLE")]
    pub pairs: Option<PathBuf>,
    /// Also finds repeats inside each text.
    #[arg(long)]
    pub within: bool,
    /// Texts whose wording is left out of all others, such as a set question or a masthead.
    #[arg(long, value_name = "INPUT")]
    pub ignore: Vec<Input>,
    /// Further texts from which to judge what is rare. They are not searched.
    #[arg(long, value_name = "INPUT")]
    pub library: Vec<Input>,
    /// For allusions, a table with the columns word and synonym.
    #[arg(long, value_name = "TABLE")]
    pub synonyms: Option<PathBuf>,
    /// A sentence encoder, with which paraphrases and translations are found too: its folder, or its name
    /// on the Hugging Face hub, such as sentence-transformers/LaBSE, which is then downloaded.
    #[arg(long, value_name = "MODEL")]
    pub encoder: Option<EncoderOption>,
    /// passages (a long sentence or more), quotations (a few words or more) or allusions (two or
    /// three words, in any order and inflection). By default passages, or quotations for a
    /// `phrase`.
    #[arg(long, value_name = "NAME")]
    #[serde(deserialize_with = "lenient::name")]
    pub preset: Option<Preset>,
    /// The least evidence for a match, of which a shared word gives about 6. By default 90, for
    /// quotations 35, for allusions 17, and less for a short `phrase`.
    #[arg(long, value_name = "BITS")]
    pub min_score: Option<f64>,
    /// Joins shared wording across so many words of both texts. By default 40, for quotations 0.
    #[arg(long, value_name = "WORDS")]
    pub max_gap: Option<usize>,
    /// Joins an abridgement across so many words of its source. By default 1,000, for quotations 0.
    #[arg(long, value_name = "WORDS")]
    pub max_omission: Option<usize>,
    /// Compares every pair of a phrase's places, up to so many places. 30 by default.
    #[arg(long, value_name = "N")]
    pub max_repeats: Option<usize>,
    /// The most allusions, or exact places of a `phrase`, that are listed. 250,000 by default.
    #[arg(long, value_name = "N")]
    pub max_matches: Option<usize>,
    /// Keeps weak, loose matches on words that a stronger match explains, as quotations does.
    #[arg(long)]
    pub keep_overshadowed: bool,
    /// The table of decisions that an earlier report saved. Each is shown at its match again.
    #[arg(long, value_name = "TABLE")]
    pub decisions: Option<PathBuf>,
    /// Fields of the metadata that the tables carry as further columns, such as label and date.
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// Makes the main table one of who draws on whom: by text, author, or any column of the `metadata`.
    #[arg(long, value_name = "COLUMN")]
    pub group_by: Option<String>,
    /// A file for that table, as edges for Gephi. Without `group_by`, they join texts.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub edges: Option<PathBuf>,
    /// A file for the texts or groups, each with the share of it that is borrowed, as nodes for Gephi.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub nodes: Option<PathBuf>,
    /// A file for passim's pairwise records.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub passim_pairs: Option<PathBuf>,
    /// A file for passim's cluster records.
    #[arg(long, value_name = "FILE", help_heading = WRITTEN)]
    pub passim_clusters: Option<PathBuf>,
    /// A folder for PAN's XML, a file for each pair.
    #[arg(long, value_name = "FOLDER", help_heading = WRITTEN)]
    pub pan: Option<PathBuf>,
}

impl Task for Search {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        let settings = self.settings(study.shared.seed)?;
        let has_targets = !self.target.is_empty() || !self.phrase.is_empty();
        let all_with_all = self.source.is_empty() && !has_targets && self.pairs.is_none();
        ensure!(
            all_with_all || self.inputs.is_empty(),
            "{} are all compared with each other", inputs;
            "give either them, or {} with {} or {}", source, target, phrase
        );
        ensure!(
            all_with_all || !self.within,
            "sources are compared only with targets";
            "to find repeats with {}, give {}", within, inputs
        );
        ensure!(
            self.encoder.is_none() || (self.index.is_none() && settings.preset != Preset::Allusions),
            "an {} is not for allusions or an {}", encoder, index;
            "leave it out, or search the texts themselves with {}", preset = "quotations"
        );
        let index = self.open_index(study)?;
        let first_side = match (&index, all_with_all) {
            (Some(_), _) => None,
            (None, true) => Some(study.corpus("inputs", &self.inputs)?),
            (None, false) => Some(study.corpus("source", &self.source)?),
        };
        let reads_targets = !all_with_all && (!self.target.is_empty() || self.phrase.is_empty());
        let second_side =
            reads_targets.then(|| study.corpus("target", &self.target)).transpose()?;
        let phrases = phrases::texts(&self.phrase, &study.rules)?;
        let listed = self.pairs.as_deref().map(|path| study.file(path)).transpose()?;
        let synonyms = self
            .synonyms
            .as_deref()
            .map(|path| Synonyms::read(study.file(path)?, study.reading()))
            .transpose()?;
        let decisions = study.decisions(&self.decisions)?;
        let ignored = study.aid(&self.ignore, &study.reading_whole())?;
        let (mut texts, mut last_side) = (Vec::new(), 0);
        for corpus in [first_side, second_side] {
            last_side = texts.len();
            if let Some(corpus) = corpus {
                texts.extend(corpus.load()?);
                study.warn(corpus.warnings()?);
            }
        }
        let read = texts.len();
        texts.extend_from_slice(&phrases);
        let (sources, targets) = texts[..read].split_at(last_side);
        let pairs = listed
            .map(|path| read_pan_pairs(path, sources, &texts[last_side..], study.reading()))
            .transpose()?;
        let columns = fields(&self.columns, "columns", &texts, index.as_ref())?;
        let by_field =
            self.group_by.iter().filter(|field| !field.trim().eq_ignore_ascii_case("text"));
        let field = fields(by_field, "group_by", &texts, index.as_ref())?.pop();
        let library = study.aid(&self.library, study.reading())?;
        let mut searcher = Searcher::new(&settings)
            .ignoring(&ignored)
            .with_library(&library)
            .with_phrases(&phrases)
            .with_margin(if study.shared.wants_report() { MARGIN } else { 0 });
        if let Some(synonyms) = &synonyms {
            searcher = searcher.with_synonyms(synonyms);
        }
        let encoder = self.encoder.as_ref().map(EncoderOption::open).transpose()?;
        if let Some(encoder) = &encoder {
            searcher = searcher.with_similarity(&**encoder);
        }
        let (mut found, texts) = match (&index, &pairs) {
            (Some(index), _) if all_with_all => searcher.within_index(index)?,
            (Some(index), _) => {
                texts.truncate(read);
                searcher.against_index(index, texts)?
            }
            (None, Some(pairs)) => (searcher.pairs(sources, targets, pairs)?, texts),
            (None, None) if all_with_all => (searcher.all(&texts)?, texts),
            (None, None) => (searcher.between(sources, targets)?, texts),
        };

        study.outputs.export(&self.passim_pairs, || passim_pairs(&found, &texts))?;
        study.outputs.export(&self.passim_clusters, || passim_clusters(&found, &texts))?;
        let wants_network = self.group_by.is_some() || self.edges.is_some() || self.nodes.is_some();
        let network =
            || Network::new(&found, &texts, field.as_deref().unwrap_or("id"), index.as_ref());
        let network = wants_network.then(network).transpose()?;
        if let Some(network) = &network {
            study.outputs.export(&self.edges, || Ok(gephi_borrowings(network)))?;
            study.outputs.export(&self.nodes, || Ok(gephi_parties(network)))?;
        }
        if let Some(folder) = &self.pan {
            let files = pan_detections(&found, &texts, &pairs.unwrap_or_default())?;
            let others = study.outputs.fill_folder(("pan", folder), "xml", files)?;
            study.warn(about_files(
                &others,
                "not from this run, though PAN's scorer would read them",
            ));
        }
        let allusions = settings.preset == Preset::Allusions;
        let mut record = Record::of(&settings)
            .with_any("/encoder", &self.encoder)
            .only_if(allusions || !self.phrase.is_empty(), &["/max_matches"])
            .only_if(!allusions, &["/max_gap", "/max_omission", "/max_repeats"])
            .only_if(!allusions, &["/round_to_sentences", "/keep_overshadowed"]);
        if let Some((index, folder)) = index.as_ref().zip(self.index.as_deref()) {
            record = with_index(record, folder, index, &self.only);
        }
        record =
            record.with("/phrase", &self.phrase).only_if(!self.phrase.is_empty(), &["/phrase"]);
        let counted = counted::without_paths(&mut found, &texts)?;
        let parallels = Vec::from_iter(found.matches.iter().map(Match::parallel));
        let is_grouped = self.group_by.is_some();
        Ok(Outcome::new(
            Searched {
                found,
                counted,
                columns,
                allusions,
                by_meaning: self.encoder.is_some(),
                network,
                is_grouped,
            },
            record,
        )
        .about(texts)
        .decided(decisions, &parallels))
    }

    fn destinations(&self) -> Vec<Destination<'_>> {
        vec![
            Destination::file("edges", &self.edges),
            Destination::file("nodes", &self.nodes),
            Destination::file("passim_pairs", &self.passim_pairs),
            Destination::file("passim_clusters", &self.passim_clusters),
            Destination::folder("pan", self.pan.as_deref(), "xml"),
        ]
    }
}

impl Search {
    fn open_index(&self, study: &mut Study<'_>) -> Result<Option<Index>> {
        let memory = memory::bytes(&self.memory)?;
        let Some(folder) = &self.index else {
            ensure!(
                self.only.is_empty() && memory.is_none(),
                "{} and {} are for a saved index", only, memory;
                "give {}, or leave them out", index
            );
            return Ok(None);
        };
        ensure!(
            self.inputs.is_empty() && self.source.is_empty() && self.pairs.is_none(),
            "the index is the source";
            "leave out {}, {} and {}, and give {} or {}", inputs, source, pairs, target, phrase
        );
        let index = index::open(study, folder, &self.only)?;
        Ok(Some(memory.into_iter().fold(index, Index::with_memory)))
    }

    pub(crate) fn settings(&self, seed: u64) -> Result<SearchSettings> {
        let mut settings = match &self.phrase[..] {
            [_, ..] if self.target.is_empty() => phrases::settings(&self.phrase, self.preset),
            _ => SearchSettings::from(self.preset.unwrap_or_default()),
        };
        if settings.preset == Preset::Allusions {
            ensure!(
                self.max_gap.or(self.max_omission).or(self.max_repeats).is_none(),
                "allusions are not joined or capped by phrase";
                "leave out {}, {} and {}", max_gap, max_omission, max_repeats
            );
        } else {
            ensure!(
                self.synonyms.is_none(),
                "{} are for allusions", synonyms;
                "add {}, or leave them out", preset = "allusions"
            );
            ensure!(
                self.max_matches.is_none() || !self.phrase.is_empty(),
                "{} is for allusions and for a {}", max_matches, phrase;
                "add {}, or leave it out", preset = "allusions"
            );
        }
        settings.within = self.within;
        settings.max_matches = self.max_matches.unwrap_or(settings.max_matches);
        settings.min_score = self.min_score.unwrap_or(settings.min_score);
        settings.max_gap = self.max_gap.unwrap_or(settings.max_gap);
        settings.max_omission = self.max_omission.unwrap_or(settings.max_omission);
        settings.max_repeats = self.max_repeats.unwrap_or(settings.max_repeats);
        settings.keep_overshadowed |= self.keep_overshadowed;
        settings.seed = seed;
        settings.validate()?;
        Ok(settings)
    }
}

/// The fields that `names` ask for, as the texts or those of the index spell them.
fn fields<'a>(
    names: impl IntoIterator<Item = &'a String>,
    setting: &str,
    texts: &[Text],
    index: Option<&Index>,
) -> Result<Vec<String>> {
    let names = Vec::from_iter(names);
    let stored = index.filter(|_| !names.is_empty()).map(Index::descriptions).transpose()?;
    let all = || texts.iter().chain(stored.iter().flatten().map(|(text, _)| text));
    names.into_iter().map(|name| field_named(name, all(), setting)).collect()
}
