//! Whole pieces of work, on their way to and from the browser's storage, links and files.

use carom_lab::link::{self, Setting};
use carom_lab::{Gallery, Saved, Work};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::Lab;
use crate::{Player, json};

#[wasm_bindgen]
#[allow(missing_docs)]
impl Lab {
    /// The work with its history, as JSON.
    pub fn save(&self) -> String {
        let mut saved = self.bench.editor.save();
        (saved.ball, saved.teaches) = (self.followed.clone(), self.bench.course.is_teaching());
        json(&saved)
    }

    /// Takes up [`Lab::save`].
    pub fn restore(&mut self, saved: &str) -> Result<(), JsError> {
        let saved = self.worded(Saved::read(saved, &self.gallery))?;
        let teaches = saved.teaches;
        self.followed.clone_from(&saved.ball);
        self.bench.editor.restore(saved, &self.words);
        self.show_opened(teaches);
        Ok(())
    }

    /// What an earlier release stored, as [`Lab::save`] would have it.
    pub fn upgraded(&self, saved: &str) -> Result<String, JsError> {
        Ok(json(&self.worded(Saved::read(saved, &self.gallery))?))
    }

    #[wasm_bindgen(js_name = sceneWithoutFormat)]
    pub fn scene_without_format(text: &str) -> String {
        carom_lab::page::scene_without_format(text)
    }

    /// The title and the details of what [`Lab::save`] has under `present`, as JSON.
    pub fn summary(&self, work: &str) -> Result<String, JsError> {
        Ok(json(&serde_json::from_str::<Work>(work)?.summary(&self.gallery, &self.words)))
    }

    /// Whether that is more than a scene of the gallery with its sliders moved.
    #[wasm_bindgen(js_name = isOwn)]
    pub fn is_own(&self, work: &str) -> Result<bool, JsError> {
        Ok(serde_json::from_str::<Work>(work)?.is_own(&self.gallery))
    }

    #[wasm_bindgen(js_name = storageName)]
    pub fn storage_name(text: &str) -> String {
        Gallery::default().storage_name(text).to_owned()
    }

    #[wasm_bindgen(js_name = linkMark)]
    pub fn link_mark() -> String {
        link::MARK.to_owned()
    }

    /// The fragment of a link to the run as it stands. `view` is a JSON object, which opening the link returns.
    pub fn link(&self, player: &Player, view: &str) -> Result<String, JsError> {
        self.worded(link::encode_with(self.written().text(), &self.setting(player, view)?))
    }

    /// The same with the person's own trials and answers, for them to go on elsewhere.
    #[wasm_bindgen(js_name = workLink)]
    pub fn work_link(&self, player: &Player, view: &str) -> Result<String, JsError> {
        self.worded(link::encode_with(self.written().text(), &self.personal_setting(player, view)?))
    }

    /// The text of a file with what [`Lab::work_link`] holds.
    #[wasm_bindgen(js_name = workFile)]
    pub fn work_file(&self, player: &Player, view: &str) -> Result<String, JsError> {
        Ok(link::write_file(self.written().text(), &self.personal_setting(player, view)?))
    }

    #[wasm_bindgen(js_name = openCard)]
    pub fn open_card(&mut self, name: &str) -> Result<(), JsError> {
        self.open(self.worded(self.gallery.source(name))?, Setting::default(), false).map(drop)
    }

    /// Returns the link's view. If `keeps_lesson`, it refuses any scene but the present one.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, address: &str, keeps_lesson: bool) -> Result<String, JsError> {
        let (text, setting) = self.worded(link::decode_with(address))?;
        self.open(&text, setting, keeps_lesson)
    }

    /// Throws if a file of this many bytes is too large, before anyone reads it.
    #[wasm_bindgen(js_name = checkFileSize)]
    pub fn check_file_size(&self, bytes: f64) -> Result<(), JsError> {
        self.worded(link::check_file_size(bytes as usize))
    }

    /// Like [`Lab::open_link`], for a scene file or a file of saved work.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, file: &str, keeps_lesson: bool) -> Result<String, JsError> {
        let (text, setting) = self.worded(link::read_file(file))?;
        self.open(&text, setting, keeps_lesson)
    }
}

impl Lab {
    fn setting(&self, player: &Player, view: &str) -> Result<Setting, JsError> {
        let (mut setting, additions) = (Setting::default(), self.bench.editor.additions());
        (setting.instruments, setting.data) = (additions.instruments.clone(), additions.data.clone());
        (setting.run, setting.view) = (player.playback.replay(), serde_json::from_str(view)?);
        setting.view["ball"] = Value::from(&*self.followed);
        Ok(setting)
    }

    fn personal_setting(&self, player: &Player, view: &str) -> Result<Setting, JsError> {
        let (mut setting, editor) = (self.setting(player, view)?, &self.bench.editor);
        setting.typed = editor.mistake().map(|_| editor.text().to_owned());
        setting.notebook = Some(self.notebook.own_pages(&self.bench));
        setting.answers = self.bench.course.attempt().cloned();
        Ok(setting)
    }

    fn open(&mut self, text: &str, setting: Setting, keeps_lesson: bool) -> Result<String, JsError> {
        let text = match self.written().text().to_owned() {
            own if keeps_lesson && self.is_same_lesson(text) => own,
            _ if keeps_lesson => return Err(JsError::new(self.words.get("lesson.other_work"))),
            _ => text.to_owned(),
        };
        let outcome = self.bench.editor.open_with(&text, setting.additions());
        self.worded(outcome)?;
        if let Some(typed) = &setting.typed {
            // The status tells what is wrong with it.
            let _ = self.bench.editor.retype(typed);
        }
        self.followed = setting.view["ball"].as_str().unwrap_or_default().to_owned();
        self.opened_run = Some(setting.run);
        self.notebook.merge(setting.notebook.unwrap_or_default());
        self.show_opened(false);
        if let Some(answers) = setting.answers {
            let name = answers.name().to_owned();
            self.bench.course.merge(answers);
            // If the name is refused, the lesson asks for one.
            let _ = self.bench.course.begin(&name);
        }
        Ok(json(&setting.view))
    }
}
