//! Fills from files and from columns.

use carom::summary::Summary;
use carom::{Error, Scene, World};

use crate::world;

const SCENE: &str = "[[ball]]\nposition = [-9, 0]\nradius = 1\n\n[[fill]]\ncsv = 'balls.csv'";
const CLEAN: &str = "name,x,y,radius,vx,vy,mass\nA,0.5,1,0.25,-1.5,0,2\n,3,1.125,0.5,0,0.001,1\n";

fn with_csv(csv: &str) -> Result<World, Error> {
    World::from_text_with(SCENE, |_| Ok(csv.to_owned()))
}

#[track_caller]
fn assert_refused(csv: &str, words: &[&str]) {
    let error = with_csv(csv).expect_err("the file is bad");
    for word in ["balls.csv"].iter().chain(words) {
        assert!(error.message().contains(word), "{word:?} is not in: {error}");
    }
}

#[test]
fn rows_become_balls_after_the_listed_ones() {
    let listed = "[[ball]]\nposition = [-9, 0]\nradius = 1\n\
        [[ball]]\nname = 'A'\nposition = [0.5, 1]\nradius = 0.25\nvelocity = [-1.5, 0]\nmass = 2\nspecies = 'fill 0'\n\
        [[ball]]\nposition = [3, 1.125]\nradius = 0.5\nspecies = 'fill 0'\nvelocity = [0, 0.001]";
    assert_eq!(Summary::of(&with_csv(CLEAN).unwrap()), Summary::of(&world(listed)));
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let semicolons = CLEAN.replace(',', ";").replace('.', ",");
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace("x,y,radius", "X,Y,\"Radius\""),
        CLEAN.replace('\n', "\n\n,,,,,,\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace("0.001", "1E-03"),
        format!("My balls, x in metres\n\n{CLEAN}"),
        format!("# {CLEAN}# the end\n"),
        format!("sep=;\nVersuch 3;;;\n{semicolons}"),
        semicolons.replace(';', "\t"),
        semicolons,
        CLEAN.replace('\n', ",remarks\n"),
        ",name,x,y,radius,vx,vy,mass\n0,A,0.5,1,0.25,-1.5,0,2\n1,,3,1.125,0.5,0,0.001,1".to_owned(),
    ];
    for variant in variants {
        let read = with_csv(&variant).unwrap_or_else(|error| panic!("{variant:?}: {error}"));
        assert_eq!(Summary::of(&read), Summary::of(&with_csv(CLEAN).unwrap()), "{variant:?}");
    }
    assert_eq!(with_csv("# x y radius\n1.0e+00 2.0e+00 5.0e-01\n").unwrap().balls()[1].position, [1.0, 2.0]);
}

#[test]
fn ambiguous_numbers_are_not_guessed() {
    assert_refused("x,y,radius\n0,5,1,5,0,25\n", &["line 2", "semicolons"]);
    assert_refused("x;y;radius\n0,5;1;1\n1.200;1;1\n", &["line 3", "one decimal mark"]);
    assert_refused("x,y,radius\n\"1,200\",1,1\n", &["line 2", "thousands"]);
}

#[test]
fn bad_files_name_the_line_and_the_cause() {
    assert_refused("", &["header"]);
    assert_refused("1,2,0.5\n", &["header"]);
    assert_refused("x,y,radius\n", &["no row below"]);
    assert_refused("x,y\n1,2\n", &["line 1", "`radius`"]);
    assert_refused("x,y,radius,mas\n1,2,1,1\n", &["did you mean `mass`"]);
    assert_refused("x,y,radius,velocity\n1,2,1,1\n", &["\"velocity\" is unknown"]);
    assert_refused("name,x,y,radius\nA,1,2,1\nB,5,2,1\nTotal,6,4,2\n", &["line 4", "totals"]);
    assert_refused("x,y,radius,x\n1,2,1,1\n", &["`x` appears twice"]);
    assert_refused("x,y,radius\r\n\r\n1,2,1\r\n5,2\r\n", &["line 4", "no value for `radius`"]);
    assert_refused("x,y,radius\n1,2,3 cm\n", &["line 2", "\"3 cm\""]);
    assert_refused("title\n\nx,y,radius\n1,2,1\n5,2,-1\n", &["ball 2", "line 5", "positive"]);
    assert_refused("x,y,radius\nNaN,2,1\n", &["line 2", "finite"]);
    assert_refused("x,y,radius,name\n1,2,1,A\n5,2,1,A\n", &["line 3", "earlier ball"]);
}

