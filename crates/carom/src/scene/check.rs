//! The rules that a scene's values must keep.

use std::collections::BTreeSet;

use glam::DVec2;

use super::{Ball, FORMAT, Fill, Place, Scene};
use crate::error::Error;

/// The most balls in a scene.
const MOST_BALLS: usize = 20_000_000;
/// The largest length, speed or acceleration, and one over the smallest radius. Contact times multiply
/// four of these, and must stay inside f64.
const LARGEST: f64 = 1e20;
/// The largest mass, and one over the smallest.
const HEAVIEST: f64 = 1e40;
/// The farthest that a ball may start from the origin, in its own radii. There f64 still resolves a
/// millionth of it.
const FARTHEST: f64 = 1e10;
const LONGEST_NAME: usize = 100;

pub fn ball_subject(index: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("ball {index}"), |name| format!("ball {name:?}"))
}

pub fn check_format(format: u32) -> Result<(), Error> {
    let advice = if format > FORMAT { "update Carom" } else { "write format = 1" };
    Entry::new("the scene", Place::default()).require(
        (1..=FORMAT).contains(&format),
        "format",
        &format,
        &format!("this version of Carom reads up to format {FORMAT}, so {advice}"),
    )
}

impl Scene {
    /// Checks each value. Whether the balls fit shows only when they are placed.
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_format(self.format)?;
        let scene = Entry::new("the scene", Place::default());
        scene.prose("title", self.title.as_deref())?;
        scene.prose("description", self.description.as_deref())?;
        scene.vector("gravity", self.gravity)?;
        scene.restitution(Some(self.restitution))?;
        scene.not_negative("rest_speed", self.rest_speed)?;
        scene.not_negative("floor_resistance", self.floor_resistance)?;
        scene.rectangle("view", self.view)?;
        self.check_box()?;
        let mut names = BTreeSet::new();
        for (index, ball) in self.balls.iter().enumerate() {
            let entry = Entry::new(&ball_subject(index, ball.name.as_deref()), Place::entry("ball", index));
            self.check_ball(ball, &entry)?;
            if let Some(name) = &ball.name {
                entry.require(
                    names.insert(name),
                    "name",
                    name,
                    "an earlier ball has it too, so choose another",
                )?;
            }
        }
        let mut total = self.balls.len();
        for (index, fill) in self.fills.iter().enumerate() {
            let entry = Entry::new(&format!("fill {index}"), Place::entry("fill", index));
            total = total.saturating_add(fill.count);
            entry.require(
                total <= MOST_BALLS,
                "count",
                &fill.count,
                &format!("a scene holds at most {MOST_BALLS} balls"),
            )?;
            self.check_fill(fill, &entry)?;
        }
        Ok(())
    }

    fn check_box(&self) -> Result<(), Error> {
        let entry = Entry::new("the box", Place::default().key("box"));
        for (side, coordinate) in self.sides.coordinates() {
            entry.require(coordinate.abs() <= LARGEST, side.name(), &coordinate, IN_RANGE)?;
        }
        let [low, high] = self.sides.corners();
        entry.require(low.x < high.x, "right", &high.x, "it must be greater than left")?;
        entry.require(low.y < high.y, "ceiling", &high.y, "it must be above the floor")
    }

    fn check_ball(&self, ball: &Ball, entry: &Entry) -> Result<(), Error> {
        if let Some(name) = &ball.name {
            let is_plain =
                (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(is_printable);
            entry.require(
                is_plain,
                "name",
                name,
                &format!("a name is one line of 1 to {LONGEST_NAME} characters"),
            )?;
        }
        entry.vector("position", ball.position)?;
        entry.vector("velocity", ball.velocity)?;
        entry.radius(ball.radius, DVec2::from(ball.position).abs().max_element())?;
        entry.material(ball.mass, ball.restitution, ball.color.as_deref())?;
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

    fn check_fill(&self, fill: &Fill, entry: &Entry) -> Result<(), Error> {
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
        for radius in fill.radius {
            entry.radius(radius, low.abs().max(high.abs()).max_element())?;
        }
        entry.require(
            fill.radius[0] <= fill.radius[1],
            "radius",
            &fill.radius,
            "write the smallest first",
        )?;
        entry.not_negative("speed", fill.speed)?;
        entry.material(fill.mass, fill.restitution, fill.color.as_deref())
    }

    /// The corners of the part of a fill's region that lies in the box.
    pub(crate) fn region_of(&self, fill: &Fill) -> [DVec2; 2] {
        let [low, high] = self.sides.corners();
        fill.region.map_or([low, high], |[from, to]| [low.max(from.into()), high.min(to.into())])
    }
}

const IN_RANGE: &str = "it must be a finite number, at most 1e20 in size";

/// Neither a control character, which could steer a terminal, nor one that XML forbids.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// A table of the scene, as messages name it.
struct Entry {
    subject: String,
    place: Place,
}

impl Entry {
    fn new(subject: &str, place: Place) -> Self {
        Self { subject: subject.to_owned(), place }
    }

    fn error(&self, predicate: String, key: &'static str) -> Error {
        Error::bad_input(format!("{} {predicate}", self.subject)).at(self.place.key(key))
    }

    fn require(
        &self,
        holds: bool,
        key: &'static str,
        value: &dyn std::fmt::Debug,
        rule: &str,
    ) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.error(format!("has {key} {value:?}; {rule}"), key)) }
    }

    fn prose(&self, key: &'static str, text: Option<&str>) -> Result<(), Error> {
        let text = text.unwrap_or_default();
        let is_plain =
            text.chars().all(|character| is_printable(character) || matches!(character, '\n' | '\r' | '\t'));
        self.require(is_plain, key, &text, "remove its control characters")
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
        self.require(
            (1.0 / LARGEST..=LARGEST).contains(&radius),
            "radius",
            &radius,
            "it must be from 1e-20 to 1e20",
        )?;
        let rule = "that is too small to resolve so far from the origin, so move the scene nearer to it";
        self.require(distance <= FARTHEST * radius, "radius", &radius, rule)
    }

    fn restitution(&self, restitution: Option<f64>) -> Result<(), Error> {
        let e = restitution.unwrap_or(1.0);
        self.require((0.0..=1.0).contains(&e), "restitution", &e, "a restitution must be from 0 to 1")
    }

    fn material(&self, mass: f64, restitution: Option<f64>, color: Option<&str>) -> Result<(), Error> {
        self.require(mass > 0.0, "mass", &mass, "a mass must be a positive number")?;
        self.require(
            (1.0 / HEAVIEST..=HEAVIEST).contains(&mass),
            "mass",
            &mass,
            "it must be from 1e-40 to 1e40",
        )?;
        self.restitution(restitution)?;
        let Some(color) = color else { return Ok(()) };
        let rule = "write a CSS colour, such as \"orange\", \"#1f77b4\" or \"rgb(0 90 200)\"";
        self.require(csscolorparser::parse(color).is_ok(), "color", &color, rule)
    }
}
