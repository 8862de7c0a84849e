//! Built-in scenes of many balls show what their descriptions promise.

use crate::built_in;

#[test]
fn the_galton_board_spreads_its_balls_as_coin_tosses_would() {
    // One run of 100 balls scatters by a tenth of the spread, so several are pooled.
    let (mut scene, mut places) = (carom::Scene::built_in("galton").unwrap(), Vec::new());
    for seed in 1..=4 {
        scene.fills[0].seed = seed;
        let mut world = carom::World::new(&scene).unwrap();
        world.advance_to(15.0).unwrap();
        assert!(world.iter_balls().all(|ball| ball.position[1] < 0.7));
        places.extend(world.iter_balls().map(|ball| ball.position[0]));
    }
    let squares = places.iter().map(|x| x * x).sum::<f64>();
    // Eight rows, each with a step of 8 cm to either side. Balls that skate along the pegs go twice as far.
    let spread = (squares / places.len() as f64).sqrt() / (0.08 * 8f64.sqrt());
    assert!((0.7..1.5).contains(&spread), "{spread}");
}

#[test]
fn the_cooling_gas_gathers_in_clumps() {
    let mut world = built_in("cooling");
    world.advance_to(20.0).unwrap();
    let mut counts = [[0.0; 6]; 8];
    for ball in world.iter_balls() {
        counts[(2.0 * ball.position[0]) as usize][(2.0 * ball.position[1]) as usize] += 1.0;
    }
    let mean = world.ball_count() as f64 / 48.0;
    let variance =
        counts.as_flattened().iter().map(|count| (count - mean) * (count - mean)).sum::<f64>() / 48.0;
    // For balls strewn at random the two are equal.
    assert!(variance > 8.0 * mean, "{variance} at a mean of {mean}");
}
