//! What must hold for every scene with machines, tried on seeded random ones.

use carom::summary::Summary;
use carom::{BallState, Goal, Stop, World};
use glam::DVec2;

use crate::forced_properties::lift_of_a_crowd;
use crate::machine_scene::machine_scene;
use crate::random_scene::{Dice, seeds};
use crate::{assert_opens_again, deepest_overlap_in};

/// Far more work than a sample's stretch of any scene here takes; a run that needs it has hung.
const HANG: u64 = 100_000_000;

/// The deepest overlap of two balls across the sides of a periodic box, in the `unit` of the smaller radius.
fn deepest_overlap_across(world: &World, unit: impl Fn(f64) -> f64) -> f64 {
    let (sides, balls, mut deepest) = (world.scene().sides, world.balls(), 0.0f64);
    let [low, high] = sides.corners();
    let range = |axis: usize| {
        if sides.wraps()[axis] { -1 - i32::from(axis == 0)..=1 + i32::from(axis == 0) } else { 0..=0 }
    };
    for (column, row) in range(0).flat_map(|x| range(1).map(move |y| (x, y))).filter(|&copy| copy > (0, 0)) {
        let periods =
            |count: i32, axis: usize| if count == 0 { 0.0 } else { f64::from(count) * (high - low)[axis] };
        let shift = DVec2::new(periods(column, 0) + f64::from(row) * world.slide(), periods(row, 1));
        for (a, b) in balls.iter().flat_map(|a| balls.iter().map(move |b| (a, b))) {
            let overlap = a.radius + b.radius - (DVec2::from(a.position) + shift).distance(b.position.into());
            deepest = deepest.max(overlap / unit(a.radius.min(b.radius)));
        }
    }
    deepest
}

/// For each gate, the number of centres to its right. Centres on it are counted apart.
fn right_of_gates(world: &World) -> Vec<[i64; 2]> {
    let count = |points: &[[f64; 2]]| {
        let [from, to] = [points[1], points[2]].map(DVec2::from);
        let height = |ball: BallState| (to - from).normalize().perp_dot(DVec2::from(ball.position) - from);
        let heights = || world.iter_balls().map(height);
        [
            heights().filter(|&height| height < -1e-6).count(),
            heights().filter(|height| height.abs() <= 1e-6).count(),
        ]
        .map(|it| it as i64)
    };
    world.scene().gates.iter().map(|gate| count(&gate.points)).collect()
}

fn assert_balls_are_counted(world: &World, (count, first_sides): &(usize, Vec<[i64; 2]>), about: &str) {
    let (given, taken) = (
        world.sources().iter().map(|it| it.count).sum::<u64>(),
        world.sinks().iter().map(|it| it.count).sum::<u64>(),
    );
    assert_eq!(world.ball_count() as u64 + taken, *count as u64 + given, "{about}");
    for (ball, sink) in
        world.iter_balls().flat_map(|ball| world.scene().sinks.iter().map(move |sink| (ball, sink)))
    {
        let centre = DVec2::from(ball.position);
        let depth = match sink.region {
            Some([low, high]) => (centre - DVec2::from(low)).min(DVec2::from(high) - centre).min_element(),
            None => sink.radius.unwrap() - centre.distance(sink.position.unwrap().into()),
        };
        assert!(depth < 1e-6, "{about}: a ball is {depth:e} m inside a sink");
    }
    if given + taken == 0 && world.scene().sides.wraps() == [false; 2] {
        for ((gate, first), now) in world.gates().iter().zip(first_sides).zip(right_of_gates(world)) {
            let miscount = gate.forward as i64 - gate.backward as i64 - (now[0] - first[0]);
            assert!((-first[1]..=now[1]).contains(&miscount), "{about}: {gate:?}, from {first:?} to {now:?}");
        }
    }
}

fn assert_sound(seed: u64) {
    let mut world = World::new(&machine_scene(seed)).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let (mut lowest, mut size, mut lift) = (world.energy(), 1.0f64, 0.0f64);
    let start = (world.ball_count(), right_of_gates(&world));
    for sample in 1..=30 {
        let stop = world.advance(Goal::time(f64::from(sample) * 0.0503).or_events(HANG));
        let about = format!("seed {seed} at {}", world.time());
        assert_eq!(stop, Ok(Stop::Time), "{about}");
        let was_stepped = world.stepped() > 0.0;
        let unit = |radius: f64| if was_stepped { 1e-3 * radius } else { 2e-7 };
        let overlap = deepest_overlap_in(&world, unit).max(deepest_overlap_across(&world, unit));
        assert!(overlap <= 1.0, "{about}: an overlap of {overlap} times the limit");
        assert_balls_are_counted(&world, &start, &about);
        let forms = world.energies();
        let of_sides = world.sides().into_iter().flat_map(|side| [side.work, side.heat]);
        let terms =
            of_sides.chain([forms.kinetic, forms.gravitational, forms.spring, world.work(), world.heat()]);
        (size, lift) =
            (terms.fold(size, |size, term| size.max(term.abs())), lift.max(lift_of_a_crowd(&world)));
        let energy = world.energy() - world.work() - world.heat();
        let allowance = 1e-9 * size + if was_stepped { lift } else { 0.0 };
        assert!(energy <= lowest + allowance, "{about}: {lowest} J became {energy} J");
        lowest = lowest.min(energy);
        let error = world.energy_error();
        assert!(was_stepped || error.abs() <= 1e-3 * size, "{about}: {error} J of {size} J are unexplained");
    }
    assert_opens_again(&world, &format!("seed {seed}"));
}

#[test]
fn machine_scenes_never_overlap_gain_energy_hang_or_fail() {
    seeds(70).for_each(assert_sound);
}

#[test]
fn machine_scenes_end_on_the_same_bits_however_they_are_sliced_and_saved() {
    for seed in seeds(28) {
        let (scene, mut dice, end) = (machine_scene(seed), Dice::new(seed), 1.2);
        let (mut whole, mut sliced) = (World::new(&scene).unwrap(), World::new(&scene).unwrap());
        whole.advance_to(end).unwrap();
        while sliced.time() < end {
            let goal = Goal::time((sliced.time() + dice.between(0.0, 0.3)).min(end));
            sliced
                .advance(dice.pick(&[goal, goal, goal.or_passage(), goal.or_impact(), goal.or_events(30)]))
                .unwrap();
            sliced = World::resume(&sliced.snapshot()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        }
        sliced.advance_to(end).unwrap();
        assert_eq!(Summary::of(&sliced), Summary::of(&whole), "seed {seed}");
    }
}
