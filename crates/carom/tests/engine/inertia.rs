//! New spins and masses in a run, and a push off centre.

use carom::statistics::{Averages, lost_energy};
use carom::{Goal, Stop, World};

use crate::{assert_opens_again, built_in, digest, world};

const ON_A_FLOOR: &str = "gravity = [0, -10]\nfriction = 0.5\nbox.floor = 0
    ball = [{ position = [0, 0.5], radius = 0.5, mass = 2 }]";

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

/// A sphere that is set spinning on a rough floor ends rolling at 2/7 of its rim's speed.
#[test]
fn new_spin_makes_a_ball_roll_off() {
    let mut world = world(ON_A_FLOOR);
    world.advance_to(1.0).unwrap();
    world.set_spins(&[-14.0]).unwrap();
    assert_near(world.work(), 0.5 * 0.4 * 2.0 * 7.0 * 7.0);
    world.advance_to(3.0).unwrap();
    assert_near(world.balls()[0].velocity[0], 2.0);
    assert_near(world.energy_error(), 0.0);
}

#[test]
fn push_at_the_centre_of_percussion_loses_nothing_to_friction() {
    let mut world = world(ON_A_FLOOR);
    world.push_at(0, [6.0, 0.0], [-0.3, 0.7]).unwrap();
    world.advance_to(1.0).unwrap();
    assert_near(world.balls()[0].velocity[0], 3.0);
    assert_near(world.work(), 0.5 * 1.4 * 2.0 * 9.0);
    assert_near(lost_energy(&world), 0.0);
}

#[test]
fn push_gives_a_welded_body_its_moment() {
    let mut world = world(
        "sticky = true\nball = [{ position = [0, 0], radius = 1, velocity = [1, 0] }, { position = [3, 0], radius = 1 }]",
    );
    world.advance_to(2.0).unwrap();
    assert!(world.set_spins(&[1.0, 0.0]).unwrap_err().message().contains("welded"));
    world.push_at(1, [0.0, 2.0], [4.25, 0.0]).unwrap();
    assert_near(world.angular_momentum(), 4.25 * 2.0);
}

/// A mass of 3 at 1 m/s sends one of 1 off at 2 × 3 / (3 + 1) m/s.
#[test]
fn new_mass_counts_from_then_on() {
    let mut world = world(
        "ball = [{ position = [0, 0], radius = 1, velocity = [1, 0] }, { position = [5, 0], radius = 1 }]",
    );
    world.advance_to(1.0).unwrap();
    world.set_masses(&[3.0, 1.0]).unwrap();
    assert_opens_again(&world, "a new mass");
    world.advance_to(4.0).unwrap();
    assert_near(world.balls()[1].velocity[0], 1.5);
    assert_near(world.work(), 1.0);
    assert_near(Averages::over_run(&world).unwrap().temperature, (0.5 + 3.0 * 1.5) / 4.0 / 2.0);
}

#[test]
fn floor_carries_the_new_weight_of_a_heap() {
    let mut world = world(
        "gravity = [0, -10]\nrestitution = 0.3\nbox = { left = 0, right = 3, floor = 0, ceiling = 6 }
        fill = [{ count = 120, radius = [0.12, 0.15], arrangement = 'random' }]",
    );
    assert_eq!(world.advance(Goal::time(60.0).or_rest()).unwrap(), Stop::Rest);
    let (masses, lost): (Vec<f64>, _) =
        ((0..120).map(|ball| f64::from(1 + ball % 3)).collect(), lost_energy(&world));
    world.set_masses(&masses).unwrap();
    assert_near(lost_energy(&world), lost);
    assert_opens_again(&world, "a heap with new masses");
    world.advance_to(world.time() + 3.0).unwrap();
    let on_floor = world.supports().into_iter().filter(|support| world.name(support.other) == "floor");
    let weight: f64 = on_floor.map(|support| support.force).sum();
    assert!((weight / 2400.0 - 1.0).abs() < 0.02, "{weight}");
}

