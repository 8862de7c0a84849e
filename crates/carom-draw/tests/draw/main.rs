//! Pictures, explanations and playback, through the crate's public face.

mod arithmetic;
mod controls;
mod driven_explanations;
mod driven_pictures;
mod explanations;
mod force_explanations;
mod force_pictures;
mod ghosts;
mod joint_explanations;
mod joint_pictures;
mod layout;
mod machines;
mod playback;
mod scripting;
mod shades;

use carom::scene::{Ball, Burst, End, ImpactLaw, RodJoint, StringJoint};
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

/// A [`random_world`] in which balls spin, and some are sticky, tied or burst apart. Some are rough or periodic.
fn random_joined_world(seed: u64) -> World {
    let mut generator = Pcg64Mcg::seed_from_u64(!seed);
    let mut share = || f64::from(generator.next_u32()) / 4294967296.0;
    let mut scene = random_world(seed).scene().clone();
    scene.friction = if share() < 0.3 { share() } else { 0.0 };
    scene.sides.periodic = scene.gravity == [0.0; 2] && share() < 0.4;
    for ball in &mut scene.balls {
        (ball.sticky, ball.spin) = (Some(share() < 0.25), 10.0 * share() - 5.0);
    }
    let mut far_end = || match share() < 0.5 && !scene.sides.periodic {
        true => End::Ball("D".to_owned()),
        false => End::Point([0.7 + 0.2 * share(), 0.9 + 0.2 * share()]),
    };
    let (mut string, rod) = (StringJoint::new("C", far_end()), RodJoint::new("A", far_end()));
    string.restitution = share();
    scene.strings.extend((share() < 0.5).then_some(string));
    scene.rods.extend((share() < 0.3).then_some(rod));
    let names = ["A", "B", "C", "D"].map(String::from)[..2 + (seed % 3) as usize].to_vec();
    let burst = Burst::new(0.3 * share(), names, 10.0 * share());
    scene.bursts.extend((share() < 0.4).then_some(burst));
    World::new(&scene).unwrap()
}
