//! XML to a tree of bounded depth. Nothing outside the file is ever opened.

use std::collections::HashMap;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::decode::line_at;
use crate::TextError;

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
    attributes: Vec<(String, String)>,
    pub(super) children: Vec<Node>,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            _ => None,
        })
    }

    fn open(tag: &BytesStart<'_>) -> Result<Self, String> {
        let mut element = Self { name: string(tag.local_name().as_ref()), ..Self::default() };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(ill_formed)?;
            let value = html_escape::decode_html_entities(&string(&attribute.value)).into_owned();
            element.attributes.push((string(attribute.key.as_ref()), value));
        }
        Ok(element)
    }
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn ill_formed(cause: impl std::fmt::Display) -> String {
    format!("the XML is not well formed ({cause}); mend it in an XML editor")
}

/// The document, as an element without a name.
pub(super) fn parse(path: &Path, content: &str) -> Result<Element, TextError> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    build(&mut reader).map_err(|problem| {
        TextError::malformed(path, line_at(content, reader.buffer_position() as usize), problem)
    })
}

fn build(reader: &mut Reader<&[u8]>) -> Result<Element, String> {
    let mut current = Element::default();
    let mut ancestors = Vec::new();
    let mut entities = HashMap::new();
    loop {
        let node = match reader.read_event().map_err(ill_formed)? {
            Event::Start(_) if ancestors.len() == DEEPEST => {
                return Err(format!(
                    "elements nest past the depth limit of {DEEPEST}; flatten them"
                ));
            }
            Event::Start(tag) => {
                ancestors.push(std::mem::replace(&mut current, Element::open(&tag)?));
                continue;
            }
            Event::End(_) => {
                let parent =
                    ancestors.pop().ok_or_else(|| ill_formed("an end tag has no start"))?;
                Node::Element(std::mem::replace(&mut current, parent))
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

/// The entities that the file itself defines as plain text.
fn declared_entities(doctype: &str) -> HashMap<String, String> {
    let entity = |declaration: &str| {
        let (name, rest) = declaration.trim_start().split_once(char::is_whitespace)?;
        let rest = rest.trim_start();
        let quote = rest.chars().next().filter(|mark| matches!(mark, '"' | '\''))?;
        let (value, _) = rest[1..].split_once(quote)?;
        let plain = value.len() <= LONGEST_ENTITY && !value.contains('<');
        Some((name.to_owned(), resolve(value).filter(|_| plain)?))
    };
    doctype.split("<!ENTITY").skip(1).filter_map(entity).collect()
}
