//! Live controls act on a run as the hand does, and are replayed to the bit.

use carom::summary::Summary;
use carom::{Side, SideState};
use carom_draw::kit::{Controls, Replay};
use carom_draw::{Playback, Progress, Stage, Words, readout, remarks};

use crate::world;

const CYLINDER: &str = "view = [[0, 0], [4, 2]]
    box = { left = 0, right = 3, floor = 0, ceiling = 2 }
    side = { left = { temperature = 2 }, right = { mass = 50, force = -20 } }
    rail = [{ points = [[0.5, 0], [0.5, 1]], solid = false }]
    fill = [{ count = 40, radius = 0.04, speed = 2, arrangement = 'random' }]";
const ALL: Option<&str> = Some("sides temperature gravity doors");

fn go(playback: &mut Playback, time: f64) -> String {
    playback.seek(time);
    while playback.step().unwrap() == Progress::Working {}
    Summary::of(playback.world()).digest
}

fn labels(scene: &str, kinds: Option<&str>) -> Vec<String> {
    let world = world(scene);
    let list = Controls::new(&world, kinds).unwrap().list(&world, &Words::english());
    list.into_iter().map(|control| control.label).collect()
}

fn piston(playback: &Playback) -> SideState {
    playback.world().sides().into_iter().find(|state| state.side == Side::Right).unwrap()
}

#[test]
fn a_scene_offers_what_it_drives_and_an_author_may_choose() {
    assert_eq!(labels(CYLINDER, None), ["Left wall: kT", "Right wall: position", "Open the door"]);
    assert_eq!(labels(CYLINDER, Some("gravity, doors")), ["Gravity", "Open the door"]);
    assert!(labels(CYLINDER, Some("none")).is_empty());
    assert!(labels("two-balls", None).is_empty());
    let periodic = "box = { left = 0, right = 1, floor = 0, ceiling = 1, periodic = true }";
    assert!(labels(periodic, Some("gravity")).is_empty(), "nothing falls in a periodic box");
    assert!(Controls::new(&world("gas"), Some("pistons")).unwrap_err().contains("choose from sides"));
}

#[test]
fn a_piston_is_held_where_it_is_sent_and_gets_its_load_back() {
    let mut playback = Playback::new(world(CYLINDER));
    playback.steer_side(Side::Right, 2.0).unwrap();
    go(&mut playback, 1.0);
    let held = piston(&playback);
    assert!((held.position - 2.0).abs() < 1e-12 && held.velocity == 0.0 && held.mass.is_none(), "{held:?}");
    playback.steer_side(Side::Right, 2.5).unwrap();
    playback.free_side().unwrap();
    assert_eq!((playback.held_side(), piston(&playback).mass), (None, None), "it is still on its way");
    go(&mut playback, 1.3);
    assert_eq!((piston(&playback).mass, piston(&playback).force), (Some(50.0), -20.0));
    let world = playback.world();
    let lost = world.initial_energy() + world.work() + world.heat() - world.energy();
    assert!(lost.abs() < 1e-9 * world.energy(), "{lost}");
}

#[test]
fn the_hand_leaves_the_balls_room() {
    let mut playback = Playback::new(world(CYLINDER));
    Controls::new(playback.start(), Some("sides")).unwrap().turn(&mut playback, 0, -5.0).unwrap();
    go(&mut playback, 1.0);
    let covered = 40.0 * std::f64::consts::PI * 0.04 * 0.04 / (2.0 * piston(&playback).position);
    assert!((covered - 0.6).abs() < 1e-9, "{covered}");
}

