//! What a file's first bytes or lines show it to be, whatever it is called.

use std::path::Path;

use quick_xml::Reader;
use quick_xml::events::Event;
use siglum_core::Result;

use super::names::{Format, extension};
use super::unpack::is_gzip;
use super::xml::string;
use crate::refusals;

/// A format shows itself within so many bytes.
pub(super) const HEAD: usize = 1 << 14;
/// A text's own markup shows sooner.
const OPENING: usize = 2048;
const AS_TEXT: &str = "plain text (.txt)";

/// The formats in which pages are transcribed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scan {
    Alto,
    PageXml,
    Hocr,
}

fn head(content: &str) -> &str {
    content[..content.floor_char_boundary(HEAD)].trim_start()
}

/// A PDF may have a few bytes of something else before its mark.
pub(super) fn of_bytes(path: &Path, bytes: &[u8]) -> Option<Format> {
    let is_named_pdf = || Format::of(path) == Some(Format::Pdf);
    match bytes {
        [b'P', b'K', 3, 4, ..] => Some(Format::Package),
        _ if bytes.starts_with(b"%PDF-") => Some(Format::Pdf),
        _ => (is_named_pdf() && bytes.windows(5).take(1024).any(|it| it == b"%PDF-"))
            .then_some(Format::Pdf),
    }
}

/// The markup of a file that is named as plain text.
pub(super) fn of_text(content: &str) -> Option<Format> {
    let opens = |mark: &str| {
        head(content).get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark))
    };
    match () {
        () if opens("<!doctype html") || opens("<html") => Some(Format::Html),
        () if opens("<?xml") || opens("<TEI ") || opens("<TEI>") => Some(Format::Xml),
        () => opens("\\id ").then_some(Format::Usfm),
    }
}

/// The name of the outermost element.
pub(super) fn root(content: &str) -> String {
    let mut reader = Reader::from_str(content);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => return string(tag.local_name().as_ref()),
            Ok(Event::Eof) | Err(_) => return String::new(),
            Ok(_) => {}
        }
    }
}

pub(super) fn scan(content: &str) -> Option<Scan> {
    let has_page = || {
        let mut values = head(content).split("class=").skip(1);
        values.any(|rest| rest.trim_start_matches(['"', '\'']).starts_with("ocr_page"))
    };
    match root(content).as_str() {
        "alto" => Some(Scan::Alto),
        "PcGts" => Some(Scan::PageXml),
        _ => has_page().then_some(Scan::Hocr),
    }
}

/// Refuses what users may take for a text file, by its name or its first `bytes`.
pub(crate) fn refuse_documents(path: &Path, bytes: &[u8]) -> Result<()> {
    const UNPACKED: &str = "unpacked files, or one gzip file a text";
    let is_tar = |mark: &[u8]| mark.starts_with(b"ustar\0") || mark.starts_with(b"ustar  \0");
    let (kind, mend) = match (extension(path).as_str(), bytes) {
        ("xls" | "ods", _) => ("an .xls or .ods spreadsheet", "XLSX or CSV"),
        ("docx" | "xlsx", [0xD0, 0xCF, 0x11, 0xE0, ..]) => {
            ("an encrypted Office file, or one of the older kind", "DOCX or XLSX with no password")
        }
        ("rtf", _) | (_, [b'{', b'\\', b'r', b't', b'f', ..]) => {
            ("an RTF file", "DOCX or plain text")
        }
        ("doc" | "pages", _) | (_, [0xD0, 0xCF, 0x11, 0xE0, ..]) => {
            ("an older Word file, or another word processor's", "DOCX or plain text")
        }
        (
            _,
            [0x89, b'P', b'N', b'G', ..]
            | [0xFF, 0xD8, 0xFF, ..]
            | [b'I', b'I', b'*', 0, ..]
            | [b'M', b'M', 0, b'*', ..],
        ) => ("a picture", "text, ALTO or hOCR with an OCR program such as Tesseract"),
        (_, [b'A', b'T', b'&', b'T', b'F', b'O', b'R', b'M', ..]) => {
            ("a DjVu book", "PDF or plain text")
        }
        _ if bytes.get(60..68) == Some(b"BOOKMOBI") => ("a Kindle book", "EPUB"),
        (_, [b'P', b'A', b'R', b'1', 0x15, ..]) => {
            ("a Parquet table", "CSV or JSON Lines (.jsonl)")
        }
        (_, [0xFD, b'7', b'z', b'X', b'Z', ..]) => ("compressed with xz", UNPACKED),
        (_, [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..]) => ("compressed with bzip2", UNPACKED),
        (_, [0x28, 0xB5, 0x2F, 0xFD, ..]) => ("compressed with Zstandard", UNPACKED),
        (_, [b'7', b'z', 0xBC, 0xAF, ..]) => ("a 7-Zip archive", UNPACKED),
        _ if is_gzip(bytes) => ("compressed twice", UNPACKED),
        _ if bytes.get(257..).is_some_and(is_tar) => ("a tar archive", UNPACKED),
        _ => return Ok(()),
    };
    Err(refusals::not_text(path, kind, mend))
}

