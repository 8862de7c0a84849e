//! From balls as a scene places them to an engine that is ready to run.

use super::{Engine, Setback};
use crate::contact::Fault;
use crate::contact::clusters::Clusters;
use crate::contact::set::Contact;
use crate::geometry::time::Time;
use crate::model::balls::Balls;
use crate::model::body::Other;
use crate::model::rules::Rules;
use crate::model::tolerance::MOST_PASSES;

/// Returns the engine, and the balls that overlapped something.
pub fn start(rules: Rules, balls: Balls) -> Result<(Engine, Vec<usize>), Setback> {
    let mut engine = Engine::new(rules, balls, Clusters::default(), Time::ZERO);
    let overlapping = halt_touching(&mut engine)?;
    let mut remaining = overlapping.clone();
    // Parting one set can push a ball into another, or leave it behind with an overlap of its own.
    for _ in 0..MOST_PASSES {
        if remaining.is_empty() {
            engine.settle_quietly();
            return Ok((engine, overlapping));
        }
        let mut parted = vec![false; engine.balls().len()];
        for &ball in &remaining {
            if !parted[ball] && !engine.balls().is_held(ball) {
                engine.encounter().0.gather(ball)?.balls.iter().for_each(|&ball| parted[ball] = true);
            }
        }
        remaining = halt_touching(&mut engine)?;
    }
    Err(Setback { fault: Fault::Inseparable, balls: remaining })
}

/// Halts every ball that touches something or lies on a table, and returns those that overlap.
fn halt_touching(engine: &mut Engine) -> Result<Vec<usize>, Setback> {
    let (mut touching, mut overlapping) = (Vec::new(), Vec::new());
    for ball in 0..engine.balls().len() {
        engine.flight.touching(ball, Time::ZERO, &mut touching);
        for &other in &touching {
            let contact = Contact::between(engine.balls(), engine.rules(), ball, other, Time::ZERO);
            if !contact.ok_or_else(|| Setback::coincident(ball, other))?.is_too_deep() {
                continue;
            }
            let is_fixed = |body| !matches!(body, Other::Ball(ball) if !engine.balls().is_held(ball));
            if is_fixed(Other::Ball(ball)) && is_fixed(other) {
                return Err(Setback { fault: Fault::Inseparable, ..Setback::coincident(ball, other) });
            }
            overlapping.push(ball);
        }
        if !touching.is_empty() || engine.rules.table_resistance > 0.0 {
            engine.encounter().0.halt(ball)?;
        }
    }
    overlapping.dedup();
    Ok(overlapping)
}
