//! The summary of a run: rounded for people to read, or as JSON with every digit.

use std::io::{self, Write};

use carom::statistics::{Estimate, Thermo};
use carom::summary::{Balls, ContactSummary, Energy, ObstacleSummary, Summary};
use carom::{Body, Dissipated, GateState, ImpactCounts, Joint, SideState, SinkState, SourceState, World};
use glam::DVec2;
use serde::Serialize;

use super::rounded::{self, number, percent, vector, without_noise};

/// The most entries that the report prints of a list. Balls, forces and tensions are summarized where there are more.
const LISTED: usize = 20;

/// What `--json` prints.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    summary: Summary<Balls<'a>>,
    #[serde(flatten)]
    estimates: Option<Estimates>,
}

/// The means over the samples of `--thermo` with their errors, under the names of its columns.
#[derive(Serialize)]
struct Estimates {
    mean_pressure: Option<f64>,
    pressure_error: Option<f64>,
    mean_compressibility: Option<f64>,
    compressibility_error: Option<f64>,
}

/// Writes the summary as one line of JSON, with the means and errors of `--thermo` if that was given.
pub fn write_json(out: &mut dyn Write, world: &World, thermo: Option<&Thermo>) -> io::Result<()> {
    let estimates = thermo.map(|thermo| Estimates {
        mean_pressure: thermo.pressure().map(|pressure| pressure.mean),
        pressure_error: thermo.pressure().and_then(|pressure| pressure.error),
        mean_compressibility: thermo.compressibility().map(|z| z.mean),
        compressibility_error: thermo.compressibility().and_then(|z| z.error),
    });
    serde_json::to_writer(&mut *out, &Json { summary: Summary::streamed(world), estimates })?;
    writeln!(out)
}

/// Writes the summary for people. The samples of `--thermo`, if given, add a mean pressure with its statistical error.
pub fn write_report(
    out: &mut dyn Write,
    title: &str,
    world: &World,
    thermo: Option<&Thermo>,
) -> io::Result<()> {
    let summary = Summary::streamed(world);
    let motion = if summary.at_rest { "at rest" } else { "moving" };
    writeln!(out, "{title}: {motion} at t = {} s\n", number(summary.time))?;
    if world.ball_count() > LISTED {
        write_ball_statistics(out, world, &summary)?;
    } else {
        write_ball_table(out, &summary)?;
    }
    write_impacts(out, summary.impacts)?;
    write_energy(out, &summary)?;
    write_sides(out, world)?;
    write_machines(out, &summary)?;
    write_momentum(out, world, &summary)?;
    write_gas(out, world, &summary, thermo)?;
    write_forces(out, &summary.contacts)?;
    write_tensions(out, world)?;
    writeln!(out, "digest    {}", summary.digest)
}

fn write_ball_table(out: &mut dyn Write, summary: &Summary<Balls>) -> io::Result<()> {
    let is_spinning = summary.balls.iter().any(|ball| ball.spin != 0.0);
    let mut table = vec![["ball", "position (m)", "velocity (m/s)", "spin (rad/s)"].map(String::from)];
    for ball in summary.balls.iter() {
        table.push([ball.name, vector(ball.position), vector(ball.velocity), number(ball.spin)]);
    }
    let [first, second, third] =
        [0, 1, 2].map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for [name, position, velocity, spin] in table {
        let motion = if is_spinning { format!("{velocity:third$}  {spin}") } else { velocity };
        writeln!(out, "{name:first$}  {position:second$}  {motion}")?;
    }
    writeln!(out)
}

fn write_ball_statistics(out: &mut dyn Write, world: &World, summary: &Summary<Balls>) -> io::Result<()> {
    let (mut mass, mut sum_of_speeds, mut top_speed) = (0.0, 0.0, 0.0_f64);
    for ball in world.iter_balls() {
        let speed = DVec2::from(ball.velocity).length();
        mass += ball.mass;
        sum_of_speeds += speed;
        top_speed = top_speed.max(speed);
    }
    let count = world.ball_count();
    writeln!(out, "balls     {count}, with {} kg in all; --json lists each", number(mass))?;
    if let Some(fraction) = summary.area_fraction {
        writeln!(out, "          they cover {} of the box", percent(fraction))?;
    }
    let mean_speed = sum_of_speeds / count as f64;
    writeln!(out, "speed     {} m/s on average, and at most {} m/s", number(mean_speed), number(top_speed))
}

