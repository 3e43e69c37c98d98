//! An index less some ignored wording, for the time of one search.

use std::io::{BufWriter, Write};
use std::sync::Arc;

use rayon::prelude::*;
use siglum_core::progress::announce;
use siglum_core::{Diagnostic, Result};
use siglum_text::Text;

use super::Index;
use super::batches::{BATCH_SHARE, batches};
use super::segment::{Cut, Draft, SegmentFile};
use crate::words::ignore::Ignored;

impl Index {
    /// The segments that may have the wording are written again without it, to temporary files. So
    /// every count is as if the texts had never had it. The texts keep their numbers.
    pub(crate) fn without(&self, ignored: &Ignored) -> Result<Self> {
        let (reader, mut files) = (self.reader(), Vec::<SegmentFile>::new());
        for segment in reader.segments() {
            if ignored.anchors().all(|keys| segment.find(keys.into_iter().rev()).is_empty()) {
                files.push(segment.file.clone().after(files.last()));
                continue;
            }
            announce("leaving out wording");
            let entries = segment.file.numbers.clone().map(|number| reader.entry(number));
            let mut draft = Draft::default();
            for batch in
                batches(entries, self.memory / BATCH_SHARE, |entry| entry.row.bytes as usize)
            {
                let texts: Vec<Text> =
                    batch.par_iter().map(|entry| entry.restore(&self.rules)).collect();
                reader.intact()?;
                for cut in texts
                    .par_iter()
                    .map(|text| Cut::new(text, ignored))
                    .collect::<Result<Vec<_>>>()?
                {
                    if !draft.words.is_empty() && !draft.has_room(cut.words.len(), self.memory) {
                        files.push(temporary(std::mem::take(&mut draft), files.last())?);
                    }
                    draft.add(&cut)?;
                }
            }
            files.push(temporary(draft, files.last())?);
        }
        reader.intact()?;
        let (folder, rules, left_out) =
            (self.folder.clone(), Arc::clone(&self.rules), self.left_out.clone());
        let mut stripped =
            Self { folder, rules, files, left_out, warnings: Vec::new(), _copy: None, ..*self };
        let reader = stripped.reader();
        let left_out = reader.entries().filter(|entry| !self.searches(entry.number));
        let words = left_out.map(|entry| entry.words.len() as u64).sum();
        reader.intact()?;
        drop(reader);
        stripped.left_out.words = words;
        Ok(stripped)
    }
}

fn temporary(draft: Draft, before: Option<&SegmentFile>) -> Result<SegmentFile> {
    let write = || {
        let mut out = BufWriter::new(tempfile::tempfile()?);
        let record = draft.write(0, &mut out)?;
        out.flush()?;
        std::io::Result::Ok((record, out.into_inner()?))
    };
    let folder = std::env::temp_dir();
    let (record, file) = write().map_err(|cause| Diagnostic::unwritable(&folder, cause))?;
    SegmentFile::in_file(Ok(file), &folder, record, before)
}
