//! What a snapshot keeps, and what it refuses.

use carom::summary::Summary;
use carom::{ErrorKind, World};

use crate::built_in;

#[test]
fn a_snapshot_keeps_names_counts_and_the_hand() {
    let mut world = built_in("two-balls");
    world.release().unwrap();
    world.advance_to(0.7).unwrap();
    let resumed = World::resume(&world.snapshot()).unwrap();
    assert_eq!((Summary::of(&resumed), resumed.scene()), (Summary::of(&world), world.scene()));
    world.grab(0).unwrap();
    assert!(World::resume(&world.snapshot()).unwrap().balls()[0].is_held);
}

#[test]
fn a_snapshot_that_is_cut_short_or_changed_is_refused() {
    let text = built_in("two-balls").snapshot();
    assert!(World::is_snapshot(&text));
    let cut = (0..text.len() - 1).step_by(7).map(|length| text[..length].to_owned());
    for damaged in cut.chain([text.replace("1.82", "1.83")]) {
        let error = World::resume(&damaged).unwrap_err();
        assert!(error.kind() == ErrorKind::BadInput && error.message().contains("damaged"), "{error}");
    }
}

#[test]
fn a_snapshot_of_a_newer_format_asks_for_an_update() {
    let text = built_in("one-ball").snapshot().replace("\"carom_snapshot\":4", "\"carom_snapshot\":5");
    assert!(World::resume(&text).unwrap_err().message().contains("update Carom"));
}

#[test]
fn a_written_snapshot_has_the_same_text_and_a_full_disk_is_reported() {
    for name in ["two-balls", "gas", "brazil-nut"] {
        let (mut world, mut bytes) = (built_in(name), Vec::new());
        world.advance_to(0.3).unwrap();
        world.write_snapshot(&mut bytes).unwrap();
        assert!(bytes == world.snapshot().as_bytes(), "{name}");
        let room = bytes.len() - 1;
        assert!(world.write_snapshot(&mut bytes[..room]).is_err(), "{name}");
    }
}
