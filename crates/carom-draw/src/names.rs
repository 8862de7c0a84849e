//! The names by which texts refer to the bodies of a world.

use carom::scene::keys::Part;
use carom::{Body, World};

use crate::ids::{id_of, index_of};
use crate::words::Words;

/// The name of `body` in the reader's language. An unnamed ball is "ball 3", since a bare index would read as one of
/// the numbers.
pub fn body_name(world: &World, body: Body, words: &Words) -> String {
    match body {
        Body::Ball(index) => ball_name(world, id_of(world, index), words),
        Body::Side(side) => words.get(&format!("name.{}", side.name())).to_owned(),
        Body::Pulley(string) => words.say_one("name.pulley", &string.to_string()),
        _ => numbered_name(body, words),
    }
}

/// Like [`body_name`], for the ball with this id. It need not be in the world any more.
pub fn ball_name(world: &World, id: usize, words: &Words) -> String {
    let name = own_name(world, id);
    if name == id.to_string() { words.say_one("name.unnamed", &name) } else { name }
}

/// Like [`World::name`], for the ball with this id. It need not be in the world any more.
pub fn own_name(world: &World, id: usize) -> String {
    match index_of(world, id) {
        Some(ball) => world.name(Body::Ball(ball)).into(),
        None => world.scene().balls.get(id).and_then(|ball| ball.name.clone()).unwrap_or(id.to_string()),
    }
}

/// The name of an obstacle, a joint or a burst, such as "peg 2".
pub fn numbered_name(body: Body, words: &Words) -> String {
    let Part { kind, index } = body.into();
    words.say_one(&format!("name.{}", kind.key()), &index.to_string())
}

/// The index of the ball that has this name in `world`. A ball without a name goes by its id.
pub fn named_ball(world: &World, name: &str) -> Option<usize> {
    let numbered = name.parse().ok().and_then(|id| index_of(world, id));
    numbered.into_iter().chain(0..world.ball_count()).find(|&ball| world.name(Body::Ball(ball)) == name)
}

/// The id of the ball with this name, or else with this id. The error is a message for the user.
pub fn find_ball(world: &World, name: &str, words: &Words) -> Result<usize, String> {
    let count = world.ball_count();
    let named = named_ball(world, name).map(|ball| id_of(world, ball));
    let found = named.or_else(|| name.parse().ok().filter(|&id| index_of(world, id).is_some()));
    found.ok_or_else(|| words.say("page.no_ball", &[("name", name), ("count", &count.to_string())]))
}

pub fn ball_index(body: Body) -> Option<usize> {
    if let Body::Ball(index) = body { Some(index) } else { None }
}
