//! The summary of a run, to read or as JSON.

use std::io::{self, Write};

use carom::statistics::{Estimate, Thermo, area_fraction};
use carom::summary::{Balls, Energy, ObstacleSummary, Summary};
use carom::{Body, Dissipated, GateState, ImpactCounts, Joint, SideState, SinkState, SourceState, World};
use serde::Serialize;

/// The most entries that the report prints of each list. `--json` prints them all.
const LISTED: usize = 20;
/// A loss under this share of the initial energy is rounding, and is not reported.
const NOTABLE_LOSS: f64 = 1e-9;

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

/// Writes the summary. The samples of `--thermo`, if given, add a mean pressure with its statistical error.
pub fn write_report(
    out: &mut dyn Write,
    title: &str,
    world: &World,
    thermo: Option<&Thermo>,
) -> io::Result<()> {
    let summary = Summary::streamed(world);
    let motion = if summary.at_rest { "at rest" } else { "moving" };
    writeln!(out, "{title}: {motion} at t = {:?} s\n", summary.time)?;

    let is_spinning = world.iter_balls().take(LISTED).any(|ball| ball.spin != 0.0);
    let mut table = vec![["ball", "position (m)", "velocity (m/s)", "spin (rad/s)"].map(String::from)];
    for ball in summary.balls.iter().take(LISTED) {
        table.push([ball.name, vector(ball.position), vector(ball.velocity), format!("{:?}", ball.spin)]);
    }
    let [first, second, third] =
        [0, 1, 2].map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for [name, position, velocity, spin] in table {
        let motion = if is_spinning { format!("{velocity:third$}  {spin}") } else { velocity };
        writeln!(out, "{name:first$}  {position:second$}  {motion}")?;
    }
    write_remainder(out, world.ball_count(), "balls")?;

    let ImpactCounts { pair, floor, wall, obstacle, joint, .. } = summary.impacts;
    let [obstacle, joint] = [(obstacle, "obstacle"), (joint, "joint")]
        .map(|(count, kind)| if count > 0 { format!(", {count} {kind}") } else { String::new() });
    writeln!(out, "\nimpacts   {pair} pair, {floor} floor, {wall} wall{obstacle}{joint}")?;
    let Energy { initial, r#final: now, work, heat, lost, dissipated, error, .. } = summary.energy;
    writeln!(out, "energy    {initial:?} J at the start, {now:?} J now")?;
    if work != 0.0 || heat != 0.0 {
        writeln!(out, "          {work:?} J of work and {heat:?} J of heat put in, {lost:?} J lost")?;
    }
    if dissipated.total() > NOTABLE_LOSS * initial.abs() || summary.stepped > 0.0 {
        let Dissipated { impacts, friction, resistance, .. } = dissipated;
        write!(out, "          {impacts:?} J taken by impacts, {friction:?} J by friction, ")?;
        writeln!(out, "{resistance:?} J by resistance; an error of {error:?} J")?;
    }
    for SideState { side, position, velocity, work, heat, .. } in world.sides() {
        if world.settings().side.get(side).is_some() {
            write!(out, "{:9} at {position:?} m and {velocity:?} m/s; ", side.name())?;
            writeln!(out, "it has given {work:?} J of work and {heat:?} J of heat")?;
        }
    }
    write_machines(out, &summary)?;
    writeln!(out, "momentum  {} kg m/s", vector(summary.momentum))?;
    let joints = world.joints();
    // Angular momentum is left out in a periodic box, which has no origin to measure it about.
    let is_periodic = world.scene().sides.wraps().contains(&true);
    let has_joints_or_bursts = !joints.is_empty() || !world.scene().bursts.is_empty();
    if has_joints_or_bursts && !is_periodic {
        writeln!(out, "angular   {:?} kg m²/s about the origin", world.angular_momentum())?;
    }
    if let Some(pressure) = summary.pressure {
        let (temperature, fraction) = (summary.temperature, area_fraction(world).unwrap_or_default());
        writeln!(out, "kT        {temperature:?} J, at an area fraction of {fraction:?}")?;
        let z = summary.compressibility.map(|z| format!(", so Z = {z:?}")).unwrap_or_default();
        writeln!(out, "pressure  {pressure:?} N/m{z}")?;
        if let Some(thermo) = thermo
            && let Some(pressure) = thermo.pressure()
        {
            let z = thermo.compressibility().map(|z| format!(", so Z = {}", estimate(z))).unwrap_or_default();
            writeln!(out, "sampled   {} N/m{z}", estimate(pressure))?;
        }
    } else if world.ball_count() > LISTED {
        writeln!(out, "kT        {:?} J", summary.temperature)?;
    }
    if world.ball_count() > LISTED && summary.species.len() > 1 {
        for species in summary.species.iter().take(LISTED) {
            if let Some(temperature) = species.temperature {
                writeln!(out, "kT        {temperature:?} J in {}", species.name)?;
            }
        }
        write_remainder(out, summary.species.len(), "species")?;
    }
    if summary.stepped > 0.0 {
        writeln!(out, "stepped   {:?} of the motion, in crowds", summary.stepped)?;
    }
    for contact in summary.contacts.iter().take(LISTED) {
        let [a, b] = &contact.between;
        let traction = contact.traction.abs();
        let friction =
            if traction > 0.0 { format!(", with {traction:?} N of friction") } else { String::new() };
        writeln!(out, "force     {:?} N between {a} and {b}{friction}", contact.force)?;
    }
    write_remainder(out, summary.contacts.len(), "forces")?;
    for joint in joints.iter().take(LISTED) {
        writeln!(out, "tension   {:?} N in {}", joint.tension, describe(joint, world))?;
    }
    write_remainder(out, joints.len(), "joints")?;
    writeln!(out, "digest    {}", summary.digest)
}

fn write_machines(out: &mut dyn Write, summary: &Summary<Balls>) -> io::Result<()> {
    for ObstacleSummary { name, position, angle, work, .. } in summary.obstacles.iter().take(LISTED) {
        writeln!(
            out,
            "{name:9} at {} m, turned by {angle:?} rad; it has given {work:?} J of work",
            vector(*position)
        )?;
    }
    write_remainder(out, summary.obstacles.len(), "obstacles")?;
    for (index, SourceState { count, mass, waiting, .. }) in summary.sources.iter().enumerate().take(LISTED) {
        let waiting = if *waiting { "; the next has no room" } else { "" };
        writeln!(out, "source {index:<2} has given {count} balls, {mass:?} kg in all{waiting}")?;
    }
    write_remainder(out, summary.sources.len(), "sources")?;
    for (index, SinkState { count, mass, .. }) in summary.sinks.iter().enumerate().take(LISTED) {
        writeln!(out, "sink {index:<4} has taken {count} balls, {mass:?} kg in all")?;
    }
    write_remainder(out, summary.sinks.len(), "sinks")?;
    for (index, GateState { forward, backward, .. }) in summary.gates.iter().enumerate().take(LISTED) {
        writeln!(out, "gate {index:<4} has counted {forward} forward and {backward} backward")?;
    }
    write_remainder(out, summary.gates.len(), "gates")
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

fn vector([x, y]: [f64; 2]) -> String {
    format!("({x:?}, {y:?})")
}

fn estimate(Estimate { mean, error, .. }: Estimate) -> String {
    error.map_or_else(|| format!("{mean:?}"), |error| format!("{mean:?} ± {error:.1e}"))
}

fn write_remainder(out: &mut dyn Write, count: usize, things: &str) -> io::Result<()> {
    if count > LISTED {
        writeln!(out, "… and {} more {things}; --json lists them all", count - LISTED)?;
    }
    Ok(())
}
