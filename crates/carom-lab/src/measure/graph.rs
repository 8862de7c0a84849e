//! Quantities against time.

use carom::{Body, Side, World};
use carom_draw::kit::{Rank, SIDES, ball_ink, body_name, cleaned, shortened};
use carom_draw::{Ink, Pen, Playback, Words};
use glam::DVec2;

use super::csv_writer::CsvWriter;
use super::plot::{Axes, Chart, Heading, series_pen};
use super::record::Record;
use super::sample::Sample;
use crate::numbers::round_step;
use crate::part::Part;

/// The least time that a graph spans, in seconds.
const SHORTEST: f64 = 2.0;
/// Points nearer than this to the one before, in pixels, add nothing to a curve.
const FINEST: f64 = 0.4;
/// After going back, what is still to come is drawn this faintly.
const FUTURE_OPACITY: f64 = 0.3;
const JOINT_INKS: [Ink; 5] = [Ink::Component, Ink::Axis, Ink::Velocity, Ink::Impulse, Ink::Text];
const SIDE_INKS: [Ink; 4] = [Ink::Axis, Ink::Velocity, Ink::Impulse, Ink::Muted];

/// What a graph shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Its kinds and their sum.
    Energy,
    /// The total's components.
    Momentum,
    /// Each followed ball's position along the axis with this index.
    Position(usize),
    /// Each followed ball's velocity along the axis with this index.
    Velocity(usize),
    /// Each followed ball's speed.
    Speed,
    /// The total about the origin and about the centre of mass, and that of the balls' spins.
    AngularMomentum,
    /// That of each followed string and rod.
    Tension,
    /// The work and the heat that have been put in, and the change of energy that they and any losses make.
    Work,
    /// kT: the balls' mean kinetic energy of flight.
    Temperature,
}

impl Quantity {
    const NAMED: [(&str, Self); 11] = [
        ("energy", Self::Energy),
        ("momentum", Self::Momentum),
        ("x", Self::Position(0)),
        ("y", Self::Position(1)),
        ("vx", Self::Velocity(0)),
        ("vy", Self::Velocity(1)),
        ("speed", Self::Speed),
        ("angular_momentum", Self::AngularMomentum),
        ("tension", Self::Tension),
        ("work", Self::Work),
        ("temperature", Self::Temperature),
    ];

    /// `energy`, `momentum`, `x`, `y`, `vx`, `vy`, `speed`, `angular_momentum`, `tension`, `work` or `temperature`.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    fn is_in(self, sample: &Sample) -> bool {
        self != Self::Tension || sample.tensions.is_some()
    }

    fn title(self, words: &Words) -> String {
        let name = Self::NAMED.into_iter().find(|entry| entry.1 == self).map_or("x", |entry| entry.0);
        words.get(&format!("graph.{name}")).to_owned()
    }
}

struct Series {
    name: String,
    ink: Ink,
    value: Box<dyn Fn(&Sample) -> f64>,
}

impl Record {
    /// `quantity` over the whole run, or over the `window` of seconds that holds the present.
    pub fn graph(
        &self,
        quantity: Quantity,
        window: Option<f64>,
        playback: &Playback,
        size: DVec2,
        words: &Words,
    ) -> Chart {
        let now = self.present(playback);
        let end = self.end_of_motion().max(now.time());
        let to = window.map_or(whole_span(end), |window| (now.time() + 0.25 * window).min(end).max(window));
        let from = window.map_or(0.0, |window| to - window);
        let in_view =
            self.samples().skip_while(|sample| sample.time() < from).filter(|sample| quantity.is_in(sample));
        let (mut past, future): (Vec<&Sample>, Vec<&Sample>) =
            in_view.take_while(|sample| sample.time() <= to).partition(|sample| sample.rank <= now.rank);
        past.push(&now);
        let future = [&[&now], &future[..]].concat();
        let shown = [&past[..], &future].concat();

        let series = self.series(quantity, playback.world(), now.rank, words);
        let values = series.iter().flat_map(|series| shown.iter().map(|sample| (series.value)(sample)));
        let (low, high) =
            values.fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
        // A momentum of zero is the sum of large parts, and holds their rounding.
        let largest =
            |kind: usize| shown.iter().map(|sample| sample.momentum_scales[kind]).fold(0.0, f64::max);
        let scale = match quantity {
            Quantity::Momentum => largest(0),
            Quantity::AngularMomentum => largest(1),
            Quantity::Work => shown.iter().map(|sample| sample.energy().abs()).fold(high - low, f64::max),
            _ => high - low,
        };
        let entry = |(index, series): (usize, &Series)| {
            let value = words.rounded(cleaned((series.value)(&now), scale), 4);
            (
                series_pen(series.ink, index),
                words.say("graph.entry", &[("name", &series.name), ("value", &value)]),
            )
        };
        let legend: Vec<(Pen, String)> = series.iter().enumerate().map(entry).collect();
        let mut heading = Heading::new(size, &quantity.title(words), &legend);
        if quantity == Quantity::Tension && series.is_empty() {
            heading.note(words.get("graph.no_joints"));
            return heading.finish();
        }
        let range = [DVec2::new(from, cleaned(low, scale)), DVec2::new(to, cleaned(high, scale))];
        let axes = Axes::draw(&mut heading, range, words.get("graph.time"), words);
        let [foot, head] = axes.upright(now.time());
        heading.builder.line(foot, head, Pen::line(Ink::Muted, 1.0));
        for (series, &(pen, _)) in series.iter().zip(&legend) {
            let pixel = |sample: &Sample| axes.pixel(sample.time(), (series.value)(sample));
            for (samples, pen) in [(&future, pen.faded(FUTURE_OPACITY)), (&past, pen)] {
                let mut points: Vec<DVec2> = samples.iter().map(|sample| pixel(sample)).collect();
                points.dedup_by(|next, kept| next.distance(*kept) < FINEST);
                heading.builder.curve(&points, pen);
            }
            heading.builder.disc(pixel(&now), 3.5, Pen::fill(series.ink));
        }
        heading.finish()
    }

