//! Places labels. A label is always inside the frame and clear of other labels, and avoids lines and balls if it can.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::DVec2;

use crate::picture::Label;

/// The gaps tried between a label and its anchor, in pixels.
const GAPS: [f64; 7] = [5.0, 12.0, 24.0, 40.0, 60.0, 85.0, 120.0];
/// The smallest gap, in pixels, at which a thin leader line joins a label to its anchor.
const LEADER_GAP: f64 = 20.0;
/// The penalty for a label that covers a line or another ball, in pixels of distance from its anchor.
pub const COVERING_COST: f64 = 150.0;
/// The same for a label that would mislead if it strayed, as one of several arrows from one point.
pub const CLOSE_COVERING_COST: f64 = 14.0;
/// The penalty, in pixels, for a circle that crosses the label, or for a leader line that crosses another label.
const CROSSING_COST: f64 = 45.0;
/// The penalty, in pixels, for a label at a right angle to its preferred direction.
const TURNING_COST: f64 = 7.0;
/// The most lines, balls or circles that labels try to avoid. Among more, no label could avoid them all.
const MOST_LINES: usize = 128;
const PADDING: f64 = 2.0;

type Rectangle = [DVec2; 2];

pub struct LabelPlacer {
    size: DVec2,
    labels: Vec<Rectangle>,
    lines: Vec<[DVec2; 2]>,
    /// The centre and the radius of each ball.
    balls: Vec<(DVec2, f64)>,
    circles: Vec<(DVec2, f64)>,
    /// The tips of arrows that have labels of their own.
    tips: Vec<DVec2>,
}

pub struct Spot {
    pub middle: DVec2,
    pub leader_end: Option<DVec2>,
}

impl LabelPlacer {
    pub fn new(size: DVec2) -> Self {
        Self {
            size,
            labels: Vec::new(),
            lines: Vec::new(),
            balls: Vec::new(),
            circles: Vec::new(),
            tips: Vec::new(),
        }
    }

    pub fn add_label(&mut self, label: &Label) {
        self.labels.push(label.bounds().map(DVec2::from));
    }

    /// Keeps labels out of `area`.
    pub fn add_area(&mut self, area: Rectangle) {
        self.labels.push(area);
    }

    pub fn add_line(&mut self, line: [DVec2; 2]) {
        if self.lines.len() < MOST_LINES {
            self.lines.push(line);
        }
    }

    pub fn add_ball(&mut self, centre: DVec2, radius: f64) {
        if self.balls.len() < MOST_LINES {
            self.balls.push((centre, radius));
        }
        self.add_circle(centre, radius);
    }

    pub fn add_circle(&mut self, centre: DVec2, radius: f64) {
        if self.circles.len() < MOST_LINES {
            self.circles.push((centre, radius));
        }
    }

    /// Keeps other labels away from the tip of an arrow, where they would seem to name it.
    pub fn add_tip(&mut self, tip: DVec2) {
        self.tips.push(tip);
    }

    /// Finds the best spot for a label, or `None` if the picture is too full. It may lie on the ball at `anchor`.
    /// `covering_cost` is the penalty for each line or other ball that it covers.
    pub fn find_room(
        &self,
        extent: DVec2,
        anchor: DVec2,
        preferred: DVec2,
        covering_cost: f64,
    ) -> Option<Spot> {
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
                let cost = self.clutter(room, anchor, leader_end, covering_cost);
                let cost = cost.map(|cost| cost + gap.max(distance) + turn * TURNING_COST);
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

    /// The penalty for what a label in `room` and its leader line would cover, or `None` if it would overlap a label.
    fn clutter(
        &self,
        room: Rectangle,
        anchor: DVec2,
        leader_end: Option<DVec2>,
        covering_cost: f64,
    ) -> Option<f64> {
        if self.labels.iter().any(|label| label[0].cmplt(room[1]).all() && room[0].cmplt(label[1]).all()) {
            return None;
        }
        let lines = self.lines.iter().filter_map(|&line| clipped(line, room)).count();
        let balls = self.balls.iter().filter(|&&(centre, radius)| {
            // An anchor on the rim, such as a point of contact, belongs to neither ball.
            centre.clamp(room[0], room[1]).distance(centre) < radius && anchor.distance(centre) > radius - 1.0
        });
        let crossed = self.labels.iter().filter_map(|&label| clipped([anchor, leader_end?], label)).count();
        // Between two words, a circle's line reads as a decimal point.
        let circles = self.circles.iter().filter(|&&(centre, radius)| {
            let farthest = (room[0] + PADDING - centre).abs().max((room[1] - PADDING - centre).abs());
            centre.clamp(room[0], room[1]).distance(centre) < radius && farthest.length() > radius
        });
        let (covered, crossed) = (lines + balls.count(), crossed + circles.count());
        let gap = |point: DVec2| point.clamp(room[0], room[1]).distance(point);
        let is_misplaced = self.tips.iter().any(|&tip| gap(tip) < gap(anchor).min(LEADER_GAP));
        let confusion = if is_misplaced { COVERING_COST } else { 0.0 };
        Some(confusion + covered as f64 * covering_cost + crossed as f64 * CROSSING_COST.min(covering_cost))
    }
}

/// The point nearest to `target` on the segment that goes `from` a point along `step`.
pub fn nearest_on_segment(from: DVec2, step: DVec2, target: DVec2) -> DVec2 {
    from + step * ((target - from).dot(step) / step.length_squared()).clamp(0.0, 1.0)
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
