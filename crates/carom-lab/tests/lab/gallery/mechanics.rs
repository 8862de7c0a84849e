//! Scenes of a few balls, against their formulas.

use std::f64::consts::PI;

use carom_draw::Progress;
use glam::DVec2;

use super::{Case, G, SHOWN, checks, square};

checks! {
    "two-balls" => two_balls,
    "one-ball" => one_ball,
    "head-on" => head_on,
    "coupling" => coupling,
    "recoil" => recoil,
    "cradle" => cradle,
    "pi" => pi,
    "glancing" => glancing,
    "crossroads" => crossroads,
    "shell" => shell,
    "break" => the_break,
    "pool" => pool,
    "pendulum" => pendulum,
    "ballistic-pendulum" => ballistic_pendulum,
    "hanging-cradle" => hanging_cradle,
    "loop" => loop_the_loop,
    "half-pipe" => half_pipe,
    "ramp-race" => ramp_race,
    "backspin" => backspin,
    "double-pendulum" => double_pendulum,
    "sinai" => sinai,
    "stadium" => stadium,
}

fn two_balls(case: &mut Case) {
    let (x, mass) = (case.given("A.position.x"), case.given("A.mass"));
    // The sine and the cosine of the line of centres against the vertical. The floor lets B move only sideways.
    let sine = (2.0 - x) / 0.4;
    let cosine = (1.0 - sine * sine).max(0.0).sqrt();
    if cosine > 0.01 {
        let fall = (2.0 * (2.0 - 0.4 * cosine) / G).sqrt();
        case.play_to(fall + 1e-9);
        let impulse = 1.65 * G * fall * cosine / (1.0 / mass + sine * sine);
        case.assert_near(&case.ball(1).velocity[..1], &[impulse * sine], 1e-6);
    }
    let (results, mirrored) = (case.results(), Case::new("two-balls", &[(0, 4.0 - x), (1, mass)]).results());
    case.assert_near(&[results[0] + mirrored[0], results[1] + mirrored[1]], &[4.0; 2], SHOWN);
    case.play_to(30.0);
    case.assert_results(&[case.ball(1).position[0], case.ball(0).position[0]]);
}

fn one_ball(case: &mut Case) {
    let kept = square(case.given("restitution"));
    case.assert_results(&[kept * (case.given("A.position.y") - 0.2), 100.0 * kept]);
    case.play_to(3.0);
}

fn head_on(case: &mut Case) {
    let [a, b, speed, e] = ["A.mass", "B.mass", "A.velocity.x", "restitution"].map(|key| case.given(key));
    case.assert_results(&[(a - e * b) / (a + b) * speed, (1.0 + e) * a / (a + b) * speed]);
    case.play_to(1.5 / speed + 5.0);
}

fn coupling(case: &mut Case) {
    let share = case.given("A.mass") / (case.given("A.mass") + case.given("B.mass"));
    case.assert_results(&[1.5 * share, 100.0 * share]);
    case.play_to(5.0);
}

fn recoil(case: &mut Case) {
    let [a, b] = ["A.mass", "B.mass"].map(|key| case.given(key));
    let momentum = (2.0 * 30.0 * a * b / (a + b)).sqrt();
    case.assert_results(&[-momentum, momentum, 30.0 * b / (a + b), 30.0 * a / (a + b)]);
    case.play_to(10.0);
}

/// The velocities of the first and the last of five balls in a row, after the first of `mass` strikes at 1 m/s. The
/// lossless wave is a series of elastic impacts of pairs, and the restitution blends it with sticking together.
fn row_of_five(mass: f64, restitution: f64) -> [f64; 5] {
    let mut wave = [1.0, 0.0, 0.0, 0.0, 0.0];
    while let Some(at) = (0..4).find(|&at| wave[at] > wave[at + 1] + 1e-12) {
        let (own, closing) = (if at == 0 { mass } else { 1.0 }, wave[at] - wave[at + 1]);
        wave[at] -= 2.0 / (own + 1.0) * closing;
        wave[at + 1] += 2.0 * own / (own + 1.0) * closing;
    }
    wave.map(|velocity| (1.0 - restitution) * mass / (mass + 4.0) + restitution * velocity)
}

