use std::path::PathBuf;

use clap::Args;
use serde::{Deserialize, Serialize};
use siglum_core::Result;
use siglum_core::wording::{cite, run_of};
use siglum_report::Report;
use siglum_search::{ConcordanceSettings, GroupCount, Hit, HitOrder, check_query, concordance};

use super::index;
use crate::finding::{Context, Present, as_its_result};
use crate::options::lenient;
use crate::record::Record;
use crate::study::{Outcome, Study, Task};
use crate::table::{and, in_context, row};
use crate::{Input, Table};

/// The tables of counts, by the names that `group_by` gives them.
const COUNTS: [(&str, &str); 5] = [
    ("text", "texts"),
    ("id", "texts"),
    ("author", "authors"),
    ("date", "dates"),
    ("form", "forms"),
];
const FORMS_SHOWN: usize = 30;

/// List and count every place of a word or phrase.
///
/// Words are compared whatever their case and accents, across punctuation and the ends of lines.
/// In the query, * stands for any letters of one word and _ for one letter; a|b for either word;
/// lemma:fero for any word that has this lemma; ~amicus for any inflection that the texts suggest;
/// and a NEAR/3 b for a with b within three words, on either side.
#[derive(Clone, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(after_help = "Examples:
  siglum concordance 'patres conscripti' latin/
  siglum concordance 'amic*' --index latin --sort right --output amicus.csv
  siglum concordance 'ensis|gladius NEAR/3 ~stringere' --index latin --report swords.html
  siglum concordance lemma:λόγος corpora/new-testament --group-by text")]
#[serde(default)]
#[non_exhaustive]
pub struct Concordance {
    /// The word or phrase. In a shell, put it in single quotation marks.
    #[arg(value_name = "QUERY", required = true)]
    pub query: Option<String>,
    /// The texts.
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<Input>,
    /// A saved index, in place of `inputs`.
    #[arg(long, value_name = "FOLDER")]
    pub index: Option<PathBuf>,
    /// Searches only the index's texts that meet a condition, such as author=Ovid, 'id=ovid.*' or
    /// 'date<100'.
    #[arg(long, value_name = "CONDITION")]
    pub only: Vec<String>,
    /// The order of the places: text, the default; date; left or right, by the words on that side; or
    /// form, by the words that were found.
    #[arg(long, value_name = "ORDER")]
    #[serde(deserialize_with = "lenient::name")]
    pub sort: Option<HitOrder>,
    /// The most places that are listed. 1,000 by default. All are counted, whatever this is.
    #[arg(long, value_name = "N")]
    pub max_hits: Option<usize>,
    /// The words that are shown on either side. 6 by default.
    #[arg(long, value_name = "WORDS")]
    pub context: Option<usize>,
    /// Makes counts the main table, in place of the places: by text, author, date, form, or any column
    /// of the `metadata`.
    #[arg(long, value_name = "COLUMN")]
    pub group_by: Option<String>,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    found: siglum_search::Concordance,
    /// The name of the main table.
    #[serde(skip)]
    main: &'static str,
    /// What its `groups` are.
    #[serde(skip)]
    field: String,
}

