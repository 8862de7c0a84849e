//! Balls, contacts and impacts as rows, for files and data frames. A later version may add columns.
//!
//! ```
//! use carom::table::{BALL_COLUMNS, Cell, ball_rows};
//!
//! let world = carom::World::from_text("[[ball]]\nposition = [3, 4]\nradius = 1")?;
//! let y = BALL_COLUMNS.iter().position(|column| column.name() == "y").expect("a ball has one");
//! assert_eq!(ball_rows(&world).flatten().nth(y), Some(Cell::Number(4.0)));
//! # Ok::<(), carom::Error>(())
//! ```

use std::borrow::Cow;

use self::Column::{Count, Flag, Number, Text};
use crate::model::exported;
use crate::model::passage::Passage;
use crate::{BallState, Body, Impact, ImpactSide, Support, World};

/// A column's name and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Column<'a> {
    Number(&'a str),
    Count(&'a str),
    Text(&'a str),
    Flag(&'a str),
}

impl<'a> Column<'a> {
    /// Its heading.
    pub fn name(self) -> &'a str {
        let (Number(name) | Count(name) | Text(name) | Flag(name)) = self;
        name
    }
}

/// One value in a table. It has the same kind as its [`Column`], or is empty.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Cell<'a> {
    Number(f64),
    Count(u64),
    Text(Cow<'a, str>),
    Flag(bool),
    Empty,
}

/// The columns of [`ball_rows`].
#[rustfmt::skip]
pub const BALL_COLUMNS: &[Column] = &[
    Number("time"), Count("ball"), Text("name"),
    Number("x"), Number("y"), Number("vx"), Number("vy"), Number("radius"), Number("mass"),
    Number("spin"), Number("angle"), Number("ix"), Number("iy"), Text("species"),
];

/// One row for each ball, as it is now. The column `ball` has its [id](World::id).
pub fn ball_rows(world: &World) -> impl Iterator<Item = impl Iterator<Item = Cell<'_>>> {
    world.iter_balls().zip(world.ids()).enumerate().map(|(index, (ball, id))| {
        let BallState { position: [x, y], velocity: [vx, vy], radius, mass, spin, angle, image, .. } = ball;
        let [ix, iy] = image.map(|count| count as f64);
        let who =
            [Cell::Number(world.time()), Cell::Count(id as u64), Cell::Text(world.name(Body::Ball(index)))];
        let numbers = [x, y, vx, vy, radius, mass, spin, angle, ix, iy].map(Cell::Number);
        who.into_iter().chain(numbers).chain([Cell::Text(species_name(world, index).into())])
    })
}

/// The columns of [`contact_row`].
#[rustfmt::skip]
pub const CONTACT_COLUMNS: &[Column] = &[
    Number("time"), Count("a"), Count("b"), Number("x"), Number("y"), Number("nx"), Number("ny"),
    Number("force"), Number("friction"), Text("a_name"), Text("b_name"),
];

/// The row for one of [`World::contacts`]. `a` and `b` are [ids](World::id), and `b` is empty for a side or an obstacle.
pub fn contact_row(world: &World, contact: Support) -> impl Iterator<Item = Cell<'_>> {
    let Support { ball, other, point: [x, y], normal: [nx, ny], force, traction } = contact;
    let id = |body| match body {
        Body::Ball(ball) => world.id(ball).map_or(Cell::Empty, |id| Cell::Count(id as u64)),
        _ => Cell::Empty,
    };
    let bodies = [Body::Ball(ball), other];
    [Cell::Number(world.time())]
        .into_iter()
        .chain(bodies.map(id))
        .chain([x, y, nx, ny, force, traction].map(Cell::Number))
        .chain(bodies.map(|body| Cell::Text(world.name(body))))
}

/// The columns of [`impact_rows`].
#[rustfmt::skip]
pub const IMPACT_COLUMNS: &[Column] = &[
    Count("impact"), Number("time"), Text("kind"), Text("a"), Text("b"),
    Number("x"), Number("y"), Number("nx"), Number("ny"),
    Number("normal_speed"), Number("impulse"), Number("restitution"), Flag("approaching"),
    Number("a_vx_before"), Number("a_vy_before"), Number("a_vx_after"), Number("a_vy_after"),
    Number("b_vx_before"), Number("b_vy_before"), Number("b_vx_after"), Number("b_vy_after"),
    Number("slip"), Number("tangential_impulse"), Flag("sticks"),
    Number("a_spin_before"), Number("a_spin_after"), Number("b_spin_before"), Number("b_spin_after"),
    Text("a_species"), Text("b_species"), Flag("welds"), Text("joint"),
    Number("work"), Number("heat"),
];

