//! The snapshot format: a world's paths and open intervals, unevaluated.
//!
//! The grid and the calendar are left out. They only find events sooner, and never change one.

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh64::xxh64;

use crate::contact::cluster::Cluster;
use crate::contact::clusters::Clusters;
use crate::contact::set::{Contact, ContactSet};
use crate::crowd::Crowd;
use crate::engine::Engine;
use crate::error::Error;
use crate::geometry::path::Path;
use crate::geometry::time::Time;
use crate::model::balls::{Balls, Hold, Material, Member};
use crate::model::body::Other;
use crate::model::impact::ImpactCounts;
use crate::model::pace::Pace;
use crate::model::rotor::Rotor;
use crate::model::rules::Rules;
use crate::model::virial::Virial;
use crate::scene::Scene;
use crate::world::roster::{Changes, Roster};

const FORMAT: u32 = 1;
/// Far beyond what the limits of a scene let a run reach, in SI units and in seconds.
const LARGEST: f64 = 1e120;
const LATEST: f64 = 1e16;

#[derive(Deserialize)]
struct Envelope<'a> {
    carom_snapshot: u32,
    #[serde(default)]
    checksum: String,
    #[serde(borrow)]
    world: Option<&'a RawValue>,
}

#[derive(Serialize, Deserialize)]
struct SavedWorld {
    scene: Scene,
    view: [[f64; 2]; 2],
    changes: Changes,
    time: Time,
    initial_energy: f64,
    impacts: ImpactCounts,
    virial: Virial,
    balls: Vec<SavedBall>,
    /// Of the first balls; the rest are smooth and do not spin.
    rotors: Vec<Rotor>,
    held: Vec<usize>,
    /// Balls whose contacts are due for a look at `time`.
    halted: Vec<usize>,
    clusters: Vec<SavedCluster>,
    /// The balls that have any.
    heats: Vec<(usize, f32)>,
    crowd: Crowd,
    pace: Pace,
    members: Vec<SavedMember>,
    visitor_seconds: f64,
}

/// A ball; the end and the acceleration of its path; its velocity, acceleration and resistance; and how
/// long it has been idle and quiet.
type SavedMember = (usize, Time, [f64; 2], [[f64; 2]; 3], [f64; 2]);

/// Radius, mass and restitution; then the start of its path, and its position and velocity there.
type SavedBall = ([f64; 3], Time, [f64; 2], [f64; 2]);

#[derive(Serialize, Deserialize)]
struct SavedCluster {
    /// Each with its acceleration, and its rim's speed and acceleration.
    balls: Vec<(usize, [f64; 2], [f64; 2])>,
    contacts: Vec<SavedContact>,
    /// `None` if it lasts for ever.
    length: Option<f64>,
    turning: bool,
    heap: bool,
    top_speed: f64,
}

#[derive(Serialize, Deserialize)]
struct SavedContact {
    /// Places in the cluster's `balls`.
    places: (usize, Option<usize>),
    other: Other,
    force: f64,
    traction: f64,
    resistance: Option<f64>,
}

pub fn is_snapshot(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with("\"carom_snapshot\""))
}

pub fn write(roster: &Roster, engine: &Engine, initial_energy: f64) -> String {
    let balls = engine.balls();
    let save_ball = |ball: usize| {
        let (Material { radius, mass, restitution }, path) = (balls.material(ball), balls.path(ball));
        ([radius, mass, restitution], path.start, path.position.into(), path.velocity.into())
    };
    let save_member = |ball: usize| {
        let (Some(Hold::Crowd(member)), path) = (balls.hold(ball), balls.path(ball)) else { return None };
        let vectors = [member.velocity, member.acceleration, member.resistance].map(Into::into);
        Some((ball, path.end, path.acceleration.into(), vectors, [member.idle, member.quiet]))
    };
    let saved = SavedWorld {
        scene: roster.scene.clone(),
        view: roster.view,
        changes: roster.changes().clone(),
        time: engine.now(),
        initial_energy,
        impacts: engine.tally.impacts,
        virial: engine.tally.virial,
        balls: (0..balls.len()).map(save_ball).collect(),
        rotors: balls.rotors().to_vec(),
        held: (0..balls.len()).filter(|&ball| balls.is_held(ball)).collect(),
        halted: (0..balls.len()).filter(|&ball| balls.is_halted(ball)).collect(),
        clusters: engine.clusters().map(save_cluster).collect(),
        heats: (0..balls.len())
            .map(|ball| (ball, balls.heat(ball)))
            .filter(|&(_, heat)| heat > 0.0)
            .collect(),
        crowd: engine.crowd.clone(),
        pace: balls.pace,
        members: (0..balls.len()).filter_map(save_member).collect(),
        visitor_seconds: engine.tally.visitor_seconds,
    };
    let mut text = serde_json::to_string(&saved).expect("a saved world has only lists, numbers and text");
    // In place, since the text is as large as the world.
    text.insert_str(
        0,
        &format!("{{\"carom_snapshot\":{FORMAT},\"checksum\":\"{}\",\"world\":", checksum(&text)),
    );
    text + "}\n"
}

