//! The scene of each run.

use carom::scene::{Distribution, suggestion};
use carom::{Error, Scene, Side};
use serde_json::{Value, json};

use super::axis::{Axis, MOST_RUNS};

pub struct Grid {
    /// With every default written out.
    scene: Value,
    /// Each axis, with the JSON pointers to what it sets.
    axes: Vec<(Axis, Vec<String>)>,
    runs: usize,
}

impl Grid {
    pub fn new(scene: &Scene, axes: &[Axis]) -> Result<Self, String> {
        let runs = axes.iter().fold(1usize, |runs, axis| runs.saturating_mul(axis.values.len()));
        if runs > MOST_RUNS {
            return Err(format!("--vary: that is over the limit of {MOST_RUNS} runs; take fewer values"));
        }
        let mut grid = Self { scene: with_defaults(scene, axes), axes: Vec::new(), runs };
        for axis in axes {
            let refuse = |cause: String| format!("--vary {}: {cause}", axis.key);
            let pointers = pointers(&grid.scene, &axis.key).map_err(refuse)?;
            if pointers.iter().any(|pointer| is_overruled(&grid.scene, pointer)) {
                return Err(refuse(
                    "each ball of that fill has its own mass, so this would change nothing".to_owned(),
                ));
            }
            let sets_too = |pointer: &String| {
                pointers.iter().any(|own| is_within(own, pointer) || is_within(pointer, own))
            };
            if let Some((earlier, _)) = grid.axes.iter().find(|(_, earlier)| earlier.iter().any(sets_too)) {
                return Err(refuse(format!("`{}` sets that too; remove one", earlier.key)));
            }
            grid.axes.push((axis.clone(), pointers));
        }
        Ok(grid)
    }

    pub fn runs(&self) -> usize {
        self.runs
    }

    /// The value of each axis. The last changes fastest.
    pub fn values(&self, run: usize) -> impl Iterator<Item = &Value> {
        self.axes.iter().scan(self.runs, move |stride, (axis, _)| {
            *stride /= axis.values.len();
            Some(&axis.values[run / *stride % axis.values.len()])
        })
    }

    pub fn scene(&self, run: usize) -> Result<Scene, Error> {
        let mut scene = self.scene.clone();
        for ((_, pointers), value) in self.axes.iter().zip(self.values(run)) {
            for (index, pointer) in pointers.iter().enumerate() {
                // Only `seed` sets several, and fills with one seed would move alike.
                let value =
                    value.as_f64().map_or_else(|| value.clone(), |number| (number + index as f64).into());
                *scene.pointer_mut(pointer).expect("no axis replaces the place of another") = value;
            }
        }
        Scene::parse(&scene.to_string())
    }
}

/// A scene's JSON leaves some keys out while they have their defaults, and these can be varied too.
fn with_defaults(scene: &Scene, axes: &[Axis]) -> Value {
    let add = |table: &mut Value, defaults: &Value| {
        for (key, default) in defaults.as_object().into_iter().flatten() {
            if table.get(key).is_none() {
                table[key] = default.clone();
            }
        }
    };
    let is_varied = |table: &str| axes.iter().any(|axis| axis.key.split('.').next() == Some(table));
    let mut scene = scene.clone();
    // A table for a side would forbid the box to wrap there, so only a sweep that names one gets it.
    for side in [Side::Left, Side::Right, Side::Floor, Side::Ceiling] {
        if axes.iter().any(|axis| axis.key.starts_with(&format!("side.{}", side.name()))) {
            scene.side.entry(side);
        }
    }
    if is_varied("bath") && !scene.balls.iter().any(|ball| ball.name.as_deref() == Some("bath")) {
        scene.bath.get_or_insert_default();
    }
    let mut scene = serde_json::to_value(scene).expect("a scene has only lists, numbers and text");
    add(&mut scene, &json!({ "sticky": false, "rolling_resistance": 0, "spin_resistance": 0, "seed": 0 }));
    add(&mut scene, &json!({ "string": [], "rod": [], "burst": [], "arc": [], "change": [] }));
    add(&mut scene["box"], &json!({ "periodic_x": false, "periodic_y": false }));
    let of_an_obstacle = json!({ "solid": true, "rolling_resistance": null });
    let lists = [
        ("ball", json!({ "sticky": null, "rolling_resistance": null })),
        (
            "fill",
            json!({ "sticky": null, "rolling_resistance": null, "distribution": Distribution::default() }),
        ),
    ];
    for (list, defaults) in
        lists.into_iter().chain(["peg", "rail", "ring", "arc"].map(|list| (list, of_an_obstacle.clone())))
    {
        scene[list].as_array_mut().into_iter().flatten().for_each(|entry| add(entry, &defaults));
    }
    scene
}

