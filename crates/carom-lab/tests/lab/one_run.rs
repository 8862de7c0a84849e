//! The scene and the hand's actions are what is played, scrubbed, graphed and shared.

use carom::summary::Summary;
use carom_draw::Progress;
use carom_lab::{english, link};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{Run, assert_near, gallery_scene};

impl Run {
    /// As the lab has the hand act.
    fn act<T>(&mut self, action: impl FnOnce(&mut carom_draw::Playback) -> T) {
        self.playback.drop_future();
        self.finish();
        action(&mut self.playback);
        self.record.cut(&self.playback);
    }

    /// The digest, and what is exported at the present.
    fn outputs(&self) -> [String; 4] {
        let (record, world, words) = (self.record.until(&self.playback), self.playback.world(), english());
        let [energy, y] = ["energy", "y"].map(|each| record.csv(each, world, &words));
        [Summary::of(world).digest, energy, y, record.table().csv(world, &words)]
    }

    fn link(&self, text: &str) -> String {
        let mut setting = link::Setting::default();
        setting.run = self.playback.replay();
        link::encode_with(text, &setting).unwrap()
    }

    pub fn of_link(link: &str) -> Self {
        let (text, setting) = link::decode_with(link).unwrap();
        let world = carom::World::from_text(&text).unwrap();
        let mut run =
            Self { record: carom_lab::Record::new(&world), playback: carom_draw::Playback::new(world) };
        run.playback.load(setting.run);
        run.finish();
        run
    }
}

#[test]
fn looking_for_an_impact_that_never_comes_changes_nothing() {
    let mut run = Run::to(gallery_scene("head-on").text(), 3.0);
    let before = run.samples("vx");
    run.playback.next_impact();
    assert_eq!((run.finish(), run.samples("vx")), (Progress::NoImpact, before.clone()));
    let at_impact: Vec<_> = before.into_iter().filter(|row| row[0] == 1.5).collect();
    assert_eq!(at_impact, [[1.5, 1.0, 0.0], [1.5, 0.0, 1.0]]);
}

#[test]
fn a_far_jump_leaves_the_start_of_the_record_whole() {
    for name in ["two-balls", "glancing"] {
        let text = gallery_scene(name).text().replace("held = true", "");
        let mut run = Run::to(&text, 1000.0);
        run.seek(4.0);
        assert_eq!(run.outputs(), Run::to(&text, 4.0).outputs());
    }
    // The time axis leaves out the rest that follows the bounces.
    assert_eq!(
        Run::to(&gallery_scene("two-balls").text().replace("held = true", ""), 1000.0).record.span(1.0),
        5.0
    );
}

#[test]
fn a_jump_of_thirty_years_takes_few_samples_and_keeps_the_latest_close() {
    let samples = Run::to(gallery_scene("head-on").text(), 1e9).samples("x");
    assert!(samples.len() < 50_000);
    assert_near(&[((samples[samples.len() - 1][0] - samples[samples.len() - 601][0]) * 1e3).round()], &[1e4]);
}

/// Users have such links, so the fixture is never changed.
#[test]
fn a_link_of_format_2_replays_the_hand() {
    // The hand lets go at (2, 1.5) at 0.2 s, and the link stands 0.3 s later.
    let run = Run::of_link(include_str!("format-2.link"));
    assert_near(&run.playback.world().balls()[0].position, &[2.0, 1.5 - 5.0 * 0.3 * 0.3]);
}

#[test]
fn a_drag_while_all_is_still_makes_a_short_link() {
    let text = gallery_scene("two-balls").text().to_owned();
    let mut run = Run::to(&text, 0.0);
    let plain = run.link(&text).len();
    for step in 0..300 {
        run.act(|playback| playback.drag_held(0, [1.8 + f64::from(step) / 701.0, 2.0]).unwrap());
    }
    assert!(run.link(&text).len() < plain + 60);
}

#[test]
fn however_a_run_was_reached_its_link_gives_the_same_bits_graphs_and_table() {
    let heap = "gravity = [0, -9.81]\nrestitution = 0.3\nview = [[0, 0], [4, 3]]\nbox = {left = 0, right = 1, floor = 0}
        fill = [{count = 40, radius = 0.06, region = [[0, 0], [1, 1]], speed = 0.1}]";
    let texts =
        ["two-balls", "glancing", "cradle", "backspin"].map(|name| gallery_scene(name).text().to_owned());
    for seed in 0..15 {
        let text = texts.get(seed % 5).map_or(heap, String::as_str);
        let (mut run, mut random) = (Run::to(text, 0.0), Pcg64::seed_from_u64(seed as u64));
        let mut share = || f64::from(random.next_u32()) / f64::from(u32::MAX);
        for step in 0..30 {
            let (now, is_held) = (run.playback.world().time(), run.playback.world().balls()[0].is_held);
            let place = [4.0 * share(), 3.0 * share()];
            match (share() * 9.0) as u32 {
                0 => run.playback.seek((share() * 30.0).round() / 10.0),
                1 if text != heap => run.playback.next_impact(),
                2 => run.playback.previous_impact(),
                3 | 4 if is_held => run.act(|playback| playback.drag_held(0, place).unwrap()),
                3 => run.act(|playback| playback.grab(0).unwrap()),
                5 => run.act(|playback| playback.release().unwrap()),
                6 => run.playback.play_to(now + if text == heap { 0.2 } else { 5.0 }, share() < 0.3),
                _ => run.playback.play_to(now + 0.1 * share(), false),
            }
            run.finish();
            if step % 3 == 2 {
                assert!(Run::of_link(&run.link(text)).outputs() == run.outputs(), "seed {seed}, step {step}");
            }
        }
    }
}
