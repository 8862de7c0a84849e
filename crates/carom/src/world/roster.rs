use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::OnceLock;

use crate::model::{Body, BodyMaterial, Indices};
use crate::scene::keys::{Kind, Part, require_part};
use crate::scene::{Ball, Place, Scene, Species};
use crate::snapshot::format::{SavedChanges, SavedLatecomers};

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
    /// The labels of the balls that the world started with.
    labels: Indices,
    /// The balls that have come since and are still there, in order. So memory follows the balls that are there.
    latecomers: VecDeque<(usize, Origin)>,
    next_label: usize,
    /// The label of each ball that has a name. It is built when it is first needed.
    names: OnceLock<BTreeMap<String, usize>>,
    /// For each fill, one more than the label of its last ball.
    fill_ends: Vec<usize>,
    /// The colour of each listed ball, then of each fill, and then of each source.
    colors: Vec<Option<[u8; 4]>>,
    pub species: Species,
}

/// Where a ball has come from during the run.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A program has added it.
    Added(Box<Ball>),
    Source(usize),
}

/// The entry that created a ball: a single ball, a fill or a source.
enum Entry<'a> {
    Ball(&'a Ball),
    /// The fill's index, and the ball's row in it.
    Fill(usize, usize),
    Source(usize),
}

impl Roster {
    pub fn new(scene: Scene, view: [[f64; 2]; 2]) -> Self {
        let fill_ends = scene.fills.iter().scan(scene.balls.len(), |end, fill| {
            *end += fill.ball_count();
            Some(*end)
        });
        let colors = scene.balls.iter().map(|ball| channels(&ball.color));
        let colors = colors.chain(scene.fills.iter().map(|fill| channels(&fill.color)));
        let colors = colors.chain(scene.sources.iter().map(|source| channels(&source.color))).collect();
        let (fill_ends, species): (Vec<usize>, _) = (fill_ends.collect(), Species::new(&scene));
        let next_label = fill_ends.last().copied().unwrap_or(scene.balls.len());
        let (labels, latecomers, names) = Default::default();
        Self { scene, view, labels, latecomers, next_label, names, fill_ends, colors, species }
    }

    /// Which balls have been added and removed, for a snapshot.
    pub fn changes(&self) -> SavedChanges {
        let has_lost_any = self.count() < self.next_label;
        let (mut added, mut sources) = (Vec::new(), Vec::new());
        for (_, origin) in &self.latecomers {
            match origin {
                Origin::Added(ball) => added.push((**ball).clone()),
                Origin::Source(source) => sources.push((added.len() + sources.len(), *source)),
            }
        }
        let species = self.species.names().to_vec();
        SavedChanges {
            added,
            labels: has_lost_any.then(|| (0..self.count()).map(|ball| self.label(ball)).collect()),
            latecomers: (self.next_label > self.first_added()).then_some(SavedLatecomers {
                next_label: self.next_label,
                sources,
                species,
            }),
        }
    }

    /// Applies a snapshot's added and removed balls. Returns `None` if they are invalid, or do not leave `count` balls.
    pub fn with_changes(mut self, changes: SavedChanges, count: usize) -> Option<Self> {
        let first = self.first_added();
        let labels = changes.labels.unwrap_or_else(|| (0..count).collect());
        let (mut added, latecomers) = match changes.latecomers {
            Some(latecomers) => (changes.added, latecomers),
            None => SavedLatecomers::of_format_3(changes.added, first, &labels),
        };
        self.next_label = latecomers.next_label;
        let are_in_order =
            labels.is_sorted_by(|a, b| a < b) && labels.last().is_none_or(|&last| last < self.next_label);
        if !are_in_order || labels.len() != count || !(first..usize::MAX / 2).contains(&self.next_label) {
            return None;
        }
        let (early, late) = labels.split_at(labels.partition_point(|&label| label < first));
        (0..first)
            .filter(|label| early.binary_search(label).is_err())
            .for_each(|label| self.labels.remove(label));
        latecomers.species.iter().for_each(|name| _ = self.species.index(name));
        let (mut added, mut sources) = (added.drain(..), latecomers.sources.into_iter().peekable());
        for (entry, &label) in late.iter().enumerate() {
            let origin = match sources.next_if(|&(place, _)| place == entry) {
                Some((_, source)) => {
                    Origin::Source(Some(source).filter(|&source| source < self.scene.sources.len())?)
                }
                None => {
                    // Check against a scene without a box, since the sides may have been anywhere when a ball was added.
                    let ball =
                        added.next().filter(|ball| Scene::default().check_newcomer(ball, 0, 0).is_ok())?;
                    self.species.add_ball(&ball);
                    Origin::Added(Box::new(ball))
                }
            };
            self.latecomers.push_back((label, origin));
        }
        (added.next().is_none() && sources.next().is_none()).then_some(self)
    }

    fn count(&self) -> usize {
        self.first_count() + self.latecomers.len()
    }