pub fn read(text: &str) -> Result<(Roster, Engine, f64), Error> {
    let damaged =
        |cause: &dyn std::fmt::Display| Error::bad_input(format!("the snapshot is damaged: {cause}"));
    let envelope: Envelope = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if envelope.carom_snapshot > FORMAT {
        let found = envelope.carom_snapshot;
        return Err(Error::bad_input(format!(
            "the snapshot has format {found}, and this Carom reads up to {FORMAT}; update Carom"
        )));
    }
    let world = envelope.world.map(RawValue::get).filter(|world| checksum(world) == envelope.checksum);
    let world = world.ok_or_else(|| damaged(&"it has changed since it was saved"))?;
    let saved: SavedWorld = serde_json::from_str(world).map_err(|error| damaged(&error))?;
    saved.scene.check().map_err(|error| damaged(&error))?;
    let engine = restore(&saved);
    let roster = Roster::new(saved.scene, saved.view, saved.changes);
    let engine = engine.filter(|engine| roster.checked_count() == Some(engine.balls().len()));
    Ok((roster, engine.ok_or_else(|| damaged(&"its parts do not fit together"))?, saved.initial_energy))
}

fn checksum(text: &str) -> String {
    format!("{:016x}", xxh64(text.as_bytes(), 0))
}

fn save_cluster(cluster: &Cluster) -> SavedCluster {
    let set = &cluster.set;
    let save_contact = |c: &Contact| SavedContact {
        places: (c.a, c.b),
        other: c.other,
        force: c.force,
        traction: c.traction,
        resistance: c.resistance,
    };
    SavedCluster {
        balls: (0..set.len())
            .map(|place| {
                (
                    set.balls[place],
                    set.accelerations[place].into(),
                    [set.rims[place], set.rim_accelerations[place]],
                )
            })
            .collect(),
        contacts: set.contacts.iter().map(save_contact).collect(),
        length: Some(cluster.length).filter(|length| length.is_finite()),
        turning: cluster.is_turning,
        heap: cluster.is_heap,
        top_speed: set.top_speed,
    }
}

/// Whether each number is one that a run could have reached. The checksum only tells of accidents.
fn is_sound(saved: &SavedWorld) -> bool {
    let are_bounded = |numbers: &[f64]| numbers.iter().all(|number| number.abs() <= LARGEST);
    let is_size = |number: f64| (1.0 / LARGEST..=LARGEST).contains(&number);
    let is_time = |time: Time| {
        let [seconds, rest] = time.parts();
        (0.0..=LATEST).contains(&seconds) && rest.abs() <= seconds * f64::EPSILON
    };
    let is_ball = |&([radius, mass, e], start, position, velocity): &SavedBall| {
        let is_material = is_size(radius) && is_size(mass) && (0.0..=1.0).contains(&e);
        is_material
            && is_time(start)
            && start <= saved.time
            && are_bounded([position, velocity].as_flattened())
    };
    let is_rotor = |rotor: &Rotor| {
        is_time(rotor.start)
            && are_bounded(&[rotor.friction, rotor.inertia, rotor.angle, rotor.spin, rotor.rate])
    };
    let is_member = |(_, _, acceleration, vectors, waits): &SavedMember| {
        [acceleration, vectors.as_flattened(), waits].into_iter().all(are_bounded)
    };
    let is_cluster = |cluster: &SavedCluster| {
        cluster.length.is_none_or(|length| length >= 0.0)
            && cluster
                .balls
                .iter()
                .all(|(_, acceleration, rim)| are_bounded(acceleration) && are_bounded(rim))
            && cluster
                .contacts
                .iter()
                .all(|c| are_bounded(&[c.force, c.traction, c.resistance.unwrap_or(0.0)]))
    };
    let Crowd { start, end, length, links, .. } = &saved.crowd;
    [saved.time, *start, *end].into_iter().all(is_time)
        && is_size(*length)
        && links.iter().all(|link| are_bounded(&[link.force, link.traction]))
        && saved.balls.iter().all(is_ball)
        && saved.rotors.iter().all(is_rotor)
        && saved.members.iter().all(is_member)
        && saved.clusters.iter().all(is_cluster)
}

