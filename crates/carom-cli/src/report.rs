//! The readable summary of a run.

use std::io::{self, Write};

use carom::summary::Summary;

/// Longer lists are cut here; `--json` has them whole.
const LISTED: usize = 20;

pub fn write_report(out: &mut dyn Write, title: &str, summary: &Summary) -> io::Result<()> {
    let motion = if summary.at_rest { "at rest" } else { "moving" };
    writeln!(out, "{title}: {motion} at t = {:?} s\n", summary.time)?;

    let mut table = vec![["ball", "position (m)", "velocity (m/s)"].map(String::from)];
    let balls = summary.balls.iter().take(LISTED);
    table.extend(balls.map(|ball| [ball.name.clone(), vector(ball.position), vector(ball.velocity)]));
    let [first, second] =
        [0, 1].map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for [name, position, velocity] in table {
        writeln!(out, "{name:first$}  {position:second$}  {velocity}")?;
    }
    write_remainder(out, summary.balls.len(), "balls")?;

    let impacts = summary.impacts;
    writeln!(out, "\nimpacts   {} pair, {} floor, {} wall", impacts.pair, impacts.floor, impacts.wall)?;
    writeln!(
        out,
        "energy    {:?} J at the start, {:?} J now",
        summary.energy.initial, summary.energy.r#final
    )?;
    writeln!(out, "momentum  {} kg m/s", vector(summary.momentum))?;
    for contact in summary.contacts.iter().take(LISTED) {
        let [a, b] = &contact.between;
        writeln!(out, "force     {:?} N between {a} and {b}", contact.force)?;
    }
    write_remainder(out, summary.contacts.len(), "forces")?;
    writeln!(out, "digest    {}", summary.digest)
}

fn vector([x, y]: [f64; 2]) -> String {
    format!("({x:?}, {y:?})")
}

fn write_remainder(out: &mut dyn Write, count: usize, things: &str) -> io::Result<()> {
    if count > LISTED {
        writeln!(out, "… and {} more {things}; --json lists them all", count - LISTED)
    } else {
        Ok(())
    }
}
