use std::sync::Arc;

use super::cluster::Cluster;
use crate::model::Balls;

/// Each ball's cluster, by handle. A lone [sliding](Cluster::is_sliding) ball has none.
#[derive(Clone, Debug, Default)]
pub struct Clusters(Vec<Option<Arc<Cluster>>>);

impl Clusters {
    pub fn of(&self, ball: usize) -> Option<&Cluster> {
        self.0.get(ball)?.as_deref()
    }

    /// Each cluster once, in the order of their first balls.
    pub fn iter(&self) -> impl Iterator<Item = &Cluster> {
        (0..self.0.len()).filter_map(|ball| self.of(ball).filter(|cluster| cluster.set.balls[0] == ball))
    }

    pub fn insert(&mut self, cluster: Cluster, balls: &Balls) {
        if !cluster.is_sliding(balls) {
            let cluster = Arc::new(cluster);
            for &ball in &cluster.set.balls {
                self.0.resize(self.0.len().max(ball + 1), None);
                self.0[ball] = Some(cluster.clone());
            }
        }
    }

    /// Removes the cluster of `ball`, if it has one, for all the balls in that cluster.
    pub fn remove(&mut self, ball: usize) {
        if let Some(cluster) = self.0.get_mut(ball).and_then(Option::take) {
            cluster.set.balls.iter().for_each(|&ball| self.0[ball] = None);
        }
    }
}
