//! The tree of copying.

mod mixture;
mod parsimony;
mod search;

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;
use siglum_core::progress::announce;
use siglum_core::wording::counted_as;
use siglum_core::{Diagnostic, Kind, Result, memory};
use statrs::function::erf::erfc;

use self::parsimony::{Edge, Sets, Sides, Tree, joined};
use self::search::{FULL, best_tree, sets, weight};
use crate::Collation;
use crate::characters::{Character, UNKNOWN};

const MOST_WITNESSES: usize = 500;
/// A branch is no copying if it has less than this share of the usual branch's changes.
const SHORT: f64 = 0.35;
/// The support for one of three trees that nothing tells apart.
const TIED: f64 = 1.0 / 3.0;
/// The search holds the states on both sides of each edge, for a few trees at once.
const BYTES_A_STATE: u64 = 32;

/// Which witnesses were copied from which.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stemma {
    /// The witnesses' sigla.
    pub witnesses: Vec<String>,
    /// The names of the copies that are lost, and only inferred.
    pub lost: Vec<String>,
    /// The witness that was named as the root. Without one, `from` and `to` claim no direction.
    pub root: Option<String>,
    /// Outwards from the root, or from the tree's middle.
    pub edges: Vec<Branch>,
    /// The witnesses that seem to mix two sources.
    pub mixed: Vec<Mixture>,
    /// What bears on how far to trust it.
    pub warnings: Vec<Diagnostic>,
}

/// One or more copyings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// A witness or a lost copy.
    pub from: String,
    /// Another.
    pub to: String,
    /// The chance, from 0 to 1, that another sample of the variations would also favour it over its
    /// nearest rivals.
    pub support: f64,
    /// The readings that change along it.
    pub readings: Vec<Change>,
}

/// A reading that speaks for a branch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Its columns of the table.
    pub columns: Range<usize>,
    /// The words on the side of the branch's `from`, if any.
    pub from: String,
    /// Those on the side of its `to`.
    pub to: String,
    /// Whether no other branch needs the same change, so that it is good evidence.
    pub is_unique: bool,
}

/// A witness with readings from two parts of the tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mixture {
    /// Its siglum.
    pub witness: String,
    /// The witness that is nearest to each source.
    pub sources: [String; 2],
    /// How often it follows each, where they differ.
    pub readings: [usize; 2],
}

/// Finds the tree of copying that best explains the `table`. It is unrooted unless a witness is
/// named as its `root`.
///
/// # Errors
/// If there are fewer than 3 or over 500 witnesses, if they differ only in spelling, or if `root` is
/// none of them.
pub fn stemma(table: &Collation, root: Option<&str>) -> Result<Stemma> {
    let (sigla, order) = (table.sigla(), table.by_content());
    let root = root.map(|root| table.witness(root, "root")).transpose()?;
    if !(3..=MOST_WITNESSES).contains(&sigla.len()) {
        let problem = format!(
            "a stemma takes from 3 to {MOST_WITNESSES} witnesses, and there are {}",
            sigla.len()
        );
        return Err(Diagnostic::data(problem).mend(if sigla.len() < 3 {
            "give more"
        } else {
            "give fewer"
        }));
    }
    announce("finding the stemma");
    let mut characters = table.characters();
    if characters.is_empty() {
        let problem =
            "the witnesses differ at most in spelling and lacunae, which do not show their descent";
        return Err(Diagnostic::data(problem).mend("collate a longer passage"));
    }
    memory::require(
        (characters.len() * sigla.len()) as u64 * BYTES_A_STATE,
        "the stemma",
        "give a part of the text",
    )?;
    characters
        .iter_mut()
        .for_each(|it| it.states = order.iter().map(|&witness| it.states[witness]).collect());
    let tree = best_tree(&characters, order.len());
    let leaves = Vec::from_iter(
        (0..order.len()).map(|leaf| sets(characters.iter().map(|it| it.states[leaf]))),
    );
    let weights = Vec::from_iter(
        characters
            .iter()
            .zip(tree.changes(&leaves))
            .map(|(it, changes)| weight(&it.states, changes)),
    );
    let evidence = Evidence {
        sides: tree.sides(0, &leaves),
        table,
        order: &order,
        characters,
        weights,
        leaves,
        tree,
    };

    let (copies, kept) = evidence.contract();
    let top = root.and_then(|root| order.iter().position(|&witness| witness == root));
    let outwards = outwards(&kept, &copies, top);
    let (mut names, mut lost) = (vec![None; copies.len()], Vec::new());
    let mut letters = (0..).map(greek).filter(|name| !sigla.contains(&name.as_str()));
    let mut name = |node: usize| match order.get(copies[node]) {
        Some(&witness) => sigla[witness].to_owned(),
        None => String::clone(names[copies[node]].get_or_insert_with(|| {
            lost.extend(letters.next());
            lost.last().cloned().unwrap_or_default()
        })),
    };
    let branch = |(to, from): Edge| Branch {
        from: name(from),
        to: name(to),
        support: evidence.support((to, from)),
        readings: evidence.readings((to, from)),
    };
    let edges = outwards.into_iter().map(branch).collect();
    let (mixed, warnings) = (evidence.mixtures(), evidence.warnings(&kept));
    let witnesses = Vec::from_iter(sigla.iter().map(ToString::to_string));
    Ok(Stemma {
        root: root.map(|root| witnesses[root].clone()),
        witnesses,
        lost,
        edges,
        mixed,
        warnings,
    })
}

