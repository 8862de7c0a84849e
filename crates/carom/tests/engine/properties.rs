//! What must hold for every scene, tried on seeded random ones.

use carom::scene::Sides;
use carom::summary::Summary;
use carom::{Goal, Scene, Stop, World};

use crate::random_scene::{Dice, random_course, random_scene, seeds};
use crate::{assert_opens_again, deepest_overlap, deepest_overlap_in, digest, distance};

/// Far more work than a sample's stretch of any scene here takes; a run that needs it has hung.
const HANG: u64 = 400_000_000;

fn assert_sound(scene: &Scene, seed: u64) {
    let mut world = World::new(scene).unwrap();
    let mut energy = world.energy();
    let weight = world.iter_balls().map(|ball| ball.mass * distance(scene.gravity, [0.0; 2])).sum::<f64>();
    for sample in 1..=60 {
        let stop = world.advance(Goal::time(f64::from(sample) * 0.0503).or_events(HANG));
        assert_eq!(stop, Ok(Stop::Time), "seed {seed}");
        let (time, mut allowance) = (world.time(), 1e-9 * world.initial_energy().abs().max(1.0));
        if world.stepped() > 0.0 {
            let overlap = deepest_overlap_in(&world, |radius| radius);
            assert!(overlap <= 1e-3, "seed {seed}: overlap of {overlap:e} radii at {time}");
            // The lift out of the deepest overlaps of a few layers.
            allowance += weight * 1e-3;
        } else {
            let is_sliding =
                world.supports().iter().any(|support| !matches!(support.other, carom::Body::Side(_)));
            let (overlap, limit) = (deepest_overlap(&world), if is_sliding { 1e-7 } else { 1e-11 });
            assert!(overlap <= limit, "seed {seed}: overlap {overlap:e} at {time}");
        }
        let before = std::mem::replace(&mut energy, world.energy());
        assert!(energy <= before + allowance, "seed {seed}: {before} J became {energy} J at {time}");
    }
    assert_opens_again(&world, &format!("seed {seed}"));
}

/// Every other one has obstacles, friction or a table.
fn any_scene(seed: u64) -> Scene {
    if seed.is_multiple_of(2) { random_scene(seed / 2) } else { random_course(seed / 2) }
}

#[test]
fn random_scenes_never_overlap_escape_gain_energy_hang_or_fail() {
    seeds(400).for_each(|seed| assert_sound(&any_scene(seed), seed));
}

/// Rare turns that a few hundred scenes do not take.
#[test]
fn nor_do_these() {
    let turns = [
        11_985, // A ball rolls a hair out of a corner, again and again.
        19_453, // A crowd that is solved directly leaves friction on an unloaded contact.
        30_669, // Without gravity, a ball in a ring stops dead in a wedge.
        32_079, // A ball that rubs on a peg leaves it in the middle of an interval.
        61_663, // Without gravity, a crowd stops dead, and its next step is endless.
    ];
    turns.into_iter().for_each(|seed| assert_sound(&any_scene(seed), seed));
}

#[test]
fn free_balls_keep_their_momentum() {
    let mut impacts = 0;
    for seed in seeds(300) {
        let mut scene = random_scene(seed);
        (scene.sides, scene.gravity) = (Sides::default(), [0.0; 2]);
        // Aim them all at the middle.
        for ball in &mut scene.balls {
            ball.velocity =
                [0, 1].map(|axis| 0.1 * ball.velocity[axis] + [1.0, 2.5][axis] - ball.position[axis]);
        }
        let size: f64 = scene.balls.iter().map(|ball| ball.mass * distance(ball.velocity, [0.0; 2])).sum();
        let mut world = World::new(&scene).unwrap();
        let before = Summary::of(&world).momentum;
        world.advance_to(5.0).unwrap();
        assert!(distance(before, Summary::of(&world).momentum) <= 1e-12 * size, "seed {seed}");
        impacts += world.impact_counts().pair;
    }
    assert!(impacts > 1000);
}

/// Compares `scene` with `image` after four impacts, where `original` undoes the change to a ball's index and
/// to a vector.
fn assert_same_motion(
    scene: &Scene,
    image: &Scene,
    original: impl Fn(usize, [f64; 2]) -> (usize, [f64; 2]),
    seed: u64,
) {
    let (mut world, mut other) = (World::new(scene).unwrap(), World::new(image).unwrap());
    let mut scout = world.clone();
    let times: Vec<f64> =
        (0..5).map(|_| scout.next_impact(20.0).unwrap().map_or(20.0, |impact| impact.time)).collect();
    let time = 0.5 * (times[3] + times[4]);
    world.advance_to(time).unwrap();
    other.advance_to(time).unwrap();
    let balls = world.balls();
    for (index, ball) in other.balls().iter().enumerate() {
        let ((twin, position), (_, velocity)) =
            (original(index, ball.position), original(index, ball.velocity));
        assert!(distance(position, balls[twin].position) < 1e-10, "seed {seed}");
        assert!(distance(velocity, balls[twin].velocity) < 1e-10, "seed {seed}");
    }
}

