//! Undo, a reload, a link and a file each move the whole of a piece of work.

use carom_draw::Playback;
use carom_lab::link::{self, Setting};
use carom_lab::{Editor, Gallery, Kind, Saved, Tracks, Work, english};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{PAIR, editor, gallery_scene, view};

fn reloaded(editor: &Editor) -> Editor {
    let saved = Saved::read(&serde_json::to_string(&editor.save()).unwrap()).unwrap();
    let mut fresh = crate::editor("");
    fresh.restore(saved, &english());
    fresh
}

fn lift_first_ball(editor: &mut Editor, height: f64) {
    let mut playback = Playback::new(editor.draft().world().clone());
    playback.grab(0).unwrap();
    playback.move_held(0, [0.0, height]).unwrap();
    editor.end_gesture();
    editor.note_hand(playback.replay());
}

fn lay_ruler(editor: &mut Editor, x: f64) {
    let view = view(editor);
    editor.change_additions(None, |additions| {
        additions.instruments.lay(0, Some(view));
        additions.instruments.set(0, 0, &x.to_string(), &english()).unwrap();
    });
}

fn paste_data(editor: &mut Editor, rows: usize) {
    let table: String = (0..rows).map(|row| format!("{row},{},0\n", row as f64 / 7.0)).collect();
    let tracks = Tracks::read(&format!("t,x,y\n{table}")).unwrap();
    editor.change_additions(None, |additions| additions.data = Some(tracks.into()));
}

fn with_everything() -> Editor {
    let mut editor = editor(PAIR);
    lay_ruler(&mut editor, 0.25);
    paste_data(&mut editor, 5);
    lift_first_ball(&mut editor, 1.0);
    editor
}

/// Every version that Redo and Undo lead to.
fn within_reach(mut editor: Editor) -> Vec<Work> {
    while editor.can_undo_and_redo()[1] {
        editor.redo().unwrap();
    }
    let mut works = vec![editor.work()];
    while editor.can_undo_and_redo()[0] {
        editor.undo().unwrap();
        works.push(editor.work());
    }
    works
}

#[test]
fn undo_brings_back_the_hand_the_ruler_and_the_data_after_any_way_of_leaving_them() {
    let ways: [fn(&mut Editor); 4] = [
        |editor| editor.open(PAIR).unwrap(),
        |editor| editor.open("title = 'Other'").unwrap(),
        |editor| editor.set("/restitution", "0.1", &english()).unwrap(),
        |editor| editor.note_hand(Default::default()),
    ];
    for leave in ways {
        let mut editor = with_everything();
        let before = editor.work();
        leave(&mut editor);
        assert!(!editor.additions().hand.has_hand_moves());
        for mut editor in [reloaded(&editor), editor] {
            let revision = editor.revision();
            editor.undo().unwrap();
            assert_eq!(editor.work(), before);
            assert_ne!(editor.revision(), revision, "the run must start anew");
        }
    }
}

#[test]
fn a_comment_or_a_title_leaves_the_moves_of_the_hand() {
    let mut editor = with_everything();
    editor.retype(&format!("title = 'Mine'\n{PAIR}# Why?")).unwrap();
    assert_eq!(editor.additions(), with_everything().additions());
}

#[test]
fn no_version_of_random_work_is_ever_out_of_reach() {
    for seed in 0..20 {
        let (mut random, mut editor, mut made) = (Pcg64::seed_from_u64(seed), editor(PAIR), Vec::new());
        for step in 0..30 {
            let value = 0.01 * f64::from(step + 1);
            match random.next_u32() % 10 {
                0 => lift_first_ball(&mut editor, value),
                1 => editor.note_hand(Default::default()),
                2 => lay_ruler(&mut editor, value),
                3 => paste_data(&mut editor, step as usize + 2),
                4 => editor.change_additions(None, |additions| additions.data = None),
                5 => drop(editor.add(Kind::Peg, view(&editor))),
                6 => editor.open(PAIR).unwrap(),
                7 => editor.undo().unwrap(),
                8 => editor.redo().unwrap(),
                _ if editor.can_undo_and_redo() != [false; 2] => editor = reloaded(&editor),
                _ => {}
            }
            made.push(editor.work());
        }
        let reached = within_reach(editor);
        assert!(made.iter().all(|work| reached.contains(work)), "seed {seed}");
    }
}

#[test]
fn large_data_are_stored_once_and_leave_room_for_the_history() {
    let mut editor = editor(PAIR);
    paste_data(&mut editor, 10_000);
    let once = serde_json::to_string(&editor.save()).unwrap().len();
    (1..=20).for_each(|step| lay_ruler(&mut editor, f64::from(step)));
    assert!(serde_json::to_string(&editor.save()).unwrap().len() < once + 20_000);
    assert_eq!(within_reach(reloaded(&editor)), within_reach(editor));
}

#[test]
fn a_link_and_a_file_hold_the_whole_work() {
    let editor = with_everything();
    let (mut setting, additions) = (Setting::default(), editor.additions().clone());
    (setting.run, setting.instruments, setting.data) =
        (additions.hand, additions.instruments, additions.data);
    let file = link::write_file(PAIR, &setting);
    let from_windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    let link = link::encode_with(PAIR, &setting).unwrap();
    for opened in [link::decode_with(&link), link::read_file(&file), link::read_file(&from_windows)] {
        let ((text, setting), mut other) = (opened.unwrap(), crate::editor(""));
        other.open_with(&text, setting.additions()).unwrap();
        assert_eq!(other.work(), editor.work());
    }
    assert_eq!(&carom::Scene::parse(&file).unwrap(), crate::scene(&editor), "the file is a scene file too");
    for spoiled in [file.replace("work 3", "work 4"), file.replacen('{', "", 1)] {
        assert!(link::read_file(&spoiled).unwrap_err().say(&english()).contains("damaged, or needs a newer"));
    }
    assert_eq!(link::read_file("# Carom work by me\n").unwrap().0, "# Carom work by me\n");
}

#[test]
fn moving_the_sliders_of_a_gallery_scene_does_not_make_it_ones_own_and_anything_else_does() {
    let gallery = Gallery::default();
    for card in gallery.cards(&english()) {
        let mut editor = Editor::new(gallery_scene(card.name.unwrap()));
        for (index, slider) in crate::scene(&editor).sliders.clone().into_iter().enumerate() {
            let _ = editor.slide(index, slider.range[0].midpoint(slider.range[1]));
        }
        assert!(!editor.work().is_own(&gallery), "{card:?}");
    }
    let changes: [fn(&mut Editor); 4] = [
        |editor| editor.retype(&format!("{}# Why?", editor.text())).unwrap(),
        |editor| editor.add(Kind::Peg, view(editor)).unwrap(),
        |editor| lay_ruler(editor, 1.0),
        |editor| lift_first_ball(editor, 1.0),
    ];
    for change in changes {
        let mut editor = Editor::new(gallery_scene("head-on"));
        change(&mut editor);
        assert!(editor.work().is_own(&gallery));
    }
}

#[test]
fn a_summary_tells_two_versions_of_a_scene_apart() {
    let mut editor = Editor::new(gallery_scene("head-on"));
    editor.set("/ball/0/mass", "3", &english()).unwrap();
    editor.add(Kind::Peg, view(&editor)).unwrap();
    lay_ruler(&mut editor, 1.0);
    let summary = editor.work().summary(&Gallery::default(), &english());
    assert_eq!([summary.title, summary.details], ["Head on", "Mass of A: 3 kg · Obstacles: 1 · instruments"]);
}
