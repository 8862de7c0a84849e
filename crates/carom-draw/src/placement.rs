//! Finds room for a label: always inside the frame and off other labels, and off arrows if it can.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;

use crate::picture::Label;

/// The gaps tried between a label and its anchor, in pixels.
const GAPS: [f64; 7] = [5.0, 12.0, 24.0, 40.0, 60.0, 85.0, 120.0];
/// From this gap on, a thin line ties the label to its anchor.
const LEADER_GAP: f64 = 20.0;
/// What a label would rather move, in pixels, than lie across a line or on its anchor's far side.
const CROSSING_COST: f64 = 45.0;
const TURNING_COST: f64 = 7.0;
/// In a picture with more lines, no label could stay off them.
const MOST_LINES: usize = 128;
const PADDING: f64 = 2.0;

type Rectangle = [DVec2; 2];

pub struct LabelPlacer {
    size: DVec2,
    labels: Vec<Rectangle>,
    lines: Vec<[DVec2; 2]>,
}

pub struct Spot {
    pub middle: DVec2,
    pub leader_end: Option<DVec2>,
}

impl LabelPlacer {
    pub fn new(size: DVec2) -> Self {
        Self { size, labels: Vec::new(), lines: Vec::new() }
    }

    pub fn add_label(&mut self, label: &Label) {
        self.labels.push(label.bounds().map(DVec2::from));
    }

    pub fn add_line(&mut self, line: [DVec2; 2]) {
        if self.lines.len() < MOST_LINES {
            self.lines.push(line);
        }
    }

    /// `None` if the picture is too full.
    pub fn find_room(&self, extent: DVec2, anchor: DVec2, preferred: DVec2) -> Option<Spot> {
        let half = extent / 2.0 + PADDING;
        if (2.0 * half).cmpgt(self.size).any() {
            return None;
        }
        let mut best: Option<(f64, Spot)> = None;
        for gap in GAPS {
            let mut direction = preferred;
            for _ in 0..8 {
                let reach = (half / direction.abs()).min_element();
                let middle = (anchor + direction * (gap + reach)).clamp(half, self.size - half);
                let room = [middle - half, middle + half];
                let nearest = anchor.clamp(room[0], room[1]);
                let distance = nearest.distance(anchor);
                let leader_end = (distance >= LEADER_GAP).then_some(nearest);
                let turn = 1.0 - direction.dot(preferred);
                let cost = self.crossings(room, leader_end.map(|end| [anchor, end]));
                let cost = cost.map(|count| count * CROSSING_COST + gap.max(distance) + turn * TURNING_COST);
                if let Some(cost) = cost.filter(|&cost| best.as_ref().is_none_or(|best| cost < best.0)) {
                    best = Some((cost, Spot { middle, leader_end }));
                }
                direction = direction.rotate(DVec2::splat(FRAC_1_SQRT_2));
            }
            if best.as_ref().is_some_and(|best| best.0 <= gap + TURNING_COST) {
                break;
            }
        }
        best.map(|(_, spot)| spot)
    }

    /// How often lines and labels would cross, or `None` if `room` is taken.
    fn crossings(&self, room: Rectangle, leader: Option<[DVec2; 2]>) -> Option<f64> {
        if self.labels.iter().any(|label| label[0].cmplt(room[1]).all() && room[0].cmplt(label[1]).all()) {
            return None;
        }
        let lines = self.lines.iter().filter_map(|&line| clipped(line, room));
        let labels = self.labels.iter().filter_map(|&label| clipped(leader?, label));
        Some(lines.chain(labels).count() as f64)
    }
}

/// The part of a segment inside a rectangle (Liang and Barsky).
pub fn clipped([from, to]: [DVec2; 2], [low, high]: Rectangle) -> Option<[DVec2; 2]> {
    let (step, mut enter, mut leave) = (to - from, 0.0f64, 1.0f64);
    for axis in 0..2 {
        if step[axis] != 0.0 {
            let [a, b] = [low, high].map(|side| (side[axis] - from[axis]) / step[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if !(low[axis]..=high[axis]).contains(&from[axis]) {
            return None;
        }
    }
    (enter <= leave && step.is_finite()).then(|| [enter, leave].map(|share| from + step * share))
}
