//! Turns the fields and buttons for sliders, results and lessons into edits of a scene's text.
//!
//! A field's path is a JSON pointer. A button's path ends in `+` to add an item to a list, or in `-` to remove the item
//! that the rest of the path names.

use carom::Scene;
use carom::scene::keys::{Element, Key, Shape};
use carom_draw::Problem;
use carom_draw::Words;
use carom_draw::kit::{offered_keys, slider_key};
use carom_draw::numbers::{read_number, round_step, tidy, to_digits};
use carom_draw::quantity::{Quantity, swings};
use carom_draw::reading::{DISTANCE, Moment};
use serde_json::{Value, json};

use crate::draft::{Change, Draft};

/// The choice of `when` that stands for a time in seconds.
pub const AT_A_TIME: &str = "time";

/// The edits for what was `typed` in the field at `path`. `None` unless that is a field of a slider, a result or the lesson.
pub fn changes(
    draft: &Draft,
    path: &str,
    typed: &str,
    words: &Words,
) -> Option<Result<Vec<Change>, Problem>> {
    let steps: Vec<&str> = path.split('/').skip(1).collect();
    matches!(steps[..], ["slider" | "result" | "lesson", _, ..]).then(|| {
        let mut changes = Edit { draft, words }.of(&steps, typed)?;
        // A period is known only after a whole cycle, which the moment of the earlier quantity seldom allows.
        if let [ref owner @ .., "of"] = steps[..]
            && *draft.get(path) != typed
            && Quantity::named(typed, draft.world().scene()).is_some_and(|quantity| quantity.is("period"))
        {
            changes.extend(["when", "as"].map(|key| put(owner, key, Value::Null)));
        }
        // Remove any custom label, which would still describe the old key or quantity.
        if let [list @ ("slider" | "result"), index, "key" | "of" | "when" | "seconds" | "metres" | "as"] =
            steps[..]
            && let entry = pointer(&[list, index])
            && draft.changed(&changes).is_ok_and(|changed| changed.get(&entry) != draft.get(&entry))
        {
            changes.push(put(&[list, index], "label", Value::Null));
        }
        Ok(changes)
    })
}

struct Edit<'a> {
    draft: &'a Draft,
    words: &'a Words,
}

fn pointer(steps: &[&str]) -> String {
    steps.iter().flat_map(|step| ["/", step]).collect()
}

fn put(owner: &[&str], key: &str, value: impl Into<Value>) -> Change {
    Change::Put(format!("{}/{key}", pointer(owner)), value.into())
}

/// Like [`put`], but removes the key if `all` is an empty list or table.
fn put_all(owner: &[&str], key: &str, all: Value) -> Change {
    put(owner, key, if all == json!([]) || all == json!({}) { Value::Null } else { all })
}

