//! Scenes to start from, each with a picture and a question.

use carom::{Scene, World};
use carom_draw::kit::{FEW, MARGINS};
use carom_draw::{Layers, Picture, Playback, Progress, Stage, Words};
use glam::DVec2;
use serde::Serialize;

use crate::draft::Draft;
use crate::problem::Problem;
use crate::viewport::Viewport;

macro_rules! sources {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../scenes/", $name, ".toml")))),*] };
}

/// The lab's own scenes.
const OWN: &[(&str, &str)] = sources!("head-on", "glancing", "one-speed", "empty-room", "empty-table");
/// The name and the text of each built-in lesson.
const LESSONS: &[(&str, &str)] = sources!(
    "lesson-momentum",
    "lesson-elastic",
    "lesson-mystery-mass",
    "lesson-crossing",
    "lesson-recoil",
    "lesson-ballistic",
    "lesson-rolling",
    "lesson-gas"
);
/// The first release's text, up to the sliders, of each scene that has changed there since. See [`Gallery::storage_name`].
const FIRST_TEXTS: &[(&str, &str)] =
    sources!("first/backspin", "first/hourglass", "first/pool", "first/lesson-momentum");
/// The [`checksum`] of the first release's whole text of each scene that has changed since. A page may hold a copy.
#[rustfmt::skip]
const FIRST_CHECKSUMS: &[u32] = &[
    0x65ff_755b, 0x0e6a_a70b, 0x5750_ee32, 0xddea_798b, 0x5d05_ff93, 0x1a9f_8714, 0xc345_fecd, 0x1fdb_054a,
    0x06df_53c7, 0xbc8b_a200, 0x9736_5a5e, 0xd84f_46e5, 0xaa1b_6249, 0x7e32_704a, 0x557b_ab62, 0x9146_8deb,
    0x8358_05db, 0x0744_c0f4, 0xde0c_5193, 0x3751_fe86, 0x7a95_a19a, 0x3b65_7c3a, 0x5fd4_721e, 0xe49e_b48d,
    0xf586_620d, 0x849f_071e, 0x73cc_95f6,
];
/// Each topic's scenes, in the order of teaching. The lessons come last.
#[rustfmt::skip]
const TOPICS: [(&str, &[&str]); 8] = [
    ("start", &["two-balls", "one-ball", "empty-room", "empty-table"]),
    ("line", &["head-on", "coupling", "recoil", "cradle", "pi"]),
    ("plane", &["glancing", "crossroads", "shell", "break", "pool"]),
    ("energy", &["pendulum", "ballistic-pendulum", "hanging-cradle", "loop", "half-pipe", "ramp-race", "backspin"]),
    ("gas", &["gas", "one-speed", "brownian", "mixing", "atmosphere"]),
    ("heat", &["piston", "hot-and-cold", "free-expansion", "heat-engine"]),
    ("chaos", &["galton", "double-pendulum", "sinai", "stadium"]),
    ("grains", &["cooling", "clumping", "pile", "pyramid", "crater", "hourglass", "shaken-bed", "brazil-nut"]),
];
/// A scene's sliders and results start here. They come last in its text.
const SLIDERS: &str = "\n[[slider]]";
/// The picture of a few balls shows their trails after this many seconds, or after this many steps.
const PICTURED_TIME: f64 = 1.1;
const PICTURED_STEPS: usize = 300;
/// The room around a picture's view, in pixels.
const BORDER: f64 = 9.0;

/// A scene's heading in the reader's language.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// Its name in the gallery, if it comes from there.
    pub name: Option<&'static str>,
    /// A few words.
    pub title: String,
    /// Something to find out, or the scene's own description.
    pub question: String,
    /// The heading that it stands under, if it comes from the gallery.
    pub topic: Option<String>,
}

/// The built-in scenes and the lab's own.
#[derive(Clone, Debug)]
pub struct Gallery(Vec<(&'static str, &'static str, Scene)>);

impl Default for Gallery {
    fn default() -> Self {
        let mut sources = [Scene::built_in_sources(), OWN, LESSONS].concat();
        let order = || TOPICS.iter().flat_map(|topic| topic.1);
        sources.sort_by_key(|source| order().position(|name| *name == source.0).unwrap_or(usize::MAX));
        let sources = sources.iter();
        Self(sources.filter_map(|&(name, text)| Some((name, text, Scene::parse(text).ok()?))).collect())
    }
}

impl Gallery {
    /// In the order of the page.
    pub fn cards(&self, words: &Words) -> Vec<Card> {
        self.0.iter().map(|(_, _, scene)| self.card(scene, words)).collect()
    }

