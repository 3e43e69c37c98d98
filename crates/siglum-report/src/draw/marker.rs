//! Groups are told apart by colour and by shape together.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use sha2::{Digest, Sha256};

use super::{MUTED, Point};

/// Okabe and Ito's palette for colour-blind readers, less the yellow that fades on white.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1a1a1a"];
/// Corners, turn, and the radius of every second corner. Six shapes against seven colours give 42
/// pairs before one repeats.
const SHAPES: [(usize, f64, f64); 6] =
    [(16, 0.0, 1.0), (4, 0.125, 1.0), (3, 0.0, 1.0), (4, 0.0, 1.0), (3, 0.5, 1.0), (10, 0.0, 0.45)];

/// The mark of a group, or of a text that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marker(pub(crate) Option<usize>);

impl Marker {
    pub(crate) const SIZE: f64 = 11.0;

    /// An author's mark in every figure. It follows from the name, so that other authors on a page change
    /// it only if one earlier in the alphabet has it already. Many `known` authors go by the alphabet alone.
    pub(crate) fn of(author: &str, known: &[impl AsRef<str>]) -> Self {
        let mut names = Vec::from_iter(known.iter().map(AsRef::as_ref).chain([author]));
        names.sort_by_key(|name| in_order(name));
        names.dedup();
        let own = names.partition_point(|name| in_order(name) < in_order(author));
        if names.len() > SHAPES.len() {
            return Self(Some(own));
        }
        let wanted = Vec::from_iter(
            names.iter().map(|name| usize::from(Sha256::digest(name)[0]) % SHAPES.len()),
        );
        let is_taken = |at: usize| wanted[..at].contains(&wanted[at]);
        let mut spare = (0..SHAPES.len()).filter(|mark| !wanted.contains(mark));
        Self(if is_taken(own) {
            spare.nth((0..own).filter(|&at| is_taken(at)).count())
        } else {
            Some(wanted[own])
        })
    }

    pub(crate) fn colour(self) -> &'static str {
        self.0.map_or(MUTED, |group| COLOURS[group % COLOURS.len()])
    }

    pub(super) fn fill(self) -> &'static str {
        // Every second round of the shapes is hollow, so twelve groups differ even in grey.
        if self.0.is_some_and(|group| (group / SHAPES.len()).is_multiple_of(2)) {
            self.colour()
        } else {
            "#fff"
        }
    }

    pub(super) fn outline(self) -> impl Iterator<Item = Point> {
        let (corners, turn, inner) = SHAPES[self.0.unwrap_or(0) % SHAPES.len()];
        let radius = if corners > 10 { 3.6 } else { 4.8 };
        (0..corners).map(move |corner| {
            let angle = TAU * (turn + corner as f64 / corners as f64);
            let radius = radius * if corner % 2 == 1 { inner } else { 1.0 };
            (radius * angle.sin(), -radius * angle.cos())
        })
    }
}

/// "Cluster 2" comes before "Cluster 10".
fn in_order(name: &str) -> impl Ord {
    (name.trim_end_matches(|end: char| end.is_ascii_digit()), name.len(), name)
}

/// Named items, each with the mark of its group.
pub(crate) struct Items<'a> {
    pub(crate) names: Vec<&'a str>,
    groups: Vec<(String, Marker)>,
    markers: Vec<Marker>,
}

impl<'a> Items<'a> {
    /// `members` has the group of each item. Those past its end have none.
    pub(crate) fn new(names: Vec<&'a str>, members: &[Option<String>]) -> Self {
        let mut groups = Vec::from_iter(BTreeSet::from_iter(members.iter().flatten().cloned()));
        groups.sort_by(|a, b| in_order(a).cmp(&in_order(b)));
        let marker = |at: usize| {
            if groups.len() > SHAPES.len() {
                Marker(Some(at))
            } else {
                Marker::of(&groups[at], &groups)
            }
        };
        let groups = Vec::from_iter(
            groups.iter().enumerate().map(|(at, group)| (group.clone(), marker(at))),
        );
        let marker = |group: &String| {
            groups.iter().find(|(known, _)| known == group).map(|&(_, marker)| marker)
        };
        let markers =
            members.iter().map(|it| it.as_ref().and_then(marker).unwrap_or(Marker(None))).collect();
        Self { names, groups, markers }
    }

    pub(crate) fn marker(&self, item: usize) -> Marker {
        self.markers.get(item).copied().unwrap_or(Marker(None))
    }

    pub(crate) fn legend(&self) -> impl Iterator<Item = (&str, Marker)> {
        let named = self.groups.iter().map(|(name, marker)| (name.as_str(), *marker));
        let some_have_none = !self.groups.is_empty() && self.markers.contains(&Marker(None));
        named.chain(some_have_none.then_some(("not given", Marker(None))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_author_keeps_a_mark_among_others_and_shares_it_with_none() {
        let names = Vec::from_iter((0..6).map(|number| format!("author {number}")));
        let marks = BTreeSet::from_iter(names.iter().map(|name| Marker::of(name, &names).0));
        assert_eq!(marks, BTreeSet::from_iter((0..6).map(Some)));
        for name in ["Hamilton", "Madison"] {
            assert_eq!(
                Marker::of(name, &["Hamilton", "Madison"]),
                Marker::of(name, &["Disputed", "Hamilton", "Jay", "Madison"])
            );
        }
    }
}
