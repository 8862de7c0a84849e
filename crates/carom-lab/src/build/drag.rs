//! Editing in the view: what a pointer takes hold of, and what moving it changes.

use carom::World;
use carom::scene::keys::{Kind, Part, degrees};
use carom_draw::Problem;
use carom_draw::kit::{FEW, listed_count};
use carom_draw::numbers::{list, pair, round_step, rounded, tidy};
use glam::DVec2;
use serde_json::{Value, json};

use super::editor::Editor;
use super::grips::{Grip, RIM_GAP, grips};
use super::outline::Outline;
use super::{joining, pivot, resting, springs};
use crate::arrows::Arrows;
use crate::draft::{Change, Draft, End};

/// The least step of a drag with snapping, in pixels.
const SNAP: f64 = 10.0;
/// The least step of a drag without snapping, in pixels.
const FINE: f64 = 0.5;
/// The step, in degrees, of an arc's end that snaps.
const DEGREE_SNAP: f64 = 5.0;
/// Within this many pixels of a burst's star, an attractor or a source's point, a pointer picks that and not what lies under it,
/// unless the pointer is nearer to the centre of one of the burst's balls.
const STAR_REACH: f64 = 7.0;
/// A joint's end that comes within this many pixels of a ball is fastened to it.
const FASTENING: f64 = 4.0;

/// A drag in progress: the part and the grip that the pointer holds.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    part: Part,
    grip: Grip,
    /// The offset from the pointer to what it holds, in pixels.
    offset: DVec2,
    /// Where the held point was when the drag began, in metres.
    origin: DVec2,
}

impl Drag {
    /// Starts a drag of the grip within `reach` pixels of `pixel`, or else of the part there.
    pub fn at(editor: &Editor, arrows: &Arrows, pixel: DVec2, reach: f64) -> Option<Self> {
        let (draft, camera) = (editor.draft(), arrows.camera);
        let gap = |part: Part| Outline::of(part, draft).distance(camera.point(pixel)) * camera.scale;
        let gap_to_centre = |burst: Part| {
            let centres =
                draft.burst_balls(burst).into_iter().map(|ball| camera.pixel(draft.ball_centre(ball)));
            centres.map(|centre| centre.distance(pixel) / 2.0).fold(f64::INFINITY, f64::min)
        };
        let rank = |part: Part| match part.kind {
            // A fill's region lies behind everything else.
            Kind::Fill => reach,
            // A part that touches a side is picked in preference to the side.
            Kind::Side => 0.9 * reach,
            // So do the regions of sources and sinks, but they lie over fills.
            Kind::Source | Kind::Sink if has_region(draft, part) || part.kind == Kind::Sink => 0.95 * reach,
            Kind::Burst | Kind::Attractor | Kind::Source
                if gap(part) <= STAR_REACH.min(gap_to_centre(part)) =>
            {
                f64::NEG_INFINITY
            }
            _ => gap(part),
        };
        let near = draft.parts().chain(draft.sides()).filter(|&part| gap(part) <= reach);
        let whole = near.min_by(|&a, &b| rank(a).total_cmp(&rank(b))).map(|part| {
            let anchor = points(draft, part).first().copied().unwrap_or_default();
            Self { part, grip: Grip::Whole, offset: camera.pixel(anchor) - pixel, origin: anchor }
        });
        let reach =
            whole.filter(|whole| gap(whole.part) < 0.0).map_or(reach, |disc| disc.offset.length().min(reach));
        let grips = grips(editor, arrows).into_iter();
        let grips = grips.map(|(part, grip, at)| {
            let origin = match grip {
                Grip::Point(index) => points(draft, part)[index],
                Grip::Pulley(index) => draft.pulleys(part)[index],
                _ => points(draft, part)[0],
            };
            Self { part, grip, offset: at - pixel, origin }
        });
        let near = grips.filter(|grip| grip.offset.length() <= reach);
        near.min_by(|a, b| a.offset.length().total_cmp(&b.offset.length())).or(whole)
    }

