//! For Graphviz: the variant graph, and the stemma as Stemmaweb has it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::line::on_one_line;
use crate::collation::LACUNA;
use crate::{Collation, Stemma};

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        on_one_line(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    )
}

impl Collation {
    /// Writes the variant graph, with a node for each form at each place. An edge has the sigla of the
    /// witnesses that follow it, and is dashed if it leaps a lacuna.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_graph(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(
            out,
            "digraph variants {{\nrankdir=LR;\nstart [shape=point];\nend [shape=point];"
        )?;
        let mut lasts = vec![("start".to_owned(), false); self.witnesses.len()];
        for column in 0..=self.len() {
            let (mut nodes, mut edges) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
            for (witness, last) in lasts.iter_mut().enumerate() {
                let own = &self.witnesses[witness];
                let node = if column == self.len() {
                    "end".to_owned()
                } else if let Some(word) = self.word(column, witness) {
                    let node = format!("n{column}_{}", self.forms[witness][word]);
                    nodes.entry(node.clone()).or_insert(own.word(word));
                    node
                } else {
                    last.1 |= self.readings[witness][column] == LACUNA;
                    continue;
                };
                edges
                    .entry((std::mem::replace(last, (node.clone(), false)), node))
                    .or_default()
                    .push(&own.siglum);
            }
            nodes
                .iter()
                .try_for_each(|(node, word)| writeln!(out, "{node} [label={}];", quoted(word)))?;
            for (((from, leaps), to), sigla) in edges {
                let label = if sigla.len() == lasts.len() {
                    "all".to_owned()
                } else {
                    sigla.iter().join(", ")
                };
                writeln!(
                    out,
                    "{from} -> {to} [label={}{}];",
                    quoted(&label),
                    if leaps { ", style=dashed" } else { "" }
                )?;
            }
        }
        writeln!(out, "}}")
    }
}

impl Stemma {
    /// The tree in DOT. Its edges have a direction only if it has a root.
    pub fn dot(&self) -> String {
        let (kind, arrow) = if self.root.is_some() { ("digraph", "->") } else { ("graph", "--") };
        let extant =
            self.witnesses.iter().map(|name| format!("{} [class=extant];\n", quoted(name)));
        let lost = self
            .lost
            .iter()
            .map(|name| format!("{} [class=hypothetical, style=dashed];\n", quoted(name)));
        let edges = self.edges.iter().map(|it| {
            format!(
                "{} {arrow} {} [label=\"{:.2}\"];\n",
                quoted(&it.from),
                quoted(&it.to),
                it.support
            )
        });
        format!("{kind} stemma {{\n{}}}\n", String::from_iter(extant.chain(lost).chain(edges)))
    }
}
