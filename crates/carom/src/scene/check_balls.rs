//! The rules that tie together the keys of a ball, and those of a fill.

use std::collections::BTreeSet;

use glam::DVec2;

use super::ball::{Ball, solid_sphere};
use super::check::ball_subject;
use super::columns::Columns;
use super::definition::Scene;
use super::entry::Entry;
use super::fill::{Arrangement, Fill};
use super::keys::{Kind, Part};
use super::ranges::{MOST_BALLS, WIDEST_IN_PERIOD};
use crate::error::Error;
use crate::error::place::Place;

/// The fraction by which a ball may be wider than the box. It allows for rounding in a box that should fit exactly.
const ROUNDING_OF_FIT: f64 = 1e-12;

impl Scene {
    /// Checks the number of balls, their names, and each row of the fills' tables.
    pub(super) fn check_all_balls(&self, lines: &[Vec<u32>]) -> Result<(), Error> {
        let mut names = TakenNames::default();
        for (index, ball) in self.balls.iter().enumerate() {
            self.about(Part::ball(index), |entry| names.add(ball.name.as_deref(), entry))?;
        }
        let mut total = self.balls.len();
        for (index, fill) in self.fills.iter().enumerate() {
            let (part, first) = (Kind::Fill.at(index), total);
            total = total.saturating_add(fill.ball_count());
            let rule = format_args!("a scene holds at most {MOST_BALLS} balls");
            self.about(part, |entry| entry.require(total <= MOST_BALLS, "count", &fill.ball_count(), rule))?;
            let Some(columns) = &fill.columns else { continue };
            for (row, ball) in fill.rows().enumerate() {
                let name = columns.name(row);
                let subject = || match (lines.get(index).and_then(|lines| lines.get(row)), &fill.file) {
                    (Some(line), Some(file)) => {
                        format!("{} ({file:?}, line {line})", ball_subject(first + row, name))
                    }
                    _ => format!("{} (row {row} of {part})", ball_subject(first + row, name)),
                };
                let entry = Entry { subject: &subject, place: &|| part.place() };
                entry.label("name", name)?;
                names.add(name, &entry)?;
                let species = columns.species.get(row).filter(|own| !own.is_empty());
                entry.label("species", species.map(String::as_str))?;
                entry.values(&ball)?;
                self.check_ball(&ball, &entry)?;
            }
        }
        Ok(())
    }

    /// Checks a ball that is added to a running world with `others` balls. Errors call an unnamed ball by its `label`.
    pub(crate) fn check_newcomer(&self, ball: &Ball, label: usize, others: usize) -> Result<(), Error> {
        let entry = Entry { subject: &|| ball_subject(label, ball.name.as_deref()), place: &Place::default };
        let rule = format_args!("a world holds at most {MOST_BALLS} balls");
        entry.require(others < MOST_BALLS, "count", &others, rule)?;
        entry.values(ball)?;
        self.check_attraction(ball.radius).map_err(|error| Error::bad_input(error.message()))?;
        let fits = ball.radius <= WIDEST_IN_PERIOD * self.sides.shortest_period();
        entry.require(fits, "radius", &ball.radius, "that is too large for this periodic box")?;
        self.check_ball(ball, &entry)
    }

    pub(super) fn check_ball(&self, ball: &Ball, entry: &Entry) -> Result<(), Error> {
        entry.radius_at(ball.radius, ball.position.into())?;
        entry.force_on(ball.mass, &ball.force)?;
        let rule = "a block never spins, so remove it or `turns = false`";
        entry.require(ball.turns || ball.spin == 0.0, "spin", &ball.spin, rule)?;
        check_inertia(ball.turns, ball.inertia, entry)?;
        if ball.held {
            let rule = "a held ball is still, so remove `held` or the spin";
            entry.require(ball.spin == 0.0, "spin", &ball.spin, rule)?;
            let rule = "a held ball is still, so remove `held` or the velocity";
            entry.require(ball.velocity == [0.0; 2], "velocity", &ball.velocity, rule)?;
        }
        let [low, high] = self.sides.corners();
        let fits = 2.0 * ball.radius <= (high - low).min_element() * (1.0 + ROUNDING_OF_FIT);
        entry.require(fits, "radius", &ball.radius, "it cannot fit in the box")?;
        let is_inside = self.sides.walls().all(|wall| wall.gap(ball.position.into(), -ball.radius) > 0.0);
        entry.require(is_inside, "position", &ball.position, "that is outside the box")
    }

