//! Finds what a ball rests on, and keeps it resting there when either of them is moved or resized.

use carom::scene::keys::{Kind, Part};
use carom_draw::numbers::pair;
use glam::DVec2;
use serde_json::Value;

use super::free_space::FreeSpace;
use super::outline::{Outline, nearest_piece};
use crate::draft::{Change, Draft};

/// A ball counts as resting across a gap of this share of its radius, which allows for a roughly typed position.
const RESTING_GAP: f64 = 0.05;

/// The moves of balls that go with setting `path` to `value`, or `None` if a ball would find no room.
pub fn moves(draft: &Draft, path: &str, value: &Value) -> Option<Vec<Change>> {
    let shapes =
        |key: &str| ["position", "radius", "points", "degrees"].iter().any(|name| key.starts_with(name));
    let Some((part, key)) = Part::at(path).filter(|&(part, key)| draft.has(part) && shapes(key)) else {
        return Some(Vec::new());
    };
    let places = match part.kind {
        Kind::Ball if key == "radius" => vec![(part, resized(draft, part, value.as_f64()?)?)],
        kind if kind.has_balls() || !kind.is_solid() => Vec::new(),
        _ if draft.entry(part)["solid"] == false => Vec::new(),
        _ => {
            let mut entry = draft.entry(part).clone();
            *entry.pointer_mut(&format!("/{key}"))? = value.clone();
            carried(draft, part, &Outline::of_entry(part.kind, &entry))?
        }
    };
    let moved = places.into_iter().filter(|&(ball, centre)| centre != draft.point(&ball.path("position")));
    Some(moved.map(|(ball, centre)| Change::Set(ball.path("position"), pair(centre))).collect())
}

fn disc(draft: &Draft, ball: Part) -> (DVec2, f64) {
    (draft.ball_centre(ball.index), draft.world().scene().balls[ball.index].radius)
}

fn touches((centre, radius): (DVec2, f64), point: DVec2) -> bool {
    centre.distance(point) <= radius * (1.0 + RESTING_GAP)
}

/// The lowest point at which `ball` touches an obstacle or a side.
fn support(draft: &Draft, ball: Part) -> Option<DVec2> {
    let ((centre, radius), gravity) = (disc(draft, ball), DVec2::from(draft.world().scene().gravity));
    let obstacles = draft.parts().filter(|part| part.kind != Kind::Ball && part.kind.is_solid());
    let on_obstacles = obstacles.filter_map(|part| Outline::of(part, draft).nearest(centre));
    let on_sides = draft.box_corners().map(|corner| [centre.with_x(corner.x), centre.with_y(corner.y)]);
    let contacts =
        on_obstacles.chain(on_sides.into_iter().flatten()).filter(|&point| touches((centre, radius), point));
    contacts.max_by(|a, b| a.dot(gravity).total_cmp(&b.dot(gravity)))
}

/// A direction along the surface that bears the weight of the ball with this index, if one does.
pub fn surface_under(draft: &Draft, ball: usize) -> Option<DVec2> {
    let ball = Some(Part::ball(ball)).filter(|&part| draft.has(part))?;
    let inward = (support(draft, ball)? - draft.ball_centre(ball.index)).try_normalize()?;
    (inward.dot(draft.world().scene().gravity.into()) > 0.0).then(|| inward.perp())
}

/// The centre of `ball` with a new radius. It grows and shrinks from the lowest point that it rests on.
fn resized(draft: &Draft, ball: Part, new_radius: f64) -> Option<DVec2> {
    let (centre, lowest) = (draft.ball_centre(ball.index), support(draft, ball));
    let wanted = lowest.map_or(centre, |point| point + (centre - point).normalize_or_zero() * new_radius);
    FreeSpace::around(draft, Some(ball)).place(wanted, new_radius)
}

/// New positions for the balls that rest on `obstacle` or are in its way, when its outline becomes `new`.
fn carried(draft: &Draft, obstacle: Part, new: &Outline) -> Option<Vec<(Part, DVec2)>> {
    let (old, floor) = (Outline::of(obstacle, draft), draft.box_corners()[0].y);
    let wanted = |ball: Part| {
        let (centre, radius) = disc(draft, ball);
        let rests = touches((centre, radius), old.nearest(centre)?)
            && !touches((centre, radius), centre.with_y(floor));
        let carried = if rests { same_place_on(&old, new, centre) } else { None };
        Some((ball, carried.or((new.distance(centre) < radius).then_some(centre))?))
    };
    let mut places: Vec<_> =
        draft.parts().filter(|part| part.kind == Kind::Ball).filter_map(wanted).collect();
    let mut space = FreeSpace::around(draft, None);
    space.reshape(obstacle, new.clone());
    let outline = |ball: Part, centre: DVec2| Outline::Disc { centre, radius: disc(draft, ball).1 };
    places.iter().for_each(|&(ball, centre)| space.reshape(ball, outline(ball, centre)));
    for (ball, centre) in &mut places {
        space.reshape(*ball, Outline::None);
        *centre = space.place(*centre, disc(draft, *ball).1)?;
        space.reshape(*ball, outline(*ball, *centre));
    }
    Some(places)
}

/// Where `point` goes if it moves with an obstacle whose outline changes from `old` to `new`.
fn same_place_on(old: &Outline, new: &Outline, point: DVec2) -> Option<DVec2> {
    match (old, new) {
        (Outline::Line(old), Outline::Line(new)) => {
            let (index, share) = nearest_piece(old, point)?;
            let (&[a, b], &[c, d]) = (old.get(index..)?.first_chunk()?, new.get(index..)?.first_chunk()?);
            let turn = (d - c).try_normalize()?.rotate((b - a).try_normalize()? * DVec2::new(1.0, -1.0));
            Some(c.lerp(d, share) + turn.rotate(point - a.lerp(b, share)))
        }
        (
            Outline::Disc { centre, radius }
            | Outline::Ring { centre, radius }
            | Outline::Arc { centre, radius, .. },
            Outline::Disc { centre: new_centre, radius: new_radius }
            | Outline::Ring { centre: new_centre, radius: new_radius }
            | Outline::Arc { centre: new_centre, radius: new_radius, .. },
        ) => {
            Some(point + (new_centre - centre) + (point - centre).normalize_or_zero() * (new_radius - radius))
        }
        _ => None,
    }
}
