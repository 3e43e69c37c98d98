//! The text that a web page shows.

use std::collections::BTreeMap;

use html5gum::{StartTag, Token, Tokenizer, naive_next_state};

use super::draft::Draft;
use super::labels::{AUTHOR, with_header};
use super::selection::Markup;
use super::xml::string;
use super::{Contents, File, gutenberg};
use crate::remarks::Remarks;
use crate::{ReadSettings, words};

/// What a browser does not show as text.
#[rustfmt::skip]
const UNSEEN: &[&str] = &[
    "title", "script", "style", "template", "noscript", "iframe", "noembed", "svg", "select",
    "textarea", "button", "rp", "annotation",
];
/// A site's and a printer's additions, by element or class.
const ADDED: &[&str] =
    &["nav", "footer", "rt", "del", "pagenum", "fnanchor", "pg-boilerplate", "sourceCode"];
/// What e-books and converters call a note, and the marks that lead to it and back.
#[rustfmt::skip]
const NOTES: &[&str] = &[
    "footnote", "footnotes", "endnote", "endnotes", "rearnote", "rearnotes", "footnote-definition",
    "sdfootnote", "sdendnote",
];
#[rustfmt::skip]
const CALLS: &[&str] = &[
    "noteref", "backlink", "footnote-ref", "footnote-reference", "footnote-back",
    "footnote-definition-label", "sdfootnoteanc", "sdendnoteanc",
];
/// The parts of an e-book that are the publisher's, by their `epub:type` or role.
#[rustfmt::skip]
const PUBLISHERS: &[(&str, &[&str])] = &[
    ("fw", &["pagebreak"]),
    ("toc", &["toc", "landmarks", "page-list", "pagelist", "index"]),
    ("front", &["cover", "titlepage", "halftitlepage", "copyright-page", "imprint", "colophon"]),
];
const VOID: &[&str] = &[
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4",
    "h5", "h6", "header", "hgroup", "hr", "legend", "li", "main", "nav", "ol", "p", "pre",
    "section", "summary", "table", "td", "th", "tr", "ul",
];
/// Elements whose end tag may be missing, each with the start tags that then close it.
const CLOSED_BY: &[(&[&str], &[&str])] = &[
    (&["p"], BLOCKS),
    (&["dd", "dt"], &["dd", "dt"]),
    (&["li"], &["li"]),
    (&["td", "th"], &["td", "th", "tr"]),
    (&["tr"], &["tr"]),
    (&["rt", "rp"], &["rt", "rp", "rb"]),
];
/// Old pages never close some tags; past this depth those are not remembered.
const DEEPEST: usize = 256;

pub(super) fn tokens(bytes: &[u8]) -> impl Iterator<Item = Token> {
    let mut tokenizer = Tokenizer::new(bytes);
    std::iter::from_fn(move || {
        let Ok(token) = tokenizer.next()?;
        // A script's text is not markup, but XHTML's <script/> has none.
        if let Token::StartTag(tag @ StartTag { self_closing: false, .. }) = &token
            && let Some(state) = naive_next_state(&tag.name)
        {
            tokenizer.set_state(state);
        }
        Some(token)
    })
}

pub(super) fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| string(value))
}

/// The encoding that a `meta` element near the start names.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<String> {
    tokens(&bytes[..bytes.len().min(8192)]).find_map(|token| match token {
        Token::StartTag(tag) if *tag.name == b"meta" => attribute(&tag, "charset").or_else(|| {
            attribute(&tag, "http-equiv")?;
            Some(attribute(&tag, "content")?.to_lowercase().split_once("charset=")?.1.to_owned())
        }),
        _ => None,
    })
}

#[derive(Default)]
pub(super) struct Page {
    content: String,
    /// The level of each heading, by the byte at which it starts.
    headings: BTreeMap<usize, u8>,
    /// The level of the heading that has no text yet.
    heading: Option<u8>,
    /// The white space owed before the next word.
    gap: &'static str,
    open: Vec<String>,
    /// The depth of the element that is being passed over, and its name if it is to be counted.
    left_out: Option<(usize, Option<String>)>,
    title: String,
    author: Option<String>,
    remarks: Remarks,
}

pub(super) fn parse(file: &File<'_>, content: &str) -> Contents {
    let page = Page::parse(content, file.settings);
    if page.title.starts_with("Siglum: ") && file.in_folder {
        return Contents::NoText { kind: "a report of Siglum's", error: None };
    }
    let mut text = gutenberg::fill(file.text(), page.content);
    *text.remarks = page.remarks;
    let header = [("title", page.title), (AUTHOR, page.author.unwrap_or_default())];
    Contents::Texts(vec![with_header(text, header)])
}

impl Page {
    pub(super) fn parse(content: &str, settings: &ReadSettings) -> Self {
        let mut page = Self::default();
        for token in tokens(content.as_bytes()) {
            match token {
                Token::StartTag(tag) => page.start(&tag, settings),
                Token::EndTag(tag) => page.end(&string(&tag.name)),
                Token::String(text) => page.write(&string(&text)),
                _ => {}
            }
        }
        page
    }

