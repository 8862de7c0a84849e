//! Files of other programs, as a fill reads them from a disk.

use std::io::Write;
use std::path::Path;

use flate2::write::GzEncoder;
use serde_json::{Map, Value};

use crate::Folder;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/files");

fn cases() -> Folder {
    let files = Path::new(CASES).read_dir().unwrap().map(Result::unwrap);
    files.fold(Folder::new(), |folder, file| {
        folder.with(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap())
    })
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        number => vec![number.as_f64().unwrap()],
    }
}

#[test]
fn reference_cases_end_as_expected() {
    let folder = cases();
    let expected: Map<String, Value> = serde_json::from_str(&folder.read("expected.json")).unwrap();
    assert_eq!(expected.len(), folder.files().iter().filter(|name| name.ends_with(".toml")).count());
    for (name, runs) in &expected {
        for run in runs.as_array().unwrap() {
            let end = folder.json(&format!("run {name}.toml --until {}", run["until"]));
            let of_balls =
                |key: &str| end["balls"].as_array().unwrap().iter().map(|ball| ball[key].clone()).collect();
            for (key, wanted) in run.as_object().unwrap() {
                let got: Value = match key.as_str() {
                    "until" | "within" => continue,
                    "positions" => of_balls("position"),
                    "velocities" => of_balls("velocity"),
                    "spins" => of_balls("spin"),
                    "energy" => end["energy"]["final"].clone(),
                    _ => panic!("{name} has the unknown key {key}"),
                };
                let (got, wanted, within) = (numbers(&got), numbers(wanted), run["within"].as_f64().unwrap());
                let are_close = got.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() <= within);
                assert!(are_close && got.len() == wanted.len(), "{name}: {key} is {got:?}");
            }
        }
    }
}

#[test]
fn gzipped_dump_is_read_through_all_its_parts() {
    let gzip = |text: &str| {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    let folder = cases();
    let (expected, last_frame) = (folder.json("run ovito.toml"), folder.read("ovito.dump"));
    // A run that appends to its dump starts a new part.
    let packed = [gzip(&last_frame.replace("2.0 5.0", "1.0 1.0")), gzip(&last_frame)].concat();
    let folder = folder.with("ovito.dump", &packed);
    assert_eq!(folder.json("run ovito.toml"), expected);
    folder.assert_refused("run ovito.dump", &["compressed with gzip"]);
    let folder = folder.with("ovito.dump", &packed[..packed.len() - 20]);
    folder.assert_refused("run ovito.toml", &["ovito.dump", "cut short"]);
}

/// The frame has 400 soft discs at an area fraction of 0.55. Moving none by over 0.36 diameters parts them all.
#[test]
fn cluster_of_soft_discs_is_parted_by_small_moves() {
    let frame = include_str!("../cases/soft-cluster.dump");
    let folder = Folder::new()
        .with("f.dump", frame)
        .with("s.toml", "fill = [{ file = 'f.dump', box_from_file = true }]");
    folder.warned("run s.toml --until 0 --trajectory t.csv", &["overlap at the start"]);
    let length = |offset: [f64; 2]| {
        offset.map(|x| x - (x / 23.9).round() * 23.9).iter().map(|x| x * x).sum::<f64>().sqrt()
    };
    let parted: Vec<(f64, f64)> =
        folder.numbers("t.csv", "x").into_iter().zip(folder.numbers("t.csv", "y")).collect();
    assert_eq!(parted.len(), 400);
    for (index, (row, &(x, y))) in frame.lines().skip(9).zip(&parted).enumerate() {
        let given: Vec<f64> = row.split(' ').map(|word| word.parse().unwrap()).collect();
        assert!(length([x - given[2], y - given[3]]) < 0.36);
        assert!(parted[..index].iter().all(|other| length([x - other.0, y - other.1]) > 1.0 - 1e-11));
    }
}

#[test]
fn sweep_refuses_a_mass_that_the_rows_overrule() {
    cases().assert_refused("sweep ovito.toml --vary fill.0.mass=1,2 --out r.csv", &["its own mass"]);
}
