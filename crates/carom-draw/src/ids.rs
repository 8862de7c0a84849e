//! Finds balls by their [ids](World::id).
//!
//! A ball's index falls when a sink takes an earlier ball. So whatever remembers a ball from one moment to another keeps
//! its id. The scene's listed balls have the first ids, and its fills' balls the next.

use carom::{BallState, World};

/// The id of the ball with this index.
pub fn id_of(world: &World, ball: usize) -> usize {
    world.id(ball).unwrap_or(ball)
}

/// How many balls of `world` have an id below this one.
pub fn count_below(world: &World, id: usize) -> usize {
    // Ids rise with the indices, and no id is below its ball's index.
    let (mut low, mut high) = (0, id.min(world.ball_count()));
    if high == 0 || id_of(world, high - 1) < id {
        return high;
    }
    while low < high {
        let middle = low.midpoint(high);
        if id_of(world, middle) < id { low = middle + 1 } else { high = middle }
    }
    low
}

/// The index of the ball with this id, if it is in the world.
pub fn index_of(world: &World, id: usize) -> Option<usize> {
    Some(count_below(world, id)).filter(|&ball| world.id(ball) == Some(id))
}

/// The ball with this id, if it is in the world.
pub fn ball_with_id(world: &World, id: usize) -> Option<BallState> {
    world.iter_balls().nth(index_of(world, id)?)
}

/// How many of the scene's listed balls are still in the world. They have the first indices.
pub fn listed_count(world: &World) -> usize {
    count_below(world, world.scene().balls.len())
}
