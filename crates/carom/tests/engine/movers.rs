//! Obstacles that move, one behaviour at a time.

use carom::scene::Value;
use carom::{Goal, Stop, World};
use glam::DVec2;

use crate::{deepest_overlap_in, digest, distance, world};

fn run(text: &str, time: f64) -> World {
    let mut world = world(text);
    assert_eq!(world.advance(Goal::time(time).or_events(20_000_000)), Ok(Stop::Time), "{text}");
    world
}

fn warnings(world: &mut World) -> String {
    world.take_warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_paddle_meets_a_ball_at_its_true_time_at_any_speed_and_gives_what_the_ball_gains() {
    for spin in [1e-3, 1.0, -250.0] {
        // The ball lies 2 m out, 2.5 rad ahead. The paddle touches it asin(0.1 / 2) earlier.
        let (angle, lead) = (2.5f64.copysign(spin), libm::asin(0.05));
        let centre = DVec2::new(libm::cos(angle), libm::sin(angle)) * 2.0;
        let mut world = world(&format!(
            "ball = [{{ position = [{}, {}], radius = 0.1, mass = 3 }}]\nrail = [{{ points = [[0, 0], [3, 0]], spin = {spin} }}]",
            centre.x, centre.y
        ));
        let impact = world.next_impact(1e4).unwrap().unwrap();
        let (arm, paddle) = (2.0 * libm::cos(lead), world.obstacles()[0]);
        assert!((impact.time * spin.abs() - (2.5 - lead)).abs() < 1e-11);
        assert!((distance(impact.balls[0].after, [0.0; 2]) / (2.0 * spin.abs() * arm) - 1.0).abs() < 1e-11);
        assert!(
            (distance(impact.contacts[0].surface_velocity, [0.0; 2]) / (spin.abs() * arm) - 1.0).abs() < 1e-9
        );
        assert!((paddle.angular_impulse / world.angular_momentum() - 1.0).abs() < 1e-10);
        assert!(
            (paddle.work / world.energy() - 1.0).abs() < 1e-12
                && (paddle.work / (spin * paddle.angular_impulse) - 1.0).abs() < 1e-10
        );
    }
}

#[test]
fn a_course_that_moves_steadily_is_the_same_course_seen_from_a_train() {
    let course = |[vx, vy]: [f64; 2]| {
        let moving = format!("velocity = [{vx}, {vy}]");
        run(
            &format!(
                "gravity = [0, -10]\nrestitution = 0.5\nfriction = 0.3\nrolling_resistance = 0.01
            ball = [{{ position = [-0.7, 1], radius = 0.1, {moving} }}]
            rail = [{{ points = [[-1, 0.5], [0, 0], [0.6, -0.1]], {moving} }}]
            ring = [{{ position = [0, 0], radius = 2, {moving} }}]"
            ),
            3.0,
        )
    };
    let (still, moving) = (course([0.0; 2]), course([2.0, 0.5]));
    let [x, y] = still.balls()[0].position;
    assert!(distance(moving.balls()[0].position, [x + 6.0, y + 1.5]) < 1e-5, "{:?}", moving.balls());
    assert!(moving.stepped() == 0.0 && moving.energy_error().abs() < 1e-4, "{}", moving.energy_error());
}

#[test]
fn in_a_turning_frame_a_gas_among_paddles_keeps_jacobis_integral() {
    // With every wall turning at ω, E − ω L is kept by flights and by elastic impacts.
    let mut world = world(
        "ring = [{ position = [0, 0], radius = 2, spin = 1.5 }]
        rail = [{ points = [[0.5, 0], [1.2, 0.2], [1.5, 0]], pivot = [0, 0], spin = 1.5 }]
        arc = [{ position = [-1, 0], radius = 0.5, degrees = [20, 290], pivot = [0, 0], spin = 1.5 }]
        peg = [{ position = [0, 1.2], radius = 0.2, pivot = [0, 0], spin = 1.5 }]
        fill = [{ count = 40, radius = 0.05, speed = 2, arrangement = 'random' }]",
    );
    let first = world.energy() - 1.5 * world.angular_momentum();
    for sample in 1..=200 {
        world.advance_to(0.05 * f64::from(sample)).unwrap();
        assert!(deepest_overlap_in(&world, |_| 1.0) < 1e-10);
    }
    assert!((world.energy() - 1.5 * world.angular_momentum() - first).abs() < 1e-7);
    assert!(
        world.impact_counts().obstacle > 500 && world.energy_error().abs() < 1e-8 && world.stepped() == 0.0,
        "{:?} {} {}",
        world.impact_counts(),
        world.energy_error(),
        world.stepped()
    );
}

#[test]
fn a_bead_on_a_turning_rail_moves_out_as_the_hyperbolic_cosine() {
    let world = run(
        "restitution = 0\nball = [{ position = [1, 0.01], velocity = [-0.01, 1], radius = 0.01 }]
        rail = [{ points = [[0, 0], [9, 0]], spin = 1 }]",
        2.0,
    );
    let reach = distance(world.balls()[0].position, [0.0; 2]);
    assert!((reach / libm::cosh(2.0) - 1.0).abs() < 5e-3, "{reach}");
}

#[test]
fn a_block_slips_in_a_drum_at_the_angle_of_friction() {
    // At 26.57° the drum's friction of 0.5 just holds the block, and turns against it with the torque μ N R.
    let (sine, cosine) = (0.2f64.sqrt(), 0.8f64.sqrt());
    let position = [1.9 * sine, -1.9 * cosine];
    let world = run(&format!(
        "gravity = [0, -10]\nfriction = 0.5\nball = [{{ position = {position:?}, radius = 0.1, turns = false }}]
        ring = [{{ position = [0, 0], radius = 2, spin = 3 }}]"
    ), 4.0);
    let drum = world.obstacles()[0];
    assert!(distance(world.balls()[0].position, position) < 1e-7 && !world.is_at_rest());
    assert!(
        (drum.angular_impulse - 5.0 * cosine * 2.0 * 4.0).abs() < 1e-6 && (drum.angle - 12.0).abs() < 1e-12
    );
    assert!(
        (drum.work - 3.0 * drum.angular_impulse).abs() < 1e-6
            && (world.dissipated().friction - drum.work).abs() < 1e-6
    );
}

#[test]
fn rolling_resistance_makes_a_ball_turn_with_its_drum() {
    // It resists so much that the ball rides up as a block would, and turns at the drum's rate.
    let world = run(
        "gravity = [0, -10]\nfriction = 1\nrolling_resistance = 1\nring = [{ position = [0, 0], radius = 2, spin = 0.1 }]
        ball = [{ position = [0, -1.9], velocity = [0.19, 0], spin = 0.1, radius = 0.1 }]",
        3.0,
    );
    let ball = world.balls()[0];
    assert!(distance(ball.position, [1.9 * libm::sin(0.3), -1.9 * libm::cos(0.3)]) < 1e-5, "{ball:?}");
    assert!((ball.spin - 0.1).abs() < 1e-6 && world.energy_error().abs() < 1e-6);
}

#[test]
fn an_obstacle_stops_before_it_crushes_and_goes_on_when_it_is_told_to() {
    let crushes = [
        "restitution = 1\nball = [{ position = [2, 1], radius = 0.25 }]",
        "restitution = 0\nball = [{ position = [2, 1], radius = 0.25 }]",
        "restitution = 0.8\nfriction = 0.5\nball = [{ position = [2, 1], radius = 0.25 }]",
        "restitution = 0.3\nfill = [{ count = 60, radius = [0.07, 0.1], region = [[1, 0], [3, 2]], arrangement = 'random' }]",
        "restitution = 0.3\nfriction = 0.5\ngravity = [0, -10]\nfill = [{ count = 60, radius = [0.07, 0.1], region = [[1, 0], [3, 2]] }]",
    ];
    for (balls, least) in crushes.into_iter().zip([2.49, 2.49, 2.49, 2.0, 1.85]) {
        let rail = "box = { left = 0, right = 3, floor = 0, ceiling = 2 }\nrail = [{ points = [[0.5, -1], [0.5, 3]], velocity = [1, 0] }]";
        let mut world = run(&format!("{rail}\n{balls}"), 2.3);
        assert!(warnings(&mut world).contains("rail 0 stopped"), "{balls}");
        let stop = world.obstacles()[0].position[0];
        assert!(
            (least..=2.5 + 1e-9).contains(&stop) && deepest_overlap_in(&world, |radius| radius) <= 1e-3,
            "{stop} in {balls}"
        );
        assert_eq!(world.get("rail.0.velocity"), Some(Value::Vector([0.0; 2])));
        world.set("rail.0.velocity", [-1.0, 0.0]).unwrap();
        world.advance_to(2.5).unwrap();
        assert!((world.obstacles()[0].position[0] - (stop - 0.2)).abs() < 1e-12);
    }
}

#[test]
fn a_change_sets_a_fixed_obstacle_going_and_its_pivot_goes_with_it() {
    let world = run(
        "rail = [{ points = [[1, 0], [3, 0]], pivot = [2, 0] }]
        change = [{ time = 1, set = { 'rail.0.velocity' = [0, 2] } }, { time = 2, set = { 'rail.0.spin' = 1.5707963267948966 } }]",
        3.0,
    );
    assert!(distance(world.obstacles()[0].place([3.0, 0.0]), [2.0, 5.0]) < 1e-12);
}

#[test]
fn a_peg_that_crosses_a_periodic_box_again_and_again_misses_no_ball() {
    let world = run(
        "box = { left = 0, right = 4, floor = 0, ceiling = 3, periodic = true }
        peg = [{ position = [1, 1], radius = 0.25, velocity = [1, 0] }]
        ball = [{ position = [3, 1], velocity = [0, 0], radius = 0.25 }]",
        10.0,
    );
    // The ball leaves at 2 m/s at 1.5 s, and catches up with the peg 3 s later. That stops it, and so on.
    assert_eq!((world.impact_counts().obstacle, world.balls()[0].velocity), (3, [2.0, 0.0]));
}

#[test]
fn a_measured_obstacle_bears_the_weight_on_it_and_changes_nothing() {
    let text = |more: &str| {
        format!(
            "gravity = [0, -10]\nrestitution = 0.5\nball = [{{ position = [1.5, 1], radius = 0.2, mass = 2 }}]\nrail = [{{ points = [[0, 0], [4, 0]]{more} }}]"
        )
    };
    let (plain, measured) = (run(&text(""), 5.0), run(&text(", measure = true"), 5.0));
    let rail = measured.obstacles()[0];
    assert!(plain.obstacles().is_empty() && measured.is_at_rest() && digest(&plain) == digest(&measured));
    assert!(
        distance(rail.impulse, [0.0, 100.0]) < 1e-6
            && (rail.angular_impulse - 150.0).abs() < 1e-6
            && rail.work == 0.0
    );
}

#[test]
fn a_floor_gives_along_itself_the_momentum_that_a_block_loses() {
    let world = run(
        "gravity = [0, -10]\nfriction = 0.5\nrestitution = 0.5\nbox.floor = 0
        ball = [{ position = [0, 1], velocity = [3, 0], radius = 0.5, mass = 2, turns = false }]",
        5.0,
    );
    assert!((world.sides()[0].tangential_impulse + 6.0).abs() < 1e-9);
}

#[test]
fn an_obstacle_takes_a_ball_out_of_the_hand() {
    let world = run(
        "ball = [{ position = [3, 0], radius = 0.5, held = true }]\npeg = [{ position = [0, 0], radius = 0.5, velocity = [1, 0] }]",
        3.0,
    );
    assert_eq!(world.balls()[0].velocity, [2.0, 0.0]);
}

#[test]
fn a_paddle_strikes_the_copy_of_a_ball_that_is_not_the_nearest_to_its_pivot() {
    // The paddle's tip is at 2.9 m when it is level, and touches the copy at 3.1 m, while the ball itself is at −2.9 m.
    let mut world = world(
        "box = { left = -3, right = 3, floor = -4, ceiling = 4, periodic_x = true }
        rail = [{ points = [[0, 0], [0, -2.9]], spin = 1 }]
        ball = [{ position = [-2.9, 0.15], radius = 0.25 }]",
    );
    let impact = world.next_impact(2.0).unwrap().unwrap();
    let [x, y] = impact.contacts[0].normal;
    let (sine, cosine) = libm::sincos(impact.time);
    // The ball leaves along the normal, at twice the tip's speed along it.
    let speed = 2.0 * 2.9 * (cosine * x + sine * y);
    assert!(distance(impact.balls[0].after, [speed * x, speed * y]) < 1e-9, "{impact:?}");
}

#[test]
fn a_piston_that_meets_the_opposite_side_dissipates_its_energy() {
    let mut world = world(
        "box = { left = 0, right = 2, floor = 0, ceiling = 2 }\nside.right = { mass = 4, velocity = -1 }
        ball = [{ position = [1, 1], radius = 0.1 }]\nsink = [{ position = [1, 1], radius = 0.5 }]",
    );
    world.advance_to(3.0).unwrap();
    assert_eq!((world.energy(), world.dissipated().impacts, world.energy_error()), (0.0, 2.0, 0.0));
}

#[test]
fn a_ball_that_comes_through_the_mouth_of_a_turning_arc_meets_its_inside() {
    let mut world = world(
        "arc = [{ position = [0, 0], radius = 0.6, degrees = [105, 385], spin = 0.1 }]
        ball = [{ position = [0.3, 0.42], velocity = [-4, 0], radius = 0.15 }]",
    );
    // Its centre is then 0.45 m from the arc's.
    let time = (0.3 + f64::sqrt(0.45 * 0.45 - 0.42 * 0.42)) / 4.0;
    assert!((world.next_impact(1.0).unwrap().unwrap().time - time).abs() < 1e-10);
}
