//! From TOML or JSON text to a scene.

use serde::Deserialize;

use super::by_species::BySpecies;
use super::check::{ball_subject, check_format};
use super::decode::{DecodeError, decode};
use super::definition::Scene;
use super::document::{Document, Node};
use super::fill::FORMER_FILE_KEY;
use super::import::{self, read_files};
use super::keys::Kind;
use super::spelling::suggestion;
use crate::error::place::{Place, Step};
use crate::error::{Error, Warning};

/// The tables of a scene that say how to teach with it. The table of keys does not list them.
const TEACHING: [&str; 3] = ["slider", "result", "lesson"];

impl Scene {
    /// Reads and checks a scene written in TOML, or in JSON of the same shape.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let scene = Self::unchecked(text).and_then(|(scene, _)| scene.check().map(|()| scene));
        scene.map_err(|error| error.located_in(text))
    }

    /// Like [`Scene::parse`], for a scene whose fills may name files. `open` gives the text of such a
    /// file, or says why it cannot. The scene then holds the rows, and never needs the file again.
    ///
    /// ```
    /// let scene = carom::Scene::parse_with("[[fill]]\nfile = 'two.csv'", |name| {
    ///     assert_eq!(name, "two.csv");
    ///     Ok("x,y,radius\n0,0,0.1\n1,0,0.2\n".to_owned())
    /// })?;
    /// assert_eq!(carom::World::new(&scene)?.ball_count(), 2);
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn parse_with(
        text: &str,
        mut open: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Self, Error> {
        Self::parse_with_bytes(text, |name| open(name).map(String::into_bytes))
    }

    /// Like [`Scene::parse_with`], but `open` gives a file's bytes, so that it may be GSD as well as text.
    pub fn parse_with_bytes(
        text: &str,
        open: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, Error> {
        let scene = Self::unchecked(text).and_then(|(mut scene, by_species)| {
            let lines = read_files(&mut scene, &by_species, open)?;
            scene.check_with(&lines).map(|()| scene)
        });
        scene.map_err(|error| error.located_in(text))
    }

    /// Parses a scene without validating it or reading its files. Also returns each fill's tables by species.
    fn unchecked(text: &str) -> Result<(Self, Vec<BySpecies>), Error> {
        let document = Document::parse(text).map_err(|error| match name_other_format(text) {
            Some(named) => named.on_line(error.line()),
            None => error,
        })?;
        let explain = |(error, place)| explain(error, place, document.root());
        let mut scene: Self = decode(document.root()).map_err(explain)?;
        let by_species = BySpecies::of_fills(document.root()).map_err(explain)?;
        for (index, (fill, by_species)) in scene.fills.iter_mut().zip(&by_species).enumerate() {
            if fill.file.is_none() || fill.columns.is_some() {
                by_species.complete_in_place(index, fill)?;
            }
        }
        Ok((scene, by_species))
    }

    /// Lists the warnings about data in the fills' files that was not used.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.fills.iter().enumerate().flat_map(|(index, fill)| {
            fill.warnings.iter().map(move |warning| Warning(format!("fill {index}: {warning}")))
        })
    }
}

/// Returns a clearer error if `text` is in another format, such as XYZ, or is JSON that was parsed as TOML.
fn name_other_format(text: &str) -> Option<Error> {
    use import::Kind;

    let kind = Kind::of(text)?;
    let rest = match kind {
        Kind::Empty | Kind::Json | Kind::TomlScene => return None,
        Kind::CommentedJson => {
            " after a comment, and JSON has no comments; remove what stands before the `{`"
        }
        Kind::JsonList | Kind::Markup => ", and not a scene; a scene is TOML, or one object in JSON",
        Kind::LammpsDump | Kind::LammpsData | Kind::Xyz | Kind::Table => {
            ", and not a scene; write a scene with a [[fill]] whose `file` names it"
        }
    };
    Some(Error::bad_input(format!("this is {}{rest}", kind.name())))
}

