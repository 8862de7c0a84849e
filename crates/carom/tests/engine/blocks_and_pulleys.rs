//! Blocks and strings over pulleys, against Newton's laws.

use carom::{Body, ForceKind, Goal, Stop, World};

use crate::{distance, world};

/// The kinds of the forces on a ball, and their vectors.
fn forces(world: &World, ball: usize) -> (Vec<ForceKind>, Vec<[f64; 2]>) {
    world.free_body(ball).unwrap().forces.iter().map(|force| (force.kind, force.vector)).unzip()
}

fn assert_near(found: &[[f64; 2]], wanted: &[[f64; 2]], within: f64) {
    let are_near =
        found.len() == wanted.len() && found.iter().zip(wanted).all(|(&a, &b)| distance(a, b) <= within);
    assert!(are_near, "{found:?} is not {wanted:?}");
}

#[test]
fn a_block_slides_down_a_slope_without_turning() {
    let mut world = world(
        "gravity = [0, -10]\nfriction = 0.5\nrail = [{ points = [[-4, 3], [40, -30]] }]
        ball = [{ position = [0.3, 0.4], radius = 0.5, mass = 2, turns = false }]",
    );
    world.advance_to(2.0).unwrap();
    let (ball, (kinds, vectors)) = (world.balls()[0], forces(&world, 0));
    assert!(distance(ball.position, [3.5, -2.0]) < 1e-12 && ball.spin == 0.0 && !ball.turns);
    assert_eq!(kinds, [ForceKind::Weight, ForceKind::Normal, ForceKind::Friction]);
    assert_near(&vectors, &[[0.0, -20.0], [9.6, 12.8], [-6.4, 4.8]], 1e-12);
    assert_near(&[world.free_body(0).unwrap().acceleration], &[[1.6, -1.2]], 1e-12);
}

#[test]
fn a_block_that_is_pushed_pushes_the_next_one_exactly() {
    let mut world = world(
        "gravity = [0, -10]\nfriction = 0.2\nbox.floor = 0\nball = [
            { position = [0, 0.5], radius = 0.5, mass = 2, turns = false, force = [25, 0] },
            { position = [1, 0.5], radius = 0.5, mass = 3, turns = false }]",
    );
    world.advance_to(2.0).unwrap();
    assert!((world.balls()[1].position[0] - 7.0).abs() < 1e-10 && world.stepped() == 0.0);
    let push = world.free_body(1).unwrap().forces[1];
    assert!(push.source == Some(Body::Ball(0)) && distance(push.vector, [15.0, 0.0]) < 1e-10);
}

#[test]
fn a_rough_bounce_slows_a_block_by_coulombs_limit_and_a_weld_to_it_stops_a_spin() {
    let mut bouncing = world(
        "friction = 0.25\nrestitution = 0.5\nbox.floor = 0
        ball = [{ position = [0, 1], velocity = [5, -4], radius = 0.5, turns = false }]",
    );
    let ball = bouncing.next_impact(1.0).unwrap().unwrap().balls[0];
    assert!(distance(ball.after, [3.5, 2.0]) < 1e-14 && ball.spin_after == 0.0);
    let mut welded = world(
        "sticky = true\nball = [{ position = [0, 0], radius = 0.5, turns = false },
            { position = [-2, 0.6], velocity = [2, 0], spin = 3, radius = 0.5 }]",
    );
    welded.advance_to(2.0).unwrap();
    assert!(welded.iter_balls().all(|ball| ball.spin == 0.0 && distance(ball.velocity, [1.0, 0.0]) < 1e-14));
    assert!(welded.energy_error().abs() < 1e-14);
}

const BLOCK_ON_A_TABLE: &str = "gravity = [0, -10]\nrail = [{ points = [[-9, 0], [-0.5, 0]] }]
    ball = [{ position = [-8, 0.25], radius = 0.25, mass = 3, turns = false }, { position = [0, -1], radius = 0.25, mass = 2 }]
    string = [{ ball = 0, to = 1, over = [[0, 0.25]] }]";

