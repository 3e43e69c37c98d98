//! Changes to an index, which take effect all at once or not at all.

mod folder;
mod likeness;
mod namesakes;
mod output;

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use siglum_core::progress::checkpoint;
use siglum_core::{Diagnostic, Kind, Result, message, setting};
use siglum_text::{Text, WordRules};

use self::folder::Folder;
use self::likeness::{Likeness, are_alike};
use self::namesakes::shorter_ids;
use self::output::Output;
use super::batches::{BATCH_SHARE, batches};
use super::reader::Reader;
use super::{DEFAULT_MEMORY, Index, affordable};
use crate::refusals::require_rules;
use crate::words::hash::of_bytes;

/// Adds texts to an [`Index`] and removes them. Nothing changes until [`IndexWriter::commit`], so an
/// error, a full disk or a kill leaves the index as it was. There is one writer at a time.
#[derive(Debug)]
pub struct IndexWriter {
    /// The index as it was.
    before: Index,
    /// The number of each of its texts that is still there.
    stored: HashMap<String, u32>,
    /// In order: the hash of each shorter id that a stored text could have, and that text's number.
    shortened: Vec<(u64, u32)>,
    removed: BTreeSet<u32>,
    added: HashSet<String>,
    /// Each change of id, in words.
    renamed: Vec<String>,
    output: Output,
}

/// What became of the texts that were given to [`IndexWriter::add`], by id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Addition {
    /// Those that are new.
    pub added: Vec<String>,
    /// Those that took the place of another text of that id, or of their own under a shorter id.
    pub replaced: Vec<String>,
    /// Those that were there already, just as they are.
    pub unchanged: Vec<String>,
}

impl IndexWriter {
    /// Opens the index in this folder, or begins one if the folder is missing or empty.
    ///
    /// # Errors
    /// As [`IndexWriter::open`], or if the folder holds something else.
    pub fn create(folder: impl AsRef<Path>) -> Result<Self> {
        Self::new(folder.as_ref(), true)
    }