/// Converts a decoding error into a message for the author of the scene.
fn explain(error: DecodeError, place: Place, root: Node) -> Error {
    if root.key("carom_snapshot").is_some() {
        return Error::bad_input("this is a snapshot, which opens only as it was saved, and not as a scene");
    }
    // If the scene's format is too new, report that instead: it is the likely cause of an unknown key.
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
        [Step::Key(key), Step::Index(index), ..] if is_list(key) => format!("{key} {index}"),
        [Step::Key(key)] if key == "bath" && matches!(error, DecodeError::MissingKey(_)) => {
            "the bath".to_owned()
        }
        [Step::Key(key), _, ..] if ["box", "bath", "lesson"].contains(&key.as_str()) => format!("the {key}"),
        [Step::Key(key), Step::Key(side), _, ..] if key == "side" => format!("side.{side}"),
        [Step::Key(key), _] if key == "side" => "[side]".to_owned(),
        _ => "the scene".to_owned(),
    };
    let keys = || {
        place.steps().iter().filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None })
    };
    let predicate =
        predicate(error, keys().next_back().unwrap_or_default(), keys().next().and_then(Kind::named));
    Error::bad_input(format!("{subject} {predicate}")).at(place)
}

/// Whether `key` holds a list of tables.
fn is_list(key: &str) -> bool {
    Kind::named(key).is_some_and(Kind::is_list) || key == "slider" || key == "result"
}

/// Returns the part of an error message that follows its subject. `key` is the innermost key on the path to the bad
/// value, and `table` is the kind that the outermost key names.
fn predicate(error: DecodeError, key: &str, table: Option<Kind>) -> String {
    match error {
        DecodeError::UnknownKey(word, allowed) => {
            let current: Vec<&str> = allowed.iter().copied().filter(|&key| key != FORMER_FILE_KEY).collect();
            unknown_key(&word, &current, table)
        }
        DecodeError::UnknownWord(word, allowed) => {
            format!("has {key} {word:?}; {}", suggestion(&word, allowed))
        }
        DecodeError::MissingKey(key) => format!("has no `{key}`; add one"),
        DecodeError::RepeatedKey(key) => format!("has `{key}` twice; remove one"),
        DecodeError::WrongType { expected, .. } if is_list(key) && expected == "a list" => {
            format!("needs a list for `{key}`; in TOML, head each entry with [[{key}]]")
        }
        DecodeError::WrongType { .. } if key == "over" => {
            "has a bad `over`: it lists the places of the pulleys, as in [[0, 2]] or [[-1, 2], [1, 2]]"
                .to_owned()
        }
        DecodeError::WrongType { found, expected } => {
            format!("has a bad `{key}`: expected {expected}, and found {found}")
        }
        DecodeError::Other(message) => format!("has a bad `{key}`: {message}"),
    }
}

/// Describes an unknown key, and says where it belongs if another table has it.
fn unknown_key(word: &str, allowed: &[&str], table: Option<Kind>) -> String {
    let is_other_number =
        |key: &&&str| key.strip_suffix('s') == Some(word) || word.strip_suffix('s') == Some(key);
    if let Some(key) = allowed.iter().find(is_other_number) {
        return format!("has the unknown key `{word}`; did you mean `{key}`?");
    }
    let has_key = |kind: Kind| kind.specs().iter().any(|spec| spec.name == word);
    if word == "restitution" && table == Some(Kind::Rod) {
        return "has `restitution`; a rod never goes slack, so remove it, or use a [[string]]".to_owned();
    }
    let advice = match (word, table) {
        ("pulley" | "pulleys", _) => {
            Some("a pulley is a point in a [[string]]'s `over`, as in over = [[0, 2]]")
        }
        ("block", _) => Some("a block is a [[ball]] with turns = false"),
        ("k", Some(Kind::Spring)) => Some("did you mean `stiffness`?"),
        ("mass", Some(Kind::Attractor)) => Some("give its `strength`, which is G × its mass"),
        _ => None,
    };
    if let Some(advice) = advice {
        return format!("has the unknown key `{word}`; {advice}");
    }
    if word == "sticky" {
        return "has `sticky`; only balls stick, so give it to a [[ball]] or a [[fill]], or to the whole scene above the first [table]".to_owned();
    }
    if has_key(Kind::Scene)
        || Kind::named(word).is_some_and(|kind| kind != Kind::Scene)
        || TEACHING.contains(&word)
    {
        return format!("has `{word}`, which is a key of the whole scene; move it above the first [table]");
    }
    let heading = |kind: &Kind| match kind {
        Kind::Side => "[side.left] or another side".to_owned(),
        _ if kind.is_list() => format!("[[{}]]", kind.key()),
        _ => format!("[{}]", kind.key()),
    };
    let homes: Vec<String> = Kind::ALL.iter().filter(|&&kind| has_key(kind)).map(heading).collect();
    if homes.is_empty() {
        return format!("has the unknown key `{}`; {}", word.escape_debug(), suggestion(word, allowed));
    }
    format!(
        "has `{word}`, which belongs under {}; here, use one of {}",
        homes.join(" or "),
        allowed.join(", ")
    )
}
