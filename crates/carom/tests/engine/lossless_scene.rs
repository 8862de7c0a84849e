//! Random scenes that can lose nothing, of the kinds that people build to show a law.

use carom::Scene;
use carom::scene::{Ball, End, ImpactLaw, Ring, RodJoint, StringJoint};
use glam::DVec2;

use crate::joined_scene::joined_scene;
use crate::random_scene::Dice;

/// A machine about a metre long, whose kind is the title. Its balls that touch are `gap` apart.
pub fn machine(seed: u64, gap: f64) -> Scene {
    let (mut scene, mut dice) = (Scene::default(), Dice::new(seed));
    let kind = dice.pick(&["rods", "strings", "hanging bar", "thrown bar", "cradle", "bowl"]);
    let (count, radius) = (dice.pick(&[2, 2, 3, 5, 10]), dice.pick(&[0.02, 0.05, 0.1]));
    let spacing = radius * dice.pick(&[2.0, 2.0, 3.0]) + gap;
    scene.gravity = [0.0, -9.81];
    match kind {
        "rods" | "strings" => {
            let along = DVec2::from_angle(dice.between(0.1, 0.5)).rotate(DVec2::NEG_Y);
            add_row(&mut scene, &mut dice, count, radius, along * spacing);
            for (ball, to) in (0..count).map(|ball| (ball.to_string(), link_before(ball))) {
                if kind == "rods" {
                    scene.rods.push(RodJoint::new(ball, to));
                } else {
                    scene.strings.push(elastic_string(ball, to));
                }
            }
        }
        "hanging bar" | "thrown bar" => {
            let any = DVec2::from_angle(dice.between(-3.0, 0.0));
            let along = dice.pick(&[DVec2::X, DVec2::new(0.6, -0.8), any]);
            add_row(&mut scene, &mut dice, count + 1, radius, along * spacing);
            let first = usize::from(kind == "thrown bar");
            scene.rods.extend((first..=count).map(|ball| RodJoint::new(ball.to_string(), link_before(ball))));
            scene.rods.push(RodJoint::new(count.to_string(), link_before(first)));
            if kind == "thrown bar" {
                let spin = dice.between(-6.0, 6.0);
                scene
                    .balls
                    .iter_mut()
                    .for_each(|ball| ball.velocity = (DVec2::from(ball.position).perp() * spin).into());
            }
        }
        "cradle" => {
            let count = dice.pick(&[count, count, 25, 60]);
            for ball in 0..count {
                let anchor = DVec2::new(ball as f64 * (2.0 * radius + gap), 0.0);
                let down = if ball == 0 { DVec2::new(-0.28, -0.96) } else { DVec2::NEG_Y };
                scene.balls.push(Ball::new((anchor + down * 0.5).into(), radius));
                scene.strings.push(elastic_string(ball.to_string(), End::Point(anchor.into())));
            }
        }
        _ => {
            // Two balls slide down the inside of a ring, and meet.
            scene.rings.push(Ring::new([0.0; 2], 0.5));
            for angle in [-dice.between(0.5, 1.4), dice.between(0.5, 1.4)] {
                let centre = DVec2::from_angle(angle).rotate(DVec2::NEG_Y) * (0.5 - radius - gap);
                scene.balls.push(Ball::new(centre.into(), radius));
            }
        }
    }
    scene.title = Some(kind.to_owned());
    scene
}

/// Balls at one, two and more times `step` from the origin.
fn add_row(scene: &mut Scene, dice: &mut Dice, count: usize, radius: f64, step: DVec2) {
    for place in 1..=count {
        let mut ball = Ball::new((step * place as f64).into(), radius);
        ball.mass = dice.pick(&[1.0, 1.0, 0.5, 3.0]);
        scene.balls.push(ball);
    }
}

/// The ball before this one, or the origin.
fn link_before(ball: usize) -> End {
    ball.checked_sub(1).map_or(End::Point([0.0; 2]), |last| End::Ball(last.to_string()))
}

fn elastic_string(ball: String, to: End) -> StringJoint {
    let mut string = StringJoint::new(ball, to);
    string.restitution = 1.0;
    string
}

/// Loose balls among obstacles, some of them on strings and rods, with all that dissipates taken out.
pub fn elastic_tangle(seed: u64) -> Scene {
    let mut scene = joined_scene(4 * (seed / 3) + seed % 3);
    (scene.restitution, scene.friction, scene.impact_law) = (1.0, 0.0, ImpactLaw::Wave);
    (scene.rest_speed, scene.floor_resistance, scene.table_resistance) = (0.0, 0.0, 0.0);
    scene.balls.iter_mut().for_each(|ball| ball.sticky = None);
    scene.strings.iter_mut().for_each(|string| string.restitution = 1.0);
    // A string in line with another joint is a tightrope, which has no motion without stretching.
    let ties = scene
        .strings
        .iter()
        .map(|tie| (&tie.ball, &tie.to))
        .chain(scene.rods.iter().map(|tie| (&tie.ball, &tie.to)));
    let lines: Vec<(&String, DVec2)> = ties.map(|(ball, to)| (ball, direction(&scene, ball, to))).collect();
    let is_tightrope = |string: &StringJoint| {
        let own = direction(&scene, &string.ball, &string.to);
        lines.iter().any(|&(ball, other)| {
            *ball == string.ball && own.perp_dot(other).abs() < 1e-9 && own.distance(other) > 1e-9
        })
    };
    scene.strings = scene.strings.iter().filter(|string| !is_tightrope(string)).cloned().collect();
    scene
}

/// From a ball to the far end of its joint.
fn direction(scene: &Scene, ball: &str, to: &End) -> DVec2 {
    let centre = |name: &str| DVec2::from(scene.balls[name.parse::<usize>().unwrap()].position);
    match to {
        End::Point(point) => DVec2::from(*point) - centre(ball),
        End::Ball(other) => centre(other) - centre(ball),
        _ => unreachable!("a joint ends on a point or a ball"),
    }
}
