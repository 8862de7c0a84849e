//! Time averages and measures over samples, against formulas.

use std::f64::consts::PI;

use carom::World;
use carom::statistics::{
    Averages, Axis, Hexatic, Measure, Moment, Profile, Thermo, TimeCorrelation, compressibility,
    hexatic_order, lost_energy, temperature,
};
use carom::table::Cell;

use crate::world;

const UNIT_CELL: &str = "box = { left = 0, right = 1, floor = 0, ceiling = 1, periodic = true }";

/// With NaN for an empty cell.
fn column(measure: &dyn Measure, name: &str) -> Vec<f64> {
    let at = measure.columns().iter().position(|column| column.name() == name).unwrap();
    let number = |row: Vec<Cell>| match row[at] {
        Cell::Number(number) => number,
        Cell::Count(count) => count as f64,
        _ => f64::NAN,
    };
    measure.rows().into_iter().map(number).collect()
}

fn sample(world: &mut World, measures: &mut [&mut dyn Measure], interval: f64, count: u32) {
    let start = world.time();
    for step in 0..count {
        world.advance_to(start + f64::from(step) * interval).unwrap();
        measures.iter_mut().for_each(|measure| measure.sample(world).unwrap());
    }
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, share: f64) {
    assert!(
        (measured - expected).abs() <= share * expected.abs(),
        "{measured} is not within {share} of {expected}"
    );
}

/// Balls of diameter 1 m and mass 1 kg.
fn gas(count: usize, fraction: f64, periodic: bool) -> World {
    let side = (count as f64 * PI / 4.0 / fraction).sqrt();
    world(&format!(
        "box = {{ left = 0, right = {side}, floor = 0, ceiling = {side}, periodic = {periodic} }}\n\
         fill = [{{ count = {count}, radius = 0.5, speed = 1, seed = 1, arrangement = 'random' }}]"
    ))
}

/// The ball has 0.5 J for one second of a hundred.
#[test]
fn late_push_counts_for_its_share_of_the_time() {
    let mut world = world(&format!("{UNIT_CELL}\nball = [{{ position = [0.5, 0.5], radius = 0.1 }}]"));
    let mut thermo = Thermo::new(&world);
    thermo.sample(&world).unwrap();
    world.advance_to(99.0).unwrap();
    world.push(0, [1.0, 0.0]).unwrap();
    world.advance_to(100.0).unwrap();
    thermo.sample(&world).unwrap();
    for pressure in
        [world.pressure(), Averages::over_run(&world).unwrap().pressure, thermo.pressure().map(|p| p.mean)]
    {
        assert_near(pressure.unwrap(), 0.005, 1e-12);
    }
    assert_eq!(
        ["work", "heat", "lost", "stress_yy"].map(|name| column(&thermo, name)[0]),
        [0.5, 0.0, 0.0, 0.0]
    );
    assert_near(column(&thermo, "stress_xx")[0], 0.01, 1e-12);
}

/// ∫ (1 − t)² / 2 dt from 0 to 1 is 1/6.
#[test]
fn slowing_ball_has_the_mean_of_its_energy() {
    let ball = "ball = [{ position = [0.5, 0.5], velocity = [1, 0], radius = 0.1 }]";
    let mut world = world(&format!("table_resistance = 1\n{UNIT_CELL}\n{ball}"));
    world.advance_to(1.0).unwrap();
    assert_near(world.pressure().unwrap(), 1.0 / 6.0, 1e-12);
    assert_near(Averages::over_run(&world).unwrap().pressure.unwrap(), 1.0 / 6.0, 1e-12);
    assert_near(lost_energy(&world), 0.5, 1e-12);
}

/// Each hit gives 2 m v, once in every 2 (L − 2 R) / v.
#[test]
fn one_ball_presses_on_each_side_by_its_own_hits() {
    let mut world = world(
        "box = { left = 0, right = 3, floor = 0, ceiling = 2 }\n\
         ball = [{ position = [1, 1], velocity = [1, 2], radius = 0.5, mass = 3 }]",
    );
    world.advance_to(8.0).unwrap();
    let averages = Averages::over_run(&world).unwrap();
    for (pressure, expected) in averages.side_pressures.into_iter().zip([0.75, 0.75, 4.0, 4.0]) {
        assert_near(pressure.unwrap(), expected, 1e-12);
    }
    assert_eq!((averages.pressure, averages.compressibility), (None, None));
    assert_near(averages.stress.unwrap()[1][1], 3.0 * 4.0 / 6.0, 1e-12);
}

/// The virial theorem: the stress over the box is what the sides carry over the room that centres have.
#[test]
fn stress_of_a_walled_gas_balances_its_sides() {
    let mut world = gas(100, 0.3, false);
    world.advance_to(500.0).unwrap();
    let (averages, side) = (Averages::over_run(&world).unwrap(), world.scene().sides.right.unwrap());
    let ([left, right, floor, ceiling], stress) =
        (averages.side_pressures.map(Option::unwrap), averages.stress.unwrap());
    assert_near(stress[0][0] * side, 0.5 * (left + right) * (side - 1.0), 0.005);
    assert_near(stress[1][1] * side, 0.5 * (floor + ceiling) * (side - 1.0), 0.005);
    assert!(stress[0][1].abs() < 0.02 * stress[0][0]);
}

