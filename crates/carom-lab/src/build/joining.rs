//! What the tools do to strings, rods, bursts and stickiness.

use glam::DVec2;
use serde_json::{Value, json};

use super::fields;
use super::free_space::FreeSpace;
use super::outline::Outline;
use crate::draft::{Change, Draft, End, Joint};
use crate::numbers::{pair, round_step, rounded};
use crate::part::{Kind, Part};
use crate::problem::Problem;

/// Balls within this share of their radii's sum of each other start in one burst.
const TOUCHING: f64 = 1.05;
/// A ball on a written length is pushed to and fro between that and what is in its way, at most this often.
const MOST_PUSHES: usize = 100;

/// The selected ball, or else the last one that is tied to nothing, or else the last one.
pub fn chosen_ball(draft: &Draft, selected: Option<Part>) -> Option<usize> {
    let is_free = |&ball: &usize| draft.joints().all(|joint| joint.opposite(ball).is_none());
    let mut balls = (0..draft.count(Kind::Ball)).rev();
    let selected = selected.filter(|part| part.kind == Kind::Ball).map(|part| part.index);
    selected.or_else(|| balls.clone().find(is_free)).or(balls.next())
}

/// Points between the corners of `area` that `ball` could hang from. The best comes first.
pub fn anchors(draft: &Draft, ball: usize, [low, high]: [DVec2; 2]) -> Vec<DVec2> {
    let (centre, size) = (draft.ball_centre(ball), (high - low).min_element());
    let up = (-DVec2::from(draft.world().scene().gravity)).normalize_or(DVec2::Y);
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

/// The entry of a string or a rod from `ball`.
pub fn new_joint(draft: &Draft, ball: usize, to: End) -> Value {
    json!({ "ball": draft.reference(ball), "to": written(draft, to) })
}

pub fn written(draft: &Draft, end: End) -> Value {
    match end {
        End::Anchor(point) => pair(point),
        End::Ball(ball) => draft.reference(ball),
    }
}

/// A burst of `ball` and all that touches it, or else its nearest neighbour. It parts them at about 1 m/s in a
/// view a few metres wide, and faster in a wider one.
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

/// The changes for a field that stands for more than the value at its `path`. `None` for any other field.
pub fn changes(draft: &Draft, path: &str, value: &Value) -> Option<Result<Vec<Change>, Problem>> {
    let (part, key) = Part::at(path).filter(|&(part, _)| draft.has(part))?;
    let set = |key: &str, value: Value| Some(Ok(vec![Change::Set(part.path(key), value)]));
    let chosen =
        value.as_str().and_then(|ball| ball.parse().ok()).filter(|&ball| ball < draft.world().ball_count());
    match (key, draft.joint(part)) {
        // A ball says nothing where it agrees with the scene, and so goes on following it.
        ("sticky", _) if *value == draft.world().scene().sticky => set(key, Value::Null),
        ("ball", Some(_)) => set(key, draft.reference(chosen?)),
        ("to", Some(joint)) => {
            set(key, written(draft, chosen.map_or_else(|| unfastened(draft, joint), End::Ball)))
        }
        ("length", Some(joint)) => {
            let moves = drawn_to(draft, joint, value.as_f64()?).ok_or(Problem::new("no_room_at_length"));
            Some(moves.map(|moves| {
                moves.into_iter().chain([Change::Set(path.to_owned(), value.clone())]).collect()
            }))
        }
        _ => {
            let ball = key.strip_prefix(fields::MEMBER)?.parse().ok()?;
            let mut names = draft.entry(part)["balls"].as_array()?.clone();
            names.retain(|name| draft.ball_called(name) != Some(ball));
            if *value == true {
                let place = names.partition_point(|name| draft.ball_called(name) < Some(ball));
                names.insert(place, draft.reference(ball));
            }
            if names.len() < 2 { Some(Err(Problem::new("key.balls"))) } else { set("balls", names.into()) }
        }
    }
}

/// The far end of `joint` as a fixed point. One that was on a ball is brought halfway back, out from under that.
fn unfastened(draft: &Draft, joint: Joint) -> End {
    match joint.to {
        End::Ball(_) => End::Anchor(draft.ball_centre(joint.ball) - draft.span(joint) / 2.0),
        anchor => anchor,
    }
}

/// Moves the ball of `joint` along it, with all that hangs from the ball, as far as a new `length` demands.
/// `None` if there is no room.
fn drawn_to(draft: &Draft, joint: Joint, length: f64) -> Option<Vec<Change>> {
    let span = draft.span(joint);
    if length == span.length() || joint.part.kind == Kind::String && length > span.length() {
        return Some(Vec::new());
    }
    let (mut balls, mut searched) = (vec![joint.ball], 0);
    while let Some(&ball) = balls.get(searched) {
        for hanging in draft.joints().filter(|other| other.to == End::Ball(ball)).map(|other| other.ball) {
            balls.extend((!balls.contains(&hanging) && joint.to != End::Ball(hanging)).then_some(hanging));
        }
        searched += 1;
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

/// A place near `wanted` where `ball` overlaps nothing, and keeps to the written length of what it hangs from.
pub fn place(draft: &Draft, ball: usize, wanted: DVec2) -> Option<DVec2> {
    let (space, radius) =
        (FreeSpace::around(draft, Some(Part::ball(ball))), draft.number(&Part::ball(ball).path("radius")));
    let leash =
        draft.joints().filter(|joint| joint.ball == ball).find_map(|joint| Some((joint, joint.length?)));
    let Some((joint, length)) = leash else { return space.place(wanted, radius) };
    let (pivot, mut centre) = (draft.end_point(joint.to), wanted);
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
