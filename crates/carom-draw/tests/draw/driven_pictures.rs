//! Sides that act, doors, arcs and colours can be told from a picture.

use carom::{Goal, Stop};
use carom_draw::{Animation, Coloring, Form, Ink, Layers, Picture, Playback, Progress, Stage, Theme, Words};
use glam::DVec2;

use crate::world;

const ROOM: &str = "view = [[0, 0], [4, 3]]
    box = { left = 0, right = 4, floor = 0, ceiling = 3 }
    ball = [{ position = [1, 1], radius = 0.1 }]\n";

fn picture_at(more: &str, time: f64) -> (Picture, Stage) {
    let mut playback = Playback::new(world(&format!("{ROOM}{more}")));
    let stage = Stage::new(playback.world(), 462.0);
    playback.seek(time);
    while playback.step().unwrap() == Progress::Working {}
    (stage.picture(&playback, Layers::default(), &Words::english()), stage)
}

/// The points of the shapes of this form and ink, in metres.
fn points((picture, stage): &(Picture, Stage), form: Form, ink: Ink) -> Vec<DVec2> {
    let shapes = picture.shapes.iter().filter(|shape| shape.form == form && shape.pen.ink == ink);
    let pairs = shapes.flat_map(|shape| shape.numbers.chunks(2));
    pairs.map(|pair| stage.point([pair[0].into(), pair[1].into()]).into()).collect()
}

fn texts(picture: &Picture) -> Vec<&str> {
    picture.labels.iter().map(|label| &*label.text).collect()
}

#[test]
fn a_driven_side_is_a_slab_where_it_is_now() {
    let slab = points(&picture_at("side.right.velocity = -0.5", 2.0), Form::Triangles, Ink::Wall);
    let face = slab.iter().map(|point| point.x).fold(f64::INFINITY, f64::min);
    assert!((face - 3.0).abs() < 1e-4, "{face}");
}

#[test]
fn hot_and_cold_sides_have_their_inks_and_their_temperatures() {
    let drawn = picture_at("side = { left = { temperature = 4 }, right = { temperature = 1 } }", 0.0);
    for (ink, x, text) in [(Ink::Hot, 0.0, "kT = 4 J"), (Ink::Cold, 4.0, "kT = 1 J")] {
        let slab = points(&drawn, Form::Triangles, ink);
        assert!(!slab.is_empty() && slab.iter().all(|point| (point.x - x).abs() < 0.1));
        assert!(texts(&drawn.0).contains(&text));
    }
}

#[test]
fn a_belt_points_the_way_that_it_runs() {
    for slide in [-2.0, 2.0] {
        let drawn = picture_at(&format!("side.floor.slide = {slide}"), 0.0);
        let marks = points(&drawn, Form::Segments, Ink::Paper);
        assert!(!marks.is_empty() && marks.chunks(2).all(|ends| (ends[1].x - ends[0].x) * slide > 0.0));
        assert!(texts(&drawn.0).contains(&"belt, 2 m/s"));
    }
}

const DOOR: &str =
    "rail = [{ points = [[2, 0], [2, 3]] }]\nchange = [{ time = 1, set = { 'rail.0.solid' = false } }]\n";

#[test]
fn a_door_is_bold_while_shut_and_dashed_once_open() {
    let is_dashed = |time: f64| {
        let shapes = picture_at(DOOR, time).0.shapes;
        shapes
            .iter()
            .find(|shape| shape.form == Form::Segments && shape.pen.ink == Ink::Door)
            .unwrap()
            .pen
            .dash
            > 0.0
    };
    assert_eq!([0.5, 1.5].map(is_dashed), [false, true]);
}

#[test]
fn an_arc_goes_anticlockwise_between_its_degrees() {
    let drawn = picture_at("arc = [{ position = [2.5, 1.5], radius = 1, degrees = [270, 90] }]", 0.0);
    let centre = DVec2::new(2.5, 1.5);
    let mut arc = points(&drawn, Form::Segments, Ink::Wall);
    arc.retain(|point| point.distance(centre) < 1.2);
    assert!(arc.iter().all(|point| (point.distance(centre) - 1.0).abs() < 1e-4 && point.x > 2.499));
    assert!(
        arc[0].distance(centre - DVec2::Y) < 1e-4 && arc[arc.len() - 1].distance(centre + DVec2::Y) < 1e-4
    );
}

