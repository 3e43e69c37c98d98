//! Aozora Bunko's texts: a title, a key to the signs, the work with its ruby, and a colophon.

use memchr::memmem;

use super::draft::{Aside, Draft};
use super::labels::{AUTHOR, with_header};
use super::{Contents, File};

const RULE: &str = "-----";
const KEY: &str = "テキスト中に現れる記号について";
const COLOPHON: &str = "\n底本：";

/// Chinese has the same brackets around titles, so they alone do not tell.
pub(super) fn is_marked(content: &str) -> bool {
    let head = &content[..content.floor_char_boundary(4096)];
    let tail = &content[content.floor_char_boundary(content.len().saturating_sub(4096))..];
    let has = |part: &str, mark: &str| memmem::find(part.as_bytes(), mark.as_bytes()).is_some();
    let is_ruby = |rest: &str| {
        let reading = rest.split_once('》').map_or("", |(reading, _)| reading);
        !reading.is_empty() && reading.chars().all(|letter| matches!(letter, 'ぁ'..='ゟ'))
    };
    has(head, KEY)
        || has(head, "［＃")
        || (has(head, "《") && head.split('《').skip(1).any(is_ruby))
        || (has(tail, "底本：") && has(tail, "青空文庫"))
}

pub(super) fn parse(file: &File<'_>, content: &str) -> Contents {
    let (work, colophon) = content.split_at(content.rfind(COLOPHON).unwrap_or(content.len()));
    let keyed = work.find(KEY).and_then(|key| {
        let rule = key + work[key..].find(RULE)?;
        Some(work.split_at(rule + work[rule..].find('\n')?))
    });
    let titled = || {
        work.split_once("\n\n")
            .filter(|(title, _)| !colophon.is_empty() && title.lines().count() <= 6)
    };
    let (header, body) = keyed.or_else(titled).unwrap_or(("", work));
    let mut draft = Draft::new(file.settings);
    draft.aside(Aside::Front, |draft| draft.write(header));
    for line in body.lines() {
        write(line, &mut draft);
        draft.end_paragraph(None);
    }
    draft.aside(Aside::Front, |draft| draft.write(colophon));
    let names = Vec::from_iter(
        header.lines().take_while(|line| !line.is_empty() && !line.starts_with(RULE)),
    );
    let fields = match names[..] {
        [title, author] => vec![("title", title.to_owned()), (AUTHOR, author.to_owned())],
        _ => Vec::from_iter(names.first().map(|&title| ("title", title.to_owned()))),
    };
    draft.finish(with_header(file.text(), fields))
}

fn write(line: &str, draft: &mut Draft<'_>) {
    // The transcribers' notes may hold further notes.
    let (mut bare, mut depth) = (String::new(), 0_usize);
    for (at, sign) in line.char_indices() {
        depth += usize::from(line[at..].starts_with("［＃") || (depth > 0 && sign == '［'));
        bare.extend(Some(sign).filter(|&sign| depth == 0 && sign != '｜'));
        depth = depth.saturating_sub(usize::from(sign == '］'));
    }
    for piece in bare.split_inclusive('》') {
        let (base, ruby) = piece.rsplit_once('《').unwrap_or((piece, ""));
        draft.write(base);
        draft.aside(Aside::Ruby, |draft| draft.write(ruby.trim_end_matches('》')));
    }
}
