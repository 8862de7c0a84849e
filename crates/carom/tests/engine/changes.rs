//! Adding, removing and pushing balls in a running world.

use carom::scene::Ball;
use carom::{Body, World};

use crate::random_scene::{Dice, random_course, seeds};
use crate::{deepest_overlap_in, digest, distance, world};

const STACK: &str = "gravity = [0, -10]\nrestitution = 0\nbox.floor = 0\nball = [{position = [0, 0.5], radius = 0.5}, \
                     {position = [0, 1.5], radius = 0.5, color = 'red'}, {position = [3, 0.5], radius = 0.5, name = 'C'}]";

#[test]
fn a_ball_falls_when_its_support_is_removed_and_names_stay() {
    let mut world = world(STACK);
    world.remove_ball(0).unwrap();
    assert_eq!([0, 1].map(|ball| world.name(Body::Ball(ball))), ["1", "C"]);
    assert_eq!(world.color(0), Some([255, 0, 0, 255]));
    world.advance_to(0.2).unwrap();
    assert!(distance(world.balls()[0].position, [0.0, 1.3]) < 1e-14);
    assert_eq!(
        world.supports().iter().map(|support| (support.ball, support.force)).collect::<Vec<_>>(),
        [(1, 10.0)]
    );
}

#[test]
fn a_ball_added_on_a_stack_adds_its_weight() {
    let mut world = world(STACK);
    assert_eq!(world.add_ball(&Ball::new([0.0, 2.5], 0.5)), Ok(3));
    assert!((world.supports()[1].force - 30.0).abs() < 1e-12 && world.is_at_rest());
    assert_eq!([[0.3, 2.8], [0.4, 2.9]].map(|point| world.ball_at(point)), [Some(3), None]);
}

#[test]
fn a_push_changes_the_momentum_by_its_impulse() {
    let mut world = world("ball = [{position = [0, 0], velocity = [1, 0], radius = 0.5, mass = 4}]");
    world.advance_to(1.0).unwrap();
    world.push(0, [0.0, 8.0]).unwrap();
    world.advance_to(2.0).unwrap();
    assert_eq!(world.balls()[0].position, [2.0, 2.0]);
}

#[test]
fn a_refused_change_says_why_and_changes_nothing() {
    let mut world = world(STACK);
    let (before, mut twin) = (world.snapshot(), Ball::new([9.0, 9.0], 0.5));
    twin.name = Some("C".to_owned());
    let refusals = [
        (world.add_ball(&Ball::new([0.0, 2.4], 0.5)).map(drop), "overlap"),
        (world.add_ball(&Ball::new([9.0, 0.4], 0.5)).map(drop), "overlap"),
        (world.add_ball(&Ball::new([9.0, 9.0], -1.0)).map(drop), "radius"),
        (world.add_ball(&twin).map(drop), "already named"),
        (world.remove_ball(3), "no ball 3"),
        (world.push(0, [f64::NAN, 0.0]), "finite"),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.unwrap_err().message().contains(cause), "{cause}");
    }
    assert_eq!(world.snapshot(), before);
}

#[test]
fn random_changes_leave_a_sound_world_that_a_snapshot_resumes() {
    for seed in seeds(40) {
        let (mut world, mut dice) = (World::new(&random_course(seed)).unwrap(), Dice::new(seed));
        for _ in 0..30 {
            let (ball, place) =
                (dice.between(0.0, 12.0) as usize, [dice.between(0.0, 2.0), dice.between(0.0, 2.0)]);
            let outcome = match dice.pick(&[0, 0, 0, 1, 2, 3, 4]) {
                0 => world.add_ball(&Ball::new(place, dice.between(0.005, 0.2))).map(drop),
                1 => world.remove_ball(ball),
                2 => {
                    world.push(ball, place.map(|x| x * world.balls().get(ball).map_or(0.0, |ball| ball.mass)))
                }
                3 => world.grab(ball).and_then(|()| world.move_held(ball, place).map(drop)),
                _ => world.release(),
            };
            assert!(
                outcome.err().is_none_or(|error| error.kind() == carom::ErrorKind::BadInput),
                "seed {seed}"
            );
            let (mut resumed, time) =
                (World::resume(&world.snapshot()).unwrap(), world.time() + dice.between(0.0, 0.2));
            assert_eq!((world.advance_to(time), resumed.advance_to(time)), (Ok(()), Ok(())), "seed {seed}");
            assert_eq!(digest(&resumed), digest(&world), "seed {seed}");
            assert!(deepest_overlap_in(&world, |radius| radius) <= 1e-3, "seed {seed}");
        }
    }
}