fn restore(saved: &SavedWorld) -> Option<Engine> {
    is_sound(saved).then_some(())?;
    let rules = saved.scene.rules(saved.balls.iter().map(|ball| ball.0[0]).fold(f64::INFINITY, f64::min));
    let mut balls = Balls::with_capacity(rules.gravity, saved.balls.len());
    for &([radius, mass, restitution], start, position, velocity) in &saved.balls {
        balls.push(Material { radius, mass, restitution }, start, position.into(), velocity.into());
    }
    for (ball, &rotor) in saved.rotors.iter().enumerate() {
        (ball < balls.len() && rotor.friction >= 0.0 && rotor.inertia > 0.0)
            .then(|| balls.set_rotor(ball, rotor))?;
    }
    for (list, hold) in [(&saved.held, Hold::Hand), (&saved.halted, Hold::Halt)] {
        for &ball in list {
            let path = (ball < balls.len()).then(|| balls.path(ball))?;
            let end = if hold == Hold::Hand { Time::NEVER } else { saved.time };
            balls.restrain(ball, &Path { end, acceleration: DVec2::ZERO, ..path }, hold.clone());
        }
    }
    balls.pace = saved.pace;
    for &(ball, heat) in &saved.heats {
        (ball < balls.len()).then(|| balls.set_heat(ball, heat))?;
    }
    for &(ball, end, path_acceleration, vectors, [idle, quiet]) in &saved.members {
        let path = (ball < balls.len() && end >= saved.crowd.end).then(|| balls.path(ball))?;
        let [velocity, acceleration, resistance] = vectors.map(DVec2::from);
        let hold = Hold::Crowd(Member { velocity, acceleration, resistance, idle, quiet });
        balls.restrain(ball, &Path { end, acceleration: path_acceleration.into(), ..path }, hold);
    }
    let Crowd { links, length, .. } = &saved.crowd;
    let has_bodies = links.iter().all(|link| link.ball < balls.len() && exists(link.other, &balls, &rules));
    (has_bodies && *length > 0.0 && saved.crowd.next_step() >= saved.time).then_some(())?;
    let mut clusters = Clusters::default();
    for saved in &saved.clusters {
        clusters.insert(restore_cluster(saved, &mut balls, &rules)?);
    }
    let mut engine = Engine::new(rules, balls, clusters, saved.time);
    (engine.tally.impacts, engine.tally.virial) = (saved.impacts, saved.virial);
    (engine.crowd, engine.tally.visitor_seconds) = (saved.crowd.clone(), saved.visitor_seconds);
    Some(engine)
}

fn exists(other: Other, balls: &Balls, rules: &Rules) -> bool {
    match other {
        Other::Ball(ball) => ball < balls.len(),
        Other::Surface(surface) => surface < rules.surfaces.len(),
    }
}

fn restore_cluster(saved: &SavedCluster, balls: &mut Balls, rules: &Rules) -> Option<Cluster> {
    let count = balls.len();
    if saved.balls.iter().any(|&(ball, ..)| ball >= count) {
        return None;
    }
    let start = balls.path(saved.balls.first()?.0).start;
    let mut set = ContactSet::default();
    for &(ball, acceleration, rim) in &saved.balls {
        let place = set.add(balls, ball, start);
        set.accelerations[place] = acceleration.into();
        (set.rims[place], set.rim_accelerations[place]) = rim.into();
    }
    set.top_speed = saved.top_speed;
    for &SavedContact { places: (a, b), other, force, traction, resistance } in &saved.contacts {
        if b.is_some_and(|b| b >= set.len()) || !exists(other, balls, rules) || force < 0.0 {
            return None;
        }
        let contact = Contact::between(balls, rules, *set.balls.get(a)?, other, start)?;
        set.contacts.push(Contact { a, b, is_closed: true, force, traction, resistance, ..contact });
    }
    let cluster = Cluster {
        set,
        start,
        length: saved.length.unwrap_or(f64::INFINITY),
        is_turning: saved.turning,
        is_heap: saved.heap,
    };
    for (place, hold) in cluster.holds(rules).into_iter().enumerate() {
        let ball = cluster.set.balls[place];
        balls.is_free(ball).then(|| balls.restrain(ball, &cluster.path(place), hold))?;
    }
    Some(cluster)
}
