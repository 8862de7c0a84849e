//! A gas's temperature and pressure, and its pressure against its area, which in 2D stands for the volume.

use carom::statistics::temperature;
use carom_draw::kit::{TemperatureUnit, cleaned, with_unit};
use carom_draw::quantity::Walls;
use carom_draw::{Ink, Pen, Playback, Words};
use glam::DVec2;

use super::csv_writer::CsvWriter;
use super::plot::{Chart, ChartBuilder};
use super::record::Record;

/// A pressure is a mean over about this many seconds on the screen, since impacts come one at a time.
const WINDOW: f64 = 1.0;
/// A long run's plot takes longer means, so that it has about this many segments.
const MOST_SEGMENTS: f64 = 200.0;
/// A side's return stroke needs this share of its forward stroke to get its own segment. Less has too few impacts.
const SHORTEST_RETURN: f64 = 0.2;

/// A part of a run in which the area goes from one value to another at one mean pressure.
#[derive(Clone, Copy, Debug)]
struct Segment {
    times: [f64; 2],
    areas: [f64; 2],
    pressure: f64,
    /// The work done by the gas.
    work: f64,
}

impl Segment {
    /// Creates the segments for `instants`. If a side moves, the pressure is averaged over the swept area, so that P ΔV
    /// is the work. A side that goes both ways gives a segment for each way. In a fixed box the average is over time.
    fn between(instants: &[(f64, Walls)]) -> Vec<Self> {
        let [(start, first), (end, last)] = [instants[0], instants[instants.len() - 1]];
        // The change of area and the work, from each instant to the next.
        let steps: Vec<DVec2> = instants
            .windows(2)
            .map(|pair| {
                let [(before, earlier), (after, later)] = [pair[0], pair[1]];
                DVec2::new(later.area() - earlier.area(), later.work_since(&earlier, after - before))
            })
            .collect();
        let whole: DVec2 = steps.iter().sum();
        let direction = steps.iter().find(|step| step.x != 0.0).map_or(0.0, |step| step.x.signum());
        let onward: DVec2 = steps.iter().filter(|step| step.x * direction > 0.0).sum();
        let back = whole - onward;
        let segment = |areas: [f64; 2], stroke: DVec2| {
            let pressure =
                Some(stroke.y / stroke.x).filter(|pressure| (0.0..f64::INFINITY).contains(pressure));
            Self {
                times: [start, end],
                areas,
                pressure: pressure.unwrap_or_else(|| mean_pressure(instants)),
                work: stroke.y,
            }
        };
        let is_both_ways =
            onward.x.abs().min(back.x.abs()) > SHORTEST_RETURN * onward.x.abs().max(back.x.abs());
        if is_both_ways {
            let turn = first.area() + onward.x;
            vec![segment([first.area(), turn], onward), segment([turn, last.area()], back)]
        } else {
            vec![segment([first.area(), last.area()], whole)]
        }
    }
}

/// The pressure on all four sides, averaged over time.
fn mean_pressure(instants: &[(f64, Walls)]) -> f64 {
    let pairs = instants.iter().zip(&instants[1..]);
    let per_length =
        pairs.map(|(a, b)| (b.1.impulse() - a.1.impulse()) / a.1.perimeter().midpoint(b.1.perimeter()));
    per_length.sum::<f64>() / (instants[instants.len() - 1].0 - instants[0].0)
}

impl Record {
    /// The box at each sample up to the present.
    fn instants(&self, playback: &Playback) -> Vec<(f64, Walls)> {
        let now = self.present(playback);
        let past = self.samples().take_while(|sample| sample.rank < now.rank).chain([&now]);
        let usable = past.filter(|sample| !sample.is_before_impact);
        usable.filter_map(|sample| Some((sample.time(), *sample.walls.as_deref()?))).collect()
    }

    fn segments(&self, playback: &Playback) -> Vec<Segment> {
        let (instants, mut segments, mut first) = (self.instants(playback), Vec::new(), 0);
        let duration = (0.5 * WINDOW * self.pace).max(playback.world().time() / MOST_SEGMENTS);
        for last in 1..instants.len() {
            let is_due =
                instants[last].0 - instants[first].0 >= duration * (1.0 - 1e-9) || last + 1 == instants.len();
            if is_due && instants[last].0 > instants[first].0 {
                segments.extend(Segment::between(&instants[first..=last]));
                first = last;
            }
        }
        segments
    }

