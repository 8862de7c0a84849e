//! Strings and rods.

use carom::scene::{Ball, End, StringJoint};
use carom::{Body, Goal, ImpactKind, Scene, Stop, World};
use glam::{DVec2, DVec4};

use crate::{distance, world};

const DOUBLE_PENDULUM: &str = "gravity = [0, -10]\nball = [{ position = [1, 0], radius = 0.01 }, { position = [1, 1], radius = 0.01 }]\n\
                               rod = [{ ball = '0', to = [0, 0] }, { ball = '1', to = '0' }]";

/// Lagrange's equations for two equal masses on rods of 1 m: the angles from straight down, and their rates.
fn double_pendulum_rates(DVec4 { x: first, y: second, z: rate, w: second_rate }: DVec4) -> DVec4 {
    let (sine, cosine) = libm::sincos(first - second);
    let upper = -second_rate * second_rate * sine - 20.0 * libm::sin(first);
    let lower = rate * rate * sine - 10.0 * libm::sin(second);
    let determinant = 2.0 - cosine * cosine;
    DVec4::new(
        rate,
        second_rate,
        (upper - cosine * lower) / determinant,
        (2.0 * lower - cosine * upper) / determinant,
    )
}

#[test]
fn a_double_pendulum_follows_runge_kutta_and_never_gains() {
    let (mut world, h) = (world(DOUBLE_PENDULUM), 1e-4);
    let mut state = DVec4::new(0.5, 1.0, 0.0, 0.0) * std::f64::consts::PI;
    for look in 1..=30 {
        for _ in 0..1000 {
            let k1 = double_pendulum_rates(state);
            let k2 = double_pendulum_rates(state + k1 * (0.5 * h));
            let k3 = double_pendulum_rates(state + k2 * (0.5 * h));
            state += (k1 + (k2 + k3) * 2.0 + double_pendulum_rates(state + k3 * h)) * (h / 6.0);
        }
        world.advance_to(0.1 * f64::from(look)).unwrap();
        let tip = -(DVec2::from_angle(state.x) + DVec2::from_angle(state.y)).perp();
        let error = distance(world.balls()[1].position, tip.into());
        assert!(error < 1e-3, "{error:e} m at {} s", world.time());
    }
    let mut lowest = world.energy();
    for look in 7..=40 {
        world.advance_to(0.5 * f64::from(look)).unwrap();
        assert!(world.energy() <= lowest + 1e-9);
        lowest = world.energy();
    }
    assert!(world.initial_energy() - lowest < 1e-3 && world.stepped() == 0.0, "{lowest} J");
    assert_eq!(world.impact_counts().total(), 0);
}

#[test]
fn a_string_goes_slack_where_its_tension_ends() {
    // From the bottom with v² = 3.5 g L, that is 30 degrees above the level, at a speed of √(g L / 2).
    let mut world = world(&format!(
        "gravity = [0, -10]\nball = [{{ position = [0, -1], velocity = [{}, 0], radius = 0.1 }}]\nstring = [{{ ball = '0', to = [0, 0] }}]",
        35f64.sqrt()
    ));
    // Its parabola then meets the circle again at the very bottom.
    let impact = world.next_impact(5.0).unwrap().unwrap();
    assert!(distance(impact.balls[0].position, [0.0, -1.0]) < 1e-4, "{impact:?}");
    let [jerk] = impact.contacts[..] else { panic!("one contact") };
    assert_eq!(
        (jerk.kind(), jerk.joint, world.impact_counts().joint),
        (ImpactKind::Joint, Some(Body::String(0)), 1)
    );
    assert!(
        (jerk.normal_speed - 33.75f64.sqrt()).abs() < 1e-3
            && (jerk.impulse + jerk.normal_speed).abs() < 1e-12
    );
}

#[test]
fn a_jerk_between_two_balls_is_an_impact_turned_inside_out() {
    let mut world = world(
        "ball = [{ position = [0, 0], radius = 0.1, mass = 3 }, { position = [1, 0], velocity = [4, 0], radius = 0.1 }]\n\
         string = [{ ball = '0', to = '1', length = 2, restitution = 0.5 }]",
    );
    let impact = world.next_impact(5.0).unwrap().unwrap();
    assert_eq!(
        (impact.time, impact.contacts[0].other, impact.contacts[0].normal),
        (0.25, Body::Ball(1), [1.0, 0.0])
    );
    assert!(
        distance(impact.balls[0].after, [1.5, 0.0]) + distance(impact.balls[1].after, [-0.5, 0.0]) < 1e-14
    );
}

#[test]
fn a_rod_pushes_where_a_string_could_not() {
    let mut world = world(
        "gravity = [0, -10]\nball = [{ position = [0.6, 0.8], radius = 0.1 }]\nrod = [{ ball = '0', to = [0, 0] }]",
    );
    for time in [0.0, 0.2, 0.9] {
        world.advance_to(time).unwrap();
        let (height, joint) = (world.balls()[0].position[1], world.joints()[0]);
        assert!((joint.tension - 10.0 * (1.6 - 3.0 * height)).abs() < 1e-5 && world.supports().is_empty());
    }
}

#[test]
fn a_braced_square_turns_as_one() {
    let corners = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
    let balls = corners.map(|[x, y]: [f64; 2]| {
        format!("{{ position = [{x}, {y}], velocity = [{}, {x}], radius = 0.1 }}", -y)
    });
    let rods = [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2], [1, 3]]
        .map(|[a, b]| format!("{{ ball = '{a}', to = '{b}' }}"));
    let mut world = world(&format!("ball = [{}]\nrod = [{}]", balls.join(", "), rods.join(", ")));
    world.advance_to(10.0).unwrap();
    assert!(distance(world.balls()[0].position, DVec2::from_angle(10.0).into()) < 1e-4);
    assert!((world.energy() - 2.0).abs() < 1e-6 && world.impact_counts().total() == 0);
}

