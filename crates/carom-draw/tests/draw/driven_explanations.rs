//! Impacts with sides that act.

use carom::{Side, World};
use carom_draw::Explanation;
use glam::DVec2;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{arithmetic, explained, first_explanation, random_joined_world};

/// 2 kg at (3, 1) m/s meets the right wall.
fn against(side: &str, more: &str) -> Explanation {
    first_explanation(&format!(
        "{more}\nbox.right = 2\nside.right = {{ {side} }}
        ball = [{{ name = 'A', position = [0, 0], velocity = [3, 1], radius = 0.5, mass = 2 }}]"
    ))
}

#[track_caller]
pub fn assert_says(explanation: &Explanation, wanted: &[&str]) {
    let steps = explanation.steps.iter();
    let all = steps.map(|step| format!("{}\n{}\n", step.caption, step.lines.join("\n"))).collect::<String>();
    for text in wanted {
        assert!(all.contains(text), "{text:?} is not in\n{all}");
    }
}

#[test]
fn a_driven_side_is_a_fixed_wall_in_its_own_frame() {
    // v = w − e (v − w) = −1 − 0.5 × 4, J = 2 × 6, and W = J w.
    let wanted = [
        "A: v − w = (3, 1) − (−1, 0) = (4, 1) m/s",
        "J = −(1 + 0.5) × (−4) × 2 = 12 N s",
        "A: v = (−2, 1) + (−1, 0) = (−3, 1) m/s",
        "W = J · w = (−12, 0) · (−1, 0) = 12 J",
        "Whatever drives the right wall puts in 12 J as work. Besides, 12 J is lost",
    ];
    assert_says(&against("velocity = -1", "restitution = 0.5"), &wanted);
}

#[test]
fn a_side_that_draws_back_takes_energy_out() {
    // From 3 to 2 × 1 − 3 m/s, 2 kg loses 8 J.
    assert_says(
        &against("velocity = 1", ""),
        &["takes out 8 J as work. That accounts for all of the change."],
    );
}

#[test]
fn a_piston_is_a_second_body() {
    let wanted = [
        "J = −(1 + 1) × (−4) / (1/2 + 1/6) = 12 N s",
        "the right wall along n: −1 + 12/6 = 1 m/s",
        "Momentum: (0, 2) → (0, 2) kg m/s",
        "Kinetic energy: 13 J → 13 J",
        "No kinetic energy is lost",
    ];
    assert_says(&against("mass = 6, velocity = -1", ""), &wanted);
}

#[test]
fn a_belt_works_through_its_friction() {
    // It slips throughout, so Jt = μ J = 0.1 × 12, along the belt.
    let wanted = ["(3, 1) − (0, 20) = (3, −19) m/s", "W = J · w = (−12, 1.2) · (0, 20) = 24 J"];
    assert_says(&against("slide = 20", "friction = 0.1"), &wanted);
}

#[test]
fn a_thermal_side_gives_heat_and_has_no_restitution() {
    let explanation = against("temperature = 800", "restitution = 0.5");
    assert_says(
        &explanation,
        &["√(kT/m) = √(800/2) = 20 m/s", "comes in from the right wall as heat. That accounts"],
    );
    assert!(explanation.steps.iter().all(|step| !step.caption.contains("e = ")));
}

/// A [`random_joined_world`] whose sides all act, or `None` if it has none.
fn random_driven_world(seed: u64) -> Option<World> {
    let mut generator = Pcg64Mcg::seed_from_u64(seed + 1000);
    let mut share = || f64::from(generator.next_u32()) / 4294967296.0;
    let mut scene = Some(random_joined_world(seed).scene().clone()).filter(|scene| !scene.sides.periodic)?;
    for (side, outward) in [(Side::Left, -1.0), (Side::Right, 1.0), (Side::Floor, -1.0), (Side::Ceiling, 1.0)]
    {
        let side = scene.side.entry(side);
        side.velocity = if share() < 0.6 { outward * (0.3 * share() - 0.02) } else { 0.0 };
        side.slide = if share() < 0.3 { 4.0 * share() - 2.0 } else { 0.0 };
        side.mass = (share() < 0.3 && outward > 0.0)
            .then(|| 200.0 * share() + 20.0)
            .filter(|_| scene.gravity[1] == 0.0);
        side.temperature = (share() < 0.2).then(|| 5.0 * share());
    }
    Some(World::new(&scene).unwrap())
}

#[test]
fn the_sums_hold_and_no_energy_comes_from_nowhere() {
    let (mut sums, mut driven) = (0, 0);
    for (seed, world) in (0..120).filter_map(|seed| Some((seed, random_driven_world(seed)?))) {
        for (_, impact, explanation) in explained(world).take(15).filter(|entry| !entry.1.sides.is_empty()) {
            driven += 1;
            assert!(!explanation.sheet().shapes.is_empty());
            let normal = impact.contacts.iter().find(|contact| !contact.welds && contact.impulse != 0.0);
            let normal = normal.map_or(DVec2::X, |contact| contact.normal.into());
            for line in explanation.steps.iter().flat_map(|step| &step.lines) {
                for pair in arithmetic::sides(line, normal).windows(2) {
                    let miss = pair[0].parts.distance(pair[1].parts);
                    assert!(miss <= 5e-4 * pair[0].size.max(pair[1].size), "seed {seed}: {line}");
                    sums += 1;
                }
                let is_gain = line.starts_with("Lost") && line.rsplit("= ").next().unwrap().starts_with('−');
                assert!(!is_gain, "seed {seed}: {line}");
            }
        }
    }
    assert!(driven > 300 && sums > 1000, "{driven} impacts, {sums} sums");
}