/// A random scene that also has a row of touching balls, so that contact sets are part of the test.
fn scene_with_a_row(seed: u64) -> Scene {
    let mut scene = random_scene(seed);
    let mut dice = Dice::new(seed);
    let mut x = 0.0;
    for ball in scene.balls.iter_mut().take(3) {
        ball.velocity = [dice.between(-1.0, 1.0), dice.between(-1.0, 1.0)];
        ball.radius = 0.25;
        ball.position = [x + 0.25, -0.25];
        x += 0.5;
    }
    scene.sides.floor = Some(-0.5);
    scene
}

#[test]
fn the_order_of_the_balls_matters_only_to_rounding() {
    for seed in seeds(300) {
        let scene = if seed % 2 == 0 { random_scene(seed) } else { scene_with_a_row(seed) };
        let mut reversed = scene.clone();
        reversed.balls.reverse();
        assert_same_motion(&scene, &reversed, |index, vector| (scene.balls.len() - 1 - index, vector), seed);
    }
}

#[test]
fn a_mirrored_scene_moves_as_the_mirror_image() {
    let flip = |[x, y]: [f64; 2]| [-x, y];
    for seed in seeds(300) {
        let scene = if seed % 2 == 0 { random_scene(seed) } else { scene_with_a_row(seed) };
        let mut mirrored = scene.clone();
        mirrored.gravity = flip(scene.gravity);
        (mirrored.sides.left, mirrored.sides.right) =
            (scene.sides.right.map(|x| -x), scene.sides.left.map(|x| -x));
        for ball in &mut mirrored.balls {
            (ball.position, ball.velocity) = (flip(ball.position), flip(ball.velocity));
        }
        assert_same_motion(&scene, &mirrored, |index, vector| (index, flip(vector)), seed);
    }
}

#[test]
fn slicing_time_and_resuming_snapshots_change_no_bit() {
    const END: f64 = 1.8;
    for seed in seeds(100) {
        let mut whole = World::new(&any_scene(seed)).unwrap();
        let mut sliced = whole.clone();
        whole.advance_to(END).unwrap();

        let mut dice = Dice::new(seed);
        while sliced.time() < END {
            let goal = Goal::time((sliced.time() + dice.between(0.0, 0.05)).min(END));
            let goal = dice.pick(&[goal, goal.or_impact(), goal.or_events(3)]);
            sliced.advance(goal).unwrap();
            if dice.between(0.0, 1.0) < 0.3 {
                sliced = World::resume(&sliced.snapshot()).unwrap();
            }
        }
        sliced.advance_to(END).unwrap();
        assert_eq!(digest(&sliced), digest(&whole), "seed {seed}");
        assert_eq!(sliced.snapshot(), whole.snapshot(), "seed {seed}");
    }
}

#[test]
fn an_impacts_impulses_account_for_its_velocities() {
    for seed in seeds(60) {
        let mut world = World::new(&scene_with_a_row(seed)).unwrap();
        let masses: Vec<f64> = world.balls().iter().map(|ball| ball.mass).collect();
        for _ in 0..300 {
            let Some(impact) = world.next_impact(3.0).unwrap() else { break };
            for ball in &impact.balls {
                let (mut velocity, mut size) = (glam::DVec2::from(ball.before), 1.0);
                for contact in &impact.contacts {
                    let sign = f64::from(contact.other == carom::Body::Ball(ball.ball))
                        - f64::from(contact.ball == ball.ball);
                    let change = sign * contact.impulse / masses[ball.ball];
                    velocity += glam::DVec2::from(contact.normal) * change;
                    size += change.abs();
                }
                assert!(distance(velocity.into(), ball.after) < 1e-9 * size, "seed {seed}: {impact:?}");
            }
        }
    }
}

#[test]
fn ten_thousand_drops_all_come_to_rest() {
    let mut dice = Dice::new(2);
    let mut scene = Scene::built_in("two-balls").unwrap();
    for drop in 0..10_000 {
        let offset = match drop % 4 {
            0 => dice.between(0.0, 0.01),
            1 if drop % 100 == 1 => 1e-9,
            1 => libm::pow(10.0, dice.between(-9.0, -2.0)),
            _ => dice.between(0.0, 1.8),
        };
        let start = [2.0 + offset * dice.pick(&[-1.0, 1.0]), dice.between(0.6, 2.8)];
        scene.balls[0].position = start;
        let mut world = World::new(&scene).unwrap();
        world.release().unwrap();
        assert_eq!(
            world.advance(Goal::time(60.0).or_rest().or_events(HANG)),
            Ok(Stop::Rest),
            "from {start:?}"
        );
        assert!(
            world.balls().iter().all(|ball| ball.velocity == [0.0; 2]) && deepest_overlap(&world) <= 1e-11,
            "from {start:?}"
        );
    }
}

#[test]
fn a_gravity_that_underflows_does_not_stall_the_clock() {
    let mut world = crate::world(
        "gravity = [5e-324, 0]\nbox = { left = 0, right = 9, floor = 0, ceiling = 9 }\nfill = [{ count = 100, radius = 0.1 }]",
    );
    assert_eq!(world.advance(Goal::time(1.0).or_events(10_000)), Ok(Stop::Time));
}
