//! A web page that shows one scene as a figure.

use std::path::Path;

use carom::World;
use carom_lab::page::{Showing, figure_of_scene};

use crate::failure::{Failure, bad_input};
use crate::source::Source;

pub const SCRIPT: &str = include_str!(concat!(env!("CAROM_SCRIPTS"), "/carom.js"));
pub const STYLE: &str = include_str!("page.css");

/// Returns the page for the local server. It links to its style sheet and script, which the server also serves.
pub fn served(source: &Source) -> Result<String, Failure> {
    let head = "<link rel=\"stylesheet\" href=\"/page.css\">\n<script src=\"/carom.js\" defer></script>";
    page(source, Showing::default(), head)
}

/// The page as one file, which needs no server.
pub fn self_contained(source: &Source, showing: Showing) -> Result<String, Failure> {
    page(source, showing, &format!("<style>\n{STYLE}</style>\n<script>\n{SCRIPT}</script>"))
}

fn page(source: &Source, showing: Showing, head: &str) -> Result<String, Failure> {
    if World::is_snapshot(&source.text) {
        return Err(bad_input!("{}: a page opens scenes, and this is a snapshot", source.origin));
    }
    // A shared page should not reveal its author's folders.
    let file = Path::new(&source.origin).file_name().unwrap_or_default().to_string_lossy();
    // Use the world's scene: unlike the source text, it includes the rows of any CSV file.
    Ok(figure_of_scene(source.world()?.scene(), &file, showing, head, &carom_lab::english()))
}
