//! What the tools do to joints, bursts and stickiness.

use carom::scene::keys::{Element, Key, Kind, Part};
use carom_draw::Problem;
use carom_draw::numbers::{pair, round_step, rounded};
use glam::DVec2;
use serde_json::{Value, json};

use super::fields;
use super::free_space::FreeSpace;
use super::outline::Outline;
use crate::draft::{Change, Draft, End, Joint};

/// A new burst takes in the balls whose centres are within this many times the sum of their radii.
const TOUCHING: f64 = 1.05;
/// The most rounds of correcting a dragged ball, in turn for its joint's length and for overlap.
const MOST_PUSHES: usize = 100;

/// The selected ball, or else the last one that is tied to nothing, or else the last one.
pub fn chosen_ball(draft: &Draft, selected: Option<Part>) -> Option<usize> {
    let is_free = |&ball: &usize| draft.joints().all(|joint| joint.opposite(ball).is_none());
    let mut balls = (0..draft.count(Kind::Ball)).rev();
    let selected = selected.filter(|part| part.kind == Kind::Ball).map(|part| part.index);
    selected.or_else(|| balls.clone().find(is_free)).or(balls.next())
}

/// The direction against gravity, or along y where there is none.
pub fn up(draft: &Draft) -> DVec2 {
    (-DVec2::from(draft.world().scene().gravity)).normalize_or(DVec2::Y)
}

/// Points between the corners of `area` that `ball` could hang from, with the direction `up`. The best comes first.
pub fn anchors(draft: &Draft, ball: usize, up: DVec2, [low, high]: [DVec2; 2]) -> Vec<DVec2> {
    let (centre, size) = (draft.ball_centre(ball), (high - low).min_element());
    let directions = [up, up.perp(), -up.perp(), -up];
    let shortest = 1.5 * draft.world().scene().balls[ball].radius;
    let reaches = [0.4, 0.25].map(|share| rounded(share * size, round_step(size / 40.0)).max(shortest));
    let mut points: Vec<DVec2> = directions
        .into_iter()
        .flat_map(|direction| reaches.map(|reach| centre + direction * reach))
        .collect();
    let taken: Vec<DVec2> =
        draft.joints().filter_map(|joint| joint.opposite(ball)).map(|end| draft.end_point(end)).collect();
    let is_along_another = |point: DVec2| {
        taken
            .iter()
            .any(|end| (end - centre).normalize_or_zero().dot((point - centre).normalize_or_zero()) > 0.99)
    };
    points.sort_by_cached_key(|&point| (point.max(low).min(high) != point, is_along_another(point)));
    points
}

/// The scene entry for a new joint from `ball` to `to`.
pub fn new_joint(draft: &Draft, ball: usize, to: End) -> Value {
    json!({ "ball": draft.reference(ball), "to": written(draft, to) })
}

/// The value of `to` for this end.
pub fn written(draft: &Draft, end: End) -> Value {
    match end {
        End::Anchor(point) => pair(point),
        End::Ball(ball) => draft.reference(ball),
    }
}

/// The entry for a new burst of `ball` and its touching group, or else of `ball` and its nearest neighbour. The burst
/// separates them at about 1 m/s in a view a few metres wide, and faster in a wider one.
pub fn new_burst(draft: &Draft, ball: usize, view_size: f64) -> Option<Value> {
    let listed = &draft.world().scene().balls;
    let apart = |a: usize, b: usize| {
        draft.offset(draft.ball_centre(a), draft.ball_centre(b)).length()
            / (listed[a].radius + listed[b].radius)
    };
    let (mut balls, mut others) =
        (vec![ball], (0..listed.len()).filter(|&other| other != ball).collect::<Vec<_>>());
    let mut searched = 0;
    while let Some(&member) = balls.get(searched) {
        balls.extend(others.extract_if(.., |&mut other| apart(member, other) <= TOUCHING));
        searched += 1;
    }
    if balls.len() == 1 {
        balls.push(others.into_iter().min_by(|&a, &b| apart(ball, a).total_cmp(&apart(ball, b)))?);
    }
    balls.sort_unstable();
    let lightest = balls.iter().map(|&ball| listed[ball].mass).fold(f64::INFINITY, f64::min);
    let speed = view_size / 3.0;
    let energy = round_step(0.45 * lightest * balls.len() as f64 * speed * speed);
    let names: Vec<Value> = balls.into_iter().map(|ball| draft.reference(ball)).collect();
    Some(json!({ "time": 1, "balls": names, "energy": energy }))
}

/// Makes a string a rod between the same ends, or the reverse. Returns the new kind too.
pub fn exchange(draft: &Draft, joint: Joint) -> (Kind, [Change; 2]) {
    let kind = if joint.part.kind == Kind::Rod { Kind::String } else { Kind::Rod };
    let old = draft.entry(joint.part);
    // A rod cannot be slack.
    let length = joint.length.filter(|&length| length <= draft.span(joint).length() * (1.0 + 1e-12));
    let entry = json!({ "ball": old["ball"], "to": old["to"], "length": length });
    (kind, [Change::Remove(joint.part), Change::Add(kind, entry)])
}

