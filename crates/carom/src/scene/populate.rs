//! From a scene's entries to its balls.

use std::f64::consts::PI;

use glam::BVec2;

use super::ranges::WIDEST_IN_PERIOD;
use super::sites::{Disc, Fixtures, Order, images, sites};
use super::velocities::velocities;
use super::{Ball, Fill, Place, Scene};
use crate::error::Error;
use crate::geometry::region::Region;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::random::Random;
use crate::model::rules::Rules;
use crate::model::surfaces::Surfaces;
use crate::model::tolerance::Scale;

/// Places every ball of a checked scene. Those with given positions may still overlap.
pub fn populate(scene: &Scene) -> Result<(Rules, Balls), Error> {
    check_room(scene)?;
    let mut balls = Balls::with_capacity(scene.gravity.into(), scene.balls.len());
    scene.balls.iter().for_each(|ball| add(scene, ball, &mut balls));
    // The world's own scale is known only once the fills have drawn their radii.
    let smallest = scene.fills.iter().filter_map(|fill| Some(fill.radius?[0])).reduce(f64::min);
    let surfaces = smallest.map(|radius| scene.surfaces(Scale::of(radius)));
    for (index, fill) in scene.fills.iter().enumerate() {
        if fill.columns.is_some() {
            balls.reserve(fill.ball_count());
            let drawn =
                if fill.speed > 0.0 { velocities(fill, &mut Random::new(fill.seed)) } else { Vec::new() };
            for (row, ball) in fill.rows().enumerate() {
                let velocity = drawn.get(row).map_or(ball.velocity, |&drawn| drawn.into());
                add(scene, &Ball { velocity, ..ball }, &mut balls);
            }
        } else if let Some(surfaces) = &surfaces {
            add_pattern(scene, surfaces, fill, &mut balls).map_err(|advice| {
                let count = fill.ball_count();
                Error::bad_input(format!("fill {index} cannot fit {count} balls in its region; {advice}"))
                    .at(Place::entry("fill", index).key("count"))
            })?;
        }
    }
    check_period(scene, &balls)?;
    Ok((scene.rules(balls.smallest_radius()), balls))
}

/// Refuses at once balls that no amount of pushing could part.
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
    let [low, high] = scene.sides.corners();
    let limit =
        if scene.sides.periodic { WIDEST_IN_PERIOD * (high - low).min_element() } else { f64::INFINITY };
    (0..balls.len()).map(|ball| balls.radius(ball)).find(|&radius| radius > limit).map_or(Ok(()), |radius| {
        let message = format!("a radius of {radius} is too large for this periodic box, which takes up to {limit}; make the box larger");
        Err(Error::bad_input(message).at(Place::default().key("box")))
    })
}

fn add(scene: &Scene, ball: &Ball, balls: &mut Balls) {
    scene.add_to(balls, ball, Time::ZERO);
}

fn add_pattern(scene: &Scene, surfaces: &Surfaces, fill: &Fill, balls: &mut Balls) -> Result<(), String> {
    let corners = scene.region_of(fill);
    let fixtures = Fixtures::new(scene, surfaces, corners[0].midpoint(corners[1]));
    let ([low, high], [box_low, box_high]) = (fixtures.clip(corners), scene.sides.corners());
    let periodic = BVec2::splat(scene.sides.periodic);
    let region = Region { low, high, wraps: periodic & low.cmpeq(box_low) & high.cmpeq(box_high) };
    let (count, radius) = (fill.ball_count(), fill.radius.unwrap_or_default());
    let earlier = (0..balls.len())
        .map(|ball| Disc { centre: balls.path(ball).position, radius: balls.radius(ball) })
        .flat_map(|disc| images(disc, box_high - box_low, periodic));
    let mut random = Random::new(fill.seed);
    let (centres, radii) = sites(
        &Order { count, radius, arrangement: fill.arrangement, region },
        earlier,
        fixtures,
        &mut random,
    )?;
    balls.reserve(count);
    for ((centre, radius), velocity) in centres.into_iter().zip(radii).zip(velocities(fill, &mut random)) {
        add(scene, &Ball { velocity: velocity.into(), ..fill.ball(centre.into(), radius) }, balls);
    }
    Ok(())
}
