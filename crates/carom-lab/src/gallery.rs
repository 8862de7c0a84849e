//! Scenes to start from, each with a picture and a question.

use carom::Scene;
use carom_draw::Problem;
use carom_draw::kit::{FEW, MARGINS};
use carom_draw::{Layers, Picture, Playback, Progress, Stage, Words};
use glam::DVec2;
use serde::Serialize;

use crate::draft::Draft;
use crate::viewport::Viewport;

macro_rules! first_texts {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../scenes/first/", $name, ".toml")))),*]
    };
}

/// The release 0.1 text, without sliders, of each scene where that part has since changed. See
/// [`Gallery::storage_name`].
const FIRST_TEXTS: &[(&str, &str)] = first_texts![
    "backspin",
    "break",
    "brownian",
    "coupling",
    "crossroads",
    "empty-room",
    "empty-table",
    "glancing",
    "half-pipe",
    "head-on",
    "hourglass",
    "lesson-crossing",
    "lesson-momentum",
    "pi",
    "pool",
    "pyramid",
    "recoil",
    "sinai",
    "stadium"
];
/// The [`checksum`] of each scene of release 0.1 that has changed since. A web page may hold its own copy of one.
#[rustfmt::skip]
const FIRST_CHECKSUMS: &[u32] = &[
    0x65ff_755b, 0x0e6a_a70b, 0x5750_ee32, 0xddea_798b, 0x5d05_ff93, 0x1a9f_8714, 0xc345_fecd, 0x1fdb_054a,
    0x06df_53c7, 0xbc8b_a200, 0x9736_5a5e, 0xd84f_46e5, 0xaa1b_6249, 0x7e32_704a, 0x557b_ab62, 0x9146_8deb,
    0x8358_05db, 0x0744_c0f4, 0xde0c_5193, 0x3751_fe86, 0x7a95_a19a, 0x3b65_7c3a, 0x5fd4_721e, 0xe49e_b48d,
    0xf586_620d, 0x849f_071e, 0x73cc_95f6, 0x5ea3_7dc5, 0xfcad_41b3, 0xdbc2_02e2, 0x2707_802f, 0x6007_449a,
    0x826c_baf4, 0xd032_d766, 0xbac8_3667, 0xf4c4_8fc0, 0x53aa_4c8c, 0x9ca0_f235,
];
/// The text that marks the start of a scene's sliders and results, which come last in its file.
const SLIDERS: &str = "\n[[slider]]";
/// The seconds that a scene with few balls is played for its picture, so that the balls have trails.
const PICTURED_TIME: f64 = 1.1;
/// The most playback steps that are spent on one picture.
const PICTURED_STEPS: usize = 300;
/// The margin around a picture's view, in pixels.
const BORDER: f64 = 9.0;

/// A scene's heading in the reader's language.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Card {
    /// The scene's name, if it is built in.
    pub name: Option<&'static str>,
    /// The scene's title.
    pub title: String,
    /// Something to find out, or the scene's own description.
    pub question: String,
    /// The gallery's heading above the scene, if it is built in.
    pub topic: Option<String>,
}

/// Each built-in scene's name, its text, and that text parsed.
#[derive(Clone, Debug)]
pub struct Gallery(Vec<(&'static str, &'static str, Scene)>);

impl Default for Gallery {
    fn default() -> Self {
        let entry = |&(name, text)| Some((name, text, Scene::parse(text).ok()?));
        Self(Scene::built_in_sources().iter().filter_map(entry).collect())
    }
}

impl Gallery {
    /// A card for each scene, in the order of teaching.
    pub fn cards(&self, words: &Words) -> Vec<Card> {
        self.0.iter().map(|(.., scene)| self.card(scene, words)).collect()
    }