/// Kolafa and Rottner's Z at 0.3, in a gas that drifts three times as fast as its balls move within it.
#[test]
fn drift_is_no_heat() {
    let mut world = gas(200, 0.3, true);
    (0..200).for_each(|ball| world.push(ball, [3.0, 3.0]).unwrap());
    let start = Moment::of(&world);
    world.advance_to(300.0).unwrap();
    let averages = Averages::since(&start, &world).unwrap();
    assert_near(averages.compressibility.unwrap(), 2.063261, 0.015);
    assert_near(compressibility(&world, averages.pressure.unwrap()).unwrap(), 2.063261, 0.015);
}

#[test]
fn lone_ball_in_a_periodic_box_has_no_z() {
    let mut world = world(&format!(
        "{UNIT_CELL}\nball = [{{ position = [0.5, 0.5], velocity = [0.3, 0.7], radius = 0.1 }}]"
    ));
    assert_eq!(Averages::over_run(&world), None);
    world.advance_to(7.0).unwrap();
    assert_eq!(Averages::over_run(&world).unwrap().compressibility, None);
}

#[test]
fn free_flight_has_a_parabola_of_displacement_and_a_constant_autocorrelation() {
    let mut world = world(&format!(
        "{UNIT_CELL}\nball = [{{ position = [0.5, 0.25], velocity = [3, 0], radius = 0.1, species = 'fast' }},\n\
         {{ position = [0.5, 0.75], velocity = [-1, 0], radius = 0.1, species = 'slow' }}]"
    ));
    let mut msd = TimeCorrelation::of_displacement(&world, 100).unwrap();
    let mut vacf = TimeCorrelation::of_velocity(&world, 100).unwrap();
    sample(&mut world, &mut [&mut msd, &mut vacf], 0.1, 301);
    let samples = (0..16).chain((16..32).step_by(2)).chain((32..64).step_by(4)).chain((64..=100).step_by(8));
    let lags: Vec<f64> = samples.map(|lag| f64::from(lag) / 10.0).collect();
    assert_eq!((&column(&msd, "lag"), column(&msd, "origins")[1]), (&lags, 300.0));
    for (row, lag) in lags.into_iter().enumerate() {
        for (name, square) in [("", 5.0), (".fast", 9.0), (".slow", 1.0)] {
            assert_near(column(&msd, &format!("msd{name}"))[row], square * lag * lag, 1e-10);
            assert_near(column(&vacf, &format!("vacf{name}"))[row], square, 1e-12);
        }
        assert_near(column(&vacf, "diffusion")[row], 2.5 * lag, 1e-10);
    }
}

/// Enskog's D = √(kT / π m) / (2 n d g), with g at contact from Kolafa and Rottner's Z = 1 + 2 η g. In two
/// dimensions a slow tail adds to D for ever, so it is read after about eight hits on each ball.
#[test]
fn thin_gas_diffuses_as_enskog_says() {
    let mut world = gas(2000, 0.1, true);
    world.advance_to(20.0).unwrap();
    let mut msd = TimeCorrelation::of_displacement(&world, 48).unwrap();
    let mut vacf = TimeCorrelation::of_velocity(&world, 48).unwrap();
    sample(&mut world, &mut [&mut msd, &mut vacf], 0.3, 2000);
    let (density, contact) = (0.4 / PI, 0.236144 / 0.2);
    let enskog = (temperature(&world) / PI).sqrt() / (2.0 * density * contact);
    let [by_displacement, by_velocity] =
        [&msd, &vacf].map(|measure| *column(measure, "diffusion").last().unwrap());
    println!("D = {by_displacement} and {by_velocity}, for Enskog's {enskog}");
    assert_near(by_displacement, by_velocity, 0.05);
    assert_near(by_displacement, enskog, 0.1);
    assert_near(by_velocity, enskog, 0.1);
}

#[test]
fn autocorrelation_sampled_too_rarely_gives_no_diffusion() {
    let mut world = gas(200, 0.3, true);
    let mut vacf = TimeCorrelation::of_velocity(&world, 10).unwrap();
    sample(&mut world, &mut [&mut vacf], 2.0, 20);
    assert!(column(&vacf, "diffusion").iter().all(|cell| cell.is_nan()));
    assert_near(column(&vacf, "vacf")[0], 2.0 * temperature(&world), 1e-12);
}

