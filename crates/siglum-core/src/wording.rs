//! Pieces of the sentences in summaries, warnings and reports.

use std::fmt::Display;

/// "1 text" or "2 texts".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    counted_as(count, noun, &format!("{noun}s"))
}

/// "1 match" or "2 matches".
pub fn counted_as<N: Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{count} {}", if count == N::from(1) { one } else { many })
}

/// "a", "a and b" or "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// How much of a word a text has, whose `rate` is set against a `usual` one.
pub fn how_much(rate: f64, usual: f64) -> &'static str {
    match rate {
        0.0 => "no",
        _ if rate < usual => "little",
        _ => "much",
    }
}

/// One reference, or the first and last of several.
pub fn run_of(references: &[impl AsRef<str>]) -> String {
    let [first, last] =
        [references.first(), references.last()].map(|end| end.map_or("", AsRef::as_ref));
    if first == last { first.to_owned() } else { format!("{first}–{last}") }
}

/// A run of references after their text's `id`, unless they name the text themselves.
///
/// ```
/// use siglum_core::wording::cite;
///
/// assert_eq!(cite("Luke", &["Luke.1.1", "Luke.1.2", "Luke.1.3"]), "Luke.1.1–Luke.1.3");
/// assert_eq!(cite("Jo", &["John.1.1"]), "Jo John.1.1");
/// assert_eq!(cite("ovid, ibis", &["ovid. ibis. 3"]), "ovid. ibis. 3");
/// assert_eq!(cite("1", &["11.43"]), "1 11.43");
/// assert_eq!(cite("1", &["1.43", "1.43"]), "1 1.43");
/// ```
pub fn cite(id: &str, references: &[impl AsRef<str>]) -> String {
    let run = run_of(references);
    // A scene's references already say which it is.
    let opens_run = |part: &str| run.strip_prefix(part).is_some_and(|rest| rest.starts_with('.'));
    let id = id.rsplit_once(", ").filter(|(_, part)| opens_run(part)).map_or(id, |(work, _)| work);
    // An id that is a number could as well be a chapter.
    let mut of_run = words(&run);
    let named =
        id.contains(char::is_alphabetic) && words(id).all(|word| of_run.next() == Some(word));
    drop(of_run);
    if named { run } else { format!("{id} {run}") }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// "a, b, c", or the first eight of many and how many more there are.
pub fn first_few(names: &[String]) -> String {
    const NAMED: usize = 8;
    match names.split_at_checked(NAMED) {
        Some((first, more @ [_, ..])) => format!("{} and {} more", first.join(", "), more.len()),
        _ => names.join(", "),
    }
}

/// Whether a terminal would obey the character: a control, or one that turns the direction of the
/// text after it.
pub fn steers_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with a space for each such character.
pub fn printable(text: &str) -> String {
    text.replace(steers_terminal, " ")
}