    /// Starts a drag of the listed ball that is within `reach` pixels of `pixel` in the running `world`.
    pub fn of_moved_ball(world: &World, arrows: &Arrows, pixel: DVec2, reach: f64) -> Option<Self> {
        let (listed, camera) = (&world.scene().balls, arrows.camera);
        let balls = world.iter_balls().zip(world.ids()).take(listed_count(world)).map(|(ball, id)| {
            let (part, offset) = (Part::ball(id), camera.pixel(ball.position) - pixel);
            let drag = Self { part, grip: Grip::Whole, offset, origin: listed[id].position.into() };
            (offset.length() - ball.radius * camera.scale, drag)
        });
        balls.filter(|&(gap, _)| gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, drag)| drag)
    }

    pub fn part(self) -> Part {
        self.part
    }

    /// Moves the held grip to the pointer. If that would make the scene invalid, the part stays where it is.
    pub fn follow(&mut self, editor: &mut Editor, arrows: &Arrows, pixel: DVec2) {
        let (draft, part, pixel) = (editor.draft(), self.part, pixel + self.offset);
        let least_step = if editor.snaps { SNAP } else { FINE };
        let step = round_step(least_step / arrows.camera.scale);
        let point = self.snapped(editor, arrows.camera.point(pixel), step);
        let (centre, radius) =
            (points(draft, part).first().copied().unwrap_or_default(), draft.number(&part.path("radius")));
        let setting = match self.grip {
            Grip::Whole => moved(editor, part, point),
            Grip::LooseEnd => {
                let to = fastening(draft, arrows, part.index, pixel, point);
                let entry = to.map(|to| joining::new_joint(draft, part.index, to));
                if let Some(string) =
                    entry.and_then(|entry| editor.add_in_gesture(Kind::String, entry, "drag").ok())
                {
                    (self.part, self.grip) = (string, Grip::FarEnd);
                }
                return;
            }
            Grip::FarEnd => draft
                .joint(part)
                .and_then(|joint| fastening(draft, arrows, joint.ball, pixel, point))
                .map(|to| (part.path("to"), joining::written(draft, to))),
            Grip::Pulley(index) => {
                let mut pulleys = draft.pulleys(part);
                pulleys.get_mut(index).map(|old| *old = point).map(|()| (part.path("over"), list(&pulleys)))
            }
            Grip::Velocity | Grip::Force => {
                let (key, arrows) = if self.grip == Grip::Force {
                    ("force", arrows.of_forces())
                } else {
                    ("velocity", *arrows)
                };
                let vector = arrows.velocity(centre, radius, pixel, least_step);
                Some((part.path(key), pair(if editor.is_on_line() { vector.with_y(0.0) } else { vector })))
            }
            Grip::Radius => {
                // The radius is measured from where the centre was, since a resting ball's centre moves as it grows.
                let wanted =
                    (arrows.camera.pixel(self.origin).distance(pixel) - RIM_GAP) / arrows.camera.scale;
                let step = round_step(step / 5.0);
                Some((part.path("radius"), json!(rounded(wanted, step).max(step))))
            }
            Grip::ArcEnd(end) => {
                let step = if editor.snaps { DEGREE_SNAP } else { 1.0 };
                let angle = rounded(degrees(arrows.camera.point(pixel) - centre), step);
                let [from, to] = draft.point(&part.path("degrees")).into();
                // The other end stays, and the arc is never empty.
                let span = tidy(360.0 - if end == 0 { angle - to } else { from - angle }.rem_euclid(360.0));
                Some((
                    part.path("degrees"),
                    pair(if end == 0 { [to - span, to] } else { [from, from + span] }.into()),
                ))
            }
            Grip::Point(index) => {
                let mut points = points(draft, part);
                points.get_mut(index).map(|old| *old = point).map(|()| placed(draft, part, &points))
            }
        };
        drop(apply(editor, setting, "drag"));
    }

    /// Snaps each coordinate of `point`: to that of the drag's start, of another ball, of an anchor or of a pulley, if
    /// one is within half a step, and otherwise to the nearest multiple of `step`.
    fn snapped(self, editor: &Editor, point: DVec2, step: f64) -> DVec2 {
        let balls =
            editor.draft().world().scene().balls.iter().enumerate().take(if editor.snaps { FEW } else { 0 });
        let aligns = self.part.kind == Kind::Ball || !self.part.kind.is_solid();
        let others = balls.filter(|&(index, _)| aligns && Part::ball(index) != self.part);
        // Snapping to anchors makes it easy to hang a tied ball straight down.
        let anchors = editor.draft().joints().filter_map(|joint| match joint.to {
            End::Anchor(point) if aligns && editor.snaps && joint.part != self.part => Some(point),
            _ => None,
        });
        let strings = editor.draft().parts_of([Kind::String]).filter(|_| aligns && editor.snaps).take(FEW);
        let pulleys = strings.flat_map(|string| {
            let all = editor.draft().pulleys(string).into_iter().enumerate();
            all.filter(move |&(index, _)| (string, Grip::Pulley(index)) != (self.part, self.grip))
        });
        let lines: Vec<DVec2> = others
            .map(|(_, ball)| ball.position.into())
            .chain(anchors.take(FEW))
            .chain(pulleys.map(|(_, pulley)| pulley))
            .chain([self.origin])
            .collect();
        DVec2::from([0, 1].map(|axis| {
            let distance = |line: &f64| (line - point[axis]).abs();
            let near = lines.iter().map(|line| line[axis]).filter(|line| distance(line) < step / 2.0);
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
        let is_anchored = editor.draft().joint(part).is_some_and(|joint| matches!(joint.to, End::Anchor(_)));
        if !has_own_place(part) && !is_anchored {
            return Err(Problem::new("follows_balls"));
        }
        let step = round_step(SNAP / arrows.camera.scale) / if is_fine { 10.0 } else { 1.0 };
        let anchor = points(editor.draft(), part).first().copied().unwrap_or_default();
        apply(editor, moved(editor, part, anchor + direction * step), "keys")
    }
}

/// A JSON pointer, and its new value.
type Setting = (String, Value);

/// Applies `setting`, and moves the balls that rest on the changed part, and its pivot. A `None` gives the error `no_room`.
fn apply(editor: &mut Editor, setting: Option<Setting>, gesture: &str) -> Result<(), Problem> {
    let (path, value) = setting.ok_or(Problem::new("no_room"))?;
    let mut changes = resting::moves(editor.draft(), &path, &value).ok_or(Problem::new("no_room"))?;
    changes.extend(pivot::carried(editor.draft(), &path, &value));
    changes.push(Change::Set(path, value));
    editor.apply(&springs::kept_relaxed(editor.draft(), changes), Some(gesture))
}

/// The points that define a part's position, such as its centre or its corners.
fn points(draft: &Draft, part: Part) -> Vec<DVec2> {
    Outline::of(part, draft).points()
}

/// Whether the part lies where the scene says. A joint or a burst follows its balls instead.
fn has_own_place(part: Part) -> bool {
    part.kind.is_solid() || matches!(part.kind, Kind::Attractor | Kind::Source | Kind::Sink | Kind::Gate)
}

fn has_region(draft: &Draft, part: Part) -> bool {
    matches!(Outline::of(part, draft), Outline::Region(_))
}

fn placed(draft: &Draft, part: Part, points: &[DVec2]) -> Setting {
    match part.kind {
        Kind::Rail | Kind::Gate => (part.path("points"), list(points)),
        _ if has_region(draft, part) => (part.path("region"), list(points)),
        _ => (part.path("position"), pair(points[0])),
    }
}

/// What a joint of `ball` is fastened to when its end is at `pixel`: the ball there, or else the snapped `point`.
/// `None` over `ball` itself.
fn fastening(draft: &Draft, arrows: &Arrows, ball: usize, pixel: DVec2, point: DVec2) -> Option<End> {
    let gap =
        |part: &Part| Outline::of(*part, draft).distance(arrows.camera.point(pixel)) * arrows.camera.scale;
    let near = draft.parts_of([Kind::Ball]).filter(|part| gap(part) <= FASTENING);
    let end = near
        .min_by(|a, b| gap(a).total_cmp(&gap(b)))
        .map_or(End::Anchor(point), |part| End::Ball(part.index));
    (draft.end_point(end) != draft.ball_centre(ball)).then_some(end)
}

/// The setting that moves the part's first point to `target`. A ball goes as near to `target` as there is room.
fn moved(editor: &Editor, part: Part, target: DVec2) -> Option<Setting> {
    let draft = editor.draft();
    if part.kind == Kind::Ball {
        let line = editor.line_height();
        let centre = joining::place(draft, part.index, target.with_y(line.unwrap_or(target.y)))?;
        let mut position = pair(centre);
        // Write the line's height unrounded, so that all balls on the line have exactly the same y.
        position[1] = line.map_or(position[1].take(), Into::into);
        return Some((part.path("position"), position));
    }
    if let Some(side) = part.side() {
        return Some((format!("/box/{}", side.name()), json!(tidy(target[side.axis()]))));
    }
    if !has_own_place(part) {
        return matches!(draft.joint(part)?.to, End::Anchor(_)).then(|| (part.path("to"), pair(target)));
    }
    let points = points(draft, part);
    let shift = target - *points.first()?;
    Some(placed(draft, part, &points.iter().map(|&point| point + shift).collect::<Vec<_>>()))
}
