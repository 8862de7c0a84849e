//! The table of quantities.
//!
//! To add a quantity, add a row here, and its label to the three catalogues in `words/`. [`Scope::label`] gives the
//! label's key. The quantity then appears in results, graphs, the notebook, lessons and sweeps.

use carom::scene::keys::{Kind, degrees};
use carom::statistics::{Averages, area_fraction};
use carom::{
    BallState, Body, ForceKind, FreeBody, GateState, Joint, JointKind, ObstacleState, Scene, SideState,
    SinkState, World,
};
use glam::DVec2;

use self::Read::*;
use super::observation::{Observation, flight_energy, momentum};
use super::pace::{extension, stiffness};
use super::subject::{Scope, Subject};
use super::tally::{HeatAccount, Journey};
use super::unit::Unit::{self, *};
use crate::words::{cleaned, cleaned_vector};

/// What a row's function returns where the quantity has no value.
const NONE: f64 = f64::NAN;

const BALL: &[Scope] = &[Scope::Ball];
const BALL_OR_CENTRE: &[Scope] = &[Scope::Ball, Scope::Centre];
const BALL_OR_GROUP: &[Scope] = &[Scope::Ball, Scope::World, Scope::Group];
const GROUP: &[Scope] = &[Scope::World, Scope::Group];
const WORLD: &[Scope] = &[Scope::World];
const SIDE: &[Scope] = &[Scope::Side];
const JOINT: &[Scope] = &[Scope::Joint];
const OBSTACLE: &[Scope] = &[Scope::Obstacle];
const SINK: &[Scope] = &[Scope::Sink];
const GATE: &[Scope] = &[Scope::Gate];

/// One kind of quantity.
#[derive(Debug)]
pub struct Row {
    /// The end of the key, such as `velocity.x` in `A.velocity.x`. Users' files contain it, so never change it.
    pub name: &'static str,
    pub unit: Unit,
    /// The kinds of subject that have this quantity.
    pub scopes: &'static [Scope],
    pub read: Read,
}

/// How a row gets its value.
#[derive(Clone, Copy, Debug)]
pub enum Read {
    /// The sum over the subject's balls.
    Sum(fn(&BallState, &Observation) -> f64),
    /// The mean over the subject's balls. For a single ball, that is its own value.
    Mean(fn(&BallState, &Observation) -> f64),
    OfSide(fn(&SideState, &Observation) -> f64),
    OfJoint(fn(&Joint) -> f64),
    /// From an obstacle, which must move or be measured.
    OfObstacle(fn(&ObstacleState) -> f64),
    OfSink(fn(&SinkState) -> f64),
    OfGate(fn(&GateState, &Observation) -> f64),
    /// From a joint, which must be a spring.
    OfSpring(fn(&Joint, &Observation) -> f64),
    /// From the forces on one ball.
    OfForces(fn(&FreeBody) -> f64),
    /// One ball's distance from the nearest attractor, in a scene that has any.
    ToAttractor,
    /// From the observation as a whole.
    Whole(fn(&Observation) -> f64),
    /// Straight from the engine, which cannot tell what the value was just before an impact.
    Engine(fn(&World) -> f64),
    /// From one ball's motion since the start.
    OfJourney(fn(&Journey) -> f64),
    /// From the heat and the work since the start.
    HeatEngine(fn(&HeatAccount) -> f64),
    /// From the two rows that have this row's name followed by `.x` and `.y`.
    Vector,
}

const fn row(name: &'static str, unit: Unit, scopes: &'static [Scope], read: Read) -> Row {
    Row { name, unit, scopes, read }
}

