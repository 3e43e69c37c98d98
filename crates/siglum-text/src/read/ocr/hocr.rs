//! hOCR 1.2: a web page whose classes mark pages, lines and words.

use std::path::Path;

use html5gum::{StartTag, Token};
use siglum_core::Result;

use crate::read::draft::Aside;
use crate::read::html::{attribute, tokens};
use crate::read::pages::{Line, Page};
use crate::read::xml::string;
use crate::refusals;

const DEEPEST: usize = 256;
/// Tesseract gives a line the class of its block, and calls a heading a header.
const LINES: [&str; 6] =
    ["ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"];

/// What an element takes from those around it.
#[derive(Clone, Copy, Default)]
struct Context {
    in_page: bool,
    in_word: bool,
    /// In a reading that the scanner thought less likely.
    is_unseen: bool,
    aside: Option<Aside>,
}

#[derive(Default)]
struct Reader {
    pages: Vec<Page>,
    /// Each open element's name and context, and what its end adds to the text.
    open: Vec<(String, Context, Ending)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Nothing,
    Word,
    Line,
}

pub(super) fn pages(path: &Path, content: &str) -> Result<Vec<Page>> {
    let mut reader = Reader::default();
    for token in tokens(content.as_bytes()) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&string(&tag.name)),
            Token::String(text) => reader.write(&string(&text)),
            _ => {}
        }
    }
    match reader.context().in_page {
        true => Err(refusals::damaged(path, "hOCR", "its last page is cut off")),
        false => Ok(reader.pages),
    }
}

/// The values of a property in an element's title, such as `bbox 0 0 9 9; ppageno 3`.
fn property<'a>(title: &'a str, name: &str) -> Option<&'a str> {
    title.split(';').find_map(|entry| entry.trim().strip_prefix(name)?.strip_prefix(' '))
}

impl Reader {
    fn context(&self) -> Context {
        self.open.last().map(|&(_, context, _)| context).unwrap_or_default()
    }

    fn start_line(&mut self, depth: Option<f32>) {
        let aside = self.context().aside;
        if let Some(page) = self.pages.last_mut() {
            page.lines.pop_if(|line| line.text.trim().is_empty());
            page.lines.push(Line { depth, aside, ..Line::default() });
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let [classes, title, id] =
            ["class", "title", "id"].map(|name| attribute(tag, name).unwrap_or_default());
        let has = |class: &str| classes.split_whitespace().any(|own| own == class);
        let (name, mut context) = (string(&tag.name), self.context());
        if has("ocr_page") {
            let image = property(&title, "ppageno").and_then(|number| number.parse::<u32>().ok());
            let printed =
                property(&title, "lpageno").map(|number| number.trim_matches('"').to_owned());
            self.pages.push(Page {
                printed,
                image: image.map(|it| it as usize + 1),
                lines: Vec::new(),
            });
            context.in_page = true;
        }
        let is_span = name == "span";
        if has("ocr_pageno") || (!is_span && (has("ocr_header") || has("ocr_footer"))) {
            context.aside = Some(Aside::Furniture);
        } else if has("ocr_footnote") {
            context.aside = Some(Aside::Note);
        }
        context.in_word |= has("ocrx_word") || has("ocr_word");
        context.is_unseen |= ["del", "script", "style"].contains(&&*name)
            || ["choice_", "lstm_choices", "timestep"].iter().any(|start| id.starts_with(start));
        let is_line =
            LINES.into_iter().any(has) || has("ocr_pageno") || ["div", "p", "br"].contains(&&*name);
        let ending = match () {
            () if is_line => Ending::Line,
            () if context.in_word && !self.context().in_word => Ending::Word,
            () => Ending::Nothing,
        };
        if !tag.self_closing
            && !["br", "img", "meta", "link"].contains(&&*name)
            && self.open.len() < DEEPEST
        {
            self.open.push((name, context, ending));
        }
        if is_line {
            let bottom = property(&title, "bbox")
                .and_then(|edges| edges.split_whitespace().nth(3)?.parse().ok());
            self.start_line(bottom);
        }
    }

    fn end(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|(open, ..)| open == name) else { return };
        let ending = self.open[depth].2;
        self.open.truncate(depth);
        match ending {
            Ending::Line => self.start_line(None),
            Ending::Word => self.write(" "),
            Ending::Nothing => {}
        }
    }

    fn write(&mut self, text: &str) {
        let context = self.context();
        let line = self.pages.last_mut().and_then(|page| page.lines.last_mut());
        if let Some(line) = line.filter(|_| context.in_page && !context.is_unseen) {
            // Each letter of a word may stand on a line of the file.
            line.text += if context.in_word { text.trim() } else { text };
        }
    }
}
