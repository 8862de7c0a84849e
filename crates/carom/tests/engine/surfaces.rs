//! Pegs, rails, rings, friction and spin.

use carom::scene::{Ball, Rail, Sides};
use carom::{Goal, Scene, Stop, World};
use glam::DVec2;

use crate::random_scene::{Dice, random_scene, seeds};
use crate::{deepest_overlap, distance, world};

/// A ball at the bottom of a ring, with the speed of a fall from `height`. Its centre goes round at 1 m.
fn in_a_ring(height: f64, extra: &str) -> World {
    let speed = (20.0 * height).sqrt();
    world(&format!(
        "gravity = [0, -10]\n{extra}\nring = [{{position = [0, 1], radius = 1.1}}]\nball = [{{position = [0, 0], radius = 0.1, velocity = [{speed}, 0]}}]"
    ))
}

/// Whether the ball keeps contact until it is back at the bottom.
fn laps(world: &mut World) -> bool {
    let mut was_left = false;
    while !(was_left && world.balls()[0].position[0] > 0.0) {
        was_left = world.balls()[0].position[0] < 0.0;
        world.advance_to(world.time() + 1e-3).unwrap();
        if world.supports().is_empty() {
            return false;
        }
    }
    true
}

#[test]
fn a_ball_loops_a_ring_from_above_five_halves_of_its_radius_and_not_from_below() {
    for extra in ["", "box.floor = -0.1"] {
        let mut world = in_a_ring(2.51, extra);
        assert!(laps(&mut world) && world.impact_counts().total() == 0);
        assert!((0.0..1e-4).contains(&(1.0 - world.energy() / world.initial_energy() + 1e-12)));
    }
    let mut world = in_a_ring(2.49, "");
    assert!(!laps(&mut world));
    // The force vanishes at a height of (2h + L)/3, on the way up.
    let [x, y] = world.balls()[0].position;
    assert!(x > 0.0 && (y - (2.0 * 2.49 + 1.0) / 3.0).abs() < 1e-3, "{x} {y}");
}

#[test]
fn a_ball_circles_in_a_ring_without_gravity() {
    let mut world = world(
        "ring = [{position = [0, 0], radius = 1.5}]\nball = [{position = [1, 0], radius = 0.5, velocity = [0, 2], mass = 3}]",
    );
    world.advance_to(std::f64::consts::PI).unwrap();
    assert!(
        distance(world.balls()[0].position, [1.0, 0.0]) < 1e-4
            && (world.supports()[0].force - 12.0).abs() < 1e-5
    );
}

#[test]
fn a_sphere_rolls_in_a_bowl_with_the_period_of_a_longer_pendulum() {
    let mut world = world(
        "gravity = [0, -10]\nfriction = 1\nring = [{position = [0, 0], radius = 1.25}]\nball = [{position = [0.01, -0.9999499987499375], radius = 0.25}]",
    );
    world.advance_to(std::f64::consts::PI * (1.4f64 / 10.0).sqrt()).unwrap();
    let ball = world.balls()[0];
    assert!((ball.position[0] + 0.01).abs() < 1e-7 && ball.velocity[0].abs() < 1e-5, "{ball:?}");
    assert!((ball.angle - 0.02 / 0.25).abs() < 1e-5);
}

#[test]
fn a_sphere_rolls_off_the_end_of_a_rough_rail_at_the_textbook_angle() {
    let mut world = world(
        "gravity = [0, -10]\nfriction = 100\nrail = [{points = [[-1, 0], [0, 0]]}]\nball = [{position = [-0.01, 0.5], radius = 0.5, velocity = [0.01, 0], spin = -0.02}]",
    );
    world.advance_to(5.0).unwrap();
    // It leaves where cos θ = 10/17, at the speed √(g R cos θ). Just before, no finite μ keeps it from slipping.
    let cosine: f64 = 10.0 / 17.0;
    assert!((world.balls()[0].velocity[0] - (5.0 * cosine).sqrt() * cosine).abs() < 5e-3);
    assert_eq!(world.impact_counts().total(), 0);
}

