use std::collections::BTreeSet;

use ndarray::Array2;
use siglum_cluster::{Network, PcaSettings, agglomerate, pca};
use siglum_distance::{Distance, distances};
use siglum_features::FeatureMatrix;
use siglum_formats::{gephi_edges, read_frequency_table};

use crate::fixture;

fn table(name: &str) -> FeatureMatrix {
    read_frequency_table(fixture(name), &Default::default()).unwrap()
}

fn our_distances(name: &str) -> Array2<f64> {
    distances(table("table_with_frequencies.txt").values(), name.parse().unwrap()).unwrap()
}

fn records(name: &str, separator: char) -> Vec<Vec<String>> {
    let content = std::fs::read_to_string(fixture(name)).unwrap();
    content.lines().skip(1).map(|line| line.split(separator).map(String::from).collect()).collect()
}

#[track_caller]
fn assert_close(ours: f64, theirs: f64, what: &str) {
    assert!((ours - theirs).abs() <= 1e-9, "{what}: {ours} against stylo's {theirs}");
}

#[test]
fn all_eleven_distances_agree() {
    assert_eq!(Distance::ALL.len(), 11);
    for distance in Distance::ALL {
        let name = distance.to_string().replace("cosine-delta", "wurzburg");
        let (ours, theirs) = (our_distances(&name), table(&format!("distance_{name}.txt")));
        assert_eq!((ours.dim(), theirs.values().dim()), ((26, 26), (26, 26)));
        ours.iter().zip(theirs.values()).for_each(|(&a, &b)| assert_close(a, b, &name));
    }
}

#[test]
fn ward_trees_agree_merge_by_merge() {
    let merges = records("hclust_merges.tsv", '\t');
    assert_eq!(merges.len(), 11 * 2 * 25);
    for steps in merges.chunks(25) {
        let (distance, linkage) = (&steps[0][0], &steps[0][1]);
        let tree = agglomerate(our_distances(distance).view(), linkage.parse().unwrap()).unwrap();
        for (node, step) in tree.nodes()[26..].iter().zip(steps) {
            // R numbers texts -1, -2, .. and earlier steps 1, 2, ..
            let place = |id: &String| match id.parse::<isize>().unwrap() {
                text @ ..0 => text.unsigned_abs() - 1,
                earlier => 25 + earlier.unsigned_abs(),
            };
            let children = BTreeSet::from_iter(node.children.iter().copied());
            assert_eq!(children, step[3..5].iter().map(place).collect(), "{step:?}");
            assert_close(node.height, step[5].parse().unwrap(), distance);
        }
    }
}

#[test]
fn principal_components_agree_up_to_sign() {
    for (kind, correlation) in [("covariance", false), ("correlation", true)] {
        let mut settings = PcaSettings::default();
        settings.correlation = correlation;
        let map = pca(table("table_with_frequencies.txt").values(), &settings).unwrap();
        let scores = records(&format!("pca_{kind}.tsv"), '\t');
        let variances = records(&format!("pca_{kind}_variance.tsv"), '\t');
        assert_eq!((scores.len(), variances.len()), (26, 2));
        for (axis, variance) in variances.iter().enumerate() {
            let theirs: Vec<f64> =
                scores.iter().map(|row| row[axis + 1].parse().unwrap()).collect();
            let ours = map.coordinates.column(axis);
            let sign = (ours[0] * theirs[0]).signum();
            ours.iter()
                .zip(theirs)
                .for_each(|(ours, theirs)| assert_close(sign * ours, theirs, kind));
            assert_close(map.variances[axis].sqrt(), variance[1].parse().unwrap(), kind);
            assert_close(map.shares[axis], variance[2].parse().unwrap(), kind);
        }
    }
}

#[test]
fn edges_agree() {
    let mut network = Network::new(26);
    network.add(our_distances("delta").view()).unwrap();
    let ours = gephi_edges(&network.edges(), table("distance_delta.txt").rows()).unwrap();
    let one_way = records("edges_delta.csv", ',').into_iter().filter(|edge| edge[0] < edge[1]);
    let theirs: BTreeSet<_> = one_way.map(|edge| edge.join(",")).collect();
    assert_eq!(ours.lines().skip(1).map(String::from).collect::<BTreeSet<_>>(), theirs);
}
