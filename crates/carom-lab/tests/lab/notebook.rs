use carom_draw::Playback;
use carom_draw::kit::Controls;
use carom_lab::{Axis, Bench, Gallery, LineFit, Notebook, Results, Trial, english};
use glam::DVec2;

use crate::{assert_near, gallery_scene};

fn record(notebook: &mut Notebook, bench: &Bench) -> usize {
    let playback = Playback::new(bench.draft().world().clone());
    notebook.record(Trial::of(bench, &playback, &mut Results::default(), &english())).unwrap()
}

#[test]
fn trials_give_a_straight_line_and_outlast_storage() {
    let (mut bench, mut notebook) = (Bench::new(gallery_scene("head-on")), Notebook::default());
    for mass in [0.5, 1.0, 3.0, 4.0] {
        bench.editor.slide(1, mass).unwrap();
        record(&mut notebook, &bench);
    }
    notebook.delete(0, Some(1));
    let notebook: Notebook = serde_json::from_str(&serde_json::to_string(&notebook).unwrap()).unwrap();
    let page = notebook.page(Some(0));
    let columns = page.text(&english()).columns;
    let axis = |heading: &str, transform: &str| {
        let mut axis = Axis::default();
        (axis.column, axis.transform) =
            (columns.iter().find(|column| column[1] == heading).unwrap()[0].clone(), transform.to_owned());
        axis
    };
    // vB = 2 mA u / (mA + mB), so 1 / vB = ½ + ½ mB.
    let fit = page
        .fit(&[axis("Mass of B (kg)", ""), axis("Velocity x of B after impact 1 (m/s)", "inverse")])
        .unwrap();
    assert_near(&[fit.slope, fit.intercept], &[0.5, 0.5]);
    assert_eq!(page.csv(&english()).lines().nth(2), Some("2,1,3,1,1,-0.5,0.5"));
}

#[test]
fn a_setting_without_a_slider_gets_a_column_once_it_changes() {
    let (mut bench, mut notebook) = (Bench::new(gallery_scene("head-on")), Notebook::default());
    record(&mut notebook, &bench);
    assert!(!notebook.page(Some(0)).csv(&english()).contains("Radius of A"));
    bench.editor.set("/ball/0/radius", "0.5", &english()).unwrap();
    record(&mut notebook, &bench);
    assert!(notebook.page(Some(0)).csv(&english()).contains("Radius of A"));
    assert_eq!(record(&mut notebook, &Bench::new(gallery_scene("recoil"))), 1);
}

#[test]
fn a_line_has_the_standard_errors_of_least_squares() {
    // Sxx = 5 and Sxy = 4. The residuals −0.3, 0.9, −0.9 and 0.3 give a variance of 1.8 / 2.
    let points = [[0.0, 0.0], [1.0, 2.0], [2.0, 1.0], [3.0, 3.0]].map(DVec2::from);
    let fit = LineFit::through(&points).unwrap();
    assert_near(&[fit.slope, fit.intercept], &[0.8, 0.3]);
    assert_near(&fit.errors.unwrap(), &[(0.9f64 / 5.0).sqrt(), (0.9f64 * (0.25 + 2.25 / 5.0)).sqrt()]);
    assert_eq!(LineFit::through(&points[..2]).unwrap().errors, None);
    assert_eq!(LineFit::through(&[points[0]; 3]), None);
}

/// The masses of B in the trials of Head on.
fn masses(notebook: &Notebook) -> Vec<String> {
    let page = notebook.page(notebook.page_of(&Bench::new(gallery_scene("head-on"))));
    page.text(&english()).rows.into_iter().map(|row| row[1].clone()).collect()
}

fn record_masses(notebook: &mut Notebook, masses: &[f64]) {
    let mut bench = Bench::new(gallery_scene("head-on"));
    for &mass in masses {
        bench.editor.slide(1, mass).unwrap();
        record(notebook, &bench);
    }
}

#[test]
fn undoing_a_deletion_keeps_what_was_recorded_since() {
    for row in [Some(0), None] {
        let mut notebook = Notebook::default();
        record_masses(&mut notebook, &[1.0, 2.0]);
        let deletion = notebook.delete(0, row).unwrap();
        record(&mut notebook, &Bench::new(gallery_scene("recoil")));
        record_masses(&mut notebook, &[3.0]);
        notebook.put_back(deletion);
        assert_eq!(masses(&notebook), ["1", "2", "3"]);
    }
}

