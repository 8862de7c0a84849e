//! The table of impacts.

use std::cmp::Ordering;

use carom::scene::keys::{Kind, Part};
use carom::{Body, Impact, ImpactContact, ImpactKind, ImpactSide, World};
use carom_draw::kit::{
    ball_name, body_name, cleaned_vector, id_of, is_driven, numbered_label, own_name, shortened,
};
use carom_draw::{Playback, Words};
use glam::DVec2;
use serde::Serialize;

use super::csv_writer::{Cell, CsvWriter};

/// The most balls for which the table is kept. With more, stopping at every impact would slow the run.
pub const MOST_WATCHED: usize = 500;
const MOST_ROWS: usize = 10_000;
const ROWS_ON_A_PAGE: usize = 8;
const DIGITS: usize = 3;

/// What acted between a row's two bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Event {
    Bounce,
    Weld,
    /// The jerk of this string or rod.
    Joint(Body),
    Burst,
}

impl Event {
    /// Classifies `contact`. Returns `None` if it did nothing.
    fn of(contact: &ImpactContact) -> Option<Self> {
        match contact.joint {
            _ if contact.welds => Some(Self::Weld),
            _ if contact.kind() == ImpactKind::Burst => Some(Self::Burst),
            Some(joint) => (contact.is_approaching || contact.impulse != 0.0).then_some(Self::Joint(joint)),
            None => (contact.is_approaching || contact.impulse > 0.0).then_some(Self::Bounce),
        }
    }

    fn name(self, words: &Words) -> String {
        let key = match self {
            Self::Bounce => "table.bounce",
            Self::Weld => "table.weld",
            Self::Joint(joint) => return numbered_label(joint.into(), words),
            Self::Burst => "table.burst",
        };
        words.get(key).to_owned()
    }
}

/// A contact or a joint that acted in an impact, or one ball's part in a burst.
#[derive(Clone, Debug)]
struct Row {
    /// The number of its impact in the run, from 1.
    number: usize,
    hits: u64,
    time: f64,
    impulse: f64,
    /// The side that was hit, if that side acts. Only the impact's first row with the side has its work and heat.
    side: Option<ImpactSide>,
    /// The restitution that applied. It is 0 for a weld, and absent for a burst and at a thermal side.
    restitution: Option<f64>,
    event: Event,
    /// Each body, with its velocity before and after if it could move. A ball goes by its id.
    bodies: [(Body, Option<[DVec2; 2]>); 2],
    /// The mass of each body, or zero if it is neither a ball nor a piston.
    masses: [f64; 2],
    /// The work of a moving obstacle, of shear and of growth.
    machine_work: f64,
}

/// The first impacts of a run: one row for each contact or joint that acted, and each ball of a burst.
#[derive(Clone, Debug, Default)]
pub struct Table {
    rows: Vec<Row>,
}

/// A few rows of a [`Table`], in words.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TablePage {
    /// Its index among the pages.
    pub index: usize,
    /// How many pages there are.
    pub count: usize,
    /// Which rows these are, or why there are none.
    pub note: String,
    rows: Vec<ShownRow>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ShownRow {
    /// Its index in the table, for [`Table::find`].
    row: usize,
    number: usize,
    time: String,
    /// `past`, `latest` or `future`, relative to the present time of the run.
    tense: &'static str,
    /// What acted, unless it was a plain bounce or the bodies' names say it.
    event: Option<String>,
    /// Each body's name, and its velocity before and after.
    bodies: [[String; 3]; 2],
}

impl Table {
    /// Adds the rows of `impact`. `world` is just after it.
    pub(super) fn add(&mut self, world: &World, impact: &Impact, hits: u64) {
        let number = self.rows.last().map_or(1, |row| row.number + 1);
        let mut sides = impact.sides.clone();
        let with_velocities = |body: Body| {
            if let Some(side) = impact.sides.iter().find(|side| body == Body::Side(side.side)) {
                let (axis, moves) =
                    (side.side.axis(), side.mass.is_some() || side.before != 0.0 || side.slide != 0.0);
                let velocity = |along: f64| DVec2::AXES[axis] * along + DVec2::AXES[1 - axis] * side.slide;
                return (body, moves.then(|| [side.before, side.after].map(velocity)));
            }
            let found = impact.balls.binary_search_by_key(&body, |ball| Body::Ball(ball.ball)).ok();
            let body = if let Body::Ball(ball) = body { Body::Ball(id_of(world, ball)) } else { body };
            (body, found.map(|at| [impact.balls[at].before, impact.balls[at].after].map(DVec2::from)))
        };
        let acted = impact.contacts.iter().filter_map(|contact| Some((contact, Event::of(contact)?)));
        for (contact, event) in acted.take(MOST_ROWS - self.rows.len()) {
            let side = sides.iter_mut().find(|side| contact.other == Body::Side(side.side)).map(|side| {
                let whole = *side;
                (side.work, side.heat) = (0.0, 0.0);
                whole
            });
            let restitution = match event {
                _ if side.is_some_and(|side| side.temperature.is_some()) => None,
                Event::Weld => Some(0.0),
                Event::Burst => None,
                _ => Some(impact.restitution),
            };
            let pair = [Body::Ball(contact.ball), contact.other];
            let mut bodies = pair.map(with_velocities);
            if Kind::OBSTACLES.contains(&Part::from(contact.other).kind)
                && contact.surface_velocity != [0.0; 2]
            {
                bodies[1].1 = Some([contact.surface_velocity.into(); 2]);
            }
            let masses = pair.map(|body| match body {
                Body::Ball(ball) => world.iter_balls().nth(ball).map_or(0.0, |ball| ball.mass),
                _ => side.and_then(|side| side.mass).unwrap_or(0.0),
            });
            let (time, impulse, machine_work) = (impact.time, contact.impulse, contact.work);
            self.rows.push(Row {
                number,
                hits,
                time,
                impulse,
                side,
                restitution,
                event,
                bodies,
                masses,
                machine_work,
            });
        }
    }

