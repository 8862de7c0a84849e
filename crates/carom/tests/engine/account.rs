//! What a world sums as it runs: work, time integrals and image counts.

use carom::World;
use carom::scene::Ball;

use crate::random_scene::{Dice, random_course, seeds};
use crate::{built_in, distance, world};

const CELL: &str = "box = { left = 0, right = 1, floor = 0, ceiling = 1, periodic = true }\n";

#[test]
fn a_late_push_counts_in_the_mean_pressure_only_from_then() {
    let mut world = world(&format!("{CELL}ball = [{{ position = [0.5, 0.5], radius = 0.1 }}]"));
    world.advance_to(99.0).unwrap();
    world.push(0, [1.0, 0.0]).unwrap();
    world.advance_to(100.0).unwrap();
    assert_eq!((world.pressure(), world.work(), world.balls()[0].image), (Some(0.005), 0.5, [1, 0]));
}

#[test]
fn a_ball_that_a_table_slows_gives_the_mean_of_its_energy() {
    let mut world = world(&format!(
        "table_resistance = 1\n{CELL}ball = [{{ position = [0.5, 0.5], velocity = [1, 0], radius = 0.1 }}]"
    ));
    world.advance_to(1.0).unwrap();
    assert!((world.pressure().unwrap() - 1.0 / 6.0).abs() < 1e-15);
}

/// A Lorentz gas is an ideal gas in the area that its centres can reach.
#[test]
fn a_peg_takes_its_area_from_the_gas() {
    let mut world = world(&format!(
        "{CELL}peg = [{{ position = [0.5, 0.5], radius = 0.39 }}]\nball = [{{ position = [0.03, 0.05], velocity = [0.6, 0.8], radius = 0.01 }}]"
    ));
    world.advance_to(50_000.0).unwrap();
    let expected = 0.5 / (1.0 - std::f64::consts::PI * 0.4 * 0.4);
    assert!((world.pressure().unwrap() / expected - 1.0).abs() < 0.01);
}

/// Flight, impacts, lasting contacts, steps and sleep all pass through this.
#[test]
fn the_impulses_on_the_sides_account_for_the_momentum() {
    // A step that is cut short counts its impulses in proportion to its time, which is only near the truth.
    for (count, share) in [(3, 1e-9), (150, 1e-3)] {
        let mut world = world(&format!(
            "gravity = [2, -9]\nrestitution = 0.4\nbox = {{ left = 0, right = 2, floor = 0 }}\n\
             fill = [{{ count = {count}, radius = 0.05, region = [[0, 0], [2, 2]], arrangement = 'random' }}]"
        ));
        world.advance_to(10.0).unwrap();
        let [left, right, floor, _] = world.integrals().side_impulses;
        let gained = [0, 1].map(|axis| world.iter_balls().map(|ball| ball.velocity[axis]).sum::<f64>());
        let given = [left - right + 20.0 * f64::from(count), floor - 90.0 * f64::from(count)];
        assert!(distance(gained, given) < share * 90.0 * f64::from(count), "{gained:?} for {given:?}");
    }
}

#[test]
fn image_counts_unwrap_a_gas_whose_centre_of_mass_drifts() {
    for e in [1.0, 0.2] {
        let mut world =
            world(&format!("restitution = {e}\n{CELL}fill = [{{ count = 64, radius = 0.05, speed = 1 }}]"));
        let drifting: Vec<[f64; 2]> =
            world.iter_balls().map(|ball| [ball.velocity[0] + 3.0, ball.velocity[1] - 1.0]).collect();
        world.set_velocities(&drifting).unwrap();
        let centre = |world: &World| {
            [0, 1].map(|axis| {
                world.iter_balls().map(|ball| ball.position[axis] + ball.image[axis] as f64).sum::<f64>()
                    / 64.0
            })
        };
        let [x, y] = centre(&world);
        world.advance_to(5.0).unwrap();
        assert!(
            distance(centre(&world), [x + 15.0, y - 5.0]) < 1e-6 && (e == 1.0) == (world.stepped() == 0.0)
        );
    }
}

#[test]
fn work_closes_the_account_where_nothing_dissipates_and_bounds_it_elsewhere() {
    for seed in seeds(40) {
        let (mut scene, mut dice, is_elastic) = (random_course(seed), Dice::new(seed), seed % 2 == 0);
        if is_elastic {
            (scene.restitution, scene.friction, scene.rest_speed) = (1.0, 0.0, 0.0);
            (scene.floor_resistance, scene.table_resistance, scene.impact_law) =
                (0.0, 0.0, carom::scene::ImpactLaw::Wave);
        }
        scene.balls.iter_mut().for_each(|ball| ball.mass = 1.0);
        let mut world = World::new(&scene).unwrap();
        for _ in 0..20 {
            let (ball, place) =
                (dice.between(0.0, 5.0) as usize, [dice.between(0.0, 2.0), dice.between(0.0, 3.0)]);
            let reversed: Vec<[f64; 2]> =
                world.iter_balls().map(|ball| ball.velocity.map(|v| -1.1 * v)).collect();
            // Some are refused, which must add nothing.
            let _ = match dice.pick(&[0, 1, 2, 3, 4, 5]) {
                0 => world.add_ball(&Ball::new(place, 0.1)).map(drop),
                1 => world.remove_ball(ball),
                2 => world.push(ball, place),
                3 => world.grab(ball).and_then(|()| world.move_held(ball, place).map(drop)),
                4 => world.set_velocities(&reversed),
                _ => world.release(),
            };
            world.advance_to(world.time() + 0.05).unwrap();
            let excess = world.energy() - (world.initial_energy() + world.work() + world.heat());
            assert!(excess < 1e-6 && (!is_elastic || excess > -1e-6), "seed {seed}: {excess} J");
        }
    }
}

#[test]
fn a_gas_whose_velocities_are_reversed_goes_back() {
    let mut world = built_in("gas");
    let start = world.balls();
    let mut scout = world.clone();
    let time =
        (0..start.len()).map(|_| scout.next_impact(1e3).unwrap().unwrap().time).last().unwrap() * 1.000_001;
    world.advance_to(time).unwrap();
    world
        .set_velocities(&world.iter_balls().map(|ball| ball.velocity.map(|v| -v)).collect::<Vec<_>>())
        .unwrap();
    world.advance_to(2.0 * time).unwrap();
    assert!(world.iter_balls().zip(&start).all(|(now, then)| distance(now.position, then.position) < 1e-6));
}

#[test]
fn new_positions_are_parted_with_a_warning_or_refused_whole() {
    let mut world = world(
        "gravity = [0, -10]\nbox.floor = 0\nball = [{ position = [0, 0.5], radius = 0.5 }, { position = [2, 0.5], radius = 0.5 }]",
    );
    let before = world.snapshot();
    for (positions, cause) in [
        (&[[0.0, 1.0]][..], "1 positions for 2 balls"),
        (&[[0.0, 1.0]; 2], "coincide"),
        (&[[0.0, 1.0], [2.0, -3.0]], "outside the box"),
        (&[[0.0, 1.0], [f64::NAN, 1.0]], "finite"),
    ] {
        assert!(world.set_positions(positions).unwrap_err().message().contains(cause), "{cause}");
    }
    assert_eq!(world.snapshot(), before);
    world.set_positions(&[[0.0, 2.5], [0.8, 2.5]]).unwrap();
    assert!(distance(world.balls()[0].position, [-0.1, 2.5]) < 1e-12 && world.take_warnings().len() == 1);
    assert!((world.work() - 40.0).abs() < 1e-12 && world.supports().is_empty());
}