fn cradle(case: &mut Case) {
    let [first, .., last] = row_of_five(case.given("A.mass"), case.given("restitution"));
    case.assert_results(&[first, last]);
    case.play_to(4.0);
}

fn pi(case: &mut Case) {
    // Galperin's count.
    case.assert_results(&[(PI / libm::atan(case.given("B.mass").sqrt().recip())).ceil() - 1.0]);
    case.play_to(15.0);
}

fn glancing(case: &mut Case) {
    let (sine, mass) = ((1.4 - case.given("A.position.y")) / 0.4, case.given("B.mass"));
    let normal = DVec2::new((1.0 - sine * sine).sqrt(), sine);
    let a = DVec2::X - 2.0 * mass / (1.0 + mass) * normal.x * normal;
    case.assert_results(&[a, normal].map(|velocity| libm::atan2(velocity.y, velocity.x).to_degrees()));
    case.play_to(3.0);
}

fn crossroads(case: &mut Case) {
    let [car, van] = ["car.mass", "van.mass"].map(|key| case.given(key));
    let wreck = DVec2::new(9.0 * car, 6.0 * van) / (car + van);
    case.assert_results(&[libm::atan2(wreck.y, wreck.x).to_degrees(), wreck.length()]);
    case.play_to(10.0);
}

fn shell(case: &mut Case) {
    let mass = case.given("B.mass");
    let parting = (2.0 * case.given("burst.0.energy") * (1.0 + mass) / mass).sqrt();
    // Each half falls for 1 s.
    let place = |start: f64, velocity: f64| start + velocity;
    let a = place(3.75, 4.0 - parting * mass / (1.0 + mass));
    let b = place(4.25, 4.0 + parting / (1.0 + mass));
    // Whatever the burst, the centre of mass lands 8 m from where it started.
    case.assert_results(&[a, b, 8.0 + 0.25 * (mass - 1.0) / (1.0 + mass)]);
    case.play_to(3.0);
    case.assert_in_view(case.world().view().map(DVec2::from));
}

fn the_break(case: &mut Case) {
    let offset = case.given("cue.position.y");
    let (cue, mirrored) = (case.results(), Case::new("break", &[(0, -offset)]).results());
    case.assert_near(&cue, &[mirrored[0], -mirrored[1]], SHOWN);
    case.playback.next_impact();
    while case.playback.step().unwrap() == Progress::Working {}
    let velocities: Vec<DVec2> = case.world().iter_balls().map(|ball| ball.velocity.into()).collect();
    case.assert_near(&velocities.iter().sum::<DVec2>().to_array(), &[2.0, 0.0], 1e-9);
    case.assert_near(&cue, &velocities[0].to_array(), SHOWN);
    // Smooth balls push the cue ball only along the line of centres, so it keeps its velocity across that.
    let sine = offset / (2.0 * 0.028575);
    let across = DVec2::new(sine, (1.0 - sine * sine).sqrt());
    case.assert_near(&[velocities[0].dot(across)], &[2.0 * sine], 1e-6);
    case.play_to(3.0);
}

fn pool(case: &mut Case) {
    let slowing = case.given("table_resistance");
    case.assert_results(&[case.given("cue.speed"), 0.4].map(|speed| speed * speed / (2.0 * slowing)));
    case.play_to(6.0);
}

fn pendulum(case: &mut Case) {
    let [length, mass, angle] = ["string.0.length", "A.mass", "string.0.angle"].map(|key| case.given(key));
    let (gravity, drop) = (-case.given("gravity.y"), 1.0 - libm::cos(angle.to_radians()));
    // The elliptic integral of the period is π / 2 over the arithmetic-geometric mean of 1 and cos(θ / 2).
    let first = (1.0, libm::cos(angle.to_radians() / 2.0));
    let (mean, _) = (0..8).fold(first, |(a, b): (f64, f64), _| (a.midpoint(b), (a * b).sqrt()));
    let (speed, period) =
        ((2.0 * gravity * length * drop).sqrt(), 2.0 * PI * (length / gravity).sqrt() / mean);
    case.assert_results(&[mass * gravity * (1.0 + 2.0 * drop), speed, period]);
    case.assert_in_view(case.world().view().map(DVec2::from));
    case.play_to(4.0);
}

