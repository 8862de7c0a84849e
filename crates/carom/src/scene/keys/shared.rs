//! Reads and sets the keys that several kinds of part share, such as `solid` and the material values.

use super::key::Key;
use super::part::Part;
use super::table::{Kind, MATERIALS};
use crate::model::Body;
use crate::scene::Scene;

impl Scene {
    /// Lists the obstacles: the rails, the arcs, the pegs and then the rings.
    #[doc(hidden)]
    pub fn obstacles(&self) -> impl Iterator<Item = Body> {
        Kind::OBSTACLES.into_iter().flat_map(|kind| kind.parts(self)).filter_map(Part::body)
    }

    /// Whether balls collide with this side or obstacle. They do unless it has `solid = false`.
    #[doc(hidden)]
    pub fn is_solid(&self, body: Body) -> bool {
        Part::from(body).entry(self).field("solid").is_none_or(|solid| solid.json() == true)
    }

    pub(crate) fn set_solid(&mut self, obstacle: Body, is_solid: bool) {
        let key = Key::within(obstacle.into(), "solid", self).expect("an obstacle has that key");
        key.set(self, is_solid.into()).expect("that key is a flag");
    }

    /// The restitution, friction and rolling resistance that are set on `part` itself.
    pub(crate) fn stated_values_of(&self, part: impl Into<Part>) -> [Option<f64>; 3] {
        let table = part.into().entry(self);
        MATERIALS.map(|key| table.field(key)?.numbers().first().copied())
    }
}
