use glam::DVec2;

use super::*;
use crate::model::body::BodyId;
use crate::model::material::BodyMaterial;
use crate::model::random::Random;
/// A body whose `freedom` is 1 along each axis on which it can move.
fn body(mass: f64, freedom: DVec2) -> RigidBody {
    let rim_mass = 0.4 * mass;
    let inverse_mass = Twist { linear: freedom / mass, rim: freedom.min_element() / rim_mass };
    RigidBody {
        mass,
        rim_mass,
        inverse_mass,
        ..RigidBody::fixed(BodyId::Ball(0), DVec2::ZERO, BodyMaterial::NONE)
    }
}

fn pushing(bodies: [usize; 2], direction: DVec2, target: f64) -> Row {
    Row { target, ..Row::pushing(bodies, direction) }
}

fn solve(rows: &mut [Row], bodies: &[RigidBody], x: &mut [Twist]) -> Solved<()> {
    Solver::default().solve_rigid(rows, (bodies, &Compounds::default()), x, 0.0)
}

/// Creates free balls, then a piston and a driven side, with rows of every kind. Without friction some rows are
/// redundant. With friction none is, since Coulomb's problem would then have many solutions.
fn random_problem(
    random: &mut Random,
    decades: f64,
    friction: f64,
) -> (Vec<RigidBody>, Vec<Twist>, Vec<Row>) {
    let count = random.between(2.0, 12.0) as usize;
    let mut bodies: Vec<_> =
        (0..count).map(|_| body(libm::pow(10.0, random.between(-decades, decades)), DVec2::ONE)).collect();
    bodies.extend([body(2.0, DVec2::X), body(1.0, DVec2::ZERO)]);
    let mut x: Vec<_> = (0..count)
        .map(|_| Twist { linear: DVec2::new(random.normal(), random.normal()), rim: random.normal() })
        .collect();
    x.extend([Twist::linear(DVec2::X * random.normal()), Twist::linear(DVec2::Y * random.normal())]);
    let mut rows = Vec::new();
    let (is_redundant, most) = (friction == 0.0, random.between(2.0, 3.0 * count as f64) as usize);
    for a in (0..if is_redundant { most } else { count }).map(|index| index % count) {
        let b = random.between(a as f64 + 1.0, count as f64 + 2.0) as usize;
        let direction =
            if b == count { DVec2::X } else { DVec2::new(random.normal(), random.normal()).normalize() };
        let row = pushing([a, b], direction, 0.0);
        let across = Row { direction: direction.perp(), levers: [1.0; 2], ..row };
        match random.between(0.0, 10.0) as usize {
            0 if is_redundant => rows.extend([row, row]),
            1 => rows.push(row.limited_to(0.5)),
            2 => rows.extend([row, across.limited_to(0.5)]),
            3..6 if friction > 0.0 => {
                rows.extend([row, Row { range: [-friction, friction], follows_load: true, ..across }])
            }
            _ => rows.push(row),
        }
    }
    (bodies, x, rows)
}

/// Asserts the Karush–Kuhn–Tucker conditions, which prove that `x` solves a convex problem. Applying the multipliers to
/// the `free` vectors must give `x`, within `rounding`.
fn assert_optimal(rows: &[Row], bodies: &[RigidBody], mut free: Vec<Twist>, x: &[Twist], rounding: f64) {
    for row in rows {
        row.apply(row.multiplier, bodies, &mut free);
        let shortfall = row.shortfall(x) - row.compliance * row.multiplier;
        assert!((row.range[0]..=row.range[1]).contains(&row.multiplier), "{row:?}");
        assert!(
            shortfall.abs() < 1e-9 || row.multiplier == row.range[usize::from(shortfall > 0.0)],
            "{row:?}"
        );
    }
    assert!(free.iter().zip(x).all(|(&a, &b)| (a - b).size() < rounding));
}

#[test]
fn random_redundant_problems_meet_the_optimality_conditions() {
    let (mut random, mut solver) = (Random::new(3), Solver::default());
    for trial in 0..4000 {
        let (bodies, free, mut rows) = random_problem(&mut random, 3.0, 0.0);
        if trial >= 3000 {
            rows.iter_mut().step_by(2).for_each(|row| row.compliance = random.exponential());
        }
        let mut x = free.clone();
        solver.solve_rigid(&mut rows, (&bodies, &Compounds::default()), &mut x, 0.0).unwrap();
        assert_optimal(&rows, &bodies, free, &x, 1e-6);
    }
}

#[test]
fn both_solvers_give_the_same_answer_to_the_same_rows() {
    let mut random = Random::new(4);
    for trial in 0..600 {
        let (bodies, mut x, mut rows) = random_problem(&mut random, 1.0, [0.0, 0.1][trial % 2]);
        for row in rows.iter_mut().filter(|row| row.follows_load && trial % 4 == 3) {
            (row.compliance, row.target) = (random.exponential(), random.exponential());
        }
        let mut sweeps = GaussSeidel::with_rows(&x, &rows, (&bodies, &Compounds::default()));
        // With friction, run enough sweeps for its bounds to be updated several times.
        assert_eq!(sweeps.relax(8192 * (trial % 2), -1.0, &mut Effort::default()), Ok(false));
        assert_eq!(sweeps.relax(1_000_000, 1e-12, &mut Effort::default()), Ok(true), "trial {trial}");
        solve(&mut rows, &bodies, &mut x).unwrap();
        let difference = x.iter().zip(sweeps.vectors()).map(|(&a, &b)| (a - b).size()).fold(0.0, f64::max);
        assert!(difference < 1e-7, "trial {trial}: {difference}");
    }
}

