use carom_lab::{Editor, Tracks, english};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{PAIR, editor, gallery_scene, scene};

const CLEAN: &str = "t,x,y\n0,0.5,1.25\n0.5,1.5,0.75\n1,2.5,0.25\n";

#[test]
fn a_table_is_read_as_people_save_it() {
    for table in [
        "mass A\nt\tx\ty\tv_{x}\n0.000000E0\t5.000000E-1\t1.250000E0\t\n5.0E-1\t1.5E0\t7.5E-1\t2\n1E0\t2.5E0\t2.5E-1\t\n",
        "\u{feff}Drop 3;;\r\n\r\nZeit (s);X (m);Y (m)\r\n0;0,5;1,25\r\n;;\r\n0,5;1,5;0,75\r\n1;2,5;0,25\r\n",
        "frame,y [cm],x [cm],Time [ms]\n1,125,50,2000\n2,,,2250\n3,75,150,2500\n4,25,250,3000",
        "# t x y\n0   0.5  1.25\n0.5 1.5  0.75\n1   2.5  0.25",
        "t,x,y\ns,m,m\n0,0.5,1.25\n0.5,1.5,0.75\n1,2.5,0.25",
        "t,x,y\n0,\"0,5\",\"1,25\"\n\"0,5\",\"1,5\",\"0,75\"\n1,\"2,5\",\"0,25\"",
        CLEAN.trim_start_matches("t,x,y\n"),
        "Drop 3, 12 May\n0,0.5,1.25\n0.5,1.5,0.75\n1,2.5,0.25",
        "Second drop of the ball\n0 0,5 1,25\n0,5 1,5 0,75\n1 2,5 0,25",
        "(s) (cm) (mm)\n0 50 1250\n0.5 150 750\n1 250 250",
        "s;cm;mm\n0;50;1250\n0,5;150;750\n1;250;250",
        "# t y x\n0\t1.25\t0.5\n# a remark\n0.5\t0.75\t1.5\n1\t0.25\t2.5",
        "x position (m) y position (m) t (s)\n0.5  1.25  0\n1.5  0.75  0.5\n2.5  0.25  1",
        "t,x,y\n0,0.5,1.25\n0.5,1.5,0.75\nt,x,y\n1,2.5,0.25",
        "t_ms, x_cm, y_mm\n0, 50, 1250\n500, 150, 750\n1000, 250, 250",
        "Elapsed time (s)\tx (m)\ty (m)\tvx (m/s)\n0\t0.5\t1.25\t2\n0.5\t1.5\t0.75\t2\n1\t2.5\t0.25\t2",
        "Elapsed time (s) x (m) y (m) vx (m/s)\n0 0.5 1.25 2\n0.5 1.5 0.75 2\n1 2.5 0.25 2",
        "\"VideoAnalysis: Time (s)\",\"VideoAnalysis: X (m)\",\"VideoAnalysis: Y (m)\"\n0,0.5,1.25\n0.5,1.5,0.75\n1,2.5,0.25",
        "Time (s), a_x, Distance (m), Height (m), Note\n0,9,0.5,1.25,start\n0.5,9,1.5,0.75,\n1,9,2.5,0.25,end",
    ] {
        let points = Tracks::read(table).map(|tracks| tracks.points().to_vec());
        let clean = [(0.0, 0.5, 1.25), (0.5, 1.5, 0.75), (1.0, 2.5, 0.25)];
        assert_eq!(
            points,
            Ok(vec![clean.map(|(time, x, y)| (time, [Some(x), Some(y)])).to_vec()]),
            "{table}"
        );
    }
    let summary = Tracks::read(CLEAN).unwrap().summary(editor(PAIR).draft().world(), &english());
    assert_eq!(summary, "3 points over 1 s, for A.");
}

#[test]
fn a_table_that_cannot_be_read_is_refused_with_the_cause() {
    let long: String = (0..10_001).map(|time| format!("{time},0,0\n")).collect();
    for (table, cause) in [
        ("a,b\nc,d", "No columns of times and places"),
        ("t,vx\n1,2\n2,3", "No columns of times and places"),
        ("t,x_px\n0,1\n1,2", "Line 1: The unit \"px\""),
        ("t,x (px)\n0,1\n1,2", "Line 1: The unit \"px\""),
        ("t,x\n0,1\n\n1,far", "Line 4: \"far\" is not a number"),
        ("t,x\n1,1\n0,2", "Line 3: Each row needs a time"),
        ("t;x\n0;1,250\n1;2,500", "Line 2: 1,250 could mean two numbers"),
        ("t,x\n0,0,1,5\n0,5,2,5", "Line 2: This row's cells"),
        ("t,x\n0,1", "There are too few points"),
        (&long, "The table has more than the limit of 10000 rows"),
    ] {
        let problem = Tracks::read(table).unwrap_err().say(&english());
        assert!(problem.starts_with(cause), "{problem}");
    }
}

