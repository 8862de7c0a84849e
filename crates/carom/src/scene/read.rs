//! From TOML or JSON text to a scene.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde_path_to_error::{Path, Segment, Track};

use super::check::{MOST_BALLS, ball_subject, check_format};
use super::{Place, Scene, csv};
use crate::error::Error;

/// Keys that the format sets aside for physics that this version does not have.
const RESERVED: [&str; 7] = ["table_resistance", "friction", "spin", "inertia", "peg", "rail", "ring"];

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
        let mut track = Track::new();
        read_with(text, Tracked(&mut track)).map_err(|unread| explain(unread, &track.path(), text))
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

/// What either parser has to say.
pub struct Unread {
    message: String,
    pub line: Option<usize>,
    /// JSON finds bad syntax only on reaching it, in the middle of some key.
    is_syntax: bool,
}

fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
}

/// Runs `seed` over `text`, which is JSON if it opens with a brace and TOML otherwise.
pub fn read_with<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Result<S::Value, Unread> {
    let text = text.trim_start_matches('\u{feff}');
    if is_json(text) {
        let mut source = serde_json::Deserializer::from_str(text);
        seed.deserialize(&mut source).and_then(|value| source.end().map(|()| value)).map_err(|error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned();
            Unread { message, line: Some(error.line()), is_syntax: !error.is_data() }
        })
    } else {
        toml::Deserializer::parse(text).and_then(|source| seed.deserialize(source)).map_err(|error| Unread {
            is_syntax: false,
            message: error.message().trim().replace('\n', "; "),
            line: error
                .span()
                .map(|span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1),
        })
    }
}

/// Reads a scene, and remembers the key at which that failed.
struct Tracked<'a>(&'a mut Track);

impl<'de> DeserializeSeed<'de> for Tracked<'_> {
    type Value = Scene;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Scene, D::Error> {
        Scene::deserialize(serde_path_to_error::Deserializer::new(source, self.0))
    }
}

/// The little that an error message needs from a scene that cannot be read whole.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    format: Option<u32>,
    ball: Vec<Named>,
}

#[derive(Deserialize)]
struct Named {
    name: Option<String>,
}

/// Says in a scene writer's words what a parser found wrong.
fn explain(unread: Unread, path: &Path, text: &str) -> Error {
    let outline: Outline = read_with(text, PhantomData).unwrap_or_default();
    // A newer format explains any key that is not known.
    if let Some(Err(newer)) = outline.format.map(check_format) {
        return newer;
    }
    let segments: Vec<&Segment> = path.iter().collect();
    if segments.is_empty() || unread.is_syntax {
        let line = unread.line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
        let quote = line
            .filter(|line| (1..=80).contains(&line.len()))
            .map(|line| format!(", in {:?}", line.trim_ascii()));
        let format = if is_json(text) { "JSON" } else { "TOML" };
        let message =
            format!("this is not a valid scene in {format}: {}{}", unread.message, quote.unwrap_or_default());
        return Error::bad_input(message).on_line(unread.line);
    }
    let subject = match segments[..] {
        [Segment::Map { key }, &Segment::Seq { index }, ..] if key == "ball" => {
            ball_subject(index, outline.ball.get(index).and_then(|ball| ball.name.as_deref()))
        }
        [Segment::Map { key }, Segment::Seq { index }, ..] if key == "fill" => format!("fill {index}"),
        [Segment::Map { key }, _, ..] if key == "box" => "the box".to_owned(),
        _ => "the scene".to_owned(),
    };
    let key = segments
        .iter()
        .rev()
        .find_map(|segment| if let Segment::Map { key } = segment { Some(&**key) } else { None });
    Error::bad_input(format!("{subject} {}", cause(&unread.message, key.unwrap_or_default())))
        .on_line(unread.line)
}

/// Rewords one of serde's messages, which quote the word at fault and then the allowed ones.
fn cause(message: &str, key: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let word = quoted.next().unwrap_or_default();
    let allowed: Vec<&str> = quoted.collect();
    if message.starts_with("unknown field") && RESERVED.contains(&word) {
        format!("has `{word}`, which this version of Carom does not simulate; remove it")
    } else if message.starts_with("unknown field") && is_scene_key(word) {
        format!("has `{word}`, which is a key of the whole scene; move it above the first [table]")
    } else if message.starts_with("unknown field") {
        format!("has the unknown key `{}`; {}", word.escape_debug(), suggestion(word, &allowed))
    } else if message.starts_with("unknown variant") {
        format!("has {key} {word:?}; {}", suggestion(word, &allowed))
    } else if message.starts_with("missing field") {
        format!("has no `{word}`; add one")
    } else if matches!(key, "ball" | "fill") && message.ends_with("expected a sequence") {
        format!("needs a list for `{key}`; in TOML, head each entry with [[{key}]]")
    } else {
        let plain = [
            ("f64", "a number"),
            ("u32", "a whole number"),
            ("u64", "a whole number, 0 or more"),
            ("sequence", "list"),
        ];
        let message =
            plain.iter().fold(message.to_owned(), |message, (jargon, plain)| message.replace(jargon, plain));
        format!("has a bad `{key}`: {message}")
    }
}

fn is_scene_key(word: &str) -> bool {
    serde_json::to_value(Scene::default()).is_ok_and(|scene| scene.get(word).is_some())
}

/// The one of `allowed` that `word` could be a slip for.
pub fn nearest<'a>(word: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let distance = |candidate: &str| strsim::osa_distance(&word.to_lowercase(), candidate);
    let nearest = allowed.iter().copied().min_by_key(|candidate| distance(candidate));
    nearest.filter(|nearest| distance(nearest) <= nearest.len() / 2)
}

pub fn suggestion(word: &str, allowed: &[&str]) -> String {
    match nearest(word, allowed) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of {}", allowed.join(", ")),
    }
}

/// Reads exactly two values. TOML's own reader of a fixed array would drop a third in silence.
pub fn pair<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<[T; 2], D::Error> {
    struct Pair<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Pair<T> {
        type Value = [T; 2];

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a pair such as [0, 1]")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<[T; 2], A::Error> {
            let values = Vec::<T>::deserialize(SeqAccessDeserializer::new(list))?;
            values.try_into().map_err(|values: Vec<T>| de::Error::invalid_length(values.len(), &self))
        }
    }

    source.deserialize_seq(Pair(PhantomData))
}

/// Reads a rectangle's two corners, if there is one.
pub fn corners<'de, D: Deserializer<'de>>(source: D) -> Result<Option<[[f64; 2]; 2]>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Point(#[serde(deserialize_with = "pair")] [f64; 2]);
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Corners(#[serde(deserialize_with = "pair")] [Point; 2]);
    Ok(Option::<Corners>::deserialize(source)?.map(|Corners(points)| points.map(|Point(point)| point)))
}