    pub(super) fn write_to(self, draft: &mut Draft<'_>) {
        let mut start = 0;
        for paragraph in self.content.split_inclusive("\n\n") {
            for line in paragraph.lines() {
                draft.write(line);
                draft.end_line();
            }
            draft.end_paragraph(self.headings.get(&start).copied());
            start += paragraph.len();
        }
        draft.remarks.absorb(self.remarks);
    }

    fn start(&mut self, tag: &StartTag<()>, settings: &ReadSettings) {
        let name = string(&tag.name);
        let closes = |open: &String| {
            CLOSED_BY.iter().any(|(names, by)| names.contains(&&**open) && by.contains(&&*name))
        };
        while self.open.last().is_some_and(closes) {
            self.close_to(self.open.len() - 1);
        }
        self.separate(&name);
        if let [b'h', level @ b'1'..=b'6'] = name.as_bytes() {
            self.heading = Some(level - b'0');
        }
        if name == "meta" && self.author.is_none() {
            let field = attribute(tag, "name").unwrap_or_default().to_lowercase();
            let names_author = ["author", "dc.creator"].contains(&field.as_str());
            self.author = attribute(tag, "content").filter(|_| names_author);
        }
        if VOID.contains(&&*name) || tag.self_closing {
            return;
        }
        let omission =
            self.left_out.is_none().then(|| self.omission(&name, tag, settings)).flatten();
        if let Some(counted_as) = omission {
            self.left_out = Some((self.open.len(), counted_as));
        } else if self.open.len() >= DEEPEST && self.left_out.is_none() {
            self.open.remove(0);
        } else if self.open.len() >= 2 * DEEPEST {
            return;
        }
        self.open.push(name);
    }

    /// Whether the element is left out, and if its words are counted, under what name.
    fn omission(
        &mut self,
        name: &str,
        tag: &StartTag<()>,
        settings: &ReadSettings,
    ) -> Option<Option<String>> {
        if UNSEEN.contains(&name) {
            return Some(None);
        }
        let classes = attribute(tag, "class").unwrap_or_default();
        let roles = ["epub:type", "role"].map(|name| attribute(tag, name).unwrap_or_default());
        let roles = roles.iter().flat_map(|all| all.split_whitespace());
        let roles = Vec::from_iter(roles.map(|role| role.trim_start_matches("doc-")));
        let mut types = Vec::from_iter(classes.split_whitespace().chain(roles.iter().copied()));
        if types.iter().any(|kind| CALLS.contains(kind)) {
            return Some(None);
        }
        let is_note = types.iter().any(|kind| NOTES.contains(kind));
        let publishers = PUBLISHERS.iter().find(|(_, own)| roles.iter().any(|it| own.contains(it)));
        let aside = is_note.then_some("note").or(publishers.map(|(name, _)| *name));
        types.extend(aside);
        types.extend(is_note.then_some("footnote"));
        // Headings go by TEI's name too. HTML's own `head` shows nothing.
        types.extend(matches!(name.as_bytes(), [b'h', b'1'..=b'6']).then_some("head"));
        types.extend(attribute(tag, "hidden").map(|_| "hidden"));
        let markup = Markup { name, types: &types, goes_by_type: true };
        let asked = markup.record(settings, &mut self.remarks);
        let mut names = [name].into_iter().chain(types.iter().copied());
        let added = names.find(|name| ADDED.contains(name) || *name == "hidden");
        let added = aside.or(added);
        let is_kept = name == "head" || asked.unwrap_or(added.is_none());
        (!is_kept).then(|| Some(added.unwrap_or(name).to_owned()))
    }

    fn end(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|open| open == name) {
            self.close_to(depth);
        }
        self.heading.take_if(|_| matches!(name.as_bytes(), [b'h', b'1'..=b'6']));
        self.separate(name);
    }

    fn close_to(&mut self, depth: usize) {
        self.open.truncate(depth);
        self.left_out.take_if(|(start, _)| *start >= depth);
    }

    fn separate(&mut self, name: &str) {
        if BLOCKS.contains(&name) {
            self.gap = "\n\n";
        } else if name == "br" {
            self.gap = if self.gap.starts_with('\n') { "\n\n" } else { "\n" };
        }
    }

    fn write(&mut self, text: &str) {
        match &self.left_out {
            Some((_, Some(name))) => return self.remarks.leave_out(name, words(text).count()),
            Some((depth, None)) if self.open[*depth] == "title" => {
                return self.title.push_str(text);
            }
            Some(_) => return,
            None => {}
        }
        let keeps_lines = self.open.iter().any(|open| open == "pre");
        for character in text.chars() {
            if character == '\n' && keeps_lines {
                self.separate("br");
            } else if character.is_ascii_whitespace() {
                self.gap = if self.gap.is_empty() { " " } else { self.gap };
            } else {
                self.content += if self.content.is_empty() { "" } else { self.gap };
                if let Some(level) = self.heading.take() {
                    self.headings.insert(self.content.len(), level);
                }
                self.content.push(character);
                self.gap = "";
            }
        }
    }
}