impl Task for Concordance {
    fn run(&self, study: &mut Study<'_>) -> Result<Outcome> {
        let query = self
            .query
            .as_deref()
            .ok_or_else(|| usage!("there is nothing to look for"; "give a {}", query))?;
        let field = self.group_by.as_deref().map(|field| field.trim().to_lowercase());
        let counts = COUNTS.iter().find(|(name, _)| field.as_deref() == Some(name));
        let main =
            counts.map_or(if field.is_some() { "groups" } else { "hits" }, |(_, table)| table);
        let mut settings = ConcordanceSettings::default();
        settings.sort = self.sort.unwrap_or(settings.sort);
        settings.max_hits = self.max_hits.unwrap_or(settings.max_hits);
        settings.context = self.context.unwrap_or(settings.context);
        settings.group_by = field.clone().filter(|_| counts.is_none());
        settings.validate()?;
        let mut record = Record::of(&settings).with("/query", query);
        let found = if let Some(folder) = &self.index {
            ensure!(self.inputs.is_empty(), "there are both texts and an index"; "give either {} or {}", inputs, index);
            let index = index::open(study, folder, &self.only)?;
            record = index::with_index(record, folder, &index, &self.only);
            index.concordance(query, &settings)?
        } else {
            ensure!(self.only.is_empty(), "{} is for a saved index", only; "give {}, or leave it out", index);
            ensure!(!self.inputs.is_empty(), "there are no texts"; "after the query, give {} or {}", inputs, index);
            check_query(query, &study.rules)?;
            let corpus = study.corpus("inputs", &self.inputs)?;
            let texts = corpus.load()?;
            study.warn(corpus.warnings()?);
            concordance(query, &texts, &settings)?
        };
        let is_known = |table: &str, groups: &[GroupCount]| main != table || !groups.is_empty();
        if !is_known("authors", &found.authors) || !is_known("dates", &found.dates) {
            let field = field.unwrap_or_default();
            return Err(
                usage!("no text's {field} is known"; "give a column {field} in {}", metadata)
                    .as_kind(siglum_core::Kind::Data),
            );
        }
        Ok(Outcome::new(Listed { found, main, field: field.unwrap_or_default() }, record))
    }
}

impl Present for Listed {
    as_its_result!(found);

    fn tables<'a>(&'a self, _: &'a Context) -> Vec<Table<'a>> {
        let found = &self.found;
        let hits = found.hits.iter().map(
            |Hit { id, author, title, refs, start, end, context, .. }| {
                and(
                    row![id, author.as_ref(), title.as_ref(), run_of(refs), *start, *end],
                    in_context(context),
                )
            },
        );
        let texts = found.texts.iter().map(|it| {
            row![
                &it.id,
                it.author.as_ref(),
                it.title.as_ref(),
                it.date.as_ref(),
                it.words,
                it.hits,
                it.per_10000
            ]
        });
        let groups = |table, name: &str, groups: &'a [GroupCount]| {
            let rows = groups
                .iter()
                .map(|it| row![it.name.as_ref(), it.texts, it.words, it.hits, it.per_10000]);
            Table::new(table, [name, "texts", "words", "hits", "per_10000"], rows)
        };
        let mut tables = vec![
            Table::new(
                "hits",
                ["id", "author", "title", "refs", "start", "end", "left", "found", "right"],
                hits,
            ),
            Table::new(
                "texts",
                ["id", "author", "title", "date", "words", "hits", "per_10000"],
                texts,
            ),
            groups("authors", "author", &found.authors),
            groups("dates", "date", &found.dates),
            Table::new(
                "forms",
                ["form", "hits"],
                found.forms.iter().map(|it| row![&it.form, it.hits]),
            ),
        ];
        tables
            .extend((self.main == "groups").then(|| groups("groups", &self.field, &found.groups)));
        tables.sort_by_key(|table| table.name() != self.main);
        tables
    }

    fn overview<'a>(&'a self, context: &'a Context) -> Vec<Table<'a>> {
        let found = &self.found;
        if self.main != "hits" {
            return self.tables(context).into_iter().take(1).collect();
        }
        let hits = found.hits.iter().map(|hit| {
            let name = &found.texts[found.texts.partition_point(|text| text.id < hit.id)].name;
            let place = match hit.refs.is_empty() {
                true => format!("{name} {}–{}", hit.start, hit.end),
                false => cite(name, &hit.refs),
            };
            and(row![place], in_context(&hit.context))
        });
        let forms = found.forms.iter().take(if found.forms.len() > 1 { FORMS_SHOWN } else { 0 });
        let mut forms =
            Table::new("forms", ["form", "hits"], forms.map(|it| row![&it.form, it.hits]));
        if found.forms.len() > FORMS_SHOWN {
            forms =
                forms.titled(format!("The commonest {FORMS_SHOWN} of {} forms", found.forms.len()));
        }
        vec![
            Table::new("hits", ["place", "left", "found", "right"], hits).flush_right("left"),
            forms,
        ]
    }

    fn report(&self, _: &Context) -> Result<Report> {
        Ok(Report::concordance(&self.found))
    }
}
