//! Validates a scene's springs against the placed balls, and converts them to the model's.

use super::definition::Scene;
use super::entry::Entry;
use super::joints::SpringJoint;
use super::keys::{Kind, Part};
use super::names::Names;
use super::ranges::LARGEST;
use crate::error::Error;
use crate::model::{Balls, Spring, SpringLaw};

impl SpringJoint {
    /// The spring's law, if its ends are `distance` apart when it is set.
    pub(crate) fn law(&self, distance: f64) -> SpringLaw {
        SpringLaw {
            length: self.length.unwrap_or(distance),
            stiffness: self.stiffness,
            damping: self.damping,
        }
    }
}

impl Scene {
    /// Runs the checks that need only the box, on `spring` as the values of `part`.
    pub(crate) fn check_spring(&self, part: Part, spring: &SpringJoint) -> Result<(), Error> {
        self.about(part, |entry| {
            entry.values(spring)?;
            spring.length.map_or(Ok(()), |length| self.check_spring_length(length, entry))
        })
    }

    /// Adds the scene's springs to the placed `balls`.
    pub(super) fn add_springs(&self, balls: &mut Balls, names: &Names) -> Result<(), Error> {
        for part in Kind::Spring.parts(self) {
            let (written, joint) = (&self.springs[part.index], self.joint(part));
            let spring = self.about(part, |entry| {
                let (ball, far_end) = joint.ends(names, entry)?;
                let unmeasured = Spring { ball, far_end, law: written.law(0.0) };
                let distance = unmeasured.line(|ball| balls.path(ball).position, &self.space()).length();
                let spring = Spring { law: written.law(distance), ..unmeasured };
                self.check_placed_spring(&spring, distance, balls, entry).map(|()| spring)
            })?;
            balls.joints.springs.push(part.index, spring);
        }
        Ok(())
    }

    fn check_placed_spring(
        &self,
        spring: &Spring,
        distance: f64,
        balls: &Balls,
        entry: &Entry,
    ) -> Result<(), Error> {
        if distance == 0.0 {
            let fault = "has both its ends at one point, so nothing says which way it acts; move one of them";
            return Err(entry.error(fault, "to"));
        }
        let SpringLaw { length, stiffness, .. } = spring.law;
        let lightest = spring.balls().map(|ball| balls.mass(ball)).fold(f64::INFINITY, f64::min);
        let rule = format_args!("it would give its ball over {LARGEST:e} m/s²");
        entry.require(
            stiffness * distance.max(length) <= LARGEST * lightest,
            "stiffness",
            &stiffness,
            rule,
        )?;
        self.check_spring_length(length, entry)
    }

    /// A spring takes the shortest way round a periodic box, so it cannot be longer than that way can.
    fn check_spring_length(&self, length: f64, entry: &Entry) -> Result<(), Error> {
        let half = self.sides.shortest_period() / 2.0;
        let rule = format_args!("in this periodic box it must be under {half:?}, half the shorter side");
        entry.require(length < half, "length", &length, rule)
    }
}
