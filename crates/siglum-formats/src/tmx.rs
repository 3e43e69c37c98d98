//! TMX 1.4b, in which translators exchange aligned texts.

use std::ops::Range;

use quick_xml::escape::escape;
use siglum_core::{Diagnostic, Result, message, setting};
use siglum_reuse::Translation;
use siglum_text::{Text, Unit};

/// A translation memory with one entry for each group. `languages` are the tags of the source and the
/// target, such as `de` and `fr`. Each side carries its references, and each entry its confidence.
///
/// # Errors
/// If a tag is malformed, or these are not the texts that were aligned.
///
/// ```
/// use siglum_text::Text;
///
/// let (german, french) = (Text::new("de", "Wo war André? Um 4 Uhr in Zermatt."), Text::new("fr", "Où était André? À Zermatt, à 4 heures."));
/// let found = siglum_reuse::align_translation(&german, &french, &Default::default())?;
/// assert!(siglum_formats::tmx(&found, [&german, &french], ["de", "fr"])?.contains("<seg>Où était André?</seg>"));
/// # Ok::<(), siglum_core::Diagnostic>(())
/// ```
pub fn tmx(translation: &Translation, texts: [&Text; 2], languages: [&str; 2]) -> Result<String> {
    languages.into_iter().try_for_each(check_language)?;
    let units = texts.map(Text::units_or_sentences);
    let variant = |side: usize, own: &Range<usize>| {
        let own: &[Unit] = units[side]
            .get(own.clone())
            .ok_or_else(|| Diagnostic::data("these are not the texts that were aligned"))?;
        let wording = one_line(own.iter().map(|unit| &texts[side].content()[unit.span.clone()]));
        let references = own.iter().map(|unit| {
            format!("<prop type=\"x-reference\">{}</prop>", one_line([&*unit.reference]))
        });
        Ok(format!(
            "      <tuv xml:lang=\"{}\">{}<seg>{wording}</seg></tuv>\n",
            languages[side],
            references.collect::<String>()
        ))
    };
    let mut file = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tmx version=\"1.4\">\n  <header creationtool=\"Siglum\" \
         creationtoolversion=\"{}\" segtype=\"sentence\" o-tmf=\"Siglum\" adminlang=\"en\" srclang=\"{}\" datatype=\"plaintext\"/>\n  <body>\n",
        env!("CARGO_PKG_VERSION"),
        languages[0]
    );
    for (number, group) in (1..).zip(&translation.groups) {
        let sides: Result<String> =
            [variant(0, &group.source_units), variant(1, &group.target_units)]
                .into_iter()
                .collect();
        file += &format!(
            "    <tu tuid=\"{number}\">\n      <prop type=\"x-confidence\">{:.3}</prop>\n{}    </tu>\n",
            group.confidence, sides?
        );
    }
    Ok(file + "  </body>\n</tmx>\n")
}

/// Refuses what has not the form of a language's tag.
///
/// # Errors
/// If it has not.
#[doc(hidden)]
pub fn check_language(tag: &str) -> Result<()> {
    let mut parts = tag.split('-');
    let is_language = parts.next().is_some_and(|first| {
        (2..=3).contains(&first.len()) && first.bytes().all(|letter| letter.is_ascii_alphabetic())
    });
    if is_language
        && parts.all(|part| {
            (1..=8).contains(&part.len())
                && part.bytes().all(|letter| letter.is_ascii_alphanumeric())
        })
    {
        return Ok(());
    }
    Err(Diagnostic::usage(message!(
        "{} has {tag:?}, which is no language's tag",
        setting("languages")
    ))
    .mend("give tags such as de, grc or zh-Hant"))
}

/// Escaped, and without the characters that XML cannot hold.
fn one_line<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let is_blank = |sign: char| sign.is_control() || matches!(sign, ' ' | '\u{FFFE}' | '\u{FFFF}');
    let words =
        parts.into_iter().flat_map(|part| part.split(is_blank)).filter(|word| !word.is_empty());
    escape(Vec::from_iter(words).join(" ")).into_owned()
}
