//! Where the parts that `split` asks for begin.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::survey::Survey;
use super::vocabulary::{is, is_division, is_version, kind, stand_in};
use crate::read::labels::tidy;
use crate::read::parts::{DIVISION, SPEAKER};
use crate::read::xml::Element;

/// The name of the part that each element starts, by its offset.
pub(super) fn starts(
    roots: &[&Element],
    wanted: &str,
    survey: &Survey<'_>,
) -> HashMap<usize, String> {
    let wanted = &wanted.to_lowercase();
    let (starts, taken) = Default::default();
    let mut finder = Finder { wanted, survey, starts, taken, has_bare_scenes: false };
    finder.has_bare_scenes = wanted == "scene" && !roots.iter().any(|root| finder.holds_part(root));
    for root in roots {
        match wanted.as_str() {
            SPEAKER => finder.speeches(root),
            DIVISION => finder.outermost(root),
            _ if finder.holds_part(root) => finder.divisions(root, ""),
            _ => {}
        }
    }
    finder.starts
}

/// TextGrid wraps what each division holds in one of the type `text`.
fn is_level(element: &Element) -> bool {
    let wraps = kind(element) == Some("text") && element.attribute("n").is_none();
    is_division(element) && !is_version(element) && !wraps
}

struct Finder<'a> {
    wanted: &'a str,
    survey: &'a Survey<'a>,
    starts: HashMap<usize, String>,
    taken: HashSet<String>,
    /// Whether scenes are wanted and none is marked as one, so that they are what holds the speeches.
    has_bare_scenes: bool,
}

impl Finder<'_> {
    fn speeches(&mut self, element: &Element) {
        let who = element.attribute("who").map(|who| {
            let mut names: Vec<_> =
                who.split('#').map(tidy).filter(|name| !name.is_empty()).collect();
            names.sort_unstable();
            names.join("+")
        });
        let is_frame = |mark: char| mark.is_whitespace() || ".:,()[]".contains(mark);
        let label = || element.child("speaker").or_else(|| element.child("label"));
        let printed = || Some(tidy(label()?.text(&["note", "stage"]).trim_matches(is_frame)));
        let name = is(element, &["sp", "said", "u"]).then(|| who.or_else(printed)).flatten();
        let name = name.filter(|name| !name.is_empty());
        // Whom a speaker quotes does not speak.
        if name.is_none() || element.descendants().skip(1).any(|inner| inner.name == "sp") {
            self.survey.omissions.kept(element).for_each(|child| self.speeches(child));
        }
        self.starts.extend(name.map(|name| (element.offset, name)));
    }

    /// The divisions directly below `element`, whatever wraps them.
    fn children<'e>(&self, element: &'e Element, found: &mut Vec<&'e Element>) {
        for child in self.survey.omissions.kept(element) {
            let is_member = child.name == "text" && element.name == "group";
            if is_member || is_level(child) {
                found.push(child);
            } else {
                self.children(child, found);
            }
        }
    }

    /// Each division below `element` with its number: its own, or its place among those of the
    /// commonest type. Others go by their type, so that a prologue does not shift the acts.
    fn numbered<'e>(&self, element: &'e Element) -> Vec<(&'e Element, String)> {
        let mut divisions = Vec::new();
        self.children(element, &mut divisions);
        let kinds = divisions.iter().map(|division| kind(division));
        let counts = kinds.clone().counts();
        let usual = kinds.max_by_key(|kind| counts[kind]);
        let any_numbered = divisions.iter().any(|division| self.survey.number(division).is_some());
        let mut place = 0;
        let mut name = |division: &'e Element| match self.survey.number(division) {
            Some(number) => number.to_owned(),
            None if any_numbered || Some(kind(division)) != usual => stand_in(division).to_owned(),
            None => {
                place += 1;
                place.to_string()
            }
        };
        divisions.into_iter().map(|division| (division, name(division))).collect()
    }

    fn outermost(&mut self, element: &Element) {
        match &self.numbered(element)[..] {
            [(only, _)] if !self.numbered(only).is_empty() => self.outermost(only),
            divisions => {
                divisions.iter().for_each(|(division, name)| self.start(division, name.clone()))
            }
        }
    }

    fn is_part(&self, element: &Element) -> bool {
        if self.has_bare_scenes && is_level(element) {
            return self.has_speeches(element);
        }
        let kind = match element.name.as_str() {
            "milestone" => element.attribute("unit"),
            _ => kind(element).filter(|_| is_division(element)),
        };
        kind.is_some_and(|kind| kind.to_lowercase() == self.wanted)
    }

    fn has_speeches(&self, element: &Element) -> bool {
        let mut inside = self.survey.omissions.kept(element).filter(|inner| !is_level(inner));
        inside.any(|inner| inner.name == "sp" || self.has_speeches(inner))
    }

    fn holds_part(&self, element: &Element) -> bool {
        self.survey.omissions.any_within(element, &|inner| self.is_part(inner))
    }

    fn divisions(&mut self, element: &Element, prefix: &str) {
        self.milestones(element, prefix, &mut 0);
        let has_milestones = self.survey.omissions.any_within(element, &|inner| {
            inner.name == "milestone" && self.starts.contains_key(&inner.offset)
        });
        for (division, number) in self.numbered(element) {
            if !self.is_part(division) && self.holds_part(division) {
                self.divisions(division, &format!("{prefix}{number}."));
            } else if self.is_part(division) || !has_milestones {
                // An act with no scenes is a part too, or its words would be lost.
                self.start(division, format!("{prefix}{number}"));
            }
        }
    }

    fn milestones(&mut self, element: &Element, prefix: &str, count: &mut usize) {
        for child in self.survey.omissions.kept(element) {
            if child.name == "milestone" && self.is_part(child) {
                *count += 1;
                let number = child.attribute("n").map_or_else(|| count.to_string(), str::to_owned);
                self.starts.insert(child.offset, format!("{prefix}{number}"));
            } else if child.name != "text" && !is_level(child) {
                self.milestones(child, prefix, count);
            }
        }
    }

    fn start(&mut self, element: &Element, mut name: String) {
        if !self.taken.insert(name.clone()) {
            name += &format!("#{}", self.starts.len() + 1);
        }
        self.starts.insert(element.offset, name);
    }
}
