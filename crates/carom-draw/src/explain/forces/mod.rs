//! A ball's free-body diagram worked through: its forces, their components, their sum, and m a.

mod axes;
mod laws;

use carom::{BallState, Body, ForceKind, World};
use glam::DVec2;

use self::axes::Axes;
use super::panel::GUIDE;
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use crate::ball_style::ball_ink;
use crate::block_style::support_normals;
use crate::diagram::{Diagram, DrawnForce, alongside};
use crate::ink::Ink;
use crate::names::{ball_index, body_name};
use crate::picture::Pen;
use crate::side_style::SideLook;
use crate::text_metrics::shortened;
use crate::words::{Words, cleaned, cleaned_vector};

/// The length of the longest arrow, in radii of the ball.
const LONGEST_ARROW: f64 = 3.0;
/// The distance between two arrows that would lie on each other, in radii of the ball.
const SPACING: f64 = 0.22;
const SUM: Pen = Pen::line(Ink::Text, 2.5).dashed();

/// Returns the title and the steps for the `diagrams` of `world`, of which there is at least one.
pub fn explain(world: &World, diagrams: &[Diagram], words: &Words) -> (String, Vec<Step>) {
    let balls = world.balls();
    // All the diagrams have one scale, so that a force between two balls looks the same on both.
    let largest = diagrams.iter().map(Diagram::largest).fold(0.0, f64::max);
    let solutions: Vec<Solution> = diagrams
        .iter()
        .map(|diagram| Solution::new(world, diagram, balls[diagram.ball], largest, words))
        .collect();
    let names: Vec<&str> = solutions.iter().map(|solution| &*solution.name).collect();
    let title =
        words.say("title.forces", &[("names", &names.join(", ")), ("time", &words.number(world.time()))]);
    (title, solutions.iter().flat_map(Solution::steps).collect())
}

/// The working for one ball. In its sketches the ball is at the origin, and has the radius 1.
struct Solution<'a> {
    world: &'a World,
    diagram: &'a Diagram,
    state: BallState,
    words: &'a Words,
    name: String,
    axes: Axes,
    /// The length of the arrow for one newton.
    scale: f64,
}

impl<'a> Solution<'a> {
    fn new(world: &'a World, diagram: &'a Diagram, state: BallState, largest: f64, words: &'a Words) -> Self {
        let name = body_name(world, Body::Ball(diagram.ball), words);
        let axes = Axes::of(diagram, world.settings().gravity.into());
        Self { world, diagram, state, words, name, axes, scale: LONGEST_ARROW / largest }
    }

    fn steps(&self) -> Vec<Step> {
        if self.diagram.forces.is_empty() {
            return vec![self.step("forces.none", vec![self.state_line()], Figure::Close(self.ball_alone()))];
        }
        vec![self.forces(), self.components(), self.sum()]
    }

    fn forces(&self) -> Step {
        let Self { world, diagram, words, .. } = *self;
        let (mut sketch, mut lines) = (self.ball_on_its_supports(), vec![self.state_line()]);
        for (index, force) in diagram.forces.iter().enumerate() {
            // Friction is drawn where it acts, since that is what turns a ball.
            let from = if force.kind == ForceKind::Friction {
                force.arm / self.state.radius
            } else {
                force.vector.normalize_or_zero().perp()
                    * SPACING
                    * alongside(&diagram.forces[..index], force.vector)
            };
            sketch.0.push(self.arrow(from, force, Some(force.label(words))));
            let size = laws::size_of(world, diagram, &self.state, force, words);
            lines.push(words.say("line.force", &[("name", &self.full_name(force)), ("value", &size)]));
        }
        self.step("forces.all", lines, Figure::Close(sketch))
    }