fn ballistic_pendulum(case: &mut Case) {
    let speed = 0.01 * case.given("bullet.velocity.x") / (0.01 + case.given("block.mass"));
    // The bullet lodges off the centre and turns the block, which takes or gives a little of the energy.
    case.assert_near(&case.results(), &[speed, speed * speed / (2.0 * G)], 0.015);
    case.play_to(2.0);
}

fn hanging_cradle(case: &mut Case) {
    let arrival = (2.0 * G * 0.2).sqrt();
    let [.., d, e] =
        row_of_five(case.given("A.mass"), case.given("restitution")).map(|share| share * arrival);
    case.assert_results(&[e * e / (2.0 * G), e, d]);
    case.play_to(3.0);
}

fn loop_the_loop(case: &mut Case) {
    let squared = square(case.given("slow.velocity.x"));
    // It leaves the track where gravity alone bends its path enough, at this sine above the centre.
    let sine = (squared - 2.0 * G) / (3.0 * G);
    if sine >= 1.0 {
        case.assert_results(&[2.0, (squared - 4.0 * G).sqrt()]);
    } else {
        case.assert_results(&[1.0 + sine + sine * (1.0 - sine * sine) / 2.0, (G * sine).sqrt() * sine]);
    }
    case.play_to(3.0);
}

fn half_pipe(case: &mut Case) {
    // A sphere's centre rolls on circles of 1.4 m with a flat metre between: 1.4 a = −g sin θ ∓ μ N/m.
    let (resistance, step) = (case.given("rolling_resistance"), 2e-5);
    let (mut place, mut velocity, mut time, mut distance) = (-0.5 - 1.4 * libm::asin(0.8), 0.0f64, 0.0, 0.0);
    loop {
        let angle = (place - place.clamp(-0.5, 0.5)) / 1.4;
        let (sine, cosine) = libm::sincos(angle);
        let load = G * cosine + if angle == 0.0 { 0.0 } else { velocity * velocity / 1.4 };
        if velocity == 0.0 && G * sine.abs() <= resistance * load {
            break;
        }
        let way = if velocity == 0.0 { -sine } else { velocity }.signum();
        velocity = way * (way * velocity - step * (way * G * sine + resistance * load) / 1.4).max(0.0);
        (place, time, distance) = (place + velocity * step, time + step, distance + velocity.abs() * step);
    }
    case.assert_near(&case.results(), &[time, distance], 0.005);
    case.play_to(5.0);
}

fn ramp_race(case: &mut Case) {
    let sine = 1.05 / 3.75;
    case.assert_results(
        &[case.given("hoop.inertia"), 0.5, 0.4].map(|inertia| G * sine * 1.5 / (1.0 + inertia)),
    );
    case.play_to(4.0);
}

fn backspin(case: &mut Case) {
    // Friction keeps the angular momentum about the point of contact, so a hoop needs 15 rad/s to come back.
    let inertia = case.given("A.inertia");
    case.assert_results(&[(3.0 - inertia * 0.2 * case.given("A.spin")) / (1.0 + inertia)]);
    case.play_to(4.0);
}

fn double_pendulum(case: &mut Case) {
    let (mass, mut highest) = (case.given("B.mass"), f64::NEG_INFINITY);
    let (lift, mut places) = (case.given("A.position.y"), Vec::new());
    for step in 1..=280 {
        case.play_to(f64::from(step) / 20.0);
        highest = highest.max(case.ball(1).position[1]);
        let drift = case.world().energy() - G * lift;
        case.assert(drift.abs() < 1e-4 * (1.0 + mass) * G, drift);
        if [100, 200, 280].contains(&step) {
            places.extend(case.ball(1).position);
        }
    }
    // The centre of mass cannot rise, and B is at most 1 m above A.
    case.assert(0.0 < highest && highest <= (1.0 + lift) / (1.0 + mass), highest);
    places.insert(0, case.ball(1).position[1]);
    case.assert_results(&places);
}

