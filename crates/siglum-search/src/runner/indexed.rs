//! A search of a saved index.

use siglum_core::{Diagnostic, Kind, Result, message, setting};
use siglum_text::Text;

use super::Searcher;
use super::searcher::BYTES_PREPARED;
use crate::refusals::{nothing_to_search, require_room, require_rules};
use crate::source::{Catalogue, Scope, Stored, quote};
use crate::words::date::Date;
use crate::words::identity::Identity;
use crate::words::ignore::Ignored;
use crate::{Context, Index, Preset, Role, Search};

/// The least memory that a target's word takes while its phrases are looked up.
const BYTES_LOOKED_UP: u64 = 60;

impl Searcher<'_> {
    /// Compares every text of the `index` with every target, and finds what [`Searcher::between`]
    /// would.
    ///
    /// The spans count in the texts that it returns: extracts of the index's texts that have a
    /// match, the targets, and any phrases. [`Search::in_code_points`] gives their places in the whole texts.
    ///
    /// # Errors
    /// If a side has no texts, a setting is out of range, there is a library or a seed, a target's
    /// word rules are not the index's, or a part of the index that is read is damaged.
    pub fn against_index(
        &self,
        index: &Index,
        mut targets: Vec<Text>,
    ) -> Result<(Search, Vec<Text>)> {
        targets.extend_from_slice(self.phrases);
        if targets.is_empty() {
            return Err(nothing_to_search("targets"));
        }
        targets.iter().try_for_each(|text| require_rules(text, index.word_rules()))?;
        let each = if self.settings.preset == Preset::Allusions {
            BYTES_PREPARED
        } else {
            BYTES_LOOKED_UP
        };
        let needs = Vec::from_iter(targets.iter().map(|text| (text, each)));
        require_room(&needs, "looking up these targets", "give fewer at a time".into())?;
        self.ask(index, targets, Role::Source)
    }

    /// Compares every text of the `index` with every other, and finds what [`Searcher::all`] would
    /// if it were given them in order of id. The result is as for [`Searcher::against_index`].
    ///
    /// # Errors
    /// Likewise.
    pub fn within_index(&self, index: &Index) -> Result<(Search, Vec<Text>)> {
        if !self.phrases.is_empty() {
            return self.against_index(index, Vec::new());
        }
        self.ask(index, Vec::new(), Role::Both)
    }

    /// `role` is that of the stored texts.
    fn ask(&self, index: &Index, targets: Vec<Text>, role: Role) -> Result<(Search, Vec<Text>)> {
        self.refuse_for(index)?;
        let given = Vec::from_iter(targets.iter().map(|text| (text, Role::Target)));
        let ignored = Ignored::new(self.ignored, self.settings)?;
        let (prepared, own_words, removed) =
            self.prepare(&given, index.texts(), &ignored, self.phrases.len())?;
        let stripped = (!self.ignored.is_empty()).then(|| index.without(&ignored)).transpose()?;
        let searched = stripped.as_ref().unwrap_or(index);
        let [all, kept] = [index, searched].map(|index| index.words() - index.left_out.words);
        let needs_dates = role == Role::Both || targets.iter().any(|text| Date::of(text).is_some());
        let mut catalogue = Catalogue::new(searched, self.settings, role, needs_dates);
        catalogue.ignored = Some(&ignored);
        let exact = self.exact(&catalogue, &prepared, &Scope::All, kept);
        catalogue.reader.intact()?;
        let source = Stored { catalogue: &catalogue, targets: prepared };
        let mut search = self.find(source, exact, removed + all - kept, index.word_rules())?;
        catalogue.reader.intact()?;
        let margin = self.margin.max(if self.phrases.is_empty() { 0 } else { Context::WORDS + 1 });
        let (quoted, numbers) = quote(catalogue, &mut search.matches, margin)?;
        let reader = index.small_reader();
        let entries = numbers.into_iter().map(|number| reader.entry(number));
        let (mut words, lots): (Vec<_>, Vec<_>) =
            entries.map(|it| (it.words.len(), it.row.lot)).unzip();
        reader.intact()?;
        let listed = words.iter().sum::<usize>() as u64;
        search.compared.unlisted_texts =
            u64::from(index.texts()) - index.left_out.texts - quoted.len() as u64;
        search.compared.unlisted_words = all.saturating_sub(listed);

        let texts = Vec::from_iter(quoted.iter().map(|text| (text, role)).chain(given));
        words.extend(own_words);
        self.conclude(&mut search, &texts, &words);
        let stored = targets.iter().filter(|target| {
            let place = quoted.binary_search_by(|text| text.id().cmp(target.id()));
            place.is_ok_and(|place| lots[place] == Identity::new(target, 0, Role::Target).lot)
        });
        search.warnings.extend(
            Diagnostic::new(
                Kind::Duplicate,
                "a target is in the index too, so it is bound to match",
            )
            .mend(message!("leave it out with {}", setting("only")))
            .naming(stored.map(|target| target.id().to_owned()).collect()),
        );
        search.warnings.extend_from_slice(index.warnings());
        Ok((search, quoted.into_iter().chain(targets).collect()))
    }

    fn refuse_for(&self, index: &Index) -> Result<()> {
        self.settings.validate()?;
        if index.texts() == 0 {
            Err(Diagnostic::data("the index has no texts").in_file(&index.folder).mend("add some"))
        } else if self.meaning.is_some() {
            Err(Diagnostic::usage("an index cannot be searched by meaning")
                .mend(message!("give its texts as {}", setting("source"))))
        } else if !self.library.is_empty() {
            Err(Diagnostic::usage("an index is its own library").mend(message!(
                "leave out {}, or add those texts and search a part with {}",
                setting("library"),
                setting("only")
            )))
        } else if self.settings.seed != 0 {
            Err(Diagnostic::usage("an index has one hash, and its search draws nothing")
                .mend(message!("leave out {}", setting("seed"))))
        } else {
            Ok(())
        }
    }
}