fn write_impacts(out: &mut dyn Write, counts: ImpactCounts) -> io::Result<()> {
    let ImpactCounts { pair, floor, wall, obstacle, joint, .. } = counts;
    let [obstacle, joint] = [(obstacle, "obstacle"), (joint, "joint")]
        .map(|(count, kind)| if count > 0 { format!(", {count} {kind}") } else { String::new() });
    writeln!(out, "impacts   {pair} pair, {floor} floor, {wall} wall{obstacle}{joint}")
}

/// Writes the energy account, and the two numbers that tell how accurate the run was.
fn write_energy(out: &mut dyn Write, summary: &Summary<Balls>) -> io::Result<()> {
    let Energy { initial, r#final: now, work, heat, dissipated, error, .. } = summary.energy;
    let Dissipated { impacts, friction, resistance, .. } = dissipated;
    writeln!(out, "energy    {} J at the start, {} J now", number(initial), number(now))?;
    let put_in = [(work, "of work"), (heat, "of heat")];
    let taken = [(impacts, "by impacts"), (friction, "by friction"), (resistance, "by resistance")];
    for (label, terms) in [("put in", &put_in[..]), ("dissipated", &taken[..])] {
        let notable = terms.iter().filter(|(joules, _)| without_noise(*joules, initial) != 0.0);
        let terms: Vec<_> = notable.map(|(joules, what)| format!("{} J {what}", number(*joules))).collect();
        if !terms.is_empty() {
            writeln!(out, "          {label}: {}", terms.join(", "))?;
        }
    }
    writeln!(out, "          numerical error: {} J", rounded::error(error))?;
    if summary.stepped > 0.0 {
        writeln!(out, "stepped   {} of the motion was computed in time steps", percent(summary.stepped))?;
    }
    Ok(())
}

/// Writes a line for each side that the scene drives, heats or gives a material.
fn write_sides(out: &mut dyn Write, world: &World) -> io::Result<()> {
    for SideState { side, position, velocity, work, heat, .. } in world.sides() {
        if world.settings().side.get(side).is_some() {
            let [position, velocity, work, heat] = [position, velocity, work, heat].map(number);
            write!(out, "{:9} at {position} m and {velocity} m/s; ", side.name())?;
            writeln!(out, "it has given {work} J of work and {heat} J of heat")?;
        }
    }
    Ok(())
}

fn write_machines(out: &mut dyn Write, summary: &Summary<Balls>) -> io::Result<()> {
    for ObstacleSummary { name, position, angle, work, .. } in summary.obstacles.iter().take(LISTED) {
        let (position, angle, work) = (vector(*position), number(*angle), number(*work));
        writeln!(out, "{name:9} at {position} m, turned by {angle} rad; it has given {work} J of work")?;
    }
    write_remainder(out, summary.obstacles.len(), "obstacles")?;
    for (index, SourceState { count, mass, waiting, .. }) in summary.sources.iter().enumerate().take(LISTED) {
        let waiting = if *waiting { "; the next has no room" } else { "" };
        writeln!(out, "source {index:<2} has given {count} balls, {} kg in all{waiting}", number(*mass))?;
    }
    write_remainder(out, summary.sources.len(), "sources")?;
    for (index, SinkState { count, mass, .. }) in summary.sinks.iter().enumerate().take(LISTED) {
        writeln!(out, "sink {index:<4} has taken {count} balls, {} kg in all", number(*mass))?;
    }
    write_remainder(out, summary.sinks.len(), "sinks")?;
    for (index, GateState { forward, backward, .. }) in summary.gates.iter().enumerate().take(LISTED) {
        writeln!(out, "gate {index:<4} has counted {forward} forward and {backward} backward")?;
    }
    write_remainder(out, summary.gates.len(), "gates")
}

fn write_momentum(out: &mut dyn Write, world: &World, summary: &Summary<Balls>) -> io::Result<()> {
    // Momenta that cancel leave the rounding noise of their sizes.
    let scale: f64 = world.iter_balls().map(|ball| ball.mass * DVec2::from(ball.velocity).length()).sum();
    writeln!(out, "momentum  {} kg m/s", vector(summary.momentum.map(|part| without_noise(part, scale))))?;
    // Angular momentum is left out in a periodic box, which has no origin to measure it about.
    let is_periodic = world.scene().sides.wraps().contains(&true);
    let has_joints_or_bursts = !summary.joints.is_empty() || !world.scene().bursts.is_empty();
    if has_joints_or_bursts && !is_periodic {
        writeln!(out, "angular   {} kg m²/s about the origin", number(summary.angular_momentum))?;
    }
    Ok(())
}

/// Writes the temperatures of a large or periodic world, and the pressure of a periodic one.
fn write_gas(
    out: &mut dyn Write,
    world: &World,
    summary: &Summary<Balls>,
    thermo: Option<&Thermo>,
) -> io::Result<()> {
    let is_large = world.ball_count() > LISTED;
    if is_large || summary.pressure.is_some() {
        writeln!(out, "kT        {} J", number(summary.temperature))?;
    }
    if is_large && summary.species.len() > 1 {
        for species in summary.species.iter().take(LISTED) {
            if let Some(temperature) = species.temperature {
                writeln!(out, "          {} J in {}", number(temperature), species.name)?;
            }
        }
        write_remainder(out, summary.species.len(), "species")?;
    }
    let Some(pressure) = summary.pressure else { return Ok(()) };
    let so_z = |z: Option<String>| z.map(|z| format!(", so Z = {z}")).unwrap_or_default();
    let (fraction, z) = (summary.area_fraction.unwrap_or_default(), summary.compressibility.map(number));
    let [pressure, fraction] = [pressure, fraction].map(number);
    writeln!(out, "pressure  {pressure} N/m at an area fraction of {fraction}{}", so_z(z))?;
    if let Some(thermo) = thermo
        && let Some(pressure) = thermo.pressure()
    {
        let estimate = |Estimate { mean, error, .. }: Estimate| rounded::estimate(mean, error);
        let z = thermo.compressibility().map(estimate);
        writeln!(out, "sampled   {} N/m{}", estimate(pressure), so_z(z))?;
    }
    Ok(())
}

fn write_forces(out: &mut dyn Write, contacts: &[ContactSummary]) -> io::Result<()> {
    if contacts.len() > LISTED {
        let forces: Vec<f64> = contacts.iter().map(|contact| contact.force).collect();
        return writeln!(out, "forces    in {} contacts: {}", contacts.len(), spread_of_forces(&forces));
    }
    for ContactSummary { between: [a, b], force, traction, .. } in contacts {
        write!(out, "force     {} N between {a} and {b}", number(*force))?;
        if *traction != 0.0 {
            write!(out, ", with {} N of friction", number(traction.abs()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_tensions(out: &mut dyn Write, world: &World) -> io::Result<()> {
    let joints = world.joints();
    if joints.len() > LISTED {
        let tensions: Vec<f64> = joints.iter().map(|joint| joint.tension).collect();
        return writeln!(out, "tensions  in {} joints: {}", joints.len(), spread_of_forces(&tensions));
    }
    for joint in &joints {
        writeln!(out, "tension   {} N in {}", number(joint.tension), describe(joint, world))?;
    }
    Ok(())
}

fn spread_of_forces(forces: &[f64]) -> String {
    let mean = forces.iter().sum::<f64>() / forces.len() as f64;
    let least = forces.iter().copied().fold(f64::INFINITY, f64::min);
    let most = forces.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    format!("{} N on average, from {} to {} N", number(mean), number(least), number(most))
}

fn describe(joint: &Joint, world: &World) -> String {
    let ball = world.name(Body::Ball(joint.ball));
    let other = match joint.other {
        Body::Ball(_) => world.name(joint.other),
        _ => vector(joint.ends[1]).into(),
    };
    let name = joint.id.map_or("the weld".into(), |id| world.name(id));
    format!("{name} between {ball} and {other}")
}

fn write_remainder(out: &mut dyn Write, count: usize, things: &str) -> io::Result<()> {
    if count > LISTED {
        writeln!(out, "… and {} more {things}; --json lists them all", count - LISTED)?;
    }
    Ok(())
}
