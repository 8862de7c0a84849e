//! Worlds large enough for threads, against the same worlds on one.

use carom::scene::Ball;
use carom::{Goal, Stop, World};

use crate::{deepest_overlap, world};

const BOX: &str = "[box]\nleft = 0\nright = 25\nfloor = 0\nceiling = 20\n";
/// Each ball is hit about 24 times a second.
const GAS: &str = "[[fill]]\ncount = 21000\nradius = 0.05\nspeed = 1\nseed = 2\n";

fn with_threads(mut world: World, threads: usize) -> World {
    world.set_threads(threads);
    world
}

/// A snapshot has every bit of the state and of the sums.
#[track_caller]
fn assert_same_on_any_threads(scene: &str, counts: &[usize], run: impl Fn(&mut World)) {
    let start = world(scene);
    let end = |threads: usize| {
        let mut world = with_threads(start.clone(), threads);
        run(&mut world);
        world.snapshot()
    };
    let expected = end(1);
    for &threads in counts {
        assert!(end(threads) == expected, "on {threads} threads");
    }
}

#[test]
fn a_gas_ends_on_the_same_bits_with_more_threads_than_cores() {
    let scene = format!("{BOX}periodic = true\n{GAS}");
    assert_same_on_any_threads(&scene, &[0, 2, 3, 64], |world| world.advance_to(0.3).unwrap());
}

#[test]
fn so_does_a_rough_mixture_under_gravity_between_thermal_sides() {
    let scene = format!(
        "gravity = [0, -0.2]\nrestitution = 0.98\nfriction = 0.05\n{BOX}\
         [side.floor]\ntemperature = 2\n[side.ceiling]\ntemperature = 0.5\n\
         [[peg]]\nposition = [12.5, 10]\nradius = 1\n{}",
        GAS.replace("0.05", "[0.03, 0.06]\narrangement = 'random'")
    );
    assert_same_on_any_threads(&scene, &[2, 7], |world| world.advance_to(0.4).unwrap());
}

#[test]
fn a_snapshot_goes_on_alike_under_another_number_of_threads() {
    let mut whole = with_threads(world(&format!("{BOX}{GAS}")), 1);
    let mut broken = with_threads(whole.clone(), 4);
    for (time, threads) in [(0.2, 1), (0.25, 3), (0.5, 2)] {
        broken.advance_to(time).unwrap();
        broken = with_threads(World::resume(&broken.snapshot()).unwrap(), threads);
    }
    whole.advance_to(0.5).unwrap();
    assert!(broken.snapshot() == whole.snapshot());
}

#[test]
fn interrupts_and_budgets_of_events_change_nothing() {
    let mut whole = with_threads(world(&format!("{BOX}periodic_x = true\n{GAS}")), 1);
    let mut broken = with_threads(whole.clone(), 3);
    assert_eq!(broken.advance_while(Goal::time(0.5), &mut || false), Ok(Stop::Interrupted));
    assert_eq!(broken.advance(Goal::time(0.5).or_events(150_000)), Ok(Stop::Events));
    assert!(broken.time() > 0.0 && broken.time() < 0.5);
    broken.advance_to(0.5).unwrap();
    whole.advance_to(0.5).unwrap();
    assert!(broken.snapshot() == whole.snapshot());
}

#[test]
fn changes_between_windows_are_taken_up() {
    let scene = format!(
        "{BOX}[[rail]]\npoints = [[12, 0], [12, 20]]\n{GAS}\
         [[change]]\ntime = 0.2\nset = {{ 'rail.0.solid' = false, restitution = 0.95 }}"
    );
    assert_same_on_any_threads(&scene, &[4], |world| {
        world.advance_to(0.4).unwrap();
        let place = world.balls()[7].position;
        world.remove_ball(7).unwrap();
        world.remove_ball(10_000).unwrap();
        world.advance_to(0.4001).unwrap();
        world.add_ball(&Ball::new(place, 0.03)).unwrap();
        world.push(99, [5.0, 0.0]).unwrap();
        world.advance_to(0.6).unwrap();
        assert!(world.next_impact(1.0).unwrap().is_some());
        world.advance_to(0.8).unwrap();
        world.set("gravity.1", -0.5).unwrap();
        world.advance_to(1.0).unwrap();
    });
}

#[test]
fn a_heap_ends_on_the_same_bits() {
    for friction in [0.0, 0.3] {
        let scene = format!(
            "gravity = [0, -9.81]\nrestitution = 0.1\nfriction = {friction}\n[box]\nleft = 0\nright = 61\nfloor = 0\n\
             [[fill]]\ncount = 4500\nradius = [0.049, 0.05]\nregion = [[0, 0], [61, 0.82]]\nspeed = 0.05"
        );
        assert_same_on_any_threads(&scene, &[2, 5], |world| {
            world.advance_to(0.12).unwrap();
            let stepped = world.iter_balls().filter(|ball| ball.is_stepped).count();
            assert!(stepped > 4000 && deepest_overlap(world) < 1e-3 * 0.049, "{stepped}");
        });
    }
}

#[test]
fn a_gas_with_one_pushed_ball_ends_on_the_same_bits_on_any_threads() {
    let scene =
        format!("{BOX}periodic = true\n[[ball]]\nposition = [1, 1]\nradius = 0.05\nforce = [9, 0]\n{GAS}");
    assert_same_on_any_threads(&scene, &[2], |world| world.advance_to(0.1).unwrap());
}
