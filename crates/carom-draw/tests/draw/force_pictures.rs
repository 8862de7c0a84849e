//! Springs, pulleys, blocks and attractors in pictures, and the layers that show forces and energy.

use carom::Scene;
use carom_draw::{Animation, Form, Ink, Layers, Picture, Playback, Progress, Stage, Theme, Words, readout};
use glam::DVec2;

use crate::joint_pictures::{VIEW, attribute, says};
use crate::layout::{assert_legible, groups, picture_at};
use crate::world;

/// 10 N against 6 N of friction moves 2 kg at 2 m/s².
pub const PUSHED: &str = "gravity = [0, -10]\nfriction = 0.3\nbox.floor = 1\nview = [[0, 0], [5.78, 3]]\n\
    ball = [{ name = 'A', position = [1, 1.25], radius = 0.25, mass = 2, force = [10, 0], turns = false }]";
/// The masses move at g (3 − 1)/(3 + 1), and the tension is 15 N.
pub const ATWOOD: &str = "gravity = [0, -10]\nview = [[0, 0], [5.78, 3]]\n\
    ball = [{ name = 'A', position = [2, 1.5], radius = 0.1, mass = 3 }, { name = 'B', position = [4, 1], radius = 0.1 }]\n\
    string = [{ ball = 'A', to = 'B', over = [[2, 2.8], [4, 2.8]] }]";
/// It swings by 0.4 m about x = 3, at 3 rad/s.
pub const SPRING: &str = "view = [[0, 0], [5.78, 3]]\nball = [{ name = 'A', position = [3.4, 1], radius = 0.2, mass = 2 }]\n\
    spring = [{ ball = 'A', to = [1, 1], stiffness = 18, length = 2 }]";

/// A circle of 1 m about (3, 1.5), at this angular `rate`.
fn orbit(rate: f64) -> String {
    format!(
        "{VIEW}ball = [{{ position = [4, 1.5], velocity = [0, {rate}], radius = 0.05 }}]\n\
        attractor = [{{ position = [3, 1.5], strength = {} }}]",
        rate * rate
    )
}

#[track_caller]
fn assert_labels(picture: &Picture, texts: &[&str]) {
    let all: Vec<&str> = picture.labels.iter().map(|label| &*label.text).collect();
    assert!(texts.iter().all(|text| all.contains(text)), "{texts:?} are not all in {all:?}");
}

fn segments(picture: &Picture, ink: Ink, width: f64) -> Vec<[DVec2; 2]> {
    let all =
        groups::<4>(picture, |it| it.form == Form::Segments && it.pen.ink == ink && it.pen.width == width);
    all.into_iter().map(|[x, y, to_x, to_y]| [DVec2::new(x, y), DVec2::new(to_x, to_y)]).collect()
}

/// The vector of the one arrow of a free-body diagram that has this `ink`.
fn arrow(picture: &Picture, ink: Ink) -> DVec2 {
    let [[x, y, ..]] = groups::<6>(picture, |it| it.form == Form::Triangles && it.pen.ink == ink)[..] else {
        panic!("there is not one arrow in {ink:?}")
    };
    DVec2::new(x, y) - segments(picture, ink, 2.5)[0][0]
}

/// The width of the energy bar that has this `ink`. It is negative for a bar to the left.
fn bar(picture: &Picture, ink: Ink) -> f64 {
    groups::<12>(picture, |it| it.form == Form::Triangles && it.pen.ink == ink)
        .first()
        .map_or(0.0, |it| it[2] - it[0])
}

#[test]
fn a_coil_keeps_its_turns_as_it_stretches_and_a_damper_adds_a_dashpot() {
    let [long, short] = [0.0, std::f64::consts::PI / 3.0]
        .map(|time| segments(&picture_at(SPRING, time, ""), Ink::Muted, 1.5));
    assert!(long.len() > 10 && long.len() == short.len());
    for (coil, x) in [(&long, 384.0), (&short, 304.0)] {
        assert!(coil[0][0].distance(DVec2::new(x, 214.0)) < 0.01);
        assert_eq!(coil[coil.len() - 1][1], DVec2::new(144.0, 214.0));
    }
    let damped = picture_at(&SPRING.replace("length", "damping = 1, length"), 0.0, "");
    assert!(segments(&damped, Ink::Muted, 1.5).len() > long.len());
}

