//! The promises for stacks, rows and heaps: no gain of energy, real rest, an even cost, and a prompt stop.

use carom::scene::{Ball, Rail};
use carom::{Body, Goal, Scene, Side, Stop, World};
use glam::DVec2;

use crate::built_scene::built_scene;
use crate::random_scene::{Dice, seeds};
use crate::{assert_opens_again, deepest_overlap_in, digest, distance, world};

/// The work that a tenth of √(R / 0.05 m) seconds may take, in events: for any scene, and for each ball. The
/// second is about 20 times that of a pouring pile.
const MOST_WORK: [u64; 2] = [100_000, 4_000];

fn assert_comes_to_rest(seed: u64) {
    let scene = built_scene(seed);
    let mut world = World::new(&scene).unwrap();
    let (balls, about) = (world.balls(), format!("seed {seed}, a {}", scene.title.as_deref().unwrap()));
    let tenth = 0.1 * (balls[0].radius / 0.05).sqrt();
    // The lift out of the deepest overlap under each ball, and rounding.
    let weight_times_radius: f64 =
        balls.iter().map(|ball| ball.mass * ball.radius).sum::<f64>() * distance(scene.gravity, [0.0; 2]);
    let mut lowest = world.energy();
    for look in 1..=2000 {
        let goal =
            Goal::time(f64::from(look) * tenth).or_events(MOST_WORK[0] + MOST_WORK[1] * balls.len() as u64);
        assert_eq!(world.advance(goal), Ok(Stop::Time), "{about}: too much work before {} s", world.time());
        let (time, energy, overlap) =
            (world.time(), world.energy(), deepest_overlap_in(&world, |radius| radius));
        let lift = if world.stepped() > 0.0 { 1e-3 * (weight_times_radius + energy.abs()) } else { 0.0 };
        assert!(
            energy <= lowest + lift + 1e-9 * lowest.abs().max(1.0),
            "{about}: {lowest} J became {energy} J at {time} s"
        );
        assert!(overlap <= 1e-3, "{about}: an overlap of {overlap:e} radii at {time} s");
        lowest = lowest.min(energy);
        // With no friction or no rolling resistance, a few loose balls may go on rattling or rolling in a gap.
        let moving = world.iter_balls().filter(|ball| ball.velocity != [0.0; 2]).count();
        if moving == 0 || (look > 100 && moving <= 1 + balls.len() / 20) {
            return assert_opens_again(&world, &about);
        }
    }
    panic!("{about}: no rest");
}

#[test]
fn built_scenes_gain_no_energy_cost_an_even_amount_and_come_to_rest() {
    seeds(120).for_each(assert_comes_to_rest);
}

#[test]
fn balls_wedged_in_an_exact_fit_gain_nothing_and_rest() {
    [5151, 7430, 10570].into_iter().for_each(assert_comes_to_rest);
}

#[test]
fn balls_that_a_table_brings_back_together_meet_again() {
    [561, 3013, 3564, 3701].into_iter().for_each(assert_comes_to_rest);
}

#[test]
fn a_tall_column_rises_by_less_than_one_overlap_after_it_lands() {
    let mut scene = Scene::parse(
        "gravity = [0, -9.81]\nrestitution = 0\nfriction = 0.5\nrest_speed = 0.1\nfloor_resistance = 0.5\n\
         box = { floor = 0, left = -0.505, right = 0.5 }",
    )
    .unwrap();
    for layer in 0..40 {
        scene.balls.push(Ball::new([0.0, 3.0 + 1.05 * layer as f64], 0.5));
        scene.balls[layer].mass = libm::pow(10.0, layer as f64 / 40.0 - 1.0);
    }
    let one_overlap = 1e-3 * 0.5 * 9.81 * scene.balls.iter().map(|ball| ball.mass).sum::<f64>();
    let (mut world, mut lowest) = (World::new(&scene).unwrap(), f64::INFINITY);
    for look in 1..=150 {
        world.advance_to(0.02 * f64::from(look)).unwrap();
        lowest = world.energy().min(lowest);
        assert!(
            world.energy() - lowest <= one_overlap,
            "{} J at {} s",
            world.energy() - lowest,
            world.time()
        );
    }
}

