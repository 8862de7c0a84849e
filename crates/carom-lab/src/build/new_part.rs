//! What a new part looks like, and where it goes.

use carom::scene::keys::{Kind, Part};
use carom_draw::Problem;
use carom_draw::numbers::{list, pair, round_step, rounded, tidy};
use glam::DVec2;
use serde_json::{Value, json};

use super::free_space::FreeSpace;
use super::outline::Outline;
use super::{joining, resting, springs};
use crate::draft::{Change, Draft, End};

/// The colours of new balls. They differ in lightness too, and stand out on light and dark paper.
const COLORS: [&str; 8] =
    ["#f28e2b", "#2f6fd0", "#2a9d6f", "#c94f7c", "#8a63d2", "#c9a400", "#2b9fb5", "#a0643c"];
/// Positions for a new part are tried on a grid with this many steps each way from the middle.
const REACH: i32 = 6;
/// The most positions that are tried for a new part. Each try builds a world, which takes time.
const MOST_TRIES: usize = 12;

/// The part of the view that is inside the box, with a round step to place things on.
struct Area {
    low: DVec2,
    extent: DVec2,
    step: f64,
}

impl Area {
    fn of(draft: &Draft, view: [DVec2; 2]) -> Result<Self, Problem> {
        let [box_low, box_high] = draft.box_corners();
        let (low, high) = (view[0].max(box_low), view[1].min(box_high));
        if !low.cmplt(high).all() {
            return Err(Problem::new("no_room"));
        }
        Ok(Self { low, extent: high - low, step: round_step((high - low).min_element() / 40.0) })
    }

    fn at(&self, x: f64, y: f64) -> DVec2 {
        (self.low + self.extent * DVec2::new(x, y)).map(|length| rounded(length, self.step))
    }

    /// The points of a grid over the area, from the middle outwards.
    fn spots(&self) -> Vec<DVec2> {
        let steps = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, -y)));
        let mut steps: Vec<_> = steps.collect();
        steps.sort_by_key(|(x, y)| x * x + 2 * y * y);
        let share = |step: i32| 0.5 + 0.42 * f64::from(step) / f64::from(REACH);
        steps.into_iter().map(|(x, y)| self.at(share(x), share(y))).collect()
    }
}

/// Returns `draft` with a new part inside `view`. A ball goes at the height `line`, if one is given. A joint or a burst
/// goes on the `selected` part, if that is a ball.
pub fn added(
    draft: &Draft,
    kind: Kind,
    view: [DVec2; 2],
    line: Option<f64>,
    selected: Option<Part>,
) -> Result<Draft, Problem> {
    let area = Area::of(draft, view)?;
    let corners = [area.low, area.low + area.extent];
    let entries = match kind {
        Kind::Ball => balls(draft, &area, line, |_| Vec::new()),
        Kind::Peg => {
            let peg = |centre| json!({ "position": pair(centre), "radius": area.step });
            free_spots(draft, area.spots(), area.step).into_iter().map(peg).collect()
        }
        Kind::Rail => clear_first(draft, kind, rails(&area), area.step),
        Kind::Ring => clear_first(draft, kind, rings(&area), area.step),
        Kind::Arc => {
            clear_first(draft, Kind::Ring, rings(&area), area.step).into_iter().map(lower_half).collect()
        }
        Kind::Scene | Kind::Box | Kind::Side | Kind::Bath | Kind::Pair | Kind::Change => {
            return Err(Problem::new("unwritable"));
        }
        Kind::Fill => fills(draft, &area),
        Kind::String | Kind::Rod => {
            let ball = joining::chosen_ball(draft, selected).ok_or(Problem::new("needs_ball"))?;
            let anchors = joining::anchors(draft, ball, joining::up(draft), corners).into_iter();
            anchors.map(|anchor| joining::new_joint(draft, ball, End::Anchor(anchor))).collect()
        }
        Kind::Spring => {
            let ball = joining::chosen_ball(draft, selected).ok_or(Problem::new("needs_ball"))?;
            let anchors = joining::anchors(draft, ball, spring_direction(draft, ball), corners).into_iter();
            anchors.map(|anchor| springs::new_spring(draft, ball, End::Anchor(anchor))).collect()
        }
        Kind::Attractor => attractors(draft, &area),
        Kind::Source => sources(draft, &area),
        Kind::Sink => sinks(draft, &area),
        Kind::Gate => gates(draft, &area),
        Kind::Burst => {
            let ball = joining::chosen_ball(draft, selected);
            let burst = ball.and_then(|ball| joining::new_burst(draft, ball, area.extent.min_element()));
            vec![burst.ok_or(Problem::new("needs_two_balls"))?]
        }
    };
    with_first_that_fits(draft, kind, entries)
}

