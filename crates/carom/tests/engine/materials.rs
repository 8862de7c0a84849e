//! Which restitution and friction a contact takes, and the obstacles that a species passes through.

use carom::scene::{Ball, keep_earlier_materials};
use carom::{Scene, World};

use crate::{distance, world};

/// The speed at which a ball leaves a floor that it meets at 1 m/s, which is the restitution of that contact.
fn restitution(scene: &str, ball: &str) -> f64 {
    let text = format!(
        "box.floor = 0\nball = [{{ position = [0, 1], velocity = [0, -1], radius = 0.5, {ball} }}]\n{scene}"
    );
    let mut world = world(&text);
    world.advance_to(1.0).unwrap();
    world.balls()[0].velocity[1]
}

#[test]
fn a_contact_takes_its_pairs_value_then_the_smaller_stated_one_then_the_scenes() {
    let (scene, floor) = ("restitution = 0.5\n", "side.floor.restitution = 0.75\n");
    let pair = "pair = [{ between = ['balls', 'floor'], restitution = 0.125 }]";
    assert_eq!(restitution(scene, "mass = 1"), 0.5);
    assert_eq!(restitution(scene, "restitution = 1"), 1.0);
    assert_eq!(restitution(&format!("{scene}{floor}"), "mass = 1"), 0.75);
    assert_eq!(restitution(&format!("{scene}{floor}"), "restitution = 1"), 0.75);
    assert_eq!(restitution(&format!("{scene}{floor}"), "restitution = 0.25"), 0.25);
    assert_eq!(restitution(&format!("{scene}{floor}{pair}"), "restitution = 1"), 0.125);
    // A pair that states only a friction leaves the restitution to the bodies.
    let rough = "pair = [{ between = ['floor', 'balls'], friction = 0.3 }]";
    assert_eq!(restitution(&format!("{scene}{floor}{rough}"), "mass = 1"), 0.75);
    assert_eq!(restitution(&format!("inherit_materials = true\n{scene}{floor}"), "mass = 1"), 0.5);
}

#[test]
fn a_pair_can_change_in_a_run_and_reaches_a_ball_that_is_added() {
    let mut world = world("box.floor = 0\npair = [{ between = ['clay', 'floor'], restitution = 0.5 }]");
    let mut ball = Ball::new([0.0, 1.0], 0.5);
    (ball.velocity, ball.species) = ([0.0, -1.0], Some("clay".to_owned()));
    world.add_ball(&ball).unwrap();
    let mut changed = World::resume(&world.snapshot()).unwrap();
    changed.set("pair.0.restitution", 0.25).unwrap();
    let mut changed = World::resume(&changed.snapshot()).unwrap();
    for (world, expected) in [(&mut world, 0.5), (&mut changed, 0.25)] {
        world.advance_to(1.0).unwrap();
        assert_eq!(world.balls()[0].velocity, [0.0, expected]);
    }
}

#[test]
fn a_sieve_holds_one_species_of_a_heap_and_lets_the_other_through() {
    let mut world = world(
        "gravity = [0, -9.81]\nrestitution = 0.3\nbox = { left = 0, right = 2, floor = 0 }
         rail = [{ points = [[0, 2], [2, 2]] }]
         pair = [{ between = ['fine', 'rail 0'], solid = false }]
         fill = [{ count = 100, radius = 0.05, species = 'fine', region = [[0, 2], [2, 3]], arrangement = 'random' },
                 { count = 60, radius = 0.08, species = 'coarse', region = [[0, 3], [2, 5]], arrangement = 'random' }]",
    );
    world.advance_to(5.0).unwrap();
    assert!(world.stepped() > 0.0);
    for (index, ball) in world.balls().iter().enumerate() {
        assert_eq!(ball.position[1] > 2.0, index >= 100, "ball {index} at {:?}", ball.position);
    }
}

#[test]
fn a_rail_that_ends_on_a_passed_one_has_an_end_to_hit() {
    // For other balls the upright rail's end is hidden in the level one.
    let mut world = world(
        "rail = [{ points = [[-5, 0], [5, 0]] }, { points = [[0, 0], [0, -5]] }]
         pair = [{ between = ['balls', 'rail 0'], solid = false }]
         ball = [{ position = [0, 1], velocity = [0, -1], radius = 0.5 }]",
    );
    world.advance_to(1.0).unwrap();
    assert!(distance(world.balls()[0].position, [0.0, 1.0]) < 1e-12);
}

#[test]
fn a_door_does_not_wait_for_a_ball_that_passes_through_it() {
    let mut world = world(
        "rail = [{ points = [[0, -1], [0, 1]], solid = false }]
         pair = [{ between = ['balls', 'rail 0'], solid = false }]
         ball = [{ position = [0.1, 0], radius = 0.5 }]",
    );
    world.set("rail.0.solid", true).unwrap();
    assert!(world.settings().rails[0].solid);
}

#[test]
fn a_pair_that_could_have_no_effect_is_refused() {
    let scene = "box = { left = -9, floor = 0 }\nrail = [{ points = [[5, 0], [5, 1]] }]
                 ball = [{ name = 'A', species = 'steel', position = [0, 1], radius = 0.5 },
                         { species = 'left', position = [2, 1], radius = 0.5 }]";
    for (pairs, words) in [
        ("{ between = ['steal', 'floor'], friction = 1 }", "did you mean `steel`"),
        ("{ between = ['A', 'floor'], friction = 1 }", "one ball"),
        ("{ between = ['steel', 'rail 1'], friction = 1 }", "no such rail"),
        ("{ between = ['steel', 'ceiling'], friction = 1 }", "no `ceiling`"),
        ("{ between = ['floor', 'rail 0'], friction = 1 }", "must be a species"),
        ("{ between = ['steel', 'left'], friction = 1 }", "rename the species"),
        ("{ between = ['steel', 'floor'] }", "give it a restitution"),
        ("{ between = ['steel', 'floor'], solid = false }", "only through"),
        ("{ between = ['steel', 'rail 0'], solid = false, friction = 1 }", "never touch"),
        ("{ between = ['steel', 'floor'], restitution = 2 }", "from 0 to 1"),
        (
            "{ between = ['steel', 'floor'], friction = 1 }, { between = ['floor', 'steel'], friction = 2 }",
            "earlier pair",
        ),
    ] {
        let error = World::from_text(&format!("{scene}\npair = [{pairs}]")).unwrap_err();
        assert!(error.message().contains(words), "{pairs}: {error}");
    }
}

#[test]
fn a_stored_scene_inherits_materials_only_where_that_matters() {
    let ball = "ball = [{ name = 'A', position = [0, 0], radius = 1, restitution = 0.5 }]";
    let inherits = |text: &str| Scene::parse(&keep_earlier_materials(text)).unwrap().inherit_materials;
    assert_eq!(keep_earlier_materials(ball), ball);
    assert!(inherits(&format!("restitution = 0.25\n{ball}")));
    assert!(inherits(&format!("{ball}\nslider = [{{ key = 'restitution', range = [0, 1] }}]")));
    assert!(inherits("box.floor = 0\nchange = [{ time = 1, set = { 'side.floor.friction' = 1 } }]"));
    assert!(inherits(r#" {"peg": [{"position": [0, 0], "radius": 1, "friction": 0.5}]}"#));
}
