//! Puts a segment's folded words and lemmas in the order of the alphabet, each with its terms.

use std::io::{self, Write};

use rayon::prelude::*;

use super::rows::{HeadwordRow, MemberRow, TermRow, WordRow};
use crate::index::table::Packer;

/// Writes the headwords, their members, and their letters forwards and backwards.
pub(super) fn write(
    terms: &[[u32; 10]],
    wordings: &[u8],
    words: &[[u32; 4]],
    packer: &mut Packer<impl Write>,
) -> io::Result<()> {
    let mut counts = vec![0; terms.len()];
    words.iter().for_each(|&word| counts[WordRow::from(word).term as usize] += 1);
    let mut members = Vec::<(&[u8], [u32; 3])>::with_capacity(terms.len());
    for (term, (&row, count)) in (0..).zip(terms.iter().zip(counts)).skip(1) {
        let row = TermRow::from(row);
        let rest = &wordings[row.wording as usize + row.written_length as usize..];
        let (folded, rest) = rest.split_at(row.folded_length as usize);
        members.push((folded, MemberRow { is_lemma: 0, term, count }.into()));
        if let Some(length) = row.lemma_length.checked_sub(1) {
            members.push((&rest[..length as usize], MemberRow { is_lemma: 1, term, count }.into()));
        }
    }
    members.par_sort_unstable();
    let (mut headwords, mut spelt, mut members_end) = (Vec::new(), Vec::new(), 0);
    for own in members.chunk_by(|a, b| a.0 == b.0) {
        let forms = own.iter().map(|&(_, row)| MemberRow::from(row)).filter(|it| it.is_lemma == 0);
        members_end += own.len() as u32;
        headwords.push(HeadwordRow { members_end, count: forms.map(|it| it.count).sum() }.into());
        spelt.push(own[0].0);
    }
    packer.table::<2>(&headwords)?;
    packer.table(&Vec::from_iter(members.into_iter().map(|(_, row)| row)))?;
    write_letters(&spelt, packer)?;

    let mut turned = String::new();
    spelt.iter().for_each(|word| turned.extend(String::from_utf8_lossy(word).chars().rev()));
    let mut rest = turned.as_bytes();
    spelt.iter_mut().for_each(|word| (*word, rest) = rest.split_at(word.len()));
    spelt.par_sort_unstable();
    write_letters(&spelt, packer)
}

fn write_letters(words: &[&[u8]], packer: &mut Packer<impl Write>) -> io::Result<()> {
    let (letters, mut end) = (words.concat(), 0);
    let ends = words.iter().map(|word| {
        end += word.len() as u32;
        [end]
    });
    packer.stream([letters.len() as u32], ends)?;
    packer.bytes(&letters)
}