#[test]
fn a_hanging_ball_pulls_a_block_along_a_table_unless_friction_holds_it() {
    let mut sliding = world(&format!("friction = 0.5\n{BLOCK_ON_A_TABLE}"));
    assert_eq!(sliding.advance(Goal::time(2.0).or_events(200)), Ok(Stop::Time));
    assert_near(
        &sliding.iter_balls().map(|ball| ball.position).collect::<Vec<_>>(),
        &[[-6.0, 0.25], [0.0, -3.0]],
        1e-12,
    );
    assert_near(&forces(&sliding, 0).1, &[[0.0, -30.0], [0.0, 30.0], [-15.0, 0.0], [18.0, 0.0]], 1e-12);
    assert_near(&forces(&sliding, 1).1, &[[0.0, -20.0], [0.0, 18.0]], 1e-12);
    assert_eq!(sliding.joints()[0].length, 9.25);
    assert!(world(&format!("friction = 0.7\n{BLOCK_ON_A_TABLE}")).is_at_rest());
}

#[test]
fn a_slack_string_comes_taut_over_its_pulleys_at_the_true_time() {
    // The heavy ball falls 5 m, and then jerks the other off the floor.
    let mut world = world(
        "gravity = [0, -10]\nbox.floor = -20
        ball = [{ position = [0, -1], radius = 0.5, mass = 3 }, { position = [2, -19.5], radius = 0.5 }]
        string = [{ ball = 0, to = 1, over = [[0, 0], [2, 0]], length = 27.5 }]",
    );
    let jerk = world.next_impact(2.0).unwrap().unwrap();
    assert!((jerk.time - 1.0).abs() < 1e-13);
    assert_near(&[jerk.balls[0].after, jerk.balls[1].after], &[[0.0, -7.5], [0.0, 7.5]], 1e-12);
    let string = jerk.contacts.iter().find(|contact| contact.joint.is_some()).unwrap();
    assert_near(
        &[string.normal, string.far_normal, [string.normal_speed, string.impulse]],
        &[[0.0, 1.0], [0.0, -1.0], [10.0, -7.5]],
        1e-12,
    );
}

#[test]
fn a_ball_that_reaches_its_pulley_hits_it() {
    let mut world = world(
        "gravity = [0, -10]\nrestitution = 0
        ball = [{ position = [0, -5], radius = 0.5, mass = 3 }, { position = [2, -3], radius = 0.5 }]
        string = [{ ball = 0, to = 1, over = [[0, 0], [2, 0]] }]",
    );
    let impact = world.next_impact(2.0).unwrap().unwrap();
    assert!(
        (impact.time - 1.0).abs() < 1e-13 && impact.contacts.iter().any(|it| it.other == Body::Pulley(0))
    );
    assert!(world.is_at_rest() && (world.joints()[0].tension - 30.0).abs() < 1e-12);
}

#[test]
fn a_swinging_atwood_machine_follows_its_equations_of_motion() {
    let mut world = world(
        "gravity = [0, -10]\nball = [{ position = [2, 0], radius = 0.1 }, { position = [-9, -5], radius = 0.1, mass = 1.5 }]
        string = [{ ball = 0, to = 1, over = [[0, 0], [-9, 0]] }]",
    );
    // Runge and Kutta's method in polar coordinates: r, θ from straight down, and their rates.
    let slope = |[r, angle, speed, spin]: [f64; 4]| {
        let outward = (r * spin * spin + 10.0 * libm::cos(angle) - 15.0) / 2.5;
        [speed, spin, outward, (-2.0 * speed * spin - 10.0 * libm::sin(angle)) / r]
    };
    let (mut y, h) = ([2.0, std::f64::consts::FRAC_PI_2, 0.0, 0.0], 1e-4);
    for _ in 0..30_000 {
        let after = |k: [f64; 4], share: f64| std::array::from_fn(|i| y[i] + share * h * k[i]);
        let (k1, mut ks) = (slope(y), [[0.0; 4]; 3]);
        ks[0] = slope(after(k1, 0.5));
        ks[1] = slope(after(ks[0], 0.5));
        ks[2] = slope(after(ks[1], 1.0));
        y = std::array::from_fn(|i| y[i] + h / 6.0 * (k1[i] + 2.0 * ks[0][i] + 2.0 * ks[1][i] + ks[2][i]));
    }
    world.advance_to(3.0).unwrap();
    let wanted = [[y[0] * libm::sin(y[1]), -y[0] * libm::cos(y[1])], [-9.0, y[0] - 7.0]];
    assert_near(&world.iter_balls().map(|ball| ball.position).collect::<Vec<_>>(), &wanted, 1e-3);
    assert!(
        world.stepped() == 0.0 && (-1e-9..1e-4).contains(&world.energy_error()),
        "{}",
        world.energy_error()
    );
}

