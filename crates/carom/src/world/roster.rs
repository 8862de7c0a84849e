use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::model::{Body, BodyMaterial, Indices};
use crate::scene::keys::{Kind, Part, require_part};
use crate::scene::{Ball, Place, Scene, Species};
use crate::snapshot::format::SavedChanges;

/// The most ball names that one message lists.
const MOST_NAMES: usize = 6;

/// Holds the scene that a world started from, and maps each ball's index to the entry that created the ball. That entry
/// gives the ball's name, colour, species and material.
///
/// A ball's *label* counts the balls that came before it, whether or not they are still there.
#[derive(Clone, Debug)]
pub struct Roster {
    pub scene: Scene,
    pub view: [[f64; 2]; 2],
    added: Vec<Ball>,
    labels: Indices,
    /// The label of each ball that has a name. It is built when it is first needed.
    names: OnceLock<BTreeMap<String, usize>>,
    /// For each fill, one more than the label of its last ball.
    fill_ends: Vec<usize>,
    /// The colour of each listed ball, then of each fill, and then of each added ball.
    colors: Vec<Option<[u8; 4]>>,
    pub species: Species,
}

/// The entry that created a ball: a single ball, or a fill.
enum Entry<'a> {
    Ball(&'a Ball),
    /// The fill's index, and the ball's row in it.
    Fill(usize, usize),
}

impl Roster {
    pub fn new(scene: Scene, view: [[f64; 2]; 2]) -> Self {
        let fill_ends = scene.fills.iter().scan(scene.balls.len(), |end, fill| {
            *end += fill.ball_count();
            Some(*end)
        });
        let colors = scene.balls.iter().map(|ball| channels(&ball.color));
        let colors = colors.chain(scene.fills.iter().map(|fill| channels(&fill.color))).collect();
        let (fill_ends, species) = (fill_ends.collect(), Species::new(&scene));
        let (added, labels, names) = Default::default();
        Self { scene, view, added, labels, names, fill_ends, colors, species }
    }

    /// Which balls have been added and removed, for a snapshot.
    pub fn changes(&self) -> SavedChanges {
        let labels =
            (self.labels.removed() > 0).then(|| (0..self.count()).map(|ball| self.label(ball)).collect());
        SavedChanges { added: self.added.clone(), labels }
    }

    /// Applies a snapshot's added and removed balls. Returns `None` if they are invalid, or do not leave `count` balls.
    pub fn with_changes(mut self, changes: SavedChanges, count: usize) -> Option<Self> {
        // Check against a scene without a box, since the sides may have been anywhere when a ball was added.
        let open = Scene::default();
        for ball in changes.added {
            open.check_newcomer(&ball, 0, 0).ok()?;
            self.add(ball);
        }
        if let Some(labels) = changes.labels {
            let mut kept = labels.into_iter().peekable();
            for label in 0..self.next_label() {
                if kept.next_if_eq(&label).is_none() {
                    self.labels.remove(label);
                }
            }
            if kept.next().is_some() {
                return None;
            }
        }
        (self.count() == count).then_some(self)
    }

    fn count(&self) -> usize {
        self.next_label() - self.labels.removed()
    }

    pub fn next_label(&self) -> usize {
        self.first_added() + self.added.len()
    }

    fn first_added(&self) -> usize {
        self.fill_ends.last().copied().unwrap_or(self.scene.balls.len())
    }

    pub fn add(&mut self, ball: Ball) {
        let label = self.next_label();
        if let (Some(name), Some(names)) = (&ball.name, self.names.get_mut()) {
            names.insert(name.clone(), label);
        }
        self.colors.push(channels(&ball.color));
        self.species.add_ball(&ball);
        self.added.push(ball);
    }

    pub fn remove(&mut self, ball: usize) {
        if let (Some(name), Some(names)) = (self.given_name(ball).map(str::to_owned), self.names.get_mut()) {
            names.remove(&name);
        }
        self.labels.remove(self.label(ball));
    }

    fn label(&self, ball: usize) -> usize {
        self.labels.handle_of(ball)
    }

    /// The entry that made a ball, and the position of its colour in `colors`.
    fn entry(&self, ball: usize) -> Option<(Entry<'_>, usize)> {
        let (label, listed) = (self.label(ball), self.scene.balls.len());
        if label < listed {
            return Some((Entry::Ball(&self.scene.balls[label]), label));
        }
        let fill = self.fill_ends.partition_point(|&end| end <= label);
        let Some(added) = label.checked_sub(self.first_added()) else {
            let row = label + self.scene.fills[fill].ball_count() - self.fill_ends[fill];
            return Some((Entry::Fill(fill, row), listed + fill));
        };
        Some((Entry::Ball(self.added.get(added)?), listed + fill + added))
    }

