//! The layout of a GSD file, for the fill that reads one and the command that writes one.
//!
//! The file holds *chunks*: named tables of numbers, each of which belongs to one frame. A header at its start says where
//! the list of names is, and the index, which has an [`Entry`] for each chunk. All numbers are little-endian.
//!
//! The crate `hoomd-gsd` does this too, but needs a later Rust than Carom does, and a file that it can map into memory.

/// The first bytes of every GSD file.
pub const MAGIC: [u8; 8] = 0x65df_65df_65df_65df_u64.to_le_bytes();
/// The length of the header, in bytes.
pub const HEADER_LENGTH: usize = 256;
/// The length of an [`Entry`], in bytes.
pub const ENTRY_LENGTH: usize = 32;
/// The list of names has a length that is a multiple of this many bytes.
const NAME_BLOCK: usize = 64;
/// The length of each of the header's two texts, which name the program and the schema.
const TEXT_LENGTH: usize = 64;
const SCHEMA: &str = "hoomd";
const CUT_SHORT: &str = "this GSD file is cut short or damaged";

/// The chunk that has the x and y of the box's centre. GSD measures positions from there.
pub const CENTRE: &str = "log/carom/centre";
/// The chunk that has a [`Bound`] for the left, right, floor and ceiling. Without it, a box is periodic.
pub const BOUNDS: &str = "log/carom/bounds";

/// What lies at one side of the box.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Bound {
    Open,
    Wall,
    Periodic,
}

/// The kinds of number that Carom writes, with their codes.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Kind {
    U8 = 1,
    U32 = 3,
    U64 = 4,
    I8 = 5,
    I32 = 7,
    F32 = 9,
    F64 = 10,
}

/// Where a chunk is, and what it holds.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The number of its frame, from 0.
    pub frame: u64,
    /// The number of its rows.
    pub rows: u64,
    /// The offset of its first byte in the file.
    pub location: u64,
    /// The number of its columns.
    pub columns: u32,
    /// The place of its name in the list of names.
    pub name: u16,
    /// The code of its [`Kind`] of number.
    pub kind: u8,
}

impl Entry {
    /// The entry as the index holds it. The index is sorted by frame, and then by `name`.
    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = [self.frame, self.rows, self.location].map(u64::to_le_bytes).concat();
        bytes.extend(self.columns.to_le_bytes());
        bytes.extend(self.name.to_le_bytes());
        bytes.extend([self.kind, 0]);
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        Self {
            frame: unsigned(&bytes[..8]),
            rows: unsigned(&bytes[8..16]),
            location: unsigned(&bytes[16..24]),
            columns: unsigned(&bytes[24..28]) as u32,
            name: unsigned(&bytes[28..30]) as u16,
            kind: bytes[30],
        }
    }
}

/// The list of these `names`, as it follows the [`header`].
pub fn name_list(names: &[&str]) -> Vec<u8> {
    let mut bytes = names.join("\0").into_bytes();
    // An empty name ends the list.
    bytes.resize((bytes.len() + 2).next_multiple_of(NAME_BLOCK), 0);
    bytes
}

/// The header of a file that has these `names` right after it, and an index of so many `entries` at `index_location`.
pub fn header(names: &[&str], index_location: u64, entries: usize) -> Vec<u8> {
    let name_blocks = name_list(names).len() / NAME_BLOCK;
    let places = [index_location, entries as u64, HEADER_LENGTH as u64, name_blocks as u64];
    let mut bytes = MAGIC.to_vec();
    bytes.extend(places.into_iter().flat_map(u64::to_le_bytes));
    // Version 1.4 of the schema and 2.0 of the layout, which are the ones that most programs read.
    bytes.extend([1 << 16 | 4, 2 << 16].into_iter().flat_map(u32::to_le_bytes));
    for text in ["carom", SCHEMA] {
        bytes.extend(text.bytes().chain(std::iter::repeat(0)).take(TEXT_LENGTH));
    }
    bytes.resize(HEADER_LENGTH, 0);
    bytes
}

