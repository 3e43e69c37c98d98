//! The unrooted tree that needs the fewest changes of reading, by Fitch's count.

use rayon::prelude::*;
use siglum_core::progress::checkpoint;

/// For each character, a bit for each state that a node may have.
pub(super) type Sets = Vec<u16>;
pub(super) type Edge = (usize, usize);

/// The witnesses are the first nodes, and each later one has three neighbours.
#[derive(Clone)]
pub(super) struct Tree {
    pub(super) neighbours: Vec<Vec<usize>>,
}

/// The states on either side of every edge, with the tree hung from one witness.
pub(super) struct Sides {
    /// Each node with its parent, from the top.
    pub(super) edges: Vec<Edge>,
    pub(super) parents: Vec<usize>,
    below: Vec<Sets>,
    above: Vec<Sets>,
}

fn meet(a: u16, b: u16) -> u16 {
    if a & b == 0 { a | b } else { a & b }
}

pub(super) fn joined(a: &[u16], b: &[u16]) -> Sets {
    a.iter().zip(b).map(|(&a, &b)| meet(a, b)).collect()
}

impl Sides {
    /// The states of the part that holds `node`, if the edge to `other` were cut.
    pub(super) fn of(&self, node: usize, other: usize) -> &[u16] {
        if self.parents[node] == other { &self.below[node] } else { &self.above[other] }
    }

    /// The weight of the changes that a branch with these `states` would add on an edge.
    pub(super) fn cost(&self, (node, _): Edge, states: &[u16], weights: &[u16]) -> u32 {
        let all = self.below[node].iter().zip(&self.above[node]).zip(states.iter().zip(weights));
        all.map(|((&a, &b), (&own, &weight))| {
            u32::from(if meet(a, b) & own == 0 { weight } else { 0 })
        })
        .sum()
    }
}

impl Tree {
    /// Adds the witnesses in `order`, each where it costs least.
    pub(super) fn grown(order: &[usize], leaves: &[Sets], weights: &[u16]) -> Self {
        let mut tree = Self { neighbours: vec![Vec::new(); 2 * leaves.len() - 2] };
        (tree.neighbours[order[0]], tree.neighbours[order[1]]) = (vec![order[1]], vec![order[0]]);
        for (&leaf, joint) in order[2..].iter().zip(leaves.len()..) {
            let (edge, _) = best_edge(&tree.sides(order[0], leaves), &leaves[leaf], weights);
            (tree.neighbours[leaf], tree.neighbours[joint]) = (vec![joint], vec![leaf]);
            tree.graft(joint, edge);
        }
        tree
    }

    /// Moves each branch to where it costs least, until none gains.
    pub(super) fn improve(&mut self, leaves: &[Sets], weights: &[u16]) {
        const MOST_ROUNDS: usize = 8;
        for _ in 0..MOST_ROUNDS {
            let (mut has_gained, mut whole) = (false, self.sides(0, leaves));
            for (joint, arm) in itertools::iproduct!(leaves.len()..self.neighbours.len(), 0..3) {
                let (branch, mut rest) = (self.neighbours[joint][arm], self.clone());
                let (states, was) = (whole.of(branch, joint), rest.prune(joint, branch));
                let sides = rest.sides(rest.leaf_from(was.0, leaves.len()), leaves);
                let was = if sides.parents[was.0] == was.1 { was } else { (was.1, was.0) };
                let (edge, cost) = best_edge(&sides, states, weights);
                if cost < sides.cost(was, states, weights) {
                    rest.graft(joint, edge);
                    (*self, has_gained) = (rest, true);
                    whole = self.sides(0, leaves);
                }
            }
            if !has_gained {
                break;
            }
        }
    }

    /// Takes a `joint` out with its `branch`, and gives the edge that closes the gap.
    pub(super) fn prune(&mut self, joint: usize, branch: usize) -> Edge {
        let ends = std::mem::replace(&mut self.neighbours[joint], vec![branch]);
        let ends = Vec::from_iter(ends.into_iter().filter(|&end| end != branch));
        self.replace(ends[0], joint, ends[1]);
        self.replace(ends[1], joint, ends[0]);
        (ends[0], ends[1])
    }

