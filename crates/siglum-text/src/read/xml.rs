//! XML to a tree of bounded depth. Nothing outside the file is ever opened.

use std::collections::HashMap;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use siglum_core::{Diagnostic, Result};
use xmlparser::{EntityDefinition, Token, Tokenizer};

use super::lines::line_at;
use crate::refusals;

const DEEPEST: usize = 256;
/// Declared entities stand for characters and short phrases; the limit bounds their expansion.
const LONGEST_ENTITY: usize = 256;

pub(super) enum Node {
    Element(Element),
    Text(String),
    /// An entity with no known text. It is an error only where its text is needed.
    Unresolved {
        name: String,
        offset: usize,
    },
}

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: String,
    /// Where its start tag ends in the file, which also tells it from every other element.
    pub(super) offset: usize,
    attributes: Vec<(String, String)>,
    pub(super) children: Vec<Node>,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.untrimmed(name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub(super) fn untrimmed(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute, whatever its namespace's prefix.
    pub(super) fn local(&self, name: &str) -> Option<&str> {
        let is_named = |key: &str| key.rsplit(':').next() == Some(name);
        self.attributes.iter().find(|(key, _)| is_named(key)).map(|(_, value)| value.trim())
    }

    pub(super) fn into_root(self) -> Option<Self> {
        self.children.into_iter().find_map(|child| match child {
            Node::Element(root) => Some(root),
            _ => None,
        })
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = &Element> + Clone {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            _ => None,
        })
    }

    pub(super) fn child(&self, name: &str) -> Option<&Element> {
        self.elements().find(|child| child.name == name)
    }

    /// This element and all inside it, in the file's order.
    pub(super) fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            let first = waiting.len();
            waiting.extend(next.elements());
            waiting[first..].reverse();
            Some(next)
        })
    }

    /// Its text, less that of the elements named in `without`.
    pub(super) fn text(&self, without: &[&str]) -> String {
        let piece = |child: &Node| match child {
            Node::Text(text) => text.clone(),
            Node::Element(inner) if !without.contains(&inner.name.as_str()) => inner.text(without),
            _ => String::new(),
        };
        self.children.iter().map(piece).collect()
    }

    /// Whether it has any text outside its child elements.
    pub(super) fn has_own_text(&self) -> bool {
        self.children
            .iter()
            .any(|child| matches!(child, Node::Text(text) if !text.trim().is_empty()))
    }

    fn open(tag: &BytesStart<'_>, offset: usize) -> Result<Self> {
        let name = string(tag.local_name().as_ref());
        let mut element = Self { name, offset, ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(ill_formed)?;
            let value = html_escape::decode_html_entities(&string(&attribute.value)).into_owned();
            element.attributes.push((string(attribute.key.as_ref()), value));
        }
        Ok(element)
    }
}

pub(super) fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn ill_formed(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::data(format!("the XML is not well formed ({cause})"))
        .mend("mend it in an XML editor")
}

/// The encoding that the file's XML declaration names.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<String> {
    match Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(declaration)) => Some(string(&declaration.encoding()?.ok()?)),
        _ => None,
    }
}

/// The document, as an element without a name.
pub(super) fn parse(path: &Path, content: &str) -> Result<Element> {
    let tags = memchr::memchr_iter(b'<', content.as_bytes()).count();
    refusals::require_room(path, (tags * size_of::<Node>() + content.len() / 2) as u64)?;
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    build(&mut reader).map_err(|error| {
        error.in_file(path).at_line(line_at(content, reader.buffer_position() as usize))
    })
}

fn build(reader: &mut Reader<&[u8]>) -> Result<Element> {
    let mut current = Element::default();
    let mut ancestors = Vec::new();
    let mut entities = HashMap::new();
    loop {
        let node = match reader.read_event().map_err(ill_formed)? {
            Event::Start(_) if ancestors.len() == DEEPEST => {
                let problem = format!("elements nest past the depth limit of {DEEPEST}");
                return Err(Diagnostic::data(problem).mend("flatten them"));
            }
            Event::Start(tag) => {
                let opened = Element::open(&tag, reader.buffer_position() as usize)?;
                ancestors.push(std::mem::replace(&mut current, opened));
                continue;
            }
            Event::End(_) => {
                // The reader refuses an end tag that has no start.
                Node::Element(std::mem::replace(&mut current, ancestors.pop().unwrap_or_default()))
            }
            Event::Text(text) => Node::Text(string(&text)),
            Event::CData(text) => Node::Text(string(&text)),
            Event::GeneralRef(name) => {
                let name = string(&name);
                let text = entities.get(&name).cloned().or_else(|| resolve(&format!("&{name};")));
                let offset = reader.buffer_position() as usize;
                text.map_or(Node::Unresolved { name, offset }, Node::Text)
            }
            Event::DocType(declarations) => {
                entities = declared_entities(&string(&declarations));
                continue;
            }
            Event::Eof if ancestors.is_empty() => return Ok(current),
            Event::Eof => return Err(ill_formed(format!("<{}> is never closed", current.name))),
            _ => continue,
        };
        current.children.push(node);
    }
}

/// `text` with character references and the standard entities replaced, if it has no others.
fn resolve(text: &str) -> Option<String> {
    let known = |rest: &str| {
        let reference = format!("&{}", rest.split_inclusive(';').next().unwrap_or_default());
        html_escape::decode_html_entities(&reference) != reference
    };
    text.split('&').skip(1).all(known).then(|| html_escape::decode_html_entities(text).into_owned())
}

/// The entities that the file itself defines as plain text. Of two with one name the first holds.
fn declared_entities(doctype: &str) -> HashMap<String, String> {
    let plain = |definition| match definition {
        EntityDefinition::EntityValue(value)
            if value.len() <= LONGEST_ENTITY && !value.contains('<') =>
        {
            resolve(&value)
        }
        _ => None,
    };
    let (mut entities, doctype) = (HashMap::new(), format!("<!DOCTYPE {doctype}>"));
    // The tokenizer stops at a reference to a parameter entity, so those are taken out.
    let rest =
        String::from_iter(doctype.split_inclusive(['>', ';', '[']).filter(|it| !is_parameter(it)));
    for token in Tokenizer::from(&*rest).map_while(Result::ok) {
        if let Token::EntityDeclaration { name, definition, span } = token
            && !span["<!ENTITY".len()..].trim_start().starts_with('%')
        {
            entities.entry(name.to_string()).or_insert_with(|| plain(definition));
        }
    }
    entities.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
}

fn is_parameter(piece: &str) -> bool {
    piece.trim_start().starts_with('%') && piece.ends_with(';')
}
