//! The balls in and around the crowd at the start of a step, and the pairs that could meet in it.

use glam::DVec2;

use super::surfaces::visit_bounds;
use super::{Crowd, Link};
use crate::geometry::overlaps::visit_overlaps;
use crate::geometry::time::Time;
use crate::model::balls::{Balls, Hold, Member};
use crate::model::body::Other;
use crate::model::rules::Rules;

/// The steps in the time √(R/g).
const STEPS_IN_A_FALL: f64 = 8.0;
/// How far the fastest member goes in a step, in mean radii.
const LONGEST_STRIDE: f64 = 0.5;
/// How far around the members other balls are looked at, in mean radii.
const SURROUNDINGS: f64 = 8.0;
/// A member is quiet under this share of √(gR).
const QUIET_SPEED: f64 = 1e-3;
/// The deepest overlap in a heap at rest, in radii.
pub const RESTING_OVERLAP: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Member,
    /// In free flight. It becomes a member if one would come too near in the step.
    Guest,
    /// At rest. It is immovable here, and must be woken if it is pushed.
    Sleeper,
    /// Held; or, in slot 0, every surface.
    Fixed,
    /// Left to its forecasts.
    Passer,
}

/// A ball at the start of a step. Its *slot* is its index in the field.
#[derive(Clone, Copy, Debug)]
pub struct Grain {
    pub ball: usize,
    pub role: Role,
    pub position: DVec2,
    pub radius: f64,
    pub mass: f64,
    /// Its own mass over that with the solver's ballast.
    pub own_share: f64,
    pub inertia: f64,
    pub restitution: f64,
    pub friction: f64,
    pub rim: f64,
    pub state: Member,
}

/// Two bodies that could meet in the step.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub a: usize,
    /// 0 for a surface.
    pub b: usize,
    pub other: Other,
    pub normal: DVec2,
    pub gap: f64,
    /// The smaller radius.
    pub radius: f64,
    /// Those of the last step, and then of this one.
    pub force: f64,
    pub traction: f64,
}

pub struct Field {
    pub grains: Vec<Grain>,
    pub pairs: Vec<Pair>,
    /// The step's length in seconds.
    pub length: f64,
    /// How far a ball may move in it. Every pair within twice this is listed.
    pub margin: f64,
    /// The smallest radius of a member.
    pub smallest: f64,
    /// A gap that stays open whether a ball takes its parabola or the step's chord.
    pub clearance: f64,
}

impl Grain {
    const SURFACES: Self = Self {
        ball: usize::MAX,
        role: Role::Fixed,
        position: DVec2::ZERO,
        radius: f64::INFINITY,
        mass: 0.0,
        own_share: 1.0,
        inertia: 1.0,
        restitution: 1.0,
        friction: 0.0,
        rim: 0.0,
        state: Member::STILL,
    };

    fn of(balls: &Balls, ball: usize, rules: &Rules, now: Time, last_length: f64) -> Self {
        let (path, material, rotor) = (balls.path(ball), balls.material(ball), balls.rotor(ball));
        let ((position, velocity), rim) = (balls.state(ball, now), balls.rim_speed(ball, now));
        let mut state = Member { velocity, ..Member::STILL };
        let role = match balls.hold(ball) {
            None => Role::Guest,
            Some(Hold::Hand) => Role::Fixed,
            Some(Hold::Crowd(member)) => {
                let (elapsed, square) = (now.since(path.start), velocity.length_squared().max(rim * rim));
                let is_quiet = square < QUIET_SPEED * QUIET_SPEED * rules.pull() * material.radius;
                let quiet = if is_quiet { member.quiet + elapsed } else { 0.0 };
                state = Member { velocity, quiet, idle: member.idle + elapsed / last_length, ..*member };
                Role::Member
            }
            Some(_) if path.is_still() => Role::Sleeper,
            Some(_) => Role::Passer,
        };
        let (radius, mass, restitution) = (material.radius, material.mass, material.restitution);
        let (inertia, friction) = (rotor.inertia, rotor.friction);
        Self {
            ball,
            role,
            position,
            radius,
            mass,
            own_share: 1.0,
            inertia,
            restitution,
            friction,
            rim,
            state,
        }
    }