/// A GSD file in memory, whose header has been checked.
pub(crate) struct File<'a> {
    bytes: &'a [u8],
    names: &'a [u8],
    index: &'a [u8],
}

/// A table of numbers in a [`File`].
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    pub bytes: &'a [u8],
    pub rows: usize,
    pub columns: usize,
    kind: u8,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let header = bytes.get(..HEADER_LENGTH).ok_or(CUT_SHORT)?;
        let field = |place: usize| unsigned(&header[8 * place..8 * place + 8]);
        let version = unsigned(&header[46..48]);
        if !(1..=2).contains(&version) {
            return Err(format!("this file has version {version} of GSD, and Carom reads 1 and 2"));
        }
        if before_zero(&header[48 + TEXT_LENGTH..][..TEXT_LENGTH]) != SCHEMA.as_bytes() {
            return Err(format!(
                "this GSD file does not have the schema {SCHEMA:?}, which describes particles"
            ));
        }
        let index = part(bytes, field(1), field(2).saturating_mul(ENTRY_LENGTH as u64))?;
        let names = part(bytes, field(3), field(4).saturating_mul(NAME_BLOCK as u64))?;
        Ok(Self { bytes, names, index })
    }

    /// The entries in use. An index has room for more, whose locations are 0.
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.index.chunks_exact(ENTRY_LENGTH).map(Entry::from_bytes).take_while(|entry| entry.location != 0)
    }

    pub fn frame_count(&self) -> Result<usize, String> {
        let count = self.entries().last().map_or(0, |entry| entry.frame.saturating_add(1));
        if count <= (self.index.len() / ENTRY_LENGTH) as u64 {
            Ok(count as usize)
        } else {
            Err(CUT_SHORT.into())
        }
    }

    /// The chunk of this name in a frame, if there is one.
    pub fn chunk(&self, frame: usize, name: &str) -> Result<Option<Chunk<'a>>, String> {
        let mut names = self.names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        let place = names.position(|listed| listed == name.as_bytes());
        let is_wanted = |entry: &Entry| entry.frame == frame as u64 && Some(entry.name.into()) == place;
        let Some(Entry { rows, location, columns, kind, .. }) = self.entries().find(is_wanted) else {
            return Ok(None);
        };
        let size = size_of_kind(kind).filter(|_| columns > 0).ok_or(CUT_SHORT)?;
        let bytes = part(self.bytes, location, rows.saturating_mul(u64::from(columns) * size as u64))?;
        Ok(Some(Chunk { bytes, rows: rows as usize, columns: columns as usize, kind }))
    }
}

impl Chunk<'_> {
    /// The numbers in one column, whatever their kind.
    pub fn column(&self, column: usize) -> Vec<f64> {
        let size = size_of_kind(self.kind).expect("the file has checked it");
        let spare_bits = 64 - 8 * size;
        let number = |bytes: &[u8]| match self.kind {
            1..=4 => unsigned(bytes) as f64,
            9 => f32::from_bits(unsigned(bytes) as u32).into(),
            10 => f64::from_bits(unsigned(bytes)),
            _ => ((unsigned(bytes) << spare_bits) as i64 >> spare_bits) as f64,
        };
        self.bytes.chunks_exact(size).skip(column).step_by(self.columns).map(number).collect()
    }

    /// Each row as text.
    pub fn texts(&self) -> Vec<String> {
        let rows = self.bytes.chunks_exact(self.columns);
        rows.map(|row| String::from_utf8_lossy(before_zero(row)).into_owned()).collect()
    }
}

/// The bytes in one number. The codes are for four sizes of unsigned number, four of signed, two of floats, and text.
fn size_of_kind(code: u8) -> Option<usize> {
    [1, 2, 4, 8, 1, 2, 4, 8, 4, 8, 1].get(usize::from(code).checked_sub(1)?).copied()
}

fn part(bytes: &[u8], start: u64, length: u64) -> Result<&[u8], String> {
    let end = start.saturating_add(length);
    if end <= bytes.len() as u64 { Ok(&bytes[start as usize..end as usize]) } else { Err(CUT_SHORT.into()) }
}

fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn before_zero(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}
