//! A web page that shows one scene as a figure.

use std::path::Path;

use carom::World;
use carom_draw::kit::check_labels;
use carom_lab::Draft;
use carom_lab::page::{Script, Showing, figure_of_world};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::failure::{Failure, bad_input};
use crate::source::Source;

pub const SCRIPT: &str = include_str!(concat!(env!("CAROM_SCRIPTS"), "/carom.js"));
pub const STYLE: &str = include_str!("page.css");

/// The characters of a file's name that would mean something else in a link.
const SPECIAL_IN_LINKS: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%').add(b':').add(b'\\');

/// Returns the page for the local server. It links to its style sheet and script, which the server also serves.
pub fn served(source: &Source) -> Result<String, Failure> {
    page(
        source,
        Showing::default(),
        "<link rel=\"stylesheet\" href=\"/page.css\">",
        Script::Linked("/carom.js"),
    )
}

/// The page as one file, which needs no server.
pub fn self_contained(source: &Source, showing: Showing) -> Result<String, Failure> {
    page(source, showing, &format!("<style>\n{STYLE}</style>"), Script::Inline(SCRIPT))
}

/// The figure as HTML to paste into another page. It links to the file `alone`, which is to lie beside that page.
pub fn snippet(source: &Source, showing: Showing, alone: &Path) -> Result<String, Failure> {
    let name = alone.file_name().unwrap_or_default().to_string_lossy();
    let address = utf8_percent_encode(&name, SPECIAL_IN_LINKS).to_string();
    Ok(carom_lab::page::snippet(&draft(source)?, showing, &address, &carom_lab::english()) + "\n")
}

/// The scene as a page holds it.
pub fn draft(source: &Source) -> Result<Draft, Failure> {
    // Prefer the text, which keeps the author's comments. Only the world's scene has the rows of a fill's file.
    let draft = match Draft::open(&source.text) {
        Err(problem) if problem.line().is_some() => Draft::of(source.world()?.scene()),
        opened => opened,
    };
    draft.map_err(|problem| Failure::in_file(&source.origin, &problem))
}

fn page(source: &Source, showing: Showing, style: &str, script: Script) -> Result<String, Failure> {
    if World::is_snapshot(&source.text) {
        return Err(bad_input!("{}: a page opens scenes, and this is a snapshot", source.origin));
    }
    // A shared page should not reveal its author's folders.
    let file = Path::new(&source.origin).file_name().unwrap_or_default().to_string_lossy();
    // Use the world's scene: unlike the source text, it includes the rows of any CSV file.
    let world = source.world()?;
    require_sound_labels(source, &world)?;
    Ok(figure_of_world(&world, &file, showing, style, script, &carom_lab::english()))
}

/// Refuses a label whose braces name no quantity, since a picture would show it as it is written.
pub fn require_sound_labels(source: &Source, world: &World) -> Result<(), Failure> {
    check_labels(world.scene()).map_err(|problem| Failure::in_file(&source.origin, &problem))
}
