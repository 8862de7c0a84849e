//! The named moments of a run, such as "after 1", and the search for each.

use carom::scene::When;
use carom::{Goal, Impact, Scene, Stop, World};
use carom_draw::Words;

use super::turn::Turn;
use crate::arrows::typical_speed;
use crate::numbers::read_number;
use crate::problem::Problem;
use crate::quantity::{Tally, time_scale};

/// An impact or the rest is not looked for beyond this many seconds from the start.
const HORIZON: f64 = 1e6;
const MOST_IMPACTS: u64 = 1000;
/// The search for a turning point or a cycle takes at most this many steps.
const MOST_STEPS: u64 = 1000;
/// The length of such a step, as a share of the [`time_scale`]. It is too short for a ball to turn twice.
const STEP: f64 = 0.05;
/// Enough bisections to narrow a step down to the rounding of its time.
const HALVINGS: usize = 56;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Start,
    Time(f64),
    /// Just before the impact with this number, counted from 1.
    Before(u64),
    /// Just after the impact with this number.
    After(u64),
    Turn(Turn),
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
        let moment = match text {
            "start" => Some(Self::Start),
            "rest" => Some(Self::Rest),
            _ => (impact("before").map(Self::Before))
                .or(impact("after").map(Self::After))
                .or(Turn::named(text, scene).map(Self::Turn))
                .or(read_number(text, "s", &point).ok().filter(|&time| time >= 0.0).map(Self::Time)),
        };
        moment.ok_or(Problem::about("no_moment", text))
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
        let mut search = Search { horizon: start.time() + HORIZON, events };
        let mut world = start.clone();
        match self {
            Self::Start => {}
            Self::Time(time) => drop(search.advance(&mut world, Goal::time(time), 1)?),
            Self::Rest => {
                let stop = search.advance(&mut world, Goal::time(search.horizon).or_rest(), 1)?;
                return (stop == Stop::Rest).then_some(world);
            }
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
            Self::Cycle(ball) => return search.cycle(world, ball),
        }
        Some(world)
    }
}

struct Search<'a> {
    horizon: f64,
    events: &'a mut u64,
}

impl Search<'_> {
    /// Advances `world` towards `goal`, using at most 1 / `parts` of the budget of events.
    fn advance(&mut self, world: &mut World, goal: Goal, parts: u64) -> Option<Stop> {
        let allowed = Some(self.events.div_ceil(parts)).filter(|&events| events > 0)?;
        let stop = world.advance(goal.or_events(allowed)).ok()?;
        if stop == Stop::Events {
            *self.events = 0;
            return None;
        }
        Some(stop)
    }

    fn next_impact(&mut self, world: &mut World, parts: u64) -> Option<Box<Impact>> {
        match self.advance(world, Goal::time(self.horizon).or_rest().or_impact(), parts)? {
            Stop::Impact(impact) => Some(impact),
            _ => None,
        }
    }

    /// Advances `world` by a time in which `ball` cannot turn twice, or to an impact or the rest. `None` once nothing
    /// acts on the ball any more.
    fn step(&mut self, world: &mut World, ball: usize) -> Option<Stop> {
        let step = STEP * time_scale(world, ball);
        let until = if step.is_finite() { world.time() + step } else { self.horizon };
        if until <= world.time() {
            return None;
        }
        self.advance(world, Goal::time(until).or_impact().or_rest(), MOST_STEPS / 10)
    }

    fn cycle(&mut self, mut world: World, ball: usize) -> Option<World> {
        let mut tally = Tally::new(&world, &[ball]);
        for _ in 0..MOST_STEPS {
            match self.step(&mut world, ball)? {
                Stop::Rest => return None,
                Stop::Impact(impact) => tally.add(&world, Some(&impact)),
                _ => tally.add(&world, None),
            }
            if tally.journey(ball)?.period().is_finite() {
                return Some(world);
            }
        }
        None
    }

    /// The last instant before `turn`, found by bisection.
    fn turning_point(&mut self, mut world: World, turn: Turn) -> Option<World> {
        let (speed, ball) = (typical_speed(&world), turn.ball(&world)?);
        let goes_on = |world: &World| turn.is_ahead(world, speed);
        for _ in 0..MOST_STEPS {
            let mut next = world.clone();
            let stop = self.step(&mut next, ball)?;
            if goes_on(&world) && !goes_on(&next) {
                let mut late = next.time();
                for _ in 0..HALVINGS {
                    let (mut middle, time) = (world.clone(), world.time().midpoint(late));
                    self.advance(&mut middle, Goal::time(time), 1)?;
                    if goes_on(&middle) { world = middle } else { late = time }
                }
                return Some(world);
            }
            if stop == Stop::Rest {
                break;
            }
            world = next;
        }
        None
    }
}
