//! The citation scheme that a header declares, as `citeStructure` or `cRefPattern`.

use foldhash::HashMap;
use itertools::Itertools;

use super::vocabulary::is;
use super::xpath::{Path, split_outside};
use crate::read::labels::tidy;
use crate::read::xml::Element;

const MOST_RULES: usize = 64;

/// The reference of each cited element, by its offset.
#[derive(Default)]
pub(super) struct Scheme {
    citations: HashMap<usize, Citation>,
    pub(super) cites_lines: bool,
}

pub(super) struct Citation {
    pub(super) reference: String,
    pub(super) depth: usize,
    /// Whether nothing below it is cited.
    pub(super) is_lowest: bool,
}

impl Scheme {
    /// None if there is no declaration, and the path at fault if it cannot be followed.
    pub(super) fn declared(document: &Element) -> Option<Result<Self, String>> {
        let header = document.child("teiHeader")?;
        let is_rule = |inner: &&Element| matches!(&*inner.name, "citeStructure" | "cRefPattern");
        let declarations = header.descendants().filter(|inner| inner.name == "refsDecl");
        let usable = declarations.filter(|inner| inner.elements().any(|rule| is_rule(&rule)));
        let chosen = usable.min_by_key(|inner| {
            let is_older = inner.child("citeStructure").is_none();
            (
                inner.attribute("default") != Some("true"),
                is_older,
                inner.attribute("n") != Some("CTS"),
            )
        })?;
        if chosen.descendants().filter(is_rule).count() > MOST_RULES {
            return Some(Err(format!("over {MOST_RULES} rules")));
        }
        let mut scheme = Self::default();
        let followed = match chosen.child("citeStructure") {
            Some(_) => scheme.structures(chosen, document, "", 0),
            None => scheme.patterns(chosen, document),
        };
        Some(followed.and_then(|()| {
            let is_complete = scheme.citations.values().any(|citation| citation.is_lowest);
            is_complete.then_some(scheme).ok_or_else(|| "its lowest level finds nothing".to_owned())
        }))
    }

    pub(super) fn of(&self, element: &Element) -> Option<&Citation> {
        self.citations.get(&element.offset)
    }

    fn cite(&mut self, element: &Element, citation: Citation) {
        self.cites_lines |= element.name == "l";
        self.citations.insert(element.offset, citation);
    }

    fn patterns(&mut self, declaration: &Element, document: &Element) -> Result<(), String> {
        let mut patterns = Vec::new();
        for pattern in declaration.elements().filter(|inner| inner.name == "cRefPattern") {
            let target =
                pattern.attribute("replacementPattern").unwrap_or_default().replace('\\', "");
            let path = target.split_once("#xpath(").and_then(|(_, rest)| rest.strip_suffix(')'));
            let path = path.and_then(Path::parse).ok_or_else(|| target.clone())?;
            let joints = joints(pattern.attribute("matchPattern").unwrap_or_default());
            patterns.push((target.matches('$').count(), path, joints));
        }
        patterns.sort_by_key(|&(depth, ..)| depth);
        let deepest = patterns.last().map_or(0, |&(depth, ..)| depth);
        for (depth, path, joints) in patterns.into_iter().filter(|&(depth, ..)| depth > 0) {
            for (element, mut parts) in path.select(document, true) {
                parts.sort();
                let joints = joints.iter().map(String::as_str).chain(std::iter::repeat("."));
                let joints = joints.take(parts.len().saturating_sub(1));
                let reference = parts.iter().map(|(_, part)| &**part).interleave(joints).collect();
                self.cite(element, Citation { reference, depth, is_lowest: depth == deepest });
            }
        }
        Ok(())
    }

    fn structures(
        &mut self,
        outer: &Element,
        context: &Element,
        prefix: &str,
        depth: usize,
    ) -> Result<(), String> {
        for structure in outer.elements().filter(|inner| inner.name == "citeStructure") {
            let [paths, source] =
                ["match", "use"].map(|name| structure.attribute(name).unwrap_or_default());
            let mut found = Vec::new();
            for path in split_outside(paths, "|") {
                found.extend(Path::parse(path).ok_or(paths)?.select(context, depth == 0));
            }
            found.sort_by_key(|(element, _)| element.offset);
            let joint = match structure.untrimmed("delim") {
                // Without the text's name, its stop or colon would open the reference.
                Some("." | ":") | None if prefix.is_empty() => "",
                given => given.unwrap_or("."),
            };
            let is_lowest = structure.child("citeStructure").is_none();
            for (position, (element, _)) in (1..).zip(found) {
                // Nested matches would otherwise be searched again for each one around them.
                if self.of(element).is_some() {
                    continue;
                }
                // The whole text's name, which Perseus makes the top level, is no part of a reference.
                if depth == 0
                    && !is_lowest
                    && is(element, &["TEI", "text", "body"])
                    && element.attribute("n").is_none_or(|name| name.starts_with("urn:"))
                {
                    self.structures(structure, element, "", 1)?;
                    continue;
                }
                let Some(part) = value(source, element, position)? else { continue };
                let reference = format!("{prefix}{joint}{part}").trim().to_owned();
                self.structures(structure, element, &reference, depth + 1)?;
                self.cite(element, Citation { reference, depth, is_lowest });
            }
        }
        Ok(())
    }
}

/// What a `citeStructure`'s `use` gives for an element.
fn value(source: &str, element: &Element, position: usize) -> Result<Option<String>, String> {
    let is_name =
        |name: &&str| name.chars().all(|letter| letter.is_alphanumeric() || ":-_".contains(letter));
    if source == "position()" {
        Ok(Some(position.to_string()))
    } else if let Some(name) = source.strip_prefix('@').filter(is_name) {
        Ok(element.attribute(name).map(str::to_owned))
    } else if let Some(literal) = source.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''))
    {
        Ok(Some(literal.to_owned()))
    } else {
        let found = Path::parse(source).ok_or(source)?.select(element, false);
        let text = found.first().map(|(inner, _)| tidy(&inner.text(&["note"])));
        Ok(text.filter(|text| !text.is_empty()))
    }
}

/// What stands between the groups of a pattern such as `(\w+) (\w+):(\w+)`.
fn joints(pattern: &str) -> Vec<String> {
    let between = pattern.split(')').skip(1).filter_map(|piece| Some(piece.split_once('(')?.0));
    let plain = |joint: &str| match joint.replace("\\s", " ").replace('\\', "") {
        joint if joint.is_empty() || joint.contains(['[', '?', '*', '+', '|']) => ".".to_owned(),
        joint => joint,
    };
    between.map(plain).collect()
}
