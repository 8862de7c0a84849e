//! Finds the groups of balls that have stuck together.

use carom::{JointKind, World};

use crate::names::ball_index;

/// The balls of each welded body, in order. The bodies are in the order of their first balls.
pub fn welded_bodies(world: &World) -> Vec<Vec<usize>> {
    let welds = world.joints().into_iter().filter(|joint| joint.kind == JointKind::Weld);
    let links: Vec<[usize; 2]> =
        welds.filter_map(|weld| Some([weld.ball, ball_index(weld.other)?])).collect();
    let count = links.iter().flatten().max().map_or(0, |last| last + 1);
    connected_groups(count, &links).filter(|group| group.len() > 1).collect()
}

/// The connected components of the graph with nodes `0..count` and edges `links`. Each component is sorted.
pub fn connected_groups(count: usize, links: &[[usize; 2]]) -> impl Iterator<Item = Vec<usize>> + use<> {
    spanning_trees(count, links).into_iter().map(|tree| {
        let mut group: Vec<usize> = tree.into_iter().map(|[member, _]| member).collect();
        group.sort_unstable();
        group
    })
}

/// A breadth-first spanning tree of each connected component of the graph with nodes `0..count` and edges `links`. Each
/// entry is `[node, parent]`. The root is the lowest node, and is its own parent.
pub fn spanning_trees(count: usize, links: &[[usize; 2]]) -> Vec<Vec<[usize; 2]>> {
    let mut neighbours = vec![Vec::new(); count];
    for &[a, b] in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let (mut is_reached, mut trees) = (vec![false; count], Vec::new());
    for root in 0..count {
        if std::mem::replace(&mut is_reached[root], true) {
            continue;
        }
        let (mut tree, mut next) = (vec![[root, root]], 0);
        while let Some(&[from, _]) = tree.get(next) {
            let fresh = neighbours[from].iter().filter(|&&to| !std::mem::replace(&mut is_reached[to], true));
            tree.extend(fresh.map(|&to| [to, from]));
            next += 1;
        }
        trees.push(tree);
    }
    trees
}
