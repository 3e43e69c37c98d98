//! CoNLL-U: a line of ten fields for each token, and a blank line after each sentence.

use siglum_core::{Diagnostic, Result};

use super::annotation::Token;
use super::passages::{Passage, as_units};
use super::{File, parts};
use crate::Text;

#[derive(Default)]
struct Reader {
    sentences: Vec<Passage>,
    sentence: Passage,
    /// The number of the sentence's last word.
    last_word: usize,
    /// The last word of the current multiword token, and that token's bytes.
    multiword: Option<(usize, std::ops::Range<usize>)>,
    space_follows: bool,
    /// Whether only spaces will divide words, so that each token needs one.
    spaces_tokens: bool,
    document: Option<String>,
    documents: usize,
}

pub(super) fn parse(file: &File<'_>, content: &str) -> Result<Vec<Text>> {
    let mut reader = Reader { spaces_tokens: file.settings.spaced_words, ..Reader::default() };
    for (number, line) in (1..).zip(content.lines()) {
        let line = line.trim_start_matches('\u{FEFF}').trim();
        match line.strip_prefix('#') {
            Some(comment) => reader.comment(comment),
            None if line.is_empty() => {}
            None => reader.token(line).map_err(|error| error.in_file(file.path).at_line(number))?,
        }
    }
    reader.close_sentence();
    if !file.settings.splits_by("document") && !file.settings.splits_by(parts::DIVISION) {
        reader.sentences.iter_mut().for_each(|sentence| sentence.part = None);
    }
    Ok(parts::by_passage(file.text(), reader.sentences, file.settings, as_units))
}

impl Reader {
    fn comment(&mut self, comment: &str) {
        let (key, value) = comment.split_once('=').unwrap_or((comment, ""));
        let value = Some(value.trim().to_owned()).filter(|value| !value.is_empty());
        match key.trim() {
            "sent_id" => {
                self.close_sentence();
                self.sentence.reference = value.unwrap_or_default();
            }
            "newdoc" | "newdoc id" => {
                self.close_sentence();
                self.documents += 1;
                self.document = value.or_else(|| Some(self.documents.to_string()));
            }
            _ => {}
        }
    }

    fn token(&mut self, line: &str) -> Result<()> {
        let fields: Vec<&str> = line.split('\t').map(str::trim).collect();
        let [id, form, lemma, universal_tag, own_tag, _, _, _, _, notes] = fields[..] else {
            let problem = format!("the line has {} fields where CoNLL-U has 10", fields.len());
            return Err(
                Diagnostic::data(problem).mend("separate them with tabs, and write _ for none")
            );
        };
        let number = |digits: &str| {
            (digits.parse::<usize>()).map_err(|_| {
                Diagnostic::data(format!("{id:?} is no word's number"))
                    .mend("write it as 3, 3-4 or 3.1")
            })
        };
        // An empty node stands for a word that the text does not have.
        if let Some((before, after)) = id.split_once('.') {
            return number(before).and(number(after)).map(drop);
        }
        let (first, last) = id.split_once('-').unzip();
        let (first, last) = (number(first.unwrap_or(id))?, last.map(number).transpose()?);
        // The numbers tell sentences apart even where blank lines were lost or doubled.
        if first <= self.last_word {
            self.close_sentence();
        }
        let span = match self.multiword.clone().filter(|(last, _)| first <= *last) {
            Some((_, span)) => span,
            None => self.write(form, notes),
        };
        if let Some(last) = last {
            self.multiword = Some((last, span));
            return Ok(());
        }
        self.last_word = first;
        let given = |field: &str| (field != "_" && !field.is_empty()).then(|| field.to_owned());
        let part_of_speech = given(universal_tag).or_else(|| given(own_tag));
        self.sentence.tokens.push(Token { span, lemma: given(lemma), part_of_speech });
        Ok(())
    }

    fn write(&mut self, form: &str, notes: &str) -> std::ops::Range<usize> {
        let text = &mut self.sentence.text;
        if (self.space_follows || self.spaces_tokens) && !text.is_empty() {
            text.push(' ');
        }
        self.space_follows = !notes.split('|').any(|note| note == "SpaceAfter=No");
        text.push_str(form);
        text.len() - form.len()..text.len()
    }

    fn close_sentence(&mut self) {
        if self.sentence.text.is_empty() {
            return;
        }
        let mut sentence = std::mem::take(&mut self.sentence);
        sentence.origin = self.sentences.len();
        sentence.part.clone_from(&self.document);
        if sentence.reference.is_empty() {
            (sentence.reference, sentence.is_made_up) = ((sentence.origin + 1).to_string(), true);
        }
        self.sentences.push(sentence);
        (self.last_word, self.multiword) = (0, None);
    }
}