    fn components(&self) -> Step {
        let Self { diagram, words, ref axes, .. } = *self;
        let (mut sketch, mut lines) = (self.ball_on_its_supports(), Vec::new());
        for (direction, name) in axes.directions.into_iter().zip(axes.names(words)) {
            sketch.0.push(Item::Axis { point: DVec2::ZERO, direction, pen: GUIDE });
            let (at, text) = (direction * 1.15 * LONGEST_ARROW, name.to_owned());
            sketch.0.push(Item::Arrow {
                from: at,
                vector: direction * 0.4,
                pen: Pen::line(Ink::Muted, 1.5),
                label: Some(text),
            });
        }
        lines.extend(axes.slope.map(|angle| words.say_one("line.slope", &words.number(angle))));
        for (index, force) in diagram.forces.iter().enumerate() {
            let parts = self.components_of(force.vector);
            lines.extend(axes.lines(&self.full_name(force), force, parts, words));
            if parts.x == 0.0 || parts.y == 0.0 {
                let place = alongside(&diagram.forces[..index], force.vector);
                let from = force.vector.normalize_or_zero().perp() * SPACING * place;
                sketch.0.push(self.arrow(from, force, Some(force.label(words))));
                continue;
            }
            let tip = force.vector * self.scale;
            let whole = Pen::line(force.ink(), 1.0);
            sketch.0.push(Item::Arrow { from: DVec2::ZERO, vector: tip, pen: whole, label: None });
            for (direction, part) in axes.directions.into_iter().zip(parts.to_array()) {
                let (vector, pen) = (direction * part * self.scale, Pen::line(force.ink(), 2.5).dashed());
                let from = -vector.normalize_or_zero().perp()
                    * SPACING
                    * alongside(&diagram.forces, vector).min(1.0);
                let label = Some(words.say_brief("picture.force", part.abs()));
                sketch.0.push(Item::Line { from: vector, to: tip, pen: GUIDE });
                sketch.0.push(Item::Arrow { from, vector, pen, label });
            }
        }
        self.step(
            if axes.slope.is_some() { "forces.slope" } else { "forces.level" },
            lines,
            Figure::Close(sketch),
        )
    }

    fn sum(&self) -> Step {
        let Self { diagram, words, ref axes, .. } = *self;
        let (sum, mut lines) = (self.components_of(diagram.sum), Vec::new());
        for (axis, name) in axes.names(words).into_iter().enumerate() {
            let terms = diagram.forces.iter().map(|force| self.components_of(force.vector)[axis]);
            let working = signed_sum(terms.filter(|&term| term != 0.0).collect(), sum[axis], words);
            lines.push(words.say("line.forces.sum", &[("axis", name), ("working", &working)]));
        }
        let acceleration = self.components_of(diagram.acceleration * diagram.mass) / diagram.mass;
        let values = [
            ("x", &*words.operand(sum.x)),
            ("y", &words.operand(sum.y)),
            ("sum", &words.number(sum.length())),
            ("mass", &words.operand(diagram.mass)),
            ("size", &words.number(sum.length() / diagram.mass)),
            ("acceleration", &words.vector(acceleration)),
            ("product", &words.vector(acceleration * diagram.mass)),
        ];
        if sum.x != 0.0 && sum.y != 0.0 {
            lines.push(words.say("line.forces.size", &values));
        }
        lines.extend(["line.forces.acceleration", "line.forces.ma"].map(|key| words.say(key, &values)));
        let mut step = self.step("forces.sum", lines, Figure::Wide(self.tip_to_tail()));
        step.remark_if(sum == DVec2::ZERO, words.get("remark.balanced"));
        step.remark_if(axes.slope.is_some() && sum.y != 0.0, words.get("remark.bends"));
        step.remark_if(self.state.is_stepped, words.get("remark.stepped_forces"));
        step
    }

