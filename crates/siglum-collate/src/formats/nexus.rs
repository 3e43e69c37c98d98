//! For programs of phylogeny: the variations as NEXUS, and the stemma as Newick.

use std::io::{self, Write};

use itertools::Itertools;

use super::line::on_one_line;
use crate::{Collation, Stemma};

fn label(name: &str) -> String {
    match !name.is_empty()
        && name.chars().all(char::is_alphanumeric)
        && !name.chars().all(char::is_numeric)
    {
        true => name.to_owned(),
        false => format!("'{}'", on_one_line(name).replace('\'', "''")),
    }
}

impl Collation {
    /// Writes a character for each real variation. A witness that cannot be read there has `?`.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_nexus(&self, mut out: impl Write) -> io::Result<()> {
        let characters = self.characters();
        writeln!(
            out,
            "#NEXUS\nBEGIN DATA;\nDIMENSIONS NTAX={} NCHAR={};",
            self.witnesses.len(),
            characters.len()
        )?;
        writeln!(out, "FORMAT DATATYPE=STANDARD SYMBOLS=\"0123456789ABCDEF\" MISSING=?;\nMATRIX")?;
        for (witness, siglum) in self.sigla().into_iter().enumerate() {
            let states = characters
                .iter()
                .map(|it| char::from_digit(it.states[witness].into(), 16).unwrap_or('?'));
            writeln!(out, "{} {}", label(siglum), String::from_iter(states).to_uppercase())?;
        }
        writeln!(out, ";\nEND;")
    }
}

impl Stemma {
    /// The tree in Newick form. A branch's length is its number of readings, and an ancestor's name
    /// follows its copies'.
    pub fn newick(&self) -> String {
        fn copies(stemma: &Stemma, name: &str) -> String {
            let branches = stemma.edges.iter().filter(|edge| edge.from == name);
            match branches
                .map(|edge| format!("{}:{}", copies(stemma, &edge.to), edge.readings.len()))
                .join(",")
            {
                none if none.is_empty() => label(name),
                all => format!("({all}){}", label(name)),
            }
        }
        self.edges.first().map_or_else(String::new, |first| copies(self, &first.from)) + ";\n"
    }
}
