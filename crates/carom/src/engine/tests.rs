use super::encounter::Encounter;
use super::*;
use crate::model::random::Random;
use crate::scene::{Scene, populate};

pub(super) fn engine(text: &str) -> Engine {
    let scene = Scene::parse(text).unwrap();
    let (rules, balls) = populate(&scene).unwrap();
    let side = |side| (scene.sides.place_of(side), scene.keys_of_side(side).drive());
    Engine::start(rules, balls, Vec::new(), &side).unwrap().0
}

fn assert_grid_finds_what_a_full_search_finds(text: &str) {
    let state = &mut engine(text).state;
    for _ in 0..400 {
        let expected = state.flight.next_by_full_search(state.now).filter(|event| event.time != Time::NEVER);
        let found = loop {
            match dispatch!(Level::new(), simd => state.flight.next(simd, state.now, Time::from_seconds(f64::MAX)))
            {
                Due::Bookkeeping(time) => state.set_clock(time),
                Due::Event(event) => break Some(event),
                Due::Nothing => break None,
            }
        };
        assert_eq!(found, expected, "in\n{text}");
        let Some(event) = found else { break };
        if dispatch!(Level::new(), simd => events::handle_isolated(simd, state, event, false)).is_none() {
            events::handle_in_set(state, event, false, &mut Solver::default()).unwrap();
        }
        if !state.crowd.members.is_empty() {
            break;
        }
    }
}

#[test]
fn the_grid_finds_the_same_impacts_as_a_search_of_all_pairs() {
    let mut random = Random::new(11);
    for seed in 0..60 {
        let gravity = [0.0, -9.81][seed % 2];
        let sides = ["left = 0\nright = 6\nfloor = 0\nceiling = 6", "floor = 0", ""][seed % 3];
        let (count, e) = (random.between(2.0, 90.0) as usize, random.between(0.0, 1.3).min(1.0));
        let large =
            ["", "[[ball]]\nposition = [3, 3]\nradius = 1.5\n[[ball]]\nposition = [1, 5]\nradius = 0.9"]
                [seed / 6 % 2];
        assert_grid_finds_what_a_full_search_finds(&format!(
            "gravity = [0, {gravity}]\nrestitution = {e}\n[box]\n{sides}\n{large}\n[[fill]]\ncount = {count}\n\
             radius = [0.03, 0.15]\nregion = [[0, 0], [6, 6]]\narrangement = 'random'\nspeed = 3\nseed = {seed}"
        ));
    }
}

#[test]
fn the_grid_finds_the_impacts_of_rough_balls_on_a_table_and_among_obstacles() {
    for seed in 0..16 {
        let table = ["", "table_resistance = 0.3"][seed % 2];
        let (periodic, count) = if seed < 2 { (true, 20) } else { (false, 60) };
        assert_grid_finds_what_a_full_search_finds(&format!(
            "friction = 0.1\nrestitution = 0.95\n{table}\n[box]\nleft = 0\nright = 6\nfloor = 0\nceiling = 6\n\
             periodic = {periodic}\n[[peg]]\nposition = [2, 2]\nradius = 0.3\n[[rail]]\npoints = [[3, 4], [5, 4.5]]\n\
             [[fill]]\ncount = {count}\nradius = [0.1, 0.2]\narrangement = 'random'\nspeed = 2\nseed = {seed}"
        ));
    }
}

#[test]
fn the_grid_finds_where_padded_balls_meet_something() {
    for seed in 0..6 {
        // In the dense gas, the cells are as small as the balls allow.
        let (count, periodic) = ([15, 47][seed % 2], seed < 2);
        assert_grid_finds_what_a_full_search_finds(&format!(
            "drag = 0.01\nbox = {{ left = 0, right = 3, floor = 0, ceiling = 3, periodic = {periodic} }}\n\
             [[peg]]\nposition = [2, 2]\nradius = 0.1\n[[fill]]\ncount = {count}\nradius = 0.2\nspeed = 2\nseed = {seed}"
        ));
    }
}

