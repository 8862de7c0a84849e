//! Random scenes with obstacles that move, sources, sinks, gates, growth, shear and gravity along an axis that wraps.

use carom::scene::{Arc, Bath, Change, Fill, Gate, Peg, Rail, Ring, Sink, Source, Value};
use carom::{BallState, Scene, World};
use glam::DVec2;

use crate::built_scene::built_scene;
use crate::driven_scene::driven_scene;
use crate::forced_scene::forced_scene;
use crate::joined_scene::joined_scene;
use crate::random_scene::{Dice, random_course, random_scene};

/// A scene of any other kind, or a periodic box, with one to three machines, some of which change in the run.
pub fn machine_scene(seed: u64) -> Scene {
    let mut dice = Dice::new(seed ^ 0x3ac1e);
    let kinds =
        [random_scene, random_course, built_scene, joined_scene, driven_scene, forced_scene, periodic_scene];
    let mut scene = kinds[seed as usize % 7](seed / 7);
    let balls = World::new(&scene).unwrap().balls();
    for _ in 0..dice.pick(&[1, 1, 2, 3]) {
        let add =
            dice.pick(&[drive_obstacle, add_mover, add_mover, add_source, add_sink, add_gate, add_growth]);
        let mut tried = scene.clone();
        if !balls.is_empty() {
            add(&mut tried, &balls, &mut dice);
        }
        // Some do not go together, and a new obstacle may lie on a ball.
        let keeps_balls =
            |world: World| world.iter_balls().zip(&balls).all(|(new, old)| new.position == old.position);
        if World::new(&tried).is_ok_and(keeps_balls) {
            scene = tried;
        }
    }
    scene
}

/// A sheared box, a chute, or balls that fall for ever.
fn periodic_scene(seed: u64) -> Scene {
    let mut dice = Dice::new(seed ^ 0x5ea4);
    let (count, fraction) = (dice.pick(&[2, 5, 20, 60]), dice.pick(&[0.1, 0.3, 0.6]));
    let area = (count.max(6) as f64 * std::f64::consts::PI * 0.01 / fraction).max(1.0);
    let width = area.sqrt() * dice.pick(&[1.0, 1.0, 1.1]);
    let mut scene = Scene::parse(&format!(
        "box = {{ left = 0, right = {width}, floor = 0, ceiling = {} }}",
        area / width
    ))
    .unwrap();
    let mut fill = Fill::new(count, 0.1);
    (fill.speed, fill.seed, fill.radius) =
        (dice.pick(&[0.0, 0.2, 1.0]), seed, Some([dice.pick(&[0.07, 0.1]), 0.1]));
    scene.fills.push(fill);
    (scene.restitution, scene.friction) =
        (dice.pick(&[1.0, 1.0, 0.9, 0.3, 0.0]), dice.pick(&[0.0, 0.0, 0.5]));
    match dice.pick(&["shear", "shear", "shear", "chute", "fall"]) {
        "shear" => {
            (scene.sides.periodic, scene.shear) = (true, dice.pick(&[0.1, 1.0, -2.0]));
            scene.bath = dice.pick(&[None, None, Some(Bath::new(0.5, 2.0))]);
            let rate = dice.pick(&[0.0, -1.0, 3.0]);
            change_sometimes(&mut scene, &mut dice, "shear".into(), rate);
        }
        "chute" => (scene.sides.periodic_x, scene.gravity) = (true, [4.0, -9.0]),
        _ => (scene.sides.periodic_y, scene.gravity) = (true, [1.0, -9.0]),
    }
    scene
}

fn change_sometimes(scene: &mut Scene, dice: &mut Dice, key: String, value: impl Into<Value>) {
    if dice.pick(&[true, false, false]) {
        scene.changes.push(Change::new(dice.pick(&[0.0, 0.4, 1.0]), &[(&key, value.into())]));
    }
}

/// A point near a ball, often on round numbers, and that ball's radius.
fn near_a_ball(balls: &[BallState], dice: &mut Dice) -> (DVec2, f64) {
    let ball = balls[dice.between(0.0, balls.len() as f64) as usize];
    let anywhere = DVec2::new(dice.between(-6.0, 6.0), dice.between(-6.0, 6.0));
    let offset =
        dice.pick(&[anywhere, anywhere, DVec2::new(0.0, 4.0), DVec2::new(-2.0, 0.0), DVec2::new(3.0, 0.0)]);
    (DVec2::from(ball.position) + offset * ball.radius, ball.radius)
}

fn motion(dice: &mut Dice) -> ([f64; 2], f64) {
    let velocity = dice.pick(&[[0.5, 0.0], [0.0, -0.5], [-1.0, 0.3], [0.0, 2.0]]);
    let spin = dice.pick(&[1.0, -0.3, 4.0]);
    dice.pick(&[(velocity, 0.0), ([0.0; 2], spin), ([0.0; 2], spin), (velocity, spin)])
}

