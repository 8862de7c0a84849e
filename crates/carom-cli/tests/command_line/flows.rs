//! Sources, gates, sinks and obstacles that move.

use crate::Folder;

/// Ball k appears at k / 2 s, crosses the gate 1.25 s later, and is taken after 3 s.
const STREAM: &str = "source = [{ position = [0, 0], velocity = [1, 0], radius = 0.1, rate = 2, count = 3 }]
    gate = [{ points = [[1.25, -1], [1.25, 1]] }]\nsink = [{ region = [[3, -1], [4, 1]] }]
    peg = [{ position = [0, 5], radius = 1, spin = 2 }]";

#[test]
fn passages_are_written_at_their_times_also_across_a_snapshot() {
    let folder = Folder::new().with("s.toml", STREAM);
    let report = folder.ok("run s.toml --until 5 --passages p.csv");
    assert_eq!(folder.numbers("p.csv", "time"), [0.0, 0.5, 1.0, 1.25, 1.75, 2.25, 3.0, 3.5, 4.0]);
    assert_eq!(folder.numbers("p.csv", "ball"), [0.0, 1.0, 2.0].repeat(3));
    assert_eq!(folder.rows("p.csv")[3]["kind"], "forward");
    for line in ["turned by 10 rad", "given 3 balls", "taken 3 balls", "3 forward and 0 backward"] {
        assert!(report.contains(line), "{report}");
    }
    for format in ["csv", "jsonl"] {
        folder.ok(&format!("run s.toml --until 5 --passages whole.{format}"));
        folder.ok(&format!("run s.toml --until 1 --passages parts.{format} --save half.json"));
        folder.ok(&format!("run half.json --until 5 --passages parts.{format}"));
        assert_eq!(folder.read(&format!("parts.{format}")), folder.read(&format!("whole.{format}")));
    }
}

#[test]
fn a_run_ends_when_a_gate_or_a_sink_fires() {
    let folder = Folder::new().with("s.toml", STREAM);
    assert_eq!(folder.json("run s.toml --until-passage gate.0")["time"], 1.25);
    let summary = folder.json("run s.toml --until-passage Sink");
    assert_eq!((summary["time"].as_f64(), summary["sinks"][0]["count"].as_u64()), (Some(3.0), Some(1)));
    folder.assert_refused("run s.toml --until-passage gate.1", &["source 0, sink 0, gate 0"]);
    folder.assert_refused("run two-balls --until-passage sink", &["no source, sink or gate"]);
}

#[test]
fn a_ball_keeps_its_id_in_a_trajectory_while_others_come_and_go() {
    let folder = Folder::new().with("s.toml", STREAM);
    folder.ok("run s.toml --until 5 --every 0.4 --trajectory t.csv");
    let [times, ids, xs] = ["time", "ball", "x"].map(|column| folder.numbers("t.csv", column));
    assert!(
        times.len() > 20 && (0..times.len()).all(|row| (xs[row] - times[row] + ids[row] / 2.0).abs() < 1e-12)
    );
    for format in ["xyz", "dump", "gsd", "parquet"] {
        folder.ok(&format!("run s.toml --until 5 --every 0.4 --trajectory t.{format}"));
    }
}

#[test]
fn a_sweep_counts_what_has_passed() {
    let folder = Folder::new().with("s.toml", STREAM);
    folder.ok("sweep s.toml --vary source.0.rate=0.5,2 --until 4.5 --out t.csv");
    assert_eq!(folder.numbers("t.csv", "sink.0.count"), [1.0, 3.0]);
    assert_eq!(folder.numbers("t.csv", "gate.0.forward"), [2.0, 3.0]);
    assert_eq!(folder.numbers("t.csv", "peg.0.work"), [0.0, 0.0]);
}