#[test]
fn a_string_over_a_pulley_to_a_fixed_point_holds_its_ball_below_the_pulley() {
    let world = world(
        "gravity = [0, -10]\nball = [{ position = [0, -2], radius = 0.5 }]
        string = [{ ball = 0, to = [3, -4], over = [[0, 0]], length = 7 }]",
    );
    let string = world.joints()[0];
    assert!(
        world.is_at_rest() && string.ends[1] == [3.0, -4.0] && (string.length, string.tension) == (7.0, 10.0)
    );
}

#[test]
fn the_hand_pulls_one_end_down_and_the_other_up() {
    let mut world = world(
        "gravity = [0, -10]\nview = [[-9, -9], [9, 9]]
        ball = [{ position = [0, -3], radius = 0.5, held = true }, { position = [2, -3], radius = 0.5 }]
        string = [{ ball = 0, to = 1, over = [[0, 0], [2, 0]] }]",
    );
    world.drag_held(0, [0.0, -4.0]).unwrap();
    assert_near(
        &world.iter_balls().map(|ball| ball.position).collect::<Vec<_>>(),
        &[[0.0, -4.0], [2.0, -2.0]],
        1e-6,
    );
}

#[test]
fn a_slope_takes_its_pulley_and_its_spring_to_another_angle() {
    let slope = "gravity = [0, -10]\nrail = [{ points = [[0, 2.1], [2.8, 0]] }]
        [[ball]]\nname = 'A'\nposition = [1.1, 1.9]\nradius = 0.5\nturns = false\nmass = 2\n";
    let tilted = |more: &str| {
        let mut scene = world(&format!("{slope}{more}")).scene().clone();
        carom::scene::keys::Key::parse("rail.0.angle", &scene).unwrap().set_number(&mut scene, 30.0);
        World::new(&scene).unwrap()
    };
    let hanging = "[[ball]]\nname = 'B'\nposition = [-0.8, 1]\nradius = 0.1\nmass = 3\n";
    for ends in ["ball = 'A'\nto = 'B'", "ball = 'B'\nto = 'A'"] {
        let world = tilted(&format!("{hanging}[[string]]\n{ends}\nover = [[-0.8, 3.325]]\nlength = 4.7"));
        // a = g (3 − 2 sin 30°) / 5
        assert_near(&[world.free_body(1).unwrap().acceleration], &[[0.0, -4.0]], 1e-9);
    }
    let world = tilted("[[spring]]\nball = 'A'\nto = [0.3, 2.5]\nstiffness = 100\nlength = 0.9");
    // The spring still pulls with 10 N, which is m g sin 30°.
    assert_near(&[world.free_body(0).unwrap().acceleration], &[[0.0, 0.0]], 1e-9);
}

#[test]
fn new_positions_may_stretch_a_spring_but_not_a_string_over_pulleys() {
    let mut spring = world(
        "ball = [{ name = 'A', position = [1, 0], radius = 0.1 }]\nspring = [{ ball = 'A', to = [0, 0], stiffness = 8 }]",
    );
    spring.set_positions(&[[1.5, 0.0]]).unwrap();
    assert_eq!((spring.work(), spring.energy()), (1.0, 1.0));
    let mut atwood = world(
        "ball = [{ name = 'A', position = [0, 0], radius = 0.1 }, { name = 'B', position = [1, 0], radius = 0.1 }]
        string = [{ ball = 'A', to = 'B', over = [[0, 2], [1, 2]] }]",
    );
    let error = atwood.set_positions(&[[0.0, -1.0], [1.0, -1.0]]).unwrap_err();
    assert!(error.message().contains("7 m from \"B\" over the pulleys"), "{error}");
    atwood.set_positions(&[[0.0, -1.0], [1.0, 1.0]]).unwrap();
    assert_eq!(atwood.balls()[1].position, [1.0, 1.0]);
}
