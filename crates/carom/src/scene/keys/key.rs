//! One value of a scene: how to read it and how to set it.

use glam::DVec2;
use serde_json::{Value as Json, json};

use super::field::{Field, Keyed};
use super::part::Part;
use super::spec::{KeySpec, Shape};
use super::table::{DRAGS, Kind, MATERIALS};
use crate::scene::{Scene, Value};

/// The most points of one key that [`Key::all_of`] lists. Any further point can still be named.
const MOST_POINTS_LISTED: usize = 8;

/// One value of a scene, such as `restitution`, `A.velocity.x` or `string.0.length`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// The table of the scene that holds the value.
    pub part: Part,
    /// The index of the key's row in `part.kind.specs()`.
    pub(super) row: usize,
    /// Which piece of the value the key means: all of it, or one component.
    pub element: Element,
    /// The unit of its numbers, which is empty for plain numbers.
    pub unit: &'static str,
}

/// A piece of a value that has several numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    /// All of it.
    Whole,
    /// One number, counted in the order of writing. The y of a rail's second point is number 3.
    Nth(usize),
    /// The length of a velocity.
    Speed,
    /// The direction of a velocity, in degrees anticlockwise from the x axis.
    Angle,
    /// The `angle` of a rail or a joint, in degrees clockwise: that of a rail's first piece from the level, or that of
    /// a joint from hanging straight down.
    Tilt,
}

impl Key {
    pub(super) fn new(part: Part, row: usize, element: Element) -> Self {
        let is_angle = matches!(element, Element::Angle | Element::Tilt);
        let unit = if is_angle { "°" } else { part.kind.specs()[row].range.unit };
        Self { part, row, element, unit }
    }

    /// Returns the key for one `element` of this value. In a change's `set`, it has the unit of the key being set.
    pub(super) fn piece(self, element: Element, scene: &Scene) -> Self {
        let piece = Self::new(self.part, self.row, element);
        Self { unit: piece.changed_key(scene).unwrap_or(piece).unit, ..piece }
    }

    /// Lists a key for each single value of `part`, in the order of the table. A vector gives its x and its y.
    pub fn all_of(part: Part, scene: &Scene) -> Vec<Self> {
        let mut keys = Vec::new();
        for row in 0..part.kind.specs().len() {
            let whole = Self::new(part, row, Element::Whole);
            let numbers = whole.field(scene).numbers();
            let first = |count: usize| (0..count).map(Element::Nth).collect();
            let elements = match whole.spec().shape {
                Shape::FileOnly => Vec::new(),
                Shape::Interval if numbers.first() == numbers.last() => vec![Element::Whole],
                Shape::Vector | Shape::Ends | Shape::Interval => first(2),
                Shape::Velocity => [first(2), vec![Element::Speed, Element::Angle]].concat(),
                Shape::Points => first(numbers.len().min(2 * MOST_POINTS_LISTED)),
                Shape::PointOrBall => [vec![Element::Whole], first(numbers.len())].concat(),
                Shape::Settings => first(whole.settings(scene).len()),
                _ => vec![Element::Whole],
            };
            keys.extend(elements.into_iter().map(|element| whole.piece(element, scene)));
            if whole.has_tilt() && scene.tilt_of(part).is_some() {
                keys.push(Self::new(part, row, Element::Tilt));
            }
        }
        keys
    }

    /// Whether this key's row is the one to which its part's [tilt](Element::Tilt) belongs.
    pub(super) fn has_tilt(self) -> bool {
        matches!(
            (self.part.kind, self.spec().name),
            (Kind::Rail, "points") | (Kind::String | Kind::Rod, "to")
        )
    }

