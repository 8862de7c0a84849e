use carom::{Body, Impact, World};
use carom_draw::Explanation;
use glam::DVec2;

use crate::{OBLIQUE_PAIR, explained, first_explanation, random_world, world};

pub fn all_words(explanation: &Explanation) -> String {
    let steps = explanation.steps.iter();
    let words = steps.flat_map(|step| [&step.heading, &step.caption].into_iter().chain(&step.lines));
    words.cloned().collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_says(explanation: &Explanation, phrases: &[&str]) {
    let words = all_words(explanation);
    for phrase in phrases {
        assert!(words.contains(phrase), "{phrase:?} is not in:\n{words}");
    }
}

/// The numbers in a line of working, as a reader would take them.
pub fn numbers(line: &str) -> Vec<f64> {
    let mut line = line.replace("×10", "e").replace("n − ", "n -").replace(['−', '⁻'], "-");
    for (digit, raised) in "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().enumerate() {
        line = line.replace(raised, &digit.to_string());
    }
    line.split([' ', '(', ')', ',', '/']).filter_map(|word| word.parse().ok()).collect()
}

/// Five digits are shown, of numbers as large as `scale`.
#[track_caller]
pub fn assert_shows(shown: f64, exact: f64, scale: f64) {
    assert!((shown - exact).abs() <= 3e-4 * scale, "{shown} is shown for {exact}");
}

#[track_caller]
pub fn assert_shows_vector(shown: DVec2, exact: [f64; 2], scale: f64) {
    (0..2).for_each(|axis| assert_shows(shown[axis], exact[axis], scale));
}

#[test]
fn oblique_pair_shows_the_worked_example() {
    assert_says(
        &first_explanation(OBLIQUE_PAIR),
        &["n = (0.6, −0.8)", "= −3.2 m/s", "= 2.64 N s", "(−1.584, −1.888) m/s", "8 J → 6.5216 J"],
    );
}

#[test]
fn first_impact_of_two_balls_tells_why_the_pair_formula_fails() {
    assert_says(
        &first_explanation("two-balls"),
        &["If A and B were alone", "B and the floor would run into each other", "The shared rebound"],
    );
}

#[test]
fn bounce_shows_the_lower_apex() {
    // From 2 m above its rest, at e = 0.5, a ball rises to 0.5 m.
    let scene =
        "gravity = [0, -10]\nrestitution = 0.5\nbox.floor = 0\n[[ball]]\nposition = [0, 2.2]\nradius = 0.2";
    assert_says(&first_explanation(scene), &["e² = 0.25", "(2 × 10) = 2 m", "(2 × 10) = 0.5 m"]);
}

#[test]
fn impact_under_rest_speed_says_why_it_did_not_bounce() {
    let last = explained(world("one-ball")).last().unwrap().2;
    assert_says(&last, &["rest_speed of 0.2 m/s", "No rebound"]);
}

#[test]
fn shown_parts_add_up_to_the_engines_results() {
    let mut counts = [0, 0];
    for (world, impact, explanation) in (0..125).flat_map(|seed| explained(random_world(seed)).take(10)) {
        let speeds = impact.balls.iter().flat_map(|ball| [ball.before, ball.after]);
        let speed = speeds.map(|velocity| DVec2::from(velocity).length()).fold(0.0, f64::max);
        let is_single = impact.contacts.len() == 1;
        let check = if is_single { check_single } else { check_simultaneous };
        check(&world, &impact, &explanation, speed);
        check_totals(&world, &impact, &explanation, speed);
        counts[usize::from(is_single)] += 1;
    }
    assert!(counts[0] >= 100 && counts[0] + counts[1] >= 1000, "{counts:?}");
}

fn check_single(_: &World, impact: &Impact, explanation: &Explanation, speed: f64) {
    let line = |step: usize, line: usize| numbers(&explanation.steps[step].lines[line]);
    let (n, t) = (DVec2::from_slice(&line(1, 0)), DVec2::from_slice(&line(1, 0)[2..]));
    let u = line(3, 0)[2];
    let (e, impulse) = (line(3, 2)[1], *line(3, 2).last().unwrap());
    assert_shows(impulse, impact.contacts[0].impulse, impulse);
    let inverse_mass_sum: f64 = (0..impact.balls.len()).map(|index| 1.0 / line(0, index)[0]).sum();
    assert_shows(impulse, -(1.0 + e) * u / inverse_mass_sum, impulse);
    for (index, ball) in impact.balls.iter().enumerate() {
        let (split, change, join) = (line(2, index), line(3, 3 + index), line(4, index));
        assert_shows_vector(split[2] * n + split[3] * t, ball.before, speed);
        assert_shows(split[2] + [-1.0, 1.0][index] * impulse / change[2], change[3], speed);
        assert_eq!([join[0], join[1]], [change[3], split[3]]);
        assert_shows_vector(join[0] * n + join[1] * t, ball.after, speed);
    }
}

