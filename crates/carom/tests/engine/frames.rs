//! Frames as ASE, OVITO and LAMMPS write them, and what a fill adds to their rows.

use carom::limits::read_csv;
use carom::{Scene, World};

use crate::tables::{MOVING, assert_file_refused, dump, from_file, rows};

fn warnings(keys: &str, text: &str) -> String {
    let mut world = World::new(&from_file(keys, text).unwrap()).unwrap();
    world.take_warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

fn spins(keys: &str, text: &str) -> Vec<f64> {
    World::new(&from_file(keys, text).unwrap()).unwrap().iter_balls().map(|ball| ball.spin).collect()
}

#[track_caller]
fn assert_box(keys: &str, text: &str, expected: &str) {
    let scene = from_file(&format!("box_from_file = true\n{keys}"), text).unwrap();
    assert_eq!(scene.sides, Scene::parse(&format!("box = {{ {expected} }}")).unwrap().sides);
}

const TWO_TYPES: &str = "1 1 2 5\n2 2 6 5";

#[test]
fn radius_and_mass_may_be_given_by_species() {
    let text = dump("pp pp pp", "id type x y", TWO_TYPES);
    let keys = "radius = { 1 = 0.5, '2' = 0.7 }\nmass = { 1 = 3, 2 = 4 }";
    let expected = [[2.0, 5.0, 0.0, 0.0, 0.5, 3.0], [6.0, 5.0, 0.0, 0.0, 0.7, 4.0]];
    assert_eq!(rows(keys, &text), expected);
    assert_eq!(rows(&format!("{keys}\nspecies = 'grains'"), &text), expected);
    assert_eq!(rows(keys, "x,y,species\n2,5,1\n6,5,2"), expected);

    let from_columns =
        format!("[[fill]]\n{keys}\ncolumns = {{ x = [2, 6], y = [5, 5], species = ['1', '2'] }}");
    let scene = from_file(keys, &text).unwrap();
    assert_eq!(Scene::parse(&from_columns).unwrap().fills[0].columns, scene.fills[0].columns);
    assert_eq!(Scene::parse(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
}

#[test]
fn table_by_species_has_an_effect_or_is_refused() {
    let text = dump("pp pp pp", "id type x y", TWO_TYPES);
    assert_file_refused("radius = { 1 = 0.5, 3 = 1 }", &text, &["none for \"2\"", "[\"1\", \"2\"]"]);
    assert_file_refused("radius = 1\nmass = { 1 = 2 }", &text, &["`mass` by species", "none for \"2\""]);
    assert_file_refused("radius = { 1 = 0.5, 2 = -1 }", &text, &["ball 1", "positive"]);
    assert_file_refused("radius = { 1 = 0.5, 2 = 'big' }", &text, &["fill 0", "`2`", "a number"]);
    assert_file_refused("radius = { a = 1 }", "x,y,species,radius\n0,0,a,2", &["have their own"]);
    assert!(warnings("radius = { 1 = 1, 2 = 1, 3 = 1 }", &text).contains("species \"3\""));
    let error = Scene::parse("[[fill]]\ncount = 2\nradius = { a = 1 }").unwrap_err();
    assert!(error.line() == Some(3) && error.message().contains("one fill for each species"), "{error}");
}

#[test]
fn former_key_csv_becomes_file() {
    let read =
        |key: &str| Scene::parse_with(&format!("fill = [{{ {key} }}]"), |_| Ok("x,y,radius\n0,0,1".into()));
    let json = serde_json::to_string(&read("csv = 'a'").unwrap()).unwrap();
    assert!(json.contains(r#""file":"a""#) && !json.contains("csv"), "{json}");
    let stored: Scene = serde_json::from_str(&json.replace("\"file\"", "\"csv\"")).unwrap();
    assert_eq!(stored, read("file = 'a'").unwrap());
    assert!(read("csv = 'a', file = 'a'").unwrap_err().message().contains("twice"));
    assert!(!read("unheard_of = 1").unwrap_err().message().contains("csv"));
}

#[test]
fn every_column_of_numbers_is_read_or_named() {
    let text =
        dump("pp pp pp", "id x y xu iz radius c_mass fx omegax", "1 2 5 12 0 0.5 3 1 0\n2 6 5 6 1 0.5 3 0 0");
    let named = warnings("", &text);
    assert!(
        named.starts_with("fill 0: in \"balls\", the columns [\"c_mass\", \"fx\"] are not read"),
        "{named}"
    );
    assert_eq!(warnings("skip = ['c_mass', 'FX']", &text), "");

    for heading in ["omegaz", "omega", "AngularVelocityZ"] {
        let text = dump("pp pp pp", &format!("x y {heading}"), "2 5 3\n6 5 -1");
        assert_eq!((spins("radius = 1", &text), &*warnings("radius = 1", &text)), (vec![3.0, -1.0], ""));
    }
    let xyz = "2\nProperties=Z:I:1:pos:R:3:v:R:3:omega:R:3:forces:R:3\n\
        18 2 5 0 1 0 0 0 0 3 0 1 0\n18 6 5 0 -1 0 0 0 0 -1 0 0 0";
    assert_eq!((rows("radius = 0.5", xyz), spins("radius = 0.5", xyz)), (MOVING.into(), vec![3.0, -1.0]));
    assert!(warnings("radius = 0.5", xyz).contains("[\"z\", \"forces\"]"));
}

#[test]
fn momenta_are_divided_by_the_mass_that_the_fill_states() {
    let text =
        "2\nProperties=species:S:1:pos:R:3:momenta:R:3 pbc=\"F F F\"\nAr 2 5 0 80 0 0\nNe 6 5 0 0 -10 0";
    let velocities = |mass: &str| -> Vec<[f64; 2]> {
        rows(&format!("radius = 1\nmass = {mass}"), text).iter().map(|row| [row[2], row[3]]).collect()
    };
    assert_eq!(velocities("{ Ar = 40, Ne = 20 }"), [[2.0, 0.0], [0.0, -0.5]]);
    assert_eq!(velocities("1"), [[80.0, 0.0], [0.0, -10.0]]);
    assert_file_refused("radius = 1", text, &["momenta and no masses", "give the fill a `mass`"]);
}

#[test]
fn of_two_columns_that_disagree_the_writers_own_is_read() {
    let properties = "Properties=pos:R:2:velo:R:2:mass:R:1:masses:R:1:momenta:R:2";
    let row = "2 5 1 0 2 4 12 0";
    let (by_ase, by_hand) =
        (format!("1\n{properties} pbc=F\n{row}"), format!("1\npbc=F {properties}\n{row}"));
    assert_eq!(rows("radius = 1", &by_ase), [[2.0, 5.0, 3.0, 0.0, 1.0, 4.0]]);
    assert_eq!(rows("radius = 1", &by_hand), [[2.0, 5.0, 1.0, 0.0, 1.0, 2.0]]);
    for text in [by_ase, by_hand] {
        let named = warnings("radius = 1", &text);
        assert!(named.contains("`masses`") && named.contains("`momenta`"), "{named}");
    }
}

#[test]
fn lists_in_a_comment_line_may_be_written_in_any_style() {
    for comment in [
        "Lattice=\"10 0 0 0 8 0 0 0 1\" Origin=\"-2 1 0\" pbc=\"T F F\"",
        "Origin=[-2.0, 1.0, 0.0] pbc=[T, F, F] Lattice=[[10, 0, 0], [0, 8, 0], [0, 0, 1]]",
        "note=\"a \\\" pbc=b\" lattice={10 0 0 6e-16 8 0 0 0 1} origin='-2 1 0' pbc = \"True False False\"",
    ] {
        let text = format!("1\n{comment}\nX 2 5 0");
        assert_box("radius = 1", &text, "left = -2, right = 8, floor = 1, ceiling = 9, periodic_x = true");
        assert_eq!(rows("radius = 1", &text.replace('\n', "\r"))[0][..2], [2.0, 5.0]);
    }
}

#[test]
fn shrink_wrapped_bounds_make_no_walls() {
    // The centres lie on the bounds, which is how LAMMPS wraps them.
    let with = |boundaries| dump(boundaries, "x y radius", "-2 1 0.5\n8 10 0.5");
    assert_box("", &with("ss ss pp"), "");
    assert_box("", &with("pp fs pp"), "left = -2, right = 8, floor = 0, periodic_x = true");
    assert_box("", &with("sm fm pp"), "floor = 0");
    assert_box("[box]\nfloor = -4", &with("ss ss pp"), "floor = -4");
    assert_eq!(rows("box_from_file = true", &with("ss ss pp"))[1][..2], [8.0, 10.0]);
}

#[test]
fn dump_may_give_its_box_as_edges_and_a_corner() {
    let text = dump("abc origin pp ff pp", "xs ys zs", "0.4 0.5 0.5\n0.8 0.5 0.5")
        .replace("-2 8\n0 10\n-0.5 0.5", "10 0 0 -2\n0 8 0 1\n0 0 1 -0.5");
    assert_box("radius = 1", &text, "left = -2, right = 8, floor = 1, ceiling = 9, periodic_x = true");
    assert_eq!(rows("radius = 1", &text)[1][..2], [6.0, 5.0]);
    assert_file_refused("box_from_file = true", &text.replace("0 8 0", "3 8 0"), &["rectangular"]);
}

fn data_file(sections: &str) -> String {
    format!(
        "Made from 9 atoms\n\n2 atoms\n2 atom types\n\n-2 8 xlo xhi\n0 10 ylo yhi # a remark\n-1 1 zlo zhi\n\n{sections}"
    )
}

#[test]
fn lammps_data_file_gives_spheres_their_mass_from_their_density() {
    let text = data_file(
        "Atoms # sphere\n\n7 2 2 3 6 5 0 0 0 0\n3 1 1 6 2 5 0 1 0 0\n\nVelocities\n\n3 1 0 0 0 0 4\n7 -1 0 0 0 0 0\n",
    );
    let (read, pi) = (rows("", &text), std::f64::consts::PI);
    assert_eq!([&read[0][..5], &read[1][..5]], [[2.0, 5.0, 1.0, 0.0, 0.5], [6.0, 5.0, -1.0, 0.0, 1.0]]);
    assert!((read[0][5] - pi).abs() < 1e-14 && (read[1][5] - 4.0 * pi).abs() < 1e-14);
    assert_eq!((spins("", &text), &*warnings("", &text)), (vec![4.0, 0.0], ""));
    assert_box("", &text, "left = -2, right = 8, floor = 0, ceiling = 10, periodic = true");
    assert_file_refused("", &text.replace(" # sphere", ""), &["line 10", "`Atoms # sphere`"]);
    assert_file_refused(
        "",
        &text.replace("\n7 -1", "\n8 -1"),
        &["line 12", "`Velocities` has no row for \"7\""],
    );
    assert_file_refused("", &text.replace("2 atoms", "3 atoms"), &["2 rows", "announces 3"]);
}

#[test]
fn lammps_data_file_gives_atoms_the_mass_of_their_type() {
    for atoms in ["Atoms\n\n1 2 2 5 0\n2 1 6 5 0", "Atoms # full\n\n1 0 2 0 2 5 0\n2 0 1 0 6 5 0"] {
        let text = data_file(&format!("Masses\n\n1 3 # light\n2 4\n\n{atoms}\n\nBonds\n\n1 1 1 2"));
        assert_eq!(
            rows("radius = 1", &text),
            [[2.0, 5.0, 0.0, 0.0, 1.0, 4.0], [6.0, 5.0, 0.0, 0.0, 1.0, 3.0]]
        );
        assert!(warnings("radius = 1", &text).contains("the section \"Bonds\" is not read"));
        assert_eq!(warnings("radius = 1\nskip = ['Bonds']", &text), "");
    }
}

#[test]
fn file_that_cannot_be_read_says_what_it_is() {
    for keys in ["", "box_from_file = true"] {
        assert_file_refused(keys, " \n", &["it is empty"]);
        assert_file_refused(keys, "{\"radius\": 1}", &["it is JSON"]);
        assert_file_refused(keys, "<!doctype html>", &["a web page"]);
        assert_file_refused(keys, "[[ball]]\nradius = 1", &["it is a scene"]);
    }
    for (text, words) in [
        ("# A drop\n{\"ball\": []}", "JSON after a comment"),
        ("/* A\ndrop */ // two\n{}", "JSON after a comment"),
        ("[{\"ball\": []}]", "a list in JSON"),
        ("1\nTime=0\nX 0 0 0", "an XYZ file, and not a scene"),
        (&dump("pp pp pp", "x y", ""), "a LAMMPS dump"),
        (&data_file(""), "a LAMMPS data file"),
        ("x,y,radius\n0,0,1", "a table"),
        ("# x and y\ngravity = [0, ", "not a valid scene in TOML"),
    ] {
        let error = Scene::parse(text).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
    for (bytes, words) in
        [(&b"PAR1\x15\xff"[..], "Parquet"), (b"\xff\xfex\0", "UTF-16"), (b"\x1f\x8b\x08", "cut short")]
    {
        assert!(read_csv(bytes, 0).unwrap_err().to_string().contains(words));
    }
}

#[test]
fn values_that_lose_their_digits_in_ase_are_named() {
    let frame = |mass: &str, momentum: &str| {
        format!(
            "1\nProperties=species:S:1:pos:R:3:velo:R:3:masses:R:1:momenta:R:3 pbc=\"F F F\"\n\
             X 0.00000000 0.00000000 0.00000000 1.00000000 0.00000000 0.00000000 {mass} {momentum} 0.00000000 0.00000000"
        )
    };
    assert!(
        warnings("radius = 1", &frame("0.00000130", "0.00000006")).contains("momenta under three digits")
    );
    assert!(warnings("radius = 1", &frame("0.00000002", "0.00000002")).contains("masses under three digits"));
    assert_eq!(warnings("radius = 1", &frame("0.00130000", "0.00130000")), "");
}
