//! Sides that act, changes, doors and arcs, one behaviour at a time.

use std::f64::consts::TAU;

use carom::scene::{Ball, Value};
use carom::statistics::{Averages, lost_energy};
use carom::{ErrorKind, Goal, Scene, StageKind, Stop, World};

use crate::{built_in, deepest_overlap_in, digest, distance, world};

fn warnings(world: &mut World) -> String {
    world.take_warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_shake_follows_its_cosine() {
    let mut world = world("box.floor = 1\nside.floor = { amplitude = -0.3, frequency = 7 }");
    for time in (0..5000).map(|step| f64::from(step) * 1.234e-4).chain([1000.123]) {
        world.advance_to(time).unwrap();
        let wanted = 1.0 - 0.3 * (1.0 - libm::cos(TAU * 7.0 * time));
        assert!((world.sides()[0].position - wanted).abs() <= 2e-5 * 0.3, "at {time}");
    }
}

#[test]
fn a_shake_that_is_changed_keeps_its_resting_place() {
    let mut world = world("box.floor = 0\nside.floor = { amplitude = 1, frequency = 1 }");
    world.advance_to(0.4).unwrap();
    world.set("side.floor.amplitude", 0.25).unwrap();
    for (time, place) in [(0.5, 2.0), (1.5, 0.5), (2.0, 0.0)] {
        world.advance_to(time).unwrap();
        assert!((world.sides()[0].position - place).abs() < 1e-12, "at {time}");
    }
}

#[test]
fn a_ball_rides_a_rising_floor_which_does_the_work_of_lifting_it() {
    let mut world = world(
        "gravity = [0, -10]\nbox.floor = 0\nside.floor.velocity = 2\n\
         ball = [{ position = [0, 0.5], velocity = [0, 2], radius = 0.5, mass = 3 }]",
    );
    assert_eq!(world.advance(Goal::time(4.0).or_events(5)), Ok(Stop::Time));
    assert!((world.work() - 240.0).abs() < 1e-12 && (world.supports()[0].force - 30.0).abs() < 1e-12);
    // When the floor stops, the ball flies on and rises by v²/2g.
    world.set("side.floor.velocity", 0.0).unwrap();
    world.advance_to(4.2).unwrap();
    assert!(distance(world.balls()[0].position, [0.0, 8.7]) < 1e-12);
}

#[test]
fn an_impact_tells_what_its_side_gave() {
    let ball = "box.right = 4\nball = [{ position = [0.5, 0], velocity = [2, 0], radius = 0.5 }]";
    let impact = world(&format!("side.right.velocity = -1\n{ball}")).next_impact(9.0).unwrap().unwrap();
    let [side] = impact.sides[..] else { panic!("one side") };
    assert_eq!([side.before, side.after, side.work, side.heat], [-1.0, -1.0, 6.0, 0.0]);

    let impact = world(&format!("side.right.temperature = 5\n{ball}")).next_impact(9.0).unwrap().unwrap();
    let (after, [contact]) = (impact.balls[0].after, &impact.contacts[..]) else { panic!("one contact") };
    assert!(after[0] < 0.0 && impact.stages[0].kind == StageKind::Thermal);
    assert!((impact.sides[0].heat - (0.5 * (after[0] * after[0] + after[1] * after[1]) - 2.0)).abs() < 1e-12);
    assert!(distance([contact.impulse, contact.tangential_impulse], [2.0 - after[0], -after[1]]) < 1e-12);
}

/// At x from their line, joints of 0.2 and 0.4 m are stretched by x²/0.4 + x²/0.8 in all. They may be by 1e-4 m.
#[test]
fn a_driven_side_stops_before_it_has_stretched_a_tightrope_to_its_limit() {
    let mut world = world(
        "gravity = [0, -10]\nrestitution = 0\nfriction = 0.5\nbox = { left = 0, ceiling = 0.85 }\n\
         side.left.velocity = 0.1\nside.ceiling = { mass = 100, force = -1000 }\n\
         ball = [{ position = [0.09, 0.8], radius = 0.05 }]\n\
         string = [{ ball = 0, to = [0.09, 1.2] }]\nrod = [{ ball = 0, to = [0.09, 0.6] }]",
    );
    for look in 1..=3 {
        assert_eq!(world.advance(Goal::time(f64::from(look)).or_events(100_000)), Ok(Stop::Time));
        let aside = world.sides()[0].position - 0.04;
        assert!(aside > 0.0 && 3.75 * aside * aside < 1e-4, "{aside}");
        world.set("side.left.velocity", 0.1).unwrap();
    }
}

#[test]
fn a_driven_side_stops_within_a_thousandth_of_a_radius_of_no_room() {
    let row = "ball = [{ position = [1, 0.5], radius = 0.5 }, { position = [3, 0.5], radius = 0.5 }]";
    // Two balls in a channel 1.6 wide end with their centres 0.6 apart across it, and so 0.8 along it.
    let staggered = "box.floor = 0\nbox.ceiling = 1.6\nball = [{ position = [1, 0.6], radius = 0.5 }, { position = [3, 0.9], radius = 0.5 }]";
    let peg = "ball = [{ position = [3, 0], radius = 0.5 }]\npeg = [{ position = [2, 0], radius = 0.25 }]";
    for (scene, place) in [(row, 2.0), (staggered, 1.8), (peg, 3.25)] {
        for restitution in [0.0, 0.5, 1.0] {
            let mut world = world(&format!(
                "restitution = {restitution}\nbox.left = 0\nbox.right = 4\nside.right.velocity = -1\n{scene}"
            ));
            world.advance_to(4.0 - place + 1e-3).unwrap();
            let side = world.sides()[1];
            // Elastic balls keep up to a hundredth of their radii at each contact, to rattle in.
            let room = if restitution == 1.0 { 2e-3..=0.0205 } else { -0.5e-3..=0.5e-3 };
            assert!(
                side.velocity == 0.0 && room.contains(&(side.position - place)),
                "{side:?} at e = {restitution}"
            );
            assert!(warnings(&mut world).contains("side.right stopped"));
            assert_eq!(world.get("side.right.velocity"), Some(Value::Number(0.0)));
        }
    }
}

#[test]
fn an_elastic_gas_is_slowly_compressed_to_an_area_fraction_of_four_fifths() {
    let mut world = world(
        "box = { left = 0, right = 2, floor = 0, ceiling = 1.4 }\nside.right.velocity = -0.3\n\
         fill = [{ count = 200, radius = [0.04, 0.06], arrangement = 'random', speed = 1 }]",
    );
    while carom::statistics::area_fraction(&world).unwrap() < 0.8 {
        world.advance_to(world.time() + 0.01).unwrap();
        assert_eq!(world.sides()[1].velocity, -0.3, "at {:?}", carom::statistics::area_fraction(&world));
    }
}

#[test]
fn a_lid_that_is_driven_on_to_a_heap_stops_on_it() {
    for seed in [0, 5, 7] {
        let mut world = world(&format!(
            "gravity = [0, -10]\nrestitution = 0.3\nbox = {{ left = 0, right = 2, floor = 0, ceiling = 3 }}\n\
             side.ceiling.velocity = -0.5\n\
             fill = [{{ count = 200, radius = [0.04, 0.06], arrangement = 'random', seed = {seed} }}]",
        ));
        world.advance_to(8.0).unwrap();
        // Smooth discs jam at an area fraction of about 0.84, and a little less between walls.
        let fraction = carom::statistics::area_fraction(&world).unwrap();
        assert!((0.78..0.88).contains(&fraction), "{fraction}");
        assert!(deepest_overlap_in(&world, |radius| radius) <= 1e-3, "seed {seed}");
        // Nothing stops a smooth ball that slides in a gap on the floor, until it meets a neighbour.
        let slides_on_floor = |ball: &carom::BallState| ball.position[1] < 1.001 * ball.radius;
        let mut moving = world.iter_balls().filter(|ball| ball.velocity != [0.0; 2]);
        assert!(moving.all(|ball| slides_on_floor(&ball)), "seed {seed}");
    }
}

#[test]
fn a_heap_carries_a_piston_and_comes_to_rest() {
    let mut world = world(
        "gravity = [0, -10]\nrestitution = 0.3\nbox = { left = 0, right = 2, floor = 0, ceiling = 3 }\n\
         side.ceiling = { mass = 50, force = -300 }\nfill = [{ count = 200, radius = [0.04, 0.06], arrangement = 'random' }]",
    );
    assert_eq!(world.advance(Goal::time(60.0).or_rest()), Ok(Stop::Rest));
    let force_on = |side| {
        world
            .supports()
            .iter()
            .filter(|it| it.other == carom::Body::Side(side))
            .map(|it| it.force)
            .sum::<f64>()
    };
    assert!(distance([carom::Side::Ceiling, carom::Side::Floor].map(force_on), [800.0, 2800.0]) < 0.1);
    assert!((world.work() - 300.0 * (3.0 - world.sides()[3].position)).abs() < 1e-9);
}

#[test]
fn sides_that_would_cross_stop() {
    let mut world = world(
        "box = { left = 0, right = 3 }\nside = { left = { velocity = 1 }, right = { mass = 1, velocity = -2 } }",
    );
    world.advance_to(5.0).unwrap();
    assert!(world.sides().iter().all(|side| (side.position - 1.0).abs() < 1e-9) && world.is_at_rest());
    assert!(warnings(&mut world).contains("met the opposite side"));
}

#[test]
fn a_side_takes_a_ball_out_of_the_hand() {
    let mut world = world(
        "box.left = 0\nside.left.velocity = 1\nball = [{ position = [1.5, 0], radius = 0.5, held = true }]",
    );
    world.advance_to(2.0).unwrap();
    assert!(!world.balls()[0].is_held && distance(world.balls()[0].position, [3.5, 0.0]) < 1e-9);
}

#[test]
fn a_door_waits_until_no_ball_is_in_it() {
    let mut world = world(
        "box.right = 3\nball = [{ position = [0, 0], velocity = [1, 0], radius = 0.5 }]\n\
         rail = [{ points = [[1, -5], [1, 5]], solid = false }]\nchange = [{ time = 0.75, set = { 'rail.0.solid' = true } }]",
    );
    world.advance_to(1.499).unwrap();
    assert!(!world.settings().rails[0].solid && world.get("rail.0.solid") == Some(Value::Flag(true)));
    world.advance_to(1.500001).unwrap();
    assert!(world.settings().rails[0].solid);
    // It turns at the wall at 2.5 s, and at the door at 3.5 s.
    world.advance_to(4.0).unwrap();
    assert!(distance(world.balls()[0].position, [2.0, 0.0]) < 1e-12);
}

#[test]
fn a_change_of_gravity_is_work_and_a_change_of_material_spares_a_ball_with_its_own() {
    let mut world = world(
        "box.floor = 0\nball = [{ position = [0, 5.5], radius = 0.5 }, { position = [2, 5.5], radius = 0.5, restitution = 0.25 }]\n\
         change = [{ time = 1, set = { gravity = [0, -10], restitution = 0.5 } }]",
    );
    assert_eq!(world.advance(Goal::time(0.5).or_rest()), Ok(Stop::Time));
    world.advance_to(2.1).unwrap();
    assert_eq!(world.work(), 100.0);
    assert!(distance([0, 1].map(|ball| world.balls()[ball].velocity[1]), [4.0, 1.5]) < 1e-12);
}

#[test]
fn set_does_what_a_change_does_and_a_refusal_changes_nothing() {
    let (mut scene, mut by_hand) = (Scene::built_in("gas").unwrap(), built_in("gas"));
    let set = [
        ("side.floor.temperature", Value::Number(3.0)),
        ("side.right.mass", 5.0.into()),
        ("gravity.y", (-1.0).into()),
    ];
    scene.changes.push(carom::scene::Change::new(0.5, &set));
    let mut scheduled = World::new(&scene).unwrap();
    by_hand.advance_to(0.5).unwrap();
    by_hand.set_all(&set).unwrap();
    let refused = [
        ("side.floor.temperature", Value::Number(-1.0), "negative"),
        ("side.right.amplitude", 1.0.into(), "piston"),
        ("side.rigt.mass", 1.0.into(), "did you mean `right`"),
        ("box.left", 1.0.into(), "cannot change in a run"),
        ("gravity", true.into(), "a pair"),
    ];
    for (key, value, words) in refused {
        let error = by_hand.set_all(&[("friction", 0.5.into()), (key, value)]).unwrap_err();
        assert!(error.kind() == ErrorKind::BadInput && error.message().contains(words), "{error}");
    }
    [&mut scheduled, &mut by_hand].into_iter().for_each(|world| world.advance_to(1.0).unwrap());
    assert_eq!(digest(&by_hand), digest(&scheduled));
}

#[test]
fn a_balls_draws_follow_the_seed_and_not_the_other_balls() {
    let end = |seed: u64, others: &str| {
        let mut world = world(&format!(
            "seed = {seed}\nbox = {{ floor = 0, ceiling = 2 }}\nside.floor.temperature = 1\nbath = {{ temperature = 1, rate = 2 }}\n\
             ball = [{others} {{ position = [0, 1], radius = 0.1 }}]"
        ));
        world.advance_to(20.0).unwrap();
        world.balls().last().unwrap().position
    };
    assert_eq!(end(1, ""), end(1, "{ position = [1000, 1], radius = 0.1 },"));
    assert_ne!(end(1, ""), end(2, ""));
}

#[test]
fn balls_come_and_go_beside_sides_that_act() {
    let mut world = built_in("piston");
    world.advance_to(1.0).unwrap();
    (0..199).for_each(|_| world.remove_ball(0).unwrap());
    world.remove_ball(0).unwrap();
    let (right, refused) =
        (world.sides()[1].position, |error: carom::Error| error.kind() == ErrorKind::BadInput);
    assert!(world.add_ball(&Ball::new([right - 0.05, 1.0], 0.1)).is_err_and(refused));
    assert_eq!(world.add_ball(&Ball::new([1.0, 1.0], 0.1)), Ok(0));
    let mut resumed = World::resume(&world.snapshot()).unwrap();
    [&mut world, &mut resumed].into_iter().for_each(|world| world.advance_to(3.0).unwrap());
    assert!(world.impact_counts().wall > 0 && digest(&world) == digest(&resumed));
    assert!(lost_energy(&world).abs() < 1e-9 * world.initial_energy());
}

#[test]
fn a_pressure_is_taken_over_the_mean_length_of_its_side() {
    // The floor grows from 2 m to 4 m, and carries 10 N.
    let mut world = world(
        "gravity = [0, -10]\nbox = { left = 0, right = 2, floor = 0 }\nside.right.velocity = 1\nball = [{ position = [1, 0.5], radius = 0.5 }]",
    );
    world.advance_to(2.0).unwrap();
    assert!((Averages::over_run(&world).unwrap().side_pressures[2].unwrap() - 10.0 / 3.0).abs() < 1e-12);
}

#[test]
fn a_gas_that_is_heated_past_the_limit_stops_with_a_message() {
    let mut world = world(
        "bath = { temperature = 1e40, rate = 1 }\nball = [{ position = [0, 0], radius = 1, mass = 1e-6 }]",
    );
    let error = world.advance_to(100.0).unwrap_err();
    assert!(error.kind() == ErrorKind::RunFailed && error.message().contains("limit of 1e20 m/s"), "{error}");
}

#[test]
fn a_gas_that_is_shaken_without_end_can_be_interrupted() {
    let mut world = built_in("gas");
    world.set_all(&[("side.floor.amplitude", 0.1.into()), ("side.floor.frequency", 10.0.into())]).unwrap();
    let mut polls = 0..50;
    assert_eq!(world.advance_while(Goal::time(1e9), &mut || polls.next().is_some()), Ok(Stop::Interrupted));
    assert!(world.energy() > world.initial_energy());
}

#[test]
fn the_hand_keeps_to_its_side_of_an_arc_and_goes_through_an_open_door() {
    let mut world = world(
        "view = [[-9, -9], [9, 9]]\nball = [{ position = [-4, 0], radius = 0.5, held = true }]\n\
         arc = [{ position = [0, 0], radius = 2, degrees = [-90, 90] }]",
    );
    assert!(distance(world.drag_held(0, [5.0, 0.0]).unwrap(), [1.5, 0.0]) < 1e-9);
    world.set("arc.0.solid", false).unwrap();
    assert_eq!(world.drag_held(0, [5.0, 0.0]), Ok([5.0, 0.0]));
    world.set("arc.0.solid", true).unwrap();
    assert!(distance(world.drag_held(0, [0.0, 0.0]).unwrap(), [2.5, 0.0]) < 1e-9);
}

#[test]
fn the_ball_in_the_half_pipe_stops_after_no_impact() {
    let mut world = built_in("half-pipe");
    assert_eq!(world.advance(Goal::time(60.0).or_rest()), Ok(Stop::Rest));
    assert_eq!((world.impact_counts().total(), world.stepped()), (0, 0.0));
    // The resistance holds it on any slope of up to 0.03.
    assert!(world.balls()[0].position[0].abs() <= 0.5 + 1.4 * 0.03);
}

#[test]
fn the_ball_in_the_stadium_stays_inside_at_its_speed() {
    let mut world = built_in("stadium");
    while let Some(impact) = world.next_impact(2000.0).unwrap() {
        let [x, y] = impact.balls[0].position;
        assert!((distance([x, y], [x.clamp(-1.0, 1.0), 0.0]) - 0.94).abs() < 1e-9);
    }
    assert!(world.impact_counts().obstacle > 1000 && lost_energy(&world).abs() < 1e-11);
}

#[test]
fn the_brazil_nut_rises() {
    let has_risen = |seed: u64| {
        let mut scene = Scene::built_in("brazil-nut").unwrap();
        scene.fills[0].seed = seed;
        let mut world = World::new(&scene).unwrap();
        world.advance_to(30.0).unwrap();
        let nut = world.balls()[0].position[1];
        3 * world.iter_balls().filter(|ball| ball.position[1] < nut).count() > 2 * world.ball_count()
    };
    assert!((1..=3).all(has_risen));
}

#[test]
fn a_ball_that_fits_an_arc_exactly_stays_out_of_it() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut world = world(&format!(
            "gravity = [0, -10]\nrestitution = {restitution}\nbox.floor = 0\n\
            arc = [{{ position = [1, 0.5], radius = 0.5, degrees = [270, 360] }}]\n\
            ball = [{{ position = [0, 0.5], velocity = [1, 0], radius = 0.5 }}]"
        ));
        for tenth in 1..=30 {
            world.advance_to(f64::from(tenth) / 10.0).unwrap();
            assert!(
                deepest_overlap_in(&world, |radius| radius) <= 1e-3 && world.energy() <= 0.5 + 1e-9,
                "{:?}",
                world.balls()
            );
        }
    }
}

