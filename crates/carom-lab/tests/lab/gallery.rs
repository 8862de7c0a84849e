//! Every scene of the gallery answers its question as a formula or theory does, at both ends of each slider too, and
//! keeps its subject in view meanwhile.

mod forces;
mod gases;
mod grains;
mod machines;
mod mechanics;

use carom::scene::keys::Key;
use carom::{BallState, World};
use carom_draw::kit::{FEW, box_corners, listed_count, settings};
use carom_draw::{Playback, Progress, remarks};
use carom_lab::{Editor, Gallery, Results, Viewport, Visibility, english};
use glam::DVec2;

use crate::{ENGLISH, gallery_scene, scene};

const G: f64 = 9.81;
/// A result has four significant digits.
const SHOWN: f64 = 1e-3;
/// The seconds between two looks at the view.
const FRAME: f64 = 0.1;

/// Declares one test for each scene, which calls its check for every setting, and lists the scenes in `CHECKED`.
macro_rules! checks {
    ($($name:literal => $check:ident),* $(,)?) => {
        pub const CHECKED: &[&str] = &[$($name),*];

        mod answers_its_question {
            $(#[test]
            fn $check() {
                crate::gallery::cases($name).iter_mut().for_each(super::$check);
            })*
        }
    };
}
use checks;

/// A scene with its sliders set, being played.
pub struct Case {
    description: String,
    playback: Playback,
    viewport: Viewport,
}

/// The scene as it is, and with each slider at each end. A scene of few balls also has every pair of ends.
fn cases(name: &str) -> Vec<Case> {
    let start = Editor::new(gallery_scene(name));
    let ends: Vec<(usize, f64)> = settings(scene(&start), &english())
        .iter()
        .flat_map(|setting| [0, 1].map(|end| (setting.index, setting.range.unwrap()[end])))
        .collect();
    let mut choices = vec![Vec::new()];
    for (index, &end) in ends.iter().enumerate() {
        choices.push(vec![end]);
        if start.draft().world().ball_count() <= FEW {
            choices
                .extend(ends[..index].iter().filter(|other| other.0 != end.0).map(|&other| vec![other, end]));
        }
    }
    choices.iter().map(|sliders| Case::new(name, sliders)).collect()
}

impl Case {
    fn new(name: &str, sliders: &[(usize, f64)]) -> Self {
        let mut editor = Editor::new(gallery_scene(name));
        sliders.iter().for_each(|&(slider, value)| editor.slide(slider, value).unwrap());
        assert!(editor.draft().warnings().is_empty(), "{name} with {sliders:?}");
        let mut playback = Playback::new(editor.draft().world().clone());
        playback.release().unwrap();
        let viewport = Viewport::fitting(editor.draft(), DVec2::new(860.0, 640.0));
        Self { description: format!("{name} with {sliders:?}"), playback, viewport }
    }

    fn world(&self) -> &World {
        self.playback.world()
    }

    fn ball(&self, index: usize) -> BallState {
        self.world().balls()[index]
    }

    /// The scene's value with this key.
    fn given(&self, key: &str) -> f64 {
        let scene = self.world().scene();
        Key::numeric(key, scene).unwrap().number(scene).unwrap()
    }

    /// Every number that the results show now, in order. One that says "none" is NaN.
    fn results(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for outcome in Results::default().list(&self.playback, &Visibility::ALL, None, &ENGLISH) {
            let text = outcome.text.replace('−', "-").replace("×10", "e").replace('⁻', "-");
            let lowered = |letter: char| match "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == letter)
            {
                Some(digit) => char::from(b'0' + digit as u8),
                None => letter,
            };
            let text = text.chars().map(lowered).collect::<String>().replace("none", "NaN");
            let found: Vec<f64> =
                text.split([' ', '(', ')', ',', '°']).filter_map(|word| word.parse().ok()).collect();
            assert!(!found.is_empty(), "{}: {} is {text}", self.description, outcome.label);
            numbers.extend(found);
        }
        numbers
    }

    /// Plays on to `time`, with the subject in the lab's view all the way and with no warning.
    fn play_to(&mut self, time: f64) {
        assert_eq!(self.remarks_after(time), [""; 0], "{}", self.description);
    }

    /// Like [`Case::play_to`], but returns the remarks on the run.
    fn remarks_after(&mut self, time: f64) -> Vec<String> {
        while self.world().time() < time {
            self.playback.seek(time.min(self.world().time() + FRAME * self.world().scene().pace));
            while self.playback.step().unwrap() == Progress::Working {}
            self.viewport.follow(self.playback.world());
            self.assert_in_view(self.viewport.subject());
        }
        remarks(&self.playback, &ENGLISH)
    }

