use serde_json::{Value, json};

use crate::{Folder, HEAD_ON};

#[test]
fn json_has_the_state_at_the_given_time() {
    let result = Folder::new().with("s.toml", HEAD_ON).json("run s.toml --until 3");
    assert_eq!(result["time"], 3.0);
    assert_eq!(
        result["balls"][0],
        json!({"name": "=A", "position": [1.0, 0.0], "velocity": [0.0, 0.0], "spin": 0.0, "radius": 0.5, "mass": 1.0, "species": "balls"})
    );
    assert_eq!(result["balls"][1]["position"], json!([4.0, 0.0]));
    assert_eq!(
        result["energy"],
        json!({
            "initial": 0.5, "final": 0.5, "work": 0.0, "heat": 0.0, "lost": 0.0,
            "forms": {"kinetic": 0.5, "rotational": 0.0, "gravitational": 0.0, "spring": 0.0},
            "dissipated": {"impacts": 0.0, "friction": 0.0, "resistance": 0.0}, "error": 0.0
        })
    );
    assert_eq!((&result["momentum"], &result["temperature"]), (&json!([1.0, 0.0]), &json!(0.25)));
    assert_eq!(result["impacts"], json!({"pair": 1, "floor": 0, "wall": 0, "obstacle": 0, "joint": 0}));
    assert_eq!((&result["at_rest"], &result["pressure"]), (&json!(false), &Value::Null));
}

#[test]
fn run_ends_at_rest_or_after_ten_seconds() {
    let folder = Folder::new().with("s.toml", HEAD_ON);
    assert_eq!(folder.json("run s.toml")["time"], 10.0);
    let rest = folder.json("run one-ball");
    assert!(rest["at_rest"] == true && rest["time"].as_f64().unwrap() < 10.0);
    assert_eq!(rest["contacts"], json!([{"between": ["A", "floor"], "force": 9.81}]));
}

#[test]
fn printed_scene_runs_like_the_built_in_one() {
    let folder = Folder::new();
    let list = folder.ok("scenes");
    for name in ["two-balls", "one-ball", "cradle", "break", "pi", "gas", "brownian", "mixing", "cooling"] {
        assert!(list.lines().any(|line| line.starts_with(name) && line.ends_with('.')), "{name}");
        let piped = folder.pipe(&folder.ok(&format!("scenes {name}")), "run - --until 1 --json");
        assert_eq!(piped.out, folder.ok(&format!("run {name} --until 1 --json")));
    }
    folder.assert_refused("scenes gaz", &["\"gaz\"", "two-balls"]);
}

#[test]
fn events_list_each_impact() {
    let folder = Folder::new().with("s.toml", HEAD_ON);
    folder.ok("run s.toml --events e.jsonl");
    let impact: Value = serde_json::from_str(&folder.read("e.jsonl")).unwrap();
    assert_eq!((&impact["time"], &impact["contacts"][0]["impulse"]), (&json!(1.0), &json!(1.0)));
    folder.ok("run s.toml --events e.CSV");
    assert_eq!(
        folder.read("e.CSV").lines().skip(1).collect::<Vec<_>>(),
        [
            r#"1,1.0,pair,'=A,"B, ""the second""",1.5,0.0,1.0,0.0,-1.0,1.0,1.0,true,1.0,0.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,false,0.0,0.0,0.0,0.0,balls,balls,false,,0.0,0.0"#
        ]
    );
    assert_eq!(folder.json("run pi --until 1000 --events pi.csv"), folder.json("run pi --until 1000"));
    assert_eq!(folder.rows("pi.csv").len(), 314);
}

#[test]
fn ball_named_like_a_side_is_not_mistaken_for_it() {
    let scene = "box.right = 1\n[[ball]]\nname = 'right'\nposition = [0, 0]\nvelocity = [1, 0]\nradius = 0.5";
    let folder = Folder::new().with("s.toml", scene);
    folder.ok("run s.toml --events e.csv");
    assert_eq!(
        [folder.numbers("e.csv", "a_vx_after"), folder.numbers("e.csv", "b_vx_after")],
        [[-1.0], [0.0]]
    );
}

