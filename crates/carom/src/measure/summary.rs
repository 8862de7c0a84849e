//! A world or an impact as plain data with names in it, ready to print or to hand to another language.

use glam::DVec2;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh64::Xxh64;

use super::averages::Averages;
use super::instant::{area_fraction, lost_energy, species_temperatures, temperature};
use super::packing::Packing;
use super::table::species_name;
use crate::model::state::{GateState, ObstacleState, SinkState, SourceState};
use crate::model::{
    BallState, Body, Dissipated, Energies, Force, ForceKind, FreeBody, Impact, ImpactBall, ImpactContact,
    ImpactCounts, ImpactKind, ImpactSide, Joint, JointKind, SideState, Support, exported,
};
use crate::world::World;

/// The most balls for which a summary looks for contacts. Among more, that would take much time and memory.
const MOST_BALLS_SEARCHED: usize = 100_000;

/// A whole world, in the shape that `carom run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary<B = Vec<BallSummary>> {
    /// The world's clock.
    pub time: f64,
    /// The balls, in the order of their indices.
    pub balls: B,
    /// Kinetic plus potential energy.
    pub energy: Energy,
    /// Total momentum.
    pub momentum: [f64; 2],
    /// Total angular momentum, as [`World::angular_momentum`] has it.
    pub angular_momentum: f64,
    /// kT in joules: the mean kinetic energy of a ball, without that of its spin.
    pub temperature: f64,
    /// Impacts since the start or the last grab.
    pub impacts: ImpactCounts,
    /// The contacts that carry a normal force.
    pub contacts: Vec<ContactSummary>,
    /// The strings, the rods, the springs and then the welds.
    pub joints: Vec<JointSummary>,
    /// Whether nothing moves, or is about to.
    pub at_rest: bool,
    /// The share of ball-seconds that were stepped and not followed event by event.
    pub stepped: f64,
    /// The mean pressure over the run, for a periodic box.
    pub pressure: Option<f64>,
    /// Z over the run, as [`Averages::compressibility`] has it.
    pub compressibility: Option<f64>,
    /// The mean stress tensor over the run, as [`Averages::stress`] has it.
    pub stress: Option<[[f64; 2]; 2]>,
    /// The mean pressure on each side over the run.
    pub side_pressures: SidePressures,
    /// Where each side is, and what it has given.
    pub sides: SideSummaries,
    /// The obstacles that move, have moved or are measured.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<ObstacleSummary>,
    /// What each source has given.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceState>,
    /// What each sink has taken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sinks: Vec<SinkState>,
    /// What each gate has counted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<GateState>,
    /// The species, in the order of their first balls.
    pub species: Vec<SpeciesSummary>,
    /// A hash of every ball's position, velocity and spin, the same on every platform.
    pub digest: String,
    /// The share of the box's area that the balls cover, if it has four sides.
    pub area_fraction: Option<f64>,
    /// The mean number of bodies within `crowd_overlap` radii of a ball, for up to 100,000 balls.
    pub contact_number: Option<f64>,
    /// The same mean once the rattlers are taken away.
    pub contact_number_without_rattlers: Option<f64>,
    /// The mean of nᵢ nⱼ over the normals n between those balls.
    pub fabric: Option<[[f64; 2]; 2]>,
}

/// A ball in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BallSummary {
    /// Its name, or its id if it has none.
    pub name: String,
    /// Its centre.
    pub position: [f64; 2],
    /// Its velocity.
    pub velocity: [f64; 2],
    /// Its turning rate, anticlockwise.
    pub spin: f64,
    /// Its radius.
    pub radius: f64,
    /// Its mass.
    pub mass: f64,
    /// The name of its species.
    pub species: String,
    /// In a periodic box, how often it has left to the right and by the top, less how often the other way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<[i64; 2]>,
}

/// A species in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SpeciesSummary {
    /// Its name.
    pub name: String,
    /// kT of its balls alone, in joules, if it has any.
    pub temperature: Option<f64>,
}

