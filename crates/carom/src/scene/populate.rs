//! Creates the model's balls from a scene's `[[ball]]` and `[[fill]]` entries.

use std::f64::consts::PI;

use super::ball::Ball;
use super::definition::Scene;
use super::placement::{Disc, place};
use super::ranges::WIDEST_IN_PERIOD;
use super::velocities::velocities;
use crate::error::Error;
use crate::error::place::Place;
use crate::geometry::Time;
use crate::model::tolerance::Scale;
use crate::model::{Balls, Random, Rules};

/// Places every ball of a checked scene. Balls whose positions the scene gives may still overlap.
pub fn populate(scene: &Scene) -> Result<(Rules, Balls), Error> {
    check_room(scene)?;
    let mut randoms: Vec<Random> = scene.fills.iter().map(|fill| Random::new(fill.seed)).collect();
    // Tolerances scale with the smallest ball, but the radii are not drawn yet. So use the smallest that a fill allows.
    let smallest = scene.fills.iter().filter_map(|fill| Some(fill.radius?[0])).reduce(f64::min);
    let discs = smallest.map(|radius| place(scene, scene.surfaces(Scale::of(radius)), &mut randoms));
    let discs = discs.transpose()?.unwrap_or_default();
    let mut balls = Balls::with_capacity(scene.felt_gravity(), scene.balls.len());
    scene.balls.iter().for_each(|ball| scene.add_to(&mut balls, ball, Time::ZERO));
    for (fill, random) in scene.fills.iter().zip(&mut randoms) {
        let (first, is_table) = (balls.len(), fill.columns.is_some());
        let placed = if is_table { &[][..] } else { &discs[first..first + fill.ball_count()] };
        let placed = placed.iter().map(|&Disc { centre, radius }| fill.ball(centre.into(), radius));
        let drawn = if is_table && fill.speed == 0.0 { Vec::new() } else { velocities(fill, random) };
        balls.reserve(fill.ball_count());
        for (row, ball) in fill.rows().chain(placed).enumerate() {
            let velocity = drawn.get(row).map_or(ball.velocity, |&drawn| drawn.into());
            scene.add_to(&mut balls, &Ball { velocity, ..ball }, Time::ZERO);
        }
    }
    check_period(scene, &balls)?;
    scene.check_attraction(balls.smallest_radius())?;
    Ok((scene.rules(&scene.strings, balls.smallest_radius(), &|_| false), balls))
}

/// Fails early if the balls cover more area than the box has, since no pushing could separate them.
fn check_room(scene: &Scene) -> Result<(), Error> {
    let tables = scene.fills.iter().filter_map(|fill| fill.columns.as_ref());
    let radii = scene.balls.iter().map(|ball| &ball.radius).chain(tables.flat_map(|columns| &columns.radius));
    let (count, area) =
        radii.fold((0, 0.0), |(count, area), radius| (count + 1, area + PI * radius * radius));
    let [low, high] = scene.sides.corners();
    if area > (high - low).element_product() {
        let message = format!("the {count} balls cannot fit: they cover more than the box; make it larger");
        return Err(Error::bad_input(message).at(Place::default().key("box")));
    }
    Ok(())
}

fn check_period(scene: &Scene, balls: &Balls) -> Result<(), Error> {
    let limit = WIDEST_IN_PERIOD * scene.sides.shortest_period();
    (0..balls.len()).map(|ball| balls.radius(ball)).find(|&radius| radius > limit).map_or(Ok(()), |radius| {
        let message = format!("a radius of {radius} is too large for this periodic box, which takes up to {limit}; make the box larger");
        Err(Error::bad_input(message).at(Place::default().key("box")))
    })
}
