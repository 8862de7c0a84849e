//! Pictures, explanations and playback, through the crate's public face.

mod explanations;
mod layout;
mod playback;

use carom::scene::{Ball, ImpactLaw};
use carom::{Impact, Scene, World};
use carom_draw::{Explanation, Words};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

const OBLIQUE_PAIR: &str = include_str!("../../../carom/tests/cases/oblique-pair.toml");

fn world(scene: &str) -> World {
    let mut world = World::from_text(Scene::built_in_source(scene).unwrap_or(scene)).unwrap();
    world.release().unwrap();
    world
}

/// The scene's impacts in turn, each with the world just after it.
fn explained(mut world: World) -> impl Iterator<Item = (World, Impact, Explanation)> {
    let words = Words::english();
    std::iter::from_fn(move || {
        let impact = world.next_impact(100.0).unwrap()?;
        let explanation = Explanation::of(&world, &impact, &words);
        Some((world.clone(), impact, explanation))
    })
}

fn first_explanation(scene: &str) -> Explanation {
    explained(world(scene)).next().unwrap().2
}

/// A few balls of any mass in a box. Under gravity the lowest lie on the floor, and take blows together.
fn random_world(seed: u64) -> World {
    let mut generator = Pcg64Mcg::seed_from_u64(seed);
    let mut between =
        |low: f64, high: f64| low + (high - low) * f64::from(generator.next_u32()) / 4294967296.0;
    let mut scene = Scene::default();
    let has_gravity = seed.is_multiple_of(2);
    scene.gravity = [0.0, if has_gravity { -9.81 } else { 0.0 }];
    scene.restitution = between(0.2, 1.0);
    scene.impact_law = if seed % 4 < 2 { ImpactLaw::Wave } else { ImpactLaw::Shared };
    (scene.sides.left, scene.sides.right) = (Some(0.0), Some(2.0));
    (scene.sides.floor, scene.sides.ceiling) = (Some(0.0), Some(2.0));
    for (index, name) in ["A", "B", "C", "D"].into_iter().enumerate() {
        let radius = between(0.1, 0.4);
        let mut ball = Ball::new([0.5 + (index % 2) as f64, 0.5 + (index / 2) as f64], radius);
        (ball.name, ball.mass) = (Some(name.to_owned()), libm::pow(10.0, between(-1.0, 1.0)));
        ball.velocity = [between(-3.0, 3.0), between(-3.0, 3.0)];
        if has_gravity && index < 2 {
            (ball.position[1], ball.velocity[1]) = (radius, 0.0);
        }
        scene.balls.push(ball);
    }
    World::new(&scene).unwrap()
}
