use crate::{Folder, HEAD_ON};

#[test]
fn rows_follow_the_grid_and_the_formula_of_a_head_on_impact() {
    let folder = Folder::new().with("s.toml", HEAD_ON);
    folder.ok("sweep s.toml --vary restitution=0:1:3 --vary =A.velocity.x=1,2 --until 2 --out r.csv");
    let (restitutions, speeds) =
        (folder.numbers("r.csv", "restitution"), folder.numbers("r.csv", "'=A.velocity.x"));
    assert_eq!(restitutions, [0.0, 0.0, 0.5, 0.5, 1.0, 1.0]);
    assert_eq!(speeds, [1.0, 2.0, 1.0, 2.0, 1.0, 2.0]);
    let expected: Vec<f64> =
        restitutions.iter().zip(speeds).map(|(e, speed)| (1.0 + e) / 2.0 * speed).collect();
    assert_eq!(folder.numbers("r.csv", "B, \"the second\".vx"), expected);
}

#[test]
fn a_row_is_what_run_gives() {
    let folder = Folder::new();
    folder.ok("sweep two-balls --vary ball.A.position.x=1.8:1.84:3 --out r.csv");
    assert_eq!(folder.rows("r.csv")[1]["digest"], folder.json("run two-balls")["digest"]);
}

#[test]
fn values_are_the_round_numbers_that_were_meant() {
    let folder = Folder::new().with("s.toml", HEAD_ON);
    folder.ok("sweep s.toml --vary gravity.y=-0.1:0.3:5 --until 0 --out r.csv");
    assert_eq!(folder.numbers("r.csv", "gravity.y"), [-0.1, 0.0, 0.1, 0.2, 0.3]);
}

#[test]
fn rows_do_not_depend_on_the_threads() {
    let folder = Folder::new();
    for threads in [1, 5] {
        let grid = "--vary seed=1:3 --vary fill.0.count=200,3 --vary impact_law=wave,shared";
        folder.ok(&format!("sweep gas {grid} --until 0.5 --threads {threads} --out {threads}.csv"));
    }
    assert_eq!(folder.read("1.csv"), folder.read("5.csv"));
    let rows = folder.rows("1.csv");
    assert_eq!((rows.len(), &*rows[1]["impact_law"]), (12, "shared"));
    assert_ne!(rows[0]["digest"], rows[4]["digest"]);
}

#[test]
fn failed_run_is_a_row_with_its_error() {
    let folder = Folder::new();
    let outcome = folder.pipe("", "sweep two-balls --vary B.radius=-1,0.2 --out r.csv");
    assert_eq!(outcome.status, 0);
    assert!(outcome.err.contains("1 of 2 runs failed"), "{}", outcome.err);
    let rows = folder.rows("r.csv");
    assert!(rows[0]["error"].contains("ball \"B\" has radius -1.0"));
    assert_eq!([&rows[0]["pair"], &rows[1]["error"], &rows[1]["at_rest"]], ["", "", "true"]);
}

#[test]
fn plot_has_a_point_for_each_run_and_keeps_names_as_text() {
    let folder = Folder::new().with("s.toml", HEAD_ON.replace("=A", "<A>"));
    folder.ok("sweep s.toml --vary restitution=0:1:7 --out r.parquet --plot p.svg --show <A>.vx");
    let plot = folder.read("p.svg");
    assert_eq!(plot.matches("<circle").count(), 7);
    assert!(plot.contains("&lt;A&gt;.vx") && !plot.contains("<A>"));
}

#[test]
fn every_quantity_can_be_a_column() {
    let scene = "gravity = [0, -10]\nbox = { left = -2, right = 2, floor = 0, ceiling = 3 }
        ball = [{ name = 'A', species = 'bob', position = [0.06, 2.72], radius = 0.02 }]
        string = [{ ball = 'A', to = [0, 2.8] }]\nside.right.temperature = 20
        spring = [{ ball = 'A', to = [0, 2.9], stiffness = 0.1 }]\nattractor = [{ position = [0, -10], strength = 1 }]
        fill = [{ count = 3, radius = 0.1, speed = 2, region = [[-2, 0], [2, 0.5]] }]";
    let (folder, parsed) = (Folder::new().with("s.toml", scene), carom::Scene::parse(scene).unwrap());
    let quantities = carom_lab::Quantity::offered(&parsed);
    let keys: Vec<String> = quantities.iter().map(|quantity| quantity.key(&parsed)).collect();
    folder.ok(&format!(
        "sweep s.toml --vary impact_law=wave --until 2 --out r.csv --column {}",
        keys.join(",")
    ));
    let row = &folder.rows("r.csv")[0];
    for key in quantities.iter().flat_map(|quantity| quantity.components()).map(|part| part.key(&parsed)) {
        // Only a periodic box has a compressibility.
        assert_eq!(row[&key].parse::<f64>().is_ok(), key != "compressibility", "{key}");
    }
}

#[test]
fn columns_hold_where_the_energy_went_and_what_was_summed_along_the_run() {
    let scene = "gravity = [0, -10]\nbox.floor = 0\nrestitution = 0.5\nball = [{ name = 'A', position = [0, 1], radius = 0.1 }]";
    let folder = Folder::new().with("s.toml", scene);
    folder.ok("sweep s.toml --vary A.position.y=1.1,3.1 --column A.position --plot p.svg --show A.distance --out r.csv");
    // From the height h it loses m g h, along a path of h (1 + e²) / (1 − e²).
    let expected = [
        ("dissipated", [10.0, 30.0]),
        ("energy_error", [0.0; 2]),
        ("A.distance", [5.0 / 3.0, 5.0]),
        ("end.A.position.y", [0.1; 2]),
    ];
    for (column, expected) in expected {
        let numbers = folder.numbers("r.csv", column);
        assert!(numbers.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{column}: {numbers:?}");
    }
}

#[test]
fn bad_arguments_are_refused_before_any_run() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("--vary restitusion=0:1:3", "did you mean `restitution`"),
        ("--vary A.position=0:1:3", "its x or its y"),
        ("--vary ball.7.mass=1,2", "from 0 to 1"),
        ("--vary box=1", "one of ceiling"),
        ("--vary restitution.x=1", "has no `x`"),
        ("--vary restitution=0:0.5", "KEY=A:B:N"),
        ("--vary restitution=0:nan:3", "not a number"),
        ("--vary restitution=0:1:1e12", "from 1 to 1000000"),
        ("--vary A.mass=1:2:2000 --vary B.mass=1:2:2000", "over the limit"),
        ("--vary A.mass=1,2 --vary ball.0.mass=3", "sets that too"),
        ("--vary seed=1:3", "no fill"),
        ("--vary A.mass=1,2 --plot p.svg --show enrgy", "did you mean `energy`"),
        ("--vary A.mass=1,2 --column A.distnace", "did you mean `A.distance`"),
        ("--vary impact_law=wave,shared --plot p.svg", "over numbers"),
    ] {
        folder.assert_refused(&format!("sweep two-balls --out r.csv {arguments}"), &[words]);
    }
}
