//! The command line, the lab's gallery and the folder of scene files have one list of scenes.

use carom_lab::{Gallery, english};

use crate::Folder;

fn listed() -> Vec<String> {
    Folder::new().ok("scenes").lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn every_scene_of_the_gallery_is_listed_and_runs() {
    let cards = Gallery::default().cards(&english());
    let names: Vec<&str> = cards.iter().map(|card| card.name.unwrap()).collect();
    assert_eq!(names, listed());
    for name in names {
        let until = 0.01 * carom::Scene::built_in(name).unwrap().pace.min(1.0);
        assert_eq!(Folder::new().json(&format!("run {name} --until {until}"))["time"], until, "{name}");
    }
}

#[test]
fn every_scene_file_is_listed() {
    let (folder, listed) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../carom/scenes"), listed());
    for file in std::fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        assert!(listed.iter().any(|name| path.ends_with(format!("{name}.toml"))), "{path:?}");
    }
}

#[test]
fn equal_balls_swap_their_velocities_in_head_on() {
    let balls = &Folder::new().json("run head-on --until 2")["balls"];
    assert_eq!([&balls[0]["velocity"][0], &balls[1]["velocity"][0]], [0.0, 1.0]);
}