    /// How many of the balls that the world started with are still there.
    fn first_count(&self) -> usize {
        self.first_added() - self.labels.removed()
    }

    pub fn next_label(&self) -> usize {
        self.next_label
    }

    fn first_added(&self) -> usize {
        self.fill_ends.last().copied().unwrap_or(self.scene.balls.len())
    }

    pub fn add(&mut self, origin: Origin) {
        if let Origin::Added(ball) = &origin {
            if let (Some(name), Some(names)) = (&ball.name, self.names.get_mut()) {
                names.insert(name.clone(), self.next_label);
            }
            self.species.add_ball(ball);
        }
        self.latecomers.push_back((self.next_label, origin));
        self.next_label += 1;
    }

    pub fn remove(&mut self, ball: usize) {
        if let (Some(name), Some(names)) = (self.given_name(ball).map(str::to_owned), self.names.get_mut()) {
            names.remove(&name);
        }
        match ball.checked_sub(self.first_count()) {
            None => self.labels.remove(self.label(ball)),
            Some(entry) => _ = self.latecomers.remove(entry),
        }
    }

    pub fn label(&self, ball: usize) -> usize {
        let Some(entry) = ball.checked_sub(self.first_count()) else { return self.labels.handle_of(ball) };
        self.latecomers
            .get(entry)
            .map_or(self.next_label.saturating_add(ball.saturating_sub(self.count())), |&(label, _)| label)
    }

    /// The number of balls that are still there and have a lower label than this.
    fn index_of(&self, label: usize) -> usize {
        self.labels.index_of(label.min(self.first_added()))
            + self.latecomers.partition_point(|&(other, _)| other < label)
    }

    fn entry(&self, ball: usize) -> Option<Entry<'_>> {
        if let Some(entry) = ball.checked_sub(self.first_count()) {
            return Some(match &self.latecomers.get(entry)?.1 {
                Origin::Added(ball) => Entry::Ball(ball),
                Origin::Source(source) => Entry::Source(*source),
            });
        }
        let label = self.label(ball);
        if label < self.scene.balls.len() {
            return Some(Entry::Ball(&self.scene.balls[label]));
        }
        let fill = self.fill_ends.partition_point(|&end| end <= label);
        Some(Entry::Fill(fill, label + self.scene.fills[fill].ball_count() - self.fill_ends[fill]))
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
        let [first, end] = labels.map(|label| self.index_of(label));
        if first < end { Ok(first..end) } else { Err(format!("{part} is not in the world")) }
    }

    pub fn given_name(&self, ball: usize) -> Option<&str> {
        match self.entry(ball)? {
            Entry::Ball(ball) => ball.name.as_deref(),
            Entry::Source(_) => None,
            Entry::Fill(fill, row) => self.scene.fills[fill].columns.as_ref()?.name(row),
        }
    }

    pub fn color(&self, ball: usize) -> Option<[u8; 4]> {
        let (listed, fills) = (self.scene.balls.len(), self.scene.fills.len());
        match self.entry(ball)? {
            Entry::Ball(added) if ball >= self.first_count() => channels(&added.color),
            Entry::Ball(_) => self.colors[self.label(ball)],
            Entry::Fill(fill, _) => self.colors[listed + fill],
            Entry::Source(source) => self.colors[listed + fills + source],
        }
    }

    pub fn look(&self, ball: usize) -> crate::scene::Look {
        match self.entry(ball) {
            Some(Entry::Ball(ball)) => ball.look,
            Some(Entry::Fill(fill, _)) => self.scene.fills[fill].look,
            Some(Entry::Source(_)) | None => Default::default(),
        }
    }

    pub fn species(&self, ball: usize) -> Option<usize> {
        Some(match self.entry(ball)? {
            Entry::Ball(ball) => self.species.of_ball(ball),
            Entry::Source(source) => self.species.of_source(source),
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
        self.entry(ball).map_or([None; 3], |entry| match entry {
            Entry::Ball(ball) => ball.stated_values(),
            Entry::Source(source) => self.scene.stated_values_of(Body::Source(source)),
            Entry::Fill(fill, _) => {
                let fill = &self.scene.fills[fill];
                [fill.restitution, fill.friction, fill.rolling_resistance]
            }
        })
    }

    pub fn is_grabbable(&self, ball: usize) -> bool {
        self.entry(ball).is_some_and(|entry| match entry {
            Entry::Ball(ball) => ball.grabbable,
            Entry::Source(source) => self.scene.sources[source].grabbable,
            Entry::Fill(fill, _) => self.scene.fills[fill].grabbable,
        })
    }

    /// Returns the place in the scene of the entry that created `ball`. It is valid only at the start of a run.
    pub fn place(&self, ball: usize) -> Place {
        match self.entry(ball) {
            Some(Entry::Fill(fill, _)) => Place::entry("fill", fill),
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