#[test]
fn a_sheet_of_springs_is_one_plain_line_for_each() {
    let (mut balls, mut springs) = (Vec::new(), Vec::new());
    for ball in 0..400 {
        balls.push(format!("{{ position = [{}, {}], radius = 0.2 }}", ball % 20, ball / 20));
        let neighbours = [(ball % 20 < 19, ball + 1), (ball < 380, ball + 20)];
        for (_, other) in neighbours.into_iter().filter(|&(exists, _)| exists) {
            springs.push(format!("{{ ball = {ball}, to = {other}, stiffness = 10 }}"));
        }
    }
    let picture =
        picture_at(&format!("ball = [{}]\nspring = [{}]", balls.join(", "), springs.join(", ")), 0.0, "");
    assert_eq!(segments(&picture, Ink::Muted, 1.0).len(), 2 * 19 * 20);
    assert!(picture.shapes.len() < 10);
}

#[test]
fn a_string_runs_over_the_outer_rims_of_its_pulleys() {
    let picture = picture_at(ATWOOD, 0.0, "");
    let legs =
        [[[244.0, 164.0], [238.0, 34.0]], [[244.0, 28.0], [444.0, 28.0]], [[450.0, 34.0], [444.0, 214.0]]];
    assert_eq!(segments(&picture, Ink::Wall, 1.5), legs.map(|leg| leg.map(DVec2::from)));
    let wheels = groups::<3>(&picture, |it| it.form == Form::Discs && it.pen.width == 1.75);
    assert_eq!(wheels, [[244.0, 34.0, 6.0], [444.0, 34.0, 6.0]]);
    assert!(says(&picture_at(ATWOOD, 0.1, "forces"), "tension 15 N"));
}

#[test]
fn a_block_is_a_crate_that_lies_on_its_slope_and_has_no_spoke() {
    // The slope falls by 3 in 4, and its normal is (0.6, 0.8).
    let scene = format!(
        "{VIEW}gravity = [0, -10]\nfriction = 1\nrail = [{{ points = [[0, 3], [4, 0]] }}]\n\
        ball = [{{ position = [2.3, 1.9], radius = 0.5, turns = false }}]"
    );
    let picture = picture_at(&scene, 0.1, "");
    let sides = segments(&picture, Ink::Text, 1.25);
    assert_eq!(sides.len(), 4);
    for [from, to] in sides {
        let (side, slope) = (to - from, DVec2::new(0.8, 0.6));
        assert!((side.length() - 100.0).abs() < 0.01 && (side.dot(slope) * side.perp_dot(slope)).abs() < 1.0);
    }
    assert!(groups::<3>(&picture, |it| it.form == Form::Discs && it.pen.ink == Ink::Ball)[0][2] == 50.0);
    let spokes = |scene: &str| segments(&picture_at(scene, 0.1, ""), Ink::Paper, 3.0).len();
    assert_eq!([spokes(&scene), spokes(&scene.replace("false", "true"))], [0, 1]);
}

#[test]
fn an_applied_force_has_an_arrow_without_any_layer() {
    assert!(says(&picture_at(PUSHED, 0.1, ""), "F = 10 N"));
    assert!(!says(&picture_at(PUSHED, 0.1, "free-body"), "F = 10 N"));
}

#[test]
fn a_free_body_diagram_is_to_scale_even_at_the_edge_of_the_picture() {
    let at_edge = PUSHED.replace("floor = 1", "floor = 0").replace("1.25]", "0.25]");
    for scene in [PUSHED, &at_edge] {
        let picture = picture_at(scene, 0.5, "free-body");
        assert_labels(&picture, &["weight 20 N", "normal 20 N", "applied 10 N", "friction 6 N"]);
        assert_labels(&picture, &["A: ΣF = 4 N, m a = 2 kg × 2 m/s²"]);
        let newton = arrow(&picture, Ink::Weight).y / 20.0;
        for (ink, force) in
            [(Ink::Force, [0.0, -20.0]), (Ink::Applied, [10.0, 0.0]), (Ink::Friction, [-6.0, 0.0])]
        {
            assert!(arrow(&picture, ink).distance(DVec2::from(force) * newton) < 0.01, "{ink:?}");
        }
    }
}

#[test]
fn the_arrow_of_a_spring_shrinks_with_its_force() {
    let length = |time| arrow(&picture_at(SPRING, time, "free-body"), Ink::Spring).x;
    assert!((length(0.3) / length(0.0) - libm::cos(0.9)).abs() < 1e-3);
}

