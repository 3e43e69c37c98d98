//! Grammar rules: the types of link in a text's parses.

use siglum_link_grammar::{Link, LinkGrammarError, Parser, Skip};
use siglum_text::sentences;
use unicode_normalization::UnicodeNormalization;

use super::surface::typewritten;
use super::{Components, Parsing};

/// Counts the rules in every sentence that parses.
pub(super) fn rules(
    parser: &Parser,
    text: &str,
) -> Result<(Components, Parsing), LinkGrammarError> {
    let sentences: Vec<_> = sentences(text).into_iter().map(|span| plain(&text[span])).collect();
    let parses = parser.parse_all(&sentences)?;
    let mut counts = Components::new();
    for link in parses.linkages().flat_map(|linkage| &linkage.links) {
        *counts.entry(rule(link).to_owned()).or_default() += 1.0;
    }
    let skipped = parses.skipped();
    let [too_long, timed_out] =
        [Skip::TooLong, Skip::TimedOut].map(|skip| skipped.get(&skip).copied().unwrap_or(0));
    let parsed = parses.linkages().count();
    let parsing = Parsing {
        parser: parser.version().to_owned(),
        sentences: sentences.len(),
        parsed,
        too_long,
        no_linkage: sentences.len() - parsed - too_long - timed_out,
        timed_out,
    };
    Ok((counts, parsing))
}

/// The link's type and its first subscript, if that is a letter: `Ss` for `Ss*b`.
fn rule(link: &Link) -> &str {
    let capitals = link.link_type().len();
    let subscript = link.label[capitals..].starts_with(|next: char| next.is_ascii_lowercase());
    &link.label[..capitals + usize::from(subscript)]
}

/// The sentence without what differs between editions: typography, line ends, soft hyphens and the
/// underscores that stand for italics.
fn plain(sentence: &str) -> String {
    let mut typed = String::with_capacity(sentence.len());
    for character in sentence.nfkc().filter(|character| !matches!(character, '_' | '\u{AD}')) {
        match typewritten(character) {
            Some(marks) => typed.push_str(marks),
            None => typed.push(character),
        }
    }
    typed.replace("--", " -- ").split_whitespace().collect::<Vec<_>>().join(" ")
}
