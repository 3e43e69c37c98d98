//! Which language a part of a document is in.

use std::path::Path;

use crate::read::names::stem;
use crate::read::xml::Element;

/// The catalogues that name works in a CTS URN, each with the languages of its authors.
const CANONS: [(&str, &[&str]); 4] = [
    ("tlg", &["grc"]),
    ("phi", &["lat"]),
    ("stoa", &["lat", "grc"]),
    ("pta", &["grc", "lat", "syc", "xcl"]),
];

pub(super) fn of(element: &Element) -> Option<&str> {
    element.attribute("xml:lang").or(element.attribute("lang"))
}

/// Greek that is marked as written in Latin letters is a transliteration.
pub(super) fn is_greek(language: &str) -> bool {
    ["grc", "greek", "gr", "gk", "el", "grc-x-beta"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(language))
}

/// Whether its URN, such as `tlg0012.tlg001.perseus-eng3`, names another language than the work's.
/// Many files give their URN only as their name.
pub(super) fn is_translated(document: &Element, path: &Path) -> bool {
    let stated = document.descendants().find_map(|it| it.attribute("n")?.strip_prefix("urn:cts:"));
    let name =
        stated.map_or_else(|| stem(path), |urn| urn.split(':').nth(1).unwrap_or(urn).to_owned());
    let [group, _, version] = name.split('.').collect::<Vec<_>>()[..] else { return false };
    let own = CANONS
        .iter()
        .find(|(canon, _)| group.strip_prefix(canon).is_some_and(|it| it.parse::<u32>().is_ok()));
    let language = version.rsplit_once('-').and_then(|(_, language)| language.get(..3));
    own.zip(language).is_some_and(|((_, own), language)| {
        language.bytes().all(|byte| byte.is_ascii_lowercase()) && !own.contains(&language)
    })
}
