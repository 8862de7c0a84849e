//! Built-in scenes of many balls show what their descriptions promise.

use crate::built_in;

#[test]
fn the_galton_board_spreads_its_balls_as_coin_tosses_would() {
    let mut world = built_in("galton");
    world.advance_to(15.0).unwrap();
    assert!(world.iter_balls().all(|ball| ball.position[1] < 0.7));
    let squares = world.iter_balls().map(|ball| ball.position[0] * ball.position[0]).sum::<f64>();
    // Eight rows, each with a step of 8 cm to either side. Balls that skate along the pegs go twice as far.
    let spread = (squares / world.ball_count() as f64).sqrt() / (0.08 * 8f64.sqrt());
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
