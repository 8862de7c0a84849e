//! Reads and sets the keys of springs that can change in a run. The engine stores their values.

use std::collections::BTreeMap;

use glam::DVec2;

use super::World;
use crate::error::Error;
use crate::model::{Body, SpringLaw};
use crate::scene::keys::{Key, Part, require_part};
use crate::scene::{Assignment, SpringJoint, Value, refusal};

impl World {
    /// Returns the new laws, by index, of the springs that `set` names. The world is not changed.
    pub(super) fn changed_springs(&self, set: &[Assignment]) -> Result<BTreeMap<usize, SpringLaw>, Error> {
        let mut changed = BTreeMap::new();
        for &Assignment { text, key, value } in set {
            let present = self.keys_of_spring(key.part).map_err(|cause| refusal(text, &cause))?;
            let spring = changed.entry(key.part.index).or_insert(present);
            key.set_value_in(spring, value).map_err(|cause| refusal(text, &cause))?;
            self.settings.check_spring(key.part, spring).map_err(|error| refusal(text, error.message()))?;
        }
        // A spring whose length is unset takes the distance that its ends have now.
        let needs_ends = changed.values().any(|spring| spring.length.is_none());
        let joints = if needs_ends { self.joints() } else { Vec::new() };
        let distance = |index: usize| {
            let joint = joints.iter().find(|joint| joint.id == Some(Body::Spring(index)));
            joint.map_or(0.0, |joint| DVec2::from(joint.ends[0]).distance(joint.ends[1].into()))
        };
        Ok(changed.into_iter().map(|(index, spring)| (index, spring.law(distance(index)))).collect())
    }

    pub(super) fn pass_on_springs(&mut self, changed: &BTreeMap<usize, SpringLaw>) -> Result<(), Error> {
        self.edit(|edit| changed.iter().try_for_each(|(&index, &law)| edit.set_spring(index, law)))
    }

    pub(super) fn value_of_spring(&self, key: Key) -> Option<Value> {
        Some(key.value_in(&self.keys_of_spring(key.part).ok()?))
    }

    /// The scene's spring with its current values, or why there is none.
    fn keys_of_spring(&self, part: Part) -> Result<SpringJoint, String> {
        require_part(part, self.scene())?;
        let spring = self.state().balls().joints.springs.get(part.index);
        let SpringLaw { length, stiffness, damping } = spring.ok_or("it has gone with its ball")?.law;
        Ok(SpringJoint {
            length: Some(length),
            stiffness,
            damping,
            ..self.scene().springs[part.index].clone()
        })
    }
}