    /// The whole run's samples of `quantity`. An impact has two rows with its time: before and after.
    /// Tension has only the second.
    pub fn csv(&self, quantity: Quantity, world: &World, words: &Words) -> String {
        let (series, title) =
            (self.series(quantity, world, (f64::INFINITY, 0, 0), words), quantity.title(words));
        let names: Vec<String> = series.iter().map(|series| format!("{title}: {}", series.name)).collect();
        let mut csv = CsvWriter::new(words);
        csv.row(
            &[words.get("graph.time")]
                .into_iter()
                .chain(names.iter().map(String::as_str))
                .collect::<Vec<_>>(),
            [],
        );
        for sample in self.samples().filter(|sample| quantity.is_in(sample)) {
            csv.row(
                &[],
                [sample.time()].into_iter().chain(series.iter().map(|series| (series.value)(sample))),
            );
        }
        csv.finish()
    }

    /// The curves of `quantity`, without kinds of energy that have not occurred by `now`.
    fn series(&self, quantity: Quantity, world: &World, now: Rank, words: &Words) -> Vec<Series> {
        let total = |key: &str, ink: Ink, value: fn(&Sample) -> f64| Series {
            name: words.get(key).to_owned(),
            ink,
            value: Box::new(value),
        };
        let of_ball = |(index, &ball): (usize, &usize)| Series {
            name: shortened(&body_name(world, Body::Ball(ball), words)),
            ink: ball_ink(world, ball),
            value: Box::new(move |sample| match quantity {
                Quantity::Position(axis) => sample.balls[index][0][axis],
                Quantity::Velocity(axis) => sample.balls[index][1][axis],
                _ => sample.balls[index][1].length(),
            }),
        };
        let of_joint = |(index, &joint): (usize, &Body)| Series {
            name: Part::name_of(joint, words).unwrap_or_default(),
            ink: JOINT_INKS[index % JOINT_INKS.len()],
            value: Box::new(move |sample| sample.tensions.as_ref().map_or(0.0, |tensions| tensions[index])),
        };
        match quantity {
            Quantity::Energy => {
                let kinds = [
                    total("graph.kinetic", Ink::Velocity, |sample| sample.kinetic),
                    total("graph.potential", Ink::Component, |sample| sample.potential),
                    total("graph.rotational", Ink::Axis, |sample| sample.rotational),
                ];
                let occur = [
                    true,
                    world.scene().gravity != [0.0; 2]
                        || self
                            .samples()
                            .take_while(|each| each.rank <= now)
                            .any(|each| each.potential != 0.0),
                    self.samples().take_while(|each| each.rank <= now).any(|each| each.rotational > 0.0),
                ];
                let kinds =
                    kinds.into_iter().zip(occur).filter_map(|(series, occurs)| occurs.then_some(series));
                [total("graph.total", Ink::Text, Sample::energy)].into_iter().chain(kinds).collect()
            }
            Quantity::Momentum => vec![
                total("graph.along_x", Ink::Component, |sample| sample.momentum.x),
                total("graph.along_y", Ink::Axis, |sample| sample.momentum.y),
            ],
            Quantity::AngularMomentum => {
                let spins =
                    self.samples().take_while(|each| each.rank <= now).any(|each| each.rotational > 0.0);
                let mut series = vec![
                    total("graph.about_origin", Ink::Text, |sample| sample.angular_momenta[0]),
                    total("graph.about_centre", Ink::Component, |sample| sample.angular_momenta[1]),
                ];
                series.extend(
                    spins.then(|| total("graph.of_spin", Ink::Axis, |sample| sample.angular_momenta[2])),
                );
                series
            }
            Quantity::Work => {
                let initial = world.initial_energy();
                let change = Series {
                    name: words.get("graph.energy_change").to_owned(),
                    ink: Ink::Text,
                    value: Box::new(move |sample| sample.energy() - initial),
                };
                let has_heated = |&side: &Side| {
                    self.samples()
                        .take_while(|each| each.rank <= now)
                        .any(|each| each.side_heats[side as usize] != 0.0)
                };
                let heaters: Vec<Side> = SIDES.into_iter().filter(has_heated).collect();
                let of_side = |(&side, ink): (&Side, Ink)| Series {
                    name: words
                        .say("graph.heat_of", &[("name", words.get(&format!("control.{}", side.name())))]),
                    ink,
                    value: Box::new(move |sample| sample.side_heats[side as usize]),
                };
                // One side's heat would only repeat the sum.
                let sides = heaters.iter().zip(SIDE_INKS).map(of_side).filter(|_| heaters.len() > 1);
                let sums = [
                    total("graph.work_in", Ink::Component, |sample| sample.work),
                    total("graph.heat_in", Ink::Hot, |sample| sample.heat),
                ];
                [change].into_iter().chain(sums).chain(sides).collect()
            }
            Quantity::Temperature => vec![total("graph.kt", Ink::Hot, |sample| sample.temperature)],
            Quantity::Tension => self.followed.joints.iter().enumerate().map(of_joint).collect(),
            _ => self.followed.balls.iter().enumerate().map(of_ball).collect(),
        }
    }
}

/// The time axis for a run that ends at `end`. It grows in steps, so that the curves mostly stand still.
fn whole_span(end: f64) -> f64 {
    let step = round_step(end.max(SHORTEST) / 4.0);
    ((end / step).ceil() * step).max(SHORTEST)
}
