//! Sources, sinks, gates, and gravity along an axis that wraps.

use carom::summary::Summary;
use carom::{Body, Passage, PassageKind, World};

use crate::{digest, distance, world};

fn passages(world: &mut World, until: f64) -> Vec<Passage> {
    std::iter::from_fn(|| world.next_passage(until).unwrap()).collect()
}

#[test]
fn a_thrown_ball_crosses_a_gate_both_ways_and_falls_into_a_pocket_at_the_true_times() {
    let mut world = world(
        "gravity = [0, -10]\nball = [{ position = [0, 0], velocity = [0, 10], radius = 0.1, mass = 2, name = 'A' }]
        gate = [{ points = [[1, 3.2], [-1, 3.2]] }, { points = [[1, 1], [2, 1]] }]\nsink = [{ position = [0, -15.5], radius = 0.5 }]",
    );
    let found = passages(&mut world, 9.0);
    let expected = [
        (PassageKind::Forward, "gate 0", 0.4),
        (PassageKind::Backward, "gate 0", 1.6),
        (PassageKind::Sink, "sink 0", 3.0),
    ];
    assert_eq!(found.len(), 3);
    for (passage, (kind, at, time)) in found.iter().zip(expected) {
        assert!(
            (passage.kind, &*passage.at, &*passage.name) == (kind, at, "A")
                && (passage.time - time).abs() < 1e-12,
            "{passage:?}"
        );
    }
    assert!((world.work() + 100.0).abs() < 1e-9 && world.sinks()[0].mass == 2.0 && world.is_at_rest());
}

#[test]
fn a_gate_times_a_ball_on_a_spring_and_one_on_a_string() {
    let mut spring = world(
        "ball = [{ position = [2, 0], radius = 0.1 }]\nspring = [{ ball = 0, to = [0, 0], length = 1.5, stiffness = 4 }]
        gate = [{ points = [[1.5, 1], [1.5, -1]] }]",
    );
    let mut string = world(
        "ball = [{ position = [1, 0], velocity = [0, 2], radius = 0.1 }]\nstring = [{ ball = 0, to = [0, 0] }]
        gate = [{ points = [[0, -2], [0, 2]] }]",
    );
    for world in [&mut spring, &mut string] {
        let times: Vec<f64> = passages(world, 10.0).iter().map(|passage| passage.time).collect();
        let expected = (0..6).map(|half| std::f64::consts::PI * (0.25 + 0.5 * f64::from(half)));
        assert!(
            times.len() == 6
                && times.iter().zip(expected).all(|(time, expected)| (time - expected).abs() < 1e-3),
            "{times:?}"
        );
    }
}

#[test]
fn a_gate_changes_no_bit_of_a_heap_and_counts_each_grain_once() {
    let heap = "gravity = [0, -10]\nrestitution = 0.3\nbox = { left = 0, right = 1, floor = 0 }
        fill = [{ count = 150, radius = [0.03, 0.04], region = [[0, 1], [1, 3]], arrangement = 'random' }]";
    let (mut plain, mut gated) =
        (world(heap), world(&format!("{heap}\ngate = [{{ points = [[0, 0.3], [0.5, 0.3], [1, 0.3]] }}]")));
    [&mut plain, &mut gated].into_iter().for_each(|world| world.advance_to(3.0).unwrap());
    let (gate, below) =
        (gated.gates()[0], gated.iter_balls().filter(|ball| ball.position[1] < 0.3).count() as u64);
    assert!(gated.stepped() > 0.3 && gate.backward > 0 && digest(&plain) == digest(&gated));
    assert_eq!(gate.forward - gate.backward, below);
}

#[test]
fn a_gate_in_a_periodic_box_counts_every_lap() {
    let mut world = world(
        "box = { left = 0, right = 2, floor = 0, ceiling = 2, periodic = true }
        ball = [{ position = [0.5, 1], velocity = [10, 0], radius = 0.1 }]\ngate = [{ points = [[0, 0], [0, 2]] }]",
    );
    world.advance_to(100.0).unwrap();
    assert_eq!((world.gates()[0].forward, world.gates()[0].backward), (500, 0));
}

#[test]
fn a_source_waits_for_room_and_no_longer() {
    // Each ball needs 0.4 s to move by its own diameter, and the first is due at 1 s.
    let mut world = world(
        "source = [{ position = [0, 0], velocity = [0.5, 0], radius = 0.1, rate = 100, start = 1, count = 4 }]",
    );
    world.advance_to(1.2).unwrap();
    assert!(world.sources()[0].waiting && !world.is_at_rest());
    let times: Vec<f64> = passages(&mut world, 9.0).iter().map(|passage| passage.time).collect();
    assert!(
        times.len() == 3
            && times.iter().zip([1.4, 1.8, 2.2]).all(|(time, expected)| (time - expected).abs() < 1e-7),
        "{times:?}"
    );
}

#[test]
fn a_source_goes_on_at_a_new_rate_from_where_it_was() {
    let mut world = world(
        "source = [{ position = [0, 0], velocity = [5, 0], radius = 0.1, rate = 1 }]
        change = [{ time = 1.5, set = { 'source.0.rate' = 0 } }, { time = 3, set = { 'source.0.rate' = 2 } }]",
    );
    let times: Vec<f64> = passages(&mut world, 4.0).iter().map(|passage| passage.time).collect();
    assert_eq!(times, [0.0, 1.0, 3.25, 3.75]);
}

