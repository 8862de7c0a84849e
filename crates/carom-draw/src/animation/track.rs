//! One coordinate through a run, as segments of constant acceleration. Lengths are in pixels, angles in degrees.

/// How far a coordinate may deviate from its segment's parabola before a new segment is needed.
pub const TOLERANCE: f64 = 0.02;

/// The motion of a coordinate from one time on.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub time: f64,
    pub position: f64,
    pub velocity: f64,
    pub acceleration: f64,
}

impl Segment {
    /// This segment's motion, described from another `time` on.
    pub fn at(&self, time: f64) -> Self {
        let elapsed = time - self.time;
        let velocity = self.velocity + self.acceleration * elapsed;
        Self { time, position: self.position + 0.5 * (self.velocity + velocity) * elapsed, velocity, ..*self }
    }

    /// An upper bound on the distance between this segment and a later one, up to the time `end`.
    fn drift(&self, later: Self, end: f64) -> f64 {
        let (here, left) = (self.at(later.time), end - later.time);
        let rate =
            (here.velocity - later.velocity).abs() + (here.acceleration - later.acceleration).abs() * left;
        (here.position - later.position).abs() + rate * left
    }
}

#[derive(Clone, Debug, Default)]
pub struct Track {
    pub segments: Vec<Segment>,
    /// The state that was last passed to [`Track::sample`].
    sampled: Option<Segment>,
}

impl Track {
    /// Adds `segment`, unless the last one describes the same motion up to the time `end`.
    pub fn extend(&mut self, segment: Segment, end: f64) {
        if self.segments.last().is_none_or(|last| last.drift(segment, end) > TOLERANCE) {
            self.segments.push(segment);
        }
    }

    /// Starts an empty track of something that is first seen at `time`: it stands at `position` from the `start` on.
    pub fn wait_at(&mut self, position: f64, [start, time]: [f64; 2]) {
        if self.segments.is_empty() && time > start {
            self.segments.push(Segment { time: start, position, velocity: 0.0, acceleration: 0.0 });
        }
    }

    /// Records a sample of a coordinate whose acceleration the engine does not report. Returns the segment from the
    /// previous sample to this one. A deviation from uniform motion of at most `noise` counts as rounding.
    pub fn sample(&mut self, time: f64, position: f64, velocity: f64, noise: f64) -> Option<Segment> {
        let now = Segment { time, position, velocity, acceleration: 0.0 };
        let earlier = self.sampled.replace(now).filter(|earlier| earlier.time < time)?;
        let (elapsed, deviation) = (time - earlier.time, position - earlier.at(time).position);
        let acceleration = if deviation.abs() > noise { 2.0 * deviation / (elapsed * elapsed) } else { 0.0 };
        Some(Segment { acceleration, ..earlier })
    }

    pub fn segment_at(&self, time: f64) -> Segment {
        self.segments[self.segments.partition_point(|segment| segment.time <= time) - 1]
    }

    pub fn times(&self) -> impl Iterator<Item = f64> {
        self.segments.iter().map(|segment| segment.time)
    }

    /// The key frames up to the time `end`. Between two of them the coordinate is monotonic, as a key spline requires.
    pub fn keys(&self, end: f64) -> Vec<Segment> {
        let mut keys = Vec::new();
        for (index, segment) in self.segments.iter().enumerate() {
            let next = self.segments.get(index + 1);
            let last = segment.at(next.map_or(end, |next| next.time));
            keys.push(*segment);
            if segment.velocity * last.velocity < 0.0 {
                keys.push(segment.at(segment.time - segment.velocity / segment.acceleration));
            }
            // In a periodic box, the next segment may start on the other side.
            if next.is_none_or(|next| (next.position - last.position).abs() > 2.0 * TOLERANCE) {
                keys.push(last);
            }
        }
        keys
    }
}
