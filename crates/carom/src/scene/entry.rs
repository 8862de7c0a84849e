//! The checks of single values, and the form of their messages.

use std::fmt::{Debug, Display};

use glam::DVec2;

use super::names::Names;
use super::ranges::{FARTHEST, FRICTION, INERTIA, LARGEST, LONGEST_NAME, MASS, RADIUS, RESTITUTION};
use crate::error::Error;
use crate::error::place::Place;

pub const IN_RANGE: &str = "it must be a finite number, at most 1e20 in size";

/// Neither a control character, which could steer a terminal, nor one that XML forbids.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// A table of the scene, as messages name it.
pub struct Entry<'a> {
    /// Called only for an error, since a table may have millions of rows.
    pub subject: &'a dyn Fn() -> String,
    pub place: &'a Place,
}

impl Entry<'_> {
    pub fn error(&self, predicate: String, key: &'static str) -> Error {
        Error::bad_input(format!("{} {predicate}", (self.subject)())).at(self.place.key(key))
    }

    pub fn require(
        &self,
        holds: bool,
        key: &'static str,
        value: &dyn Debug,
        rule: impl Display,
    ) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.error(format!("has {key} {value:?}; {rule}"), key)) }
    }

    /// The index of the ball that `key` names.
    pub fn ball(&self, key: &'static str, name: &str, names: &Names) -> Result<usize, Error> {
        names.find(name).map_err(|cause| {
            let shown: String = name.chars().take(LONGEST_NAME).collect();
            self.error(format!("has {shown:?} in `{key}`; {cause}"), key)
        })
    }

    pub fn prose(&self, key: &'static str, text: Option<&str>) -> Result<(), Error> {
        let text = text.unwrap_or_default();
        let is_plain =
            text.chars().all(|character| is_printable(character) || matches!(character, '\n' | '\r' | '\t'));
        self.require(is_plain, key, &text, "remove its control characters")
    }

    pub fn label(&self, key: &'static str, text: Option<&str>) -> Result<(), Error> {
        let Some(text) = text else { return Ok(()) };
        let is_plain = (1..=LONGEST_NAME).contains(&text.chars().count()) && text.chars().all(is_printable);
        self.require(
            is_plain,
            key,
            &text,
            format_args!("a {key} is one line of 1 to {LONGEST_NAME} characters"),
        )
    }

    pub fn vector(&self, key: &'static str, vector: [f64; 2]) -> Result<(), Error> {
        let rule = "each must be a finite number, at most 1e20 in size";
        self.require(vector.iter().all(|number| number.abs() <= LARGEST), key, &vector, rule)
    }

    pub fn not_negative(&self, key: &'static str, number: f64) -> Result<(), Error> {
        self.require(number.abs() <= LARGEST, key, &number, IN_RANGE)?;
        self.require(number >= 0.0, key, &number, "it cannot be negative")
    }

    pub fn rectangle(&self, key: &'static str, corners: Option<[[f64; 2]; 2]>) -> Result<(), Error> {
        let Some([low, high]) = corners else { return Ok(()) };
        self.vector(key, low)?;
        self.vector(key, high)?;
        let has_area = (DVec2::from(high) - DVec2::from(low)).min_element() >= 1.0 / LARGEST;
        self.require(has_area, key, &[low, high], "write the lower left corner, then the upper right")
    }

    pub fn radius(&self, radius: f64, distance: f64) -> Result<(), Error> {
        self.require(radius > 0.0, "radius", &radius, "a radius must be a positive number")?;
        self.require(RADIUS.contains(&radius), "radius", &radius, "it must be from 1e-20 to 1e20")?;
        let rule = "that is too small to resolve so far from the origin, so move the scene nearer to it";
        self.require(distance <= FARTHEST * radius, "radius", &radius, rule)
    }

    pub fn restitution(&self, restitution: Option<f64>) -> Result<(), Error> {
        let e = restitution.unwrap_or(1.0);
        self.require(RESTITUTION.contains(&e), "restitution", &e, "a restitution must be from 0 to 1")
    }

    pub fn friction(&self, friction: Option<f64>) -> Result<(), Error> {
        let friction = friction.unwrap_or(0.0);
        self.require(FRICTION.contains(&friction), "friction", &friction, "it must be from 0 to 100")
    }

    pub fn rolling_resistance(&self, coefficient: Option<f64>) -> Result<(), Error> {
        let coefficient = coefficient.unwrap_or(0.0);
        self.require(
            FRICTION.contains(&coefficient),
            "rolling_resistance",
            &coefficient,
            "it must be from 0 to 100",
        )
    }

    pub fn rotor(
        &self,
        friction: Option<f64>,
        rolling_resistance: Option<f64>,
        inertia: f64,
    ) -> Result<(), Error> {
        self.friction(friction)?;
        self.rolling_resistance(rolling_resistance)?;
        let rule = "it must be from 0.001 to 1000; a solid sphere has 0.4, a disc 0.5 and a hoop 1";
        self.require(INERTIA.contains(&inertia), "inertia", &inertia, rule)
    }

    pub fn material(&self, mass: f64, restitution: Option<f64>, color: Option<&str>) -> Result<(), Error> {
        self.require(mass > 0.0, "mass", &mass, "a mass must be a positive number")?;
        self.require(MASS.contains(&mass), "mass", &mass, "it must be from 1e-40 to 1e40")?;
        self.restitution(restitution)?;
        let Some(color) = color else { return Ok(()) };
        let rule = "write a CSS colour, such as \"orange\", \"#1f77b4\" or \"rgb(0 90 200)\"";
        self.require(csscolorparser::parse(color).is_ok(), "color", &color, rule)
    }
}
