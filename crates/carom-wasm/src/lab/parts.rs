//! The page's handles on the parts of a lab, and the lab that they all refer to.

use std::cell::RefCell;
use std::rc::Rc;

use carom_lab::{Draft, Lab, Problem};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{json, thrown, words};
use crate::player::Player;

/// Declares a class of handles for each part, and `Parts` with one handle of each class.
macro_rules! parts {
    ($($field:ident: $class:ident,)*) => {
        $(
            #[wasm_bindgen]
            #[derive(Clone)]
            pub struct $class(pub(super) Shared);
        )*

        /// The handles of a new lab. Reading a field makes a handle, which the page must free.
        #[wasm_bindgen(getter_with_clone)]
        pub struct Parts {
            pub player: Player,
            $(pub $field: $class,)*
        }

        impl From<Shared> for Parts {
            fn from(lab: Shared) -> Self {
                let player = Player { playable: lab.0.clone(), warnings: Vec::new() };
                Self { player, $($field: $class(lab.clone()),)* }
            }
        }
    };
}

parts! {
    work: Work,
    editor: Editor,
    view: View,
    prediction: Prediction,
    recorder: Recorder,
    charts: Charts,
    instruments: Instruments,
    data: MeasuredData,
    notebook: Notebook,
    student: Student,
    teacher: Teacher,
}

#[wasm_bindgen]
impl Parts {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, keys: Vec<String>, wordings: Vec<String>) -> Result<Self, JsError> {
        let words = words(keys, wordings);
        let draft = Draft::open(scene).map_err(|problem| thrown(problem.say(&words)))?;
        Ok(Shared(Rc::new(RefCell::new(Lab::new(draft, words)))).into())
    }
}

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
