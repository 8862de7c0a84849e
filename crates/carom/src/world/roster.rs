use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::model::body::Body;
use crate::scene::{Ball, Place, Scene, Species};

/// How many names a message lists.
const LISTED: usize = 6;

/// Who is who: a scene, with the way from a ball's index to the entry that made it.
///
/// A ball's *label* counts the balls that came before it, whether or not they are still there.
#[derive(Clone, Debug)]
pub struct Roster {
    pub scene: Scene,
    pub view: [[f64; 2]; 2],
    changes: Changes,
    /// The label after each fill's last ball.
    fill_ends: Vec<usize>,
    /// Of each listed ball, then of each fill, and then of each added ball.
    colors: Vec<Option<[u8; 4]>>,
    species: Species,
}

/// The balls that have come and gone since the start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    added: Vec<Ball>,
    /// Each ball's label. `None` until one is removed, since till then it is its index.
    labels: Option<Vec<usize>>,
}

/// What made a ball.
enum Entry<'a> {
    Ball(&'a Ball),
    Fill(usize),
}

impl Roster {
    pub fn new(scene: Scene, view: [[f64; 2]; 2], changes: Changes) -> Self {
        let fill_ends = scene.fills.iter().scan(scene.balls.len(), |end, fill| {
            *end += fill.ball_count();
            Some(*end)
        });
        let colors = (scene.balls.iter().map(|ball| &ball.color))
            .chain(scene.fills.iter().map(|fill| &fill.color))
            .chain(changes.added.iter().map(|ball| &ball.color));
        let mut species = Species::new(&scene);
        changes.added.iter().for_each(|ball| species.add_ball(ball));
        Self {
            fill_ends: fill_ends.collect(),
            colors: colors.map(channels).collect(),
            species,
            view,
            scene,
            changes,
        }
    }

    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// The number of balls, or `None` if the changes do not fit the scene.
    pub fn checked_count(&self) -> Option<usize> {
        let is_sound = |ball| self.scene.check_newcomer(ball, 0, 0).is_ok();
        let labels = self.changes.labels.as_deref().unwrap_or_default();
        (self.changes.added.iter().all(is_sound) && labels.iter().all(|&label| label < self.next_label()))
            .then(|| self.count())
    }

    fn count(&self) -> usize {
        self.changes.labels.as_ref().map_or(self.next_label(), Vec::len)
    }

    pub fn next_label(&self) -> usize {
        self.first_added() + self.changes.added.len()
    }

    fn first_added(&self) -> usize {
        self.fill_ends.last().copied().unwrap_or(self.scene.balls.len())
    }

    pub fn add(&mut self, ball: Ball) {
        let label = self.next_label();
        self.changes.labels.iter_mut().for_each(|labels| labels.push(label));
        self.colors.push(channels(&ball.color));
        self.species.add_ball(&ball);
        self.changes.added.push(ball);
    }

    pub fn remove(&mut self, ball: usize) {
        let count = self.count();
        self.changes.labels.get_or_insert_with(|| (0..count).collect()).remove(ball);
    }

    fn label(&self, ball: usize) -> usize {
        self.changes.labels.as_ref().map_or(ball, |labels| labels.get(ball).copied().unwrap_or(usize::MAX))
    }

    /// The entry, and its place in `colors`.
    fn entry(&self, ball: usize) -> Option<(Entry<'_>, usize)> {
        let (label, listed) = (self.label(ball), self.scene.balls.len());
        if label < listed {
            return Some((Entry::Ball(&self.scene.balls[label]), label));
        }
        let fill = self.fill_ends.partition_point(|&end| end <= label);
        let Some(added) = label.checked_sub(self.first_added()) else {
            return Some((Entry::Fill(fill), listed + fill));
        };
        Some((Entry::Ball(self.changes.added.get(added)?), listed + fill + added))
    }

    pub fn name(&self, body: Body) -> Cow<'_, str> {
        match body {
            Body::Side(side) => side.name().into(),
            Body::Peg(peg) => format!("peg {peg}").into(),
            Body::Rail(rail) => format!("rail {rail}").into(),
            Body::Ring(ring) => format!("ring {ring}").into(),
            Body::Ball(ball) => {
                self.given_name(ball).map_or_else(|| self.label(ball).to_string().into(), Cow::from)
            }
        }
    }

    pub fn has_name(&self, name: &str) -> bool {
        (0..self.count()).any(|ball| self.given_name(ball) == Some(name))
    }

    fn given_name(&self, ball: usize) -> Option<&str> {
        match self.entry(ball)?.0 {
            Entry::Ball(ball) => ball.name.as_deref(),
            Entry::Fill(fill) => {
                let columns = self.scene.fills[fill].columns.as_ref()?;
                columns.name(self.label(ball) + columns.x.len() - self.fill_ends[fill])
            }
        }
    }

    pub fn color(&self, ball: usize) -> Option<[u8; 4]> {
        self.colors[self.entry(ball)?.1]
    }

    pub fn species(&self, ball: usize) -> Option<usize> {
        Some(match self.entry(ball)?.0 {
            Entry::Ball(ball) => self.species.of_ball(ball),
            Entry::Fill(fill) => {
                let row = self.label(ball) + self.scene.fills[fill].ball_count() - self.fill_ends[fill];
                self.species.of_fill(fill, row)
            }
        })
    }

    pub fn species_names(&self) -> &[String] {
        self.species.names()
    }

    pub fn is_grabbable(&self, ball: usize) -> bool {
        self.entry(ball).is_some_and(|(entry, _)| match entry {
            Entry::Ball(ball) => ball.grabbable,
            Entry::Fill(fill) => self.scene.fills[fill].grabbable,
        })
    }

    /// The entry of the scene that made `ball`, at the start.
    pub fn place(&self, ball: usize) -> Place {
        match self.entry(ball) {
            Some((Entry::Fill(fill), _)) => Place::entry("fill", fill),
            _ => Place::entry("ball", ball),
        }
    }

    /// The subject of a message about `balls`, such as `balls "A" and "B"`.
    pub fn list(&self, balls: &[usize]) -> String {
        let mut balls = balls.to_vec();
        balls.sort_unstable();
        balls.dedup();
        let mut names: Vec<String> =
            balls.iter().take(LISTED).map(|&ball| format!("\"{}\"", self.name(Body::Ball(ball)))).collect();
        let last =
            if balls.len() > LISTED { Some(format!("{} more", balls.len() - LISTED)) } else { names.pop() };
        let last = last.unwrap_or_default();
        if names.is_empty() {
            format!("ball {last}")
        } else {
            format!("balls {} and {last}", names.join(", "))
        }
    }
}

fn channels(color: &Option<String>) -> Option<[u8; 4]> {
    Some(csscolorparser::parse(color.as_ref()?).ok()?.to_rgba8())
}
