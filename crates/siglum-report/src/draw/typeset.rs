//! How much room text takes. No font is at hand, so widths err on the wide side.

pub(super) const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
pub(super) const SIZE: f64 = 12.0;
/// The height that a line of text needs.
pub(crate) const LINE: f64 = 15.0;

pub(crate) fn width(text: &str) -> f64 {
    let ems = |character| match character {
        ' ' | '.' | ',' | ':' | ';' | '\'' | '!' | 'i' | 'j' | 'l' | 'I' | 'f' | 't' | 'r' => 0.35,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.0,
        'A'..='Z' | '&' => 0.78,
        '\0'..='\x7F' => 0.6,
        '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5C7}' => 0.0,
        '\u{80}'..='\u{7FF}' | '\u{1E00}'..='\u{1FFF}' => 0.8,
        _ => 1.1,
    };
    text.chars().map(ems).sum::<f64>() * SIZE
}

/// `text` without the characters that XML forbids even when escaped.
pub(crate) fn legible(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}'),
        " ",
    )
}
