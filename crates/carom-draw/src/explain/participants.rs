//! The balls and contacts of an impact, in the form that the steps of its explanation use.

use carom::{Body, Impact, ImpactSide, Stage, StageKind, World};
use glam::DVec2;

use super::bodies::{Motion, MovableBall, RigidBody};
use super::sketch::{Item, Sketch};
use crate::burst::is_burst;
use crate::ink::Ink;
use crate::obstacle::Obstacle;
use crate::picture::Pen;
use crate::side_style::SideLook;
use crate::text_metrics::shortened;
use crate::words::{Words, cleaned, cleaned_vector};

/// Up to this many balls have names and numbers in a picture.
pub const LABELLED: usize = 6;
/// The longest arrow among several bodies, in [`Participants::arrow_unit`]s.
const LONGEST_ARROW: f64 = 1.7;
/// A picture takes in the fixed end of a string that jerks, if that is within this many radii.
const FRAMED_LENGTH: f64 = 12.0;

/// A contact, turned so that its first body is movable.
pub struct Contact {
    pub names: [String; 2],
    pub ball: usize,
    pub partner: Partner,
    /// Its partner, if that is a side that moves, slides or is thermal.
    pub side: Option<ImpactSide>,
    /// The string or rod that it stands for. Its impulse is then negative where it pulls.
    pub joint: Option<Link>,
    pub normal: DVec2,
    pub normal_speed: f64,
    pub impulse: f64,
    pub friction: f64,
    pub slip: f64,
    pub tangential_impulse: f64,
    pub sticks: bool,
    pub is_approaching: bool,
}

pub struct Link {
    pub name: String,
    pub is_rod: bool,
    pub far_end: DVec2,
}

#[derive(Clone)]
pub enum Partner {
    Movable(usize),
    Held {
        radius: f64,
        ink: Ink,
    },
    Side(SideLook),
    Obstacle(Obstacle),
    /// The fixed end of a string or a rod.
    Anchor,
    /// A burst, with its centre.
    Burst(DVec2),
}

impl Contact {
    pub fn is_rod(&self) -> bool {
        self.joint.as_ref().is_some_and(|joint| joint.is_rod)
    }

    /// How fast it goes the way that it cannot, at the normal speed `u`.
    pub fn closing_speed(&self, u: f64) -> f64 {
        self.joint.as_ref().map_or(-u, |joint| if joint.is_rod { u.abs() } else { u })
    }

    /// The speed along n of its side, before the impact at `moment` 0 or after it at 1. Any other fixed body has none.
    pub fn side_speed(&self, moment: usize) -> f64 {
        self.side.map_or(0.0, |side| [side.before, side.after][moment] * self.normal[side.side.axis()] + 0.0)
    }

    pub fn piston_mass(&self) -> Option<f64> {
        self.side?.mass
    }

    /// The indices of its one or two movable balls.
    pub fn balls(&self) -> impl Iterator<Item = usize> + use<> {
        let other = if let Partner::Movable(other) = self.partner { Some(other) } else { None };
        [self.ball].into_iter().chain(other)
    }
}

pub struct Participants<'a> {
    pub impact: &'a Impact,
    pub words: &'a Words,
    pub balls: Vec<MovableBall>,
    /// The bodies that the impact leaves, and the index of each ball's.
    pub bodies: Vec<RigidBody>,
    pub body_of: Vec<usize>,
    /// The bodies without the welds that it makes.
    pub parts: Vec<RigidBody>,
    pub old_welds: Vec<[usize; 2]>,
    pub new_welds: Vec<[usize; 2]>,
    /// All but the new welds and the idle joints. The stages have an impulse for each.
    pub contacts: Vec<Contact>,
    pub stages: Vec<Stage>,
    /// The taut strings and the rods that take no impulse.
    pub idle_joints: Vec<Contact>,
    /// Whether a ball has a string, taut or slack, or a rod.
    pub is_tied: bool,
    pub gravity: DVec2,
    pub top_speed: f64,
    pub rest_speed: f64,
}

