//! Turns a rail to another angle, with the balls that rest on it and the joints that run along it.

use glam::DVec2;

use super::definition::Scene;
use super::joints::End;
use super::keys::{Kind, Part, direction};
use super::names::Names;

/// A ball turns with a rail across a gap of this share of its radius, which allows for a roughly typed position.
const RESTING_GAP: f64 = 0.05;
/// A joint runs along a line if the sine of their angle is under this, which is about a degree.
const ALONG: f64 = 0.02;

/// How a rail's first piece turns.
struct Turn {
    pivot: DVec2,
    /// From the pivot to the piece's other end, before the turn.
    piece: DVec2,
    rotation: DVec2,
}

impl Turn {
    fn of(&self, point: [f64; 2]) -> [f64; 2] {
        (self.pivot + self.rotation.rotate(DVec2::from(point) - self.pivot)).into()
    }

    fn carries(&self, position: [f64; 2], radius: f64) -> bool {
        let arm = DVec2::from(position) - self.pivot;
        let is_beside = (0.0..=self.piece.length_squared()).contains(&arm.dot(self.piece));
        is_beside && arm.reject_from(self.piece).length() <= (1.0 + RESTING_GAP) * radius
    }
}

fn is_along([from, to]: [[f64; 2]; 2], line: DVec2) -> bool {
    (DVec2::from(to) - DVec2::from(from)).normalize().perp_dot(line.normalize()).abs() < ALONG
}

impl Scene {
    /// Turns a rail's first piece about its lower end, or about the end at which the rail goes on.
    pub(super) fn tilt_rail(&mut self, rail: Part, angle: f64) {
        let Some(old_angle) = self.tilt_of(rail) else { return };
        let points = &mut self.rails[rail.index].points;
        let free = usize::from(points.len() == 2 && points[1][1] > points[0][1]);
        let pivot = DVec2::from(points[1 - free]);
        let (piece, rotation) = (DVec2::from(points[free]) - pivot, direction(old_angle - angle));
        // Placing the end anew, and not turning it, makes a level rail exactly level.
        let along = direction(-angle);
        points[free] = (pivot + along * piece.length().copysign(along.dot(rotation.rotate(piece)))).into();

        let turn = Turn { pivot, piece, rotation };
        let is_carried: Vec<bool> =
            self.balls.iter().map(|ball| turn.carries(ball.position, ball.radius)).collect();
        for (joint, ends) in self.joints_with_listed_ends() {
            if !self.joint(joint).over.is_empty() {
                self.carry_pulleys(joint, ends, &turn, &is_carried);
            } else if let Some(ball) = ends[0].filter(|&ball| is_carried[ball]) {
                self.carry_anchor(joint, ball, &turn);
            }
        }
        for (ball, _) in self.balls.iter_mut().zip(is_carried).filter(|&(_, is_carried)| is_carried) {
            ball.position = turn.of(ball.position);
        }
    }

    /// Each joint, with the index of each of its ends that is a listed ball.
    fn joints_with_listed_ends(&self) -> Vec<(Part, [Option<usize>; 2])> {
        let names = Names::of(self);
        let listed = |name: &str| names.find(name).ok().filter(|&ball| ball < self.balls.len());
        let with_ends = |part: Part| {
            let joint = self.joint(part);
            (part, [listed(joint.ball), if let End::Ball(name) = joint.to { listed(name) } else { None }])
        };
        Kind::JOINTS.into_iter().flat_map(|kind| kind.parts(self)).map(with_ends).collect()
    }

    /// Turns the fixed end of a joint that leaves `ball` along the slope.
    fn carry_anchor(&mut self, joint: Part, ball: usize, turn: &Turn) {
        let to = match joint.kind {
            Kind::String => &mut self.strings[joint.index].to,
            Kind::Rod => &mut self.rods[joint.index].to,
            _ => &mut self.springs[joint.index].to,
        };
        if let End::Point(anchor) = to
            && is_along([self.balls[ball].position, *anchor], turn.piece)
        {
            *anchor = turn.of(*anchor);
        }
    }

    /// If `string` runs along the slope from one ball, and the other hangs from it, moves its pulleys and the hanging
    /// ball so that this stays true.
    fn carry_pulleys(&mut self, string: Part, ends: [Option<usize>; 2], turn: &Turn, is_carried: &[bool]) {
        let ([Some(first), Some(last)], over) = (ends, &self.strings[string.index].over) else { return };
        let mut ends = [(first, over[0]), (last, over[over.len() - 1])];
        ends.sort_by_key(|&(ball, _)| is_carried[ball]);
        let [(hanging, above), (resting, beside)] = ends;
        let is_lined_up = is_along([self.balls[resting].position, beside], turn.piece)
            && is_along([self.balls[hanging].position, above], self.gravity.into());
        if !is_carried[resting] || is_carried[hanging] || !is_lined_up {
            return;
        }
        let shift = DVec2::from(turn.of(beside)) - DVec2::from(beside);
        let pulleys = self.strings[string.index].over.iter_mut();
        for point in pulleys.chain([&mut self.balls[hanging].position]) {
            *point = (DVec2::from(*point) + shift).into();
        }
    }
}