    pub fn name(&self, body: Body) -> Cow<'_, str> {
        match body {
            Body::Side(side) => side.name().into(),
            Body::Ball(ball) => {
                self.given_name(ball).map_or_else(|| self.label(ball).to_string().into(), Cow::from)
            }
            Body::Pulley(string) => format!("pulley of string {string}").into(),
            _ => Part::from(body).to_string().into(),
        }
    }

    /// The label of the ball that was given this name, if it is still there.
    pub fn label_of(&self, name: &str) -> Option<usize> {
        let named = |ball: usize| Some((self.given_name(ball)?.to_owned(), self.label(ball)));
        self.names.get_or_init(|| (0..self.count()).filter_map(named).collect()).get(name).copied()
    }

    /// Returns the indices of a fill's remaining balls or, if `part` is a ball, of the ball with that label. Returns an
    /// error message if there are none.
    pub fn balls_of(&self, part: Part) -> Result<Range<usize>, String> {
        let labels = if part.kind == Kind::Fill {
            require_part(part, &self.scene)?;
            let end = self.fill_ends[part.index];
            [end - self.scene.fills[part.index].ball_count(), end]
        } else {
            [part.index, part.index.saturating_add(1)].map(|label| label.min(self.next_label()))
        };
        let [first, end] = labels.map(|label| self.labels.index_of(label));
        if first < end { Ok(first..end) } else { Err(format!("{part} is not in the world")) }
    }

    fn given_name(&self, ball: usize) -> Option<&str> {
        match self.entry(ball)?.0 {
            Entry::Ball(ball) => ball.name.as_deref(),
            Entry::Fill(fill, row) => self.scene.fills[fill].columns.as_ref()?.name(row),
        }
    }

    pub fn color(&self, ball: usize) -> Option<[u8; 4]> {
        self.colors[self.entry(ball)?.1]
    }

    pub fn species(&self, ball: usize) -> Option<usize> {
        Some(match self.entry(ball)?.0 {
            Entry::Ball(ball) => self.species.of_ball(ball),
            Entry::Fill(fill, row) => self.species.of_fill(fill, row),
        })
    }

    /// Returns a function from a ball's index to its material under these `settings`.
    pub fn materials<'a>(&'a self, settings: &'a Scene) -> impl Fn(usize) -> BodyMaterial + 'a {
        let paired = settings.paired_names();
        let numbers: Vec<_> = self.species.names().iter().map(|name| paired.number_of(name)).collect();
        move |ball| BodyMaterial {
            values: settings.values_of_body(self.stated_values(ball)),
            species: self.species(ball).and_then(|species| numbers[species]),
        }
    }

    fn stated_values(&self, ball: usize) -> [Option<f64>; 3] {
        self.entry(ball).map_or([None; 3], |(entry, _)| match entry {
            Entry::Ball(ball) => ball.stated_values(),
            Entry::Fill(fill, _) => {
                let fill = &self.scene.fills[fill];
                [fill.restitution, fill.friction, fill.rolling_resistance]
            }
        })
    }

    pub fn is_grabbable(&self, ball: usize) -> bool {
        self.entry(ball).is_some_and(|(entry, _)| match entry {
            Entry::Ball(ball) => ball.grabbable,
            Entry::Fill(fill, _) => self.scene.fills[fill].grabbable,
        })
    }

    /// Returns the place in the scene of the entry that created `ball`. It is valid only at the start of a run.
    pub fn place(&self, ball: usize) -> Place {
        match self.entry(ball) {
            Some((Entry::Fill(fill, _), _)) => Place::entry("fill", fill),
            _ => Place::entry("ball", ball),
        }
    }

    /// Names `balls` for a message, as in `balls "A" and "B"`.
    pub fn list(&self, balls: &[usize]) -> String {
        let mut balls = balls.to_vec();
        balls.sort_unstable();
        balls.dedup();
        let name = |&ball: &usize| format!("\"{}\"", self.name(Body::Ball(ball)));
        let mut names: Vec<String> = balls.iter().take(MOST_NAMES).map(name).collect();
        if balls.len() > MOST_NAMES {
            names.push(format!("{} more", balls.len() - MOST_NAMES));
        }
        let last = names.pop().unwrap_or_default();
        let others = names.join(", ");
        if others.is_empty() { format!("ball {last}") } else { format!("balls {others} and {last}") }
    }
}

fn channels(color: &Option<String>) -> Option<[u8; 4]> {
    Some(csscolorparser::parse(color.as_ref()?).ok()?.to_rgba8())
}
