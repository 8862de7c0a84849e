//! A constant force on a ball.

use carom::scene::Ball;
use carom::{Goal, Stop, World};
use glam::DVec2;

use crate::joined_scene::joined_scene;
use crate::random_scene::{Dice, seeds};
use crate::{deepest_overlap, deepest_overlap_in, digest, distance, world};

/// The world at `time`, whose energy account closes to within `error` joules.
fn run(text: &str, time: f64, error: f64) -> World {
    let mut world = world(text);
    world.advance_to(time).unwrap_or_else(|failure| panic!("{failure} in {text}"));
    assert!(world.energy_error().abs() <= error, "an error of {} J in {text}", world.energy_error());
    world
}

#[track_caller]
fn assert_at(world: &World, ball: usize, expected: [f64; 2], within: f64) {
    let found = world.balls()[ball].position;
    assert!(distance(found, expected) <= within, "ball {ball} is at {found:?}, not {expected:?}");
}

#[test]
fn a_pushed_ball_follows_a_parabola_and_the_work_is_force_times_displacement() {
    let ball = "ball = [{ position = [1, 2], velocity = [0, 3], radius = 0.5, mass = 2, force = [4, -2] }]";
    let world = run(&format!("gravity = [0, -1]\n{ball}"), 4.0, 1e-12);
    assert_at(&world, 0, [17.0, -2.0], 1e-13);
    assert_eq!((world.work(), world.balls()[0].acceleration), (4.0 * 16.0 + 2.0 * 4.0, [2.0, -2.0]));
}

#[test]
fn impacts_come_at_their_true_times() {
    // The pushed ball covers the gap of 4 m in 2 s, and stops dead. It catches the other again every 4 s after that.
    let mut world = world(
        "ball = [{ position = [0, 0], radius = 0.5, force = [2, 0] }, { position = [5, 0], radius = 0.5 }]",
    );
    for time in [2.0, 6.0, 10.0] {
        assert!((world.next_impact(20.0).unwrap().unwrap().time - time).abs() < 1e-12);
    }
}

#[test]
fn a_force_of_m_g_does_what_gravity_does() {
    let scenes = [
        "restitution = 0.7\nfriction = 0.2\nbox = { floor = 0, left = -3, right = 3 }",
        "restitution = 0\nfloor_resistance = 0.3\nbox.floor = 0",
        "ring = [{ position = [0, 3], radius = 4 }]\nrestitution = 0.2",
        "rod = [{ ball = 0, to = [1, 3] }, { ball = 0, to = 1 }]",
        "sticky = true\nrestitution = 0.5\nbox.floor = 0",
    ];
    let balls = |[first, second]: [&str; 2]| {
        format!(
            "ball = [{{ position = [0, 1], velocity = [1, 0], radius = 0.5, mass = 2{first} }},
                     {{ position = [0.6, 2.5], velocity = [0, -3], radius = 0.4, mass = 4{second} }}]"
        )
    };
    for scene in scenes {
        let falling = run(&format!("gravity = [0, -10]\n{scene}\n{}", balls(["", ""])), 2.0, 1e-2);
        let pushed =
            run(&format!("{scene}\n{}", balls([", force = [0, -20]", ", force = [0, -40]"])), 2.0, 1e-2);
        for (ball, state) in falling.balls().iter().enumerate() {
            assert_at(&pushed, ball, state.position, 1e-6);
        }
        assert!((pushed.dissipated().total() - falling.dissipated().total()).abs() < 1e-6, "{scene}");
    }
}

#[test]
fn a_force_that_cancels_gravity_leaves_a_ball_at_rest() {
    let ball = "ball = [{ position = [0, 2], radius = 0.5, mass = 0.7, force = [0, 6.867] }]";
    let world = run(&format!("gravity = [0, -9.81]\nbox.floor = 0\n{ball}"), 1e9, 0.0);
    assert!(world.is_at_rest());
    assert_at(&world, 0, [0.0, 2.0], 0.0);
}

