//! When balls become a crowd.
//!
//! A ball's *heat* rises with each event that dissipates, and falls with time: by one for each step that
//! a crowd would have taken. So it grows only while following the ball exactly costs more than stepping it.

use crate::contact::set::ContactSet;
use crate::model::rules::Rules;

/// The heat at which a ball among many others joins the crowd.
pub const HOT: f32 = 64.0;
/// The same in a world of few balls, which can afford to stay exact for longer; and for a ball with few
/// neighbours, where friction or a table leaves no exact way to end a string of events.
const HOTTER: f32 = 512.0;
const FEW_BALLS: usize = 48;
/// The same for any ball.
const ENDLESS: f32 = 4096.0;
/// How many others make a ball one among many, and within how many of its radii. A row has only six.
const MANY: usize = 8;
pub const NEAR: f64 = 5.5;
/// Under gravity, a dissipative set of more balls than this is a crowd at once.
const LARGEST_SET: usize = 128;

/// What an impact with this restitution adds.
pub fn of_impact(e: f64) -> f64 {
    1.0 - e * e
}

/// What an event adds to each ball of a dissipative set. It grows as the cost of solving the set does,
/// and friction between several contacts takes many solves.
pub fn of_set(set: &ContactSet, rules: &Rules) -> f64 {
    let contacts = set.contacts.len() as f64;
    contacts * contacts / if contacts > 1.0 && is_rough(set, rules) { 4.0 } else { 32.0 }
}

/// The heat of a ball that has had this `heat` for `age` seconds.
pub fn cooled(heat: f32, age: f64, speed: f64, radius: f64, rules: &Rules) -> f64 {
    let steps_a_second = (8.0 * (rules.pull() / radius).sqrt()).max(4.0 * speed / radius);
    (f64::from(heat) - age * steps_a_second).max(0.0)
}

pub fn is_dissipative(set: &ContactSet, rules: &Rules) -> bool {
    rules.rest_speed > 0.0
        || rules.table_resistance > 0.0
        || set.contacts.iter().any(|c| c.restitution < 1.0 || c.friction > 0.0)
}

/// Whether friction or a table acts on the set, so that its forces need not have one exact answer.
pub fn is_rough(set: &ContactSet, rules: &Rules) -> bool {
    rules.table_resistance > 0.0 || set.contacts.iter().any(|contact| contact.friction > 0.0)
}

/// Whether a dissipative set, whose hottest ball has this `heat` and that many `neighbours` among all
/// the `balls`, is a crowd.
pub fn is_crowd(
    set: &ContactSet,
    heat: f32,
    balls: usize,
    neighbours: impl FnOnce() -> usize,
    rules: &Rules,
) -> bool {
    (set.len() > LARGEST_SET && rules.pull() > 0.0)
        || heat > if is_rough(set, rules) { HOTTER } else { ENDLESS }
        || (heat > if balls > FEW_BALLS { HOT } else { HOTTER } && (set.len() > MANY || neighbours() >= MANY))
}

/// Whether a dissipative set that has no exact solution may be stepped, and need not fail the run.
pub fn may_be_stepped(set: &ContactSet, rules: &Rules) -> bool {
    set.len() > MANY || is_rough(set, rules)
}