#[test]
fn unreadable_file_is_reported_at_its_key() {
    let error = World::from_text_with(SCENE, |_| Err("it is gone".to_owned())).unwrap_err();
    assert_eq!(error.to_string(), "line 6: fill 0 cannot read \"balls.csv\": it is gone");
    assert_eq!(World::from_text(SCENE).unwrap_err().line(), Some(6));
}

#[test]
fn table_excludes_the_keys_of_a_pattern() {
    let error = World::from_text_with(&format!("{SCENE}\ncount = 2"), |_| Ok(CLEAN.to_owned())).unwrap_err();
    assert!(error.line() == Some(7) && error.message().contains("`count`"), "{error}");
}

#[test]
fn snapshots_and_json_do_not_need_the_file() {
    let read = with_csv(CLEAN).unwrap();
    let json = serde_json::to_string(read.scene()).unwrap();
    assert_eq!(Summary::of(&World::resume(&read.snapshot()).unwrap()), Summary::of(&read));
    assert_eq!(Summary::of(&world(&json)), Summary::of(&read));
}

#[test]
fn columns_must_be_equally_long() {
    let scene = |y| {
        Scene::parse(&format!("[[fill]]\nmass = 4\ncolumns = {{ x = [0, 3], y = {y}, radius = [1, 1] }}"))
    };
    assert_eq!(World::new(&scene("[0, 0]").unwrap()).unwrap().balls()[1].mass, 4.0);
    assert!(scene("[0]").unwrap_err().message().contains("2 values of `x` and 1 of `y`"));
}

/// The scene of one fill with these `keys`, whose file holds `text`.
pub fn from_file(keys: &str, text: &str) -> Result<Scene, Error> {
    Scene::parse_with(&format!("[[fill]]\nfile = 'balls'\n{keys}"), |_| Ok(text.to_owned()))
}

/// The x, y, vx, vy, radius and mass of each ball.
#[track_caller]
pub fn rows(keys: &str, text: &str) -> Vec<[f64; 6]> {
    let world = World::new(&from_file(keys, text).unwrap_or_else(|error| panic!("{text}: {error}"))).unwrap();
    let row =
        |b: carom::BallState| [b.position[0], b.position[1], b.velocity[0], b.velocity[1], b.radius, b.mass];
    world.iter_balls().map(row).collect()
}

#[track_caller]
pub fn assert_file_refused(keys: &str, text: &str, words: &[&str]) {
    let error = from_file(keys, text).expect_err("the file is bad");
    assert!(words.iter().all(|word| error.message().contains(word)), "{words:?} are not all in: {error}");
}

const AT_REST: [[f64; 6]; 2] = [[2.0, 5.0, 0.0, 0.0, 0.5, 1.0], [6.0, 5.0, 0.0, 0.0, 0.5, 1.0]];
pub const MOVING: [[f64; 6]; 2] = [[2.0, 5.0, 1.0, 0.0, 0.5, 1.0], [6.0, 5.0, -1.0, 0.0, 0.5, 1.0]];