#[test]
fn two_starts_of_the_double_pendulum_a_millimetre_apart_look_alike_only_at_first() {
    let [level, lifted] = [0.0, 0.001].map(|lift| Case::new("double-pendulum", &[(1, lift)]).results());
    let apart = |at: usize| DVec2::from_slice(&level[at..]).distance(DVec2::from_slice(&lifted[at..]));
    // B's radius is 0.12 m.
    assert!(apart(1) < 0.12 && apart(5) > 2.0 * 0.12, "{level:?} and {lifted:?}");
}

/// The place and the velocity of a point after each bounce. `gap` is its distance from the nearest wall.
fn billiard(
    mut place: DVec2,
    mut velocity: DVec2,
    gap: impl Fn(DVec2) -> (f64, DVec2),
) -> impl Iterator<Item = (f64, DVec2, DVec2)> {
    let mut time = 0.0;
    std::iter::repeat_with(move || {
        let mut late = 0.0;
        while gap(place + velocity * (late + 1e-4)).0 > 0.0 {
            late += 1e-4;
        }
        let mut stride = 1e-4;
        for _ in 0..50 {
            stride /= 2.0;
            late += if gap(place + velocity * (late + stride)).0 > 0.0 { stride } else { 0.0 };
        }
        (time, place) = (time + late, place + velocity * late);
        velocity = velocity.reflect(gap(place).1);
        (time, place, velocity)
    })
}

fn sinai(case: &mut Case) {
    let gap = |place: DVec2| {
        let from_middle = place - 1.5;
        let gaps = [
            (from_middle.length() - 0.78, from_middle.normalize()),
            (1.42 - from_middle.x.abs(), DVec2::X),
            (1.42 - from_middle.y.abs(), DVec2::Y),
        ];
        gaps.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    };
    let start = DVec2::new(case.given("A.position.x"), 0.5);
    let bounces: Vec<_> = billiard(start, DVec2::new(2.0, 1.3), gap).take(20).collect();
    let results = case.results();
    case.assert_near(&results[..4], [9, 19].map(|at| bounces[at].1.to_array()).as_flattened(), SHOWN);
    // A millionth of a metre does not show at first, and has changed all by the end.
    let other = Case::new("sinai", &[(0, start.x + 1e-6)]).results();
    let apart = |at: usize| DVec2::from_slice(&results[at..]).distance(DVec2::from_slice(&other[at..]));
    case.assert(apart(0) < 0.01 && apart(4) > 0.1, (apart(0), apart(2), apart(4)));
    case.play_to(5.0);
}

fn stadium(case: &mut Case) {
    let gap = |place: DVec2| {
        let from_spine = place - DVec2::X * place.x.clamp(-1.0, 1.0);
        (0.94 - from_spine.length(), from_spine.normalize_or(DVec2::Y))
    };
    let start = DVec2::new(case.given("A.position.x"), 0.2);
    let bounces: Vec<_> =
        billiard(start, DVec2::new(2.0, 1.3), gap).take_while(|bounce| bounce.0 < 20.0).collect();
    let at = |time: f64| {
        let (since, place, velocity) = *bounces.iter().rfind(|bounce| bounce.0 < time).unwrap();
        (place + velocity * (time - since)).to_array()
    };
    case.assert_near(&case.results(), [at(5.0), at(20.0)].as_flattened(), 0.005);
    // In a circle, a millimetre would grow in step with the time, to a few centimetres.
    let other = Case::new("stadium", &[(0, start.x + 0.001)]).results();
    case.assert(DVec2::from(at(20.0)).distance(DVec2::from_slice(&other[2..])) > 0.2, other);
    case.play_to(5.0);
}
