//! The files and the measures for grains. Python's tests read the same files with other libraries.

use crate::Folder;

const STACK: &str = "gravity = [0, -10]\nbox = { left = -2, right = 2, floor = 0, ceiling = 4 }
    ball = [{ name = 'base', position = [0, 0.5], radius = 0.5 }, { position = [0, 1.5], radius = 0.5 }]";
const GAS: &str = "friction = 0.3\nbox = { left = 1, right = 9, floor = 0, ceiling = 6, periodic_x = true }
    fill = [{ count = 20, radius = 0.3, speed = 1, species = 'small' }, { count = 5, radius = 0.4, mass = 2, seed = 3 }]";

#[test]
fn contacts_have_ids_names_and_forces() {
    let folder = Folder::new().with("s.toml", STACK);
    let summary = folder.json("run s.toml --until 1 --contacts c.csv --packing p.csv");
    let rows = folder.rows("c.csv");
    let bodies: Vec<_> =
        rows.iter().map(|row| ["a", "b", "a_name", "b_name"].map(|key| &*row[key])).collect();
    assert_eq!(bodies, [["0", "1", "base", "1"], ["0", "", "base", "floor"]]);
    assert!(folder.numbers("c.csv", "force").iter().zip([10.0, 20.0]).all(|(a, b)| (a - b).abs() < 1e-9));
    assert_eq!(
        (folder.numbers("c.csv", "y"), folder.numbers("c.csv", "ny")),
        (vec![1.0, 0.0], vec![1.0, -1.0])
    );
    assert_eq!(
        (folder.numbers("p.csv", "contact_number"), summary["contact_number"].as_f64()),
        (vec![1.5], Some(1.5))
    );
    // Each ball is three radii from both walls, and the upper one is two from the floor.
    folder.ok("run s.toml --until 1 --contacts c.csv --gap 3");
    assert_eq!(folder.rows("c.csv").len(), 7);
    folder.ok("run s.toml --until 1 --contacts c.parquet");

    folder.assert_refused("run s.toml --contacts d.csv --gap -1", &["from 0 to 10"]);
    folder.assert_refused("run s.toml --thermo t.csv --gap 1", &["--contacts"]);
    folder.assert_refused("run s.toml --structure-factor k.csv --wavenumber 0.1", &["wavenumber of 0.1"]);
    folder.assert_refused("run two-balls --structure-factor k.csv", &["four sides"]);
    folder.assert_refused("run s.toml --g6 g.csv --reach 0", &["cannot reach 0 m"]);
}

#[test]
fn json_has_the_error_bars_of_thermo() {
    let scene = "box = { left = 0, right = 8, floor = 0, ceiling = 8, periodic = true }
        fill = [{ count = 40, radius = 0.4, speed = 1 }]";
    let folder = Folder::new().with("s.toml", scene);
    let summary = folder.json("run s.toml --until 100 --from 10 --every 2 --thermo t.csv");
    for key in ["mean_pressure", "pressure_error", "mean_compressibility", "compressibility_error"] {
        assert_eq!(summary[key].as_f64().unwrap(), *folder.numbers("t.csv", key).last().unwrap(), "{key}");
    }
}

#[test]
fn dump_and_gsd_start_another_scene() {
    for (name, rounding) in [("t.dump", 0.0), ("t.gsd", 1e-5)] {
        let next = format!("[[fill]]\nfile = '{name}'\nbox_from_file = true\nframe = 2");
        let folder = Folder::new().with("s.toml", GAS).with("next.toml", next);
        folder.ok(&format!("run s.toml --until 3 --every 1 --trajectory {name}"));
        let (written, read) = (folder.json("run s.toml --until 2"), folder.json("run next.toml --until 0"));
        assert_eq!(read["sides"]["ceiling"]["position"], 6.0);
        assert!(read["sides"]["left"].is_null() && read["area_fraction"].is_number());
        for ball in 0..25 {
            for key in ["position/0", "position/1", "velocity/0", "velocity/1", "spin", "radius", "mass"] {
                let [a, b] =
                    [&written, &read].map(|all| all.pointer(&format!("/balls/{ball}/{key}")).unwrap());
                assert!(
                    (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= rounding,
                    "{name}: {key} of {ball}"
                );
            }
        }
    }
}

#[test]
fn damaged_gsd_is_refused_with_its_cause() {
    let folder = Folder::new().with("s.toml", GAS).with("next.toml", "[[fill]]\nfile = 'bad.gsd'");
    folder.ok("run s.toml --until 0 --trajectory t.gsd");
    folder.assert_refused("run t.gsd", &["GSD", "[[fill]]"]);
    let whole = folder.bytes("t.gsd");
    for length in [8, 300, whole.len() - 1] {
        std::fs::write(folder.path("bad.gsd"), &whole[..length]).unwrap();
        folder.assert_refused("run next.toml", &["bad.gsd", "cut short"]);
    }
    // Any change to the header or the index gives a scene or a refusal.
    for place in (8..48).chain(whole.len() - 18 * 32..whole.len()) {
        let mut changed = whole.clone();
        changed[place] ^= 0x85;
        let outcome = carom::Scene::parse_with_bytes("[[fill]]\nfile = 'bad.gsd'", |_| Ok(changed.clone()));
        assert!(outcome.err().is_none_or(|error| error.kind() == carom::ErrorKind::BadInput));
    }
}

#[test]
fn resumed_files_have_the_bytes_of_an_unbroken_run() {
    let tables = ["contacts", "packing", "g6", "structure-factor", "rdf", "profile-y"];
    let options = tables.map(|name| format!("--{name} {name}.csv")).join(" ");
    for trajectory in ["t.gsd", "t.lammpstrj"] {
        let outputs = format!("--every 0.5 --gap 1 --bins 8 {options} --trajectory {trajectory}");
        let (whole, broken) = (Folder::new().with("s.toml", GAS), Folder::new().with("s.toml", GAS));
        whole.ok(&format!("run s.toml --until 4 {outputs}"));
        broken.ok(&format!("run s.toml --until 2 {outputs} --save s.json --save-every 1"));
        broken.ok(&format!("run s.json --until 4 {outputs} --save s.json --save-every 1"));
        for name in whole.files() {
            assert!(whole.bytes(&name) == broken.bytes(&name), "{name}");
        }
    }
}
