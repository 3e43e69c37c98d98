//! Which elements are not the author's words.

use foldhash::HashMap;

use super::language;
use super::vocabulary::{is, is_division, kind, markup_of};
use crate::ReadSettings;
use crate::read::xml::Element;

/// What editors, printers and encoders add.
#[rustfmt::skip]
const ADDED: &[&str] = &[
    "front", "back", "titlePage", "teiHeader", "fw", "trailer", "argument", "figure", "figDesc",
    "formula", "binaryObject", "notatedMusic", "stage", "speaker", "castList", "set", "sound",
    "camera", "tech", "view", "note", "noteGrp", "desc", "del", "surplus", "metamark", "rt", "wit",
    "witDetail", "listWit", "listApp", "listBibl", "biblStruct", "biblFull", "msDesc", "listPerson",
    "listPlace", "listOrg", "listEvent", "listRelation", "index", "interp", "interpGrp", "span",
    "spanGrp", "fs", "fLib", "fvLib", "certainty", "precision", "respons",
    // CBETA's contents, catalogue numbers and fascicles' titles, and Menota's palaeography.
    "mulu", "docNumber", "juan", "jhead", "pal",
];
#[rustfmt::skip]
const ADDED_DIVISIONS: &[&str] = &[
    "translation", "commentary", "apparatus", "bibliography", "notes", "editorial", "index",
    "contents", "table_of_contents", "toc", "titlepage", "title_page", "imprint", "imprimatur",
    "colophon", "errata", "corrigenda", "advertisement", "dramatis_personae",
];
/// Menota's levels of transcription, of which the first that a word has is read.
const LEVELS: [&str; 3] = ["dipl", "norm", "facs"];
const ALTERNATIVES: &[&str] = &["choice", "app", "rdgGrp"];
const PREFERRED_READINGS: &[&str] = &["corr", "reg", "expan", "ex", "lem"];

/// The elements that are left out, by offset.
#[derive(Default)]
pub(super) struct Omissions<'a> {
    /// None if they neither keep nor drop anything.
    settings: Option<&'a ReadSettings>,
    found: HashMap<usize, Omitted>,
    /// Whether the body is a translation and has no edition.
    pub(super) is_translation: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Omitted {
    /// By `drop`, or as an addition beside an edition, which is surely not the author's.
    Surely,
    /// By its name or type alone.
    ByDefault,
    /// As a second edition that is not marked as derived from the first.
    FurtherEdition,
    /// As the reading that was not chosen.
    Alternative,
}

impl<'a> Omissions<'a> {
    pub(super) fn new(roots: &[&Element], settings: &'a ReadSettings) -> Self {
        let is_silent = settings.keep.is_empty() && settings.drop.is_empty();
        let mut omissions = Self { settings: (!is_silent).then_some(settings), ..Self::default() };
        roots.iter().for_each(|root| omissions.visit(root, false));
        omissions
    }

    pub(super) fn of(&self, element: &Element) -> Option<Omitted> {
        self.found.get(&element.offset).copied()
    }