/// Refuses markup that would pass for prose.
pub(super) fn refuse_markup(path: &Path, content: &str) -> Result<()> {
    let head = head(content);
    let opening = &head[..head.floor_char_boundary(OPENING)];
    let lines =
        Vec::from_iter(opening.split(['\n', '\r']).filter(|line| !line.is_empty()).take(40));
    let lines = || lines.iter().copied();
    let is_cue = |line: &str| {
        line.split_once(" --> ").is_some_and(|(start, _)| {
            start.contains(':')
                && start.bytes().all(|byte| byte.is_ascii_digit() || b":,.".contains(&byte))
        })
    };
    let opens_line = |mark: &str| lines().any(|line| line.starts_with(mark));
    let kind = match extension(path).as_str() {
        "srt" | "vtt" | "ass" | "ssa" | "sbv" => "a file of subtitles",
        _ if lines().take(4).any(is_cue)
            || head.starts_with("WEBVTT")
            || head.starts_with("[Script Info]") =>
        {
            "a file of subtitles"
        }
        "eml" | "mbox" => "e-mail",
        _ if is_mail(lines()) => "e-mail",
        "tex" => "TeX",
        _ if opens_line("\\documentclass") => "TeX",
        _ if lines().take(1).any(|line| line.contains("mode: mandoku")) || opens_line("<pb:") => {
            "a Kanripo text"
        }
        "org" => "an Org file",
        _ if head.starts_with("#+") && opens_line("#+TITLE:") => "an Org file",
        _ => return Ok(()),
    };
    Err(refusals::not_text(path, kind, "plain text (.txt) without its headers and markup"))
}

/// Whether the lines open with a message's headers. A letter's "From: my desk" has no address.
fn is_mail<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut lines = lines.filter(|line| !line.starts_with([' ', '\t'])).peekable();
    lines.next_if(|line| line.starts_with("From "));
    let is_name =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let headers = Vec::from_iter(
        lines.map_while(|line| line.split_once(':').filter(|(name, _)| is_name(name))),
    );
    let has = |wanted: &str, mark: &str| {
        headers
            .iter()
            .any(|(name, value)| name.eq_ignore_ascii_case(wanted) && value.contains(mark))
    };
    headers.len() >= 2 && (has("From", "@") || has("Message-ID", "@") || has("Received", " "))
}

/// Refuses XML of other vocabularies that hold texts, by its outermost element.
pub(super) fn refuse_vocabulary(path: &Path, root: &str) -> Result<()> {
    let (kind, mend) = match root {
        "PLAY" => ("a play in Bosak's XML", "TEI or plain text"),
        "FictionBook" => ("a FictionBook", "EPUB"),
        "article" | "book" | "chapter" => ("JATS or DocBook", "DOCX, TEI or plain text"),
        "wordDocument" => ("Word's XML of 2003", "DOCX"),
        "XMLBIBLE" | "usfx" => ("a Bible in Zefania's XML or USFX", "OSIS or USFM"),
        "tmx" | "xliff" => ("a translation memory", "a table for each language"),
        "tt" => ("a file of subtitles", AS_TEXT),
        "mediawiki" => ("a dump of a wiki", AS_TEXT),
        "FoLiA" => ("FoLiA", "CoNLL-U or plain text"),
        _ => return Ok(()),
    };
    Err(refusals::not_text(path, kind, mend))
}
