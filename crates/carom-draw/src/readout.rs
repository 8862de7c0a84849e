//! A world in a few words and numbers.

use carom::statistics::{area_fraction, temperature};
use carom::{Body, World};
use glam::DVec2;

use crate::ball_style::{FEW, can_turn};
use crate::contents::{has_applied_force, pulley_count};
use crate::drives::is_driven;
use crate::key_words::numbered_label;
use crate::machines::{deforms, has_flows, has_machines, most_balls};
use crate::mover::Mover;
use crate::names::{body_name, own_name};
use crate::playback::Playback;
use crate::temperature::TemperatureUnit;
use crate::text_metrics::shortened;
use crate::welded::welded_bodies;
use crate::words::{Words, cleaned, cleaned_vector, in_language};
use carom::scene::keys::{Kind, degrees};

/// Up to this many balls have their velocities listed.
const LISTED: usize = 6;
const DIGITS: usize = 4;

/// The present state of a run, as rows of a heading and a value.
pub fn readout(playback: &Playback, words: &Words) -> Vec<[String; 2]> {
    let world = playback.world();
    let name = |ball: usize| shortened(&world.name(Body::Ball(ball)));
    let row = |key: &str, values: &[(&str, &str)]| {
        [words.say(&format!("readout.{key}"), values), words.say(&format!("readout.{key}.value"), values)]
    };
    let counts = world.impact_counts();
    let joint_count = world.scene().strings.len() + world.scene().rods.len();
    let key = if world.scene().obstacles().next().is_some() { "all_impacts" } else { "impacts" };
    let kinds = [
        ("total", &*counts.total().to_string()),
        ("pair", &counts.pair.to_string()),
        ("wall", &counts.wall.to_string()),
        ("floor", &counts.floor.to_string()),
        ("obstacle", &counts.obstacle.to_string()),
    ];
    let mut impacts = row(key, &kinds);
    if joint_count > 0 {
        impacts[1] =
            words.say("readout.jerks", &[("others", &impacts[1]), ("joint", &counts.joint.to_string())]);
    }
    let energy = world.energy();
    let scale = world.initial_energy().abs() + energy.abs();
    let mut rows = vec![
        row("time", &[("time", &words.rounded(world.time(), DIGITS))]),
        energy_row(world, energy, words),
        impacts,
    ];
    let (scene, has_used_controls) = (world.scene(), playback.state().has_used_controls);
    // A control of a machine puts in no heat.
    let is_heated = is_driven(scene) || has_used_controls && !has_machines(scene);
    let has_temperature = is_heated || has_applied_force(scene) || deforms(scene);
    if has_temperature || has_machines(scene) {
        let energy =
            |key, energy: f64| row(key, &[("energy", &words.rounded(cleaned(energy, scale), DIGITS))]);
        rows.push(energy("work", world.work()));
        if is_heated {
            rows.push(energy("heat", world.heat()));
        }
    }
    let unit = TemperatureUnit::of(scene);
    if unit == TemperatureUnit::Kelvin || has_temperature && world.ball_count() > FEW {
        rows.push(unit.row(cleaned(temperature(world), scale), words));
    }
    if world.growth_factor() != 1.0 || scene.growth != 0.0 {
        let fraction = area_fraction(world).map(|fraction| words.rounded(fraction, DIGITS));
        rows.extend(fraction.map(|fraction| row("area_fraction", &[("fraction", &fraction)])));
    }
    if has_flows(scene) {
        let given: u64 = world.sources().iter().map(|source| source.count).sum();
        let taken: u64 = world.sinks().iter().map(|sink| sink.count).sum();
        let [count, given, taken] = [world.ball_count() as u64, given, taken].map(|count| count.to_string());
        rows.push(row("balls", &[("count", &count), ("given", &given), ("taken", &taken)]));
    }
    for (index, gate) in world.gates().iter().enumerate().take(LISTED) {
        let [forward, backward] = [gate.forward, gate.backward].map(|count| count.to_string());
        let counts = words.say("picture.gate", &[("forward", &forward), ("backward", &backward)]);
        rows.push([numbered_label(Kind::Gate.at(index), words), counts]);
    }
    if world.stepped() > 0.0 {
        rows.push(row("stepped", &[("percent", &words.brief(100.0 * world.stepped()))]));
    }
    if most_balls(world) > LISTED {
        return rows;
    }
    let (balls, bodies) = (world.balls(), welded_bodies(world));
    for (ball, state) in balls.iter().enumerate() {
        // Welded balls circle their common centre of mass, whose velocity is that of the body.
        let (name, velocity) = match bodies.iter().find(|body| body.contains(&ball)) {
            Some(body) if body[0] != ball => continue,
            Some(body) => {
                let mass: f64 = body.iter().map(|&part| balls[part].mass).sum();
                let momentum: DVec2 =
                    body.iter().map(|&part| balls[part].mass * DVec2::from(balls[part].velocity)).sum();
                let fastest = body.iter().map(|&part| DVec2::from(balls[part].velocity).length());
                let names: Vec<String> = body.iter().map(|&part| name(part)).collect();
                (names.join("+"), cleaned_vector(momentum / mass, fastest.fold(0.0, f64::max)))
            }
            None => (name(ball), state.velocity.into()),
        };
        rows.push(named_velocity_row(&name, velocity, words));
        if can_turn(world, state) {
            rows.push(row("spin", &[("name", &name), ("spin", &words.brief(state.spin))]));
        }
    }
    let has_few_joints = (1..=LISTED).contains(&(joint_count + world.scene().springs.len()));
    for joint in if has_few_joints { world.joints() } else { Vec::new() } {
        let weight = balls[joint.ball].mass * DVec2::from(world.settings().gravity).length();
        let name = joint.id.map(|id| body_name(world, id, words));
        let tension = words.rounded(cleaned(joint.tension, weight), DIGITS);
        rows.extend(name.map(|name| row("tension", &[("name", &name), ("tension", &tension)])));
    }
    if world.ball_count() > 1 {
        let after = playback.state().first_pair.map(|[(a, va), (b, vb)]| {
            let [va, vb] = [va, vb].map(|speed| words.rounded(speed, DIGITS));
            let [a, b] = [a, b].map(|id| shortened(&own_name(world, id)));
            row("first_pair", &[("a", &a), ("va", &va), ("b", &b), ("vb", &vb)])
        });
        let pending =
            || ["readout.first_pair", "readout.first_pair.none"].map(|key| words.get(key).to_owned());
        rows.push(after.unwrap_or_else(pending));
    }
    rows
}