#[test]
fn columns_may_be_padded_with_any_blanks() {
    for text in [
        "# x        y          radius\n  2.0000    5.0000    0.5000\n  6.0000    5.0000    0.5000\n",
        "x y radius\n 2 5 0.5\n 6 5 0.5\n",
        "#x\t\ty \t radius\r\n2\t5\t\t0.5  \r\n\r\n# a remark\r\n\t6 5\t0.5",
        "x\ty\tradius\n2 5 0.5\n6 5 0.5",
        "Two balls\r  x  y  radius  note\r  2  5  0,5  \"left one\"\r  6  5  0,5  right\r",
        "x,y,z,diameter,vz,note,date\n2,5,0,1,0,left one,1 May\n6,5,-0.0,1,0,right one,1 May",
        // As pandas writes it with single spaces, where two enclose an empty cell.
        " name x y radius\n0  2 5 0.5\n1  6 5 0.5",
    ] {
        assert_eq!(rows("", text), AT_REST, "{text:?}");
    }
    assert_file_refused(
        "",
        "x  y  radius  mass\n2  5  0.5  1\n6     0.5  1",
        &["line 3", "3 values and the header 4"],
    );
    assert_file_refused("", "x\ty\tradius\tname\n2\t\t0.5\t7", &["line 2", "no value for `y`"]);
}

#[test]
fn what_stands_around_a_header_does_not_move_its_columns() {
    for text in [
        "Box,10,20\nx,y,radius\n2,5,0.5\nx,y,radius\n6,5,0.5",
        "Run 3 of 12; x; metres\nx,y,radius\n2,5,0.5\n6,5,0.5",
        "#,x,y,radius\n1,2,5,0.5\n2,6,5,0.5",
        "#\tx\ty\tradius\n2\t5\t0.5\n6\t5\t0.5",
        "x\t\ty\tradius\tnote\n2\t\t5\t0.5\tthe left one\n6\t\t5\t0.5",
        "name\t\tx\ty\tradius\n\t7\t2\t5\t0.5\n\t8\t6\t5\t0.5",
        "x\t\ty\tradius\tnote\n2\t7\t5\t0.5\tleft\n6\t8\t5\t0.5",
        "x y radius name\n2 5 0.5 A\n6 5 0.5",
        " x y radius name\n0 2 5 0.5 \n1 6 5 0.5 ",
        " x y radius\n2 5 0.5\n6 5 0.5",
    ] {
        assert_eq!(rows("", text), AT_REST, "{text:?}");
    }
}

#[test]
fn a_long_table_is_read_to_its_end_with_true_line_numbers() {
    for (separator, line_end) in [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("   ", "\r\n")] {
        let row = |x: usize| format!("{x}{separator}0{separator}0.25{line_end}{line_end}");
        let header = format!("x{separator}y{separator}radius{line_end}");
        let text = header + &(0..20_000).map(row).collect::<String>();
        let scene = from_file("", &text).unwrap();
        assert!(scene.fills[0].columns.as_ref().unwrap().x.iter().copied().eq((0..20_000).map(f64::from)));
        let bad = format!("{text}7{separator}far{separator}1");
        assert_file_refused("", &bad, &["line 40002", "\"far\""]);
    }
}

#[test]
fn a_column_can_be_skipped_by_name() {
    let text = "x,y,z,radius,Charge\n2,5,3,0.5,1\n6,5,0,0.5,-1";
    assert_file_refused("", text, &["line 2", "two-dimensional", "skip = [\"z\"]"]);
    assert_file_refused("skip = ['z']", text, &["skip = [\"charge\"]"]);
    assert_eq!(rows("skip = ['z', 'Charge']", text), AT_REST);
    assert!(Scene::parse("[[fill]]\nskip = ['z']").unwrap_err().message().contains("no `file`"));
}

#[test]
fn fill_gives_the_radius_that_its_file_lacks() {
    assert_eq!(rows("radius = 0.5", "x,y\n2,5\n6,5"), AT_REST);
    assert_file_refused("radius = [0.1, 0.5]", "x,y\n2,5", &["one radius"]);
    assert_file_refused("radius = 0.5", "x,y,radius\n2,5,1", &["its rows have their own"]);
}