impl Edit<'_> {
    fn scene(&self) -> &Scene {
        self.draft.world().scene()
    }

    fn get(&self, owner: &[&str], key: &str) -> &Value {
        self.draft.get(&format!("{}/{key}", pointer(owner)))
    }

    fn list(&self, owner: &[&str], key: &str) -> Vec<Value> {
        self.get(owner, key).as_array().cloned().unwrap_or_default()
    }

    fn of(&self, steps: &[&str], typed: &str) -> Result<Vec<Change>, Problem> {
        let number = |unit: &str| read_number(typed, unit, self.words).map(Value::from);
        let optional = |unit: &str| if typed.is_empty() { Ok(Value::Null) } else { number(unit) };
        let chosen = || Value::from(Some(typed).filter(|typed| !typed.is_empty()));
        let item = |owner: &[&str], key: &str, index: &str, new: &dyn Fn(&Value) -> Value| {
            let mut list = self.list(owner, key);
            let old = index
                .parse()
                .ok()
                .and_then(|index: usize| list.get_mut(index))
                .ok_or(Problem::new("unwritable"))?;
            *old = new(old);
            Ok::<_, Problem>(vec![put(owner, key, list)])
        };
        Ok(match *steps {
            ["lesson", "+"] => {
                let lesson = json!({ "step": [{ "predict": true, "question": [self.new_question()] }] });
                vec![Change::Put("/lesson".to_owned(), lesson)]
            }
            [ref question @ .., "choices", sign @ ("+" | "-")] => {
                let count = self.list(question, "choices").len();
                self.with_choices(
                    question,
                    if sign == "+" { count + 1 } else { count.max(3) - 1 },
                    self.get(question, "of"),
                )
            }
            ["lesson", "step", _, "set", ref rest @ ..] => self.of_set(&steps[..3], rest, typed)?,
            [ref owner @ .., list, "+"] => {
                vec![put(
                    owner,
                    &format!("{list}/{}", self.list(owner, list).len()),
                    self.new_entry(owner, list)?,
                )]
            }
            [ref owner @ .., "-"] => vec![Change::Put(pointer(owner), Value::Null)],
            [ref owner @ .., "key"] if self.get(owner, "key") == typed => Vec::new(),
            [ref owner @ .., "key"] => {
                let parameter = Key::numeric(typed, self.scene()).ok_or(Problem::about("no_value", typed))?;
                let range = (!self.get(owner, "range").is_null()).then(|| self.range_around(parameter));
                vec![put(owner, "key", typed), put(owner, "range", range), put(owner, "step", Value::Null)]
            }
            [ref owner @ .., "drawn"] => {
                let range =
                    match self.get(owner, "key").as_str().and_then(|key| Key::numeric(key, self.scene())) {
                        Some(key) if typed == "true" => self.range_around(key),
                        _ => Value::Null,
                    };
                vec![put(owner, "range", range), put(owner, "step", Value::Null)]
            }
            [ref owner @ .., key @ ("range" | "bounds"), index] => {
                let number = number("")?;
                item(owner, key, index, &|_| number.clone())?
            }
            [ref owner @ .., "choices", index] => {
                item(owner, "choices", index, &|old| self.reworded(old, typed))?
            }
            [ref owner @ .., key @ ("text" | "working")] => {
                let new = self.reworded(self.get(owner, key), typed);
                vec![put(owner, key, if typed.is_empty() { Value::Null } else { new })]
            }
            [ref question @ .., "kind"] => {
                let of =
                    Some(self.get(question, "of").clone()).filter(|of| !of.is_null() || typed == "choice");
                let of = of.unwrap_or_else(|| self.new_question()["of"].clone());
                self.with_choices(question, if typed == "choice" { 2 } else { 0 }, &of)
            }
            ["lesson", .., "of"] => {
                let question = &steps[..steps.len() - 1];
                self.with_choices(question, self.list(question, "choices").len(), &chosen())
            }
            [ref owner @ .., "when"] if typed == AT_A_TIME => vec![put(owner, "when", 1)],
            [ref owner @ .., "seconds"] => vec![put(owner, "when", number("s")?)],
            [ref owner @ .., "metres"] => {
                let when = self.get(owner, "when").as_str().and_then(Moment::split);
                let (_, ball) = when.ok_or(Problem::new("unwritable"))?;
                let metres = Some(read_number(typed, "m", self.words)?).filter(|&metres| metres > 0.0);
                vec![put(
                    owner,
                    "when",
                    format!("{DISTANCE} {} of {ball}", metres.ok_or(Problem::new("positive"))?),
                )]
            }
            [ref owner @ .., key @ ("of" | "when" | "as" | "label")] => vec![put(owner, key, chosen())],
            [ref owner @ .., key @ ("hidden" | "predict")] => {
                vec![put(owner, key, (typed == "true").then_some(true))]
            }
            [ref owner @ .., "tolerance"] => vec![put(owner, "tolerance", optional("%")?)],
            [ref owner @ .., key] => vec![put(owner, key, optional("")?)],
            [] => Vec::new(),
        })
    }

    /// Returns `old` replaced by `typed`. If `old` has several languages, only the reader's is replaced.
    fn reworded(&self, old: &Value, typed: &str) -> Value {
        let Value::Object(all) = old else { return typed.into() };
        all.clone().into_iter().chain([(self.words.get("language.code").to_owned(), typed.into())]).collect()
    }

    /// The edits that give a question `count` choices and the quantity `of`, with `bounds` or `right` to match.
    fn with_choices(&self, question: &[&str], count: usize, of: &Value) -> Vec<Change> {
        let (mut choices, mut bounds) = (self.list(question, "choices"), self.list(question, "bounds"));
        let unnamed =
            |index: usize| self.words.say("teach.choice", &[("number", &(index + 1).to_string())]).into();
        choices.extend((choices.len()..count).map(unnamed));
        choices.truncate(count);
        let last = bounds.last().and_then(Value::as_f64).unwrap_or(-1.0);
        bounds.extend((1..count).map(|more| json!(tidy(last + more as f64))));
        bounds.truncate(if of.is_null() { 0 } else { count.saturating_sub(1) });
        let right = self.get(question, "right").as_u64().unwrap_or(1).min(count as u64);
        vec![
            put(question, "of", of.clone()),
            put_all(question, "choices", choices.into()),
            put_all(question, "bounds", bounds.into()),
            put(question, "right", (of.is_null() && count > 0).then_some(right)),
        ]
    }

    /// The edits for a field of a step's `set` table. `rest` names an entry by its index in the order of the keys.
    fn of_set(&self, step: &[&str], rest: &[&str], typed: &str) -> Result<Vec<Change>, Problem> {
        let mut set = self.get(step, "set").as_object().cloned().unwrap_or_default();
        let old = rest.first().and_then(|index| set.keys().nth(index.parse().ok()?).cloned());
        let used: Vec<&str> = set.keys().map(String::as_str).collect();
        let unused = self.unused(&used).map(|parameter| parameter.text(self.scene()));
        old.iter().for_each(|old| drop(set.remove(old)));
        let own = |key: &str| Key::numeric(key, self.scene()).and_then(|found| found.number(self.scene()));
        match (rest, old) {
            (["+"], _) => set.extend([unused.map(|key| (key.clone(), json!(own(&key))))?]),
            ([_, "key"], _) if typed.is_empty() => {}
            ([_, "key"], _) => drop(set.insert(typed.to_owned(), json!(own(typed)))),
            (_, old) => set.extend([(old.unwrap_or_default(), json!(read_number(typed, "", self.words)?))]),
        }
        Ok(vec![put_all(step, "set", set.into())])
    }

    /// The first offered key that is not among `keys`. A mass is preferred, if one is left.
    fn unused(&self, keys: &[&str]) -> Result<Key, Problem> {
        let mut all = offered_keys(self.scene());
        all.retain(|&each| keys.iter().all(|key| Key::numeric(key, self.scene()) != Some(each)));
        all.iter()
            .find(|each| each.name() == "mass")
            .or(all.first())
            .copied()
            .ok_or(Problem::new("list_full"))
    }

    fn new_entry(&self, owner: &[&str], list: &str) -> Result<Value, Problem> {
        let (scene, entries) = (self.scene(), self.list(owner, list));
        let unused =
            || self.unused(&entries.iter().filter_map(|entry| entry["key"].as_str()).collect::<Vec<_>>());
        Ok(match list {
            "slider" => unused().map(
                |parameter| json!({ "key": parameter.text(scene), "range": self.range_around(parameter) }),
            )?,
            "value" => json!({ "key": unused()?.text(scene) }),
            "step" => json!({}),
            _ => self.new_question(),
        })
    }

    /// A default question: the last ball's speed after the first impact, or after a second if it may only swing. If no ball
    /// is listed, it is the temperature.
    fn new_question(&self) -> Value {
        let speeds = Quantity::offered(self.scene())
            .into_iter()
            .rfind(|each| each.ball().is_some() && each.is("speed"));
        match speeds {
            Some(speed) if swings(self.scene()) => json!({ "of": speed.key(self.scene()), "when": 1 }),
            Some(speed) => json!({ "of": speed.key(self.scene()), "when": "after 1" }),
            None => json!({ "of": "temperature", "when": 1 }),
        }
    }

    /// A default range for `parameter`: that of its slider, or else a round range that contains its present value.
    fn range_around(&self, parameter: Key) -> Value {
        let scene = self.scene();
        if let Some(slider) =
            (0..scene.sliders.len()).find(|&index| slider_key(scene, index) == Some(parameter))
        {
            return json!(scene.sliders[slider].range);
        }
        let value = parameter.number(scene).unwrap_or(0.0);
        let [low, high] = match parameter.spec().range {
            range if range.most <= 1.0 => [range.least, range.most],
            _ if parameter.element == Element::Angle => [-180.0, 180.0],
            _ if parameter.element == Element::Tilt && value < 0.0 => [-85.0, -5.0],
            _ if parameter.element == Element::Tilt => [5.0, 85.0],
            _ if parameter.spec().shape == Shape::Ends => [value - 45.0, value + 45.0],
            // A coordinate moves by a twentieth of the view.
            range if range.unit == "m" && range.least < 0.0 && parameter.name() != "amplitude" => {
                let [low, high] = self.draft.world().view();
                let reach = round_step((high[0] - low[0]) / 20.0);
                return json!([tidy(value - reach), tidy(value + reach)]);
            }
            _ if value == 0.0 => [0.0, 1.0],
            _ => [0.5 * value, 2.0 * value].map(|end| to_digits(end, 2)),
        };
        json!([low.min(high), low.max(high)])
    }
}