#[test]
fn a_few_balls_all_have_diagrams_until_one_is_chosen() {
    let (a, b) = ("A: ΣF = 15 N, m a = 3 kg × 5 m/s²", "B: ΣF = 5 N, m a = 1 kg × 5 m/s²");
    assert_labels(&picture_at(ATWOOD, 0.1, "free-body"), &[a, b, "tension 15 N", "weight 30 N"]);
    let (playback, mut layers) = (Playback::new(world(ATWOOD)), "free-body".parse::<Layers>().unwrap());
    layers.ball = Some(1);
    let picture = Stage::new(playback.world(), 640.0).picture(&playback, layers, &Words::english());
    assert!(says(&picture, b) && !says(&picture, a));
}

#[test]
fn accelerations_and_momenta_have_their_numbers() {
    assert_labels(&picture_at(PUSHED, 0.75, "accelerations momenta"), &["a = 2 m/s²", "p = 3 kg m/s"]);
    assert_labels(&picture_at(&orbit(2.0), 0.4, "accelerations"), &["a = 4 m/s²"]);
}

#[test]
fn the_forces_layer_shows_the_resistance_of_the_floor() {
    let scene = "gravity = [0, -10]\nbox.floor = 0\nfloor_resistance = 0.5\n\
        ball = [{ position = [0, 0.5], velocity = [1, 0], radius = 0.5, mass = 3 }]";
    assert!(says(&picture_at(scene, 0.1, "forces"), "floor resistance 1.5 N"));
}

#[test]
fn the_total_of_the_energy_bars_stays_level_while_a_damper_makes_heat() {
    // The spring starts with ½ × 18 × 0.4² = 1.44 J.
    let scene = SPRING.replace("length", "damping = 1.2, length");
    let first = bar(&picture_at(&scene, 0.0, "energy"), Ink::Text);
    for time in [0.3, 1.0, 5.0] {
        let picture = picture_at(&scene, time, "energy");
        let parts: f64 = [Ink::Velocity, Ink::Spring, Ink::Hot].map(|ink| bar(&picture, ink)).iter().sum();
        assert!(says(&picture, "1.44 J") && bar(&picture, Ink::Hot) > 0.0);
        assert!(
            first > 40.0 && (bar(&picture, Ink::Text) - first).abs() < 0.01 && (parts - first).abs() < 0.01
        );
    }
}

#[test]
fn energy_bars_show_work_and_negative_potential() {
    // After 1 s the block has gone 1 m, and moves at 2 m/s.
    assert_labels(&picture_at(PUSHED, 1.0, "energy"), &["4 J", "6 J", "Work in", "10 J"]);
    // On a circle, the kinetic energy is half the size of the potential.
    let picture = picture_at(&orbit(2.0), 1.0, "energy");
    assert_labels(&picture, &["2 J", "−4 J", "−2 J"]);
    assert!((bar(&picture, Ink::Weight) / bar(&picture, Ink::Velocity) + 2.0).abs() < 1e-3);
}

#[test]
fn a_narrow_picture_grows_to_make_room_for_the_energy_bars() {
    let (playback, layers) = (Playback::new(world("coupled-springs")), "energy".parse().unwrap());
    let stage = Stage::new(playback.world(), 320.0).with_room_for(layers, playback.world(), f64::INFINITY);
    let picture = stage.picture(&playback, layers, &Words::english());
    let [[.., bottom]] =
        groups::<12>(&picture, |it| it.form == Form::Triangles && it.pen.ink == Ink::Paper)[..]
    else {
        panic!("there is one sheet under the bars")
    };
    assert!(stage.point([0.0, bottom])[1] >= playback.world().view()[1][1]);
}

#[test]
fn the_readout_keeps_the_energy_that_has_become_thermal() {
    let mut playback = Playback::new(world("half-pipe"));
    playback.seek(100.0);
    while playback.step().unwrap() == Progress::Working {}
    // It starts at a height of 0.66 m, and ends at 0.1 m.
    let [total, mechanical] = [0.66, 0.1].map(|height| 9.81 * height);
    let text = &readout(&playback, &Words::english())[1][1];
    let shown: Vec<f64> = text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let is_near = |(shown, exact): (&f64, f64)| (shown - exact).abs() < 0.01;
    assert!(
        shown.len() == 3 && shown.iter().zip([total, mechanical, total - mechanical]).all(is_near),
        "{text}"
    );
}

#[test]
fn trails_follow_a_fast_orbit_and_last_for_a_slow_one() {
    for (rate, time) in [(60.0, 1.0), (0.01, 700.0)] {
        let points = groups::<2>(&picture_at(&orbit(rate), time, "trails"), |it| it.form == Form::Curve);
        let arms: Vec<DVec2> =
            points.iter().map(|&point| DVec2::from(point) - DVec2::new(344.0, 164.0)).collect();
        assert!(arms.windows(2).all(|ends| ends[0].midpoint(ends[1]).length() > 99.5), "{rate}");
        let length: f64 = arms.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        assert!(length > 620.0, "{rate}: {length}");
    }
}

