//! The rules that a scene's values must keep.

use std::collections::BTreeSet;

use glam::DVec2;

use super::ball::Ball;
use super::columns::Columns;
use super::definition::{FORMAT, Scene};
use super::entry::{Entry, IN_RANGE};
use super::fill::{Arrangement, Fill};
use super::ranges::{CROWD_OVERLAP, LARGEST, MOST_BALLS, WIDEST_IN_PERIOD};
use crate::error::Error;
use crate::error::place::Place;

pub fn ball_subject(index: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("ball {index}"), |name| format!("ball {name:?}"))
}

pub fn check_format(format: u32) -> Result<(), Error> {
    let advice = if format > FORMAT { "update Carom" } else { "write format = 1" };
    Entry { subject: &|| "the scene".to_owned(), place: &Place::default() }.require(
        (1..=FORMAT).contains(&format),
        "format",
        &format,
        format_args!("this version of Carom reads up to format {FORMAT}, so {advice}"),
    )
}

impl Scene {
    /// Checks each value. Whether the balls fit shows only when they are placed.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_with(&[])
    }

    /// `lines` has, for each fill that was just read from a file, the line of each row.
    pub(super) fn check_with(&self, lines: &[Vec<u32>]) -> Result<(), Error> {
        check_format(self.format)?;
        let scene = Entry { subject: &|| "the scene".to_owned(), place: &Place::default() };
        scene.prose("title", self.title.as_deref())?;
        scene.prose("description", self.description.as_deref())?;
        self.check_constants()?;
        self.check_obstacles()?;
        let mut names = TakenNames::default();
        for (index, ball) in self.balls.iter().enumerate() {
            let subject = || ball_subject(index, ball.name.as_deref());
            let entry = Entry { subject: &subject, place: &Place::entry("ball", index) };
            names.add(ball.name.as_deref(), &entry)?;
            self.check_ball(ball, &entry)?;
        }
        let mut total = self.balls.len();
        for (index, fill) in self.fills.iter().enumerate() {
            let (subject, place) = (|| format!("fill {index}"), Place::entry("fill", index));
            let entry = Entry { subject: &subject, place: &place };
            let first = total;
            total = total.saturating_add(fill.ball_count());
            let rule = format_args!("a scene holds at most {MOST_BALLS} balls");
            entry.require(total <= MOST_BALLS, "count", &fill.ball_count(), rule)?;
            entry.material(fill.mass, fill.restitution, fill.color.as_deref())?;
            entry.rotor(fill.friction, fill.rolling_resistance, fill.inertia)?;
            entry.label("species", fill.species.as_deref())?;
            entry.not_negative("speed", fill.speed)?;
            check_file_keys(fill, &entry)?;
            let Some(columns) = &fill.columns else {
                self.check_pattern(fill, &entry)?;
                continue;
            };
            check_table(fill, columns, &entry)?;
            for (row, ball) in fill.rows().enumerate() {
                let name = columns.name(row);
                let subject = || match (lines.get(index).and_then(|lines| lines.get(row)), &fill.file) {
                    (Some(line), Some(file)) => {
                        format!("{} ({file:?}, line {line})", ball_subject(first + row, name))
                    }
                    _ => format!("{} (row {row} of fill {index})", ball_subject(first + row, name)),
                };
                let entry = Entry { subject: &subject, place: &place };
                names.add(name, &entry)?;
                entry.label(
                    "species",
                    columns.species.get(row).map(String::as_str).filter(|own| !own.is_empty()),
                )?;
                self.check_ball(&ball, &entry)?;
            }
        }
        self.check_pairs()?;
        self.check_joints()?;
        self.check_sliders()?;
        self.check_teaching()?;
        self.check_changes()
    }

    /// Checks the keys that are one value or one table.
    pub(super) fn check_constants(&self) -> Result<(), Error> {
        let scene = Entry { subject: &|| "the scene".to_owned(), place: &Place::default() };
        scene.vector("gravity", self.gravity)?;
        scene.restitution(Some(self.restitution))?;
        scene.not_negative("rest_speed", self.rest_speed)?;
        scene.not_negative("floor_resistance", self.floor_resistance)?;
        for (key, rate) in
            [("table_resistance", self.table_resistance), ("spin_resistance", self.spin_resistance)]
        {
            scene.not_negative(key, rate)?;
            let rule = "a table is seen from above, so remove it or the gravity";
            scene.require(rate == 0.0 || self.gravity == [0.0; 2], key, &rate, rule)?;
        }
        scene.friction(Some(self.friction))?;
        scene.rolling_resistance(Some(self.rolling_resistance))?;
        let is_sound = CROWD_OVERLAP.contains(&self.crowd_overlap);
        scene.require(is_sound, "crowd_overlap", &self.crowd_overlap, "it must be from 1e-6 to 0.1")?;
        scene.rectangle("view", self.view)?;
        self.check_box()?;
        self.check_driving()
    }

    fn check_box(&self) -> Result<(), Error> {
        let entry = Entry { subject: &|| "the box".to_owned(), place: &Place::default().key("box") };
        for (side, coordinate) in self.sides.coordinates() {
            entry.require(coordinate.abs() <= LARGEST, side.name(), &coordinate, IN_RANGE)?;
        }
        let [low, high] = self.sides.corners();
        entry.require(low.x < high.x, "right", &high.x, "it must be greater than left")?;
        entry.require(low.y < high.y, "ceiling", &high.y, "it must be above the floor")?;
        if self.sides.periodic {
            entry.require(
                (high - low).is_finite(),
                "periodic",
                &true,
                "a periodic box needs all four sides",
            )?;
            let rule = "balls would fall for ever, so remove it or the gravity";
            entry.require(self.gravity == [0.0; 2], "periodic", &true, rule)?;
        }
        let axes = [
            ("periodic_x", self.sides.periodic_x, "left and right"),
            ("periodic_y", self.sides.periodic_y, "floor and ceiling"),
        ];
        for (axis, (key, _, ends)) in axes.into_iter().enumerate().filter(|(_, (_, wraps, _))| *wraps) {
            entry.require(
                (high - low)[axis].is_finite(),
                key,
                &true,
                format_args!("that needs both {ends}"),
            )?;
            let rule = "balls would fall for ever, so remove it or the gravity along that axis";
            entry.require(self.gravity[axis] == 0.0, key, &true, rule)?;
        }
        Ok(())
    }

    /// Checks a ball that joins a running world, where its default name will be the number `label`.
    pub(crate) fn check_newcomer(&self, ball: &Ball, label: usize, others: usize) -> Result<(), Error> {
        let entry =
            Entry { subject: &|| ball_subject(label, ball.name.as_deref()), place: &Place::default() };
        entry.require(
            others < MOST_BALLS,
            "count",
            &others,
            format_args!("a world holds at most {MOST_BALLS} balls"),
        )?;
        let fits = ball.radius <= WIDEST_IN_PERIOD * self.sides.shortest_period() || ball.radius.is_nan();
        entry.require(fits, "radius", &ball.radius, "that is too large for this periodic box")?;
        TakenNames::default().add(ball.name.as_deref(), &entry)?;
        self.check_ball(ball, &entry)
    }

    fn check_ball(&self, ball: &Ball, entry: &Entry) -> Result<(), Error> {
        entry.label("species", ball.species.as_deref())?;
        entry.vector("position", ball.position)?;
        entry.vector("velocity", ball.velocity)?;
        entry.radius(ball.radius, DVec2::from(ball.position).abs().max_element())?;
        entry.material(ball.mass, ball.restitution, ball.color.as_deref())?;
        entry.rotor(ball.friction, ball.rolling_resistance, ball.inertia)?;
        entry.require(ball.spin.abs() <= LARGEST, "spin", &ball.spin, IN_RANGE)?;
        let rule = "a held ball is still, so remove `held` or the spin";
        entry.require(!ball.held || ball.spin == 0.0, "spin", &ball.spin, rule)?;
        let is_still = !ball.held || ball.velocity == [0.0; 2];
        entry.require(
            is_still,
            "velocity",
            &ball.velocity,
            "a held ball is still, so remove `held` or the velocity",
        )?;
        let [low, high] = self.sides.corners();
        let fits = 2.0 * ball.radius <= (high - low).min_element() * (1.0 + 1e-12);
        entry.require(fits, "radius", &ball.radius, "it cannot fit in the box")?;
        let is_inside = self.sides.walls().all(|wall| wall.gap(ball.position.into(), -ball.radius) > 0.0);
        entry.require(is_inside, "position", &ball.position, "that is outside the box")
    }

    fn check_pattern(&self, fill: &Fill, entry: &Entry) -> Result<(), Error> {
        if let Some(file) = &fill.file {
            let rule = "no file can be opened here, so give its rows as `columns`";
            return entry.require(false, "file", file, rule);
        }
        let lacks = |key| entry.error(format!("has no `{key}`; add one"), key);
        fill.count.ok_or_else(|| lacks("count"))?;
        let radii = fill.radius.ok_or_else(|| lacks("radius"))?;
        entry.rectangle("region", fill.region)?;
        let [low, high] = self.region_of(fill);
        if !(low.is_finite() && high.is_finite()) {
            return Err(entry
                .error("has no `region`; give it one, or give the box all four sides".to_owned(), "region"));
        }
        entry.require(
            low.cmplt(high).all(),
            "region",
            &fill.region.unwrap_or_default(),
            "that is outside the box",
        )?;
        for radius in radii {
            entry.radius(radius, low.abs().max(high.abs()).max_element())?;
        }
        entry.require(radii[0] <= radii[1], "radius", &radii, "write the smallest first")
    }

    /// The corners of the part of a fill's region that lies in the box.
    pub(crate) fn region_of(&self, fill: &Fill) -> [DVec2; 2] {
        let [low, high] = self.sides.corners();
        let ring = self.rings.iter().find(|ring| ring.solid).filter(|_| !(high - low).is_finite());
        let around_ring =
            ring.map(|ring| [-ring.radius, ring.radius].map(|side| ring.position.map(|x| x + side)));
        fill.region
            .or(around_ring)
            .map_or([low, high], |[from, to]| [low.max(from.into()), high.min(to.into())])
    }
}