pub fn dump(boundaries: &str, headings: &str, rows: &str) -> String {
    format!(
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS {boundaries}\n-2 8\n0 10\n-0.5 0.5\n\
         ITEM: ATOMS {headings}\n{rows}\n"
    )
}

#[test]
fn lammps_dump_is_read_in_the_order_of_its_ids() {
    let text =
        dump("pp pp pp", "id type x y z vx vy radius fx", "10 1 6 5 0 -1 0 0.5 3\n9 2 2 5 0 1 0 0.5 3");
    assert_eq!(rows("", &text), MOVING);
    assert_eq!(World::new(&from_file("", &text).unwrap()).unwrap().species_names(), ["2", "1"]);
    assert_eq!(World::new(&from_file("species = 'Ar'", &text).unwrap()).unwrap().species_names(), ["Ar"]);
    let scaled = dump("pp pp pp", "id type xs ys zs", "1 1 0.4 0.5 0.5\n2 1 0.8 0.5 0.5");
    assert_eq!(rows("radius = 0.5", &scaled), AT_REST);
    let unwrapped = dump("pp pp pp", "id xu yu diameter", "1 32 -5 1\n2 6 5 1");
    assert_eq!(rows("box_from_file = true", &unwrapped), AT_REST);
}

#[test]
fn extended_xyz_is_read_under_the_names_that_programs_use() {
    for (properties, first, second) in [
        ("species:S:1:pos:R:3:velo:R:3:radius:R:1", "X 2 5 0 1 0 0 0.5", "X 6 5 0 -1 0 0 0.5"),
        ("id:I:1:Pos:R:2:forces:R:3:vel:R:2:radius:R:1", "7 6 5 9 9 9 -1 0 0.5", "3 2 5 9 9 9 1 0 0.5"),
    ] {
        assert_eq!(
            rows("", &format!("2\nnote=\"a = b\" Properties={properties} Time=0\n{first}\n{second}")),
            MOVING
        );
    }
    let momenta = "1\nProperties=species:S:1:pos:R:3:masses:R:1:momenta:R:3\nAr 2 5 0 4 2 -8 0\n";
    assert_eq!(rows("radius = 0.5", momenta), [[2.0, 5.0, 0.5, -2.0, 0.5, 4.0]]);
    assert_file_refused("radius = 0.5\nskip = ['masses']", momenta, &["momenta and no masses"]);
    assert_eq!(rows("radius = 0.5", "2\n\nX 2 5 0\nX 6 5 0\n"), AT_REST);
    assert_eq!(rows("", "2024\nx,y,radius\n2,5,0.5\n6,5,0.5"), AT_REST, "a number as a table's title");
}

#[test]
fn the_last_frame_is_read_unless_another_is_chosen() {
    let xyz: String = (1..=3).map(|x| format!("2\n\nX {x} 0 0\nX 9 9 0\n")).collect();
    let lammps: String = (1..=3).map(|x| dump("ff ff pp", "x y", &format!("{x} 0\n9 9"))).collect();
    for text in [xyz, lammps] {
        for (key, x) in [("", 3.0), ("frame = 0", 1.0), ("frame = 1", 2.0), ("frame = -3", 1.0)] {
            assert_eq!(rows(&format!("radius = 0.5\n{key}"), &text)[0][0], x);
        }
        assert_file_refused("frame = 3", &text, &["no frame 3", "has 3"]);
        assert_file_refused("frame = -4", &text, &["no frame -4"]);
        let (cut_short, _) = text.trim_end().rsplit_once('\n').unwrap();
        assert_file_refused("radius = 0.5", cut_short, &["after 1 of its 2 rows"]);
        assert_eq!(rows("radius = 0.5\nframe = -2", cut_short)[0][0], 2.0);
    }
    assert_file_refused("frame = 0", CLEAN, &["no frames"]);
}