#[test]
fn a_side_that_barely_moves_is_saved_and_resumed() {
    let mut world = world(
        "box = { left = 0, right = 4 }\nside.right.velocity = -1e-20\nball = [{ position = [1, 0], radius = 0.5 }]",
    );
    world.advance_to(1.0).unwrap();
    assert_eq!(World::resume(&world.snapshot()).unwrap().sides(), world.sides());
}

#[test]
fn a_side_that_starts_against_a_full_row_stops_before_it_strikes() {
    let mut world = world(
        "box = { left = 0, right = 3, floor = 0 }\nside.right.velocity = -0.1
        ball = [{ position = [0.5, 1.5], radius = 0.5 }, { position = [1.5, 1.5], radius = 0.5 },
                { position = [2.5, 1.5], radius = 0.5 }, { position = [1, 2.3660254037844384], radius = 0.5 },
                { position = [2, 2.3660254037844384], radius = 0.5, sticky = true },
                { position = [1.5, 3.232050807568877], radius = 0.5 }]",
    );
    assert_eq!(world.advance(Goal::time(1.0).or_events(100_000)), Ok(Stop::Time));
    assert_eq!((world.energy(), world.work()), (0.0, 0.0));
}

#[test]
fn a_ball_that_rides_a_sinking_floor_bounces_off_the_rail_that_it_passes() {
    let mut world = world(
        "gravity = [0, -10]\nbox.floor = 0\nside.floor.velocity = -1\nrail = [{ points = [[-1, -2], [1, -2]] }]
        ball = [{ position = [0, 0.5], velocity = [0, -1], radius = 0.5 }]",
    );
    let impact = world.next_impact(3.0).unwrap().expect("it reaches the rail");
    assert!((impact.time - 2.0).abs() < 1e-9 && distance(impact.balls[0].after, [0.0, 1.0]) < 1e-9);
}