/// Every quantity, in the order in which lists offer them.
pub static TABLE: &[Row] = &[
    row("velocity.x", Speed, BALL_OR_CENTRE, Mean(|ball, _| ball.velocity[0])),
    row("velocity.y", Speed, BALL_OR_CENTRE, Mean(|ball, _| ball.velocity[1])),
    row("velocity", Speed, BALL_OR_CENTRE, Vector),
    row("speed", Speed, BALL_OR_CENTRE, Mean(speed)),
    row("angle", Degree, BALL_OR_CENTRE, Mean(direction)),
    row("position.x", Metre, BALL_OR_CENTRE, Mean(|ball, _| ball.position[0])),
    row("position.y", Metre, BALL_OR_CENTRE, Mean(|ball, _| ball.position[1])),
    row("position", Metre, BALL_OR_CENTRE, Vector),
    row("momentum.x", Momentum, BALL_OR_GROUP, Sum(|ball, _| momentum(ball).x)),
    row("momentum.y", Momentum, BALL_OR_GROUP, Sum(|ball, _| momentum(ball).y)),
    row("momentum", Momentum, BALL_OR_GROUP, Vector),
    row("kinetic", Joule, BALL_OR_GROUP, Sum(|ball, _| flight_energy(ball))),
    row("rotational", Joule, BALL_OR_GROUP, Sum(|ball, _| ball.kinetic_energy() - flight_energy(ball))),
    row("spin", Spin, BALL, Mean(|ball, _| ball.spin)),
    row("height", Metre, BALL_OR_GROUP, Mean(height)),
    row("distance", Metre, BALL, OfJourney(Journey::distance)),
    row("period", Second, BALL, OfJourney(Journey::period)),
    row("attractor_distance", Metre, BALL, ToAttractor),
    // The forces on a ball
    row("acceleration.x", Acceleration, BALL, OfForces(|body| acceleration(body).x)),
    row("acceleration.y", Acceleration, BALL, OfForces(|body| acceleration(body).y)),
    row("acceleration", Acceleration, BALL, Vector),
    row("acceleration.size", Acceleration, BALL, OfForces(|body| acceleration(body).length())),
    row("net_force.x", Newton, BALL, OfForces(|body| net_force(body).x)),
    row("net_force.y", Newton, BALL, OfForces(|body| net_force(body).y)),
    row("net_force", Newton, BALL, Vector),
    row("net_force.size", Newton, BALL, OfForces(|body| net_force(body).length())),
    row("normal_force", Newton, BALL, OfForces(|body| sum_of_sizes(body, ForceKind::Normal))),
    row("friction_force", Newton, BALL, OfForces(|body| sum_of_sizes(body, ForceKind::Friction))),
    row("drag_force", Newton, BALL, OfForces(|body| sum_of_sizes(body, ForceKind::Drag))),
    // Groups of balls
    row("temperature", Joule, GROUP, Mean(|ball, _| ball.thermal_energy())),
    row("kelvin", Kelvin, GROUP, Mean(|ball, _| ball.thermal_energy() / carom::scene::BOLTZMANN)),
    row("mean_kinetic", Joule, GROUP, Mean(|ball, _| flight_energy(ball))),
    row("mean_speed", Speed, GROUP, Mean(|ball, _| DVec2::from(ball.peculiar_velocity()).length())),
    row("balls", Count, GROUP, Sum(|_, _| 1.0)),
    row("balls.left", Count, GROUP, Sum(|ball, now| f64::from(ball.position[0] < now.middle.x))),
    row("balls.right", Count, GROUP, Sum(|ball, now| f64::from(ball.position[0] >= now.middle.x))),
    row("balls.lower", Count, GROUP, Sum(|ball, now| f64::from(ball.position[1] < now.middle.y))),
    row("balls.upper", Count, GROUP, Sum(|ball, now| f64::from(ball.position[1] >= now.middle.y))),
    row("angular_momentum", AngularMomentum, WORLD, Sum(|ball, _| ball.angular_momentum())),
    row("angular_momentum.centre", AngularMomentum, WORLD, Sum(angular_momentum_about_centre)),
    row("angular_momentum.spin", AngularMomentum, WORLD, Sum(angular_momentum_of_spin)),
    // The balance of energy
    row("energy", Joule, WORLD, Whole(|now| now.energy)),
    row("kinetic_with_pistons", Joule, WORLD, Whole(|now| now.kinetic_with_pistons)),
    row("potential", Joule, WORLD, Whole(|now| now.potential)),
    row("gravitational", Joule, WORLD, Whole(|now| now.gravitational)),
    row("spring_energy", Joule, WORLD, Whole(|now| now.in_springs)),
    row("thermal", Joule, WORLD, Whole(thermal)),
    row("total_energy", Joule, WORLD, Whole(|now| now.energy + now.thermal)),
    row("energy_change", Joule, WORLD, Whole(|now| now.energy - now.world.initial_energy())),
    row("work", Joule, WORLD, Whole(|now| now.work)),
    row("heat", Joule, WORLD, Whole(|now| now.heat)),
    row("lost", Joule, WORLD, Whole(|now| now.world.initial_energy() + now.work + now.heat - now.energy)),
    row("dissipated", Joule, WORLD, Engine(|world| world.dissipated().total())),
    row("dissipated.impacts", Joule, WORLD, Engine(|world| world.dissipated().impacts)),
    row("dissipated.friction", Joule, WORLD, Engine(|world| world.dissipated().friction)),
    row("dissipated.resistance", Joule, WORLD, Engine(|world| world.dissipated().resistance)),
    row("energy_error", Joule, WORLD, Engine(World::energy_error)),
    // The run
    row("time", Second, WORLD, Whole(|now| now.world.time())),
    row("impacts", Count, WORLD, Engine(|world| world.impact_counts().total() as f64)),
    row("impacts.pair", Count, WORLD, Engine(|world| world.impact_counts().pair as f64)),
    row("impacts.floor", Count, WORLD, Engine(|world| world.impact_counts().floor as f64)),
    row("impacts.wall", Count, WORLD, Engine(|world| world.impact_counts().wall as f64)),
    row("impacts.obstacle", Count, WORLD, Engine(|world| world.impact_counts().obstacle as f64)),
    row("impacts.joint", Count, WORLD, Engine(|world| world.impact_counts().joint as f64)),
    row("welds", Count, WORLD, Whole(welds)),
    row("stepped", Ratio, WORLD, Engine(World::stepped)),
    // A gas
    row("pressure", Pressure, WORLD, Whole(mean_pressure)),
    row("compressibility", Ratio, WORLD, Engine(compressibility)),
    row("area", SquareMetre, WORLD, Whole(|now| now.walls.map_or(NONE, |walls| walls.area()))),
    row("area_fraction", Ratio, WORLD, Whole(|now| area_fraction(now.world).unwrap_or(NONE))),
    row("heat_in", Joule, WORLD, HeatEngine(HeatAccount::heat_in)),
    row("work_out", Joule, WORLD, HeatEngine(HeatAccount::work_out)),
    row("efficiency", Percent, WORLD, HeatEngine(HeatAccount::efficiency)),
    row("carnot", Percent, WORLD, HeatEngine(HeatAccount::carnot)),
    // Sides and joints
    row("pressure", Pressure, SIDE, OfSide(pressure_on_side)),
    row("position", Metre, SIDE, OfSide(|side, _| side.position)),
    row("impulse", Impulse, SIDE, OfSide(|side, _| side.impulse)),
    row("work", Joule, SIDE, OfSide(|side, _| side.work)),
    row("heat", Joule, SIDE, OfSide(|side, _| side.heat)),
    row("tension", Newton, JOINT, OfJoint(|joint| joint.tension)),
    row("extension", Metre, JOINT, OfSpring(|spring, _| extension(spring))),
    row("energy", Joule, JOINT, OfSpring(energy_of_spring)),
    // Machines
    row("work", Joule, OBSTACLE, OfObstacle(|obstacle| obstacle.work)),
    row("impulse.x", Impulse, OBSTACLE, OfObstacle(|obstacle| obstacle.impulse[0])),
    row("impulse.y", Impulse, OBSTACLE, OfObstacle(|obstacle| obstacle.impulse[1])),
    row("count", Count, SINK, OfSink(|sink| sink.count as f64)),
    row("mass", Kilogram, SINK, OfSink(|sink| sink.mass)),
    row("forward", Count, GATE, OfGate(|gate, _| gate.forward as f64)),
    row("backward", Count, GATE, OfGate(|gate, _| gate.backward as f64)),
    row("rate", PerSecond, GATE, OfGate(mean_rate)),
];