#[test]
fn opening_saved_trials_twice_adds_them_once() {
    let [mut here, mut saved] = [Notebook::default(), Notebook::default()];
    record_masses(&mut here, &[1.0, 4.0]);
    record_masses(&mut saved, &[1.0, 1.0, 2.0]);
    for _ in 0..2 {
        here.merge(saved.clone());
        assert_eq!(masses(&here), ["1", "4", "1", "2"]);
    }
}

#[test]
fn a_page_keeps_its_plot_and_speaks_the_readers_language() {
    let (gallery, german) = (Gallery::default(), crate::german());
    for name in gallery.cards(&german).iter().map(|card| card.name.unwrap()) {
        let bench = Bench::new(gallery_scene(name));
        let playback = Playback::new(bench.draft().world().clone());
        let [in_english, in_german] = [&english(), &german].map(|words| {
            let mut notebook = Notebook::default();
            notebook.record(Trial::of(&bench, &playback, &mut Results::quick(), words)).unwrap();
            notebook.page(Some(0))
        });
        assert_eq!(
            in_english.translated(&gallery, &german).text(&german).columns,
            in_german.text(&german).columns
        );
    }
    let mut notebook = Notebook::default();
    record_masses(&mut notebook, &[1.0, 2.0]);
    let mut plot = notebook.page(Some(0)).text(&german).plot;
    assert_eq!(plot.axes[0].column, "B.mass");
    (plot.axes[0].column, plot.axes[1].transform, plot.fits) = ("A.mass".into(), "inverse".into(), true);
    notebook.set_plot(0, plot);
    let notebook: Notebook = serde_json::from_str(&serde_json::to_string(&notebook).unwrap()).unwrap();
    let plot = notebook.page(Some(0)).text(&german).plot;
    assert_eq!((&*plot.axes[0].column, &*plot.axes[1].transform, plot.fits), ("A.mass", "inverse", true));
}

#[test]
fn each_student_of_a_class_has_a_page_and_sees_no_other() {
    let (mut bench, mut notebook) = (Bench::new(gallery_scene("lesson-momentum")), Notebook::default());
    bench.course.follow(&bench.editor);
    for number in 0..30 {
        bench.course.begin(&number.to_string()).unwrap();
        record(&mut notebook, &bench);
    }
    let titles = notebook.titles(&bench, &Gallery::default(), &english());
    assert_eq!(titles, [(29, "Lesson: momentum on a line · 29".to_owned())]);
}

/// The cells under `heading`, after a trial of the scene as it is and one in which the hand has done `act`.
fn column_after(name: &str, heading: &str, act: impl Fn(&mut Playback)) -> Vec<String> {
    let (bench, mut notebook) = (Bench::new(gallery_scene(name)), Notebook::default());
    let mut playback = Playback::new(bench.draft().world().clone());
    for _ in 0..2 {
        notebook.record(Trial::of(&bench, &playback, &mut Results::quick(), &crate::german())).unwrap();
        act(&mut playback);
    }
    let text = notebook.page(Some(0)).translated(&Gallery::default(), &english()).text(&english());
    let at = text.columns.iter().position(|column| column[1] == heading);
    let at = at.unwrap_or_else(|| panic!("no {heading} in {:?}", text.columns));
    text.rows.into_iter().map(|row| row[at].clone()).collect()
}

#[test]
fn a_trial_has_the_place_where_the_hand_left_a_ball() {
    for is_rewound in [false, true] {
        let drag = |playback: &mut Playback| {
            playback.drag_held(0, [2.25, 2.0]).unwrap();
            if is_rewound {
                playback.rewind();
            }
        };
        assert_eq!(column_after("two-balls", "Position x of A (m)", drag), ["1.82", "2.25"]);
        assert_eq!(column_after("two-balls", "Position y of A (m)", drag), ["2.2", "2"]);
    }
}

#[test]
fn a_trial_has_the_live_controls() {
    let turn = |kind: &'static str, value: f64| {
        move |playback: &mut Playback| {
            Controls::new(playback.start(), Some(kind)).unwrap().turn(playback, 0, value).unwrap()
        }
    };
    assert_eq!(column_after("atmosphere", "Gravity (m/s²)", turn("gravity", 5.0)), ["9.81", "5"]);
    assert_eq!(column_after("hot-and-cold", "Left wall: kT (J)", turn("temperature", 6.0)), ["4", "6"]);
    assert_eq!(column_after("gas", "Gravity (m/s²)", turn("gravity", 2.0)), ["0", "2"]);
    assert_eq!(column_after("free-expansion", "Open ramp 0", turn("doors", 1.0)), ["0", "1"]);
}

#[test]
fn a_column_is_called_as_its_slider_is() {
    assert_eq!(column_after("atmosphere", "Mass of a blue ball (kg)", |_| {}), ["4", "4"]);
}