    /// A title or description that is still that of a scene of the gallery gives way to the gallery's wording.
    pub fn card(&self, scene: &Scene, words: &Words) -> Card {
        let sharing = |text: fn(&Scene) -> &Option<String>| {
            self.0
                .iter()
                .find(|entry| text(scene).is_some() && text(&entry.2) == text(scene))
                .map(|entry| entry.0)
        };
        let (titled, described) = (sharing(|scene| &scene.title), sharing(|scene| &scene.description));
        let wording = |name: Option<&str>, suffix: &str| {
            Some(words.find(&format!("gallery.{}{suffix}", name?))?.to_owned())
        };
        let name = titled.filter(|_| titled == described);
        let topic = |name: &str| {
            let listed = TOPICS.iter().find(|topic| topic.1.contains(&name)).map(|topic| topic.0);
            let topic = listed.or(LESSONS.iter().any(|lesson| lesson.0 == name).then_some("lessons"))?;
            Some(words.get(&format!("topic.{topic}")).to_owned())
        };
        Card {
            name,
            topic: name.and_then(topic),
            title: wording(titled, "")
                .or(scene.title.clone())
                .unwrap_or_else(|| words.get("gallery.untitled").to_owned()),
            question: wording(described, ".question").or(scene.description.clone()).unwrap_or_default(),
        }
    }

    /// Whether `text` is that of a scene of the gallery, with nobody's work in it.
    pub fn has_source(&self, text: &str) -> bool {
        self.current_source(text).is_some()
    }

    /// The text and the scene of the gallery that have the title of `scene`.
    pub(crate) fn original_of(&self, scene: &Scene) -> Option<(&'static str, &Scene)> {
        self.0.iter().find(|entry| entry.2.title == scene.title).map(|entry| (entry.1, &entry.2))
    }

    /// The gallery's text of the same scene, also for one that was stored before the scene had sliders.
    pub(crate) fn current_source(&self, text: &str) -> Option<&'static str> {
        let is_same =
            |source: &&str| [source, before_sliders(source)].iter().any(|each| each.trim() == text.trim());
        self.0.iter().map(|entry| entry.1).find(is_same)
    }

    /// What browsers name their storage after, for a page that starts on `text`. For a scene of the gallery that is
    /// its first release's text without the sliders, so that work is still found after the scene has been improved.
    pub fn storage_name<'a>(&self, text: &'a str) -> &'a str {
        if FIRST_CHECKSUMS.contains(&checksum(text)) {
            return before_sliders(text);
        }
        let Some(source) = self.current_source(text) else { return text };
        let name = self.0.iter().find(|entry| entry.1 == source).map(|entry| entry.0);
        let first = FIRST_TEXTS.iter().find(|first| first.0.strip_prefix("first/") == name);
        first.map_or_else(|| before_sliders(text), |first| first.1)
    }

    /// The names of the lessons, in the order of teaching, each with its text.
    pub fn lessons() -> &'static [(&'static str, &'static str)] {
        LESSONS
    }

    /// The text of the scene with this name.
    pub fn source(&self, name: &str) -> Result<&'static str, Problem> {
        self.0
            .iter()
            .find(|entry| entry.0 == name)
            .map(|entry| entry.1)
            .ok_or(Problem::about("no_scene", name))
    }

    /// A picture of `size` pixels, without words.
    pub fn picture(&self, name: &str, size: DVec2, words: &Words) -> Result<Picture, Problem> {
        let draft = Draft::read(self.source(name)?)?;
        let viewport = Viewport::fitting(&draft, size + MARGINS[0] + MARGINS[1] - 2.0 * BORDER);
        let stage = Stage::new(draft.world(), size.x).reframed(viewport.size(), viewport.subject());
        let mut layers = Layers::default();
        // A lesson's picture must not show the outcome that it asks for.
        layers.trails = draft.world().ball_count() <= FEW && draft.world().scene().lesson.is_none();
        let mut whole = stage.picture(&played(draft.world(), layers.trails)?, layers, words);
        whole.labels.clear();
        let mut picture = Picture::default();
        (picture.width, picture.height) = size.into();
        picture.paste(whole, BORDER - MARGINS[0]);
        Ok(picture)
    }
}

fn before_sliders(text: &str) -> &str {
    text.split_once(SLIDERS).map_or(text, |(before, _)| before)
}

fn checksum(text: &str) -> u32 {
    text.trim().bytes().fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
}

fn played(world: &World, runs: bool) -> Result<Playback, carom::Error> {
    let mut playback = Playback::new(world.clone());
    if runs {
        playback.release()?;
        playback.seek(PICTURED_TIME);
        for _ in 0..PICTURED_STEPS {
            if playback.step()? != Progress::Working {
                break;
            }
        }
    }
    Ok(playback)
}