    fn graft(&mut self, joint: usize, (a, b): Edge) {
        self.replace(a, b, joint);
        self.replace(b, a, joint);
        self.neighbours[joint].extend([a, b]);
    }

    fn replace(&mut self, node: usize, old: usize, new: usize) {
        self.neighbours[node].iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
    }

    /// Some witness that can be reached from `node`.
    pub(super) fn leaf_from(&self, node: usize, leaves: usize) -> usize {
        self.edges(node)
            .into_iter()
            .map(|(node, _)| node)
            .chain([node])
            .find(|&it| it < leaves)
            .unwrap_or(node)
    }

    /// Each other node with the one before it, outwards from `top`.
    pub(super) fn edges(&self, top: usize) -> Vec<Edge> {
        let (mut edges, mut at) =
            (Vec::from_iter(self.neighbours[top].iter().map(|&next| (next, top))), 0);
        while let Some(&(node, parent)) = edges.get(at) {
            edges.extend(
                self.neighbours[node]
                    .iter()
                    .filter(|&&next| next != parent)
                    .map(|&next| (next, node)),
            );
            at += 1;
        }
        edges
    }

    pub(super) fn sides(&self, top: usize, leaves: &[Sets]) -> Sides {
        checkpoint();
        let (edges, count) = (self.edges(top), self.neighbours.len());
        let (mut parents, mut below, mut above) =
            (vec![usize::MAX; count], vec![Sets::new(); count], vec![Sets::new(); count]);
        let others = |node: usize, not: usize| {
            self.neighbours[node].iter().copied().filter(move |&it| it != not)
        };
        for &(node, parent) in edges.iter().rev() {
            let mut children = others(node, parent);
            parents[node] = parent;
            below[node] = match children.next().zip(children.next()) {
                Some((a, b)) => joined(&below[a], &below[b]),
                None => leaves[node].clone(),
            };
        }
        for &(node, parent) in &edges {
            above[node] = match others(parent, node).find(|&it| it != parents[parent]) {
                Some(sibling) => joined(&above[parent], &below[sibling]),
                None => leaves[top].clone(),
            };
        }
        Sides { edges, parents, below, above }
    }

    /// How many changes each character needs.
    pub(super) fn changes(&self, leaves: &[Sets]) -> Vec<u32> {
        let (sides, mut changes) = (self.sides(0, leaves), vec![0; leaves[0].len()]);
        let mut count = |a: &[u16], b: &[u16]| {
            changes
                .iter_mut()
                .zip(a.iter().zip(b))
                .for_each(|(count, (a, b))| *count += u32::from(a & b == 0));
        };
        count(&leaves[0], &sides.below[self.neighbours[0][0]]);
        for (joint, neighbours) in self.neighbours.iter().enumerate().skip(leaves.len()) {
            let children =
                Vec::from_iter(neighbours.iter().filter(|&&it| it != sides.parents[joint]));
            count(&sides.below[*children[0]], &sides.below[*children[1]]);
        }
        changes
    }
}

pub(super) fn best_edge(sides: &Sides, states: &[u16], weights: &[u16]) -> (Edge, u32) {
    const WORTH_A_TASK: usize = 1 << 17;
    let edges =
        sides.edges.par_iter().with_min_len(1 + WORTH_A_TASK / (1 + weights.len())).enumerate();
    let (cost, at) =
        edges.map(|(at, &edge)| (sides.cost(edge, states, weights), at)).min().unwrap_or_default();
    (sides.edges[at], cost)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_count_equals_trying_every_state_of_every_lost_copy(states in prop::collection::vec(0..4_u32, 6)) {
            let leaves = Vec::from_iter(states.iter().map(|&state| vec![if state == 3 { 7 } else { 1 << state }]));
            let tree = Tree::grown(&[0, 1, 2, 3, 4, 5], &vec![vec![1]; 6], &[1]);
            let changes = |choice: u32| {
                let set = |node: usize| leaves.get(node).map_or_else(|| 1 << (choice / 3_u32.pow(node as u32 - 6) % 3), |it| it[0]);
                tree.edges(0).iter().filter(|&&(a, b)| set(a) & set(b) == 0).count() as u32
            };
            prop_assert_eq!(Some(tree.changes(&leaves)[0]), (0..81).map(changes).min());
        }
    }
}
