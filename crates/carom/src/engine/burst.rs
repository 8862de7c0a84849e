//! Bursts: each ball gains k (p − c), with k such that the kinetic energy rises by the burst's.

use glam::DVec2;

use super::disturbance::allow_joints;
use super::record::Recorder;
use super::{Engine, Failure};
use crate::geometry::roots::descent_time;
use crate::geometry::time::Time;
use crate::model::body::Body;
use crate::model::burst::Burst;
use crate::model::contact_set::ContactSet;
use crate::model::impact::{Impact, ImpactContact};
use crate::model::state::exported;
use crate::model::tolerance::SPEED_ROUNDING;
use crate::model::twist::Twist;
use crate::solve::Solver;

impl Engine {
    pub(super) fn next_burst(&self) -> Time {
        self.bursts.last().map_or(Time::NEVER, |burst| Time::from_seconds(burst.time))
    }

    /// Carries out the next burst. Joints to other balls stay, and pass the blow on.
    #[inline(never)]
    pub(super) fn burst(&mut self, record: bool, solver: &mut Solver) -> Result<Option<Impact>, Failure> {
        let Some(burst) = self.bursts.pop().filter(|burst| !burst.balls.is_empty()) else { return Ok(None) };
        let halted = self.halt_joined(&burst.balls)?;
        let (centre, arms) = self.arms(&burst.balls);
        self.break_joints_among(&burst.balls);
        let mut set = self.joined_set(&burst.balls);
        let mut outward = vec![Twist::ZERO; set.bodies.len()];
        for (ball, &arm) in burst.balls.iter().zip(&arms) {
            set.balls.binary_search(ball).into_iter().for_each(|place| outward[place].linear = arm);
        }
        let product = |x: &[Twist], y: &[Twist]| {
            (0..set.len()).map(|place| set.bodies[place].dot(x[place], y[place])).sum::<f64>()
        };
        let unhindered = product(&outward, &outward);
        solver.uninterrupted(|solver| allow_joints(&set, &mut outward, solver))?;
        // The energy rises by slope k + curvature k²/2.
        let (slope, curvature) = (product(&set.velocities, &outward), product(&outward, &outward));
        let can_part = curvature > SPEED_ROUNDING * unhindered;
        let rate =
            if can_part && burst.energy > 0.0 { descent_time(burst.energy, -slope, -curvature) } else { 0.0 };
        if !can_part {
            self.duds.push((burst.time, burst.index));
        }
        let before = set.clone();
        set.velocities.iter_mut().zip(outward).for_each(|(velocity, outward)| *velocity += outward * rate);
        self.account.work += rate * (slope + 0.5 * rate * curvature);
        for (&ball, &arm) in burst.balls.iter().zip(&arms) {
            let factor = rate * self.balls().mass(ball);
            self.account.virials.add_with(|virials| virials.add_central(arm, factor));
        }
        let impact = record.then(|| self.record_burst(&burst, [&before, &set], (centre, &arms), rate));
        self.halt_all(&set);
        self.crowd.forget_contacts_of(&set.balls);
        self.settle_quietly(halted);
        Ok(impact)
    }

    /// The centre of mass of `balls`, and the way from it to each. In a periodic box, the balls of one welded body
    /// lie as they do in it, and another lies where it is nearest to the first.
    fn arms(&self, balls: &[usize]) -> (DVec2, Vec<DVec2>) {
        let (all, space) = (self.balls(), self.rules.space);
        let position = |ball: usize| all.path(ball).at(self.now).0;
        let offset = |&ball: &usize| match all
            .joints
            .welds
            .membership(balls[0])
            .zip(all.joints.welds.membership(ball))
        {
            Some((first, its)) if first.root == its.root => {
                position(ball) - position(balls[0]) - (its.image - first.image) * space.period
            }
            _ => space.offset(position(balls[0]), position(ball)),
        };
        let offsets: Vec<DVec2> = balls.iter().map(offset).collect();
        let moment: DVec2 = balls.iter().zip(&offsets).map(|(&ball, &offset)| offset * all.mass(ball)).sum();
        let centre = moment / balls.iter().map(|&ball| all.mass(ball)).sum::<f64>();
        (position(balls[0]) + centre, offsets.into_iter().map(|offset| offset - centre).collect())
    }

    fn break_joints_among(&mut self, balls: &[usize]) {
        let (joints, is_among) = (&self.balls().joints, |ball: usize| balls.binary_search(&ball).is_ok());
        let welds = balls.iter().flat_map(|&a| joints.welds.neighbours(a).iter().map(move |&b| [a, b]));
        let welds: Vec<[usize; 2]> = welds.filter(|&[a, b]| a < b && is_among(b)).collect();
        let rods = balls
            .iter()
            .flat_map(|&ball| joints.on(ball).iter().map(move |&id| (id, joints[id].partner_of(ball))));
        let rods: Vec<_> =
            rods.filter(|(id, partner)| id.is_rod() && partner.is_some_and(is_among)).collect();
        self.flight.set_welds(&welds, false, self.now);
        rods.into_iter().for_each(|(id, _)| self.flight.remove_joint(id));
    }

    fn record_burst(
        &self,
        burst: &Burst,
        [before, after]: [&ContactSet; 2],
        (centre, arms): (DVec2, &[DVec2]),
        rate: f64,
    ) -> Impact {
        let (balls, without_rods) = (self.balls(), ContactSet { contacts: Vec::new(), ..before.clone() });
        let impact =
            Recorder::begin(&without_rods, Vec::new(), balls, &self.rules, self.now).finish(after, [0.0; 4]);
        let contact = |(&ball, arm): (&usize, &DVec2)| ImpactContact {
            ball: balls.indices.index_of(ball),
            other: Body::Burst(burst.index),
            joint: None,
            welds: false,
            point: exported(self.rules.space.wrap(centre)),
            normal: exported(-arm.normalize_or(DVec2::X)),
            normal_speed: arm.normalize_or(DVec2::X).dot(balls.path(ball).at(self.now).1) + 0.0,
            impulse: rate * balls.mass(ball) * arm.length(),
            friction: 0.0,
            slip: 0.0,
            tangential_impulse: 0.0,
            sticks: false,
            is_approaching: false,
        };
        let movable = burst.balls.iter().zip(arms).filter(|&(&ball, _)| !balls.is_held(ball));
        Impact { contacts: movable.map(contact).collect(), ..impact }
    }
}