fn check_file_keys(fill: &Fill, entry: &Entry) -> Result<(), Error> {
    let keys = [
        ("skip", !fill.skip.is_empty()),
        ("frame", fill.frame.is_some()),
        ("box_from_file", fill.box_from_file),
    ];
    match keys.into_iter().find(|&(_, is_given)| is_given && fill.file.is_none()) {
        Some((key, _)) => {
            Err(entry.error(format!("has `{key}` and no `file`; name a file, or remove it"), key))
        }
        None => Ok(()),
    }
}

fn check_table(fill: &Fill, columns: &Columns, entry: &Entry) -> Result<(), Error> {
    if fill.radius.is_some() && !columns.radius.is_empty() {
        let advice = "remove it, or leave that column of a file unread with `skip`";
        return Err(entry.error(format!("has a `radius`, and its rows have their own; {advice}"), "radius"));
    }
    let pattern = [
        ("count", fill.count.is_some()),
        ("radius", fill.radius.is_some()),
        ("region", fill.region.is_some()),
        ("arrangement", fill.arrangement != Arrangement::default()),
    ];
    if let Some((key, _)) = pattern.into_iter().find(|&(_, is_given)| is_given) {
        return Err(
            entry.error(format!("takes its balls from a table, so it cannot have `{key}`; remove it"), key)
        );
    }
    let rule = "its table gives velocities too, so remove it, or add skip = [\"vx\", \"vy\"] for a file";
    entry.require(fill.speed == 0.0 || !columns.has_motion(), "speed", &fill.speed, rule)?;
    columns.uneven().map_or(Ok(()), |(key, length)| {
        let rows = columns.x.len();
        Err(entry
            .error(format!("has {rows} values of `x` and {length} of `{key}`; make them as many"), "columns"))
    })
}

/// The names given so far.
#[derive(Default)]
struct TakenNames<'a>(BTreeSet<&'a str>);

impl<'a> TakenNames<'a> {
    fn add(&mut self, name: Option<&'a str>, entry: &Entry) -> Result<(), Error> {
        let Some(name) = name else { return Ok(()) };
        entry.label("name", Some(name))?;
        entry.require(self.0.insert(name), "name", &name, "an earlier ball has it too, so choose another")
    }
}