    pub(super) fn check_fill(&self, fill: &Fill, entry: &Entry) -> Result<(), Error> {
        if fill.kelvin.is_some() && fill.speed != 0.0 {
            return Err(entry
                .error("has both `speed` and `kelvin`, and each sets its velocities; remove one", "kelvin"));
        }
        let keys_of_a_file = [
            ("skip", !fill.skip.is_empty()),
            ("frame", fill.frame.is_some()),
            ("box_from_file", fill.box_from_file),
        ];
        for (key, is_given) in keys_of_a_file {
            if is_given && fill.file.is_none() {
                return Err(entry.error(format!("has `{key}` and no `file`; name a file, or remove it"), key));
            }
        }
        match (&fill.columns, &fill.file) {
            (Some(columns), _) => check_table(fill, columns, entry),
            (None, Some(file)) => entry.require(
                false,
                "file",
                file,
                "no file can be opened here, so give its rows as `columns`",
            ),
            (None, None) => self.check_pattern(fill, entry),
        }
    }

    fn check_pattern(&self, fill: &Fill, entry: &Entry) -> Result<(), Error> {
        let lacks = |key| entry.error(format!("has no `{key}`; add one"), key);
        fill.count.ok_or_else(|| lacks("count"))?;
        let radii = fill.radius.ok_or_else(|| lacks("radius"))?;
        entry.force_on(fill.mass, &fill.force)?;
        check_inertia(fill.turns, fill.inertia, entry)?;
        entry.rectangle("region", fill.region)?;
        let [low, high] = self.region_of(fill);
        if !(low.is_finite() && high.is_finite()) {
            return Err(entry.error("has no `region`; give it one, or give the box all four sides", "region"));
        }
        let region = fill.region.unwrap_or_default();
        entry.require(low.cmplt(high).all(), "region", &region, "that is outside the box")?;
        entry.require(radii[0] <= radii[1], "radius", &radii, "write the smallest first")?;
        entry.radius_at(radii[0], low.abs().max(high.abs()))
    }

    /// The corners of the part of a fill's region that lies in the box.
    pub(crate) fn region_of(&self, fill: &Fill) -> [DVec2; 2] {
        let [low, high] = self.sides.corners();
        let mut region = fill.region;
        if region.is_none() && !(high - low).is_finite() {
            let ring = self.rings.iter().find(|ring| ring.solid);
            region = ring.map(|ring| [-ring.radius, ring.radius].map(|side| ring.position.map(|x| x + side)));
        }
        region.map_or([low, high], |[from, to]| [low.max(from.into()), high.min(to.into())])
    }
}

fn check_inertia(turns: bool, inertia: f64, entry: &Entry) -> Result<(), Error> {
    let rule = "that has no effect on a block, which never spins, so remove it or `turns = false`";
    entry.require(turns || inertia == solid_sphere(), "inertia", &inertia, rule)
}

fn check_table(fill: &Fill, columns: &Columns, entry: &Entry) -> Result<(), Error> {
    if fill.radius.is_some() && !columns.radius.is_empty() {
        let advice = "remove it, or leave that column of a file unread with `skip`";
        return Err(entry.error(format!("has a `radius`, and its rows have their own; {advice}"), "radius"));
    }
    let keys_of_a_pattern = [
        ("count", fill.count.is_some()),
        ("radius", fill.radius.is_some()),
        ("region", fill.region.is_some()),
        ("arrangement", fill.arrangement != Arrangement::default()),
    ];
    for (key, is_given) in keys_of_a_pattern {
        if is_given {
            let fault = format!("takes its balls from a table, so it cannot have `{key}`; remove it");
            return Err(entry.error(fault, key));
        }
    }
    let rule = "its table gives velocities too, so remove it, or add skip = [\"vx\", \"vy\"] for a file";
    entry.require(fill.speed == 0.0 || !columns.has_motion(), "speed", &fill.speed, rule)?;
    if let Some(kelvin) = fill.kelvin {
        entry.require(!columns.has_motion(), "kelvin", &kelvin, rule)?;
    }
    let Some((key, length)) = columns.uneven() else { return Ok(()) };
    let fault = format!("has {} values of `x` and {length} of `{key}`; make them as many", columns.x.len());
    Err(entry.error(fault, "columns"))
}

#[derive(Default)]
struct TakenNames<'a>(BTreeSet<&'a str>);

impl<'a> TakenNames<'a> {
    fn add(&mut self, name: Option<&'a str>, entry: &Entry) -> Result<(), Error> {
        let Some(name) = name else { return Ok(()) };
        entry.require(self.0.insert(name), "name", &name, "an earlier ball has it too, so choose another")
    }
}