    /// The forces laid tip to tail, and their sum from the first tail to the last tip.
    fn tip_to_tail(&self) -> Sketch {
        let Self { diagram, words, .. } = *self;
        let (mut arrows, mut tail) = (Vec::new(), DVec2::ZERO);
        for force in &diagram.forces {
            arrows.push((tail, force.vector * self.scale, Pen::line(force.ink(), 2.5), force.label(words)));
            tail += force.vector * self.scale;
        }
        let text = words.say_brief("picture.sum", diagram.sum.length());
        arrows.push((DVec2::ZERO, diagram.sum * self.scale, SUM, text));

        let mut sketch = Sketch::default();
        for (index, (tail, vector, pen, text)) in arrows.iter().cloned().enumerate() {
            // An arrow on the line of earlier ones moves aside, and to the same side whichever way it points.
            let across = vector.normalize_or_zero().perp();
            let is_on_line = |point: DVec2| (point - tail).dot(across).abs() < 0.2 * SPACING;
            let earlier =
                arrows[..index].iter().filter(|arrow| is_on_line(arrow.0) && is_on_line(arrow.0 + arrow.1));
            let side = across * across.element_sum().signum();
            let from = tail + side * 0.6 * SPACING * earlier.count() as f64;
            sketch.0.push(Item::Arrow { from, vector, pen, label: None });
            sketch.0.push(Item::Note {
                at: from + vector / 2.0,
                direction: vector.perp(),
                ink: pen.ink,
                text,
            });
        }
        sketch.0.push(Item::Dot { at: DVec2::ZERO, ink: Ink::Text });
        sketch
    }

    fn ball_alone(&self) -> Sketch {
        let (centre, ink, mut sketch) =
            (DVec2::ZERO, ball_ink(self.world, self.diagram.ball), Sketch::default());
        if !self.state.turns {
            let normal = support_normals(self.world)[self.diagram.ball];
            sketch.0.push(Item::Crate { centre, radius: 1.0, normal });
        }
        let name = Some(shortened(&self.name));
        sketch.0.push(Item::Ball { centre, radius: 1.0, ink, name, is_marked: false });
        sketch
    }

    /// The ball, with the tangent of each side or obstacle that presses on it.
    fn ball_on_its_supports(&self) -> Sketch {
        let mut sketch = self.ball_alone();
        for force in self.diagram.forces.iter().filter(|force| is_support(force)) {
            let normal = -force.vector.normalize_or_zero();
            sketch.0.push(Item::Surface { point: normal, normal, look: SideLook::default() });
        }
        sketch
    }

    fn arrow(&self, from: DVec2, force: &DrawnForce, label: Option<String>) -> Item {
        Item::Arrow { from, vector: force.vector * self.scale, pen: Pen::line(force.ink(), 2.5), label }
    }

    fn components_of(&self, force: DVec2) -> DVec2 {
        let total: f64 = self.diagram.forces.iter().map(|force| force.vector.length()).sum();
        DVec2::from(self.axes.directions.map(|direction| cleaned(force.dot(direction), total)))
    }

    /// The force's name with its source, such as "normal (the floor)".
    fn full_name(&self, force: &DrawnForce) -> String {
        let name = force.name(self.words);
        match force.source {
            // The name of a spring says already what its force is.
            Some(spring @ Body::Spring(_)) => body_name(self.world, spring, self.words),
            Some(source) => format!("{name} ({})", body_name(self.world, source, self.words)),
            None => name.to_owned(),
        }
    }

    fn state_line(&self) -> String {
        let (words, velocity) = (self.words, DVec2::from(self.state.velocity));
        let velocity = words.vector(cleaned_vector(velocity, velocity.length()));
        words.say(
            "line.state",
            &[("name", &self.name), ("mass", &words.number(self.state.mass)), ("velocity", &velocity)],
        )
    }

    fn step(&self, key: &str, lines: Vec<String>, figure: Figure) -> Step {
        Step::new(self.words, key, &[("name", &self.name)], lines, figure)
    }
}

/// Whether `force` is the normal force of a side or an obstacle.
fn is_support(force: &DrawnForce) -> bool {
    force.kind == ForceKind::Normal && force.source.is_some_and(|source| ball_index(source).is_none())
}

/// Writes a sum such as "10 − 6 = 4". A single term is written once.
fn signed_sum(terms: Vec<f64>, total: f64, words: &Words) -> String {
    if terms.len() <= 1 {
        return words.number(total);
    }
    let mut text = words.number(terms[0]);
    for term in &terms[1..] {
        text += &format!(" {} {}", if *term < 0.0 { "−" } else { "+" }, words.operand(term.abs()));
    }
    format!("{text} = {}", words.number(total))
}
