//! A text's own wording, tinted by what each stretch of it speaks for.

use std::ops::Range;

use maud::{Markup, html};
use siglum_core::Result;
use siglum_text::Text;

use crate::page::other_text;

/// A longer text is shown only so far.
const MOST_BYTES: usize = 4_000_000;
/// The strongest tint, in 256ths, on which black type is still easy to read.
const DEEPEST: f64 = 110.0;

#[derive(Default)]
pub(super) struct Tinted<'a> {
    pub(super) wording: &'a str,
    /// None for a stretch that says nothing.
    pub(super) colour: Option<&'static str>,
    /// From 0 to 1.
    pub(super) strength: f64,
    /// Whether it is also underlined, for those who cannot tell the colours apart.
    pub(super) is_against: bool,
    /// A name that is printed before it.
    pub(super) name: Option<String>,
    /// The id by which a link leads to that name.
    pub(super) anchor: Option<String>,
    pub(super) tooltip: String,
}

impl Tinted<'_> {
    fn markup(&self) -> Markup {
        let tint = self
            .colour
            .map(|colour| format!("background:{colour}{:02x}", (DEEPEST * self.strength) as u8));
        html! {
            @if let Some(name) = &self.name { span.hand id=[self.anchor.as_ref()] { bdi { (name) } } " " }
            span.against[self.is_against] style=[tint] title=[Some(&self.tooltip).filter(|tip| !tip.is_empty())] { (self.wording) }
        }
    }
}

/// The id of the place in the text where the section with this position starts.
pub(super) fn seam(section: usize) -> String {
    format!("seam-{}", section + 1)
}

/// A sample for a key.
pub(super) fn swatch<'a>(name: &'a str, colour: &'static str, is_against: bool) -> Tinted<'a> {
    Tinted { wording: name, colour: Some(colour), strength: 0.8, is_against, ..Tinted::default() }
}

/// The key stays in view while the text is read.
pub(super) fn coloured(key: &[Tinted<'_>], meaning: &str, stretches: &[Tinted<'_>]) -> Markup {
    let totals = stretches
        .iter()
        .scan(0, |total, stretch| Some(std::mem::replace(total, *total + stretch.wording.len())));
    let shown = totals.take_while(|&before| before < MOST_BYTES).count();
    html! {
        section {
            p.key.stays { @for sample in key { (sample.markup()) " " } (meaning) }
            div.wording dir="auto" { @for stretch in &stretches[..shown] { (stretch.markup()) } }
            @if shown < stretches.len() { p.note { "The text goes on, and is too long to show." } }
        }
    }
}

/// The wording of some `bytes` of the text called `id`.
pub(super) fn wording<'a>(id: &str, text: &'a Text, bytes: Range<usize>) -> Result<&'a str> {
    let wording = text.content().get(bytes).filter(|_| text.id() == id);
    wording.ok_or_else(|| other_text(id))
}
