//! The layer of contact forces and tensions.

use carom::{BallState, Body, Joint, JointKind, Side, Support, World};
use glam::DVec2;

use super::frame::Frame;
use super::joints::JointLayout;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::camera::flipped;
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
        for (image, [(from, from_radius), (to, to_radius)]) in layout.images(joint, balls).enumerate() {
            let along = (to - from).normalize_or_zero();
            let [from, to] =
                [from + along * from_radius * (1.0 - reach), to - along * to_radius * (1.0 - reach)];
            layout.line(builder, [from, to], Pen::line(ink, width(joint.tension.abs())));
            if image == 0 && loaded.len() <= NUMBERED {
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
    let sideways = supports.iter().flat_map(|support| {
        let friction = DVec2::from(support.normal).perp() * -support.traction;
        let resistance = floor_resistance(world, (balls, joints), &supports, support);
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

/// The force of the scene's `floor_resistance` at `support`. The engine does not report it, so it is found as m a minus
/// the contact forces, tensions and weight. Returns zero for a ball in the crowd, which has no exact acceleration, and
/// for a welded ball, since the force across a weld is not known.
fn floor_resistance(
    world: &World,
    (balls, joints): (&[BallState], &[Joint]),
    supports: &[Support],
    support: &Support,
) -> DVec2 {
    let (scene, ball) = (world.settings(), &balls[support.ball]);
    let is_own = |joint: &&Joint| joint.ball == support.ball || joint.other == Body::Ball(support.ball);
    let own = || joints.iter().filter(is_own);
    let is_welded = || own().any(|joint| joint.kind == JointKind::Weld);
    if support.other != Body::Side(Side::Floor) || ball.is_stepped || is_welded() {
        return DVec2::ZERO;
    }
    let on_ball = |each: &Support| {
        let sign = f64::from(each.other == Body::Ball(support.ball)) - f64::from(each.ball == support.ball);
        sign * (each.force * each.normal[0] - each.traction * each.normal[1])
    };
    let pull = |joint: &Joint| {
        let along = (DVec2::from(joint.ends[1]) - DVec2::from(joint.ends[0])).normalize_or_zero();
        along.x * if joint.ball == support.ball { joint.tension } else { -joint.tension }
    };
    let known: f64 = supports.iter().map(on_ball).chain(own().map(pull)).sum();
    let needed = ball.mass * (ball.acceleration[0] - scene.gravity[0]) - known;
    let most = ball.mass * scene.floor_resistance;
    DVec2::X * needed.clamp(-most, most)
}