#[test]
fn a_sphere_pushed_through_its_centre_rolls_up_to_a_force_of_seven_halves_mu_m_g() {
    let pushed = |force: f64| {
        let ball =
            format!("ball = [{{ position = [0, 0.5], radius = 0.5, mass = 2, force = [{force}, 0] }}]");
        run(&format!("gravity = [0, -10]\nfriction = 0.2\nbox.floor = 0\n{ball}"), 2.0, 1e-10)
    };
    // Rolling, a = F / 1.4 m. Slipping, a = (F − μ m g) / m, and the rim gains μ g / 0.4.
    let (rolling, slipping) = (pushed(13.3), pushed(15.0));
    assert_at(&rolling, 0, [9.5, 0.5], 1e-12);
    assert_at(&slipping, 0, [11.0, 0.5], 1e-12);
    assert!(rolling.dissipated().friction.abs() < 1e-12);
    assert!((slipping.dissipated().friction - 4.0 * (11.0 - 10.0)).abs() < 1e-11);
}

#[test]
fn the_floor_and_a_table_hold_a_ball_up_to_their_resistance() {
    for scene in ["gravity = [0, -10]\nbox.floor = 0\nfloor_resistance = 3", "table_resistance = 3"] {
        for (force, way) in [(5.9, 0.0), (10.0, 9.0)] {
            let ball =
                format!("ball = [{{ position = [0, 0.5], radius = 0.5, mass = 2, force = [{force}, 0] }}]");
            let world = run(&format!("{scene}\n{ball}"), 3.0, 1e-11);
            assert_at(&world, 0, [way, 0.5], 1e-12);
            assert_eq!(world.is_at_rest(), way == 0.0);
            assert!((world.dissipated().resistance - 6.0 * way).abs() < 1e-11);
        }
    }
}

#[test]
fn a_table_resists_what_a_wall_or_a_neighbour_leaves_of_a_force() {
    for (along, way) in [(0.9, 0.0), (3.0, 4.0)] {
        let ball = format!("ball = [{{ position = [0, 0.5], radius = 0.5, force = [{along}, -5] }}]");
        assert_at(
            &run(&format!("table_resistance = 1\nbox.floor = 0\n{ball}"), 2.0, 1e-10),
            0,
            [way, 0.5],
            1e-10,
        );
    }
    for (force, way) in [(3.9, 0.0), (8.0, 2.0)] {
        let pair = format!(
            "ball = [{{ position = [0, 0], radius = 0.5, force = [{force}, 0] }},
                     {{ position = [1, 0], radius = 0.5, mass = 3 }}]"
        );
        assert_at(&run(&format!("table_resistance = 1\n{pair}"), 2.0, 1e-10), 1, [1.0 + way, 0.0], 1e-10);
    }
}

#[test]
fn a_ball_pushed_across_its_way_on_a_table_follows_the_known_curve() {
    let pushed = |force: f64, time: f64| {
        let ball = format!(
            "ball = [{{ position = [0, 0], velocity = [2, 0], radius = 0.5, force = [0, {force}] }}]"
        );
        run(&format!("table_resistance = 1\n{ball}"), time, 1e-5)
    };
    // With a force equal to the resistance, speed + v_y stays 2 m/s, so the ball ends at 1 m/s along the force.
    let velocity = pushed(1.0, 30.0).balls()[0].velocity;
    assert!(distance(velocity, [0.0, 1.0]) < 1e-4, "{velocity:?}");
    // With f under the resistance r, it stops at 2 r v² / (4 r² − f²) along its first way, and f v² / 4 (r² − f²) across.
    for f in [0.01, 0.1, 0.5, 0.9] {
        let world = pushed(f, 30.0);
        assert!(world.is_at_rest());
        assert_at(&world, 0, [8.0 / (4.0 - f * f), f / (1.0 - f * f)], 1e-4);
    }
}

#[test]
fn two_balls_on_a_rod_or_a_string_move_as_in_atwoods_machine() {
    // a = (30 − 10) / (3 + 1), and the tension is 10 + 1 a.
    for joint in ["rod", "string"] {
        let balls = "ball = [{ position = [0, 0], radius = 0.2, force = [-10, 0] },
                             { position = [2, 0], radius = 0.2, mass = 3, force = [30, 0] }]";
        let world = run(&format!("{joint} = [{{ ball = 0, to = 1 }}]\n{balls}"), 2.0, 1e-10);
        assert_at(&world, 0, [10.0, 0.0], 1e-12);
        assert!((world.joints()[0].tension - 15.0).abs() < 1e-12);
    }
}