    /// Opens the index in this folder.
    ///
    /// # Errors
    /// As [`Index::open`], or if another writer has it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Self::new(folder.as_ref(), false)
    }

    fn new(path: &Path, may_create: bool) -> Result<Self> {
        let (folder, mut manifest) = Folder::hold(path, may_create)?;
        let before = Index::described_by(path, &manifest)?;
        let reader = Reader::new(&before.files, 0);
        let ids = reader.entries().map(|entry| (entry.description().id().to_owned(), entry.number));
        let stored = HashMap::from_iter(ids);
        reader.intact()?;
        drop(reader);
        let shortened = stored
            .iter()
            .flat_map(|(id, &number)| shorter_ids(id).map(move |id| (of_bytes(0, &id), number)));
        let mut shortened = Vec::from_iter(shortened);
        shortened.sort_unstable();
        manifest.segments.clear();
        let (draft, removed, added, renamed) = Default::default();
        let memory = affordable(DEFAULT_MEMORY);
        let output = Output { draft, manifest, memory, intact: Ok(()), folder };
        Ok(Self { before, stored, shortened, removed, added, renamed, output })
    }

    /// Works within about so many bytes, 1 GB by default, besides the texts that it is given. If
    /// the machine has less, so does the writer.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.output.memory = affordable(bytes);
        self
    }

    /// How many bytes of text are best given at a time.
    #[doc(hidden)]
    pub fn batch_bytes(&self) -> usize {
        self.output.memory / BATCH_SHARE
    }

    /// How its texts are divided into words, unless it has none and so takes any rules.
    pub fn word_rules(&self) -> Option<&WordRules> {
        let is_empty = self.stored.is_empty() && self.added.is_empty();
        (!is_empty).then_some(&self.output.manifest.word_rules)
    }

    /// Adds texts, and passes over those that the index has already.
    ///
    /// A file's id gains folders or its extension once it has namesakes. So a text that differs from a
    /// stored one only in that way is the same text, and is kept under the longer id.
    ///
    /// # Errors
    /// If it has another text under the id of one, an id is given twice, a text has other word
    /// rules or is over 2 GiB, or a segment cannot be written.
    pub fn add(&mut self, texts: &[Text]) -> Result<Addition> {
        self.take(texts, false)
    }

    /// As [`IndexWriter::add`], but a text takes the place of any other that has its id.
    ///
    /// # Errors
    /// As [`IndexWriter::add`].
    pub fn replace(&mut self, texts: &[Text]) -> Result<Addition> {
        self.take(texts, true)
    }

    fn take(&mut self, texts: &[Text], may_replace: bool) -> Result<Addition> {
        let Some(first) = texts.first() else { return Ok(Addition::default()) };
        let rules = self.word_rules().unwrap_or(first.word_rules()).clone();
        let mut given = HashSet::default();
        for text in texts {
            require_rules(text, &rules)?;
            let id = text.id();
            if self.added.contains(id) || !given.insert(id.to_owned()) {
                let twice = Diagnostic::data(format!("two of the texts are called {id:?}"));
                return Err(twice.about([id]).mend("rename one"));
            }
        }
        let reader = Reader::new(&self.before.files, self.output.memory / 8);
        let is_stored = |text: &Text| {
            let stored = reader.entry(*self.stored.get(text.id())?).restore(&self.before.rules);
            Some(Likeness::of(&stored, text))
        };
        let are_stored: Vec<_> = texts.par_iter().map(is_stored).collect();
        reader.intact()?;
        let (mut addition, mut new, mut gone, mut renamed) =
            (Addition::default(), Vec::new(), Vec::new(), Vec::new());
        for (text, likeness) in texts.iter().zip(are_stored) {
            let id = text.id().to_owned();
            let own =
                likeness.is_none().then(|| self.under_other_id(&reader, text, &given)).flatten();
            // A stored text stands for one file only, though that may have copies.
            given.extend(own.clone());
            match (likeness, own) {
                (None, Some(old)) if old.len() < id.len() => {
                    renamed.push(format!("{old} to {id}"));
                    gone.push(old);
                    addition.replaced.push(id);
                }
                (Some(Likeness::Same), _) | (None, Some(_)) => {
                    addition.unchanged.push(id);
                    continue;
                }
                (None, None) => addition.added.push(id),
                (Some(likeness), _) if may_replace || likeness == Likeness::ButForDate => {
                    gone.push(id.clone());
                    addition.replaced.push(id);
                }
                (Some(_), _) => {
                    let taken =
                        Diagnostic::data(format!("the index has another text called {id:?}"));
                    let hint =
                        message!("rename the new one, or let it {} the old", setting("replace"));
                    return Err(taken.about([id]).mend(hint));
                }
            }
            new.push(text);
        }
        reader.intact()?;
        drop(reader);
        self.output.manifest.word_rules = rules;
        self.output.add(&new)?;
        self.remove(&gone)?;
        self.added.extend(texts.iter().map(|text| text.id().to_owned()));
        self.renamed.extend(renamed);
        Ok(addition)
    }

    /// The longer or shorter id under which `text` is stored, unless that id is `given` too.
    fn under_other_id(
        &self,
        reader: &Reader<'_>,
        text: &Text,
        given: &HashSet<String>,
    ) -> Option<String> {
        let hash = of_bytes(0, text.id());
        let longer = &self.shortened[self.shortened.partition_point(|one| one.0 < hash)..];
        let longer = longer.iter().take_while(|one| one.0 == hash).map(|one| one.1);
        let shorter = shorter_ids(text.id()).filter_map(|id| self.stored.get(&id).copied());
        shorter.chain(longer).find_map(|number| {
            let entry = reader.entry(number);
            let id = entry.description().id().to_owned();
            let is_free =
                self.stored.contains_key(&id) && !given.contains(&id) && !self.added.contains(&id);
            let may_be = is_free && entry.row.bytes as usize == text.content().len();
            (may_be && are_alike(&entry.restore(&self.before.rules), text)).then_some(id)
        })
    }

    /// Removes texts that the index had when it was opened. Nothing of them stays on the disk.
    ///
    /// # Errors
    /// If it had no text of one of these ids, and then none is removed.
    pub fn remove(&mut self, ids: &[impl AsRef<str>]) -> Result<()> {
        let ids = ids.iter().map(AsRef::as_ref);
        if let Some(id) = ids.clone().find(|&id| !self.stored.contains_key(id)) {
            return Err(Diagnostic::data(format!("the index has no text {id:?}"))
                .in_file(&self.before.folder)
                .about([id])
                .mend("list it to see the ids"));
        }
        self.removed.extend(ids.filter_map(|id| self.stored.remove(id)));
        Ok(())
    }

    /// Makes the changes, and gives the index as it then is.
    ///
    /// # Errors
    /// If a file cannot be written, or one that has to be rewritten is damaged. Nothing has then
    /// changed. If the disk fails after the change, [`Index::warnings`] says so.
    pub fn commit(mut self) -> Result<Index> {
        let (mut kept, mut is_upgraded) = (Vec::new(), false);
        for (segment, file) in self.before.files.iter().enumerate() {
            is_upgraded |= file.record.is_outdated();
            if file.record.is_outdated()
                || self.removed.range(file.numbers.clone()).next().is_some()
            {
                rewrite(&self.before, segment, &self.removed, &mut self.output)?;
            } else {
                kept.push(segment);
            }
        }
        // Small segments join the new one. A text is so rewritten once for each doubling.
        while let Some(&last) = kept.last()
            && self.output.would_take(self.before.files[last].words() as usize)
        {
            rewrite(&self.before, last, &self.removed, &mut self.output)?;
            kept.pop();
        }
        self.output.intact.clone()?;
        self.output.flush()?;
        let Output { mut manifest, mut folder, .. } = self.output;
        let kept = kept.into_iter().map(|segment| self.before.files[segment].record.clone());
        manifest.segments.splice(..0, kept);
        let mut after = Index::described_by(&folder.path, &manifest)?;
        checkpoint();
        after.warnings.extend(folder.commit(&manifest)?);
        let renamed = Diagnostic::new(
            Kind::Duplicate,
            "renamed in the index, to tell files of one name apart",
        );
        after.warnings.extend(renamed.listing(&self.renamed));
        let upgraded =
            "the index was upgraded to this release's version, which earlier releases cannot read";
        after.warnings.extend(
            is_upgraded.then(|| Diagnostic::new(Kind::Output, upgraded).in_file(&folder.path)),
        );
        // Some systems cannot remove a file that is open.
        drop(self.before);
        Ok(after)
    }

    /// Makes a new index hold the texts of another.
    pub(super) fn copy_of(mut self, other: &Index) -> Result<Index> {
        self.output.manifest.word_rules = other.word_rules().clone();
        for segment in 0..other.files.len() {
            rewrite(other, segment, &BTreeSet::new(), &mut self.output)?;
        }
        self.commit()
    }
}

