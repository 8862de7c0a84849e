//! How strings, rods and bursts are read from a scene, and which are refused.

use carom::{Body, Scene, World};

use super::assert_refused;
use crate::{distance, world};

/// "A", "bob" and an unnamed ball at the corners of a right triangle with sides 3, 4 and 5, and then `more`, from line 2.
fn triangle(more: &str) -> String {
    let balls = "{ name = 'A', position = [0, 0], radius = 0.5 }, { name = 'bob', position = [3, 0], radius = 0.5 }, \
        { position = [0, 4], radius = 0.5 }";
    format!("ball = [{balls}]\n{more}")
}

/// Four balls on a unit square with a rod along each side, and then `more` rods, from line 4.
fn square(more: &str) -> String {
    let sides =
        (0..4).map(|ball| format!("{{ ball = {ball}, to = {} }},", (ball + 1) % 4)).collect::<String>();
    let columns = "x = [0, 1, 1, 0], y = [0, 0, 1, 1], radius = [0.1, 0.1, 0.1, 0.1]";
    format!("fill = [{{ columns = {{ {columns} }} }}]\nrod = [\n{sides}\n{more}]")
}

#[test]
fn unknown_ball_gets_the_nearest_name_or_the_choices() {
    for (keys, line, words) in [
        ("ball = 'bbo'\nto = 'A'", 3, "did you mean \"bob\""),
        ("ball = 'bob'\nto = 'a'", 4, "did you mean \"A\""),
        ("ball = 'A'\nto = 'ceiling'", 4, "use one of \"A\", \"bob\", or the index"),
        ("ball = 'A'\nto = 3", 4, "from 0 to 2"),
        ("ball = 'A'\nto = '02'", 4, "no such ball"),
        ("ball = 1\nto = 'A'", 3, "so write \"bob\""),
    ] {
        assert_refused(&triangle(&format!("[[rod]]\n{keys}")), line, &["rod 0", words]);
    }
    assert_refused("[[string]]\nball = 'A'\nto = [0, 0]", 2, &["string 0", "no balls"]);
    let twins = triangle("[[rod]]\nball = 'A'\nto = 2").replace("bob", "2");
    assert_refused(&twins, 4, &["name of one ball and the index of another"]);
}

