//! From TOML or JSON text to a scene.

use std::sync::Arc;

use serde::Deserialize;

use super::check::{MOST_BALLS, ball_subject, check_format};
use super::decode::{Cause, Misfit};
use super::document::{Document, Node};
use super::{Place, Scene, csv};
use crate::error::Error;
use crate::error::place::Step;

/// Keys that the format sets aside for physics that this version does not have.
const RESERVED: [&str; 7] = ["table_resistance", "friction", "spin", "inertia", "peg", "rail", "ring"];

/// The keys that hold lists of tables.
const TABLES: [&str; 5] = ["ball", "fill", "peg", "rail", "ring"];

impl Scene {
    /// Reads and checks a scene written in TOML, or in JSON of the same shape.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let scene = Self::unchecked(text).and_then(|scene| scene.check().map(|()| scene));
        scene.map_err(|error| error.located_in(text))
    }

    /// Like [`Scene::parse`], for a scene whose fills may name CSV files. `open` gives the text of such a
    /// file, or says why it cannot. The scene then holds the rows, and never needs the file again.
    ///
    /// ```
    /// let scene = carom::Scene::parse_with("[[fill]]\ncsv = 'two.csv'", |name| {
    ///     assert_eq!(name, "two.csv");
    ///     Ok("x,y,radius\n0,0,0.1\n1,0,0.2\n".to_owned())
    /// })?;
    /// assert_eq!(carom::World::new(&scene)?.ball_count(), 2);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn parse_with(text: &str, open: impl FnMut(&str) -> Result<String, String>) -> Result<Self, Error> {
        let scene = Self::unchecked(text).and_then(|mut scene| {
            let lines = scene.read_files(open)?;
            scene.check_with(&lines).map(|()| scene)
        });
        scene.map_err(|error| error.located_in(text))
    }

    fn unchecked(text: &str) -> Result<Self, Error> {
        let document = Document::parse(text)?;
        Self::deserialize(document.root()).map_err(|misfit| explain(misfit, document.root()))
    }

    /// Returns, for each fill, the line of each row of its file.
    fn read_files(
        &mut self,
        mut open: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Vec<Vec<u32>>, Error> {
        let mut lines = vec![Vec::new(); self.fills.len()];
        let mut rows = 0;
        for (index, fill) in self.fills.iter_mut().enumerate() {
            // Past the limit the check refuses the scene, and more files would only fill the memory.
            let Some(name) = fill.csv.as_ref().filter(|_| fill.columns.is_none() && rows <= MOST_BALLS)
            else {
                continue;
            };
            let table = open(name).map_err(|cause| (None, cause)).and_then(|text| csv::read(&text));
            let (columns, row_lines) = table.map_err(|(line, cause)| {
                let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
                Error::bad_input(format!("fill {index} cannot read {name:?}{line}: {cause}"))
                    .at(Place::entry("fill", index).key("csv"))
            })?;
            rows += row_lines.len();
            (fill.columns, lines[index]) = (Some(Arc::new(columns)), row_lines);
        }
        Ok(lines)
    }
}

/// Says in a scene writer's words what does not fit.
fn explain(Misfit { cause, place }: Misfit, root: Node) -> Error {
    if root.key("carom_snapshot").is_some() {
        return Error::bad_input("this is a snapshot, which opens only as it was saved, and not as a scene");
    }
    // A newer format explains any key that is not known.
    if let Some(Err(newer)) =
        root.key("format").and_then(|node| u32::deserialize(node).ok()).map(check_format)
    {
        return newer;
    }
    let subject = match place.steps() {
        [Step::Key(key), Step::Index(index), ..] if key == "ball" => {
            let name = || String::deserialize(root.key("ball")?.index(*index)?.key("name")?).ok();
            ball_subject(*index, name().as_deref())
        }
        [Step::Key(key), Step::Index(index), ..] if TABLES.contains(&&**key) => {
            format!("{key} {index}")
        }
        [Step::Key(key), _, ..] if key == "box" => "the box".to_owned(),
        _ => "the scene".to_owned(),
    };
    let key = place
        .steps()
        .iter()
        .rev()
        .find_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None });
    Error::bad_input(format!("{subject} {}", predicate(*cause, key.unwrap_or_default()))).at(place)
}

fn predicate(cause: Cause, key: &str) -> String {
    match cause {
        Cause::UnknownKey(word, _) if RESERVED.contains(&&*word) => {
            format!("has `{word}`, which this version of Carom does not simulate; remove it")
        }
        Cause::UnknownKey(word, _) if scene_keys().contains(&&*word) => {
            format!("has `{word}`, which is a key of the whole scene; move it above the first [table]")
        }
        Cause::UnknownKey(word, allowed) => {
            format!("has the unknown key `{}`; {}", word.escape_debug(), suggestion(&word, allowed))
        }
        Cause::UnknownWord(word, allowed) => format!("has {key} {word:?}; {}", suggestion(&word, allowed)),
        Cause::MissingKey(key) => format!("has no `{key}`; add one"),
        Cause::RepeatedKey => format!("has `{key}` twice; remove one"),
        Cause::Shape(_, wanted) if TABLES.contains(&key) && wanted == "a list" => {
            format!("needs a list for `{key}`; in TOML, head each entry with [[{key}]]")
        }
        Cause::Shape(found, wanted) => format!("has a bad `{key}`: expected {wanted}, and found {found}"),
        Cause::Other(message) => format!("has a bad `{key}`: {message}"),
    }
}

/// A scene lists its keys when it meets one that it does not have.
fn scene_keys() -> &'static [&'static str] {
    let misfit =
        Document::parse("unknown = 0").ok().and_then(|document| Scene::deserialize(document.root()).err());
    if let Some(Cause::UnknownKey(_, keys)) = misfit.map(|misfit| *misfit.cause) { keys } else { &[] }
}

/// The one of `allowed` that `word` could be a slip for.
pub fn nearest<'a>(word: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let distance = |candidate: &str| strsim::osa_distance(&word.to_ascii_lowercase(), candidate);
    let nearest = allowed.iter().copied().min_by_key(|candidate| distance(candidate));
    nearest.filter(|nearest| distance(nearest) <= nearest.len() / 2)
}

pub fn suggestion(word: &str, allowed: &[&str]) -> String {
    match nearest(word, allowed) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of {}", allowed.join(", ")),
    }
}
