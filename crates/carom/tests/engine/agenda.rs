//! Timed events of different kinds, which share one agenda: bursts, changes, and doors that wait to close.

use carom::scene::Ball;
use carom::{Goal, Stop};

use crate::{distance, world};

const PAIR: &str = "ball = [{ position = [-1, 0], radius = 0.5 }, { position = [1, 0], radius = 0.5 }]\n";

#[test]
fn a_burst_comes_before_a_change_of_the_same_moment() {
    let mut world = world(&format!(
        "{PAIR}burst = [{{ time = 1, balls = [0, 1], energy = 4 }}]\n\
         change = [{{ time = 1, set = {{ gravity = [0, -10] }} }}]"
    ));
    assert_eq!(world.next_impact(5.0).unwrap().map(|burst| burst.time), Some(1.0));
    assert_eq!(world.settings().gravity, [0.0; 2]);
    world.advance_to(2.0).unwrap();
    assert!(distance(world.balls()[1].position, [3.0, -5.0]) < 1e-12);
}

/// Ball k starts on the centre of peg k, and is clear of it after 1 m.
#[test]
fn each_of_many_waiting_doors_closes_when_its_own_ball_has_left() {
    let (count, speed) = (100, |k: usize| 1.0 + k as f64 / 100.0);
    let mut text = String::new();
    for k in 0..count {
        text += &format!(
            "[[peg]]\nposition = [0, {0}]\nradius = 0.5\nsolid = false\n\
             [[ball]]\nposition = [0, {0}]\nradius = 0.5\nvelocity = [{1}, 0]\n\
             [[change]]\ntime = 0.25\nset = {{ 'peg.{k}.solid' = true }}\n",
            3 * k,
            speed(k)
        );
    }
    let mut world = world(&text);
    for k in (0..count).rev() {
        for (offset, open) in [(-1e-6, k + 1), (1e-6, k)] {
            world.advance_to(1.0 / speed(k) + offset).unwrap();
            assert!(
                world.settings().pegs.iter().enumerate().all(|(peg, it)| it.solid == (peg >= open)),
                "{k}"
            );
        }
    }
}

#[test]
fn a_door_that_is_opened_again_while_it_waits_stays_open() {
    let mut world = world(
        "ball = [{ position = [0, 0], velocity = [1, 0], radius = 0.5 }]\n\
         peg = [{ position = [0.5, 0], radius = 0.5, solid = false }]",
    );
    world.set("peg.0.solid", true).unwrap();
    world.advance_to(0.5).unwrap();
    world.set("peg.0.solid", false).unwrap();
    world.advance_to(3.0).unwrap();
    assert!(!world.settings().pegs[0].solid);
}

/// Removing so many balls makes the world number its handles afresh.
#[test]
fn what_is_due_later_survives_the_coming_and_going_of_many_balls() {
    let mut world = world(&format!(
        "{PAIR}peg = [{{ position = [1, 0], radius = 0.5, solid = false }}]\n\
         burst = [{{ time = 1, balls = [0, 1], energy = 4 }}]\n\
         change = [{{ time = 2, set = {{ gravity = [0, -10] }} }}]"
    ));
    world.set("peg.0.solid", true).unwrap();
    for _ in 0..200 {
        let visitor = world.add_ball(&Ball::new([0.0, 9.0], 0.5)).unwrap();
        world.remove_ball(visitor).unwrap();
    }
    world.advance_to(3.0).unwrap();
    assert!(world.settings().pegs[0].solid && distance(world.balls()[1].position, [5.0, -5.0]) < 1e-12);
}

#[test]
fn a_change_of_the_whole_world_counts_as_an_event_for_each_ball() {
    let mut world = world(
        "fill = [{ count = 500, radius = 0.1, region = [[0, 0], [50, 50]] }]\n\
         change = [{ time = 1, set = { gravity = [0, -1] } }, { time = 1.001, set = { gravity = [0, -2] } }]",
    );
    assert_eq!((world.advance(Goal::time(2.0).or_events(400)), world.time()), (Ok(Stop::Events), 1.0));
}