/// Like [`added`], for a block. Under gravity it rests on the `selected` rail, or else on the last, or on the floor.
pub fn with_block(
    draft: &Draft,
    view: [DVec2; 2],
    line: Option<f64>,
    selected: Option<Part>,
) -> Result<Draft, Problem> {
    let area = Area::of(draft, view)?;
    let rail = selected.filter(|part| part.kind == Kind::Rail).or(draft.parts_of([Kind::Rail]).last());
    let mut blocks = balls(draft, &area, line, |radius| resting_places(draft, &area, rail, radius));
    blocks.iter_mut().for_each(|block| block["turns"] = false.into());
    with_first_that_fits(draft, Kind::Ball, blocks)
}

fn with_first_that_fits(draft: &Draft, kind: Kind, entries: Vec<Value>) -> Result<Draft, Problem> {
    let mut outcome = Err(Problem::new("no_room"));
    for entry in entries.into_iter().take(MOST_TRIES) {
        match draft.changed(&[Change::Add(kind, entry)]) {
            Ok(added) if added.warnings().len() <= draft.warnings().len() => return Ok(added),
            tried => outcome = outcome.or(tried),
        }
    }
    outcome
}

/// Sorts `entries` so that the ones that cross no other part come first.
fn clear_first(draft: &Draft, kind: Kind, mut entries: Vec<Value>, margin: f64) -> Vec<Value> {
    let space = FreeSpace::around(draft, None);
    entries.sort_by_cached_key(|entry| !space.is_clear_of(&Outline::of_entry(kind, entry), margin));
    entries
}

/// The `spots` that have room for a disc of `radius`. The ones with some air around them come first.
fn free_spots(draft: &Draft, mut spots: Vec<DVec2>, radius: f64) -> Vec<DVec2> {
    let room = FreeSpace::around(draft, None);
    spots.retain(|&spot| room.fits(spot, radius));
    spots.sort_by_cached_key(|&spot| !room.fits(spot, 3.0 * radius));
    spots
}

/// The centres at which a ball of `radius` would rest on the first piece of `rail`, from the top down, or on the floor.
fn resting_places(draft: &Draft, area: &Area, rail: Option<Part>, radius: f64) -> Vec<DVec2> {
    let mut places = Vec::new();
    if draft.world().scene().gravity[1] >= 0.0 {
        return places;
    }
    if let Some(&[first, second]) =
        rail.map(|rail| draft.points(&rail.path("points"))).unwrap_or_default().first_chunk()
    {
        let [top, foot] = if first.y >= second.y { [first, second] } else { [second, first] };
        let normal = (foot - top).perp().normalize_or_zero();
        let above = normal * radius.copysign(normal.y);
        places.extend([0.25, 0.5, 0.75].map(|share| (top.lerp(foot, share) + above).map(tidy)));
    }
    if let Some(floor) = draft.world().scene().sides.floor {
        places.extend(
            [0.25, 0.5, 0.75, 0.1, 0.9].map(|share| area.at(share, 0.0).with_y(tidy(floor + radius))),
        );
    }
    places
}

/// Candidate balls. `first_choices` gives the places to try before all others, for a ball of some radius.
fn balls(
    draft: &Draft,
    area: &Area,
    line: Option<f64>,
    first_choices: impl Fn(f64) -> Vec<DVec2>,
) -> Vec<Value> {
    let listed = &draft.world().scene().balls;
    let radius = listed.iter().map(|ball| ball.radius).fold(2.0 * area.step, f64::min);
    let is_free = |name: &String| listed.iter().all(|ball| ball.name.as_ref() != Some(name));
    let name = ('A'..='Z').map(String::from).find(is_free);
    let is_unused = |color: &&str| listed.iter().all(|ball| ball.color.as_deref() != Some(color));
    let color = COLORS.into_iter().find(is_unused).unwrap_or(COLORS[listed.len() % COLORS.len()]);
    let mut spots: Vec<_> =
        area.spots().into_iter().map(|spot| spot.with_y(line.unwrap_or(spot.y))).collect();
    // Prefer spots in the path of the last ball, so that the two collide. If it is at rest, prefer its right.
    if let Some(last) = listed.last() {
        let ahead = DVec2::from(last.velocity).normalize_or(DVec2::X);
        spots.sort_by_key(|&spot| (spot - DVec2::from(last.position)).dot(ahead) < last.radius);
    }
    let ball =
        |spot: DVec2| json!({ "name": name, "position": [spot.x, spot.y], "radius": radius, "color": color });
    let room = FreeSpace::around(draft, None);
    let preferred = first_choices(radius).into_iter().filter(|&spot| room.fits(spot, radius));
    let is_apart = |spot: &DVec2| attractor_gap(draft, *spot) > 3.0 * radius;
    preferred.chain(free_spots(draft, spots, radius).into_iter().filter(is_apart)).map(ball).collect()
}

/// The distance from `point` to the nearest attractor.
fn attractor_gap(draft: &Draft, point: DVec2) -> f64 {
    let attractors = draft.world().scene().attractors.iter();
    attractors.map(|attractor| point.distance(attractor.position.into())).fold(f64::INFINITY, f64::min)
}

