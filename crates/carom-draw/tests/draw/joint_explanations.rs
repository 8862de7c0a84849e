//! Welds, jerks and bursts, worked through.

use std::collections::BTreeMap;

use carom::{Impact, ImpactKind, World};
use carom_draw::Explanation;
use glam::DVec2;

use crate::arithmetic::sides;
use crate::explanations::{all_words, assert_says, assert_shows, assert_shows_vector, numbers};
use crate::{explained, first_explanation, random_joined_world, world};

/// Two balls of 1 kg and 0.5 m, welded side by side: I = 2 × (0.1 + 0.25) = 0.7 kg m².
const DUMBBELL: &str = "{ name = 'A', position = [-0.5, 0], radius = 0.5, sticky = true }, \
    { name = 'B', position = [0.5, 0], radius = 0.5, sticky = false }";

#[test]
fn head_on_weld_shows_the_common_velocity_and_the_loss() {
    let scene = "sticky = true\nball = [{ position = [-4, 0], velocity = [3, 0], radius = 0.5, mass = 2 }, \
        { position = [0, 0], radius = 0.5 }]";
    let phrases = ["= (6, 0) kg m/s", "V = p/M = (2, 0) m/s", "No turning", "Lost: 3 J", "9 J → 6 J"];
    assert_says(&first_explanation(scene), &phrases);
}

#[test]
fn glancing_weld_turns_at_its_angular_momentum_over_its_moment_of_inertia() {
    // L = −1 kg × 0.3 m × 2 m/s, and the loss is 2 − 1 − L²/2I.
    let scene = "sticky = true\nball = [{ position = [-1.8, 0.6], velocity = [2, 0], radius = 0.5 }, \
        { position = [0, 0], radius = 0.5 }]";
    let phrases = ["L = −0.6 kg m²/s", "= 0.7 kg m²", "= −0.85714 rad/s", "Lost: 0.74286 J", "−0.6 → −0.6"];
    assert_says(&first_explanation(scene), &phrases);
}

#[test]
fn a_smooth_balls_spin_goes_into_the_turning_of_its_weld() {
    let scene = "sticky = true\nball = [{ position = [-2, 0], velocity = [1, 0], spin = 7, radius = 0.5 }, \
        { position = [0, 0], radius = 0.5 }]";
    assert_says(&first_explanation(scene), &["+ 0.1 × 7 = 0.7 kg m²/s", "0.7 / 0.7 = 1 rad/s"]);
}

#[test]
fn weld_across_a_periodic_side_has_the_numbers_of_one_in_the_open() {
    let balls = |a: f64, b: f64| {
        format!(
            "sticky = true\nball = [{{ position = [{a}, 5.6], velocity = [2, 0], radius = 0.5 }}, \
            {{ position = [{b}, 5], radius = 0.5 }}]\n"
        )
    };
    let across = balls(8.5, 0.3) + "box = { left = 0, right = 10, floor = 0, ceiling = 10, periodic = true }";
    assert_eq!(all_words(&first_explanation(&across)), all_words(&first_explanation(&balls(8.5, 10.3))));
}

#[test]
fn two_welds_at_once_make_one_body() {
    let scene = "sticky = true\nball = [{ position = [-2, 0], velocity = [1, 0], radius = 0.5, mass = 4 }, \
        { position = [0, 0], radius = 0.5 }, { position = [2, 0], velocity = [-1, 0], radius = 0.5 }]";
    assert_says(
        &first_explanation(scene),
        &["in 2 places", "M = 4 + 1 + 1 = 6 kg", "(0.5, 0) m/s", "Lost: 1.75 J"],
    );
}

#[test]
fn a_body_that_closes_round_a_periodic_box_does_not_turn() {
    let scene = "sticky = true\nbox = { left = 0, right = 4, floor = 0, ceiling = 9, periodic = true }\n\
        ball = [{ position = [0.5, 2], radius = 0.5 }, { position = [1.5, 2], radius = 0.5 }, \
        { position = [2.5, 2], radius = 0.5 }, { position = [3.5, 2], radius = 0.5 }, \
        { position = [0.5, 4], velocity = [0, -5], radius = 0.5 }]";
    assert_says(&first_explanation(scene), &["cannot turn", "V = p/M = (0, −1) m/s", "Lost: 10 J"]);
}

fn bullet(position: &str, velocity: &str) -> Explanation {
    first_explanation(&format!(
        "gravity = [0, -10]\nstring = [{{ ball = 'block', to = [0, 0] }}]\n\
        ball = [{{ name = 'block', position = [0, -1], radius = 0.1, mass = 1.99 }}, \
        {{ position = {position}, velocity = {velocity}, radius = 0.01, mass = 0.01, sticky = true }}]"
    ))
}

#[test]
fn ballistic_pendulum_swings_as_high_as_the_energy_that_is_left() {
    let phrases = ["No string or rod takes an impulse", "(1, 0) m/s", "Lost: 199 J", "1 / (2 × 10) = 0.05 m"];
    assert_says(&bullet("[-0.11, -1]", "[200, 0]"), &phrases);
}

