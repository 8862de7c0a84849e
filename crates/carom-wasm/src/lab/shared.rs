//! The lab that all the page's handles refer to.

use std::cell::RefCell;
use std::rc::Rc;

use carom_lab::{Lab, Problem};
use serde::Serialize;
use wasm_bindgen::JsError;

use crate::convert::json;

/// The lab lives until the page has freed every handle.
#[derive(Clone)]
pub struct Shared(pub Rc<RefCell<Lab>>);

impl Shared {
    pub fn with<T>(&self, action: impl FnOnce(&mut Lab) -> T) -> T {
        action(&mut self.0.borrow_mut())
    }

    /// Runs `action`, and returns its result as JSON.
    pub fn json<T: Serialize>(&self, action: impl FnOnce(&mut Lab) -> T) -> String {
        json(&self.with(action))
    }

    /// Runs `action`, and throws its refusal in the reader's language.
    pub fn attempt<T>(&self, action: impl FnOnce(&mut Lab) -> Result<T, Problem>) -> Result<T, JsError> {
        self.with(|lab| action(lab).map_err(|problem| JsError::new(&problem.say(&lab.player.words))))
    }
}
