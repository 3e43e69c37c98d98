//! Where the style of one text changes.

use siglum_authorship::Changes;
use siglum_core::Result;
use siglum_text::Text;

use super::coloured::{Tinted, coloured, seam, swatch, wording};
use super::rolling::{leading_to_seam, place};
use super::{decimal, quoted};
use crate::Report;
use crate::charts::{Lane, draw_lanes};
use crate::draw::{Anchor, Axis, Frame, INK, Marker};
use crate::page::{or_blank, row};

impl Report {
    /// The contrast along a text and its sections, then the `text` in the colours of any styles.
    ///
    /// # Errors
    /// If it is not the text that was scanned.
    pub fn changes(found: &Changes, text: &Text) -> Result<Self> {
        let mut report = Self::new("changes of style", found.summary(), &found.warnings);
        let caption = format!(
            "Above, how far the text before a place differs from that after it, every {} words. Few stretches of one \
             author's work reach the line. Below, the sections. A new style may be a new author, but also a new \
             speaker, genre or edition.",
            found.window
        );
        report.figure("changes", &caption, chart(found));
        report.heading("Sections");
        let rows = found.sections.iter().map(|section| {
            let [words, opening] = place(&section.words, &section.refs, &section.opening);
            let contrast = or_blank(section.contrast.map(decimal));
            row![
                words,
                section.style,
                contrast,
                opening,
                quoted(&section.more),
                quoted(&section.less)
            ]
        });
        report
            .table(["#Words", "#Style", "#Contrast", "Opening", "More than before", "Less"], rows);
        report.add_key(found.sections.iter().flat_map(|part| part.more.iter().chain(&part.less)));

        let mut stretches = Vec::new();
        let colour = |style: usize| Marker(style.checked_sub(1)).colour();
        for (at, section) in found.sections.iter().enumerate() {
            let end = found.sections.get(at + 1).map_or(text.body().end, |next| next.span.start);
            let name = format!("style {}", section.style);
            let wording = wording(&found.id, text, section.span.start..end)?;
            stretches.push(Tinted {
                name: Some(name),
                anchor: Some(seam(at)),
                strength: 0.5,
                ..swatch(wording, colour(section.style), false)
            });
        }
        if found.sections.len() > 1 {
            let names = styles(found);
            let key = Vec::from_iter(
                names.iter().zip(1..).map(|(name, style)| swatch(name, colour(style), false)),
            );
            report.add_seams(
                found
                    .sections
                    .iter()
                    .map(|section| (&section.words, format!("style {}", section.style))),
            );
            report.heading("The text");
            report.add(coloured(
                &key,
                &format!("A border is exact to about {} words.", found.window),
                &stretches,
            ));
        }
        Ok(report)
    }
}

/// The name of each style.
fn styles(found: &Changes) -> Vec<String> {
    let styles = found.sections.iter().map(|section| section.style).max().unwrap_or(0);
    (1..=styles).map(|style| format!("style {style}")).collect()
}

fn chart(found: &Changes) -> String {
    let contrasts = found.borders.iter().map(|border| border.contrast);
    let frame = Frame {
        x: Axis::new(&format!("{}, in words", found.id), 0.0, found.length as f64, 720.0),
        y: Axis::holding("contrast", contrasts.chain([0.0, 1.0]), 0.06, 260.0),
    };
    let (mut canvas, end) = (frame.open_canvas(), frame.at((found.length as f64, 1.0)));
    canvas.dashed_line((0.0, end.1), end);
    canvas.text((end.0 + 6.0, end.1), Anchor::Start, "a change", INK);
    let points = found.borders.iter().map(|border| frame.at((border.word as f64, border.contrast)));
    canvas.line(&Vec::from_iter(points), INK, 1.5);
    let names = styles(found);
    let lanes = Vec::from_iter(names.iter().zip(1..).map(|(name, style)| {
        let own = found.sections.iter().enumerate().filter(|(_, section)| section.style == style);
        let stretches = own.map(|(at, section)| leading_to_seam(&section.words, at)).collect();
        Lane { name, marker: Marker(Some(style - 1)), stretches }
    }));
    draw_lanes(&mut canvas, frame.area().bottom + 12.0, &lanes, &frame.x);
    canvas.finish("Changes of style")
}