/// Sets one of the scene's obstacles going, at the start or later.
fn drive_obstacle(scene: &mut Scene, _: &[BallState], dice: &mut Dice) {
    let counts = [
        ("rail", scene.rails.len()),
        ("peg", scene.pegs.len()),
        ("ring", scene.rings.len()),
        ("arc", scene.arcs.len()),
    ];
    let all: Vec<_> =
        counts.into_iter().flat_map(|(kind, count)| (0..count).map(move |index| (kind, index))).collect();
    if !all.is_empty() {
        let ((kind, index), (velocity, spin)) = (dice.pick(&all), motion(dice));
        let set = [
            (&*format!("{kind}.{index}.velocity"), velocity.into()),
            (&*format!("{kind}.{index}.spin"), spin.into()),
        ];
        scene.changes.push(Change::new(dice.pick(&[0.0, 0.0, 0.5]), &set));
    }
}

fn add_mover(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let ((point, radius), (velocity, spin)) = (near_a_ball(balls, dice), motion(dice));
    let pivot = dice.pick(&[None, None, Some((point + DVec2::new(radius, 0.0)).into())]);
    let centres = || balls.iter().map(|ball| DVec2::from(ball.position));
    let key = match dice.pick(&["peg", "rail", "rail", "arc", "drum"]) {
        "peg" => {
            let mut peg = Peg::new(point.into(), radius);
            (peg.velocity, peg.spin, peg.pivot) = (velocity, spin, pivot);
            scene.pegs.push(peg);
            format!("peg.{}", scene.pegs.len() - 1)
        }
        "rail" => {
            let arms = [DVec2::ZERO, DVec2::new(0.0, 5.0), DVec2::new(-3.0, 6.0)];
            let mut rail = Rail::new(
                arms[..dice.pick(&[2, 3])].iter().map(|&arm| (point + arm * radius).into()).collect(),
            );
            (rail.velocity, rail.spin, rail.pivot) = (velocity, spin, pivot);
            scene.rails.push(rail);
            format!("rail.{}", scene.rails.len() - 1)
        }
        "arc" => {
            let mut arc = Arc::new(
                point.into(),
                4.0 * radius,
                dice.pick(&[[180.0, 360.0], [100.0, 380.0], [0.0, 60.0]]),
            );
            (arc.velocity, arc.spin, arc.pivot) = (velocity, spin, pivot);
            scene.arcs.push(arc);
            format!("arc.{}", scene.arcs.len() - 1)
        }
        _ => {
            let middle = centres().sum::<DVec2>() / balls.len() as f64;
            let reach = balls
                .iter()
                .map(|ball| middle.distance(ball.position.into()) + ball.radius)
                .fold(0.0, f64::max);
            let mut ring = Ring::new(middle.into(), reach + radius);
            (ring.spin, ring.friction) = (dice.pick(&[0.5, -2.0]), dice.pick(&[None, Some(0.6)]));
            scene.rings.push(ring);
            format!("ring.{}", scene.rings.len() - 1)
        }
    };
    let spin = dice.pick(&[0.0, -1.0]);
    change_sometimes(scene, dice, format!("{key}.spin"), spin);
}

fn add_source(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let (point, radius) = near_a_ball(balls, dice);
    let mut source = Source::new(point.into(), radius, dice.pick(&[2.0, 10.0, 1e6]));
    if dice.pick(&[true, false]) {
        (source.position, source.region) =
            (None, Some([point - 3.0 * radius, point + 3.0 * radius].map(Into::into)));
        source.radius = Some([0.6 * radius, radius]);
    }
    (source.velocity, source.speed) =
        (dice.pick(&[[0.0; 2], [1.0, 0.0], [0.0, -2.0]]), dice.pick(&[0.0, 0.5]));
    (source.count, source.mass) = (Some(dice.pick(&[3, 12])), balls[0].mass);
    let rate = dice.pick(&[0.0, 20.0]);
    change_sometimes(scene, dice, format!("source.{}.rate", scene.sources.len()), rate);
    scene.sources.push(source);
}

fn add_sink(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let (point, radius) = near_a_ball(balls, dice);
    let region = [point - 3.0 * radius, point + 2.0 * radius].map(Into::into);
    scene.sinks.push(dice.pick(&[Sink::new(region), Sink::pocket(point.into(), 3.0 * radius)]));
}

/// A gate that is far longer than the scene, unless the box wraps.
fn add_gate(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let (point, radius) = near_a_ball(balls, dice);
    let along = dice.pick(&[DVec2::X, DVec2::Y, DVec2::new(0.6, 0.8)]);
    let half = if scene.sides.wraps() == [false; 2] { 1e4 } else { radius };
    scene.gates.push(Gate::new(vec![
        (point - along * half).into(),
        point.into(),
        (point + along * half).into(),
    ]));
}

fn add_growth(scene: &mut Scene, _: &[BallState], dice: &mut Dice) {
    scene.growth = dice.pick(&[0.01, 0.2, 0.2, -0.3]);
    let rate = dice.pick(&[0.0, -0.1, 0.1]);
    change_sometimes(scene, dice, "growth".into(), rate);
}