/// α to ω, and then α2 and so on.
fn greek(number: usize) -> String {
    let letter = "αβγδεζηθικλμνξοπρστυφχψω".chars().nth(number % 24).unwrap_or('α');
    if number < 24 { letter.to_string() } else { format!("{letter}{}", number / 24 + 1) }
}

/// The `edges`, each with its outer node first, from the copy `top` or else from the middle.
fn outwards(edges: &[Edge], copies: &[usize], top: Option<usize>) -> Vec<Edge> {
    let ends = edges
        .iter()
        .flat_map(|&(a, b)| [(copies[a], (b, a)), (copies[b], (a, b))])
        .into_group_map();
    let from = |top: usize| {
        let (mut found, mut at) = (Vec::from_iter(ends[&top].iter().map(|&edge| (edge, 1))), 0);
        while let Some(&((node, inner), depth)) = found.get(at) {
            let onwards = ends[&copies[node]].iter().filter(|&&(next, _)| next != inner);
            found.extend(onwards.map(|&edge| (edge, depth + 1)));
            at += 1;
        }
        found
    };
    let middle = || {
        ends.keys()
            .copied()
            .min_by_key(|&copy| (from(copy).iter().map(|(_, depth)| depth).sum::<usize>(), copy))
    };
    from(top.or_else(middle).unwrap_or(0)).into_iter().map(|(edge, _)| edge).collect()
}

/// The best tree in which every copy forks in two, with what speaks for it.
struct Evidence<'a> {
    table: &'a Collation,
    /// The witness at each leaf.
    order: &'a [usize],
    characters: Vec<Character>,
    weights: Vec<u16>,
    leaves: Vec<Sets>,
    tree: Tree,
    sides: Sides,
}

