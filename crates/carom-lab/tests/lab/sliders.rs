use carom_draw::kit::settings;
use carom_draw::{Playback, Words};
use carom_lab::{Editor, Gallery, Results, Visibility, english};

use crate::{PAIR, assert_near, editor, gallery_scene, scene};

fn results(editor: &Editor, words: &Words) -> Vec<String> {
    let playback = Playback::new(editor.draft().world().clone());
    Results::default()
        .list(&playback, &Visibility::ALL, None, words)
        .into_iter()
        .map(|result| result.text)
        .collect()
}

#[test]
fn a_slider_changes_the_results_at_once_and_is_undone_in_one_step() {
    let mut editor = Editor::new(gallery_scene("head-on"));
    assert_eq!(results(&editor, &english()), ["0 m/s", "1 m/s"]);
    [2.0, 3.0].into_iter().for_each(|mass| editor.slide(0, mass).unwrap());
    // (3 − 1) / (3 + 1), and 2 × 3 / (3 + 1).
    assert_eq!(results(&editor, &crate::german()), ["0,5 m/s", "1,5 m/s"]);
    editor.undo().unwrap();
    assert_eq!(scene(&editor).balls[0].mass, 1.0);
}

#[test]
fn turning_points_are_found_as_formulas_have_them() {
    let drop = "gravity = [0, -10]\nrestitution = 0.5\n[box]\nfloor = 0\n[[ball]]\nname = 'A'\nposition = [0, 5.25]\nradius = 0.25\n";
    let asked = [
        ("A.position.y", "top of A"),
        ("A.speed", "before 1"),
        ("time", "after 2"),
        ("A.speed", "after 900"),
    ];
    let asked: String =
        asked.map(|(of, when)| format!("[[result]]\nof = '{of}'\nwhen = '{when}'\n")).concat();
    assert_eq!(
        results(&editor(&format!("{drop}{asked}")), &english()),
        ["1.5 m", "10 m/s", "2 s", "not reached"]
    );
}

#[test]
fn a_moment_that_never_comes_does_not_hide_the_others() {
    let results_of = "[[result]]\nof = 'time'\nwhen = 'rest'\n[[result]]\nof = 'B.speed'\nwhen = 'after 1'\n";
    let endless =
        editor(&format!("{PAIR}[box]\nleft = -1\nright = 5\n{results_of}").replace("= 0.5 # half", "= 1"));
    assert_eq!(results(&endless, &english()), ["not reached", "4 m/s"]);
}

#[test]
fn quick_results_leave_a_far_moment_pending() {
    let mut editor = Editor::new(gallery_scene("pi"));
    let quick = |editor: &Editor| {
        Results::quick()
            .list(&Playback::new(editor.draft().world().clone()), &Visibility::ALL, None, &english())
            .remove(0)
    };
    assert_eq!(quick(&editor).text, "314");
    editor.set("/ball/1/mass", "1e6", &english()).unwrap();
    assert!(quick(&editor).is_pending);
    assert_eq!(results(&editor, &english()), ["3141"]);
}

#[test]
fn every_slider_of_the_gallery_works_at_both_ends_and_every_result_is_reached() {
    let (words, mut faults) = (english(), Vec::new());
    for card in Gallery::default().cards(&words) {
        let name = card.name.unwrap();
        assert!(card.topic.is_some(), "{name} has no topic");
        let start = Editor::new(gallery_scene(name));
        for setting in settings(scene(&start), &words) {
            let [low, high, _] = setting.range.unwrap_or_else(|| panic!("{name}: {}", setting.label));
            for value in [low, setting.value, high] {
                let mut editor = start.clone();
                let (outcome, results) = (editor.slide(setting.index, value), results(&editor, &words));
                let is_value = |text: &String| {
                    text == "none"
                        || text.contains(|letter: char| letter.is_ascii_digit()) && !text.contains('"')
                };
                let is_sound =
                    outcome.is_ok() && editor.draft().warnings().is_empty() && results.iter().all(is_value);
                if !(is_sound && (low..=high).contains(&value)) {
                    faults.push(format!("{name}, {} = {value}: {outcome:?} {results:?}", setting.label));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_velocity_is_typed_as_a_speed_and_an_angle() {
    let mut editor = editor(PAIR);
    editor.keep_on_line(false, crate::view(&editor)).unwrap();
    editor.set("/ball/0/angle", "30°", &english()).unwrap();
    editor.set("/ball/0/speed", "2", &english()).unwrap();
    assert_near(&scene(&editor).balls[0].velocity, &[3f64.sqrt(), 1.0]);
    assert!(editor.set("/ball/1/angle", "30", &english()).unwrap_err().say(&english()).contains("at rest"));
    let readout = carom_draw::readout(&Playback::new(editor.draft().world().clone()), &english());
    assert!(readout.iter().any(|[_, value]| value.ends_with("2 m/s at 30°")), "{readout:?}");
}