/// Where a new spring leads from `ball`: uphill along the surface that it rests on, or else up, or else to the left.
fn spring_direction(draft: &Draft, ball: usize) -> DVec2 {
    match resting::surface_under(draft, ball) {
        Some(along) if along.y > 0.0 => along,
        Some(along) => -along,
        None if draft.world().scene().gravity == [0.0; 2] => DVec2::NEG_X,
        None => joining::up(draft),
    }
}

/// Candidate attractors, round which a ball takes a few seconds to circle the area.
fn attractors(draft: &Draft, area: &Area) -> Vec<Value> {
    let radius = area.extent.min_element() / 3.0;
    let strength = round_step(radius * radius * radius);
    let mut spots = free_spots(draft, area.spots(), area.step);
    spots.retain(|&spot| attractor_gap(draft, spot) > 3.0 * area.step);
    spots.into_iter().map(|spot| json!({ "position": pair(spot), "strength": strength })).collect()
}

/// Candidate sources of two balls a second. Under gravity they drop them, and without it they send them to the right.
fn sources(draft: &Draft, area: &Area) -> Vec<Value> {
    let scene = draft.world().scene();
    let (radius, color) = (area.step, COLORS[(scene.sources.len() + 3) % COLORS.len()]);
    let (preferred, speed) =
        if scene.gravity == [0.0; 2] { (area.at(0.1, 0.5), 10.0 * radius) } else { (area.at(0.5, 0.9), 0.0) };
    let mut spots = free_spots(draft, [vec![preferred], area.spots()].concat(), radius);
    spots.retain(|&spot| scene.sources.iter().all(|source| source.position != Some(spot.into())));
    let source = |spot| {
        json!({ "position": pair(spot), "radius": radius, "rate": 2, "count": 50, "velocity": [tidy(speed), 0],
            "color": color })
    };
    spots.into_iter().map(source).collect()
}

/// Candidate sinks. Under gravity they are rectangles along the bottom of the area, and on a table round pockets.
fn sinks(draft: &Draft, area: &Area) -> Vec<Value> {
    let scene = draft.world().scene();
    let pocket = |(x, y)| json!({ "position": pair(area.at(x, y)), "radius": tidy(4.0 * area.step) });
    let tray = |x: f64| json!({ "region": list(&[area.at(x, 0.0), area.at(x + 0.2, 0.15)]) });
    let mut sinks: Vec<Value> = if scene.gravity == [0.0; 2] {
        [(0.9, 0.5), (0.9, 0.15), (0.9, 0.85), (0.1, 0.15), (0.1, 0.85), (0.5, 0.15), (0.5, 0.85)]
            .map(pocket)
            .into()
    } else {
        [0.8, 0.0, 0.4, 0.6, 0.2].map(tray).into()
    };
    let count = sinks.len();
    sinks.rotate_left(scene.sinks.len() % count);
    sinks
}

/// An upright gate across the area, which counts balls that move to the right as forward.
fn gates(draft: &Draft, area: &Area) -> Vec<Value> {
    let x = [0.6, 0.4, 0.7, 0.3][draft.count(Kind::Gate) % 4];
    vec![json!({ "points": list(&[area.at(x, 0.05), area.at(x, 0.95)]) })]
}

/// Ramps down to the bottom of the area, from the left or the right.
fn rails(area: &Area) -> Vec<Value> {
    let ends = [(0.05, 0.65), (0.95, 0.35), (0.05, 0.35), (0.95, 0.65)];
    let ramps = [0.5, 0.3, 0.7].into_iter().flat_map(|top| ends.map(|(from, to)| [(from, top), (to, 0.0)]));
    ramps.map(|ends| json!({ "points": list(&ends.map(|(x, y)| area.at(x, y))) })).collect()
}

fn rings(area: &Area) -> Vec<Value> {
    let rings_of = |share: f64| {
        let radius = rounded(share * area.extent.min_element(), area.step);
        let is_inside = move |centre: &DVec2| {
            (centre - area.low).min(area.low + area.extent - centre).min_element() >= radius
        };
        area.spots()
            .into_iter()
            .filter(is_inside)
            .map(move |centre| json!({ "position": pair(centre), "radius": radius }))
    };
    [0.45, 0.35, 0.25, 0.15].into_iter().flat_map(rings_of).collect()
}

fn lower_half(mut ring: Value) -> Value {
    ring["degrees"] = json!([180, 360]);
    ring
}

/// Candidate fills, with ever fewer balls. Under gravity they start high up. Without it they fill the area as a gas.
fn fills(draft: &Draft, area: &Area) -> Vec<Value> {
    let scene = draft.world().scene();
    let radius = round_step(area.extent.min_element() / 70.0);
    let (bottom, speed) = if scene.gravity == [0.0; 2] { (0.05, 10.0 * radius) } else { (0.6, 0.0) };
    let region = list(&[area.at(0.05, bottom), area.at(0.95, 0.95)]);
    let (seed, color) = (scene.fills.len() + 1, COLORS[(scene.fills.len() + 2) % COLORS.len()]);
    let fill = |count| {
        json!({ "count": count, "radius": radius, "region": region, "arrangement": "random", "speed": speed,
            "seed": seed, "color": color })
    };
    [100, 30, 10].map(fill).into()
}