#[test]
fn bullet_from_above_jerks_the_string_of_its_block() {
    // The string takes the 1.2 N s downwards, but for the little that the body's turning gives way.
    let explanation = bullet("[-0.088, -0.934]", "[160, -120]");
    assert_says(
        &explanation,
        &["(0.8, −0.6) m/s", "sticking alone", "The jerk", "= 1.1999 N s", "pulled or pushed"],
    );
}

#[test]
fn string_takes_the_speed_along_it() {
    // It comes taut at (0.8, 0.6), with 0.8 m/s along it.
    let scene = |restitution: f64| {
        format!(
            "ball = [{{ name = 'A', position = [0, 0.6], velocity = [1, 0], radius = 0.1, mass = 2 }}]\n\
            string = [{{ ball = 'A', to = [0, 0], length = 1, restitution = {restitution} }}]"
        )
    };
    let phrases =
        ["n = (−0.8, −0.6)", "= 0.8 m/s", "= 1.6 N s", "(0.36, −0.48) m/s", "= 0.64 J", "1 J → 0.36 J"];
    assert_says(&first_explanation(&scene(0.0)), &phrases);
    assert_says(&first_explanation(&scene(1.0)), &["= 3.2 N s", "No kinetic energy is lost"]);
}

#[test]
fn rod_pushes_balls_that_start_towards_each_other() {
    let scene = "rod = [{ ball = 'A', to = 'B' }]\nball = [{ name = 'A', position = [0, 0], velocity = [4, 1], \
        radius = 0.1 }, { name = 'B', position = [1, 0], radius = 0.1, mass = 3 }]";
    assert_says(&first_explanation(scene), &["= −3 N s", "= (1, 1) m/s", "= (1, 0) m/s", "= 6 J"]);
}

#[test]
fn blow_on_the_end_of_a_welded_body_meets_its_effective_mass() {
    // 1/m* = 1/2 + 0.5²/0.7 = 6/7, so J = 2 × 1.3 / (1 + 6/7) = 1.4 N s, and ω = 1.4 × 0.5/0.7.
    let scene = format!("ball = [{DUMBBELL}, {{ position = [0.5, -2], velocity = [0, 1.3], radius = 0.5 }}]");
    let phrases = ["= 1.1667 kg", "= 1.4 N s", "(0, 0.7) m/s", "= 1 rad/s", "No kinetic energy is lost"];
    assert_says(&first_explanation(&scene), &phrases);
}

#[test]
fn string_takes_what_a_blow_from_above_would_give_its_ball() {
    // Along n = (0.6, −0.8) the bob gives way as 1/0.36 kg, so J = 2 × 1.7/1.36, of which the string takes 0.8.
    let scene = "impact_law = 'shared'\nstring = [{ ball = 'A', to = [0, 5] }]\nball = [{ name = 'A', \
        position = [0, 0], radius = 0.5 }, { name = 'B', position = [-1.2, 1.6], velocity = [1.02, -1.36], radius = 0.5 }]";
    let phrases = [
        "string 0 would have to change its length",
        "A and B: J = 2.5 N s",
        "a pull of J = 2 N s",
        "(1.5, 0)",
    ];
    assert_says(&first_explanation(scene), &phrases);
}

fn burst(velocity: f64, energy: f64, more: &str) -> Explanation {
    first_explanation(&format!(
        "burst = [{{ time = 0, balls = ['A', 'B'], energy = {energy} }}]\n{more}\n\
        ball = [{{ name = 'A', position = [-1, 0], velocity = [{velocity}, 0], radius = 0.5 }}, \
        {{ name = 'B', position = [1, 0], radius = 0.5, mass = 3 }}]"
    ))
}

#[test]
fn burst_shares_its_energy_inversely_as_the_masses() {
    let phrases =
        ["S = 1 × 1.5² + 3 × 0.5² = 3", "= 2 /s", "A gains 4.5 J, or 75%", "B gains 1.5 J", "0 J → 6 J"];
    assert_says(&burst(0.0, 6.0, ""), &phrases);
}

#[test]
fn burst_of_balls_that_are_already_parting_needs_less_speed() {
    // B = 1.5 × 2, and 3 k + 1.5 k² = 4.5.
    assert_says(&burst(-2.0, 4.5, ""), &["B = 3 kg m²/s", "= 1 /s", "2 J → 6.5 J"]);
}

#[test]
fn burst_that_does_nothing_says_why() {
    assert_says(&burst(1.0, 0.0, ""), &["no energy", "0.5 J → 0.5 J"]);
    let pinned = "rod = [{ ball = 'A', to = [-3, 0] }, { ball = 'B', to = [3, 0] }]";
    assert_says(&burst(0.0, 6.0, pinned), &["cannot fly apart", "0 J → 0 J"]);
}

#[test]
fn burst_against_a_rod_gives_all_its_energy_to_the_free_ball() {
    let explanation = burst(0.0, 6.0, "rod = [{ ball = 'A', to = [-3, 0] }]");
    assert_says(&explanation, &["not all free", "B: v = (2, 0) m/s", "pulled or pushed", "adds 6 J"]);
}