fn animation(scene: &str, end: f64) -> String {
    let mut world = world(scene);
    let mut animation = Animation::new(Stage::new(&world, 640.0), &world, end);
    while animation.advance(&mut world).unwrap() {}
    animation.to_svg(&world, 1.0, Theme::Light, "", &Words::english())
}

/// Compares the first ball's animated shift along `axis` with `exact`, at each key frame and halfway between two.
#[track_caller]
fn assert_animated(scene: &str, end: f64, axis: usize, exact: impl Fn(f64) -> f64) {
    let svg = animation(scene, end);
    let moves = svg.split("type=\"translate\"").nth(1 + axis).unwrap();
    let column = |name: &str, at: usize| -> Vec<f64> {
        attribute(moves, name)
            .split(';')
            .map(|key| key.split(' ').nth(at).unwrap().parse().unwrap())
            .collect()
    };
    let (times, shifts) = (column("keyTimes", 0), column("values", axis));
    let (firsts, seconds) = (column("keySplines", 1), column("keySplines", 3));
    assert!(times.len() < 1000 && times[0] == 0.0 && times[times.len() - 1] == 1.0);
    for key in 0..times.len() - 1 {
        let share = 0.125 + 0.375 * (firsts[key] + seconds[key]);
        let halfway = shifts[key] + share * (shifts[key + 1] - shifts[key]);
        for (time, shift) in [(times[key], shifts[key]), (times[key].midpoint(times[key + 1]), halfway)] {
            assert!((shift - exact(time * end)).abs() < 0.25, "{shift} at {}", time * end);
        }
    }
}

#[test]
fn an_animation_follows_a_spring_an_orbit_and_drag() {
    assert_animated(SPRING, 10.0, 0, |time| 40.0 * (libm::cos(3.0 * time) - 1.0));
    assert_animated(&orbit(5.0), 6.0, 1, |time| -100.0 * libm::sin(5.0 * time));
    let slowed = format!("{VIEW}drag = 2\nball = [{{ position = [1, 1], velocity = [6, 0], radius = 0.1 }}]");
    assert_animated(&slowed, 3.0, 0, |time| 300.0 * (1.0 - libm::exp(-2.0 * time)));
}

#[test]
fn an_animation_has_the_coil_the_pulleys_the_crate_and_the_force() {
    let first_path =
        |svg: &str| attribute(svg.split("<animate attributeName=\"d\"").nth(1).unwrap(), "values").to_owned();
    let coil = first_path(&animation(SPRING, 1.0));
    assert!(
        coil.starts_with("M384 214L")
            && coil.split(';').all(|key| key.ends_with("144 214") && key.len() > 100)
    );
    let atwood = animation(ATWOOD, 0.4);
    // By then A has fallen by ½ × 5 × 0.4² = 0.4 m, and B has risen by as much.
    let legs = first_path(&atwood);
    let last = legs.rsplit(';').next().unwrap();
    assert!(
        last.starts_with("M244 204C") && last.ends_with("444 174") && last.matches('M').count() == 3,
        "{last}"
    );
    assert!(atwood.contains("<circle cx=\"244\" cy=\"34\" r=\"6\"/>"));
    let pushed = animation(PUSHED, 1.0);
    assert!(pushed.contains(">F = 10 N<") && pushed.contains("rotate(0 320 171)"));
}

#[test]
fn layers_are_suggested_by_what_a_scene_has() {
    let suggested = |scene: &str| Layers::suggested(&world(scene)).names().collect::<Vec<_>>();
    assert_eq!(suggested(PUSHED), ["free-body"]);
    assert_eq!(suggested(&orbit(1.0)), ["trails", "free-body", "energy"]);
    assert_eq!(suggested("half-pipe"), ["ghosts"]);
    assert!(suggested("gas").is_empty());
}

#[test]
fn built_in_scenes_are_legible_with_their_suggested_layers() {
    for (name, _) in Scene::built_in_sources() {
        for width in [320.0, 900.0] {
            let playback = Playback::new(world(name));
            let (stage, layers) = (Stage::new(playback.world(), width), Layers::suggested(playback.world()));
            assert_legible(&stage.picture(&playback, layers, &Words::english()));
        }
    }
}