#[test]
fn a_ball_slides_over_a_hill_of_many_joints_without_an_impact() {
    let mut scene = Scene::default();
    scene.gravity = [0.0, -10.0];
    let point = |step: i32| [f64::from(step) * 0.1, f64::from(step * (step - 1)) * -5e-9];
    scene.rails.push(Rail::new((0..40).map(point).collect()));
    scene.balls.push(Ball::new([0.05, 0.5], 0.5));
    scene.balls[0].velocity = [1.0, 0.0];
    let mut world = World::new(&scene).unwrap();
    world.advance_to(3.0).unwrap();
    assert_eq!(world.impact_counts().total(), 0);
    assert!((world.energy() - world.initial_energy()).abs() < 1e-9 && world.balls()[0].position[0] > 3.0);
}

#[test]
fn a_slow_ball_keeps_contact_round_a_bend() {
    let mut world = world(
        "gravity = [0, -10]\nrail = [{points = [[-1, 0], [0, 0], [96, -28]]}]\nball = [{position = [-0.1, 0.5], radius = 0.5, velocity = [0.5, 0]}]",
    );
    world.advance_to(2.0).unwrap();
    assert_eq!(world.impact_counts().total(), 0);
    assert!(
        (world.supports()[0].force - 9.6).abs() < 1e-12
            && (world.energy() - world.initial_energy()).abs() < 1e-6
    );
}

