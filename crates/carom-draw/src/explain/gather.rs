//! Turns what the engine reports of an impact into its [`Participants`].

use std::collections::BTreeSet;

use carom::{
    BallState, Body, ForceKind, Impact, ImpactBall, ImpactContact, ImpactKind, ImpactSide, JointKind, Stage,
    StageKind, World,
};
use glam::DVec2;

use super::bodies::{MovableBall, RigidBody};
use super::contact::{Contact, Link, Partner};
use super::participants::Participants;
use crate::ball_style::ball_ink;
use crate::camera::flipped;
use crate::contents::pulleys_of;
use crate::drives::Drives;
use crate::mover::Mover;
use crate::names::{ball_index, body_name};
use crate::obstacle::Obstacle;
use crate::period::Period;
use crate::side_style::SideLook;
use crate::welded::spanning_trees;
use crate::words::{Words, cleaned, cleaned_vector};

/// The relative size under which an impulse affects no digit of an explanation. The impulse must be under this fraction
/// of the strongest one, and change no speed by this fraction of the top speed.
const UNSEEN: f64 = 1e-7;

pub fn participants<'a>(world: &World, impact: &'a Impact, words: &'a Words) -> Participants<'a> {
    let velocities = impact.balls.iter().flat_map(|ball| [ball.before, ball.after]).map(DVec2::from);
    let side_speeds = impact.sides.iter().flat_map(|side| [side.before.abs(), side.after.abs()]);
    let surface_velocities = impact.contacts.iter().map(|contact| DVec2::from(contact.surface_velocity));
    let top_speed =
        velocities.chain(surface_velocities).map(DVec2::length).chain(side_speeds).fold(0.0, f64::max);
    let origin = impact.balls.first().map_or(DVec2::ZERO, |ball| ball.position.into());
    let (states, period) = (world.balls(), Period::now(world));
    let report = Report { world, impact, words, states, period, origin, top_speed };

    let joints = world.joints();
    let welds = joints.iter().filter(|joint| joint.kind == JointKind::Weld);
    let welds: Vec<_> = welds.filter_map(|weld| report.pair(weld.ball, weld.other)).collect();
    let is_tied = joints.iter().any(|joint| {
        let other = ball_index(joint.other).unwrap_or(joint.ball);
        joint.kind != JointKind::Weld && report.index_of(joint.ball).or(report.index_of(other)).is_some()
    });
    let made = impact.contacts.iter().filter(|contact| contact.welds);
    let new_welds: BTreeSet<_> =
        made.filter_map(|contact| report.pair(contact.ball, contact.other)).collect();
    let old_welds: Vec<_> = welds.iter().copied().filter(|weld| !new_welds.contains(weld)).collect();

    let balls = report.balls(&old_welds, &new_welds);
    let is_listed: Vec<bool> = (0..impact.contacts.len()).map(|index| report.is_listed(index)).collect();
    let contacts = |is_wanted: bool| {
        let wanted =
            impact.contacts.iter().zip(&is_listed).filter(|entry| !entry.0.welds && *entry.1 == is_wanted);
        wanted.map(|(contact, _)| report.contact(contact, &balls)).collect()
    };
    let bodies = RigidBody::all(&balls, &welds, period, words);
    let mut body_of = vec![0; balls.len()];
    for (index, body) in bodies.iter().enumerate() {
        body.balls.iter().for_each(|&ball| body_of[ball] = index);
    }
    Participants {
        impact,
        words,
        contacts: contacts(true),
        idle_joints: contacts(false),
        stages: report.stages(&is_listed, is_tied || !welds.is_empty()),
        parts: RigidBody::all(&balls, &old_welds, period, words),
        bodies,
        body_of,
        balls,
        old_welds,
        new_welds: new_welds.into_iter().collect(),
        is_tied,
        grows: world.get("growth") != Some(0.0.into()),
        has_other_forces: report.has_other_forces(),
        gravity: world.settings().gravity.into(),
        top_speed,
        rest_speed: world.settings().rest_speed,
    }
}

/// What the engine has reported, and the origin from which positions are measured.
struct Report<'a> {
    world: &'a World,
    impact: &'a Impact,
    words: &'a Words,
    states: Vec<BallState>,
    period: Period,
    origin: DVec2,
    top_speed: f64,
}

