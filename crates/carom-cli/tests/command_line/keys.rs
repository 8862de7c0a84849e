//! Takes every key of a scene through everything that uses keys. The list of keys comes from the schema, which is
//! derived from the structs, so a field that has no row in the table of keys fails here too.

use std::collections::BTreeSet;

use carom::scene::keys::{Element, Key, Kind, Shape};
use carom::summary::Summary;
use carom::{Scene, World};
use carom_draw::kit::settings;
use carom_draw::{Playback, Words};
use carom_lab::{Draft, Editor, Lesson, Results, Visibility, english};
use serde_json::{Value, json};

use crate::Folder;

/// A part of every kind. Each optional number is set somewhere, and each number can be raised a little somewhere.
const EVERYTHING: &str = "view = [[-1, -1], [11, 11]]
follow = 'A'
box = { left = 0, right = 10, floor = 0, ceiling = 10 }
side.left = { mass = 2, temperature = 1 }
side.right = { amplitude = 0.1, frequency = 1 }
bath = { temperature = 1, rate = 1 }
ball = [
  { name = 'A', position = [2, 2], velocity = [1, 1], radius = 0.2 },
  { name = 'B', position = [4, 2], radius = 0.2 },
]
fill = [
  { count = 3, radius = [0.1, 0.2], region = [[1, 8], [9, 9.5]], species = 'grains', speed = 1 },
  { count = 2, radius = 0.1, region = [[4, 6.8], [7, 7.6]], kelvin = 300 },
]
peg = [{ position = [8, 1], radius = 0.3, pivot = [8, 1] }]
rail = [{ points = [[1, 6], [3, 6]], pivot = [2, 6] }]
ring = [{ position = [6, 6], radius = 0.5, pivot = [6, 6] }]
arc = [{ position = [8, 4], radius = 0.5, degrees = [10, 90], pivot = [8, 4] }]
pair = [{ between = ['grains', 'rail 0'], friction = 0.5 }]
string = [{ ball = 'A', to = [3, 4], over = [[2, 4]] }]
rod = [{ ball = 'B', to = [4, 4] }]
spring = [{ ball = 'A', to = [1, 3], stiffness = 2 }]
attractor = [{ position = [5, 5], strength = 1 }]
burst = [{ time = 0.1, balls = ['A', 'B'], energy = 1 }]
source = [
  { position = [6, 1], radius = [0.1, 0.2], rate = 1, count = 2, velocity = [1, 1] },
  { region = [[5, 2.5], [6.5, 3.5]], radius = 0.1, rate = 1 },
]
sink = [{ region = [[8, 6], [9, 7]] }, { position = [1, 7], radius = 0.3 }]
gate = [{ points = [[7, 2], [9, 2]] }]
change = [{ time = 0.1, set = { 'rail.0.friction' = 0.3 } }]
";

/// Shear and growth go with little else.
const DEFORMED: &str = "shear = 0.5
growth = 0.125
box = { left = 0, right = 4, floor = 0, ceiling = 4, periodic = true }
fill = [{ count = 16, radius = 0.3, speed = 1 }]
change = [{ time = 0.1, set = { 'friction' = 0.3 } }]
";

/// The text of the scene in which `key` is tried.
fn text_for(key: Key) -> &'static str {
    if ["shear", "growth"].contains(&key.name()) { DEFORMED } else { EVERYTHING }
}

fn scene(key: Key) -> Scene {
    Scene::parse(text_for(key)).unwrap()
}

fn editor(text: &str) -> Editor {
    Editor::new(Draft::read(text).unwrap())
}

fn languages() -> Vec<Words> {
    let entries = |name: &str, code: &str| {
        let json =
            std::fs::read_to_string(format!("{}/../{name}/words/{code}.json", env!("CARGO_MANIFEST_DIR")));
        serde_json::from_str::<std::collections::BTreeMap<String, String>>(&json.unwrap()).unwrap()
    };
    ["de", "es", "en"]
        .map(|code| Words::new(entries("carom-draw", code)).with(entries("carom-lab", code)))
        .into()
}

/// A number a little above the key's, and the scene that has it, if that scene starts.
fn raised(key: Key) -> Option<(f64, Scene)> {
    let (mut scene, step) = (scene(key), if key.spec().shape == Shape::Whole { 1.0 } else { 0.03125 });
    let old = key.number(&scene)?;
    let number = if old + step <= key.spec().range.most { old + step } else { old - step };
    key.set_number(&mut scene, number);
    World::new(&scene).ok().map(|_| (number, scene))
}

