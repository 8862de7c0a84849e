//! The balls and contacts of an impact, in the form that the steps of its explanation use.

use carom::{Body, Impact, ImpactContact, StageKind, World};
use glam::DVec2;

use super::sketch::{Item, Sketch};
use crate::ball_style::ball_ink;
use crate::ink::Ink;
use crate::obstacle::Obstacle;
use crate::picture::Pen;
use crate::text_metrics::shortened;
use crate::words::{Words, cleaned, cleaned_vector};

/// Up to this many balls have names and numbers in a picture.
pub const LABELLED: usize = 6;

/// A movable ball. Its position is measured from the impact's first ball.
pub struct MovableBall {
    pub name: String,
    pub ink: Ink,
    pub mass: f64,
    pub radius: f64,
    /// Its moment of inertia over m R².
    pub inertia: f64,
    pub position: DVec2,
    pub before: DVec2,
    pub after: DVec2,
    /// Before and after.
    pub spins: [f64; 2],
}

/// A contact, turned so that its first body is movable.
pub struct Contact {
    pub names: [String; 2],
    pub ball: usize,
    pub partner: Partner,
    pub normal: DVec2,
    pub normal_speed: f64,
    pub impulse: f64,
    pub friction: f64,
    pub slip: f64,
    pub tangential_impulse: f64,
    pub sticks: bool,
    pub is_approaching: bool,
}

pub enum Partner {
    Movable(usize),
    Held { radius: f64, ink: Ink },
    Side,
    Obstacle(Obstacle),
}

impl Contact {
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
    pub contacts: Vec<Contact>,
    pub gravity: DVec2,
    pub top_speed: f64,
    rest_speed: f64,
}

impl<'a> Participants<'a> {
    pub fn new(world: &World, impact: &'a Impact, words: &'a Words) -> Self {
        let states = world.balls();
        let speeds = impact.balls.iter().flat_map(|ball| [ball.before, ball.after]);
        let top_speed = speeds.map(|velocity| DVec2::from(velocity).length()).fold(0.0, f64::max);
        let origin = impact.balls.first().map_or(DVec2::ZERO, |ball| ball.position.into());
        let balls = impact.balls.iter().map(|ball| MovableBall {
            name: name(world, Body::Ball(ball.ball), words),
            ink: ball_ink(world, ball.ball),
            mass: states[ball.ball].mass,
            radius: states[ball.ball].radius,
            inertia: states[ball.ball].inertia,
            spins: [ball.spin_before, ball.spin_after]
                .map(|spin| cleaned(spin, top_speed / states[ball.ball].radius)),
            position: DVec2::from(ball.position) - origin,
            before: cleaned_vector(ball.before.into(), top_speed),
            after: cleaned_vector(ball.after.into(), top_speed),
        });
        let index_of = |ball: usize| impact.balls.binary_search_by_key(&ball, |each| each.ball).ok();
        let touch = |contact: &ImpactContact| {
            let (ball, other, sign) = match contact.other {
                Body::Ball(other) if index_of(contact.ball).is_none() => {
                    (other, Body::Ball(contact.ball), -1.0)
                }
                other => (contact.ball, other, 1.0),
            };
            let held =
                |ball: usize| Partner::Held { radius: states[ball].radius, ink: ball_ink(world, ball) };
            Contact {
                names: [Body::Ball(ball), other].map(|body| name(world, body, words)),
                ball: index_of(ball).unwrap_or(0),
                partner: match other {
                    Body::Ball(other) => index_of(other).map_or_else(|| held(other), Partner::Movable),
                    _ => Obstacle::of(world.scene(), other, origin).map_or(Partner::Side, Partner::Obstacle),
                },
                normal: cleaned_vector(DVec2::from(contact.normal) * sign, 1.0),
                normal_speed: cleaned(contact.normal_speed, top_speed),
                impulse: contact.impulse,
                friction: contact.friction,
                slip: cleaned(contact.slip, top_speed),
                tangential_impulse: cleaned(contact.tangential_impulse, contact.impulse),
                sticks: contact.sticks,
                is_approaching: contact.is_approaching,
            }
        };
        let (balls, contacts) = (balls.collect(), impact.contacts.iter().map(touch).collect());
        let (gravity, rest_speed) = (world.scene().gravity.into(), world.scene().rest_speed);
        Self { impact, words, balls, contacts, gravity, top_speed, rest_speed }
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

    pub fn comes_to_rest(&self) -> bool {
        self.impact.stages.iter().any(|stage| stage.kind == StageKind::Rest)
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

    /// The fixed bodies, and each ball moved by `offset` from where it touches.
    pub fn sketch(&self, offset: impl Fn(&MovableBall) -> DVec2) -> Sketch {
        let mut sketch = Sketch::default();
        let is_labelled = self.is_labelled();
        for contact in &self.contacts {
            let point = self.point(contact);
            match contact.partner {
                Partner::Movable(_) => {}
                Partner::Obstacle(ref obstacle) => sketch.add(Item::Obstacle(obstacle.clone())),
                Partner::Side => sketch.add(Item::Surface { point, normal: contact.normal }),
                Partner::Held { radius, ink } => {
                    let centre = point + contact.normal * radius;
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
        Body::Side(side) => words.get(&format!("name.{}", side.name())).to_owned(),
        _ => name.into(),
    }
}
