//! Writes SMIL, the animation elements of SVG.

use glam::DVec2;

use super::track::{Segment, Track};
use crate::builder::PictureBuilder;
use crate::ink::Theme;
use crate::svg::{self, pixels, rounded};

/// Writes the parts of an animation that shows the run from `start` to `end`, in a loop of `seconds`.
#[derive(Clone, Copy)]
pub struct Smil {
    pub start: f64,
    pub end: f64,
    pub seconds: f64,
    pub theme: Theme,
    pub size: DVec2,
}

impl Smil {
    /// Returns the SVG elements of the static picture that `draw` makes.
    pub fn still(self, draw: impl FnOnce(&mut PictureBuilder)) -> String {
        let mut builder = PictureBuilder::new(self.size);
        draw(&mut builder);
        svg::elements(&builder.finish(), self.theme)
    }

    /// Shows `markup` only between the two times.
    pub fn during(self, [from, until]: [f64; 2], markup: String) -> String {
        let Self { start, end, .. } = self;
        let mut keys = vec![(start, if from > start || until <= start { "hidden" } else { "visible" })];
        if from > start {
            keys.push((from, "visible"));
        }
        if start < until && until < end {
            keys.push((until, "hidden"));
        }
        if keys[..] == [(start, "visible")] {
            return markup;
        }
        let changes = self.switches("visibility", keys.iter().map(|&(time, value)| (time, value.to_owned())));
        format!("<g visibility=\"{}\">{changes}\n{markup}</g>\n", keys[0].1)
    }

    /// Like [`Smil::during`], for `markup` whose parts may have a visibility of their own, which would override this one.
    pub fn only_during(self, [from, until]: [f64; 2], markup: String) -> String {
        let mut keys = vec![(self.start, if from > self.start { "none" } else { "inline" })];
        if from > self.start {
            keys.push((from, "inline"));
        }
        if until <= self.end {
            keys.push((until, "none"));
        }
        if keys.len() == 1 {
            return markup;
        }
        let changes = self.switches("display", keys.iter().map(|&(time, value)| (time, value.to_owned())));
        format!("<g display=\"{}\">{changes}\n{markup}</g>\n", keys[0].1)
    }

    /// Gives an `attribute` the value of each key from that key's time on.
    pub fn switches(self, attribute: &str, keys: impl Iterator<Item = (f64, String)>) -> String {
        self.looping(&format!("animate attributeName=\"{attribute}\" calcMode=\"discrete\""), keys)
    }

    /// Gives an element the rotation of each key from that key's time on.
    pub fn turns(self, keys: impl Iterator<Item = (f64, String)>) -> String {
        self.looping(
            "animateTransform attributeName=\"transform\" type=\"rotate\" calcMode=\"discrete\"",
            keys,
        )
    }

    /// Writes an `element` that interpolates linearly between `keys`. The value is constant before and after them.
    pub fn glides(self, element: &str, keys: impl Iterator<Item = (f64, String)>) -> String {
        let mut keys: Vec<_> = keys.collect();
        if keys[0].0 > self.start {
            keys.insert(0, (self.start, keys[0].1.clone()));
        }
        if let Some((_, value)) = keys.last().filter(|last| last.0 < self.end) {
            keys.push((self.end, value.clone()));
        }
        self.looping(element, keys.into_iter())
    }

    /// Moves an element along one `axis` of the picture, by as much as `track` has moved since its start.
    pub fn translation(self, track: &Track, axis: usize) -> String {
        self.transform(track, "translate", |shift| format!("{}{shift}", ["", "0 "][axis]))
    }

    /// Turns an element about `pivot`, by as much as `track` has turned since its start.
    pub fn rotation(self, track: &Track, pivot: DVec2) -> String {
        self.transform(track, "rotate", |angle| format!("{angle} {} {}", pivot.x, pivot.y))
    }

    fn transform(self, track: &Track, kind: &str, value: impl Fn(f64) -> String) -> String {
        let keys = track.keys(self.end);
        let values = keys.iter().map(|key| (key.time, value(pixels(key.position - keys[0].position))));
        let splines: Vec<String> = keys.windows(2).map(|pair| spline(pair[0], pair[1].time)).collect();
        format!(
            "<animateTransform attributeName=\"transform\" type=\"{kind}\" additive=\"sum\" dur=\"{}s\" \
             repeatCount=\"indefinite\" calcMode=\"spline\" {} keySplines=\"{}\"/>\n",
            self.seconds,
            self.key_attributes(values),
            splines.join(";"),
        )
    }

    fn looping(self, element: &str, keys: impl Iterator<Item = (f64, String)>) -> String {
        let (seconds, keys) = (self.seconds, self.key_attributes(keys));
        format!("<{element} dur=\"{seconds}s\" repeatCount=\"indefinite\" {keys}/>")
    }

    fn key_attributes(self, keys: impl Iterator<Item = (f64, String)>) -> String {
        let share = |time: f64| rounded((time - self.start) / (self.end - self.start), 1e8).to_string();
        let (times, values): (Vec<_>, Vec<_>) = keys.map(|(time, value)| (share(time), value)).unzip();
        format!("values=\"{}\" keyTimes=\"{}\"", values.join(";"), times.join(";"))
    }
}

/// The control points of the key spline along which the distance covered is the right quadratic in time.
fn spline(from: Segment, until: f64) -> String {
    let speeds = from.velocity + from.at(until).velocity;
    if from.acceleration == 0.0 || speeds == 0.0 {
        return "0 0 1 1".to_owned();
    }
    let first = (2.0 / 3.0 * from.velocity / speeds).clamp(0.0, 2.0 / 3.0);
    format!(".3333 {} .6667 {}", rounded(first, 1e4), rounded(first + 1.0 / 3.0, 1e4))
}