/// Far more balls come and go than are ever there, so the engine numbers them afresh several times.
#[test]
fn a_fountain_keeps_its_names_in_order_and_runs_as_its_snapshots_do() {
    let mut world = world("gravity = [0, -10]\nrestitution = 0.5\nbox = { left = 0, right = 1, floor = 0 }");
    let (mut twin, mut dice, mut names) = (world.clone(), Dice::new(5), Vec::new());
    for label in 0..600 {
        let (ball, gone) = (Ball::new([dice.between(0.1, 0.9), 2.0], 0.05), dice.between(0.0, 20.0) as usize);
        for world in [&mut world, &mut twin] {
            assert_eq!(world.add_ball(&ball), Ok(names.len()));
            if names.len() >= 20 {
                world.remove_ball(gone).unwrap();
            }
            world.advance_to(0.2 * f64::from(label)).unwrap();
        }
        names.push(label.to_string());
        if names.len() > 20 {
            names.remove(gone);
        }
        twin = World::resume(&twin.snapshot()).unwrap();
        assert_eq!(
            (0..world.ball_count()).map(|ball| world.name(Body::Ball(ball))).collect::<Vec<_>>(),
            names
        );
        assert_eq!((world.supports(), world.snapshot()), (twin.supports(), twin.snapshot()));
    }
}

#[test]
fn a_force_changes_in_a_run_on_a_ball_on_a_fill_and_on_a_newcomer() {
    let scene = "ball = [{ name = 'A.1', position = [0, 0], radius = 0.1, mass = 2 }]
        fill = [{ count = 4, radius = 0.1, mass = 4, region = [[0, 10], [4, 14]] }]
        change = [{ time = 1, set = { 'A.1.force' = [6, 0], 'fill.0.force.y' = 8 } },
                  { time = 3, set = { 'ball.0.force.x' = 0 } }]";
    let mut world = carom::World::from_text(scene).unwrap();
    let mut newcomer = carom::scene::Ball::new([0.0, -10.0], 0.1);
    newcomer.name = Some("C".to_owned());
    world.add_ball(&newcomer).unwrap();
    world.remove_ball(1).unwrap();
    world.set("C.force", [0.0, -1.0]).unwrap();
    world.advance_to(2.0).unwrap();
    let mut world = carom::World::resume(&world.snapshot()).unwrap();
    assert_eq!(world.get("fill.0.force"), Some([0.0, 8.0].into()));
    world.advance_to(4.0).unwrap();
    // v = F t / m, and the work is the kinetic energy.
    let velocities: Vec<_> = world.iter_balls().map(|ball| ball.velocity).collect();
    assert_eq!(velocities, [[6.0, 0.0], [0.0, 6.0], [0.0, 6.0], [0.0, 6.0], [0.0, -4.0]]);
    assert!((world.work() - (36.0 + 3.0 * 72.0 + 8.0)).abs() < 1e-9, "{}", world.work());

    for (key, value) in
        [("ball.1.force.x", 1.0), ("D.force.x", 1.0), ("C.force.x", 1e30), ("C.force.x", f64::NAN)]
    {
        assert!(world.set_all(&[("friction", 1.0.into()), (key, value.into())]).is_err(), "{key}");
    }
    assert_eq!([world.get("friction"), world.get("C.force.x")], [Some(0.0.into()); 2]);
}

#[test]
fn a_new_force_wakes_a_ball_at_rest() {
    let scene = "gravity = [0, -10]\nbox.floor = 0\nball = [{ position = [0, 0.5], radius = 0.5 }]";
    let mut world = carom::World::from_text(scene).unwrap();
    world.advance_to(1.0).unwrap();
    assert!(world.is_at_rest());
    world.set("ball.0.force.y", 12.0).unwrap();
    world.advance_to(2.0).unwrap();
    assert!((world.balls()[0].position[1] - 1.5).abs() < 1e-12);
}
