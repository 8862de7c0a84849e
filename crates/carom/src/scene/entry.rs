//! The checks of single values, and the form of their messages.

use std::fmt::{Debug, Display};

use glam::DVec2;

use super::keys::{Keyed, Range, Shape};
use super::names::Names;
use super::ranges::{FARTHEST, LARGEST, LONGEST_NAME};
use crate::error::Error;
use crate::error::place::Place;

/// Whether `character` is safe to show. Control characters could steer a terminal, and XML forbids two others.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Names and locates the table of a scene file that is being checked. Both functions are called only for an error,
/// since a scene may have millions of tables.
pub struct Entry<'a> {
    /// What a message calls the table, such as `ball "B"`.
    pub subject: &'a dyn Fn() -> String,
    pub place: &'a dyn Fn() -> Place,
}

impl Entry<'_> {
    /// Creates an error at the line of `key`. Its message is the table's `subject` followed by `predicate`.
    pub fn error(&self, predicate: impl Display, key: &'static str) -> Error {
        Error::bad_input(format!("{} {predicate}", (self.subject)())).at((self.place)().key(key))
    }

    /// Returns an error unless `holds` is true. The message shows the key and its value, and then the `rule`.
    pub fn require(
        &self,
        holds: bool,
        key: &'static str,
        value: &dyn Debug,
        rule: impl Display,
    ) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.error(format_args!("has {key} {value:?}; {rule}"), key)) }
    }

    /// Checks each of `table`'s values against its row in the table of keys.
    pub fn values(&self, table: &dyn Keyed) -> Result<(), Error> {
        for (spec, field) in table.specs().iter().zip(table.fields()) {
            self.numbers(spec.name, field.numbers(), &spec.range)?;
            let Some(text) = field.text() else { continue };
            match spec.shape {
                Shape::Label => self.label(spec.name, Some(text))?,
                Shape::Prose => {
                    let is_plain =
                        text.chars().all(|letter| is_printable(letter) || "\n\r\t".contains(letter));
                    self.require(is_plain, spec.name, &text, "remove its control characters")?;
                }
                Shape::Color => {
                    let rule = "write a CSS colour, such as \"orange\", \"#1f77b4\" or \"rgb(0 90 200)\"";
                    self.require(csscolorparser::parse(text).is_ok(), spec.name, &text, rule)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn numbers(&self, key: &'static str, numbers: &[f64], range: &Range) -> Result<(), Error> {
        match numbers.iter().find(|&&number| !range.contains(number)) {
            None => Ok(()),
            Some(&bad) if numbers.len() == 1 => self.require(false, key, &bad, range.rule(bad)),
            Some(&bad) => Err(self.error(format_args!("has {bad:?} in `{key}`; {}", range.rule(bad)), key)),
        }
    }

    pub fn label(&self, key: &'static str, text: Option<&str>) -> Result<(), Error> {
        text.map_or(Ok(()), |text| self.line(key, text, LONGEST_NAME))
    }

    /// Checks that `text` is one line of at most `longest` characters.
    pub fn line(&self, key: &'static str, text: &str, longest: usize) -> Result<(), Error> {
        let is_plain = (1..=longest).contains(&text.chars().count()) && text.chars().all(is_printable);
        let rule = format_args!("a {key} is one line of 1 to {longest} characters");
        self.require(is_plain, key, &text, rule)
    }

    /// Returns the index of the ball called `name`, or an error that points at `key`.
    pub fn ball(&self, key: &'static str, name: &str, names: &Names) -> Result<usize, Error> {
        names.find(name).map_err(|cause| {
            let shown: String = name.chars().take(LONGEST_NAME).collect();
            self.error(format_args!("has {shown:?} in `{key}`; {cause}"), key)
        })
    }

    pub fn rectangle(&self, key: &'static str, corners: Option<[[f64; 2]; 2]>) -> Result<(), Error> {
        let Some([low, high]) = corners else { return Ok(()) };
        let has_area = (DVec2::from(high) - DVec2::from(low)).min_element() >= 1.0 / LARGEST;
        self.require(has_area, key, &[low, high], "write the lower left corner, then the upper right")
    }

    /// Checks that floating-point numbers can resolve `radius` around `centre`.
    pub fn radius_at(&self, radius: f64, centre: DVec2) -> Result<(), Error> {
        let rule = "that is too small to resolve so far from the origin, so move the scene nearer to it";
        self.require(centre.abs().max_element() <= FARTHEST * radius, "radius", &radius, rule)
    }

    /// Checks that no component of `force` gives `mass` more than the largest acceleration.
    pub fn force_on(&self, mass: f64, force: &[f64]) -> Result<(), Error> {
        let acceleration = format_args!("that over its mass must be at most {LARGEST:e} m/s²");
        force
            .iter()
            .try_for_each(|force| self.require(force.abs() <= LARGEST * mass, "force", force, acceleration))
    }
}
