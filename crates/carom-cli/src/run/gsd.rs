//! GSD in HOOMD-blue's schema, as the package `gsd` and OVITO read it.
//!
//! The file has the header, the names, the frames and then the index. More frames take the place of the index, which
//! follows them again, and the header is rewritten to say where.

use std::io::{self, Write};

use carom::gsd::{self, BOUNDS, CENTRE, ENTRY_LENGTH, Entry, Kind};
use carom::{BallState, World};

use super::cell::Cell;

/// A chunk's name, its kind of number, its number of columns, and the function that gives its numbers row by row.
type Chunk = (&'static str, Kind, usize, fn(&Frame) -> Vec<f64>);

/// The number of columns of the chunk of types, which depends on the longest name.
const AS_NEEDED: usize = 0;

/// The chunks of every frame.
#[rustfmt::skip]
const CHUNKS: [Chunk; 18] = [
    ("configuration/step", Kind::U64, 1, |frame| vec![frame.step as f64]),
    ("configuration/dimensions", Kind::U8, 1, |_| vec![2.0]),
    ("configuration/box", Kind::F32, 1, |frame| vec![frame.size(0), frame.size(1), 0.0, frame.cell.slide / frame.size(1), 0.0, 0.0]),
    ("particles/N", Kind::U32, 1, |frame| vec![frame.balls.len() as f64]),
    ("particles/types", Kind::I8, AS_NEEDED, |frame| frame.type_names()),
    ("particles/typeid", Kind::U32, 1, |frame| frame.types()),
    ("particles/mass", Kind::F32, 1, |frame| frame.each(|ball| [ball.mass])),
    ("particles/diameter", Kind::F32, 1, |frame| frame.each(|ball| [2.0 * ball.radius])),
    ("particles/moment_inertia", Kind::F32, 3, |frame| frame.each(|ball| [0.0, 0.0, moment_of_inertia(ball)])),
    ("particles/position", Kind::F32, 3, |frame| frame.each(|ball| frame.position(ball))),
    ("particles/orientation", Kind::F32, 4, |frame| frame.each(orientation)),
    ("particles/velocity", Kind::F32, 3, |frame| frame.each(|ball| [ball.velocity[0], ball.velocity[1], 0.0])),
    ("particles/angmom", Kind::F32, 4, |frame| frame.each(angular_momentum)),
    ("particles/image", Kind::I32, 3, |frame| frame.each(|ball| [ball.image[0] as f64, ball.image[1] as f64, 0.0])),
    ("log/particles/id", Kind::U64, 1, |frame| frame.world.ids().map(|id| id as f64).collect()),
    ("log/time", Kind::F64, 1, |frame| vec![frame.world.time()]),
    (CENTRE, Kind::F64, 1, |frame| vec![frame.centre(0), frame.centre(1)]),
    (BOUNDS, Kind::U8, 1, |frame| frame.cell.bounds.map(|bound| f64::from(bound as u8)).into()),
];

pub struct Gsd<W> {
    out: W,
    /// The length of the file so far, without the index.
    length: u64,
    index: Vec<u8>,
}

impl<W: Write> Gsd<W> {
    /// Continues a file that has `length` bytes followed by `index`, or starts one if `length` is 0.
    pub fn after(mut out: W, mut length: u64, index: Vec<u8>) -> io::Result<Self> {
        if length == 0 {
            let start = [gsd::header(&names(), 0, 0), gsd::name_list(&names())].concat();
            out.write_all(&start)?;
            length = start.len() as u64;
        }
        Ok(Self { out, length, index })
    }

    /// Writes the present state as the frame of this time `step`.
    pub fn write_frame(&mut self, world: &World, step: u64) -> io::Result<()> {
        let frame = Frame { world, balls: world.balls(), cell: Cell::of(world), step };
        let number = self.index.len() / (ENTRY_LENGTH * CHUNKS.len());
        for (name, (_, kind, columns, numbers)) in CHUNKS.into_iter().enumerate() {
            let (numbers, columns) =
                (numbers(&frame), if columns == AS_NEEDED { frame.name_length() } else { columns });
            let entry = Entry {
                frame: number as u64,
                rows: (numbers.len() / columns) as u64,
                location: self.length,
                columns: columns as u32,
                name: name as u16,
                kind: kind as u8,
            };
            let bytes = encoded(&numbers, kind);
            self.out.write_all(&bytes)?;
            self.length += bytes.len() as u64;
            self.index.extend(entry.to_bytes());
        }
        Ok(())
    }

    /// Writes the index. Returns the output, that index, and the header that the file must now begin with.
    pub fn finish(mut self) -> io::Result<(W, Vec<u8>, Vec<u8>)> {
        self.out.write_all(&self.index)?;
        let header = gsd::header(&names(), self.length, self.index.len() / ENTRY_LENGTH);
        Ok((self.out, self.index, header))
    }
}

fn names() -> [&'static str; CHUNKS.len()] {
    CHUNKS.map(|(name, ..)| name)
}

fn encoded(numbers: &[f64], kind: Kind) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &number in numbers {
        match kind {
            Kind::U8 | Kind::I8 => bytes.push(number as u8),
            Kind::U32 => bytes.extend((number as u32).to_le_bytes()),
            Kind::U64 => bytes.extend((number as u64).to_le_bytes()),
            Kind::I32 => bytes.extend((number as i32).to_le_bytes()),
            Kind::F32 => bytes.extend((number as f32).to_le_bytes()),
            Kind::F64 => bytes.extend(number.to_le_bytes()),
        }
    }
    bytes
}