/// The normal force on each side over its length, in N/m. A side needs both its ends to have a length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct SidePressures {
    pub left: Option<f64>,
    pub right: Option<f64>,
    pub floor: Option<f64>,
    pub ceiling: Option<f64>,
}

/// The sides in a [`Summary`]. One that the box lacks, or at which it wraps, is left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct SideSummaries {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left: Option<SideSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<SideSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<SideSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ceiling: Option<SideSummary>,
}

/// A side in a [`Summary`]. Its fields are explained under [`SideState`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Side"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct SideSummary {
    pub position: f64,
    pub velocity: f64,
    pub impulse: f64,
    pub tangential_impulse: f64,
    pub work: f64,
    pub heat: f64,
}

/// An obstacle in a [`Summary`]. Its fields are explained under [`ObstacleState`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Obstacle"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct ObstacleSummary {
    pub name: String,
    pub position: [f64; 2],
    pub angle: f64,
    pub velocity: [f64; 2],
    pub spin: f64,
    pub impulse: [f64; 2],
    pub angular_impulse: f64,
    pub work: f64,
}

impl ObstacleSummary {
    /// [`World::obstacles`], by name.
    pub fn all_of(world: &World) -> Vec<Self> {
        let named = |ObstacleState {
                         obstacle,
                         position,
                         angle,
                         velocity,
                         spin,
                         impulse,
                         angular_impulse,
                         work,
                         ..
                     }| {
            Self {
                name: world.name(obstacle).into(),
                position,
                angle,
                velocity,
                spin,
                impulse,
                angular_impulse,
                work,
            }
        };
        world.obstacles().into_iter().map(named).collect()
    }
}

impl SideSummaries {
    /// The sides of `world` now.
    pub fn of(world: &World) -> Self {
        let mut sides = [None; 4];
        for SideState { side, position, velocity, impulse, tangential_impulse, work, heat, .. } in
            world.sides()
        {
            sides[side as usize] =
                Some(SideSummary { position, velocity, impulse, tangential_impulse, work, heat });
        }
        let [left, right, floor, ceiling] = sides;
        Self { left, right, floor, ceiling }
    }
}

/// The energy in a [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Energy {
    /// The energy at the start of the run.
    pub initial: f64,
    /// The energy now.
    pub r#final: f64,
    /// The energy now, by its forms.
    pub forms: Energies,
    /// What sides, forces, bursts, changes, the hand, pushes, and added or removed balls have put in.
    pub work: f64,
    /// What thermal sides and the bath have put in.
    pub heat: f64,
    /// What is gone: `initial` + `work` + `heat` − `final`.
    pub lost: f64,
    /// What impacts, friction and resistance have taken of `lost`.
    pub dissipated: Dissipated,
    /// The rest of `lost`, which is the method's error.
    pub error: f64,
}

/// A contact in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ContactSummary {
    /// The names of its two bodies.
    pub between: [String; 2],
    /// Its normal force.
    pub force: f64,
    /// Its force of friction on the second body, along the normal turned anticlockwise.
    #[serde(skip_serializing_if = "is_zero")]
    pub traction: f64,
}

/// A joint in a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Joint"))]
#[non_exhaustive]
pub struct JointSummary {
    /// Whether it is a string, a rod, a spring or a weld.
    pub kind: JointKind,
    /// The names of its two balls. A fixed end goes by the joint's own name, such as `string 0`.
    pub between: [String; 2],
    /// The force with which it pulls its ends together; negative where it pushes.
    pub tension: f64,
}

impl JointSummary {
    /// The joints of `world` now.
    pub fn all_of(world: &World) -> Vec<Self> {
        let joint = |Joint { kind, ball, other, tension, .. }| Self {
            kind,
            between: between(world, ball, other),
            tension,
        };
        world.joints().into_iter().map(joint).collect()
    }
}