#[test]
fn snapshot_resumes_bit_for_bit_and_may_be_saved_over() {
    let folder = Folder::new();
    for scene in ["gas", "two-balls"] {
        folder.ok(&format!("run {scene} --until 0.7 --save s.json"));
        folder.ok("run s.json --until 1.3 --save s.json");
        assert_eq!(folder.json("run s.json --until 3"), folder.json(&format!("run {scene} --until 3")));
    }
    folder.assert_refused("run s.json --until 1 --save s.json", &["cannot run to 1 s", "from 1.3 s"]);
    let whole = folder.read("s.json");
    folder
        .with("cut.json", &whole[..whole.len() / 2])
        .assert_refused("run cut.json", &["cut.json", "damaged"]);
}

#[test]
fn csv_is_found_beside_its_scene_and_a_snapshot_does_without() {
    let folder = Folder::new().with("in/s.toml", "[[fill]]\ncsv = 'b.csv'");
    folder.assert_refused("run in/s.toml", &["in/s.toml:2:", "no file", "b.csv"]);
    let folder = folder.with("in/b.csv", "x;y;radius;vx\r\n0;0;0,5;2\r\n");
    folder.assert_refused("run in/s.toml --trajectory in/b.csv", &["already uses"]);
    folder.ok("run in/s.toml --until 1 --save s.json");
    let folder = folder.with("in/b.csv", b"x,y,radius,name\n0,0,1,\xe9");
    folder.assert_refused("run in/s.toml", &["b.csv", "UTF-8"]);
    assert_eq!(folder.json("run s.json --until 2")["balls"][0]["position"], json!([4.0, 0.0]));
}

#[test]
fn bad_input_exits_with_2_and_writes_nothing() {
    let folder = Folder::new()
        .with("bad.toml", "[[ball]]\nname = 'B'\nposition = [0, 0]\nradius = -0.2")
        .with("s.toml", HEAD_ON);
    folder.assert_refused("run bad.toml --save s.json", &["bad.toml:4: ball \"B\" has radius -0.2"]);
    folder.assert_refused("run gone.toml", &["gone.toml", "no such file"]);
    folder.assert_refused("run -", &["standard input", "empty"]);
    folder.assert_refused("run .", &["error: .:"]);
    folder.assert_refused("run gas --until -1 --events e.csv", &["-1 s"]);
    folder.assert_refused("run gas --until nan", &["NaN"]);
    folder.assert_refused("run gas --events e.txt", &["--events", ".jsonl"]);
    folder.assert_refused("run gas --events e.csv --save gone/s.json", &["cannot write gone/s.json"]);
    folder.assert_refused("run s.toml --save ./s.toml", &["already uses"]);
    folder.assert_refused("run gas --events a.csv --thermo a.csv", &["already uses"]);
    folder.assert_refused("run gas --fast", &["--fast"]);
}

#[test]
fn oversized_scene_is_refused() {
    let folder = Folder::new();
    std::fs::File::create(folder.0.path().join("huge.toml")).unwrap().set_len(65 << 20).unwrap();
    folder.assert_refused("run huge.toml", &["64 MiB"]);
}

#[test]
fn overlap_at_the_start_is_a_warning() {
    let outcome = Folder::new().pipe(&HEAD_ON.replace("[2, 0]", "[0.9, 0]"), "run - --json");
    assert!(outcome.status == 0 && outcome.err.starts_with("warning: standard input: "), "{}", outcome.err);
    assert!(serde_json::from_str::<Value>(&outcome.out).is_ok());
}

#[test]
fn closed_pipe_is_no_failure() {
    let folder = Folder::new();
    let mut child = folder.command("run cooling --until 0 --json").spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn full_disk_exits_with_1() {
    let folder = Folder::new();
    let output =
        folder.command("run one-ball").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write standard output"));
}
