//! What can be dragged in the view, where it is, and how it is marked.

use carom::scene::keys::{Kind, Part, direction};
use carom_draw::kit::{FEW, PictureBuilder, flipped, with_unit};
use carom_draw::{Ink, Pen, Words};
use glam::DVec2;

use super::editor::Editor;
use super::outline::Outline;
use crate::arrows::{Arrows, draw_grip};
use crate::draft::{End, Joint};

/// The gap in pixels between a ball's rim and the grip that resizes it, so that a small ball can still be moved.
pub const RIM_GAP: f64 = 7.0;
/// The gap in pixels between a ball's rim and the grip that pulls out a new string. It is wide enough for a finger to
/// hit this grip and no other.
const LOOSE_END: f64 = 34.0;
/// The most points of a rail that can be dragged one by one.
const MOST_POINTS: usize = 40;
/// The number of straight segments in the highlight of a selected arc.
const ARC_PIECES: u32 = 96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Whole,
    Velocity,
    /// The tip of the arrow of a ball's applied force.
    Force,
    Radius,
    /// A point of a rail or a gate, or a corner of a region.
    Point(usize),
    /// The start or the end of an arc.
    ArcEnd(usize),
    /// The loose end that makes a new string when it is pulled from a ball.
    LooseEnd,
    /// The far end of a joint.
    FarEnd,
    /// The pulley with this index on a string.
    Pulley(usize),
}

/// Returns every grip with its position in pixels: those of the selected part, the tips of the balls' arrows if there
/// are few balls, and the anchors and pulleys of the first few joints.
pub fn grips(editor: &Editor, arrows: &Arrows) -> Vec<(Part, Grip, DVec2)> {
    let (draft, camera) = (editor.draft(), arrows.camera);
    let mut grips = Vec::new();
    for (index, ball) in draft.world().scene().balls.iter().enumerate() {
        let (part, centre) = (Part::ball(index), draft.ball_centre(index));
        let has_arrow = ball.velocity != [0.0; 2] && draft.world().ball_count() <= FEW;
        if !ball.held && (has_arrow || editor.selected() == Some(part)) {
            grips.push((part, Grip::Velocity, arrows.tip(centre, ball.radius, ball.velocity.into())));
        }
        if editor.selected() == Some(part) || ball.force != [0.0; 2] && draft.world().ball_count() <= FEW {
            grips.push((part, Grip::Force, arrows.of_forces().tip(centre, ball.radius, ball.force.into())));
        }
        if editor.selected() == Some(part) {
            let reach = loose_side(ball.velocity.into()) * (ball.radius * camera.scale + LOOSE_END);
            grips.push((part, Grip::LooseEnd, camera.pixel(centre) + reach));
        }
    }
    let has_grip = |joint: &Joint| {
        editor.selected() == Some(joint.part) || joint.part.index < FEW && matches!(joint.to, End::Anchor(_))
    };
    grips.extend(draft.joints().filter(has_grip).map(|joint| {
        // On a ball the grip lies at the rim, and leaves the middle for moving the ball.
        let radius = if let End::Ball(ball) = joint.to { draft.ball_radius(ball) } else { 0.0 };
        let way = Outline::of(joint.part, draft).points();
        (joint.part, Grip::FarEnd, camera.pixel(way[0] + (way[1] - way[0]).normalize_or_zero() * radius))
    }));
    for string in
        draft.parts_of([Kind::String]).filter(|&part| part.index < FEW || editor.selected() == Some(part))
    {
        let pulleys = draft.pulleys(string).into_iter().take(MOST_POINTS).enumerate();
        grips.extend(pulleys.map(|(index, pulley)| (string, Grip::Pulley(index), camera.pixel(pulley))));
    }
    let Some(part) = editor.selected() else { return grips };
    match Outline::of(part, draft) {
        Outline::Disc { centre, radius } | Outline::Ring { centre, radius } => {
            let rim = DVec2::new(-0.6, -0.8) * (radius * camera.scale + RIM_GAP);
            grips.push((part, Grip::Radius, camera.pixel(centre) + rim));
        }
        Outline::Arc { centre, radius, degrees: [from, span] } => {
            let at = |share: f64, gap: f64| {
                camera.pixel(centre + direction(from + share * span) * (radius + gap / camera.scale))
            };
            grips.push((part, Grip::Radius, at(0.5, RIM_GAP)));
            grips.extend([0, 1].map(|end| (part, Grip::ArcEnd(end), at(end as f64, 0.0))));
        }
        _ if part.kind == Kind::Side => {}
        outline @ (Outline::Line(_) | Outline::Region(_)) => {
            let points = Some(outline.points()).filter(|points| points.len() <= MOST_POINTS);
            let points = points.into_iter().flatten().enumerate();
            grips.extend(points.map(|(index, point)| (part, Grip::Point(index), camera.pixel(point))));
        }
        _ => {}
    }
    grips
}