/// One key for each piece of each row, such as the x of a ball's velocity. A numeric one can be [`raised`].
fn every_key() -> Vec<Key> {
    let (scene, mut keys) = (Scene::parse(EVERYTHING).unwrap(), Vec::<Key>::new());
    for &kind in Kind::ALL {
        for key in kind.parts(&scene).flat_map(|part| Key::all_of(part, &scene)) {
            let is_known =
                keys.iter().any(|known| known.part.kind == kind && known.tail(&scene) == key.tail(&scene));
            if !is_known && (!is_numeric(key) || raised(key).is_some()) {
                keys.push(key);
            }
        }
        for spec in kind.specs().iter().filter(|spec| spec.shape != Shape::FileOnly) {
            let has_row = |key: &Key| key.part.kind == kind && key.spec().name == spec.name;
            assert!(keys.iter().any(has_row), "give {kind:?} a usable `{}` in the test's scene", spec.name);
        }
    }
    keys
}

fn is_numeric(key: Key) -> bool {
    key.element != Element::Whole
        || matches!(key.spec().shape, Shape::Number | Shape::Whole | Shape::Interval)
}

fn numeric_keys() -> Vec<(Key, String, f64, Scene)> {
    let with_number =
        |key: Key| raised(key).map(|(number, after)| (key, key.text(&scene(key)), number, after));
    every_key().into_iter().filter(|&key| is_numeric(key)).filter_map(with_number).collect()
}

#[track_caller]
fn assert_has(key: Key, scene: &Scene, number: f64) {
    let found = key.number(scene);
    assert!(found.is_some_and(|found| (found - number).abs() < 1e-9), "{}: {found:?}", key.text(scene));
}

#[test]
fn the_table_has_a_row_for_each_key_of_the_schema_and_the_schema_has_its_limits() {
    let schema = Scene::json_schema();
    for &kind in Kind::ALL {
        let table = if kind == Kind::Scene { &schema } else { &schema["definitions"][kind.type_name()] };
        let mut rows: BTreeSet<&str> = kind.specs().iter().map(|spec| spec.name).collect();
        if kind == Kind::Scene {
            rows.extend(Kind::ALL[1..].iter().map(|kind| kind.key()));
            rows.extend(["$schema", "label", "slider", "result", "lesson"]);
        }
        assert_eq!(rows, table["properties"].as_object().unwrap().keys().map(String::as_str).collect());
        for spec in kind.specs() {
            let property = table["properties"][spec.name].to_string();
            let limit = format!("\"maximum\":{}", json!(spec.range.most));
            assert!(!property.contains("\"number\"") || property.contains(&limit), "{kind:?}: {property}");
        }
    }
}

#[test]
fn each_number_past_its_limits_is_refused_at_its_key() {
    for (key, text, ..) in numeric_keys() {
        let range = key.spec().range;
        if key.is_derived() || matches!(key.spec().shape, Shape::Whole | Shape::Settings) {
            continue;
        }
        for number in [range.least - range.least.abs() - 1.0, 2.0 * range.most, f64::NAN] {
            let mut scene = scene(key);
            key.set_number(&mut scene, number);
            let error = World::new(&scene).expect_err(&text);
            assert_eq!(error.pointer(), Some(key.part.path(key.spec().name)), "{text} = {number}: {error}");
        }
    }
}

#[test]
fn each_key_has_a_field_with_a_label_in_every_language_and_takes_what_is_typed() {
    for key in every_key() {
        let mut editor = editor(text_for(key));
        editor.select(Some(key.part));
        let stem = match key.name() {
            "solid" if key.part.kind != Kind::Pair => "door",
            "balls" => "member",
            name => name,
        };
        let mut paths = Vec::new();
        for words in languages() {
            let sections = [editor.part_form(&words), editor.world_form(&words)].concat();
            let fields = sections.into_iter().flat_map(|section| section.fields);
            let fields: Vec<_> =
                fields.filter(|field| field.path.starts_with(&key.part.path(stem))).collect();
            assert!(!fields.is_empty(), "{key:?} has no field");
            assert!(fields.iter().all(|field| !field.label.is_empty() && !field.label.contains("key.")));
            paths = fields.into_iter().map(|field| field.path).collect();
        }
        if let Some((number, _)) = raised(key).filter(|_| is_numeric(key)) {
            let names_key = |path: &&String| Key::parse(&path[1..].replace('/', "."), &scene(key)) == Ok(key);
            let path = paths.iter().find(names_key).unwrap_or_else(|| panic!("{key:?} has no field"));
            editor.set(path, &number.to_string(), &english()).unwrap_or_else(|why| panic!("{path}: {why:?}"));
            assert_has(key, editor.draft().world().scene(), number);
        }
    }
}