    pub fn is_member(&self) -> bool {
        self.role == Role::Member
    }

    /// One over its mass, and over the mass that has its moment of inertia at its rim.
    pub fn weights(&self) -> [f64; 2] {
        let share = self.own_share;
        if self.is_member() { [share / self.mass, share / (self.mass * self.inertia)] } else { [0.0; 2] }
    }
}

impl Pair {
    pub fn relative(&self, x: &[DVec2]) -> DVec2 {
        x[self.b] - x[self.a]
    }
}

impl Field {
    /// `None` if the crowd has no members.
    pub fn around(crowd: &Crowd, balls: &Balls, rules: &Rules, now: Time) -> Option<Self> {
        let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (mut count, mut radii, mut smallest, mut top_square) = (0.0, 0.0, f64::INFINITY, 0.0f64);
        for &ball in crowd.members.iter().filter(|&&ball| ball < balls.len() && balls.is_stepped(ball)) {
            let ((position, velocity), radius) = (balls.state(ball, now), balls.radius(ball));
            (low, high) = (low.min(position - radius), high.max(position + radius));
            (count, radii, smallest) = (count + 1.0, radii + radius, smallest.min(radius));
            top_square = top_square.max(velocity.length_squared());
        }
        if count == 0.0 {
            return None;
        }
        let (radius, top_speed, pull) = (radii / count, top_square.sqrt(), rules.pull());
        let length = ((radius / pull).sqrt() / STEPS_IN_A_FALL).min(LONGEST_STRIDE * radius / top_speed);
        // Balls that neither move nor are pulled can take a step of any length.
        let length = if length.is_finite() { length } else { crowd.length };
        let margin = 1.25 * length * top_speed + 2.0 * pull * length * length + radius / 32.0;

        let (middle, half) = (0.5 * (low + high), 0.5 * (high - low) + SURROUNDINGS * radius);
        let mut grains = vec![Grain::SURFACES];
        for ball in 0..balls.len() {
            let beyond = (rules.space.offset(middle, balls.path(ball).at(now).0).abs() - half).max_element();
            if beyond < balls.radius(ball) {
                let mut grain = Grain::of(balls, ball, rules, now, crowd.length);
                // Some of its neighbours may not be listed.
                if grain.role == Role::Guest && beyond + grain.radius + 2.0 * margin > 0.0 {
                    grain.role = Role::Passer;
                }
                grains.push(grain);
            }
        }
        let clearance = 1.01 * pull * length * length + RESTING_OVERLAP * smallest;
        let mut field = Self { grains, pairs: Vec::new(), length, margin, smallest, clearance };
        field.list_pairs(rules);
        // Without a pull, forces fall with the square of the speeds, which have made the step longer.
        let slowing = if pull == 0.0 { (crowd.length / length).min(1.0) } else { 1.0 };
        field.recall(&crowd.links, slowing * slowing);
        Some(field)
    }

    fn list_pairs(&mut self, rules: &Rules) {
        let Self { grains, pairs, margin, .. } = self;
        let (centres, reaches): (Vec<DVec2>, Vec<f64>) =
            grains[1..].iter().map(|g| (g.position, g.radius + *margin)).unzip();
        pairs.reserve(4 * centres.len());
        visit_overlaps(&centres, &reaches, &rules.space, |a, b, offset| {
            let can_move = |slot: usize| matches!(grains[slot].role, Role::Member | Role::Guest);
            let (a, b, offset) =
                if can_move(a + 1) { (a + 1, b + 1, offset) } else { (b + 1, a + 1, -offset) };
            if can_move(a) {
                let (distance, radii) = (offset.length(), [grains[a].radius, grains[b].radius]);
                let (normal, gap, radius) =
                    (offset / distance, distance - (radii[0] + radii[1]), radii[0].min(radii[1]));
                pairs.push(Pair {
                    a,
                    b,
                    other: Other::Ball(grains[b].ball),
                    normal,
                    gap,
                    radius,
                    force: 0.0,
                    traction: 0.0,
                });
            }
        });
        for slot in 1..self.grains.len() {
            if self.grains[slot].is_member() {
                self.list_surfaces(slot, rules);
            }
        }
    }