#[test]
fn every_control_is_replayed_to_the_bit() {
    let mut playback = Playback::new(world(CYLINDER));
    let controls = Controls::new(playback.start(), ALL).unwrap();
    let turns = [(1, 2.6), (1, 2.2), (0, 5.0), (2, 3.0), (1, 2.9), (3, 0.0), (3, 1.0)];
    let mut digests = Vec::new();
    for (index, (control, value)) in turns.into_iter().enumerate() {
        controls.turn(&mut playback, control, value).unwrap();
        if index == 4 {
            playback.free_side().unwrap();
        }
        let time = 0.17 * (index + 1) as f64;
        digests.push((time - 0.05, go(&mut playback, time - 0.05)));
        // An action at an impact's own time is the hardest to repeat.
        playback.next_impact();
        while playback.step().unwrap() == Progress::Working {}
    }
    digests.push((3.0, go(&mut playback, 3.0)));
    assert_ne!(digests[7].1, go(&mut Playback::new(world(CYLINDER)), 3.0));

    let json = serde_json::to_string(&playback.replay()).unwrap();
    let mut loaded = Playback::new(world(CYLINDER));
    loaded.load(serde_json::from_str::<Replay>(&json).unwrap());
    for (time, digest) in digests.iter().rev() {
        assert_eq!([&go(&mut playback, *time), &go(&mut loaded, *time)], [digest; 2], "at {time}");
    }
}

#[test]
fn a_pointer_finds_a_piston_and_a_door() {
    let world = world(CYLINDER);
    let (stage, controls) = (Stage::new(&world, 640.0), Controls::new(&world, None).unwrap());
    let at = |point: [f64; 2]| controls.at(&stage, &world, stage.camera().pixel(point).into(), 8.0);
    let found = [[3.0, 0.3], [3.7, 1.0], [0.5, 0.5], [2.0, 1.0]].map(at);
    assert_eq!(found, [Some((1, Some(0))), Some((1, Some(0))), Some((2, None)), None]);
}

#[test]
fn the_readout_has_the_work_of_turning_gravity_up() {
    let mut playback =
        Playback::new(world("box.floor = 0\nball = [{ position = [0, 2.5], radius = 0.5, mass = 3 }]"));
    let work = |playback: &Playback| {
        readout(playback, &Words::english()).into_iter().find(|row| row[0] == "Work put in")
    };
    assert_eq!(work(&playback), None);
    Controls::new(playback.start(), ALL).unwrap().turn(&mut playback, 0, 4.0).unwrap();
    assert_eq!(work(&playback).unwrap()[1], "24 J");
}

#[test]
fn a_scenes_change_to_a_side_is_kept_while_the_hand_has_that_side() {
    // The hand has arrived by 3 s, is on its way then, or has let go on its way.
    for (taken_at, is_let_go) in [(2.0, false), (2.9, false), (2.9, true)] {
        let mut playback = Playback::new(world("piston"));
        go(&mut playback, taken_at);
        playback.steer_side(Side::Right, 3.5).unwrap();
        if !is_let_go {
            go(&mut playback, 4.0);
            assert!((piston(&playback).position - 3.5).abs() < 1e-9 && piston(&playback).mass.is_none());
        }
        playback.free_side().unwrap();
        let digest = go(&mut playback, 5.0);
        assert_eq!((piston(&playback).mass, piston(&playback).force), (Some(10.0), -110.0));
        assert_eq!(remarks(&playback, &Words::english()), [""; 0]);
        playback.rewind();
        assert_eq!(go(&mut playback, 5.0), digest);
    }
}

#[test]
fn the_hand_leaves_the_balls_room_in_front_of_a_closed_door() {
    let walled = "box = { left = 0, right = 4, floor = 0, ceiling = 2 }
        side.right.mass = 10
        rail = [{ points = [[2, 0], [2, 0.7]] }, { points = [[2, 1.3], [2, 2]] }, { points = [[2, 0.7], [2, 1.3]] }]
        fill = [{ count = 40, radius = 0.04, speed = 1, region = [[2.1, 0], [4, 2]] }]";
    let mut playback = Playback::new(world(walled));
    Controls::new(playback.start(), None).unwrap().turn(&mut playback, 0, 0.5).unwrap();
    go(&mut playback, 0.4);
    let covered = 40.0 * std::f64::consts::PI * 0.04 * 0.04 / (2.0 * (piston(&playback).position - 2.0));
    assert!((covered - 0.6).abs() < 1e-9, "{covered}");
}