/// The edits for a key of a joint, or for `sticky` or `turns`, that need more than writing `value`. `None` for any other key.
pub fn changes(draft: &Draft, key: Key, value: &Value) -> Option<Result<Vec<Change>, Problem>> {
    let set = |value: Value| Change::Set(key.part.path(key.name()), value);
    // The drop-down lists in a joint's form give a ball's index as text.
    let chosen =
        value.as_str().and_then(|ball| ball.parse().ok()).filter(|&ball| ball < draft.world().ball_count());
    let change = match (key.name(), key.element, draft.joint(key.part)) {
        // Leave the key out where it equals the scene's value, so that the part follows later changes of that value.
        ("sticky", ..) if key.part.kind != Kind::Scene && *value == draft.world().scene().sticky => {
            set(Value::Null)
        }
        ("ball", _, Some(_)) => set(draft.reference(chosen?)),
        ("to", Element::Whole, Some(joint)) => {
            set(written(draft, chosen.map_or_else(|| unfastened(draft, joint), End::Ball)))
        }
        // A block has neither, and the scene refuses a value that would have no effect.
        ("turns", ..) if *value == false => {
            let removals = ["spin", "inertia"].map(|name| Change::Set(key.part.path(name), Value::Null));
            return Some(Ok([&removals[..], &[set(value.clone())]].concat()));
        }
        ("length", _, Some(joint)) if key.part.kind != Kind::Spring => {
            let moves = drawn_to(draft, joint, value.as_f64()?).ok_or(Problem::new("no_room_at_length"));
            return Some(moves.map(|moves| [moves, vec![set(value.clone())]].concat()));
        }
        _ => return None,
    };
    Some(Ok(vec![change]))
}

/// The edit that adds a ball to a burst or removes it. `None` unless `path` is a ball's checkbox in a burst's form.
pub fn membership(draft: &Draft, path: &str, is_member: bool) -> Option<Result<Vec<Change>, Problem>> {
    let (burst, key) = Part::at(path)?;
    let ball = key.strip_prefix(fields::MEMBER)?.parse().ok()?;
    let mut names = draft.entry(burst)["balls"].as_array()?.clone();
    names.retain(|name| draft.ball_called(name) != Some(ball));
    if is_member {
        let at = names.partition_point(|name| draft.ball_called(name) < Some(ball));
        names.insert(at, draft.reference(ball));
    }
    if names.len() < 2 {
        return Some(Err(Problem::new("key.balls")));
    }
    Some(Ok(vec![Change::Set(burst.path("balls"), names.into())]))
}

/// The far end of `joint` as a fixed point. An end that was on a ball is brought halfway back along the joint, so that
/// it is not hidden under that ball.
fn unfastened(draft: &Draft, joint: Joint) -> End {
    match joint.to {
        End::Ball(far) => {
            let last = draft.pulleys(joint.part).last().copied().unwrap_or(draft.ball_centre(joint.ball));
            End::Anchor(last + draft.offset(last, draft.ball_centre(far)) / 2.0)
        }
        anchor => anchor,
    }
}

/// The edits that move the joint's ball, and all that hangs from it, along the joint to fit a new `length`. A string
/// that gets longer just goes slack. Returns `None` if there is no room, or if the ball belongs to a fill.
fn drawn_to(draft: &Draft, joint: Joint, length: f64) -> Option<Vec<Change>> {
    let (span, length) = (draft.span(joint), first_leg(draft, joint, length));
    if length == span.length() || joint.part.kind == Kind::String && length > span.length() {
        return Some(Vec::new());
    }
    let balls = draft.world().scene().balls_hanging_from(joint.part);
    if !balls.contains(&joint.ball) || length < 0.0 {
        return None;
    }
    let (shift, mut space) = (span.try_normalize()? * length - span, FreeSpace::around(draft, None));
    balls.iter().for_each(|&ball| space.reshape(Part::ball(ball), Outline::None));
    let moved = balls.into_iter().map(|ball| {
        let (centre, radius) =
            (draft.ball_centre(ball) + shift, draft.world().scene().balls.get(ball)?.radius);
        space.fits(centre, radius).then(|| Change::Set(Part::ball(ball).path("position"), pair(centre)))
    });
    moved.collect()
}

/// What is left of a joint's `length` between its ball and its pivot.
fn first_leg(draft: &Draft, joint: Joint, length: f64) -> f64 {
    length - (draft.way(joint) - draft.span(joint).length())
}

/// Finds a position near `wanted` where `ball` overlaps nothing and respects the `length` written for its string or rod.
pub fn place(draft: &Draft, ball: usize, wanted: DVec2) -> Option<DVec2> {
    let (space, radius) =
        (FreeSpace::around(draft, Some(Part::ball(ball))), draft.number(&Part::ball(ball).path("radius")));
    let mut leashes = draft.joints().filter(|joint| joint.ball == ball && joint.part.kind != Kind::Spring);
    let leash = leashes.find_map(|joint| Some((joint, first_leg(draft, joint, joint.length?))));
    let Some((joint, length)) = leash else { return space.place(wanted, radius) };
    let (pivot, mut centre) = (draft.pivot(joint), wanted);
    for _ in 0..MOST_PUSHES {
        let reach = draft.offset(pivot, centre);
        if joint.part.kind == Kind::Rod || reach.length() > length {
            centre += reach.try_normalize()? * length - reach;
        }
        if space.fits(centre, radius) {
            return Some(centre);
        }
        centre = space.place(centre, radius)?;
    }
    None
}