/// The walls carry a part of a rough column, and many sets of forces could hold it.
#[test]
fn a_grain_that_lands_on_a_rough_column_leaves_its_load_and_its_deep_grains_alone() {
    let load = |world: &World| -> f64 {
        let supports = world.supports().into_iter();
        supports.filter(|support| support.other == Body::Side(Side::Floor)).map(|support| support.force).sum()
    };
    for seed in seeds(2).map(|seed| seed + 3) {
        let mut world = world(&format!(
            "gravity = [0, -1]\nrestitution = 0.2\nfriction = 0.5\nbox = {{ left = 0, right = 10, floor = 0 }}\n\
             fill = [{{ count = 400, radius = [0.4, 0.6], inertia = 0.5, arrangement = 'random', region = [[0, 0], [10, 60]], seed = {seed} }}]\n\
             rail = [{{ points = [[0, 90], [10, 90]] }}]"
        ));
        world.advance(Goal::time(150.0).or_rest()).unwrap();
        let (first_load, before) = (load(&world), world.balls());
        let top = before.iter().map(|ball| ball.position[1] + ball.radius).fold(0.0, f64::max);
        world.add_ball(&Ball::new([5.0, top + 0.6], 0.5)).unwrap();
        if seed % 2 == 0 {
            // A change to the floor wakes the whole heap, although this one keeps its values.
            world.set("side.floor.restitution", 0.2).unwrap();
            world.set("rail.0.solid", false).unwrap();
        }
        world.advance(Goal::time(world.time() + 60.0).or_rest()).unwrap();
        assert!(
            (load(&world) - first_load).abs() < 0.02 * first_load,
            "seed {seed}: {first_load} N became {} N",
            load(&world)
        );
        // A loose ball on the floor may still be rolling.
        let deep = before
            .iter()
            .zip(world.iter_balls())
            .filter(|(ball, _)| ball.position[1] < 0.5 * top && ball.velocity == [0.0; 2]);
        let furthest = deep.map(|(old, new)| distance(old.position, new.position)).fold(0.0, f64::max);
        assert!(furthest < 0.01, "seed {seed}: {furthest} m");
    }
}

fn smooth_pile(seed: u64) -> World {
    world(&include_str!("../heaps/smooth-pile.toml").replace("seed = 2", &format!("seed = {seed}")))
}

#[test]
fn smooth_piles_stop_trembling() {
    for seed in [1, 4, 5] {
        let mut world = smooth_pile(seed);
        world.advance_to(8.0).unwrap();
        assert!(world.iter_balls().filter(|ball| ball.velocity == [0.0; 2]).count() >= 475, "seed {seed}");
    }
}

#[test]
fn elastic_balls_that_slide_and_collide_in_a_ring_never_gain() {
    for law in ["shared", "wave"] {
        let mut world =
            world(&include_str!("../heaps/elastic-necklace.toml").replace("\"shared\"", &format!("{law:?}")));
        for look in 1..=100 {
            world.advance_to(0.1 * f64::from(look)).unwrap();
            assert!(
                world.energy() <= world.initial_energy() + 1e-9,
                "{law}: {} J at {} s",
                world.energy(),
                world.time()
            );
        }
    }
}

#[test]
fn a_rack_whose_balls_only_spin_is_no_longer_stepped() {
    let mut world = world(
        "restitution = 0.5\nfriction = 0.5\nimpact_law = 'shared'\ntable_resistance = 0.1\n\
         box = { left = 0, right = 4, floor = 0, ceiling = 2 }\n\
         fill = [{ count = 210, radius = 0.03, arrangement = 'rack', region = [[2, 0], [4, 2]] }]\n\
         ball = [{ position = [0.5, 1.01], radius = 0.03, velocity = [2, 0], spin = 50 }]",
    );
    // No ball can be faster than the first, which the table stops in 20 s.
    world.advance_to(25.0).unwrap();
    assert!(
        world.stepped() > 0.0 && world.iter_balls().all(|ball| !ball.is_stepped && ball.velocity == [0.0; 2])
    );
    assert!(world.iter_balls().any(|ball| ball.spin != 0.0));
}

#[test]
fn a_ball_runs_past_a_gap_in_its_rail_at_any_angle() {
    for degrees in (0..360).step_by(2) {
        let turn = DVec2::from_angle(f64::from(degrees).to_radians());
        let at = |x: f64, y: f64| turn.rotate(DVec2::new(x, y)).to_array();
        let mut scene = Scene::default();
        scene.table_resistance = [0.0, 0.6][degrees as usize / 2 % 2];
        scene.rails.push(Rail::new(vec![at(0.0, 0.0), at(1.2, 0.0), at(1.21, -0.05)]));
        scene.rails.push(Rail::new(vec![at(1.32, -0.05), at(1.33, 0.0), at(2.6, 0.0)]));
        scene.balls.push(Ball::new(at(0.2, 0.028), 0.028));
        scene.balls[0].velocity = at(1.5, 0.0);
        let mut world = World::new(&scene).unwrap();
        assert_eq!(world.next_impact(10.0), Ok(None), "at {degrees} degrees");
    }
}

