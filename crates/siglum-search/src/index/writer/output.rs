//! Texts to new segments, each as large as the memory allows.

use rayon::prelude::*;
use siglum_core::progress::{announce, checkpoint};
use siglum_core::{Diagnostic, Result};
use siglum_text::Text;

use super::folder::Folder;
use crate::index::batches::{BATCH_SHARE, batches};
use crate::index::manifest::{Manifest, segment_path};
use crate::index::segment::{Cut, Draft};
use crate::words::ignore::Ignored;

#[derive(Debug)]
pub(super) struct Output {
    pub(super) draft: Draft,
    /// Less the segments that were there before.
    pub(super) manifest: Manifest,
    pub(super) memory: usize,
    /// An error if some texts were lost.
    pub(super) intact: Result<()>,
    pub(super) folder: Folder,
}

impl Output {
    /// Whether an old segment of so many words is worth joining to the draft.
    pub(super) fn would_take(&self, words: usize) -> bool {
        // Its vocabulary may take as much again.
        let fits = self.draft.has_room(2 * words, self.memory);
        fits && words <= 2 * self.draft.words.len() && !self.draft.words.is_empty()
    }

    pub(super) fn add(&mut self, texts: &[&Text]) -> Result<()> {
        self.intact.clone()?;
        let lost = Diagnostic::data("an earlier error lost texts on their way to the index");
        self.intact =
            Err(lost.in_file(&self.folder.path).mend("drop this writer, and open another"));
        for batch in batches(texts.iter(), self.memory / BATCH_SHARE, |text| text.content().len()) {
            checkpoint();
            let cuts: Vec<_> =
                batch.par_iter().map(|text| Cut::new(text, &Ignored::default())).collect();
            for cut in cuts {
                let cut = cut?;
                if !self.draft.has_room(cut.words.len(), self.memory) {
                    self.flush()?;
                }
                self.draft.add(&cut)?;
            }
        }
        self.intact = Ok(());
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        if !self.draft.words.is_empty() {
            announce("writing");
            let number = self.folder.first_free(self.manifest.next);
            let write = |out: &mut _| std::mem::take(&mut self.draft).write(number, out);
            let record = self.folder.put(&segment_path(&self.folder.path, number), false, write)?;
            self.manifest.next = number.saturating_add(1);
            self.manifest.segments.push(record);
        }
        Ok(())
    }
}
