//! Random scenes with sides that act, a bath, doors, arcs and changes.

use carom::scene::{ActingSide, Arc, Bath, Change, Value};
use carom::{Scene, Side, World};

use crate::built_scene::built_scene;
use crate::clearance;
use crate::joined_scene::joined_scene;
use crate::random_scene::{Dice, random_course, random_scene};

/// Loose balls, a course of obstacles, a heap or a scene with joints, driven in one to three ways.
pub fn driven_scene(seed: u64) -> Scene {
    let mut dice = Dice::new(seed ^ 0xd21e);
    let mut scene = match seed % 5 {
        0 => random_scene(seed),
        1 => random_course(seed),
        2 => built_scene(seed),
        _ => joined_scene(seed / 5 * 2 + seed % 5),
    };
    let balls = World::new(&scene).unwrap().balls();
    let top = balls.iter().map(|ball| ball.position[1] + ball.radius).fold(1.0, f64::max);
    let radius = balls.iter().map(|ball| ball.radius).fold(0.5, f64::min);
    let lightest = balls.iter().map(|ball| ball.mass).fold(1.0, f64::min);
    if scene.sides.ceiling.is_none() && dice.pick(&[true, false]) {
        let region = scene.fills.first().and_then(|fill| fill.region).map_or(0.0, |region| region[1][1]);
        scene.sides.ceiling = Some(top.max(region) + dice.pick(&[0.0, 0.5]));
    }
    let is_loose = seed.is_multiple_of(5);
    scene.sides.periodic_x = is_loose && scene.gravity[0] == 0.0 && dice.pick(&[true, false, false]);
    let mut sides = vec![Side::Floor];
    sides.extend([Side::Left, Side::Right].into_iter().filter(|_| !scene.sides.periodic_x));
    sides.extend(scene.sides.ceiling.map(|_| Side::Ceiling));
    (scene.seed, scene.rolling_resistance) = (seed, dice.pick(&[0.0, 0.0, 0.0, 0.1]));
    if scene.gravity == [0.0; 2] {
        scene.spin_resistance = dice.pick(&[0.0, 0.0, 10.0]);
    }
    if scene.fills.is_empty() && !scene.sides.periodic_x {
        add_arcs(&mut scene, &mut dice);
    }
    let side_keys = |side: Side, dice: &mut Dice| {
        let (mut keys, inward) =
            (ActingSide::default(), if matches!(side, Side::Left | Side::Floor) { 1.0 } else { -1.0 });
        match dice.pick(&["driven", "driven", "shaken", "piston", "piston", "still"]) {
            "driven" => keys.velocity = inward * dice.pick(&[-0.25, 0.1, 0.5, 2.0]),
            "shaken" => {
                (keys.amplitude, keys.frequency) =
                    (radius * dice.pick(&[-0.5, 0.1, 1.0]), dice.pick(&[1.0, 2.5, 8.0]))
            }
            "piston" => {
                let mass = dice.pick(&[0.5, 5.0, 100.0]);
                // A floor that is a piston needs a force to stay up.
                let held_up = if side == Side::Floor { -scene.gravity[1] * mass } else { 0.0 };
                (keys.mass, keys.force) =
                    (Some(mass), held_up + inward * mass * dice.pick(&[0.0, 1.0, 10.0]));
            }
            _ => {}
        }
        keys.slide = dice.pick(&[0.0, 0.0, 0.0, 1.0]);
        keys.temperature =
            dice.pick(&[None, None, None, Some(0.0), Some(0.01), Some(2.0)]).map(|kt| kt * lightest);
        keys.restitution = dice.pick(&[None, None, None, Some(0.0)]);
        keys
    };
    let (mut acting, mut changes) = (Vec::new(), Vec::new());
    for _ in 0..dice.pick(&[1, 1, 2, 3]) {
        let side = dice.pick(&sides);
        acting.push((side, side_keys(side, &mut dice)));
    }
    for _ in 0..dice.pick(&[0, 0, 1, 2, 5]) {
        let (time, side) = (dice.pick(&[0.0, 0.4, 1.0, 1.25, 2.0]), dice.pick(&sides));
        let has_table = scene.table_resistance > 0.0 || scene.spin_resistance > 0.0;
        let set: Vec<(String, Value)> = match dice
            .pick(&["side", "side", "gravity", "material", "door", "door", "bath"])
        {
            "gravity" if !has_table => vec![("gravity.y".into(), dice.pick(&[0.0, -2.0, -20.0]).into())],
            "material" => vec![(
                dice.pick(&["restitution", "friction", "rolling_resistance"]).into(),
                dice.pick(&[0.0, 0.5]).into(),
            )],
            "door" if !scene.rails.is_empty() => {
                vec![("rail.0.solid".into(), dice.pick(&[true, false]).into())]
            }
            "door" if !scene.arcs.is_empty() => {
                vec![("arc.0.solid".into(), dice.pick(&[true, false]).into())]
            }
            "bath" => vec![
                ("bath.temperature".into(), (lightest * dice.pick(&[0.0, 1.0])).into()),
                ("bath.rate".into(), dice.pick(&[0.0, 2.0]).into()),
            ],
            _ => {
                let ActingSide { velocity, amplitude, frequency, slide, mass, force, temperature, .. } =
                    side_keys(side, &mut dice);
                let numbers = [
                    ("velocity", velocity),
                    ("amplitude", amplitude),
                    ("frequency", frequency),
                    ("slide", slide),
                    ("force", force),
                ];
                let optional = [("mass", mass), ("temperature", temperature)]
                    .map(|(key, value)| (key, value.map_or(Value::Flag(false), Value::Number)));
                let keys = numbers.map(|(key, value)| (key, value.into())).into_iter().chain(optional);
                keys.map(|(key, value)| (format!("side.{}.{key}", side.name()), value)).collect()
            }
        };
        changes.push(Change::new(time, &set.iter().map(|(key, value)| (&**key, *value)).collect::<Vec<_>>()));
    }
    acting.into_iter().for_each(|(side, keys)| *scene.side.entry(side) = keys);
    scene.changes = changes;
    scene.bath =
        dice.pick(&[None, None, None, None, Some(0.0), Some(0.5)]).map(|kt| Bath::new(kt * lightest, 1.0));
    scene
}

/// Some are open doors, and some rise from the floor along its tangent.
fn add_arcs(scene: &mut Scene, dice: &mut Dice) {
    let width = scene.sides.right.unwrap();
    for _ in 0..dice.pick(&[0, 0, 1, 3]) {
        let (x, radius) = (dice.between(0.0, width), dice.pick(&[0.1, 0.5, 1.0]));
        let mut arc = match dice.pick(&[true, false, false]) {
            true => Arc::new([x, radius], radius, dice.pick(&[[270.0, 360.0], [180.0, 270.0]])),
            false => Arc::new(
                [x, dice.between(0.0, 3.0)],
                radius,
                [0.0, dice.pick(&[30.0, 180.0, 300.0])]
                    .map(|end| end + 45.0 * (4.0 * x).floor().rem_euclid(8.0) - 360.0),
            ),
        };
        let mut alone = Scene::default();
        alone.arcs.push(arc.clone());
        arc.solid = scene.balls.iter().all(|ball| clearance(&alone, ball.position) > ball.radius);
        scene.arcs.push(arc);
    }
}
