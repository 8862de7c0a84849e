//! The engine, tested through its public interface.

mod cases;
mod fills;
mod hand;
mod hard_discs;
mod properties;
mod random_scene;
mod scene_errors;
mod snapshots;
mod support;
mod tables;

use carom::summary::Summary;
use carom::{Scene, World};

fn world(text: &str) -> World {
    World::from_text(text).unwrap()
}

fn built_in(name: &str) -> World {
    World::new(&Scene::built_in(name).unwrap()).unwrap()
}

fn digest(world: &World) -> String {
    Summary::of(world).digest
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    glam::DVec2::from(a).distance(b.into())
}

/// The deepest overlap between two balls, or between a ball and the box.
fn deepest_overlap(world: &World) -> f64 {
    let (balls, sides) = (world.balls(), world.scene().sides);
    let mut deepest = 0.0f64;
    for (index, ball) in balls.iter().enumerate() {
        let [x, y] = ball.position;
        assert!(x.is_finite() && y.is_finite());
        let clearances = [
            sides.left.map(|s| x - s),
            sides.right.map(|s| s - x),
            sides.floor.map(|s| y - s),
            sides.ceiling.map(|s| s - y),
        ];
        let to_balls =
            balls[..index].iter().map(|other| distance(ball.position, other.position) - other.radius);
        deepest = clearances
            .into_iter()
            .flatten()
            .chain(to_balls)
            .fold(deepest, |deepest, room| deepest.max(ball.radius - room));
    }
    deepest
}