    /// Returns the mean pressure over about the last second, and the length of that interval. For a periodic box the
    /// mean is over the whole run.
    pub fn pressure(&self, playback: &Playback) -> Option<[f64; 2]> {
        let (instants, now) = (self.instants(playback), playback.world().time());
        let first = instants.iter().rposition(|instant| instant.0 <= now - WINDOW * self.pace).unwrap_or(0);
        let on_sides = instants.get(first).map(|start| [mean_pressure(&instants[first..]), now - start.0]);
        on_sides
            .or(playback.world().pressure().map(|pressure| [pressure, now]))
            .filter(|&[_, time]| time > 0.0)
    }

    /// The gas now, as rows of a heading and a value.
    pub fn gas_readout(&self, playback: &Playback, words: &Words) -> Vec<[String; 2]> {
        let (world, value) = (playback.world(), |number, unit| with_unit(&words.rounded(number, 4), unit));
        let row = |key: &str, number: f64, unit| [words.get(key).to_owned(), value(number, unit)];
        let mut rows = vec![TemperatureUnit::of(world.scene()).row(temperature(world), words)];
        rows.extend(self.pressure(playback).map(|[pressure, time]| {
            [words.say("gas.pressure", &[("time", &words.rounded(time, 2))]), value(pressure, "N/m")]
        }));
        if let Some(area) = Walls::of(world).map(|walls| walls.area()) {
            let ideal = world.ball_count() as f64 * temperature(world) / area;
            rows.extend([row("total.area", area, "m²"), row("gas.ideal", ideal, "N/m")]);
        }
        rows
    }

    /// The P–V plot up to the present.
    pub fn pressure_against_area(&self, playback: &Playback, size: DVec2, words: &Words) -> Chart {
        let (segments, title) = (self.segments(playback), words.get("gas.title"));
        let corners: Vec<DVec2> =
            segments.iter().flat_map(|each| each.areas.map(|area| DVec2::new(area, each.pressure))).collect();
        let Some(&now) = corners.last() else {
            let note = if Walls::of(playback.world()).is_some() { "gas.play" } else { "gas.no_box" };
            return ChartBuilder::new(size, title, &[]).empty(words.get(note));
        };
        let entry = |key: &str, of: fn(&Segment) -> f64| {
            let sum = cleaned(segments.iter().map(of).sum(), playback.world().energy().abs());
            words.say(key, &[("value", &words.rounded(sum, 4))])
        };
        let (shade, line) = (Pen::line(Ink::Component, 8.0).faded(0.25), Pen::line(Ink::Component, 2.0));
        let legend = [
            (shade, entry("gas.area", |each| each.pressure * (each.areas[1] - each.areas[0]))),
            (line, entry("gas.work", |each| each.work)),
        ];
        let high = corners.iter().copied().fold(DVec2::ZERO, DVec2::max) * DVec2::new(1.1, 1.0);
        let mut axes =
            ChartBuilder::new(size, title, &legend).axes([DVec2::ZERO, high], words.get("gas.axis"), words);
        // An expansion adds to the area under the curve, and a compression takes from it.
        for Segment { areas: [from, to], pressure, .. } in segments {
            if from != to {
                let ink = if to > from { Ink::Component } else { Ink::Axis };
                axes.bar([from, to], pressure, Pen::fill(ink).faded(0.2));
            }
        }
        axes.layer();
        axes.curve(corners, line);
        axes.dot(now, 3.5, Ink::Component);
        axes.finish()
    }

    /// A row for each segment of the P–V plot.
    pub fn gas_csv(&self, playback: &Playback, words: &Words) -> String {
        let keys = ["from_time", "to_time", "from_area", "to_area", "pressure", "work"];
        let mut csv = CsvWriter::new(keys.map(|key| words.say(&format!("gas.csv.{key}"), &[])), words);
        for Segment { times, areas, pressure, work } in self.segments(playback) {
            csv.row(times.into_iter().chain(areas).chain([pressure, work]));
        }
        csv.finish()
    }
}
