use carom::summary::Summary;
use carom::{Goal, Scene, World};
use carom_draw::{Playback, Progress, Words, readout};

use crate::{explained, random_world};

fn finish(playback: &mut Playback) -> Progress {
    std::iter::repeat_with(|| playback.step().unwrap())
        .find(|&progress| progress != Progress::Working)
        .unwrap()
}

fn digest(world: &World) -> String {
    Summary::of(world).digest
}

#[test]
fn stepping_lands_on_each_impact_forwards_and_back() {
    for seed in 0..8 {
        let expected: Vec<_> = explained(random_world(seed)).take(40).collect();
        let mut playback = Playback::new(random_world(seed));
        let forwards = expected.iter().map(|each| (Playback::next_impact as fn(&mut Playback), each));
        let backwards = expected.iter().rev().skip(1).map(|each| (Playback::previous_impact as _, each));
        for (aim, (world, impact, _)) in forwards.chain(backwards) {
            aim(&mut playback);
            assert_eq!(finish(&mut playback), Progress::AtImpact);
            assert_eq!((playback.latest_impact(), digest(playback.world())), (Some(impact), digest(world)));
        }
        playback.previous_impact();
        assert_eq!(finish(&mut playback), Progress::NoImpact);
    }
}

#[test]
fn going_back_replays_the_hand() {
    let mut playback = Playback::new(World::new(&Scene::built_in("two-balls").unwrap()).unwrap());
    let seek = |playback: &mut Playback, time| {
        playback.seek(time);
        finish(playback);
        digest(playback.world())
    };
    playback.release().unwrap();
    let early = seek(&mut playback, 0.9);
    playback.next_impact();
    finish(&mut playback);
    playback.grab(0).unwrap();
    assert!(playback.move_held(0, [3.0, 2.0]).unwrap());
    seek(&mut playback, 2.0);
    playback.release().unwrap();
    let late = seek(&mut playback, 4.0);

    assert_eq!(seek(&mut playback, 0.9), early);
    assert_eq!(seek(&mut playback, 4.0), late);
    while playback.has_previous_impact() {
        playback.previous_impact();
        assert_eq!(finish(&mut playback), Progress::AtImpact);
    }
    assert!((playback.world().time() - 0.578724).abs() < 1e-6);
    assert_eq!(seek(&mut playback, 4.0), late);
}

#[test]
fn previous_impact_looks_past_those_inside_a_crowd() {
    let heap = "gravity = [0, -9.81]\nrestitution = 0.3\nfloor_resistance = 0.1\n\
        box = { left = 0, right = 1, floor = 0 }\n\
        fill = [{ count = 60, radius = 0.05, region = [[0, 0], [1, 1.2]], speed = 0.1 }]";
    let impacts = explained(crate::world(heap)).take_while(|(world, ..)| world.time() <= 3.0);
    let (world, last, _) = impacts.last().unwrap();
    let mut playback = Playback::new(crate::world(heap));
    playback.seek(3.0);
    finish(&mut playback);
    assert!(playback.hits() > world.impact_counts().total(), "the crowd had no later impact");
    playback.previous_impact();
    assert_eq!((finish(&mut playback), playback.latest_impact()), (Progress::AtImpact, Some(&last)));
}

#[test]
fn playing_stops_at_the_moment_of_rest_whatever_the_frames() {
    let mut straight = crate::world("two-balls");
    straight.advance(Goal::time(10.0).or_rest()).unwrap();
    for frame in [1.0 / 60.0, 0.1, 7.0] {
        let mut playback = Playback::new(crate::world("two-balls"));
        while !playback.is_idle() {
            playback.play_to(playback.world().time() + frame, false);
            finish(&mut playback);
        }
        assert_eq!((playback.world().time(), digest(playback.world())), (straight.time(), digest(&straight)));
    }
}

#[test]
fn a_search_that_is_broken_off_has_not_moved_the_run() {
    let mut playback = Playback::new(crate::world("pile"));
    playback.seek(1.9);
    finish(&mut playback);
    assert!(playback.is_in_crowd() && !Playback::new(crate::world("pile")).is_in_crowd());
    for search in [Playback::next_impact, Playback::previous_impact] {
        search(&mut playback);
        assert_eq!((playback.step().unwrap(), playback.world().time()), (Progress::Working, 1.9));
    }
}

#[test]
fn counting_pi_reads_314() {
    let mut playback = Playback::new(crate::world("pi"));
    playback.seek(20.0);
    finish(&mut playback);
    assert!(
        readout(&playback, &Words::english()).iter().any(|[heading, _]| heading == "Impacts: 314 in all")
    );
}