#[test]
fn a_couple_swings_a_welded_pair_like_a_pendulum() {
    // I = 2 (0.4 + 1) m R² and the torque is −2 F R sin θ, so ω² = F / 1.4 m R = 4.
    let (sine, cosine) = (0.5 * libm::sin(0.01), 0.5 * libm::cos(0.01));
    let balls = format!(
        "ball = [{{ position = [{cosine}, {sine}], radius = 0.5, force = [2.8, 0] }},
                 {{ position = [-{cosine}, -{sine}], radius = 0.5, force = [-2.8, 0] }}]"
    );
    let world = run(&format!("sticky = true\n{balls}"), std::f64::consts::FRAC_PI_2, 1e-8);
    assert_at(&world, 0, [cosine, -sine], 1e-6);
    assert!((world.joints()[0].tension - 2.8).abs() < 1e-3);
}

#[test]
fn the_work_follows_a_ball_round_a_periodic_box() {
    let scene = "box = { left = 0, right = 5, floor = 0, ceiling = 5, periodic = true }
                 ball = [{ position = [1, 1], radius = 0.5, force = [2, 0] }, { position = [3, 1.3], radius = 0.5 }]";
    let world = run(scene, 10.0, 1e-9);
    let balls = world.balls();
    assert!(world.impact_counts().pair > 0 && balls[0].image[0] > 3);
    assert!((balls[0].velocity[0] + balls[1].velocity[0] - 2.0 * 10.0).abs() < 1e-11);
    assert!(
        (world.work() - 2.0 * (balls[0].position[0] + 5.0 * balls[0].image[0] as f64 - 1.0)).abs() < 1e-11
    );
}

#[test]
fn a_held_ball_waits_and_the_hand_and_new_balls_keep_the_account() {
    let mut world =
        run("ball = [{ position = [0, 0], radius = 0.5, force = [2, 0], held = true }]", 1.0, 0.0);
    world.move_held(0, [-1.0, 0.0]).unwrap();
    assert_eq!(world.work(), 0.0);
    world.release().unwrap();
    let mut added = Ball::new([0.0, 5.0], 0.5);
    added.force = [0.0, 4.0];
    world.add_ball(&added).unwrap();
    world.advance_to(3.0).unwrap();
    assert_at(&world, 0, [3.0, 0.0], 1e-13);
    assert_at(&world, 1, [0.0, 13.0], 1e-13);
    world.remove_ball(0).unwrap();
    world.set_positions(&[[7.0, 7.0]]).unwrap();
    let mut world = World::resume(&world.snapshot()).unwrap();
    world.advance_to(4.0).unwrap();
    assert_at(&world, 0, [7.0, 17.0], 1e-13);
    assert_eq!((world.work(), world.energy()), (72.0, 72.0));
}

const PILE: &str = "restitution = 0.3\nbox = { left = 0, right = 3, floor = 0, ceiling = 2 }
                    [[fill]]\ncount = 60\nradius = [0.08, 0.11]\nspeed = 1\nforce = [-6, 0]\n";

#[test]
fn a_pile_that_forces_press_on_a_wall_comes_to_rest_and_the_wall_bears_them() {
    for (table, slack) in [("", 1e-3), ("table_resistance = 0.5\n", 60.0 * 0.5)] {
        let mut world = world(&format!("{table}{PILE}"));
        assert_eq!(world.advance(Goal::time(60.0).or_rest()), Ok(Stop::Rest), "{table}");
        assert!(world.stepped() > 0.0 && deepest_overlap(&world) < 1e-6);
        let on_sides =
            world.supports().into_iter().filter(|support| matches!(support.other, carom::Body::Side(_)));
        let borne: DVec2 = on_sides.map(|support| DVec2::from(support.normal) * support.force).sum();
        assert!(borne.distance(DVec2::new(-360.0, 0.0)) < slack, "{borne} {table}");
        assert!(world.energy_error().abs() < 0.05 * world.work(), "{} {table}", world.energy_error());
    }
}

#[test]
fn a_run_with_forces_has_the_same_bits_across_snapshots() {
    for table in ["", "table_resistance = 0.5\n"] {
        let text = format!("{table}{PILE}[[fill]]\ncount = 10\nradius = 0.1\narrangement = 'random'");
        let (mut whole, mut resumed) = (world(&text), world(&text));
        whole.advance_to(2.0).unwrap();
        for tenths in 1..=20 {
            resumed.advance_to(f64::from(tenths) / 10.0).unwrap();
            resumed = World::resume(&resumed.snapshot()).unwrap();
        }
        assert_eq!((digest(&resumed), resumed.work()), (digest(&whole), whole.work()), "{table}");
    }
}

