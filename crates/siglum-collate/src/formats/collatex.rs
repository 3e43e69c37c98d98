//! CollateX's JSON: its input, and the table that it writes.

use std::io::{self, Write};

use serde_json::{Value, json};
use siglum_core::{Diagnostic, Result};
use siglum_text::WordRules;

use super::held::Held;
use crate::Collation;
use crate::witness::Witness;

const LAYOUT: &str =
    "give each of the \"witnesses\" an \"id\", and \"content\" or \"tokens\" that have a \"t\"";

impl Collation {
    /// Writes CollateX's table, with a list of tokens for each place and witness. A token's `t` has
    /// its punctuation and the space after it, so together they are the witness.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_collatex(&self, mut out: impl Write) -> io::Result<()> {
        write!(out, "{{\"witnesses\":{},\"table\":[", json!(self.sigla()))?;
        for column in 0..self.len() {
            let tokens = |witness: usize| {
                let token = |word| json!({"t": self.witnesses[witness].piece(word), "n": self.written[self.forms[witness][word] as usize]});
                Vec::from_iter(self.word(column, witness).map(token))
            };
            write!(
                out,
                "{}{}",
                if column > 0 { "," } else { "" },
                json!(Vec::from_iter((0..self.witnesses.len()).map(tokens)))
            )?;
        }
        writeln!(out, "]}}")
    }
}

fn malformed(problem: String) -> Diagnostic {
    Diagnostic::data(problem).mend(LAYOUT)
}

/// Appends some `tokens` as one word, if they have any.
fn push(
    witness: &mut Witness,
    tokens: &[Value],
    rules: &WordRules,
    is_spaced: bool,
) -> Result<bool> {
    let (mut text, mut given) = (String::new(), Vec::new());
    for token in tokens {
        let written = token.as_str().or(token["t"].as_str());
        let written = written
            .ok_or_else(|| malformed(format!("a token of {:?} has no text", witness.siglum)))?;
        text.extend([written, if is_spaced { "" } else { " " }]);
        given.extend(token["n"].as_str().map(str::trim));
    }
    let words = witness.push(&text, rules, true);
    witness.given.extend(
        words
            .clone()
            .filter(|_| tokens.len() == 1)
            .zip(given)
            .map(|(word, form)| (word, form.to_owned())),
    );
    Ok(!words.is_empty())
}

/// Whether tokens bring their own spaces, as CollateX's do.
fn are_spaced<'a>(mut tokens: impl Iterator<Item = &'a Value>) -> bool {
    tokens.any(|token| {
        token
            .as_str()
            .or(token["t"].as_str())
            .is_some_and(|text| text.ends_with(char::is_whitespace))
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn read(content: &str, rules: &WordRules) -> Result<Option<Held>> {
    let Some(file) =
        serde_json::from_str::<Value>(content).ok().filter(|file| file["witnesses"].is_array())
    else {
        return Ok(None);
    };
    let named = |entry: &Value| {
        let id = if entry.is_object() { &entry["id"] } else { entry };
        let id = id.as_str().map(str::to_owned).or(id.as_number().map(ToString::to_string));
        id.map(|id| Witness::new(&id)).ok_or_else(|| malformed("a witness has no id".to_owned()))
    };
    let (entries, table) = (list(&file["witnesses"]), list(&file["table"]));
    let mut witnesses = entries.iter().map(named).collect::<Result<Vec<_>>>()?;
    if table.is_empty() {
        for (witness, entry) in witnesses.iter_mut().zip(entries) {
            let tokens = list(&entry["tokens"]);
            let is_spaced = are_spaced(tokens.iter());
            witness.push(
                entry["content"].as_str().filter(|_| tokens.is_empty()).unwrap_or_default(),
                rules,
                false,
            );
            tokens
                .chunks(1)
                .try_for_each(|token| push(witness, token, rules, is_spaced).map(drop))?;
        }
        return Ok(Some(Held::Witnesses(witnesses)));
    }
    // The Python program writes a row for each witness, and marks each token with its siglum.
    let is_marked = || {
        table.iter().flat_map(list).any(|cell| cell.is_null() || cell[0].get("_sigil").is_some())
    };
    let by_column = table.iter().all(|row| list(row).len() == witnesses.len());
    let by_witness = table.len() == witnesses.len() && (!by_column || is_marked());
    if !by_witness && !by_column {
        return Err(malformed("its table has no cell for each witness at each place".to_owned()));
    }
    let count = if by_witness {
        table.iter().map(|row| list(row).len()).max().unwrap_or(0)
    } else {
        table.len()
    };
    let place = |(at, mut witness): (usize, Witness)| {
        let cell =
            |column: usize| list(if by_witness { &table[at][column] } else { &table[column][at] });
        let (mut columns, is_spaced) = (Vec::new(), are_spaced((0..count).flat_map(cell)));
        for column in 0..count {
            columns.extend(
                push(&mut witness, cell(column), rules, is_spaced)?.then_some(column as u32),
            );
        }
        Ok((witness, columns, Vec::new()))
    };
    Ok(Some(Held::Table(
        witnesses.into_iter().enumerate().map(place).collect::<Result<_>>()?,
        count,
    )))
}