/// The height over the floor at `time` of a ball that is dropped from 1 m.
fn bouncing_height(mut time: f64, restitution: f64) -> f64 {
    let mut speed = (2.0f64 * 9.81).sqrt();
    time += speed / 9.81;
    while time > 2.0 * speed / 9.81 {
        if speed < 1e-3 {
            return 0.0;
        }
        time -= 2.0 * speed / 9.81;
        speed *= restitution;
    }
    speed * time - 0.5 * 9.81 * time * time
}

/// Evenly spread, within 3 mm.
fn noise(random: &mut Pcg32) -> f64 {
    0.006 * (f64::from(random.next_u32()) / f64::from(u32::MAX) - 0.5)
}

#[test]
fn a_filmed_bounce_gives_its_restitution_wherever_the_origin_is() {
    let mut random = Pcg32::new(1, 1);
    for (restitution, origin) in [(0.8, 0.0), (0.55, -1.0), (0.9, 7.0), (0.7, 0.03)] {
        let row = |frame: u32| {
            let time = f64::from(frame) / 30.0;
            format!(
                "{time},{},{}\n",
                0.2 + noise(&mut random),
                origin + bouncing_height(time, restitution) + noise(&mut random)
            )
        };
        let mut tracks = Tracks::read(&(0..42).map(row).collect::<String>()).unwrap();
        let mut editor = Editor::new(gallery_scene("one-ball"));
        let fit = tracks.fit(editor.draft().world()).unwrap();
        assert!(
            (fit.restitution - restitution).abs() < 4.0 * fit.error && fit.error < 0.003,
            "{restitution}: {fit:?}"
        );
        // The noise has a root mean square of 3 mm / √3.
        assert!((0.0012..0.0022).contains(&fit.miss), "{fit:?}");
        tracks.apply(&fit, &mut editor).unwrap();
        assert!((scene(&editor).restitution - fit.restitution).abs() < 1e-6);
    }
}

#[test]
fn two_tracks_give_the_restitution_of_their_impact() {
    // 2 kg at 2 m/s meets 1 kg after 0.75 s. With e = 0.8 they leave at 0.8 and 2.4 m/s.
    let row = |frame: u32| {
        let time = f64::from(frame) / 20.0;
        let since = (time - 0.75).max(0.0);
        format!("{time},{},{}\n", 2.0 * time - 1.2 * since, 2.0 + 2.4 * since)
    };
    let tracks = Tracks::read(&format!("t,x_A,x_B\n{}", (0..30).map(row).collect::<String>())).unwrap();
    let fit = tracks.fit(editor(PAIR).draft().world()).unwrap();
    assert!((fit.restitution - 0.8).abs() < 1e-5, "{fit:?}");
}

#[test]
fn data_without_a_bounce_give_no_restitution() {
    let fall: String = (0..12)
        .map(|frame| f64::from(frame) / 30.0)
        .map(|time| format!("{time},0,{}\n", 1.0 + bouncing_height(time, 1.0)))
        .collect();
    let problem = Tracks::read(&fall).unwrap().fit(gallery_scene("one-ball").world()).unwrap_err();
    assert!(problem.say(&english()).contains("need a bounce"));
}

/// A film of `seconds` at 30 frames a second, as rows of the time and what `place` makes of it, with noise.
fn film(seconds: u32, seed: u64, place: impl Fn(f64) -> [f64; 2]) -> String {
    let mut random = Pcg32::new(seed, 1);
    let row = |frame: u32| {
        let time = f64::from(frame) / 30.0;
        let [x, y] = place(time).map(|value| value + noise(&mut random));
        format!("{time},{x},{y}\n")
    };
    (0..30 * seconds).map(row).collect()
}

fn refusal(table: &str, scene: &str) -> String {
    Tracks::read(table).unwrap().fit(gallery_scene(scene).world()).unwrap_err().say(&english())
}

#[test]
fn a_ball_that_is_held_first_or_rolls_on_afterwards_gives_its_restitution() {
    let mut far_off = 0;
    for seed in 0..24 {
        let restitution = [0.78, 0.5, 0.88][seed as usize % 3];
        let (held, drift) = ([0.0, 0.3, 0.517, 1.0][seed as usize / 3 % 4], [0.0, 0.6][seed as usize / 12]);
        let table = film(6, seed, |time| {
            let flown = (time - held).max(0.0);
            [0.4 + drift * flown, bouncing_height(flown, restitution)]
        });
        let (mut tracks, mut editor) =
            (Tracks::read(&table).unwrap(), Editor::new(gallery_scene("one-ball")));
        let fit = tracks.fit(editor.draft().world()).unwrap_or_else(|problem| panic!("{seed}: {problem:?}"));
        assert!((fit.restitution - restitution).abs() < 0.004, "{seed}: {fit:?}");
        far_off += usize::from((fit.restitution - restitution).abs() > 3.0 * fit.error);
        tracks.apply(&fit, &mut editor).unwrap();
    }
    assert!(far_off <= 1, "{far_off} fits miss by more than three of their standard errors");
}

#[test]
fn data_whose_y_points_down_are_refused_until_that_is_said() {
    let table = film(2, 1, |time| [0.4, 1.5 - bouncing_height(time, 0.78)]);
    assert!(refusal(&table, "one-ball").contains("only if their y points down"));
    let mut tracks = Tracks::read(&table).unwrap();
    tracks.set_reversed(1, true);
    let fit = tracks.fit(gallery_scene("one-ball").world()).unwrap();
    assert!((fit.restitution - 0.78).abs() < 0.004, "{fit:?}");
}

