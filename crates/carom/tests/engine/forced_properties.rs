//! What must hold for every scene with forces, tried on seeded random ones.

use carom::summary::Summary;
use carom::{Body, ForceKind, Goal, Joint, JointKind, Stop, World};
use glam::DVec2;

use crate::forced_scene::forced_scene;
use crate::random_scene::{Dice, seeds};
use crate::{assert_opens_again, deepest_overlap, deepest_overlap_in, distance};

/// Far more work than a sample's stretch of any scene here takes; a run that needs it has hung.
const HANG: u64 = 100_000_000;

/// How much longer than its length a string or a rod is, over its pulleys.
fn stretch(world: &World, joint: &Joint) -> f64 {
    let over =
        if let Some(Body::String(index)) = joint.id { &world.scene().strings[index].over[..] } else { &[] };
    let way: Vec<[f64; 2]> = [&joint.ends[..1], over, &joint.ends[1..]].concat();
    way.windows(2).map(|ends| distance(ends[0], ends[1])).sum::<f64>() - joint.length
}

/// The energy that moves every ball by the deepest overlap that a crowd may have in each layer, against all that pulls it.
pub fn lift_of_a_crowd(world: &World) -> f64 {
    let (gravity, balls) = (DVec2::from(world.settings().gravity), world.balls());
    let centres = || balls.iter().map(|ball| DVec2::from(ball.position));
    let extent =
        centres().fold(DVec2::NEG_INFINITY, DVec2::max) - centres().fold(DVec2::INFINITY, DVec2::min);
    let largest = balls.iter().map(|ball| ball.radius).fold(0.0, f64::max);
    let pistons = world
        .sides()
        .into_iter()
        .filter_map(|side| Some((side.force + side.mass? * gravity[side.side.axis()]).abs()));
    use ForceKind::{Applied, Attraction, Drag, Spring, Weight};
    let forces = world.free_bodies().into_iter().flat_map(|body| body.forces);
    let pulls = forces.filter(|force| matches!(force.kind, Weight | Attraction | Applied | Spring | Drag));
    let load: f64 = pulls.map(|force| distance(force.vector, [0.0; 2])).chain(pistons).sum();
    1e-3 * load * (extent.length() + largest).max(1.0)
}

fn assert_nothing_overlaps_or_stretches(world: &World, about: &str) {
    let was_stepped = world.stepped() > 0.0;
    let largest = world.iter_balls().map(|ball| ball.radius).fold(0.0, f64::max);
    let (overlap, limit) = if was_stepped {
        (deepest_overlap_in(world, |radius| radius), 1e-3)
    } else {
        (deepest_overlap(world), 2e-7)
    };
    assert!(overlap <= limit, "{about}: an overlap of {overlap:e}");
    let most = if was_stepped { 1e-3 * largest } else { 2e-7 };
    for joint in world.joints().iter().filter(|joint| joint.kind != JointKind::Spring) {
        let error =
            if joint.kind == JointKind::String { stretch(world, joint) } else { stretch(world, joint).abs() };
        assert!(error <= most, "{about}: {joint:?} is off by {error:e}");
    }
    for (ball, point) in world.iter_balls().flat_map(|ball| {
        world.scene().strings.iter().flat_map(|string| &string.over).map(move |&point| (ball, point))
    }) {
        assert!(
            distance(ball.position, point) >= ball.radius - most,
            "{about}: a ball is on the pulley at {point:?}"
        );
    }
}

fn assert_forces_add_up(world: &World, about: &str) {
    let bodies = world.free_bodies();
    // A light ball feels the rounding of the forces on a heavy one that it touches.
    let pulls = bodies
        .iter()
        .flat_map(|body| body.forces.iter().map(|force| distance(force.vector, [0.0; 2]) / body.mass));
    let pull = pulls.fold(1e-3, f64::max);
    for (ball, body) in bodies.iter().enumerate() {
        let error = distance(body.net_force().map(|force| force / body.mass), body.acceleration);
        let share = if world.stepped() > 0.0 { 1e-3 } else { 1e-8 };
        assert!(error <= share * pull, "{about}: ball {ball} is off by {error:e} m/s²: {body:?}");
    }
}

fn assert_sound(seed: u64) {
    let mut world = World::new(&forced_scene(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let (mut lowest, mut size, mut lift) = (world.energy(), 1.0f64, 0.0f64);
    for sample in 1..=30 {
        let stop = world.advance(Goal::time(f64::from(sample) * 0.0503).or_events(HANG));
        let about = format!("seed {seed} at {}", world.time());
        assert_eq!(stop, Ok(Stop::Time), "{about}");
        assert_nothing_overlaps_or_stretches(&world, &about);
        assert_forces_add_up(&world, &about);
        let forms = world.energies();
        let of_sides = world.sides().into_iter().flat_map(|side| [side.work, side.heat]);
        let terms =
            of_sides.chain([forms.kinetic, forms.gravitational, forms.spring, world.work(), world.heat()]);
        (size, lift) =
            (terms.fold(size, |size, term| size.max(term.abs())), lift.max(lift_of_a_crowd(&world)));
        let energy = world.energy() - world.work() - world.heat();
        let allowance = 1e-9 * size + if world.stepped() > 0.0 { lift } else { 0.0 };
        assert!(energy <= lowest + allowance, "{about}: {lowest} J became {energy} J");
        lowest = lowest.min(energy);
        let error = world.energy_error();
        assert!(
            world.stepped() > 0.0 || error.abs() <= 1e-3 * size,
            "{about}: {error} J of {size} J are unexplained"
        );
    }
    assert_opens_again(&world, &format!("seed {seed}"));
}

#[test]
fn forced_scenes_never_overlap_gain_energy_hang_or_fail() {
    seeds(60).for_each(assert_sound);
}

#[test]
fn forced_scenes_end_on_the_same_bits_however_they_are_sliced_and_saved() {
    for seed in seeds(25) {
        let (scene, mut dice, end) = (forced_scene(seed), Dice::new(seed), 1.2);
        let (mut whole, mut sliced) = (World::new(&scene).unwrap(), World::new(&scene).unwrap());
        whole.advance_to(end).unwrap();
        while sliced.time() < end {
            let goal = Goal::time((sliced.time() + dice.between(0.0, 0.3)).min(end));
            sliced.advance(dice.pick(&[goal, goal, goal, goal.or_impact(), goal.or_events(30)])).unwrap();
            sliced = World::resume(&sliced.snapshot()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
        sliced.advance_to(end).unwrap();
        assert_eq!(Summary::of(&sliced), Summary::of(&whole), "seed {seed}");
    }
}