struct Frame<'a> {
    world: &'a World,
    balls: Vec<BallState>,
    cell: Cell,
    step: u64,
}

impl Frame<'_> {
    fn each<const N: usize>(&self, row: impl Fn(&BallState) -> [f64; N]) -> Vec<f64> {
        self.balls.iter().flat_map(row).collect()
    }

    fn size(&self, axis: usize) -> f64 {
        self.cell.high[axis] - self.cell.low[axis]
    }

    fn centre(&self, axis: usize) -> f64 {
        0.5 * (self.cell.low[axis] + self.cell.high[axis])
    }

    fn position(&self, ball: &BallState) -> [f64; 3] {
        [ball.position[0] - self.centre(0), ball.position[1] - self.centre(1), 0.0]
    }

    fn types(&self) -> Vec<f64> {
        (0..self.balls.len()).map(|ball| self.world.species(ball).unwrap_or_default() as f64).collect()
    }

    /// The bytes of the longest name of a species, and of the zero that ends it. The package `gsd` needs at least two.
    fn name_length(&self) -> usize {
        1 + self.world.species_names().iter().map(String::len).max().unwrap_or(1)
    }

    /// The bytes of each species' name, padded with zeros.
    fn type_names(&self) -> Vec<f64> {
        let (names, length) = (self.world.species_names(), self.name_length());
        names
            .iter()
            .flat_map(|name| name.bytes().chain(std::iter::repeat(0)).take(length))
            .map(f64::from)
            .collect()
    }
}

fn moment_of_inertia(ball: &BallState) -> f64 {
    ball.inertia * ball.mass * ball.radius * ball.radius
}

/// The quaternion of a turn about z.
fn orientation(ball: &BallState) -> [f64; 4] {
    let (sine, cosine) = libm::sincos(0.5 * ball.angle);
    [cosine, 0.0, 0.0, sine]
}

/// The quaternion 2 q L, for the orientation q and the angular momentum L.
fn angular_momentum(ball: &BallState) -> [f64; 4] {
    let ([cosine, _, _, sine], twice) = (orientation(ball), 2.0 * moment_of_inertia(ball) * ball.spin);
    [-sine * twice, 0.0, 0.0, cosine * twice]
}
