use parquet::file::reader::SerializedFileReader;
use parquet::record::RowAccessor;

use crate::{Folder, HEAD_ON};

#[test]
fn trajectory_has_each_ball_at_each_multiple_of_the_interval() {
    let folder = Folder::new().with("s.toml", HEAD_ON);
    folder.ok("run s.toml --until 2.2 --trajectory t.csv --every 1");
    assert!(folder.read("t.csv").starts_with(
        "time,ball,name,x,y,vx,vy,radius,mass,spin,angle,ix,iy,species\n0.0,0,'=A,0.0,0.0,1.0,0.0,0.5,1.0,0.0,0.0,0.0,0.0,balls\n"
    ));
    assert_eq!(folder.numbers("t.csv", "x"), [0.0, 2.0, 1.0, 2.0, 1.0, 3.0]);
    folder.ok("run s.toml --until 0.3 --thermo t.csv --every 0.1");
    assert_eq!(folder.numbers("t.csv", "time"), [0.0, 0.1, 0.2, 0.3]);
    folder.ok("run s.toml --until 0.5 --thermo t.csv --every 0.1 --from 0.3");
    assert_eq!(folder.numbers("t.csv", "time"), [0.3, 0.4, 0.5]);
    folder.ok("run s.toml --until 0.25 --thermo t.csv --save s.json");
    assert_eq!(folder.numbers("t.csv", "time"), [0.25]);
    folder.ok("run s.json --until 0.45 --thermo t.csv --every 0.1");
    assert_eq!(folder.numbers("t.csv", "time"), [0.3, 0.4]);
}

#[test]
fn one_frame_starts_another_scene() {
    let folder = Folder::new().with("s.toml", "[[fill]]\ncsv = 'frame.csv'");
    let end = folder.json("run brownian --until 0.1 --trajectory frame.csv");
    assert_eq!(folder.json("run s.toml --until 0")["balls"], end["balls"]);
}

#[test]
fn sampling_changes_nothing() {
    let folder = Folder::new();
    for run in ["run two-balls", "run gas --until 1"] {
        assert_eq!(folder.json(&format!("{run} --trajectory t.xyz --every 0.013")), folder.json(run));
    }
}

#[test]
fn parquet_and_xyz_have_the_bits_of_the_csv() {
    let folder = Folder::new();
    // More rows than one Parquet row group holds.
    for format in ["csv", "parquet", "xyz"] {
        folder.ok(&format!("run gas --until 1 --trajectory t.{format} --every 0.005"));
    }
    let expected = folder.numbers("t.csv", "vy");
    assert_eq!(expected.len(), 201 * 400);
    let parquet = SerializedFileReader::try_from(&*folder.0.path().join("t.parquet")).unwrap();
    assert!(parquet.into_iter().map(|row| row.unwrap().get_double(6).unwrap()).eq(expected.iter().copied()));
    let xyz = folder.read("t.xyz");
    assert!(xyz.starts_with("400\nLattice=\"4.0 0 0 0 3.0 0 0 0 0.08\""));
    let balls = xyz.lines().filter(|line| line.starts_with("X "));
    assert!(balls.map(|line| line.split(' ').nth(5).unwrap().parse::<f64>().unwrap()).eq(expected));
}

#[test]
fn statistics_of_a_gas_are_written() {
    let folder = Folder::new();
    let result = folder
        .json("run gas --until 40 --from 5 --every 0.5 --bins 40 --thermo t.csv --speeds v.csv --rdf g.csv");
    assert_eq!(folder.numbers("t.csv", "temperature").last().copied(), result["temperature"].as_f64());
    assert_eq!(folder.numbers("v.csv", "count").iter().sum::<f64>(), 71.0 * 400.0);
    for (density, maxwell) in
        folder.numbers("v.csv", "density").into_iter().zip(folder.numbers("v.csv", "maxwell"))
    {
        assert!((density - maxwell).abs() < 0.08, "{density} is not near {maxwell}");
    }
    // Forty bins over five diameters.
    let g = folder.numbers("g.csv", "g");
    assert!(g[..8] == [0.0; 8] && g[8] > 1.2 && (g[39] - 1.0).abs() < 0.05, "{g:?}");
}

#[test]
fn senseless_sampling_is_refused() {
    let folder = Folder::new();
    for every in ["0", "-1", "nan", "inf", "1e-12"] {
        folder.assert_refused(&format!("run gas --trajectory t.csv --every {every}"), &["--every"]);
    }
    folder.assert_refused("run gas --every 1", &["--trajectory"]);
    folder.assert_refused("run gas --trajectory t.json", &[".parquet"]);
    folder.assert_refused("run gas --thermo t.csv --every 1 --from 11", &["--from"]);
    folder.assert_refused("run gas --speeds v.csv --bins 0", &["0 bins"]);
    folder.assert_refused("run gas --rdf g.csv --reach 2", &["up to 1.5 m"]);
    folder.assert_refused("run gas --msd m.csv", &["--every"]);
    folder.assert_refused("run gas --vacf m.csv --every 1 --lags 0", &["0 samples"]);
    folder.assert_refused("run gas --thermo t.csv --lags 5", &["--msd"]);
    folder.assert_refused("run two-balls --psi6 p.csv", &["six neighbours"]);
    folder.assert_refused("run gas --save-every 1", &["--save"]);
    folder.assert_refused("run gas --save s.json --save-every 0", &["--save-every", "positive"]);
    folder.assert_refused("run two-balls --rdf g.csv", &["four sides"]);
}

/// Stopping a slip of 3 m/s takes a disc 1 N s, under the limit of μJ = 5.
#[test]
fn files_tell_of_friction_and_spin() {
    let scene = "friction = 0.5\nrail = [{ points = [[-9, 0], [9, 0]] }]\n\
        [[ball]]\nposition = [0, 5.5]\nvelocity = [0, -5]\nradius = 0.5\nspin = 6\ninertia = 0.5";
    let folder = Folder::new().with("s.toml", scene).with("next.toml", "[[fill]]\ncsv = 't.csv'");
    let report = folder.ok("run s.toml --until 2 --events e.csv --trajectory t.csv");
    assert!(report.contains("spin (rad/s)") && report.contains("1 obstacle"), "{report}");
    let row = &folder.rows("e.csv")[0];
    assert_eq!([&row["kind"], &row["b"], &row["sticks"]], ["obstacle", "rail 0", "true"]);
    let expected = [
        ("e.csv", "slip", -3.0),
        ("e.csv", "tangential_impulse", 1.0),
        ("e.csv", "a_spin_before", 6.0),
        ("e.csv", "a_spin_after", 2.0),
        ("t.csv", "spin", 2.0),
        ("t.csv", "angle", 8.0),
    ];
    for (file, column, value) in expected {
        assert!((folder.numbers(file, column)[0] - value).abs() < 1e-12, "{column}");
    }
    assert_eq!(
        folder.json("run next.toml --until 0")["digest"],
        folder.json("run s.toml --until 2")["digest"]
    );
}
