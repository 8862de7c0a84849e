//! Editing in the view: what a pointer takes hold of, and what moving it changes.

use carom::World;
use carom_draw::kit::{FEW, PictureBuilder};
use carom_draw::{Ink, Pen};
use glam::DVec2;
use serde_json::{Value, json};

use super::editor::Editor;
use super::free_space::FreeSpace;
use super::outline::Outline;
use super::resting;
use crate::arrows::{Arrows, draw_grip};
use crate::draft::{Change, Draft};
use crate::numbers::{list, pair, round_step, rounded};
use crate::part::{Kind, Part};
use crate::problem::Problem;

/// The least step of a drag that snaps, and of one that does not, in pixels.
const SNAP: f64 = 10.0;
const FINE: f64 = 0.5;
/// From a ball's rim to the grip that resizes it, in pixels, so that a small ball can still be moved.
const RIM_GAP: f64 = 7.0;
/// The most points of a rail that can be dragged one by one.
const MOST_POINTS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Grip {
    Whole,
    Velocity,
    Radius,
    /// A point of a rail, or a corner of a fill's region.
    Point(usize),
}

/// Something that a pointer holds.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    part: Part,
    grip: Grip,
    /// From the pointer to what it holds, in pixels.
    offset: DVec2,
    /// Where that was when the drag began, in metres.
    origin: DVec2,
}

impl Drag {
    /// The grip within `reach` pixels of `pixel`, or else the part there.
    pub fn at(editor: &Editor, arrows: &Arrows, pixel: DVec2, reach: f64) -> Option<Self> {
        let (draft, camera) = (editor.draft(), arrows.camera);
        let gap = |part: Part| Outline::of(part, draft).distance(camera.point(pixel)) * camera.scale;
        // A fill's region lies behind everything else.
        let rank = |part: Part| if part.kind == Kind::Fill { reach } else { gap(part) };
        let near = draft.parts().filter(|&part| gap(part) <= reach);
        let whole = near.min_by(|&a, &b| rank(a).total_cmp(&rank(b))).map(|part| {
            let anchor = points(draft, part).first().copied().unwrap_or_default();
            Self { part, grip: Grip::Whole, offset: camera.pixel(anchor) - pixel, origin: anchor }
        });
        let reach =
            whole.filter(|whole| gap(whole.part) < 0.0).map_or(reach, |disc| disc.offset.length().min(reach));
        let grips = grips(editor, arrows).into_iter();
        let grips = grips.map(|(part, grip, at)| {
            let origin = points(draft, part)[if let Grip::Point(index) = grip { index } else { 0 }];
            Self { part, grip, offset: at - pixel, origin }
        });
        let near = grips.filter(|grip| grip.offset.length() <= reach);
        near.min_by(|a, b| a.offset.length().total_cmp(&b.offset.length())).or(whole)
    }