impl Evidence<'_> {
    /// The characters that must change on an edge.
    fn changing(&self, (a, b): Edge) -> impl Iterator<Item = usize> {
        self.sides.of(a, b).iter().zip(self.sides.of(b, a)).positions(|(a, b)| a & b == 0)
    }

    fn length(&self, edge: Edge) -> f64 {
        self.changing(edge).map(|at| f64::from(self.weights[at]) / FULL).sum()
    }

    /// Closes the edges on which next to nothing changes, so that a witness can be an ancestor and a
    /// copy can have many. Gives the copy that each node is part of, and the edges that are left.
    fn contract(&self) -> (Vec<usize>, Vec<Edge>) {
        let edges = self.sides.edges.iter().map(|&edge| (self.length(edge), edge));
        let edges = Vec::from_iter(edges.sorted_by(|a, b| a.0.total_cmp(&b.0)));
        let real =
            Vec::from_iter(edges.iter().map(|&(length, _)| length).filter(|&length| length >= 1.0));
        let shortest = (SHORT * real.get(real.len() / 2).unwrap_or(&0.0)).max(0.25);
        let (mut copies, mut kept) = (Vec::from_iter(0..self.tree.neighbours.len()), Vec::new());
        for (length, (a, b)) in edges {
            let (first, last) = (copies[a].min(copies[b]), copies[a].max(copies[b]));
            // Two witnesses are never one copy.
            match length < shortest && last >= self.order.len() {
                true => {
                    copies.iter_mut().filter(|copy| **copy == last).for_each(|copy| *copy = first)
                }
                false => kept.push((a, b)),
            }
        }
        (copies, kept)
    }

    /// A normal approximation to the bootstrap, against the two trees that differ only in this edge.
    fn support(&self, (a, b): Edge) -> f64 {
        let chance = |leads: &mut dyn Iterator<Item = f64>| {
            let (sum, squares) =
                leads.fold((0.0, 0.0), |(sum, squares), lead| (sum + lead, squares + lead * lead));
            if squares > 0.0 { erfc(-sum / f64::sqrt(2.0 * squares)) / 2.0 } else { TIED }
        };
        let arms = |node: usize, not: usize| {
            self.tree.neighbours[node]
                .iter()
                .filter(move |&&it| it != not)
                .map(move |&arm| self.sides.of(arm, node))
        };
        let Some((p, q, r, s)) = arms(a, b).chain(arms(b, a)).collect_tuple() else {
            return chance(&mut self.changing((a, b)).map(|at| f64::from(self.weights[at])));
        };
        let changes = |[p, q, r, s]: [&[u16]; 4]| {
            let (left, right) = (joined(p, q), joined(r, s));
            Vec::from_iter((0..p.len()).map(|at| {
                [p[at] & q[at], r[at] & s[at], left[at] & right[at]]
                    .iter()
                    .filter(|&&it| it == 0)
                    .count() as f64
            }))
        };
        let own = changes([p, q, r, s]);
        let against = |rival: Vec<f64>| {
            chance(
                &mut (0..own.len()).map(|at| (rival[at] - own[at]) * f64::from(self.weights[at])),
            )
        };
        against(changes([p, r, q, s])).min(against(changes([p, s, q, r])))
    }

    fn readings(&self, (to, from): Edge) -> Vec<Change> {
        let change = |at: usize| {
            let Character { columns, states } = &self.characters[at];
            let wording = |set: u16| {
                let has =
                    states.iter().positions(|&state| state != UNKNOWN && set >> state & 1 == 1);
                // The commonest wording among a few, since witnesses also differ in spelling.
                let wordings = has
                    .take(7)
                    .map(|leaf| self.table.wording(columns.clone(), self.order[leaf]))
                    .sorted();
                wordings
                    .dedup_with_count()
                    .max_by_key(|(count, _)| *count)
                    .map(|(_, it)| it)
                    .unwrap_or_default()
            };
            let [from, to] = [(from, to), (to, from)]
                .map(|(node, other)| wording(self.sides.of(node, other)[at]));
            Change {
                columns: columns.clone(),
                from,
                to,
                is_unique: f64::from(self.weights[at]) == FULL,
            }
        };
        self.changing((to, from)).map(change).collect()
    }

    fn mixtures(&self) -> Vec<Mixture> {
        let siglum = |leaf: usize| self.table.witnesses[self.order[leaf]].siglum.clone();
        let mixture = |leaf: usize| {
            let (sources, readings) =
                mixture::sources(&self.tree, leaf, &self.leaves, &self.weights)?;
            Some(Mixture { witness: siglum(leaf), sources: sources.map(siglum), readings })
        };
        let mut found =
            Vec::from_par_iter((0..self.order.len()).into_par_iter().filter_map(mixture));
        found.sort_by(|a, b| (b.readings[1], &a.witness).cmp(&(a.readings[1], &b.witness)));
        found
    }

    fn warnings(&self, kept: &[Edge]) -> Vec<Diagnostic> {
        let is_scant = |&leaf: &usize| {
            4 * self.leaves[leaf].iter().filter(|&&set| set != u16::MAX).count()
                < self.characters.len()
        };
        let scant = (0..self.order.len())
            .filter(is_scant)
            .map(|leaf| self.table.witnesses[self.order[leaf]].siglum.clone());
        let warning = Diagnostic::new(
            Kind::Short,
            "placed by less than a quarter of the variations, so with little certainty",
        );
        let own_readings = |leaf: usize| {
            let joint = self.tree.neighbours[leaf][0];
            let is_ancestor = !kept.contains(&(leaf, joint)) && !kept.contains(&(joint, leaf));
            let count = Some(self.changing((leaf, joint)).count())
                .filter(|&count| is_ancestor && count > 0)?;
            Some(format!("{} ({count})", self.table.witnesses[self.order[leaf]].siglum))
        };
        let doubt = "drawn as ancestors, though a few readings of their own suggest a lost twin";
        let ancestors = Vec::from_iter((0..self.order.len()).filter_map(own_readings).sorted());
        let doubt = Diagnostic::new(Kind::Features, doubt).listing(&ancestors);
        warning.naming(scant.sorted().collect()).into_iter().chain(doubt).collect()
    }
}

impl Stemma {
    /// The finding in a sentence.
    pub fn summary(&self) -> String {
        let firm = self.edges.iter().filter(|edge| edge.support >= 0.95).count();
        let tree = self
            .root
            .as_ref()
            .map_or("An unrooted tree".to_owned(), |root| format!("A tree from {root}"));
        let mixed = match self.mixed.len() {
            0 => String::new(),
            mixed => format!(
                " {} to mix two sources.",
                counted_as(mixed, "witness seems", "witnesses seem")
            ),
        };
        format!(
            "{tree} joins {} witnesses and {}. Of its {} branches, {firm} {} well supported.{mixed}",
            self.witnesses.len(),
            counted_as(self.lost.len(), "lost copy", "lost copies"),
            self.edges.len(),
            if firm == 1 { "is" } else { "are" },
        )
    }
}