impl Row {
    /// Whether `subject` has this quantity in `scene`.
    pub fn applies_to(&self, subject: Subject, scene: &Scene) -> bool {
        let is_possible = match self.read {
            OfSpring(_) => matches!(subject, Subject::Joint(part) if part.kind == Kind::Spring),
            ToAttractor => !scene.attractors.is_empty(),
            _ => true,
        };
        is_possible && self.scopes.contains(&subject.scope())
    }

    /// Whether it needs the forces on a ball, which take a solve of all contacts to find.
    pub fn needs_forces(&self) -> bool {
        matches!(self.read, OfForces(_))
    }

    pub fn named(name: &str, scope: Scope) -> Option<&'static Self> {
        TABLE.iter().find(|row| row.name == name && row.scopes.contains(&scope))
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

fn speed(ball: &BallState, _: &Observation) -> f64 {
    DVec2::from(ball.velocity).length()
}

fn direction(ball: &BallState, now: &Observation) -> f64 {
    let velocity = cleaned_vector(ball.velocity.into(), now.fastest);
    if velocity == DVec2::ZERO { NONE } else { degrees(velocity) }
}

/// The height of the ball's underside above the floor's starting position. Without a floor, the y of its centre.
fn height(ball: &BallState, now: &Observation) -> f64 {
    now.world.scene().sides.floor.map_or(ball.position[1], |floor| ball.position[1] - ball.radius - floor)
}

/// The sum of the sizes of all forces on a ball, which sets the rounding error of their sum.
fn load(body: &FreeBody) -> f64 {
    body.forces.iter().map(|force| DVec2::from(force.vector).length()).sum()
}

fn acceleration(body: &FreeBody) -> DVec2 {
    cleaned_vector(body.acceleration.into(), load(body) / body.mass)
}

fn net_force(body: &FreeBody) -> DVec2 {
    cleaned_vector(body.net_force().into(), load(body))
}

fn sum_of_sizes(body: &FreeBody, kind: ForceKind) -> f64 {
    let forces = body.forces.iter().filter(|force| force.kind == kind);
    cleaned(forces.map(|force| DVec2::from(force.vector).length()).sum(), load(body))
}

fn thermal(now: &Observation) -> f64 {
    cleaned(now.thermal, now.energy_of_motion + now.energy.abs())
}

fn energy_of_spring(spring: &Joint, now: &Observation) -> f64 {
    let Some(Body::Spring(index)) = spring.id else { return NONE };
    0.5 * stiffness(now.world, index) * extension(spring) * extension(spring)
}

fn angular_momentum_about_centre(ball: &BallState, now: &Observation) -> f64 {
    let centre = now.centre.map_or(DVec2::ZERO, |centre| centre.position.into());
    ball.angular_momentum() - centre.perp_dot(momentum(ball))
}

fn angular_momentum_of_spin(ball: &BallState, _: &Observation) -> f64 {
    ball.inertia * ball.mass * ball.radius * ball.radius * ball.spin
}

fn welds(now: &Observation) -> f64 {
    // Listing the joints is expensive, and only sticky balls can be welded.
    let joints = if now.balls.iter().any(|ball| ball.is_sticky) { now.joints() } else { &[] };
    joints.iter().filter(|joint| joint.kind == JointKind::Weld).count() as f64
}

/// The mean pressure since the start: from the virial in a periodic box, and otherwise from impulses on the sides.
fn mean_pressure(now: &Observation) -> f64 {
    let on_sides = now.fixed_walls().map(|walls| walls.impulse() / (walls.perimeter() * now.world.time()));
    now.world.pressure().or(on_sides).unwrap_or(NONE)
}

fn pressure_on_side(side: &SideState, now: &Observation) -> f64 {
    now.fixed_walls().map_or(NONE, |walls| side.impulse / (walls.length(side.side) * now.world.time()))
}

/// The crossings forward less those back, in a second, as a mean since the start.
fn mean_rate(gate: &GateState, now: &Observation) -> f64 {
    (gate.forward as f64 - gate.backward as f64) / now.world.time()
}

fn compressibility(world: &World) -> f64 {
    // Return early: the averages visit every ball, and have a compressibility only in a periodic box.
    if world.scene().sides.wraps() != [true; 2] {
        return NONE;
    }
    Averages::over_run(world).and_then(|averages| averages.compressibility).unwrap_or(NONE)
}