    /// The children that are read.
    pub(super) fn kept<'e>(
        &self,
        parent: &'e Element,
    ) -> impl Iterator<Item = &'e Element> + Clone {
        parent.elements().filter(|child| self.of(child).is_none())
    }

    /// Whether `test` holds for anything that is read inside `parent`.
    pub(super) fn any_within(&self, parent: &Element, test: &impl Fn(&Element) -> bool) -> bool {
        self.kept(parent).any(|child| test(child) || self.any_within(child, test))
    }

    fn asked(&self, element: &Element) -> Option<bool> {
        self.settings.and_then(|settings| markup_of(element, |markup| markup.is_kept(settings)))
    }

    fn visit(&mut self, parent: &Element, in_expansion: bool) {
        let in_expansion = in_expansion || parent.name == "expan";
        let (reading, work) = (self.reading(parent), self.work(parent));
        self.is_translation |= work.is_some_and(|work| kind(work) == Some("translation"));
        for child in parent.elements() {
            let by_default = match work.filter(|_| is_division(child)) {
                Some(work) => beside(work, child),
                // An editor heads a papyrus with its date and place.
                None if child.name == "head"
                    && work.is_some_and(|it| kind(it) == Some("edition")) =>
                {
                    Some(Omitted::ByDefault)
                }
                // The mark of abbreviation, for which the expansion stands.
                None if child.name == "am" => in_expansion.then_some(Omitted::Alternative),
                None => is_added(child, parent).then_some(Omitted::ByDefault),
            };
            let is_rival = is(parent, ALTERNATIVES) || is(child, &LEVELS);
            let is_reading =
                reading.filter(|_| is_rival).map(|chosen| chosen.offset == child.offset);
            let omitted = match (self.asked(child), is_reading) {
                (_, Some(true)) => None,
                (_, Some(false)) if !is(child, &["note", "wit"]) => Some(Omitted::Alternative),
                (Some(is_kept), _) => (!is_kept).then_some(Omitted::Surely),
                (None, _) => by_default,
            };
            match omitted {
                Some(omitted) => drop(self.found.insert(child.offset, omitted)),
                None => self.visit(child, in_expansion),
            }
        }
    }

    /// The child that is read, where the children are alternatives.
    fn reading<'e>(&self, parent: &'e Element) -> Option<&'e Element> {
        if parent.elements().any(|child| is(child, &LEVELS)) {
            let has_text = |level: &&Element| !level.text(&[]).trim().is_empty();
            let levels = LEVELS.iter().filter_map(|name| parent.child(name)).filter(has_text);
            return levels
                .min_by_key(|level| self.asked(level).map_or(1, |is_kept| 2 * u8::from(!is_kept)));
        } else if !is(parent, ALTERNATIVES) {
            return None;
        }
        let readings = parent.elements().filter(|reading| {
            !is(reading, &["note", "wit", "witDetail"]) && self.asked(reading) != Some(false)
        });
        let within = |test: &dyn Fn(&Element) -> bool| {
            let holds = |group: &Element| group.name == "rdgGrp" && group.elements().any(test);
            readings.clone().find(|reading| test(reading) || holds(reading))
        };
        within(&|reading| self.asked(reading) == Some(true))
            .or_else(|| within(&|reading| is(reading, PREFERRED_READINGS)))
            .or_else(|| readings.clone().next())
    }

    /// The division of an EpiDoc or CapiTainS body that holds the work: its edition or, in a file
    /// with nothing else, its translation or commentary.
    fn work<'e>(&self, body: &'e Element) -> Option<&'e Element> {
        if body.name != "body" {
            return None;
        }
        let divisions = body.elements().filter(|child| is_division(child));
        let of_type =
            |wanted| divisions.clone().filter(move |div| div.attribute("type") == Some(wanted));
        let primary = of_type("edition").find(|div| div.attribute("subtype") == Some("primary"));
        let is_alone = || {
            divisions.clone().all(|div| is_added(div, body) || kind(div) == Some("praefatio"))
                && !body.elements().any(|child| is(child, &["p", "ab", "l", "lg", "sp"]))
        };
        let derived = || of_type("translation").chain(of_type("commentary")).next();
        primary.or_else(|| of_type("edition").next()).or_else(|| derived().filter(|_| is_alone()))
    }
}

/// What becomes of a division that stands beside the `work`, or is it.
fn beside(work: &Element, division: &Element) -> Option<Omitted> {
    let is_edition = work.attribute("type") == Some("edition");
    match division.attribute("type") {
        _ if division.offset == work.offset => None,
        Some("edition") if division.attribute("subtype").is_none() => Some(Omitted::FurtherEdition),
        Some("textpart") | None => None,
        same if same == work.attribute("type") && !is_edition => None,
        _ => Some(Omitted::Surely),
    }
}

fn is_added(element: &Element, parent: &Element) -> bool {
    let has = |name| element.attribute(name).is_some();
    match element.name.as_str() {
        _ if is_division(element) => kind(element).is_some_and(|kind| {
            ADDED_DIVISIONS.iter().any(|added| added.eq_ignore_ascii_case(kind))
        }),
        // Outside a list it names a speaker or numbers a paragraph.
        "label" => !is(parent, &["list", "item"]),
        "bibl" => has("n") || is(parent, &["cit", "quote", "q", "epigraph"]),
        // An entry that points to its place belongs to an apparatus outside the text.
        "app" => has("from") || (has("loc") && element.child("lem").is_none()),
        // A gazetteer's form, beside the name as it is written.
        "reg" => {
            is(parent, &["name", "placeName", "persName"])
                && ["placeName", "persName", "name"].iter().any(|name| parent.child(name).is_some())
        }
        "head" => {
            let languages = language::of(element).zip(language::of(parent));
            languages
                .is_some_and(|(own, around)| own.starts_with("en") && !around.starts_with("en"))
                || (!element.has_own_text()
                    && element.elements().all(|inner| inner.name == "supplied"))
        }
        // CBETA sets a term's Sanskrit or Pali at the foot, and names the translator under the title.
        "t" => element.attribute("place") == Some("foot"),
        "byline" => has("cb:type"),
        // The mark that calls a footnote.
        "ref" => element.attribute("target").is_some_and(|target| {
            element.attribute("type") == Some("noteAnchor")
                || (target.starts_with('#') && !element.text(&[]).contains(char::is_alphabetic))
        }),
        "del" if parent.name == "restore" => false,
        _ => is(element, ADDED),
    }
}

/// The name that would keep an element.
pub(super) fn name_of(element: &Element) -> String {
    let derived = element.attribute("subtype").filter(|_| kind(element) == Some("edition"));
    match derived.or(kind(element)) {
        Some(kind) if is_division(element) => kind.to_owned(),
        _ => element.name.clone(),
    }
}
