//! Creates the model's balls from a scene's `[[ball]]` and `[[fill]]` entries.

use std::f64::consts::PI;

use super::ball::Ball;
use super::definition::Scene;
use super::placement::{Disc, place};
use super::ranges::WIDEST_IN_PERIOD;
use super::velocities::velocities;
use crate::engine::widest_radius;
use crate::error::Error;
use crate::error::place::Place;
use crate::geometry::Time;
use crate::model::tolerance::Scale;
use crate::model::{Balls, GrowthLaw, Random, Rules, Shear, ShearLaw};
use glam::DVec2;

/// Places every ball of a checked scene. Balls whose positions the scene gives may still overlap.
pub fn populate(scene: &Scene) -> Result<(Rules, Balls), Error> {
    check_room(scene)?;
    let mut randoms: Vec<Random> = scene.fills.iter().map(|fill| Random::new(fill.seed)).collect();
    // Tolerances scale with the smallest ball, but the radii are not drawn yet. So use the smallest that a fill allows.
    let smallest = scene.fills.iter().filter_map(|fill| Some(fill.radius?[0])).reduce(f64::min);
    let discs = smallest.map(|radius| place(scene, scene.surfaces(Scale::of(radius)), &mut randoms));
    let discs = discs.transpose()?.unwrap_or_default();
    let mut balls = Balls::with_capacity(scene.felt_gravity(), scene.balls.len());
    let shear = (scene.shear != 0.0)
        .then(|| Shear::new(ShearLaw { rate: scene.shear, ..ShearLaw::default() }, scene.space()));
    scene.balls.iter().for_each(|ball| scene.add_to(&mut balls, ball, Time::ZERO));
    for (fill, random) in scene.fills.iter().zip(&mut randoms) {
        let (first, is_table) = (balls.len(), fill.columns.is_some());
        let placed = if is_table { &[][..] } else { &discs[first..first + fill.ball_count()] };
        let placed = placed.iter().map(|&Disc { centre, radius }| fill.ball(centre.into(), radius));
        let drawn = if is_table && fill.speed == 0.0 && fill.kelvin.is_none() {
            Vec::new()
        } else {
            velocities(fill, random)
        };
        balls.reserve(fill.ball_count());
        for (row, ball) in fill.rows().chain(placed).enumerate() {
            let flow = shear.map_or(DVec2::ZERO, |shear| DVec2::X * shear.flow_at(ball.position[1]));
            let velocity = drawn
                .get(row)
                .map_or(ball.velocity, |&drawn| if shear.is_some() { drawn + flow } else { drawn }.into());
            scene.add_to(&mut balls, &Ball { velocity, ..ball }, Time::ZERO);
        }
    }
    check_period(scene, &balls)?;
    scene.check_attraction(balls.smallest_radius())?;
    scene.check_room_to_grow(&balls)?;
    let smallest =
        scene.sources.iter().map(|source| source.radii()[0]).fold(balls.smallest_radius(), f64::min);
    let rules = scene.rules(&scene.strings, smallest, &|_| false, &[]);
    scene.check_room_of_sources(&rules)?;
    scene.check_reach_of_sinks()?;
    balls.shear = shear;
    if scene.growth != 0.0 {
        let law = GrowthLaw::new(scene.growth, Time::ZERO, 1.0, 0.0);
        balls.set_growth(law, widest_radius(&rules.space), Time::ZERO);
    }
    Ok((rules, balls))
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
