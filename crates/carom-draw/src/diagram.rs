//! A ball's free-body diagram, in the form that the layer and the explanation share.

use carom::{Body, ForceKind, FreeBody, World};
use glam::DVec2;

use crate::ids::index_of;
use crate::ink::Ink;
use crate::words::{Words, cleaned_vector};

/// With up to this many balls, all have a diagram unless one is chosen.
pub const MOST_DIAGRAMS: usize = 2;
/// If a ball has more forces than this, those of one kind are added up.
const MOST_FORCES: usize = 10;

#[derive(Clone, Debug)]
pub struct Diagram {
    pub ball: usize,
    pub mass: f64,
    pub acceleration: DVec2,
    pub forces: Vec<DrawnForce>,
    /// The sum of the forces.
    pub sum: DVec2,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawnForce {
    pub kind: ForceKind,
    /// What exerts the force. It is `None` for the sum of several.
    pub source: Option<Body>,
    pub vector: DVec2,
    /// From the ball's centre to where the force acts.
    pub arm: DVec2,
}

impl Diagram {
    /// The diagram of the ball whose id is `chosen`. Without one, those of all the balls if they are few, or else of the first.
    pub fn of_choice(world: &World, chosen: Option<usize>) -> Vec<Self> {
        let count = world.ball_count();
        let balls = match chosen.and_then(|id| index_of(world, id)) {
            Some(ball) => ball..ball + 1,
            _ if count <= MOST_DIAGRAMS => 0..count,
            _ => 0..1,
        };
        balls.filter_map(|ball| Some(Self::new(ball, &world.free_body(ball)?))).collect()
    }

    fn new(ball: usize, body: &FreeBody) -> Self {
        let mut forces: Vec<DrawnForce> = Vec::new();
        for force in &body.forces {
            let vector = DVec2::from(force.vector);
            match forces.last_mut() {
                Some(last) if body.forces.len() > MOST_FORCES && last.kind == force.kind => {
                    (last.source, last.arm, last.vector) = (None, DVec2::ZERO, last.vector + vector)
                }
                _ => forces.push(DrawnForce {
                    kind: force.kind,
                    source: force.source,
                    vector,
                    arm: force.arm.into(),
                }),
            }
        }
        let total: f64 = body.forces.iter().map(|force| DVec2::from(force.vector).length()).sum();
        Self {
            ball,
            mass: body.mass,
            acceleration: cleaned_vector(body.acceleration.into(), total / body.mass),
            forces,
            sum: cleaned_vector(body.net_force().into(), total),
        }
    }

    /// The size of the longest arrow, in newtons.
    pub fn largest(&self) -> f64 {
        self.forces.iter().map(|force| force.vector.length()).fold(self.sum.length(), f64::max)
    }
}

impl DrawnForce {
    pub fn ink(&self) -> Ink {
        match self.kind {
            ForceKind::Weight | ForceKind::Attraction => Ink::Weight,
            ForceKind::Applied | ForceKind::Hand => Ink::Applied,
            ForceKind::Friction | ForceKind::Drag | ForceKind::Resistance => Ink::Friction,
            ForceKind::Tension => Ink::Component,
            ForceKind::Spring => Ink::Spring,
            ForceKind::Weld => Ink::Weld,
            _ => Ink::Force,
        }
    }

    /// The name of the force's kind, such as "weight".
    pub fn name<'a>(&self, words: &'a Words) -> &'a str {
        words.get(match self.kind {
            ForceKind::Weight => "force.weight",
            ForceKind::Attraction => "force.attraction",
            ForceKind::Applied => "force.applied",
            ForceKind::Normal => "force.normal",
            ForceKind::Friction => "force.friction",
            ForceKind::Tension if matches!(self.source, Some(Body::Rod(_))) => "force.rod",
            ForceKind::Tension => "force.tension",
            ForceKind::Spring => "force.spring",
            ForceKind::Drag => "force.drag",
            ForceKind::Weld => "force.weld",
            ForceKind::Hand => "force.hand",
            _ => "force.resistance",
        })
    }

    /// The text at the tip of the force's arrow, such as "weight 9.81 N".
    pub fn label(&self, words: &Words) -> String {
        let size = words.brief(self.vector.length());
        words.say("picture.named_force", &[("name", self.name(words)), ("force", &size)])
    }
}

/// How many of the `earlier` arrows point almost the same way as `vector`, so that it must be drawn beside them.
pub fn alongside(earlier: &[DrawnForce], vector: DVec2) -> f64 {
    let direction = vector.normalize_or_zero();
    earlier.iter().filter(|force| force.vector.normalize_or_zero().dot(direction) > 0.995).count() as f64
}
