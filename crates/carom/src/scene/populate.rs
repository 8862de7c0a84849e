//! From a scene's entries to its balls.

use std::f64::consts::PI;

use glam::DVec2;

use super::sites::{Disc, sites};
use super::{Fill, Place, Scene};
use crate::error::Error;
use crate::flight::{Balls, Hold, Material, Path};
use crate::random::Random;
use crate::rules::Rules;
use crate::time::Time;

/// Places every ball of a checked scene. Listed balls may still overlap.
pub fn populate(scene: &Scene) -> Result<(Rules, Balls), Error> {
    let mut balls = Balls::with_capacity(scene.gravity.into(), scene.balls.len());
    let material = |radius, mass, own: Option<f64>| Material {
        radius,
        mass,
        restitution: own.unwrap_or(scene.restitution),
    };
    for (index, ball) in scene.balls.iter().enumerate() {
        let position = ball.position.into();
        balls.push(
            material(ball.radius, ball.mass, ball.restitution),
            Time::ZERO,
            position,
            ball.velocity.into(),
        );
        if ball.held {
            balls.restrain(index, &Path::endless(Time::ZERO, position, DVec2::ZERO, DVec2::ZERO), Hold::Hand);
        }
    }
    let [low, high] = scene.sides.corners();
    if scene.balls.iter().map(|ball| PI * ball.radius * ball.radius).sum::<f64>()
        > (high - low).element_product()
    {
        let message =
            format!("the {} balls cannot fit: they cover more than the box; make it larger", balls.len());
        return Err(Error::bad_input(message).at(Place::default().key("box")));
    }
    for (index, fill) in scene.fills.iter().enumerate() {
        let mut random = Random::new(fill.seed);
        let earlier = (0..balls.len())
            .map(|ball| Disc { centre: balls.path(ball).position, radius: balls.radius(ball) });
        let discs = sites(fill, scene.region_of(fill), earlier, &mut random).map_err(|advice| {
            let message = format!("fill {index} cannot fit {} balls in its region; {advice}", fill.count);
            Error::bad_input(message).at(Place::entry("fill", index).key("count"))
        })?;
        balls.reserve(fill.count);
        for (disc, velocity) in discs.into_iter().zip(velocities(fill, &mut random)) {
            balls.push(material(disc.radius, fill.mass, fill.restitution), Time::ZERO, disc.centre, velocity);
        }
    }
    Ok((Rules::new(scene, (0..balls.len()).map(|ball| balls.radius(ball))), balls))
}

fn velocities(fill: &Fill, random: &mut Random) -> impl Iterator<Item = DVec2> + use<> {
    let drawn: Vec<DVec2> =
        (0..fill.count).map(|_| DVec2::new(random.normal(), random.normal()) * fill.speed).collect();
    let mean = drawn.iter().sum::<DVec2>() / fill.count as f64;
    drawn.into_iter().map(move |velocity| velocity - mean)
}