#[test]
fn an_elastic_gas_with_opposite_forces_stays_exact_and_keeps_its_account() {
    let fill = |force: f64| {
        format!(
            "[[fill]]\ncount = 40\nradius = 0.1\nspeed = 1\narrangement = 'random'\nforce = [{force}, 0]\n"
        )
    };
    let world = run(
        &format!("box = {{ left = 0, right = 4, floor = 0, ceiling = 4 }}\n{}{}", fill(3.0), fill(-3.0)),
        10.0,
        1e-9,
    );
    assert!(world.stepped() == 0.0 && world.impact_counts().pair > 1000 && deepest_overlap(&world) < 1e-10);
}

#[test]
fn a_force_has_the_same_effect_in_other_units() {
    let bounced = |length: f64, time: f64, mass: f64| {
        let (force, radius, start) = (3.0 * mass * length / (time * time), 0.5 * length, 2.0 * length);
        let scene = format!(
            "restitution = 0.9\nfriction = 0.2\nbox.floor = 0
             ball = [{{ position = [0, {start:e}], radius = {radius:e}, mass = {mass:e}, force = [{force:e}, -{force:e}] }}]"
        );
        let world = run(&scene, 5.0 * time, 1e-7 * force * length);
        DVec2::from(world.balls()[0].position) / length
    };
    // The ball is still bouncing at the end. When it would rest depends on the touching gap, which is in metres.
    for [length, time, mass] in [[1e-6, 1e-3, 1e-12], [1e4, 1e5, 1e9]] {
        let (scaled, plain) = (bounced(length, time, mass), bounced(1.0, 1.0, 1.0));
        assert!(scaled.distance(plain) < 1e-6, "{scaled} {plain}");
    }
}

#[test]
fn a_strong_force_elsewhere_changes_no_bit_of_a_pendulum() {
    let swung = |force: f64| {
        let scene = format!(
            "gravity = [0, -10]\nrod = [{{ ball = 0, to = [0, 0] }}]
             ball = [{{ position = [1, 0], radius = 0.1 }}, {{ position = [9, 0], radius = 0.1, force = [{force}, 0] }}]"
        );
        run(&scene, 2.0, 1e-3).balls()[0]
    };
    assert_eq!(swung(1e4), swung(0.0));
}

#[test]
fn a_new_force_wakes_a_resting_ball_and_a_sleeping_heap() {
    let mut ball =
        run("gravity = [0, -10]\nbox.floor = 0\nball = [{ position = [0, 0.5], radius = 0.5 }]", 1.0, 0.0);
    ball.set("ball.0.force.y", 12.0).unwrap();
    ball.advance_to(3.0).unwrap();
    ball.set("ball.0.force.y", 0.0).unwrap();
    ball.advance_to(3.4).unwrap();
    assert_at(&ball, 0, [0.0, 0.5 + 4.0 + 0.8], 1e-12);
    assert!((ball.work() - 48.0).abs() < 1e-12 && ball.energy_error().abs() < 1e-12);

    let mut heap = world(PILE);
    assert_eq!(heap.advance(Goal::time(60.0).or_rest()), Ok(Stop::Rest));
    heap.set("fill.0.force.x", 6.0).unwrap();
    assert_eq!(heap.advance(Goal::time(120.0).or_rest()), Ok(Stop::Rest));
    assert!(heap.iter_balls().all(|ball| ball.position[0] > 1.5));
}

