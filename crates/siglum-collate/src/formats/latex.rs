//! An edition for reledmac.

use itertools::Itertools;

use crate::{Apparatus, Entry, Reading};

/// reledmac holds a paragraph in memory, so a long one is broken at a sentence's end.
const LONGEST_PARAGRAPH: usize = 400;

fn escaped(text: &str) -> String {
    let sign = |sign: char| match sign {
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{sign}"),
        // After a command these would open its options.
        '[' | ']' | '*' => format!("{{{sign}}}"),
        _ if sign.is_control() => " ".to_owned(),
        _ => sign.to_string(),
    };
    text.chars().map(sign).collect()
}

fn note(entry: &Entry) -> String {
    let reading = |Reading { text, remark, witnesses, .. }: &Reading| {
        let remark = remark.map(|remark| format!(r"\emph{{{remark}}}"));
        let parts =
            [escaped(text)].into_iter().chain(remark).chain(witnesses.iter().map(|it| escaped(it)));
        parts.filter(|part| !part.is_empty()).join(" ")
    };
    format!(
        r"{{\lemma{{{}}}\Afootnote{{{}}}}}",
        escaped(&entry.lemma),
        entry.readings.iter().map(reading).join("; ")
    )
}

impl Apparatus {
    /// A document for XeLaTeX or LuaLaTeX, with the base's text and the apparatus at the foot. Lemmas
    /// may overlap, so each note hangs on its lemma's first word.
    pub fn reledmac(&self) -> String {
        let mut out = String::from(
            "\\documentclass{article}\n\\usepackage{fontspec}\n\\usepackage[series={A}]{reledmac}\n",
        );
        out += "\\Xarrangement[A]{paragraph}\n\\begin{document}\n\\beginnumbering\n\\pstart\n";
        let (mut entries, mut length) = (self.entries.iter().peekable(), 0);
        for (at, piece) in self.text.iter().enumerate() {
            let own = std::iter::from_fn(|| entries.next_if(|entry| entry.words.start == at));
            out += &own.fold(escaped(piece.trim()), |word, entry| {
                format!(r"\edtext{{{word}}}{}", note(entry))
            });
            length += 1;
            let is_long =
                length >= LONGEST_PARAGRAPH * if piece.contains(['.', '。']) { 1 } else { 2 };
            if at + 1 < self.text.len() && (is_long || piece.matches('\n').count() > 1) {
                (out, length) = (out + "\n\\pend\n\\pstart\n", 0);
            } else {
                out += if piece.ends_with(char::is_whitespace) { "\n" } else { "%\n" };
            }
        }
        out + "\\pend\n\\endnumbering\n\\end{document}\n"
    }
}
