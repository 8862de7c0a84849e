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

#[test]
fn interrupted_sweep_keeps_the_runs_that_ended() {
    let scene = "box = { left = 0, right = 1 }\n[[ball]]\nposition = [0.5, 0]\nradius = 0.1";
    let desk = Desk::new().with("s.toml", scene);
    let output = stop(&desk, "sweep s.toml --vary ball.0.velocity.x=1,1e12,2 --threads 2 --out r.csv", "INT");
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(desk.numbers("r.csv", "run"), [0.0, 2.0]);
}

/// A limit on the size of files stands in for the disk.
#[test]
fn full_disk_leaves_an_earlier_snapshot_as_it_was() {
    let desk = Desk::new();
    desk.ok("run gas --until 1 --save s.json");
    let before = desk.read("s.json");
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" run s.json --until 2 --save s.json";
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_carom")]).current_dir(&desk.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert_eq!((desk.read("s.json"), desk.files().len()), (before, 1));
}

#[test]
fn closed_pipe_costs_no_snapshot() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = desk.command("run gas --until 1 --json --save s.json").stdout(writer).status().unwrap();
    assert!(status.success());
    assert_eq!(desk.json("run s.json --until 1"), desk.json("run gas --until 1"));
}