impl Report<'_> {
    fn index_of(&self, ball: usize) -> Option<usize> {
        self.impact.balls.binary_search_by_key(&ball, |each| each.ball).ok()
    }

    fn has_other_forces(&self) -> bool {
        use ForceKind::{Applied, Attraction, Drag, Spring};
        let bodies = self.world.free_bodies();
        let mut forces = self.impact.balls.iter().flat_map(|ball| &bodies[ball.ball].forces);
        forces.any(|force| matches!(force.kind, Applied | Attraction | Drag | Spring))
    }

    /// The pulleys of `joint`, in order from the ball with the index `ball`, whose place in the picture is `position`.
    fn pulleys(&self, joint: Body, ball: usize, position: DVec2) -> Vec<DVec2> {
        let mut points = pulleys_of(self.world, Some(joint)).to_vec();
        let starts_elsewhere = |each: &carom::Joint| each.id == Some(joint) && each.ball != ball;
        if points.len() > 1 && self.world.joints().iter().any(starts_elsewhere) {
            points.reverse();
        }
        let mut last = position;
        let placed = points.into_iter().map(|point| {
            last = self.period.nearest(DVec2::from(point) - self.origin, last);
            last
        });
        placed.collect()
    }

    /// The indices of two balls among the impact's balls, or `None` unless both take part.
    fn pair(&self, ball: usize, other: Body) -> Option<[usize; 2]> {
        Some([self.index_of(ball)?, self.index_of(ball_index(other)?)?])
    }

    fn balls(&self, old_welds: &[[usize; 2]], new_welds: &BTreeSet<[usize; 2]>) -> Vec<MovableBall> {
        let (states, top_speed) = (&self.states, self.top_speed);
        let ball = |(ball, position): (&ImpactBall, DVec2)| MovableBall {
            name: body_name(self.world, Body::Ball(ball.ball), self.words),
            ink: ball_ink(self.world, ball.ball),
            mass: states[ball.ball].mass,
            radius: states[ball.ball].radius,
            inertia: states[ball.ball].inertia,
            spins: [ball.spin_before, ball.spin_after]
                .map(|spin| cleaned(spin, top_speed / states[ball.ball].radius)),
            position,
            before: cleaned_vector(ball.before.into(), top_speed),
            after: cleaned_vector(ball.after.into(), top_speed),
        };
        self.impact.balls.iter().zip(self.positions(old_welds, new_welds)).map(ball).collect()
    }

    /// The balls' positions relative to the first. In a periodic box they are shifted by whole periods, so that each
    /// welded body is in one piece and lies beside the bodies that it hits.
    fn positions(&self, old_welds: &[[usize; 2]], new_welds: &BTreeSet<[usize; 2]>) -> Vec<DVec2> {
        let balls = self.impact.balls.iter();
        let mut positions: Vec<DVec2> = balls.map(|ball| DVec2::from(ball.position) - self.origin).collect();
        if !self.period.wraps.any() {
            return positions;
        }
        let first = self.impact.contacts.first().map_or(0, |contact| contact.ball);
        let met = self.impact.contacts.iter().filter_map(|contact| match contact.kind() {
            ImpactKind::Burst => self.pair(contact.ball, Body::Ball(first)),
            _ => self.pair(contact.ball, contact.other),
        });
        let mut parents: Vec<usize> = (0..positions.len()).collect();
        let mut links: Vec<_> = old_welds.iter().chain(new_welds).copied().chain(met).collect();
        links.retain(|&[a, b]| join(&mut parents, a, b));
        for [ball, from] in spanning_trees(positions.len(), &links).into_iter().flatten() {
            let target = if ball == from { DVec2::ZERO } else { positions[from] };
            positions[ball] = self.period.nearest(positions[ball], target);
        }
        positions
    }

    /// Converts the engine's `contact`, swapping its bodies if necessary so that the first is movable.
    fn contact(&self, contact: &ImpactContact, balls: &[MovableBall]) -> Contact {
        let Self { world, words, states, top_speed, .. } = self;
        let (ball, other, sign) = match contact.other {
            Body::Ball(other) if self.index_of(contact.ball).is_none() => {
                (other, Body::Ball(contact.ball), -1.0)
            }
            other => (contact.ball, other, 1.0),
        };
        let index = self.index_of(ball).unwrap_or(0);
        let position = balls[index].position;
        let normals = if sign > 0.0 {
            [contact.normal, contact.far_normal]
        } else {
            [contact.far_normal, contact.normal]
        };
        let [normal, far_normal] = normals.map(|normal| cleaned_vector(DVec2::from(normal) * sign, 1.0));
        let far_end = ball_index(other).map_or(contact.point, |other| states[other].position);
        let far_end = self.period.nearest(DVec2::from(far_end) - self.origin, position);
        let is_rod = matches!(contact.joint, Some(Body::Rod(_)));
        let link = |joint: Body| Link {
            name: body_name(world, joint, words),
            is_rod,
            far_end,
            pulleys: self.pulleys(joint, ball, position),
        };
        let held = |ball: usize| Partner::Held { radius: states[ball].radius, ink: ball_ink(world, ball) };
        // If the ball was shifted across a periodic boundary, shift the obstacle with it.
        let origin = self.origin
            - self.period.shift(DVec2::from(self.impact.balls[index].position) - self.origin, position);
        let side = self.impact.sides.iter().copied().find(|side| other == Body::Side(side.side));
        let look = || side.map_or_else(SideLook::default, |side| self.look(side));
        Contact {
            side,
            names: [Body::Ball(ball), other].map(|body| body_name(world, body, words)),
            ball: index,
            partner: match other {
                Body::Ball(other) => self.index_of(other).map_or_else(|| held(other), Partner::Movable),
                Body::String(_) | Body::Rod(_) => Partner::Anchor,
                Body::Pulley(_) => Partner::Pulley(position + normal * balls[index].radius),
                Body::Burst(_) => Partner::Burst(far_end),
                _ => self
                    .obstacle(other, origin, position + normal * balls[index].radius)
                    .map_or_else(|| Partner::Side(look()), Partner::Obstacle),
            },
            joint: contact.joint.map(link),
            normal,
            far_normal,
            normal_speed: cleaned(contact.normal_speed, *top_speed),
            surface_velocity: cleaned_vector(DVec2::from(contact.surface_velocity) * sign, *top_speed),
            work: contact.work,
            impulse: contact.impulse,
            friction: contact.friction,
            slip: cleaned(contact.slip, *top_speed),
            tangential_impulse: cleaned(contact.tangential_impulse, contact.impulse.abs()),
            sticks: contact.sticks,
            is_approaching: contact.is_approaching,
        }
    }

    /// The obstacle `body` where it is now, measured from `origin`. In a periodic box, a mover's copy at `point` is taken.
    fn obstacle(&self, body: Body, origin: DVec2, point: DVec2) -> Option<Obstacle> {
        let Some(mover) = Mover::find(self.world, body) else {
            return Some(Obstacle::of(self.world.scene(), body)?.shifted(-origin));
        };
        let copies = self.period.neighbours().map(|offset| mover.obstacle.shifted(offset - origin));
        copies.min_by(|a, b| a.gap(point).total_cmp(&b.gap(point)))
    }

    fn look(&self, side: ImpactSide) -> SideLook {
        SideLook {
            moves: side.mass.is_some() || side.before != 0.0,
            heat: side.temperature.map(|temperature| Drives::of(self.world).heat_ink(temperature)),
            belt: (flipped(DVec2::AXES[1 - side.side.axis()] * side.slide).normalize_or_zero(), 0.0),
        }
    }

    fn strongest(&self) -> f64 {
        let size = |contact: &ImpactContact| contact.impulse.abs().max(contact.tangential_impulse.abs());
        self.impact.contacts.iter().map(size).fold(0.0, f64::max)
    }

    /// Whether the contact at `index` gets a line in the solution. A new weld does not, as it has its own steps. Nor
    /// does a string or rod without an impulse, which would only make a simple impact look complicated.
    fn is_listed(&self, index: usize) -> bool {
        let contact = &self.impact.contacts[index];
        if contact.joint.is_none() {
            return !contact.welds;
        }
        let other = ball_index(contact.other).unwrap_or(contact.ball);
        let mass = self.states[contact.ball].mass.min(self.states[other].mass);
        let unseen = UNSEEN * (mass * self.top_speed).min(self.strongest());
        let mut impulses =
            self.impact.stages.iter().map(|stage| stage.impulses[index]).chain([contact.impulse]);
        impulses.any(|impulse| impulse.abs() >= unseen)
    }

    /// The solver's stages, with the impulses of the listed contacts only. If `has_joints`, a stage that merely
    /// corrects the previous one is left out unless it visibly changes an impulse.
    fn stages(&self, is_listed: &[bool], has_joints: bool) -> Vec<Stage> {
        let listed =
            |all: &[f64]| all.iter().zip(is_listed).filter(|entry| *entry.1).map(|entry| *entry.0).collect();
        let (mut stages, unseen) = (Vec::<Stage>::new(), UNSEEN * self.strongest());
        for mut stage in self.impact.stages.iter().cloned() {
            (stage.impulses, stage.tangential_impulses) =
                (listed(&stage.impulses), listed(&stage.tangential_impulses));
            let earlier = |index: usize| stages.last().map_or(0.0, |last| last.impulses[index]);
            let is_change = (0..stage.impulses.len())
                .any(|index| (stage.impulses[index] - earlier(index)).abs() > unseen);
            let tidies = matches!(stage.kind, StageKind::Join | StageKind::Projection | StageKind::Rest);
            if !has_joints || !tidies || is_change {
                stages.push(stage);
            }
        }
        stages
    }
}

/// Merges the disjoint sets of `a` and `b`, by union and find. Returns whether they were separate.
fn join(parents: &mut [usize], a: usize, b: usize) -> bool {
    let [a, b] = [a, b].map(|mut member| {
        while parents[member] != member {
            parents[member] = parents[parents[member]];
            member = parents[member];
        }
        member
    });
    parents[a.max(b)] = a.min(b);
    a != b
}
