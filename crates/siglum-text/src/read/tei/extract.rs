//! One walk through a document, which writes its words and cites them.

use foldhash::HashMap;
use siglum_core::{Diagnostic, Result};

use super::beta_code::{beta_code_lead, goes_on, is_greek_letter, to_unicode};
use super::flow::Flow;
use super::language;
use super::numbering::{Context, Numbering};
use super::omission::{Omissions, Omitted, name_of};
use super::scheme::Scheme;
use super::split;
use super::survey::Survey;
use super::verse_numbers::drop_verse_numbers;
use super::vocabulary::{BREAKS, ELEMENTS_ONLY, NAMED, NAMES, PHRASES, is, is_block, is_division};
use crate::read::annotation::Token;
use crate::read::parts::by_passage;
use crate::read::passages::{Passage, as_prose, as_units};
use crate::read::selection::Markup;
use crate::read::xml::{Element, Node};
use crate::remarks::{Remarks, Trouble};
use crate::{ReadSettings, Text, words};

struct Walk<'a> {
    flow: Flow,
    numbering: Numbering<'a>,
    settings: &'a ReadSettings,
    starts: &'a HashMap<usize, String>,
    part: Option<&'a String>,
    remarks: &'a mut Remarks,
    /// The words that were left out only because of what their element is called.
    doubtful: usize,
    has_beta_code: bool,
}

/// An error, with its offset in the file.
pub(super) type Fault = (usize, Diagnostic);

/// Fills the empty `text` with the words of the `roots`, or makes a text of each part of them.
pub(super) fn extract(
    document: &Element,
    roots: &[&Element],
    omissions: Omissions<'_>,
    mut text: Text,
    settings: &ReadSettings,
) -> Result<Vec<Text>, Fault> {
    let remarks = &mut *text.remarks;
    let unusable = |path| remarks.note(Trouble::UnusableScheme, path);
    let scheme = (!settings.ignore_scheme).then(|| Scheme::declared(document)).flatten();
    let scheme = scheme.and_then(|scheme| scheme.map_err(unusable).ok());
    let survey = Survey::of(roots, omissions);
    let starts = settings.split.as_ref().map(|wanted| split::starts(roots, wanted, &survey));
    let starts = &starts.unwrap_or_default();
    let (flow, numbering) = (Flow::default(), Numbering::new(survey, scheme.as_ref()));
    let in_greek = language::of(document).is_some_and(language::is_greek);
    let has_beta_code = roots.iter().map(|root| beta_code_lead(root, in_greek)).sum::<i64>() > 0;
    let context = Context { in_beta_code: in_greek && has_beta_code, ..Context::default() };
    let mut walk =
        Walk { flow, numbering, settings, starts, part: None, remarks, doubtful: 0, has_beta_code };
    roots.iter().try_for_each(|root| walk.element(root, context))?;

    let Walk { flow: Flow { mut passages, .. }, numbering, remarks, doubtful, .. } = walk;
    for passage in &mut passages {
        if passage.tokens.is_empty() {
            remarks.leave_out("num", drop_verse_numbers(&mut passage.text));
        }
        let place = &numbering.places[passage.origin];
        (passage.reference, passage.is_made_up) = (place.reference.clone(), place.is_made_up);
    }
    if let Some(empty) = numbering.first_empty {
        remarks.note(Trouble::EmptyUnit, &numbering.places[empty].reference);
    }
    let read = passages.iter().flat_map(|passage| words(&passage.text));
    if read.take(doubtful).count() < doubtful {
        remarks.note(Trouble::MostlyLeftOut, "");
    }
    // Annotation hangs on units, so an annotated text needs them.
    let tokens: usize = passages.iter().map(|passage| passage.tokens.len()).sum();
    let is_cited =
        numbering.is_numbered || numbering.survey.is_mostly_units() || tokens >= passages.len();
    Ok(by_passage(text, passages, settings, if is_cited { as_units } else { as_prose }))
}

