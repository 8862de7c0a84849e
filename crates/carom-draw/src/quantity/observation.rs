//! A world at one instant, in the form from which the table reads quantities.

use std::borrow::Cow;
use std::cell::OnceCell;

use carom::scene::Fill;
use carom::{BallState, Body, FreeBody, Impact, ImpactKind, Joint, ObstacleState, SideState, World};
use glam::DVec2;

use super::subject::Subject;
use super::tally::Tally;
use super::unit::Scales;
use super::walls::Walls;
use crate::framing::box_corners;
use crate::ids::{count_below, index_of};
use crate::words::cleaned;

/// A copy of all the state that an impact changes, so that the instant before an impact can be reconstructed.
#[derive(Clone)]
pub struct Observation<'a> {
    pub world: &'a World,
    /// What has been summed along the run, if the caller has followed the run.
    pub tally: Option<&'a Tally>,
    pub balls: Vec<BallState>,
    /// A ball with the position and the velocity of the centre of mass.
    pub centre: Option<BallState>,
    pub sides: Vec<SideState>,
    pub walls: Option<Walls>,
    /// The middle of the box. Where a side is missing, the edge of the view stands in for it.
    pub middle: DVec2,
    /// The speed of the fastest ball.
    pub fastest: f64,
    pub energy: f64,
    /// The translational kinetic energy of the balls and of any pistons.
    pub kinetic_with_pistons: f64,
    /// The total kinetic energy, including spin.
    pub energy_of_motion: f64,
    /// The potential energy, including that of the springs.
    pub potential: f64,
    /// The potential energy in gravity and near attractors.
    pub gravitational: f64,
    /// The energy that the springs hold.
    pub in_springs: f64,
    /// The energy that impacts, friction and resistance have taken so far.
    pub thermal: f64,
    pub work: f64,
    pub heat: f64,
    pub is_before_impact: bool,
    joints: OnceCell<Vec<Joint>>,
    free_bodies: OnceCell<Vec<FreeBody>>,
}

impl<'a> Observation<'a> {
    pub fn of(world: &'a World, tally: Option<&'a Tally>) -> Self {
        let (balls, corners, view) = (world.balls(), box_corners(world), world.view().map(DVec2::from));
        let [low, high] =
            [0, 1].map(|end| DVec2::select(corners[end].is_finite_mask(), corners[end], view[end]));
        let mut now = Self {
            world,
            tally,
            centre: None,
            fastest: balls.iter().map(|ball| DVec2::from(ball.velocity).length()).fold(0.0, f64::max),
            balls,
            sides: world.sides(),
            walls: Walls::of(world),
            middle: low.midpoint(high),
            energy: world.energy(),
            kinetic_with_pistons: 0.0,
            energy_of_motion: 0.0,
            potential: 0.0,
            gravitational: 0.0,
            in_springs: 0.0,
            thermal: world.dissipated().total(),
            work: world.work(),
            heat: world.heat(),
            is_before_impact: false,
            joints: OnceCell::new(),
            free_bodies: OnceCell::new(),
        };
        now.sum_motion();
        now.potential = cleaned(now.energy - now.energy_of_motion, now.energy_of_motion);
        // Sorting the energy by its forms takes another pass over the balls.
        (now.gravitational, now.in_springs) = if world.scene().springs.is_empty() {
            (now.potential, 0.0)
        } else {
            let forms = world.energies();
            (forms.gravitational, forms.spring)
        };
        now
    }

    /// Reconstructs the instant just before `impact`. `self` must be the instant just after it.
    pub fn before(&self, impact: &Impact) -> Self {
        let mut before = Self { is_before_impact: true, tally: None, ..self.clone() };
        for part in &impact.balls {
            let ball = &mut before.balls[part.ball];
            (ball.velocity, ball.spin) = (part.before, part.spin_before);
        }
        for side in &mut before.sides {
            let contacts = impact.contacts.iter().filter(|contact| contact.other == Body::Side(side.side));
            side.impulse -= contacts.map(|contact| contact.impulse).sum::<f64>();
            if let Some(part) = impact.sides.iter().find(|part| part.side == side.side) {
                (side.velocity, side.work, side.heat) =
                    (part.before, side.work - part.work, side.heat - part.heat);
                (before.work, before.heat) = (before.work - part.work, before.heat - part.heat);
            }
        }
        before.work -= impact.contacts.iter().map(|contact| contact.work).sum::<f64>();
        before.sum_motion();
        before.energy = before.potential + before.energy_of_motion;
        if impact.contacts.iter().any(|contact| contact.kind() == ImpactKind::Burst) {
            before.work -= self.energy - before.energy;
        }
        let unspent = |at: &Self| at.energy - at.work - at.heat;
        before.thermal -= unspent(&before) - unspent(self);
        before
    }