#[test]
fn only_the_sides_that_wrap_are_dashed() {
    let world = world(&ROOM.replace("ceiling = 3", "ceiling = 3, periodic_x = true"));
    let picture =
        Stage::new(&world, 462.0).picture(&Playback::new(world), Layers::default(), &Words::english());
    let dashed: Vec<_> = picture
        .shapes
        .iter()
        .filter(|shape| shape.pen.dash > 0.0)
        .flat_map(|shape| shape.numbers.chunks(4))
        .collect();
    assert!(dashed.len() == 2 && dashed.iter().all(|line| line[0] == line[2]), "{dashed:?}");
}

#[test]
fn balls_are_coloured_as_the_scene_or_the_viewer_says() {
    let world = world(
        "color_by = 'speed'
        ball = [{ position = [0, 0], radius = 0.1, species = 'neon' },
            { position = [1, 0], radius = 0.1, species = 'neon', velocity = [0, 2] },
            { position = [2, 0], radius = 0.1, species = 'argon', velocity = [2, 0] }]",
    );
    let groups = |coloring: Coloring| {
        let stage = Stage::new(&world, 400.0).colored(coloring);
        let picture = stage.picture(&Playback::new(world.clone()), Layers::default(), &Words::english());
        let filled =
            picture.shapes.iter().filter(|shape| shape.form == Form::Discs && shape.pen.width == 0.0);
        let key = ["2 m/s", "argon"].map(|text| texts(&picture).contains(&text));
        (filled.map(|shape| shape.numbers.len() / 3).collect::<Vec<_>>(), key)
    };
    assert_eq!(groups(Coloring::Scene), (vec![1, 2], [true, false]));
    assert_eq!(groups("species".parse().unwrap()), (vec![2, 1], [false, true]));
    assert_eq!(groups(Coloring::Own), (vec![3], [false, false]));
}

#[test]
fn an_animation_moves_a_side_opens_a_door_and_recolours_a_ball() {
    let mut world =
        world(&format!("color_by = 'speed'\ngravity = [0, -1]\n{ROOM}{DOOR}side.right.velocity = -0.5"));
    let mut animation = Animation::new(Stage::new(&world, 462.0), &world, 2.0);
    while world.advance(Goal::time(2.0).or_events(1)).unwrap() != Stop::Time {
        animation.observe(&world);
    }
    animation.observe(&world);
    let svg = animation.to_svg(&world, 1.0, Theme::Light, "", &Words::english());
    // A metre is 100 pixels.
    assert!(svg.contains("values=\"0;-100\" keyTimes=\"0;1\""), "{svg}");
    for change in ["visible;hidden", "hidden;visible"] {
        assert!(svg.contains(&format!("values=\"{change}\" keyTimes=\"0;0.5\"")), "{svg}");
    }
    assert!(svg.contains("<animate attributeName=\"fill\""));
}

#[test]
fn a_sides_temperature_lies_on_paper_that_covers_the_balls() {
    let gas = "side.right.temperature = 1\nfill = [{ count = 300, radius = 0.05, arrangement = 'random' }]";
    let (picture, _) = picture_at(gas, 0.0);
    let label = picture.labels.iter().find(|label| label.text == "kT = 1 J").unwrap();
    let [low, high] = label.bounds().map(DVec2::from);
    let plate = picture.shapes.iter().rfind(|shape| shape.form != Form::Segments).unwrap();
    let corners = || plate.numbers.chunks(2).map(|pair| DVec2::new(pair[0].into(), pair[1].into()));
    assert_eq!(plate.pen.ink, Ink::Paper);
    assert!(corners().any(|at| at.cmple(low).all()) && corners().any(|at| at.cmpge(high).all()));
}