#[test]
fn bad_edits_change_nothing() {
    let mut world = world(
        "ball = [{ name = 'A', position = [0, 0], radius = 1, turns = false },
            { position = [5, 0], radius = 1, held = true }, { position = [9, 0], radius = 1 }]",
    );
    let before = world.snapshot();
    let refusals = [
        (world.set_spins(&[1.0, 0.0, 1.0]), "a block"),
        (world.set_spins(&[0.0, 1.0, 0.0]), "held"),
        (world.set_spins(&[0.0, 0.0, f64::NAN]), "at most"),
        (world.set_spins(&[0.0]), "1 spins for 3 balls"),
        (world.set_masses(&[0.0, 2.0, 2.0]), "\"A\""),
        (world.set_masses(&[2.0, 2.0, f64::NAN]), "mass"),
        (world.push_at(2, [1.0, 0.0], [9.0, 1.1]), "within 1 m"),
        (world.push_at(2, [1.0, 0.0], [f64::NAN, 0.0]), "within 1 m"),
        (world.push_at(3, [1.0, 0.0], [0.0, 0.0]), "no ball 3"),
    ];
    for (outcome, words) in refusals {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(world.snapshot(), before);
    world.set_masses(&[1.0, 5.0, 1.0]).unwrap();
    assert!(world.balls()[1].is_held && world.balls()[1].mass == 5.0);
}

#[test]
fn worlds_side_by_side_end_as_they_would_alone() {
    let start = ["gas", "two-balls", "cradle"].map(built_in);
    for threads in [1, 3] {
        let mut together = start.clone();
        World::advance_all(&mut together.each_mut(), Goal::time(0.5), threads, &mut || true).unwrap();
        for (world, mut alone) in together.iter().zip(start.clone()) {
            alone.advance_to(0.5).unwrap();
            assert_eq!((digest(world), world.time()), (digest(&alone), 0.5));
        }
        together[2].advance_to(2.0).unwrap();
        let refusal = World::advance_all(&mut together.each_mut(), Goal::time(1.0), threads, &mut || true);
        assert!(
            refusal.unwrap_err().message().starts_with("world 2 cannot run to 1 s")
                && together[0].time() == 0.5
        );
    }
}

#[test]
fn new_masses_and_spins_move_no_ball_of_a_flowing_heap() {
    let mut world = built_in("pile");
    world.advance_to(1.0).unwrap();
    let places =
        |world: &World| world.iter_balls().map(|ball| (ball.position, ball.is_stepped)).collect::<Vec<_>>();
    let (before, lost) = (places(&world), lost_energy(&world));
    assert!(before.iter().filter(|(_, is_stepped)| *is_stepped).count() > 300);
    world.set_masses(&[2.0; 500]).unwrap();
    world.set_spins(&[3.0; 500]).unwrap();
    assert_eq!(places(&world), before);
    assert_near(lost_energy(&world), lost);
    assert_opens_again(&world, "a flowing heap with new masses");
    world.advance_to(1.1).unwrap();
    // The balls are smooth, so they keep their spins.
    world.iter_balls().for_each(|ball| assert_near(ball.spin, 3.0));
}

/// The same forces, scaled, still hold the heap.
#[test]
fn a_rough_heap_stays_where_it_is_when_all_its_masses_are_scaled() {
    for (seed, mass) in [(1, 1.001), (2, 2.0), (3, 0.5), (4, 3.0)] {
        let mut world = world(&format!(
            "gravity = [0, -10]\nrestitution = 0.3\nfriction = 0.5\nbox = {{ left = 0, right = 1.5, floor = 0, ceiling = 3 }}
            fill = [{{ count = 200, radius = [0.04, 0.06], arrangement = 'random', seed = {seed} }}]"
        ));
        world.advance_to(20.0).unwrap();
        let before = world.balls();
        world.set_masses(&[mass; 200]).unwrap();
        world.advance_to(21.0).unwrap();
        for (new, old) in world.iter_balls().zip(before).filter(|(_, old)| old.velocity == [0.0; 2]) {
            let way = glam::DVec2::from(new.position).distance(old.position.into());
            assert!(way < 1e-3 * old.radius, "{way} m with seed {seed}");
        }
    }
}
