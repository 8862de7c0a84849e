use std::process::Command;
use std::time::Duration;

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::Desk;

/// Sends `signal` to a run that would never end, once it has started its files.
fn stop(desk: &Desk, arguments: &str, signal: &str) -> std::process::Output {
    let before = desk.files().len();
    let mut child = desk.command(arguments).spawn().unwrap();
    while desk.files().len() == before {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(200));
    let kill = format!("kill -s {signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    child.wait_with_output().unwrap()
}

#[test]
fn interrupted_run_leaves_whole_files_and_a_snapshot_that_resumes() {
    for signal in ["INT", "TERM"] {
        let desk = Desk::new();
        let run = "run gas --until 1e6 --save s.json --trajectory t.parquet --every 0.5 --events e.csv";
        let output = stop(&desk, run, signal);
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stderr).contains("`carom run s.json --until 1000000`"));
        assert_eq!(desk.files(), ["e.csv", "s.json", "t.parquet"]);

        let parquet = SerializedFileReader::try_from(&*desk.0.path().join("t.parquet")).unwrap();
        assert_eq!(parquet.metadata().file_metadata().num_rows() % 400, 0);
        let later = desk.numbers("e.csv", "time").last().unwrap_or(&0.0) + 1.0;
        assert_eq!(
            desk.json(&format!("run s.json --until {later}")),
            desk.json(&format!("run gas --until {later}"))
        );
    }
}

#[test]
fn absurd_work_can_be_interrupted() {
    let scene =
        "box = { left = 0, right = 1 }\n[[ball]]\nposition = [0.5, 0]\nvelocity = [1e12, 0]\nradius = 0.1";
    let desk = Desk::new().with("s.toml", scene);
    assert_eq!(stop(&desk, "run s.toml --save s.json", "INT").status.code(), Some(130));
}

#[test]
fn killed_run_leaves_an_earlier_snapshot_as_it_was() {
    let desk = Desk::new();
    desk.ok("run gas --until 1 --save s.json");
    let before = desk.read("s.json");
    stop(&desk, "run s.json --until 1e6 --save s.json", "KILL");
    assert_eq!(desk.read("s.json"), before);
}
