//! Finds when a string over pulleys comes taut: when the distances of two balls from their pulleys add up to its length.
//!
//! That sum has no formula for its roots. So the search advances by times in which a parabola above the sum stays under
//! the length. The parabola touches the sum where each advance starts, so the search converges as Newton's method does.

use super::contact_time::event_gap;
use crate::geometry::{Path, Time, descent_time};
use crate::model::tolerance::GapLimits;

/// The most advances. After them the time reached is returned, and the search goes on from the next paths.
const MOST_ADVANCES: usize = 64;
/// The furthest that a ball moves in one advance, as a share of its distance from its pulley.
const LONGEST_MOVE: f64 = 0.25;
/// The search has converged when the slack is within this share of the overlap limit of where the event is.
const CLOSENESS: f64 = 1e-3;

/// Returns when the string comes taut, or an earlier time if the search is long. Each of the `legs` is a ball's path as
/// seen from its pulley, and `length` is what the string has for the two together.
pub fn pulley_time(legs: [Path; 2], length: f64, limits: GapLimits) -> Time {
    let start = legs[0].start.max(legs[1].start);
    let horizon = legs[0].end.min(legs[1].end).since(start);
    let (mut wait, mut most_slack) = (0.0, f64::NEG_INFINITY);
    for _ in 0..MOST_ADVANCES {
        let states = legs.map(|leg| (leg.at(start.after(wait)), leg.acceleration));
        let (mut slack, mut rate, mut longest) = (length, 0.0, f64::INFINITY);
        for ((offset, velocity), acceleration) in states {
            let distance = offset.length();
            (slack, rate) = (slack - distance, rate - offset.dot(velocity) / distance);
            longest = longest.min(descent_time(
                LONGEST_MOVE * distance,
                -velocity.length(),
                -acceleration.length(),
            ));
        }
        if longest == f64::INFINITY {
            return Time::NEVER;
        }
        most_slack = most_slack.max(slack);
        let room = slack - event_gap(most_slack, limits);
        if room <= CLOSENESS * limits.overlap {
            break;
        }
        // A move w lengthens a leg by at most its part along the leg, plus w⊥² over twice the leg's shortest length.
        let safe_wait = |span: f64| {
            let mut bending = 0.0;
            for ((offset, velocity), acceleration) in states {
                let along = offset.normalize_or_zero();
                let across = along.perp_dot(velocity).abs() + 0.5 * span * along.perp_dot(acceleration).abs();
                bending +=
                    along.dot(acceleration) + across * across / ((1.0 - LONGEST_MOVE) * offset.length());
            }
            descent_time(room, rate, -bending)
        };
        // That bound holds for waits up to `span`, and is tighter for a short one. So first guess the wait.
        let span = safe_wait(0.0).min(longest);
        wait += safe_wait(span).min(span);
        if wait > horizon {
            return Time::NEVER;
        }
    }
    start.after(wait)
}