#[test]
fn each_number_can_be_a_slider_a_result_and_a_value_of_a_lesson() {
    for (key, text, number, _) in numeric_keys() {
        let teaching = format!(
            "slider = [{{ key = '{text}', range = [{number}, {}] }}]
             result = [{{ of = '{text}', when = 'start' }}]
             lesson = {{ value = [{{ key = '{text}' }}], step = [{{ question = [{{ of = 'time' }}] }}] }}",
            number + 1.0
        );
        let mut editor = editor(&format!("{}{teaching}", text_for(key)));
        editor.slide(0, number).unwrap_or_else(|why| panic!("{text}: {why:?}"));
        let world = editor.draft().world();
        assert_has(key, world.scene(), number);
        for words in languages() {
            let slider = settings(world.scene(), &words).remove(0);
            assert!(slider.range.is_some() && !slider.label.contains("key."), "{text}: {slider:?}");
        }
        let results =
            Results::default().list(&Playback::new(world.clone()), &Visibility::ALL, None, &english());
        assert!(results[0].text.ends_with(key.unit), "{text}: {}", results[0].text);
        assert!(
            results[0].text.starts_with(|letter: char| letter.is_ascii_digit() || letter == '−'),
            "{text}"
        );
        Lesson::of(world.scene()).unwrap_or_else(|why| panic!("{text}: {why:?}"));
    }
}

#[test]
fn each_key_can_be_swept() {
    for key in every_key() {
        let folder = Folder::new().with("s.toml", text_for(key));
        let (before, text) = (scene(key), key.text(&scene(key)));
        let (values, after) = match (raised(key), key.get(&before), key.spec().shape) {
            // In a sweep, `seed` is the fills' seed too.
            _ if text == "seed" => continue,
            (Some((number, after)), ..) if is_numeric(key) => (vec![json!(number)], after),
            (_, Value::Array(_), _) => continue,
            (_, _, Shape::Choice(words)) => (words.iter().map(|word| json!(word)).collect(), before),
            (_, Value::Null, Shape::Flag) => (vec![json!(false)], before),
            (_, Value::Null, _) => (vec![json!("red")], before),
            (_, value, _) => (vec![value], before),
        };
        let list: Vec<String> = values.iter().map(|value| value.to_string().replace('"', "")).collect();
        folder
            .pipe("", &format!("sweep s.toml --vary {text}={} --until 0.2 --out {text}.csv", list.join(",")));
        let rows = folder.rows(&format!("{text}.csv"));
        assert!(
            rows.len() == values.len() && rows.iter().all(|row| row["error"].is_empty()),
            "{text}: {rows:?}"
        );
        if is_numeric(key) {
            let mut world = World::new(&after).unwrap();
            world.advance_to(0.2).unwrap();
            assert_eq!(rows[0]["digest"], Summary::of(&world).digest, "{text}");
        }
    }
}

#[test]
fn a_key_changes_in_a_run_exactly_if_its_row_says_so() {
    for (key, text, number, _) in numeric_keys() {
        let mut world = World::new(&scene(key)).unwrap();
        world.advance_to(0.05).unwrap();
        let (earlier, _) = text_for(key).rsplit_once("set = ").unwrap();
        let timed = format!("{earlier}set = {{ '{text}' = {number} }} }}]");
        let outcomes = [world.set(&text, number), Scene::parse(&timed).map(drop)];
        if key.spec().can_change {
            assert_eq!((outcomes, world.get(&text)), ([Ok(()), Ok(())], Some(number.into())), "{text}");
        } else {
            let is_refused = |error: carom::Error| error.message().contains("cannot change in a run");
            assert!(outcomes.into_iter().all(|outcome| outcome.is_err_and(is_refused)), "{text}");
        }
    }
}

#[test]
fn each_key_of_a_slider_follows_its_part_when_an_earlier_one_is_deleted() {
    for (key, text, ..) in numeric_keys() {
        let (kind, mut scene) = (key.part.kind, json!(scene(key)));
        if !kind.is_list() || matches!(kind, Kind::Ball | Kind::Pair | Kind::Change) {
            continue;
        }
        let list = scene[kind.key()].as_array_mut().unwrap();
        list.insert(0, list[0].clone());
        let [place, later] = [0, 1].map(|shift| format!(".{}.", key.part.index + shift));
        scene["slider"] = json!([{ "key": text.replacen(&place, &later, 1), "range": [0, 1] }]);
        let mut editor = editor(&scene.to_string());
        editor.select(Some(kind.at(0)));
        editor.remove().unwrap_or_else(|why| panic!("{text}: {why:?}"));
        assert_eq!(editor.draft().world().scene().sliders[0].key, text);
    }
}