    /// The subject is the sides, the listed balls, and nine in ten of a fill's once those have had time to fall in.
    fn assert_in_view(&self, [low, high]: [DVec2; 2]) {
        let world = self.world();
        let holds = |point: DVec2| point.clamp(low - 1e-9, high + 1e-9) == point;
        let is_seen: Vec<bool> = world.iter_balls().map(|ball| holds(ball.position.into())).collect();
        let (listed, filled) = is_seen.split_at(listed_count(world));
        let unseen = filled.iter().filter(|&&is_seen| !is_seen).count();
        let sides = box_corners(world).map(|corner| DVec2::select(corner.is_finite_mask(), corner, low));
        let is_shown = !listed.contains(&false)
            && sides.into_iter().all(holds)
            && (10 * unseen <= filled.len() || world.time() < 1.0);
        assert!(is_shown, "{}: out of view at {} s, with {unseen} of a fill", self.description, world.time());
    }

    /// The mean of each number of the results, over `count` equal steps up to `time`.
    fn mean_results(&mut self, time: f64, count: u32) -> Vec<f64> {
        let (start, mut means) = (self.world().time(), vec![0.0; self.results().len()]);
        for step in 1..=count {
            self.play_to(start + (time - start) * f64::from(step) / f64::from(count));
            means.iter_mut().zip(self.results()).for_each(|(mean, value)| *mean += value / f64::from(count));
        }
        means
    }

    /// Each of `actual` is within `share` of the one `expected`.
    #[track_caller]
    fn assert_near(&self, actual: &[f64], expected: &[f64], share: f64) {
        let is_near = |(a, b): (&f64, &f64)| (a - b).abs() <= share * b.abs() + 1e-9;
        let are_near = actual.len() == expected.len() && actual.iter().zip(expected).all(is_near);
        assert!(are_near, "{}: {actual:?} is not {expected:?}", self.description);
    }

    #[track_caller]
    fn assert_results(&self, expected: &[f64]) {
        self.assert_near(&self.results(), expected, SHOWN);
    }

    #[track_caller]
    fn assert(&self, holds: bool, figures: impl std::fmt::Debug) {
        assert!(holds, "{}: {figures:?}", self.description);
    }
}

#[test]
fn every_scene_with_a_ball_has_a_check() {
    let checked =
        [forces::CHECKED, mechanics::CHECKED, gases::CHECKED, grains::CHECKED, machines::CHECKED].concat();
    for name in Gallery::default().cards(&english()).iter().map(|card| card.name.unwrap()) {
        let world = gallery_scene(name).world().clone();
        assert!(
            checked.contains(&name) || world.ball_count() == 0 || world.scene().lesson.is_some(),
            "{name}"
        );
    }
}

#[test]
fn every_label_of_the_gallery_is_translated() {
    for card in Gallery::default().cards(&english()) {
        let scene = gallery_scene(card.name.unwrap()).world().scene().clone();
        let labels = scene.sliders.iter().map(|slider| &slider.label);
        for label in labels.chain(scene.results.iter().map(|result| &result.label)).flatten() {
            assert!(crate::german().find(&format!("label.{label}")).is_some(), "{label}");
        }
    }
}

#[test]
fn a_page_on_an_improved_scene_still_finds_the_work_stored_under_its_first_text() {
    let gallery = Gallery::default();
    let name = gallery.storage_name(gallery.source("backspin").unwrap());
    assert!(name.contains("right = 4\n") && name.ends_with("color = \"#f28e2b\"\n"), "{name}");
    let lesson = gallery.storage_name(gallery.source("lesson-momentum").unwrap());
    assert!(lesson.contains("After the impact, A will move at"), "{lesson}");
    // A page may also hold its own copy of that release's scene. With other sliders it is another scene.
    let copy = name.to_owned()
        + "\n[[slider]]\nkey = \"A.spin\"\nrange = [0, 40]\nstep = 1\n"
        + "\n[[slider]]\nkey = \"A.inertia\"\nrange = [0.4, 1]\nstep = 0.1\n"
        + "\n[[result]]\nof = \"A.velocity.x\"\nwhen = 2\n";
    assert_eq!(gallery.storage_name(&copy), name);
    let other = copy.replace("[0, 40]", "[0, 50]");
    assert_eq!(gallery.storage_name(&other), other);
}

fn square(value: f64) -> f64 {
    value * value
}
