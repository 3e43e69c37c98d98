//! Markdown, as the page that it makes: CommonMark, with GitHub's and pandoc's additions.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::draft::Draft;
use super::html::Page;
use super::labels::{AUTHOR, with_header};
use super::{Contents, File};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_GFM);

pub(super) fn parse(file: &File<'_>, content: &str) -> Contents {
    let (header, body) = front_matter(content).unwrap_or(("", content));
    let body = String::from_iter(
        body.split_inclusive('\n').map(|line| if line.starts_with(":::") { "\n" } else { line }),
    );
    let mut is_fenced = false;
    let events = TextMergeStream::new(Parser::new_ext(&body, OPTIONS)).map(|event| match event {
        // An indented block is more often a poem than a program.
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
            is_fenced = true;
            Event::Html("<pre class=sourceCode>".into())
        }
        Event::End(TagEnd::CodeBlock) if std::mem::take(&mut is_fenced) => {
            Event::Html("</pre>".into())
        }
        Event::Text(text) if !is_fenced => {
            let text = without_addresses(&without_attributes(&text));
            Event::Text(text.into())
        }
        Event::SoftBreak => Event::HardBreak,
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, with_inline_notes(events));
    let mut draft = Draft::new(file.settings);
    Page::parse(&html, file.settings).write_to(&mut draft);
    let field = |name: &'static str| {
        let value = header
            .lines()
            .find_map(|line| line.strip_prefix(name)?.trim_start().strip_prefix([':', '=']));
        (name, value.unwrap_or_default().trim_matches([' ', '"', '\'', '[', ']']).to_owned())
    };
    draft.finish(with_header(file.text(), [AUTHOR, "title"].map(field)))
}

/// The fields that open a file, and the rest. The library would also take text between two rules
/// for fields.
fn front_matter(content: &str) -> Option<(&str, &str)> {
    let (opening, rest) = content.trim_start().split_once('\n')?;
    let closings = match opening.trim_end() {
        "---" => ["---", "..."],
        "+++" => ["+++"; 2],
        _ => return None,
    };
    let (key, _) = rest.lines().next()?.split_once([':', '='])?;
    let mut lines =
        rest.split_inclusive('\n').take_while(|line| !closings.contains(&line.trim_end()));
    let (header, rest) = rest.split_at(lines.by_ref().map(str::len).sum());
    let is_header = !key.trim().contains(' ') && !rest.is_empty();
    is_header.then(|| (header, rest.split_once('\n').map_or("", |(_, body)| body)))
}

fn without_addresses(text: &str) -> String {
    let is_address = |piece: &&str| {
        let piece = piece.trim_matches(|sign: char| !sign.is_alphanumeric());
        let is_mail = piece.split_once('@').is_some_and(|(_, host)| host.contains('.'));
        piece.contains("://") || piece.starts_with("www.") || is_mail
    };
    // Chinese has no space to end an address.
    let pieces = text.split_inclusive(|sign: char| sign.is_whitespace() || sign >= '\u{2E80}');
    let kept = |piece| {
        if is_address(&piece) {
            &piece[piece
                .trim_end_matches(|sign: char| sign.is_whitespace() || sign >= '\u{2E80}')
                .len()..]
        } else {
            piece
        }
    };
    pieces.map(kept).collect()
}

/// Less pandoc's `{.smallcaps}`, `{#id}` and `{width="5in"}`.
fn without_attributes(text: &str) -> String {
    let piece = |(place, piece): (usize, &str)| match piece.split_once('}') {
        _ if place == 0 => piece.to_owned(),
        Some((inside, rest)) if inside.starts_with(['.', '#']) || inside.contains('=') => {
            rest.to_owned()
        }
        _ => format!("{{{piece}"),
    };
    text.split('{').enumerate().map(piece).collect()
}

/// Marks pandoc's `^[a note]` as a note.
fn with_inline_notes<'a>(
    events: impl Iterator<Item = Event<'a>>,
) -> impl Iterator<Item = Event<'a>> {
    let mut depth = 0;
    events.flat_map(move |event| {
        let text = match &event {
            Event::Text(text) if depth > 0 || text.contains("^[") => text,
            Event::End(TagEnd::Paragraph) => {
                depth = 0;
                return vec![event];
            }
            _ => return vec![event],
        };
        let mut marked = Vec::new();
        for piece in text.split_inclusive(['[', ']']) {
            let (wording, tag) = match (piece.strip_suffix("^["), piece.chars().next_back()) {
                (Some(before), _) if depth == 0 => (before, "<span class=footnote> "),
                (_, Some(']')) if depth == 1 => (&piece[..piece.len() - 1], " </span>"),
                _ => (piece, ""),
            };
            if depth > 0 || !tag.is_empty() {
                depth += i32::from(piece.ends_with('[')) - i32::from(piece.ends_with(']'));
            }
            marked.extend([Event::Text(wording.to_owned().into()), Event::InlineHtml(tag.into())]);
        }
        marked
    })
}
