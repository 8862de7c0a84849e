//! The rules that tie together the keys of the box, and those of a side.

use std::f64::consts::TAU;

use super::acting_side::ActingSide;
use super::definition::Scene;
use super::entry::Entry;
use super::keys::Part;
use super::ranges::LARGEST;
use crate::error::Error;

impl Scene {
    pub(super) fn check_box(&self, entry: &Entry) -> Result<(), Error> {
        let [low, high] = self.sides.corners();
        entry.require(low.x < high.x, "right", &high.x, "it must be greater than left")?;
        entry.require(low.y < high.y, "ceiling", &high.y, "it must be above the floor")?;
        let ways_to_wrap: [(_, _, &[usize], _); 3] = [
            ("periodic", self.sides.periodic, &[0, 1], "all four sides"),
            ("periodic_x", self.sides.periodic_x, &[0], "both left and right"),
            ("periodic_y", self.sides.periodic_y, &[1], "both floor and ceiling"),
        ];
        for (key, wraps, axes, sides) in ways_to_wrap {
            if wraps {
                let is_closed = axes.iter().all(|&axis| (high - low)[axis].is_finite());
                entry.require(is_closed, key, &true, format_args!("that needs {sides}"))?;
            }
        }
        Ok(())
    }

    pub(super) fn check_side(&self, part: Part, entry: &Entry) -> Result<(), Error> {
        let side = part.side().expect("the part is a side");
        let Some(ActingSide { velocity, amplitude, frequency, mass, force, .. }) = self.side.get(side) else {
            return Ok(());
        };
        if let Err(cause) = self.sides.require_wall(side) {
            return Err(Error::bad_input(format!("the scene has [{part}], but {cause}")).at(part.place()));
        }
        let rule = "only a piston feels one, so give the side a `mass`, or remove the force";
        entry.require(force == 0.0 || mass.is_some(), "force", &force, rule)?;
        entry.force_on(mass.unwrap_or(1.0), &[force])?;
        if amplitude != 0.0 {
            let require = |holds: bool, rule: &str| entry.require(holds, "amplitude", &amplitude, rule);
            require(mass.is_none(), "a piston cannot be shaken too, so remove it or the `mass`")?;
            require(velocity == 0.0, "a side cannot shake and have a `velocity` too, so remove one")?;
            require(frequency > 0.0, "give it a `frequency` to shake at")?;
            let acceleration = amplitude.abs() * (TAU * frequency) * (TAU * frequency);
            require(acceleration <= LARGEST, "at that frequency it would accelerate at over 1e20 m/s²")?;
        }
        Ok(())
    }
}