#[test]
fn no_ball_leaves_a_closed_rail_at_any_speed() {
    for seed in seeds(100) {
        let (mut scene, mut dice) = (Scene::default(), Dice::new(seed));
        let (corners, speed) = (dice.pick(&[3, 4, 7, 50]), libm::pow(10.0, dice.between(-1.0, 7.0)));
        let turn =
            |corner: i32| DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / f64::from(corners));
        let mut points: Vec<[f64; 2]> =
            (0..corners).map(|corner| (turn(corner) * dice.between(1.0, 2.0)).into()).collect();
        points.push(points[0]);
        (scene.gravity, scene.friction) = (dice.pick(&[[0.0; 2], [0.0, -10.0]]), dice.pick(&[0.0, 0.2]));
        scene.rails.push(Rail::new(points));
        scene.balls.push(Ball::new([0.0; 2], dice.pick(&[0.01, 0.3])));
        // Straight at a corner, which is where a gap between two faces would be.
        scene.balls[0].velocity = (turn(1) * speed).into();
        let mut world = World::new(&scene).unwrap();
        for _ in 0..400 {
            world.next_impact(world.time() + 0.1 / speed).unwrap();
            assert!(
                distance(world.balls()[0].position, [0.0; 2]) < 2.0 && deepest_overlap(&world) <= 1e-7,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn balls_come_to_rest_in_grooves_and_sharp_wedges() {
    for seed in seeds(120) {
        let mut dice = Dice::new(seed);
        let (slope, friction) = (dice.pick(&[0.3, 1.0, 5.0, 100.0]), dice.pick(&[0.0, 0.1, 0.8]));
        let (e, x) = (dice.between(0.0, 0.8), dice.between(-0.05, 0.05));
        let (width, height) = (100.0 / f64::max(slope, 1.0), 100.0 * f64::min(slope, 1.0));
        let mut world = world(&format!(
            "gravity = [0, -10]\nrestitution = {e}\nfriction = {friction}\nrail = [{{points = [[-{width}, {height}], [0, 0], [{width}, {height}]]}}]\nball = [{{position = [{x}, {}], radius = 0.1}}]",
            1.0 + 0.2 * slope
        ));
        assert_eq!(
            world.advance(Goal::time(200.0).or_rest().or_events(50_000_000)),
            Ok(Stop::Rest),
            "seed {seed}"
        );
        let seat = [0.0, 0.1 * f64::sqrt(1.0 + slope * slope)];
        assert!(distance(world.balls()[0].position, seat) < 1e-4, "seed {seed}");
    }
}

#[test]
fn a_ball_that_rolls_a_hair_out_of_a_corner_stops_with_its_spin() {
    // Rolling, it is pulled back at 2 / 1.4 m/s², and would get 3e-10 m away: within the touching gap.
    let mut world = world(
        "gravity = [2, -9]\nfriction = 0.3\n[box]\nfloor = 0\nright = 2\n[[ball]]\nposition = [1.95, 0.05]\nradius = 0.05\nvelocity = [-3e-5, 0]\nspin = 6e-4",
    );
    assert_eq!(world.advance(Goal::time(1.0).or_rest().or_events(30)), Ok(Stop::Rest));
    let ball = &world.balls()[0];
    assert_eq!((ball.velocity, ball.spin), ([0.0; 2], 0.0));
}

#[test]
fn free_rough_balls_keep_their_angular_momentum() {
    let angular_momentum = |world: &World| -> (f64, f64) {
        let parts = world.iter_balls().flat_map(|ball| {
            let orbit = DVec2::from(ball.position).perp_dot(ball.velocity.into());
            [orbit, ball.inertia * ball.radius * ball.radius * ball.spin].map(|part| ball.mass * part)
        });
        parts.fold((0.0, 0.0), |(sum, size), part| (sum + part, size + part.abs()))
    };
    let mut spinning = 0;
    for seed in seeds(200) {
        let mut scene = random_scene(seed);
        (scene.sides, scene.gravity, scene.friction) = (Sides::default(), [0.0; 2], 0.4);
        for ball in &mut scene.balls {
            ball.velocity =
                [0, 1].map(|axis| 0.1 * ball.velocity[axis] + [1.0, 2.5][axis] - ball.position[axis]);
        }
        let mut world = World::new(&scene).unwrap();
        let (before, size) = angular_momentum(&world);
        world.advance_to(5.0).unwrap();
        // A step's impulses act across gaps, and at a moment that is not quite theirs.
        let share = if world.stepped() > 0.0 { 1e-2 } else { 1e-9 };
        assert!((angular_momentum(&world).0 - before).abs() <= share * size, "seed {seed}");
        spinning += world.iter_balls().filter(|ball| ball.spin != 0.0).count();
    }
    assert!(spinning > 1000);
}

#[test]
fn an_impact_that_slips_gets_the_smaller_friction_times_its_impulse() {
    let mut world = world(
        "friction = 0.5\nrestitution = 0.5\nrail = [{points = [[-9, 0], [9, 0]], friction = 0.1}]\nball = [{position = [0, 1], radius = 0.5, velocity = [4, -2]}]",
    );
    let impact = world.next_impact(1.0).unwrap().unwrap();
    let (contact, ball) = (impact.contacts[0], impact.balls[0]);
    assert!(!contact.sticks && (contact.tangential_impulse.abs() - 0.3).abs() < 1e-15);
    assert!(distance(ball.after, [3.7, 1.0]) < 1e-15 && (ball.spin_after + 1.5).abs() < 1e-15);
}

#[test]
fn without_friction_spin_never_changes() {
    let mut world = world(
        "gravity = [0, -10]\nrestitution = 0.5\nbox.floor = 0\nball = [{position = [0, 2], radius = 0.3, spin = 7}]",
    );
    world.advance_to(10.0).unwrap();
    let ball = world.balls()[0];
    assert_eq!((ball.spin, ball.angle, ball.velocity), (7.0, 70.0, [0.0; 2]));
}

#[test]
fn a_bounce_off_a_rail_takes_few_events() {
    let mut world = crate::world(
        "rail = [{ points = [[-1, 0], [1, 0]] }]\nball = [{ position = [0, 1], velocity = [0, -1], radius = 0.1 }]",
    );
    assert_eq!(world.advance(carom::Goal::time(2.0).or_events(20)), Ok(carom::Stop::Time));
    assert_eq!(world.impact_counts().obstacle, 1);
}