    /// The heading of any scene. A title or a description that it shares with a built-in scene is translated.
    pub fn card(&self, scene: &Scene, words: &Words) -> Card {
        let by_title = self.name_of_scene_with(|other| other.title == scene.title);
        let by_description = self.name_of_scene_with(|other| other.description == scene.description);
        let name = if by_title == by_description { by_title } else { None };
        let title = by_title.and_then(|name| words.find(&format!("gallery.{name}")));
        let question = by_description.and_then(|name| words.find(&format!("gallery.{name}.question")));
        let topic = name.and_then(Scene::built_in_topic);
        Card {
            name,
            topic: topic.map(|topic| words.get(&format!("topic.{topic}")).to_owned()),
            title: title.or(scene.title.as_deref()).unwrap_or(words.get("gallery.untitled")).to_owned(),
            question: question.or(scene.description.as_deref()).unwrap_or_default().to_owned(),
        }
    }

    fn name_of_scene_with(&self, test: impl Fn(&Scene) -> bool) -> Option<&'static str> {
        self.0.iter().find(|(.., scene)| test(scene)).map(|&(name, ..)| name)
    }

    /// The text and the parsed form of the built-in scene that has the title of `scene`.
    pub(crate) fn original_of(&self, scene: &Scene) -> Option<(&'static str, &Scene)> {
        self.0.iter().find(|(.., other)| other.title == scene.title).map(|(_, text, other)| (*text, other))
    }

    /// The text whose hash names the browser's storage, for a page that starts on `text`. For a built-in scene it is
    /// the text of release 0.1 without the sliders, so that stored work is still found after the scene is improved.
    pub fn storage_name<'a>(&self, text: &'a str) -> &'a str {
        if FIRST_CHECKSUMS.contains(&checksum(text)) {
            return before_sliders(text);
        }
        let Some((name, _)) = built_in_with_text(text) else { return text };
        let first = FIRST_TEXTS.iter().find(|(changed, _)| *changed == name);
        first.map_or_else(|| before_sliders(text), |(_, first_text)| first_text)
    }

    /// The text of the scene with this name.
    pub fn source(&self, name: &str) -> Result<&'static str, Problem> {
        Scene::built_in_source(name).ok_or(Problem::about("no_scene", name))
    }

    /// Draws the built-in scene `name` in a picture of `size` pixels, without labels.
    pub fn picture(&self, name: &str, size: DVec2, words: &Words) -> Result<Picture, Problem> {
        let draft = Draft::read(self.source(name)?)?;
        let viewport = Viewport::fitting(&draft, size + MARGINS[0] + MARGINS[1] - 2.0 * BORDER);
        let stage = Stage::new(draft.world(), size.x).reframed(viewport.size(), viewport.subject());
        let mut layers = Layers::default();
        // A lesson's picture must not show the outcome that it asks for.
        layers.trails = draft.world().ball_count() <= FEW && draft.world().scene().lesson.is_none();
        let mut playback = Playback::new(draft.world().clone());
        if layers.trails {
            play_briefly(&mut playback)?;
        }
        let mut whole = stage.picture(&playback, layers, words);
        whole.labels.clear();
        let mut picture = Picture::default();
        (picture.width, picture.height) = size.into();
        picture.paste(whole, BORDER - MARGINS[0]);
        Ok(picture)
    }
}

/// If `text` is a built-in scene, with or without its sliders, returns that scene's name and present text.
pub(crate) fn built_in_with_text(text: &str) -> Option<(&'static str, &'static str)> {
    let is_same = |source: &str| [source, before_sliders(source)].map(str::trim).contains(&text.trim());
    Scene::built_in_sources().iter().copied().find(|(_, source)| is_same(source))
}

fn before_sliders(text: &str) -> &str {
    text.split_once(SLIDERS).map_or(text, |(before, _)| before)
}

fn checksum(text: &str) -> u32 {
    text.trim().bytes().fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}

/// Plays the start of a run, so that the balls in a card's picture have trails.
fn play_briefly(playback: &mut Playback) -> Result<(), carom::Error> {
    playback.release()?;
    playback.seek(PICTURED_TIME * playback.world().scene().pace);
    for _ in 0..PICTURED_STEPS {
        if playback.step()? != Progress::Working {
            break;
        }
    }
    Ok(())
}