#[test]
fn the_grid_finds_impacts_in_clumps_that_are_far_apart() {
    let clump = |x: f64| {
        format!("[[fill]]\ncount = 40\nradius = 0.1\nregion = [[{x}, 0], [{}, 2]]\nspeed = 1\n", x + 2.0)
    };
    assert_grid_finds_what_a_full_search_finds(&format!(
        "[box]\nfloor = 0\nceiling = 2\n{}{}",
        clump(0.0),
        clump(1e4)
    ));
}

#[test]
fn the_grid_follows_a_gas_that_leaves_its_region() {
    let mut engine = engine(
        "gravity = [5, 0]\n[box]\nfloor = 0\nceiling = 8\nright = 60\n[[fill]]\ncount = 400\nradius = 0.1\n\
         region = [[0, 0], [8, 8]]\nspeed = 1",
    );
    for step in 1..40 {
        engine.advance(Goal::time(f64::from(step) * 0.15), &Threads::new(1), &mut || true).unwrap();
        let expected = engine.state.flight.next_by_full_search(engine.state.now).unwrap();
        let Pause::Stop(Stop::Impact(found)) =
            engine.advance(Goal::time(1e3).or_impact(), &Threads::new(1), &mut || true).unwrap().0
        else {
            panic!("no impact")
        };
        assert_eq!(found.time, expected.time.seconds());
    }
}

#[test]
fn the_grid_finds_the_same_impacts_across_the_edges_of_a_periodic_box() {
    for (count, width, large) in
        [(3, 1.0, 0.2), (12, 1.5, 0.2), (14, 1.4, 0.1), (25, 9.0, 0.3), (30, 3.0, 0.45)]
    {
        assert_grid_finds_what_a_full_search_finds(&format!(
            "[box]\nleft = -1\nright = {}\nfloor = 0\nceiling = 2\nperiodic = true\n[[ball]]\nposition = [-0.5, 1]\n\
             radius = {large}\n[[fill]]\ncount = {count}\nradius = 0.1\narrangement = 'random'\nspeed = 1",
            width - 1.0
        ));
    }
}

#[test]
fn the_tree_finds_the_same_impacts_as_a_search_of_all_obstacles() {
    let mut random = Random::new(5);
    for seed in 0..6 {
        let mut text =
            ["gravity = [0, -9.81]\n[box]\n", "[box]\n", "[box]\nperiodic = true\n"][seed % 3].to_owned();
        text += "left = 0\nright = 4\nfloor = 0\nceiling = 4\n";
        for (x, y) in (0..16).map(|cell| (f64::from(cell % 4), f64::from(cell / 4))) {
            let mut place = || [x + random.between(0.0, 0.3), y + random.between(0.0, 1.0)];
            text += &format!(
                "[[peg]]\nposition = {:?}\nradius = 0.1\n[[rail]]\npoints = {:?}\n",
                place(),
                [place(), place()]
            );
            if random.between(0.0, 1.0) < [0.1, 0.9][seed % 2] {
                text += &format!(
                    "[[ball]]\nposition = [{}, {}]\nradius = 0.05\nvelocity = [3, {}]\n",
                    x + 0.6,
                    y + 0.5,
                    random.normal()
                );
            }
        }
        assert_grid_finds_what_a_full_search_finds(&text);
    }
}

/// A ball that touches something may rejoin the crowd at once. If the lift were forgotten, it could rise each time.
#[test]
fn a_crowd_that_disbands_remembers_its_lift_only_while_its_balls_touch() {
    for (height, lift_left) in [(0.5, 0.25), (50.0, 0.0)] {
        let text = format!(
            "gravity = [0, -10]\nbox.floor = 0\nball = [{{ position = [0, {height}], velocity = [1, 0], radius = 0.5 }}]"
        );
        let mut engine = engine(&text);
        Encounter::new(&mut engine.state, &mut Solver::default()).admit_to_crowd(&[0]).unwrap();
        engine.state.crowd.settling.lift = 0.25;
        engine.advance(Goal::time(1.0), &Threads::new(1), &mut || true).unwrap();
        assert!(engine.state.crowd.ball_seconds > 0.0 && engine.state.crowd.members.is_empty());
        assert!(
            (engine.state.crowd.settling.lift - lift_left).abs() < 1e-6,
            "{:?}",
            engine.state.crowd.settling
        );
    }
}