#[test]
fn a_side_that_has_stopped_says_so_from_then_on() {
    let crushing = "box = { left = 0, right = 2 }\nrestitution = 0\nside.right.velocity = -1
        ball = [{ position = [0.5, 0], radius = 0.5 }]";
    let mut playback = Playback::new(world(crushing));
    go(&mut playback, 2.0);
    assert!(remarks(&playback, &Words::english())[0].starts_with("Right wall: it has stopped"));
    go(&mut playback, 0.5);
    assert_eq!(remarks(&playback, &Words::english()), [""; 0]);
}

#[test]
fn a_door_that_waits_for_a_ball_says_so_and_its_switch_stays_where_it_was_put() {
    let doorway = "rail = [{ points = [[0, -1], [0, 1]], solid = false }]
        ball = [{ position = [0, 0], velocity = [1, 0], radius = 0.5 }]";
    let (mut playback, words) = (Playback::new(world(doorway)), Words::english());
    let controls = Controls::new(playback.start(), None).unwrap();
    controls.turn(&mut playback, 0, 0.0).unwrap();
    for (time, text, remark_count) in [(0.4, "closing…", 1), (0.6, "", 0)] {
        go(&mut playback, time);
        let switch = controls.list(playback.world(), &words).remove(0);
        assert_eq!(
            (switch.value, &*switch.text, remarks(&playback, &words).len()),
            (0.0, text, remark_count)
        );
    }
}

#[test]
fn a_force_is_a_live_control_along_its_own_direction() {
    let scene = "ball = [{ name = 'A', position = [0, 0], radius = 0.1, mass = 2, force = [3, 4] }]";
    let (mut playback, words) = (Playback::new(world(scene)), Words::english());
    let controls = Controls::new(playback.start(), None).unwrap();
    let [control] = &controls.list(playback.world(), &words)[..] else { panic!() };
    assert_eq!((&*control.label, &*control.text), ("Force on A, now", "5 N"));
    assert_eq!(control.range.map(|range| [range[0], range[1]]), Some([-10.0, 10.0]));
    go(&mut playback, 2.0);
    controls.turn(&mut playback, 0, -10.0).unwrap();
    // 10 N for 1 s takes back what 5 N gave in 2 s.
    let digest = go(&mut playback, 3.0);
    assert!(playback.world().balls()[0].velocity.iter().all(|speed| speed.abs() < 1e-12));
    playback.rewind();
    assert_eq!(go(&mut playback, 3.0), digest);
}

#[test]
fn springs_drag_and_attractors_are_live_controls_when_asked_for() {
    let scene = "drag = 0.5\nball = [{ position = [2, 0], radius = 0.1 }]\n\
        spring = [{ ball = 0, to = [0, 0], stiffness = 4, length = 1 }]\nattractor = [{ position = [4, 0], strength = 8 }]";
    assert!(labels(scene, None).is_empty());
    let mut playback = Playback::new(world(scene));
    let controls = Controls::new(playback.start(), Some("forces springs drag attractors")).unwrap();
    for (index, value) in [7.0, 0.25, 12.0].into_iter().enumerate() {
        controls.turn(&mut playback, index, value).unwrap();
    }
    let texts: Vec<_> =
        controls.list(playback.world(), &Words::english()).into_iter().map(|it| it.text).collect();
    assert_eq!(texts, ["7 N/m", "0.25 N s/m", "12 m³/s²"]);
    // The attractor pulls with 12 / 2², and the spring with 7 × 1.
    assert!((playback.world().free_body(0).unwrap().net_force()[0] + 4.0).abs() < 1e-12);
}
