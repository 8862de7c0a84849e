//! A heap that is placed where it already lay stays there.

use carom::scene::{Columns, Fill};
use carom::{Goal, Scene, World};

use crate::{built_in, deepest_overlap_in, distance, world};

/// Rough grains at rest between two walls, in units in which their mean radius and gravity are as given.
fn column(count: usize, radius: f64, gravity: f64, seed: u64) -> World {
    let width = radius * (count as f64).sqrt().max(6.0);
    let (height, radii) = (count as f64 * 8.0 * radius * radius / width, [0.8 * radius, 1.2 * radius]);
    let mut column = world(&format!(
        "gravity = [0, -{gravity:?}]\nrestitution = 0.2\nfriction = 0.5\nbox = {{ left = 0, right = {width:?}, floor = 0 }}\n\
         [[fill]]\ncount = {count}\nradius = {radii:?}\narrangement = 'random'\nseed = {seed}\n\
         region = [[0, 0], [{width:?}, {height:?}]]"
    ));
    come_to_rest(&mut column);
    column
}

fn come_to_rest(world: &mut World) {
    world.advance(Goal::time(world.time() + 1000.0).or_rest()).unwrap();
    assert!(world.is_at_rest());
}

fn positions(world: &World) -> Vec<[f64; 2]> {
    world.iter_balls().map(|ball| ball.position).collect()
}

/// The same scene, with the balls as they are now.
fn from_frame(world: &World) -> World {
    let mut columns = Columns::default();
    (columns.x, columns.y) = world.iter_balls().map(|ball| ball.position.into()).unzip();
    (columns.vx, columns.vy) = world.iter_balls().map(|ball| ball.velocity.into()).unzip();
    (columns.radius, columns.spin) = world.iter_balls().map(|ball| (ball.radius, ball.spin)).unzip();
    let mut scene: Scene = world.scene().clone();
    scene.fills = vec![Fill::from_columns(columns)];
    World::new(&scene).unwrap()
}

/// In its own radii, the furthest that a ball is from its place in `earlier`.
fn furthest_move(world: &World, earlier: &[[f64; 2]]) -> f64 {
    let moves =
        world.iter_balls().zip(earlier).map(|(ball, &from)| distance(ball.position, from) / ball.radius);
    moves.fold(0.0, f64::max)
}

#[test]
fn own_positions_change_nothing() {
    for name in ["pile", "hourglass", "gas", "double-pendulum", "clumping"] {
        let mut world = built_in(name);
        for time in [0.5, 1.2] {
            world.advance_to(time).unwrap();
            let before = world.snapshot();
            world.set_positions(&positions(&world)).unwrap();
            assert!(world.snapshot() == before && world.take_warnings().is_empty(), "{name}");
        }
    }
}

#[test]
fn few_balls_are_taken_from_a_flowing_heap_and_the_others_stay() {
    for (name, place) in [("pile", [2.0, 6.0]), ("hourglass", [-3.0, 0.0])] {
        let mut world = built_in(name);
        for round in 0..3 {
            world.advance_to(0.8 + 0.2 * round as f64).unwrap();
            let (mut wanted, spent) = (positions(&world), world.energy() - world.work());
            for (along, position) in wanted[3 * round..3 * round + 3].iter_mut().enumerate() {
                // The balls keep their velocities, so each round goes beyond the reach of the earlier ones.
                *position = [place[0] + 0.15 * along as f64, place[1] + 5.0 * round as f64];
            }
            world.set_positions(&wanted).unwrap();
            assert_eq!((furthest_move(&world, &wanted), world.take_warnings()), (0.0, vec![]), "{name}");
            assert!((world.energy() - world.work() - spent).abs() < 1e-9 * spent.abs(), "{name}");
        }
        let mut resumed = World::resume(&world.snapshot()).unwrap();
        [&mut world, &mut resumed].map(|world| world.advance_to(1.3)).into_iter().for_each(Result::unwrap);
        assert_eq!(world.balls(), resumed.balls());
    }
}

#[test]
fn frame_of_a_flowing_heap_loads_as_it_is() {
    let mut pile = built_in("pile");
    pile.advance_to(1.5).unwrap();
    let mut loaded = from_frame(&pile);
    assert!(furthest_move(&loaded, &positions(&pile)) < 2e-3);
    loaded.advance_to(0.1).unwrap();
}

#[test]
fn column_at_rest_stays_when_it_is_placed_again() {
    for (count, radius, gravity, seed) in [(150, 0.5, 1.0, 1), (100, 1e-3, 9.81, 2), (60, 40.0, 9.81, 3)] {
        let column = column(count, radius, gravity, seed);
        let (resting, mut shifted) = (positions(&column), column.clone());
        shifted.set_positions(&resting.iter().map(|at| at.map(f64::next_up)).collect::<Vec<_>>()).unwrap();
        for mut placed in [from_frame(&column), shifted] {
            assert!(furthest_move(&placed, &resting) < 1e-12 && placed.take_warnings().is_empty(), "{seed}");
            come_to_rest(&mut placed);
            // Each layer may close a gap of a thousandth of a radius, and there are about ten.
            assert!(furthest_move(&placed, &resting) < 1e-2, "{seed}: {}", furthest_move(&placed, &resting));
        }
    }
}

#[test]
fn ball_that_is_pressed_into_a_heap_gives_way_if_it_can() {
    let column = column(80, 0.5, 1.0, 4);
    let resting = positions(&column);
    let top = (0..80).max_by(|&a, &b| resting[a][1].total_cmp(&resting[b][1])).unwrap();
    let pressed = |place: [f64; 2]| {
        let (mut world, mut wanted) = (column.clone(), resting.clone());
        wanted[top] = place;
        world.set_positions(&wanted).unwrap();
        assert!(world.take_warnings().len() == 1 && deepest_overlap_in(&world, |radius| radius) < 1e-3);
        let moved = positions(&world).into_iter().zip(&resting).filter(|(now, then)| now != *then).count();
        world.advance_to(world.time() + 0.5).unwrap();
        moved
    };
    assert_eq!(pressed([resting[top][0], resting[top][1] - 0.05]), 1);
    // Deep in the heap there is no room, unless the others move.
    assert!(pressed([2.0, 2.0]) > 10);
}

#[test]
fn small_stack_that_is_typed_with_few_decimals_stays_exact() {
    let mut stack = world(
        "gravity = [0, -10]\nrestitution = 0.5\nbox = { left = -1, right = 1, floor = 0 }\n\
         fill = [{ radius = 0.5, columns = { x = [-0.5, 0.5, 0], y = [0.5, 0.5, 1.366] } }]",
    );
    stack.advance_to(1.0).unwrap();
    assert_eq!((stack.stepped(), stack.take_warnings().len()), (0.0, 1));
    assert!(distance(stack.balls()[2].position, [0.0, 0.5 + 0.75f64.sqrt()]) < 1e-9);
}