    pub(super) fn cut(&mut self, hits: u64) {
        self.rows.truncate(self.rows.partition_point(|row| row.hits <= hits));
    }

    /// What [`Playback::seek_impact`](carom_draw::Playback::seek_impact) needs to go to a row's impact.
    pub fn find(&self, row: usize) -> Option<(u64, f64)> {
        self.rows.get(row).map(|row| (row.hits, row.time))
    }

    /// The page with this index, or else the page with the most recent impact in `playback`.
    pub fn page_at(&self, index: Option<usize>, playback: &Playback, words: &Words) -> TablePage {
        let (world, hits) = (playback.world(), playback.hits());
        let past = &self.rows[..self.rows.partition_point(|row| row.hits <= hits)];
        let latest = past.partition_point(|row| Some(row.hits) < past.last().map(|last| last.hits));
        let count = self.rows.len().div_ceil(ROWS_ON_A_PAGE);
        let index = index.unwrap_or(latest / ROWS_ON_A_PAGE).min(count.saturating_sub(1));
        let body = |(body, velocities): (Body, Option<[DVec2; 2]>)| {
            let [before, after] = velocities.map_or_else(Default::default, |[before, after]| {
                let scale = before.length().max(after.length());
                [before, after].map(|velocity| words.pair(cleaned_vector(velocity, scale), DIGITS))
            });
            let name = if let Body::Ball(id) = body {
                shortened(&ball_name(world, id, words))
            } else if Part::from(body).kind.is_solid() || matches!(body, Body::Pulley(_)) {
                body_name(world, body, words)
            } else {
                numbered_label(body.into(), words)
            };
            [name, before, after]
        };
        let shown = |(index, row): (usize, &Row)| ShownRow {
            row: index,
            number: row.number,
            time: words.rounded(row.time, 5),
            tense: match row.hits.cmp(&hits) {
                Ordering::Less => "past",
                Ordering::Equal => "latest",
                Ordering::Greater => "future",
            },
            event: (row.event != Event::Bounce && matches!(row.bodies[1].0, Body::Ball(_)))
                .then(|| row.event.name(words)),
            bodies: row.bodies.map(body),
        };
        let rows = self.rows.iter().enumerate().skip(index * ROWS_ON_A_PAGE).take(ROWS_ON_A_PAGE);
        let (key, limit) = match self.rows.len() {
            0 if world.ball_count() > MOST_WATCHED => ("table.too_many", MOST_WATCHED),
            0 if world.stepped() > 0.0 => ("page.in_crowd", 0),
            0 => ("table.empty", 0),
            MOST_ROWS => ("table.full", MOST_ROWS),
            _ => ("table.page", 0),
        };
        let [page, pages, limit] = [index + 1, count, limit].map(|number| number.to_string());
        let note = words.say(key, &[("page", &page), ("pages", &pages), ("limit", &limit)]);
        TablePage { index, count, note, rows: rows.map(shown).collect() }
    }

    /// The whole table as CSV, in full precision. A fixed body's mass and velocity are written as zeros. If a side
    /// or a machine acts, two more columns have its work and heat. If the scene has joints, bursts or sticky balls, a last column
    /// names the kind of event.
    pub fn csv(&self, world: &World, words: &Words) -> String {
        let (scene, states) = (world.scene(), world.balls());
        let has_drives =
            is_driven(scene) || self.rows.iter().any(|row| row.side.is_some() || row.machine_work != 0.0);
        let has_joints = scene.strings.len() + scene.rods.len() + scene.bursts.len() > 0;
        let names_events = has_joints || states.iter().any(|ball| ball.is_sticky);
        let mut columns = vec![("impact", ""), ("body", "1"), ("body", "2")];
        columns.extend(["time", "impulse", "restitution"].map(|key| (key, "")));
        for body in ["1", "2"] {
            columns.extend(["mass", "vx_before", "vy_before", "vx_after", "vy_after"].map(|key| (key, body)));
        }
        if has_drives {
            columns.extend([("work", ""), ("heat", "")]);
        }
        if names_events {
            columns.push(("event", ""));
        }
        let heading = |(key, body)| words.say(&format!("table.csv.{key}"), &[("body", body)]);
        let mut csv = CsvWriter::new(columns.into_iter().map(heading), words);
        for row in &self.rows {
            let mut cells = vec![Cell::Number(row.number as f64)];
            cells.extend(row.bodies.map(|(body, _)| match body {
                Body::Ball(id) => Cell::Text(own_name(world, id)),
                _ => Cell::Text(world.name(body).into()),
            }));
            cells.extend([row.time, row.impulse, row.restitution.unwrap_or(f64::NAN)].map(Cell::Number));
            for ((_, velocities), mass) in row.bodies.into_iter().zip(row.masses) {
                let [before, after] = velocities.unwrap_or_default();
                cells.extend([mass, before.x, before.y, after.x, after.y].map(Cell::Number));
            }
            if has_drives {
                let [work, heat] = row.side.map_or([0.0; 2], |side| [side.work, side.heat]);
                cells.extend([work + row.machine_work, heat].map(Cell::Number));
            }
            if names_events {
                cells.push(Cell::Text(row.event.name(words)));
            }
            csv.row(cells);
        }
        csv.finish()
    }
}
