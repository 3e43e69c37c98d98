//! The options of `cluster --method aaronson`.

use anyhow::Result;
use clap::Args;
use siglum::authorship::{ClusterMethod, ClusterSettings};
use siglum::features::{Marker, Scaling};

use crate::context::usage_error;
use crate::feature_args::positive;

const HEADING: &str = "With --method aaronson";

#[derive(Debug, Default, PartialEq, Args)]
pub(crate) struct AaronsonArgs {
    /// Any of letters, punctuation, sentence-mean, sentence-deviation, words, grammar and bigrams,
    /// with commas between [default: punctuation,words]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = HEADING)]
    markers: Vec<Marker>,
    /// A marker's weight, such as grammar=2 [default: 1 each]
    #[arg(long, value_name = "MARKER=N", value_parser = weight, help_heading = HEADING)]
    weight: Vec<(Marker, f64)>,
    /// none or z-scores [default: none]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    scaling: Option<Scaling>,
    /// The p-norm of K-means: 1 is city-block, 2 Euclidean [default: 1]
    #[arg(long, value_name = "P", help_heading = HEADING)]
    norm: Option<f64>,
    /// How many times K-means starts [default: 1000]
    #[arg(long, value_name = "N", value_parser = positive(), help_heading = HEADING)]
    starts: Option<usize>,
}

impl AaronsonArgs {
    /// Adds these options to settings that are otherwise complete.
    pub(crate) fn apply(&self, settings: &mut ClusterSettings) -> Result<()> {
        if settings.method != ClusterMethod::Aaronson {
            if *self == Self::default() {
                return Ok(());
            }
            return Err(usage_error(
                "--markers, --weight, --scaling, --norm and --starts need --method aaronson",
            ));
        }
        let ClusterSettings { aaronson, terms, .. } = settings;
        let (measuring, columns) = (&mut aaronson.measuring, &mut aaronson.columns);
        if !self.markers.is_empty() {
            measuring.markers.clone_from(&self.markers);
        }
        measuring.function_words = terms.word_list.take();
        // A cache that cannot be made costs time only, so go on without it.
        let cache = siglum::store::cache_folder().join("parses");
        let parses = measuring.markers.contains(&Marker::Grammar);
        measuring.parser.cache =
            (parses && std::fs::create_dir_all(&cache).is_ok()).then_some(cache);
        columns.most_frequent = terms.most_frequent.take().unwrap_or(columns.most_frequent);
        columns.scaling = self.scaling.unwrap_or_default();
        columns.weights.extend(self.weight.iter().map(|(marker, n)| (marker.to_string(), *n)));
        aaronson.norm = self.norm.unwrap_or(aaronson.norm);
        aaronson.starts = self.starts.unwrap_or(aaronson.starts);
        Ok(())
    }
}

fn weight(text: &str) -> Result<(Marker, f64), String> {
    let shape = "give a marker and a number, such as grammar=2";
    let (marker, number) = text.split_once('=').ok_or(shape)?;
    let marker = marker.parse::<Marker>().map_err(|unknown| unknown.to_string())?;
    Ok((marker, number.trim().parse().map_err(|_| shape)?))
}
