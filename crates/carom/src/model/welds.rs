//! Records which balls are welded together. The welded bodies are derived from the welds alone, in a fixed order, so
//! they do not depend on the order in which the welds were made.

use std::collections::BTreeSet;

use glam::DVec2;

/// A ball's part in a welded body.
#[derive(Clone, Copy, Debug)]
pub struct Membership {
    /// The lowest handle among the body's balls, which identifies the body.
    pub root: usize,
    /// In a periodic box, the whole periods between the ball's stored position and its position within the body.
    pub image: DVec2,
    /// Whether the body wraps round a periodic box and is welded to itself, so that it cannot turn.
    pub is_locked: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Welds {
    /// The balls welded to each ball, sorted. Both lists grow only as far as they are used.
    neighbours: Vec<Vec<usize>>,
    memberships: Vec<Option<Membership>>,
}

impl Welds {
    pub fn is_empty(&self) -> bool {
        self.neighbours.is_empty()
    }

    #[inline(always)]
    pub fn membership(&self, ball: usize) -> Option<&Membership> {
        self.memberships.get(ball)?.as_ref()
    }

    #[inline(always)]
    pub fn has(&self, ball: usize) -> bool {
        self.membership(ball).is_some()
    }

    pub fn neighbours(&self, ball: usize) -> &[usize] {
        self.neighbours.get(ball).map_or(&[], Vec::as_slice)
    }

    /// Each weld as a pair of handles, the lower first. The pairs are sorted.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let lists = self.neighbours.iter().enumerate();
        lists.flat_map(|(a, list)| list.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
    }

    pub fn share_body(&self, a: usize, b: usize) -> bool {
        self.membership(a).zip(self.membership(b)).is_some_and(|(a, b)| a.root == b.root)
    }

    /// Whether welds fix the distance from `a` to the periodic copy of `b` that is shifted back by `image` periods.
    pub fn move_as_one(&self, a: usize, b: usize, image: DVec2) -> bool {
        let both = self.membership(a).zip(self.membership(b));
        both.is_some_and(|(a, b)| a.root == b.root && (a.is_locked || b.image - a.image == image))
    }

    /// Makes or breaks each of these welds. `image` gives the whole periods between two balls that touch.
    pub fn set(&mut self, pairs: &[[usize; 2]], is_welded: bool, image: impl Fn(usize, usize) -> DVec2) {
        for [ball, other] in pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            if self.neighbours.len() <= ball {
                self.neighbours.resize(ball + 1, Vec::new());
                self.memberships.resize(ball + 1, None);
            }
            let list = &mut self.neighbours[ball];
            match list.binary_search(&other) {
                Err(place) if is_welded => list.insert(place, other),
                Ok(place) if !is_welded => _ = list.remove(place),
                _ => {}
            }
        }
        let mut open: BTreeSet<usize> = pairs.iter().flatten().copied().collect();
        while let Some(seed) = open.pop_first() {
            let tree = self.tree(self.body_of(seed)[0]);
            for (ball, _) in &tree {
                open.remove(ball);
            }
            self.assign_memberships(&tree, &image);
        }
    }

    fn assign_memberships(&mut self, tree: &[(usize, usize)], image: impl Fn(usize, usize) -> DVec2) {
        let root = tree[0].0;
        self.memberships[root] =
            (tree.len() > 1).then_some(Membership { root, image: DVec2::ZERO, is_locked: false });
        for &(ball, parent) in &tree[1..] {
            let parent = tree[parent].0;
            self.memberships[ball] = self.memberships[parent]
                .map(|parents| Membership { image: parents.image + image(parent, ball), ..parents });
        }
        let winds = |&(a, _): &(usize, usize)| {
            self.neighbours(a).iter().any(|&b| !self.move_as_one(a, b, image(a, b)))
        };
        if tree.iter().any(winds) {
            for &(ball, _) in tree {
                self.memberships[ball].iter_mut().for_each(|membership| membership.is_locked = true);
            }
        }
    }

    /// Returns, sorted, `ball` and every ball in the same welded body.
    pub fn body_of(&self, ball: usize) -> Vec<usize> {
        let mut balls: Vec<usize> = self.tree(ball).into_iter().map(|(ball, _)| ball).collect();
        balls.sort_unstable();
        balls
    }

    /// Lists the balls of a body breadth first from `root`, each with the index of its parent in the list.
    fn tree(&self, root: usize) -> Vec<(usize, usize)> {
        let (mut tree, mut seen, mut next) = (vec![(root, 0)], BTreeSet::from([root]), 0);
        while let Some(&(ball, _)) = tree.get(next) {
            tree.extend(
                self.neighbours(ball).iter().filter(|&&other| seen.insert(other)).map(|&other| (other, next)),
            );
            next += 1;
        }
        tree
    }

    /// Returns the load on each weld of the body that contains `root`. `needed` gives the total force or impulse that a
    /// ball gets from its welds. Each pair has its lower ball first, and the load acts on the second. Mechanics does
    /// not determine how a loop of welds shares its load, so the weld that closes a loop is left out.
    pub fn loads(&self, root: usize, needed: impl Fn(usize) -> DVec2) -> Vec<([usize; 2], DVec2)> {
        let tree = self.tree(root);
        let mut beyond: Vec<DVec2> = tree.iter().map(|&(ball, _)| needed(ball)).collect();
        let mut loads = Vec::with_capacity(tree.len());
        for (place, &(ball, parent)) in tree.iter().enumerate().skip(1).rev() {
            let (load, other) = (beyond[place], tree[parent].0);
            beyond[parent] += load;
            loads.push(if other < ball { ([other, ball], load) } else { ([ball, other], -load) });
        }
        loads
    }
}