/// Whether `pointer` leads to the mass of a fill whose rows have masses.
fn is_overruled(scene: &Value, pointer: &str) -> bool {
    pointer.strip_suffix("/mass").is_some_and(|fill| scene.pointer(&format!("{fill}/columns/mass")).is_some())
}

fn is_within(inner: &str, outer: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn pointers(scene: &Value, key: &str) -> Result<Vec<String>, String> {
    if key != "seed" {
        // A ball may be named as a key is, such as `rod`. The key wins if it has parts of its own.
        let first = &scene[key.split('.').next().unwrap_or_default()];
        let is_scene_key = first.is_object() || first.get(0).is_some();
        let from_ball = named(&scene["ball"], key).filter(|_| !is_scene_key);
        let key = from_ball.map_or(key.to_owned(), |(index, rest)| format!("ball.{index}.{rest}"));
        return pointer(scene, &key).map(|pointer| vec![pointer]);
    }
    let fills = scene["fill"].as_array().into_iter().flatten().enumerate();
    let seeded = fills.filter(|(_, fill)| fill["columns"].is_null());
    let mut pointers: Vec<String> = seeded.map(|(index, _)| format!("/fill/{index}/seed")).collect();
    let may_be_heated =
        ["side", "bath"].iter().any(|&table| scene[table].is_object()) || scene["change"].get(0).is_some();
    pointers.extend(may_be_heated.then(|| "/seed".to_owned()));
    if pointers.is_empty() {
        Err("the scene has no fill that takes a seed, and nothing that heats it".to_owned())
    } else {
        Ok(pointers)
    }
}

/// The entry of `list` whose name and a dot begin `key`, and the rest of the key. A name may hold dots.
fn named<'k>(list: &Value, key: &'k str) -> Option<(usize, &'k str)> {
    let rest = |entry: &Value| key.strip_prefix(entry["name"].as_str()?)?.strip_prefix('.');
    let entries = list.as_array()?.iter().enumerate();
    entries.filter_map(|(index, entry)| Some((index, rest(entry)?))).min_by_key(|(_, rest)| rest.len())
}

fn pointer(node: &Value, key: &str) -> Result<String, String> {
    let (step, rest) = key.split_once('.').unwrap_or((key, ""));
    let (step, child) = match node {
        _ if key.is_empty() && is_single(node) => return Ok(String::new()),
        // The keys that a change sets have dots in them.
        Value::Object(table) if key.contains('.') && table.get(key).is_some_and(is_single) => {
            return Ok(format!("/{key}"));
        }
        Value::Object(table) => {
            let child = table.get(step).ok_or_else(|| unknown(step, table.keys()))?;
            (step.to_owned(), child)
        }
        Value::Array(list) => {
            let is_pair = list.len() == 2 && list[0].is_number();
            let index = ["x", "y"].iter().position(|axis| is_pair && *axis == step).or(step.parse().ok());
            if let (None, Some((index, rest))) = (index, named(node, key)) {
                return pointer(node, &format!("{index}.{rest}"));
            }
            let index = index.filter(|&index| index < list.len()).ok_or_else(|| match list.len() {
                0 => "the scene has none of those".to_owned(),
                _ if is_pair => "choose its x or its y, as in `gravity.y`".to_owned(),
                length => {
                    format!("choose an entry by its number, from 0 to {}, as in `fill.0.speed`", length - 1)
                }
            })?;
            (index.to_string(), &list[index])
        }
        _ => return Err(format!("that is one value, or is not set, so it has no `{step}`")),
    };
    // A fill's radius is held as a range, and may be set to one number.
    if step == "radius" && rest.is_empty() {
        return Ok("/radius".to_owned());
    }
    Ok(format!("/{step}{}", pointer(child, rest)?))
}

fn is_single(node: &Value) -> bool {
    !node.is_object() && !node.is_array()
}

/// Says that `word` is none of `known`.
pub fn unknown<'a>(word: &str, known: impl Iterator<Item = &'a String>) -> String {
    let known: Vec<&str> = known.map(String::as_str).collect();
    if word.is_empty() {
        format!("add a dot and one of {}", known.join(", "))
    } else {
        format!("there is no `{word}`; {}", suggestion(word, &known))
    }
}