    /// The key's row in the table of keys.
    pub fn spec(self) -> &'static KeySpec {
        &self.part.kind.specs()[self.row]
    }

    /// The key's name, without any `.x` or `.y`.
    pub fn name(self) -> &'static str {
        match self.element {
            Element::Speed => "speed",
            Element::Angle | Element::Tilt => "angle",
            Element::Whole | Element::Nth(_) => self.spec().name,
        }
    }

    /// Whether it is the speed or the direction of a velocity.
    pub fn is_polar(self) -> bool {
        matches!(self.element, Element::Speed | Element::Angle)
    }

    /// Whether the scene's text does not hold it, because it is worked out from a velocity or from positions.
    pub fn is_derived(self) -> bool {
        self.is_polar() || self.element == Element::Tilt
    }

    /// Whether the key may have no value at all, like a wall's position or a side's mass.
    pub fn is_optional(self, scene: &Scene) -> bool {
        self.element == Element::Whole && self.field(scene).is_optional()
    }

    /// Whether setting one of the two keys would undo the other.
    pub fn overlaps(self, other: Self) -> bool {
        let are_separate = match (self.element, other.element) {
            (Element::Nth(own), Element::Nth(others)) => own != others,
            (own, others) => self.is_polar() && other.is_polar() && own != others,
        };
        (self.part, self.row) == (other.part, other.row) && !are_separate
    }

    /// The key's full text, as a slider or a sweep writes it. This is the inverse of [`Key::parse`].
    pub fn text(self, scene: &Scene) -> String {
        self.part.prefix(scene) + &self.tail(scene)
    }

    /// The key's text without the part's prefix, such as `velocity.x` or `points.2.y`.
    pub fn tail(self, scene: &Scene) -> String {
        let (name, Element::Nth(nth)) = (self.name(), self.element) else { return self.name().to_owned() };
        let axis = ["x", "y"][nth % 2];
        match self.spec().shape {
            Shape::Settings => format!("{name}.{}", self.settings(scene)[nth]),
            Shape::Ends | Shape::Interval => format!("{name}.{nth}"),
            Shape::Points => format!("{name}.{}.{axis}", nth / 2),
            _ => format!("{name}.{axis}"),
        }
    }

    /// If this key is a value in a change's `set`, returns the key that the change assigns the value to.
    pub fn changed_key(self, scene: &Scene) -> Option<Self> {
        let (Shape::Settings, Element::Nth(nth)) = (self.spec().shape, self.element) else { return None };
        // Skip a change that sets another change: that is invalid, but the scene may not be validated yet.
        Self::parse(self.settings(scene).get(nth).filter(|text| !text.starts_with("change."))?, scene).ok()
    }

    /// The keys in the `set` of this key's change, with a vector as its x and its y.
    pub(super) fn settings(self, scene: &Scene) -> Vec<String> {
        let names = |(key, value): &(String, Value)| match value {
            Value::Vector(_) => vec![format!("{key}.x"), format!("{key}.y")],
            _ => vec![key.clone()],
        };
        scene.changes[self.part.index].set.iter().flat_map(names).collect()
    }

    /// The key of the whole value that this is a piece of.
    pub fn whole(self) -> Self {
        Self::new(self.part, self.row, Element::Whole)
    }

    /// Returns the key's value in `scene`, or its default, or null if it has neither.
    pub fn get(self, scene: &Scene) -> Json {
        match self.element {
            _ if !self.part.is_in(scene) => Json::Null,
            Element::Tilt => json!(scene.tilt_of(self.part)),
            _ => self.get_from(self.part.entry(scene)),
        }
    }

    /// Returns the key's effective number in `scene`, if it has one. An unset material value or drag falls back to the
    /// scene's, and an unset length of a joint to the distance between its ends.
    pub fn number(self, scene: &Scene) -> Option<f64> {
        match self.get(scene) {
            Json::Null if !self.part.is_in(scene) => None,
            Json::Null if self.name() == "length" => scene.way_of(self.part),
            Json::Null if MATERIALS.contains(&self.name()) || DRAGS.contains(&self.name()) => {
                Self::within(Kind::Scene.at(0), self.name(), scene).ok()?.number(scene)
            }
            value => value.as_f64(),
        }
    }

    /// Sets the key, but does not check the scene. An error says what kind of value the key takes.
    /// Setting the length of a rod or a taut string also moves its ball, and so does setting its angle. Setting
    /// a rail's angle also moves the balls that rest on it, and the joints that run along it.
    pub fn set(self, scene: &mut Scene, value: Json) -> Result<(), String> {
        if self.element == Element::Tilt {
            scene.tilt(self.part, value.as_f64().ok_or_else(self.expected(false))?);
            return Ok(());
        }
        if let ("length", Some(length)) = (self.name(), value.as_f64())
            && self.part.kind != Kind::Spring
            && self.spec().range.contains(length)
        {
            scene.move_to_length(self.part, length);
        }
        self.set_in(self.part.entry_mut(scene), value)
    }

    /// Like [`Key::set`], for a key that [has a number](Key::number). An integer key gets the rounded number.
    pub fn set_number(self, scene: &mut Scene, number: f64) {
        let number = match self.spec().shape {
            Shape::Whole => json!(number.round() as u64),
            // JSON has no NaN or infinity. Use a value that the scene's check also refuses.
            _ if !number.is_finite() => json!(f64::MAX),
            _ => json!(number),
        };
        _ = self.set(scene, number);
    }

    /// For a key of a ball or a fill, the key with the same name in a `Ball`.
    pub(crate) fn of_a_ball(self) -> Self {
        let row = Kind::Ball.specs().iter().position(|spec| spec.name == self.spec().name);
        Self { part: Part::ball(0), row: row.expect("a fill passes on only what a ball has"), ..self }
    }

    pub(super) fn field(self, scene: &Scene) -> &dyn Field {
        self.part.entry(scene).fields()[self.row]
    }

    /// Like [`Key::get`], from a table of the key's kind.
    pub(crate) fn get_from(self, entry: &dyn Keyed) -> Json {
        let field = entry.fields()[self.row];
        match (self.element, self.spec().shape, field.numbers()) {
            (Element::Speed, _, &[x, y]) => json!(DVec2::new(x, y).length()),
            (Element::Angle, _, &[x, y]) => json!(degrees(DVec2::new(x, y))),
            (Element::Nth(nth), Shape::Settings, _) => json!(values_in(&mut field.json()).get(nth)),
            (Element::Nth(nth), _, numbers) => json!(numbers.get(nth)),
            (_, Shape::Interval, &[smallest, largest]) if smallest == largest => json!(smallest),
            _ => field.json(),
        }
    }

    /// Like [`Key::set`], in a table of the key's kind.
    pub(crate) fn set_in(self, entry: &mut dyn Keyed, value: Json) -> Result<(), String> {
        let field = entry.fields_mut().swap_remove(self.row);
        let expected = self.expected(field.is_optional());
        let whole = self.whole_with(value, field).ok_or_else(&expected)?;
        field.set_json(whole).map_err(|_| expected())
    }

    /// Returns the JSON of all of `field`, with this key's element replaced by `value`.
    fn whole_with(self, value: Json, field: &dyn Field) -> Option<Json> {
        let velocity = || DVec2::from_slice(field.numbers());
        // Adding zero turns -0 into 0.
        let vector = |vector: DVec2| json!((vector + 0.0).to_array());
        Some(match (self.element, self.spec().shape, value.as_f64()) {
            (Element::Speed, _, speed) => vector(velocity().normalize_or(DVec2::X) * speed?),
            (Element::Angle, _, angle) => vector(direction(angle?) * velocity().length()),
            (Element::Nth(nth), ..) => {
                let mut whole = field.json();
                **values_in(&mut whole).get_mut(nth)? = value;
                whole
            }
            (_, Shape::Interval, Some(number)) => json!([number, number]),
            (_, Shape::Whole, Some(number)) if value.is_f64() && number == number as u64 as f64 => {
                json!(number as u64)
            }
            _ => value,
        })
    }

    /// Returns a function that describes the values that the key accepts. It is called only for an error.
    fn expected(self, is_optional: bool) -> impl Fn() -> String {
        move || match (self.element, self.spec().shape) {
            (Element::Whole, Shape::Number) if is_optional => "a number, or false for none".to_owned(),
            (Element::Whole, Shape::Whole) => "a whole number, 0 or more".to_owned(),
            (Element::Whole, Shape::Vector | Shape::Velocity) => "a pair such as [0, -9.81]".to_owned(),
            (_, Shape::Flag) => "true or false".to_owned(),
            (_, Shape::Choice(words)) => format!("one of {}", words.join(", ")),
            (Element::Whole, Shape::Label | Shape::Prose | Shape::Color | Shape::Names) => "text".to_owned(),
            _ => "a number".to_owned(),
        }
    }
}

/// Collects the numbers and booleans in `json`, including those in nested lists.
fn values_in(json: &mut Json) -> Vec<&mut Json> {
    match json {
        Json::Array(items) => items.iter_mut().flat_map(values_in).collect(),
        Json::Number(_) | Json::Bool(_) => vec![json],
        _ => Vec::new(),
    }
}

/// The angle of `vector` from the x axis, anticlockwise, from −180° to 180°.
pub fn degrees(vector: DVec2) -> f64 {
    libm::atan2(vector.y + 0.0, vector.x + 0.0).to_degrees()
}

/// The reverse of [`degrees`]. Right angles are exact, so that a ball sent along a line stays on it.
pub fn direction(degrees: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    if degrees % 90.0 == 0.0 { DVec2::new(cosine, sine).round() } else { DVec2::new(cosine, sine) }
}
