//! Balls coloured by their ψ6, their stress, or given numbers.

use carom::World;
use carom_draw::{Animation, BallValues, Coloring, Form, Layers, Picture, Playback, Stage, Theme, Words};

/// The first, second, fifth and last of the scale's eight colours.
const LOWEST: &str = "#2f62d9";
const SECOND: &str = "#5a5fdc";
const FIFTH: &str = "#cf4184";
const HIGHEST: &str = "#eda600";

const STACK: &str = "color_by = 'stress'\ngravity = [0, -10]\nbox.floor = 0
    fill = [{ radius = 0.5, columns = { x = [0, 0, 0], y = [0.5, 1.5, 2.5] } }]";

fn still(stage: &Stage, world: &World) -> Picture {
    stage.picture(&Playback::new(world.clone()), Layers::default(), &Words::english())
}

/// The colour of each filled disc, from the lowest in the picture to the highest.
fn fills(picture: &Picture) -> Vec<String> {
    let mut discs = Vec::new();
    for shape in picture.shapes.iter().filter(|shape| shape.form == Form::Discs && shape.pen.width == 0.0) {
        let color = shape.pen.ink.color(Theme::Light);
        discs.extend(shape.numbers.chunks(3).map(|disc| (disc[1], color.to_string())));
    }
    discs.sort_by(|a, b| b.0.total_cmp(&a.0));
    discs.into_iter().map(|(_, color)| color).collect()
}

/// The pressures are 50/π, 30/π and 10/π N/m.
#[test]
fn stress_rises_down_a_stack() {
    let world = World::from_text(STACK).unwrap();
    let picture = still(&Stage::new(&world, 400.0), &world);
    assert_eq!(fills(&picture), [HIGHEST, FIFTH, SECOND]);
    assert!(picture.labels.iter().any(|label| label.text == "16 N/m"));
}

#[test]
fn given_numbers_stay_with_their_balls() {
    let mut world = World::from_text(STACK).unwrap();
    assert!(BallValues::new(&world, &[1.0]).unwrap_err().contains("1 values to colour 3 balls"));
    let stage = Stage::new(&world, 400.0).colored_by(BallValues::new(&world, &[-4.0, 4.0, 0.5]).unwrap());
    assert_eq!(fills(&still(&stage, &world)), [LOWEST, HIGHEST, FIFTH]);
    world.remove_ball(0).unwrap();
    assert_eq!(fills(&still(&stage, &world)), [HIGHEST, FIFTH]);
}

/// The middle of a hexagon has ψ6 = 1. A corner sees its neighbours at 0°, 0°, ±30° and ±60°, which gives 1/3.
#[test]
fn middle_of_a_hexagon_has_the_highest_order() {
    let corners = (0..6).map(|corner| libm::sincos(f64::from(corner) * std::f64::consts::FRAC_PI_3));
    let (x, y): (Vec<f64>, Vec<f64>) = corners.chain([(0.0, 0.0)]).unzip();
    let scene = format!("fill = [{{ radius = 0.3, columns = {{ x = {x:?}, y = {y:?} }} }}]");
    let world = World::from_text(&scene).unwrap();
    let picture = still(&Stage::new(&world, 400.0).colored(Coloring::Psi6), &world);
    let third = "#8657cf";
    assert_eq!(fills(&picture), [third, third, third, HIGHEST, third, third, third]);
}

#[test]
fn animation_shows_the_stress_from_the_landing_on() {
    let scene = "color_by = 'stress'\ngravity = [0, -10]\nrestitution = 0\nbox.floor = 0
        ball = [{ position = [0, 5.5], radius = 0.5 }]";
    let mut world = World::from_text(scene).unwrap();
    let mut animation = Animation::new(Stage::new(&world, 400.0), &world, 2.0);
    while animation.advance(&mut world).unwrap() {}
    let svg = animation.to_svg(&world, 1.0, Theme::Light, "", &Words::english());
    assert!(
        svg.contains(&format!("values=\"{LOWEST};{HIGHEST}")) && svg.contains("keyTimes=\"0;0.5"),
        "{svg}"
    );
}
