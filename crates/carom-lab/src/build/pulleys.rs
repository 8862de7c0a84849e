//! Adds and removes pulleys, and lines joints up as a textbook draws them: along the surface that a ball rests on, and
//! straight up from a ball that hangs.

use carom::scene::keys::{Kind, Part};
use carom_draw::Problem;
use carom_draw::numbers::{list, pair, round_step, rounded};
use glam::DVec2;
use serde_json::Value;

use super::{joining, resting};
use crate::draft::{Change, Draft, End, Joint};

/// The key of the button that lines a joint up.
pub const LINE_UP: &str = "line_up";
/// The pulleys of two hanging balls are this share of the view above the higher one.
const HEADROOM: f64 = 0.4;
/// Two lines count as parallel if the sine of their angle is under this.
const PARALLEL: f64 = 1e-6;
/// Two balls rest on one surface if the sine of its angle to the line between them is under this. They may differ in size.
const ONE_SURFACE: f64 = 0.1;

/// Returns `draft` with one more pulley or pair of pulleys, and the string that runs over them. That is the `selected`
/// string, or else the last string of the chosen ball, or else a new one from that ball to the nearest other.
pub fn added(draft: &Draft, selected: Option<Part>) -> Result<(Draft, Part), Problem> {
    let strings = || draft.joints().filter(|joint| joint.part.kind == Kind::String);
    let ball = joining::chosen_ball(draft, selected).ok_or(Problem::new("needs_string"))?;
    let of_ball = || strings().filter(|joint| joint.opposite(ball).is_some()).last();
    if let Some(string) = strings().find(|joint| Some(joint.part) == selected).or_else(of_ball) {
        return Ok((draft.changed(&with_another(draft, string))?, string.part));
    }
    let distance = |other: &usize| draft.ball_centre(*other).distance(draft.ball_centre(ball));
    let others = (0..draft.count(Kind::Ball)).filter(|&other| other != ball);
    let other =
        others.min_by(|a, b| distance(a).total_cmp(&distance(b))).ok_or(Problem::new("needs_string"))?;
    let part = Kind::String.at(draft.count(Kind::String));
    let string = Joint { part, ball, to: End::Ball(other), length: None };
    let between = (draft.ball_centre(other) - draft.ball_centre(ball)).normalize();
    let lies_between = |ball| {
        resting::surface_under(draft, ball).is_some_and(|along| along.perp_dot(between).abs() < ONE_SURFACE)
    };
    if lies_between(ball) && lies_between(other) {
        return Err(Problem::new("one_surface"));
    }
    let mut entry = joining::new_joint(draft, ball, string.to);
    entry["over"] = list(&lined_up_pulleys(draft, string));
    Ok((draft.changed(&[Change::Add(Kind::String, entry)])?, part))
}

/// The edits that line up a string's first pulleys, or that add a further one beside the middle of its last leg.
fn with_another(draft: &Draft, string: Joint) -> Vec<Change> {
    let (mut pulleys, end) = (draft.pulleys(string.part), draft.end_point(string.to));
    match pulleys.last() {
        None => pulleys = lined_up_pulleys(draft, string),
        Some(&last) => pulleys.push(last.midpoint(end) + 0.25 * (end - last).perp()),
    }
    taut_over(string, &pulleys)
}

/// The edits for the button at `path`. `None` unless it lines a joint up or removes a pulley.
pub fn changes(draft: &Draft, path: &str) -> Option<Result<Vec<Change>, Problem>> {
    let (part, key) = Part::at(path)?;
    let (joint, mut pulleys) = (draft.joint(part)?, draft.pulleys(part));
    if key == LINE_UP {
        return Some(lined_up(draft, joint));
    }
    let index: usize = key.strip_prefix("over/")?.strip_suffix("/-")?.parse().ok()?;
    pulleys.get(index)?;
    pulleys.remove(index);
    Some(Ok(taut_over(joint, &pulleys)))
}

/// Whether `joint` has a fixed point, which [`LINE_UP`] can move.
pub fn can_line_up(draft: &Draft, joint: Joint) -> bool {
    matches!(joint.to, End::Anchor(_)) || !draft.pulleys(joint.part).is_empty()
}

fn lined_up(draft: &Draft, joint: Joint) -> Result<Vec<Change>, Problem> {
    if !draft.pulleys(joint.part).is_empty() {
        return Ok(taut_over(joint, &lined_up_pulleys(draft, joint)));
    }
    let End::Anchor(anchor) = joint.to else { return Err(Problem::new("follows_balls")) };
    let centre = draft.ball_centre(joint.ball);
    let along = way_out(draft, End::Ball(joint.ball), anchor);
    Ok(vec![Change::Set(joint.part.path("to"), pair(centre + along * centre.distance(anchor)))])
}

fn taut_over(string: Joint, pulleys: &[DVec2]) -> Vec<Change> {
    let over = if pulleys.is_empty() { Value::Null } else { list(pulleys) };
    vec![Change::Set(string.part.path("over"), over), Change::Set(string.part.path("length"), Value::Null)]
}

/// The direction in which a joint should leave `end`: along the surface that it rests on and to the side of `towards`,
/// or else up.
fn way_out(draft: &Draft, end: End, towards: DVec2) -> DVec2 {
    let surface = if let End::Ball(ball) = end { resting::surface_under(draft, ball) } else { None };
    surface.map_or(joining::up(draft), |along| along * along.dot(towards - draft.end_point(end)).signum())
}

/// One pulley where the ways out of the string's two ends cross, or else one on each of them.
fn lined_up_pulleys(draft: &Draft, string: Joint) -> Vec<DVec2> {
    let ends = [End::Ball(string.ball), string.to];
    let ([from, to], up) = (ends.map(|end| draft.end_point(end)), joining::up(draft));
    // On a slope the string runs uphill, and on the level towards its other end.
    let [first, last] = [(ends[0], to), (ends[1], from)].map(|(end, other)| {
        let along = way_out(draft, end, other);
        if along.dot(up) < -PARALLEL { -along } else { along }
    });
    let [first_room, last_room] =
        ends.map(|end| if let End::Ball(ball) = end { draft.ball_radius(ball) } else { 0.0 });
    let sine = first.perp_dot(last);
    let [first_leg, last_leg] = [last, first].map(|other| (to - from).perp_dot(other) / sine);
    if sine.abs() > PARALLEL && first_leg > first_room && last_leg > last_room {
        return vec![from + first * first_leg];
    }
    let [low, high] = draft.world().view().map(DVec2::from);
    let size = (high - low).min_element();
    let headroom = rounded(HEADROOM * size, round_step(size / 40.0)).max(2.0 * first_room.max(last_room));
    let top = from.dot(up).max(to.dot(up)) + headroom;
    let pulley = |end: DVec2, along: DVec2| {
        // Two ends on the level must not pass each other on the way to their pulleys.
        let on_surface = headroom.min(from.distance(to) / 3.0);
        end + along * if along == up { top - end.dot(up) } else { on_surface }
    };
    vec![pulley(from, first), pulley(to, last)]
}