#[test]
fn correlation_refuses_uneven_samples_and_other_balls() {
    let mut world = gas(10, 0.1, true);
    let mut msd = TimeCorrelation::of_displacement(&world, 10).unwrap();
    msd.sample(&world).unwrap();
    assert!(msd.sample(&world).unwrap_err().message().contains("advance the world"));
    world.advance_to(1.0).unwrap();
    msd.sample(&world).unwrap();
    world.advance_to(1.5).unwrap();
    assert!(msd.sample(&world).unwrap_err().message().contains("due at t = 2 s"));
    world.advance_to(2.0).unwrap();
    msd.sample(&world).unwrap();
    world.remove_ball(0).unwrap();
    assert!(msd.sample(&world).unwrap_err().message().contains("9 balls"));
}

#[test]
fn measures_do_not_grow_with_the_run() {
    let mut world = gas(20, 0.3, true);
    let (mut msd, mut thermo) = (TimeCorrelation::of_displacement(&world, 64).unwrap(), Thermo::new(&world));
    let mut sizes = Vec::new();
    for count in [256, 4096] {
        sample(&mut world, &mut [&mut msd, &mut thermo], 0.0625, count);
        world.advance_to(world.time() + 0.0625).unwrap();
        sizes.push(serde_json::to_string(&(&msd, &thermo)).unwrap().len() as f64);
    }
    assert_near(sizes[1], sizes[0], 0.1);
    let kept = serde_json::to_value(&msd).unwrap()["origins"].as_array().unwrap().len();
    assert!((20 * kept..20 * (kept + 4)).contains(&msd.capacity()), "{kept}");
}

/// Turning a triangular lattice by θ turns ψ6 by 6θ.
#[test]
fn triangular_lattice_has_full_hexatic_order_across_the_seams() {
    let (width, height) = (8.0, 6.0 * 0.75f64.sqrt());
    let sites = (0..48).map(|site| (f64::from(site % 8), f64::from(site / 8)));
    let (x, y): (Vec<f64>, Vec<f64>) =
        sites.map(|(column, row)| (column + 0.25 + 0.5 * (row % 2.0), (row + 0.5) * 0.75f64.sqrt())).unzip();
    for (across, along, [right, ceiling], expected) in
        [(&x, &y, [width, height], 1.0), (&y, &x, [height, width], -1.0)]
    {
        let world = world(&format!(
            "box = {{ left = 0, right = {right}, floor = 0, ceiling = {ceiling}, periodic = true }}\n\
             fill = [{{ columns = {{ x = {across:?}, y = {along:?}, radius = {:?} }} }}]",
            [0.2; 48]
        ));
        hexatic_order(&world).unwrap().iter().for_each(|order| assert_near(order[0], expected, 1e-12));
        let mut hexatic = Hexatic::new(&world).unwrap();
        hexatic.sample(&world).unwrap();
        assert_near(column(&hexatic, "psi6")[0], 1.0, 1e-12);
    }
}

/// The barometric formula: density falls as exp(−m g y / kT), at one temperature throughout.
#[test]
fn thin_atmosphere_has_a_barometric_profile() {
    let mut world = world(
        "gravity = [0, -0.02]\nbox = { left = 0, right = 100, floor = 0, ceiling = 100 }\n\
         fill = [{ count = 300, radius = 0.3, speed = 1, seed = 1 }]",
    );
    world.advance_to(1000.0).unwrap();
    let (start, mut profile) = (Moment::of(&world), Profile::new(&world, Axis::Y, 5).unwrap());
    sample(&mut world, &mut [&mut profile], 5.0, 3000);
    let kt = Averages::since(&start, &world).unwrap().temperature;
    let density = column(&profile, "density");
    assert_eq!(column(&profile, "y"), [10.0, 30.0, 50.0, 70.0, 90.0]);
    assert_near(density.iter().sum::<f64>() * 20.0 * 100.0, 300.0, 1e-12);
    assert_near(libm::log(density[1] / density[3]), 0.02 * 40.0 / kt, 0.06);
    column(&profile, "temperature").into_iter().for_each(|local| assert_near(local, kt, 0.03));
}

/// Masses 1 and 3 at 1e8 + 3 and 1e8 − 1 m/s move at 1e8 as a whole, with 6 J between them.
#[test]
fn profile_tells_flow_from_temperature() {
    let world = world(
        "view = [[0, 0], [9, 9]]\n\
         ball = [{ position = [1, 1], velocity = [0, 100000003], radius = 0.1 },\n\
         { position = [2, 5], velocity = [0, 99999999], radius = 0.1, mass = 3 },\n\
         { position = [8, 1], velocity = [2, 0], radius = 0.1 }, { position = [10, 1], radius = 0.1 }]",
    );
    let mut profile = Profile::new(&world, Axis::X, 3).unwrap();
    profile.sample(&world).unwrap();
    let [zero, empty, number] = [Cell::Number(0.0), Cell::Empty, Cell::Number(1e8)];
    assert_eq!(
        profile.rows()[0][1..6],
        [Cell::Count(2), empty.clone(), zero.clone(), number, Cell::Number(6.0)]
    );
    assert!(profile.rows()[1][2..].iter().all(|cell| *cell == empty));
    assert_eq!(profile.rows()[2][3..6], [Cell::Number(2.0), zero, empty]);
}
