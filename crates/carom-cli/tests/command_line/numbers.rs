//! The derived numbers of a run, against formulas and published values.

use crate::Folder;

fn periodic_gas(count: usize, side: f64, restitution: f64) -> Folder {
    let scene = format!(
        "restitution = {restitution}\nbox = {{ left = 0, right = {side}, floor = 0, ceiling = {side}, periodic = true }}\n\
         fill = [{{ count = {count}, radius = 0.5, speed = 1, seed = 1, arrangement = 'random' }}]"
    );
    Folder::new().with("s.toml", scene)
}

/// At an area fraction η of 0.25 and e = 0.9, Enskog's Z = 1 + (1 + e) η g is 1.75. The theory leaves out that
/// neighbours come to move alike, which lowers Z by a few per cent.
#[test]
fn cooling_gas_has_enskogs_z_at_any_interval() {
    let folder = periodic_gas(4000, 112.1, 0.9);
    let result = folder.json("run s.toml --until 20 --every 5 --thermo coarse.csv");
    folder.ok("run s.toml --until 20 --every 0.5 --thermo fine.csv");
    let rows = ["coarse.csv", "fine.csv"].map(|name| folder.numbers(name, "compressibility").split_off(1));
    for z in rows.concat().into_iter().chain(result["compressibility"].as_f64()) {
        assert!((z - 1.75).abs() < 0.12, "{z}");
    }
    assert!(rows[0].iter().all(|z| (z / 1.75 - 1.0).abs() < 0.03), "{rows:?}");
    assert!(folder.numbers("fine.csv", "pressure_error").last().unwrap().is_nan(), "the pressure falls");
}

#[test]
fn thermo_rows_agree_when_the_interval_changes_tenfold() {
    let walled = "gravity = [0, -1]\nrestitution = 0.95\nbox = { left = 0, right = 12, floor = 0, ceiling = 12 }\n\
        fill = [{ count = 30, radius = 0.5, speed = 3, seed = 1 }]";
    for folder in [periodic_gas(100, 15.0, 0.9), Folder::new().with("s.toml", walled)] {
        folder.ok("run s.toml --until 6 --every 2 --thermo coarse.csv");
        folder.ok("run s.toml --until 6 --every 0.2 --thermo fine.csv");
        for column in folder.rows("coarse.csv")[0].keys() {
            let [coarse, fine] = ["coarse.csv", "fine.csv"].map(|name| folder.numbers(name, column));
            for row in 1..4 {
                let expected = match column.split('_').next().unwrap() {
                    _ if column.ends_with("_error") || column == "compressibility" => continue,
                    "pressure" | "stress" => fine[10 * row - 9..=10 * row].iter().sum::<f64>() / 10.0,
                    _ => fine[10 * row],
                };
                let are_absent = expected.is_nan() && coarse[row].is_nan();
                assert!(are_absent || (coarse[row] - expected).abs() < 1e-11, "{column}, row {row}");
            }
        }
    }
}

/// Z is from `ThisWork.csv` of github.com/jellyfysh/HistoricDisks. Without the factor (N − 1) / N it is 8.44.
#[test]
fn small_gas_has_the_published_z_within_its_error() {
    let folder = periodic_gas(72, 9.327269, 1.0);
    let report = folder.ok("run s.toml --until 2100 --from 100 --every 10 --thermo t.csv");
    let last = |column| *folder.numbers("t.csv", column).last().unwrap();
    let (z, error) = (last("mean_compressibility"), last("compressibility_error"));
    assert!(error < 0.015 && (z - 8.3386).abs() < 4.0 * error, "{z} ± {error}");
    let (_, printed) = report.rsplit_once("Z = ").unwrap();
    let printed = printed.lines().next().unwrap().split(" ± ").map(|text| text.parse::<f64>().unwrap());
    let [printed_z, printed_error] = printed.collect::<Vec<_>>()[..] else { panic!("{report}") };
    // Both are rounded at the error's second digit.
    assert!((printed_z - z).abs().max((printed_error - error).abs()) <= 0.05 * error, "{report}");
}

/// One ball is an ideal gas, at kT over the area that its centre can reach.
#[test]
fn obstacles_count_in_the_pressure_and_leave_no_z() {
    let scene = "box = { left = 0, right = 1, floor = 0, ceiling = 1, periodic = true }\n\
        peg = [{ position = [0.5, 0.5], radius = 0.4 }]\n\
        ball = [{ position = [0.05, 0.05], velocity = [0.6, 0.81], radius = 0.001 }]";
    let folder = Folder::new().with("s.toml", scene);
    assert!(!folder.ok("run s.toml --until 10000 --every 5000 --thermo t.csv").contains("Z ="));
    let row = &folder.rows("t.csv")[2];
    assert_eq!([&row["compressibility"], &row["mean_compressibility"]], ["", ""]);
    let ideal = 0.5 * (0.6 * 0.6 + 0.81 * 0.81) / (1.0 - std::f64::consts::PI * 0.401 * 0.401);
    assert!((folder.numbers("t.csv", "mean_pressure")[2] / ideal - 1.0).abs() < 0.02);
    assert!(folder.json("run s.toml")["compressibility"].is_null());
}

#[test]
fn impacts_without_a_row_are_counted_in_a_warning() {
    let scene = "gravity = [0, -10]\nrestitution = 0.3\nbox = { left = 0, right = 1, floor = 0, ceiling = 2 }\n\
        fill = [{ count = 100, radius = 0.04, speed = 1, seed = 1 }]";
    let folder = Folder::new().with("s.toml", scene);
    folder.warned("run s.toml --until 0.7 --events e.csv --save s.json", &["e.csv lacks"]);
    let outcome = folder.pipe("", "run s.json --until 1 --events e.csv --json");
    let result: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
    let all: u64 = result["impacts"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
    let rows = folder.rows("e.csv").iter().filter(|row| row["approaching"] == "true").count() as u64;
    assert!(
        outcome.err.contains(&format!("e.csv lacks {} of the {all} impacts", all - rows)),
        "{}",
        outcome.err
    );
}

/// Both balls have a speed of 2 m/s, so their temperatures are 2 m.
#[test]
fn species_and_images_are_in_the_outputs() {
    let scene = "box = { left = 0, right = 4, floor = 0, ceiling = 4, periodic = true }\n\
        ball = [{ position = [1, 1], velocity = [2, 0], radius = 0.1, species = 'light' },\n\
        { position = [1, 3], velocity = [-2, 0], radius = 0.1, mass = 3, species = 'heavy' }]";
    let folder = Folder::new().with("s.toml", scene);
    let result = folder.json("run s.toml --until 5 --thermo t.csv --trajectory b.csv --speeds v.csv");
    assert_eq!(result["species"][1], serde_json::json!({"name": "heavy", "temperature": 6.0}));
    assert_eq!(
        (&result["balls"][1]["species"], &result["balls"][1]["image"][0]),
        (&"heavy".into(), &(-3).into())
    );
    assert_eq!(
        ["light", "heavy"].map(|name| folder.numbers("t.csv", &format!("temperature.{name}"))),
        [[2.0], [6.0]]
    );
    assert_eq!(
        (folder.numbers("b.csv", "ix"), &*folder.rows("b.csv")[0]["species"]),
        (vec![2.0, -3.0], "light")
    );
    assert_eq!(folder.numbers("v.csv", "density.heavy"), folder.numbers("v.csv", "density"));
    folder.ok("sweep s.toml --vary ball.1.mass=1,5 --until 1 --out r.csv");
    assert_eq!(folder.numbers("r.csv", "temperature.heavy"), [2.0, 10.0]);
}