#[test]
fn data_in_unnamed_centimetres_are_refused_until_their_unit_is_chosen() {
    let table = film(2, 1, |time| [40.0, 100.0 * bouncing_height(time, 0.78)]);
    assert!(refusal(&table, "one-ball").starts_with("No run of this scene fits"));
    let mut tracks = Tracks::read(&table).unwrap();
    (1..3).for_each(|column| tracks.set_unit(column, "cm").unwrap());
    let fit = tracks.fit(gallery_scene("one-ball").world()).unwrap();
    assert!((fit.restitution - 0.78).abs() < 0.001, "{fit:?}");
}

#[test]
fn a_ball_in_the_way_is_named_and_a_wrong_gravity_is_no_fit() {
    let table = film(2, 1, |time| [1.82, 0.2 + bouncing_height(time, 0.78)]);
    assert!(refusal(&table, "two-balls").contains("other balls, such as B"));
    let slow_motion = film(3, 1, |time| [0.4, bouncing_height(time / 1.5, 0.78)]);
    assert!(refusal(&slow_motion, "one-ball").starts_with("No run of this scene fits"));
}

#[test]
fn how_the_columns_were_read_is_shown_and_can_be_changed() {
    let mut tracks = Tracks::read("Clock,Height (cm),Lap\n1,50,10\n2,30,20\n3,40,40").unwrap();
    let read = |tracks: &Tracks| -> Vec<String> {
        tracks
            .columns(&english())
            .iter()
            .map(|each| format!("{}: {} {}", each.name, each.role, each.unit))
            .collect()
    };
    assert_eq!(read(&tracks), ["Clock: time s", "Height (cm): y cm", "Lap: unused "]);
    assert!(tracks.set_role(1, "time").is_err() && tracks.set_role(1, "unused").is_err());
    tracks.set_role(2, "time").unwrap();
    tracks.set_unit(2, "ms").unwrap();
    tracks.set_reversed(1, true);
    tracks.set_role(0, "x").unwrap();
    assert_eq!(read(&tracks), ["Clock: x m", "Height (cm): y cm", "Lap: time ms"]);
    let (time, [x, y]) = tracks.points()[0][2];
    crate::assert_near(&[time, x.unwrap(), y.unwrap()], &[0.03, 3.0, -0.4]);
}

#[test]
fn data_that_the_first_release_stored_still_open() {
    let stored = r#"{"tracks":[[[0.0,[null,1.0]],[0.5,[null,0.25]]]],"first_ball":0,"origin":[0.0,0.0]}"#;
    let mut tracks: Tracks = serde_json::from_str(stored).unwrap();
    tracks.set_reversed(1, true);
    assert_eq!(tracks.points(), [[(0.0, [None, Some(-1.0)]), (0.5, [None, Some(-0.25)])]]);
}

#[test]
fn after_a_fit_to_a_drop_the_ball_keeps_the_square_of_the_restitution_of_its_height() {
    for held in [0.0, 0.517] {
        let table = film(3, 1, |time| {
            let flown = (time - held).max(0.0);
            [1.0 + 0.2 * flown, 0.2 + bouncing_height(flown, 0.78)]
        });
        let (mut tracks, mut editor) =
            (Tracks::read(&table).unwrap(), Editor::new(gallery_scene("one-ball")));
        let fit = tracks.fit(editor.draft().world()).unwrap();
        tracks.apply(&fit, &mut editor).unwrap();
        let playback = carom_draw::Playback::new(editor.draft().world().clone());
        let results =
            carom_lab::Results::default().list(&playback, &carom_lab::Visibility::ALL, None, &english());
        let share: f64 = results[1].text.trim_end_matches([' ', '%']).parse().unwrap();
        assert!((share - 100.0 * fit.restitution * fit.restitution).abs() < 0.01, "{share} for {fit:?}");
    }
}

#[test]
fn a_ball_that_was_thrown_down_keeps_its_speed_after_a_fit() {
    let table = film(2, 1, |time| [1.0, 0.2 + bouncing_height(time + 0.2, 0.78)]);
    let (mut tracks, mut editor) = (Tracks::read(&table).unwrap(), Editor::new(gallery_scene("one-ball")));
    let fit = tracks.fit(editor.draft().world()).unwrap();
    tracks.apply(&fit, &mut editor).unwrap();
    assert!((scene(&editor).balls[0].velocity[1] + 9.81 * 0.2).abs() < 0.05, "{fit:?}");
}

#[test]
fn a_single_wild_point_is_named() {
    // The 21st point, at 2/3 s, has lost its decimal point.
    let slip = |time: f64| if time == 20.0 / 30.0 { 10.0 } else { 1.0 };
    let table = film(2, 1, |time| [1.0, slip(time) * (0.2 + bouncing_height(time, 0.78))]);
    assert!(refusal(&table, "one-ball").starts_with("Point number 21 lies far"));
}
