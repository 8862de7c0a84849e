//! Doors that open and close, and obstacles that change their material, during a run.

use carom::{Goal, World};

use crate::random_scene::{Dice, seeds};
use crate::{digest, distance, world};

fn assert_ball_is_at(world: &mut World, time: f64, position: [f64; 2]) {
    let mut resumed = World::resume(&world.snapshot()).unwrap();
    world.advance_to(time).unwrap();
    resumed.advance_to(time).unwrap();
    assert!(distance(world.balls()[0].position, position) < 1e-9, "{:?}", world.balls()[0]);
    assert_eq!(digest(&resumed), digest(world));
}

#[test]
fn a_ball_lands_on_a_door_that_it_has_passed_on_the_same_parabola() {
    let mut world = world(
        "gravity = [0, -2]\nball = [{ position = [0, 0], velocity = [0, 4], radius = 0.5 }]\n\
         rail = [{ points = [[-1, 2.5], [1, 2.5]], solid = false }]",
    );
    world.advance_to(2.0).unwrap();
    world.set("rail.0.solid", true).unwrap();
    // A smaller ball changes the scale of the tolerances, for which the surfaces are built again.
    world.add_ball(&carom::scene::Ball::new([50.0, 0.0], 1e-3)).unwrap();
    // The ball falls from y = 4 to y = 3 in a second, and is back at the top after another.
    assert_ball_is_at(&mut world, 4.0, [0.0, 4.0]);
}

#[test]
fn a_ring_that_closes_around_a_ball_keeps_it_in() {
    let mut world = world(
        "ball = [{ position = [-9, 0], velocity = [1, 0], radius = 1 }]\n\
         ring = [{ position = [0, 0], radius = 5, solid = false }]",
    );
    world.advance_to(9.0).unwrap();
    world.set("ring.0.solid", true).unwrap();
    assert_ball_is_at(&mut world, 15.0, [2.0, 0.0]);
}

#[test]
fn an_open_door_uncovers_the_end_of_the_rail_that_it_met() {
    // The door is in line with the rail, or crosses its end.
    for door in ["[[0, 0], [5, 0]]", "[[5, -1], [5, 1]]"] {
        let mut world = world(&format!(
            "ball = [{{ position = [-2, 0], velocity = [1, 0], radius = 1 }}]\n\
             rail = [{{ points = {door} }}, {{ points = [[5, 0], [9, 0]], restitution = 0.5 }}]"
        ));
        world.advance_to(0.5).unwrap();
        world.set("rail.0.solid", false).unwrap();
        // The ball meets the end at x = 4 and t = 6.
        assert_ball_is_at(&mut world, 8.0, [3.0, 0.0]);
    }
}

#[test]
fn a_trapdoor_drops_its_own_ball_and_no_other() {
    let mut world = world(
        "gravity = [0, -2]\nball = [{ position = [0, 1], radius = 1 }, { position = [10, 1], radius = 1 }]\n\
         rail = [{ points = [[-5, 0], [5, 0]] }, { points = [[5, 0], [15, 0]] }]",
    );
    world.advance_to(1.0).unwrap();
    world.set("rail.0.solid", false).unwrap();
    assert_ball_is_at(&mut world, 3.0, [0.0, -3.0]);
    assert_eq!(world.balls()[1].position, [10.0, 1.0]);
}

#[test]
fn a_sliding_ball_starts_to_roll_when_its_rail_becomes_rough() {
    let mut world = world(
        "gravity = [0, -10]\nball = [{ position = [0, 1], velocity = [7, 0], radius = 1 }]\n\
         rail = [{ points = [[-5, 0], [100, 0]] }]",
    );
    world.advance_to(1.0).unwrap();
    world.set("rail.0.friction", 0.2).unwrap();
    // A solid sphere slows at μg to 5/7 of its speed, which takes a second and 6 m.
    assert_ball_is_at(&mut world, 3.0, [18.0, 1.0]);
}

/// A gas in a box with a jagged wall of 40 doors. `door` says whether each is solid, or is `None` to leave it out.
fn gas_with_doors(seed: u64, periodic: bool, door: impl Fn(usize) -> Option<bool>) -> World {
    let mut dice = Dice::new(seed);
    let points: Vec<[f64; 2]> = (0..=40).map(|k| [dice.pick(&[10.0, 10.3]), f64::from(k) * 0.5]).collect();
    let rail = |k: usize| Some(format!("[[rail]]\npoints = {:?}\nsolid = {}\n", &points[k..k + 2], door(k)?));
    let rails: String = (0..40).filter_map(rail).collect();
    world(&format!(
        "box = {{ left = 0, right = 20, floor = 0, ceiling = 20, periodic = {periodic} }}\n\
         fill = [{{ count = 150, radius = 0.15, region = [[0, 0], [9, 20]], speed = 2, seed = {seed} }}]\n{rails}"
    ))
}

#[test]
fn doors_that_have_changed_act_as_in_a_scene_with_only_the_solid_ones() {
    for seed in seeds(6) {
        let mut dice = Dice::new(seed + 100);
        let solid: Vec<[bool; 2]> = (0..40).map(|_| [(); 2].map(|()| dice.pick(&[true, false]))).collect();
        let mut changed = gas_with_doors(seed, seed % 2 == 0, |k| Some(solid[k][0]));
        let mut plain = gas_with_doors(seed, seed % 2 == 0, |k| solid[k][1].then_some(true));
        (0..40).for_each(|k| changed.set(&format!("rail.{k}.solid"), solid[k][1]).unwrap());
        changed.advance_to(10.0).unwrap();
        plain.advance_to(10.0).unwrap();
        assert!(changed.balls() == plain.balls(), "seed {seed}");
    }
}

#[test]
fn doors_that_open_and_close_in_a_gas_give_the_same_bits_through_snapshots() {
    for seed in seeds(4) {
        let (mut dice, mut world) = (Dice::new(seed), gas_with_doors(seed, seed % 2 == 0, |_| Some(true)));
        let mut saved = world.clone();
        for step in 1..=100 {
            let (key, solid) =
                (format!("rail.{}.solid", dice.between(0.0, 12.0) as usize), dice.pick(&[true, false]));
            for world in [&mut world, &mut saved] {
                world.advance_to(f64::from(step) * 0.2).unwrap();
                world.set(&key, solid).unwrap();
            }
            saved = World::resume(&saved.snapshot()).unwrap();
        }
        assert_eq!(digest(&saved), digest(&world), "seed {seed}");
    }
}

#[test]
fn a_door_leaves_distant_balls_alone() {
    let scene = "gravity = [0, -10]\nrestitution = 0.5\nbox = { left = 0, right = 30, floor = 0 }\n\
                 fill = [{ count = 12, radius = 0.4, region = [[0, 0], [3, 9]], arrangement = 'random' }]\n\
                 rail = [{ points = [[10, 90], [20, 90]] }]";
    let (mut changed, mut unchanged) = (world(scene), world(scene));
    changed.advance_to(0.123).unwrap();
    changed.set("rail.0.solid", false).unwrap();
    changed.advance(Goal::time(1.0)).unwrap();
    unchanged.advance(Goal::time(1.0)).unwrap();
    assert!(changed.balls() == unchanged.balls());
}
