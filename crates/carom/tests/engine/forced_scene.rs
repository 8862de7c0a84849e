//! Random scenes with springs, drag, attractors, blocks, pulleys and applied forces.

use carom::scene::{Attractor, Change, End, SpringJoint, StringJoint, Value};
use carom::{BallState, Scene, World};

use crate::built_scene::built_scene;
use crate::distance;
use crate::driven_scene::driven_scene;
use crate::joined_scene::joined_scene;
use crate::random_scene::{Dice, random_course, random_scene};

/// A scene of any other kind, with one to four of these forces, some of which change in the run.
pub fn forced_scene(seed: u64) -> Scene {
    let mut dice = Dice::new(seed ^ 0xf04ce);
    let mut scene =
        [random_scene, random_course, built_scene, joined_scene, driven_scene][seed as usize % 5](seed / 5);
    let balls = World::new(&scene).unwrap().balls();
    if scene.balls.is_empty() {
        return scene;
    }
    for _ in 0..dice.pick(&[1, 1, 2, 4]) {
        let add = dice.pick(&[
            add_springs,
            add_springs,
            add_drag,
            add_attractor,
            add_blocks,
            add_pulley,
            add_force,
        ]);
        add(&mut scene, &balls, &mut dice);
    }
    scene
}

fn any_ball(scene: &Scene, dice: &mut Dice) -> usize {
    dice.between(0.0, scene.balls.len() as f64) as usize
}

fn change_sometimes(scene: &mut Scene, dice: &mut Dice, key: String, value: impl Into<Value>) {
    if dice.pick(&[true, false, false, false]) {
        scene.changes.push(Change::new(dice.pick(&[0.0, 0.4, 1.0]), &[(&key, value.into())]));
    }
}

fn add_springs(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let mut ball = any_ball(scene, dice);
    let longest = if scene.sides.periodic_x { 0.49 * scene.sides.right.unwrap() } else { f64::INFINITY };
    for _ in 0..dice.pick(&[1, 1, 2, 6]) {
        let (BallState { position: [x, y], radius, mass, .. }, other) = (balls[ball], any_ball(scene, dice));
        let (to, far, mass) = if other == ball || dice.pick(&[true, false, false]) {
            let point = [x, y + radius * dice.pick(&[0.5, 3.0, 8.0, -4.0])];
            (End::Point(point), point, mass)
        } else {
            (End::Ball(other.to_string()), balls[other].position, mass.min(balls[other].mass))
        };
        let rate = dice.pick(&[0.3, 3.0, 3.0, 10.0]);
        let mut spring = SpringJoint::new(ball.to_string(), to, mass * rate * rate);
        spring.length = Some((dice.pick(&[1.0, 1.0, 0.0, 0.7, 1.2]) * distance([x, y], far)).min(longest));
        spring.damping = mass * rate * dice.pick(&[0.0, 0.0, 0.1, 2.0]);
        let key = format!("spring.{}.stiffness", scene.springs.len());
        let stiffness = spring.stiffness * dice.pick(&[0.0, 2.0]);
        change_sometimes(scene, dice, key, stiffness);
        scene.springs.push(spring);
        ball = if dice.pick(&[true, true, false]) { other } else { any_ball(scene, dice) };
    }
}

fn add_drag(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let [linear, quadratic] = dice.pick(&[[0.5, 0.0], [0.0, 0.3], [5.0, 1.0], [1e-6, 0.0]]);
    if dice.pick(&[true, false]) {
        let lightest = balls.iter().map(|ball| ball.mass).fold(f64::INFINITY, f64::min);
        (scene.drag, scene.quadratic_drag) = (linear * lightest, quadratic * lightest);
        let drag = lightest * dice.pick(&[0.0, 1.0]);
        change_sometimes(scene, dice, "drag".into(), drag);
    } else {
        let index = any_ball(scene, dice);
        let (ball, mass) = (&mut scene.balls[index], balls[index].mass);
        (ball.drag, ball.quadratic_drag) = (Some(linear * mass), Some(quadratic * mass));
        change_sometimes(scene, dice, format!("ball.{index}.drag"), mass);
    }
}

fn add_attractor(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    if scene.sides.periodic_x {
        return;
    }
    // It may lie outside the box, inside a ball, or on a peg.
    let (ball, anywhere) = (balls[any_ball(scene, dice)], [dice.between(0.0, 3.0), dice.between(0.0, 4.0)]);
    let peg = scene.pegs.first().map_or(anywhere, |peg| peg.position);
    let position = dice.pick(&[anywhere, peg, ball.position, [1.0, -2.0]]);
    let strength = ball.radius * ball.radius * dice.pick(&[1.0, 10.0, 50.0]);
    change_sometimes(scene, dice, format!("attractor.{}.strength", scene.attractors.len()), 0.0);
    scene.attractors.push(Attractor::new(position, strength));
}

fn add_blocks(scene: &mut Scene, _: &[BallState], dice: &mut Dice) {
    let share = dice.pick(&[0.2, 1.0]);
    for ball in scene.balls.iter_mut().filter(|_| dice.between(0.0, 1.0) < share) {
        (ball.turns, ball.spin, ball.inertia) = (false, 0.0, 0.4);
    }
    scene.fills.iter_mut().for_each(|fill| fill.turns = share < 1.0);
}

fn add_pulley(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let [ball, other] = [any_ball(scene, dice), any_ball(scene, dice)];
    let [from, to] = [ball, other].map(|ball| balls[ball].position);
    let top = from[1].max(to[1]) + balls[ball].radius * dice.pick(&[2.5, 8.0]);
    let over = match dice.pick(&["upright", "upright", "slanted"]) {
        "upright" => vec![[from[0], top], [to[0], top]],
        _ => vec![[0.5 * (from[0] + to[0]) + 0.01, top]],
    };
    let is_free =
        |&point: &[f64; 2]| balls.iter().all(|ball| distance(ball.position, point) > 1.01 * ball.radius);
    // A pulley would change where a fill puts its balls, and a long string does not fit in a periodic box.
    if !over.iter().all(is_free) || !scene.fills.is_empty() || scene.sides.periodic_x {
        return;
    }
    let (end, to) = if ball == other {
        (End::Point([to[0] + 1.0, 0.0]), [to[0] + 1.0, 0.0])
    } else {
        (End::Ball(other.to_string()), to)
    };
    let way: Vec<[f64; 2]> = [from].into_iter().chain(over.iter().copied()).chain([to]).collect();
    let mut string = StringJoint::new(ball.to_string(), end);
    let length: f64 = way.windows(2).map(|ends| distance(ends[0], ends[1])).sum();
    string.length = dice.pick(&[None, None, Some(1.2 * length)]);
    (string.over, string.restitution) = (over, dice.pick(&[0.0, 0.0, 0.5, 1.0]));
    scene.strings.push(string);
}

fn add_force(scene: &mut Scene, balls: &[BallState], dice: &mut Dice) {
    let ball = any_ball(scene, dice);
    let force = dice.pick(&[[3.0, 0.0], [0.0, 9.81], [-5.0, -5.0]]).map(|pull| pull * balls[ball].mass);
    scene.balls[ball].force = force;
    change_sometimes(scene, dice, format!("ball.{ball}.force"), [0.0; 2]);
}