/// The energy. Once some has been dissipated, this is the total with that thermal energy, followed by its two parts.
fn energy_row(world: &World, mechanical: f64, words: &Words) -> [String; 2] {
    let thermal = world.dissipated().total();
    let scale = world.initial_energy().abs() + mechanical.abs();
    let number = |energy: f64| words.rounded(cleaned(energy, scale), DIGITS);
    let values = [
        ("energy", &*number(mechanical + thermal)),
        ("mechanical", &number(mechanical)),
        ("thermal", &number(thermal)),
    ];
    let key = if cleaned(thermal, scale) == 0.0 { "readout.energy.value" } else { "readout.energy.parts" };
    [words.get("readout.energy").to_owned(), words.say(key, &values)]
}

/// A ball's velocity by its components, and if it moves, as a speed and an angle.
pub fn velocity_row(world: &World, ball: usize, velocity: DVec2, words: &Words) -> [String; 2] {
    named_velocity_row(&shortened(&world.name(Body::Ball(ball))), velocity, words)
}

fn named_velocity_row(name: &str, velocity: DVec2, words: &Words) -> [String; 2] {
    let velocity = cleaned_vector(velocity, velocity.length());
    let mut value = words.say("readout.velocity.value", &[("velocity", &words.pair(velocity, 3))]);
    if velocity != DVec2::ZERO {
        value += &format!("\n{}", speed_and_angle(velocity, words));
    }
    [words.say("readout.velocity", &[("name", name)]), value]
}

/// A velocity as text, such as "1.5 m/s at 30°".
pub fn speed_and_angle(velocity: DVec2, words: &Words) -> String {
    let angle = words.rounded((10.0 * degrees(velocity)).round() / 10.0, DIGITS);
    words.say("picture.speed_and_angle", &[("speed", &words.brief(velocity.length())), ("angle", &angle)])
}

/// The scene in a sentence or two, for someone who cannot see it.
pub fn overview(world: &World, words: &Words) -> String {
    let scene = world.scene();
    let count = world.ball_count();
    let names =
        (0..count.min(LISTED)).map(|ball| world.name(Body::Ball(ball))).collect::<Vec<_>>().join(", ");
    let key = match count {
        1 => "overview.one",
        2..=LISTED => "overview.few",
        _ => "overview.many",
    };
    let mut sentences =
        Vec::from_iter(scene.title.as_deref().map(|title| words.say("overview.title", &[("title", title)])));
    sentences.extend(scene.description.clone());
    sentences.push(words.say(key, &[("count", &count.to_string()), ("names", &names)]));
    let parts = [
        ("overview.sticky", world.iter_balls().filter(|ball| ball.is_sticky).count()),
        ("overview.strings", scene.strings.len()),
        ("overview.rods", scene.rods.len()),
        ("overview.blocks", world.iter_balls().filter(|ball| !ball.turns).count()),
        ("overview.pulleys", pulley_count(scene)),
        ("overview.springs", scene.springs.len()),
        ("overview.attractors", scene.attractors.len()),
        ("overview.bursts", scene.bursts.len()),
        ("overview.sources", scene.sources.len()),
        ("overview.sinks", scene.sinks.len()),
        ("overview.gates", scene.gates.len()),
    ];
    for (key, count) in parts.into_iter().filter(|&(_, count)| count > 0) {
        sentences.push(words.say(key, &[("count", &count.to_string())]));
    }
    for side in world.sides() {
        let roles = [
            ("overview.piston", side.mass.is_some()),
            ("overview.moving", side.mass.is_none() && (side.velocity != 0.0 || side.amplitude != 0.0)),
            ("overview.belt", side.slide != 0.0),
            ("overview.thermal", side.temperature.is_some()),
        ];
        for (key, _) in roles.into_iter().filter(|&(_, has_role)| has_role) {
            sentences.push(words.say(key, &[("name", &body_name(world, Body::Side(side.side), words))]));
        }
    }
    for mover in Mover::states(world).iter().take(LISTED) {
        sentences.push(words.say_one("overview.moving", &body_name(world, mover.obstacle, words)));
    }
    let deformations = [("overview.shear", scene.shear), ("overview.growth", scene.growth)];
    for (key, rate) in deformations.into_iter().filter(|&(_, rate)| rate != 0.0) {
        sentences.push(words.say_brief(key, rate));
    }
    // A screen reader hears this once, so it leaves out the labels whose values change.
    let texts = scene.labels.iter().map(|label| in_language(&label.text, words));
    sentences.extend(texts.filter(|text| !text.contains('{')).map(String::from));
    sentences.join(" ")
}
