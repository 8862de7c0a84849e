//! The rules that a scene's values must keep.

use std::collections::BTreeSet;

use glam::DVec2;

use super::ball::Ball;
use super::columns::Columns;
use super::definition::{FORMAT, Scene};
use super::entry::{Entry, IN_RANGE};
use super::fill::{Arrangement, Fill};
use super::ranges::{CROWD_OVERLAP, LARGEST, MOST_BALLS, MOST_OBSTACLES, WIDEST_IN_PERIOD};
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
        scene.vector("gravity", self.gravity)?;
        scene.restitution(Some(self.restitution))?;
        scene.not_negative("rest_speed", self.rest_speed)?;
        scene.not_negative("floor_resistance", self.floor_resistance)?;
        scene.not_negative("table_resistance", self.table_resistance)?;
        let is_flat = self.table_resistance == 0.0 || self.gravity == [0.0; 2];
        let rule = "a table is seen from above, so remove it or the gravity";
        scene.require(is_flat, "table_resistance", &self.table_resistance, rule)?;
        scene.friction(Some(self.friction))?;
        let is_sound = CROWD_OVERLAP.contains(&self.crowd_overlap);
        scene.require(is_sound, "crowd_overlap", &self.crowd_overlap, "it must be from 1e-6 to 0.1")?;
        scene.rectangle("view", self.view)?;
        self.check_box()?;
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
            entry.rotor(fill.friction, fill.inertia)?;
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
                let subject = || match (lines.get(index).and_then(|lines| lines.get(row)), &fill.csv) {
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
        self.check_joints()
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
        Ok(())
    }

    fn check_obstacles(&self) -> Result<(), Error> {
        let (mut total, [low, high]) = (0, self.sides.corners());
        let mut check = |key,
                         index,
                         points: &[[f64; 2]],
                         radius: Option<f64>,
                         [restitution, friction]: [_; 2]| {
            let entry = Entry { subject: &|| format!("{key} {index}"), place: &Place::entry(key, index) };
            let points_key = if radius.is_some() { "position" } else { "points" };
            total += points.len();
            if total > MOST_OBSTACLES {
                let excess = format!("is past the limit of {MOST_OBSTACLES} pegs, rings and points of rails");
                return Err(entry.error(excess, points_key));
            }
            for &point in points {
                entry.vector(points_key, point)?;
                let fits = DVec2::from(point).clamp(low, high) == point.into();
                entry.require(
                    fits || !self.sides.periodic,
                    points_key,
                    &point,
                    "that is outside the periodic box",
                )?;
            }
            if let Some(radius) = radius {
                entry.radius(radius, DVec2::from(points[0]).abs().max_element())?;
                let fits = !self.sides.periodic || 2.0 * radius <= (high - low).min_element();
                entry.require(fits, "radius", &radius, "it cannot fit in the periodic box")?;
            } else {
                let length = |ends: &[[f64; 2]]| DVec2::from(ends[0]).distance(ends[1].into());
                let is_sound = |ends: &[[f64; 2]]| ends[0] == ends[1] || length(ends) >= 1.0 / LARGEST;
                let has_length =
                    points.windows(2).any(|ends| ends[0] != ends[1]) && points.windows(2).all(is_sound);
                let shown = &points[..points.len().min(4)];
                entry.require(has_length, "points", &shown, "a rail needs two or more different points")?;
            }
            entry.restitution(restitution)?;
            entry.friction(friction)
        };
        for (index, peg) in self.pegs.iter().enumerate() {
            check("peg", index, &[peg.position], Some(peg.radius), [peg.restitution, peg.friction])?;
        }
        for (index, rail) in self.rails.iter().enumerate() {
            check("rail", index, &rail.points, None, [rail.restitution, rail.friction])?;
        }
        for (index, ring) in self.rings.iter().enumerate() {
            check("ring", index, &[ring.position], Some(ring.radius), [ring.restitution, ring.friction])?;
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
        let [low, high] = self.sides.corners();
        let fits = !self.sides.periodic || ball.radius <= WIDEST_IN_PERIOD * (high - low).min_element();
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
        entry.rotor(ball.friction, ball.inertia)?;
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
        if let Some(file) = &fill.csv {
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
        let ring = self.rings.first().filter(|_| !(high - low).is_finite());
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
    match keys.into_iter().find(|&(_, is_given)| is_given && fill.csv.is_none()) {
        Some((key, _)) => {
            Err(entry.error(format!("has `{key}` and no `file`; name a file, or remove it"), key))
        }
        None => Ok(()),
    }
}

fn check_table(fill: &Fill, columns: &Columns, entry: &Entry) -> Result<(), Error> {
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
