//! The view keeps a run's subject in sight.

use carom::World;
use carom_lab::{Draft, Viewport};
use glam::DVec2;

use crate::gallery_scene;

const SIZE: DVec2 = DVec2::new(860.0, 640.0);

fn at(draft: &Draft, time: f64) -> World {
    let mut world = draft.world().clone();
    world.advance_to(time).unwrap();
    world
}

fn shows(viewport: &Viewport, point: [f64; 2]) -> bool {
    let [low, high] = viewport.subject();
    DVec2::from(point).clamp(low, high) == point.into()
}

#[test]
fn a_thrown_ball_gets_a_view_of_its_whole_flight() {
    let thrown = "gravity = [0, -10]\nbox.floor = 0\nball = [{ position = [0, 0.1], velocity = [10, 10], radius = 0.1 }]";
    let draft = Draft::open(thrown).unwrap();
    let viewport = Viewport::fitting(&draft, SIZE);
    assert!(shows(&viewport, [10.0, 5.2]) && shows(&viewport, [20.1, 0.1]) && !shows(&viewport, [30.0, 0.1]));
    let [left, top] = carom_draw::Stage::new(draft.world(), SIZE.x).point([0.0; 2]);
    assert!(left < 0.0 && top > 5.2, "a figure shows up to {top}");
}

#[test]
fn the_view_follows_a_piston_out_and_narrows_again_at_the_start() {
    let draft = Draft::open(&gallery_scene("piston").text().replace("speed = 1", "speed = 2")).unwrap();
    let mut viewport = Viewport::fitting(&draft, SIZE);
    let (first, later) = (viewport.subject(), at(&draft, 2.0));
    let piston = [later.box_now().right.unwrap(), 1.0];
    assert!(!shows(&viewport, piston));
    viewport.follow(&later);
    assert!(shows(&viewport, piston));
    viewport.follow(draft.world());
    assert_eq!(viewport.subject(), first);
}

#[test]
fn showing_the_whole_scene_finds_a_ball_however_far_it_is() {
    let draft = gallery_scene("head-on");
    let (mut viewport, far) = (Viewport::fitting(&draft, SIZE), at(&draft, 1000.0));
    viewport.follow(&far);
    assert!(!shows(&viewport, far.balls()[1].position), "by itself it does not shrink all to a dot");
    viewport.take_in(&far);
    assert!(far.iter_balls().all(|ball| shows(&viewport, ball.position)));
}

#[test]
fn a_view_that_someone_has_zoomed_stays_as_it_is() {
    let draft = gallery_scene("head-on");
    let mut viewport = Viewport::fitting(&draft, SIZE);
    viewport.zoom(2.0, SIZE / 2.0);
    let zoomed = viewport.subject();
    viewport.follow(&at(&draft, 10.0));
    assert_eq!(viewport.subject(), zoomed);
}