/// The direction of a ball's grip for a new string: up and right on the screen, or opposite if its arrow is there.
fn loose_side(velocity: DVec2) -> DVec2 {
    let side = DVec2::new(1.0, -1.0).normalize();
    if flipped(velocity).normalize_or_zero().dot(side) > 0.75 { -side } else { side }
}

/// Marks the line that the balls keep to, the selected part, and what can be dragged.
pub fn draw_handles(builder: &mut PictureBuilder, editor: &Editor, arrows: &Arrows, words: &Words) {
    let (draft, camera) = (editor.draft(), arrows.camera);
    if let Some(height) = editor.line_height() {
        let y = camera.pixel([0.0, height]).y;
        let pen = Pen::line(Ink::Muted, 1.0).dashed().faded(0.4);
        builder.line(DVec2::new(0.0, y), builder.size().with_y(y), pen);
    }
    if let Some(part) = editor.selected() {
        draw_selection(builder, editor, arrows, part);
    }
    for (part, grip, at) in grips(editor, arrows) {
        builder.layer();
        match grip {
            Grip::Velocity => draw_grip(builder, at, Ink::Velocity),
            Grip::Force => {
                let (centre, force) = (draft.ball_centre(part.index), draft.point(&part.path("force")));
                let note = if force == DVec2::ZERO {
                    "F".to_owned()
                } else {
                    with_unit(&words.brief(force.length()), "N")
                };
                let (radius, pen) = (draft.ball_radius(part.index), Pen::line(Ink::Applied, 2.0));
                arrows.of_forces().draw(builder, centre, radius, force, pen, Some(note));
                draw_grip(builder, at, Ink::Applied);
            }
            Grip::LooseEnd => {
                let inward = (camera.pixel(draft.ball_centre(part.index)) - at).normalize_or_zero();
                builder.line(at + inward * 6.0, at + inward * LOOSE_END, Pen::line(Ink::Muted, 1.5).dashed());
                builder.disc(at, 6.0, Pen::line(Ink::Muted, 2.0));
                builder.disc(at, 2.0, Pen::fill(Ink::Muted));
            }
            // An unselected joint's anchor and pulleys are already drawn, and need no other marker.
            Grip::FarEnd | Grip::Pulley(_) if editor.selected() != Some(part) => {}
            _ => {
                builder.disc(at, 5.5, Pen::fill(Ink::Paper));
                builder.disc(at, 5.5, Pen::line(Ink::Component, 2.0));
            }
        }
    }
}

fn draw_selection(builder: &mut PictureBuilder, editor: &Editor, arrows: &Arrows, part: Part) {
    let (draft, camera, pen) = (editor.draft(), arrows.camera, Pen::line(Ink::Component, 1.5));
    let highlight = Pen::line(Ink::Component, 9.0).faded(0.25);
    match Outline::of(part, draft) {
        Outline::Disc { centre, radius } | Outline::Ring { centre, radius } => {
            builder.disc(camera.pixel(centre), radius * camera.scale + RIM_GAP, pen);
        }
        outline @ (Outline::Line(_) | Outline::Joint(_)) => {
            for ends in outline.points().windows(2) {
                builder.line(camera.pixel(ends[0]), camera.pixel(ends[1]), highlight);
            }
        }
        Outline::Arc { centre, radius, degrees: [from, span] } => {
            let angles = (0..=ARC_PIECES).map(|piece| from + span * f64::from(piece) / f64::from(ARC_PIECES));
            let points: Vec<_> =
                angles.map(|angle| camera.pixel(centre + direction(angle) * radius)).collect();
            builder.curve(&points, highlight);
        }
        Outline::Region([low, high]) => {
            let corners =
                [low, low.with_x(high.x), high, low.with_y(high.y), low].map(|corner| camera.pixel(corner));
            corners.windows(2).for_each(|ends| builder.line(ends[0], ends[1], pen.dashed()));
        }
        Outline::Mark(centre) if part.kind != Kind::Burst => {
            builder.disc(camera.pixel(centre), 2.5 * RIM_GAP, pen)
        }
        _ if part.kind == Kind::Burst => {
            for ball in draft.burst_balls(part) {
                let radius = draft.ball_radius(ball) * camera.scale + RIM_GAP;
                builder.disc(camera.pixel(draft.ball_centre(ball)), radius, pen.dashed());
            }
        }
        _ => {}
    }
}
