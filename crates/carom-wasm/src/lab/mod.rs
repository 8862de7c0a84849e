//! Bindings for `<carom-lab>`. The page gets one handle for each part of a [`carom_lab::Lab`].

mod editor;
mod lesson;
mod measure;
mod shared;
mod view;
mod work;

use std::cell::RefCell;
use std::rc::Rc;

use carom_lab::Draft;
use wasm_bindgen::prelude::*;

use self::editor::Editor;
use self::lesson::{Student, Teacher};
use self::measure::{Charts, Instruments, MeasuredData, Notebook, Recorder};
use self::shared::Shared;
use self::view::{Prediction, View};
use self::work::Work;
use crate::convert::{thrown, words};
use crate::player::Player;

/// The handles of a new lab. Reading a field makes a handle, which the page must free.
#[wasm_bindgen(getter_with_clone)]
pub struct Parts {
    pub player: Player,
    pub work: Work,
    pub editor: Editor,
    pub view: View,
    pub prediction: Prediction,
    pub recorder: Recorder,
    pub charts: Charts,
    pub instruments: Instruments,
    pub data: MeasuredData,
    pub notebook: Notebook,
    pub student: Student,
    pub teacher: Teacher,
}

#[wasm_bindgen]
impl Parts {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &str, keys: Vec<String>, wordings: Vec<String>) -> Result<Self, JsError> {
        let words = words(keys, wordings);
        let draft = Draft::open(scene).map_err(|problem| thrown(problem.say(&words)))?;
        let lab = Rc::new(RefCell::new(carom_lab::Lab::new(draft, words)));
        let shared = || Shared(lab.clone());
        Ok(Self {
            player: Player::of(lab.clone(), Vec::new()),
            work: Work(shared()),
            editor: Editor(shared()),
            view: View(shared()),
            prediction: Prediction(shared()),
            recorder: Recorder(shared()),
            charts: Charts(shared()),
            instruments: Instruments(shared()),
            data: MeasuredData(shared()),
            notebook: Notebook(shared()),
            student: Student(shared()),
            teacher: Teacher(shared()),
        })
    }
}
