//! The files of a run that is resumed from a snapshot.

use std::time::{Duration, Instant};

use parquet::file::reader::SerializedFileReader;
use parquet::record::Row;

use crate::Folder;

const MIXTURE: &str = "box = { left = 0, right = 12, floor = 0, ceiling = 12, periodic = true }\n\
    fill = [{ count = 20, radius = 0.5, speed = 1, seed = 1 }, { count = 20, radius = 0.3, mass = 0.2, seed = 2 }]";
const TABLES: [&str; 9] =
    ["events", "thermo", "psi6", "speeds", "rdf", "msd", "vacf", "profile-x", "profile-y"];

fn mixture() -> Folder {
    Folder::new().with("scene.toml", MIXTURE)
}

/// Every table in this format, and the trajectory in that.
fn every_output(format: &str, trajectory: &str) -> String {
    let tables = TABLES.map(|name| format!("--{name} {name}.{format}")).join(" ");
    format!("{tables} --trajectory trajectory.{trajectory} --every 0.1 --bins 10 --save s.json")
}

/// All but the snapshot and any hidden draft.
fn results(folder: &Folder) -> Vec<String> {
    folder.files().into_iter().filter(|name| !name.starts_with('.') && name != "s.json").collect()
}

#[track_caller]
fn assert_same_files(a: &Folder, b: &Folder) {
    let rows = |folder: &Folder, name: &str| -> Vec<Row> {
        SerializedFileReader::try_from(&*folder.path(name)).unwrap().into_iter().map(Result::unwrap).collect()
    };
    assert_eq!(results(a), results(b));
    for name in results(a) {
        let is_same = if name.ends_with(".parquet") {
            rows(a, &name) == rows(b, &name)
        } else {
            a.bytes(&name) == b.bytes(&name)
        };
        assert!(is_same, "{name} differs");
    }
}

#[test]
fn every_file_goes_on_to_the_unbroken_one() {
    for outputs in [every_output("csv", "xyz"), every_output("parquet", "csv")] {
        let (broken, whole) = (mixture(), mixture());
        whole.ok(&format!("run scene.toml --until 6 {outputs}"));
        broken.ok(&format!("run scene.toml --until 0 {outputs}"));
        // On a sample, between two, and with nothing left to do.
        for until in [1.0, 2.55, 2.56, 6.0, 6.0] {
            broken.ok(&format!("run s.json --until {until} {outputs}"));
        }
        assert_same_files(&broken, &whole);
    }
}

#[test]
fn run_that_is_killed_again_and_again_ends_with_the_unbroken_files() {
    for outputs in [every_output("csv", "xyz"), every_output("csv", "parquet")] {
        let (broken, whole) = (mixture(), mixture());
        let command = |scene: &str| format!("run {scene} --until 20 --from 1 {outputs}");
        let start = Instant::now();
        whole.ok(&command("scene.toml"));
        let mut lifetime = start.elapsed() / 20;
        let mut kills = 0;
        loop {
            let scene = if broken.path("s.json").exists() { "s.json" } else { "scene.toml" };
            let mut child = broken.command(&format!("{} --save-every 0.75", command(scene))).spawn().unwrap();
            std::thread::sleep(lifetime);
            child.kill().unwrap();
            let output = child.wait_with_output().unwrap();
            if output.status.success() {
                break;
            }
            assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
            // Ever longer, so that the run gets through on any machine.
            lifetime = lifetime.mul_f64(1.05) + Duration::from_micros(137);
            kills += 1;
        }
        assert!(kills >= 3, "{kills}");
        // A kill in the middle of a Parquet footer leaves a copy of that file.
        for copy in
            results(&broken).iter().filter(|name| name.ends_with(".parquet") && name.split('.').count() > 2)
        {
            std::fs::remove_file(broken.path(copy)).unwrap();
        }
        assert_same_files(&broken, &whole);
    }
}

#[test]
fn files_that_are_ahead_of_the_snapshot_are_caught_up_with() {
    let (broken, whole) = (mixture(), mixture());
    let outputs = format!("{} --save-every 1", every_output("csv", "xyz"));
    whole.ok(&format!("run scene.toml --until 5 {outputs}"));
    broken.ok(&format!("run scene.toml --until 2 {outputs}"));
    let snapshot = broken.read("s.json");
    broken.ok(&format!("run s.json --until 3 {outputs}"));
    // As a kill leaves things, just before the snapshot is replaced and in the middle of a row.
    let thermo = broken.read("thermo.csv");
    let broken = broken.with("s.json", snapshot).with("thermo.csv", &thermo[..thermo.len() - 50]);
    broken.ok(&format!("run s.json --until 5 {outputs}"));
    assert_same_files(&broken, &whole);
}

