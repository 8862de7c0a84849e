//! What the crowd keeps from one step to the next.

use crate::geometry::Time;
use crate::model::tolerance::CARRIED_FORCE;
use crate::model::tolerance::step_tolerance::SETTLING_ENERGY;
use crate::model::{Balls, Body, BodyId, ContactSet, Dissipated, ImpactCounts, Ledger, Load, Rules, Virials};

/// A ball goes back to exact flight once no other has pushed it for this many steps.
pub const IDLE_STEPS: f64 = 12.0;
/// Each noisy step adds this to the factor by which the tolerances are divided.
const TIGHTENING: f64 = 0.5;
/// The largest factor by which the tolerances are divided, which bounds the cost of a step.
const MOST_TIGHTENING: f64 = 64.0;

/// Returns the count of idle steps that a ball starts with when it joins the crowd. An elastic ball may leave after one
/// step, since steps would take energy from it and from every ball that it brought into the crowd.
pub fn idle_steps_on_joining(ball: usize, balls: &Balls, rules: &Rules) -> f64 {
    let own = balls.material(ball);
    let material = rules.materials.of_contact(own, own, || Body::Ball(ball));
    if rules.is_lossless(material) && balls.drags.on(ball, rules.forces.drag).is_zero() {
        IDLE_STEPS
    } else {
        0.0
    }
}

/// A contact that carried force in the last step. That force is the first guess for the next step.
#[derive(Clone, Copy, Debug)]
pub struct WarmContact {
    pub ball: usize,
    pub other: BodyId,
    pub force: Load,
}

/// What a step adds to the world's account, once it has been taken.
#[derive(Clone, Debug, Default)]
pub struct StepStatistics {
    pub balls: u64,
    pub impacts: ImpactCounts,
    pub virials: Virials,
    pub ledger: Ledger,
    /// A share φ of the step dissipates φ times the first of these plus φ² times the second.
    pub dissipated: [Dissipated; 2],
}

impl StepStatistics {
    pub fn dissipated_in(&self, share: f64) -> Dissipated {
        (self.dissipated[0] + self.dissipated[1] * share) * share
    }
}

/// What the removal of overlap has done to the crowd's energy in the last steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settling {
    /// How far the crowd's energy is above its lowest value so far, as a height in radii.
    pub lift: f64,
    /// The count of *noisy* steps since the crowd was last fast. A step is noisy if removing overlap added more energy
    /// than the crowd's kinetic energy.
    pub noisy_steps: f64,
}

impl Settling {
    /// The factor by which the tolerances are scaled. In a noisy step the solver's error drives the motion. That can go
    /// on for ever at any fixed tolerance, so each noisy step tightens the tolerance.
    pub fn precision(&self) -> f64 {
        1.0 / (1.0 + TIGHTENING * self.noisy_steps).min(MOST_TIGHTENING)
    }

    /// Returns the state after a step. `change` is the step's change of energy, `lift` is the part that its shifts
    /// added, and `kinetic` is the final kinetic energy. All are given as heights in radii.
    pub fn after(self, change: f64, lift: f64, kinetic: f64) -> Self {
        let noisy_steps =
            if kinetic > SETTLING_ENERGY { 0.0 } else { self.noisy_steps + f64::from(lift > kinetic) };
        Self { lift: (self.lift + change).max(0.0), noisy_steps }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// The members' handles. The list may hold a ball twice, and balls that have left.
    pub members: Vec<usize>,
    pub contacts: Vec<WarmContact>,
    pub start: Time,
    /// When the next step is due, unless there are no members.
    pub end: Time,
    /// The length for which this step was solved, in seconds. Zero before the first.
    pub length: f64,
    pub statistics: StepStatistics,
    /// Whether an outside change has made the contacts' forces out of date.
    pub is_disturbed: bool,
    /// The sum over all earlier steps of the number of members times the step's duration in seconds.
    pub ball_seconds: f64,
    pub settling: Settling,
}

impl Crowd {
    pub fn next_step(&self) -> Time {
        if self.members.is_empty() && self.statistics.balls == 0 { Time::NEVER } else { self.end }
    }

    /// Ends the step now. Every state along a step is free of overlap and has gained no energy.
    pub fn cut(&mut self, now: Time) {
        self.end = now;
    }

    /// Converts `elapsed` seconds to a number of steps of the current length.
    pub fn steps_in(&self, elapsed: f64) -> f64 {
        if self.length > 0.0 { elapsed / self.length } else { 0.0 }
    }

    pub fn ball_seconds_at(&self, now: Time) -> f64 {
        self.ball_seconds + self.statistics.balls as f64 * now.since(self.start)
    }

    /// Makes the balls of `set` members, and keeps its forces as first guesses. Huge forces from contacts almost in
    /// line are dropped, since they would never die away.
    pub fn admit(&mut self, set: &ContactSet, pull: f64, now: Time) {
        self.cut(now);
        self.members.extend(&set.balls);
        let is_toggled = set.has_force_over(CARRIED_FORCE, pull);
        let loaded = set.contacts.iter().filter(|contact| contact.is_loaded() && !is_toggled);
        self.contacts.extend(loaded.map(|c| WarmContact {
            ball: set.balls[c.a],
            other: set.other(c),
            force: c.force,
        }));
    }

    /// Drops the stored forces on these sorted balls, which have been moved or taken away.
    pub fn forget_contacts_of(&mut self, balls: &[usize]) {
        let is_gone = |ball: usize| balls.binary_search(&ball).is_ok();
        self.contacts.retain(|contact| !is_gone(contact.ball) && !contact.other.ball().is_some_and(is_gone));
    }
}