impl<'a> Walk<'a> {
    fn element(&mut self, element: &Element, mut context: Context) -> Result<(), Fault> {
        if let Some(omitted) = self.numbering.survey.omissions.of(element) {
            self.leave_out(element, omitted, context);
            return Ok(());
        }
        if let Some(language) = language::of(element) {
            context.in_beta_code = language::is_greek(language) && self.has_beta_code;
        }
        match element.name.as_str() {
            "include" if element.attribute("href").is_some() => {
                let error = Diagnostic::data("another file is included here, and is not opened");
                return Err((element.offset, error.mend("merge them with xmllint --xinclude")));
            }
            _ if is(element, BREAKS) || element.name == "anchor" => self.mark(element, context),
            "gap" if context.in_word || lacks_letters(element) || !has_extent(element) => {}
            "gap" | "space" => self.flow.end_word(),
            "g" if glyph(element).contains("EOL") => self.flow.join(),
            "g" if element.children.is_empty() && glyph(element).contains("punct") => {
                self.flow.end_word()
            }
            "w" | "pc" if !context.in_word => self.word(element, context)?,
            "abbr" if let Some(expansion) = self.expansion(element) => {
                self.element(expansion, context)?
            }
            _ if context.in_word => self.children(element, context)?,
            _ => self.container(element, context)?,
        }
        Ok(())
    }

    fn container(&mut self, element: &Element, mut context: Context) -> Result<(), Fault> {
        let scope = self.numbering.enter(element, context);
        let outer_part = self.part;
        let starts_part = self.starts.get(&element.offset);
        self.part = starts_part.or(outer_part);
        let is_aside = is(element, &["note", "stage", "label", "figure"]) && scope.is_none();
        let is_apart = starts_part.is_some()
            || scope.is_some()
            || (is_block(element) && !(is_aside && context.in_line));
        let separate = |flow: &mut Flow| match is_apart {
            true => flow.end_block(),
            false if is(element, PHRASES) => flow.end_word(),
            false => {}
        };
        context.in_line |= is(element, &["p", "l", "ab", "s"]);
        let survey = &self.numbering.survey;
        context.is_quoted |=
            is(element, &["quote", "cit"]) && !survey.is_verse() || element.name == "note";
        context.among_numbered = element.elements().any(|inner| survey.is_numbered(inner));
        let (written, had_part) = (self.flow.passages.len(), self.part.is_some());
        separate(&mut self.flow);
        self.children(element, context)?;
        separate(&mut self.flow);
        scope.into_iter().for_each(|scope| self.numbering.leave(scope));
        if starts_part.is_some() || self.numbering.survey.is_numbered(element) {
            self.part = outer_part;
        }
        // A heading between parts belongs to none, and is no loss worth a warning.
        if !had_part && !self.starts.is_empty() && is(element, NAMED) && is_apart {
            for passage in
                self.flow.passages.extract_if(written.., |passage| passage.part.is_none())
            {
                self.remarks.leave_out(&element.name, words(&passage.text).count());
            }
        }
        Ok(())
    }

