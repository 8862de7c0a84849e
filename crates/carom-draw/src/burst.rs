//! The bursts of a scene, with their balls by index.

use std::collections::BTreeMap;

use carom::{Body, Impact, ImpactKind, World};

#[derive(Clone, Debug)]
pub struct Burst {
    pub time: f64,
    pub energy: f64,
    /// At least one, in order.
    pub balls: Vec<usize>,
}

impl Burst {
    /// Those from the world's time on, in the order in which they go off.
    pub fn to_come(world: &World) -> Vec<Self> {
        let later: Vec<_> = world.scene().bursts.iter().filter(|burst| burst.time >= world.time()).collect();
        let named = (0..world.ball_count()).take_while(|_| !later.is_empty());
        let mut indices = BTreeMap::new();
        indices.extend(named.map(|ball| (world.name(Body::Ball(ball)), ball)));
        let mut bursts = Vec::new();
        for burst in later {
            let mut balls: Vec<usize> =
                burst.balls.iter().filter_map(|name| indices.get(&**name).copied()).collect();
            balls.sort_unstable();
            bursts.extend((!balls.is_empty()).then_some(Self {
                time: burst.time,
                energy: burst.energy,
                balls,
            }));
        }
        bursts.sort_by_cached_key(|burst| burst.time.abs().to_bits());
        bursts
    }
}

/// A burst has no contact if all its balls are held.
pub fn is_burst(impact: &Impact) -> bool {
    impact.contacts.first().is_none_or(|contact| contact.kind() == ImpactKind::Burst)
}