#[test]
fn a_region_gives_its_balls_sizes_places_and_speeds_as_stated() {
    let mut world = world(
        "source = [{ region = [[0, 0], [400, 200]], radius = [0.1, 0.3], speed = 2, velocity = [3, 0], rate = 1e6, count = 2000, species = 'sand', mass = 2 }]",
    );
    world.advance_to(0.002).unwrap();
    let mean = |of: fn(carom::BallState) -> f64| world.iter_balls().map(of).sum::<f64>() / 2000.0;
    assert_eq!(
        (world.ball_count(), world.species_names(), world.sources()[0].mass),
        (2000, &["sand".to_owned()][..], 4000.0)
    );
    assert!(
        (mean(|ball| ball.radius) - 0.2).abs() < 0.005
            && (mean(|ball| ball.position[0]) - 200.0).abs() < 10.0
    );
    assert!(
        (mean(|ball| ball.velocity[0]) - 3.0).abs() < 0.2
            && (mean(|ball| ball.velocity[1] * ball.velocity[1]) - 4.0).abs() < 0.5
    );
    assert!((world.work() / world.energy() - 1.0).abs() < 1e-12);
}

#[test]
fn balls_keep_their_ids_and_a_snapshot_its_size_however_many_have_passed() {
    let mut world = world(
        "source = [{ position = [0, 0], velocity = [10, 0], radius = 0.1, rate = 20 }]\nsink = [{ region = [[4.9, -1], [6, 1]] }]
        ball = [{ position = [0, 5], radius = 1, name = 'A' }]",
    );
    world.advance_to(10.02).unwrap();
    let early = world.snapshot().len();
    world.advance_to(1000.02).unwrap();
    assert_eq!((world.ball_count(), world.sinks()[0].count), (11, 19_991));
    assert_eq!([0, 1, 10].map(|ball| world.name(Body::Ball(ball)).into_owned()), ["A", "19992", "20001"]);
    assert!(world.snapshot().len() < early + 200);
    let mut resumed = World::resume(&world.snapshot()).unwrap();
    [&mut world, &mut resumed].into_iter().for_each(|world| world.advance_to(1003.0).unwrap());
    assert_eq!(Summary::of(&world), Summary::of(&resumed));
}

#[test]
fn a_block_slides_down_an_endless_chute_by_the_formula() {
    // It gains 6 − 0.5 × 8 m/s each second, so in 10 s it goes 100 m, and gravity does 600 J of work.
    let mut world = world(
        "gravity = [6, -8]\nfriction = 0.5\nbox = { left = 0, right = 3, floor = 0, periodic_x = true }
        ball = [{ position = [1, 0.25], radius = 0.25, turns = false }]",
    );
    world.advance_to(10.0).unwrap();
    assert!(distance(world.balls()[0].position, [2.0, 0.25]) < 1e-9 && (world.energy() - 200.0).abs() < 1e-9);
    assert!((world.work() - 600.0).abs() < 1e-9 && (world.dissipated().friction - 400.0).abs() < 1e-9);
}

#[test]
fn a_rail_across_a_periodic_box_has_no_end() {
    for (speed, belt, restitution) in
        [(0.2, 0.0, 0), (0.5, 0.0, 1), (-1.0, 0.0, 1), (0.5, 0.25, 0), (0.0, -0.75, 1)]
    {
        let mut world = world(&format!(
            "gravity = [0, -9.81]\nrestitution = {restitution}\nbox = {{ left = 0, right = 10, floor = 0, periodic_x = true }}
            rail = [{{ points = [[0, 1], [10, 1]], velocity = [{belt}, 0] }}]
            ball = [{{ position = [9, 1.1], radius = 0.1, velocity = [{speed}, 0] }}]"
        ));
        assert_eq!(world.advance(carom::Goal::time(100.0).or_events(100_000)), Ok(carom::Stop::Time));
        let ball = world.balls()[0];
        assert!(
            distance(ball.velocity, [speed, 0.0]) < 1e-9 && (ball.position[1] - 1.1).abs() < 1e-9,
            "{ball:?}"
        );
    }
}

#[test]
fn a_gate_on_the_edge_of_a_sink_counts_every_ball() {
    let mut world = world(
        "gravity = [0, -9.81]\nsource = [{ region = [[0, 1], [10, 2]], radius = 0.01, rate = 100, count = 200 }]
        sink = [{ region = [[-5, -1], [15, -0.2]] }]\ngate = [{ points = [[-5, -0.2], [15, -0.2]] }]",
    );
    world.advance_to(5.0).unwrap();
    assert_eq!((world.sinks()[0].count, world.gates()[0].forward, world.gates()[0].backward), (200, 200, 0));
}

#[test]
fn a_snapshot_between_two_passages_of_one_moment_changes_no_bit() {
    let mut whole = world(
        "gravity = [0, -9.81]\nrestitution = 0.8\nfriction = 1\nimpact_law = 'shared'\nbox = { left = 0, right = 1, floor = 0 }
        sink = [{ region = [[0, 0.25], [0.45, 1]] }]
        ball = [{ position = [0.1, 0.1], radius = 0.1 }, { position = [0.1, 0.3], radius = 0.1 },
            { position = [0.3, 0.1], radius = 0.1 }, { position = [0.3, 0.3], radius = 0.1, velocity = [0.1, -1] },
            { position = [0.5, 0.1], radius = 0.1 }, { position = [0.5, 0.3], radius = 0.1 }]",
    );
    whole.next_passage(1.0).unwrap();
    let mut resumed = World::resume(&whole.snapshot()).unwrap();
    whole.advance_to(1.0).unwrap();
    resumed.advance_to(1.0).unwrap();
    assert_eq!(resumed.balls(), whole.balls());
}
