//! What a page draws: its glyphs with their letters and places, its rules, and its pictures.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hayro_interpret::font::{Glyph as Drawing, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::object::{Dict, Name, String as PdfString};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{BezPath, Point, Rect, Shape, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

/// It stands for a glyph whose font gives it no letter.
pub(super) const UNKNOWN: char = '\u{FFFD}';
/// A glyph's own measures are thousandths of its size.
const EM: f64 = 1000.0;
/// The densest newspaper has a tenth as many on a page.
const MOST_GLYPHS: usize = 1 << 20;
const MOST_STEPS: usize = 1 << 23;
/// A scan's lines may slant by so many quarter turns.
const SLANT: f64 = 0.15;

/// Its place is measured along and across its own line, so turned text reads like any other.
#[derive(Clone)]
pub(super) struct Glyph {
    pub(super) text: String,
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) depth: f32,
    pub(super) size: f32,
    /// In quarter turns; none if it runs aslant, as a watermark does.
    pub(super) turn: Option<u8>,
    /// Whether the file says that it belongs to the page and not to the text.
    pub(super) is_furniture: bool,
}

#[derive(Default)]
pub(super) struct Drawn {
    pub(super) glyphs: Vec<Glyph>,
    /// Level lines.
    pub(super) rules: Vec<Rect>,
    /// Whether pictures cover most of the page.
    pub(super) is_picture: bool,
}

/// A stretch of marked content.
struct Marked {
    first_glyph: usize,
    is_furniture: bool,
    /// What its glyphs spell, where that is not the sum of their letters.
    wording: Option<String>,
}

#[derive(Default)]
struct Recorder {
    drawn: Drawn,
    marked: Vec<Marked>,
    pictured: f64,
    steps: usize,
}

/// What a page unwinds with that draws without end, as forms within forms can.
struct Endless;

/// None if it passes the limits.
pub(super) fn draw<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Option<Drawn> {
    let (width, height) = page.render_dimensions();
    let area = Rect::new(0.0, 0.0, width.into(), height.into());
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..Default::default() };
    let mut context =
        Context::new(page.initial_transform(true).to_kurbo(), area, cache, page.xref(), settings);
    let mut recorder = Recorder::default();
    match catch_unwind(AssertUnwindSafe(|| interpret_page(page, &mut context, &mut recorder))) {
        Ok(()) => {
            Some(Drawn { is_picture: recorder.pictured > 0.3 * area.area(), ..recorder.drawn })
        }
        Err(cause) if cause.is::<Endless>() => None,
        Err(cause) => resume_unwind(cause),
    }
}

impl Recorder {
    fn step(&mut self) {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.drawn.glyphs.len() > MOST_GLYPHS {
            resume_unwind(Box::new(Endless));
        }
    }
}

/// With ligatures and Arabic's joined forms as their letters.
fn letters(text: &str) -> String {
    let letter = |letter: char| match letter {
        '\u{FB00}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' | '\u{2F00}'..='\u{2FDF}' => {
            letter.nfkc().collect()
        }
        _ if letter.is_whitespace() => " ".to_owned(),
        _ if letter.is_control() => UNKNOWN.to_string(),
        _ => letter.to_string(),
    };
    text.chars().take(256).map(letter).collect()
}

impl<'a> Device<'a> for Recorder {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let is_vertical = run.writing_mode() == WritingMode::Vertical;
        for glyph in run.glyphs() {
            self.step();
            let place = props.transform * glyph.transform();
            let origin = place * Point::ZERO;
            let [along, up] = [(EM, 0.0), (0.0, EM)].map(|end| place * Point::from(end) - origin);
            let advance = match &**glyph {
                _ if is_vertical => None,
                Drawing::Outline(outline) => outline.advance_width(),
                Drawing::Type3(drawing) => drawing.advance_width(),
            };
            let along = if is_vertical { -up } else { along };
            let turns = along.atan2() / std::f64::consts::FRAC_PI_2;
            let forward = Vec2::from_angle(turns.round() * std::f64::consts::FRAC_PI_2);
            let left = origin.to_vec2().dot(forward) as f32;
            let text = match glyph.as_unicode() {
                Some(BfString::Char(letter)) => letters(letter.encode_utf8(&mut [0; 4])),
                Some(BfString::String(several)) => letters(&several),
                None => UNKNOWN.to_string(),
            };
            let glyph = Glyph {
                text,
                left,
                right: left
                    + (along.length() * advance.map_or(1.0, |it| f64::from(it) / EM)) as f32,
                depth: origin.to_vec2().dot(forward.turn_90()) as f32,
                size: up.dot(forward.turn_90()).abs().max(if is_vertical {
                    up.length()
                } else {
                    0.0
                }) as f32,
                turn: ((turns - turns.round()).abs() < SLANT)
                    .then_some(turns.round().rem_euclid(4.0) as u8),
                is_furniture: self.marked.last().is_some_and(|marked| marked.is_furniture),
            };
            // Text that is filled and then stroked comes twice.
            let is_again = matches!(mode, DrawMode::Stroke(_))
                && (self.drawn.glyphs.len().checked_sub(run.glyphs().len())).is_some_and(|first| {
                    self.drawn.glyphs[first].left == left
                        && self.drawn.glyphs[first].depth == glyph.depth
                });
            if is_again {
                return;
            } else if [glyph.left, glyph.right, glyph.depth, glyph.size]
                .iter()
                .all(|it| it.is_finite())
            {
                self.drawn.glyphs.push(glyph);
            }
        }
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        self.step();
        let kind = properties.and_then(|all| all.get::<Name<'_>>(b"Type"));
        let is_furniture = (tag == b"Artifact" && kind.as_deref() == Some(b"Pagination"))
            || self.marked.last().is_some_and(|outer| outer.is_furniture);
        // Without a byte-order mark it is in an encoding that is all but Latin-1.
        let wording = properties.and_then(|all| all.get::<PdfString<'_>>(b"ActualText"));
        let wording = wording.map(|bytes| encoding_rs::WINDOWS_1252.decode(&bytes).0.into_owned());
        self.marked.push(Marked { first_glyph: self.drawn.glyphs.len(), is_furniture, wording });
    }

    fn end_marked_content(&mut self) {
        let Some(Marked { first_glyph, wording: Some(wording), .. }) = self.marked.pop() else {
            return;
        };
        let glyphs = self.drawn.glyphs.get(first_glyph..).unwrap_or_default();
        let Some(widest) =
            glyphs.iter().max_by(|a, b| (a.right - a.left).total_cmp(&(b.right - b.left)))
        else {
            return;
        };
        // A longer wording is a paragraph's, whose glyphs say more about its lines.
        if wording.chars().count() <= 256
            && glyphs.iter().all(|it| (it.depth - widest.depth).abs() < widest.size)
        {
            let left = glyphs.iter().map(|glyph| glyph.left).fold(widest.left, f32::min);
            let right = glyphs.iter().map(|glyph| glyph.right).fold(widest.right, f32::max);
            let whole = Glyph { text: letters(&wording), left, right, ..widest.clone() };
            self.drawn.glyphs.splice(first_glyph.., [whole]);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.step();
        let bounds = props.transform.transform_rect_bbox(path.bounding_box());
        if bounds.height() < 2.0 && bounds.width() > 20.0 && self.drawn.rules.len() < 64 {
            self.drawn.rules.push(bounds);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step();
        self.pictured += props.transform.determinant().abs()
            * f64::from(image.width())
            * f64::from(image.height());
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.step();
    }

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
