//! Reads and writes snapshots. A snapshot stores a world's paths and contact sets as JSON, with a checksum.
//!
//! The grid and the calendar are left out. They only find events sooner, and never change one.

mod checks;
mod driving;
pub mod format;
mod machines;
mod restore;
mod save;

use std::io::{self, BufWriter, Write};

use serde::Deserialize;
use serde_json::value::RawValue;
use xxhash_rust::xxh64::{Xxh64, xxh64};

use self::format::SavedWorld;
pub use self::restore::restore;
pub use self::save::{BallList, save, save_lazily};
use crate::error::Error;
use crate::scene::Scene;

const FORMAT: u32 = 4;
/// The last format in which every body inherited the scene's materials.
const LAST_THAT_INHERITS: u32 = 3;
const CLOSING: &str = "}\n";

#[derive(Deserialize)]
struct Envelope<'a> {
    carom_snapshot: u32,
    #[serde(default)]
    checksum: String,
    #[serde(borrow)]
    world: Option<&'a RawValue>,
}

pub fn to_text(saved: &SavedWorld<BallList>) -> String {
    let mut text = serde_json::to_string(saved).expect("a saved world has only lists, numbers and text");
    // The text is extended in place, since it can be as large as the world.
    text.insert_str(0, &opening(checksum(&text)));
    text + CLOSING
}

/// Writes the text of [`to_text`] without holding it in memory. It serialises twice, since the checksum comes first.
pub fn write(saved: &SavedWorld<BallList>, out: &mut dyn Write) -> io::Result<()> {
    let mut hasher = Xxh64::new(0);
    let write_world = |out: &mut dyn Write| {
        let mut out = BufWriter::new(out);
        serde_json::to_writer(&mut out, saved)?;
        out.flush()
    };
    write_world(&mut hasher)?;
    out.write_all(opening(as_checksum(hasher.digest())).as_bytes())?;
    write_world(out)?;
    out.write_all(CLOSING.as_bytes())
}

fn opening(checksum: String) -> String {
    format!("{{\"carom_snapshot\":{FORMAT},\"checksum\":\"{checksum}\",\"world\":")
}

pub fn read(text: &str) -> Result<SavedWorld, Error> {
    let envelope: Envelope = serde_json::from_str(text).map_err(damaged)?;
    if envelope.carom_snapshot > FORMAT {
        let found = envelope.carom_snapshot;
        return Err(Error::bad_input(format!(
            "the snapshot has format {found}, and this Carom reads up to {FORMAT}; update Carom"
        )));
    }
    let world = envelope.world.map(RawValue::get).filter(|world| checksum(world) == envelope.checksum);
    let world = world.ok_or_else(|| damaged("it has changed since it was saved"))?;
    let mut saved: SavedWorld = serde_json::from_str(world).map_err(damaged)?;
    saved.scene.check().map_err(damaged)?;
    saved.driving.iter().try_for_each(|driving| driving.settings.check()).map_err(damaged)?;
    if envelope.carom_snapshot <= LAST_THAT_INHERITS {
        keep_earlier_materials(&mut saved);
    }
    Ok(saved)
}

/// Sets `inherit_materials` on a snapshot of an earlier format if its run needs that to keep the same materials. Both
/// the original scene and the current settings are tested, with the scene's changes.
fn keep_earlier_materials(saved: &mut SavedWorld) {
    let mut whole = saved.scene.clone();
    let mut inherits = whole.depends_on_inheritance(&saved.changes.added);
    if let Some(driving) = &mut saved.driving {
        whole = Scene {
            balls: whole.balls,
            fills: whole.fills,
            changes: whole.changes,
            ..driving.settings.clone()
        };
        inherits |= whole.depends_on_inheritance(&saved.changes.added);
        driving.settings.inherit_materials = inherits;
    }
    saved.scene.inherit_materials = inherits;
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("the snapshot is damaged: {cause}"))
}

fn checksum(text: &str) -> String {
    as_checksum(xxh64(text.as_bytes(), 0))
}

fn as_checksum(hash: u64) -> String {
    format!("{hash:016x}")
}
