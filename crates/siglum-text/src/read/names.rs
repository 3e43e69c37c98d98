//! What a file's name says: its format and its text's id.

use std::ffi::OsStr;
use std::path::{Component, Path};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// It is parsed from an extension.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(super) enum Format {
    #[strum(serialize = "txt", serialize = "text")]
    // These mark how far an OpenITI text has been corrected.
    #[strum(serialize = "completed", serialize = "inprogress")]
    Plain,
    #[strum(serialize = "md", serialize = "markdown")]
    Markdown,
    #[strum(serialize = "xml", serialize = "tei", serialize = "osis", serialize = "usx")]
    #[strum(serialize = "alto", serialize = "fodt")]
    Xml,
    #[strum(serialize = "html", serialize = "htm", serialize = "xhtml", serialize = "hocr")]
    Html,
    #[strum(serialize = "usfm", serialize = "sfm")]
    Usfm,
    Pdf,
    #[strum(serialize = "docx", serialize = "docm", serialize = "odt", serialize = "epub")]
    #[strum(serialize = "xlsx", serialize = "xlsm")]
    Package,
    #[strum(serialize = "tsv", serialize = "csv", serialize = "tab")]
    Table,
    Tess,
    Conllu,
    #[strum(serialize = "jsonl", serialize = "ndjson", serialize = "json")]
    JsonLines,
}

impl Format {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let name = unpacked_name(path);
        let Some((stem, last)) = name.rsplit_once('.') else { return Some(Self::Plain) };
        last.parse().ok().or_else(|| {
            // `Cic.Att.1` has no extension, but `notes.txt.1` is a backup.
            let mut parts = stem.split('.').skip(1).chain(last.split(['-', '_']).take(1));
            let is_backup = parts.any(|part| part.parse::<Self>().is_ok());
            (!may_be_extension(last) && !is_backup).then_some(Self::Plain)
        })
    }
}

fn may_be_extension(part: &str) -> bool {
    part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && part.bytes().any(|byte| byte.is_ascii_alphabetic())
}

/// Composed, because some file systems hand back accented names decomposed. A byte that is not
/// UTF-8 is written as `%FC`, so that different names stay different.
fn spelling(name: &OsStr) -> String {
    if let Some(name) = name.to_str().filter(|name| name.is_ascii()) {
        return name.to_owned();
    }
    let mut spelt = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        spelt.extend(chunk.valid().nfc());
        spelt.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    spelt
}

pub(super) fn file_name(path: &Path) -> String {
    spelling(path.file_name().unwrap_or_default())
}

fn unpacked_name(path: &Path) -> String {
    let name = file_name(path);
    match name.rsplit_once('.') {
        Some((inner, last)) if last.eq_ignore_ascii_case("gz") => inner.to_owned(),
        _ => name,
    }
}

/// In lower case, and before any `.gz`.
pub(super) fn extension(path: &Path) -> String {
    unpacked_name(path).rsplit_once('.').map(|(_, last)| last.to_lowercase()).unwrap_or_default()
}

/// The file's name without its extension.
pub(super) fn stem(path: &Path) -> String {
    let name = unpacked_name(path);
    let is_extension = |last: &str| {
        let one_case = last == last.to_lowercase() || last == last.to_uppercase();
        last.parse::<Format>().is_ok() || (last.len() <= 4 && one_case && may_be_extension(last))
    };
    match name.rsplit_once('.') {
        Some((stem, last)) if !stem.is_empty() && is_extension(last) => stem.to_owned(),
        _ => name,
    }
}

/// A key under which `page 9` comes before `page 10`.
pub(super) fn by_number(path: &Path) -> (Vec<(usize, String)>, String) {
    let name = stem(path);
    let runs = name.chars().chunk_by(char::is_ascii_digit);
    let key = |(is_number, run)| {
        let run: String = Iterator::collect(run);
        let digits = run.trim_start_matches('0');
        if is_number { (digits.len(), digits.to_owned()) } else { (usize::MAX, run.to_lowercase()) }
    };
    (runs.into_iter().map(key).collect(), file_name(path))
}

pub(super) fn last_number(path: &Path) -> Option<usize> {
    stem(path).rsplit(|sign: char| !sign.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok()
}

/// Whether this is one of the files in which Spark saves a table, such as `part-00000`.
pub(super) fn is_spark_part(path: &Path) -> bool {
    let name = file_name(path);
    let number = name.strip_prefix("part-").and_then(|rest| rest.get(..5));
    number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The names of the folders above a file, nearest first, however its path was typed.
pub(super) fn folders(path: &Path) -> Vec<String> {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut names = Vec::new();
    for component in whole.parent().unwrap_or(&whole).components() {
        match component {
            Component::Normal(name) => names.push(spelling(name)),
            Component::ParentDir => drop(names.pop()),
            _ => {}
        }
    }
    names.reverse();
    names
}

/// `name` after its `depth` nearest folders.
pub(super) fn within(folders: &[String], depth: usize, name: &str) -> String {
    folders.iter().take(depth).rev().flat_map(|folder| [folder, "/"]).chain([name]).collect()
}

/// Each file's id: its stem, after as many folders as tell it from its namesakes.
pub(crate) fn ids(files: &[&Path]) -> Vec<String> {
    let mut ids: Vec<String> = files.iter().map(|file| stem(file)).collect();
    let namesakes = (0..ids.len()).into_group_map_by(|&index| ids[index].clone());
    for (stem, group) in namesakes.into_iter().filter(|(_, group)| group.len() > 1) {
        let above: Vec<_> = group.iter().map(|&index| folders(files[index])).collect();
        let distinct = |depth| above.iter().unique_by(|above| within(above, depth, "")).count();
        let deepest = above.iter().map(Vec::len).max().unwrap_or(0);
        let places = distinct(deepest);
        let depth = (0..deepest).find(|&depth| distinct(depth) == places).unwrap_or(deepest);
        let sharing = above.iter().counts();
        for (&index, above) in group.iter().zip(&above) {
            // Within one folder only the extension differs.
            let name = if sharing[above] > 1 { file_name(files[index]) } else { stem.clone() };
            ids[index] = within(above, depth, &name);
        }
    }
    ids
}
