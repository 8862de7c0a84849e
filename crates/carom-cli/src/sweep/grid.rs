//! The grid of a sweep: every combination of the axes' values, and the scene for each.

use carom::Scene;
use carom::scene::keys::{Element, Key, Kind, Shape};
use serde_json::Value;

use super::axis::{Axis, MOST_RUNS};

pub struct Grid {
    scene: Scene,
    /// Each axis, with the keys that it sets. Only `seed` sets more than one.
    axes: Vec<(Axis, Vec<Key>)>,
    pub runs: usize,
}

impl Grid {
    pub fn new(scene: &Scene, axes: &[Axis]) -> Result<Self, String> {
        let runs = axes.iter().fold(1usize, |runs, axis| runs.saturating_mul(axis.values.len()));
        if runs > MOST_RUNS {
            return Err(format!("--vary: that is over the limit of {MOST_RUNS} runs; take fewer values"));
        }
        let mut grid = Self { scene: scene.clone(), axes: Vec::new(), runs };
        for axis in axes {
            let keys = grid.keys_for(axis, axes).map_err(|cause| format!("--vary {}: {cause}", axis.key))?;
            grid.axes.push((axis.clone(), keys));
        }
        Ok(grid)
    }

    /// Returns each axis's value in run number `run`. The last axis changes fastest.
    pub fn values(&self, run: usize) -> impl Iterator<Item = &Value> {
        self.axes.iter().scan(self.runs, move |stride, (axis, _)| {
            *stride /= axis.values.len();
            Some(&axis.values[run / *stride % axis.values.len()])
        })
    }

    /// Returns the scene for run number `run`. The scene is not validated yet.
    pub fn scene(&self, run: usize) -> Scene {
        let mut settings = Vec::new();
        for ((_, keys), value) in self.axes.iter().zip(self.values(run)) {
            // Fills with one seed would move alike, so each further key gets the next number.
            let nth =
                |index: usize| value.as_f64().map_or(value.clone(), |first| (first + index as f64).into());
            settings.extend(keys.iter().enumerate().map(|(index, &key)| (key, nth(index))));
        }
        // Set angles and lengths last: an angle needs the speed first, and a joint's length needs its ends.
        settings.sort_by_key(|(key, _)| matches!(key.name(), "angle" | "length"));
        let mut scene = self.scene.clone();
        for (key, value) in settings {
            // The values were checked earlier. This fails only on a point that another axis replaced by a ball's name.
            _ = key.set(&mut scene, value);
        }
        scene
    }

    /// Returns the keys that `axis`, one of `axes`, sets. An error says why the axis cannot be varied.
    fn keys_for(&self, axis: &Axis, axes: &[Axis]) -> Result<Vec<Key>, String> {
        let scene = &self.scene;
        let keys = if axis.key == "seed" { seeds(scene, axes)? } else { vec![Key::parse(&axis.key, scene)?] };
        for (earlier, its_keys) in &self.axes {
            if its_keys.iter().any(|other| keys.iter().any(|key| key.overlaps(*other))) {
                return Err(format!("`{}` sets that too; remove one", earlier.key));
            }
        }
        let key = keys[0];
        require_effect(key, scene, axes)?;
        let mut trial = scene.clone();
        for value in &axis.values {
            key.set(&mut trial, value.clone())
                .map_err(|expected| format!("it takes {expected}, and not {value}"))?;
        }
        Ok(keys)
    }
}

/// Refuses a key that holds several numbers, or that would change nothing.
fn require_effect(key: Key, scene: &Scene, axes: &[Axis]) -> Result<(), String> {
    let has_several =
        matches!(key.spec().shape, Shape::Vector | Shape::Velocity | Shape::Ends | Shape::Points);
    if has_several && key.element == Element::Whole {
        let example = Key::all_of(key.part, scene).into_iter().find(|piece| piece.overlaps(key));
        let example = example.ok_or("the scene must give it a value first")?.text(scene);
        return Err(format!("choose its x or its y, as in `{example}`"));
    }
    let columns = || scene.fills[key.part.index].columns.as_ref();
    if (key.part.kind, key.name()) == (Kind::Fill, "mass")
        && columns().is_some_and(|own| !own.mass.is_empty())
    {
        return Err("each ball of that fill has its own mass, so this would change nothing".to_owned());
    }
    if key.element == Element::Angle {
        let speed = Key::within(key.part, "speed", scene)?;
        let is_varied = axes.iter().any(|axis| Key::parse(&axis.key, scene) == Ok(speed));
        if speed.number(scene) == Some(0.0) && !is_varied {
            return Err("that ball is at rest, and so has no direction; give it a speed".to_owned());
        }
    }
    Ok(())
}

/// The keys that `seed` sets: the seed of each random fill, then the scene's own if anything may heat the balls.
fn seeds(scene: &Scene, axes: &[Axis]) -> Result<Vec<Key>, String> {
    let mut parts: Vec<_> =
        Kind::Fill.parts(scene).filter(|fill| scene.fills[fill.index].columns.is_none()).collect();
    let varies_heat = axes.iter().any(|axis| axis.key.starts_with("side.") || axis.key.starts_with("bath."));
    if varies_heat || scene.side != Default::default() || scene.bath.is_some() || !scene.changes.is_empty() {
        parts.push(Kind::Scene.at(0));
    }
    if parts.is_empty() {
        return Err("the scene has no fill that takes a seed, and nothing that heats it".to_owned());
    }
    parts.into_iter().map(|part| Key::within(part, "seed", scene)).collect()
}
