//! The turning points of a run, such as "top of A": where something stops growing or stops shrinking.

use carom::scene::keys::{Kind, Part};
use carom::{Body, Scene, World};
use glam::DVec2;

use crate::ids::index_of;
use crate::quantity::{Subject, listed_ball};
use crate::words::{Words, cleaned};

/// What turns round.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Measure {
    /// A ball's coordinate along this axis.
    Coordinate(usize),
    Speed,
    /// The length of a spring.
    Length,
}

/// Each kind of turning point: its word, what turns, and 1 if that has grown until then or −1 if it has shrunk.
const KINDS: [(&str, Measure, f64); 8] = [
    ("top", Measure::Coordinate(1), 1.0),
    ("bottom", Measure::Coordinate(1), -1.0),
    ("rightmost", Measure::Coordinate(0), 1.0),
    ("leftmost", Measure::Coordinate(0), -1.0),
    ("fastest", Measure::Speed, 1.0),
    ("slowest", Measure::Speed, -1.0),
    ("longest", Measure::Length, 1.0),
    ("shortest", Measure::Length, -1.0),
];

/// The first turning point of one kind, of one ball or spring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    word: &'static str,
    measure: Measure,
    sign: f64,
    part: Part,
}

impl Turn {
    /// The turning points that a ball or a spring can have.
    pub fn all_of(part: Part) -> impl Iterator<Item = Self> {
        let all = KINDS.into_iter().map(move |(word, measure, sign)| Self { word, measure, sign, part });
        all.filter(move |turn| (turn.measure == Measure::Length) == (part.kind == Kind::Spring))
    }

    /// Whether `word` names a kind of turning point.
    pub fn is_word(word: &str) -> bool {
        KINDS.iter().any(|kind| kind.0 == word)
    }

    pub fn named(text: &str, scene: &Scene) -> Option<Self> {
        let (word, name) = text.split_once(" of ")?;
        let spring = Kind::Spring.parts(scene).find(|spring| spring.prefix(scene) == format!("{name}."));
        let parts = listed_ball(name, scene).map(Part::ball).into_iter().chain(spring);
        parts.flat_map(Self::all_of).find(|turn| turn.word == word)
    }

    /// The reverse of [`Turn::named`].
    pub fn text(self, scene: &Scene) -> String {
        let prefix = self.part.prefix(scene);
        format!("{} of {}", self.word, &prefix[..prefix.len() - 1])
    }

    /// A name that does not change with the language or with the ball's name, such as `Top(0)`.
    pub fn stored_name(self) -> String {
        format!("{}{}({})", self.word[..1].to_uppercase(), &self.word[1..], self.part.index)
    }

    pub fn subject(self) -> Subject {
        if self.part.kind == Kind::Ball { Subject::Ball(self.part.index) } else { Subject::Joint(self.part) }
    }

    /// Its label, such as "when A stops rising". After a quantity of its `own` subject, it does not name that again.
    pub fn label(self, is_own: bool, scene: &Scene, words: &Words) -> String {
        if is_own {
            return words.get(&format!("when.own_{}", self.word)).to_owned();
        }
        words.say(&format!("when.{}", self.word), &[("value", &self.subject().name(scene, words))])
    }

    /// The id of a ball whose motion leads to the turning point.
    pub fn ball(self, world: &World) -> Option<usize> {
        if self.part.kind == Kind::Ball { Some(self.part.index) } else { world.id(self.spring(world)?.ball) }
    }

    /// Whether `world` is on its way to such a turning point. A velocity far below `typical_speed` counts as none.
    pub fn is_ahead(self, world: &World, typical_speed: f64) -> bool {
        self.rate(world).is_some_and(|rate| self.sign * cleaned(rate, typical_speed) > 0.0)
    }

    /// A velocity that is positive while the measure grows.
    fn rate(self, world: &World) -> Option<f64> {
        let velocity = |ball: usize| Some(DVec2::from(world.iter_balls().nth(ball)?.velocity));
        Some(match self.measure {
            Measure::Coordinate(axis) => velocity(index_of(world, self.part.index)?)?[axis],
            Measure::Speed => {
                let ball = index_of(world, self.part.index)?;
                let acceleration = DVec2::from(world.free_body(ball)?.acceleration);
                velocity(ball)?.dot(acceleration.normalize_or_zero())
            }
            Measure::Length => {
                let spring = self.spring(world)?;
                let of_far_end =
                    if let Body::Ball(far) = spring.other { velocity(far)? } else { DVec2::ZERO };
                let outwards =
                    (DVec2::from(spring.ends[0]) - DVec2::from(spring.ends[1])).normalize_or_zero();
                (velocity(spring.ball)? - of_far_end).dot(outwards)
            }
        })
    }

    fn spring(self, world: &World) -> Option<carom::Joint> {
        world.joints().into_iter().find(|joint| joint.id == self.part.body())
    }
}
