//! The balls and contacts of an impact, in the form that the steps of its explanation use.

use carom::{Impact, ImpactSide, Stage, StageKind};
use glam::DVec2;

use super::bodies::{BEFORE, Motion, MovableBall, RigidBody};
use super::contact::{Contact, End, Partner};
use super::step::Step;
use crate::burst::is_burst;
use crate::words::{Words, cleaned, cleaned_vector};

/// Up to this many balls have names and numbers in a picture.
pub const MOST_LABELLED: usize = 6;
/// The longest arrow among several bodies, in [`Participants::arrow_unit`]s.
const LONGEST_ARROW: f64 = 1.7;
/// After a weld, arrows are magnified if they would be more than this many times shorter than those before it.
const MOST_SHRINKING: f64 = 6.0;
/// The longest string or rod, in radii of the largest ball, whose fixed end is kept in the picture of its jerk.
const FRAMED_LENGTH: f64 = 12.0;

pub struct Participants<'a> {
    pub impact: &'a Impact,
    pub words: &'a Words,
    pub balls: Vec<MovableBall>,
    /// The rigid bodies after the impact.
    pub bodies: Vec<RigidBody>,
    /// For each ball, the index of its body in `bodies`.
    pub body_of: Vec<usize>,
    /// The rigid bodies before the impact. The impact may weld some of them together.
    pub parts: Vec<RigidBody>,
    pub old_welds: Vec<[usize; 2]>,
    pub new_welds: Vec<[usize; 2]>,
    /// All contacts except new welds and idle joints. Each of the `stages` has one impulse per contact in this list.
    pub contacts: Vec<Contact>,
    pub stages: Vec<Stage>,
    /// The taut strings and the rods that take no impulse.
    pub idle_joints: Vec<Contact>,
    /// Whether any ball of the impact has a rod or a string, taut or slack.
    pub is_tied: bool,
    /// Whether the radii are changing.
    pub grows: bool,
    /// Whether a spring, drag, an attractor or an applied force acts on any ball of the impact.
    pub has_other_forces: bool,
    pub gravity: DVec2,
    pub top_speed: f64,
    pub rest_speed: f64,
}