#[test]
fn a_stack_carries_its_weight_at_any_mass_ratio() {
    for heavy in [1.0, 1e6, 1e12, 1e18] {
        let bodies = [body(1.0, DVec2::ONE), body(heavy, DVec2::ONE), body(1.0, DVec2::ZERO)];
        let mut rows = [pushing([0, 2], DVec2::NEG_Y, 0.0), pushing([0, 1], DVec2::Y, 0.0)];
        let mut x = [-10.0, -10.0, 0.0].map(|fall| Twist::linear(DVec2::Y * fall));
        solve(&mut rows, &bodies, &mut x).unwrap();
        assert!(x.iter().all(|a| a.size() < 1e-8), "{x:?} at {heavy}");
        assert!((rows[0].multiplier / (10.0 * (heavy + 1.0)) - 1.0).abs() < 1e-9);
    }
}

/// Asserts that both solvers find the `expected` multipliers. Body 0 is fixed, and the last of `count` balls of 1 kg
/// moves towards it at 12 m/s.
fn assert_springs_bear(count: usize, springs: &[([usize; 2], f64)], expected: &[f64]) {
    let bodies: Vec<_> = (0..=count).map(|ball| body(1.0, DVec2::splat(f64::from(ball > 0)))).collect();
    let mut x = vec![Twist::ZERO; count + 1];
    x[count].linear.x = -12.0;
    let spring = |&(ends, compliance)| Row { compliance, ..Row::pushing(ends, DVec2::X) };
    let mut rows: Vec<Row> = springs.iter().map(spring).collect();
    let mut sweeps = GaussSeidel::with_rows(&x, &rows, (&bodies, &Compounds::default()));
    assert_eq!(sweeps.relax(100_000, 1e-13, &mut Effort::default()), Ok(true));
    solve(&mut rows, &bodies, &mut x).unwrap();
    for (index, expected) in expected.iter().enumerate() {
        assert!((rows[index].multiplier - expected).abs() < 1e-10, "{rows:?}");
        assert!((sweeps.multiplier(index) - expected).abs() < 1e-10, "{springs:?}");
    }
}

#[test]
fn compliant_rows_act_as_springs() {
    // One spring of compliance c bears the impulse 12 / (1 + c).
    assert_springs_bear(1, &[([0, 1], 2.0)], &[4.0]);
    // In parallel the stiffnesses add up to 1/c = 1/3 + 1/6, and share the load. A rigid row would take it all.
    assert_springs_bear(1, &[([0, 1], 3.0), ([0, 1], 6.0)], &[8.0 / 3.0, 4.0 / 3.0]);
    assert_springs_bear(1, &[([0, 1], 3.0), ([0, 1], 0.0)], &[0.0, 12.0]);
    // In series the compliances add. The ball between them leaves the inner spring 1 / (1 + c) of the load, so that
    // spring counts as c / (1 + c).
    assert_springs_bear(2, &[([0, 1], 1.0), ([1, 2], 1.5)], &[2.0, 4.0]);
}

#[test]
fn contradictory_rows_are_reported() {
    let bodies = [body(1.0, DVec2::ONE), body(1.0, DVec2::ZERO)];
    let mut rows = [pushing([0, 1], DVec2::X, 0.1), pushing([0, 1], DVec2::NEG_X, 0.1)];
    assert_eq!(solve(&mut rows, &bodies, &mut [Twist::ZERO; 2]), Err(SolverError::NotConverged));
}

/// A triangular lattice on a floor, with every kind of row, and some that are added while the sweeps go on.
#[test]
fn a_problem_in_blocks_meets_the_optimality_conditions() {
    let (columns, count, mut random) = (400, 9000, Random::new(5));
    let at = |ball: usize| {
        DVec2::new((ball % columns) as f64 + 0.5 * (ball / columns) as f64, (ball / columns) as f64)
    };
    let mut bodies: Vec<_> = (0..count)
        .map(|ball| RigidBody { position: at(ball), ..body(random.between(1.0, 2.0), DVec2::ONE) })
        .collect();
    bodies.push(body(1.0, DVec2::ZERO));
    let any = |_| Twist { linear: DVec2::new(random.normal(), random.normal()), rim: random.normal() };
    let free: Vec<_> = (0..count).map(any).chain([Twist::ZERO]).collect();
    let mut rows: Vec<_> = (0..columns).map(|ball| pushing([ball, count], DVec2::NEG_Y, 0.0)).collect();
    for (a, b) in (0..count).flat_map(|a| [1, columns - 1, columns].map(|step| (a, a + step))) {
        if b < count && at(a).distance(at(b)) < 1.5 {
            let row = pushing([a, b], (at(b) - at(a)).normalize(), random.between(-1.0, 0.0));
            let across = Row { direction: row.direction.perp(), levers: [1.0; 2], target: 0.0, ..row };
            rows.extend([row, across.limited_to(0.1)].iter().take(if a % 50 == 0 { 2 } else { 1 }));
        }
    }
    let (early, late) = rows.split_at(rows.len() / 2);
    let mut sweeps = GaussSeidel::with_rows(&free, early, (&bodies, &Compounds::default()));
    assert_eq!(sweeps.relax(5, 1e-11, &mut Effort::default()), Ok(false));
    sweeps.add(late, &bodies);
    assert_eq!(sweeps.relax(100_000, 1e-11, &mut Effort::default()), Ok(true));
    sweeps.read_multipliers(&mut rows);
    assert_optimal(&rows, &bodies, free, sweeps.vectors(), 1e-8);
}
