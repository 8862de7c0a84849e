//! Turns the engine's notices into warning messages.

use super::roster::Roster;
use crate::engine::{GrowthEnd, Notice, StopCause};
use crate::error::Warning;

pub fn describe(time: f64, notice: Notice, roster: &Roster) -> Warning {
    Warning(match notice {
        Notice::Jam(balls) => {
            format!("{}: jammed at t = {time} s, with no room to rebound", roster.list(&balls))
        }
        Notice::FailedBurst(burst) => {
            format!(
                "burst {burst} did nothing at t = {time} s: its balls are gone, held, or joined through others"
            )
        }
        Notice::SideStopped(side, cause) => {
            let cause = match cause {
                StopCause::NoRoom => "it would crush the balls",
                StopCause::Wedged => "the balls are wedged, and it would crush them",
                StopCause::OppositeSide => "it has met the opposite side",
            };
            format!("side.{} stopped at t = {time} s: {cause}", side.name())
        }
        Notice::MoverStopped(obstacle) => {
            format!("{} stopped at t = {time} s: it would crush the balls", roster.name(obstacle))
        }
        Notice::GrowthStopped(cause) => {
            let cause = match cause {
                GrowthEnd::Jam => "the balls have jammed",
                GrowthEnd::TooLarge => "a ball is as large as the box allows",
                GrowthEnd::TooSmall => "the radii are a hundredth of their first",
            };
            format!("growth stopped at t = {time} s: {cause}")
        }
        Notice::ShearStopped => format!("shear stopped at t = {time} s: the balls have jammed"),
        Notice::EnergyError(error) => format!(
            "by t = {time:.4} s the method of computing has {} {:?} J, over 1% of the most kinetic energy so far; see \
             `error` in the energy",
            if error > 0.0 { "lost" } else { "added" },
            // Four digits are enough.
            format!("{:.3e}", error.abs()).parse().unwrap_or(error.abs())
        ),
    })
}