/// Runs a random scene with joints, in which some balls have forces of about a weight.
fn check_random_scene(seed: u64) -> Result<(), String> {
    let (mut scene, mut dice) = (joined_scene(seed), Dice::new(seed));
    let share = dice.pick(&[0.2, 1.0]);
    let mut draw = |mass: f64| {
        let size = if dice.between(0.0, 1.0) < share { 10.0 * mass } else { 0.0 };
        [dice.pick(&[0.0, 0.3, -1.0]) * size, dice.between(-1.0, 1.0) * size]
    };
    scene.balls.iter_mut().for_each(|ball| ball.force = draw(ball.mass));
    scene.fills.iter_mut().for_each(|fill| fill.force = draw(fill.mass));
    let mut whole = World::new(&scene).map_err(|error| error.to_string())?;
    let (mut resumed, mut most) = (whole.clone(), 0.0f64);
    for time in [0.3, 0.7, 1.1, 1.5] {
        let stop = whole.advance(Goal::time(time).or_events(20_000_000));
        if stop != Ok(Stop::Time) {
            return Err(format!("{stop:?} at {}", whole.time()));
        }
        resumed.advance_to(time).unwrap();
        resumed = World::resume(&resumed.snapshot()).map_err(|error| error.to_string())?;
        // The weights times the world's size bound what the removal of a crowd's overlaps can add.
        let weight: f64 = whole.iter_balls().map(|ball| 25.0 * ball.mass).sum();
        let size = distance(whole.view()[0], whole.view()[1]);
        most = most.max(whole.work().abs() + whole.energy().abs());
        let gain = whole.energy() - whole.initial_energy() - whole.work();
        let is_stepped = whole.stepped() > 0.0;
        let allowed = if is_stepped { 1e-3 } else { 1e-9 } * weight * size + 1e-9 * most;
        let overlap = deepest_overlap_in(&whole, |radius| if is_stepped { 1e-3 * radius } else { 2e-7 });
        if gain > allowed || overlap > 1.0 || digest(&resumed) != digest(&whole) {
            return Err(format!(
                "a gain of {gain:e} J in {allowed:e}, and {overlap} of the overlap allowed, at {time}"
            ));
        }
    }
    Ok(())
}

#[test]
fn random_scenes_with_forces_gain_no_energy_keep_apart_and_resume_to_the_same_bits() {
    let failures: Vec<_> =
        seeds(100).filter_map(|seed| Some((seed, check_random_scene(seed).err()?))).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_welded_body_on_a_table_stops_under_a_force_that_is_too_weak_to_drag_it() {
    // The table holds each ball with up to 1 N. The force turns the pair, but 1.5 N cannot move both.
    let mut world = world(
        "sticky = true\ntable_resistance = 1
        ball = [{ position = [0, 0], radius = 0.1, force = [0, 1.5] }, { position = [0.2, 0], radius = 0.1 }]",
    );
    world.advance_to(10.0).unwrap();
    assert!(world.is_at_rest(), "{:?}", world.balls());
}

#[test]
fn opposite_forces_leave_a_periodic_crowd_its_momentum() {
    let mut world = world(
        "restitution = 0.3\nbox = { left = 0, right = 1, floor = 0, ceiling = 1, periodic = true }
        fill = [{ count = 40, radius = 0.04, force = [1, 0], speed = 1, arrangement = 'random' },
                { count = 40, radius = 0.04, force = [-1, 0], seed = 2, arrangement = 'random' }]",
    );
    world.advance_to(1.0).unwrap();
    let momentum: DVec2 = world.iter_balls().map(|ball| ball.mass * DVec2::from(ball.velocity)).sum();
    assert!(world.stepped() > 0.1 && momentum.length() < 1e-12, "{momentum}");
}

#[test]
fn a_smooth_ball_under_a_force_keeps_its_spin_through_an_impact() {
    let mut world =
        crate::world("box.right = 2\nball = [{ position = [0, 0], radius = 0.5, spin = 3, force = [1, 0] }]");
    let impact = world.next_impact(5.0).unwrap().unwrap();
    assert_eq!((impact.balls[0].spin_after, world.balls()[0].spin), (3.0, 3.0));
}

#[test]
fn a_rebound_in_a_floating_crowd_neither_dips_in_energy_nor_strays_in_momentum() {
    // The force presses three rough balls together, which makes them a crowd. The fourth then hits them.
    let mut world = world(
        "restitution = 0.8\nfriction = 0.5
        ball = [{ position = [5, 2], radius = 0.5, force = [6, 0] },
                { position = [5.866025403784438, 1.5], radius = 0.5 },
                { position = [5.866025403784438, 2.5], radius = 0.5 },
                { position = [3.5, 2.125], radius = 0.5, velocity = [10, 0], mass = 10 }]",
    );
    let mut lowest = world.energy();
    for sample in 1..=400 {
        let time = f64::from(sample) * 0.0005;
        world.advance_to(time).unwrap();
        let momentum: DVec2 = world.iter_balls().map(|ball| ball.mass * DVec2::from(ball.velocity)).sum();
        assert!(momentum.distance(DVec2::new(100.0 + 6.0 * time, 0.0)) < 1e-9, "{momentum} at {time}");
        let energy = world.energy() - world.work();
        assert!(energy < lowest + 0.05, "{lowest} J became {energy} J at {time}");
        lowest = lowest.min(energy);
    }
    assert!(world.stepped() > 0.1 && lowest < 495.0);
}