    /// The balls that belong to `subject`. `None` if this world lacks them.
    pub fn balls_of(&self, subject: Subject) -> Option<Cow<'_, [BallState]>> {
        let balls = match subject {
            Subject::World => &self.balls,
            Subject::Centre => std::slice::from_ref(self.centre.as_ref()?),
            Subject::Ball(id) => std::slice::from_ref(self.balls.get(index_of(self.world, id)?)?),
            Subject::Fill(part) => {
                // The ids of a fill's balls follow those of the listed balls and of earlier fills.
                let (fills, listed) = (&self.world.scene().fills, self.world.scene().balls.len());
                let first = listed + fills.iter().take(part.index).map(Fill::ball_count).sum::<usize>();
                let ids = [first, first + fills.get(part.index)?.ball_count()];
                let [first, end] = ids.map(|id| count_below(self.world, id));
                self.balls.get(first..end)?
            }
            Subject::Species(index) => {
                let members = (0..self.balls.len()).filter(|&ball| self.world.species(ball) == Some(index));
                return Some(members.map(|ball| self.balls[ball]).collect());
            }
            Subject::Side(_) | Subject::Joint(_) | Subject::Machine(_) => return None,
        };
        Some(Cow::Borrowed(balls))
    }

    pub fn side(&self, subject: Subject) -> Option<&SideState> {
        self.sides.iter().find(|side| subject == Subject::Side(Body::Side(side.side).into()))
    }

    /// The obstacle that `subject` is, if it moves or is measured.
    pub fn obstacle(&self, subject: Subject) -> Option<ObstacleState> {
        self.world.obstacles().into_iter().find(|state| subject == Subject::Machine(state.obstacle.into()))
    }

    pub fn joint(&self, subject: Subject) -> Option<&Joint> {
        self.joints().iter().find(|joint| joint.id.is_some_and(|id| subject == Subject::Joint(id.into())))
    }

    pub fn joints(&self) -> &[Joint] {
        self.joints.get_or_init(|| self.world.joints())
    }

    /// The forces on the ball with this id. They are not known for the instant before an impact.
    pub fn free_body(&self, id: usize) -> Option<&FreeBody> {
        if self.is_before_impact {
            None
        } else {
            self.free_bodies.get_or_init(|| self.world.free_bodies()).get(index_of(self.world, id)?)
        }
    }

    /// The sides of the box, if it is closed, has its starting size, and the run is past time 0.
    pub fn fixed_walls(&self) -> Option<Walls> {
        let is_fixed = self.world.box_now() == self.world.scene().sides;
        if is_fixed && self.world.time() > 0.0 { self.walls } else { None }
    }

    /// Works out the fields that follow from the balls' and the sides' velocities.
    fn sum_motion(&mut self) {
        let of_side = |side: &SideState| 0.5 * side.mass.unwrap_or(0.0) * side.velocity * side.velocity;
        let of_sides: f64 = self.sides.iter().map(of_side).sum();
        self.kinetic_with_pistons = of_sides + self.balls.iter().map(flight_energy).sum::<f64>();
        self.energy_of_motion = of_sides + self.balls.iter().map(BallState::kinetic_energy).sum::<f64>();
        self.centre = centre_of_mass(&self.balls);
    }

    pub fn scales(&self) -> Scales {
        let [low, high] = self.world.view().map(DVec2::from);
        let length = low.abs().max(high.abs()).max_element();
        let fall_speed = DVec2::from(self.world.settings().gravity).abs().dot(high - low).sqrt();
        let momentum: f64 = self.balls.iter().map(|ball| momentum(ball).length()).sum();
        let angular_momenta: f64 = self.balls.iter().map(|ball| ball.angular_momentum().abs()).sum();
        Scales {
            length,
            // A turning point is found only to within a velocity's rounding error, so allow twice that error.
            speed: 2.0 * self.fastest.max(fall_speed),
            momentum,
            angular_momentum: angular_momenta + momentum * length,
            energy: self.energy_of_motion + self.energy.abs(),
        }
    }
}

pub fn momentum(ball: &BallState) -> DVec2 {
    ball.mass * DVec2::from(ball.velocity)
}

/// A ball's kinetic energy without that of its spin.
pub fn flight_energy(ball: &BallState) -> f64 {
    0.5 * ball.mass * DVec2::from(ball.velocity).length_squared()
}

/// A ball with the position and the velocity of the centre of mass of `balls`, if there are any.
pub fn centre_of_mass(balls: &[BallState]) -> Option<BallState> {
    let mass: f64 = balls.iter().map(|ball| ball.mass).sum();
    let mean = |of: fn(&BallState) -> [f64; 2]| {
        balls.iter().map(|ball| ball.mass / mass * DVec2::from(of(ball))).sum::<DVec2>().to_array()
    };
    let mut centre = *balls.first()?;
    (centre.position, centre.velocity) = (mean(|ball| ball.position), mean(|ball| ball.velocity));
    Some(centre)
}