#[test]
fn first_command_that_is_started_again_goes_on_from_its_last_save() {
    for outputs in [every_output("csv", "xyz"), every_output("parquet", "csv"), "--save s.json".to_owned()] {
        let (broken, whole) = (mixture(), mixture());
        let command =
            |scene: &str, until: f64| format!("run {scene} --until {until} {outputs} --save-every 1 --json");
        let expected = whole.ok(&command("scene.toml", 5.0));
        broken.ok(&command("scene.toml", 1.5));
        broken.warned(&command("scene.toml", 2.0), &["s.json has this same run at t = 1.5 s"]);
        broken.ok(&command("s.json", 3.0));
        for time in ["t = 3 s", "t = 5 s"] {
            assert_eq!(broken.warned(&command("scene.toml", 5.0), &[time]), expected);
        }
        assert_same_files(&broken, &whole);
    }
}

#[test]
fn long_run_keeps_the_results_that_it_cannot_go_on_with() {
    let command = |rest: &str| format!("run scene.toml --thermo t.csv --save s.json --save-every 1 {rest}");
    let other_scene = MIXTURE.replace("seed = 1", "seed = 3");
    for (scene, rest) in [
        (MIXTURE, "--until 2 --every 0.5"),
        (MIXTURE, "--until 4 --every 0.25"),
        (&other_scene, "--until 4 --every 0.5"),
    ] {
        let (folder, fresh) = (mixture(), Folder::new().with("scene.toml", scene));
        folder.ok(&command("--until 3 --every 0.5"));
        let earlier = [folder.read("t.csv"), folder.read("s.json")];
        let folder = folder.with("scene.toml", scene);
        folder.warned(&command(rest), &["t.1.csv", "s.1.json"]);
        assert_eq!([folder.read("t.1.csv"), folder.read("s.1.json")], earlier);
        fresh.ok(&command(rest));
        assert_eq!((folder.read("t.csv"), folder.files().len()), (fresh.read("t.csv"), 5));
    }
}

#[test]
fn run_whose_file_is_gone_starts_anew() {
    let (folder, command) =
        (mixture(), "run scene.toml --until 2 --every 1 --thermo t.csv --save s.json --save-every 1");
    folder.ok(command);
    std::fs::remove_file(folder.path("t.csv")).unwrap();
    folder.warned(command, &["s.1.json"]);
    assert_eq!(folder.numbers("t.csv", "time"), [0.0, 1.0, 2.0]);
}

