//! The layer of contact forces and tensions.

use carom::{BallState, ForceKind, FreeBody, Joint, Support, World};
use glam::DVec2;

use super::frame::Frame;
use super::joints::JointLayout;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
use crate::contents::pulleys_of;
use crate::ink::Ink;
use crate::names::ball_index;
use crate::picture::{Label, Pen};
use crate::words::Words;

/// Up to this many forces of each kind have their numbers beside them.
const NUMBERED: usize = 8;
/// Up to this many forces along joints are labelled with the word "tension" or "thrust".
const WORDED: usize = 3;
/// The number of distinct line widths. Lines of one width share a shape, so a heap's thousands of forces need few.
const FORCE_WIDTHS: f64 = 24.0;
/// The length of the arrow for a sideways force, in pixels.
const ARROW: f64 = 28.0;
/// The fraction under which a force is treated as the solver's rounding error. A sideways force is compared with its
/// contact's normal force, and a tension with the strongest force.
const NEGLIGIBLE: f64 = 1e-6;

/// Draws normal forces and the forces along joints as lines whose width shows their size. A joint that pulls has
/// another ink. Among a few balls, sideways forces are drawn as arrows.
pub fn draw(
    builder: &mut PictureBuilder,
    frame: &Frame,
    world: &World,
    (balls, joints): (&[BallState], &[Joint]),
    words: &Words,
) {
    let supports = world.supports();
    let tensions = joints.iter().map(|joint| joint.tension.abs());
    let strongest = supports.iter().map(|support| support.force).chain(tensions).fold(0.0, f64::max);
    let mean_radius = frame.radius(balls.iter().map(|ball| ball.radius).sum::<f64>() / balls.len() as f64);
    // Among a few balls, lines stop short of the names at the centres. In a heap, they join up into force chains.
    let (reach, boldness) = if balls.len() <= FEW { (0.5, 0.4) } else { (1.0, 1.2) };
    let widest = (boldness * mean_radius).clamp(2.0, 9.0);
    let point_of = |support: &Support| {
        let ball = &balls[support.ball];
        frame.centre(ball) + flipped(support.normal) * frame.radius(ball.radius)
    };
    let note = |key: &str, force: f64| Label::note(words.say_brief(key, force), Ink::Force);
    let width = |force: f64| widest * (force / strongest * FORCE_WIDTHS).ceil() / FORCE_WIDTHS;
    let loaded: Vec<_> = joints.iter().filter(|joint| joint.tension.abs() > NEGLIGIBLE * strongest).collect();
    let layout = JointLayout::new(frame, world);
    for joint in &loaded {
        let pulls = joint.tension > 0.0;
        let (key, ink) =
            if pulls { ("picture.tension", Ink::Component) } else { ("picture.thrust", Ink::Force) };
        let (legs, radii) = (layout.leg_images(joint), layout.radii(joint, balls));
        let has_pulleys = !pulleys_of(world, joint.id).is_empty();
        for (index, &([from, to], _)) in legs.iter().enumerate() {
            let along = (to - from).normalize_or_zero();
            let has_ball = [!has_pulleys || index == 0, !has_pulleys || index + 1 == legs.len()];
            let inset = |end: usize| along * radii[end] * (1.0 - reach) * f64::from(has_ball[end]);
            let [from, to] = [from + inset(0), to - inset(1)];
            layout.line(builder, [from, to], Pen::line(ink, width(joint.tension.abs())));
            if index == 0 && loaded.len() <= NUMBERED {
                // Among several strings side by side, there is room for the numbers alone.
                let key = if loaded.len() <= WORDED { key } else { "picture.force" };
                let label = Label::note(words.say_brief(key, joint.tension.abs()), ink);
                builder.note(label, from.midpoint(to), along.perp());
            }
        }
    }
    for support in &supports {
        let (point, normal) = (point_of(support), flipped(support.normal));
        let radius = frame.radius(balls[support.ball].radius);
        let beyond = ball_index(support.other).map_or(0.0, |other| frame.radius(balls[other].radius));
        let pen = Pen::line(Ink::Force, width(support.force));
        builder.line(point - normal * radius * reach, point + normal * beyond * reach, pen);
        if supports.len() <= NUMBERED {
            let direction = if beyond > 0.0 { normal.perp() } else { normal };
            builder.note(note("picture.force", support.force), point, direction);
        }
    }
    if balls.len() > FEW && supports.len() > NUMBERED {
        return;
    }
    let bodies = if world.settings().floor_resistance > 0.0 { world.free_bodies() } else { Vec::new() };
    let sideways = supports.iter().flat_map(|support| {
        let friction = DVec2::from(support.normal).perp() * -support.traction;
        let resistance = bodies.get(support.ball).map_or(DVec2::ZERO, |body| resistance_at(support, body));
        [("picture.traction", friction), ("picture.resistance", resistance)].map(|force| (support, force))
    });
    let sideways: Vec<_> =
        sideways.filter(|(support, (_, force))| force.length() > NEGLIGIBLE * support.force).collect();
    for &(support, (key, force)) in &sideways {
        let (point, direction) = (point_of(support), flipped(force).normalize());
        let tip = builder.arrow(point, point + direction * ARROW, Pen::line(Ink::Force, 2.0));
        if sideways.len() <= NUMBERED {
            let key = if supports.len() <= NUMBERED { key } else { "picture.force" };
            builder.note(note(key, force.length()), tip, direction);
        }
    }
}

/// The force of the scene's `floor_resistance` at `support`, among the forces on its ball.
fn resistance_at(support: &Support, body: &FreeBody) -> DVec2 {
    let there = body.forces.iter().filter(|force| force.source == Some(support.other));
    there.filter(|force| force.kind == ForceKind::Resistance).map(|force| DVec2::from(force.vector)).sum()
}