#[test]
fn a_pass_that_overlaps_by_more_than_the_limit_is_an_impact() {
    for (overlap, impacts) in [(0.9e-11, 0), (1.1e-11, 1)] {
        let height = 1.0 - overlap;
        let mut world = world(&format!(
            "ball = [{{ position = [-2, {height}], velocity = [1, 0], radius = 0.5 }}, {{ position = [0, 0], radius = 0.5 }}]"
        ));
        world.advance_to(4.0).unwrap();
        assert_eq!(world.impact_counts().pair, impacts);
    }
}

fn row(count: usize, more: &str) -> World {
    let mut scene = Scene::parse(more).unwrap();
    scene.balls.extend((0..count).map(|ball| Ball::new([ball as f64, 0.5], 0.5)));
    scene.balls.push(Ball::new([-2.0, 0.5], 0.5));
    scene.balls[count].velocity = [1.0, 0.0];
    World::new(&scene).unwrap()
}

#[test]
fn a_blow_passes_along_a_long_row_with_work_in_proportion() {
    // As in a cradle, and as if the row were one body.
    for (law, last) in [("wave", 1.0), ("shared", 2.0 / 5001.0)] {
        let mut world = row(5000, &format!("impact_law = '{law}'"));
        assert_eq!(world.advance(Goal::time(1.1).or_events(50 * 5000)), Ok(Stop::Time));
        assert!((world.balls()[4999].velocity[0] - last).abs() < 1e-9, "{law}");
    }
}

#[test]
fn the_floor_resists_a_crowd_from_its_first_step() {
    let mut scene =
        Scene::parse("gravity = [0, -10]\nrestitution = 0\nfloor_resistance = 2\nbox = { floor = 0, left = -0.5, right = 199.5, periodic_x = true }").unwrap();
    // An open row would be solved exactly.
    scene.balls.extend((0..200).map(|ball| Ball::new([f64::from(ball), 0.5], 0.5)));
    scene.balls.iter_mut().for_each(|ball| ball.velocity = [1.0, 0.0]);
    let mut world = World::new(&scene).unwrap();
    world.advance_to(0.1).unwrap();
    assert!(world.iter_balls().all(|ball| ball.is_stepped && (ball.velocity[0] - 0.8).abs() < 1e-6));
}

#[test]
fn friction_keeps_within_coulombs_bound_in_a_fast_flow() {
    let mut world = world(
        "gravity = [0, -9.81]\nrestitution = 0.2\nfriction = 0.5\nbox = { left = -1, right = 1 }\n\
         rail = [{ points = [[-1, 1], [-0.3, 0]] }, { points = [[1, 1], [0.3, 0]] }]\n\
         fill = [{ count = 400, radius = [0.04, 0.06], region = [[-1, 1], [1, 4]], arrangement = 'random' }]",
    );
    let mut sliding = 0;
    for look in 1..=100 {
        world.advance_to(0.02 * f64::from(look)).unwrap();
        for support in world.supports() {
            assert!(support.traction.abs() <= 0.5 * support.force * (1.0 + 1e-9), "{support:?}");
            sliding += usize::from(support.traction.abs() > 0.499 * support.force);
        }
    }
    assert!(sliding > 1000);
}

#[test]
fn a_run_that_is_interrupted_inside_its_solves_goes_on_to_the_same_bits() {
    let mut rack = Scene::parse("ball = [{ position = [-9, 0], velocity = [10, 0], radius = 0.1 }]").unwrap();
    rack.fills = Scene::parse(
        "fill = [{ count = 1035, radius = 0.1, arrangement = 'rack', region = [[-5, -5], [5, 5]] }]",
    )
    .unwrap()
    .fills;
    for (mut whole, end) in
        [(smooth_pile(1), 1.2), (World::new(&rack).unwrap(), 1.0), (row(9000, "restitution = 0.5"), 1.1)]
    {
        let (mut broken, mut dice, mut stops) = (whole.clone(), Dice::new(1), 0);
        whole.advance_to(end).unwrap();
        loop {
            // It may go on for longer each time, or a long solve would never end.
            let mut polls = dice.between(0.0, f64::from(stops * stops)) as u32;
            let mut keep_going = || polls.checked_sub(1).map(|left| polls = left).is_some();
            if broken.advance_while(Goal::time(end), &mut keep_going).unwrap() == Stop::Time {
                break;
            }
            (broken, stops) = (World::resume(&broken.snapshot()).unwrap(), stops + 1);
        }
        assert!(stops > 0);
        assert_eq!((digest(&broken), broken.snapshot()), (digest(&whole), whole.snapshot()));
    }
}