impl Participants<'_> {
    pub fn is_burst(&self) -> bool {
        is_burst(self.impact)
    }

    /// Whether only the one or two single balls of the first contact take part.
    pub fn is_plain_pair(&self) -> bool {
        self.contacts[0].balls().all(|ball| !self.bodies[self.body_of[ball]].is_welded())
    }

    /// Each ball's motion before the impact, at `moment` 0, or after it, at 1.
    pub fn ball_motions(&self, moment: usize) -> Vec<Motion> {
        let motion = |ball: &MovableBall| Motion {
            velocity: [ball.before, ball.after][moment],
            spin: ball.spins[moment],
        };
        self.balls.iter().map(motion).collect()
    }

    /// The same for each body.
    pub fn motions(&self, moment: usize) -> Vec<Motion> {
        let motions = self.ball_motions(moment);
        self.bodies.iter().map(|body| body.motion(&self.balls, &motions)).collect()
    }

    /// Each body's motion after `stage`.
    pub fn motions_after(&self, stage: &Stage) -> Vec<Motion> {
        let motions = stage
            .velocities
            .iter()
            .zip(&stage.spins)
            .map(|(&velocity, &spin)| Motion { velocity: velocity.into(), spin });
        let motions: Vec<Motion> = motions.collect();
        self.bodies.iter().map(|body| self.cleaned(body, body.motion(&self.balls, &motions))).collect()
    }

    /// `motion` without its rounding.
    pub fn cleaned(&self, body: &RigidBody, Motion { velocity, spin }: Motion) -> Motion {
        Motion {
            velocity: cleaned_vector(velocity, self.top_speed),
            spin: cleaned(spin, self.top_speed / body.reach),
        }
    }

    /// The length that arrows are measured by: a radius, or more where welds, joints or a burst make the picture wide.
    pub fn arrow_unit(&self) -> f64 {
        let is_wide = self.is_burst()
            || self.contacts.iter().any(|contact| contact.joint.is_some())
            || self.bodies.len() < self.balls.len();
        let points = || self.balls.iter().map(|ball| ball.position).chain(self.framed_anchor());
        let extent = points().fold(DVec2::ZERO, DVec2::max) - points().fold(DVec2::ZERO, DVec2::min);
        self.largest_radius().max(if is_wide { extent.max_element() / 4.0 } else { 0.0 })
    }

    /// Among several bodies, a velocity's arrow is as long as the distance covered in this time.
    pub fn arrow_seconds(&self) -> f64 {
        if self.top_speed > 0.0 { LONGEST_ARROW * self.arrow_unit() / self.top_speed } else { 0.0 }
    }

    /// The power of ten by which arrows are longer after a weld, which may leave a tiny share of a bullet's speed.
    pub fn magnification(&self) -> f64 {
        if self.new_welds.is_empty() {
            return 1.0;
        }
        let welded = self.motions(0).into_iter().map(|motion| motion.velocity);
        let staged =
            self.impact.stages.iter().flat_map(|stage| &stage.velocities).map(|&velocity| velocity.into());
        let speeds = welded.chain(staged).chain(self.balls.iter().map(|ball| ball.after)).map(DVec2::length);
        let (speed, mut factor) = (cleaned(speeds.fold(0.0, f64::max), self.top_speed), 1.0);
        while speed > 0.0 && speed * factor * 6.0 < self.top_speed {
            factor *= 10.0;
        }
        factor
    }

    /// The fixed end of the one string or rod that the impact is about, if it is near enough to show.
    fn framed_anchor(&self) -> Option<DVec2> {
        let [Contact { partner: Partner::Anchor, joint: Some(joint), ball, .. }] = &self.contacts[..] else {
            return None;
        };
        let is_near =
            joint.far_end.distance(self.balls[*ball].position) <= FRAMED_LENGTH * self.largest_radius();
        (is_near && self.new_welds.is_empty()).then_some(joint.far_end)
    }

    /// What the steps of a law mean for strings and rods, if any takes part.
    pub fn joint_remark(&self) -> Option<String> {
        self.contacts
            .iter()
            .any(|contact| contact.joint.is_some())
            .then(|| self.words.get("remark.joints").to_owned())
    }

    pub fn point(&self, contact: &Contact) -> DVec2 {
        let ball = &self.balls[contact.ball];
        ball.position + contact.normal * ball.radius
    }

    pub fn largest_radius(&self) -> f64 {
        self.balls.iter().map(|ball| ball.radius).fold(0.0, f64::max)
    }

    pub fn is_labelled(&self) -> bool {
        self.balls.len() <= LABELLED
    }

    /// Whether there is room for each body's numbers.
    pub fn has_numbers(&self) -> bool {
        self.parts.len() <= LABELLED
    }

    /// One contact for each side that acts.
    pub fn side_contacts(&self) -> impl Iterator<Item = (&Contact, ImpactSide)> {
        let contact = |&side: &ImpactSide| {
            let is_its = |contact: &&Contact| contact.side.is_some_and(|own| own.side == side.side);
            Some((self.contacts.iter().find(is_its)?, side))
        };
        self.impact.sides.iter().filter_map(contact)
    }

    pub fn is_thermal(&self) -> bool {
        self.impact.sides.iter().any(|side| side.temperature.is_some())
    }

    pub fn comes_to_rest(&self) -> bool {
        self.stages.iter().any(|stage| stage.kind == StageKind::Rest)
    }

    /// Why an impact at normal speed `u` did not bounce, if `rest_speed` is the reason.
    pub fn rest_speed_remark(&self, u: f64) -> Option<String> {
        let [speed, limit] = [-u, self.rest_speed].map(|speed| self.words.number(speed));
        let remark = || self.words.say("remark.rest_speed", &[("speed", &speed), ("limit", &limit)]);
        self.impact.under_rest_speed.then(remark)
    }

    /// A ball's `line`, and its spin if it has any.
    pub fn with_spin(&self, line: String, spin: f64) -> String {
        if spin == 0.0 {
            return line;
        }
        self.words.say("line.spin", &[("line", &line), ("spin", &self.words.number(spin))])
    }

    pub fn speed_label(&self, speed: f64) -> String {
        self.words.say("picture.speed", &[("speed", &self.words.brief(cleaned(speed, self.top_speed)))])
    }

    /// Where there are too many balls for each to have its name, marks and names those that the text speaks of.
    pub fn mark(&self, sketch: &mut Sketch, named: impl IntoIterator<Item = usize>) {
        for ball in named.into_iter().filter(|_| !self.is_labelled()) {
            sketch.mark_ball(self.balls[ball].position, shortened(&self.balls[ball].name));
        }
    }

    pub fn add_welds(&self, sketch: &mut Sketch, welds: &[[usize; 2]]) {
        for weld in welds {
            let [a, b] = weld.map(|ball| (self.balls[ball].position, self.balls[ball].radius));
            // The weld that closes a body round a periodic box has its balls at opposite ends of the picture.
            if a.0.distance(b.0) < 1.5 * (a.1 + b.1) {
                sketch.add(Item::Weld([a, b]));
            }
        }
    }

    /// The fixed bodies, the joints from before the impact, and each ball moved by `offset` from where it touches.
    pub fn sketch(&self, offset: impl Fn(&MovableBall) -> DVec2) -> Sketch {
        let mut sketch = Sketch::default();
        let is_labelled = self.is_labelled();
        for contact in self.contacts.iter().chain(&self.idle_joints) {
            let (point, ball) = (self.point(contact), &self.balls[contact.ball]);
            let far_end = contact.joint.as_ref().map(|joint| match contact.partner {
                Partner::Movable(other) => joint.far_end + offset(&self.balls[other]),
                _ => joint.far_end,
            });
            if let Some(to) = far_end {
                let (from, is_rod) = (ball.position + offset(ball), contact.is_rod());
                sketch.add(Item::Joint { from, to, radius: ball.radius, is_rod });
            }
            match contact.partner {
                Partner::Movable(_) | Partner::Burst(_) => {}
                Partner::Anchor => sketch.add(Item::Anchor {
                    at: far_end.unwrap_or(point),
                    is_framed: self.framed_anchor() == far_end,
                }),
                Partner::Obstacle(ref obstacle) => sketch.add(Item::Obstacle(obstacle.clone())),
                Partner::Side(look) => sketch.add(Item::Surface { point, normal: contact.normal, look }),
                Partner::Held { radius, ink } => {
                    let centre = far_end.unwrap_or(point + contact.normal * radius);
                    let name = self.words.say("picture.held", &[("name", &shortened(&contact.names[1]))]);
                    sketch.add(Item::Ball { centre, radius, ink, name: Some(name), is_marked: false });
                }
            }
        }
        for ball in &self.balls {
            let (centre, radius) = (ball.position + offset(ball), ball.radius);
            if centre != ball.position {
                sketch.add(Item::Ring {
                    centre: ball.position,
                    radius,
                    pen: Pen::line(Ink::Muted, 1.0).dashed(),
                });
            }
            let name = is_labelled.then(|| shortened(&ball.name));
            sketch.add(Item::Ball { centre, radius, ink: ball.ink, name, is_marked: false });
        }
        self.add_welds(&mut sketch, &self.old_welds);
        sketch
    }
}

/// What a sentence calls `body`. A bare index would read as one of the numbers.
pub fn name(world: &World, body: Body, words: &Words) -> String {
    let name = world.name(body);
    let numbered = |key, index: usize| words.say(key, &[("index", &index.to_string())]);
    match body {
        Body::Ball(ball) if name == ball.to_string() => numbered("name.unnamed", ball),
        Body::Peg(index) => numbered("name.peg", index),
        Body::Rail(index) => numbered("name.rail", index),
        Body::Ring(index) => numbered("name.ring", index),
        Body::Arc(index) => numbered("name.arc", index),
        Body::String(index) => numbered("name.string", index),
        Body::Rod(index) => numbered("name.rod", index),
        Body::Burst(index) => numbered("name.burst", index),
        Body::Side(side) => words.get(&format!("name.{}", side.name())).to_owned(),
        _ => name.into(),
    }
}