#[test]
fn rows_that_a_resumed_run_does_not_repeat_are_kept() {
    let folder = Folder::new();
    folder.ok("run gas --until 1 --every 1 --thermo t.csv --save s.json");
    folder.ok("run s.json --until 4 --every 1 --thermo t.csv");
    folder.warned("run s.json --until 2 --every 1 --thermo t.csv", &["t.csv has rows", "t.1.csv"]);
    folder.warned("run s.json --until 2 --every 0.5 --thermo t.csv", &["t.2.csv"]);
    assert_eq!(folder.numbers("t.1.csv", "time"), [0.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(folder.numbers("t.2.csv", "time"), [0.0, 1.0, 2.0]);
    assert_eq!(folder.numbers("t.csv", "time"), [0.0, 1.0, 1.5, 2.0]);
}

#[test]
fn file_of_another_run_is_kept_under_another_name() {
    let folder = mixture();
    folder.ok("run gas --until 1 --every 1 --thermo t.csv --speeds v.csv --save s.json");
    folder.ok("run scene.toml --until 3 --every 1 --thermo t.csv --speeds v.csv");
    let others = [folder.read("t.csv"), folder.read("v.csv")];
    folder.warned("run s.json --until 2 --every 1 --thermo t.csv --speeds v.csv", &["t.1.csv", "v.1.csv"]);
    assert_eq!([folder.read("t.1.csv"), folder.read("v.1.csv")], others);
    assert_eq!(folder.numbers("t.csv", "time"), [1.0, 2.0]);
}

#[test]
fn new_name_or_other_settings_start_a_file_anew() {
    let folder = Folder::new();
    let samples = |name: &str| folder.numbers(name, "count").iter().sum::<f64>() / 400.0;
    folder.ok("run gas --until 3 --every 1 --speeds v.csv --events e.csv --save s.json");
    // Twice, since repeating a command loses nothing.
    for _ in 0..2 {
        folder.ok("run s.json --until 4 --every 1 --speeds w.csv --events f.csv");
    }
    assert_eq!((samples("w.csv"), folder.numbers("f.csv", "impact")[0]), (2.0, 1.0));
    folder.warned("run s.json --until 4 --every 1 --speeds v.csv --bins 7", &["v.1.csv"]);
    assert_eq!((samples("v.1.csv"), samples("v.csv")), (4.0, 2.0));
}

#[test]
fn sample_of_the_end_is_replaced_by_the_new_end() {
    let folder = Folder::new();
    folder.ok("run gas --until 1 --thermo t.csv --speeds v.parquet --save s.json");
    folder.ok("run s.json --until 3 --thermo t.csv --speeds v.parquet --save s.json --save-every 1");
    assert_eq!(folder.numbers("t.csv", "time"), [3.0]);
    assert_eq!(folder.files(), ["s.json", "t.csv", "v.parquet"]);
}

#[test]
fn refused_resume_changes_no_file() {
    let folder = Folder::new();
    folder.ok("run gas --until 2 --every 1 --thermo t.csv --save s.json");
    let (rows, snapshot) = (folder.read("t.csv"), folder.read("s.json"));
    folder.assert_refused(
        "run s.json --until 1 --every 1 --thermo t.csv --save s.json",
        &["cannot run to 1 s"],
    );
    let folder = folder.with("edited.json", snapshot.replace("\"intervals\":0", "\"intervals\":9"));
    folder.assert_refused("run edited.json --every 1 --thermo t.csv", &["edited.json", "damaged"]);
    assert_eq!((folder.read("t.csv"), folder.read("s.json")), (rows, snapshot));
}

#[test]
fn correlations_too_large_for_a_snapshot_are_refused_before_the_run() {
    let scene = "box = { left = 0, right = 900, floor = 0, ceiling = 900 }\nfill = [{ count = 120000, radius = 0.5 }]";
    let run = "run s.toml --every 1 --msd m.csv --vacf v.csv --lags 1000000000 --save s.json";
    Folder::new().with("s.toml", scene).assert_refused(run, &["--save", "lower --lags"]);
}

/// The file has every kind of output, after samples of 8 balls at 0, 0.5 and 1 s. Users store these, so renaming a
/// field of a measure must not change them.
#[test]
fn stored_outputs_go_on() {
    let folder = Folder::new()
        .with("s.json", include_str!("stored-outputs.json"))
        .with("msd.csv", "")
        .with("speeds.csv", "");
    folder.ok("run s.json --until 2 --every 0.5 --bins 2 --msd msd.csv --speeds speeds.csv");
    assert_eq!(folder.numbers("msd.csv", "origins"), [5.0, 4.0, 3.0, 2.0, 1.0]);
    assert_eq!(folder.numbers("speeds.csv", "count").iter().sum::<f64>(), 40.0);
}

#[test]
fn every_file_is_the_same_on_any_number_of_threads() {
    let scene = "box = { left = 0, right = 24, floor = 0, ceiling = 24, periodic = true }\n\
        fill = [{ count = 21000, radius = 0.05, speed = 1 }]";
    let outputs =
        "--thermo t.csv --msd m.csv --speeds v.csv --trajectory x.xyz --every 0.2 --save s.json --json";
    let (one, many) = (Folder::new().with("scene.toml", scene), Folder::new().with("scene.toml", scene));
    let expected = one.ok(&format!("run scene.toml --until 0.4 --threads 1 {outputs}"));
    many.ok(&format!("run scene.toml --until 0.2 --threads 5 {outputs}"));
    assert_eq!(many.ok(&format!("run s.json --until 0.4 --threads 2 {outputs}")), expected);
    assert_same_files(&one, &many);
    one.assert_refused("run scene.toml --threads 0", &["--threads", "1..=1024"]);
}