    /// The listed ball that a run, which stands at `world`, has brought to within `reach` pixels of `pixel`.
    pub fn of_moved_ball(world: &World, arrows: &Arrows, pixel: DVec2, reach: f64) -> Option<Self> {
        let (listed, camera) = (&world.scene().balls, arrows.camera);
        let balls = world.iter_balls().zip(listed).enumerate().map(|(index, (ball, start))| {
            let (part, offset) = (Part { kind: Kind::Ball, index }, camera.pixel(ball.position) - pixel);
            let drag = Self { part, grip: Grip::Whole, offset, origin: start.position.into() };
            (offset.length() - ball.radius * camera.scale, drag)
        });
        balls.filter(|&(gap, _)| gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, drag)| drag)
    }

    pub fn part(self) -> Part {
        self.part
    }

    /// Follows the pointer. Where that would spoil the scene, the part stays behind.
    pub fn follow(self, editor: &mut Editor, arrows: &Arrows, pixel: DVec2) {
        let (draft, part, pixel) = (editor.draft(), self.part, pixel + self.offset);
        let least_step = if editor.snaps { SNAP } else { FINE };
        let step = round_step(least_step / arrows.camera.scale);
        let point = self.snapped(editor, arrows.camera.point(pixel), step);
        let (centre, radius) =
            (points(draft, part).first().copied().unwrap_or_default(), draft.number(&part.path("radius")));
        let setting = match self.grip {
            Grip::Whole => moved(editor, part, point),
            Grip::Velocity => {
                let velocity = arrows.velocity(centre, radius, pixel, least_step);
                let velocity = if editor.is_on_line() { velocity.with_y(0.0) } else { velocity };
                Some((part.path("velocity"), pair(velocity)))
            }
            Grip::Radius => {
                // From where the centre was, since a resting ball's centre moves as it grows.
                let wanted =
                    (arrows.camera.pixel(self.origin).distance(pixel) - RIM_GAP) / arrows.camera.scale;
                let step = round_step(step / 5.0);
                Some((part.path("radius"), json!(rounded(wanted, step).max(step))))
            }
            Grip::Point(index) => {
                let mut points = points(draft, part);
                points.get_mut(index).map(|old| *old = point).map(|()| placed(part, &points))
            }
        };
        drop(apply(editor, setting, "drag"));
    }

    /// On each axis, the line that the drag began on or that another ball stands on, if one is within half a
    /// step. Otherwise the nearest multiple of `step`.
    fn snapped(self, editor: &Editor, point: DVec2, step: f64) -> DVec2 {
        let balls =
            editor.draft().world().scene().balls.iter().enumerate().take(if editor.snaps { FEW } else { 0 });
        let others = balls.filter(|&(index, _)| self.part.kind == Kind::Ball && index != self.part.index);
        let lines = others.map(|(_, ball)| DVec2::from(ball.position)).chain([self.origin]);
        DVec2::from([0, 1].map(|axis| {
            let distance = |line: &f64| (line - point[axis]).abs();
            let near = lines.clone().map(|line| line[axis]).filter(|line| distance(line) < step / 2.0);
            near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(rounded(point[axis], step))
        }))
    }

    /// Moves the selected part one step along `direction`, as an arrow key does.
    pub fn nudge(
        editor: &mut Editor,
        arrows: &Arrows,
        direction: DVec2,
        is_fine: bool,
    ) -> Result<(), Problem> {
        let Some(part) = editor.selected() else { return Ok(()) };
        let step = round_step(SNAP / arrows.camera.scale) / if is_fine { 10.0 } else { 1.0 };
        let anchor = points(editor.draft(), part).first().copied().unwrap_or_default();
        apply(editor, moved(editor, part, anchor + direction * step), "keys")
    }
}

/// A JSON pointer, and its new value.
type Setting = (String, Value);

/// `None` stands for a place that has no room.
fn apply(editor: &mut Editor, setting: Option<Setting>, gesture: &str) -> Result<(), Problem> {
    let (path, value) = setting.ok_or(Problem::new("no_room"))?;
    let mut changes = resting::moves(editor.draft(), &path, &value).ok_or(Problem::new("no_room"))?;
    changes.push(Change::Set(path, value));
    editor.apply(&changes, Some(gesture))
}

/// The points that place a part.
fn points(draft: &Draft, part: Part) -> Vec<DVec2> {
    match Outline::of(part, draft) {
        Outline::Disc { centre, .. } | Outline::Ring { centre, .. } => vec![centre],
        Outline::Line(points) => points,
        Outline::Region(corners) => corners.into(),
        Outline::None => Vec::new(),
    }
}

fn placed(part: Part, points: &[DVec2]) -> Setting {
    match part.kind {
        Kind::Rail => (part.path("points"), list(points)),
        Kind::Fill => (part.path("region"), list(points)),
        _ => (part.path("position"), pair(points[0])),
    }
}