/// A [`FreeBody`](crate::FreeBody) with names in place of indices.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "FreeBody"))]
#[non_exhaustive]
pub struct FreeBodySummary {
    /// The ball's name, or its index if it has none.
    pub name: String,
    /// The ball's mass.
    pub mass: f64,
    /// The acceleration of its centre.
    pub acceleration: [f64; 2],
    /// The forces on it, which add up to its mass times its acceleration.
    pub forces: Vec<ForceSummary>,
}

/// A [`Force`](crate::Force), by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Force"))]
#[non_exhaustive]
pub struct ForceSummary {
    /// What sort of force it is.
    pub kind: ForceKind,
    /// The name of the ball, side, obstacle, joint or attractor that exerts it, if there is one.
    pub source: Option<String>,
    /// The force in newtons.
    pub vector: [f64; 2],
}

impl FreeBodySummary {
    /// `body`, which is the free body of the ball with the index `ball`, with the names that `world` gives its bodies.
    pub fn of(world: &World, ball: usize, body: &FreeBody) -> Self {
        let force = |&Force { kind, source, vector, .. }| ForceSummary {
            kind,
            source: source.map(|source| world.name(source).into()),
            vector,
        };
        let (name, forces) = (world.name(Body::Ball(ball)).into(), body.forces.iter().map(force).collect());
        Self { name, mass: body.mass, acceleration: body.acceleration, forces }
    }
}

/// An [`Impact`](crate::Impact) with names in place of indices, as `carom run --events` writes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Impact"))]
#[non_exhaustive]
pub struct ImpactSummary {
    /// When it happened.
    pub time: f64,
    /// The restitution applied.
    pub restitution: f64,
    /// Its movable balls.
    pub balls: Vec<ImpactBallSummary>,
    /// Its contacts.
    pub contacts: Vec<ImpactContactSummary>,
    /// The sides in it that move, slide or give heat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<ImpactSide>,
}

/// An [`ImpactBall`](crate::ImpactBall), by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ImpactBall"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct ImpactBallSummary {
    pub name: String,
    pub position: [f64; 2],
    pub before: [f64; 2],
    pub after: [f64; 2],
    pub spin_before: f64,
    pub spin_after: f64,
    pub species: String,
}

/// An [`ImpactContact`](crate::ImpactContact), by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ImpactContact"))]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct ImpactContactSummary {
    pub between: [String; 2],
    pub kind: ImpactKind,
    pub point: [f64; 2],
    pub normal: [f64; 2],
    pub normal_speed: f64,
    pub impulse: f64,
    pub approaching: bool,
    pub slip: f64,
    pub tangential_impulse: f64,
    pub sticks: bool,
    pub welds: bool,
    pub joint: Option<String>,
    #[serde(skip_serializing_if = "is_zero")]
    pub work: f64,
}

impl Summary {
    /// The state of `world` now.
    pub fn of(world: &World) -> Self {
        Self::with_balls(world, Balls(world).iter().collect())
    }
}

impl<'a> Summary<Balls<'a>> {
    /// Like [`Summary::of`], and serialised alike, but without a copy of every ball.
    pub fn streamed(world: &'a World) -> Self {
        Self::with_balls(world, Balls(world))
    }
}

