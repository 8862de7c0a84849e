//! From a scene's strings, rods and bursts to the model's, once its balls are placed.

use std::collections::BTreeMap;

use super::definition::Scene;
use super::joints::End;
use crate::error::Error;
use crate::error::place::Place;
use crate::model::balls::Balls;
use crate::model::body::JointId;
use crate::model::burst::Burst;
use crate::model::joints::{DistanceJoint, JointEnd};
use crate::model::rules::Rules;

impl Scene {
    /// Gives the balls their strings and rods, and returns the bursts.
    pub(crate) fn join(&self, balls: &mut Balls, rules: &Rules) -> Result<Vec<Burst>, Error> {
        let named =
            self.balls.iter().enumerate().filter_map(|(index, ball)| Some((ball.name.as_deref()?, index)));
        let (named, count) = (named.collect::<BTreeMap<&str, usize>>(), balls.len());
        let find = |name: &str, place: Place| {
            let found = named.get(name).copied().or(name.parse().ok().filter(|&index| index < count));
            found.ok_or_else(|| Error::bad_input(format!("there is no ball {name:?}")).at(place))
        };
        let strings = (0..)
            .zip(&self.strings)
            .map(|(i, s)| (JointId::String(i), "string", i, &s.ball, &s.to, s.length, s.restitution));
        // A rod is never jerked by itself, so it makes no set dissipative.
        let rods = (0..)
            .zip(&self.rods)
            .map(|(i, rod)| (JointId::Rod(i), "rod", i, &rod.ball, &rod.to, rod.length, 1.0));
        for (id, key, index, ball, to, length, restitution) in strings.chain(rods) {
            let place = Place::entry(key, index as usize);
            let ball = find(ball, place.clone())?;
            let (far_end, far) = match to {
                End::Point(point) => (JointEnd::Anchor((*point).into()), (*point).into()),
                End::Ball(name) => {
                    find(name, place).map(|far| (JointEnd::Ball(far), balls.path(far).position))?
                }
            };
            let length = length.unwrap_or(rules.space.offset(balls.path(ball).position, far).length());
            balls.joints.insert(id, DistanceJoint { ball, far_end, length, restitution });
        }
        let bursts = self.bursts.iter().enumerate().map(|(index, burst)| {
            let balls = burst.balls.iter().map(|name| find(name, Place::entry("burst", index)));
            let mut balls = balls.collect::<Result<Vec<usize>, Error>>()?;
            balls.sort_unstable();
            Ok(Burst { index, time: burst.time, balls, energy: burst.energy })
        });
        bursts.collect()
    }
}
