//! Checks a scene: each value against the table of keys, and then the rules that tie several values together.

use super::definition::{FORMAT, Scene};
use super::entry::Entry;
use super::keys::{Kind, Part};
use crate::error::Error;
use crate::error::place::Place;

/// Names a ball for an error message: by its name, or else by its index.
pub fn ball_subject(index: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("ball {index}"), |name| format!("ball {name:?}"))
}

pub fn check_format(format: u32) -> Result<(), Error> {
    let advice = if format > FORMAT { "update Carom" } else { "write format = 1" };
    Entry { subject: &|| "the scene".to_owned(), place: &Place::default }.require(
        (1..=FORMAT).contains(&format),
        "format",
        &format,
        format_args!("this version of Carom reads up to format {FORMAT}, so {advice}"),
    )
}

impl Scene {
    /// Validates the scene. It does not check that the balls fit, which is known only once they are placed.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_with(&[])
    }

    /// Validates the scene. `lines` has the line number of each row of each fill read from a file, for error messages.
    pub(super) fn check_with(&self, lines: &[Vec<u32>]) -> Result<(), Error> {
        check_format(self.format)?;
        for &kind in Kind::ALL {
            if kind.count(self) > kind.most() {
                let excess = format!("is past the limit of {} {}s", kind.most(), kind.key());
                return self
                    .about(kind.at(kind.most()), |entry| Err(entry.error(excess, kind.specs()[0].name)));
            }
            (0..kind.count(self)).try_for_each(|index| self.check_part(kind.at(index)))?;
        }
        self.check_obstacle_count()?;
        self.check_mover_count()?;
        self.check_gate_count()?;
        self.check_all_balls(lines)?;
        self.check_pairs()?;
        self.check_joints()?;
        self.check_own_deformation()?;
        self.check_teaching()?;
        self.check_looks()?;
        self.check_changes()
    }

    /// Runs the checks that need only `part`, the box and the scene's top-level keys.
    pub(super) fn check_part(&self, part: Part) -> Result<(), Error> {
        let index = part.index;
        self.about(part, |entry| {
            entry.values(part.entry(self))?;
            match part.kind {
                Kind::Scene => self.check_own_keys(entry),
                Kind::Box => self.check_box(entry),
                Kind::Side => self.check_side(part, entry),
                Kind::Ball => self.check_ball(&self.balls[index], entry),
                Kind::Fill => self.check_fill(&self.fills[index], entry),
                Kind::Peg => self.check_circle(self.pegs[index].position, self.pegs[index].radius, entry),
                Kind::Ring => self.check_circle(self.rings[index].position, self.rings[index].radius, entry),
                Kind::Arc => self.check_arc(&self.arcs[index], entry),
                Kind::Rail => self.check_line("rail", &self.rails[index].points, entry),
                Kind::Gate => self.check_line("gate", &self.gates[index].points, entry),
                Kind::Source => self.check_source(&self.sources[index], entry),
                Kind::Sink => self.check_sink(&self.sinks[index], entry),
                Kind::Pair => self.pairs[index].check(entry),
                Kind::Spring => self.check_spring(part, &self.springs[index]),
                Kind::Attractor => self.check_attractor(entry),
                Kind::Bath | Kind::String | Kind::Rod | Kind::Burst | Kind::Change => Ok(()),
            }?;
            part.body()
                .filter(|body| body.is_obstacle())
                .map_or(Ok(()), |obstacle| self.check_motion(obstacle, entry))
        })
    }

    /// Calls `check` with an [`Entry`] whose errors name `part` and point at it.
    pub(super) fn about<T>(&self, part: Part, check: impl FnOnce(&Entry) -> T) -> T {
        let subject = || match part.kind {
            Kind::Ball => ball_subject(part.index, part.name(self)),
            _ => part.to_string(),
        };
        check(&Entry { subject: &subject, place: &|| part.place() })
    }

    fn check_own_keys(&self, entry: &Entry) -> Result<(), Error> {
        for (key, rate) in
            [("table_resistance", self.table_resistance), ("spin_resistance", self.spin_resistance)]
        {
            let rule = "a table is seen from above, so remove it or the gravity";
            entry.require(rate == 0.0 || self.gravity == [0.0; 2], key, &rate, rule)?;
        }
        entry.rectangle("view", self.view)
    }
}
