//! Random scenes with sticky balls, strings, rods and bursts.

use carom::Scene;
use carom::scene::{Burst, End, RodJoint, StringJoint};

use crate::built_scene::built_scene;
use crate::distance;
use crate::random_scene::{Dice, random_course, random_scene};

/// Loose balls, a course of obstacles, or a stack or a heap as people build it, with some of each kind of joint.
pub fn joined_scene(seed: u64) -> Scene {
    let mut dice = Dice::new(seed ^ 0x5eed);
    let mut scene = match seed % 4 {
        0 => random_scene(seed),
        1 | 2 => random_course(seed),
        _ => built_scene(seed),
    };
    let share = dice.pick(&[0.0, 0.0, 0.1, 0.3, 1.0]);
    for ball in &mut scene.balls {
        ball.sticky = Some(dice.between(0.0, 1.0) < share);
    }
    scene.fills.iter_mut().for_each(|fill| fill.sticky = Some(share > 0.2));
    let count = scene.balls.len();
    let any = |dice: &mut Dice| dice.between(0.0, count as f64) as usize;
    // Most joints start where the last one ended, which makes chains and loops.
    let mut ball = any(&mut dice);
    for _ in 0..dice.pick(&[0, 1, 2, 4, 12]).min(2 * count) {
        let ([x, y], radius, other) = (scene.balls[ball].position, scene.balls[ball].radius, any(&mut dice));
        let (to, far) = if other == ball || dice.pick(&[true, false, false]) {
            let point =
                [x + radius * dice.pick(&[0.0, 0.0, -3.0, 4.0]), y + radius * dice.pick(&[3.0, 8.0, -4.0])];
            (End::Point(point), point)
        } else {
            (End::Ball(other.to_string()), scene.balls[other].position)
        };
        if dice.pick(&[true, false, false]) {
            scene.rods.push(RodJoint::new(ball.to_string(), to));
        } else {
            let mut string = StringJoint::new(ball.to_string(), to);
            string.length =
                dice.pick(&[None, Some(1.1), Some(1.5)]).map(|slack| slack * distance([x, y], far));
            string.restitution = dice.pick(&[0.0, 0.0, 0.5, 1.0]);
            scene.strings.push(string);
        }
        ball = if dice.pick(&[true, true, false]) { other } else { any(&mut dice) };
    }
    for _ in 0..dice.pick(&[0, 0, 1, 2]) {
        let (first, most) = (any(&mut dice), dice.pick(&[2, 3, 30]));
        let balls: Vec<usize> = (first..count).take(most).collect();
        let lightest = balls.iter().map(|&ball| scene.balls[ball].mass).fold(f64::INFINITY, f64::min);
        let (time, energy) = (dice.pick(&[0.0, 0.5, 1.0, 2.25]), lightest * dice.pick(&[0.0, 0.1, 10.0]));
        let names = balls.iter().map(usize::to_string).collect();
        scene.bursts.extend((balls.len() > 1).then(|| Burst::new(time, names, energy)));
    }
    scene
}
