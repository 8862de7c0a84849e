//! What must hold for every driven scene, tried on seeded random ones.

use carom::summary::Summary;
use carom::{Goal, JointKind, Scene, Stop, World};
use glam::DVec2;

use crate::driven_scene::driven_scene;
use crate::random_scene::{Dice, random_scene, seeds};
use crate::{assert_opens_again, deepest_overlap, deepest_overlap_in, distance};

/// The events in a slice of a run. One that needs a hundred of them between two samples has hung.
const SLICE: u64 = 1_000_000;

/// The energy that lifts every layer of a heap by the deepest overlap that a crowd may have, under all that presses on it.
fn lift_of_a_crowd(world: &World) -> f64 {
    let (gravity, balls) = (DVec2::from(world.settings().gravity), world.balls());
    let centres = || balls.iter().map(|ball| DVec2::from(ball.position));
    let extent =
        centres().fold(DVec2::NEG_INFINITY, DVec2::max) - centres().fold(DVec2::INFINITY, DVec2::min);
    let largest = balls.iter().map(|ball| ball.radius).fold(0.0, f64::max);
    let on_pistons = world
        .sides()
        .into_iter()
        .filter_map(|side| Some((side.force + side.mass? * gravity[side.side.axis()]).abs()));
    let load = balls.iter().map(|ball| ball.mass * gravity.length()).chain(on_pistons).sum::<f64>();
    1e-3 * load * (extent.length() + largest).max(1.0)
}

fn assert_sound(seed: u64) {
    let scene = driven_scene(seed);
    let mut world = World::new(&scene).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let largest = world.iter_balls().map(|ball| ball.radius).fold(0.0, f64::max);
    let (mut lowest, mut size, mut lift) = (world.energy(), 1.0f64, 0.0f64);
    for sample in 1..=60 {
        let goal = Goal::time(f64::from(sample) * 0.0503).or_events(SLICE);
        let (mut stop, mut slices) = (world.advance(goal), 1);
        while stop == Ok(Stop::Events) && slices < 100 {
            (stop, slices) = (world.advance(goal), slices + 1);
        }
        let (time, was_stepped) = (world.time(), world.stepped() > 0.0);
        assert_eq!(stop, Ok(Stop::Time), "seed {seed} at {time}");
        let (overlap, limit) = if was_stepped {
            (deepest_overlap_in(&world, |radius| radius), 1e-3)
        } else {
            (deepest_overlap(&world), 2e-7)
        };
        assert!(overlap <= limit, "seed {seed}: an overlap of {overlap:e} at {time}");
        for joint in world.joints() {
            let stretch = distance(joint.ends[0], joint.ends[1]) - joint.length;
            let error = if joint.kind == JointKind::String { stretch } else { stretch.abs() };
            assert!(
                error <= if was_stepped { 1e-3 * largest } else { 2e-7 },
                "seed {seed}: {joint:?} is off by {error:e} at {time}"
            );
        }
        let energy = world.energy() - world.work() - world.heat();
        let terms = world.sides().into_iter().flat_map(|side| [side.work, side.heat]).chain([
            world.energy(),
            world.work(),
            world.heat(),
        ]);
        (size, lift) =
            (terms.fold(size, |size, term| size.max(term.abs())), lift.max(lift_of_a_crowd(&world)));
        let allowance = 1e-9 * size + if was_stepped { lift } else { 0.0 };
        assert!(energy <= lowest + allowance, "seed {seed}: {lowest} J became {energy} J at {time}");
        lowest = lowest.min(energy);
    }
    assert_opens_again(&world, &format!("seed {seed}"));
}

#[test]
fn driven_scenes_never_overlap_gain_energy_hang_or_fail() {
    seeds(100).for_each(assert_sound);
}

#[test]
fn driven_scenes_end_on_the_same_bits_however_they_are_sliced_and_saved() {
    for seed in seeds(40) {
        let (scene, mut dice) = (driven_scene(seed), Dice::new(seed));
        let (mut whole, mut sliced) = (World::new(&scene).unwrap(), World::new(&scene).unwrap());
        let end = 1.5;
        whole.advance_to(end).unwrap();
        while sliced.time() < end {
            let goal = Goal::time((sliced.time() + dice.between(0.0, 0.3)).min(end));
            sliced.advance(dice.pick(&[goal, goal, goal, goal.or_impact(), goal.or_events(30)])).unwrap();
            sliced = World::resume(&sliced.snapshot()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
        sliced.advance_to(end).unwrap();
        assert!(Summary::of(&sliced) == Summary::of(&whole), "seed {seed}");
    }
}

/// Loose elastic balls with the sides, the bath and the changes of a driven scene.
fn elastic_scene(seed: u64) -> Scene {
    let (driven, mut scene) = (driven_scene(5 * seed), random_scene(5 * seed));
    (scene.restitution, scene.rest_speed, scene.floor_resistance) = (1.0, 0.0, 0.0);
    // The shared law can lose energy where several contacts meet.
    scene.impact_law = carom::scene::ImpactLaw::Wave;
    (scene.sides, scene.side, scene.bath, scene.changes) =
        (driven.sides, driven.side, driven.bath, driven.changes);
    scene.changes.retain(|change| {
        change
            .set
            .iter()
            .all(|(key, _)| ["side", "gravity", "bath"].iter().any(|table| key.starts_with(table)))
    });
    for side in [&mut scene.side.left, &mut scene.side.right, &mut scene.side.floor, &mut scene.side.ceiling]
    {
        side.iter_mut().for_each(|side| side.restitution = None);
    }
    scene.balls.truncate(8);
    scene
}

#[test]
fn where_nothing_dissipates_the_account_closes() {
    let mut driven = 0;
    for seed in seeds(60) {
        let mut world = World::new(&elastic_scene(seed)).unwrap();
        world.advance_to(1.3).unwrap();
        let size = [world.initial_energy(), world.energy(), world.work(), world.heat()]
            .map(f64::abs)
            .into_iter()
            .fold(0.0, f64::max);
        let lost = carom::statistics::lost_energy(&world);
        assert!(lost.abs() <= 1e-9 * size, "seed {seed}: {lost} J of {size} J");
        driven += usize::from(world.work() != 0.0 || world.heat() != 0.0);
    }
    assert!(driven > 30 || std::env::var("CAROM_SEEDS").is_ok());
}