    fn children(&mut self, element: &Element, context: Context) -> Result<(), Fault> {
        let is_layout = |text: &str| {
            text.trim().is_empty()
                && (is(element, ELEMENTS_ONLY)
                    || text.contains('\n') && is(element, &["w", "expan"]))
        };
        let mut after_name = false;
        for (at, child) in element.children.iter().enumerate() {
            match child {
                Node::Element(inner) => {
                    if after_name && is(inner, NAMES) && !context.in_word {
                        self.flow.end_word();
                    }
                    self.element(inner, context)?;
                }
                Node::Text(text) if is_layout(text) => {}
                Node::Text(text) if context.in_beta_code && !text.contains(is_greek_letter) => {
                    let goes_on = element.children.get(at + 1).is_some_and(goes_on);
                    self.write(&to_unicode(text, goes_on));
                }
                Node::Text(text) => self.write(text),
                Node::Unresolved { name, offset } => {
                    let problem = format!(
                        "the entity &{name}; is external, nested or undefined, and is not resolved"
                    );
                    let error = Diagnostic::data(problem).mend("write its text in its place");
                    return Err((*offset, error));
                }
            }
            after_name = matches!(child, Node::Element(inner) if is(inner, NAMES));
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        let (numbering, part) = (&mut self.numbering, self.part);
        self.flow.write(text, || Passage {
            origin: numbering.here(),
            part: part.cloned(),
            ..Passage::default()
        });
    }

    fn mark(&mut self, element: &Element, context: Context) {
        let moved = self.numbering.mark(element, context);
        let starts_part = self.starts.get(&element.offset);
        match element.attribute("break") {
            Some("no") => self.flow.join(),
            None if element.name == "anchor" && !moved => {}
            None if context.in_word
                || matches!(element.attribute("type"), Some("worddiv" | "inWord")) =>
            {
                self.flow.join()
            }
            given => self.flow.end_line(given != Some("yes")),
        }
        if moved || starts_part.is_some() {
            self.part = starts_part.or(self.part);
            self.flow.moved = true;
        }
    }

    fn word(&mut self, element: &Element, context: Context) -> Result<(), Fault> {
        let (join, part) = (element.attribute("join"), element.attribute("part"));
        let is_word = element.name == "w";
        if matches!(join, Some("left" | "both")) {
            self.flow.attach();
        } else if is_word && !matches!(part, Some("M" | "F")) {
            self.flow.end_word();
        }
        let [lemma, part_of_speech] =
            ["lemma", "pos"].map(|name| element.attribute(name).map(str::to_owned));
        let is_annotated = is_word && (lemma.is_some() || part_of_speech.is_some());
        self.flow.annotate(is_annotated.then_some(Token { span: 0..0, lemma, part_of_speech }));
        self.children(element, Context { in_word: true, ..context })?;
        self.flow.annotate(None);
        if matches!(join, Some("right" | "both")) {
            self.flow.attach();
        }
        Ok(())
    }

    /// The expansion that Perseus puts inside an abbreviation.
    fn expansion<'e>(&self, abbreviation: &'e Element) -> Option<&'e Element> {
        let is_kept = Markup::named("abbr").is_kept(self.settings) == Some(true);
        let mut inside = self.numbering.survey.omissions.kept(abbreviation);
        inside.find(|inner| inner.name == "expan" && !is_kept)
    }

    fn leave_out(&mut self, element: &Element, omitted: Omitted, context: Context) {
        let (name, count) = (name_of(element), count_words(element));
        self.remarks.leave_out(&name, count);
        match omitted {
            Omitted::ByDefault if is_division(element) => self.doubtful += count,
            Omitted::FurtherEdition if count > 0 => self.remarks.note(Trouble::FurtherEdition, ""),
            _ => {}
        }
        let holds_words = || element.text(&[]).contains(char::is_whitespace);
        let is_apart =
            is_block(element) || is(element, PHRASES) || element.name == "ref" || holds_words();
        if omitted != Omitted::Alternative && !context.in_word && is_apart {
            self.flow.end_word();
        }
        // What is left out may still hold the start of a section.
        if !is(element, &["note", "front", "back"])
            && !is_division(element)
            && omitted != Omitted::Alternative
        {
            for inner in element.descendants().filter(|inner| is(inner, BREAKS)) {
                if self.numbering.mark(inner, context) {
                    self.flow.moved = true;
                }
            }
        }
    }
}

fn count_words(element: &Element) -> usize {
    let count = |child: &Node| match child {
        Node::Text(text) => words(text).count(),
        Node::Element(inner) => count_words(inner),
        Node::Unresolved { .. } => 0,
    };
    element.children.iter().map(count).sum()
}

fn glyph(element: &Element) -> &str {
    element.attribute("ref").or(element.attribute("type")).unwrap_or_default()
}

/// Whether a gap is a few letters long, so that the word around it is still one.
fn lacks_letters(gap: &Element) -> bool {
    const FEW: usize = 4;
    let extent = gap.attribute("extent").unwrap_or_default();
    let (number, unit) = extent.split_once(' ').unwrap_or((extent, ""));
    let (number, unit) =
        (gap.attribute("quantity").unwrap_or(number), gap.attribute("unit").unwrap_or(unit));
    (unit.starts_with("letter") || unit.starts_with("char"))
        && number.trim_end_matches('+').parse().is_ok_and(|letters: usize| letters <= FEW)
}

/// Whether a gap says how much is missing, or that nobody knows. Otherwise only the spaces around
/// it tell whether it is inside a word.
fn has_extent(gap: &Element) -> bool {
    ["extent", "quantity", "atLeast", "atMost", "unit"]
        .iter()
        .any(|name| gap.attribute(name).is_some())
}
