use super::cluster::Cluster;
use crate::model::balls::Balls;

/// The world's clusters, each of which can be found by any of its balls. A lone [sliding](Cluster::is_sliding) ball has
/// none.
#[derive(Clone, Debug, Default)]
pub struct Clusters {
    /// For each ball in a cluster, the cluster's first ball. Grows only as far as it is used.
    leaders: Vec<Option<u32>>,
    by_leader: Vec<Option<Box<Cluster>>>,
}

impl Clusters {
    pub fn of(&self, ball: usize) -> Option<&Cluster> {
        self.by_leader[(*self.leaders.get(ball)?)? as usize].as_deref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cluster> {
        self.by_leader.iter().filter_map(Option::as_deref)
    }

    pub fn insert(&mut self, cluster: Cluster, balls: &Balls) {
        if cluster.is_sliding(balls) {
            return;
        }
        let leader = cluster.set.balls[0];
        for &ball in &cluster.set.balls {
            if ball >= self.leaders.len() {
                self.leaders.resize(ball + 1, None);
                self.by_leader.resize(ball + 1, None);
            }
            self.leaders[ball] = Some(leader as u32);
        }
        self.by_leader[leader] = Some(Box::new(cluster));
    }

    /// Takes out the cluster of `ball`, if it has one.
    pub fn remove(&mut self, ball: usize) {
        let leader = self.leaders.get(ball).copied().flatten();
        if let Some(cluster) = leader.and_then(|leader| self.by_leader[leader as usize].take()) {
            cluster.set.balls.iter().for_each(|&ball| self.leaders[ball] = None);
        }
    }
}
