//! Lees and Edwards's boundaries, and balls that grow.

use std::f64::consts::PI;

use carom::statistics::{Averages, Moment, Packing, area_fraction, temperature};
use carom::{Goal, Stop, World};

use crate::{deepest_overlap_in, distance, world};

fn periodic_box(balls: f64, area_of_a_ball: f64, fraction: f64) -> String {
    let side = (balls * area_of_a_ball / fraction).sqrt();
    format!("box = {{ left = 0, right = {side}, floor = 0, ceiling = {side}, periodic = true }}")
}

fn warnings(world: &mut World) -> String {
    world.take_warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn two_still_balls_meet_across_the_ceiling_as_the_copy_slides_by() {
    // The lower ball's copy is level with the upper ball less 0.6 m, and comes from 3 m behind at 2 m/s.
    let mut world = world(
        "shear = 0.2\nbox = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }
        ball = [{ position = [5, 9.7], radius = 0.5 }, { position = [2, 0.3], radius = 0.5 }]",
    );
    let impact = world.next_impact(5.0).unwrap().unwrap();
    assert!((impact.time - 1.1).abs() < 1e-12 && distance(impact.contacts[0].normal, [-0.8, 0.6]) < 1e-12);
    assert!(
        distance(impact.balls[0].after, [1.28, -0.96]) < 1e-12
            && distance(impact.balls[1].after, [-1.28, 0.96]) < 1e-12
    );
    assert!((world.work() - 2.56).abs() < 1e-12 && (impact.contacts[0].work - 2.56).abs() < 1e-12);
}

#[test]
fn a_sheared_gas_has_enskogs_viscosity_and_heats_by_its_work() {
    let (fraction, rate) = (0.3, 0.15);
    let mut world = world(&format!(
        "shear = {rate}\n{}\nfill = [{{ count = 1000, radius = 0.5, speed = 1 }}]",
        periodic_box(1000.0, 0.25 * PI, fraction)
    ));
    assert!((temperature(&world) - 1.0).abs() < 0.1);
    world.advance_to(10.0).unwrap();
    let (first, start) = (temperature(&world), Moment::of(&world));
    world.advance_to(150.0).unwrap();
    let contact = (2.063261 - 1.0) / (2.0 * fraction);
    // The viscosity over √kT, by Gass's formula for discs.
    let expected =
        1.022 / (2.0 * PI.sqrt()) * (1.0 / contact + 2.0 * fraction + 3.49 * fraction * fraction * contact);
    // The gas heats by n dT/dt = η γ², so √kT rises steadily.
    let (density, rise) = (fraction / (0.25 * PI), temperature(&world).sqrt() - first.sqrt());
    let from_heating = 2.0 * density * rise / (140.0 * rate * rate);
    let stress = Averages::since(&start, &world).unwrap().stress.unwrap()[0][1];
    let from_stress = -stress / rate / (first.sqrt() + 0.5 * rise);
    assert!(
        [from_heating, from_stress].iter().all(|found| (found / expected - 1.0).abs() < 0.1),
        "{from_heating} and {from_stress}, not {expected}"
    );
    assert!(world.energy_error().abs() < 1e-9 * world.energy() && world.stepped() == 0.0);
}

#[test]
fn a_bath_draws_about_the_flow() {
    let mut world = world(&format!(
        "shear = 0.3\nbath = {{ temperature = 0.5, rate = 20 }}\n{}\nfill = [{{ count = 500, radius = 0.5 }}]",
        periodic_box(500.0, 0.25 * PI, 0.1)
    ));
    world.advance_to(1.0).unwrap();
    let start = Moment::of(&world);
    world.advance_to(3.0).unwrap();
    assert!(
        (Averages::since(&start, &world).unwrap().temperature - 0.5).abs() < 0.02
            && world.energy_error().abs() < 1e-7
    );
}

#[test]
fn a_growing_ball_meets_each_kind_of_surface_at_its_true_time() {
    // Each is 1 m from the centre, so the radius of 0.5 m reaches it after 10 s, and the ball leaves at twice 0.05 m/s.
    for surface in [
        "box.right = 1",
        "box.right = 1\nside.right.slide = 1",
        "rail = [{ points = [[1, -1], [1, 1]] }]",
        "rail = [{ points = [[1, 0], [2, 0]] }]",
        "peg = [{ position = [3, 0], radius = 2 }]",
        "ring = [{ position = [-2, 0], radius = 3 }]",
        "arc = [{ position = [-2, 0], radius = 3, degrees = [-20, 20] }]",
        "arc = [{ position = [-2, 0], radius = 3, degrees = [-20, 200], spin = -0.1 }]",
    ] {
        let mut world = world(&format!(
            "growth = 0.1\nball = [{{ position = [0, 0], radius = 0.5, spin = 3 }}]\n{surface}"
        ));
        let impact = world.next_impact(20.0).unwrap().unwrap();
        assert!(
            (impact.time - 10.0).abs() < 1e-9 && distance(impact.balls[0].after, [-0.1, 0.0]) < 1e-9,
            "{surface}: {impact:?}"
        );
        assert!(
            (world.balls()[0].spin - 3.0).abs() < 1e-12
                && (world.work() - 0.005).abs() < 1e-9
                && world.energy_error().abs() < 1e-12
        );
    }
}

#[test]
fn a_ball_that_grows_on_the_floor_is_lifted_by_its_work() {
    let mut world = world(
        "growth = 0.5\ngravity = [0, -10]\nrestitution = 0\nbox.floor = 0\nball = [{ position = [0, 1], radius = 1 }]",
    );
    world.advance_to(2.0).unwrap();
    assert!(distance(world.balls()[0].position, [0.0, 2.0]) < 1e-6 && (world.energy() - 10.125).abs() < 1e-5);
    assert!((world.work() - 10.25).abs() < 1e-5, "{}", world.work());
}

#[test]
fn slow_growth_heats_a_gas_as_the_first_law_says() {
    // From an area fraction of 0.2 to 0.45, ln(T₂/T₁) is the integral of (Z − 1) dη/η, with Henderson's Z.
    let mut world = world(&format!(
        "growth = 0.005\n{}\nfill = [{{ count = 400, radius = 0.5, speed = 1 }}]",
        periodic_box(400.0, 0.25 * PI, 0.2)
    ));
    let first = temperature(&world);
    world.advance_to(100.0).unwrap();
    let excess = |eta: f64| ((1.0 + eta * eta / 8.0) / ((1.0 - eta) * (1.0 - eta)) - 1.0) / eta;
    let expected: f64 = (0..100).map(|step| 0.0025 * excess(0.2 + 0.0025 * (f64::from(step) + 0.5))).sum();
    assert!((libm::log(temperature(&world) / first) / expected - 1.0).abs() < 0.03);
    assert!(
        (area_fraction(&world).unwrap() - 0.45).abs() < 1e-12
            && world.energy_error().abs() < 1e-9 * world.energy()
    );
}

#[test]
fn a_mixture_jams_where_ohern_found_it_to() {
    // Balls that lose their heat lock before all have found their places, and so a little sooner.
    for (growth, restitution, loosest) in [(0.01, 1.0, 0.835), (0.001, 0.5, 0.825)] {
        let mut world = world(&format!(
            "growth = {growth}\nrestitution = {restitution}\n{}
            fill = [{{ count = 64, radius = 0.7, arrangement = 'random', speed = 0.1 }}, {{ count = 64, radius = 0.5, arrangement = 'random', seed = 1 }}]",
            periodic_box(64.0, 0.74 * PI, 0.5)
        ));
        while world.get("growth") != Some(0.0.into()) {
            assert_eq!(world.advance(Goal::time(world.time() + 0.2).or_events(100_000_000)), Ok(Stop::Time));
        }
        let fraction = area_fraction(&world).unwrap();
        assert!(
            warnings(&mut world).contains("jammed") && (loosest..0.855).contains(&fraction),
            "{fraction} at e = {restitution}"
        );
        assert!(deepest_overlap_in(&world, |radius| radius) <= 1e-3);
        // Hot balls rattle in gaps of about a two hundredth of their size.
        let contacts = Packing::of(&world, Some(0.02)).unwrap().contact_number_without_rattlers.unwrap();
        assert!((3.7..4.4).contains(&contacts), "{contacts} at e = {restitution}");
        assert!(
            world.energy_error().abs() < 0.02 * world.work(),
            "{} of {}",
            world.energy_error(),
            world.work()
        );
    }
}

#[test]
fn growth_stops_where_a_ball_fills_its_box_or_has_all_but_vanished() {
    for (more, radius, cause) in [
        ("growth = 0.1\nball = [{ position = [1, 1], radius = 0.5 }]", 1.0, "jammed"),
        (
            "growth = 0.1\nball = [{ position = [0.8, 1], velocity = [0.1, 0.3], radius = 0.5 }]",
            1.0,
            "jammed",
        ),
        ("growth = -0.1\nball = [{ position = [1, 1], radius = 0.5 }]", 0.005, "a hundredth"),
    ] {
        let mut world = world(&format!("box = {{ left = 0, right = 2, floor = 0, ceiling = 2 }}\n{more}"));
        assert!(matches!(world.advance(Goal::time(10.01).or_events(10_000_000)), Ok(Stop::Time)), "{more}");
        assert!(
            (world.balls()[0].radius / radius - 1.0).abs() < 0.01 && warnings(&mut world).contains(cause),
            "{more}"
        );
    }
}

#[test]
fn what_cannot_go_with_shear_or_growth_is_refused_in_a_run_too() {
    let mut world = world(
        "box = { left = 0, right = 4, floor = 0, ceiling = 4, periodic = true }\nball = [{ position = [1, 1], radius = 0.5 }]",
    );
    world.set("ball.0.force", [1.0, 0.0]).unwrap();
    assert!(world.set("shear", 1.0).unwrap_err().message().contains("`force`"));
    world.set("ball.0.force", [0.0, 0.0]).unwrap();
    world.set("shear", 1.0).unwrap();
    world.advance_to(0.3).unwrap();
    world.set("shear", 0.0).unwrap();
    assert!(world.set("gravity.y", -1.0).is_err() && world.set("ball.0.drag", 1.0).is_err());
    assert_eq!((world.get("gravity.y"), (world.slide() - 1.2).abs() < 1e-12), (Some(0.0.into()), true));
}

#[test]
fn a_lone_ball_flies_straight_through_the_copies_of_a_sheared_box() {
    let mut world = world(
        "shear = 0.7\nbox = { left = 0, right = 3, floor = 0, ceiling = 2, periodic = true }
        ball = [{ position = [1, 1], velocity = [0.3, 0.9], radius = 0.2 }]",
    );
    for time in (1..60).map(|sample| 0.37 * f64::from(sample)) {
        world.advance_to(time).unwrap();
        let unwrapped = carom::statistics::unwrapped_positions(&world)[0];
        assert!(distance(unwrapped, [1.0 + 0.3 * time, 1.0 + 0.9 * time]) < 1e-10, "{unwrapped:?} at {time}");
    }
}

#[test]
fn shear_stops_before_it_flings_jammed_balls() {
    let mut world = world(&format!(
        "shear = 1\ngrowth = 0.2\nrestitution = 0\n{}\nfill = [{{ count = 60, radius = 0.1, speed = 1, seed = 57 }}]",
        periodic_box(60.0, 0.01 * PI, 0.6)
    ));
    world.advance_to(3.0).unwrap();
    assert!(warnings(&mut world).contains("shear stopped") && world.get("shear") == Some(0.0.into()));
    // The copy above moves at under 2 m/s.
    assert!(
        world.iter_balls().all(|ball| distance(ball.velocity, [0.0; 2]) < 100.0) && world.work() < 1e9,
        "{}",
        world.work()
    );
}