/// Adds what is left of an old segment to the new ones.
fn rewrite(
    index: &Index,
    segment: usize,
    removed: &BTreeSet<u32>,
    output: &mut Output,
) -> Result<()> {
    let reader = Reader::new(&index.files, output.memory / 8);
    let left = index.files[segment].numbers.clone().filter(|text| !removed.contains(text));
    let entries = left.map(|number| reader.entry(number));
    for batch in batches(entries, output.memory / BATCH_SHARE, |entry| entry.row.bytes as usize) {
        let texts: Vec<Text> = batch.par_iter().map(|entry| entry.restore(&index.rules)).collect();
        reader.intact()?;
        output.add(&Vec::from_iter(&texts))?;
    }
    reader.intact()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_last_sync_is_a_warning_and_keeps_what_the_old_manifest_names() {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = IndexWriter::create(folder.path()).unwrap();
        writer.add(&[Text::new("log", "We left the harbour before dawn")]).unwrap();
        assert_eq!(writer.commit().unwrap().warnings(), []);

        let mut writer = IndexWriter::open(folder.path()).unwrap();
        writer.remove(&["log"]).unwrap();
        writer.output.folder.sync = |_| Err(std::io::ErrorKind::Other.into());
        let index = writer.commit().unwrap();
        assert!(index.warnings()[0].to_string().contains("the change has been made"));
        assert_eq!(Index::open(folder.path()).unwrap().texts(), 0);
        let old = folder.path().join("000000.segment");
        assert!(old.exists());
        drop(IndexWriter::open(folder.path()).unwrap());
        assert!(!old.exists());
    }
}
