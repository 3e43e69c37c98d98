//! TEI's parallel segmentation.

use std::fmt::Write as _;
use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::Reader;
use quick_xml::escape::{escape, resolve_predefined_entity};
use quick_xml::events::{BytesStart, Event};
use siglum_core::{Diagnostic, Result};
use siglum_text::WordRules;

use super::held::Held;
use super::line::on_one_line;
use crate::Collation;
use crate::collation::LACUNA;
use crate::witness::Witness;

const DEEPEST: usize = 256;
/// What is no witness's text.
const UNREAD: [&str; 9] =
    ["teiHeader", "front", "back", "note", "wit", "witDetail", "del", "fw", "listWit"];
const BLOCKS: [&str; 5] = ["p", "l", "head", "item", "lb"];
/// It stands for a character that XML forbids, whose number it has.
const CONTROL: &str = "control";

fn escaped(text: &str) -> String {
    escape(text).chars().fold(String::new(), |mut out, sign| {
        _ = match sign {
            '\r' => write!(out, "&#13;"),
            '\t' | '\n' => write!(out, "{sign}"),
            '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => {
                write!(out, "<g type=\"{CONTROL}\" n=\"{}\"/>", sign as u32)
            }
            _ => write!(out, "{sign}"),
        };
        out
    })
}

impl Collation {
    /// Writes TEI in which each witness's readings, with the text between, are exactly its text.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_tei(&self, mut out: impl Write) -> io::Result<()> {
        let is_name = |siglum: &&str| {
            siglum.starts_with(|first: char| first.is_ascii_alphabetic())
                && siglum.chars().all(|sign| sign.is_ascii_alphanumeric() || "._-".contains(sign))
        };
        let (sigla, all_are_names) = (self.sigla(), self.sigla().iter().all(is_name));
        let id = |witness: usize| {
            if all_are_names { sigla[witness].to_owned() } else { format!("w{}", witness + 1) }
        };
        writeln!(
            out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TEI xmlns=\"http://www.tei-c.org/ns/1.0\">\n<teiHeader><fileDesc>"
        )?;
        writeln!(
            out,
            "<titleStmt><title>A collation</title></titleStmt><publicationStmt><p>Written by Siglum.</p></publicationStmt>"
        )?;
        writeln!(out, "<sourceDesc><listWit>")?;
        for (witness, siglum) in sigla.iter().enumerate() {
            let siglum =
                escape(on_one_line(siglum).replace(['\u{FFFE}', '\u{FFFF}'], " ")).into_owned();
            writeln!(out, "<witness xml:id=\"{}\" n=\"{siglum}\">{siglum}</witness>", id(witness))?;
        }
        writeln!(
            out,
            "</listWit></sourceDesc></fileDesc>\n<encodingDesc><variantEncoding method=\"parallel-segmentation\" location=\"internal\"/></encodingDesc>"
        )?;
        write!(out, "</teiHeader>\n<text><body><ab xml:space=\"preserve\">")?;
        for column in 0..self.len() {
            let reading = |&witness: &usize| {
                let piece = self
                    .word(column, witness)
                    .map_or("", |word| self.witnesses[witness].piece(word));
                (self.readings[witness][column], piece)
            };
            let witnesses = Vec::from_iter((0..sigla.len()).sorted_by_key(reading));
            let groups = Vec::from_iter(witnesses.chunk_by(|a, b| reading(a) == reading(b)));
            if let [all] = groups[..] {
                write!(out, "{}", escaped(reading(&all[0]).1))?;
                continue;
            }
            write!(out, "<app>")?;
            for group in groups {
                let (number, piece) = reading(&group[0]);
                let kind = if number == LACUNA { " type=\"lacuna\"" } else { "" };
                let named = group.iter().map(|&witness| format!("#{}", id(witness))).join(" ");
                write!(out, "<rdg wit=\"{named}\"{kind}>{}</rdg>", escaped(piece))?;
            }
            write!(out, "</app>")?;
        }
        writeln!(out, "</ab></body></text>\n</TEI>")
    }
}

#[derive(Default)]
struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    children: Vec<Node>,
}

enum Node {
    Element(Element),
    Text(String),
}

impl Element {
    fn of(tag: &BytesStart<'_>) -> Self {
        let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = tag.attributes();
        let attributes = attributes.with_checks(false).flatten().filter_map(|it| {
            Some((string(it.key.as_ref()), it.unescape_value().ok()?.into_owned()))
        });
        Self {
            name: string(tag.local_name().as_ref()),
            attributes: attributes.collect(),
            children: Vec::new(),
        }
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children
            .iter()
            .filter_map(|child| if let Node::Element(inner) = child { Some(inner) } else { None })
    }

    fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Self)) {
        see(self);
        self.elements().for_each(|inner| inner.visit(see));
    }

    fn named(&self) -> impl Iterator<Item = &str> {
        self.attribute("wit")
            .unwrap_or_default()
            .split_whitespace()
            .map(|id| id.trim_start_matches('#'))
    }

    /// The readings of an entry, out of their groups.
    fn readings(&self) -> Vec<&Self> {
        let readings = self.elements().map(|inner| match inner.name.as_str() {
            "rdgGrp" => inner.readings(),
            "lem" | "rdg" => vec![inner],
            _ => Vec::new(),
        });
        readings.concat()
    }

    /// Appends what the witness with one of these `ids` reads, while it `is_extant`.
    fn write(&self, ids: &[&str], is_extant: &mut bool, out: &mut String) {
        match self.name.as_str() {
            name if UNREAD.contains(&name) => {}
            "witEnd" | "lacunaStart" | "witStart" | "lacunaEnd"
                if self.named().next().is_none() || self.named().any(|id| ids.contains(&id)) =>
            {
                *is_extant = matches!(&*self.name, "witStart" | "lacunaEnd");
            }
            "g" if self.attribute("type") == Some(CONTROL) => {
                out.extend(self.attribute("n").and_then(|it| char::from_u32(it.parse().ok()?)))
            }
            // A witness that no reading names has the one that names none.
            "app" => {
                let readings = self.readings();
                let named =
                    ids.iter().find_map(|id| readings.iter().find(|it| it.named().contains(id)));
                let usual = || {
                    readings.iter().find(|it| {
                        it.named().next().is_none()
                            && it.attribute("resp").or(it.attribute("source")).is_none()
                    })
                };
                named
                    .or_else(usual)
                    .into_iter()
                    .for_each(|reading| reading.write(ids, is_extant, out));
            }
            name => {
                for child in &self.children {
                    match child {
                        Node::Text(text)
                            if *is_extant && !["", "TEI", "text", "body"].contains(&name) =>
                        {
                            out.push_str(text)
                        }
                        Node::Element(inner) => inner.write(ids, is_extant, out),
                        Node::Text(_) => {}
                    }
                }
                if (BLOCKS.contains(&name)
                    || (name == "ab" && self.attribute("xml:space").is_none()))
                    && self.attribute("break") != Some("no")
                {
                    out.push('\n');
                }
            }
        }
    }
}

fn parse(content: &str) -> Result<Element> {
    let (mut reader, mut open, mut current) =
        (Reader::from_str(content), Vec::new(), Element::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let event = reader.read_event();
        let fault = |cause: &dyn std::fmt::Display| {
            let line = 1 + content
                .bytes()
                .take(reader.buffer_position() as usize)
                .filter(|&byte| byte == b'\n')
                .count();
            Diagnostic::data(format!("the XML cannot be read ({cause})"))
                .at_line(line)
                .mend("mend it in an XML editor")
        };
        let node = match event.map_err(|cause| fault(&cause))? {
            Event::Start(_) if open.len() == DEEPEST => {
                return Err(fault(&"its elements nest too deeply"));
            }
            Event::Start(tag) => {
                open.push(std::mem::replace(&mut current, Element::of(&tag)));
                continue;
            }
            Event::End(_) => {
                Node::Element(std::mem::replace(&mut current, open.pop().unwrap_or_default()))
            }
            Event::Text(text) => {
                Node::Text(text.xml10_content().map_err(|cause| fault(&cause))?.into_owned())
            }
            Event::CData(text) => Node::Text(String::from_utf8_lossy(&text).into_owned()),
            Event::GeneralRef(name) => {
                let (sign, name) =
                    (name.resolve_char_ref().ok().flatten(), String::from_utf8_lossy(&name));
                let text =
                    sign.map(String::from).or(resolve_predefined_entity(&name).map(str::to_owned));
                Node::Text(
                    text.ok_or_else(|| fault(&format!("the entity &{name}; is not resolved")))?,
                )
            }
            Event::Eof if open.is_empty() => return Ok(current),
            Event::Eof => return Err(fault(&"it is cut off")),
            _ => continue,
        };
        current.children.push(node);
    }
}

/// Each witness of a list with the ids that stand for it: its own, and then its groups'.
fn listed<'a>(element: &'a Element, groups: &[&'a str], found: &mut Vec<(&'a str, Vec<&'a str>)>) {
    let id =
        element.attribute("xml:id").filter(|_| ["witness", "listWit"].contains(&&*element.name));
    let (ids, count) = (Vec::from_iter(id.into_iter().chain(groups.iter().copied())), found.len());
    element.elements().for_each(|inner| listed(inner, &ids, found));
    if let Some(id) = id.filter(|_| element.name == "witness" && found.len() == count) {
        found.push((element.attribute("n").unwrap_or(id), ids));
    }
}

/// None if no reading names a witness.
pub(super) fn read(content: &str, rules: &WordRules) -> Result<Option<Held>> {
    if !content.contains("wit=") && !content.contains("listWit") {
        return Ok(None);
    }
    let (tree, mut named, mut witnesses, mut starts_late) =
        (parse(content)?, Vec::new(), Vec::new(), Vec::new());
    listed(&tree, &[], &mut witnesses);
    tree.visit(&mut |element| {
        named.extend(element.named().filter(|_| ["lem", "rdg"].contains(&&*element.name)));
        let starts =
            element.elements().any(|inner| inner.name == "witStart") || element.name == "witStart";
        starts_late.extend(element.named().filter(|_| starts));
    });
    for id in named.into_iter().unique() {
        if !witnesses.iter().any(|(_, ids)| ids.contains(&id)) {
            witnesses.push((id, vec![id]));
        }
    }
    let witness = |(siglum, ids): &(&str, Vec<&str>)| {
        let (mut witness, mut text) = (Witness::new(siglum), String::new());
        tree.write(ids, &mut !ids.iter().any(|id| starts_late.contains(id)), &mut text);
        witness.push(&text, rules, false);
        witness
    };
    crate::collation::check_count(witnesses.len().max(2))?;
    Ok((!witnesses.is_empty()).then(|| Held::Witnesses(witnesses.iter().map(witness).collect())))
}
