//! The rules that a scene's values must keep.

use std::collections::BTreeSet;
use std::fmt::{Debug, Display};

use glam::DVec2;

use super::ball::Ball;
use super::columns::Columns;
use super::definition::{FORMAT, Scene};
use super::fill::{Arrangement, Fill};
use super::ranges::{
    CROWD_OVERLAP, FARTHEST, FRICTION, INERTIA, LARGEST, LONGEST_NAME, MASS, MOST_BALLS, MOST_OBSTACLES,
    RADIUS, RESTITUTION, WIDEST_IN_PERIOD,
};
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
        let mut names = Names::default();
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
        Ok(())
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
        Names::default().add(ball.name.as_deref(), &entry)?;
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
struct Names<'a>(BTreeSet<&'a str>);

impl<'a> Names<'a> {
    fn add(&mut self, name: Option<&'a str>, entry: &Entry) -> Result<(), Error> {
        let Some(name) = name else { return Ok(()) };
        entry.label("name", Some(name))?;
        entry.require(self.0.insert(name), "name", &name, "an earlier ball has it too, so choose another")
    }
}

const IN_RANGE: &str = "it must be a finite number, at most 1e20 in size";

/// Neither a control character, which could steer a terminal, nor one that XML forbids.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// A table of the scene, as messages name it.
struct Entry<'a> {
    /// Called only for an error, since a table may have millions of rows.
    subject: &'a dyn Fn() -> String,
    place: &'a Place,
}

impl Entry<'_> {
    fn error(&self, predicate: String, key: &'static str) -> Error {
        Error::bad_input(format!("{} {predicate}", (self.subject)())).at(self.place.key(key))
    }

    fn require(
        &self,
        holds: bool,
        key: &'static str,
        value: &dyn Debug,
        rule: impl Display,
    ) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.error(format!("has {key} {value:?}; {rule}"), key)) }
    }

    fn prose(&self, key: &'static str, text: Option<&str>) -> Result<(), Error> {
        let text = text.unwrap_or_default();
        let is_plain =
            text.chars().all(|character| is_printable(character) || matches!(character, '\n' | '\r' | '\t'));
        self.require(is_plain, key, &text, "remove its control characters")
    }

    fn label(&self, key: &'static str, text: Option<&str>) -> Result<(), Error> {
        let Some(text) = text else { return Ok(()) };
        let is_plain = (1..=LONGEST_NAME).contains(&text.chars().count()) && text.chars().all(is_printable);
        self.require(
            is_plain,
            key,
            &text,
            format_args!("a {key} is one line of 1 to {LONGEST_NAME} characters"),
        )
    }

    fn vector(&self, key: &'static str, vector: [f64; 2]) -> Result<(), Error> {
        let rule = "each must be a finite number, at most 1e20 in size";
        self.require(vector.iter().all(|number| number.abs() <= LARGEST), key, &vector, rule)
    }

    fn not_negative(&self, key: &'static str, number: f64) -> Result<(), Error> {
        self.require(number.abs() <= LARGEST, key, &number, IN_RANGE)?;
        self.require(number >= 0.0, key, &number, "it cannot be negative")
    }

    fn rectangle(&self, key: &'static str, corners: Option<[[f64; 2]; 2]>) -> Result<(), Error> {
        let Some([low, high]) = corners else { return Ok(()) };
        self.vector(key, low)?;
        self.vector(key, high)?;
        let has_area = (DVec2::from(high) - DVec2::from(low)).min_element() >= 1.0 / LARGEST;
        self.require(has_area, key, &[low, high], "write the lower left corner, then the upper right")
    }

    fn radius(&self, radius: f64, distance: f64) -> Result<(), Error> {
        self.require(radius > 0.0, "radius", &radius, "a radius must be a positive number")?;
        self.require(RADIUS.contains(&radius), "radius", &radius, "it must be from 1e-20 to 1e20")?;
        let rule = "that is too small to resolve so far from the origin, so move the scene nearer to it";
        self.require(distance <= FARTHEST * radius, "radius", &radius, rule)
    }

    fn restitution(&self, restitution: Option<f64>) -> Result<(), Error> {
        let e = restitution.unwrap_or(1.0);
        self.require(RESTITUTION.contains(&e), "restitution", &e, "a restitution must be from 0 to 1")
    }

    fn friction(&self, friction: Option<f64>) -> Result<(), Error> {
        let friction = friction.unwrap_or(0.0);
        self.require(FRICTION.contains(&friction), "friction", &friction, "it must be from 0 to 100")
    }

    fn rotor(&self, friction: Option<f64>, inertia: f64) -> Result<(), Error> {
        self.friction(friction)?;
        let rule = "it must be from 0.001 to 1000; a solid sphere has 0.4, a disc 0.5 and a hoop 1";
        self.require(INERTIA.contains(&inertia), "inertia", &inertia, rule)
    }

    fn material(&self, mass: f64, restitution: Option<f64>, color: Option<&str>) -> Result<(), Error> {
        self.require(mass > 0.0, "mass", &mass, "a mass must be a positive number")?;
        self.require(MASS.contains(&mass), "mass", &mass, "it must be from 1e-40 to 1e40")?;
        self.restitution(restitution)?;
        let Some(color) = color else { return Ok(()) };
        let rule = "write a CSS colour, such as \"orange\", \"#1f77b4\" or \"rgb(0 90 200)\"";
        self.require(csscolorparser::parse(color).is_ok(), "color", &color, rule)
    }
}
