//! The types that make up a row of the table of keys.

/// The facts about one key.
#[derive(Clone, Copy, Debug)]
pub struct KeySpec {
    /// The key's name in a scene file.
    pub name: &'static str,
    /// What kind of value it holds.
    pub shape: Shape,
    /// The unit and the limits of each number in the value.
    pub range: Range,
    /// Whether a `[[change]]` or `World::set` may set it during a run.
    pub can_change: bool,
    /// The section of the lab's form that has the key's input field.
    pub group: Group,
}

/// The kinds of value that keys hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One number.
    Number,
    /// A whole number.
    Whole,
    /// `[x, y]`.
    Vector,
    /// A vector that can also be set by its `speed` and its `angle`.
    Velocity,
    /// `[from, to]`.
    Ends,
    /// `[smallest, largest]`, or one number for both.
    Interval,
    /// A list of `[x, y]`.
    Points,
    /// A point `[x, y]`, or the name of a ball.
    PointOrBall,
    /// Other keys with their new values: the `set` of a change.
    Settings,
    /// `true` or `false`.
    Flag,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// One short line of text.
    Label,
    /// Text of any length.
    Prose,
    /// A CSS colour.
    Color,
    /// One or more names of other things in the scene.
    Names,
    /// A value that only says how the file is read, so that nothing can set it afterwards.
    FileOnly,
}

/// The sections of the lab's forms, in their order on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Group {
    Main,
    Box,
    Losses,
    Heat,
    Wording,
    More,
}

/// The unit of a number, and the least and the most that it may be.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Range {
    /// The unit's symbol, which is empty for a dimensionless number.
    pub unit: &'static str,
    pub least: f64,
    pub most: f64,
    /// Advice that an error message adds after the limits. It may be empty.
    pub hint: &'static str,
}

impl Range {
    pub(super) const fn new(unit: &'static str, least: f64, most: f64) -> Self {
        Self { unit, least, most, hint: "" }
    }

    pub(super) const fn with_hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub(crate) fn contains(&self, number: f64) -> bool {
        (self.least..=self.most).contains(&number)
    }

    /// Describes the limits for an error about `number`, which is out of range.
    pub(crate) fn rule(&self, number: f64) -> String {
        let [least, most] = [self.least, self.most].map(limit_text);
        let rule = if self.least == -self.most {
            format!("it must be finite, and at most {most} in size")
        } else if self.least > 0.0 {
            format!("it must be a positive number from {least} to {most} {}", self.unit)
        } else if number < 0.0 {
            format!("it cannot be negative, and must be from 0 to {most} {}", self.unit)
        } else {
            format!("it must be from 0 to {most} {}", self.unit)
        };
        let separator = if self.hint.is_empty() { "" } else { "; " };
        format!("{}{separator}{}", rule.trim_end(), self.hint)
    }
}

fn limit_text(limit: f64) -> String {
    if limit == 0.0 || (1e-3..=1e3).contains(&limit.abs()) { limit.to_string() } else { format!("{limit:e}") }
}

impl KeySpec {
    /// Creates a row for a key that cannot change in a run, in the form's main section. `kinds!` adds the name.
    pub(super) const fn new(shape: Shape, range: Range) -> Self {
        Self { name: "", shape, range, can_change: false, group: Group::Main }
    }

    /// Lets the key change during a run. `world/settings.rs` passes the new value on to the engine, or
    /// `world/ball_keys.rs` or `world/spring_keys.rs` if it is one of a ball or a spring.
    pub(super) const fn changes(self) -> Self {
        Self { can_change: true, ..self }
    }

    /// Puts the key's field in another section of its form.
    pub(super) const fn under(self, group: Group) -> Self {
        Self { group, ..self }
    }
}