impl Participants<'_> {
    pub fn is_burst(&self) -> bool {
        is_burst(self.impact)
    }

    /// Whether no welded body takes part in the first contact.
    pub fn is_plain_pair(&self) -> bool {
        self.contacts[0].balls().all(|ball| !self.bodies[self.body_of[ball]].is_welded())
    }

    pub fn has_active_joint(&self) -> bool {
        self.contacts.iter().any(|contact| contact.joint.is_some())
    }

    pub fn has_welds(&self) -> bool {
        self.bodies.len() < self.balls.len()
    }

    pub fn is_thermal(&self) -> bool {
        self.impact.sides.iter().any(|side| side.temperature.is_some())
    }

    pub fn comes_to_rest(&self) -> bool {
        self.stages.iter().any(|stage| stage.kind == StageKind::Rest)
    }

    /// Whether a picture has room for each body's numbers.
    pub fn has_numbers(&self) -> bool {
        self.parts.len() <= MOST_LABELLED
    }

    /// All the balls, taken as one body.
    pub fn whole(&self) -> RigidBody {
        RigidBody::of((0..self.balls.len()).collect(), &self.balls, self.words)
    }

    pub fn motion_of(&self, body: &RigidBody, moment: usize) -> Motion {
        body.motion(&self.balls, |ball| self.balls[ball].motion(moment))
    }

    /// The motion of each of the `bodies`, before or after the impact.
    pub fn motions(&self, moment: usize) -> Vec<Motion> {
        self.bodies.iter().map(|body| self.motion_of(body, moment)).collect()
    }

    /// The motion of each of the `bodies` after `stage`.
    pub fn motions_after(&self, stage: &Stage) -> Vec<Motion> {
        let of_ball =
            |ball: usize| Motion { velocity: stage.velocities[ball].into(), spin: stage.spins[ball] };
        self.bodies.iter().map(|body| self.cleaned(body, body.motion(&self.balls, of_ball))).collect()
    }

    pub fn cleaned(&self, body: &RigidBody, Motion { velocity, spin }: Motion) -> Motion {
        let spin = cleaned(spin, self.top_speed / body.reach);
        Motion { velocity: cleaned_vector(velocity, self.top_speed), spin }
    }

    pub fn cleaned_speed(&self, speed: f64) -> f64 {
        cleaned(speed, self.top_speed)
    }

    pub fn speed_label(&self, speed: f64) -> String {
        self.words.say_brief("picture.speed", self.cleaned_speed(speed))
    }

    /// The point on the contact's first ball that faces its partner.
    pub fn point(&self, contact: &Contact) -> DVec2 {
        let ball = &self.balls[contact.ball];
        ball.position + contact.normal * ball.radius
    }

    /// The one or two bodies that `contact` acts on.
    pub fn ends(&self, contact: &Contact) -> Vec<End<'_>> {
        let end = |(ball, (sign, normal)): (usize, (f64, DVec2))| {
            let (index, centre) = (self.body_of[ball], self.balls[ball].position);
            let body = &self.bodies[index];
            let point = if contact.joint.is_some() { centre } else { self.point(contact) };
            End { index, body, point, normal, arm: body.lever_arm(centre, normal), sign }
        };
        contact.balls().zip([(-1.0, contact.normal), (1.0, contact.far_normal)]).map(end).collect()
    }

    /// Each side that moves or is thermal, with the first of its contacts.
    pub fn side_contacts(&self) -> impl Iterator<Item = (&Contact, ImpactSide)> {
        self.impact.sides.iter().filter_map(|&side| {
            let is_its = |contact: &&Contact| contact.side.is_some_and(|own| own.side == side.side);
            Some((self.contacts.iter().find(is_its)?, side))
        })
    }

    /// The contacts at which a moving obstacle, shear or growth adds to the velocity of a surface.
    pub fn machine_contacts(&self) -> impl Iterator<Item = &Contact> {
        self.contacts.iter().filter(|contact| contact.has_machine())
    }

    /// Says in `step` what the velocity w of the machines is made of.
    pub fn remark_on_machines(&self, step: &mut Step) {
        let is_pair = |contact: &Contact| contact.balls().count() == 2;
        // Growth adds only along the normal, and two balls get anything else from shear.
        let is_oblique =
            |contact: &Contact| self.cleaned_speed(contact.normal.perp_dot(contact.surface_velocity)) != 0.0;
        let has_shear = self.machine_contacts().any(|it| is_pair(it) && (!self.grows || is_oblique(it)));
        step.remark_if(has_shear, self.words.get("remark.shear"));
        step.remark_if(
            self.grows && self.machine_contacts().next().is_some(),
            self.words.get("remark.growth"),
        );
    }

    pub fn largest_radius(&self) -> f64 {
        self.balls.iter().map(|ball| ball.radius).fold(0.0, f64::max)
    }

    /// The unit of length for arrows: the largest radius, or more if welds, joints or a burst make the picture wide.
    pub fn arrow_unit(&self) -> f64 {
        let is_wide = self.is_burst() || self.has_active_joint() || self.has_welds();
        let points = || {
            self.balls
                .iter()
                .map(|ball| ball.position)
                .chain(self.framed_anchor())
                .chain(self.framed_pulleys().iter().copied())
        };
        let extent = points().fold(DVec2::ZERO, DVec2::max) - points().fold(DVec2::ZERO, DVec2::min);
        self.largest_radius().max(if is_wide { extent.max_element() / 4.0 } else { 0.0 })
    }

    /// The scale of velocity arrows: an arrow is as long as the distance covered in this many seconds.
    pub fn arrow_seconds(&self) -> f64 {
        if self.top_speed > 0.0 { LONGEST_ARROW * self.arrow_unit() / self.top_speed } else { 0.0 }
    }

    /// [`Participants::arrow_seconds`] times the magnification, for the bodies after the impact.
    pub fn magnified_arrow_seconds(&self) -> f64 {
        self.arrow_seconds() * self.magnification()
    }

    /// The power of ten that magnifies arrows after a weld. A block may move far more slowly than the bullet that hit
    /// it.
    pub fn magnification(&self) -> f64 {
        if self.new_welds.is_empty() {
            return 1.0;
        }
        let welded = self.motions(BEFORE).into_iter().map(|motion| motion.velocity);
        let staged = self.impact.stages.iter().flat_map(|stage| &stage.velocities).copied().map(DVec2::from);
        let speeds = welded.chain(staged).chain(self.balls.iter().map(|ball| ball.after)).map(DVec2::length);
        let (speed, mut factor) = (self.cleaned_speed(speeds.fold(0.0, f64::max)), 1.0);
        while speed > 0.0 && speed * factor * MOST_SHRINKING < self.top_speed {
            factor *= 10.0;
        }
        factor
    }

    /// The fixed end of the one string or rod that the impact is about, if it is near enough to show.
    pub fn framed_anchor(&self) -> Option<DVec2> {
        let [Contact { partner: Partner::Anchor, joint: Some(joint), ball, .. }] = &self.contacts[..] else {
            return None;
        };
        let length = joint.far_end.distance(self.balls[*ball].position);
        (length <= FRAMED_LENGTH * self.largest_radius() && self.new_welds.is_empty())
            .then_some(joint.far_end)
    }

    /// The pulleys of the one string that the impact is about, if they are near enough to show.
    pub fn framed_pulleys(&self) -> &[DVec2] {
        let [contact] = &self.contacts[..] else { return &[] };
        let (from, reach) = (self.balls[contact.ball].position, 2.0 * FRAMED_LENGTH * self.largest_radius());
        if contact.pulleys().iter().all(|pulley| pulley.distance(from) <= reach) {
            contact.pulleys()
        } else {
            &[]
        }
    }

    /// Explains in `step` why an impact at this closing `speed` did not bounce, if `rest_speed` is the reason.
    pub fn remark_on_rest_speed(&self, step: &mut Step, speed: f64) {
        let [speed, limit] = [speed, self.rest_speed].map(|speed| self.words.number(speed));
        let remark = self.words.say("remark.rest_speed", &[("speed", &speed), ("limit", &limit)]);
        step.remark_if(self.impact.under_rest_speed, &remark);
    }
}