/// The result's impulses, applied to the velocities before, give the velocities after.
fn check_simultaneous(world: &World, impact: &Impact, explanation: &Explanation, speed: f64) {
    let result = &explanation.steps[explanation.steps.len() - 2].lines;
    let (impulses, velocities) = result.split_at(impact.contacts.len());
    for (ball, shown) in impact.balls.iter().zip(velocities) {
        let mass = world.balls()[ball.ball].mass;
        let (mut velocity, mut scale) = (DVec2::from(ball.before), speed);
        for (contact, line) in impact.contacts.iter().zip(impulses) {
            let sign =
                f64::from(contact.other == Body::Ball(ball.ball)) - f64::from(contact.ball == ball.ball);
            let change = DVec2::from(contact.normal) * sign * numbers(line)[0] / mass;
            (velocity, scale) = (velocity + change, scale.max(change.length()));
        }
        assert_shows_vector(velocity, ball.after, scale);
        assert_shows_vector(DVec2::from_slice(&numbers(shown)), ball.after, speed);
    }
}

fn check_totals(world: &World, impact: &Impact, explanation: &Explanation, speed: f64) {
    let lines = &explanation.steps.last().unwrap().lines;
    let (momenta, energies) = (numbers(&lines[0]), numbers(&lines[1]));
    for moment in 0..2 {
        let (mut momentum, mut energy, mut total_mass) = (DVec2::ZERO, 0.0, 0.0);
        for ball in &impact.balls {
            let (mass, velocity) =
                (world.balls()[ball.ball].mass, DVec2::from([ball.before, ball.after][moment]));
            (momentum, total_mass) = (momentum + mass * velocity, total_mass + mass);
            energy += 0.5 * mass * velocity.length_squared();
        }
        assert_shows_vector(DVec2::from_slice(&momenta[2 * moment..]), momentum.into(), total_mass * speed);
        assert_shows(energies[moment], energy, energies[0]);
    }
}

/// A sphere of 1 kg and 0.5 m lands at 2 m/s with J = 4 N s, while it moves sideways at 3.5 m/s.
fn rough_bounce(friction: f64) -> Explanation {
    first_explanation(&format!(
        "friction = {friction}\nbox.floor = 0\n[[ball]]\nposition = [0, 1]\nvelocity = [3.5, -2]\nradius = 0.5"
    ))
}

#[test]
fn rough_bounce_sticks_and_leaves_five_sevenths_of_the_speed() {
    // Rolling at 2.5 m/s is 5 rad/s clockwise, and has 0.7 × 2.5² J.
    let phrases = ["surfaces stick", "Jt = 1 N s", "= 2.5 m/s", "= −5 rad/s", "8.125 J → 6.375 J"];
    assert_says(&rough_bounce(0.5), &phrases);
}

#[test]
fn slippery_bounce_slips_at_coulombs_limit() {
    let phrases = ["surfaces slip", "0.4)/1] = 1 N s", "0.1 × 4 = 0.4 N s", "= 3.1 m/s", "= −2 rad/s"];
    assert_says(&rough_bounce(0.1), &phrases);
}

#[test]
fn obstacles_go_by_their_names() {
    let ball = "ball = [{ position = [0, 0], velocity = [1, 0], radius = 0.1 }]";
    for (obstacle, name) in [
        ("peg = [{ position = [1, 0], radius = 0.2 }]", "peg 0"),
        ("rail = [{ points = [[1, -1], [1, 1]] }]", "ramp 0"),
        ("ring = [{ position = [0, 0], radius = 1 }]", "ring 0"),
    ] {
        assert_says(&first_explanation(&format!("{ball}\n{obstacle}")), &[&format!("about to hit {name}")]);
    }
}

#[test]
fn bounce_on_a_slope_tells_the_distance_from_it_apart_from_the_height() {
    // Falling at 5 m/s on the normal (0.6, 0.8), it leaves with (4.8, 1.4) m/s, of which 4 m/s along the normal.
    let scene = "gravity = [0, -10]\nrail = [{ points = [[-4, 3], [4, -3]] }]\n\
        ball = [{ position = [0, 1.5], radius = 0.2 }]";
    let explanation = first_explanation(scene);
    assert_says(
        &explanation,
        &["along its normal", "4² / (2 × 8) = 1 m", "rises by 1.4² / (2 × 10) = 0.098 m"],
    );
    assert!(!all_words(&explanation).contains("apex"));
}
