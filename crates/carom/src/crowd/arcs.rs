//! What turning adds to a step. The velocities are solved along tangents, but a welded ball must follow an arc, and
//! the ends of a joint that move in straight lines do not keep their distance.

use std::borrow::Cow;

use glam::DVec2;

use super::context::StepContext;
use crate::geometry::turn::chord;
use crate::model::compounds::Compounds;
use crate::model::contact::Contact;
use crate::model::twist::Twist;

/// A welded ball's way is the parabola through the start, the middle and the end of its arc. The lists go by place,
/// and are empty if no ball is welded.
pub struct Arcs {
    /// From where its tangent and its shift would take each ball to the end of its arc.
    bends: Vec<DVec2>,
    /// Its parabola's acceleration, times half the square of the step's length.
    bows: Vec<DVec2>,
    angles: Vec<f64>,
}

impl Arcs {
    pub fn new(context: &StepContext, drifts: &[Twist], shifts: &[Twist]) -> Self {
        let compounds = &context.set.compounds;
        let places = if compounds.is_empty() { 0 } else { drifts.len() };
        let (mut bends, mut bows, mut angles) =
            (vec![DVec2::ZERO; places], vec![DVec2::ZERO; places], vec![0.0; places]);
        for (place, member) in compounds.members() {
            let angle = compounds.spin(member, drifts) * context.length + compounds.spin(member, shifts);
            let half = chord(0.5 * angle);
            (bends[place], angles[place]) = (Compounds::bend(member, angle), angle);
            bows[place] = half.rotate(half).rotate(member.arm) * 2.0;
        }
        Self { bends, bows, angles }
    }

    pub fn bend(&self, place: usize) -> DVec2 {
        self.bends.get(place).copied().unwrap_or_default()
    }

    pub fn bow(&self, place: usize) -> DVec2 {
        self.bows.get(place).copied().unwrap_or_default()
    }

    /// The part of a contact's sag that comes from the turning of welded bodies. See [`Arcs::course`].
    pub fn sag(&self, contact: &Contact) -> f64 {
        contact.normal.dot(self.bow(contact.b) - self.bow(contact.a))
    }

    /// The most that any body turns, in radians.
    pub fn widest_turn(&self) -> f64 {
        self.angles.iter().fold(0.0, |widest, angle| angle.abs().max(widest))
    }

    /// Turns the members' `velocities` with their bodies, to those at the step's end.
    pub fn turn(&self, compounds: &Compounds, velocities: &mut [Twist]) {
        for (place, member) in compounds.members() {
            let spin = compounds.spin(member, velocities);
            velocities[place].linear += chord(self.angles[place]).rotate(member.arm).perp() * spin;
        }
    }

    /// The gaps at the end of a step without shifts, given those along the tangents.
    pub fn end_gaps<'a>(&self, context: &StepContext, drifts: &[Twist], gaps: &'a [f64]) -> Cow<'a, [f64]> {
        if !context.set.has_joints() {
            return gaps.into();
        }
        let gap =
            |(contact, &gap): (&Contact, &f64)| self.course(context, contact, gap, drifts, DVec2::ZERO).0;
        context.set.contacts.iter().zip(gaps).map(gap).collect()
    }

    /// A contact's gap at the step's end, and how far below the straight way there it sags: at a share φ of the step,
    /// by that × φ (1 − φ). `gap` is the one that the tangents alone would leave, and `shift` the other body's, as
    /// seen from the ball's.
    pub fn course(
        &self,
        context: &StepContext,
        contact: &Contact,
        gap: f64,
        drifts: &[Twist],
        shift: DVec2,
    ) -> (f64, f64) {
        let (bend, sag) = (self.bend(contact.b) - self.bend(contact.a), self.sag(contact));
        if !context.is_aimed(contact) {
            return (gap + contact.normal.dot(shift + bend), sag);
        }
        let [from, to] = [contact.a, contact.b].map(|place| context.set.bodies[place].position);
        let (line, way) =
            (context.space.offset(from, to), contact.relative(drifts) * context.length + shift + bend);
        let across = contact.normal.perp_dot(way);
        let opening = ((line + way).length() - line.length()) * contact.curvature.signum();
        (contact.gap + opening, sag + 0.5 * across * across * contact.curvature)
    }
}