#[test]
fn every_sum_is_right_and_ends_in_the_engines_result() {
    let mut seen: BTreeMap<String, usize> = BTreeMap::new();
    for seed in 0..150 {
        for (world, impact, explanation) in explained(random_joined_world(seed)).take(8) {
            let check = || {
                check_sums(&explanation);
                check_results(&world, &impact, &explanation);
            };
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(check));
            assert!(outcome.is_ok(), "seed {seed}, {}:\n{}", explanation.title, all_words(&explanation));
            explanation.steps.iter().for_each(|step| *seen.entry(step.heading.clone()).or_default() += 1);
        }
    }
    for heading in [
        "The turning rate",
        "The effective mass",
        "The jerk",
        "Who gets the energy",
        "The rods act",
        "Compression",
    ] {
        assert!(seen.get(heading) >= Some(&10), "{heading}: {seen:?}");
    }
}

fn check_sums(explanation: &Explanation) {
    let mut n = DVec2::NAN;
    for line in explanation.steps.iter().flat_map(|step| &step.lines) {
        assert!(!line.contains("NaN") && !line.contains("inf"), "{line}");
        n = line.strip_prefix("n = ").map_or(n, |vector| DVec2::from_slice(&numbers(vector)));
        // A list of values, or a velocity split along two axes, is no equation.
        if line.contains(" t = ")
            || line.contains(" t m/s")
            || line.matches([',', ';']).count() > line.matches('(').count()
        {
            continue;
        }
        for pair in sides(line, n).windows(2) {
            assert!(pair[0].parts.distance(pair[1].parts) <= 4e-4 * pair[0].size.max(pair[1].size), "{line}");
        }
    }
}

/// What the formulas of a step give is what the engine did, unless a later step goes on from there.
fn check_results(world: &World, impact: &Impact, explanation: &Explanation) {
    let steps = &explanation.steps;
    let step = |heading: &str| steps.iter().find(|step| step.heading == heading);
    let result = |line: &String| sides(line, DVec2::ZERO).last().unwrap().parts;
    let states = world.balls();
    let speed =
        impact.balls.iter().map(|ball| DVec2::from(ball.before).abs() + DVec2::from(ball.after).abs());
    let speed = speed.map(DVec2::length).fold(0.0, f64::max);
    let energies = numbers(steps.last().unwrap().lines.last().unwrap());
    let energy: f64 = impact.balls.iter().map(|ball| states[ball.ball].kinetic_energy()).sum();
    assert_shows(energies[1], energy, energies[0].max(energy));

    if let Some(loss) = step("The energy lost").filter(|loss| !loss.caption.contains("alone")) {
        assert_shows(result(&loss.lines[2]).x, energies[0] - energy, energies[0]);
        let weld = impact.contacts.iter().find(|contact| contact.welds).unwrap();
        let spin = step("The turning rate").map_or(0.0, |step| result(step.lines.last().unwrap()).x);
        assert_shows(spin, states[weld.ball].spin, speed / states[weld.ball].radius);
    }
    let is_last = |step: &&carom_draw::Step| step.lines.iter().any(|line| line.starts_with("Energy lost"));
    if let Some(step) = steps.iter().find(is_last) {
        let others = impact.contacts.iter().filter(|contact| !contact.welds);
        let impulse = others.map(|contact| contact.impulse.abs()).fold(0.0, f64::max);
        assert_shows(result(&step.lines[1]).x.abs(), impulse, impulse);
        for line in step.lines.iter().filter(|line| line.contains(": v = ")) {
            let name = line.split(':').next().unwrap();
            let mut lines =
                steps.iter().filter(|step| step.heading == "The result").flat_map(|step| &step.lines);
            let engines = lines.find_map(|line| line.strip_prefix(&format!("{name}:"))).unwrap();
            assert_shows_vector(result(line), DVec2::from_slice(&numbers(engines)).into(), speed);
        }
    }
    if let Some(shares) = step("Who gets the energy") {
        assert_eq!(impact.contacts[0].kind(), ImpactKind::Burst);
        let gains: f64 = shares.lines.iter().map(|line| numbers(line)[0]).sum();
        assert_shows(gains, world.scene().bursts[0].energy, energy);
        for (ball, line) in impact.balls.iter().zip(&step("The impulses").unwrap().lines) {
            assert_shows_vector(
                DVec2::from(ball.before) + DVec2::from_slice(&numbers(line)),
                ball.after,
                speed,
            );
        }
    }
    if steps.last().unwrap().caption.contains("unchanged") {
        for line in steps.last().unwrap().lines.iter().filter(|line| line.contains("omentum")) {
            let values = numbers(line);
            let (before, after) = values.split_at(values.len() / 2);
            before
                .iter()
                .zip(after)
                .for_each(|(before, after)| assert_shows(*before, *after, before.abs() + 1e-3));
        }
    }
}

#[test]
fn hanging_cradle_is_explained_as_a_row_of_free_balls() {
    let (.., explanation) = explained(world("hanging-cradle")).next().unwrap();
    assert_says(
        &explanation,
        &["No string or rod takes an impulse", "The wave starts", "momentum is unchanged"],
    );
}