#[test]
fn the_box_comes_from_the_file_only_when_asked() {
    let lammps = |boundaries| dump(boundaries, "x y radius", "2 5 0.5\n6 5 0.5");
    let xyz = |more| {
        format!(
            "1\nLattice=\"10 0 0 0 10 0 0 0 1\" Origin=\"-2 0 0\" {more} Properties=pos:R:3:radius:R:1\n2 5 0 1"
        )
    };
    let asked = "box_from_file = true";
    for (text, periodic) in [
        (lammps("pp pp ff"), true),
        (lammps("ff ff pp"), false),
        (xyz(""), true),
        (xyz("pbc=\"F F T\""), false),
    ] {
        let expected =
            format!("box = {{ left = -2, right = 8, floor = 0, ceiling = 10, periodic = {periodic} }}");
        let scene = from_file(asked, &text).unwrap();
        assert_eq!(scene.sides, Scene::parse(&expected).unwrap().sides);
        assert_eq!(Scene::parse(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
        assert_eq!(from_file("", &text).unwrap().sides, Scene::default().sides);
    }
    assert_eq!(from_file(asked, &lammps("pp ff pp")).unwrap().sides.wraps(), [true, false]);
    assert_file_refused(asked, &xyz("").replace("10 0 0 0 10", "10 0 0 5 10"), &["not a rectangle"]);
    assert_file_refused("radius = 1\nbox_from_file = true", "1\n\nX 0 0 0", &["no box"]);
    assert_file_refused("box_from_file = true\n[box]\nfloor = 1", &xyz(""), &["the scene has another"]);
}

#[test]
fn bad_frames_name_the_line_and_the_cause() {
    let with = |rows| dump("pp pp pp", "id x y z radius", rows);
    assert_file_refused("", &with("1 2 5 0 0.5\n1 6 5 0 0.5"), &["line 11", "id 1"]);
    assert_file_refused("", &with("1 2 5 0 0.5\n2 6 5 0.1 0.5"), &["line 11", "two-dimensional"]);
    assert_file_refused("", &with("1 2 5 0 0.5\n2 6 5 0"), &["line 11", "4 values"]);
    assert_file_refused("", &with("2 2 5 0 -1\n1 6 5 0 0.5"), &["ball 1", "line 10", "positive"]);
    assert_file_refused("", &with("1 2 5 0 1\n2 6 5 0 1\n3 9 5 0 1"), &["line 12", "more than the 2"]);
    assert_file_refused("", "1\n\nX 0 0 0", &["`radius`", "give the fill one"]);
    assert_file_refused("radius = 1", "1\n\nX 0 0 0\nX 5 0 0", &["line 4", "number of rows"]);
    assert_file_refused("", "99999999999\n\nX 0 0 0", &["at most"]);
}

#[test]
fn speed_heats_a_table_without_velocities_to_one_temperature() {
    let text = (0..4000)
        .fold("x,y,radius,mass\n".to_owned(), |text, i| text + &format!("{i},0,0.1,{}\n", 1 + i % 2 * 8));
    let balls = rows("speed = 2\nseed = 5", &text);
    for mass in [1.0, 9.0] {
        let energy = |&[_, _, vx, vy, _, mass]: &[f64; 6]| 0.5 * mass * (vx * vx + vy * vy);
        let mean = balls.iter().filter(|ball| ball[5] == mass).map(energy).sum::<f64>() / 2000.0;
        // In two dimensions the mean kinetic energy is kT, which is the mean mass times the speed squared.
        assert!((mean / (5.0 * 4.0) - 1.0).abs() < 0.07, "{mean}");
    }
    assert!(balls.iter().map(|ball| ball[2] * ball[5]).sum::<f64>().abs() < 1e-9);
    assert_ne!(rows("speed = 2\nseed = 6", &text), balls);
    assert_file_refused("speed = 2", CLEAN, &["speed", "gives velocities"]);
    assert_ne!(rows("speed = 2\nskip = ['vx', 'vy']", CLEAN)[0][3], 0.0);
}