impl<B> Summary<B> {
    fn with_balls(world: &World, balls: B) -> Self {
        let contact = |s: Support| ContactSummary {
            between: between(world, s.ball, s.other),
            force: s.force,
            traction: s.traction,
        };
        let packing =
            if world.ball_count() <= MOST_BALLS_SEARCHED { Packing::of(world, None).ok() } else { None };
        let averages = Averages::over_run(world);
        let [left, right, floor, ceiling] = averages.map_or([None; 4], |averages| averages.side_pressures);
        let species = world.species_names().iter().cloned().zip(species_temperatures(world));
        Self {
            time: world.time(),
            balls,
            energy: Energy {
                initial: world.initial_energy(),
                r#final: world.energy(),
                forms: world.energies(),
                work: world.work(),
                heat: world.heat(),
                lost: lost_energy(world),
                dissipated: world.dissipated(),
                error: world.energy_error(),
            },
            momentum: exported(world.iter_balls().map(|ball| DVec2::from(ball.velocity) * ball.mass).sum()),
            angular_momentum: world.angular_momentum(),
            temperature: temperature(world),
            impacts: world.impact_counts(),
            contacts: world.supports().into_iter().map(contact).collect(),
            joints: JointSummary::all_of(world),
            at_rest: world.is_at_rest(),
            stepped: world.stepped(),
            pressure: world.pressure(),
            compressibility: averages.and_then(|averages| averages.compressibility),
            stress: averages.and_then(|averages| averages.stress),
            side_pressures: SidePressures { left, right, floor, ceiling },
            sides: SideSummaries::of(world),
            obstacles: ObstacleSummary::all_of(world),
            sources: world.sources(),
            sinks: world.sinks(),
            gates: world.gates(),
            species: species.map(|(name, temperature)| SpeciesSummary { name, temperature }).collect(),
            digest: digest(world),
            area_fraction: area_fraction(world),
            contact_number: packing.and_then(|packing| packing.contact_number),
            contact_number_without_rattlers: packing
                .and_then(|packing| packing.contact_number_without_rattlers),
            fabric: packing.and_then(|packing| packing.fabric),
        }
    }
}

/// The balls of [`Summary::streamed`], read from the world one at a time.
#[derive(Clone, Copy, Debug)]
pub struct Balls<'a>(&'a World);

impl Balls<'_> {
    /// Each ball, in the order of the indices.
    pub fn iter(&self) -> impl Iterator<Item = BallSummary> {
        self.0.iter_balls().enumerate().map(|(index, ball)| {
            let BallState { position, velocity, spin, radius, mass, .. } = ball;
            let name = self.0.name(Body::Ball(index)).into();
            let image = self.0.scene().sides.wrap_mask().any().then_some(ball.image);
            let species = species_name(self.0, index).into();
            BallSummary { name, position, velocity, spin, radius, mass, species, image }
        })
    }
}

impl Serialize for Balls<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl ImpactSummary {
    /// `impact`, with the names that `world` gives its bodies.
    pub fn of(world: &World, impact: &Impact) -> Self {
        let ball =
            |&ImpactBall { ball, position, before, after, spin_before, spin_after, .. }| ImpactBallSummary {
                name: world.name(Body::Ball(ball)).into(),
                position,
                before,
                after,
                spin_before,
                spin_after,
                species: species_name(world, ball).into(),
            };
        let contact = |contact: &ImpactContact| ImpactContactSummary {
            between: between(world, contact.ball, contact.other),
            kind: contact.kind(),
            point: contact.point,
            normal: contact.normal,
            normal_speed: contact.normal_speed,
            impulse: contact.impulse,
            approaching: contact.is_approaching,
            slip: contact.slip,
            tangential_impulse: contact.tangential_impulse,
            sticks: contact.sticks,
            welds: contact.welds,
            work: contact.work,
            joint: contact.joint.map(|joint| world.name(joint).into()),
        };
        Self {
            time: impact.time,
            restitution: impact.restitution,
            balls: impact.balls.iter().map(ball).collect(),
            contacts: impact.contacts.iter().map(contact).collect(),
            sides: impact.sides.clone(),
        }
    }
}

fn is_zero(number: &f64) -> bool {
    *number == 0.0
}

fn between(world: &World, ball: usize, other: Body) -> [String; 2] {
    [Body::Ball(ball), other].map(|body| world.name(body).into())
}

/// [`Summary::digest`]: XXH64 of each ball's x, y, vx and vy, and its spin unless that is zero, as little-endian bits.
pub fn digest(world: &World) -> String {
    let mut hasher = Xxh64::new(0);
    for ball in world.iter_balls() {
        let spin = Some(ball.spin).filter(|&spin| spin != 0.0);
        for number in ball.position.into_iter().chain(ball.velocity).chain(spin) {
            hasher.update(&number.to_le_bytes());
        }
    }
    format!("{:016x}", hasher.digest())
}
