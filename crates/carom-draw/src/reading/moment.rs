//! The named moments of a run, such as "after 1".

use carom::scene::When;
use carom::{Goal, Scene, World};

use super::search::Search;
use super::turn::Turn;
use crate::numbers::read_number;
use crate::problem::Problem;
use crate::quantity::{Subject, listed_ball};
use crate::words::Words;

const MOST_IMPACTS: u64 = 1000;
/// The word that begins a moment such as "distance 2 of A".
pub const DISTANCE: &str = "distance";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Start,
    Time(f64),
    /// Just before the impact with this number, counted from 1.
    Before(u64),
    /// Just after the impact with this number.
    After(u64),
    Turn(Turn),
    /// When the ball with this index has covered this many metres.
    Distance(usize, f64),
    /// Soon after the ball with this index has ended its first full cycle. It has no name: it is when a period is read
    /// that states no moment.
    Cycle(usize),
    Rest,
}

impl Moment {
    pub fn named(when: &When, scene: &Scene) -> Result<Self, Problem> {
        let text = match when {
            When::Seconds(time) => return Ok(Self::Time(*time)),
            When::Named(text) => text.trim(),
            _ => "",
        };
        let impact = |word: &str| {
            text.strip_prefix(word)?.trim().parse().ok().filter(|number| (1..=MOST_IMPACTS).contains(number))
        };
        let point = Words::new([("number.point".to_owned(), ".".to_owned())]);
        let distance = || {
            let (words, name) = Self::split(text)?;
            let metres =
                read_number(words.strip_prefix(DISTANCE)?, "m", &point).ok().filter(|&metres| metres > 0.0);
            Some(Self::Distance(listed_ball(name, scene)?, metres?))
        };
        let moment = match text {
            "start" => Some(Self::Start),
            "rest" => Some(Self::Rest),
            _ => (impact("before").map(Self::Before))
                .or(impact("after").map(Self::After))
                .or(Turn::named(text, scene).map(Self::Turn))
                .or_else(distance)
                .or(read_number(text, "s", &point).ok().filter(|&time| time >= 0.0).map(Self::Time)),
        };
        moment.ok_or(Problem::about("no_moment", text))
    }

    /// Splits a text such as "top of A" into its first words and the name of its ball or spring.
    pub fn split(text: &str) -> Option<(&str, &str)> {
        text.split_once(" of ").filter(|(words, _)| Turn::is_word(words) || words.starts_with(DISTANCE))
    }

    /// The moment's label, such as "after impact 1".
    pub fn label(self, scene: &Scene, words: &Words) -> String {
        let (key, value) = match self {
            Self::Start => ("when.start", String::new()),
            Self::Rest => ("when.rest", String::new()),
            Self::Time(time) => ("when.time", words.number(time)),
            Self::Before(number) => ("when.before", number.to_string()),
            Self::After(number) => ("when.after", number.to_string()),
            Self::Turn(turn) => return turn.label(false, scene, words),
            Self::Distance(ball, metres) => {
                let (name, metres) = (Subject::Ball(ball).name(scene, words), words.number(metres));
                return words.say("when.distance", &[("name", &name), ("value", &metres)]);
            }
            Self::Cycle(_) => return String::new(),
        };
        words.say(key, &[("value", &value)])
    }

    /// The name under which a notebook stores the moment, such as `After(1)`. It must never change.
    pub fn stored_name(self) -> String {
        if let Self::Turn(turn) = self { turn.stored_name() } else { format!("{self:?}") }
    }

    /// Runs a copy of `start` to this moment. If the budget `events` runs out first, it is set to zero.
    pub fn find(self, start: &World, events: &mut u64) -> Option<World> {
        let mut search = Search::new(start, events);
        let mut world = start.clone();
        match self {
            Self::Start => {}
            Self::Time(time) => drop(search.advance(&mut world, Goal::time(time), 1)?),
            Self::Rest => return search.rest(world),
            Self::After(number) => {
                (0..number).try_for_each(|_| search.next_impact(&mut world, number).map(drop))?
            }
            Self::Before(number) => {
                (1..number).try_for_each(|_| search.next_impact(&mut world, number).map(drop))?;
                let time = search.next_impact(&mut world.clone(), number)?.time.next_down();
                if time > world.time() {
                    search.advance(&mut world, Goal::time(time), 1)?;
                }
            }
            Self::Turn(turn) => return search.turning_point(world, turn),
            Self::Distance(ball, metres) => return search.distance(world, ball, metres),
            Self::Cycle(ball) => return Some(search.first_cycle(world, ball)?.0),
        }
        Some(world)
    }
}