/// Returns one row for each contact of `impact`. `number` fills the column `impact`. A fixed body has zero velocities
/// and spins, and an empty species. A side's `work` and `heat` for the whole impact are in the row of its first
/// contact.
pub fn impact_rows<'a>(
    world: &'a World,
    impact: &'a Impact,
    number: u64,
) -> impl Iterator<Item = impl Iterator<Item = Cell<'a>>> {
    let part = move |body: Body| {
        let found = impact.balls.binary_search_by_key(&body, |ball| Body::Ball(ball.ball));
        found.ok().map(|at| &impact.balls[at])
    };
    let side = move |body: Body| impact.sides.iter().find(|side| Body::Side(side.side) == body);
    let moving =
        |side: &ImpactSide| [side.before, side.after].map(|speed| exported(side.side.direction() * speed));
    let velocities = move |body| {
        part(body).map(|ball| [ball.before, ball.after]).or(side(body).map(moving)).unwrap_or_default()
    };
    let mut given = Vec::new();
    let spins = move |body| part(body).map_or([0.0; 2], |ball| [ball.spin_before, ball.spin_after]);
    let species = |body| if let Body::Ball(ball) = body { species_name(world, ball) } else { "" };
    impact.contacts.iter().map(move |contact| {
        let (a, b) = (Body::Ball(contact.ball), contact.other);
        let first = side(b).filter(|side| !given.contains(&side.side));
        given.extend(first.map(|side| side.side));
        let [work, heat] = first.map_or([contact.work, 0.0], |side| [side.work + contact.work, side.heat]);
        let ([x, y], [nx, ny]) = (contact.point, contact.normal);
        let ([a_before, a_after], [b_before, b_after]) = (velocities(a), velocities(b));
        let (a_spins, b_spins) = (spins(a), spins(b));
        let joint = contact.joint.map_or("".into(), |joint| world.name(joint));

        use Cell::{Count, Flag, Number, Text};
        #[rustfmt::skip]
        let row: [Cell; IMPACT_COLUMNS.len()] = [
            Count(number), Number(impact.time), Text(contact.kind().name().into()), Text(world.name(a)), Text(world.name(b)),
            Number(x), Number(y), Number(nx), Number(ny),
            Number(contact.normal_speed), Number(contact.impulse), Number(impact.restitution), Flag(contact.is_approaching),
            Number(a_before[0]), Number(a_before[1]), Number(a_after[0]), Number(a_after[1]),
            Number(b_before[0]), Number(b_before[1]), Number(b_after[0]), Number(b_after[1]),
            Number(contact.slip), Number(contact.tangential_impulse), Flag(contact.sticks),
            Number(a_spins[0]), Number(a_spins[1]), Number(b_spins[0]), Number(b_spins[1]),
            Text(species(a).into()), Text(species(b).into()), Flag(contact.welds), Text(joint),
            Number(work), Number(heat),
        ];
        row.into_iter()
    })
}

/// The columns of [`passage_row`].
#[rustfmt::skip]
pub const PASSAGE_COLUMNS: &[Column] = &[
    Number("time"), Text("kind"), Text("at"), Count("ball"), Text("name"),
    Number("x"), Number("y"), Number("vx"), Number("vy"), Text("species"),
];

/// The row for one ball at a source, a gate or a sink.
pub fn passage_row(passage: &Passage) -> impl Iterator<Item = Cell<'_>> {
    let Passage { time, kind, at, id, name, species, position, velocity } = passage;
    let what = [Cell::Number(*time), Cell::Text(kind.name().into()), Cell::Text(at.into())];
    let (who, numbers) =
        ([Cell::Count(*id as u64), Cell::Text(name.into())], position.iter().chain(velocity));
    what.into_iter().chain(who).chain(numbers.copied().map(Cell::Number)).chain([Cell::Text(species.into())])
}

pub(super) fn species_name(world: &World, ball: usize) -> &str {
    world.species(ball).map_or("", |species| &world.species_names()[species])
}