#[test]
fn a_cradle_swings_exactly_for_as_long_as_it_is_watched() {
    for restitution in [1.0, 0.9] {
        let mut world = world(&format!(
            "restitution = {restitution}\n{}",
            include_str!("../joints/cradle-on-strings.toml")
        ));
        world.advance_to(30.0).unwrap();
        assert_eq!(world.stepped(), 0.0, "at a restitution of {restitution}");
        assert!(restitution < 1.0 || world.initial_energy() - world.energy() < 1e-4);
    }
}

#[test]
fn balls_that_touch_at_the_ends_of_a_joint_keep_turning() {
    for kind in ["rod", "string"] {
        // The upper one falls round the lower.
        let mut world = world(&format!(
            "gravity = [0, -10]\nrestitution = 0\nfriction = 0.5\nbox.floor = 0\n\
             ball = [{{ position = [0, 0.1], radius = 0.1 }}, {{ position = [0.12, 0.26], radius = 0.1 }}]\n\
             {kind} = [{{ ball = 0, to = 1 }}]"
        ));
        world.advance_to(1.0).unwrap();
        assert!(world.balls()[1].position[1] < 0.101, "{kind}: {:?}", world.balls());
        assert_eq!(world.stepped(), 0.0, "{kind}");
    }
}

#[test]
fn a_tightrope_sags_and_reads_a_finite_tension() {
    for kind in ["rod", "string"] {
        let mut world = world(&format!(
            "gravity = [0, -10]\nball = [{{ position = [0, 0], radius = 0.1 }}]\n\
             {kind} = [{{ ball = 0, to = [-1, 0] }}, {{ ball = 0, to = [1, 0] }}]"
        ));
        for look in 1..=20 {
            world.advance_to(0.25 * f64::from(look)).unwrap();
            // A stretch of a thousandth of the radius lets it down by √(2 × 1e-4) m.
            assert!(world.balls()[0].position[1] >= -0.0142 && world.energy() <= 1e-3, "{kind}");
            assert!(world.joints().iter().all(|joint| joint.tension.abs() < 1e7), "{:?}", world.joints());
        }
    }
}

fn chain(count: usize) -> World {
    let mut scene = Scene::parse(
        "gravity = [0, -9.81]\nrestitution = 0.3\nfriction = 0.3\nfloor_resistance = 1\nbox.floor = 0",
    )
    .unwrap();
    for link in 0..count {
        scene.balls.push(Ball::new([0.05 * (link + 1) as f64, 0.025 * count as f64], 0.02));
        let to = link
            .checked_sub(1)
            .map_or(End::Point([0.0, 0.025 * count as f64]), |last| End::Ball(last.to_string()));
        scene.strings.push(StringJoint::new(link.to_string(), to));
    }
    World::new(&scene).unwrap()
}

#[test]
fn a_chain_that_is_let_down_piles_up_and_rests() {
    let mut world = chain(20);
    world.advance_to(0.2).unwrap();
    world.remove_ball(0).unwrap();
    assert_eq!(world.advance(Goal::time(60.0).or_rest()), Ok(Stop::Rest));
    assert!(world.joints().iter().all(|joint| distance(joint.ends[0], joint.ends[1]) < 0.05 + 1e-7));
}

#[test]
fn the_hand_pulls_a_pendulum_along_its_arc() {
    for kind in ["string", "rod"] {
        let mut world = world(&format!(
            "gravity = [0, -10]\nview = [[-9, -9], [9, 9]]\nball = [{{ position = [0, -1], radius = 0.1 }}]\n{kind} = [{{ ball = '0', to = [0, 0] }}]"
        ));
        world.grab(0).unwrap();
        assert!(distance(world.drag_held(0, [1.2, -1.6]).unwrap(), [0.6, -0.8]) < 1e-3);
        assert!((world.work() - 2.0).abs() < 1e-2 && world.move_held(0, [2.0, 0.0]) == Ok(false));
        let inside = world.drag_held(0, [0.3, -0.4]).unwrap();
        assert!(distance(inside, if kind == "rod" { [0.6, -0.8] } else { [0.3, -0.4] }) < 1e-3);
    }
}

#[test]
fn the_hand_drags_what_is_tied_to_its_ball() {
    let mut world = world(&format!("view = [[-9, -9], [9, 9]]\n{DOUBLE_PENDULUM}"));
    world.grab(1).unwrap();
    assert!(distance(world.drag_held(1, [5.0, 0.0]).unwrap(), [2.0, 0.0]) < 1e-2);
    assert!(world.joints().iter().all(|rod| (distance(rod.ends[0], rod.ends[1]) - 1.0).abs() < 1e-10));
    world.advance_to(1.0).unwrap();
    world.release().unwrap();
    world.advance_to(2.0).unwrap();
    assert!(world.energy() <= world.initial_energy() + world.work() + 1e-9);
}

#[test]
fn a_push_on_a_rod_does_only_the_work_that_the_rod_allows() {
    let mut world =
        world("ball = [{ position = [0, -1], radius = 0.1 }]\nrod = [{ ball = '0', to = [0, 0] }]");
    world.push(0, [2.0, 5.0]).unwrap();
    assert_eq!((world.balls()[0].velocity, world.work()), ([2.0, 0.0], 2.0));
    assert!(world.set_positions(&[[0.0, 2.0]]).unwrap_err().message().contains("joined at 1 m"));
}
