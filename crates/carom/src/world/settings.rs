use super::World;
use crate::scene::{Key, Scene, Sides, Value};
use crate::{Error, SideState};

#[allow(missing_docs)]
impl World {
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.set_all(&[(key, value.into())])
    }

    pub fn set_all(&mut self, set: &[(&str, Value)]) -> Result<(), Error> {
        std::sync::Arc::make_mut(&mut self.roster).scene.apply(set).map(drop)
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        Some(Key::parse(key, self.scene()).ok()?.get(self.scene()))
    }

    pub fn settings(&self) -> &Scene {
        self.scene()
    }

    pub fn box_now(&self) -> Sides {
        self.scene().sides
    }

    pub fn sides(&self) -> Vec<SideState> {
        Vec::new()
    }
}
