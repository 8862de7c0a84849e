//! How an output takes the place of an earlier file.

use std::fs::Permissions;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::Folder;

#[test]
fn replaced_file_keeps_its_permissions() {
    for mode in [0o600, 0o664] {
        let folder = Folder::new().with("s.json", "").with("t.csv", "");
        let paths = ["s.json", "t.csv"].map(|name| folder.path(name));
        paths.iter().for_each(|path| std::fs::set_permissions(path, Permissions::from_mode(mode)).unwrap());
        folder.ok("run one-ball --save s.json --thermo t.csv");
        for file in paths.map(|path| path.metadata().unwrap()) {
            assert!(file.len() > 0 && file.permissions().mode() & 0o777 == mode);
        }
    }
}

#[test]
fn read_only_file_is_refused() {
    let folder = Folder::new().with("t.csv", "precious");
    std::fs::set_permissions(folder.path("t.csv"), Permissions::from_mode(0o444)).unwrap();
    folder.assert_refused("run one-ball --thermo t.csv", &["t.csv", "read-only"]);
    assert_eq!(folder.read("t.csv"), "precious");
}

#[test]
fn link_is_written_through_even_if_it_dangles() {
    let folder = Folder::new().with("d/other", "");
    symlink("second.json", folder.path("d/first.json")).unwrap();
    symlink("../real.json", folder.path("d/second.json")).unwrap();
    for until in [1.0, 2.0] {
        folder.ok(&format!("run gas --until {until} --save d/first.json"));
        assert!(folder.path("d/first.json").is_symlink() && folder.path("d/second.json").is_symlink());
        assert_eq!(folder.json("run real.json --until 2")["time"], 2.0);
    }
    symlink("circle", folder.path("circle")).unwrap();
    folder.assert_refused("run one-ball --save circle", &["circle"]);
}

#[test]
fn two_names_for_one_file_are_refused() {
    let folder = Folder::new().with("d/other", "");
    symlink("x.csv", folder.path("link.csv")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    for name in ["d/../x.csv", "link.csv", "here/x.csv"] {
        folder.assert_refused(&format!("run one-ball --thermo x.csv --events {name}"), &["already uses"]);
    }
}

/// The run would never end, so these are refused before it.
#[test]
fn name_that_cannot_be_written_is_refused_at_once() {
    let folder = Folder::new().with("d/other", "");
    for name in ["nodir/", "nodir/.", "d", "d/", "d/other/", "d/other/s.json", "..", &"long".repeat(100)] {
        folder.assert_refused(&format!("run gas --until 1e9 --save {name}"), &["cannot write", name]);
    }
}

/// A hard link stands in for a name in another case, which most test machines tell apart.
#[test]
fn another_name_for_an_input_is_refused() {
    let folder = Folder::new()
        .with("Balls.csv", "x,y,radius\n0,0,1")
        .with("s.toml", "fill = [{ file = 'Balls.csv' }]");
    std::fs::hard_link(folder.path("Balls.csv"), folder.path("other.csv")).unwrap();
    folder.assert_refused("run s.toml --trajectory other.csv", &["already uses"]);
    folder.assert_refused("sweep s.toml --vary restitution=0,1 --out other.csv", &["already uses"]);
    folder.assert_refused("run one-ball --thermo Balls.csv --events other.csv", &["already uses"]);
}

#[test]
fn new_names_that_differ_in_case_are_refused_where_they_are_one_file() {
    let folder = Folder::new().with("probe", "");
    let run = "run one-ball --thermo t.csv --events T.csv";
    if folder.path("PROBE").exists() {
        folder.assert_refused(run, &["already uses"]);
    } else {
        folder.ok(run);
        assert_eq!(folder.files(), ["T.csv", "probe", "t.csv"]);
    }
}
