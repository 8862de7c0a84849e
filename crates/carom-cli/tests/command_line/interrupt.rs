use std::process::{Child, Command, Stdio};
use std::time::Duration;

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::Folder;

/// Waits until a command that would never end has started its files.
fn start(folder: &Folder, mut command: Command) -> Child {
    // The tests may have been started with SIGINT ignored, which a child inherits. A handler here undoes that.
    signal_hook::flag::register_conditional_default(libc::SIGINT, std::sync::Arc::new(true.into())).unwrap();
    let before = folder.files().len();
    let mut child = command.spawn().unwrap();
    while folder.files().len() == before {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(200));
    child
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -s {signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn stop(folder: &Folder, arguments: &str, signal: &str) -> std::process::Output {
    let child = start(folder, folder.command(arguments));
    send(signal, &child);
    child.wait_with_output().unwrap()
}

#[test]
fn interrupted_run_leaves_whole_files_and_a_snapshot_that_resumes() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let run = "run gas --until 1e6 --save s.json --trajectory t.parquet --every 0.5 --events e.csv";
        let output = stop(&folder, run, signal);
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stderr).contains("`carom run s.json --until 1000000`"));
        assert_eq!(folder.files(), ["e.csv", "s.json", "t.parquet"]);

        let parquet = SerializedFileReader::try_from(&*folder.0.path().join("t.parquet")).unwrap();
        assert_eq!(parquet.metadata().file_metadata().num_rows() % 400, 0);
        let later = folder.numbers("e.csv", "time").last().unwrap_or(&0.0) + 1.0;
        assert_eq!(
            folder.json(&format!("run s.json --until {later}")),
            folder.json(&format!("run gas --until {later}"))
        );
    }
}

#[test]
fn absurd_work_can_be_interrupted() {
    let scene =
        "box = { left = 0, right = 1 }\n[[ball]]\nposition = [0.5, 0]\nvelocity = [1e12, 0]\nradius = 0.1";
    let folder = Folder::new().with("s.toml", scene);
    assert_eq!(stop(&folder, "run s.toml --save s.json", "INT").status.code(), Some(130));
}

#[test]
fn killed_run_leaves_an_earlier_snapshot_as_it_was() {
    let folder = Folder::new();
    folder.ok("run gas --until 1 --save s.json");
    let before = folder.read("s.json");
    stop(&folder, "run s.json --until 1e6 --save s.json", "KILL");
    assert_eq!(folder.read("s.json"), before);
}

#[test]
fn interrupted_sweep_keeps_the_runs_that_ended() {
    let scene = "box = { left = 0, right = 1 }\n[[ball]]\nposition = [0.5, 0]\nradius = 0.1";
    let folder = Folder::new().with("s.toml", scene);
    let output =
        stop(&folder, "sweep s.toml --vary ball.0.velocity.x=1,1e12,2 --threads 2 --out r.csv", "INT");
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(folder.numbers("r.csv", "run"), [0.0, 2.0]);
}

/// A limit on the size of files stands in for the disk.
#[test]
fn full_disk_leaves_an_earlier_snapshot_as_it_was() {
    let folder = Folder::new();
    folder.ok("run gas --until 1 --save s.json");
    let before = folder.read("s.json");
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" run s.json --until 2 --save s.json";
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_carom")]).current_dir(&folder.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert_eq!((folder.read("s.json"), folder.files().len()), (before, 1));
}

#[test]
fn closed_pipe_costs_no_snapshot() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = folder.command("run gas --until 1 --json --save s.json").stdout(writer).status().unwrap();
    assert!(status.success());
    assert_eq!(folder.json("run s.json --until 1"), folder.json("run gas --until 1"));
}

#[test]
fn hangup_stops_a_run_unless_it_is_ignored() {
    // The tests may themselves run under `nohup`, and a shell cannot undo that. A handler here does.
    signal_hook::flag::register_conditional_default(libc::SIGHUP, std::sync::Arc::default()).unwrap();
    let folder = Folder::new();
    assert_eq!(stop(&folder, "run gas --until 1e6 --save s.json", "HUP").status.code(), Some(130));
    assert_eq!(folder.files(), ["s.json"]);

    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_carom")).args("run gas --until 1e6 --save t.json".split(' '));
    command.current_dir(&folder.0).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = start(&folder, command);
    send("HUP", &child);
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(child.try_wait().unwrap(), None);
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn ignored_interrupt_stays_ignored() {
    let (folder, mut shell) = (Folder::new(), Command::new("sh"));
    let script = "trap '' INT; exec \"$0\" run gas --until 1e6 --save s.json";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_carom")]).current_dir(&folder.0).stderr(Stdio::null());
    let mut child = start(&folder, shell);
    send("INT", &child);
    std::thread::sleep(Duration::from_millis(500));
    assert_eq!(child.try_wait().unwrap(), None);
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

/// The one sample has 4e9 pairs in reach, so a run that waited for it would write its file.
#[test]
fn slow_sample_is_given_up() {
    let scene = "box = { left = 0, right = 1000, floor = 0, ceiling = 1000, periodic = true }\n\
        fill = [{ count = 100000, radius = 0.5, speed = 1 }]";
    for every in ["", " --every 1"] {
        let folder = Folder::new().with("s.toml", scene).with("g.csv", "earlier");
        let run = format!("run s.toml --until 0 --rdf g.csv --reach 500 --save s.json{every}");
        let output = stop(&folder, &run, "TERM");
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stderr).contains("g.csv is not written"));
        assert_eq!(folder.read("g.csv"), "earlier");
        assert_eq!(folder.files(), ["g.csv", "s.json", "s.toml"]);
    }
}

#[test]
fn interrupted_picture_leaves_the_earlier_one_and_no_draft() {
    let commands = [
        ("render gas --at 1e6 --out p.png", "p.png"),
        ("render gas --until 500 --out p.gif", "p.gif"),
        ("explain gas --impact 1000000000 --until 1e9 --out p.svg", "p.svg"),
    ];
    for (command, name) in commands {
        let folder = Folder::new().with(name, "earlier");
        assert_eq!(stop(&folder, command, "TERM").status.code(), Some(130));
        assert_eq!((folder.files(), &*folder.read(name)), (vec![name.to_owned()], "earlier"));
    }
}

#[test]
fn interrupted_run_goes_on_to_the_unbroken_files() {
    let (broken, whole) = (Folder::new(), Folder::new());
    let files = "--every 0.5 --thermo t.csv --rdf g.csv --events e.jsonl --save s.json";
    let message = stop(&broken, &format!("run gas --until 1e6 {files}"), "INT").stderr;
    let message = String::from_utf8(message).unwrap();
    let time: f64 = message.split("t = ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    broken.ok(&format!("run s.json --until {} {files}", time + 1.0));
    whole.ok(&format!("run gas --until {} {files}", time + 1.0));
    assert_eq!(broken.files(), whole.files());
    for name in ["t.csv", "g.csv", "e.jsonl"] {
        assert!(broken.bytes(name) == whole.bytes(name), "{name}");
    }
}
