//! Fills from CSV files and from columns.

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
        [[ball]]\nname = 'A'\nposition = [0.5, 1]\nradius = 0.25\nvelocity = [-1.5, 0]\nmass = 2\n\
        [[ball]]\nposition = [3, 1.125]\nradius = 0.5\nvelocity = [0, 0.001]";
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