/// Brings the part's first point to `target`, or a ball as near to it as there is room.
fn moved(editor: &Editor, part: Part, target: DVec2) -> Option<Setting> {
    let draft = editor.draft();
    if part.kind == Kind::Ball {
        let (line, radius) = (editor.line_height(), draft.number(&part.path("radius")));
        let centre =
            FreeSpace::around(draft, Some(part)).place(target.with_y(line.unwrap_or(target.y)), radius)?;
        let mut position = pair(centre);
        // The line's own height, to the last bit.
        position[1] = line.map_or(position[1].take(), Into::into);
        return Some((part.path("position"), position));
    }
    let points = points(draft, part);
    let shift = target - *points.first()?;
    Some(placed(part, &points.iter().map(|&point| point + shift).collect::<Vec<_>>()))
}

/// The selected part's grips, and the arrow's tip of each of a few balls that move. Places are in pixels.
fn grips(editor: &Editor, arrows: &Arrows) -> Vec<(Part, Grip, DVec2)> {
    let (draft, camera) = (editor.draft(), arrows.camera);
    let mut grips = Vec::new();
    for (index, ball) in draft.world().scene().balls.iter().enumerate() {
        let part = Part { kind: Kind::Ball, index };
        let has_arrow = ball.velocity != [0.0; 2] && draft.world().ball_count() <= FEW;
        if !ball.held && (has_arrow || editor.selected() == Some(part)) {
            grips.push((
                part,
                Grip::Velocity,
                arrows.tip(draft.ball_centre(index), ball.radius, ball.velocity.into()),
            ));
        }
    }
    let Some(part) = editor.selected() else { return grips };
    match Outline::of(part, draft) {
        Outline::Disc { centre, radius } | Outline::Ring { centre, radius } => {
            let rim = DVec2::new(-0.6, -0.8) * (radius * camera.scale + RIM_GAP);
            grips.push((part, Grip::Radius, camera.pixel(centre) + rim));
        }
        _ => {
            let points = Some(points(draft, part)).filter(|points| points.len() <= MOST_POINTS);
            let points = points.into_iter().flatten().enumerate();
            grips.extend(points.map(|(index, point)| (part, Grip::Point(index), camera.pixel(point))));
        }
    }
    grips
}

/// Marks the line that the balls keep to, the selected part, and what can be dragged.
pub fn draw_handles(builder: &mut PictureBuilder, editor: &Editor, arrows: &Arrows) {
    let (camera, pen) = (arrows.camera, Pen::line(Ink::Component, 1.5));
    if let Some(height) = editor.line_height() {
        let y = camera.pixel([0.0, height]).y;
        builder.line(
            DVec2::new(0.0, y),
            builder.size().with_y(y),
            Pen::line(Ink::Muted, 1.0).dashed().faded(0.4),
        );
    }
    match editor.selected().map(|part| Outline::of(part, editor.draft())) {
        Some(Outline::Disc { centre, radius } | Outline::Ring { centre, radius }) => {
            builder.disc(camera.pixel(centre), radius * camera.scale + RIM_GAP, pen);
        }
        Some(Outline::Line(points)) => {
            for ends in points.windows(2) {
                builder.line(
                    camera.pixel(ends[0]),
                    camera.pixel(ends[1]),
                    Pen::line(Ink::Component, 9.0).faded(0.25),
                );
            }
        }
        Some(Outline::Region([low, high])) => {
            let corners =
                [low, low.with_x(high.x), high, low.with_y(high.y), low].map(|corner| camera.pixel(corner));
            corners.windows(2).for_each(|ends| builder.line(ends[0], ends[1], pen.dashed()));
        }
        _ => {}
    }
    for (_, grip, at) in grips(editor, arrows) {
        builder.layer();
        if grip == Grip::Velocity {
            draw_grip(builder, at, Ink::Velocity);
        } else {
            builder.disc(at, 5.5, Pen::fill(Ink::Paper));
            builder.disc(at, 5.5, Pen::line(Ink::Component, 2.0));
        }
    }
}
