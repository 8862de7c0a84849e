use carom::Scene;
use carom::scene::{Ball, ImpactLaw, Peg, Rail, Ring};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{clearance, distance};

pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u64() as usize % choices.len()]
    }
}

/// 2 to 30 balls in a box that is narrow enough for heaps, with mass ratios to 1e6 and any restitution.
pub fn random_scene(seed: u64) -> Scene {
    let mut dice = Dice::new(seed);
    let mut scene = Scene::default();
    scene.gravity =
        dice.pick(&[[0.0, 0.0], [0.0, 0.0], [0.0, -9.81], [0.0, -9.81], [0.0, -9.81], [2.0, -9.0]]);
    let any = dice.between(0.0, 1.0);
    scene.restitution = dice.pick(&[0.0, 1.0, any, any, any, any]);
    scene.rest_speed = dice.pick(&[0.0, 0.0, 0.2]);
    scene.floor_resistance = dice.pick(&[0.0, 0.8]);
    scene.impact_law = dice.pick(&[ImpactLaw::Wave, ImpactLaw::Shared]);
    let (width, count) = (dice.between(1.5, 4.0), dice.between(2.0, 31.0) as usize);
    (scene.sides.left, scene.sides.right, scene.sides.floor) = (Some(0.0), Some(width), Some(0.0));
    scene.sides.ceiling = (scene.gravity == [0.0; 2]).then_some(5.0);
    let (decades, spread, speed) =
        (dice.pick(&[0.0, 0.5, 1.5, 3.0]), dice.pick(&[0.0, 0.1]), dice.pick(&[0.3, 3.0]));
    while scene.balls.len() < count {
        let radius = dice.between(0.15 - spread, 0.15 + spread);
        let mut ball =
            Ball::new([dice.between(radius, width - radius), dice.between(radius, 5.0 - radius)], radius);
        ball.velocity = [dice.between(-speed, speed), dice.between(-speed, speed)];
        ball.mass = libm::pow(10.0, dice.between(-decades, decades));
        if scene.balls.iter().all(|other| distance(other.position, ball.position) > other.radius + radius) {
            scene.balls.push(ball);
        }
    }
    scene
}

/// The same among pegs, rails and rings, with friction and spin in most, or on a table.
pub fn random_course(seed: u64) -> Scene {
    let (mut scene, mut dice) = (random_scene(seed), Dice::new(!seed));
    let width = scene.sides.right.unwrap();
    scene.friction = dice.pick(&[0.0, 0.05, 0.3, 1.0]);
    if scene.gravity == [0.0; 2] {
        scene.table_resistance = dice.pick(&[0.0, 0.5]);
    }
    // Places on a coarse lattice make joints, rails in line and rails that end on others.
    let is_snapped = dice.pick(&[true, false]);
    let place = |dice: &mut Dice| {
        [dice.between(0.0, width), dice.between(0.0, 3.0)]
            .map(|x| if is_snapped { (2.0 * x).round() / 2.0 } else { x })
    };
    for _ in 0..dice.pick(&[0, 1, 5]) {
        scene.pegs.push(Peg::new(place(&mut dice), dice.between(0.01, 0.3)));
    }
    for _ in 0..dice.pick(&[0, 1, 2, 4]) {
        let points: Vec<_> = (0..dice.pick(&[2, 3, 5])).map(|_| place(&mut dice)).collect();
        scene.rails.extend((points[0] != points[1]).then(|| Rail::new(points)));
    }
    for _ in 0..dice.pick(&[0, 0, 1]) {
        scene.rings.push(Ring::new(place(&mut dice), dice.between(0.5, 2.0)));
    }
    let (most, mut balls) = (dice.pick(&[1, 3, 30]), std::mem::take(&mut scene.balls));
    balls.retain(|ball| clearance(&scene, ball.position) > ball.radius);
    balls.truncate(most);
    for ball in &mut balls {
        (ball.spin, ball.inertia) =
            (dice.between(-20.0, 20.0) * dice.pick(&[0.0, 1.0]), dice.pick(&[0.4, 0.5, 1.0]));
    }
    scene.balls = balls;
    scene
}

/// The seeds of a property test. `CAROM_SEEDS=from..to` runs others.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("CAROM_SEEDS") else { return 0..count };
    let (from, to) = range.split_once("..").expect("CAROM_SEEDS=from..to");
    from.parse().unwrap()..to.parse().unwrap()
}
