//! A search in code points. Its paths can outweigh all the rest, so they are converted one at a time.

use serde::{Serialize, Serializer};
use siglum_core::{Diagnostic, Result};
use siglum_search::{Compared, Dropped, Match, Network, Search, SearchedText, SharedPassage, Step};
use siglum_text::{CharOffsets, Text};

use crate::finding::recount;

/// A copy of `found` in code points, with no paths.
pub(super) fn without_paths(found: &mut Search, texts: &[Text]) -> Result<Search> {
    let paths = Vec::from_iter(found.matches.iter_mut().map(|one| std::mem::take(&mut one.path)));
    let counted = found.in_code_points(texts);
    found.matches.iter_mut().zip(paths).for_each(|(one, path)| one.path = path);
    counted
}

/// The path of a match in code points, from the `offsets` of all the texts.
pub(super) fn counted_path(bytes: &Match, offsets: &[CharOffsets<'_>]) -> Vec<Step> {
    let mut path = bytes.path.clone();
    recount(&offsets[bytes.source.text], path.iter_mut().map(|step| &mut step.source));
    recount(&offsets[bytes.target.text], path.iter_mut().map(|step| &mut step.target));
    path
}

/// Serialises as a [`Search`] does.
#[derive(Serialize)]
pub(super) struct Whole<'a> {
    matches: Matches<'a>,
    clusters: &'a [SharedPassage],
    texts: &'a [SearchedText],
    compared: Compared,
    dropped: Dropped,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) network: Option<&'a Network>,
    warnings: &'a [Diagnostic],
}

struct Matches<'a> {
    bytes: &'a [Match],
    counted: &'a [Match],
    texts: &'a [Text],
}

impl<'a> Whole<'a> {
    pub(super) fn new(bytes: &'a Search, counted: &'a Search, texts: &'a [Text]) -> Self {
        Self {
            matches: Matches { bytes: &bytes.matches, counted: &counted.matches, texts },
            clusters: &counted.clusters,
            texts: &counted.texts,
            compared: bytes.compared,
            dropped: bytes.dropped,
            network: None,
            warnings: &bytes.warnings,
        }
    }
}

impl Serialize for Matches<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let offsets = Vec::from_iter(self.texts.iter().map(CharOffsets::of));
        serializer.collect_seq(self.bytes.iter().zip(self.counted).map(|(bytes, counted)| {
            let mut whole = counted.clone();
            whole.path = counted_path(bytes, &offsets);
            whole
        }))
    }
}