    pub fn list_surfaces(&mut self, a: usize, rules: &Rules) {
        let Grain { position, radius, state, .. } = self.grains[a];
        visit_bounds(&rules.surfaces, position, radius, self.margin, &mut |surface, stance| {
            let (mut normal, other) = (stance.normal, Other::Surface(surface));
            // A ring bends towards the ball, so its condition is that of the middle of the way.
            if stance.curvature < 0.0 {
                normal =
                    (normal - state.velocity * (0.5 * self.length * stance.curvature)).normalize_or(DVec2::X);
            }
            self.pairs.push(Pair {
                a,
                b: 0,
                other,
                normal,
                gap: stance.gap,
                radius,
                force: 0.0,
                traction: 0.0,
            });
        });
    }

    /// Gives each pair this `share` of the forces that it had in the last step.
    fn recall(&mut self, links: &[Link], share: f64) {
        const NONE: u32 = u32::MAX;
        let key = |ball: usize, other: Other| match other {
            Other::Ball(other) if other < ball => (other, Other::Ball(ball)),
            _ => (ball, other),
        };
        let first = self.grains[1].ball;
        let mut heads = vec![NONE; self.grains[self.grains.len() - 1].ball + 1 - first];
        let mut chain = Vec::with_capacity(links.len());
        for link in links {
            let (ball, other) = key(link.ball, link.other);
            if let Some(head) = heads.get_mut(ball.wrapping_sub(first)) {
                chain.push((other, link, std::mem::replace(head, chain.len() as u32)));
            }
        }
        for pair in &mut self.pairs {
            let (ball, other) = key(self.grains[pair.a].ball, pair.other);
            let mut next = heads[ball - first];
            while let Some(&(linked, link, after)) = chain.get(next as usize) {
                if linked == other {
                    (pair.force, pair.traction) = (share * link.force, share * link.traction);
                    break;
                }
                next = after;
            }
        }
    }

    /// The restitution and the friction of a pair.
    pub fn material(&self, pair: &Pair, rules: &Rules) -> [f64; 2] {
        let (a, b) = (&self.grains[pair.a], &self.grains[pair.b]);
        let [restitution, friction] = match pair.other {
            Other::Ball(_) => [b.restitution, b.friction],
            Other::Surface(surface) => {
                [rules.surfaces[surface].restitution, rules.surfaces[surface].friction]
            }
        };
        [a.restitution.min(restitution), a.friction.min(friction)]
    }

    /// Whether the two could meet within `steps` steps, at their present speeds.
    pub fn could_meet(&self, pair: &Pair, steps: f64) -> bool {
        let velocity = self.grains[pair.b].state.velocity - self.grains[pair.a].state.velocity;
        pair.gap < steps * (self.length * (-pair.normal.dot(velocity)).max(0.0) + 2.0 * self.clearance)
    }

    /// The balls on exact paths of their own that a member is about to meet.
    pub fn passers_in_the_way(&self) -> Vec<usize> {
        let is_in_the_way = |pair: &&Pair| {
            self.grains[pair.b].role == Role::Passer
                && self.grains[pair.a].is_member()
                && self.could_meet(pair, 1.0)
        };
        self.pairs.iter().filter(is_in_the_way).map(|pair| self.grains[pair.b].ball).collect()
    }
}
