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
    ] {
        assert_eq!(Tracks::read(table), Tracks::read(CLEAN), "{table}");
    }
    let summary = Tracks::read(CLEAN).unwrap().summary(editor(PAIR).draft().world(), &english());
    assert_eq!(summary, "3 points over 1 s, for A.");
}

#[test]
fn a_table_that_cannot_be_read_is_refused_with_the_cause() {
    let long: String = (0..10_001).map(|time| format!("{time},0,0\n")).collect();
    for (table, cause) in [
        ("a,b\n1,2\n2,3", "No row has the headings"),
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
