//! Corrects a step for rotation. The velocities are solved along tangents, but a welded ball must follow an arc, and
//! the ends of a joint would not keep their distance if they moved in straight lines.

use std::borrow::Cow;

use glam::DVec2;

use super::context::StepContext;
use crate::geometry::chord;
use crate::model::{Compounds, Contact, Twist};

/// In a step, a welded ball follows the parabola through the start, the middle and the end of its arc. The lists have
/// an entry for each body of the set, or none if no ball is welded.
pub struct Arcs {
    /// The vector to the end of each ball's arc, from where its tangent and its shift would take it.
    bends: Vec<DVec2>,
    /// The acceleration of each ball's parabola, times half the square of the step's length.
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

    /// The part of a contact's sag that comes from the turning of welded bodies. See [`Arcs::gap_and_sag`].
    pub fn sag(&self, contact: &Contact) -> f64 {
        contact.opening(self.bow(contact.a), self.bow(contact.b))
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

    /// Returns the gaps at the end of a step without shifts, given the `gaps` that motion along tangents would leave.
    pub fn end_gaps<'a>(&self, context: &StepContext, drifts: &[Twist], gaps: &'a [f64]) -> Cow<'a, [f64]> {
        if !context.set.has_joints() {
            return gaps.into();
        }
        let no_shifts = vec![Twist::ZERO; drifts.len()];
        let gap =
            |(contact, &gap): (&Contact, &f64)| self.gap_and_sag(context, contact, gap, drifts, &no_shifts).0;
        context.set.contacts.iter().zip(gaps).map(gap).collect()
    }

    /// Returns a contact's gap at the step's end, and its *sag*: at a share φ of the step, the gap is sag × φ (1 − φ)
    /// less than if it changed linearly. `gap` is the gap that motion along the tangents would leave.
    pub fn gap_and_sag(
        &self,
        context: &StepContext,
        contact: &Contact,
        gap: f64,
        drifts: &[Twist],
        shifts: &[Twist],
    ) -> (f64, f64) {
        let shift = contact.relative(shifts);
        let (bend, sag) = (self.bend(contact.b) - self.bend(contact.a), self.sag(contact));
        // A joint's normal is rotated to mid-step, as is that of a contact beside a taut joint. Neither gives the gap.
        if contact.joint.is_none() && !context.taut_joints.contains_key(&contact.ends()) {
            return (gap + contact.normal.dot(shift + bend), sag);
        }
        let bends =
            if contact.has_pulleys() { [-self.bend(contact.a), self.bend(contact.b)] } else { [bend; 2] };
        let (lines, mut gap, mut sag) = (context.lines_of(contact), contact.gap, sag);
        for (nth, ((leg, drift), (_, shift))) in contact.legs(drifts).zip(contact.legs(shifts)).enumerate() {
            let (line, way) = (lines[nth], drift * context.length + shift + bends[nth]);
            let across = leg.normal.perp_dot(way);
            gap += ((line + way).length() - line.length()) * leg.curvature.signum();
            sag += 0.5 * across * across * leg.curvature;
        }
        (gap, sag)
    }
}