#[test]
fn balls_of_fills_go_by_their_names_or_their_indices() {
    let fills = "[[fill]]\ncount = 2\nradius = 0.1\nregion = [[5, 5], [7, 6]]\n\
        [[fill]]\ncolumns = { x = [9, 9], y = [0, 2], radius = [0.1, 0.1], name = ['', 'last'] }";
    let text = triangle(&format!("rod = [{{ ball = 3, to = '4' }}, {{ ball = 'last', to = 5.0 }}]\n{fills}"));
    let (joints, scene) = (world(&text).joints(), Scene::parse(&text).unwrap());
    assert_eq!(
        [0, 1].map(|rod| (joints[rod].ball, joints[rod].other)),
        [(3, Body::Ball(4)), (6, Body::Ball(5))]
    );
    assert_eq!(joints[1].length, 2.0);
    assert_eq!(Scene::parse(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
}

#[test]
fn ends_must_be_two_different_things() {
    assert_refused(&triangle("[[string]]\nball = 2\nto = '2'"), 4, &["string 0", "\"2\" to itself"]);
    for to in ["[1]", "[1, 2, 3]", "[1, 'a']", "true", "1.5", "-1", "{ x = 0, y = 1 }"] {
        assert_refused(
            &triangle(&format!("[[rod]]\nball = 'A'\nto = {to}")),
            4,
            &["`to`", "a point such as"],
        );
    }
    for ball in ["[0, 1]", "0.5", "['A', 'bob']"] {
        assert_refused(
            &triangle(&format!("[[rod]]\nball = {ball}\nto = 2")),
            3,
            &["`ball`", "name or index"],
        );
    }
    assert_refused(&triangle("[[rod]]\nball = 'A'\nto = [nan, 0]"), 4, &["finite"]);
    assert_refused(&triangle("[[rod]]\nball = 'A'"), 2, &["rod 0", "no `to`"]);
    assert_refused(&triangle("[[rod]]\nball = 'A'\nto = [0, 0]"), 2, &["start 0.0 apart", "at least"]);
}

#[test]
fn length_must_be_positive_and_agree_with_the_start() {
    let joint = |kind, length| triangle(&format!("[[{kind}]]\nball = 'bob'\nto = 2\nlength = {length}"));
    for kind in ["string", "rod"] {
        for (length, words) in [
            ("0", "positive"),
            ("-5", "positive"),
            ("nan", "positive"),
            ("inf", "1e20"),
            ("4.99", "start 5.0 apart"),
            ("0.9", "radii add up to 1.0"),
        ] {
            assert_refused(&joint(kind, length), 5, &[kind, words]);
        }
    }
    assert_refused(&joint("rod", "5.01"), 5, &["has length 5.01", "start 5.0 apart"]);
    for (kind, length, apart) in [("string", "6", 5.0), ("string", "4.996", 4.996), ("rod", "5.004", 5.004)] {
        let mut world = world(&joint(kind, length));
        let balls = world.balls();
        assert!((distance(balls[1].position, balls[2].position) - apart).abs() < 1e-9);
        assert!(world.take_warnings().is_empty());
    }
}

#[test]
fn rod_between_balls_that_were_meant_to_touch_is_as_long_as_their_radii() {
    let text = |position| {
        let balls =
            format!("{{ position = [0, 0], radius = 0.1 }}, {{ position = {position}, radius = 0.2 }}");
        format!("ball = [{balls}]\n[[rod]]\nball = 0\nto = 1\n")
    };
    for text in [text("[0.2598, 0.15]"), text("[0.3, 0]") + "length = 0.3"] {
        assert_eq!(world(&text).joints()[0].length, 0.1 + 0.2);
    }
    assert_refused(&text("[0.25, 0]"), 2, &["rod 0", "would overlap"]);
}

#[test]
fn redundant_rods_are_valid_if_they_agree() {
    let braced = world(&square("{ ball = 0, to = 2 }, { ball = 1, to = 3 }, { ball = 3, to = 1 }"));
    assert_eq!(braced.joints().len(), 7);
    // One diagonal that is a little short makes a rhombus. Two cannot both be, unless they are only rounded.
    let short = |ball: usize| format!("{{ ball = {ball}, to = {}, length = 1.414 }},\n", ball + 2);
    let balls = world(&square(&short(0))).balls();
    assert!((distance(balls[1].position, balls[3].position) - (4.0 - 1.414 * 1.414f64).sqrt()).abs() < 1e-9);
    let both = short(0) + &short(1);
    assert_eq!(world(&square(&both)).balls(), braced.balls());
    assert_refused(&square(&both.replace("1.414", "1.4135")), 5, &["rod 0, ", "rod 5 cannot all be met"]);
}

#[test]
fn rod_that_forces_a_ball_into_a_wall_or_another_ball_is_named() {
    let rod = "[[rod]]\nball = 0\nto = [0, 1.5]\nlength = 1.0005";
    let ball = |y| format!("{{ position = [0, {y}], radius = 0.5 }}");
    for (floor, balls) in [(0, ball(0.5)), (-1, ball(0.5) + "," + &ball(-0.5))] {
        let text = format!("box = {{ left = -0.5, right = 0.5, floor = {floor} }}\nball = [{balls}]\n{rod}");
        assert_refused(&text, 6, &["rod 0 cannot be met", "overlaps"]);
    }
}

#[test]
fn joint_in_a_periodic_box_takes_the_short_way_and_stays_under_half_the_box() {
    let text = |keys| {
        let sides = "box = { left = 0, right = 10, floor = 0, ceiling = 6, periodic = true }";
        format!("{sides}\nball = [{{ position = [1, 1], radius = 0.5 }}]\n[[string]]\nball = 0\n{keys}")
    };
    assert_eq!(world(&text("to = [9, 1]")).joints()[0].length, 2.0);
    assert_refused(&text("to = [9, 1]\nlength = 3"), 6, &["periodic", "under 3.0"]);
    assert_refused(&text("to = [5, 1]"), 3, &["start 4.0 apart", "under 3.0"]);
    assert_refused(&text("to = [-1, 1]"), 5, &["outside the periodic box"]);
}

#[test]
fn burst_needs_two_different_balls_a_time_and_an_energy() {
    for ([time, balls, energy], line, words) in [
        (["1", "['A']", "1"], 4, "two or more"),
        (["1", "[]", "1"], 4, "two or more"),
        (["1", "'A'", "1"], 4, "a list"),
        (["1", "[2, 'A', '2']", "1"], 4, "ball \"2\" twice"),
        (["1", "['A', 'Bob']", "1"], 4, "did you mean \"bob\""),
        (["-1", "['A', 2]", "1"], 3, "from 0 to 1e15"),
        (["nan", "['A', 2]", "1"], 3, "from 0 to 1e15"),
        (["1", "['A', 2]", "-6"], 5, "cannot be negative"),
        (["1", "['A', 2]", "nan"], 5, "from 0 to 1e40"),
        (["1", "['A', 2]", "1e40"], 5, "over 1e20 m/s"),
    ] {
        let text = triangle(&format!("[[burst]]\ntime = {time}\nballs = {balls}\nenergy = {energy}"));
        assert_refused(&text, line, &["burst 0", words]);
    }
}

#[test]
fn misplaced_keys_get_advice_that_fits() {
    let joint = |kind, key| triangle(&format!("[[{kind}]]\nball = 'A'\nto = 2\n{key}"));
    assert_refused(&joint("rod", "restitution = 0.5"), 5, &["rod 0", "never goes slack"]);
    assert_refused(&joint("string", "restitution = 2"), 5, &["string 0", "from 0 to 1"]);
    assert_refused(&joint("string", "lenght = 2"), 5, &["did you mean `length`"]);
    assert_refused("[[burst]]\nball = ['A', 'B']", 2, &["did you mean `balls`"]);
    assert_refused("[[balls]]\nradius = 1", 1, &["did you mean `ball`"]);
    assert_refused("[[ball]]\nlength = 1", 2, &["belongs under [[string]] or [[rod]]"]);
    assert_refused("[box]\nsticky = true", 2, &["only balls stick"]);
    assert_refused("[string]\nball = 'A'", 1, &["[[string]]"]);
}

#[test]
fn too_many_joints_or_bursts_are_refused() {
    let text = "rod = [{ ball = 'A', to = 2 }]\nburst = [{ time = 1, balls = ['A', 2], energy = 1 }]";
    let scene = Scene::parse(&triangle(text)).unwrap();
    let (mut rods, mut bursts) = (scene.clone(), scene.clone());
    rods.rods = vec![scene.rods[0].clone(); 100_001];
    bursts.bursts = vec![scene.bursts[0].clone(); 100_001];
    for scene in [rods, bursts] {
        assert!(World::new(&scene).unwrap_err().message().contains("100000 is past the limit"));
    }
}

#[test]
fn default_view_holds_the_fixed_ends_and_the_whole_swing() {
    let orbit =
        "ball = [{ position = [1, 0], velocity = [0, 2], radius = 0.1 }]\nrod = [{ ball = 0, to = [0, 0] }]";
    let hung = "gravity = [0, -10]\nbox.ceiling = 1\nball = [{ position = [1, 0], radius = 0.1 }]\n\
        string = [{ ball = 0, to = [0, 3] }]";
    let built_in =
        ["pendulum", "double-pendulum", "ballistic-pendulum"].map(|name| Scene::built_in(name).unwrap());
    for mut scene in built_in.into_iter().chain([orbit, hung].map(|text| Scene::parse(text).unwrap())) {
        scene.view = None;
        let mut world = World::new(&scene).unwrap();
        let [low, high] = world.view();
        for step in 0..100 {
            world.advance_to(0.05 * f64::from(step)).unwrap();
            for [x, y] in world.joints().iter().flat_map(|joint| joint.ends) {
                assert!(low[0] < x && x < high[0] && low[1] < y && y < high[1], "{x}, {y} in {scene:?}");
            }
        }
        assert!(high[1] - low[1] < 8.0);
    }
}

#[test]
fn scene_without_joints_is_written_without_their_keys() {
    let json = serde_json::to_string(&Scene::built_in("brownian").unwrap()).unwrap();
    assert!(["sticky", "string", "rod", "burst"].iter().all(|key| !json.contains(key)), "{json}");
}

#[test]
fn a_textbooks_word_leads_to_the_key_for_it() {
    let ball = "[[ball]]\nname = 'A'\nposition = [0, 0]\nradius = 1\n";
    for (more, line, advice) in [
        ("block = true", 5, "turns = false"),
        ("[[string]]\nball = 'A'\nto = [3, 0]\npulley = [0, 2]", 8, "over = [[0, 2]]"),
        ("[[string]]\nball = 'A'\nto = [3, 0]\nover = [0, 2]", 8, "[[0, 2]]"),
        ("[[spring]]\nball = 'A'\nto = [3, 0]\nk = 2", 8, "`stiffness`"),
        ("[[attractor]]\nposition = [3, 0]\nmass = 2", 7, "`strength`"),
    ] {
        assert_refused(&format!("{ball}{more}"), line, &[advice]);
    }
}
